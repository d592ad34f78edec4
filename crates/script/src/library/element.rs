//! Operations that go along containment and references, whatever the metamodel.

use model::{ElementId, Kind, Store, Value};

use super::Shape::{Element, Text, Type};
use super::any::{is_kind_of, named};
use super::{Call, Gives, Native, Outcome, native, operators};
use crate::Ty;

/// Each operation takes an optional type, which filters its result.
const ONE: Gives = Gives::By(|_, types| types.get(1).map_or(Ty::Element, named));
const MANY: Gives =
    Gives::By(|_, types| Ty::list(Kind::Sequence, types.get(1).map_or(Ty::Element, named)));

macro_rules! operations {
    ($($name:literal, $gives:expr, $run:expr;)* $(+ $other:expr;)*) => {
        &[$(native($name, &[Element], $gives, $run), native($name, &[Element, Type], $gives, $run),)* $($other,)*]
    };
}

pub(super) const OPERATIONS: &[Native] = operations! {
    "eContainer oclContainer", ONE, |call| nearest(call, 1);
    "eContainerOrSelf", ONE, |call| nearest(call, 0);
    "eContents oclContents", MANY, |call| gather(call, |store, own| store.children(own).collect());
    "eAllContents", MANY, |call| gather(call, |store, own| store.subtree(own).skip(1).collect());
    "ancestors", MANY, |call| gather(call, |store, own| store.ancestry(own).skip(1).collect());
    "siblings", MANY, |call| gather(call, |store, own| family(store, own).filter(|&e| e != own).collect());
    "precedingSiblings", MANY, |call| {
        gather(call, |store, own| family(store, own).take_while(|&e| e != own).collect())
    };
    "followingSiblings", MANY, |call| {
        gather(call, |store, own| family(store, own).skip_while(|&e| e != own).skip(1).collect())
    };
    "eCrossReferences", MANY, |call| gather(call, |store, own| targets(store, own, None).collect());
    "eInverse", MANY, |call| inverse(call, None);
    + native("eInverse", &[Element, Text], Gives::By(|_, _| Ty::list(Kind::Sequence, Ty::Element)), |call| {
        let name = call.string(1)?.to_owned();
        inverse(&mut Call { store: call.store, arguments: &call.arguments[..1], room: call.room }, Some(&name))
    });
    + native("eGet", &[Element, Text], Gives::By(|_, _| Ty::Any), |call| (operators::PART.run)(call));
};

fn suits(call: &Call<'_>, element: ElementId) -> bool {
    call.arguments
        .get(1)
        .is_none_or(|&ty| is_kind_of(call.store, Value::Element(element), ty))
}

fn nearest(call: &mut Call<'_>, skipped: usize) -> Outcome {
    let mut work = 0;
    let found = {
        let mut around = call
            .store
            .ancestry(call.element(0)?)
            .skip(skipped)
            .inspect(|_| work += 1);
        around.find(|&element| suits(call, element))
    };
    call.store.add_work(work);
    Ok(found.into())
}

fn gather(call: &mut Call<'_>, walk: impl Fn(&Store, ElementId) -> Vec<ElementId>) -> Outcome {
    let elements = walk(call.store, call.element(0)?);
    call.store.add_work(4 * elements.len() as u64);
    let suitable = elements.into_iter().filter(|&element| suits(call, element));
    call.give(Kind::Sequence, suitable.map(Value::Element).collect())
}

/// The children of an element's container, itself included.
fn family(store: &Store, element: ElementId) -> impl Iterator<Item = ElementId> + '_ {
    store
        .container(element)
        .into_iter()
        .flat_map(|container| store.children(container))
}

/// What an element refers to other than by containment, through all features or the one named.
fn targets<'a>(
    store: &'a Store,
    element: ElementId,
    name: Option<&'a str>,
) -> impl Iterator<Item = ElementId> + 'a {
    let metamodel = store.metamodel();
    let features = metamodel
        .features_of(store.class(element))
        .iter()
        .filter(move |&&id| {
            let crosses = !metamodel[id].containment && !metamodel.is_container(id);
            name.map_or(crosses, |name| metamodel[id].name == name)
        });
    features
        .flat_map(move |&id| store.values(element, id))
        .filter_map(|value| value.element())
}

fn inverse(call: &mut Call<'_>, name: Option<&str>) -> Outcome {
    call.store.add_work(16 * call.store.element_count() as u64);
    gather(call, |store, own| {
        store
            .attached()
            .filter(|&other| targets(store, other, name).any(|target| target == own))
            .collect()
    })
}
