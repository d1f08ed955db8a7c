//! Guesses about a function or variable that a fragment gives only in part.

use manglescope_symbols::model::{Access, Operator, Placement};

use super::Parser;
use super::declaration::access_named;
use super::specifiers::{Specifiers, Words};
use crate::declaration::{Affects, DeclId, Origin};
use crate::failure::{Result, Span};
use crate::term::Name;
use crate::{Assumption, Topic};

/// What is known of a function or variable besides its declaration.
#[derive(Clone, Copy, Default)]
pub(crate) struct Evidence {
    /// Its scope is used as a type.
    pub is_in_class: bool,
    pub has_this: bool,
}

impl Parser<'_> {
    /// Decides what `A::f` is where nothing declares it. Only MSVC's symbols tell.
    pub(super) fn assume_membership(
        &mut self,
        id: DeclId,
        specifiers: &Specifiers,
        span: Span,
    ) -> Result<()> {
        self.assume_membership_from(id, specifiers, Evidence::default(), span)
    }

    pub(super) fn assume_membership_from(
        &mut self,
        id: DeclId,
        specifiers: &Specifiers,
        evidence: Evidence,
        span: Span,
    ) -> Result<()> {
        let evidence = self.evidence_in_declaration(id, specifiers, evidence);
        let prototype =
            self.sema.decls[id].function().and_then(|function| self.sema.prototype(function.ty));
        let has_convention =
            prototype.is_some_and(|prototype| prototype.traits.convention.is_some());
        // llvm-undname gives every member its access, and every function its convention.
        let (placement, access) = match specifiers.access {
            Some(access) => (self.placement_as_member(id), access),
            None if self.sema.is_demangled && has_convention && !evidence.has_this => {
                (Some(Placement::Global), Access::Public)
            }
            None => match self.assume_placement(id, evidence, span.clone()) {
                Placement::Global => (Some(Placement::Global), Access::Public),
                placement => (Some(placement), self.assume_access(id, span)),
            },
        };
        self.sema.set_access(id, access);
        self.sema.set_placement(id, placement);
        Ok(())
    }

    /// Adds what the name, the type and the specifiers tell.
    fn evidence_in_declaration(
        &self,
        id: DeclId,
        specifiers: &Specifiers,
        given: Evidence,
    ) -> Evidence {
        use Operator::{Arrow, Assign, Call, Subscript};
        let decl = &self.sema.decls[id];
        let has_this = given.has_this
            || decl.function().is_some_and(|function| self.sema.has_object_qualifiers(function.ty))
            || decl.name.implies_result()
            || matches!(decl.name, Name::Operator(Assign | Call | Subscript | Arrow));
        let scope = self.sema.parent_of(decl.this).unwrap_or(decl.this);
        let is_in_class = has_this
            || given.is_in_class
            || specifiers.words.intersects(Words::STATIC | Words::VIRTUAL)
            || self.sema.decls[decl.parent].origin != Origin::Assumed
            || self.sema.argument_list(scope).is_some();
        Evidence { is_in_class, has_this }
    }

    /// What the specifiers make of a declaration if its scope is a class.
    fn placement_as_member(&self, id: DeclId) -> Option<Placement> {
        let placement = self.sema.decls[id].linkage()?.placement?;
        Some(if placement == Placement::Global { Placement::Static } else { placement })
    }

    fn assume_placement(&mut self, id: DeclId, evidence: Evidence, span: Span) -> Placement {
        let decl = &self.sema.decls[id];
        let mut kinds = vec![
            ("member", Placement::Instance),
            ("virtual member", Placement::Virtual),
            ("static member", Placement::Static),
            ("member of a namespace", Placement::Global),
        ];
        kinds.retain(|&(_, kind)| match kind {
            Placement::Global => !evidence.is_in_class,
            Placement::Static => !evidence.has_this,
            Placement::Virtual => decl.function().is_some() && decl.name != Name::Constructor,
            _ => decl.function().is_some(),
        });
        let is_capitalized = self
            .sema
            .identifier(decl.parent)
            .is_some_and(|scope| scope.starts_with(char::is_uppercase));
        let likeliest = if evidence.is_in_class || is_capitalized {
            self.placement_as_member(id)
        } else {
            Some(Placement::Global)
        };
        if let Some(index) = kinds.iter().position(|&(_, kind)| Some(kind) == likeliest) {
            let first = kinds.remove(index);
            kinds.insert(0, first);
        }
        let words: Vec<_> = kinds.iter().map(|&(word, _)| word).collect();
        let name = self.sema.describe(decl.this);
        let message = format!("`{name}` is not declared: taken as a {{}}");
        let assumption = self.choose(Topic::Member.key(&name), &message, &words, false, span);
        let chosen = words.iter().position(|&word| word == assumption.chosen).unwrap_or(0);
        if words.len() > 1 {
            self.sema.add_guess(id, assumption, Affects::Msvc);
        }
        let (_, placement) = kinds[chosen];
        placement
    }

    fn assume_access(&mut self, id: DeclId, span: Span) -> Access {
        let name = self.sema.describe(self.sema.decls[id].this);
        let message = format!("the access of `{name}` is not given: taken as {{}}");
        let words = ["public", "protected", "private"];
        let assumption = self.choose(Topic::Access.key(&name), &message, &words, false, span);
        let access = access_named(&assumption.chosen).unwrap_or(Access::Public);
        self.sema.add_guess(id, assumption, Affects::Msvc);
        access
    }

    pub(super) fn assume_result(&mut self, id: DeclId, span: Span) -> Result<()> {
        let name = self.sema.describe(self.sema.decls[id].this);
        let message = format!("the return type of `{name}` is not given: taken as `{{}}`");
        let assumption =
            self.choose(Topic::Return.key(&name), &message, &["void", "int", "bool"], true, span);
        if assumption.chosen != "void"
            && let Some(mut prototype) =
                self.sema.decls[id].function().and_then(|function| self.sema.prototype(function.ty))
        {
            prototype.result = self.read_choice(&assumption, &assumption.chosen, Self::type_id)?;
            let ty = self.sema.function(prototype)?;
            self.sema.set_type(id, ty);
        }
        let affects =
            if self.sema.decls[id].template.is_some() { Affects::Both } else { Affects::Msvc };
        self.sema.add_guess(id, assumption, affects);
        Ok(())
    }

    /// Reads C++ that the user gave as a choice. Its errors point at what the choice is about.
    pub(super) fn read_choice<T>(
        &mut self,
        assumption: &Assumption,
        text: &str,
        read: fn(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let lexed = self.predefined.clone().read_library(text);
        let marks = self.unit.marks.len();
        let result = lexed.and_then(|mut tokens| {
            tokens.iter_mut().for_each(|token| token.span = assumption.span.clone());
            self.aside(tokens, Origin::Source, |parser| {
                let value = read(parser)?;
                if parser.at_end() { Ok(value) } else { parser.expected("the end") }
            })
        });
        self.unit.marks.truncate(marks);
        result.or_else(|failure| {
            failure.cause.at(
                assumption.span.clone(),
                format!("in the choice `{}`: {}", assumption.chosen, failure.error.message),
            )
        })
    }

    /// Only MSVC records a variable's type, and a demangler's text of an Itanium symbol has none.
    pub(super) fn assume_variable_type(&mut self, id: DeclId, span: Span) -> Result<()> {
        if !self.sema.options.target.is_msvc() {
            return Ok(());
        }
        let name = self.sema.describe(self.sema.decls[id].this);
        let message = format!("the type of `{name}` is not given: taken as `{{}}`");
        let assumption = self.choose(
            Topic::Type.key(&name),
            &message,
            &["int", "bool", "const char*"],
            true,
            span,
        );
        let ty = self.read_choice(&assumption, &assumption.chosen, Self::type_id)?;
        self.sema.set_type(id, ty);
        self.sema.add_guess(id, assumption, Affects::Msvc);
        Ok(())
    }
}
