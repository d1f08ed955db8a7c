//! Differences that one source gets from its target, or from being compiled for a GPU.

use manglescope_symbols::model::{Builtin, Node};

use super::align::{Aligner, Pair, Place};
use super::causes::{self, Kind};
use super::operand::Operand;

const STUB: &str = "__device_stub_";

/// Which of two names is that of the other's stub. Clang puts a prefix before a kernel's name,
/// and nvcc before its whole symbol: `__device_stub__k` and `__device_stub__Z1kv`.
pub(super) fn stub_among(names: Pair<&str>) -> Option<usize> {
    (0..2).find(|&at| {
        let (kernel, rest) = (names[1 - at], names[at].strip_prefix(STUB));
        rest.is_some_and(|rest| rest == kernel || rest.strip_prefix('_') == Some(kernel))
    })
}

/// What `va_list` is as a parameter or behind a pointer, where it is a type of its own.
const VA_LISTS: [&str; 3] = ["__va_list_tag*", "__va_list_tag [1]", "std::__va_list"];
const PLAIN_LISTS: [&str; 2] = ["char*", "void*"];

impl Aligner<'_> {
    /// Records two types that one declaration gives on two targets, and says whether they were.
    pub(super) fn target_types(&mut self, spots: &Pair, place: &Place) -> bool {
        let found = (0..2).find_map(|at| Some((self.target_type(spots, at)?, at)));
        found.inspect(|&(kind, at)| self.mismatch(spots, place, kind, at)).is_some()
    }

    fn target_type(&self, spots: &Pair, at: usize) -> Option<&'static Kind> {
        let (own, other) = (&self.sides[at], &self.sides[1 - at]);
        let [ours, theirs] = [own.node(spots[at].id), other.node(spots[1 - at].id)];
        let is_quadruple = |side, node| {
            node == Node::Builtin(Builtin::GnuFloat128) || word(side, node) == "__ieee128"
        };
        let is_list = || {
            let [ours, theirs] =
                [at, 1 - at].map(|at| self.sides[at].print_up_to(spots[at].id, 32));
            VA_LISTS.contains(&&*ours)
                && VA_LISTS.iter().chain(&PLAIN_LISTS).any(|own| *own == theirs)
        };
        let (our_word, their_word) = (word(own, ours), word(other, theirs));
        if is_quadruple(own, ours)
            && (theirs == Node::Builtin(Builtin::LongDouble) || is_quadruple(other, theirs))
        {
            Some(&causes::LONG_DOUBLE)
        } else if (our_word, their_word) == ("__SVBFloat16_t", "__SVBfloat16_t") {
            Some(&causes::SVE_BF16)
        } else if as_on_apple(our_word).is_some_and(|name| name == their_word) {
            Some(&causes::NEON)
        } else {
            (own.symbol.contains("__va_list") && is_list()).then_some(&causes::VA_LIST)
        }
    }
}

fn word<'a>(side: &'a Operand, node: Node) -> &'a str {
    match node {
        Node::Identifier(name) | Node::VendorType { name, .. } => &side.arena[name],
        _ => "",
    }
}

/// `__simd128_float32_t`, for `__Float32x4_t`.
fn as_on_apple(name: &str) -> Option<String> {
    let (element, lanes) = name.strip_prefix("__")?.strip_suffix("_t")?.split_once('x')?;
    let bits: u8 = element.trim_start_matches(char::is_alphabetic).parse().ok()?;
    let width = bits.checked_mul(lanes.parse().ok()?)?;
    Some(format!("__simd{width}_{}_t", element.to_ascii_lowercase()))
}
