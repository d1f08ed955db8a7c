//! The Targets view: one declaration across targets and compilers.

mod chart;
mod linking;
mod results;
pub mod sides;

use std::rc::Rc;

use manglescope_protocol::Bf16;
use manglescope_protocol::target::Target;
use yew::prelude::*;

use crate::app::ViewProps;
use crate::explore::latest::{Detail, Latest, use_analysis};
use crate::explore::source::use_source_panel;
use crate::state::{Action, Dispatch, Document, Focus, MOST_ROWS, Row};
use crate::text::shortened;
use crate::widgets::controls::{Choice, button, copy_button, sign_button};
use crate::widgets::options::{bf16_toggle, compiler_menu, library_menu, target_menu};
use crate::widgets::prose::{Tone, differing, message, panel, prose};
use crate::widgets::slot;
use chart::Chart;
use linking::linking;
use results::{Outcome, group_letter, markdown, outcomes};

/// The menu offers those around the current one. A click in the source reaches any other.
const MENU_ENTITIES: usize = 200;

#[component]
pub fn Targets(props: &ViewProps) -> Html {
    let ViewProps { document, dispatch, .. } = props;
    let rows = |document: &Document| {
        sides::all_options(document).into_iter().map(|options| ("", options)).collect()
    };
    let latest = use_analysis(props, rows, Detail::Symbols);
    let (analysis, source) = (&latest.shown, use_source_panel(props, &latest, None, true));
    let entity = analysis.entity;
    let outcomes = Rc::new(outcomes(&analysis.settings(document), analysis));
    let entity_menu = (analysis.entities.len() > 1).then(|| {
        let focus = dispatch.reform(|entity| Action::Focus(Focus { entity, ..Focus::default() }));
        let near = entity.saturating_sub(MENU_ENTITIES / 2)..analysis.entities.len();
        let name = |&entity: &usize| shortened(&analysis.entities[entity].name, 40);
        Choice::new(near.take(MENU_ENTITIES), &entity, name, focus).menu("Entity")
    });
    let results = match analysis.is_log() {
        _ if !latest.has_answer => Html::default(),
        true => message(
            Tone::Note,
            "This view compares one declaration or one symbol, and the input is a whole log.",
        ),
        false => table(document, &latest, &outcomes, entity_menu, dispatch),
    };
    html! {
        <>
            <div class="workbench targets">
                <div class="stack">
                    {source.input}{source.premises}
                    <div class="stack aside">{linking(document.pair, &latest, &outcomes, dispatch)}</div>
                </div>
                <div class={classes!("stack", latest.is_stale().then_some("stale"))} aria-busy={latest.status.is_busy().to_string()}>{results}{slot(groups(&outcomes))}</div>
            </div>
            <Chart charted={document.charted} rows={document.rows.clone()} {dispatch} />
        </>
    }
}

fn group_badge(group: usize) -> Html {
    html! { <span class={format!("group hue-{}", group % 6)} title="Rows with the same letter have the same symbol">{group_letter(group)}</span> }
}

fn table(
    document: &Document,
    latest: &Latest,
    outcomes: &Rc<Vec<Outcome>>,
    entity_menu: Option<Html>,
    dispatch: &Dispatch,
) -> Html {
    let (all, copied, analysis) = (outcomes.clone(), latest.clone(), &latest.shown);
    let controls = html! { <>{entity_menu}<span class="push">{copy_button("Copy as Markdown", "Copy as Markdown", move || markdown(&all, &copied))}</span></> };
    let count = document.rows.len();
    let unused = Target::all()
        .find(|&target| document.rows.iter().all(|row| row.target != target))
        .unwrap_or_default();
    let new_row = Row::new(unused);
    let text =
        analysis.pasted.as_ref().map_or(&*analysis.input, |pasted| &pasted.explanation.exact.text);
    let has_library = text.contains("std::") || text.contains("namespace std");
    let has_bf16 = |symbol: &String| Bf16::all().any(|own| symbol.contains(own.as_str()));
    let mut symbols = analysis.entities.iter().flat_map(|own| &own.symbols).flatten();
    let offered = Offered {
        library: has_library,
        bf16: text.contains("__bf16") || symbols.any(has_bf16),
        removal: count > 1,
    };
    let rows = outcomes
        .iter()
        .enumerate()
        .map(|(index, outcome)| table_row(index, outcome, offered, dispatch));
    let body = html! {
        <>
            <ul class="target-rows">{for rows}</ul>
            if count < MOST_ROWS { <div class="padded">{button("", "Add a row", dispatch.reform(move |()| Action::Row(count, Some(new_row))))}</div> }
        </>
    };
    panel("", "Across targets", controls, body)
}

/// Which controls the rows have.
#[derive(Clone, Copy)]
struct Offered {
    library: bool,
    bf16: bool,
    removal: bool,
}

fn table_row(index: usize, outcome: &Outcome, offered: Offered, dispatch: &Dispatch) -> Html {
    let row = outcome.row;
    let set = dispatch.reform(move |row| Action::Row(index, Some(row)));
    let name = row.target.name();
    let retarget = move |target: &'static Target| Row {
        compiler: if target.has_compiler(row.compiler) { row.compiler } else { Default::default() },
        ..Row::new(target)
    };
    let result = match &outcome.symbol {
        Ok(symbol) => html! {
            <button type="button" class="row-symbol" data-testid="row-symbol" title="Open in the tree" onclick={dispatch.reform(move |_| Action::OpenRow(row))}>{differing(&shortened(symbol, 2000), &outcome.differences)}</button>
        },
        Err(reason) => html! { <p class="refusal sentence">{prose(reason)}</p> },
    };
    html! {
        <li data-testid="target-row" data-target={row.target.triple()}>
            <div class="cluster settings">
                {target_menu(&format!("Target of row {}", index + 1), Target::all(), row.target, set.reform(retarget))}
                {compiler_menu(&format!("Compiler for {name}"), &outcome.settings, set.reform(move |compiler| Row { compiler, ..row }))}
                if !row.target.is_msvc() && (offered.library || outcome.options.stdlib.is_some()) { {library_menu(&format!("Standard library for {name}"), outcome.options.effective_stdlib(), set.reform(move |library| Row { stdlib: Some(library), ..row }))} }
                if !row.target.is_msvc() && offered.bf16 { {bf16_toggle(&format!("Spelling of __bf16 for {name}"), &outcome.settings, set.reform(move |bf16| Row { bf16, ..row }))} }
                if outcome.is_overridden() {
                    <span class="badge role-modifier">{format!("not what {} emits", row.compiler.name())}</span>
                    {button("link", "Reset", set.reform(move |()| Row { bf16: None, ..row }))}
                }
            </div>
            <div class="result">
                {outcome.group.map(group_badge)}
                <div>{result}if let Some(role) = &outcome.role { <p class="hint" data-testid="row-role">{role}</p> }{for outcome.notes.iter().take(3).map(|note| html! { <p class="hint sentence">{prose(note)}</p> })}</div>
            </div>
            if offered.removal { {sign_button("×", format!("Remove {name}"), dispatch.reform(move |()| Action::Row(index, None)))} }
        </li>
    }
}

fn groups(outcomes: &[Outcome]) -> Option<Html> {
    let count = outcomes.iter().filter_map(|outcome| outcome.group).max()? + 1;
    if count == outcomes.len() {
        return None;
    }
    let name = |outcome: &Outcome| {
        let rows = outcomes.iter().filter(|other| other.row.target == outcome.row.target);
        if rows.count() > 1 { outcome.name() } else { outcome.row.target.name().to_owned() }
    };
    let draw = |group: usize| {
        let names: Vec<_> =
            outcomes.iter().filter(|outcome| outcome.group == Some(group)).map(name).collect();
        html! { <li>{group_badge(group)}<span>{names.join(" · ")}</span></li> }
    };
    let title = if count == 1 {
        "One symbol for all".to_owned()
    } else {
        format!("{count} different symbols")
    };
    Some(panel(
        "",
        &title,
        Html::default(),
        html! { <ul class="symbol-groups" data-testid="groups">{for (0..count).map(draw)}</ul> },
    ))
}
