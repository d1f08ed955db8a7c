//! Finding the functions that nothing else depends on, and skipping them. See [`crate::reuse`].

use super::Parser;
use super::source::Text;
use crate::Language;
use crate::declaration::{DeclId, Origin};
use crate::reading::Looks;
use crate::reuse::{Extent, Parsed};
use crate::term::Name;

/// How things stood before a declaration.
pub(super) struct Before {
    token: usize,
    next_id: DeclId,
    roots: usize,
    standalones: usize,
    footprint: usize,
}

impl Parser<'_> {
    /// Only plain C++ takes part: a GPU's sides, included files and pragmas have state of their own.
    pub(super) fn prepare_reuse(&mut self, text: Text) {
        let is_plain = self.sema.options.language == Language::Cxx
            && self.unit.looks == Looks::OnlySource
            && text.reading.is_none()
            && self.platform.is_none()
            && self.unit.stdlib.is_none()
            && self.unit.sources.paths().next().is_none()
            && self.layout_pragmas.are_none();
        if is_plain {
            self.unit.findings.tokens = Some(self.input.tokens.clone());
            let skippable = text.edit.and_then(|edit| edit.skippable(&self.input.tokens));
            self.input.skippable = Some(skippable.unwrap_or_default().into());
        }
    }

    pub(super) fn skip_standalone(&mut self) -> bool {
        let at = self.input.at;
        let skippable = self.input.skippable.as_mut();
        let Some(tokens) = skippable.and_then(|all| all.pop_front_if(|next| next.start == at))
        else {
            return false;
        };
        self.input.at = tokens.end;
        self.unit.findings.skipped += 1;
        true
    }

    pub(super) fn before_declaration(&self) -> Before {
        Before {
            token: self.input.at,
            next_id: self.sema.decls.next_id(),
            roots: self.unit.roots.len(),
            standalones: self.unit.findings.parsed.len(),
            footprint: self.sema.footprint_while_parsing() + self.unit.remark_count(),
        }
    }

    pub(super) fn note_if_standalone(&mut self, before: Before) {
        let function = self.only_function(before);
        self.unit.findings.parsed.extend(function);
    }

    /// The function that the last declaration made, if it has done nothing more.
    fn only_function(&self, before: Before) -> Option<Parsed> {
        self.input.skippable.as_ref()?;
        let [root] = self.unit.roots.get(before.roots..)? else { return None };
        let id = self.sema.decl_of(root.term)?;
        let function = &self.sema.decls[id];
        let Name::Identifier(name) = function.name else { return None };
        let tokens = before.token..self.input.at;
        let (first, last) = (self.token(tokens.start), self.token(tokens.end - 1));
        let is_own = |made: DeclId| {
            let decl = &self.sema.decls[made];
            let is_automatic = decl.variable().is_some_and(|own| own.linkage.placement.is_none());
            made == id || decl.origin == Origin::Library || is_automatic && decl.parent == id
        };
        let now = self.before_declaration();
        let is_standalone = function.function().is_some()
            && function.parent == self.input.context.owner
            && self.owner().namespace().is_some()
            && id >= before.next_id
            && self.sema.decls.since(before.next_id).all(is_own)
            && (now.standalones, now.footprint) == (before.standalones, before.footprint)
            // A macro may give several declarations one span, and a fragment may lack its `;`.
            && first.trail.is_none()
            && last.trail.is_none()
            && (last.is(";") || last.is("}"));
        let extent = Extent { tokens, name: self.sema.terms[name].into() };
        is_standalone.then_some(Parsed { function: root.term, extent, start: root.span.start })
    }
}
