//! The card of a symbol that was chosen in a log or among those of a binary.

use yew::prelude::*;

use super::cards::hook;
use super::panes::linked;
use super::reading::reading;
use crate::app::ViewProps;
use crate::selection::Explained;
use crate::widgets::controls::copy_text;
use crate::widgets::prose::panel;
use crate::widgets::{SymbolView, glance, inspector, slot};

pub fn opened(explained: &Explained, view: &ViewProps) -> Html {
    let (title, plain) = (explained.scheme_name(), linked(explained, None, view));
    let symbol = linked(explained, Some(hook(explained.is_msvc())), view);
    let controls = html! { <><span class="hint">{"Click any name above."}</span><span class="push">{copy_text("Copy the symbol", &explained.symbol)}</span></> };
    let details = explained.is_mangled().then(|| inspector(title, &plain, &plain, &view.document));
    let body = html! { <>{glance(&plain)}<SymbolView ..symbol />{reading(&plain, true)}{slot(details)}</> };
    panel("card detailed", title, controls, body)
}
