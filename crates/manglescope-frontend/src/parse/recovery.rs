//! Carrying on after a declaration or a statement that fails.

use super::Parser;
use crate::declaration::{DeclKind, Initializer, Variable};
use crate::failure::{Cause, Failure, Result};
use crate::layout_hints::{Hint, LayoutHints};
use crate::sources::Role;
use crate::text::Class;

impl Parser<'_> {
    /// Reports a failure and moves past the declaration that began at `start`.
    pub(super) fn recover(&mut self, start: usize, failure: Box<Failure>) -> Result<()> {
        // What nests too deeply in an included file costs only its own declaration.
        let is_local = self.unit.sources.role(self.token(start).span.start) != Role::Main
            && self.sema.has_steps_left();
        if failure.cause == Cause::Limit && !is_local || !self.in_source() {
            return Err(failure);
        }
        self.report(failure.error)?;
        self.skip_declaration(start);
        self.note_broken_names(start);
        self.note_unread_member(start);
        Ok(())
    }

    /// Moves from `start` to the first end of a declaration past the point that was reached.
    fn skip_declaration(&mut self, start: usize) {
        let reached = std::mem::replace(&mut self.input.at, start);
        while !(self.at_end() || self.is("}") && self.input.at > start) {
            let ends = self.is(";") || self.is("{") && self.ends_with_braces();
            self.skip_group();
            if ends && self.input.at > reached || self.sema.is_demangled && self.peek().starts_line
            {
                break;
            }
        }
    }

    /// Any word of a failed declaration may have been the name of a type, so none is guessed at later.
    fn note_broken_names(&mut self, start: usize) {
        let tokens = &self.input.tokens[start..self.input.at];
        let declares_type = tokens.iter().any(|token| {
            matches!(
                &*token.text,
                "typedef" | "using" | "struct" | "class" | "union" | "enum" | "namespace"
            )
        });
        if declares_type && !self.sema.is_demangled {
            let words = tokens.iter().filter(|token| token.class == Class::Word);
            self.broken.extend(words.map(|token| token.text.clone()));
        }
    }

    /// Whether the braces here are the last on their line, or a function's body.
    fn ends_with_braces(&self) -> bool {
        let before = self.token_before(self.input.at);
        let after = self.token(self.after_group(self.input.at));
        after.starts_line
            || after.class == Class::Word
                && self.input.function.is_none()
                && matches!(&*before.text, ")" | "const" | "noexcept" | "override")
    }

    /// Notes what a class's layout may have lost with a member that failed, from the token `start`.
    fn note_unread_member(&mut self, start: usize) {
        let owner = self.input.context.owner;
        let tokens = &self.input.tokens[start..self.input.at];
        let Some(class) = self.sema.decls[owner].class() else { return };
        let has = |words: &[&str]| tokens.iter().any(|token| words.contains(&&*token.text));
        let first =
            tokens.iter().find(|token| !token.is("__extension__")).map_or("", |token| &token.text);
        let is_function =
            tokens.windows(2).find(|pair| pair[0].is("(")).is_some_and(|pair| !pair[1].is("*"))
                && !has(&["decltype", "alignas", "sizeof"]);
        let flags = match first {
            "template" | "using" | "typedef" | "friend" | "static" | "static_assert" => return,
            _ if has(&["virtual", "override"]) => Hint::UNREAD_FUNCTION,
            _ if is_function && class.bases.is_empty() => return,
            _ if is_function => Hint::UNREAD_FUNCTION,
            _ => Hint::NOT_UNDERSTOOD,
        };
        self.sema.add_layout_hints(owner, LayoutHints { flags, ..LayoutHints::default() });
    }

    /// A declaration that is skipped still hides what has its variable's name outside.
    pub(super) fn hide_skipped_name(&mut self) {
        let mut at = self.input.at;
        while !matches!(self.text_at(at), "" | ";" | "=" | "{" | ":" | ")" | "}") {
            at = self.after_group(at);
        }
        let is_declared = at > self.input.at + 1
            && self.is_identifier(at - 1)
            && !matches!(self.text_at(at - 2), "." | "->" | "::");
        if is_declared {
            let name = self.sema.terms.name(&self.token(at - 1).text.clone());
            let auto = self.sema.terms.auto();
            let variable =
                DeclKind::Variable(Variable::automatic(auto, Initializer::NotUnderstood));
            let id = self.create(self.input.context.owner, name, variable, None);
            self.bind(name, self.sema.decls[id].this);
        }
    }
}
