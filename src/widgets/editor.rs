//! The input: a transparent textarea over a layer that holds the same text in colour.

use std::ops::Range;
use std::rc::Rc;

use gloo::utils::document;
use manglescope_protocol::tokens::{Highlight, highlight};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, HtmlTextAreaElement};
use yew::prelude::*;

use super::prose::marked;
use super::use_viewport;
use crate::browser::span_of;
use crate::files;
use crate::same::same;
use crate::text::{Splice, byte_offset, slice, utf16_offset};

const LINE_PIXELS: usize = 22;
/// Past either of these, lines no longer wrap and only those in view are coloured.
const WRAPPED_LINES: usize = 100;
const WRAPPED_BYTES: usize = 64 << 10;
/// A textarea with more than this freezes the browser, so only the start is shown, read-only.
const EDITABLE_BYTES: usize = 256 << 10;
const EDITABLE_LINE_BYTES: usize = 32 << 10;
const PREVIEW_BYTES: usize = 2 << 10;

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
    /// Takes dropped files. By default a text file replaces the text, and any other is ignored.
    #[prop_or_default]
    pub on_drop: Option<Callback<files::Drop>>,
    /// Whether the text is in the page's own history. If not, the browser's undo serves it.
    #[prop_or(true)]
    pub is_shared: bool,
}

#[component]
pub fn Editor(props: &Props) -> Html {
    let is_preview = is_too_long(&props.text);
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
    let area = use_caret_after_change(&props.text, is_preview);
    let oninput = props
        .on_input
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let onpaste = {
        let on_input = props.on_input.clone();
        move |event: Event| paste(&event, is_preview, &on_input)
    };
    let ondrop = {
        let on_input = props.on_input.clone();
        let on_text = Callback::from(move |drop: files::Drop| {
            drop.text.into_iter().for_each(|text| on_input.emit(text))
        });
        let on_drop = props.on_drop.clone().unwrap_or(on_text);
        move |event: DragEvent| files::take_drop(&event, on_drop.clone())
    };
    html! {
        <>
            <div class={classes!("editor", wraps.then_some("wraps"), (!text.contains(' ')).then_some("one-word"))}>
                <div class="layer" aria-hidden="true" ref={layer}><div style={(!wraps).then_some(viewport.style)}>{for drawn.iter().map(draw)}</div></div>
                <textarea ref={area} data-undoes={props.is_shared.then_some("")} data-testid={props.hook} aria-label={props.label} placeholder={props.label} value={text.to_owned()} readonly={is_preview}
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

/// Gives the textarea's node. After a change that is not its own, such as an undo, the caret goes to
/// that change, where the browser would put it at the end.
#[hook]
fn use_caret_after_change(text: &Rc<str>, is_preview: bool) -> NodeRef {
    let node = use_node_ref();
    // An effect could come after the next key.
    use_memo(same(text), |text| {
        let area = node.cast::<HtmlTextAreaElement>().filter(|_| !is_preview)?;
        let earlier = Some(area.value())
            .filter(|own| **own != ***text && area.matches(":focus") == Ok(true))?;
        let caret = utf16_offset(text, Splice::between(&earlier, text).end()) as u32;
        area.set_value(text);
        area.set_selection_range(caret, caret).ok()
    });
    node
}

/// Whether a textarea would hold up the page. It lays out a long line more slowly than many short ones.
fn is_too_long(text: &str) -> bool {
    text.len() > EDITABLE_BYTES || text.split('\n').any(|line| line.len() > EDITABLE_LINE_BYTES)
}

/// The colours of C++ text.
pub fn syntax(text: &str) -> Marks {
    if is_too_long(text) {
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
    if let Some(text) = pasted.filter(|text| is_preview || is_too_long(text)) {
        event.prevent_default();
        on_input.emit(text);
    }
}
