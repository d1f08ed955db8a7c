//! The grammar reference: a searchable list of the engine's rules, and one rule in full.

use manglescope::explain::{Rule, rules};
use yew::prelude::*;

use super::elements::{Place, code_table, element, heading, link, navigation, rule_link, text};
use super::example::{Mode, example};
use super::library::Library;
use super::search::{Found, search, words};
use crate::widgets::controls::text_field;
use crate::widgets::prose::prose;

const ABI: &str = "https://itanium-cxx-abi.github.io/cxx-abi/abi.html";

pub fn find(id: &str) -> Option<&'static Rule> {
    rules().find(|rule| rule.id == id)
}

fn scheme(rule: &Rule) -> &'static str {
    match rule.id.split('-').next() {
        Some("msvc") => "MSVC",
        Some("numba") => "Numba",
        Some("unread") => "Any scheme",
        _ => "Itanium",
    }
}

/// The ids between angle brackets in a production.
pub fn named_rules(rule: &Rule) -> impl Iterator<Item = &'static str> + use<> {
    rule.production.split('<').skip(1).filter_map(|part| Some(part.split_once('>')?.0))
}

pub fn reference(
    library: &Library,
    rule: &'static Rule,
    query: &str,
    on_query: Callback<String>,
) -> Html {
    let found = search(query, &library.codes);
    let row = |Found { rule: other, code }: &Found| {
        let detail = match code {
            Some(code) => prose(&format!("`{}`: {}", code.code, code.meaning)),
            None => text("code", "", &other.production.replace('\n', " | ")),
        };
        let parts = [
            text("span", "title", other.title),
            text("span", "status", scheme(other)),
            element("span", "detail", &[detail]),
        ];
        link(Place::Rule(other.id), "", *other == rule, &parts)
    };
    let rows: Vec<_> = found.iter().map(row).collect();
    let count = match rows.len() {
        0 => "No rule matches. Try a code such as Dp, or a word such as pack.".to_owned(),
        1 => "1 rule".to_owned(),
        count => format!("{count} rules"),
    };
    let finder = html! {
        <div class="finder" role="search">
            {text_field("Search by code or concept", query, on_query)}
            <p class="hint" role="status">{count}</p>
            {navigation("Rules", "contents rules", &rows)}
        </div>
    };
    element("div", "learn-page", &[finder, entry(library, rule)])
}

pub fn entry(library: &Library, rule: &'static Rule) -> Html {
    let mut parts = vec![
        text("p", "kicker", &format!("{} · {}", scheme(rule), rule.id)),
        heading(rule.title),
        element("p", "", &[prose(rule.explanation)]),
        production(rule),
        example("", rule.example, rule.example, Mode::Pointing(rule.id)),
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
    let titled = |rule: &Rule| rule_link(rule.id, rule.title);
    for choice in library
        .choices
        .blocks()
        .filter(|choice| words(rule.production).any(|word| word == choice.kind))
    {
        let offered =
            choice.body.split(' ').filter_map(find).filter(|other| scheme(other) == scheme(rule));
        fact(&format!("`{}` can be", choice.kind), offered.map(titled).collect());
    }
    fact(
        "Used by",
        rules()
            .filter(|other| *other != rule && named_rules(other).any(|id| id == rule.id))
            .map(titled)
            .collect(),
    );
    let lessons = library.lessons.iter().filter(|lesson| lesson.links_to(rule.id));
    fact(
        "Taught in",
        lessons
            .map(|lesson| link(Place::Lesson(lesson.id), "", false, &[lesson.title.into()]))
            .collect(),
    );
    if scheme(rule) == "Itanium" {
        let (anchor, label) = match rule.anchor {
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
