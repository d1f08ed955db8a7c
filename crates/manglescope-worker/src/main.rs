//! One session, for static/worker.js to call.

use std::cell::RefCell;

use manglescope::Session;
use wasm_bindgen::prelude::*;

/// An allocator made for small WebAssembly modules.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: usize, all: usize);
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

thread_local! {
    static SESSION: RefCell<Session> =
        Session::with_progress(|progress| report_progress(progress.done, progress.all)).into();
}

/// Answers a request. Both are in postcard.
#[wasm_bindgen]
pub fn answer(request: Vec<u8>) -> Result<Vec<u8>, JsError> {
    let decoded = postcard::from_bytes(&request)?;
    // A request can hold a whole library.
    drop(request);
    Ok(postcard::to_stdvec(&SESSION.with_borrow_mut(|session| session.answer(decoded)))?)
}

fn main() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}
