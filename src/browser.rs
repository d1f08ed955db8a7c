//! Small typed doors to the browser.

use std::ops::Range;

use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};
use yew::NodeRef;

/// The value of a `data-span` attribute. One listener on a container then serves all that is in it.
pub fn span_attribute(span: &Range<usize>) -> String {
    format!("{}-{}", span.start, span.end)
}

/// The `data-span` of an element or of its nearest ancestor that has one.
pub fn span_of(element: &Element) -> Option<Range<usize>> {
    let value = element.closest("[data-span]").ok()??.get_attribute("data-span")?;
    let (start, end) = value.split_once('-')?;
    Some(start.parse().ok()?..end.parse().ok()?)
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
        && wasm_bindgen_futures::JsFuture::from(window().navigator().clipboard().write_text(text))
            .await
            .is_ok()
}

/// The text of a file, with U+FFFD for bytes that are not UTF-8.
pub async fn read_file(file: &web_sys::File) -> Option<String> {
    // A string from JavaScript would be copied a character at a time.
    let buffer = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await.ok()?;
    let text = String::from_utf8(js_sys::Uint8Array::new(&buffer).to_vec());
    Some(text.unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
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
