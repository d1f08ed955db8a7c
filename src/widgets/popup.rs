//! What a menu or a panel that opens from the bar does about the keyboard.

use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::browser::find;

/// The listeners of the element that holds a popup and, before it, the control that opens it.
pub struct Closers {
    pub onkeydown: Callback<KeyboardEvent>,
    pub onfocusout: Callback<FocusEvent>,
    /// For whatever closes it when clicked.
    pub onclick: Callback<MouseEvent>,
}

/// Escape and a click close it and give the focus back, since what had that is hidden with it. The
/// focus's leaving closes it too.
pub fn closers(node: &NodeRef, close: Callback<()>) -> Closers {
    let (holder, hide) = (node.clone(), close.clone());
    let dismiss = Callback::from(move |()| {
        hide.emit(());
        find(&holder, "summary, button").map(|opener| opener.focus());
    });
    let (holder, onclick) = (node.clone(), dismiss.reform(drop));
    let onfocusout = Callback::from(move |event: FocusEvent| {
        let next = event.related_target().map(JsCast::unchecked_into::<Element>);
        if next.zip(holder.get()).is_some_and(|(next, holder)| !holder.contains(Some(&next))) {
            close.emit(());
        }
    });
    let onkeydown = Callback::from(move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            dismiss.emit(());
        }
    });
    Closers { onkeydown, onfocusout, onclick }
}
