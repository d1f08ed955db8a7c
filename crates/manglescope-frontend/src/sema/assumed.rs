//! Declaring what no source declares: classes known only by name, and templates known only by one
//! list of arguments.

use manglescope_symbols::model::ClassKey;

use super::Sema;
use crate::declaration::{Affects, DeclId, DeclKind, Origin, Template, TemplateParameter};
use crate::failure::Result;
use crate::term::{Kind, Name, Position, Term};

/// A template argument, with what its parameter is.
#[derive(Clone, Copy)]
pub(crate) struct Argument {
    pub term: Term,
    pub sort: Sort,
}

/// Of a pack, this is what its elements are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sort {
    Type,
    /// With the parameter's type.
    Value(Term),
    Template,
}

impl Sema<'_> {
    /// The declaration behind a term, if nothing but its name is known.
    pub fn assumed_id(&self, term: Term) -> Option<DeclId> {
        self.decl_of(term).filter(|&id| self.decls[id].origin == Origin::Assumed)
    }

    /// Settles the class-key of an assumed class.
    pub fn state_key(&mut self, ty: Term, key: ClassKey) {
        let Some(id) = self.assumed_id(ty) else { return };
        self.record_key(ty, key);
        self.drop_guesses(id, |guess| guess.affects == Affects::Msvc);
        self.set_key(id, key);
    }

    /// Symbols will show this class-key, whatever the declaration has.
    pub fn record_key(&mut self, ty: Term, key: ClassKey) {
        self.stated_keys.insert(ty, key);
    }

    pub fn recorded_key(&self, ty: Term) -> Option<ClassKey> {
        self.stated_keys.get(&ty).copied()
    }

    /// Makes a scope a namespace, and so those around it too.
    pub fn state_namespace(&mut self, scope: Term) {
        let scopes: Vec<_> = self.lineage(scope).map(|(term, _)| term).collect();
        if scopes.iter().any(|&term| self.arguments_of(term).is_some()) {
            return;
        }
        for scope in scopes {
            if let Some(id) = self.assumed_id(scope)
                && self.decls[id].class().is_some()
            {
                self.make_namespace(id);
            }
        }
    }

    /// The head of a template in `scope`, still with no parameters.
    pub fn empty_head(&self, scope: Term) -> Template {
        let around = self.lineage(scope).filter(|(_, decl)| decl.template.is_some());
        Template { depth: around.count() as u16, ..Template::default() }
    }

    /// Gives a head the parameter that takes `argument`.
    pub fn add_parameter(&mut self, head: &mut Template, argument: Argument) -> Term {
        let pack = self.terms.kind(argument.term) == Kind::Pack;
        let position = Position { depth: head.depth, index: head.parameters.len() as u16, pack };
        let term = match argument.sort {
            Sort::Type => self.terms.intern(Kind::TypeParameter(position), &[]),
            Sort::Value(ty) => self.terms.intern(Kind::ValueParameter(position), &[ty]),
            Sort::Template => self.terms.intern(Kind::TemplateParameter(position), &[]),
        };
        head.parameters.push(TemplateParameter::plain(term));
        term
    }

    pub fn add_parameters(&mut self, head: &mut Template, arguments: &[Argument]) {
        for &argument in arguments {
            self.add_parameter(head, argument);
        }
    }

    /// `entity<arguments>`, with the arguments just as they are.
    pub fn with_arguments(&mut self, id: DeclId, scope: Term, arguments: &[Argument]) -> Term {
        let terms: Vec<_> =
            arguments.iter().map(|argument| self.canonical(argument.term)).collect();
        let list = self.terms.list(&terms);
        self.terms.specialization(id, scope, list)
    }

    /// A function or a variable in `scope`, which may be a specialization.
    pub fn declare_in(
        &mut self,
        scope: Term,
        name: Name,
        kind: DeclKind,
        template: Option<(Template, &[Argument])>,
    ) -> Result<(DeclId, Term)> {
        let parent = self.defining_decl(scope)?;
        let (head, arguments) = template.unzip();
        let id = self.create(parent, name, kind, head.map(Into::into), Origin::Source);
        let pattern = self.place_in(id, scope);
        Ok((id, arguments.map_or(pattern, |arguments| self.with_arguments(id, scope, arguments))))
    }
}
