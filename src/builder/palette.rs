//! The searchable palette that opens on a block.

use gloo::utils::window;
use manglescope::blocks::{Change, Offer, Path, Sheet, Slot};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::draw::Drawing;
use super::{Message, find};
use crate::widgets::prose::prose;

pub struct Palette {
    pub path: Path,
    pub slot: Slot,
    query: String,
    pub offers: Vec<Offer>,
    /// The offer that Enter chooses.
    pub active: usize,
    /// The active offer when the palette was last scrolled to it.
    revealed: Option<usize>,
}

impl Palette {
    pub fn new(sheet: &Sheet, path: Path, slot: Slot, query: String) -> Self {
        Self {
            offers: sheet.offers(&path, slot, &query),
            path,
            slot,
            query,
            active: 0,
            revealed: None,
        }
    }

    /// Takes the focus, and keeps the active offer in view.
    pub fn reveal(&mut self, node: &NodeRef) -> Option<()> {
        let palette = find(node, ".palette")?;
        if palette.matches(":focus-within") == Ok(false) {
            // A phone's keyboard would cover the offers.
            let is_touch =
                window().match_media("(pointer: coarse)").ok()??.matches() && self.query.is_empty();
            if is_touch { palette.focus() } else { find(node, ".palette input")?.focus() }.ok()?;
            let bottom = palette.get_bounding_client_rect().bottom() + 12.0;
            let region = node.cast::<Element>()?;
            let reach = (bottom - region.get_bounding_client_rect().top()) as u32;
            region.set_attribute("style", &format!("--reach:{reach}px")).ok()?;
            let overhang = bottom - window().inner_height().ok()?.as_f64()?;
            window().scroll_by_with_x_and_y(0.0, overhang.max(0.0));
        }
        (self.revealed.replace(self.active) != Some(self.active)).then_some(())?;
        let (list, offer) = (find(node, ".offers")?, find(node, ".offers [aria-selected='true']")?);
        let lowest = offer.offset_top() + offer.offset_height() - list.client_height();
        list.set_scroll_top(list.scroll_top().max(lowest).min(offer.offset_top()));
        Some(())
    }

    fn offer(&self, index: usize, drawing: &Drawing) -> Html {
        let offer = &self.offers[index];
        let class = classes!(offer.is_on.then_some("on"), offer.refusal.map(|_| "refused"));
        let onpointermove = drawing.send.reform(move |_| Message::Highlight(index));
        html! {
            <div role="option" id={format!("offer-{index}")} {class} aria-selected={(index == self.active).to_string()} aria-disabled={offer.refusal.map(|_| "true")}
                onclick={drawing.on(Message::Choose(index))} onpointermove={(index != self.active).then_some(onpointermove)}>{&offer.label}</div>
        }
    }

    /// Offers stand under their groups' titles, unless a query has ranked them.
    fn groups(&self, drawing: &Drawing) -> Vec<Html> {
        let mut start = 0;
        let draw = |offers: &[Offer]| {
            let title = if self.query.is_empty() { offers[0].group } else { "Matches" };
            start += offers.len();
            html! { <div role="group" aria-label={title}>{(start - offers.len()..start).map(|index| self.offer(index, drawing)).collect::<Html>()}</div> }
        };
        self.offers
            .chunk_by(|first, second| first.group == second.group || !self.query.is_empty())
            .map(draw)
            .collect()
    }

    pub fn draw(&self, drawing: &Drawing) -> Html {
        let active = self.offers.get(self.active);
        let refusal = drawing.builder.refusal.as_deref().or(active.and_then(|offer| offer.refusal));
        let says = match (refusal, active) {
            (Some(reason), _) => reason.to_owned(),
            (_, Some(offer)) if offer.is_on => format!("takes `{}` away", offer.label),
            (_, Some(offer)) => format!(
                "{}: `{}`",
                offer.group,
                if offer.code.is_empty() { &offer.label } else { &offer.code }
            ),
            _ => "nothing matches that".to_owned(),
        };
        let changes = [
            ("Remove", Change::Remove),
            ("Earlier", Change::Shift { forward: false }),
            ("Later", Change::Shift { forward: true }),
        ];
        let mut actions = Vec::new();
        for (label, change) in changes {
            if self.slot == Slot::Type && drawing.sheet.allows(&self.path, &change) {
                actions.push(drawing.button(
                    "",
                    label,
                    "",
                    Message::Change(self.path.clone(), change),
                ));
            }
        }
        actions.push(drawing.button("push", "Done", "", Message::Close(true)));
        let oninput = drawing.send.reform(|event: InputEvent| {
            Message::Search(event.target_unchecked_into::<HtmlInputElement>().value())
        });
        let send = drawing.send.clone();
        let onfocusout = move |event: FocusEvent| {
            let next = event.related_target().map(JsCast::unchecked_into::<Element>);
            // A palette that is redrawn elsewhere loses the focus too, but is no longer in the page.
            if next.is_none_or(|next| next.matches(".palette, .palette *") == Ok(false))
                && event.target_unchecked_into::<Element>().is_connected()
            {
                send.emit(Message::Close(false));
            }
        };
        let keep_focus = |event: MouseEvent| event.prevent_default();
        let hint = if self.slot == Slot::Type { "Search, or write any type" } else { "Search" };
        html! {
            <div class="palette" tabindex="-1" {onfocusout}>
                <input type="text" role="combobox" aria-label="Search the palette" placeholder={hint} aria-expanded="true" aria-controls="offers" aria-describedby="offer-says"
                    aria-activedescendant={active.map(|_| format!("offer-{}", self.active))} value={self.query.clone()} spellcheck="false" autocapitalize="off" autocomplete="off" {oninput} />
                <div class="offers" id="offers" role="listbox" aria-label="Palette" onmousedown={keep_focus}>{self.groups(drawing)}</div>
                <p id="offer-says" class={classes!("sentence", refusal.map(|_| "reason"))} role="status">{prose(&says)}</p>
                <div class="cluster" onmousedown={keep_focus}>{actions}</div>
            </div>
        }
    }
}
