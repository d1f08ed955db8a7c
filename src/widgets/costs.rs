//! Where the bytes of a symbol go.

use manglescope_protocol::explanation::Role;
use manglescope_protocol::overview::{Costs, TypeCost};
use yew::prelude::*;

use super::{Linked, role_class, role_name};
use crate::text::span_attribute;

/// Past this, a number says no more than that it is huge.
const MOST_SAVED: u64 = 1_000_000_000;

/// It starts open for a long symbol.
pub fn costs(linked: &Linked) -> Html {
    let explanation = &linked.explained.explanation;
    let Costs { by_role, repeats, saved, types } = &explanation.costs;
    let length = explanation.symbol.len();
    let share = |&(role, bytes): &(Role, usize)| html! { <span class={role_class(role)} style={format!("flex:{bytes}")} /> };
    let key = |&(role, bytes): &(Role, usize)| html! { <li class={role_class(role)}>{format!("{} {bytes}", role_name(role))}</li> };
    let noun = if linked.explained.is_msvc() { "back-reference" } else { "substitution" };
    let amount = match saved {
        0..=MOST_SAVED => {
            format!("about {saved} bytes: in full it would take {}", saved + length as u64)
        }
        _ => "over a billion bytes".to_owned(),
    };
    let savings = match (repeats, saved) {
        (0, _) => format!("It uses no {noun}."),
        (_, 0) => format!("Its {noun}s save nothing."),
        (1, _) => format!("One {noun} saves {amount}."),
        _ => format!("{repeats} {noun}s save {amount}."),
    };
    let selected = linked.selected();
    let row = |TypeCost { ty, times, bytes }: &TypeCost| {
        let class = classes!("cost", (selected.as_ref() == Some(&ty.span)).then_some("selected"));
        let times = if *times > 1 { format!(" in {times} places") } else { String::new() };
        html! {
            <button type="button" {class} style={format!("--share:{}%", *bytes as u64 * 100 / length as u64)} data-span={span_attribute(&ty.span)}>
                <code>{&ty.text}</code><span>{format!("{bytes} bytes{times}")}</span>
            </button>
        }
    };
    html! {
        <details class="costs" open={explanation.is_long()}>
            <summary><h2>{"Where the bytes go"}</h2></summary>
            <div class="shares" aria-hidden="true">{for by_role.iter().map(share)}</div>
            <ul class="cluster" aria-label={format!("Its {length} bytes, by what they are for")}>{for by_role.iter().map(key)}</ul>
            <p data-testid="savings">{savings}</p>
            <div role="group" aria-label="The types that cost the most" onpointermove={linked.pointing()} onclick={linked.clicking()}>{for types.iter().map(row)}</div>
        </details>
    }
}
