//! Any fragment gives a document, and that document's link gives it again.

#![no_main]
#![allow(dead_code, reason = "the page uses more of its modules than this does")]

#[path = "../../src/document.rs"]
mod document;
#[path = "../../src/permalink/mod.rs"]
mod permalink;
#[path = "../../src/text.rs"]
mod text;

/// The page's own module needs a browser.
mod examples {
    pub const FIRST_DIFF: [&str; 2] = ["_Z1fi", "_Z1fl"];

    pub fn starter(_: manglescope_protocol::Language) -> &'static str {
        "void f();"
    }
}

/// So does this one, which only opening a row of Targets asks.
mod targets {
    pub mod sides {
        use crate::document::{Document, Row};

        pub struct Program;

        impl Program {
            pub fn of(_: &Document) -> Self {
                Self
            }
        }

        pub fn row_options(
            page: &Document,
            _: Program,
            row: &Row,
        ) -> manglescope_protocol::Options {
            page.options_for(row)
        }
    }
}

libfuzzer_sys::fuzz_target!(|fragment: &str| {
    let (document, _) = permalink::read(fragment);
    assert_eq!(permalink::read(&permalink::write(&document)), (document, None));
});
