//! The keys and buttons that undo and redo.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::app::ViewProps;
use crate::state::{Action, Dispatch};
use crate::undo::Way;

/// They stay enabled for the browser, so that the last step does not take the focus away.
pub fn undo_buttons(view: &ViewProps) -> Html {
    let draw = |(sign, name, way, can_go): (&str, &'static str, Way, bool)| {
        html! { <button type="button" class="quiet sign" aria-label={name} title={name} aria-disabled={(!can_go).then_some("true")} onclick={view.dispatch.reform(move |_| Action::Go(way))}>{sign}</button> }
    };
    let buttons =
        [("↶", "Undo", Way::Undo, view.can_undo), ("↷", "Redo", Way::Redo, view.can_redo)];
    buttons.into_iter().map(draw).collect()
}

/// Takes over the browser's own undo wherever something marked `data-undoes` is on the page, except
/// in other fields, such as a search, which keep theirs.
#[hook]
pub fn use_undo_keys(dispatch: &Dispatch) {
    let listen = |kind: &'static str| {
        let (dispatch, options) =
            (dispatch.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&window(), kind, options, move |event| {
            if let Some(way) = asked_way(event).filter(|_| is_ours(event) == Some(true)) {
                event.prevent_default();
                dispatch.emit(Action::Go(way));
            }
        })
    };
    use_ref(|| ["keydown", "beforeinput"].map(listen));
}

fn asked_way(event: &Event) -> Option<Way> {
    let Some(key) = event.dyn_ref::<KeyboardEvent>() else {
        // From a menu, or a phone's own gesture.
        return match event.dyn_ref::<InputEvent>()?.input_type().as_str() {
            "historyUndo" => Some(Way::Undo),
            "historyRedo" => Some(Way::Redo),
            _ => None,
        };
    };
    ((key.ctrl_key() || key.meta_key()) && !key.alt_key()).then_some(())?;
    // The code, unlike the key, is that of a Latin letter on a Greek or Cyrillic keyboard too.
    match char::from_u32(key.key_code())? {
        'Z' => Some(if key.shift_key() { Way::Redo } else { Way::Undo }),
        'Y' if key.ctrl_key() => Some(Way::Redo),
        _ => None,
    }
}

fn is_ours(event: &Event) -> Option<bool> {
    let target: Element = event.target()?.dyn_into().ok()?;
    Some(match target.matches("input[type=text], textarea").ok()? {
        true => target.closest("[data-undoes]").ok()?.is_some(),
        false => document().query_selector("[data-undoes]").ok()?.is_some(),
    })
}
