//! Requests and responses, to and from static/engine.js.

use std::rc::{Rc, Weak};

use js_sys::{Array, Function, Uint8Array};
use manglescope_protocol::{Ask, Progress, Request, Response};
use postcard::ser_flavors::Flavor;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;

use crate::browser::sleep;

/// More than this takes milliseconds to copy or to decode.
const LARGE_BYTES: usize = 256 << 10;
/// About how much larger an answer is in memory than as postcard.
const DECODED_TO_ENCODED: usize = 3;
/// An answer that needs more than this is mostly one string, which makes its own room.
const MOST_RESERVED_BYTES: usize = 24 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = askEngine)]
    fn ask_engine(parts: &Array, is_urgent: bool, listener: &Closure<dyn Fn(RawNews)>) -> Function;

    type RawNews;
    #[wasm_bindgen(method, getter)]
    fn response(this: &RawNews) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn failure(this: &RawNews) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn done(this: &RawNews) -> usize;
    #[wasm_bindgen(method, getter)]
    fn all(this: &RawNews) -> usize;
}

const PLAIN: &str = "requests are plain data";
pub const GARBLED: &str = "The engine gave an answer that cannot be read";

/// What becomes of a request. Only `Working` is followed by more.
pub enum News<T> {
    /// It is taking long enough to notice.
    Working(Option<Progress>),
    Answered(T),
    /// A sentence without its full stop. The next request gets a new worker.
    Failed(String),
}

type Listener = dyn Fn(News<Response>);

/// A request that is on its way. Dropping this withdraws it, and soon stops the work.
pub struct Pending {
    withdraw: Function,
    _closure: Closure<dyn Fn(RawNews)>,
    /// News that is still being decoded holds this only weakly.
    _listener: Rc<Listener>,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.withdraw.call0(&JsValue::NULL).ok();
    }
}

/// Sends a request. The listener is never called before this returns.
pub fn ask<R: Ask>(request: R, listener: impl Fn(News<R::Answer>) + 'static) -> Pending {
    ask_any(request.into(), typed::<R>(listener))
}

/// The same for a request of any kind.
pub fn ask_any(request: Request, listener: Rc<Listener>) -> Pending {
    // Most other work is about the last analysis, and must not keep a newer text waiting.
    let is_urgent = matches!(request, Request::Analyze(_));
    send(encoded(&request), None, is_urgent, listener)
}

/// The same for a request whose last field is empty bytes, with those of `file` in their place. The
/// worker joins the two, so a large file neither holds up the page nor enters its memory.
pub fn ask_with_bytes<R: Ask>(
    request: R,
    file: &Blob,
    listener: impl Fn(News<R::Answer>) + 'static,
) -> Pending {
    // In postcard, bytes follow their count.
    let mut start = encoded(&request.into());
    start.last.pop();
    start.last.extend(postcard::to_stdvec(&(file.size() as usize)).expect(PLAIN));
    send(start, Some(file), false, typed::<R>(listener))
}

/// A request as postcard. Each long text in it is a part of its own, and so is copied only once.
#[derive(Default)]
struct Parts {
    earlier: Array,
    last: Vec<u8>,
}

impl Parts {
    fn end_part(&mut self) {
        self.earlier.push(&Uint8Array::from(&std::mem::take(&mut self.last)[..]));
    }
}

impl Flavor for Parts {
    type Output = Self;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.last.push(byte);
        Ok(())
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if bytes.len() > LARGE_BYTES {
            self.end_part();
            self.earlier.push(&Uint8Array::from(bytes));
        } else {
            self.last.extend_from_slice(bytes);
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Self> {
        Ok(self)
    }
}

fn encoded(request: &Request) -> Parts {
    postcard::serialize_with_flavor(request, Parts::default()).expect(PLAIN)
}

fn typed<R: Ask>(listener: impl Fn(News<R::Answer>) + 'static) -> Rc<Listener> {
    Rc::new(move |news| {
        listener(match news {
            News::Working(progress) => News::Working(progress),
            News::Failed(reason) => News::Failed(reason),
            News::Answered(response) => {
                R::answer(response).map_or(News::Failed(GARBLED.into()), News::Answered)
            }
        })
    })
}

fn send(mut parts: Parts, file: Option<&Blob>, is_urgent: bool, listener: Rc<Listener>) -> Pending {
    parts.end_part();
    if let Some(file) = file {
        parts.earlier.push(file);
    }
    let weak = Rc::downgrade(&listener);
    let closure = Closure::new(move |raw| spawn_local(deliver(raw, weak.clone())));
    let withdraw = ask_engine(&parts.earlier, is_urgent, &closure);
    Pending { withdraw, _closure: closure, _listener: listener }
}

async fn deliver(raw: RawNews, listener: Weak<Listener>) {
    let news = if let Some(bytes) = raw.response() {
        decode(&bytes).await.map_or(News::Failed(GARBLED.into()), News::Answered)
    } else if let Some(reason) = raw.failure() {
        News::Failed(reason)
    } else {
        News::Working((raw.all() > 0).then(|| Progress { done: raw.done(), all: raw.all() }))
    };
    if let Some(listener) = listener.upgrade() {
        listener(news);
    }
}

/// For a large answer, making room, decoding and drawing are a task each.
async fn decode(bytes: &[u8]) -> Option<Response> {
    let is_large = bytes.len() > LARGE_BYTES;
    if is_large {
        // Memory is slow to grow, and slow again when it is first written.
        let room = MOST_RESERVED_BYTES.min(DECODED_TO_ENCODED * bytes.len());
        drop(std::hint::black_box(vec![1u8; room]));
        sleep(0).await;
    }
    let response = postcard::from_bytes(bytes).ok();
    if is_large {
        sleep(0).await;
    }
    response
}
