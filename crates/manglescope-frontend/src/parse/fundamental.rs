//! The types that keywords spell.

use manglescope_symbols::model::Builtin;

use super::Parser;
use crate::failure::Result;
use crate::term::{Kind, Term};

/// The type keywords read so far, which may come in any order.
#[derive(Default)]
pub(super) struct TypeWords {
    pub words: Vec<std::rc::Rc<str>>,
    pub bits: Option<Term>,
}

/// An integer type, signed and unsigned.
fn integer(words: &[&str]) -> Option<[Builtin; 2]> {
    Some(match words {
        ["char" | "__int8"] => [Builtin::SignedChar, Builtin::UnsignedChar],
        ["short" | "__int16"] | ["int", "short"] => [Builtin::Short, Builtin::UnsignedShort],
        [] | ["int" | "__int32"] => [Builtin::Int, Builtin::UnsignedInt],
        ["long"] | ["int", "long"] => [Builtin::Long, Builtin::UnsignedLong],
        ["__int64"] | ["long", "long"] | ["int", "long", "long"] => {
            [Builtin::LongLong, Builtin::UnsignedLongLong]
        }
        ["__int128"] => [Builtin::Int128, Builtin::UnsignedInt128],
        _ => return None,
    })
}

fn signless(words: &[&str]) -> Option<Builtin> {
    Some(match words {
        ["void"] => Builtin::Void,
        ["bool" | "_Bool"] => Builtin::Bool,
        ["char" | "__int8"] => Builtin::Char,
        ["wchar_t" | "__wchar_t"] => Builtin::WChar,
        ["char8_t"] => Builtin::Char8,
        ["char16_t"] => Builtin::Char16,
        ["char32_t"] => Builtin::Char32,
        ["float"] => Builtin::Float,
        ["double"] => Builtin::Double,
        ["double", "long"] => Builtin::LongDouble,
        ["__int128_t"] => Builtin::Int128,
        ["__uint128_t"] => Builtin::UnsignedInt128,
        ["__bf16"] => Builtin::BFloat16,
        ["__fp16"] => Builtin::Half,
        ["_Float16"] => Builtin::Float16,
        ["_Float32"] => Builtin::Float32,
        ["_Float64"] => Builtin::Float64,
        ["_Float128"] => Builtin::Float128,
        ["_Float32x"] => Builtin::Float32x,
        ["_Float64x"] => Builtin::Float64x,
        ["__float128"] => Builtin::GnuFloat128,
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn fundamental_type(&mut self, start: usize, read: &TypeWords) -> Result<Term> {
        self.blame(start);
        let mut words: Vec<&str> = read.words.iter().map(|word| &**word).collect();
        words.sort_unstable();
        let mut take = |spellings: &[&str]| {
            words
                .iter()
                .position(|word| spellings.contains(word))
                .map(|at| words.remove(at))
                .is_some()
        };
        let (complex, unsigned) = (take(&["_Complex", "__complex__"]), take(&["unsigned"]));
        let has_sign = unsigned || take(&["signed", "__signed__"]);
        let builtin = signless(&words)
            .filter(|_| !has_sign)
            .or_else(|| Some(integer(&words)?[usize::from(unsigned)]));
        let ty = match (&words[..], builtin, read.bits) {
            (["auto"], ..) if !has_sign => self.sema.terms.auto(),
            (["__ibm128"], ..) if !has_sign => self.sema.terms.intern(Kind::Ibm128, &[]),
            (["_BitInt"], _, Some(bits)) => {
                self.sema.build(Kind::BitInt { signed: !unsigned }, &[bits])?
            }
            ([], ..) if !has_sign => self.sema.terms.builtin(Builtin::Double),
            (_, Some(builtin), _) => self.sema.terms.builtin(builtin),
            _ => return self.sema.ill_formed("these words do not make a type"),
        };
        Ok(if complex { self.sema.terms.intern(Kind::Complex, &[ty]) } else { ty })
    }
}
