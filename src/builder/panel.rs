//! The builder's frame: its controls, what stands in for blocks, and the listeners of all blocks.

use std::ops::Range;

use manglescope_protocol::builder::{Block, Bytes, Kind, Path, paths};
use yew::prelude::*;

use super::draw::{Drawing, control, on, span};
use super::{Builder, Message, Props, keys};
use crate::selection::Selection;
use crate::text::{contains, narrowest, shortened};
use crate::widgets::prose::{self, Tone, message, prose};
use crate::widgets::undoing::undo_buttons;

pub fn panel(builder: &Builder, props: &Props, send: Callback<Message>) -> Html {
    let (blocks, pasted) = (props.analysis.blocks.as_ref(), props.analysis.pasted.as_ref());
    let class = if builder.sheet.is_none() { "primary" } else { "quiet" };
    let starters = blocks.iter().flat_map(|blocks| &blocks.starters).enumerate();
    let starters = starters.map(|(index, label)| {
        control(class, label, "", None, Some(on(&send, Message::Start(index))))
    });
    let controls = vec![starters.collect(), undo_buttons(&props.view)];
    let body = match (&builder.sheet, &builder.opening) {
        (Some(sheet), _) => {
            let bytes = builder.bytes(props);
            let selected = selected(&sheet.root, bytes, &props.view.selection);
            Drawing { builder, sheet, bytes, send: send.clone(), selected }.sheet(props)
        }
        (_, Some(opening)) => {
            let differs = opening.differs.as_ref().map(|symbol| {
                format!(" No source gives it exactly, so it becomes `{}`.", shortened(symbol, 200))
            });
            let text = format!(
                "Take this symbol apart as blocks, and change it.{}",
                differs.unwrap_or_default()
            );
            span(
                "opening",
                vec![
                    control(
                        "primary",
                        "Open in the builder",
                        "",
                        None,
                        Some(on(&send, Message::OpenPasted)),
                    ),
                    span("hint", vec![prose(&text)]),
                ],
            )
        }
        _ => {
            let text = match props.analysis.entities.len() {
                _ if builder.opening_request.is_some() => "",
                _ if pasted.is_some() => "Blocks show functions, and cannot show this symbol.",
                0 => "Build a declaration from blocks, with no need to type it.",
                _ => {
                    "Blocks show functions, and cannot show this declaration whole. Its text is left as it is."
                }
            };
            span("opening hint", vec![text.into()])
        }
    };
    let refusal = builder
        .refusal
        .as_ref()
        .filter(|_| builder.palette.is_none())
        .map(|reason| message(Tone::Warning, reason));
    let palette =
        builder.palette.as_ref().map(|palette| (palette.active, palette.offers.offers.len()));
    let onkeydown = {
        let send = send.clone();
        move |event: KeyboardEvent| {
            if let Some(message) = keys::message(&event, palette) {
                event.prevent_default();
                send.emit(message);
            }
        }
    };
    let point = Callback::from(move |event: Event| {
        keys::path_of(&event.target_unchecked_into())
            .into_iter()
            .for_each(|path| send.emit(Message::Point(path)))
    });
    let body = html! { <>{body}<div class="refusals" role="status">{refusal}</div></> };
    html! {
        <div ref={&builder.node} role="region" aria-label="Builder" data-undoes="" {onkeydown} onpointerover={point.reform(Into::into)} onfocusin={point.reform(Into::into)}>
            {prose::panel("builder", "Builder", span("cluster push", controls), body)}
        </div>
    }
}

/// The innermost block that gave the selected bytes, or else the one at the selected text.
fn selected(root: &Block, bytes: Option<&Bytes>, selection: &Selection) -> Option<Path> {
    let pointed = selection.symbol.as_ref().zip(bytes);
    let Some(((_, span), bytes)) = pointed.filter(|((symbol, _), bytes)| **symbol == bytes.symbol)
    else {
        return at_text(root, selection.source.as_ref()?);
    };
    let around = bytes
        .contributions
        .iter()
        .filter(|contribution| contains(&contribution.whole, span) && !contribution.own.is_empty());
    narrowest(around, |contribution| &contribution.whole)
        .map(|contribution| contribution.path.clone())
}

fn at_text(block: &Block, text: &Range<usize>) -> Option<Path> {
    let inner = block
        .children
        .iter()
        .enumerate()
        .find_map(|(index, child)| Some([&[index], &at_text(child, text)?[..]].concat()));
    let own = || if block.kind == Kind::Parameter { paths::inner(&[]) } else { Path::new() };
    inner.or_else(|| contains(&block.anchor, text).then(own))
}
