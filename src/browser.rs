//! Small typed doors to the browser.

use std::ops::Range;

use gloo::utils::{document_element, window};
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Element, Event, FileReader, HtmlElement};
use yew::NodeRef;

pub use crate::text::{parse_span, span_attribute};

/// The `data-span` of an element or of its nearest ancestor that has one. One listener on a container
/// then serves all that is in it.
pub fn span_of(element: &Element) -> Option<Range<usize>> {
    parse_span(&element.closest("[data-span]").ok()??.get_attribute("data-span")?)
}

/// The `data-span` at which an event happened.
pub fn span_at(event: &Event) -> Option<Range<usize>> {
    span_of(event.target()?.dyn_ref()?)
}

/// Milliseconds on a steady clock.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

/// Puts text on the clipboard, and tells whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    // Outside a secure context there is no clipboard object to call.
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

/// The bytes of a file, which stay outside the module's memory.
pub async fn bytes_of(blob: &Blob) -> Option<Uint8Array> {
    Some(Uint8Array::new(&JsFuture::from(blob.array_buffer()).await.ok()?))
}

/// A text file in UTF-8. The browser heeds a byte-order mark, and has U+FFFD for bad bytes.
pub async fn as_utf8(file: &Blob) -> Option<Blob> {
    let reader = FileReader::new().ok()?;
    let end = Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
    reader.read_as_text(file).ok()?;
    JsFuture::from(end).await.ok()?;
    let text = reader.result().ok().filter(JsValue::is_string)?;
    Blob::new_with_str_sequence(&Array::of1(&text)).ok()
}

/// The text of a file.
pub async fn read_file(file: &Blob) -> Option<String> {
    // A string from JavaScript would be copied a character at a time.
    String::from_utf8(bytes_of(&as_utf8(file).await?).await?.to_vec()).ok()
}

/// The first element inside a node that a selector matches.
pub fn find(node: &NodeRef, selector: &str) -> Option<HtmlElement> {
    node.cast::<Element>()?.query_selector(selector).ok()??.dyn_into().ok()
}

/// Keeps a preference in this browser. Where storage is forbidden, it lasts until a reload.
pub fn remember(key: &str, value: &str) {
    if let Ok(Some(storage)) = window().local_storage() {
        storage.set_item(key, value).ok();
    }
}

/// What [`remember`] kept.
pub fn recall(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

/// Whether the page is dark, by the user's choice or else by the system's.
pub fn is_dark() -> bool {
    let query = || window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let chosen = document_element().get_attribute("data-theme");
    chosen.map_or_else(|| query().is_some_and(|query| query.matches()), |theme| theme == "dark")
}
