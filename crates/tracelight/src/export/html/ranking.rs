//! The elements, most suspicious first, with their ties explained.

use super::{Markup, Report};
use crate::report::RankedElement;

impl Report<'_> {
    pub(super) fn suspects(&self, page: &mut Markup) {
        let report = &self.ranking;
        if let Some(remark) = &report.remark {
            return page.leaf("p", "", &format!("There is no ranking: {remark}."));
        }
        page.leaf(
            "p",
            "",
            "Failing and Passing count the tests that cover the element.",
        );
        let heads = ["Rank", "Element", "Failing", "Passing", "Why"];
        let mut ties = report.ties.iter().peekable();
        page.table(&heads, "Element", |page| {
            for ranked in &report.ranking {
                if let Some(tie) = ties.next_if(|tie| tie.best == ranked.best) {
                    let count = tie.worst - tie.best + 1;
                    page.nest("tr", "tie", |page| {
                        page.tag("td", &[("colspan", "5"), ("class", "wide aside")], |page| {
                            page.prose(&format!("{count} elements tie: {}.", tie.reason));
                        });
                    });
                }
                let tint = if ranked.best == 1 { "suspect" } else { "" };
                page.nest("tr", tint, |page| self.suspect(page, ranked));
            }
        });
    }

    fn suspect(&self, page: &mut Markup, ranked: &RankedElement) {
        let mut rank = ranked.best.to_string();
        if ranked.worst > ranked.best {
            rank += &format!("–{}", ranked.worst);
        }
        page.leaf("td", "", &rank);
        self.element_cell(page, &ranked.element);
        page.leaf(
            "td",
            "",
            &format!("{} of {}", ranked.ncf, self.ranking.failing),
        );
        page.leaf(
            "td",
            "",
            &format!("{} of {}", ranked.ncs, self.ranking.passing),
        );
        let reason = ranked.reason.as_deref().unwrap_or_default();
        page.nest("td", "wide", |page| page.prose(reason));
    }
}
