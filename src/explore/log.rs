//! A pasted log, demangled in place. Only the lines in view are drawn; the rest is counted in slices.

use std::ops::Range;

use manglescope::Style;
use manglescope::scan::{Scanner, Settings};
use yew::prelude::*;

use super::cards::hook;
use super::panes::linked;
use super::reading::{reading, spellings};
use crate::app::ViewProps;
use crate::browser::{now, span_at, span_attribute};
use crate::same::{Same, same};
use crate::selection::Explained;
use crate::state::{Action, Focus};
use crate::text::{shortened, slice};
use crate::widgets::controls::{self, copy_button, copy_text};
use crate::widgets::prose::panel;
use crate::widgets::{SymbolView, inspector, slot, use_viewport};
use crate::work::{Pause, use_work};

const LINE_PIXELS: usize = 24;
/// Of one line, and of one demangled name. Copying gives it all.
const SHOWN_BYTES: usize = 4096;
const SLICE_MILLISECONDS: f64 = 12.0;

/// How far the log has been read.
#[derive(Clone, Copy, Default)]
struct Progress {
    bytes: usize,
    symbols: usize,
}

async fn count(text: Same<str>, pause: Pause, report: Callback<Progress>) -> Option<()> {
    let (mut scanner, mut progress, mut started) = (scanner(false), Progress::default(), now());
    for (number, line) in text.split_inclusive('\n').enumerate() {
        let mut from = 0;
        while let Some((span, _)) = scanner.next(line.as_bytes(), from) {
            (from, progress.symbols) = (span.end, progress.symbols + 1);
        }
        progress.bytes += line.len();
        if number % 64 == 0 && now() - started > SLICE_MILLISECONDS {
            report.emit(progress);
            pause.briefly().await?;
            started = now();
        }
    }
    report.emit(progress);
    Some(())
}

fn scanner(is_readable: bool) -> Scanner {
    Scanner::new(if is_readable { Style::Readable } else { Style::Llvm }, Settings::default())
}

/// Calls `visit` with each stretch of plain text, and with each symbol's span and demangled text.
fn walk(scanner: &mut Scanner, text: &str, visit: &mut dyn FnMut(Option<Range<usize>>, &str)) {
    let mut from = 0;
    while let Some((span, demangled)) = scanner.next(text.as_bytes(), from) {
        visit(None, slice(text, &(from..span.start)));
        from = span.end;
        visit(Some(span), demangled);
    }
    visit(None, slice(text, &(from..text.len())));
}

/// The symbol that begins at a byte, or the first one after it.
fn symbol_from(text: &str, at: usize) -> Option<Range<usize>> {
    scanner(false).next(text.as_bytes(), at.min(text.len())).map(|(span, _)| span)
}

#[component]
pub fn Log(props: &ViewProps) -> Html {
    let ViewProps { document, dispatch, .. } = props;
    let (text, is_readable, focus) = (&document.input, document.readable, document.focus);
    let line_starts = use_memo(same(text), |text| {
        std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect::<Vec<_>>()
    });
    let progress = use_work(same(text), |text, pause, report| Box::pin(count(text, pause, report)))
        .map_or_else(Progress::default, |progress| *progress);
    let open = use_memo((same(text), focus.at), |(text, at)| {
        symbol_from(text, at.unwrap_or(0)).map(|span| Explained {
            pasted_at: Some(span.start),
            ..Explained::in_language(slice(text, &span), document.options.language)
        })
    });
    let viewport = use_viewport(line_starts.len(), LINE_PIXELS);
    let open_at = open.as_ref().as_ref().and_then(|open| open.pasted_at);
    // Lines can differ in height only while all of them are drawn.
    let wraps = viewport.rows.len() == line_starts.len();
    use_effect_with(
        focus.at.filter(|_| !wraps).map(|at| line_starts.partition_point(|&start| start <= at) - 1),
        viewport.revealing(),
    );

    let lines = use_memo((same(text), viewport.rows.clone(), is_readable, open_at), |_| {
        let mut scanner = scanner(is_readable);
        viewport.rows.clone().map(|number| {
            let start = line_starts[number];
            let line = slice(text, &(start..line_starts.get(number + 1).map_or(text.len(), |next| next - 1)));
            let mut parts = Vec::new();
            walk(&mut scanner, &shortened(line, 8 * SHOWN_BYTES), &mut |span, part| parts.push(match span {
                None => shortened(part, SHOWN_BYTES).into(),
                Some(span) => html! {
                    <button type="button" aria-pressed={(open_at == Some(start + span.start)).to_string()} data-span={span_attribute(&(start + span.start..start + span.end))}>{shortened(part, SHOWN_BYTES)}</button>
                },
            }));
            html! { <div class="line">{for parts}</div> }
        }).collect::<Html>()
    });
    let onclick = {
        let dispatch = dispatch.clone();
        move |event: MouseEvent| {
            if let Some(span) = span_at(&event) {
                dispatch.emit(Action::Focus(Focus { at: Some(span.start), ..focus }))
            }
        }
    };
    let whole = {
        let text = text.clone();
        move || {
            let mut whole = String::new();
            walk(&mut scanner(is_readable), &text, &mut |_, part| whole.push_str(part));
            whole
        }
    };
    let controls = html! {
        <>
            <span class="hint" data-testid="log-count">{format!("{} in {}", counted(progress.symbols, "symbol"), counted(line_starts.len(), "line"))}</span>
            if progress.bytes < text.len() { {controls::progress("Share of the log read", progress.bytes, text.len())} }
            <span class="push">{spellings("Spelling of the log", props)}</span>
            {copy_button("Copy", "Copy the demangled log", whole)}
        </>
    };
    let list = html! { <div class={classes!("log-lines", wraps.then_some("wraps"))} data-testid="log" tabindex="0" ref={&viewport.node} onscroll={&viewport.onscroll} {onclick}><div style={viewport.style.clone()}>{(*lines).clone()}</div></div> };
    html! { <>{panel("log", "Demangled log", controls, list)}{slot(open.as_ref().as_ref().map(|open| opened(open, props)))}</> }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn opened(explained: &Explained, props: &ViewProps) -> Html {
    let title = explained.scheme_name();
    let symbol = linked(explained, Some(hook(explained.is_msvc())), props);
    let controls = html! { <><span class="hint">{"Click any name above."}</span><span class="push">{copy_text("Copy the symbol", &explained.symbol)}</span></> };
    let body = html! { <><SymbolView ..symbol.clone() />{reading(explained, true, props)}</> };
    html! { <>{panel("card", title, controls, body)}{inspector(title, &linked(explained, None, props))}</> }
}
