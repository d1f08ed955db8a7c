//! From a type to its bytes in a symbol.

use std::ops::Range;

use super::read::Reader;
use super::types::{Array, Described, Form, Type, star};
use super::{Piece, Release, escape, names};
use crate::explain::Link;
use crate::{Assumption, Error, Note, Options, Topic, limits};

pub(super) struct Writer<'a> {
    options: &'a Options,
    described: &'a Described<'a>,
    release: Release,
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

    fn integer(&mut self, value: impl std::fmt::Display) {
        self.symbol += &format!("Li{value}E");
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

    pub fn ty(&mut self, text: Piece) -> Result<(), Error> {
        let mut reader = Reader::new(self.options.target, self.described);
        let ty = reader.ty(text)?;
        self.unknown.extend(reader.doubts);
        self.linked(&ty)
    }

    pub fn linked(&mut self, ty: &Type) -> Result<(), Error> {
        let start = self.symbol.len();
        self.unlinked(ty)?;
        self.link(start, ty.text.span());
        if self.symbol.len() > limits::SYMBOL_BYTES {
            let most = limits::SYMBOL_BYTES >> 20;
            return Err(ty.text.error(format!("the symbol is longer than {most} MiB")));
        }
        Ok(())
    }

    fn unlinked(&mut self, ty: &Type) -> Result<(), Error> {
        match &ty.form {
            Form::Named(printed) => match names::code(printed) {
                Some(code) => self.symbol += code,
                None => {
                    self.identity += printed;
                    self.name(printed)?;
                }
            },
            Form::Described => {
                self.identity += ty.text.text;
                self.symbol += &self.described[ty.text.text];
            }
            Form::Array(Array { element, rank, layout, is_readonly, is_aligned }) => {
                let access = if *is_readonly { "readonly" } else { "mutable" };
                let alignment = if *is_aligned { "aligned" } else { "unaligned" };
                self.array("Array", element, *rank, [layout, access, alignment])?;
            }
            // Only the rank of the shape is written.
            Form::NestedArray { element, shape } => {
                self.identity.extend(shape.iter().flat_map(|extent| [extent, ","]));
                let alignment = if element.is_packed_record() { "unaligned" } else { "aligned" };
                self.array(
                    "NestedArray",
                    element,
                    shape.len() as u64,
                    ["C", "mutable", alignment],
                )?;
            }
            Form::Tuple { is_star, items } => {
                self.list(&format!("{}Tuple", star(*is_star)), items)?
            }
            Form::UniTuple { is_star, element, count } => {
                self.templated(&format!("{}UniTuple", star(*is_star)), |writer| {
                    writer.linked(element).map(|()| writer.integer(count))
                })?;
            }
            Form::Record(printed) => self.record(printed, ty.text)?,
            Form::ManglingArgs { name, values } => self.list(name, values)?,
            Form::Integer(value) => self.integer(value),
            Form::String(text) => self.name(text)?,
            // Its `str()`, which is not cut at dots.
            Form::Value => self.identifier(ty.text.text),
        }
        Ok(())
    }

    fn list(&mut self, name: &str, items: &[Type]) -> Result<(), Error> {
        self.templated(name, |writer| items.iter().try_for_each(|item| writer.linked(item)))
    }

    fn array(
        &mut self,
        class: &str,
        element: &Type,
        rank: u64,
        words: [&str; 3],
    ) -> Result<(), Error> {
        self.templated(class, |writer| {
            writer.linked(element)?;
            writer.integer(rank);
            words.into_iter().for_each(|word| writer.identifier(word));
            Ok(())
        })
    }

    fn record(&mut self, printed: &str, text: Piece) -> Result<(), Error> {
        let key = Topic::NumbaRecord.key(printed);
        let chosen = self.options.choices.get(&key).map_or("0", String::as_str);
        let code = count(chosen).ok_or_else(|| {
            text.error(format!("the number chosen for this record, `{chosen}`, is not a number"))
        })?;
        self.identity += printed;
        self.templated("Record", |writer| {
            writer.integer(&code);
            Ok(())
        })?;
        let message = format!(
            "a record is mangled as a counter of the running process, its `_code`: taken as {code}"
        );
        let mut assumption = Assumption::new(key, message, code, text.span());
        assumption.open_ended = true;
        self.assumptions.push(assumption);
        Ok(())
    }
}

pub(super) fn count(text: &str) -> Option<String> {
    text.parse::<u64>().ok().map(|count| count.to_string())
}
