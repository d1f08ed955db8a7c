//! From a type as Numba prints it to its bytes in a symbol.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Piece;
use super::{NESTING, Release, SCALARS, escape};
use crate::Topic;
use crate::explain::Link;
use crate::{Assumption, Error, Note, Options, limits};

/// What `numba.types` also calls some types, where that is the same on every platform.
const ALIASES: [(&str, &str); 17] = [
    ("void", "none"),
    ("boolean", "bool"),
    ("b1", "bool"),
    ("byte", "uint8"),
    ("i1", "int8"),
    ("i2", "int16"),
    ("i4", "int32"),
    ("i8", "int64"),
    ("u1", "uint8"),
    ("u2", "uint16"),
    ("u4", "uint32"),
    ("u8", "uint64"),
    ("f4", "float32"),
    ("f8", "float64"),
    ("double", "float64"),
    ("c8", "complex64"),
    ("c16", "complex128"),
];

/// Numba's own types that are mangled as a plain name.
const NAMED: [&str; 4] = ["complex64", "complex128", "unicode_type", "pyobject"];

/// The bytes of each type that the source describes by its `mangling_args`, by printed name.
pub(super) type Described<'s> = FxHashMap<&'s str, String>;

pub(super) struct Writer<'a> {
    options: &'a Options,
    described: &'a Described<'a>,
    release: Release,
    depth: usize,
    pub symbol: String,
    pub links: Vec<Link>,
    pub assumptions: Vec<Assumption>,
    /// The plain names that may be slips.
    pub unknown: Vec<Note>,
    /// What tells the written types apart and may not be in their bytes.
    pub identity: String,
}

impl<'a> Writer<'a> {
    pub fn new(options: &'a Options, described: &'a Described<'a>, release: Release) -> Self {
        Self {
            options,
            described,
            release,
            depth: 0,
            symbol: String::new(),
            links: Vec::new(),
            assumptions: Vec::new(),
            unknown: Vec::new(),
            identity: String::new(),
        }
    }

    pub fn link(&mut self, start: usize, text: Range<usize>) {
        self.links.push(Link::new(start..self.symbol.len(), text));
    }

    pub fn identifier(&mut self, text: &str) {
        self.symbol += &escape::identifier(text, self.release.escape());
    }

    fn integer(&mut self, digits: &str) {
        self.symbol.extend(["Li", digits, "E"]);
    }

    /// `<numba-name> ::= <identifier> [I <argument>+ E] | N <identifier>+ [I <argument>+ E] E`
    fn templated(
        &mut self,
        name: &str,
        arguments: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let nested = name.contains('.');
        self.symbol += if nested { "N" } else { "" };
        name.split('.').for_each(|part| self.identifier(part));
        self.symbol.push('I');
        let start = self.symbol.len();
        arguments(self)?;
        if self.symbol.len() == start {
            self.symbol.pop();
        } else {
            self.symbol.push('E');
        }
        self.symbol += if nested { "E" } else { "" };
        Ok(())
    }

    fn name(&mut self, name: &str) -> Result<(), Error> {
        self.templated(name, |_| Ok(()))
    }

    pub fn ty(&mut self, ty: Piece) -> Result<(), Error> {
        if self.depth == NESTING {
            return Err(ty.error(format!("types are nested more than {NESTING} deep")));
        }
        let start = self.symbol.len();
        self.depth += 1;
        self.unlinked_type(ty)?;
        self.depth -= 1;
        self.link(start, ty.span());
        if self.symbol.len() > limits::SYMBOL_BYTES {
            return Err(
                ty.error(format!("the symbol is longer than {} MiB", limits::SYMBOL_BYTES >> 20))
            );
        }
        Ok(())
    }

    fn unlinked_type(&mut self, ty: Piece) -> Result<(), Error> {
        if ty.text.is_empty() {
            return Err(ty.error("expected a type"));
        }
        if let Some(described) = self.described.get(ty.text) {
            self.identity += ty.text;
            self.symbol += described;
            return Ok(());
        }
        let printed = self.resolve_alias(ty);
        if let Some((_, code)) = SCALARS.iter().find(|(name, _)| *name == printed) {
            self.symbol += code;
            return Ok(());
        }
        if let Some((element, rank, layout)) = sliced(ty) {
            return self.array("Array", element, &rank.to_string(), layout, "");
        }
        if let Ok((head, inner, Piece { text: "", .. })) = ty.call() {
            match head.text {
                "array" | "readonly array" | "unaligned array" | "unaligned readonly array" => {
                    return self.printed_array(head.text, inner);
                }
                "nestedarray" => return self.nested_array(inner),
                "Tuple" | "StarArgTuple" => return self.tuple(head.text, inner),
                "UniTuple" | "StarArgUniTuple" => return self.uniform_tuple(head.text, inner),
                "Record" => return self.record(ty),
                "mangling_args" => return self.mangling_args(inner),
                _ => {}
            }
        }
        if printed.chars().all(|c| c.is_alphanumeric() || c == '_') && !NAMED.contains(&printed) {
            let message = format!("`{printed}` is not a known type: mangled as a name of its own");
            self.unknown.push(Note::new(message, ty.span()));
        }
        self.identity += printed;
        self.name(printed)
    }

    fn resolve_alias<'s>(&self, ty: Piece<'s>) -> &'s str {
        let wide = self.options.target.size_of(manglescope_symbols::model::Builtin::Nullptr) == 8;
        match ty.text {
            "intp" => {
                if wide {
                    "int64"
                } else {
                    "int32"
                }
            }
            "uintp" => {
                if wide {
                    "uint64"
                } else {
                    "uint32"
                }
            }
            text => ALIASES
                .iter()
                .find(|(alias, _)| *alias == text)
                .map_or(text, |(_, printed)| printed),
        }
    }

    fn array(
        &mut self,
        class: &str,
        element: Piece,
        rank: &str,
        layout: &str,
        adjectives: &str,
    ) -> Result<(), Error> {
        self.templated(class, |writer| {
            writer.ty(element)?;
            writer.integer(rank);
            writer.identifier(layout);
            writer.identifier(if adjectives.contains("readonly") { "readonly" } else { "mutable" });
            writer.identifier(if adjectives.contains("unaligned") {
                "unaligned"
            } else {
                "aligned"
            });
            Ok(())
        })
    }

    /// `array(float64, 2d, C)`
    fn printed_array(&mut self, head: &str, inner: Piece) -> Result<(), Error> {
        let [element, rank, layout] = inner.list()?[..] else {
            return Err(inner.error(
                "expected an element type, a rank and a layout, as in `array(float64, 2d, C)`",
            ));
        };
        let digits = rank
            .text
            .strip_suffix('d')
            .and_then(count)
            .ok_or_else(|| rank.error("expected a rank such as `2d`"))?;
        if !matches!(layout.text, "C" | "F" | "A") {
            return Err(layout.error("expected the layout `C`, `F` or `A`"));
        }
        self.array("Array", element, &digits, layout.text, head)
    }

    /// `nestedarray(float32, (2, 3))`. Only the rank of the shape is written.
    fn nested_array(&mut self, inner: Piece) -> Result<(), Error> {
        let parts = inner.list()?;
        let (Some(shape), 2) = (parts.last().and_then(|shape| shape.inside("(", ")")), parts.len())
        else {
            return Err(inner.error(
                "expected an element type and a shape, as in `nestedarray(float32, (2, 3))`",
            ));
        };
        let shape = shape.list()?;
        self.identity.extend(shape.iter().flat_map(|extent| [extent.text, ","]));
        self.array("NestedArray", parts[0], &shape.len().to_string(), "C", "")
    }

    /// `Tuple(int32, float32)`. Numba makes a tuple of equal types a `UniTuple`.
    fn tuple(&mut self, class: &str, inner: Piece) -> Result<(), Error> {
        let items = inner.list()?;
        match items.first() {
            Some(&first)
                if items
                    .iter()
                    .all(|&item| self.resolve_alias(item) == self.resolve_alias(first)) =>
            {
                self.repeated(&class.replace("Tuple", "UniTuple"), first, &items.len().to_string())
            }
            _ => self
                .templated(class, |writer| items.into_iter().try_for_each(|item| writer.ty(item))),
        }
    }

    /// `UniTuple(int32 x 2)`, or `UniTuple(int32, 2)` as it is constructed.
    fn uniform_tuple(&mut self, class: &str, inner: Piece) -> Result<(), Error> {
        let parts = [" x ", ","]
            .into_iter()
            .filter_map(|separator| inner.rsplit_once(separator))
            .find_map(|(element, length)| Some((element, count(length.text)?)));
        let (element, length) = parts.ok_or_else(|| {
            inner.error("expected a type and a count, as in `UniTuple(int32 x 2)`")
        })?;
        self.repeated(class, element, &length)
    }

    fn repeated(&mut self, class: &str, element: Piece, length: &str) -> Result<(), Error> {
        self.templated(class, |writer| writer.ty(element).map(|()| writer.integer(length)))
    }

    fn record(&mut self, ty: Piece) -> Result<(), Error> {
        let key = Topic::NumbaRecord.key(ty.text);
        let chosen = self.options.choices.get(&key).map_or("0", String::as_str);
        let code = count(chosen).ok_or_else(|| {
            ty.error(format!("the number chosen for this record, `{chosen}`, is not a number"))
        })?;
        self.identity += ty.text;
        self.templated("Record", |writer| {
            writer.integer(&code);
            Ok(())
        })?;
        let message = format!(
            "a record is mangled as a counter of the running process, its `_code`: taken as {code}"
        );
        let mut assumption = Assumption::new(key, message, code, ty.span());
        assumption.open_ended = true;
        self.assumptions.push(assumption);
        Ok(())
    }

    /// `mangling_args('Interval', float64, 2, 'closed')`
    fn mangling_args(&mut self, inner: Piece) -> Result<(), Error> {
        let items = inner.list()?;
        let name = items.first().and_then(|name| quoted(name.text)).ok_or_else(|| {
            inner.error("expected a name in quotes, as in `mangling_args('Interval', float64)`")
        })?;
        self.templated(name, |writer| items[1..].iter().try_for_each(|&item| writer.value(item)))
    }

    fn value(&mut self, value: Piece) -> Result<(), Error> {
        let start = self.symbol.len();
        let numeric = value.text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        match (value.text, quoted(value.text)) {
            (_, Some(text)) => self.name(text)?,
            ("True", _) => self.integer("1"),
            ("False", _) => self.integer("0"),
            (text, _) if let Ok(integer) = text.parse::<i128>() => {
                self.integer(&integer.to_string())
            }
            // Any other value is its `str()`, which is not cut at dots.
            (text, _) if numeric || text.starts_with('(') => self.identifier(text),
            _ => return self.ty(value),
        }
        self.link(start, value.span());
        Ok(())
    }
}

fn quoted(text: &str) -> Option<&str> {
    ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

pub(super) fn count(text: &str) -> Option<String> {
    text.parse::<u64>().ok().map(|count| count.to_string())
}

/// `float64[:, ::1]`, as signatures are written in a decorator: the element, rank and layout.
pub(crate) fn sliced(ty: Piece<'_>) -> Option<(Piece<'_>, usize, &'static str)> {
    let (element, slices) = ty.rsplit_once("[")?;
    let slices: Vec<_> = slices.text.strip_suffix(']')?.split(',').map(str::trim).collect();
    let layout = match slices[..] {
        [.., "::1"] => "C",
        ["::1", ..] => "F",
        _ => "A",
    };
    slices.iter().all(|slice| matches!(*slice, ":" | "::1")).then_some((
        element,
        slices.len(),
        layout,
    ))
}
