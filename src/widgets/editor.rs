//! The input: a transparent textarea over a layer that holds the same text in colour.

use std::ops::Range;
use std::rc::Rc;

use gloo::utils::document;
use manglescope::cxx::{Highlight, highlight};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, HtmlTextAreaElement};
use yew::prelude::*;

use super::prose::marked;
use super::use_viewport;
use crate::browser::{read_file, span_of};
use crate::text::{byte_offset, slice};

const LINE_PIXELS: usize = 22;
/// Past either of these, lines no longer wrap and only those in view are coloured.
const WRAPPED_LINES: usize = 100;
const WRAPPED_BYTES: usize = 64 << 10;
/// A textarea with more than this freezes the browser, so only the start is shown, read-only.
const EDITABLE_BYTES: usize = 256 << 10;
const PREVIEW_BYTES: usize = 8 << 10;

pub type Marks = Vec<(Range<usize>, &'static str)>;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// First, so that comparing properties stops here and not at the end of a long text.
    pub on_input: Callback<String>,
    pub text: Rc<str>,
    pub label: &'static str,
    pub hook: &'static str,
    /// Classes for bytes of the text. The pointer is located to the nearest edge of a mark.
    #[prop_or_default]
    pub marks: Marks,
    #[prop_or_default]
    pub on_point: Callback<Range<usize>>,
    /// The byte at which the caret now stands.
    #[prop_or_default]
    pub on_caret: Callback<usize>,
    /// The same, after a character was typed or deleted.
    #[prop_or_default]
    pub on_typed: Callback<usize>,
}

#[component]
pub fn Editor(props: &Props) -> Html {
    let is_preview = props.text.len() > EDITABLE_BYTES;
    let text = if is_preview { slice(&props.text, &(0..PREVIEW_BYTES)) } else { &props.text };
    let lines = line_spans(text);
    let wraps = lines.len() <= WRAPPED_LINES && text.len() <= WRAPPED_BYTES;
    let viewport = use_viewport(lines.len(), LINE_PIXELS);
    let drawn = if wraps { &lines[..] } else { &lines[viewport.rows.clone()] };
    let part = drawn.first().map_or(0, |line| line.start)..drawn.last().map_or(0, |line| line.end);
    let marks: Marks = props
        .marks
        .iter()
        .filter(|(span, _)| span.start < part.end && part.start < span.end)
        .cloned()
        .collect();
    // Spans count from the start of their line, so that a keystroke redraws only that line.
    let draw = |line: &Range<usize>| {
        let touching =
            marks.iter().filter(|(span, _)| span.start < line.end && line.start < span.end);
        let marks: Marks = touching
            .map(|(span, class)| {
                (span.start.saturating_sub(line.start)..span.end - line.start, *class)
            })
            .collect();
        html! { <Line text={text[line.clone()].to_owned()} {marks} /> }
    };

    let layer = use_node_ref();
    let onscroll = {
        let (layer, moved) = (layer.clone(), viewport.onscroll.clone());
        move |event: Event| {
            let area: Element = event.target_unchecked_into();
            if let Some(layer) = layer.cast::<Element>() {
                layer.set_scroll_top(area.scroll_top());
                layer.set_scroll_left(area.scroll_left());
            }
            moved.emit(event);
        }
    };
    let onpointermove = {
        let (on_point, drawn) = (props.on_point.clone(), drawn.to_vec());
        move |event: PointerEvent| {
            if event.buttons() == 0
                && let Some(span) = span_under(&event, &drawn)
            {
                on_point.emit(span)
            }
        }
    };
    let on_caret = props.on_caret.reform(|area| caret(&area));
    let onkeyup = {
        let on_caret = on_caret.clone();
        move |event: KeyboardEvent| {
            if event.key().starts_with("Arrow")
                || matches!(event.key().as_str(), "Home" | "End" | "PageUp" | "PageDown")
            {
                on_caret.emit(event.target_unchecked_into())
            }
        }
    };
    let onclick = on_caret.reform(|event: MouseEvent| event.target_unchecked_into());
    let on_typed = props.on_typed.clone();
    let oninput = props.on_input.reform(move |event: InputEvent| {
        let area: HtmlTextAreaElement = event.target_unchecked_into();
        if event.data().map_or_else(
            || event.input_type().starts_with("deleteContent"),
            |data| data.chars().count() == 1,
        ) {
            on_typed.emit(caret(&area));
        }
        area.value()
    });
    let onpaste = {
        let on_input = props.on_input.clone();
        move |event: Event| paste(&event, is_preview, &on_input)
    };
    let ondrop = {
        let on_input = props.on_input.clone();
        move |event: DragEvent| drop_file(&event, on_input.clone())
    };
    html! {
        <>
            <div class={classes!("editor", wraps.then_some("wraps"), (!text.contains(' ')).then_some("one-word"))}>
                <div class="layer" aria-hidden="true" ref={layer}><div style={(!wraps).then_some(viewport.style)}>{for drawn.iter().map(draw)}</div></div>
                <textarea data-testid={props.hook} aria-label={props.label} placeholder={props.label} value={text.to_owned()} readonly={is_preview}
                    wrap={if wraps { "soft" } else { "off" }} spellcheck="false" autocapitalize="off" autocomplete="off" translate="no"
                    {oninput} {onscroll} {onpointermove} {onkeyup} {onclick} {onpaste} {ondrop} />
            </div>
            if is_preview {
                <p class="hint padded">
                    {format!("This text has {} KB: only its start is shown here, and it cannot be edited. Paste or drop another to replace it. ", props.text.len() >> 10)}
                    {super::controls::button("link", "Clear", props.on_input.reform(|()| String::new()))}
                </p>
            }
        </>
    }
}

/// The colours of C++ text.
pub fn syntax(text: &str) -> Marks {
    if text.len() > EDITABLE_BYTES {
        return Vec::new();
    }
    let class = |highlight| match highlight {
        Highlight::Keyword => "keyword",
        Highlight::Type => "type",
        Highlight::Literal => "literal",
        Highlight::Comment => "comment",
        Highlight::Directive => "directive",
    };
    highlight(text).into_iter().map(|(span, highlight)| (span, class(highlight))).collect()
}

#[derive(PartialEq, Properties)]
struct LineProps {
    text: AttrValue,
    marks: Marks,
}

#[component]
fn Line(LineProps { text, marks }: &LineProps) -> Html {
    html! { <div class="line">{marked(text, 0..text.len(), marks)}</div> }
}

fn caret(area: &HtmlTextAreaElement) -> usize {
    byte_offset(&area.value(), area.selection_start().ok().flatten().unwrap_or(0) as usize)
}

fn line_spans(text: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    text.split('\n')
        .map(|line| {
            let span = start..start + line.len();
            start = span.end + 1;
            span
        })
        .collect()
}

/// The piece of the layer that lies under the pointer, beneath the textarea.
fn span_under(event: &PointerEvent, drawn: &[Range<usize>]) -> Option<Range<usize>> {
    let stack = document().elements_from_point(event.client_x() as f32, event.client_y() as f32);
    let piece: Element = stack.get(1).dyn_into().ok()?;
    let span = span_of(&piece)?;
    let lines_above = std::iter::successors(
        piece.parent_element()?.previous_element_sibling(),
        Element::previous_element_sibling,
    )
    .count();
    let start = drawn.get(lines_above)?.start;
    Some(start + span.start..start + span.end)
}

/// A huge paste replaces the text without passing through the textarea.
fn paste(event: &Event, is_preview: bool, on_input: &Callback<String>) {
    let pasted = event
        .unchecked_ref::<ClipboardEvent>()
        .clipboard_data()
        .and_then(|data| data.get_data("text/plain").ok());
    if let Some(text) = pasted.filter(|text| is_preview || text.len() > EDITABLE_BYTES) {
        event.prevent_default();
        on_input.emit(text);
    }
}

fn drop_file(event: &DragEvent, on_input: Callback<String>) {
    let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) else { return };
    event.prevent_default();
    wasm_bindgen_futures::spawn_local(async move {
        if let Some(text) = read_file(&file).await {
            on_input.emit(text)
        }
    });
}
