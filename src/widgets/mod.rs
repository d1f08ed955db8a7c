//! Components that several views share.

pub mod controls;
mod demangled;
mod editor;
mod examples;
mod inspector;
mod meaning;
pub mod options;
pub mod prose;
mod symbol;
mod tables;
mod tree;
pub mod undoing;
mod viewport;

use std::ops::Range;

use manglescope_protocol::explanation::Role;
use yew::prelude::*;

pub use demangled::{Demangled, linked_text};
pub use editor::{Editor, Marks, syntax};
pub use examples::Examples;
pub use inspector::inspector;
pub use meaning::meaning;
pub use symbol::SymbolView;
pub use tables::Tables;
pub use tree::Tree;
pub use viewport::use_viewport;

use crate::browser::span_at;
use crate::selection::{Explained, Selection};
use crate::state::{Action, Dispatch};

/// What every drawing of a symbol takes.
#[derive(Clone, PartialEq, Properties)]
pub struct Linked {
    pub explained: Explained,
    #[prop_or_default]
    pub selection: Selection,
    #[prop_or_default]
    pub dispatch: Dispatch,
    /// The `data-testid` of the element that holds the text.
    #[prop_or_default]
    pub hook: Option<&'static str>,
}

impl Linked {
    fn selected(&self) -> Option<Range<usize>> {
        self.explained.selected(&self.selection)
    }

    fn select(&self, span: Range<usize>) {
        self.dispatch.emit(Action::Select(self.explained.select(span)));
    }

    /// A listener that selects the `data-span` under the pointer or the focus.
    fn pointing<E: AsRef<Event>>(&self) -> Callback<E> {
        let linked = self.clone();
        Callback::from(move |event: E| {
            if let Some(span) = span_at(event.as_ref()) {
                linked.select(span)
            }
        })
    }
}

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
        Role::Structure => "role-structure",
    }
}
