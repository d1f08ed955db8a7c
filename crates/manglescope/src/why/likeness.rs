//! Whether two names are alike in a way that a mistake gives, and chance seldom does.

use super::catalog::{Catalog, path, scopes};
use crate::demangled::{Outline, Spelling, is_other_version, is_version};

/// Whether a name's scope is a class, or is at least named like one.
pub(super) fn is_member(catalog: &Catalog, outline: &Outline) -> bool {
    let is_capitalized = |scope: &str| scope.starts_with(char::is_uppercase);
    scopes(outline).last().is_some_and(is_capitalized) || catalog.is_class(&path(outline))
}

/// Whether the definition `theirs` may be `ours` in the wrong scope. `Dial::reset` may be meant by
/// `reset` or by `v2::Dial::reset`, but not by `Knob::reset`.
pub(super) fn may_be_misplaced(catalog: &Catalog, ours: &Outline, theirs: &Outline) -> bool {
    let [a, b]: [Vec<_>; 2] = [ours, theirs].map(|outline| scopes(outline).collect());
    if a.first() == Some(&"std") || b.first() == Some(&"std") {
        return false;
    }
    let is_alike = |a: &&str, b: &&str| a == b || is_other_version(a, b);
    if a.len() == b.len() {
        let is_same_class = a.last() == b.last() && is_member(catalog, theirs);
        return is_same_class || a.iter().zip(&b).all(|(a, b)| is_alike(a, b));
    }
    let (short, long) = if a.len() < b.len() { (&a, &b) } else { (&b, &a) };
    let mut rest = long.iter();
    let is_within = short.iter().all(|own| rest.any(|other| is_alike(own, other)));
    // A definition that lacks its `Dial::` is a common slip. No call lacks it and compiles.
    let gains_class = a.len() < b.len()
        && a.last() != b.last()
        && catalog.is_class(&path(theirs))
        && !b.last().is_some_and(|own| is_version(own));
    is_within && !gains_class
}

/// How many bytes two texts have in common at their starts and at their ends.
pub(super) fn shared_ends(a: &str, b: &str) -> usize {
    let is_same = |(a, b): &(u8, u8)| a == b;
    a.bytes().zip(b.bytes()).take_while(is_same).count()
        + a.bytes().rev().zip(b.bytes().rev()).take_while(is_same).count()
}

/// Whether two names have the same template arguments, whatever their standard library.
pub(super) fn have_same_arguments(a: &Outline, b: &Outline) -> bool {
    fn tokens<'a>(outline: &Outline<'a>) -> Vec<&'a str> {
        outline.steps().flat_map(|step| Spelling::of(step.arguments).tokens).collect()
    }
    tokens(a) == tokens(b)
}

/// Whether this is a copy or move constructor or assignment.
pub(super) fn copies_or_moves(outline: &Outline) -> bool {
    let Some(class) = outline.scopes.last() else { return false };
    let Some((parameter, _)) = outline.signature.get(1..).and_then(|rest| rest.rsplit_once("&)"))
    else {
        return false;
    };
    let parameter = parameter.trim_end_matches(['&', ' ']).trim_end_matches(" const");
    (outline.is_constructor() || outline.own.name == "operator=")
        && Outline::of(parameter).own.name == class.name
}

/// Whether two names differ as by a slip of the finger: in case, or in one letter within a word.
/// `getX` and `setX`, `item` and `items`, or `readInt` and `readUInt` differ on purpose.
pub(super) fn is_slip(a: &str, b: &str) -> bool {
    if a.len().abs_diff(b.len()) > 1 || a == b {
        return false;
    }
    if a.eq_ignore_ascii_case(b) {
        return true;
    }
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let same_at_end = a[start..].iter().rev().zip(b[start..].iter().rev());
    let end = same_at_end.take_while(|(a, b)| a == b).count();
    let (left, right) = (&a[start..a.len() - end], &b[start..b.len() - end]);
    let is_one_edit = match (left, right) {
        ([], [_]) | ([_], []) => true,
        ([_], [_]) => a.len() >= 8,
        ([w, x], [y, z]) => w == z && x == y,
        _ => false,
    };
    // Two letters of the word come before it, and the word goes on after it.
    let is_within_word = start >= 2
        && a[start - 2..start].iter().all(u8::is_ascii_alphabetic)
        && (end > 0 && a[a.len() - end].is_ascii_lowercase() || left.len() == 2);
    let in_word = |bytes: &mut dyn Iterator<Item = &u8>| {
        bytes.take_while(|own| own.is_ascii_lowercase()).count()
    };
    let shared = in_word(&mut a[..start].iter().rev()) + in_word(&mut a[a.len() - end..].iter());
    is_one_edit
        && is_within_word
        && shared + left.len().min(right.len()) >= 4
        && left.iter().chain(right).all(u8::is_ascii_lowercase)
}

#[cfg(test)]
mod tests {
    use super::is_slip;

    #[test]
    fn a_slip_is_told_from_a_sibling() {
        for (a, b) in
            [("recieve", "receive"), ("colour", "color"), ("getX", "getx"), ("lenght", "length")]
        {
            assert!(is_slip(a, b) && is_slip(b, a), "{a}");
        }
        for (a, b) in [
            ("reset", "set"),
            ("getWidth", "setWidth"),
            ("addItem", "addItems"),
            ("read_int", "read_uint"),
            ("flush", "fflush"),
            ("update1", "update2"),
            ("setMin", "setMax"),
            ("stack", "stick"),
            ("isl_morph_dump", "isl_morph_dup"),
        ] {
            assert!(!is_slip(a, b) && !is_slip(b, a), "{a}");
        }
    }
}
