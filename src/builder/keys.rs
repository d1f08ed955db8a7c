//! The builder's keyboard. One listener serves all blocks, which carry their paths.

use manglescope_protocol::builder::{Edit, Path, Slot};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::Message;

pub fn path_attribute(path: &[usize]) -> String {
    path.iter().map(|index| format!("{index}.")).collect()
}

pub fn path_of(element: &Element) -> Option<Path> {
    let value = element.closest("[data-path]").ok()??.get_attribute("data-path")?;
    value.split_terminator('.').map(|index| index.parse().ok()).collect()
}

/// What a key asks for. An open palette gives its active offer and how many it has.
pub fn message(event: &KeyboardEvent, palette: Option<(usize, usize)>) -> Option<Message> {
    let (key, target) = (event.key(), event.target_unchecked_into::<Element>());
    if event.ctrl_key() || event.meta_key() {
        return None;
    }
    if let Some((active, count)) = palette {
        return match key.as_str() {
            _ if event.is_composing() => None,
            "ArrowDown" => (active + 1).checked_rem(count).map(Message::Highlight),
            "ArrowUp" => {
                (active + count).checked_sub(1).map(|before| Message::Highlight(before % count))
            }
            "Enter" => {
                // The next key can come before the search is cleared, and must then replace it.
                target.dyn_ref::<HtmlInputElement>().inspect(|search| search.select());
                Some(Message::Enter)
            }
            "Escape" | "Tab" => Some(Message::Close(true)),
            _ => None,
        };
    }
    let path = path_of(&target)?;
    let is_type = target.matches("button.block") == Ok(true) && !target.has_attribute("data-name");
    match key.as_str() {
        "ArrowUp" | "ArrowDown" if event.alt_key() => {
            Some(Message::Edit(path, Edit::Shift { forward: key == "ArrowDown" }))
        }
        "Delete" | "Backspace" if is_type => Some(Message::Edit(path, Edit::Remove)),
        _ if is_type && key.len() == 1 && key != " " && !event.alt_key() => {
            Some(Message::Open(path, Slot::Type, key))
        }
        _ => None,
    }
}
