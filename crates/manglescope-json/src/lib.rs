//! The JSON that the command prints, and the same jobs as calls for other languages.
//!
//! docs/command.md has the keys of the answers, and docs/bindings.md those of the arguments. They are
//! the stable part: the Rust names here serve only the command and the bindings.

pub mod demangle;
pub mod explain;
mod failure;
mod jobs;
pub mod mangle;
#[cfg(feature = "native")]
pub mod native;
mod offsets;

pub use failure::{Failure, Fault};
pub use jobs::{File, call, diagnose, read_binary};
pub use offsets::Unit;

/// Far more than input within the limits needs, whatever the platform gives a thread.
pub const STACK_BYTES: usize = 256 << 20;

/// The text of a file, in UTF-8 or as its byte-order mark says.
pub fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// A line without the quotes or the linker's decoration around its symbol.
pub fn symbol(line: &str) -> &str {
    manglescope::scan::lone_symbol(line).map_or(line.trim(), |symbol| &line[symbol])
}
