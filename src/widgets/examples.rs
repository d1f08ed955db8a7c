//! The menu of examples.

use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::browser::find;
use crate::examples::groups;

#[component]
pub fn Examples() -> Html {
    let node = use_node_ref();
    // What had the focus is hidden with the menu, so the focus returns to its button.
    let close = {
        let node = node.clone();
        Callback::from(move |returns: bool| {
            node.cast::<Element>().map(|menu| menu.remove_attribute("open"));
            find(&node, "summary").filter(|_| returns).map(|summary| summary.focus());
        })
    };
    let onkeydown =
        close.filter_reform(|event: KeyboardEvent| (event.key() == "Escape").then_some(true));
    let onfocusout = close.filter_reform(|event: FocusEvent| {
        let next: Element = event.related_target()?.unchecked_into();
        (next.matches(".examples *") == Ok(false)).then_some(false)
    });
    let groups = groups().map(|(title, examples)| html! { <div><h2>{title}</h2>{for examples.map(|example| html! { <a href={example.link()}>{example.title}</a> })}</div> });
    html! {
        <details class="examples" ref={node} onkeydown={move |event| { onkeydown.emit(event); }} onfocusout={move |event| { onfocusout.emit(event); }}>
            <summary>{"Examples"}</summary>
            <div class="menu panel"><div class="groups" onclick={close.reform(|_| true)}>{for groups}</div></div>
        </details>
    }
}
