//! The tree as a picture: bars over the bytes that they cover, and arcs from each repeat.

use std::ops::Range;

use manglescope_protocol::picture::Shown;
use manglescope_protocol::picture::diagram::{self, Arc, Bar, Cell, Frame};
use yew::prelude::*;

use super::linked::{KEYS, piece_element};
use super::measure::{reveal, use_width};
use super::{Linked, role_class};
use crate::text::span_attribute;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub linked: Linked,
    /// The bytes that the stepper has just finished. The pointer and the keys are then the stepper's.
    #[prop_or_default]
    pub read: Option<Range<usize>>,
}

#[component]
pub fn Diagram(Props { linked, read }: &Props) -> Html {
    let (scroller, width) = use_width();
    let key = (linked.explained.clone(), linked.look.clone(), linked.readable, width, read.clone());
    let laid_out = use_memo(key, |_| {
        diagram::Diagram::new(&linked.sight(), Frame::Scrolling(width), read.as_ref())
    });
    let (selected, revealed) = (linked.selected(), scroller.clone());
    let newest = selected.clone().filter(|_| laid_out.width > width);
    let selector = if read.is_some() { ".byte-cell.newest" } else { ".byte-cell.selected" };
    use_effect_with(newest, move |span| {
        span.as_ref().and_then(|_| reveal(&revealed, selector));
    });

    let related = selected.as_ref().map(|span| linked.explained.related(span)).unwrap_or_default();
    let place = |x: &Range<usize>, top: usize| {
        format!("left:{}px;width:{}px;--top:{top}px", x.start, x.len())
    };
    let bar = |Bar { span, role, x, top, label, is_unfinished }: &Bar| {
        let class = classes!(
            "node-bar",
            role_class(*role),
            (x.end > width).then_some("wide"),
            is_unfinished.then_some("unfinished"),
            (selected.as_ref() == Some(span)).then_some("selected"),
            related.contains(span).then_some("related")
        );
        html! { <div {class} style={place(x, *top)} data-span={span_attribute(span)}><span>{label}</span></div> }
    };
    let cell = |Cell { piece, text, x, stem_top, is_read }: &Cell| {
        let class = classes!(
            "byte-cell",
            role_class(piece.role),
            (!is_read).then_some("ahead"),
            (piece.shown != Shown::Bytes).then_some("folded"),
            read.as_ref().is_some_and(|read| read.end == piece.span.end).then_some("newest"),
            selected.as_ref().is_some_and(|span| piece.is_lit_by(span)).then_some("selected"),
            related.iter().any(|span| piece.is_lit_by(span)).then_some("related")
        );
        piece_element(piece, class, Some(place(x, *stem_top)), text.into())
    };
    let arc = |arc: &Arc| {
        let is_lit = selected.as_ref().is_some_and(|span| arc.is_lit_by(span));
        html! { <path class={classes!("arc", is_lit.then_some("lit"))} d={arc.path.clone()} /> }
    };
    let diagram::Diagram { width, height, bytes_top, bars, cells, arcs } = &*laid_out;
    let is_free = read.is_none();
    let label = format!("Diagram. {}", if is_free { KEYS } else { "It grows with each step." });
    html! {
        <div class="diagram" ref={scroller} role="group" tabindex="0" aria-label={label} translate="no"
            onpointermove={is_free.then(|| linked.pointing())} onclick={is_free.then(|| linked.clicking())} onkeydown={is_free.then(|| linked.keys())}>
            <div style={format!("width:{width}px;height:{height}px;--bytes-top:{bytes_top}px")}>
                <div>{for bars.iter().map(bar)}</div>
                <div>{for cells.iter().map(cell)}</div>
                <svg width={width.to_string()} height={height.to_string()} aria-hidden="true">{for arcs.iter().map(arc)}</svg>
            </div>
        </div>
    }
}
