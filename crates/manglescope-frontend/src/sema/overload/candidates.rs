//! The candidates that the types of the arguments bring: argument-dependent lookup
//! ([basic.lookup.argdep]), and the operators that are visible.

use manglescope_symbols::model::Builtin;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::declaration::{DeclId, Origin};
use crate::failure::{MapEach, Result};
use crate::form::Form;
use crate::sema::{Sema, Wanted};
use crate::term::{Name, Term};

/// The overloads of one name in one namespace, by a parameter that few arguments can reach. A
/// header may have an `operator<<` for each of its classes, and no use of it should try them all.
#[derive(Default)]
pub(in crate::sema) struct OverloadIndex {
    /// How many of the name's declarations are in here.
    indexed: usize,
    general: Vec<DeclId>,
    /// For each position, the functions that need one class or enumeration there.
    by_parameter: Vec<FxHashMap<Term, Vec<DeclId>>>,
}

impl Sema<'_> {
    /// The functions of a name in the classes and namespaces of the arguments' types.
    pub(super) fn associated_functions(
        &mut self,
        name: Name,
        arguments: &[Term],
    ) -> Result<Vec<Term>> {
        let (mut found, mut namespaces) = (Vec::new(), Vec::new());
        for entity in self.associated_entities(arguments)? {
            let definition = self.defining_decl(entity)?;
            for id in self.declared_in(definition, name).to_vec() {
                if self.decls[id].is_friend() {
                    found.push(self.denoted(id, entity)?);
                }
            }
            namespaces.extend(self.enclosing_namespaces(entity).first());
        }
        found.extend(self.plausible_functions(namespaces, name, arguments)?);
        Ok(found)
    }

    /// The operator functions that are not members of an operand's class.
    pub(super) fn free_operators(&mut self, name: Name, operands: &[Term]) -> Result<Vec<Term>> {
        let mut namespaces = self.enclosing_namespaces(self.point.scope.unwrap_or(self.global()));
        namespaces.extend(self.nominated_homes(&namespaces, name));
        let mut found = self.plausible_functions(namespaces, name, operands)?;
        found.extend(self.associated_functions(name, operands)?);
        Ok(found)
    }

    /// From the innermost outwards. An inline namespace counts as part of the one around it.
    fn enclosing_namespaces(&self, entity: Term) -> Vec<DeclId> {
        let is_whole =
            |id: &DeclId| self.decls[*id].namespace().is_some_and(|namespace| !namespace.inline);
        self.lineage_ids(entity).filter(is_whole).collect()
    }

    fn associated_entities(&mut self, arguments: &[Term]) -> Result<Vec<Term>> {
        let mut pending = Vec::new();
        for &argument in arguments {
            if self.has_own_type(argument) {
                pending.push(self.type_of(argument)?);
            }
        }
        let mut entities = Vec::new();
        let mut seen = FxHashSet::default();
        while let Some(ty) = pending.pop() {
            if !seen.insert(ty) || self.is_expression(ty) {
                continue;
            }
            self.spend(1)?;
            match self.terms.form(ty) {
                Form::Entity { parent, arguments, .. } => {
                    entities.extend(self.ancestors(ty)?);
                    entities.extend(parent.filter(|&parent| self.is_class(parent)));
                    pending.extend(arguments);
                }
                _ => pending.extend(self.terms.parts(ty).iter()),
            }
        }
        Ok(entities)
    }

    fn plausible_functions(
        &mut self,
        mut namespaces: Vec<DeclId>,
        name: Name,
        arguments: &[Term],
    ) -> Result<Vec<Term>> {
        let mut found = Vec::new();
        let mut seen = FxHashSet::default();
        while let Some(namespace) = namespaces.pop() {
            if !seen.insert(namespace) {
                continue;
            }
            namespaces.extend(self.decls[namespace].inline_namespaces());
            for id in self.plausible_in(namespace, name, arguments)? {
                if self.point.sees(id) || self.decls[id].origin == Origin::Library {
                    found.push(self.denoted(id, self.decls[namespace].this)?);
                }
            }
        }
        Ok(found)
    }

    fn plausible_in(
        &mut self,
        namespace: DeclId,
        name: Name,
        arguments: &[Term],
    ) -> Result<Vec<DeclId>> {
        /// Below this, trying each costs less than sorting them.
        const FEW: usize = 8;
        if self.declared_in(namespace, name).len() < FEW {
            return Ok(self.declared_in(namespace, name).to_vec());
        }
        let reachable = arguments.map_each(&mut |argument| self.reachable_types(argument))?;
        let mut index = self.cache.overload_indexes.remove(&(namespace, name)).unwrap_or_default();
        while let Some(&id) = self.declared_in(namespace, name).get(index.indexed) {
            index.indexed += 1;
            match self.selective_parameter(id)? {
                Some((position, ty)) => {
                    let length = index.by_parameter.len().max(position + 1);
                    index.by_parameter.resize_with(length, FxHashMap::default);
                    index.by_parameter[position].entry(ty).or_default().push(id);
                }
                None => index.general.push(id),
            }
        }
        let mut plausible = index.general.clone();
        for (functions, reachable) in index.by_parameter.iter().zip(reachable) {
            match reachable {
                Some(types) => {
                    for reached in types.iter().filter_map(|ty| functions.get(ty)) {
                        plausible.extend(reached);
                    }
                }
                None => functions.values().for_each(|all| plausible.extend(all)),
            }
        }
        self.cache.overload_indexes.insert((namespace, name), index);
        Ok(plausible)
    }

    /// The last parameter that needs an argument of one of the source's types, which nothing
    /// converts to by a constructor.
    fn selective_parameter(&mut self, function: DeclId) -> Result<Option<(usize, Term)>> {
        let Some(declared) = self.decls[function].function() else { return Ok(None) };
        let mut parameters = self.parameters_of(declared.ty);
        parameters.truncate(parameters.len().saturating_sub(declared.defaults));
        let fixed = parameters
            .iter()
            .take_while(|&&parameter| self.pattern_of(parameter).is_none())
            .count();
        for (position, &parameter) in parameters[..fixed].iter().enumerate().rev() {
            let object = self.referent(parameter);
            let ty = self.class_behind(object);
            let in_source = self.has_origin(ty, Origin::Source);
            if !in_source || self.terms.is_dependent(ty) {
                continue;
            }
            let is_closed = self.is_enum(ty)
                || self.pointee(object).is_some()
                || self.is_complete(ty)? && !self.has_converting_constructor(ty)?;
            if is_closed {
                return Ok(Some((position, ty)));
            }
        }
        Ok(None)
    }

    /// The source's types that an argument may initialize or point to, unless that could be any.
    fn reachable_types(&mut self, argument: Term) -> Result<Option<Vec<Term>>> {
        if !self.has_own_type(argument) || self.is_null_pointer_constant(argument) {
            return Ok(None);
        }
        let value = self.value_type(argument)?;
        let is_null = self.builtin_of(value) == Some(Builtin::Nullptr);
        if is_null || !self.lookup(value, Name::Conversion, Wanted::Anything)?.is_empty() {
            return Ok(None);
        }
        let ty = self.class_behind(value);
        let mut types = self.ancestors(ty)?;
        if self.has_unknown_members(value)? {
            let Some(more) = self.library_conversions(value) else { return Ok(None) };
            types.extend(more);
        }
        Ok(Some(types))
    }

    /// The source's types that a library class may convert to, as `reference_wrapper<T>` does.
    pub(super) fn library_conversions(&mut self, class: Term) -> Option<Vec<Term>> {
        let class = self.unqualified(class);
        self.declared(class).filter(|decl| decl.origin == Origin::Library)?;
        let arguments = self.flatten(&self.arguments_of(class).unwrap_or_default());
        Some(arguments.into_iter().map(|argument| self.class_behind(argument)).collect())
    }
}
