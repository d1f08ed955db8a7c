//! What the selected bytes mean, with their actual values.

use manglescope_protocol::explanation::Role;
use yew::prelude::*;

use super::prose::prose;
use super::{Linked, role_class};
use crate::text::{shortened, slice};

const LEGEND: [(Role, &str); 7] = [
    (Role::Name, "name"),
    (Role::Type, "type"),
    (Role::Modifier, "qualifier"),
    (Role::Template, "template"),
    (Role::Value, "value"),
    (Role::Reference, "repeat"),
    (Role::Special, "generated"),
];

/// Its height is fixed, so that pointing never moves what is pointed at.
pub fn meaning(linked: &Linked) -> Html {
    let content = match linked.selected() {
        None => {
            let keys = LEGEND.map(|(role, name)| html! { <li class={classes!("bytes", role_class(role))}>{name}</li> });
            html! { <div class="invitation"><p>{"Point at any piece of the symbol or the source to see why it is there."}</p><ul class="cluster" aria-label="Colours">{for keys}</ul></div> }
        }
        Some(span) => {
            let node = linked.explained.node(&span);
            let rule = linked.explained.rule(node);
            let mut same_bytes =
                linked.explained.path(&span).into_iter().filter(|outer| outer.span == node.span);
            let table_note = same_bytes.find_map(|node| node.table_note.as_deref());
            html! {
                <>
                    <p class={classes!("headline", role_class(node.role))}>
                        <code class="bytes">{shortened(slice(&linked.explained.symbol, &node.span), 28)}</code>
                        if linked.explained.is_mangled() { <a href={format!("#v=1&view=learn&rule={}", rule.id)} data-rule={rule.id.clone()} title="Open this rule in the reference">{&rule.title}</a> }
                        <span class="says">{prose(&shortened(&node.meaning, 400))}</span>
                    </p>
                    if let Some(note) = table_note { <p class="sentence">{prose(&shortened(note, 400))}</p> }
                    <p class="hint">{prose(&rule.explanation)}</p>
                </>
            }
        }
    };
    html! { <div class="meaning" role="status" tabindex="0" aria-label="Meaning of the selection">{content}</div> }
}
