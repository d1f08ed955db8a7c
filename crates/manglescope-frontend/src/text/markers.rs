//! Line markers, by which preprocessed output tells what file each part came from.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lexer::{Class, Token};
use super::preprocess::Pass;
use crate::failure::Span;
use crate::headers::normalized;
use crate::sources::{Marker, Role};

#[derive(Default)]
pub(super) struct Markers {
    /// Whether the text at hand is from a header whose declarations are built in, and is skipped.
    pub is_in_built_in_header: bool,
    /// GCC also flags a system header's macro in another file, so a file's first marker decides.
    files: FxHashMap<Arc<str>, Role>,
}

/// Whether a path leads into a C++ standard library, or to a compiler's intrinsics.
fn is_built_in(path: &str) -> bool {
    ["/c++/", "/VC/Tools/MSVC/", "/VC/include/"].iter().any(|part| path.contains(part))
        || ["intrin.h", "/arm_neon.h"].iter().any(|end| path.ends_with(end))
}

impl Pass<'_> {
    /// marker: line (path flag*)?
    pub fn line_marker(&mut self, operands: &[Token], span: Span) {
        let Some(line) = operands.first().and_then(|number| number.text.parse::<u32>().ok()) else {
            return;
        };
        let sources = &self.output.sources;
        let mut own_path = sources.place(span.start).path;
        let mut role = sources.role(span.start);
        if let Some(path) = operands.get(1).filter(|path| path.class == Class::String) {
            let path: Arc<str> = normalized(path.text.trim_matches('"')).into();
            // Microsoft's compiler writes no flags.
            let is_system =
                operands[2..].iter().any(|flag| flag.is("3")) || path.contains("/Windows Kits/");
            let first = if self.markers.files.is_empty() {
                Role::Main
            } else if is_system || self.headers.only_named {
                Role::Background
            } else {
                Role::Included
            };
            role = *self.markers.files.entry(path.clone()).or_insert(first);
            self.markers.is_in_built_in_header =
                is_built_in(&path) && (role == Role::Background || path.contains("/VC/"));
            if path.contains("/c++/v1/") && !self.state.macros.has("_LIBCPP_VERSION") {
                let message = "this was preprocessed with libc++: choose that standard library";
                self.note(message.into(), 0..0);
            }
            own_path = Some(path);
        }
        self.output.sources.mark(Marker {
            offset: span.end,
            path: own_path,
            line: line as usize,
            role,
        });
    }
}
