//! The grammar reference: a searchable list of the engine's rules, and one rule in full.

use manglescope_protocol::explanation::Rule;
use manglescope_protocol::learn::FindReaders;
use yew::prelude::*;

use super::elements::{Place, code_table, element, heading, link, navigation, rule_link, text};
use super::example::{Mode, example};
use super::library::Library;
use super::search::{Found, search, words};
use crate::engine::use_answer;
use crate::same::Same;
use crate::state::{Action, Dispatch};
use crate::text::counted;
use crate::widgets::controls::text_field;
use crate::widgets::prose::prose;

const ABI: &str = "https://itanium-cxx-abi.github.io/cxx-abi/abi.html";

fn scheme(rule: &Rule) -> &'static str {
    match rule.id.split('-').next() {
        Some("msvc") => "MSVC",
        Some("numba") => "Numba",
        Some("unread") => "Any scheme",
        _ => "Itanium",
    }
}

/// The ids between angle brackets in a production.
pub fn named_rules(rule: &Rule) -> impl Iterator<Item = &str> {
    rule.production.split('<').skip(1).filter_map(|part| Some(part.split_once('>')?.0))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub library: Same<Library>,
    pub rule: Rule,
    pub dispatch: Dispatch,
}

#[component]
pub fn Reference(Props { library, rule, dispatch }: &Props) -> Html {
    let typed = use_state(String::new);
    let query = typed.trim();
    let asked =
        use_answer(query.to_owned(), |piece: &String| Some(FindReaders { piece: piece.clone() }));
    let readers = asked.current().cloned().unwrap_or_default();
    let found = search(query, &readers, library);

    // Enter opens the best match, once the list is that of all that was typed.
    let is_entered = use_state(|| false);
    let best = found.first().map(|found| found.rule.id.clone());
    let (entered, dispatch) = (is_entered.setter(), dispatch.clone());
    use_effect_with(*is_entered && asked.status.is_done(), move |&opens| {
        if opens {
            entered.set(false);
            best.into_iter()
                .for_each(|id| dispatch.emit(Action::Learn { lesson: None, rule: Some(id) }));
        }
    });
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        is_entered.set(true);
    };
    let setter = typed.setter();
    let on_query = Callback::from(move |text| setter.set(text));
    let row = |Found { rule: other, code }: &Found| {
        let detail = match code {
            Some(code) => prose(&format!("`{}`: {}", code.code, code.meaning)),
            None => text("code", "", &other.production.replace('\n', " | ")),
        };
        let parts = [
            text("span", "title", &other.title),
            text("span", "status", scheme(other)),
            element("span", "detail", &[detail]),
        ];
        link(Place::Rule(&other.id), "", *other == rule, &parts)
    };
    let rows: Vec<_> = found.iter().map(row).collect();
    let count = match rows.len() {
        0 => "No rule matches. Try a code such as Dp, or a word such as pack.".to_owned(),
        count => counted(count, "rule"),
    };
    let finder = html! {
        <form class="finder" role="search" {onsubmit}>
            {text_field("Search by code or concept", &typed, on_query)}
            <p class="hint" role="status">{count}</p>
            {navigation("Rules", "contents rules", &rows)}
        </form>
    };
    element("div", "learn-page", &[finder, entry(library, rule)])
}

pub fn entry(library: &Library, rule: &Rule) -> Html {
    let mut parts = vec![
        text("p", "kicker", &format!("{} · {}", scheme(rule), rule.id)),
        heading(&rule.title),
        element("p", "", &[prose(&rule.explanation)]),
        production(rule),
        example("", &rule.example, &rule.example, Mode::Pointing(rule.id.clone())),
    ];
    let mut codes = library.codes.iter().filter(|code| code.rule == rule.id).peekable();
    if codes.peek().is_some() {
        parts.extend([text("h3", "", "Codes"), code_table(codes)]);
    }
    parts.push(relations(library, rule));
    element("article", "lesson", &parts)
}

fn production(rule: &Rule) -> Html {
    let line = |line: &str| {
        let mut parts = Vec::new();
        for (index, part) in line.split(['<', '>']).enumerate() {
            parts.push(if index % 2 == 0 {
                part.into()
            } else {
                rule_link(part, &format!("<{part}>"))
            });
        }
        element("li", "", &parts)
    };
    let lines: Vec<_> = rule.production.lines().map(line).collect();
    let key = text(
        "p",
        "hint",
        "Each line is one form. [x] is optional, x* is any number of x, and x+ is at least one.",
    );
    element("div", "panel production", &[element("ul", "", &lines), key])
}

fn relations(library: &Library, rule: &Rule) -> Html {
    let mut facts = Vec::new();
    let mut fact = |name: &str, links: Vec<Html>| {
        if !links.is_empty() {
            facts.extend([element("dt", "", &[prose(name)]), element("dd", "", &links)]);
        }
    };
    let titled = |rule: &Rule| rule_link(&rule.id, &rule.title);
    for choice in library
        .choices
        .blocks()
        .filter(|choice| words(&rule.production).any(|word| word == choice.kind))
    {
        let offered = choice
            .body
            .split(' ')
            .filter_map(|id| library.rule(id))
            .filter(|other| scheme(other) == scheme(rule));
        fact(&format!("`{}` can be", choice.kind), offered.map(titled).collect());
    }
    fact(
        "Used by",
        library
            .rules
            .iter()
            .filter(|other| *other != rule && named_rules(other).any(|id| id == rule.id))
            .map(titled)
            .collect(),
    );
    let lessons = library.lessons.iter().filter(|lesson| lesson.links_to(&rule.id));
    fact(
        "Taught in",
        lessons
            .map(|lesson| link(Place::Lesson(lesson.id), "", false, &[lesson.title.into()]))
            .collect(),
    );
    if scheme(rule) == "Itanium" {
        let (anchor, label) = match rule.anchor.as_str() {
            "" => ("mangling", "Itanium C++ ABI, the chapter on mangling"),
            anchor => (anchor, "Itanium C++ ABI, this rule's section"),
        };
        fact(
            "Specification",
            vec![html! { <a href={format!("{ABI}#{anchor}")} rel="noreferrer">{label}</a> }],
        );
    }
    element("dl", "facts relations", &facts)
}
