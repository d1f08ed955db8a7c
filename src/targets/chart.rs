//! Targets against compiler versions, for one extended type, as the compilers were measured.

use manglescope_protocol::target::{Compiler, ExtendedType, Measurement, Target, Usage};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::state::{Action, Dispatch, Row};
use crate::widgets::controls::Choice;
use crate::widgets::prose::{panel, prose};

const BF16_STORY: &str = "Clang for x86 wrote `u6__bf16` while the type was storage-only. GCC 13 made it arithmetic and gave it `DF16b`, the mangling of `std::bfloat16_t`, and Clang 17 followed on x86 and the GPUs. Arm kept `u6__bf16`, so as not to break its libraries. An AArch64 host and its GPU can therefore disagree on one kernel's name.";
const VECTOR_STORY: &str = "Only the targets that have this type are shown. Each processor's ABI names its own vectors, so a vector of bf16 need not be spelled like `__bf16` at all.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub charted: ExtendedType,
    pub rows: Vec<Row>,
    pub dispatch: Dispatch,
}

/// In another order than the groups of rows, with which the spellings have nothing to do.
fn hue(spelling: usize) -> &'static str {
    ["hue-3", "hue-4", "hue-2", "hue-5", "hue-0", "hue-1"][spelling % 6]
}

fn usage_words(usage: Usage) -> (&'static str, &'static str) {
    match usage {
        Usage::Arithmetic => ("arithmetic", "arithmetic"),
        Usage::StorageOnly => ("storage", "storage-only"),
        Usage::BehindPointer => ("pointer", "only behind a pointer"),
    }
}

/// A cell's class, its text, and what it says in words.
fn describe(measurement: Measurement, spellings: &[&str]) -> (String, String, String) {
    match measurement {
        Measurement::NotMeasured => {
            ("unmeasured".to_owned(), "·".to_owned(), "not measured".to_owned())
        }
        Measurement::Rejected => ("rejected".to_owned(), "×".to_owned(), "rejected".to_owned()),
        Measurement::Accepted(support) => {
            let number =
                spellings.iter().position(|&spelling| spelling == support.spelling).unwrap_or(0);
            let (class, usage) = usage_words(support.usage);
            let (star, flags) =
                support.flags.map(|flags| ("*", format!(", needs {flags}"))).unwrap_or_default();
            (
                format!("{class} {}", hue(number)),
                format!("{star}{}", support.spelling),
                format!("{}, {usage}{flags}", support.spelling),
            )
        }
    }
}

#[component]
pub fn Chart(Props { charted, rows, dispatch }: &Props) -> Html {
    let compilers: Vec<_> = Compiler::all().filter(|compiler| !compiler.is_khronos()).collect();
    let measurements = use_memo(*charted, |charted| {
        Target::all()
            .flat_map(|target| {
                compilers.iter().map(move |&compiler| charted.measurement(target, compiler))
            })
            .collect::<Vec<_>>()
    });
    let mut spellings = Vec::new();
    for measurement in measurements.iter() {
        if let Measurement::Accepted(support) = measurement
            && !spellings.contains(&support.spelling)
        {
            spellings.push(support.spelling);
        }
    }
    let mut is_first_chosen = true;
    let is_shown = |(_, line): &(_, &[Measurement])| {
        !charted.is_vector() || line.iter().any(|own| matches!(own, Measurement::Accepted(_)))
    };
    let lines: Html = Target::all().zip(measurements.chunks(compilers.len())).filter(is_shown).map(|(target, line)| {
        let cells: Html = compilers.iter().zip(line).map(|(&compiler, &measurement)| {
            let exists = target.has_compiler(compiler);
            let (class, text, words) = if exists { describe(measurement, &spellings) } else { ("absent".into(), String::new(), "no such target".into()) };
            let label = format!("{}, {}: {words}", target.name(), compiler.name());
            let is_chosen = rows.iter().any(|row| row.target == target && row.compiler == compiler);
            // The chart is one stop for the Tab key; arrow keys move inside it.
            let tabindex = if is_chosen && std::mem::take(&mut is_first_chosen) { "0" } else { "-1" };
            let index = rows.iter().position(|row| row.target == target).unwrap_or(rows.len());
            let stdlib = rows.get(index).and_then(|row| row.stdlib);
            let onclick = exists.then(|| dispatch.reform(move |_| Action::Row(index, Some(Row { target, compiler, bf16: None, stdlib }))));
            // A narrow screen has room only for the version and the sign.
            let short = exists.then(|| format!("{}{}", compiler.version(), text.matches(['*', '×', '·']).next().unwrap_or_default()));
            html! { <td><button type="button" class={classes!("cell", class)} data-short={short} title={label.clone()} aria-label={label} aria-disabled={(!exists).to_string()} aria-pressed={is_chosen.to_string()} {tabindex} {onclick}>{text}</button></td> }
        }).collect();
        html! { <tr><th scope="row">{target.name()}</th>{cells}</tr> }
    }).collect();
    let families = compilers.chunk_by(|a, b| a.is_gcc() == b.is_gcc()).map(|family| html! { <th scope="colgroup" colspan={family.len().to_string()} class="family">{if family[0].is_gcc() { "GCC" } else { "Clang" }}</th> });
    let versions = compilers
        .iter()
        .map(|compiler| html! { <th scope="col">{compiler.version().to_string()}</th> });
    let width = compilers.len();
    let clangs = compilers.iter().filter(|compiler| !compiler.is_gcc()).count();
    let body = html! {
        <div class="chart-body stack">
            if matches!(charted, ExtendedType::Bf16 | ExtendedType::StdBfloat16) { <p>{prose(BF16_STORY)}</p> }
            if charted.is_vector() { <p>{prose(VECTOR_STORY)}</p> }
            {legend(&spellings)}
            <div class="chart-scroller">
                <table data-testid="chart" style={format!("--clangs:{clangs}")} onkeydown={move |event| move_focus(&event, width)}>
                    <thead><tr><td rowspan="2" />{for families}</tr><tr>{for versions}</tr></thead>
                    <tbody>{lines}</tbody>
                </table>
            </div>
        </div>
    };
    let types = Choice::new(
        ExtendedType::all(),
        charted,
        |charted| charted.name().to_owned(),
        dispatch.reform(Action::Chart),
    )
    .menu("Type to chart");
    panel(
        "chart",
        "How compilers spell",
        html! { <>{types}<span class="hint">{"Measured on real compilers. Click a cell to use it in the rows above."}</span></> },
        body,
    )
}

fn legend(spellings: &[&str]) -> Html {
    let key = |class: String, sign: &str, words: Html| html! { <li><span class={classes!("cell", class)}>{sign}</span>{words}</li> };
    let spellings = spellings.iter().enumerate().map(|(number, &spelling)| {
        key(format!("arithmetic {}", hue(number)), "", html! { <code>{spelling}</code> })
    });
    let usages = [Usage::Arithmetic, Usage::StorageOnly, Usage::BehindPointer]
        .map(usage_words)
        .map(|(class, words)| key(class.to_owned(), "", words.into()));
    let signs = [
        ("", "*", "needs a flag"),
        ("rejected", "×", "rejected"),
        ("unmeasured", "·", "not measured; blank if the compiler lacks the target"),
    ];
    html! { <ul class="legend">{for spellings}{for usages}{for signs.map(|(class, sign, words)| key(class.to_owned(), sign, words.into()))}</ul> }
}

fn move_focus(event: &KeyboardEvent, width: usize) {
    let step = match event.key().as_str() {
        "ArrowLeft" => -1,
        "ArrowRight" => 1,
        "ArrowUp" => -(width as i32),
        "ArrowDown" => width as i32,
        _ => return,
    };
    event.prevent_default();
    let cell: Element = event.target_unchecked_into();
    let Some(cells) = cell
        .closest("table")
        .ok()
        .flatten()
        .and_then(|table| table.query_selector_all("button").ok())
    else {
        return;
    };
    let index = (0..cells.length()).find(|&index| cell.is_same_node(cells.get(index).as_ref()));
    if let Some(next) = index.and_then(|index| cells.get(index.checked_add_signed(step)?)) {
        next.unchecked_into::<HtmlElement>().focus().ok();
    }
}
