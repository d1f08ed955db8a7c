//! What an undeclared type is taken for: a class by default, and whatever the user says instead.

use manglescope_symbols::Error;
use manglescope_symbols::model::ClassKey;

use super::Parser;
use super::assume::{KEYS, class_key};
use super::name::Named;
use crate::declaration::{Affects, Class, DeclId, DeclKind, Origin};
use crate::failure::Result;
use crate::term::Term;
use crate::{Assumption, Topic};

impl Parser<'_> {
    /// Declares a name that `scope` does not have, whose definition is `parent`.
    ///
    /// choice: key (`in` namespace)? | `typedef` type-id
    pub(super) fn declare_assumed(
        &mut self,
        parent: DeclId,
        scope: Term,
        named: &Named,
    ) -> Result<Term> {
        let word = self.sema.describe_name(named.name);
        // Inline namespaces differ between libraries, and a choice's key must not.
        let shown = self.sema.outside_inline_namespaces(scope);
        let is_qualified = shown != self.sema.global() && self.sema.decl_of(shown).is_some();
        let name =
            if is_qualified { format!("{}::{word}", self.sema.describe(shown)) } else { word };
        let is_standard = name.starts_with("std::") && !self.sema.is_demangled;
        let namespaces =
            if named.scope.is_none() { self.enclosing_namespaces() } else { Vec::new() };
        let mut assumption = self.kind_assumption(&name, named, &namespaces);
        let unknown =
            if is_standard { "in the part of the library that is known here" } else { "declared" };
        let chosen = assumption.chosen.clone();
        if let Some(text) = chosen.strip_prefix("typedef ") {
            let text = text.trim_start().trim_start_matches("of ");
            assumption.message =
                format!("`{name}` is not {unknown}: taken as a typedef of `{text}`");
            return self.guessed_typedef(parent, named, assumption, text);
        }
        let (word, within) = chosen.split_once(" in ").unwrap_or((&chosen, ""));
        let home = namespaces.iter().find(|(_, shown)| shown == within).map(|&(id, _)| id);
        let Some(key) = class_key(word).filter(|_| within.is_empty() || home.is_some()) else {
            let offered = assumption.alternatives.iter().filter(|&word| *word != chosen).cloned();
            let offered = offered.collect::<Vec<_>>().join("`, `");
            let message = format!("`{}` cannot be `{chosen}`: choose `{offered}`", assumption.key);
            self.unit.errors.push(Error::new(message, named.span.clone()));
            assumption.alternatives.retain(|word| *word != chosen);
            assumption.chosen = "class".into();
            assumption.message = format!("`{name}` is not {unknown}: taken as a class");
            return Ok(self.guessed_class(
                (parent, scope),
                named,
                ClassKey::Class,
                assumption,
                is_standard,
            ));
        };
        let article = if key == ClassKey::Enum { "an" } else { "a" };
        assumption.message = match home {
            Some(_) => {
                format!("`{name}` is not {unknown}: taken as {article} {word} in `{within}`")
            }
            None => format!("`{name}` is not {unknown}: taken as {article} {word}, not a typedef"),
        };
        let place = home.map_or((parent, scope), |id| (id, self.sema.decls[id].this));
        Ok(self.guessed_class(place, named, key, assumption, is_standard || home.is_some()))
    }

    /// Declares a name as a typedef of the type that the user wrote as `text`.
    fn guessed_typedef(
        &mut self,
        parent: DeclId,
        named: &Named,
        assumption: Assumption,
        text: &str,
    ) -> Result<Term> {
        self.unit.assumptions.retain(|known| known.key != assumption.key);
        self.unit.assumptions.push(assumption.clone());
        // The type may name this very name, which must not be guessed at again.
        let word = self.sema.describe_name(named.name);
        let is_new = self.broken.insert(word.as_str().into());
        let ty = self.read_choice(&assumption, text, Self::type_id);
        if is_new {
            self.broken.remove(word.as_str());
        }
        let ty = ty?;
        let id = self.sema.create(parent, named.name, DeclKind::Alias(ty), None, Origin::Assumed);
        self.sema.enter(id);
        Ok(ty)
    }

    /// A demangler's text spells out every typedef and scope, so there only the keyword is open.
    fn kind_assumption(
        &self,
        name: &str,
        named: &Named,
        namespaces: &[(DeclId, String)],
    ) -> Assumption {
        let mut alternatives = Vec::from(KEYS.map(|(word, _)| word.to_owned()));
        let is_open = !self.sema.is_demangled || named.scope.is_none() && named.arguments.is_none();
        alternatives.extend(namespaces.iter().map(|(_, shown)| format!("class in {shown}")));
        if is_open && named.arguments.is_none() && !self.is("::") {
            alternatives.push("typedef int".into());
        }
        let alternatives: Vec<_> = alternatives.iter().map(String::as_str).collect();
        self.choose(Topic::Kind.key(name), "", &alternatives, is_open, named.span.clone())
    }

    /// The named namespaces that are open, the innermost first.
    fn enclosing_namespaces(&self) -> Vec<(DeclId, String)> {
        let scopes = self.input.frames.iter().rev().filter_map(|frame| frame.entity);
        let ids = scopes.filter_map(|scope| self.sema.decl_of(scope));
        let is_named = |&id: &DeclId| {
            self.sema.decls[id].namespace().is_some_and(|namespace| !namespace.inline)
                && self.sema.identifier(id).is_some()
        };
        ids.filter(is_named).map(|id| (id, self.sema.describe(self.sema.decls[id].this))).collect()
    }

    /// Only MSVC's symbols show the keyword of a class that is a scope, unless more than that is `unsure`.
    fn guessed_class(
        &mut self,
        (parent, scope): (DeclId, Term),
        named: &Named,
        key: ClassKey,
        assumption: Assumption,
        unsure: bool,
    ) -> Term {
        let id = self.sema.create(
            parent,
            named.name,
            DeclKind::Class(Class::declared(key)),
            None,
            Origin::Assumed,
        );
        self.sema.add_tags(id, &named.tags);
        self.sema.add_guess(id, assumption, if unsure { Affects::Both } else { Affects::Msvc });
        self.sema.enter(id);
        self.sema.terms.entity(id, scope)
    }
}
