//! What attributes say of a declaration, where that changes its symbols.

use crate::term::Atom;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Marks: u8 {
        /// `dllexport`, which makes a compiler define all of a class's members.
        const EXPORTED = 1;
        /// Clang's `internal_linkage`.
        const INTERNAL = 2;
        /// Clang's `no_destroy`.
        const NEVER_DESTROYED = 4;
        /// `dllimport`, which says that a DLL has all of a class's members.
        const IMPORTED = 8;
    }
}

impl Marks {
    pub fn of_attribute(name: &str) -> Self {
        match name {
            "dllexport" => Self::EXPORTED,
            "dllimport" => Self::IMPORTED,
            "internal_linkage" => Self::INTERNAL,
            "no_destroy" => Self::NEVER_DESTROYED,
            _ => Self::empty(),
        }
    }
}

/// A function's versions for different processors. Each is a text such as `arch=haswell,bmi`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Versions {
    pub targets: Vec<Atom>,
    /// One declaration has them all, by `target_clones`, rather than each its own `target`.
    pub are_clones: bool,
}

impl Versions {
    /// A lone `target` only chooses the instructions.
    pub fn are_several(&self) -> bool {
        self.targets.len() > 1
    }

    pub fn merge(&mut self, later: &Self) {
        self.are_clones |= later.are_clones;
        for target in &later.targets {
            if !self.targets.contains(target) {
                self.targets.push(*target);
            }
        }
    }
}
