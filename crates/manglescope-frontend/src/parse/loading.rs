//! Reading the library. Its sections are read on demand, and what a source will surely need is
//! read first and remembered, since the next keystroke needs the same.

use std::sync::LazyLock;

use super::Parser;
use crate::Options;
use crate::declaration::{DeclId, Origin};
use crate::failure::Result;
use crate::library::{self, Section};
use crate::reuse::Versions;
use crate::term::Name;
use crate::text::Token;

/// Enough for one source on every compiler, and on the targets of a comparison.
const REMEMBERED: usize = 64;

/// Stands for the prelude among the numbers of the sections that were read.
const PRELUDE: usize = usize::MAX;

/// What earlier sources leave for the next: the parts of the library that they needed, already
/// read, and the symbols that an edit may leave alone.
#[derive(Default)]
pub struct SourceCache {
    /// The latest comes last.
    parsers: Vec<(Key, Parser<'static>)>,
    pub(crate) versions: Versions,
}

/// Options less their choices, and the sections that were read for them.
type Key = (Options, Vec<usize>);

/// The sections of the names after `std::`.
fn named_sections(options: &Options, tokens: &[Token]) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let mut is_visible = false;
    for words in tokens.windows(3) {
        let name = match [0, 1, 2].map(|index| &*words[index].text) {
            ["using", "namespace", "std"] => {
                is_visible = true;
                continue;
            }
            // A source that fills `std` itself must do so before the library does.
            ["namespace", "std", "{" | "::"] => return Vec::new(),
            ["std", "::", name] => name,
            [_, name, "<"] | [_, name @ "string", _] if is_visible => name,
            _ => continue,
        };
        sections.extend(library::section(options, name, true));
    }
    sections
}

impl Parser<'_> {
    /// Reads the prelude and the sections that `tokens` name, or takes over a parser that has.
    pub(super) fn prepare(&mut self, tokens: &[Token], cache: &mut SourceCache) -> Result<()> {
        self.prepare_sections(named_sections(self.sema.options, tokens), cache)
    }

    pub(super) fn prepare_sections(
        &mut self,
        mut sections: Vec<Section>,
        cache: &mut SourceCache,
    ) -> Result<()> {
        static NO_OPTIONS: LazyLock<Options> = LazyLock::new(Options::default);
        let options = self.sema.options;
        // The order must not depend on the source's.
        sections.sort_unstable_by_key(|section| section.number);
        sections.dedup_by_key(|section| section.number);
        let mut key = (options.clone(), sections.iter().map(|section| section.number).collect());
        key.0.choices.clear();
        let parsers = &mut cache.parsers;
        let known =
            parsers.iter().position(|(known, _)| *known == key).map(|at| parsers.remove(at).1);
        let prepared = match known {
            Some(known) => {
                *self = known.library_for(options);
                known
            }
            None => {
                if self.loaded.insert(PRELUDE) {
                    self.read_library(&library::prelude(options))?;
                }
                for section in sections {
                    self.read_section(section)?;
                }
                let prepared = self.library_for(&NO_OPTIONS);
                *self = prepared.library_for(options);
                prepared
            }
        };
        parsers.drain(..usize::from(parsers.len() == REMEMBERED));
        parsers.push((key, prepared));
        Ok(())
    }

    /// A new parser that knows what this one has read of the library.
    fn library_for<'o>(&self, options: &'o Options) -> Parser<'o> {
        Parser {
            predefined: self.predefined.clone(),
            loaded: self.loaded.clone(),
            counts: self.counts.clone(),
            ..Parser::new(self.sema.declarations_for(options))
        }
    }

    fn read_section(&mut self, section: Section) -> Result<()> {
        if self.loaded.insert(section.number) { self.read_library(section.text) } else { Ok(()) }
    }

    /// Reads the part of the library that declares a name, so that a source pays only for what it uses.
    pub(super) fn load(&mut self, namespace: DeclId, name: Name) -> Result<()> {
        let decl = &self.sema.decls[namespace];
        let in_std =
            self.sema.is_std(if decl.namespace().is_some_and(|namespace| namespace.inline) {
                decl.parent
            } else {
                namespace
            });
        let (Name::Identifier(atom), true) = (name, in_std || namespace == DeclId::GLOBAL) else {
            return Ok(());
        };
        library::section(self.sema.options, &self.sema.terms[atom], in_std)
            .map_or(Ok(()), |section| self.read_section(section))
    }

    pub(super) fn read_library(&mut self, text: &str) -> Result<()> {
        let tokens = self.predefined.read_library(text)?;
        // A limit can be met in here too, and then it is the user's text that is at fault.
        self.aside(tokens, Origin::Library, Self::declarations)
            .or_else(|failure| failure.cause.at(self.span(), failure.error.message))
    }
}
