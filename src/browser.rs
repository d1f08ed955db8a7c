//! Small typed doors to the browser.

use std::ops::Range;

use gloo::utils::{document_element, window};
use js_sys::{JsString, Promise, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Element, Event, FileReader, HtmlElement};
use yew::NodeRef;

use crate::text::parse_span;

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

/// Even 0 lets the page have a turn.
pub async fn sleep(milliseconds: i32) {
    let timer = Promise::new(&mut |resolve, _| {
        window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds).ok();
    });
    JsFuture::from(timer).await.ok();
}

/// Waits until the next frame has been laid out and painted.
pub async fn next_frame() {
    let start = Promise::new(&mut |resolve, _| drop(window().request_animation_frame(&resolve)));
    JsFuture::from(start).await.ok();
    sleep(0).await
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

/// The text of a file. The browser heeds a byte-order mark, and has U+FFFD for bad bytes.
pub async fn read_file(file: &Blob) -> Option<String> {
    let reader = FileReader::new().ok()?;
    let end = Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
    reader.read_as_text(file).ok()?;
    JsFuture::from(end).await.ok()?;
    Some(copied_in_parts(&reader.result().ok()?.dyn_into().ok()?).await)
}

/// A string comes into the module a character at a time, so a long one gets a task for each part.
async fn copied_in_parts(whole: &JsString) -> String {
    const PART_UNITS: u32 = 1 << 20;
    const HIGH_SURROGATES: Range<u32> = 0xd800..0xdc00;
    let length = whole.length();
    let (mut text, mut start) = (String::with_capacity(length as usize), 0);
    while start < length {
        let mut end = length.min(start + PART_UNITS);
        end += u32::from(HIGH_SURROGATES.contains(&(whole.char_code_at(end - 1) as u32)));
        text += &String::from(whole.slice(start, end));
        start = end;
        if length > PART_UNITS {
            sleep(0).await;
        }
    }
    text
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
