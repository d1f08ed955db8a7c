//! The menu of examples.

use web_sys::Element;
use yew::prelude::*;

use super::popup::{Closers, closers};
use crate::examples::groups;

#[component]
pub fn Examples() -> Html {
    let node = use_node_ref();
    let menu = node.clone();
    let close = move |()| drop(menu.cast::<Element>().map(|menu| menu.remove_attribute("open")));
    let Closers { onkeydown, onfocusout, onclick } = closers(&node, close.into());
    let groups = groups().map(|(title, examples)| html! { <div><h2>{title}</h2>{for examples.map(|example| html! { <a href={example.link()}>{example.title}</a> })}</div> });
    html! {
        <details class="examples" ref={node} {onkeydown} {onfocusout}>
            <summary>{"Examples"}</summary>
            <div class="menu panel"><div class="groups" {onclick}>{for groups}</div></div>
        </details>
    }
}
