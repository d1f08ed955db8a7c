//! What stands around a symbol, and can keep two equal names from linking.

use super::operand::code;
use super::{Cause, Side, causes};
use crate::binary::Binding;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Surroundings {
    pub is_import: bool,
    pub version: Option<String>,
    /// What a listing says of it.
    pub binding: Option<Binding>,
}

/// Why two sides with one symbol may still not link. A is the missing one, unless it is listed.
pub(super) fn obstacles(sides: &[Side; 2]) -> Vec<Cause> {
    let [a, b] = sides.each_ref().map(|side| &side.surroundings);
    let versions = [a, b].map(|own| code(own.version.as_deref().unwrap_or_default()));
    let is_local = [a, b].map(|own| own.binding == Some(Binding::Local));
    let is_defined = [a, b].map(|own| own.binding.is_some_and(|own| own != Binding::Undefined));
    let is_vtable = sides[0].symbol.starts_with("_ZTV");
    let undefined = if is_vtable { &causes::KEY_FUNCTION } else { &causes::UNDEFINED };
    [
        (a.is_import != b.is_import, &causes::IMPORT, b.is_import),
        (
            a.version.is_some() && b.version.is_some() && a.version != b.version,
            &causes::VERSION,
            false,
        ),
        (b.binding == Some(Binding::Undefined) && !is_defined[0], undefined, true),
        (is_local[0] != is_local[1], &causes::LOCAL, is_local[1]),
    ]
    .into_iter()
    .filter(|&(holds, ..)| holds)
    .map(|(_, kind, is_b)| kind.cause(usize::from(is_b), [&versions[0], &versions[1]]))
    .collect()
}
