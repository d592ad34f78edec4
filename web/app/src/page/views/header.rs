//! The top of the page: which workspace is open, and what can be done with it.

use logic::route::Route;
use logic::session::{Command, Event, Session};
use logic::text::Pane;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::View;
use crate::widgets::{Select, ornament, prose};
use crate::{address, browser};

pub(crate) fn header(view: &View) -> Html {
    let session = view.session;
    let go = |fragment: String| Event::Command(Command::Go(Route::parse(&fragment).0));
    let about = session.draft.about();
    let whole_page = format!("{}#{}", address::base(), session.route.fragment());
    html! {
        <header>
            <h1>{ ornament("logo") }<span>{ "Tracelight" }</span></h1>
            <div class="actions choice">
                if session.embedded {
                    <b class="title">{ &about.title }</b>
                } else {
                    <Select label="Example" onchange={view.send.reform(go)} value={chosen(session)}>
                        { workspaces(session) }
                    </Select>
                }
                <button class="button primary" title={format!("{} (Ctrl+Enter)", session.profile().again)}
                    onclick={view.send.reform(|_| Event::Run)}>
                    { ornament("play") }{ "Run" }
                </button>
                if let Some(origin) = session.origin() {
                    <button class="button" onclick={view.command(Command::Go(origin.clone()))}
                        title="Start again from the original. Your version stays in the menu.">
                        { "Reset" }
                    </button>
                }
            </div>
            <p class="about" title={about.description.clone()}>{ prose(&about.description) }</p>
            <div class="actions">
                if session.embedded {
                    <a class="button" href={whole_page} target="_blank">{ "Full page" }</a>
                } else {
                    { open(view) }
                    { download(view) }
                }
                <button class="button" onclick={view.command(Command::Share)}
                    title="Make a link that holds all of this workspace">
                    { "Share" }
                </button>
                { super::reference::reference(view) }
            </div>
        </header>
    }
}

/// The value of the open workspace's option. A link's own would be as long as the link.
fn chosen(session: &Session) -> String {
    match &session.route {
        Route::Example(_) => session.route.fragment(),
        Route::Draft(id) if session.saved.contains_key(id) => session.route.fragment(),
        _ => String::new(),
    }
}

fn workspaces(session: &Session) -> Html {
    let option =
        |route: Route, label: &str| html! { <option value={route.fragment()}>{ label }</option> };
    let drafts = session.drafts().into_iter().map(|(id, saved)| {
        let time = saved
            .edited
            .map(|time| format!(" ({})", moment(time, session.now)));
        option(
            Route::Draft(id.into()),
            &(saved.title.clone() + &time.unwrap_or_default()),
        )
    });
    let languages = session
        .examples
        .chunk_by(|a, b| a.example.language == b.example.language);
    html! {
        <>
            <option value="" hidden=true>{ (!session.path(Pane::Model).is_empty()).then(|| session.draft.about().title) }</option>
            <optgroup label="My work" hidden={session.saved.is_empty()}>{ for drafts }</optgroup>
            for samples in languages {
                <optgroup label={samples[0].example.language.clone()}>
                    for sample in samples {
                        { option(Route::Example(sample.example.id.clone()), &sample.example.title) }
                    }
                </optgroup>
            }
        </>
    }
}

/// The time of day if it was today, and otherwise the date.
fn moment(time: u64, now: u64) -> String {
    let [date, today] = [time, now].map(|it| js_sys::Date::new(&(it as f64).into()));
    if date.to_date_string() == today.to_date_string() {
        format!("edited {:02}:{:02}", date.get_hours(), date.get_minutes())
    } else {
        format!(
            "edited {}-{:02}-{:02}",
            date.get_full_year(),
            date.get_month() + 1,
            date.get_date()
        )
    }
}

fn open(view: &View) -> Html {
    let session = view.session;
    let brought = view.send.reform(Event::Brought);
    let onchange = Callback::from(move |event: yew::Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        browser::deliver(browser::read_chosen(&input), brought.clone());
    });
    let choose = |id: &'static str| {
        Callback::from(move |_| {
            let input = gloo::utils::document().get_element_by_id(id);
            input.into_iter().for_each(|it| {
                wasm_bindgen::JsCast::unchecked_into::<HtmlInputElement>(it).click()
            });
        })
    };
    let item = |label: &str, onclick| item("open-menu", label, onclick);
    let delete = format!(
        "Delete “{}” from this browser? That cannot be undone.",
        session.draft.about().title
    );
    let clear = "Delete all your drafts from this browser? That cannot be undone.".into();
    let items = html! {
        <>
            { item("Open a folder…", choose("folder")) }
            { item(session.profile().fresh, view.command(Command::NewModel)) }
            { item("New language", view.command(Command::NewLanguage)) }
            if !session.saved.is_empty() {
                <h2>{ "My work" }</h2>
                if matches!(session.route, Route::Draft(_)) {
                    { item("Delete this draft", view.confirmed(delete, Command::Delete)) }
                }
                { item("Clear my work", view.confirmed(clear, Command::Clear)) }
            }
        </>
    };
    html! {
        <div class="pair">
            <input id="files" type="file" hidden=true multiple=true onchange={onchange.clone()} />
            <input id="folder" type="file" hidden=true webkitdirectory=true {onchange} />
            <button class="button" onclick={choose("files")}
                title="Open files or a zip, an ATL project or a spectrum too. You can also drop them, \
                    or a folder, on the page.">
                { "Open" }
            </button>
            { menu("open-menu", "More ways to start", items) }
        </div>
    }
}

fn download(view: &View) -> Html {
    let item = |label: &str, command| item("download-menu", label, view.command(command));
    let items = html! {
        <>
            for (heading, products) in (view.session.profile().products)() {
                <h2>{ heading }</h2>
                for (title, product) in products {
                    { item(title, Command::Produce(product)) }
                }
            }
            <h2>{ "To deposit beside a paper" }</h2>
            { item("Archive", Command::Archive) }
        </>
    };
    html! {
        <div class="pair">
            <button class="button" onclick={view.command(Command::Download)}
                title="Save the workspace as a zip, which the command line runs">
                { "Download" }
            </button>
            { menu("download-menu", "Reports and other files", items) }
        </div>
    }
}

fn menu(id: &'static str, label: &'static str, items: Html) -> Html {
    html! {
        <>
            <button class="button more" popovertarget={id} aria-label={label} title={label}>
                { ornament("chevron") }
            </button>
            <div {id} class="menu" popover="auto">{ items }</div>
        </>
    }
}

fn item(menu: &'static str, label: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button popovertarget={menu} popovertargetaction="hide" {onclick}>{ label }</button> }
}
