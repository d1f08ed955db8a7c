//! The demangled text, linked to the bytes of its symbol.
//!
//! Folds, names and line breaks are all CSS, so the element's text is the whole text.

use std::ops::Range;

use manglescope_protocol::picture::text::{Run, Text};
use yew::prelude::*;

use super::Linked;
use super::controls::button;
use super::linked::fold_at;
use super::measure::use_width;
use crate::browser::span_at;
use crate::selection::{symbol_for, text_for};
use crate::state::Action;
use crate::text::{slice, span_attribute};

/// Ten characters of the text's font.
const TEN_COLUMNS_PIXELS: usize = 82;

#[component]
pub fn Demangled(linked: &Linked) -> Html {
    let (node, width) = use_width();
    let (sight, columns) = (linked.sight(), width * 10 / TEN_COLUMNS_PIXELS);
    let names_repeats = linked.names_repeats;
    let key =
        (linked.explained.clone(), linked.look.clone(), linked.readable, names_repeats, columns);
    let laid_out = use_memo(key, |_| Text::new(&sight, columns, names_repeats));

    let (text, links) = (&sight.reading().text, &sight.reading().links);
    let lit = linked.selected().map(|span| text_for(links, &span)).unwrap_or_default();
    let run = |run: &Run| {
        let (span, class, fold, name) = match run {
            Run::Break(depth) => {
                return html! { <span class="new-line" style={format!("--depth:{depth}")} /> };
            }
            Run::Cut => return "…".into(),
            Run::Text(text) => (text, None, None, None),
            Run::Bracket { text, node } => (text, Some("angle"), Some(node), None),
            Run::Folded { text, node } => (text, Some("elided"), Some(node), None),
            Run::Named { text, name } => (text, Some("named"), None, Some(*name)),
        };
        let is_lit = lit.iter().any(|own| own.start < span.end && span.start < own.end);
        let (content, title) = match run {
            Run::Text(_) => (slice(text, span).into(), None),
            Run::Bracket { .. } => {
                (slice(text, span).into(), Some("Fold or open these template arguments"))
            }
            _ => (
                html! { <span class="unseen">{slice(text, span)}</span> },
                fold.map(|_| "Open these template arguments"),
            ),
        };
        html! { <span class={classes!(class, is_lit.then_some("selected"))} {title} data-span={span_attribute(span)} data-fold={fold.map(span_attribute)} data-name={name}>{content}</span> }
    };
    let definition = |(index, (name, runs)): (usize, &(&str, Vec<Run>))| {
        html! { <div><span class="keyword">{if index == 0 { "where " } else { "  and " }}</span><b>{*name}</b>{" = "}{for runs.iter().map(run)}</div> }
    };
    let onpointerover = listener(linked, |linked, _: &PointerEvent, span| linked.select(span));
    let onclick = listener(linked, |linked, event: &MouseEvent, span| match fold_at(event) {
        Some(node) => linked.toggle(node),
        // The text of another card can be selected and copied without that card's opening.
        None if linked.unfocused.is_none() => linked.pin(span),
        None => {}
    });
    let naming = laid_out.has_repeats.then(|| {
        let label = if names_repeats { "Write repeated types out" } else { "Name repeated types" };
        button(
            "link hint",
            label,
            linked.dispatch.reform(move |()| Action::NameRepeats(!names_repeats)),
        )
    });
    let may_scroll = text.len() > 200;
    html! {
        <div class="spelled" ref={node}>
            <div class="spelled-text" translate="no" tabindex={may_scroll.then_some("0")} {onpointerover} {onclick}>
                <div class="demangled" data-testid={linked.hook}>{for laid_out.runs.iter().map(run)}</div>
                <div class="definitions">{for laid_out.definitions.iter().enumerate().map(definition)}</div>
            </div>
            {naming}
        </div>
    }
}

/// A listener that is given the bytes of the symbol for the text at its event.
fn listener<E: AsRef<Event> + 'static>(
    linked: &Linked,
    act: fn(&Linked, &E, Range<usize>),
) -> Callback<E> {
    let linked = linked.clone();
    Callback::from(move |event: E| {
        let links = &linked.sight().reading().links;
        if let Some(span) = span_at(event.as_ref()).and_then(|text| symbol_for(links, &text)) {
            act(&linked, &event, span)
        }
    })
}
