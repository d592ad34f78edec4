//! The reference for the open language.

use yew::prelude::*;

use super::View;

/// The `?` button, and the panel that it opens.
pub(super) fn reference(_: &View) -> Html {
    Html::default()
}
