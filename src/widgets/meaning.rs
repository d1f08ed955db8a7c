//! What the selected bytes mean, with their actual values.

use manglescope_protocol::explanation::Role;
use yew::prelude::*;

use super::prose::prose;
use super::{Linked, role_class, role_name};
use crate::text::{shortened, slice};

const LEGEND: [Role; 7] = [
    Role::Name,
    Role::Type,
    Role::Modifier,
    Role::Template,
    Role::Value,
    Role::Reference,
    Role::Special,
];

/// Its height is fixed, so that pointing never moves what is pointed at.
pub fn meaning(linked: &Linked) -> Html {
    let content = match linked.selected() {
        None => {
            let keys = LEGEND.map(|role| html! { <li class={classes!("bytes", role_class(role))}>{role_name(role)}</li> });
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
                        <span class="says">{prose(&shortened(linked.sight().meaning(node), 400))}</span>
                    </p>
                    if let Some(note) = table_note { <p class="sentence">{prose(&shortened(note, 400))}</p> }
                    <p class="hint">{prose(&rule.explanation)}</p>
                </>
            }
        }
    };
    html! { <div class="meaning" role="status" tabindex="0" aria-label="Meaning of the selection">{content}</div> }
}

/// One line of the same, for a symbol whose tree is not open.
pub fn short_meaning(linked: &Linked) -> Html {
    let content = linked.selected().map(|span| {
        let node = linked.explained.node(&span);
        let title = &linked.explained.rule(node).title;
        html! { <><b class={role_class(node.role)}>{title}</b>{prose(&shortened(node.briefly(), 200))}</> }
    });
    html! { <p class="short-meaning">{content}</p> }
}
