//! Where targets depart from the Itanium ABI's rules for laying out classes.

use super::Target;
use super::table::System;

impl Target {
    fn is_arm(&self) -> bool {
        self.architecture.neon.is_some()
    }

    /// Whether only a trivial class of standard layout keeps its tail padding from derived classes.
    /// Elsewhere it is one that C++03 calls a POD.
    pub fn has_cxx11_pods(&self) -> bool {
        self.system == System::Apple && self.is_arm() || self.architecture.spellings == ["wasm32"]
    }

    /// Whether the rules of Clang 15 are frozen: a defaulted special member costs a class its place
    /// among the PODs, and `packed` applies to members that are none.
    pub fn freezes_pod_rules(&self) -> bool {
        self.system == System::Apple
    }

    /// Whether a bit-field with no name aligns its class, as the Arm procedure call standards say.
    pub fn aligns_to_unnamed_bit_fields(&self) -> bool {
        self.is_arm() && self.system != System::Apple
    }

    /// Whether bit-fields share a unit only with those of the same size, as in MSVC.
    pub fn has_microsoft_bit_fields(&self) -> bool {
        self.is_windows()
    }

    /// Whether a bit-field that is wider than its type can be aligned as an `__int128`.
    pub fn has_128_bit_field_units(&self) -> bool {
        self.is_arm() && self.architecture.pointer_bytes == 8 && self.system != System::Apple
    }

    /// What `aligned` with no operand asks for.
    pub fn default_attribute_alignment(&self) -> u64 {
        self.largest_vector_alignment().unwrap_or(16)
    }

    /// The size of a `pthread_mutex_t` in pointers, where it is known.
    pub fn mutex_words(&self) -> Option<u64> {
        match (self.system, self.architecture.pointer_bytes) {
            (System::Linux, 8) if !self.is_arm() => Some(5),
            (System::Linux, _) => Some(6),
            _ => None,
        }
    }

    /// A vector is aligned to its size, up to this.
    pub fn largest_vector_alignment(&self) -> Option<u64> {
        match self.architecture.pointer_bytes {
            4 if self.is_arm() => Some(if self.system == System::Android { 16 } else { 8 }),
            _ if self.largest_alignment == 8 => Some(8),
            _ => (self.is_arm() || self.system == System::Apple).then_some(16),
        }
    }
}
