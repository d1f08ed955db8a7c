//! One session, for the npm package to call.

use std::cell::RefCell;

use manglescope::Session;
use manglescope_json::{File, Unit};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
}

/// One job, with the binaries that it searches.
#[wasm_bindgen]
#[derive(Default)]
pub struct Call {
    files: Vec<(String, Vec<u8>)>,
}

#[wasm_bindgen]
impl Call {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: String, bytes: Vec<u8>) {
        self.files.push((name, bytes));
    }

    /// Gives the answer or throws the failure, each as JSON.
    pub fn run(self, job: &str, input: &str) -> Result<String, String> {
        let files: Vec<_> = self.files.iter().map(|(name, bytes)| File { name, bytes }).collect();
        SESSION
            .with_borrow_mut(|session| {
                manglescope_json::call(session, job, input, &files, Unit::Utf16)
            })
            .map_err(|failure| failure.to_json())
    }
}

fn main() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}
