//! The fragment in the address bar.

use gloo::utils::{body, window};
use wasm_bindgen::JsValue;

/// An archived site names the workspace that it opens where the address names none.
pub(crate) fn fragment() -> String {
    let fragment = window().location().hash().unwrap_or_default();
    let start = body()
        .get_attribute("data-start")
        .filter(|_| fragment.is_empty());
    start.unwrap_or_else(|| js_sys::decode_uri_component(&fragment).map_or(fragment, String::from))
}

/// The page's address without its fragment.
pub(crate) fn base() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().into()
}

/// A sandboxed frame may refuse this and [`push`], and the workspace is open all the same.
pub(crate) fn replace(fragment: &str) {
    // Browsers limit how often the history may change, and every key asks for this.
    if window()
        .location()
        .hash()
        .is_ok_and(|present| present != fragment)
    {
        let history = window().history();
        let _ =
            history.and_then(|it| it.replace_state_with_url(&JsValue::NULL, "", Some(fragment)));
    }
}

pub(crate) fn push(fragment: &str) {
    let history = window().history();
    let _ = history.and_then(|it| it.push_state_with_url(&JsValue::NULL, "", Some(fragment)));
}
