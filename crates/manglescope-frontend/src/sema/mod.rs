//! The meaning of declarations: as much of C++'s rules as a symbol can depend on.

mod aggregates;
mod amend;
mod assumed;
mod branches;
mod casts;
mod classes;
mod classify;
mod closures;
mod comparisons;
mod constant;
mod constraints;
mod construction;
mod declare;
mod decls;
mod deduce;
mod describe;
mod directives;
mod entities;
mod enumerations;
mod guides;
mod implicit;
mod intrinsics;
mod layout;
mod linkage;
mod lookup;
mod member_access;
pub(crate) mod neon;
mod numbering;
mod numbers;
mod opencl;
mod operators;
mod overload;
mod ownership;
mod point;
mod ranges;
mod spaces;
mod special;
mod specialize;
mod startup;
mod structured_bindings;
mod substitute;
mod temporaries;
mod throwing;
mod transforms;
mod types;
mod typing;
mod uuids;
mod validity;
mod visibility;
mod work;

use std::rc::Rc;

use manglescope_symbols::model::{ClassKey, Operator};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Options;
use crate::declaration::{Base, DeclId, DeclKind, Namespace, Origin};
use crate::failure::{Cause, Failure, Result, Span};
use crate::term::{Name, Term, Terms};

pub(super) use assumed::{Argument, Sort};
pub(super) use comparisons::ORDERINGS;
pub(super) use construction::Initialization;
pub(super) use intrinsics::{is_intrinsic, yields_type};
pub(super) use layout::ClassSymbols;
pub(super) use lookup::Wanted;
pub(super) use overload::Resolution;
pub(super) use point::Point;
pub(super) use spaces::Spaces;
pub(super) use special::{Special, Subobject};
pub(super) use substitute::Bindings;
pub(super) use types::Prototype;
pub(super) use work::{Activity, DEEPEST, steps_for_constants};

/// What was worked out from the declarations, and can be worked out again.
#[derive(Default)]
struct Cache {
    /// Of the source's own templates. What an instantiation finds depends on where it happens.
    instantiations: usize,
    library_instantiations: usize,
    definitions: FxHashMap<Term, (DeclId, Rc<Bindings>)>,
    canonicals: FxHashMap<Term, Term>,
    values: FxHashMap<Term, Term>,
    /// Those that enumerators have within their enumerations.
    values_within: FxHashMap<Term, Term>,
    /// The variables whose initializers are being examined.
    starting_up: FxHashSet<Term>,
    deduced_types: FxHashMap<Term, Term>,
    /// Whether the type of a declared function is being worked out.
    is_in_function_type: bool,
    /// Only during [`Sema::remembering_types`].
    expression_types: Option<typing::ExpressionTypes>,
    overloads: overload::Memory,
    bases: FxHashMap<Term, Rc<[Base]>>,
    heritages: FxHashMap<Term, classes::Heritage>,
    /// Whether a member function overrides one.
    overriders: FxHashMap<Term, bool>,
    /// Whether destroying an object of a class may throw.
    throwing_classes: FxHashMap<Term, bool>,
    implicit_specials: FxHashMap<Term, Rc<[Term]>>,
    inherited_constructors: FxHashMap<Term, Rc<[Term]>>,
    /// By class, name, type and the base that a constructor is inherited from.
    added_members: FxHashMap<(Term, Name, Term, Option<Term>), Term>,
    syntheses: FxHashMap<Term, Rc<special::Synthesis>>,
    overload_indexes: FxHashMap<(DeclId, Name), overload::OverloadIndex>,
}

pub(super) struct Sema<'o> {
    pub options: &'o Options,
    pub terms: Terms,
    pub decls: decls::Decls,
    /// Where errors are reported.
    pub here: Span,
    /// Whether the text reads like a demangler's, which spells every name in full.
    pub is_demangled: bool,
    /// The declaration behind a specialization, or behind a pattern's own name.
    specialized: FxHashMap<Term, DeclId>,
    /// Types that explicit instantiations state, for signatures that we cannot work out.
    stated_types: FxHashMap<Term, Term>,
    /// Keywords that a demangler's text gives classes which the source does not declare.
    stated_keys: FxHashMap<Term, ClassKey>,
    /// Specializations that an explicit instantiation marks `dllexport`.
    exported: FxHashSet<Term>,
    /// The deduction guides that the source writes for each class template.
    guides: FxHashMap<DeclId, Vec<Term>>,
    layouts: layout::Layouts,
    names: FxHashMap<(DeclId, Name), Vec<DeclId>>,
    /// The functions in `names`, by their canonical parameters too.
    overloads: FxHashMap<(DeclId, Name, Term), Vec<DeclId>>,
    /// The names of classes and their members. No base need be searched for another.
    member_names: FxHashSet<Name>,
    directives: directives::Directives,
    /// A constant looks for a function only behind these operators.
    operators: FxHashSet<Operator>,
    pub point: Point,
    memory: constant::Memory,
    cache: Cache,
    work: work::Work,
}

impl<'o> Sema<'o> {
    pub fn new(options: &'o Options) -> Self {
        let mut sema = Self {
            options,
            terms: Terms::default(),
            decls: Default::default(),
            here: 0..0,
            is_demangled: false,
            specialized: FxHashMap::default(),
            stated_types: FxHashMap::default(),
            stated_keys: FxHashMap::default(),
            exported: FxHashSet::default(),
            guides: FxHashMap::default(),
            layouts: layout::Layouts::default(),
            names: FxHashMap::default(),
            overloads: FxHashMap::default(),
            member_names: FxHashSet::default(),
            directives: Default::default(),
            operators: FxHashSet::default(),
            point: Point::default(),
            memory: constant::Memory::default(),
            cache: Cache::default(),
            work: work::Work::default(),
        };
        let global = DeclKind::Namespace(Namespace::default());
        sema.create(DeclId::GLOBAL, Name::Unnamed, global, None, Origin::Library);
        sema
    }

    /// A count that grows whenever something is done that later declarations could notice, other
    /// than declaring a name.
    pub fn footprint(&self) -> usize {
        self.decls.amendments + self.cache.instantiations
    }

    /// The same while more declarations may follow. Until then the library's templates count too,
    /// since `is_convertible<D*, B*>` keeps the answer that it gave while `D` was incomplete.
    pub fn footprint_while_parsing(&self) -> usize {
        self.footprint() + self.cache.library_instantiations
    }

    /// A copy without what was only worked out from the declarations.
    pub fn declarations_for<'n>(&self, options: &'n Options) -> Sema<'n> {
        Sema {
            terms: self.terms.clone(),
            decls: self.decls.clone(),
            specialized: self.specialized.clone(),
            guides: self.guides.clone(),
            names: self.names.clone(),
            overloads: self.overloads.clone(),
            member_names: self.member_names.clone(),
            directives: self.directives.clone(),
            operators: self.operators.clone(),
            ..Sema::new(options)
        }
    }

    #[cfg(test)]
    pub fn has_assumed(&self) -> bool {
        self.names.values().flatten().any(|&id| self.decls[id].origin == Origin::Assumed)
    }

    pub fn ill_formed<T>(&self, message: impl Into<String>) -> Result<T> {
        Cause::IllFormed.at(self.here.clone(), message)
    }

    pub fn unsupported<T>(&self, construct: impl AsRef<str>) -> Result<T> {
        Err(self.lack_of_support(construct.as_ref()))
    }

    fn lack_of_support(&self, construct: &str) -> Box<Failure> {
        Cause::Unsupported.failure(self.here.clone(), format!("{construct} is not supported"))
    }

    /// Whether a test that may fail holds of any item.
    pub fn any_of<T>(
        &mut self,
        items: &[T],
        mut test: impl FnMut(&mut Self, &T) -> Result<bool>,
    ) -> Result<bool> {
        for item in items {
            if test(self, item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
