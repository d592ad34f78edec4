//! Static types.
//!
//! The checker reports what cannot work, and lets through what might: a value of a class may be
//! used as one of a subclass. The machine checks every value, so it never relies on these types.

use model::{
    ClassId, Classifier, EnumId, FeatureId, Kind, Metamodel, Primitive, Store, Type, Value,
};
use rustc_hash::FxHashMap;
use syntax::Diagnostic;

use crate::ast::TypeName;
use crate::parse::collection_kind;

#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    /// Not known, which is also the type of whatever has an error.
    Any,
    /// The type of null, of the items of an empty collection, and of no result.
    Void,
    Boolean,
    Integer,
    Real,
    Text,
    Enum(EnumId),
    Class(ClassId),
    /// An element of any class.
    Element,
    List(Kind, Box<Ty>),
    /// Sorted by name.
    Tuple(Vec<(String, Ty)>),
    Map(Box<Ty>, Box<Ty>),
    /// The type of an expression that names a type.
    Type(Box<Ty>),
}

/// The names of the built-in types, in ALE and in OCL.
const BUILT_IN: &[(Ty, &[&str])] = &[
    (Ty::Void, &["void", "OclVoid"]),
    (Ty::Boolean, &["Boolean", "boolean", "EBoolean"]),
    (
        Ty::Integer,
        &[
            "Integer",
            "int",
            "long",
            "short",
            "byte",
            "Long",
            "Short",
            "Byte",
            "UnlimitedNatural",
            "EInt",
            "ELong",
        ],
    ),
    (
        Ty::Real,
        &[
            "Real", "Double", "double", "Float", "float", "EDouble", "EFloat",
        ],
    ),
    (Ty::Text, &["String", "Character", "char", "EString"]),
    (Ty::Element, &["EObject"]),
    (
        Ty::Any,
        &["OclAny", "Object", "Tuple", "Collection", "EJavaObject"],
    ),
];

impl Ty {
    pub fn list(kind: Kind, item: Ty) -> Ty {
        Ty::List(kind, Box::new(item))
    }

    /// The type of one value of a metamodel's type.
    pub fn of(metamodel: &Metamodel, ty: Type) -> Ty {
        match ty {
            Type::Class(class) => Ty::Class(class),
            Type::Enum(of) => Ty::Enum(of),
            Type::Element => Ty::Element,
            Type::Data(data) => match metamodel[data].primitive {
                Primitive::Boolean => Ty::Boolean,
                Primitive::Integer => Ty::Integer,
                Primitive::Real => Ty::Real,
                Primitive::Text => Ty::Text,
                Primitive::Any => Ty::Any,
            },
        }
    }

    pub fn of_feature(metamodel: &Metamodel, feature: FeatureId) -> Ty {
        let one = Ty::of(metamodel, metamodel[feature].ty);
        if metamodel[feature].is_many() {
            Ty::list(metamodel.kind(feature), one)
        } else {
            one
        }
    }

    pub fn resolve(metamodel: &Metamodel, written: &TypeName) -> Result<Ty, Diagnostic> {
        Ty::resolve_among(metamodel, &FxHashMap::default(), written)
    }

    /// Like [`Ty::resolve`], with names that come before the metamodel's.
    pub fn resolve_among(
        metamodel: &Metamodel,
        names: &FxHashMap<String, Ty>,
        written: &TypeName,
    ) -> Result<Ty, Diagnostic> {
        let argument = |index: usize| {
            let written = written.arguments.get(index);
            written
                .map_or(Ok(Ty::Any), |inner| {
                    Ty::resolve_among(metamodel, names, inner)
                })
                .map(Box::new)
        };
        let name = written.name.text.as_str();
        let declared = (names.get(name).cloned())
            .or_else(|| Ty::named(metamodel, name))
            .filter(|_| written.arguments.is_empty());
        match (declared, collection_kind(name)) {
            (Some(ty), _) => Ok(ty),
            (_, Some(kind)) => Ok(Ty::List(kind, argument(0)?)),
            _ if name == "Map" => Ok(Ty::Map(argument(0)?, argument(1)?)),
            _ if matches!(name, "Tuple" | "TupleType" | "Collection") => Ok(Ty::Any),
            _ => {
                let built_in = BUILT_IN.iter().flat_map(|(_, names)| names.iter().copied());
                let enums = metamodel.enums.iter().map(|of| of.name.as_str());
                let known = metamodel.class_names().chain(enums).chain(built_in);
                let error =
                    Diagnostic::error(written.name.span, format!("there is no type `{name}`"));
                Err(error.suggest(name.rsplit("::").next().unwrap_or(name), known))
            }
        }
    }

    /// The type that a plain or qualified name stands for. The metamodel's names come first,
    /// except for the four that are keywords of ALE and OCL.
    pub(crate) fn named(metamodel: &Metamodel, path: &str) -> Option<Ty> {
        match path {
            "Boolean" => return Some(Ty::Boolean),
            "Integer" => return Some(Ty::Integer),
            "Real" => return Some(Ty::Real),
            "String" => return Some(Ty::Text),
            _ => {}
        }
        let last = path.rsplit("::").next().unwrap_or(path);
        // ALE qualifies a runtime class by its behavior's name, which is no package here.
        let runtime = || {
            metamodel
                .class(last)
                .filter(|&class| metamodel[class].dynamic)
        };
        match metamodel
            .classifier(path)
            .or_else(|| runtime().map(Classifier::Class))
        {
            Some(Classifier::Class(class)) => Some(Ty::Class(class)),
            Some(Classifier::Enum(of)) => Some(Ty::Enum(of)),
            None => {
                let plain = path.strip_prefix("ecore::").unwrap_or(path);
                let built_in = BUILT_IN.iter().find(|(_, names)| names.contains(&plain));
                let data = || {
                    metamodel
                        .data_type_ids()
                        .find(|&id| metamodel[id].name == last)
                };
                let built_in = built_in.map(|(ty, _)| ty.clone());
                built_in.or_else(|| data().map(|id| Ty::of(metamodel, Type::Data(id))))
            }
        }
    }

    /// The type of a collection's items. Anything else stands for a collection of itself.
    pub fn item(&self) -> &Ty {
        match self {
            Ty::List(_, item) => item,
            _ => self,
        }
    }

    /// The type of the items at any depth.
    pub(crate) fn leaf(&self) -> &Ty {
        match self {
            Ty::List(_, item) => item.leaf(),
            _ => self,
        }
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        match self {
            Ty::List(kind, _) => Some(*kind),
            _ => None,
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Ty::Integer | Ty::Real)
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self, Ty::Any | Ty::Void)
    }

    /// Whether some value of this type can be used where `wanted` is.
    pub fn may_fit(&self, wanted: &Ty, metamodel: &Metamodel) -> bool {
        match (self, wanted) {
            (Ty::Any | Ty::Void, _) | (_, Ty::Any | Ty::Void) | (Ty::Integer, Ty::Real) => true,
            (Ty::Class(_) | Ty::Element, Ty::Element) | (Ty::Element, Ty::Class(_)) => true,
            (&Ty::Class(a), &Ty::Class(b)) => {
                metamodel.conforms(a, b)
                    || metamodel.subclasses(a).any(|c| metamodel.conforms(c, b))
            }
            (Ty::List(_, a), Ty::List(_, b)) => a.may_fit(b, metamodel),
            (Ty::Map(..), Ty::Map(..))
            | (Ty::Tuple(_), Ty::Tuple(_))
            | (Ty::Type(_), Ty::Type(_)) => true,
            _ => self == wanted,
        }
    }

    /// The narrowest type that holds the values of both.
    pub(crate) fn join(&self, other: &Ty, metamodel: &Metamodel) -> Ty {
        let join = |a: &Ty, b: &Ty| Box::new(a.join(b, metamodel));
        match (self, other) {
            _ if self == other => self.clone(),
            (Ty::Void, ty) | (ty, Ty::Void) => ty.clone(),
            (Ty::Integer | Ty::Real, Ty::Integer | Ty::Real) => Ty::Real,
            (&Ty::Class(a), &Ty::Class(b)) => {
                let shared = metamodel
                    .lineage(a)
                    .iter()
                    .find(|&&above| metamodel.conforms(b, above));
                shared.map_or(Ty::Element, |&class| Ty::Class(class))
            }
            (Ty::Class(_) | Ty::Element, Ty::Class(_) | Ty::Element) => Ty::Element,
            (Ty::List(kind, a), Ty::List(other, b)) => Ty::List(
                if kind == other { *kind } else { Kind::Sequence },
                join(a, b),
            ),
            (Ty::Map(key, value), Ty::Map(k, v)) => Ty::Map(join(key, k), join(value, v)),
            (Ty::Type(a), Ty::Type(b)) => Ty::Type(join(a, b)),
            _ => Ty::Any,
        }
    }

    /// Whether a parameter of this type takes the value. Null suits every type.
    pub fn accepts(&self, store: &Store, value: Value) -> bool {
        match (self, value) {
            (&Ty::Class(class), Value::Element(element)) => store.is_a(element, class),
            (&Ty::Enum(of), Value::Literal(literal)) => store.metamodel()[literal].owner == of,
            (Ty::List(..), Value::List(kind, _)) => kind.is_collection(),
            (Ty::Any, _)
            | (_, Value::Null)
            | (Ty::Boolean, Value::Boolean(_))
            | (Ty::Integer | Ty::Real, Value::Integer(_))
            | (Ty::Real, Value::Real(_))
            | (Ty::Text, Value::Text(_))
            | (Ty::Element, Value::Element(_))
            | (Ty::Map(..), Value::List(Kind::Map, _)) => true,
            _ => false,
        }
    }

    /// The type as a user would write it.
    pub fn show(&self, metamodel: &Metamodel) -> String {
        match self {
            Ty::Enum(of) => metamodel[*of].name.clone(),
            Ty::Class(class) => metamodel[*class].name.clone(),
            Ty::List(kind, item) => format!("{}({})", kind.name(), item.show(metamodel)),
            Ty::Map(key, value) => {
                format!("Map({}, {})", key.show(metamodel), value.show(metamodel))
            }
            Ty::Tuple(_) => "Tuple".into(),
            Ty::Type(_) => "Type".into(),
            _ => BUILT_IN
                .iter()
                .find(|(ty, _)| ty == self)
                .map_or("", |(_, names)| names[0])
                .into(),
        }
    }
}
