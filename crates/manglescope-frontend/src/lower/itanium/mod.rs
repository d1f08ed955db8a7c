//! Itanium's view: canonical types, and a function template's signature as it was declared.

mod arguments;
mod constants;
mod expressions;
mod khronos;
mod names;
mod parameters;
mod tables;
mod tags;
mod types;
mod unresolved;

use std::ops::{Deref, DerefMut};

use manglescope_symbols::model::{
    Encoded, EntityTraits, Generated, Node, NodeId, Placement, Special,
};
use rustc_hash::FxHashMap;

use super::{KernelName, Labelled, Lowering, Scheme};
use crate::Label;
use crate::declaration::{DeclId, Function, Origin, Variable};
use crate::failure::{MapEach, Result};
use crate::lower::unencoded;
use crate::target::Habit;
use crate::term::{Name, Term};

/// What a parameter's number is relative to.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Nesting {
    /// The depth of the template whose parameters are `T_`.
    template: u16,
    /// How many function types we are in.
    functions: u16,
    /// Whether this is the innermost one's result, where its parameters are `fp_`.
    in_result: bool,
    /// Whether this is a template's argument, under [`Habit::SetsArgumentBoundsApart`].
    bounds_apart: bool,
}

pub(crate) struct Itanium<'l, 's, 'o> {
    common: &'l mut Lowering<'s, 'o>,
    nesting: Nesting,
    types: FxHashMap<(Term, Option<(u16, bool)>), NodeId>,
    /// Whether to leave out what GCC 14 added to templates, for the alias that it still emits.
    is_older_alias: bool,
}

impl<'s, 'o> Deref for Itanium<'_, 's, 'o> {
    type Target = Lowering<'s, 'o>;

    fn deref(&self) -> &Self::Target {
        self.common
    }
}

impl DerefMut for Itanium<'_, '_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.common
    }
}

impl<'l, 's, 'o> Itanium<'l, 's, 'o> {
    pub fn new(common: &'l mut Lowering<'s, 'o>) -> Self {
        Self {
            common,
            nesting: Nesting::default(),
            types: FxHashMap::default(),
            is_older_alias: false,
        }
    }

    fn has(&self, habit: Habit) -> bool {
        match habit {
            Habit::DeclaresParameters | Habit::ManglesConstraints if self.is_older_alias => false,
            Habit::DropsTemplateTags if self.is_older_alias => true,
            _ => self.sema.options.compiler.has(habit),
        }
    }

    fn at<T>(&mut self, nesting: Nesting, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.nesting, nesting);
        let result = work(self);
        self.nesting = outer;
        result
    }

    fn write(&self, root: NodeId) -> Result<Encoded> {
        self.written(manglescope_symbols::itanium::encode(&self.nodes.arena, root))
    }

    fn special(&mut self, kind: Generated, subject: NodeId) -> Result<Labelled> {
        let label = match kind {
            Generated::Vtable => Label::Vtable,
            Generated::Vtt => Label::Vtt,
            Generated::Typeinfo => Label::Typeinfo,
            Generated::TypeinfoName => Label::TypeinfoName,
            Generated::Guard => Label::Guard,
            Generated::ThreadLocalInit => Label::ThreadLocalInitializer,
            _ => Label::ThreadLocalWrapper,
        };
        let root = self.node(Node::Special(Special::For { kind, subject }));
        Ok((label, self.write(root)?))
    }

    /// A function or a variable. `variant` is the digit of a constructor or a destructor.
    fn encoding(&mut self, entity: Term, variant: u8) -> Result<NodeId> {
        let Some(decl) = self.sema.declared(entity) else {
            return self.sema.unsupported("this kind of name in a symbol");
        };
        let function = decl.function().cloned();
        let head = decl.template.clone();
        let nesting =
            Nesting { template: head.as_ref().map_or(0, |head| head.depth), ..Nesting::default() };
        let name = match (self.plain_name(entity), function) {
            (Some(name), _) => self.identifier(&name),
            (None, None) => self.name(entity)?,
            (None, Some(function)) => {
                return self.at(nesting, |this| this.function_encoding(entity, &function, variant));
            }
        };
        Ok(self.node(Node::Entity {
            name,
            ty: None,
            requires: None,
            traits: EntityTraits::default(),
        }))
    }

    fn function_encoding(
        &mut self,
        entity: Term,
        function: &Function,
        variant: u8,
    ) -> Result<NodeId> {
        let is_template = self.sema.declared(entity).is_some_and(|decl| decl.template.is_some());
        let signature = self.signature_of(entity)?;
        let name = self.function_name(entity, signature, variant)?;
        let name = self.with_conditions(name, entity, function)?;
        let ty = self.function_type(signature, true, is_template)?;
        let ty = Some(self.as_declared(ty, entity, function)?);
        let in_result = self.has(Habit::TreatsClauseAsResult);
        let nesting = Nesting { functions: 1, in_result, ..Nesting::default() };
        let requires = self.requires_clause(function.requires, nesting)?;
        Ok(self.node(Node::Entity { name, ty, requires, traits: EntityTraits::default() }))
    }

    /// A template's own parameters stay in its signature, but those of the classes around it do not.
    fn signature_of(&mut self, entity: Term) -> Result<Term> {
        let ty = match self.sema.function_template(entity)? {
            Some(template) => template.pattern,
            None => self.sema.declared_type(entity)?,
        };
        Ok(self.sema.canonical_function(ty, false))
    }

    fn variants(&mut self, entity: Term, name: Name) -> Result<Vec<(u8, Label)>> {
        let class = self.sema.parent_of(entity).unwrap_or(entity);
        Ok(match name {
            Name::Constructor => {
                vec![(1, Label::CompleteConstructor), (2, Label::BaseConstructor)]
            }
            Name::Destructor => {
                let unknown =
                    self.sema.declared(class).is_some_and(|decl| decl.origin != Origin::Source)
                        || self.sema.has_unknown_members(class)?;
                let deleting = match self.sema.placement(entity)? {
                    Some(Placement::Virtual) => Some((0, Label::DeletingDestructor)),
                    _ => unknown.then_some((0, Label::DeletingDestructorIfVirtual)),
                };
                let mut variants = vec![(1, Label::CompleteDestructor), (2, Label::BaseDestructor)];
                variants.extend(deleting);
                variants
            }
            _ => vec![(0, Label::Function)],
        })
    }

    /// Clang gives an OpenCL kernel a second function, for calls from other kernels.
    fn kernel_stub(&mut self, entity: Term) -> Result<Labelled> {
        let outer = self.kernel_name.replace(KernelName::OpenClStub(entity));
        let symbol = self.function_symbol(entity, 0);
        self.kernel_name = outer;
        Ok((Label::KernelStub, symbol?))
    }

    fn function_symbol(&mut self, entity: Term, variant: u8) -> Result<Encoded> {
        if let Some(plain) = self.plain_symbol(entity)? {
            return Ok(plain);
        }
        let root = self.encoding(entity, variant)?;
        self.note_parameters(root);
        let encoded = self.write(root)?;
        let symbol = self.decorated(entity, encoded.symbol.clone())?;
        Ok(if symbol == encoded.symbol { encoded } else { unencoded(symbol) })
    }
}

impl Scheme for Itanium<'_, '_, '_> {
    fn function(&mut self, entity: Term) -> Result<Vec<Labelled>> {
        let id = self.sema.decl_of(entity).unwrap_or(DeclId::GLOBAL);
        let Some(&Function { ty, kernel, linkage, .. }) = self.sema.decls[id].function() else {
            return Ok(Vec::new());
        };
        self.check_by_value(ty)?;
        let variants = self.variants(entity, self.sema.decls[id].name)?;
        let mut symbols = variants.map_each(&mut |(variant, label)| {
            Ok((label, self.function_symbol(entity, variant)?))
        })?;
        symbols.extend(self.thunks(entity)?);
        if kernel && self.has(Habit::KernelStubs) {
            symbols.push(self.kernel_stub(entity)?);
        }
        if self.has(Habit::AliasesOlderSymbols)
            && self.sema.is_inline_context(entity)
            && !linkage.internal
            && !self.sema.in_anonymous_namespace(entity)
        {
            let mut before = Itanium { is_older_alias: true, ..Itanium::new(self.common) };
            for (variant, _) in variants {
                let alias = before.function_symbol(entity, variant)?;
                if symbols.iter().all(|(_, known)| known.symbol != alias.symbol) {
                    symbols.push((Label::OlderGccAlias, alias));
                }
            }
        }
        Ok(symbols)
    }

    fn variable(&mut self, entity: Term) -> Result<Vec<Labelled>> {
        let definition = self.sema.defining_decl(entity)?;
        let Some(&Variable { linkage, thread_local, defined, .. }) =
            self.sema.decls[definition].variable()
        else {
            return Ok(Vec::new());
        };
        let root = self.encoding(entity, 0)?;
        let Node::Entity { name, .. } = self.nodes.arena[root] else { return Ok(Vec::new()) };
        let symbol = match (self.plain_symbol(entity)?, self.nodes.arena[name]) {
            (Some(plain), _) => plain,
            (None, Node::Identifier(text)) if self.sema.anonymous_union_of(entity).is_none() => {
                unencoded(self.nodes.arena[text].to_owned())
            }
            (None, _) => self.write(root)?,
        };
        let mut symbols = vec![(Label::Variable, symbol)];
        let local = linkage.placement == Some(Placement::Local);
        let may_be_guarded = local || linkage.inline || self.sema.is_inline_context(entity);
        if may_be_guarded && self.is_dynamically_initialized(entity)? {
            symbols.push(self.special(Generated::Guard, name)?);
        }
        if thread_local && !local {
            if !defined || self.is_dynamically_initialized(entity)? {
                symbols.push(self.special(Generated::ThreadLocalInit, name)?);
            }
            symbols.push(self.special(Generated::ThreadLocalWrapper, name)?);
        }
        for ordinal in 0..self.sema.extended_temporaries(entity)?.len() as u32 {
            let root =
                self.node(Node::Special(Special::ReferenceTemporary { variable: name, ordinal }));
            symbols.push((Label::ReferenceTemporary, self.write(root)?));
        }
        Ok(symbols)
    }

    fn virtual_call(&mut self, _: Term) -> Result<Vec<Labelled>> {
        Ok(Vec::new())
    }

    fn dynamic_class(&mut self, class: Term) -> Result<Vec<Labelled>> {
        let mut kinds = vec![Generated::Vtable, Generated::Typeinfo, Generated::TypeinfoName];
        kinds.extend(self.sema.has_virtual_base(class)?.then_some(Generated::Vtt));
        let mut symbols = kinds.map_each(&mut |kind| self.generated(kind, class))?;
        symbols.extend(self.construction_vtables(class)?);
        Ok(symbols)
    }

    fn bare_type(&mut self, ty: Term) -> Result<Labelled> {
        let root = self.canonical_type(ty)?;
        Ok((Label::Type, self.write(root)?))
    }

    fn generated(&mut self, kind: Generated, subject: Term) -> Result<Labelled> {
        let subject = self.canonical_type(subject)?;
        self.special(kind, subject)
    }
}
