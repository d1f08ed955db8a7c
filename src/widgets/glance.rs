//! What stays in view over a symbol: what a long one names, and the way back from a zoom.

use manglescope_protocol::explanation::TreeNode;
use manglescope_protocol::overview::{Phrase, Summary};
use yew::prelude::*;

use super::{Linked, focus_symbol, slot};
use crate::text::span_attribute;

const CRUMB_COLUMNS: usize = 30;
/// A summary with more than this in its parameters would cover what scrolls under it.
const STICKY_BYTES: usize = 400;

pub fn glance(linked: &Linked) -> Html {
    let explanation = &linked.explained.explanation;
    let summary = explanation
        .summary
        .as_ref()
        .filter(|_| explanation.is_long() && linked.unfocused.is_none());
    let parameters = summary.into_iter().flat_map(|own| own.parameters.iter().flatten());
    let is_tall = parameters.map(|own| own.text.len()).sum::<usize>() > STICKY_BYTES;
    let summary = summary.map(|summary| draw_summary(summary, linked));
    let trail = linked.sight().is_zoomed().then(|| breadcrumb(linked));
    slot(
        (summary.is_some() || trail.is_some())
            .then(|| html! { <div class={classes!("glance", is_tall.then_some("tall"))}>{slot(summary)}{slot(trail)}</div> }),
    )
}

fn draw_summary(summary: &Summary, linked: &Linked) -> Html {
    let phrase = |class: &'static str, Phrase { text, span }: &Phrase| {
        let steps = text.split_inclusive("::").map(|step| html! { <>{step}<wbr /></> });
        html! { <span {class} data-span={span_attribute(span)}>{for steps}</span> }
    };
    let parameters = summary.parameters.as_ref().map(|all| {
        let parameter = |(index, own): (usize, &Phrase)| {
            html! { <span class="parameter">{phrase("", own)}{if index + 1 < all.len() { ", " } else { ")" }}</span> }
        };
        html! { <>{if all.is_empty() { "()" } else { "(" }}{for all.iter().enumerate().map(parameter)}</> }
    });
    let fact =
        |words: &str, own: &Option<Phrase>| {
            slot(own.as_ref().map(
                |own| html! { <span>{words}<code translate="no">{phrase("", own)}</code></span> },
            ))
        };
    let result = if summary.parameters.is_some() { "returns " } else { "has the type " };
    html! {
        <div class="entity" data-testid="summary" onpointerover={linked.pointing()}>
            <p class="kind sentence">{&summary.kind}</p>
            <p class="signature" translate="no">{phrase("own-name", &summary.name)}{parameters}{&summary.qualifiers}</p>
            <p class="facts-of">{fact("in ", &summary.scope)}{fact(result, &summary.result)}</p>
        </div>
    }
}

fn breadcrumb(linked: &Linked) -> Html {
    let sight = linked.sight();
    let trail = sight.trail();
    let crumb = |(index, node): (usize, &&TreeNode)| {
        let label = if index == 0 {
            "Whole symbol".to_owned()
        } else {
            sight.label(node, CRUMB_COLUMNS, true)
        };
        let (own, span) = (linked.clone(), node.span.clone());
        let onclick = move |event: MouseEvent| {
            focus_symbol(&event);
            own.zoom(span.clone())
        };
        let is_current = index + 1 == trail.len();
        html! { <li><button type="button" class="link" aria-current={is_current.then_some("true")} {onclick}>{label}</button></li> }
    };
    html! { <nav aria-label="Zoom"><ol class="trail">{for trail.iter().enumerate().map(crumb)}</ol></nav> }
}
