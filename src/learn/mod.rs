//! The Learn view: lessons, practice, the stepper and the grammar reference.

mod course;
mod elements;
mod example;
mod exercise;
mod failure;
mod generate;
mod library;
mod markup;
mod prediction;
mod progress;
mod question;
pub mod quiz;
mod reference;
mod search;
mod sheet;
pub mod stepper;
mod steps;
#[cfg(test)]
pub mod tests;

use gloo::utils::{document, document_element, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use crate::app::ViewProps;
use crate::engine::use_answer_as;
use crate::same::same;
use crate::state::{Action, Document};
use crate::text::shortened;
use crate::widgets::prose::{Tone, message};
use crate::widgets::slot;
use course::Course;
use elements::{Place, element, heading, link, navigation};
pub use example::own_input;
use library::Library;
use markup::paragraph;
use progress::Progress;
use quiz::Quiz;
use reference::{Reference, entry};
use sheet::Sheet;

const START: &str = "start";
pub const STEPPER: &str = "stepper";
const FIRST_RULE: &str = "mangled-name";
const TABS: [(&str, Place); 6] = [
    ("Lessons", Place::Lesson(START)),
    ("Practice", Place::Lesson("practice-1")),
    ("Quiz", Place::Lesson(quiz::MEANING)),
    ("Stepper", Place::Lesson(STEPPER)),
    ("Reference", Place::Rule(FIRST_RULE)),
    ("Cheat sheet", Place::Lesson(sheet::ID)),
];

#[component]
pub fn Learn(props: &ViewProps) -> Html {
    let asked = use_answer_as((), |(): &()| Some((Library::request(), Library::new)));
    let progress = use_state(|| Progress::stored().unwrap_or_default());
    let Document { lesson, rule, .. } = &*props.document;
    // A rule opens over a lesson, which so keeps its place and its answers.
    let (rule, rule_over) = if lesson.is_some() { (&None, rule) } else { (rule, &None) };
    let is_loaded = asked.last.is_some();
    // A frame that took the focus would scroll its host.
    let arrival = if props.document.is_embedded { || () } else { arrive };
    use_on_change(lesson.as_ref().or(rule.as_ref()), is_loaded, arrival);
    use_on_change(rule_over.as_ref(), is_loaded, open_dialog);

    let Some(library) = asked.last else { return slot(asked.status.failure()) };
    let find = |id: &str| library.rule(id);
    let id = lesson.as_deref().unwrap_or(START);
    let course = Course { library: &library, progress };
    let mut unknown =
        props.document.rule.as_deref().filter(|id| find(id).is_none()).map(|id| ("rule", id));
    let (tab, page) = if let Some(rule) = rule {
        let page = find(rule).or(find(FIRST_RULE)).map(|rule| {
            html! { <Reference library={same(&library)} rule={rule.clone()} dispatch={props.dispatch.clone()} /> }
        });
        ("Reference", page.unwrap_or_default())
    } else if let Some(index) = library.lessons.iter().position(|lesson| lesson.id == id) {
        ("Lessons", course.lesson(index))
    } else if let Some(level) = library.levels.iter().find(|level| level.id == id) {
        ("Practice", course.practice(level))
    } else if id == STEPPER {
        ("Stepper", stepper_page(props))
    } else if [quiz::MEANING, quiz::TABLE].contains(&id) {
        ("Quiz", html! { <Quiz ..props.clone() /> })
    } else if id == sheet::ID {
        ("Cheat sheet", html! { <Sheet library={same(&library)} /> })
    } else {
        unknown = unknown.or((id != START).then_some(("lesson", id)));
        ("Lessons", course.start())
    };
    let tabs = TABS.map(|(title, place)| link(place, "", title == tab, &[title.into()]));
    let unknown = unknown.map(|(kind, id)| {
        message(Tone::Warning, &format!("There is no {kind} called `{}`.", shortened(id, 60)))
    });
    let dialog = rule_over.as_deref().and_then(find).map(|rule| {
        let lesson = lesson.clone();
        let onclose =
            props.dispatch.reform(move |_| Action::Learn { lesson: lesson.clone(), rule: None });
        html! {
            <dialog aria-label="Grammar rule" closedby="any" {onclose}>
                <form method="dialog"><button>{"Close"}</button></form>{entry(&library, rule)}
            </dialog>
        }
    });
    let (dispatch, lesson) = (props.dispatch.clone(), lesson.clone());
    let onclick = move |event: MouseEvent| {
        if let Some(action) = followed(&event, &lesson) {
            event.prevent_default();
            event.stop_propagation();
            dispatch.emit(action);
        }
    };
    // The key gives each lesson's examples and exercises a fresh state.
    html! { <div class="learn stack" key={id.to_owned()} {onclick}>{navigation("Learn", "tabs", &tabs)}{slot(unknown)}{page}{slot(dialog)}</div> }
}

/// What the browser's tab calls the part of Learn that is open.
pub fn title(Document { lesson, rule, .. }: &Document) -> String {
    let tab =
        |id: &str| TABS.iter().find(|(_, place)| matches!(place, Place::Lesson(own) if *own == id));
    match (lesson.as_deref(), rule) {
        (None, Some(rule)) => format!("The rule <{rule}>"),
        (id, _) => {
            let id = id.unwrap_or(START);
            library::title(id).or(tab(id).map(|&(title, _)| title)).unwrap_or("Learn").to_owned()
        }
    }
}

#[hook]
fn use_on_change(id: Option<&String>, is_loaded: bool, effect: fn()) {
    use_effect_with((id.cloned(), is_loaded), move |_| effect());
}

/// What a click on a link within the view asks for.
fn followed(event: &MouseEvent, lesson: &Option<String>) -> Option<Action> {
    let link =
        event.target_unchecked_into::<Element>().closest("[data-lesson], .lesson [data-rule]");
    let link = link.ok()?.filter(|_| !event.ctrl_key() && !event.meta_key())?;
    let lesson = link.get_attribute("data-lesson").or(lesson.clone());
    Some(Action::Learn { lesson, rule: link.get_attribute("data-rule") })
}

fn first(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

fn focus(selector: &str) {
    first(selector).map(|element| element.focus());
}

/// Starts a new page at its top, with the keyboard and the screen reader at its heading.
fn arrive() {
    // Passing through the current rule scrolls its list to it.
    focus(".rules [aria-current]");
    window().scroll_to_with_x_and_y(0.0, 0.0);
    focus(".lesson h2");
}

fn open_dialog() {
    if let Some(dialog) = first(".learn dialog") {
        dialog.set_attribute("style", &format!("top:{}px", document_element().scroll_top())).ok();
        dialog.unchecked_into::<HtmlDialogElement>().show_modal().ok();
        focus(".learn dialog h2");
    }
}

fn stepper_page(props: &ViewProps) -> Html {
    let parts = [
        heading("Step through a symbol"),
        paragraph(
            "Type a declaration or paste a symbol. Then press Next, drag the slider, or use the left and right arrow keys.",
        ),
        example::own_input(props),
    ];
    element("article", "lesson alone", &parts)
}
