//! The Diagram tab.

use yew::prelude::*;

use super::View;

pub(super) fn diagram(_: &View) -> Html {
    Html::default()
}
