//! Every grammar rule, with its explanation and an example.

use crate::grammar::{Role, Rule};

/// Makes a static of each rule, and the list `ALL`.
macro_rules! rules {
    ($($name:ident { id: $id:literal, title: $title:literal, role: $role:ident, $($field:ident: $text:literal,)+ })+) => {
        $(pub(in crate::itanium) static $name: super::Rule = super::Rule {
            id: $id, title: $title, role: super::Role::$role, $($field: $text),+
        };)+

        pub(super) static ALL: &[&super::Rule] = &[$(&$name),+];
    };
}

mod expressions;
mod names;
mod special;
mod templates;
mod types;

pub(super) use expressions::*;
pub(super) use names::*;
pub(super) use special::*;
pub(super) use templates::*;
pub(super) use types::*;

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    [names::ALL, types::ALL, templates::ALL, expressions::ALL, special::ALL]
        .into_iter()
        .flatten()
        .copied()
}
