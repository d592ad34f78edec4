//! The values that features and variables hold.

use crate::{ClassId, EnumId, LiteralId};

/// A value is small, copied freely, and never changes. Text and collections are views of a
/// [`crate::Store`]'s buffers, so compare and show them through that store.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    Null,
    /// OCL's result of an error. It is never stored in a model.
    Invalid,
    Boolean(bool),
    Integer(i64),
    Real(f64),
    Text(Text),
    Literal(LiteralId),
    Element(ElementId),
    List(Kind, List),
    Class(ClassId),
    Enum(EnumId),
}

/// An index into a store. The elements of a freshly loaded model count up from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ElementId(pub u32);

/// What the items of a list stand for. Sets and bags keep the order of insertion too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Sequence,
    OrderedSet,
    Set,
    Bag,
    /// Names and values in turn, sorted by name.
    Tuple,
    /// Keys and values in turn.
    Map,
}

/// Some bytes of a buffer that only ever grows.
#[derive(Clone, Copy, Debug)]
pub struct Text(pub(crate) View);

/// Some items of a buffer that only ever grows.
#[derive(Clone, Copy, Debug)]
pub struct List(pub(crate) View);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub(crate) buffer: u32,
    pub(crate) start: u32,
    pub(crate) len: u32,
}

impl Value {
    #[inline]
    pub fn element(self) -> Option<ElementId> {
        match self {
            Value::Element(element) => Some(element),
            _ => None,
        }
    }

    #[inline]
    pub fn is_null(self) -> bool {
        matches!(self, Value::Null)
    }
}

impl From<Option<ElementId>> for Value {
    fn from(element: Option<ElementId>) -> Value {
        element.map_or(Value::Null, Value::Element)
    }
}

impl ElementId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Kind {
    pub fn is_unique(self) -> bool {
        matches!(self, Kind::OrderedSet | Kind::Set)
    }

    pub fn is_ordered(self) -> bool {
        matches!(self, Kind::Sequence | Kind::OrderedSet)
    }

    /// False of tuples and maps.
    #[inline]
    pub fn is_collection(self) -> bool {
        !matches!(self, Kind::Tuple | Kind::Map)
    }

    pub fn name(self) -> &'static str {
        match self {
            Kind::Sequence => "Sequence",
            Kind::OrderedSet => "OrderedSet",
            Kind::Set => "Set",
            Kind::Bag => "Bag",
            Kind::Tuple => "Tuple",
            Kind::Map => "Map",
        }
    }
}

macro_rules! view {
    ($name:ident, $unit:literal) => {
        impl $name {
            pub const EMPTY: $name = $name(View {
                buffer: 0,
                start: 0,
                len: 0,
            });

            #[doc = concat!("The number of ", $unit, ".")]
            #[inline]
            pub fn len(self) -> usize {
                self.0.len as usize
            }

            #[inline]
            pub fn is_empty(self) -> bool {
                self.0.len == 0
            }

            #[doc = concat!("The ", $unit, " in a range, cut to what there is. Nothing is copied.")]
            #[inline]
            pub fn slice(self, range: std::ops::Range<usize>) -> $name {
                let end = range.end.min(self.len()) as u32;
                let start = range.start.min(end as usize) as u32;
                $name(View {
                    buffer: self.0.buffer,
                    start: self.0.start + start,
                    len: end - start,
                })
            }
        }
    };
}

view!(Text, "bytes");
view!(List, "items");

impl View {
    #[inline]
    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}
