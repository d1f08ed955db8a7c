//! Guesses about what a fragment does not declare. Each is recorded, and the user can overrule it.

use manglescope_symbols::model::ClassKey;

use super::Parser;
use super::name::Named;
use super::template::Heads;
use crate::declaration::{DeclId, Origin, Template};
use crate::failure::{Cause, Result, Span};
use crate::sema::Wanted;
use crate::term::{Name, Term};
use crate::{Assumption, Topic};

pub(super) const KEYS: [(&str, ClassKey); 4] = [
    ("class", ClassKey::Class),
    ("struct", ClassKey::Struct),
    ("union", ClassKey::Union),
    ("enum", ClassKey::Enum),
];

pub(super) fn class_key(word: &str) -> Option<ClassKey> {
    KEYS.iter().find(|(known, _)| *known == word).map(|(_, key)| *key)
}

impl Parser<'_> {
    /// The user's choice under `key`, or else the first alternative. In `message`, `{}` is the outcome.
    pub(super) fn choose(
        &self,
        key: String,
        message: &str,
        alternatives: &[&str],
        open_ended: bool,
        span: Span,
    ) -> Assumption {
        let given = self
            .sema
            .options
            .choices
            .get(&key)
            .filter(|given| open_ended || alternatives.contains(&given.as_str()));
        let chosen = given.map_or(alternatives[0], String::as_str).to_owned();
        let mut alternatives: Vec<_> =
            alternatives.iter().map(|&alternative| alternative.to_owned()).collect();
        if !alternatives.contains(&chosen) {
            alternatives.push(chosen.clone());
        }
        let (before, after) = message.rsplit_once("{}").unwrap_or((message, ""));
        let mut assumption = Assumption::new(key, format!("{before}{chosen}{after}"), chosen, span);
        (assumption.alternatives, assumption.open_ended) = (alternatives, open_ended);
        assumption
    }

    /// Declares an unknown name as a class, in its qualifier or else globally.
    pub(super) fn assume_class(&mut self, named: &Named) -> Result<Term> {
        if let Some(ty) = self.vendor_type(named)? {
            return Ok(ty);
        }
        let mut scope = self.vendor_home(named.scope.unwrap_or(self.sema.global()));
        if !self.sema.is_demangled {
            scope = self.sema.home_in_library(scope);
        }
        let parent = self.sema.defining_decl(scope)?;
        if let Some((cause, message)) = self.reason_not_to_guess(named, scope, parent)? {
            return cause.at(named.span.clone(), message);
        }
        let earlier = self.sema.declared_in(parent, named.name).iter().copied().find(|&id| {
            self.sema.decls[id].origin == Origin::Assumed && self.sema.decls[id].is_tag()
        });
        let class = match earlier {
            Some(id) => self.sema.terms.entity(id, scope),
            None => self.declare_assumed(parent, scope, named)?,
        };
        named
            .arguments
            .as_ref()
            .map_or(Ok(class), |arguments| self.sema.specialize(class, arguments))
    }

    /// Why an unknown name cannot be a class of `scope`, whose definition is `parent`.
    fn reason_not_to_guess(
        &mut self,
        named: &Named,
        scope: Term,
        parent: DeclId,
    ) -> Result<Option<(Cause, String)>> {
        let word = self.sema.describe_name(named.name);
        let owner = &self.sema.decls[parent];
        let is_library_class = owner.origin == Origin::Library && owner.class().is_some();
        let is_source_class = owner.origin == Origin::Source && owner.is_defined_class();
        Ok(Some(if !matches!(named.name, Name::Identifier(_)) || !self.in_source() {
            (Cause::IllFormed, format!("`{word}` is not a type"))
        } else if word.starts_with("$_") || word == "main" && named.scope.is_none() {
            let message = "a lambda or a local name cannot be mangled from a demangler's text: write the function with its body";
            (Cause::Unsupported, message.into())
        } else if self.broken.contains(&*word) {
            (Cause::Unsupported, format!("`{word}` comes from a declaration that has an error"))
        } else if is_library_class
            && word.starts_with(char::is_lowercase)
            && !self.sema.is_demangled
        {
            // Nearly every such member is a typedef, so a class of that name would be a wrong guess.
            let owner = self.sema.describe(scope);
            let message = format!(
                "`{owner}::{word}` is not in the part of the library that is known here: write the type that it stands for"
            );
            (Cause::Unsupported, message)
        } else if is_source_class && !self.sema.has_unknown_members(scope)? {
            (Cause::IllFormed, format!("`{}` has no type `{word}`", self.sema.describe(scope)))
        } else {
            return Ok(None);
        }))
    }

    /// In `template <class T> void Foo<T>::f()`, an undeclared `Foo` has the head's parameters.
    pub(super) fn assume_class_template(&mut self, scope: Term, head: &Template, heads: &Heads) {
        let parameters: Vec<_> = head.parameters.iter().map(|parameter| parameter.term).collect();
        let is_new = |&id: &DeclId| {
            self.sema.decls[id].origin == Origin::Assumed && self.sema.decls[id].template.is_none()
        };
        if let Some(id) = self.sema.decl_of(scope).filter(is_new)
            && self.sema.arguments_of(scope).is_some_and(|given| *given == parameters)
        {
            let whole = self.since(heads.start.unwrap_or(self.input.at));
            self.sema.make_template(id, head.clone().into(), scope);
            self.sema.set_name_span(id, whole.clone());
            self.sema.set_span(id, whole);
            self.note_template(id);
        }
    }

    /// People leave out `std::` when they are used to `using namespace std`.
    pub(super) fn assume_standard(&mut self, name: Name, span: Span) -> Result<Vec<Term>> {
        let Name::Identifier(atom) = name else { return Ok(Vec::new()) };
        let word = self.sema.terms[atom].to_owned();
        if self.sema.is_demangled
            || !self.in_source()
            || self.sema.is_opencl()
            || crate::library::section(self.sema.options, &word, true).is_none()
        {
            return Ok(Vec::new());
        }
        let standard = format!("std::{word}");
        let assumption = self.choose(
            Topic::Standard.key(&word),
            &format!("`{word}` is not declared: taken as {{}}"),
            &[&standard, "a class of its own"],
            false,
            span,
        );
        let std = self.sema.terms.name("std");
        let scope = self.lookup_qualified(self.sema.global(), std, Wanted::TypeOrScope)?;
        let found = match scope.first().filter(|_| assumption.chosen == standard) {
            Some(&std) => self.lookup_qualified(std, name, Wanted::TypeOrScope)?,
            None => Vec::new(),
        };
        // The library's `data` and `next` are functions, so a type of that name is the user's own.
        if found.is_empty() && assumption.chosen == standard {
            return Ok(found);
        }
        if self.unit.assumptions.iter().all(|known| known.key != assumption.key) {
            self.unit.assumptions.push(assumption);
        }
        Ok(found)
    }

    /// A guessed scope is spelled the same whatever it is, but a guessed type might be a typedef.
    pub(super) fn used_as_type(&mut self, ty: Term) -> Term {
        if let Some(id) = self.sema.assumed_id(ty) {
            self.sema.widen_guess(id);
        }
        ty
    }
}
