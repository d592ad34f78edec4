//! A few ways to show one view, as radio buttons that are joined in a row.

use logic::tabs::Choice;
use yew::prelude::*;

pub(crate) fn segments<T: Choice>(label: &'static str, chosen: T, choose: Callback<T>) -> Html {
    html! {
        <div class="segments" role="radiogroup" aria-label={label}>
            for &(choice, name) in T::ALL {
                <label>
                    <input type="radio" name={label} checked={choice == chosen}
                        onchange={choose.reform(move |_| choice)} />
                    { name }
                </label>
            }
        </div>
    }
}
