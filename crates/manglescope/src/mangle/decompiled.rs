//! A prototype as IDA, Ghidra, Binary Ninja or radare2 shows it.
//!
//! ```text
//! __int64 __fastcall Loom::weave(const Loom *__hidden this, int a2)
//! sym.imp.Loom::weave(int)
//! ```

use std::ops::Range;

use crate::demangled::Outline;

/// radare2 says in these where it found a name.
const FLAG_SPACES: [&str; 5] = ["sym.", "imp.", "dbg.", "reloc.", "method."];

/// The C++ of a decompiler's prototype, or `None` for other text. What is dropped becomes blanks,
/// so that positions stay.
pub(super) fn as_cxx(text: &str) -> Option<String> {
    let prototype = text.trim_end().trim_end_matches(';');
    if prototype.trim_start().contains(['\n', ';', '{']) {
        return None;
    }
    let (mut dropped, mut is_const) = (Vec::from_iter(flag_spaces(prototype)), false);
    let outline = Outline::of(prototype);
    let parameters = prototype.len() - outline.signature.len();
    if let Some(this) = this_parameter(outline.signature) {
        let ty = this.split('*').next()?;
        is_const = ty.starts_with("const ") || ty.trim_end().ends_with(" const");
        dropped.push(parameters + 1..parameters + 1 + this.len());
        // A decompiler gives a result to constructors and destructors too.
        if outline.is_constructor() || outline.is_destructor() {
            dropped.push(0..outline.scopes.first()?.name.as_ptr().addr() - text.as_ptr().addr());
        }
    }
    if dropped.is_empty() {
        return None;
    }
    dropped.extend(prototype.find("__noreturn").map(|at| at..at + "__noreturn".len()));
    let mut cxx = prototype.to_owned();
    for span in dropped {
        cxx.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    Some(cxx + if is_const && prototype.ends_with(')') { " const" } else { "" })
}

/// The `sym.imp.` before a name.
fn flag_spaces(prototype: &str) -> Option<Range<usize>> {
    let head = prototype.split('(').next()?;
    let start = head.trim_end().rfind([' ', '*', '&', '\n']).map_or(0, |at| at + 1);
    let mut rest = &head[start..];
    while let Some(after) = FLAG_SPACES.iter().find_map(|space| rest.strip_prefix(space)) {
        rest = after;
    }
    Some(start..head.len() - rest.len()).filter(|span| !span.is_empty())
}

/// A first parameter that is a pointer named `this`, which C++ does not allow, with its comma.
fn this_parameter(signature: &str) -> Option<&str> {
    let parameters = signature.strip_prefix('(')?;
    let (before, after) = parameters.split_once("this")?;
    let is_pointer = before
        .rsplit_once('*')?
        .1
        .split_whitespace()
        .all(|own| own == "const" || own == "__hidden");
    let is_first = before.rsplit('>').next().is_some_and(|outside| !outside.contains(','));
    let rest = after.trim_start();
    let rest = if rest.starts_with(')') { rest } else { rest.strip_prefix(',')? };
    (is_pointer && is_first).then(|| &parameters[..parameters.len() - rest.len()])
}
