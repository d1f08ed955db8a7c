//! The Learn view: lessons, practice, the stepper and the grammar reference.

mod check;
mod course;
mod example;
mod exercise;
mod generate;
mod library;
mod markup;
mod progress;
mod reference;
mod search;
mod stepper;
mod steps;
pub mod svg;
#[cfg(test)]
mod tests;

use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::app::ViewProps;
use crate::browser;
use crate::state::Action;
use crate::text::shortened;
use crate::widgets::prose::{Tone, message};
use course::Course;
use library::Library;
use markup::{Place, element, heading, link, navigation, paragraph};
use progress::Progress;

const START: &str = "start";
const STEPPER: &str = "stepper";
const FIRST_RULE: &str = "mangled-name";
const TABS: [(&str, Place); 4] = [
    ("Lessons", Place::Lesson(START)),
    ("Practice", Place::Lesson("practice-1")),
    ("Stepper", Place::Lesson(STEPPER)),
    ("Reference", Place::Rule(FIRST_RULE)),
];

#[component]
pub fn Learn(props: &ViewProps) -> Html {
    let has_failed = use_library();
    let progress = use_state(|| Progress::stored().unwrap_or_default());
    let query = use_state(String::new);
    let seed = use_state(|| browser::now() as u32 * 2);
    let lesson = props.document.lesson.as_deref().unwrap_or(START);
    let rule = props.document.rule.as_deref();
    let page_key = format!("{lesson} {} {}", rule.unwrap_or_default(), Library::get().is_some());
    use_effect_with(page_key, |_| arrive());

    let Some(library) = Library::get() else {
        return match has_failed {
            true => message(
                Tone::Error,
                "The lessons could not be loaded. Check the connection, and open Learn again.",
            ),
            false => markup::text("p", "empty", "Loading the lessons…"),
        };
    };
    let course = Course { library, progress };
    let mut unknown = None;
    let (tab, page) = if let Some(id) = rule {
        let found = reference::find(id);
        unknown = found.is_none().then_some(("rule", id));
        let (text, on_query) = ((*query).clone(), Callback::from(move |text| query.set(text)));
        let page = found
            .or(reference::find(FIRST_RULE))
            .map(|rule| reference::reference(library, rule, &text, on_query));
        ("Reference", page.unwrap_or_default())
    } else if let Some(index) = library.lessons.iter().position(|known| known.id == lesson) {
        ("Lessons", course.lesson(index))
    } else if let Some(level) = library.levels.iter().find(|level| level.id == lesson) {
        let current = *seed;
        (
            "Practice",
            course.practice(
                level,
                current,
                Callback::from(move |()| seed.set(current.wrapping_add(1))),
            ),
        )
    } else if lesson == STEPPER {
        ("Stepper", stepper_page(props))
    } else {
        unknown = (lesson != START).then_some(("lesson", lesson));
        ("Lessons", course.start())
    };
    let tabs = TABS.map(|(title, place)| link(place, "", title == tab, &[title.into()]));
    let unknown = unknown.map(|(kind, id)| {
        message(Tone::Warning, &format!("There is no {kind} called `{}`.", shortened(id, 60)))
    });
    let dispatch = props.dispatch.clone();
    let onclick = move |event: MouseEvent| {
        if let Some(lesson) = clicked_lesson(&event) {
            event.prevent_default();
            dispatch.emit(Action::Learn { lesson: Some(lesson), rule: None });
        }
    };
    // The key gives each lesson's examples and exercises a fresh state.
    html! { <div class="learn stack" key={lesson.to_owned()} {onclick}>{navigation("Learn", "tabs", &tabs)}{unknown}{page}</div> }
}

/// Loads the library if need be, and tells whether that has failed.
#[hook]
fn use_library() -> bool {
    let has_failed = use_state(|| false);
    let outcome = has_failed.clone();
    use_effect_with((), move |()| {
        if Library::get().is_none() {
            wasm_bindgen_futures::spawn_local(async move { outcome.set(!Library::load().await) });
        }
    });
    *has_failed
}

fn clicked_lesson(event: &MouseEvent) -> Option<String> {
    let link = event.target_unchecked_into::<Element>().closest("[data-lesson]").ok()??;
    link.get_attribute("data-lesson").filter(|_| !event.ctrl_key() && !event.meta_key())
}

/// Starts a new page at its top, with the keyboard and the screen reader at its heading.
fn arrive() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    if let Some(title) = document().get_element_by_id("learn-title") {
        title.unchecked_ref::<HtmlElement>().focus().ok();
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
