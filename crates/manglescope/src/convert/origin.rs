//! The options under which a symbol was written, which it shows only in part.

use manglescope_frontend::{SourceCache, raise};

use super::{Decoded, Marks};
use crate::{Label, Language, Options, Scheme, Stdlib};
use manglescope_vocabulary::target::Compiler;

/// Options under which a symbol's declaration gives that symbol.
pub(crate) struct Origin {
    pub options: Options,
    /// Which of the declaration's symbols it is.
    pub label: Label,
    /// Whether it gives the very bytes, and not only what a compiler would write for them.
    pub is_exact: bool,
}

impl Origin {
    /// The error is why no declaration gives the symbol.
    pub fn of(
        decoded: &Decoded,
        hint: &Options,
        library: &mut SourceCache,
    ) -> Result<Self, String> {
        let (mut inexact, mut reason, mut usual_form) = (None, None, None);
        for options in candidates(decoded, hint) {
            let symbols = match raise(decoded.given(&options), None, library) {
                Ok(mangled) => mangled.entities.into_iter().flat_map(|entity| entity.symbols),
                Err(error) => {
                    reason.get_or_insert(error);
                    continue;
                }
            };
            for symbol in symbols {
                let is_exact = symbol.text == decoded.symbol;
                let origin = || Self { options: options.clone(), label: symbol.kind, is_exact };
                if is_exact {
                    return Ok(origin());
                }
                let usual = usual_form.get_or_insert_with(|| decoded.usual_form());
                let own = || Decoded::new(&symbol.text).ok()?.usual_form();
                if inexact.is_none() && usual.is_some() && *usual == own() {
                    inexact = Some(origin());
                }
            }
        }
        inexact.ok_or_else(|| {
            reason.unwrap_or_else(|| {
                "its declaration, as far as it shows that, does not give it back".into()
            })
        })
    }
}

/// The likeliest first. They stay as near to `hint` as the symbol allows.
pub(crate) fn candidates(decoded: &Decoded, hint: &Options) -> Vec<Options> {
    let marks = Marks::of(decoded);
    let is_msvc = decoded.scheme == Scheme::Msvc;
    let vector = marks.vectors.first();
    let usual = match (is_msvc, marks.pointer_bytes) {
        (false, _) => vector.map_or("x86_64-linux-gnu", |vector| vector.home),
        (true, _) if vector.is_some() => "aarch64-pc-windows-msvc",
        (true, Some(4)) => "i686-pc-windows-msvc",
        (true, _) => "x86_64-pc-windows-msvc",
    };
    let mut near = hint.in_language(Language::Cxx);
    near.choices.clear();
    let mut all = Vec::new();
    all.extend((hint.target.is_msvc() == is_msvc && marks.suits_width(hint)).then_some(near));
    all.extend(Options::for_target(usual));
    if !is_msvc && let Some(usual) = all.last().cloned() {
        // Before Clang 18, a scalable vector took no slot.
        let older = vector.map(|_| Compiler::clang(17));
        for compiler in [Compiler::gcc(16)].into_iter().chain(older) {
            let mut options = usual.clone();
            options.compiler = compiler;
            all.push(options);
        }
    }
    for options in &mut all {
        if !marks.suits_library(options.effective_stdlib()) {
            let library =
                marks.library.unwrap_or(if is_msvc { Stdlib::Msvc } else { Stdlib::Libstdcxx });
            options.stdlib = (library != options.target.default_stdlib()).then_some(library);
        }
        if !marks.suits_bf16(options) {
            options.bf16 = marks.bf16;
        }
    }
    all.dedup();
    all
}
