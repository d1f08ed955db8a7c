//! Opens a pasted symbol in the builder, by way of its demangled text.

use manglescope_protocol::builder::{OpenSymbol, Opening};

use super::Session;
use crate::blocks::Sheet;
use crate::{Bf16, Demangler, Options, Stdlib, Style, mangle};

/// The shortest text that gives the very symbol, or else the exact text under the given options.
/// Blocks must be able to show it.
pub(super) fn open(_: &mut Session, request: OpenSymbol) -> Option<Opening> {
    let mut nearest = None;
    for options in candidates(&request.options) {
        for style in [Style::Readable, Style::Llvm] {
            let source = as_source(Demangler::new(style).demangle(&request.symbol).ok()?);
            let Some(symbols) = symbols_of(&source, &options) else { continue };
            let variant = symbols.iter().position(|symbol| *symbol == request.symbol);
            let opening = Opening {
                source,
                options: options.clone(),
                entity: 0,
                variant: variant.unwrap_or(0),
                differs: symbols.into_iter().next().filter(|_| variant.is_none()),
            };
            match variant {
                Some(_) => return Some(opening),
                None if options == request.options => nearest = Some(opening),
                None => {}
            }
        }
    }
    nearest
}

/// The given options, then those that spell `__bf16` or the standard library in another way.
fn candidates(own: &Options) -> Vec<Options> {
    let mut all = vec![own.clone()];
    let mut add = |bf16, stdlib| {
        let mut other = own.clone();
        (other.bf16, other.stdlib) = (bf16, stdlib);
        all.push(other);
    };
    if !own.target.is_msvc() {
        Bf16::all().for_each(|bf16| add(Some(bf16), own.stdlib));
        let libraries = Stdlib::all().filter(|&stdlib| stdlib != Stdlib::Msvc);
        libraries.for_each(|stdlib| add(own.bf16, Some(stdlib)));
    }
    all
}

fn symbols_of(source: &str, options: &Options) -> Option<Vec<String>> {
    Sheet::read(source, 0, options.language)?;
    let mangled = mangle(source, options);
    let entity = mangled.entities.into_iter().next().filter(|_| mangled.errors.is_empty())?;
    Some(entity.symbols.into_iter().map(|symbol| symbol.text).collect())
}

/// Demanglers write `float vector[4]` and `float AS1`, which C++ spells with attributes.
fn as_source(demangled: &str) -> String {
    let mut text = demangled.to_owned();
    for (start, end, attribute) in
        [(" vector[", "]", "ext_vector_type"), (" AS", "", "address_space")]
    {
        let mut parts = text.split(start);
        let mut respelled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (number, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
            let follows_type = !number.is_empty() && !respelled.ends_with(',');
            respelled += &match rest.strip_prefix(end).filter(|_| follows_type) {
                Some(rest) => format!(" __attribute__(({attribute}({number}))){rest}"),
                None => format!("{start}{part}"),
            };
        }
        text = respelled;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(symbol: &str) -> Opening {
        let request = OpenSymbol { symbol: symbol.into(), options: Options::default() };
        Session::new().ask(request).expect(symbol)
    }

    #[test]
    fn a_symbol_opens_as_itself_with_the_options_that_it_needs() {
        for (symbol, bf16, stdlib) in [
            ("_Z6vload4mPU3AS1Kf", None, None),
            ("_Z1fPU3AS3KDv4_fS_", None, None),
            ("_Z1fi3AS1", None, None),
            ("_Z5blendu6__bf16P4TileS0_", Some(Bf16::Vendor), None),
            ("_Z1fRKSs", None, Some(Stdlib::LibstdcxxOld)),
            ("_Z1fNSt3__16vectorIiNS_9allocatorIiEEEE", None, None),
        ] {
            let Opening { options, differs, .. } = opened(symbol);
            assert_eq!((differs, options.bf16, options.stdlib), (None, bf16, stdlib), "{symbol}");
        }
    }

    #[test]
    fn a_symbol_that_no_options_give_says_what_it_becomes() {
        let Opening { options, differs, .. } = opened("_Z1fP1AP1A");
        assert_eq!((options, differs.as_deref()), (Options::default(), Some("_Z1fP1AS0_")));
    }
}
