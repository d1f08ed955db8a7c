//! Requests and responses, to and from static/engine.js.

use std::cell::Cell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use js_sys::{Array, Function, Uint8Array};
use manglescope_protocol::{Ask, Progress, Request, Response};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::browser::bytes_of;

use crate::browser::now;

/// About how much larger an answer is in memory than as postcard.
const DECODED_TO_ENCODED: usize = 3;
const DECODING_MILLISECONDS: f64 = 8.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = askEngine)]
    fn ask_engine(request: Uint8Array, listener: &Closure<dyn Fn(RawNews)>) -> Function;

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

const GARBLED: &str = "The engine gave an answer that cannot be read";

/// What becomes of a request. Only `Working` is followed by more.
pub enum News<T> {
    /// It is taking long enough to notice.
    Working(Option<Progress>),
    Answered(T),
    /// A sentence without its full stop. The next request gets a new worker.
    Failed(String),
}

/// A request that is on its way. Dropping this withdraws it, and soon stops the work.
pub struct Pending {
    withdraw: Function,
    _listener: Closure<dyn Fn(RawNews)>,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.withdraw.call0(&JsValue::NULL).ok();
    }
}

/// Sends a request. The listener is never called before this returns.
pub fn ask<R: Ask>(request: R, listener: impl Fn(News<R::Answer>) + 'static) -> Pending {
    send(Uint8Array::from(&encoded(&request.into())[..]), typed::<R>(listener))
}

/// The same for a request whose last field is empty bytes, with those of `file` in their place. The
/// browser joins the two, so a large file neither holds up the page nor enters its memory.
pub async fn ask_with_bytes<R: Ask>(
    request: R,
    file: &Blob,
    listener: impl Fn(News<R::Answer>) + 'static,
) -> Option<Pending> {
    // In postcard, bytes follow their count.
    let mut start = encoded(&request.into());
    start.pop();
    start.extend(postcard::to_stdvec(&(file.size() as usize)).ok()?);
    let parts = Array::of2(&Uint8Array::from(&start[..]), file);
    let whole = bytes_of(&Blob::new_with_blob_sequence(&parts).ok()?).await?;
    Some(send(whole, typed::<R>(listener)))
}

fn encoded(request: &Request) -> Vec<u8> {
    postcard::to_stdvec(request).expect("requests are plain data")
}

fn typed<R: Ask>(listener: impl Fn(News<R::Answer>) + 'static) -> Box<dyn Fn(News<Response>)> {
    Box::new(move |news| {
        listener(match news {
            News::Working(progress) => News::Working(progress),
            News::Failed(reason) => News::Failed(reason),
            News::Answered(response) => {
                R::answer(response).map_or(News::Failed(GARBLED.into()), News::Answered)
            }
        })
    })
}

fn send(request: Uint8Array, listener: Box<dyn Fn(News<Response>)>) -> Pending {
    let (listener, delivery) = (Rc::<dyn Fn(News<Response>)>::from(listener), Cell::new(None));
    let listener = Closure::new(move |raw: RawNews| {
        let (started, news) = (now(), decoded(&raw));
        if now() - started < DECODING_MILLISECONDS {
            return listener(news);
        }
        // What took long to read takes long to draw, and the page gets a turn between the two.
        let listener = listener.clone();
        delivery.set(Some(Timeout::new(0, move || listener(news))));
    });
    Pending { withdraw: ask_engine(request, &listener), _listener: listener }
}

fn decoded(raw: &RawNews) -> News<Response> {
    if let Some(bytes) = raw.response() {
        // Memory that grows once is far quicker than memory that grows with each allocation.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(DECODED_TO_ENCODED * bytes.len())));
        postcard::from_bytes(&bytes).map_or(News::Failed(GARBLED.into()), News::Answered)
    } else if let Some(reason) = raw.failure() {
        News::Failed(reason)
    } else {
        News::Working((raw.all() > 0).then(|| Progress { done: raw.done(), all: raw.all() }))
    }
}
