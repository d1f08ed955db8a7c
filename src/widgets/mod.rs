//! Components that several views share.

pub mod controls;
mod costs;
mod delayed;
mod demangled;
mod diagram;
mod editor;
mod examples;
mod glance;
mod inspector;
mod linked;
mod meaning;
mod measure;
pub mod options;
pub mod popup;
pub mod prose;
mod symbol;
mod tables;
mod tree;
pub mod undoing;
mod unhurried;
mod viewport;

use manglescope_protocol::explanation::Role;
use yew::prelude::*;

pub use delayed::delayed;
pub use demangled::Demangled;
pub use diagram::Diagram;
pub use editor::{Editor, Marks, syntax};
pub use examples::Examples;
pub use glance::glance;
pub use inspector::inspector;
pub use linked::Linked;
pub use meaning::{meaning, short_meaning};
pub use symbol::{SymbolView, focus_symbol};
pub use tables::Tables;
pub use tree::Tree;
pub use unhurried::{Turn, unhurried};
pub use viewport::{use_viewport, use_viewport_up_to};

/// Holds the place of something that comes and goes. Yew matches siblings from the last one, so
/// without this it would rebuild those before it, and they would lose the focus.
pub fn slot(content: Option<Html>) -> Html {
    content.unwrap_or_default()
}

/// The class that tints a piece of a symbol.
pub fn role_class(role: Role) -> &'static str {
    match role {
        Role::Name => "role-name",
        Role::Type => "role-type",
        Role::Modifier => "role-modifier",
        Role::Template => "role-template",
        Role::Value => "role-value",
        Role::Reference => "role-reference",
        Role::Special => "role-special",
        Role::Unread => "role-unread",
        _ => "role-structure",
    }
}

/// What the legend calls a tint.
fn role_name(role: Role) -> &'static str {
    match role {
        Role::Name => "name",
        Role::Type => "type",
        Role::Modifier => "qualifier",
        Role::Template => "template",
        Role::Value => "value",
        Role::Reference => "repeat",
        Role::Special => "generated",
        Role::Unread => "unread",
        _ => "punctuation",
    }
}
