//! "Will these link?": whether two rows give every entity of the source the same name.

use std::rc::Rc;

use yew::prelude::*;

use super::results::Outcome;
use crate::diff::summary::Disagreement;
use crate::explore::latest::Latest;
use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::Choice;
use crate::widgets::prose::{Tone, message, panel, prose};

const ACROSS_TARGETS: &str = " One can find the other's by name, as a host finds its kernel. Code for two targets still cannot go in one object file.";

/// The two rows' panes, if both have read the whole input.
fn panes(latest: &Latest, rows: [&Outcome; 2]) -> Result<[usize; 2], String> {
    let analysis = &latest.shown;
    if !latest.has_answer || latest.status.is_overdue() {
        return Err("The source has not been mangled yet.".into());
    } else if !latest.finished.errors.is_empty() {
        return Err("Mend the input first.".into());
    }
    let [first, second] = rows.map(|row| {
        let pane = row.pane.ok_or("Only C++ symbols and sources can be written for each row.")?;
        match analysis.panes[pane].errors.first() {
            Some(error) => Err(format!("{}: {}", row.name(), error.message)),
            None if analysis.entities.len() == 0 => Err("Nothing here has a symbol.".into()),
            None => Ok(pane),
        }
    });
    Ok([first?, second?])
}

/// The answer and its reason. Of several entities that differ, it explains the one in focus.
fn judge(
    latest: &Latest,
    focus: usize,
    rows: [&Outcome; 2],
    dispatch: &Dispatch,
) -> (&'static str, Html) {
    let panes = match panes(latest, rows) {
        Ok(panes) => panes,
        Err(reason) => return ("Cannot tell.", message(Tone::Note, &reason)),
    };
    let (analysis, count) = (&latest.shown, latest.shown.entities.len());
    let symbols = |entity| panes.map(|pane| analysis.symbol(pane, entity));
    let differs = |&entity: &usize| symbols(entity)[0] != symbols(entity)[1];
    let name = |entity: usize| shortened(&analysis.entities[entity].name, 80);
    let Some(entity) = [focus].into_iter().chain(0..count).find(differs) else {
        let subject = match count {
            1 => format!("`{}`", name(0)),
            _ => format!("each of the {count} entities"),
        };
        let remark =
            if rows[0].options.target == rows[1].options.target { "" } else { ACROSS_TARGETS };
        let reason = format!("Both write the same symbol for {subject}.{remark}");
        return ("The names match.", message(Tone::Good, &reason));
    };
    let tally = match count {
        1 => String::new(),
        _ => format!(" Entities that differ: {} of {count}.", (0..count).filter(differs).count()),
    };
    let reason = match symbols(entity) {
        [Some(a), Some(b)] => html! {
            <>
                <p class="pair sentence">{prose(&format!("`{}` has different symbols.{tally}", name(entity)))}</p>
                <Disagreement symbols={[a, b].map(Rc::from)} {dispatch} />
            </>
        },
        [first, _] => {
            let lacking = rows[usize::from(first.is_some())].name();
            message(
                Tone::Warning,
                &format!("`{}` has no symbol on {lacking}.{tally}", name(entity)),
            )
        }
    };
    ("No.", reason)
}

pub fn linking(
    pair: [usize; 2],
    latest: &Latest,
    focus: usize,
    outcomes: &[Outcome],
    dispatch: &Dispatch,
) -> Html {
    let menu = |side: usize| {
        let choose = dispatch.reform(move |row| {
            let mut pair = pair;
            pair[side] = row;
            Action::Pair(pair)
        });
        Choice::new(0..outcomes.len(), &pair[side], |&row| outcomes[row].name(), choose)
            .menu(["First row", "Second row"][side])
    };
    let (answer, reason) = judge(latest, focus, pair.map(|row| &outcomes[row]), dispatch);
    panel(
        "linking",
        "Will these link?",
        html! { <strong class="push" data-testid="link-answer">{answer}</strong> },
        html! { <><div class="cluster pair">{menu(0)}{"and"}{menu(1)}</div>{reason}</> },
    )
}
