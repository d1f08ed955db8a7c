//! "Do the names agree?": whether two rows give every entity of the source the same name.

use std::rc::Rc;

use manglescope_protocol::target::Side;
use yew::prelude::*;

use super::results::Outcome;
use crate::diff::summary::Disagreement;
use crate::explore::analysis::Analysis;
use crate::explore::latest::Latest;
use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::Choice;
use crate::widgets::prose::{Tone, message, panel, prose};

/// Two rows that have both read the whole input.
struct Pair<'a> {
    analysis: &'a Analysis,
    rows: [&'a Outcome; 2],
    panes: [usize; 2],
}

impl<'a> Pair<'a> {
    fn new(latest: &'a Latest, rows: [&'a Outcome; 2]) -> Result<Self, String> {
        let analysis = &latest.shown;
        if std::ptr::eq(rows[0], rows[1]) {
            return Err("Choose two different rows.".into());
        } else if !latest.has_answer || latest.status.is_overdue() {
            return Err("The source has not been mangled yet.".into());
        } else if !latest.finished.errors.is_empty() {
            return Err("Mend the input first.".into());
        }
        let [first, second] = rows.map(|row| {
            let pane =
                row.pane.ok_or("Only C++ symbols and sources can be written for each row.")?;
            match analysis.panes[pane].errors.first() {
                Some(error) => Err(format!("{}: {}", row.name(), error.message)),
                None => Ok(pane),
            }
        });
        let pair = Self { analysis, rows, panes: [first?, second?] };
        let first = pair.entities().next();
        match first {
            Some(_) => Ok(pair),
            None if pair.is_host_and_device() => Err("Nothing here is a kernel.".into()),
            None => Err("Nothing here has a symbol.".into()),
        }
    }

    fn is_host_and_device(&self) -> bool {
        let sides = self.rows.map(|row| row.options.language.side());
        sides.contains(&Some(Side::Host)) && sides.contains(&Some(Side::Device))
    }

    /// Those that the two must name alike. A host and its device meet only at their kernels.
    fn entities(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.analysis.entities.len()).filter(|&entity| {
            self.symbols(entity) != [None; 2]
                && (self.analysis.entities[entity].is_kernel || !self.is_host_and_device())
        })
    }

    fn symbols(&self, entity: usize) -> [Option<&'a str>; 2] {
        self.panes.map(|pane| self.analysis.symbol(pane, entity))
    }

    fn name(&self, entity: usize) -> String {
        shortened(&self.analysis.entities[entity].name, 80).to_string()
    }

    /// What the answer rests on besides the source: a few words for the answer, and a sentence.
    fn premise(&self) -> Option<(&'static str, String)> {
        let is_overridden = |&side: &usize| {
            let mut symbols = self.entities().filter_map(|entity| self.symbols(entity)[side]);
            symbols.any(|symbol| self.rows[side].overrides(symbol))
        };
        if let Some(side) = (0..2).find(is_overridden) {
            let row = self.rows[side].name();
            let words = format!("This rests on a spelling of `__bf16` that {row} does not write.");
            return Some((", with an override", words));
        }
        let has_guesses = self.panes.iter().any(|&pane| self.analysis.panes[pane].has_assumptions);
        let words = "This rests on what is listed under Assumed. A name that is really a typedef may differ between targets.";
        has_guesses.then(|| (", on a guess", words.into()))
    }

    /// A kernel is found through its host, so it may be `static`.
    fn unreachable(&self) -> Option<String> {
        let entities = &self.analysis.entities;
        let internal =
            self.entities().find(|&own| entities[own].is_internal && !entities[own].is_kernel)?;
        let name = self.name(internal);
        Some(format!("`{name}` has internal linkage, so no other file can link to it by any name."))
    }

    fn agreement(&self) -> String {
        let subject = match (self.entities().count(), self.entities().next()) {
            (1, Some(only)) => format!("`{}`", self.name(only)),
            (count, _) if self.is_host_and_device() => format!("each of the {count} kernels"),
            (count, _) => format!("each of the {count} entities"),
        };
        let [first, second] = self.rows.map(|row| row.row.target);
        let remark = match first.platform().xor(second.platform()) {
            _ if first == second => "",
            Some(_) => " That is how a host finds its kernel on a GPU.",
            None => " Code for two targets still cannot be linked together.",
        };
        format!("Both write the same symbol for {subject}.{remark}")
    }

    fn disagreement(&self, entity: usize, count: usize, dispatch: &Dispatch) -> Html {
        let (name, total) = (self.name(entity), self.entities().count());
        let tally = if total == 1 {
            String::new()
        } else {
            format!(" Entities that differ: {count} of {total}.")
        };
        match self.symbols(entity) {
            [Some(a), Some(b)] => html! {
                <>
                    <p class="pair sentence">{prose(&format!("`{name}` has different symbols.{tally}"))}</p>
                    <Disagreement symbols={[a, b].map(Rc::from)} {dispatch} />
                </>
            },
            [first, _] => {
                let lacking = self.rows[usize::from(first.is_some())].name();
                message(Tone::Warning, &format!("`{name}` has no symbol on {lacking}.{tally}"))
            }
        }
    }

    /// The answer and its reasons. Of several entities that differ, it explains the one in focus.
    fn judge(&self, dispatch: &Dispatch) -> (String, Html) {
        let differs = |&entity: &usize| self.symbols(entity)[0] != self.symbols(entity)[1];
        let differing: Vec<_> = self.entities().filter(differs).collect();
        let in_focus = differing.iter().find(|&&entity| entity == self.analysis.entity);
        let (condition, premise) = self.premise().unzip();
        let doubts: Vec<_> = premise.into_iter().chain(self.unreachable()).collect();
        let (answer, reason) = match in_focus.or(differing.first()) {
            Some(&entity) => ("No", self.disagreement(entity, differing.len(), dispatch)),
            None => {
                let tone = if doubts.is_empty() { Tone::Good } else { Tone::Note };
                ("The names match", message(tone, &self.agreement()))
            }
        };
        let doubts = doubts.iter().map(|doubt| message(Tone::Warning, doubt));
        (format!("{answer}{}.", condition.unwrap_or_default()), html! { <>{reason}{for doubts}</> })
    }
}

pub fn linking(
    pair: [usize; 2],
    latest: &Latest,
    outcomes: &[Outcome],
    dispatch: &Dispatch,
) -> Html {
    let menu = |side: usize| {
        // Choosing the other side's row swaps the two.
        let choose = dispatch.reform(move |row| {
            let mut chosen = if row == pair[1 - side] { [pair[1], pair[0]] } else { pair };
            chosen[side] = row;
            Action::Pair(chosen)
        });
        Choice::new(0..outcomes.len(), &pair[side], |&row| outcomes[row].name(), choose)
            .menu(["First row", "Second row"][side])
    };
    let (answer, reason) = match Pair::new(latest, pair.map(|row| &outcomes[row])) {
        Ok(pair) => pair.judge(dispatch),
        Err(reason) => ("Cannot tell.".into(), message(Tone::Note, &reason)),
    };
    panel(
        "linking",
        "Do the names agree?",
        html! { <strong class="push" data-testid="link-answer">{answer}</strong> },
        html! { <><div class="cluster pair">{menu(0)}{"and"}{menu(1)}</div>{reason}</> },
    )
}
