//! Reading a source from start to end, and the errors on the way.

use manglescope_symbols::Error;

use super::{Input, Parser, SourceCache};
use crate::Headers;
use crate::declaration::Origin;
use crate::failure::{Cause, Result};
use crate::reading::{Looks, Reading};
use crate::reuse::Edit;
use crate::sources::Role;

/// A wrong file can fail on every line, and nobody reads so many errors.
pub(crate) const MOST_ERRORS: usize = 100;

/// What is to be parsed.
#[derive(Clone, Copy)]
pub(crate) struct Text<'t> {
    pub source: &'t str,
    pub headers: &'t Headers,
    /// With none, it is read as it looks.
    pub reading: Option<Reading>,
    /// How it differs from a source that was read before.
    pub edit: Option<&'t Edit>,
}

impl<'t> Text<'t> {
    pub fn new(source: &'t str, headers: &'t Headers) -> Self {
        Self { source, headers, reading: None, edit: None }
    }
}

impl Parser<'_> {
    pub(super) fn translation_unit(&mut self, text: Text, cache: &mut SourceCache) -> Result<()> {
        self.prepare(&[], cache)?;
        let mut read = self.predefined.clone().read_source(text.source, text.headers);
        if !read.has_stopped() {
            self.prepare(&read.tokens, cache)?;
        }
        self.sema.allow_steps_for(read.sources.bytes());
        self.unit.errors.extend(read.failures.iter().map(|failure| failure.error.clone()));
        self.unit.has_stopped = read.has_stopped();
        (self.unit.sources, self.unit.stdlib, self.unit.notes) =
            (read.sources, read.stdlib, read.notes);
        if self.unit.has_stopped {
            return Ok(());
        }
        let platform_of = |text| crate::gpu::headers_platform(text, self.sema.options);
        self.platform = self.unit.sources.main_texts().find_map(platform_of);
        self.layout_pragmas = read.layout_pragmas;
        let has_files = self.unit.sources.paths().next().is_some();
        self.unit.looks = if has_files { Looks::OnlySource } else { Looks::of(&read.tokens) };
        self.sema.is_demangled =
            text.reading.unwrap_or(self.unit.looks.reading()) == Reading::Demangled;
        self.drop_foreign_namespaces(&mut read.tokens);
        self.respell_keywords(&mut read.tokens);
        self.input = Input::new(read.tokens, self.sema.global(), Origin::Source);
        self.prepare_reuse(text);
        while !self.at_end() {
            self.declarations()?;
            if !self.at_end() {
                self.report(Error::new("this `}` closes nothing", self.span()))?;
                self.advance();
            }
        }
        // Made-up arguments help someone who has typed a template, not someone who includes hundreds.
        let is_main =
            |&id: &_| self.unit.sources.role(self.sema.decls[id].place.name.start) == Role::Main;
        self.templates = self.templates.iter().copied().filter(is_main).collect();
        self.propose_arguments()
    }

    /// The errors of included files do not stop the work: each costs only what depends on it.
    pub(super) fn report(&mut self, error: Error) -> Result<()> {
        self.errors_in_main += usize::from(self.unit.sources.role(error.span.start) == Role::Main);
        if self.errors_in_main > MOST_ERRORS {
            return Cause::Limit.at(self.span(), format!("stopped after {MOST_ERRORS} errors"));
        }
        self.unit.errors.push(error);
        Ok(())
    }
}
