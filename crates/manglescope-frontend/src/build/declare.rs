//! Declaring what no source declares: classes known only by name, and one function in them.

use manglescope_symbols::model::ClassKey;

use crate::Topic;
use crate::declaration::{Affects, Class, DeclId, DeclKind, Origin, Template, TemplateParameter};
use crate::failure::Result;
use crate::parse::EmptyUnit;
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

const KEYS: [(&str, ClassKey); 4] = [
    ("class", ClassKey::Class),
    ("struct", ClassKey::Struct),
    ("union", ClassKey::Union),
    ("enum", ClassKey::Enum),
];

impl EmptyUnit<'_> {
    /// A class, or perhaps a namespace, that is known only by its name.
    pub fn undeclared(&mut self, scope: Term, name: Name) -> Result<Term> {
        let (parent, _) = self.definition(scope)?;
        let mut known = self.declared_in(parent, name).iter().copied();
        if let Some(id) = known.find(|&id| self.decls[id].origin == Origin::Assumed) {
            return Ok(self.terms.intern(Kind::Entity(id), &[scope]));
        }
        let kind = DeclKind::Class(Class::declared(ClassKey::Class));
        let id = self.create(parent, name, kind, None, Origin::Assumed);
        self.enter(id);
        let class = self.terms.intern(Kind::Entity(id), &[scope]);
        let name = self.describe(class);
        let message = format!("the symbol does not say what `{name}` is: taken as a {{}}");
        let assumption = self.choose(Topic::Kind.key(&name), &message, &KEYS.map(|(word, _)| word));
        if let Some(&(_, key)) = KEYS.iter().find(|(word, _)| *word == assumption.chosen) {
            self.set_key(id, key);
        }
        self.add_guess(id, assumption, Affects::Msvc);
        Ok(class)
    }

    /// The declaration behind a term, if nothing but its name is known.
    pub fn undeclared_id(&self, term: Term) -> Option<DeclId> {
        self.decl_of(term).filter(|&id| self.decls[id].origin == Origin::Assumed)
    }

    pub fn state_key(&mut self, ty: Term, key: ClassKey) {
        let Some(id) = self.undeclared_id(ty) else { return };
        self.stated_keys.insert(ty, key);
        self.drop_guesses(id, |guess| guess.affects == Affects::Msvc);
        self.set_key(id, key);
    }

    /// Makes a scope a namespace, and so those around it too.
    pub fn state_namespace(&mut self, scope: Term) {
        let scopes: Vec<_> = self.lineage(scope).map(|(term, _)| term).collect();
        if scopes.iter().any(|&term| self.arguments_of(term).is_some()) {
            return;
        }
        for id in scopes.into_iter().filter_map(|term| self.undeclared_id(term)).collect::<Vec<_>>()
        {
            if self.decls[id].class().is_some() {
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
    pub fn add_parameter(&mut self, head: &mut Template, argument: Argument) {
        let pack = self.terms.kind(argument.term) == Kind::Pack;
        let position = Position { depth: head.depth, index: head.parameters.len() as u16, pack };
        let term = match argument.sort {
            Sort::Type => self.terms.intern(Kind::TypeParameter(position), &[]),
            Sort::Value(ty) => self.terms.intern(Kind::ValueParameter(position), &[ty]),
            Sort::Template => self.terms.intern(Kind::TemplateParameter(position), &[]),
        };
        let parameter = TemplateParameter {
            term,
            default: None,
            constraint: None,
            inner: None,
            invented: false,
        };
        head.parameters.push(parameter);
    }

    /// `entity<arguments>`, with the arguments just as they are.
    pub fn with_arguments(&mut self, id: DeclId, scope: Term, arguments: &[Argument]) -> Term {
        let terms: Vec<_> =
            arguments.iter().map(|argument| self.canonical(argument.term)).collect();
        let list = self.terms.list(&terms);
        self.terms.intern(Kind::Entity(id), &[scope, list])
    }

    /// A function or a variable in `scope`, which may be a specialization.
    pub fn declare_in(
        &mut self,
        scope: Term,
        name: Name,
        kind: DeclKind,
        template: Option<(Template, &[Argument])>,
    ) -> Result<(DeclId, Term)> {
        let (parent, _) = self.definition(scope)?;
        let (head, arguments) = template.unzip();
        let id = self.create(parent, name, kind, head.map(Into::into), Origin::Source);
        let pattern = self.place_in(id, scope);
        Ok((id, arguments.map_or(pattern, |arguments| self.with_arguments(id, scope, arguments))))
    }
}
