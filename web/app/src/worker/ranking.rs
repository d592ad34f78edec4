//! Answers the Ranking tab.

use logic::ranking::{Compare, Draft, OwnFormulas, Standings};

use crate::router::Router;

pub(crate) fn register(router: &mut Router) {
    router.on(|shelf, OwnFormulas {}| Ok(shelf.latest()?.workspace.formulas()));
    router.on(|_, Draft { name, definition }| {
        let error = tracelight::check_formula(name, definition).err();
        Ok(error.and_then(|mut error| error.diagnostics.pop()))
    });
    router.on(|shelf, Compare {}| {
        let own = shelf.tested()?.workspace.formulas();
        let results = shelf.results()?;
        let formulas = own.into_iter().chain(tracelight::formulas());
        let standings = formulas.filter_map(|formula| {
            let report = results.ranking(Some(&formula.name)).ok()?;
            Some(Standings::new(formula, &report))
        });
        Ok(standings.collect())
    });
}
