//! A text as tokens, which are the same whichever demangler wrote it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// The inline namespaces of the standard libraries, the most telling first.
const LIBRARY_NAMESPACES: [&str; 6] = ["__ndk1", "__1", "__2", "__Cr", "__debug", "__cxx11"];
/// Those that only one library has, and that say nothing more than the others.
const MINOR_NAMESPACES: [&str; 2] = ["__fs", "_V2"];

/// Demanglers shorten these where the symbol has an abbreviation such as `Ss`.
const TYPEDEFS: [(&str, &str); 4] = [
    ("string", "basic_string<char, std::char_traits<char>, std::allocator<char>>"),
    ("istream", "basic_istream<char, std::char_traits<char>>"),
    ("ostream", "basic_ostream<char, std::char_traits<char>>"),
    ("iostream", "basic_iostream<char, std::char_traits<char>>"),
];

/// A text, with what tells one standard library from another set apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spelling<'a> {
    pub tokens: Vec<&'a str>,
    /// Each use of a library's inline namespace, in order.
    namespaces: Vec<&'a str>,
    /// Whether there is an `[abi:cxx11]`.
    pub has_cxx11_tag: bool,
    /// Whether there is a `std::string` or `std::list` in no inline namespace. In the Itanium
    /// scheme that is libstdc++'s old ABI.
    pub has_plain_string_or_list: bool,
}

impl<'a> Spelling<'a> {
    pub fn of(text: &'a str) -> Self {
        // An optimizer's copy counts as the function.
        let suffix = text.contains('.').then(|| text.find(" (.").or(text.find(" [clone ")));
        let all: Vec<_> = tokens(&text[..suffix.flatten().unwrap_or(text.len())]).collect();
        let (mut spelling, mut rest) = (Self::default(), &all[..]);
        spelling.tokens.reserve(all.len());
        while !rest.is_empty() {
            rest = spelling.take(rest);
        }
        spelling
    }

    /// Takes the first of `all`, with any others that belong to it, and returns the rest.
    fn take<'t>(&mut self, all: &'t [&'a str]) -> &'t [&'a str] {
        match all {
            ["std", "::", name, rest @ ..] if !is_library_namespace(name) => {
                self.has_plain_string_or_list |= ["string", "basic_string", "list"].contains(name);
                let full = TYPEDEFS.iter().find(|(short, _)| short == name);
                self.tokens.extend(["std", "::"]);
                match full {
                    Some((_, full)) => self.tokens.extend(tokens(full)),
                    None => self.tokens.push(name),
                }
                rest
            }
            [name, "::", rest @ ..] if is_library_namespace(name) => {
                self.namespaces.extend(Some(name).filter(|own| LIBRARY_NAMESPACES.contains(own)));
                rest
            }
            ["[", "abi", ":", "cxx11", "]", rest @ ..] => {
                self.has_cxx11_tag = true;
                rest
            }
            ["decltype", "(", "nullptr", ")", rest @ ..] => {
                self.tokens.extend(["std", "::", "nullptr_t"]);
                rest
            }
            // GNU writes `{lambda(int)#2}` where LLVM writes `'lambda0'(int)`.
            ["'", name, "'", rest @ ..] => {
                self.tokens.push(name.trim_end_matches(|c: char| c.is_ascii_digit()));
                rest
            }
            ["type", "#", _, "}", rest @ ..]
            | ["#", _, "}", rest @ ..]
            | ["{" | "__ptr64", rest @ ..] => rest,
            [token, rest @ ..] => {
                self.tokens.push(token);
                rest
            }
            [] => all,
        }
    }

    /// The most telling inline namespace of a standard library that this has and `other` lacks.
    pub fn namespace_beyond(&self, other: &Self) -> Option<&'static str> {
        LIBRARY_NAMESPACES
            .into_iter()
            .find(|name| self.namespaces.contains(name) && !other.namespaces.contains(name))
    }

    /// The most telling inline namespace of a standard library.
    pub fn namespace(&self) -> Option<&'static str> {
        self.namespace_beyond(&Self::default())
    }

    /// How many tokens only one of the two has, whatever their order.
    pub fn distance(&self, other: &Self) -> usize {
        self.surpluses(other).sum()
    }

    /// For each token that the two have a different number of, by how many.
    pub fn surpluses<'s>(&'s self, other: &'s Self) -> impl Iterator<Item = usize> + 's {
        let mut balance = FxHashMap::<&str, isize>::default();
        for (tokens, weight) in [(&self.tokens, 1), (&other.tokens, -1)] {
            for token in tokens {
                *balance.entry(token).or_default() += weight;
            }
        }
        balance.into_values().map(isize::unsigned_abs).filter(|&surplus| surplus > 0)
    }

    /// The same for equal spellings, and seldom for others.
    pub fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}

/// Words, `::` and single marks.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    std::iter::from_fn(move || {
        text = text.trim_start();
        let first = text.chars().next()?;
        let length = match text.find(|c| !is_in_word(c)) {
            Some(0) if text.starts_with("::") => 2,
            Some(0) => first.len_utf8(),
            end => end.unwrap_or(text.len()),
        };
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    })
}

pub(crate) fn is_library_namespace(name: &str) -> bool {
    name.starts_with('_')
        && (LIBRARY_NAMESPACES.contains(&name) || MINOR_NAMESPACES.contains(&name))
}

/// Whether a scope is named like a library's version: `v9`, `icu_72` or `lts_20230125`, but not
/// `Vec3` or `sha256`.
pub(crate) fn is_version(scope: &str) -> bool {
    let is_number = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    !is_library_namespace(scope)
        && scope.split('_').any(|part| is_number(part.strip_prefix('v').unwrap_or(part)))
}

/// Whether two scopes are named like two versions of one library.
pub(crate) fn is_other_version(a: &str, b: &str) -> bool {
    let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit() || c == '_', "");
    // Distributions rename Abseil's: Debian has `debian3`.
    let is_abseil = [a, b].iter().any(|name| name.starts_with("lts_20"));
    a != b && (is_abseil || is_version(a) && is_version(b) && letters(a) == letters(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gnu_and_llvm_spell_alike() {
        for (gnu, llvm) in [
            ("f(A<B<int> >, decltype(nullptr))", "f(A<B<int>>, std::nullptr_t)"),
            ("void g<f()::{lambda(int)#2}>()", "void g<f()::'lambda0'(int)>()"),
            ("f(A::{unnamed type#1}) [clone .cold]", "f(A::'unnamed') (.cold)"),
        ] {
            assert_eq!(Spelling::of(gnu), Spelling::of(llvm));
        }
    }

    #[test]
    fn libraries_differ_only_in_what_is_set_apart() {
        let old = Spelling::of("f(std::string)");
        let new = Spelling::of(
            "f(std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >)",
        );
        assert_eq!(old.tokens, new.tokens);
        assert_eq!((old.has_plain_string_or_list, new.has_plain_string_or_list), (true, false));
        assert_eq!((old.namespace(), new.namespace()), (None, Some("__cxx11")));
    }
}
