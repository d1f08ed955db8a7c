//! Guesses about a function or variable that a fragment gives only in part.

use manglescope_symbols::model::{Access, Operator, Placement};

use super::Parser;
use super::specifiers::{Specifiers, Words};
use crate::Assumption;
use crate::Topic;
use crate::declaration::{Affects, DeclId, Origin};
use crate::failure::{Result, Span};
use crate::term::Name;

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
        let (decl, words) = (&self.sema.decls[id], specifiers.words);
        let (name, scope) =
            (self.sema.describe(decl.this), self.sema.parent_of(decl.this).unwrap_or(decl.this));
        let own = decl.name;
        let ty = decl.function().map(|function| function.ty);
        let needs_object = evidence.has_this
            || ty.is_some_and(|ty| self.has_object_qualifiers(ty))
            || matches!(
                own,
                Name::Constructor
                    | Name::Destructor
                    | Name::Conversion
                    | Name::Operator(
                        Operator::Assign | Operator::Call | Operator::Subscript | Operator::Arrow
                    )
            );
        let is_class = needs_object
            || evidence.is_in_class
            || words.intersects(Words::STATIC | Words::VIRTUAL)
            || self.sema.decls[decl.parent].origin != Origin::Assumed
            || self.sema.arguments_of(scope).is_some();
        let has_convention = ty
            .and_then(|ty| self.sema.prototype(ty))
            .is_some_and(|own| own.traits.convention.is_some());
        // llvm-undname gives every member its access, and every function its convention.
        let stated = specifiers.access.is_some()
            || self.sema.is_demangled && has_convention && !needs_object;
        let declared = decl
            .linkage()
            .and_then(|linkage| linkage.placement)
            .map(|own| if own == Placement::Global { Placement::Static } else { own });
        let mut placement =
            if specifiers.access.is_some() { declared } else { Some(Placement::Global) };
        let mut access = specifiers.access.unwrap_or(Access::Public);
        if !stated {
            let capitalized = self
                .sema
                .identifier(decl.parent)
                .is_some_and(|scope| scope.starts_with(char::is_uppercase));
            let mut kinds = vec![
                ("member", Placement::Instance),
                ("virtual member", Placement::Virtual),
                ("static member", Placement::Static),
                ("member of a namespace", Placement::Global),
            ];
            kinds.retain(|&(_, kind)| match kind {
                Placement::Global => !is_class,
                Placement::Static => !needs_object,
                _ => ty.is_some() && (kind == Placement::Instance || own != Name::Constructor),
            });
            let likeliest =
                if is_class || capitalized { declared } else { Some(Placement::Global) };
            kinds.sort_by_key(|&(_, kind)| Some(kind) != likeliest);
            let names: Vec<_> = kinds.iter().map(|(word, _)| *word).collect();
            let kind = self.choose(
                Topic::Member.key(&name),
                &format!("`{name}` is not declared: taken as a {{}}"),
                &names,
                false,
                span.clone(),
            );
            placement = kinds.iter().find(|(word, _)| *word == kind.chosen).map(|(_, kind)| *kind);
            let mut assumptions = if names.len() > 1 { vec![kind] } else { Vec::new() };
            if placement != Some(Placement::Global) {
                let chosen = self.choose(
                    Topic::Access.key(&name),
                    &format!("the access of `{name}` is not given: taken as {{}}"),
                    &["public", "protected", "private"],
                    false,
                    span.clone(),
                );
                access = match &*chosen.chosen {
                    "private" => Access::Private,
                    "protected" => Access::Protected,
                    _ => Access::Public,
                };
                assumptions.push(chosen);
            }
            for assumption in assumptions {
                self.sema.add_guess(id, assumption, Affects::Msvc);
            }
        }
        self.sema.set_access(id, access);
        self.sema.set_placement(id, placement);
        Ok(())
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
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let lexed = self.predefined.clone().read_library(text);
        let marks = self.unit.marks.len();
        let result = lexed.and_then(|mut tokens| {
            tokens.iter_mut().for_each(|token| token.span = assumption.span.clone());
            self.aside(tokens, Origin::Source, |parser| {
                read(parser).and_then(|read| {
                    if parser.at_end() { Ok(read) } else { parser.expected("the end") }
                })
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
