//! Keeps the address and the state in step.

use std::cell::Cell;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::browser::now;
use crate::permalink;
use crate::state::{Action, Change, Dispatch, Document, State};

/// Browsers refuse a page that rewrites its address on every keystroke.
const PAUSE_MILLISECONDS: u32 = 350;

pub fn from_address() -> (Document, Option<String>) {
    permalink::read(&window().location().hash().unwrap_or_default())
}

/// The whole address of a document.
pub fn address(document: &Document) -> String {
    let current = window().location().href().unwrap_or_default();
    format!("{}#{}", current.split('#').next().unwrap_or_default(), permalink::write(document))
}

#[hook]
pub fn use_history(state: &State, dispatch: &Dispatch) {
    // The last change that reached the address, and when.
    let written = use_ref(Cell::<(Change, f64)>::default);
    let dispatch = dispatch.clone();
    use_effect_with((), move |()| {
        let listener = EventListener::new(&window(), "popstate", move |_| {
            let (document, notice) = from_address();
            dispatch.emit(Action::Load(Box::new(document), notice));
        });
        || drop(listener)
    });
    use_effect_with((state.document.clone(), state.change), move |(document, change)| {
        let (document, change) = (document.clone(), *change);
        let (last_change, last_time) = written.get();
        let is_typing_on = change == Change::Typed && last_change == Change::Typed;
        let must_wait = change == Change::Typed
            && (now() - last_time < PAUSE_MILLISECONDS.into() || document.input.len() > 1 << 14);
        let write = move || {
            written.set((change, now()));
            if change == Change::Loaded {
                return;
            }
            let address = Some(address(&document));
            // A refusal leaves the address behind, and Share still gives the right link.
            let _ = if is_typing_on {
                history().replace_state_with_url(&JsValue::NULL, "", address.as_deref())
            } else {
                history().push_state_with_url(&JsValue::NULL, "", address.as_deref())
            };
        };
        let pending = if must_wait {
            Some(Timeout::new(PAUSE_MILLISECONDS, write))
        } else {
            write();
            None
        };
        || drop(pending)
    });
}
