//! The Play tab.

use yew::prelude::*;

use super::View;

pub(super) fn play(_: &View) -> Html {
    Html::default()
}
