//! The demangled text, linked to the bytes of its symbol.

use yew::prelude::*;

use super::Linked;
use super::prose::marked;
use crate::browser::span_at;
use crate::selection::{symbol_for, text_for};
use crate::text::{shortened, slice};

/// Past this, the text is plain.
const LINKED_BYTES: usize = 4096;
/// Past this, the text is cut short: only copying gives it all.
const SHOWN_BYTES: usize = 100_000;

#[component]
pub fn Demangled(linked: &Linked) -> Html {
    let explanation = &linked.explained.explanation;
    let text = &explanation.text;
    let linked_part = 0..text.floor_char_boundary(LINKED_BYTES);
    let mut marks: Vec<_> = explanation
        .links
        .iter()
        .filter(|link| link.text.start < linked_part.end)
        .map(|link| (link.text.clone(), ""))
        .collect();
    let selected = linked.selected().map(|span| text_for(&explanation.links, &span));
    marks.extend(selected.into_iter().flatten().map(|span| (span, "selected")));
    let onpointerover = {
        let linked = linked.clone();
        move |event: PointerEvent| {
            let links = &linked.explained.explanation.links;
            if let Some(span) = span_at(&event).and_then(|span| symbol_for(links, &span)) {
                linked.select(span)
            }
        }
    };
    let rest = shortened(slice(text, &(linked_part.end..text.len())), SHOWN_BYTES);
    html! { <div class="demangled" data-testid={linked.hook} translate="no" tabindex={(text.len() > 400).then_some("0")} {onpointerover}>{marked(text, linked_part, &marks)}{rest}</div> }
}
