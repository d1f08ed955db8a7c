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
    #[wasm_bindgen(js_name = takeRequest)]
    fn take_request() -> Vec<u8>;
    #[wasm_bindgen(js_name = giveResponse)]
    fn give_response(response: &[u8]);
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: usize, all: usize);
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

thread_local! {
    static SESSION: RefCell<Session> =
        Session::with_progress(|progress| report_progress(progress.done, progress.all)).into();
}

/// Answers one request. It has no parameters or result, so that it can be called without
/// wasm-bindgen's wrapper: see static/worker.js.
#[wasm_bindgen]
pub fn serve() {
    let request = postcard::from_bytes(&take_request()).expect("the page is of the same release");
    let response = SESSION.with_borrow_mut(|session| session.answer(request));
    give_response(&postcard::to_stdvec(&response).expect("answers are plain data"));
}

fn main() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}
