//! From symbols to text, and back to symbols.

use std::cell::Cell;

use crate::foreign::Foreign;
use crate::grammar::{Silent, Sink};
use crate::model::{Arena, Encoded, NodeId};
use crate::print::{Output, fold, shorten};
use crate::{Error, Omit, itanium, limits, msvc};

/// A way of mangling names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scheme {
    Itanium,
    Msvc,
}

impl Scheme {
    /// The scheme that `symbol` begins like. The rest of it may still be wrong.
    pub fn of(symbol: &str) -> Option<Self> {
        if itanium::is_symbol(symbol) {
            Some(Self::Itanium)
        } else {
            msvc::is_symbol(symbol).then_some(Self::Msvc)
        }
    }

    /// Text with no prefix of a scheme can only be a type, as `typeid` names it.
    pub fn to_read(symbol: &str) -> Self {
        Self::of(symbol).unwrap_or(if symbol.starts_with('.') { Self::Msvc } else { Self::Itanium })
    }

    /// Resets `arena` and reads the whole of `symbol` into it.
    pub fn decode(self, symbol: &str, arena: &mut Arena) -> Result<NodeId, Error> {
        self.report(symbol, arena, &mut Silent::sink())
    }

    /// The same, telling `sink` of each rule.
    pub(crate) fn report(
        self,
        symbol: &str,
        arena: &mut Arena,
        sink: &mut impl Sink,
    ) -> Result<NodeId, Error> {
        if symbol.len() > limits::SYMBOL_BYTES {
            return Err(Error::too_long(0..symbol.len()));
        }
        arena.reset(symbol);
        match self {
            Self::Itanium => itanium::decode(symbol, arena, sink),
            Self::Msvc => msvc::decode(symbol, arena, sink),
        }
        .map_err(|error| match symbol.find('\n') {
            Some(at) => Error::new("the symbol is broken across lines: join them", at..at + 1),
            None => Foreign::of(symbol).map_or(error, |foreign| foreign.refusal(symbol)),
        })
    }

    pub fn print(self, arena: &Arena, node: NodeId, style: Style, out: &mut Output) {
        match self {
            Self::Itanium => itanium::print(arena, node, style, out),
            Self::Msvc => msvc::print(arena, node, style, Omit::empty(), out),
        }
    }

    pub fn encode(self, arena: &Arena, node: NodeId) -> Result<Encoded, Error> {
        match self {
            Self::Itanium => itanium::encode(arena, node),
            Self::Msvc => msvc::encode_in_full(arena, node),
        }
    }
}

/// How demangled text is spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// As llvm-cxxfilt 22 and llvm-undname 22 spell it.
    #[default]
    Llvm,
    /// With `std::string`, and without default arguments, inline namespaces and ABI tags.
    Readable,
    /// [`Style::Readable`], with long lists on indented lines.
    Folded,
    /// A function's name without its parameters and result.
    NameOnly,
}

/// A page is better off smaller.
const TAKES_SHORT_CUTS: bool = !cfg!(target_arch = "wasm32");

/// Demangles many symbols with the same memory.
///
/// ```
/// # use manglescope_symbols as manglescope;
/// use manglescope::{Demangler, Style};
///
/// let mut demangler = Demangler::new(Style::Readable);
/// assert_eq!(demangler.demangle("_Z3sumRKSt6vectorIiSaIiEE")?, "sum(std::vector<int> const&)");
/// # Ok::<(), manglescope::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Demangler {
    style: Style,
    omit: Omit,
    arena: Arena,
    itanium: itanium::direct::Memory,
    msvc: msvc::direct::Tables,
    out: Output,
    /// Whether the last text is in `itanium`, not in `out`.
    is_direct: bool,
}

impl Demangler {
    pub fn new(style: Style) -> Self {
        Self { style, ..Self::default() }
    }

    /// The same demangler, with these parts left out of each text.
    pub fn omitting(self, omit: Omit) -> Self {
        Self { omit, ..self }
    }

    /// The text of one whole symbol of either scheme, or of a bare Itanium type such as `PKc`.
    /// Rust's symbols are read too.
    pub fn demangle(&mut self, symbol: &str) -> Result<&str, Error> {
        self.read(symbol)?;
        Ok(self.text())
    }

    /// Makes the text that [`Self::text`] then gives.
    #[inline]
    pub(crate) fn read(&mut self, symbol: &str) -> Result<(), Error> {
        self.is_direct = false;
        if Foreign::demangled(symbol).is_some_and(|foreign| self.print_foreign(foreign, symbol)) {
            return Ok(());
        }
        if !self.print_directly(symbol) {
            self.print_from_model(symbol)?;
        }
        if matches!(self.style, Style::Readable | Style::Folded) {
            self.make_readable(symbol)?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn text(&self) -> &str {
        if TAKES_SHORT_CUTS && self.is_direct { self.itanium.text() } else { &self.out.text }
    }

    #[cold]
    fn print_foreign(&mut self, foreign: Foreign, symbol: &str) -> bool {
        // Every style but LLVM's leaves out Rust's hashes.
        let style = if self.omit.contains(Omit::RUST_HASH) { Style::Readable } else { self.style };
        foreign.text(symbol, style).map(|text| self.out.text = text).is_some()
    }

    /// Whether the symbol was an everyday one, which needs no model.
    #[inline]
    fn print_directly(&mut self, symbol: &str) -> bool {
        let Self { arena, out, .. } = self;
        if !TAKES_SHORT_CUTS || self.style == Style::NameOnly {
            false
        } else if symbol.starts_with('?') {
            self.omit.is_empty() && msvc::direct::demangle(symbol, arena, &mut self.msvc, out)
        } else {
            self.is_direct = itanium::direct::demangle(symbol, &mut self.itanium);
            self.is_direct
        }
    }

    #[inline(never)]
    fn print_from_model(&mut self, symbol: &str) -> Result<(), Error> {
        let Self { arena, style, omit, out, .. } = self;
        let scheme = Scheme::to_read(symbol);
        let root = scheme.decode(symbol, arena)?;
        out.restart(arena.len());
        match scheme {
            Scheme::Itanium => itanium::print(arena, root, *style, out),
            Scheme::Msvc => msvc::print(arena, root, *style, *omit, out),
        }
        out.check(symbol)
    }

    #[inline(never)]
    fn make_readable(&mut self, symbol: &str) -> Result<(), Error> {
        let mut text = shorten(self.text());
        if self.style == Style::Folded {
            text = fold(&text).ok_or_else(|| Error::too_much_text(0..symbol.len()))?;
        }
        (self.out.text, self.is_direct) = (text, false);
        Ok(())
    }
}

/// The text of one symbol, as LLVM spells it.
///
/// ```
/// # use manglescope_symbols as manglescope;
/// assert_eq!(manglescope::demangle("_ZN4farm4tillEid")?, "farm::till(int, double)");
/// # Ok::<(), manglescope::Error>(())
/// ```
pub fn demangle(symbol: &str) -> Result<String, Error> {
    /// The memory of a larger symbol or text is not kept for the next call.
    const KEPT_BYTES: usize = 64 << 10;
    thread_local!(static KEPT: Cell<Option<Box<Demangler>>> = const { Cell::new(None) });

    // A thread that is ending has no locals left, and may still want a backtrace.
    let mut demangler = KEPT.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let text = demangler.demangle(symbol).map(str::to_owned);
    if symbol.len().max(demangler.out.text.capacity()) <= KEPT_BYTES {
        let _ = KEPT.try_with(|kept| kept.set(Some(demangler)));
    }
    text
}

/// Decodes a symbol and encodes it again, which gives the same bytes.
pub fn remangle(symbol: &str) -> Result<String, Error> {
    let (scheme, mut arena) = (Scheme::to_read(symbol), Arena::default());
    let root = scheme.decode(symbol, &mut arena)?;
    Ok(scheme.encode(&arena, root)?.symbol)
}
