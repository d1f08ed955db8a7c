//! The type builder.

use std::rc::Rc;

use manglescope::Options;
use yew::prelude::*;

use crate::selection::{Explained, Selection};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub source: Rc<str>,
    pub options: Options,
    pub on_source: Callback<String>,
    pub selection: Selection,
    pub on_select: Callback<Selection>,
    /// The symbol in focus.
    pub explained: Option<Explained>,
}

#[component]
pub fn Builder(_: &Props) -> Html {
    Html::default()
}
