//! Walks through a symbol: its diagram as it grows, the open rules, the text so far and the tables.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::picture::{Folds, Look};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::elements::{element, rule_link, text};
use super::steps::{Step, Walk, keep_until};
use crate::browser::span_at;
use crate::selection::Explained;
use crate::share::Stage;
use crate::text::{contains, shortened, slice};
use crate::widgets::controls::button;
use crate::widgets::prose::prose;
use crate::widgets::{Diagram, Linked, Tables, role_class};

const MOST_OPEN_RULES: usize = 24;

/// Every piece has its step, so nothing is folded.
pub fn stepping_look() -> Look {
    Look { folds: Folds::all(false), ..Look::default() }
}

/// A symbol with only the bytes of a step selected.
pub(super) fn stepping(linked: &Linked, step: Option<&Range<usize>>) -> Linked {
    let step = step.filter(|span| !span.is_empty());
    let selection = step.map(|span| linked.explained.select(span.clone())).unwrap_or_default();
    Linked { selection, look: stepping_look().into(), ..linked.clone() }
}

#[component]
pub fn Stepper(linked: &Linked) -> Html {
    let explained = &linked.explained;
    let Explained { symbol, explanation, .. } = explained;
    let walk = use_memo(symbol.clone(), |_| Walk::new(explanation));
    let last = walk.steps.len() - 1;
    let at = linked.look.step.min(last);
    let step = &walk.steps[at];
    let go = {
        let linked = linked.clone();
        Callback::from(move |to: usize| linked.change(|look| look.step = to.min(last)))
    };
    let onkeydown = {
        let go = go.clone();
        move |event: KeyboardEvent| {
            if let Some(to) =
                moved(at, &event.key()).filter(|_| !event.alt_key() && !event.meta_key())
            {
                event.prevent_default();
                go.emit(to);
            }
        }
    };
    let onclick = {
        let (go, walk) = (go.clone(), walk.clone());
        move |event: MouseEvent| {
            let step_of = |span| walk.steps.iter().position(|step| contains(&step.span, &span));
            if let Some(to) = span_at(&event).and_then(step_of) {
                go.emit(to)
            }
        }
    };
    let oninput = go.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value().parse().unwrap_or_default()
    });
    let linked = stepping(linked, Some(&step.span));
    let so_far = [
        text("h3", "", "Text so far"),
        text("div", "demangled", &walk.text_after(&explanation.exact.text, step.span.end)),
    ];
    html! {
        <div class="stepper" {onkeydown} {onclick}>
            <div class="cluster">
                {button("", "Back", go.reform(move |()| at.saturating_sub(1)))}
                {button("primary", "Next", go.reform(move |()| at + 1))}
                <input type="range" aria-label="Step" max={last.to_string()} value={at.to_string()} aria-valuetext={format!("{} of {}", at + 1, last + 1)} {oninput} />
                {text("span", "hint", &format!("{} / {}", at + 1, last + 1))}
            </div>
            <Stage linked={linked.clone()} read={step.span.clone()} />
            <Diagram linked={linked.clone()} read={step.span.clone()} />
            <div class="narration" role="status">{narration(explained, step)}</div>
            {element("div", "so-far", &so_far)}
            {element("div", "columns", &[tables(linked, &step.span), open_rules(explained, step)])}
        </div>
    }
}

fn moved(at: usize, key: &str) -> Option<usize> {
    match key {
        "ArrowRight" => Some(at + 1),
        "ArrowLeft" => Some(at.saturating_sub(1)),
        "Home" => Some(0),
        "End" => Some(usize::MAX),
        _ => None,
    }
}

fn narration(explained: &Explained, step: &Step) -> Html {
    let node = explained.node(&step.span);
    let headline = [
        text("strong", "", if step.is_piece { "Read " } else { "Finished " }),
        element(
            "span",
            role_class(node.role),
            &[text("code", "bytes", &shortened(slice(&explained.symbol, &step.span), 24))],
        ),
        element("span", "", &[" ".into(), prose(&shortened(&node.meaning, 300))]),
    ];
    let note = step.table_note.as_deref().unwrap_or_default();
    Html::from_iter([
        element("p", "headline", &headline),
        element("p", "table-note", &[prose(note)]),
    ])
}

fn open_rules(explained: &Explained, step: &Step) -> Html {
    let mut open = explained.path(&step.span);
    // A rule's own first and last letters are nodes of that same rule.
    open.dedup_by(|inner, outer| inner.rule == outer.rule && inner.children.is_empty());
    let rows: Vec<_> = open[open.len().saturating_sub(MOST_OPEN_RULES)..]
        .iter()
        .map(|node| {
            let rule = explained.rule(node);
            let read = slice(&explained.symbol, &(node.span.start..step.span.end));
            element(
                "li",
                role_class(node.role),
                &[rule_link(&rule.id, &rule.title), text("code", "", &shortened(read, 60))],
            )
        })
        .collect();
    element(
        "div",
        "",
        &[text("h3", "", "Open rules, outermost first"), element("ol", "open-rules", &rows)],
    )
}

/// The tables as they stand once some bytes are finished.
pub(super) fn tables(mut linked: Linked, finished: &Range<usize>) -> Html {
    linked.dispatch = Callback::noop();
    let title = linked.explained.tables_title();
    let tables = &mut Rc::make_mut(&mut linked.explained.explanation).tables;
    keep_until(tables, finished);
    let entries = match tables.iter().all(|table| table.entries.is_empty()) {
        true => text("p", "empty", "No entry yet."),
        false => html! { <Tables ..linked /> },
    };
    element("div", "", &[text("h3", "", title), entries])
}
