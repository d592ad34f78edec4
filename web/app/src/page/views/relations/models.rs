//! The Models tab: each source and its follow-ups, with their input features.

use std::rc::Rc;

use logic::session::{Command, Event};
use logic::text::Pane;
use logic::words::count;
use tracelight::report::InputModel;
use yew::prelude::*;

use super::{Case, feature_columns, follow_ups, labelled, pair, select, title_cell};
use crate::widgets::Grid;

/// It lists the models of the same kind as the one in the editor.
pub(super) fn models(case: &Case) -> Html {
    let (judged, metamodels) = (&case.judged, &case.judged.outline.metamodels);
    let metamodel = judged.metamodel_of(&case.model).unwrap_or(0);
    let models: Rc<[InputModel]> = judged.models_of(metamodel).into();
    let selected = models.iter().position(|it| it.path == case.model);
    let open =
        |model: &InputModel| Event::Command(Command::Choose(Pane::Suite, model.path.clone()));
    let (picked, outline) = (models.clone(), judged.outline.clone());
    let onpick = case.send().reform(move |row: usize| open(&picked[row]));
    let switch = case.send().filter_reform(move |name: String| {
        Some(open(
            outline
                .metamodels
                .iter()
                .find(|it| it.name == name)?
                .models
                .first()?,
        ))
    });
    let (report, valued) = (judged.report.clone(), models.clone());
    let columns = feature_columns(&metamodels[metamodel].features, move |row, feature| {
        report
            .features
            .get(&valued.get(row)?.name)?
            .get(feature)
            .cloned()
    });
    let (named, drawn) = (judged.clone(), models.clone());
    let row = move |row: usize| {
        let model = &drawn[row];
        let (name, relation) = (named.short_name(&model.name), model.relation.as_deref());
        let cell = title_cell(
            None,
            usize::from(relation.is_some()),
            &name,
            relation.unwrap_or_default(),
        );
        (classes!(relation.is_none().then_some("source-row")), cell)
    };
    let names: Vec<String> = metamodels.iter().map(|it| it.name.clone()).collect();
    let switch = Callback::from(move |name| {
        switch.emit(name);
    });
    let kinds = select("Metamodel", None, &names, &names[metamodel], switch);
    let sources = models.iter().filter(|it| it.source.is_none()).count();
    let [sources, follow_ups] = [(sources, "source"), (models.len() - sources, "follow-up")]
        .map(|(number, noun)| count(number as u64, noun));
    html! {
        <div class="sheet relations">
            { follow_ups::settings(case) }
            <div class="tools flowing">
                if names.len() > 1 {
                    { labelled("Metamodel", kinds) }
                }
                <p class="intro">
                    { format!("{sources} and {follow_ups}, with their input features") }
                </p>
            </div>
            <Grid key={metamodel} label="Models" class={classes!("wide", "titled")}
                rows={models.len()}
                header={html! { <div class="element" role="columnheader">{ "Model" }</div> }}
                {selected} {onpick} {row} columns={Some(columns)} />
            { pair::explanation(selected.map(|it| details(case, &models[it])).unwrap_or_default()) }
        </div>
    }
}

fn details(case: &Case, model: &InputModel) -> Html {
    html! {
        <>
            <p><code>{ &model.name }</code></p>
            if let Some(source) = &model.source {
                { pair::changes(case, vec![[source.clone(), model.name.clone()]]) }
            } else {
                <p>{ "A source. It is open in the editor, and the results follow your typing. \
                    To add one, add a file to its folder under Files." }</p>
            }
        </>
    }
}
