//! A pasted log, demangled in place. Only the lines in view are demangled and drawn.

use std::ops::Range;

use manglescope_protocol::analysis::{self, Kind};
use manglescope_protocol::explanation::Explain;
use manglescope_protocol::log::{DemangleLines, DemangleText, Stretch};
use web_sys::Element;
use yew::prelude::*;

use super::analysis::Analysis;
use super::opened::opened;
use super::reading::spellings;
use crate::app::ViewProps;
use crate::browser::{find, span_at};
use crate::engine::{News, ask, use_answer_as};
use crate::same::{Same, same};
use crate::selection::Explained;
use crate::state::{Action, Focus};
use crate::text::{counted, shortened, slice, span_attribute};
use crate::widgets::controls::{sign_button, slow_copy_button};
use crate::widgets::prose::panel;
use crate::widgets::{slot, use_viewport};

const LINE_PIXELS: usize = 24;
/// Of one line, and of one demangled name. Copying gives it all.
const SHOWN_BYTES: usize = 4096;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub analysis: Same<Analysis>,
    pub view: ViewProps,
}

/// Some lines of a text, demangled.
struct Lines {
    text: Same<str>,
    first: usize,
    stretches: Vec<Vec<Stretch>>,
}

#[component]
pub fn Log(Props { analysis, view }: &Props) -> Html {
    let no_log = analysis::Log::default();
    let log = if let Kind::Log(log) = &analysis.kind { log } else { &no_log };
    let (text, is_readable, focus) =
        (&analysis.input, view.document.readable == Some(true), view.document.focus);
    // The symbol that begins at the byte in focus, or the first one after it.
    let index = log.symbols.partition_point(|symbol| symbol.start < focus.at.unwrap_or(0));
    let open = log.symbols.get(index).cloned();
    let open_at = open.as_ref().map(|open| open.start);
    let explained =
        use_answer_as((same(text), open), |(text, open): &(Same<str>, Option<Range<usize>>)| {
            let symbol = slice(text, open.as_ref()?).to_owned();
            let request = Explain { symbol, language: view.document.options.language };
            Some((request, move |own| Explained { pasted_at: open_at, ..Explained::from(own) }))
        });

    let viewport = use_viewport(log.line_starts.len(), LINE_PIXELS);
    // Lines can differ in height only while all of them are drawn.
    let wraps = viewport.rows.len() == log.line_starts.len();
    let lines = use_answer_as((same(text), viewport.rows.clone(), is_readable), |_: &_| {
        let lines =
            viewport.rows.clone().map(|row| shortened(line(text, log, row), 8 * SHOWN_BYTES));
        let (text, first) = (same(text), viewport.rows.start);
        let request = DemangleLines { lines: lines.collect(), is_readable };
        Some((request, move |stretches| Lines { text: text.clone(), first, stretches }))
    });
    let lines = lines.last.filter(|lines| lines.text == same(text));
    let open_row = open_at.map(|at| log.line_starts.partition_point(|&start| start <= at) - 1);
    let reveal_row = viewport.revealing();
    use_effect_with((open_at, open_row.filter(|_| !wraps)), |(_, row)| reveal_row(row));
    use_reveal(&viewport.node, (same(text), open_at));

    let draw = |row: usize| {
        let stretches =
            lines.as_ref().and_then(|own| own.stretches.get(row.checked_sub(own.first)?));
        let draw = |stretch| draw_stretch(stretch, log.line_starts[row], open_at);
        html! { <div class="line">{for stretches.into_iter().flatten().map(draw)}</div> }
    };
    let open = view.dispatch.reform(move |at| Action::Focus(Focus { at: Some(at), ..focus }));
    let open_nth = {
        let (analysis, open) = (analysis.clone(), open.clone());
        Callback::from(move |index: usize| {
            if let Kind::Log(log) = &analysis.kind
                && let Some(symbol) = log.symbols.get(index)
            {
                open.emit(symbol.start)
            }
        })
    };
    let onclick =
        move |event: MouseEvent| span_at(&event).into_iter().for_each(|span| open.emit(span.start));
    let count = log.symbols.len();
    let onkeydown = viewport.arrow_keys(open_at.map(|_| index), count, open_nth.clone());
    let step = |sign, name: &str, to: usize| {
        sign_button(sign, name.into(), open_nth.reform(move |()| to % count))
    };

    let copying = use_mut_ref(|| None);
    let copy = {
        let text = text.clone();
        Callback::from(move |copy: Callback<String>| {
            let request = DemangleText { text: text.to_string(), is_readable };
            copying.replace(Some(ask(request, move |news| {
                if let News::Answered(whole) = news {
                    copy.emit(whole)
                }
            })));
        })
    };
    let controls = html! {
        <>
            <span class="hint" data-testid="log-count">{format!("{} in {}", counted(count, "symbol"), counted(log.line_starts.len(), "line"))}</span>
            if count > 1 { {step("↑", "Previous symbol", index + count - 1)}{step("↓", "Next symbol", index + 1)} }
            <span class="push">{spellings("Spelling of the log", is_readable, &view.dispatch)}</span>
            {slow_copy_button(if is_readable { "Copy readable" } else { "Copy exact" }, "Copy the demangled log", copy)}
        </>
    };
    let list = html! {
        <div class={classes!("log-lines", wraps.then_some("wraps"))} data-testid="log" role="group" aria-label="Log. Up and down arrows move through its symbols." tabindex="0"
            ref={&viewport.node} onscroll={&viewport.onscroll} {onclick} {onkeydown}>
            <div style={viewport.style.clone()}>{for viewport.rows.clone().map(draw)}</div>
        </div>
    };
    let details = explained.status.failure().or(explained.last.map(|open| opened(&open, view)));
    html! { <>{panel("log", "Demangled log", controls, list)}{slot(details)}</> }
}

fn line<'a>(text: &'a str, log: &analysis::Log, row: usize) -> &'a str {
    let end = log.line_starts.get(row + 1).map_or(text.len(), |next| next - 1);
    slice(text, &(log.line_starts[row]..end))
}

fn draw_stretch(stretch: &Stretch, line_start: usize, open_at: Option<usize>) -> Html {
    let text = shortened(&stretch.text, SHOWN_BYTES);
    let Some(span) = &stretch.symbol else { return text.into() };
    let span = line_start + span.start..line_start + span.end;
    html! { <button type="button" tabindex="-1" aria-pressed={(open_at == Some(span.start)).to_string()} data-span={span_attribute(&span)}>{text}</button> }
}

/// Scrolls the list to the open symbol, once for each, as soon as its line has been drawn.
#[hook]
fn use_reveal(list: &NodeRef, open: (Same<str>, Option<usize>)) {
    const MARGIN_PIXELS: i32 = 48;
    let (revealed, list) = (use_mut_ref(|| None), list.clone());
    use_effect(move || {
        let is_new = revealed.borrow().as_ref() != Some(&open);
        let symbol = find(&list, "[aria-pressed='true']").filter(|_| is_new);
        let Some((symbol, list)) = symbol.zip(list.cast::<Element>()) else { return };
        revealed.replace(Some(open));
        let (left, top) = (symbol.offset_left(), symbol.offset_top());
        let right = left + symbol.offset_width() + MARGIN_PIXELS - list.client_width();
        let bottom = top + symbol.offset_height() + MARGIN_PIXELS - list.client_height();
        list.set_scroll_left(right.min(left - MARGIN_PIXELS));
        list.set_scroll_top(list.scroll_top().max(bottom).min(top));
    });
}
