//! Turns the pages of a long list.

use logic::window::Page;
use logic::words;
use yew::prelude::*;

/// The page that the user turned to, or else that of the item `first`. It follows `selected`. The
/// callback turns to the page of an item.
#[hook]
pub(crate) fn use_page(
    size: usize,
    total: usize,
    first: usize,
    selected: Option<usize>,
) -> (Page, Callback<usize>) {
    let item = use_state_eq(|| selected);
    let turn = item.setter();
    let turn = Callback::from(move |item| turn.set(Some(item)));
    let follow = turn.clone();
    use_effect_with(selected, move |selected| {
        if let Some(item) = *selected {
            follow.emit(item);
        }
    });
    (Page::holding(item.unwrap_or(first), size, total), turn)
}

/// A list that fits on one page has no pager. `noun` is plural.
pub(crate) fn pager(noun: &str, page: Page, turn: &Callback<usize>, more: Html) -> Option<Html> {
    let items = page.items();
    // A disabled button would drop the keyboard's focus at the first or last page.
    let button = |sign: &str, name: &str, item: usize| {
        html! {
            <button class="button" aria-label={format!("{name} {noun}")} title={name.to_owned()}
                aria-disabled={items.contains(&item).to_string()}
                onclick={turn.reform(move |_| item)}>
                { sign }
            </button>
        }
    };
    let last = page
        .total
        .checked_sub(1)
        .filter(|last| *last >= page.size)?;
    let (span, total) = (
        words::span(items.start + 1, items.end),
        words::grouped(page.total as u64),
    );
    Some(html! {
        <div class="pager">
            { button("«", "First", 0) }
            { button("‹", "Earlier", items.start.saturating_sub(1)) }
            <span aria-live="polite">{ format!("{span} of {total} {noun}") }</span>
            { button("›", "Later", items.end.min(last)) }
            { button("»", "Last", last) }
            { more }
        </div>
    })
}
