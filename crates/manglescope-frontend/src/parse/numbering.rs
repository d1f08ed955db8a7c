//! Counting local and unnamed entities, whose symbols tell them apart by number.

use super::Parser;
use crate::declaration::{DeclId, Numbering};
use crate::term::{Atom, Name, Term};

/// What is counted, and within which declaration.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Counted {
    Tag(DeclId, Name),
    Static(DeclId, Name),
    /// Lambdas with one list of parameters.
    Closure(DeclId, Term),
    Sibling(DeclId),
    /// The lambdas of one default argument, with any one list of parameters.
    Default(DeclId, u32, Option<Term>),
    Unnamed,
}

impl Parser<'_> {
    fn count(&mut self, counted: Counted) -> u32 {
        let count = self.counts.entry(counted).or_default();
        *count += 1;
        *count - 1
    }

    pub(super) fn number(&mut self, id: DeclId, counted: Counted) {
        let decl = &self.sema.decls[id];
        let is_unnamed_type = decl.name == Name::Unnamed && decl.is_tag();
        let unnamed = if is_unnamed_type { self.count(Counted::Unnamed) } else { 0 };
        let same = self.count(counted);
        let block = self.input.function.as_ref().map_or(0, |function| function.block);
        self.sema
            .set_numbering(id, Numbering { same, block, unnamed, ..self.sema.decls[id].numbering });
    }

    /// A lambda is counted within the variable that it initializes, its default argument or its scope.
    pub(super) fn number_closure(
        &mut self,
        closure: DeclId,
        call: DeclId,
        initializes: Option<DeclId>,
        default_argument: Option<u32>,
    ) {
        let home = self.sema.decls[closure].parent;
        let function = self.sema.decls[call].function();
        let Some(ty) = function.map(|function| function.ty) else { return };
        let within =
            initializes.filter(|&variable| self.sema.numbers_own_lambdas(variable)).unwrap_or(home);
        let signature = self.sema.signature(ty);
        let signature = self.sema.lambda_signature(signature);
        let signature = self.sema.with_lambda_head(signature, call);
        let (same, siblings) = match default_argument {
            Some(place) => (
                Counted::Default(within, place, Some(signature)),
                Counted::Default(within, place, None),
            ),
            None => (Counted::Closure(within, signature), Counted::Sibling(within)),
        };
        self.number(closure, same);
        let is_in_member = self.sema.decls.parent(home).class().is_some();
        let numbering = Numbering {
            sibling: self.count(siblings),
            initializes,
            default_argument: default_argument.filter(|_| is_in_member),
            is_file_local: default_argument.is_some() && !is_in_member,
            ..self.sema.decls[closure].numbering
        };
        self.sema.set_numbering(closure, numbering);
    }

    /// An unnamed type takes its first typedef's name for linkage.
    pub(super) fn name_unnamed(&mut self, id: DeclId, name: Atom, by_typedef: bool) {
        let (parent, mut numbering) = (self.sema.decls[id].parent, self.sema.decls[id].numbering);
        if !by_typedef {
            numbering.declarator.get_or_insert(name);
            return self.sema.set_numbering(id, numbering);
        }
        self.sema.name_for_linkage(id, name);
        if let Some(count) = self.counts.get_mut(&Counted::Tag(parent, Name::Unnamed)) {
            *count = count.saturating_sub(1);
        }
    }
}
