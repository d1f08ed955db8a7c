//! Draws a class's object and tables, and lights what a number in a symbol measures.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::analysis::Included;
use manglescope_protocol::layout::{LayOut, Number, Part, PartKind, Table};
use manglescope_protocol::{Label, Options};
use yew::prelude::*;

use crate::engine::use_answer;
use crate::same::Same;
use crate::selection::Selection;
use crate::text::shortened;
use crate::widgets::prose::{Tone, message, panel, prose};

/// Of an object's parts, of its tables, and of each table's entries.
const MOST_DRAWN: usize = 200;
const NAME_BYTES: usize = 160;

/// All that a layout depends on.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub source: Same<str>,
    pub included: Included,
    pub options: Options,
    pub symbol: Rc<str>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Subject,
    pub selection: Selection,
}

/// Whether the layout says more of such a symbol than its tree does.
pub fn explains(label: Label) -> bool {
    use Label::*;
    matches!(label, Vtable | Vtt | ConstructionVtable | Vftable | Vbtable)
        || matches!(label, NonVirtualThunk | VirtualThunk | CovariantThunk)
        || matches!(label, AdjustorThunk | VtordispThunk)
}

#[component]
pub fn Layout(Props { subject, selection }: &Props) -> Html {
    let asked = use_answer(subject.clone(), |own: &Subject| {
        Some(LayOut {
            source: own.source.to_string(),
            included: own.included.clone(),
            options: own.options.clone(),
            symbol: own.symbol.to_string(),
        })
    });
    let Some(Some(class)) = asked.last.as_deref() else { return Html::default() };
    let name = html! { <code>{shortened(&class.name, NAME_BYTES)}</code> };
    if let Some(unknown) = &class.unknown {
        let text =
            format!("The layout of `{unknown}` is not known, so this class cannot be drawn.");
        return panel("layout", "Layout", name, message(Tone::Note, &text));
    }

    let numbers = class.numbers.iter().filter(|own| *own.symbol == *subject.symbol);
    let pointed = selection.symbol.as_ref().filter(|(symbol, _)| *symbol == subject.symbol);
    let number = pointed.and_then(|(_, span)| only_one_in(numbers.clone(), span));
    let caption = numbers.clone().next().map(|_| {
        let text = number.map_or("Point at a number in the symbol to see what it measures.", |own| &own.meaning);
        html! { <p class={classes!("measure", number.is_none().then_some("hint"))} role="status" aria-label="What the number measures">{prose(text)}</p> }
    });
    let drawing = Drawing { symbol: &subject.symbol, number };
    let facts = format!("{} bytes, aligned to {}", class.size, class.alignment);
    let tables = class.tables.iter().enumerate().take(MOST_DRAWN);
    let body = html! {
        <>
            {caption}
            <div class="drawing" tabindex="0" role="group" aria-label="The object and its tables">
                <div class="object" data-testid="object">
                    <h3>{"Object"}</h3>
                    <div class="box">{drawing.parts(&class.parts[..class.parts.len().min(MOST_DRAWN)])}</div>
                    {more(class.parts.len(), "parts")}
                    <div class="part"><span class="offset">{class.size}</span></div>
                </div>
                if !class.tables.is_empty() { <div class="vtables">{for tables.map(|(index, own)| drawing.table(index, own))}</div> }
            </div>
        </>
    };
    panel("layout", "Layout", html! { <>{name}<span class="hint push">{facts}</span></> }, body)
}

fn overlap<T: Ord>(first: &Range<T>, second: &Range<T>) -> bool {
    first.start < second.end && second.start < first.end
}

/// The number that a part of a symbol is about. The whole symbol is about none.
fn only_one_in<'a>(
    numbers: impl Iterator<Item = &'a Number>,
    span: &Range<usize>,
) -> Option<&'a Number> {
    let mut within = numbers.filter(|own| span.start > 0 && overlap(&own.span, span));
    within.next().filter(|_| within.next().is_none())
}

fn more(count: usize, plural: &str) -> Option<Html> {
    let rest = count.checked_sub(MOST_DRAWN).filter(|&rest| rest > 0)?;
    Some(html! { <p class="hint">{format!("And {rest} more {plural}.")}</p> })
}

/// What ties a pointer to its table.
fn table_mark(index: usize) -> Html {
    html! { <span class="table-mark">{index + 1}</span> }
}

struct Drawing<'a> {
    symbol: &'a str,
    /// The one that is pointed at.
    number: Option<&'a Number>,
}

impl Drawing<'_> {
    /// Each base is a box around the deeper parts that follow it.
    fn parts(&self, mut rest: &[Part]) -> Html {
        let mut drawn = Vec::new();
        while let Some((part, after)) = rest.split_first() {
            let inner = after.iter().take_while(|own| own.depth > part.depth).count();
            let name = shortened(&part.name, NAME_BYTES);
            drawn.push(match part.kind {
                PartKind::Base | PartKind::VirtualBase => {
                    let kind = if part.kind == PartKind::Base { "base" } else { "virtual base" };
                    html! {
                        <div class={classes!("box", (part.kind == PartKind::VirtualBase).then_some("virtual"))}>
                            <div class="part heading">
                                if inner == 0 { <span class="offset">{part.bytes.start}</span> }
                                <code>{name}</code><span class="extent">{if inner == 0 { "empty " } else { "" }}{kind}</span>
                            </div>
                            {self.parts(&after[..inner])}
                        </div>
                    }
                }
                _ => self.leaf(part, name),
            });
            rest = &after[inner..];
        }
        drawn.into_iter().collect()
    }

    fn leaf(&self, part: &Part, name: String) -> Html {
        let is_measured = self.number.is_some_and(|own| overlap(&own.bytes, &part.bytes));
        let class = classes!(
            "part",
            is_measured.then_some("measured"),
            (part.kind == PartKind::Padding).then_some("padding"),
            matches!(part.kind, PartKind::TablePointer | PartKind::Vtordisp)
                .then_some("hidden-field"),
        );
        let extent = match (&part.bits, part.bytes.end - part.bytes.start) {
            (Some(bits), _) if bits.end > bits.start + 1 => {
                format!("bits {}–{}", bits.start, bits.end - 1)
            }
            (Some(bits), _) => format!("bit {}", bits.start),
            (None, 1) => "1 byte".to_owned(),
            (None, bytes) => format!("{bytes} bytes"),
        };
        html! {
            <div {class}>
                <span class="offset">{part.bytes.start}</span><code>{name}</code>
                if let Some(table) = part.table { <span>{"→ "}{table_mark(table)}</span> }
                <span class="extent">{extent}</span>
            </div>
        }
    }

    fn table(&self, table: usize, own: &Table) -> Html {
        let entries = own.entries.iter().enumerate().take(MOST_DRAWN).map(|(index, entry)| {
            let is_measured = self.number.is_some_and(|own| own.entry == Some((table, index)));
            let class = classes!(
                "part",
                is_measured.then_some("measured"),
                (entry.position < 0).then_some("hidden-field"),
                (entry.thunk.as_deref() == Some(self.symbol)).then_some("shown"),
            );
            html! {
                <div {class}>
                    <span class="offset">{entry.position}</span>
                    <code>{shortened(&entry.text(), NAME_BYTES)}</code>
                    if let Some(thunk) = &entry.thunk { <code class="extent">{shortened(thunk, NAME_BYTES)}</code> }
                </div>
            }
        });
        html! {
            <div class={classes!("vtable", (own.symbol == self.symbol).then_some("shown"))} data-testid="table">
                <h3>{table_mark(table)}{" "}{prose(&own.title)}</h3>
                <div class="box">{for entries}</div>
                {more(own.entries.len(), "entries")}
            </div>
        }
    }
}
