//! The details of a symbol, which must not keep the symbol itself or the next key waiting.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::measure::use_is_in_view;
use crate::browser::{next_frame, sleep};
use crate::selection::Explained;

/// Long enough that the next keystroke comes first.
const PAUSE_MILLISECONDS: i32 = 200;

/// The parts of a heavy symbol, in the order of the frames in which they are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Text,
    Diagram,
    Tree,
    Tables,
    Conversions,
}

#[derive(PartialEq, Properties)]
struct Props {
    class: &'static str,
    explained: Explained,
    turn: Turn,
    content: Html,
}

#[derive(Clone, Copy, PartialEq)]
enum Wait {
    ForPause,
    ForTurn,
}

/// A `div` of a class, whose content is about a symbol and may follow a new one late. Out of view,
/// it waits until typing pauses or it is scrolled to. For a heavy symbol it waits its turn, so
/// that each part has a frame to itself.
pub fn unhurried(class: &'static str, explained: &Explained, turn: Turn, content: Html) -> Html {
    html! { <Unhurried {class} explained={explained.clone()} {turn} {content} /> }
}

#[component]
fn Unhurried(Props { class, explained, turn, content }: &Props) -> Html {
    let (node, is_in_view) = use_is_in_view();
    let (drawn, due) = (use_mut_ref(|| None::<(Explained, Html)>), use_state(|| None));
    let mut drawn = drawn.borrow_mut();
    let wait = match &*drawn {
        _ if due.as_ref() == Some(explained) => None,
        Some((old, _)) if old == explained => None,
        Some(_) if !is_in_view => Some(Wait::ForPause),
        Some(_) => explained.is_heavy().then_some(Wait::ForTurn),
        // To make its elements takes far longer than to change them.
        None => explained.explanation.is_long().then_some(Wait::ForTurn),
    };
    let (setter, turn) = (due.setter(), *turn);
    use_effect_with((explained.clone(), wait), move |(explained, wait)| {
        let (explained, Some(wait)) = (explained.clone(), *wait) else { return };
        spawn_local(async move {
            if wait == Wait::ForPause {
                sleep(PAUSE_MILLISECONDS).await;
            }
            if wait == Wait::ForTurn || explained.is_heavy() {
                for _ in 0..=turn as usize {
                    next_frame().await;
                }
            }
            setter.set(Some(explained));
        });
    });
    if wait.is_none() {
        *drawn = Some((explained.clone(), content.clone()));
    }
    let content = drawn.as_ref().map(|(_, content)| content.clone()).unwrap_or_default();
    html! { <div class={*class} ref={node} aria-busy={wait.map(|_| "true")}>{content}</div> }
}
