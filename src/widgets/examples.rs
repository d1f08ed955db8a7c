//! The menu of examples.

use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::examples::groups;

#[component]
pub fn Examples() -> Html {
    let close = |event: &Event| {
        let menu = event
            .target()
            .and_then(|target| target.unchecked_into::<Element>().closest("details").ok()?);
        menu.map(|menu| menu.remove_attribute("open"));
    };
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            close(&event)
        }
    };
    let groups = groups().map(|(title, examples)| html! { <div><h2>{title}</h2>{for examples.map(|example| html! { <a href={example.link()}>{example.title}</a> })}</div> });
    html! {
        <details class="examples" {onkeydown}>
            <summary>{"Examples"}</summary>
            <div class="menu panel"><div class="groups" onclick={move |event: MouseEvent| close(&event)}>{for groups}</div></div>
        </details>
    }
}
