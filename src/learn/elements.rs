//! The small elements that the view is made of.

use yew::prelude::*;

use super::library::Code;
use crate::widgets::prose::prose;

/// Past this, the meaning of a code needs a line of the cheat sheet to itself.
const WORDY_BYTES: usize = 28;

/// One template for every plain element keeps the download small.
pub fn element(tag: &'static str, class: &'static str, children: &[Html]) -> Html {
    html! { <@{tag} class={(!class.is_empty()).then_some(class)}>{for children.iter().cloned()}</@> }
}

pub fn text(tag: &'static str, class: &'static str, text: &str) -> Html {
    element(tag, class, &[text.into()])
}

/// Where a link within the view leads.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Lesson(&'a str),
    Rule(&'a str),
}

/// The `data-` attributes let the page add the user's input, which this address lacks.
pub fn link(place: Place, class: &'static str, is_current: bool, children: &[Html]) -> Html {
    let (key, id, lesson, rule) = match place {
        Place::Lesson(id) => ("lesson", id, Some(id.to_owned()), None),
        Place::Rule(id) => ("rule", id, None, Some(id.to_owned())),
    };
    html! {
        <a {class} href={format!("#v=1&view=learn&{key}={id}")} data-lesson={lesson} data-rule={rule} aria-current={is_current.then_some("true")}>
            {for children.iter().cloned()}
        </a>
    }
}

pub fn rule_link(id: &str, label: &str) -> Html {
    link(Place::Rule(id), "", false, &[label.into()])
}

pub fn navigation(label: &'static str, class: &'static str, links: &[Html]) -> Html {
    html! { <nav aria-label={label} {class}>{for links.iter().cloned()}</nav> }
}

/// The page's heading, which takes the focus when the page changes.
pub fn heading(title: &str) -> Html {
    html! { <h2 tabindex="-1">{title}</h2> }
}

pub fn code_table<'a>(codes: impl Iterator<Item = &'a Code>) -> Html {
    let mut is_wordy = false;
    let rows: Vec<_> = codes
        .map(|code| {
            is_wordy |= code.meaning.len() > WORDY_BYTES;
            element(
                "li",
                "",
                &[text("code", "bytes", code.code), element("span", "", &[prose(&code.meaning)])],
            )
        })
        .collect();
    element("ul", if is_wordy { "codes wordy" } else { "codes" }, &rows)
}
