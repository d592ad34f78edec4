//! The Mutants tab: how many seeded faults the suite finds.

use logic::outcome::Outcome;
use yew::prelude::*;

use super::View;

pub(super) fn mutants(_: &View, _: &Outcome) -> Html {
    html! {}
}
