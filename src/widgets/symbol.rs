//! A symbol in tinted pieces, with its nesting as labelled brackets beneath each line.
//!
//! Gaps, brackets, labels and the `…` of a fold are all CSS, so the element's text is exactly the symbol.

use std::iter::Peekable;
use std::ops::Range;
use std::slice::Iter;

use gloo::utils::document_element;
use manglescope_protocol::picture::lines::{Bracket, Line, Lines};
use manglescope_protocol::picture::{Piece, Shown};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::linked::{KEYS, keep_unselected, piece_element, use_pin};
use super::measure::{reveal, use_width};
use super::{Linked, role_class};
use crate::text::{slice, span_attribute};

/// The style sheet's own breakpoint.
const PHONE_PIXELS: i32 = 600;
/// Only more lines than this scroll, and the scroll bar then takes this much of their width.
const UNSCROLLED_LINES: usize = 6;
const SCROLL_BAR_PIXELS: usize = 16;

#[component]
pub fn SymbolView(linked: &Linked) -> Html {
    let ((frame, width), scroller) = (use_width(), use_node_ref());
    let lines =
        use_memo((linked.explained.clone(), linked.look.clone(), linked.readable, width), |_| {
            let is_phone =
                width < PHONE_PIXELS as usize && document_element().client_width() <= PHONE_PIXELS;
            let lines = Lines::new(&linked.sight(), width, is_phone);
            match lines.lines.len() > UNSCROLLED_LINES {
                true => {
                    Lines::new(&linked.sight(), width.saturating_sub(SCROLL_BAR_PIXELS), is_phone)
                }
                false => lines,
            }
        });
    use_pin(linked);
    let (selected, scrolls) = (linked.selected(), lines.lines.len() > UNSCROLLED_LINES);
    let revealed = scroller.clone();
    use_effect_with(selected.clone().filter(|_| scrolls), move |span| {
        span.as_ref().and_then(|_| reveal(&revealed, ".piece.selected"));
    });
    let drawing = Drawing {
        symbol: &linked.explained.symbol,
        pieces: &lines.pieces,
        related: selected.as_ref().map(|span| linked.explained.related(span)).unwrap_or_default(),
        selected,
    };
    let line = |Line { pieces, brackets }: &Line| {
        html! { <span class="symbol-line">{drawing.draw(pieces.clone(), &mut brackets.iter().peekable())}</span> }
    };
    let class =
        classes!("symbol", scrolls.then_some("scrolls"), lines.is_for_touch.then_some("touched"));
    html! {
        <div class="symbol-frame" ref={frame}>
            <div {class} ref={scroller} style={format!("--size:{}px", lines.font_size)} data-testid={linked.hook} translate="no" role="group" tabindex="0" aria-label={format!("Symbol. {KEYS}")}
                onpointerover={linked.pointing()} onmousedown={keep_unselected} onclick={linked.clicking()} onkeydown={linked.keys()}>{for lines.lines.iter().map(line)}</div>
        </div>
    }
}

/// Gives the keyboard to the symbol beside a button that is about to go.
pub fn focus_symbol(event: &Event) -> Option<()> {
    let card = event.target_unchecked_into::<Element>().closest(".card, .example").ok()??;
    card.query_selector(".symbol").ok()??.unchecked_into::<HtmlElement>().focus().ok()
}

struct Drawing<'a> {
    symbol: &'a str,
    pieces: &'a [Piece],
    selected: Option<Range<usize>>,
    related: Vec<Range<usize>>,
}

impl Drawing<'_> {
    /// Some pieces of a line, and the brackets that begin among them.
    fn draw(&self, mut pieces: Range<usize>, brackets: &mut Peekable<Iter<Bracket>>) -> Html {
        let mut parts = Vec::new();
        while !pieces.is_empty() {
            match brackets.next_if(|bracket| bracket.pieces.start == pieces.start) {
                Some(bracket) => {
                    parts.push(self.bracket(bracket, self.draw(bracket.pieces.clone(), brackets)));
                    pieces.start = bracket.pieces.end;
                }
                None => {
                    parts.push(self.piece(&self.pieces[pieces.start]));
                    pieces.start += 1;
                }
            }
        }
        parts.into_iter().collect()
    }

    fn bracket(&self, bracket: &Bracket, inside: Html) -> Html {
        let class = classes!(
            "bracket",
            role_class(bracket.role),
            (self.selected.as_ref() == Some(&bracket.span)).then_some("selected"),
            bracket.began_earlier.then_some("began-earlier"),
            bracket.ends_later.then_some("ends-later")
        );
        html! { <span {class} style={format!("--level:{}", bracket.level)} data-label={bracket.label.clone()} data-span={span_attribute(&bracket.span)}>{inside}</span> }
    }

    fn piece(&self, piece: &Piece) -> Html {
        let is_hidden = piece.shown != Shown::Bytes;
        let class = classes!(
            "piece",
            role_class(piece.role),
            is_hidden.then_some("elided"),
            self.selected.as_ref().is_some_and(|span| piece.is_lit_by(span)).then_some("selected"),
            self.related.iter().any(|span| piece.is_lit_by(span)).then_some("related")
        );
        let bytes = slice(self.symbol, &piece.span);
        let content = if is_hidden {
            html! { <span class={classes!("unseen", (piece.shown == Shown::Paged).then_some("paged"))}>{bytes}</span> }
        } else {
            bytes.into()
        };
        piece_element(piece, class, None, content)
    }
}
