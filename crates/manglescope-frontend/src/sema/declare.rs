//! Making declarations, and what their parts add to them as the parser meets them.

use std::rc::Rc;

use manglescope_symbols::model::{Access, ClassKey, Keyword, Placement};

use super::{Sema, Spaces};
use crate::body::Body;
use crate::declaration::{
    Base, Class, Decl, DeclId, DeclKind, DefaultArgument, Defaulted, Function, Initializer,
    Numbering, Origin, Place, Template, Variable,
};
use crate::failure::{Recover, Result};
use crate::form::Form;
use crate::term::{Atom, Kind, Name, Term};

impl Sema<'_> {
    /// Makes a declaration that lookup does not find until it is [entered](Self::enter).
    pub fn create(
        &mut self,
        parent: DeclId,
        name: Name,
        kind: DeclKind,
        template: Option<Rc<Template>>,
        origin: Origin,
    ) -> DeclId {
        let id = self.decls.next_id();
        let mut parts = Vec::new();
        if id != DeclId::GLOBAL {
            parts.push(self.decls[parent].this);
        }
        parts.extend(template.as_ref().map(|template| self.own_arguments(template)));
        self.decls.push(Decl {
            name,
            kind,
            parent,
            this: self.terms.intern(Kind::Entity(id), &parts),
            template,
            specializations: Vec::new(),
            members: Vec::new(),
            access: Access::Public,
            spaces: Spaces::empty(),
            abi_tags: Vec::new(),
            marks: Default::default(),
            uuid: None,
            layout_hints: None,
            visibility: None,
            numbering: Numbering::default(),
            origin,
            place: Place::default(),
            guesses: Vec::new(),
            uses: Vec::new(),
        });
        id
    }

    fn own_arguments(&mut self, template: &Template) -> Term {
        let parameters = template.parameters.iter();
        let arguments: Vec<_> =
            parameters.map(|parameter| self.as_own_argument(parameter.term)).collect();
        self.terms.list(&arguments)
    }

    /// A parameter as the argument that stands for itself.
    pub(super) fn as_own_argument(&mut self, parameter: Term) -> Term {
        if !self.is_pack(parameter) {
            return parameter;
        }
        let expansion = self.terms.expansion(parameter);
        self.terms.pack(&[expansion])
    }

    /// Makes a declaration a member of its parent.
    pub fn enter(&mut self, id: DeclId) {
        let (parent, name) = (self.decls[id].parent, self.decls[id].name);
        self.decls.edit(parent).members.push(id);
        if let Name::Operator(operator) = name {
            self.operators.insert(operator);
        }
        if let Some(ty) = self.decls[id].function().map(|function| function.ty) {
            let parameters = self.overload_key(ty);
            self.overloads.entry((parent, name, parameters)).or_default().push(id);
        }
        if self.decls[parent].class().is_some() || self.decls[id].class().is_some() {
            self.member_names.insert(name);
        }
        let named = self.names.entry((parent, name)).or_default();
        if named.is_empty() && self.decls[parent].namespace().is_some() {
            self.directives.note_declared(parent, name);
        }
        // The source may declare for itself what the library has, or what was guessed at.
        if self.decls[id].origin == Origin::Source && self.decls[id].function().is_none() {
            named.retain(|&other| self.decls[other].origin == Origin::Source);
        }
        named.push(id);
    }

    /// The canonical parameters, which tell overloads apart at a glance.
    pub(super) fn overload_key(&mut self, ty: Term) -> Term {
        let signature = self.signature(ty);
        self.terms.list(&self.parameters_of(signature))
    }

    /// Its members follow, and it is incomplete until they end.
    pub fn begin_class(&mut self, id: DeclId, key: ClassKey, bases: Vec<Base>) {
        let first_key = self.decls[id].class().map(|class| class.key).filter(|&first| first != key);
        self.decls.edit(id).kind =
            DeclKind::Class(Class { bases, first_key, ..Class::declared(key) });
    }

    /// `first` is the first declaration inside its braces.
    pub fn complete_class(&mut self, id: DeclId, first: DeclId) {
        for inner in self.decls.since(first) {
            self.add_equality(id, inner);
        }
        if let Some(class) = self.decls.edit(id).class_mut() {
            class.defined = true;
        }
    }

    pub fn befriend_class(&mut self, id: DeclId) {
        if let Some(class) = self.decls.edit(id).class_mut() {
            class.has_friend_class = true;
        }
    }

    pub fn inherit_constructors(&mut self, id: DeclId, base: Term) {
        if let Some(class) = self.decls.edit(id).class_mut() {
            class.inherits.push(base);
        }
    }

    pub fn set_call_operator(&mut self, closure: DeclId, call: DeclId) {
        if let Some(class) = self.decls.edit(closure).class_mut() {
            class.closure = Some(call);
        }
    }

    /// Makes a declaration a member of its parent that lookup does not find.
    pub fn enter_unnamed(&mut self, id: DeclId) {
        let parent = self.decls[id].parent;
        self.decls.edit(parent).members.push(id);
    }

    /// Makes a declaration that of a member of `scope`, which may specialize its parent.
    pub fn place_in(&mut self, id: DeclId, scope: Term) -> Term {
        let entity = self.with_parent(id, scope, id);
        self.decls.edit(id).this = entity;
        entity
    }

    /// The entity `id` in `scope`, with the template arguments that `pattern` has inside itself.
    pub(super) fn with_parent(&mut self, id: DeclId, scope: Term, pattern: DeclId) -> Term {
        match self.argument_list(self.decls[pattern].this) {
            Some(arguments) => self.terms.specialization(id, scope, arguments),
            None => self.terms.entity(id, scope),
        }
    }

    /// An unnamed type takes its first typedef's name for linkage ([dcl.typedef]).
    pub fn name_for_linkage(&mut self, id: DeclId, name: Atom) {
        let decl = self.decls.edit(id);
        (decl.name, decl.numbering.same) = (Name::Identifier(name), 0);
    }

    /// Default arguments add up over a template's declarations.
    pub fn merge_head(&mut self, id: DeclId, later: Option<&Template>) {
        let (Some(earlier), Some(later)) = (&mut self.decls.edit(id).template, later) else {
            return;
        };
        for (known, new) in Rc::make_mut(earlier).parameters.iter_mut().zip(&later.parameters) {
            known.default = known.default.or(new.default);
        }
    }

    /// A later declaration may define it, make it inline or constant, or give its array a bound.
    pub fn redeclare_variable(&mut self, id: DeclId, later: &Variable) {
        let Some(known) = self.decls.edit(id).variable_mut() else { return };
        known.defined |= later.defined;
        known.constant |= later.constant;
        known.linkage.inline |= later.linkage.inline;
        known.linkage.label = known.linkage.label.or(later.linkage.label);
        let is_complete =
            |&ty: &Term| !matches!(self.terms.form(ty), Form::Array { length: None, .. });
        known.ty = known.ty.filter(is_complete).or(later.ty);
    }

    pub fn set_bit_width(&mut self, id: DeclId, bits: Initializer) {
        if let Some(variable) = self.decls.edit(id).variable_mut() {
            variable.bits = bits;
        }
    }

    /// For an explicit instantiation with `dllexport`.
    pub fn export_specialization(&mut self, class: Term) {
        self.exported.insert(class);
    }

    pub fn add_default_argument(&mut self, function: DeclId, argument: DefaultArgument) {
        if let Some(declared) = self.decls.edit(function).function_mut() {
            declared.default_arguments.push(argument);
        }
    }

    /// An array with no bound takes it from its initializer.
    pub fn initialize_variable(&mut self, id: DeclId, initializer: Initializer) -> Result<()> {
        let declared = self.decls[id].variable().and_then(|variable| variable.ty);
        let completed = match (declared, initializer) {
            (Some(ty), Initializer::Value(value)) => {
                self.completed_array(ty, value).if_understood()?
            }
            _ => None,
        };
        if let Some(variable) = self.decls.edit(id).variable_mut() {
            (variable.ty, variable.initializer) = (completed.or(declared), initializer);
            variable.defined |= variable.linkage.placement != Some(Placement::Static);
        }
        Ok(())
    }

    fn completed_array(&mut self, ty: Term, initializer: Term) -> Result<Term> {
        let Form::Array { element, length: None } = self.terms.form(ty) else { return Ok(ty) };
        let length = match self.terms.form(initializer) {
            Form::String { ty: string, .. } => match self.terms.form(string) {
                Form::Array { length, .. } => length,
                _ => None,
            },
            Form::Braced(items) | Form::List(items) => match *items {
                [only] if self.is_string_for(ty, only) => return self.completed_array(ty, only),
                _ if items.iter().any(|&item| self.pattern_of(item).is_some()) => {
                    let pack = self.terms.pack(&items);
                    Some(self.terms.intern(Kind::Keyword(Keyword::SizeofPack), &[pack]))
                }
                // Only an aggregate's braces can be left out.
                _ if self.terms.is_dependent(element) || !self.is_aggregate(element)? => {
                    Some(self.size_value(items.len() as i128))
                }
                _ => {
                    let count = self.aggregate_elements(ty, &items)?.len();
                    Some(self.size_value(count as i128))
                }
            },
            _ => None,
        };
        self.array(element, length)
    }

    /// Those of a variable's initializer or a function's body.
    pub fn set_uses(&mut self, id: DeclId, uses: Vec<Term>) {
        self.decls.edit(id).uses = uses;
    }

    pub fn define_function(&mut self, id: DeclId, body: Body) {
        let horizon = Some(self.decls.next_id());
        if let Some(function) = self.decls.edit(id).function_mut() {
            function.body = Some(Body { horizon, ..body }.into());
        }
    }

    /// Adds what a later declaration says.
    pub fn redeclare_function(&mut self, id: DeclId, later: &Function) {
        let Some(known) = self.decls.edit(id).function_mut() else { return };
        known.linkage.inline |= later.linkage.inline;
        known.linkage.label = known.linkage.label.or(later.linkage.label);
        known.defaults = known.defaults.max(later.defaults);
        if later.defaulted != Defaulted::No && known.defaulted == Defaulted::No {
            known.defaulted = Defaulted::Later;
        }
        known.versions.merge(&later.versions);
    }
}
