//! The cheat sheet: the commonest rules and codes, on one printed page. `texts/sheet.txt` picks them,
//! and every word about them is the engine's.

use gloo::utils::window;
use manglescope_protocol::explanation::Rule;
use manglescope_protocol::log::DemangleLines;
use yew::prelude::*;

use super::elements::{code_table, element, heading, rule_link, text};
use super::library::{Block, Library, Section};
use crate::engine::use_answer;
use crate::same::Same;
use crate::widgets::controls::button;
use crate::widgets::prose::prose;
use crate::widgets::slot;

pub const ID: &str = "cheat-sheet";
/// Of a production. The reference has the rest.
const MOST_FORMS: usize = 3;
/// The rules whose forms do not show how they count, and which so come with their explanation.
const NUMBERED: [&str; 3] = ["substitution", "template-param", "msvc-name-reference"];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub library: Same<Library>,
}

/// The rules that the sheet has in full.
fn rule_ids(library: &Library) -> impl Iterator<Item = &'static str> {
    let blocks = library.sheet.iter().flat_map(Section::blocks);
    blocks.filter(|block| block.kind == "rules").flat_map(|block| block.arguments.split(' '))
}

#[component]
pub fn Sheet(Props { library }: &Props) -> Html {
    let rules: Vec<&Rule> = rule_ids(library).filter_map(|id| library.rule(id)).collect();
    let asked = use_answer((), |(): &()| {
        Some(DemangleLines {
            lines: rules.iter().map(|rule| rule.example.clone()).collect(),
            is_readable: false,
        })
    });
    let Some(texts) = &asked.last else { return slot(asked.status.failure()) };
    let draw_rule = |id: &str| {
        let (rule, stretches) = rules.iter().zip(texts.iter()).find(|(rule, _)| rule.id == id)?;
        let mut forms: Vec<_> = rule.production.lines().collect();
        if forms.len() > MOST_FORMS {
            forms.truncate(MOST_FORMS - 1);
            forms.push("…");
        }
        let meaning: String = stretches.iter().map(|stretch| stretch.text.as_str()).collect();
        let parts = [
            element(
                "p",
                "",
                &[
                    rule_link(id, &rule.title),
                    text("code", "", &forms.join(" | ").replace("<msvc-", "<")),
                ],
            ),
            element("p", "", &[text("code", "bytes", &rule.example), text("code", "", &meaning)]),
            slot(NUMBERED.contains(&id).then(|| element("p", "", &[prose(&rule.explanation)]))),
        ];
        Some(element("div", "sheet-rule", &parts))
    };
    let block = |block: Block| match block.kind {
        "rules" => block.arguments.split(' ').filter_map(draw_rule).collect(),
        _ => code_table(library.listed_codes(&block)),
    };
    let section = |section: &Section| {
        let parts: Vec<_> = [text("h3", "", section.title)]
            .into_iter()
            .chain(section.blocks().map(block))
            .collect();
        element("section", "", &parts)
    };
    let print = button("primary push", "Print", Callback::from(|()| drop(window().print())));
    let key = text(
        "p",
        "hint",
        "| parts the forms of a rule, [x] is optional, x* is any number of x, and x+ is at least one.",
    );
    let sections: Vec<_> = library.sheet.iter().map(section).collect();
    let parts = [
        element("div", "cluster", &[heading("C++ name mangling on one page"), print]),
        key,
        element("div", "sheet-columns", &sections),
    ];
    element("article", "lesson cheat-sheet", &parts)
}
