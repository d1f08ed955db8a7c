//! The demangled text, linked to the bytes of its symbol.

use manglescope_protocol::explanation::Reading;
use yew::prelude::*;

use super::Linked;
use super::prose::marked;
use crate::browser::span_at;
use crate::selection::{symbol_for, text_for};
use crate::text::{shortened, slice};

/// A longer text is cut into pieces only once there is a selection, so that typing stays quick.
const READY_BYTES: usize = 200;
/// Past this, the text is plain.
const LINKED_BYTES: usize = 4096;
/// Past this, the text is cut short: only copying gives it all.
const SHOWN_BYTES: usize = 8192;

#[component]
pub fn Demangled(linked: &Linked) -> Html {
    linked_text(linked, &linked.explained.explanation.exact)
}

/// Some spelling of the symbol's text.
pub fn linked_text(linked: &Linked, Reading { text, links }: &Reading) -> Html {
    let is_ready = text.len() <= READY_BYTES || linked.selected().is_some();
    let linked_part = 0..if is_ready { text.floor_char_boundary(LINKED_BYTES) } else { 0 };
    let drawn: Vec<_> =
        links.iter().filter(|link| link.text.start < linked_part.end).cloned().collect();
    let mut marks: Vec<_> = drawn.iter().map(|link| (link.text.clone(), "")).collect();
    let selected = linked.selected().map(|span| text_for(links, &span));
    marks.extend(selected.into_iter().flatten().map(|span| (span, "selected")));
    let onpointerover = {
        let linked = linked.clone();
        move |event: PointerEvent| {
            if let Some(span) = span_at(&event).and_then(|span| symbol_for(&drawn, &span)) {
                linked.select(span)
            } else if !is_ready {
                linked.select(linked.explained.explanation.tree.span.clone())
            }
        }
    };
    let rest = shortened(slice(text, &(linked_part.end..text.len())), SHOWN_BYTES);
    let may_scroll = text.len() > 200 || text.contains('\n');
    html! { <div class="demangled" data-testid={linked.hook} translate="no" tabindex={may_scroll.then_some("0")} {onpointerover}>{marked(text, linked_part, &marks)}{rest}</div> }
}
