//! Keeps the address and the state in step.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::browser::now;
use crate::permalink;
use crate::same::same;
use crate::state::{Action, Change, Dispatch, Document, State};

/// Browsers refuse a page that rewrites its address on every keystroke.
const PAUSE_MILLISECONDS: u32 = 350;
/// Compressing a longer input would slow the keystroke.
const AT_ONCE_BYTES: usize = 2 << 10;

/// In session storage: an address that was left behind by typing, a space, and the right one.
const UNWRITTEN: &str = "manglescope.unwritten";

/// A reload takes the address before the page hears of it, so the next load must put that right.
fn keep_for_reload(document: &Document) -> Option<()> {
    let addresses = format!("{} {}", window().location().href().ok()?, address(document));
    window().session_storage().ok()??.set_item(UNWRITTEN, &addresses).ok()
}

fn resume_after_reload() -> Option<()> {
    let storage = window().session_storage().ok()??;
    let addresses = storage.get_item(UNWRITTEN).ok()??;
    storage.remove_item(UNWRITTEN).ok()?;
    let (left, right) = addresses.rsplit_once(' ')?;
    (left == window().location().href().ok()?).then_some(())?;
    history().replace_state_with_url(&JsValue::NULL, "", Some(right)).ok()
}

pub fn from_address() -> (Document, Option<String>) {
    resume_after_reload();
    permalink::read(&window().location().hash().unwrap_or_default())
}

/// The whole address of a document.
pub fn address(document: &Document) -> String {
    let current = window().location().href().unwrap_or_default();
    format!("{}#{}", current.split('#').next().unwrap_or_default(), permalink::write(document))
}

#[derive(Default)]
struct Writer {
    /// The last change that reached the address, and when.
    written: Cell<(Change, f64)>,
    /// What was typed since.
    waiting: RefCell<Option<Rc<Document>>>,
}

impl Writer {
    fn write(&self, document: &Document, change: Change) {
        let (last_change, _) = self.written.replace((change, now()));
        let (state, address) = (JsValue::NULL, Some(address(document)));
        if address == window().location().href().ok() {
            return self.written.set((last_change, now()));
        }
        // A refusal leaves the address behind, and Share still gives the right link.
        let _ = if (last_change, change) == (Change::Typed, Change::Typed) {
            history().replace_state_with_url(&state, "", address.as_deref())
        } else {
            history().push_state_with_url(&state, "", address.as_deref())
        };
    }

    fn flush(&self) {
        if let Some(document) = self.waiting.take() {
            self.write(&document, Change::Typed)
        }
    }

    /// Dropping the result cancels a write that had to wait.
    fn follow(
        self: Rc<Self>,
        document: &Rc<Document>,
        change: Change,
    ) -> Option<(Timeout, EventListener)> {
        match change {
            Change::Loaded => {
                self.waiting.take();
                self.written.set((change, 0.0));
            }
            Change::Chosen => {
                self.flush();
                self.write(document, change);
            }
            Change::Typed => {
                self.waiting.replace(Some(document.clone()));
                if now() - self.written.get().1 < PAUSE_MILLISECONDS.into()
                    || document.input.len() > AT_ONCE_BYTES
                {
                    let writer = self.clone();
                    let leaving = EventListener::new(&window(), "pagehide", move |_| {
                        writer.waiting.borrow().as_deref().and_then(keep_for_reload);
                    });
                    return Some((Timeout::new(PAUSE_MILLISECONDS, move || self.flush()), leaving));
                }
                self.flush();
            }
        }
        None
    }
}

#[hook]
pub fn use_history(state: &State, dispatch: &Dispatch) {
    let (writer, dispatch) = (use_ref(Writer::default), dispatch.clone());
    use_ref(move || {
        EventListener::new(&window(), "popstate", move |_| {
            let (document, notice) = from_address();
            dispatch.emit(Action::Load(Box::new(document), notice));
        })
    });
    // An effect could run after a reload has begun.
    use_memo(same(&state.document), |document| writer.follow(document, state.change));
}
