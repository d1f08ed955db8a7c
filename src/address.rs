//! Keeps the address and the state in step.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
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

/// Browsers keep about this many entries.
const MOST_UNLINKED: usize = 50;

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
    /// The one since.
    waiting: RefCell<Option<(Rc<Document>, Change)>>,
    /// The latest documents that were too long for the address, each with the number that its entry
    /// in the browser's history holds instead.
    unlinked: RefCell<VecDeque<(f64, Rc<Document>)>>,
}

impl Writer {
    fn write(&self, document: &Rc<Document>, change: Change) {
        let (last_change, _) = self.written.get();
        self.written.set((if change == Change::Looked { last_change } else { change }, now()));
        let (state, address) = (self.keep_unlinked(document), Some(address(document)));
        if state.is_null() && address == window().location().href().ok() {
            return self.written.set((last_change, now()));
        }
        // A refusal leaves the address behind, and Share still gives the right link.
        let _ = if change == Change::Looked || [last_change, change] == [Change::Typed; 2] {
            history().replace_state_with_url(&state, "", address.as_deref())
        } else {
            history().push_state_with_url(&state, "", address.as_deref())
        };
    }

    /// The state for a document's entry in the browser's history.
    fn keep_unlinked(&self, document: &Rc<Document>) -> JsValue {
        if permalink::fits(document) {
            return JsValue::NULL;
        }
        // Entries outlive a reload, so a counter would come round again.
        let number = js_sys::Math::random();
        let mut unlinked = self.unlinked.borrow_mut();
        unlinked.truncate(MOST_UNLINKED - 1);
        unlinked.push_front((number, document.clone()));
        number.into()
    }

    /// The document of the entry that the browser has come to.
    fn arrive(&self) -> Action {
        let number = history().state().ok().and_then(|state| state.as_f64());
        let (document, notice) =
            match self.unlinked.borrow().iter().find(|own| Some(own.0) == number) {
                Some((_, document)) => (Document::clone(document), None),
                None => from_address(),
            };
        Action::Load(Box::new(document), notice)
    }

    fn flush(&self) {
        if let Some((document, change)) = self.waiting.take() {
            self.write(&document, change)
        }
    }

    /// Dropping the result cancels a write that had to wait.
    fn follow(
        self: Rc<Self>,
        document: &Rc<Document>,
        change: Change,
    ) -> Option<(Timeout, EventListener)> {
        let earlier = self.waiting.take();
        // A frame shares its host's history, and a reload should bring its example back.
        if change == Change::Loaded || document.is_embedded {
            self.written.set((change, 0.0));
            return None;
        }
        if let Some((earlier, how)) =
            earlier.filter(|(_, how)| *how != change || change == Change::Chosen)
        {
            self.write(&earlier, how);
        }
        self.waiting.replace(Some((document.clone(), change)));
        let is_long = permalink::fits(document) && document.text_bytes() > AT_ONCE_BYTES;
        let is_soon = now() - self.written.get().1 < PAUSE_MILLISECONDS.into();
        let delay = match change {
            Change::Typed | Change::Looked if is_long || is_soon => PAUSE_MILLISECONDS,
            _ if is_long => 0,
            _ => {
                self.flush();
                return None;
            }
        };
        let writer = self.clone();
        let leaving = EventListener::new(&window(), "pagehide", move |_| {
            writer.waiting.borrow().as_ref().and_then(|(document, _)| keep_for_reload(document));
        });
        Some((Timeout::new(delay, move || self.flush()), leaving))
    }
}

#[hook]
pub fn use_address(state: &State, dispatch: &Dispatch) {
    let (writer, dispatch) = (use_ref(Writer::default), dispatch.clone());
    let reader = writer.clone();
    use_ref(move || {
        EventListener::new(&window(), "popstate", move |_| dispatch.emit(reader.arrive()))
    });
    // An effect could run after a reload has begun.
    use_memo(same(&state.document), |document| writer.follow(document, state.change));
}
