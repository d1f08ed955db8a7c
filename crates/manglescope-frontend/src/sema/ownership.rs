//! What the special members of the standard library's classes are like. The library declares few of
//! them, but a class with a `std::string` in it has a destructor, and so a symbol.

use super::Sema;
use crate::declaration::Origin;
use crate::failure::Result;
use crate::library::is_listed;
use crate::term::{Name, Term};

/// These need code to be made, copied and destroyed.
const OWNERS: &str = "basic_string vector deque list forward_list map multimap set multiset \
    unordered_map unordered_multimap unordered_set unordered_multiset queue stack priority_queue \
    valarray shared_ptr weak_ptr function any path basic_regex locale exception_ptr shared_future";

/// The same, but they cannot be copied.
const SOLE_OWNERS: &str = "unique_ptr thread jthread future promise packaged_task unique_lock \
    move_only_function basic_ifstream basic_ofstream basic_fstream basic_stringstream \
    basic_istringstream basic_ostringstream condition_variable";

/// These need no code to be destroyed, but can be neither copied nor moved.
const PINNED: &str = "mutex recursive_mutex shared_mutex atomic atomic_flag once_flag";

/// These hold objects of their arguments' types.
const WRAPPERS: &str = "pair tuple array optional variant expected";

impl Sema<'_> {
    fn is_among(&self, class: Term, names: &str) -> bool {
        let id = self.decl_of(class).filter(|&id| self.decls[id].origin == Origin::Library);
        id.and_then(|id| self.identifier(id)).is_some_and(|name| is_listed(names, name))
    }

    pub(super) fn forbids_copies(&self, class: Term) -> bool {
        self.is_among(class, SOLE_OWNERS) || self.is_among(class, PINNED)
    }

    pub(super) fn forbids_moves(&self, class: Term) -> bool {
        self.is_among(class, PINNED) || self.is_among(class, "condition_variable")
    }

    /// False only for a class of the library whose special members need code.
    pub(super) fn is_trivial_in_library(&mut self, class: Term) -> Result<bool> {
        if self.declared(class).is_none_or(|decl| decl.origin != Origin::Library) {
            return Ok(true);
        }
        if self.is_among(class, WRAPPERS) {
            let held = self.flatten(&self.arguments_of(class).unwrap_or_default());
            return Ok(!self.any_of(&held, |sema, &ty| sema.has_destructor(ty))?);
        }
        Ok(!self.is_among(class, OWNERS)
            && !self.is_among(class, SOLE_OWNERS)
            && self.declared_members(class, Name::Destructor)?.is_empty())
    }
}
