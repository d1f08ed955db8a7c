//! The searchable palette that opens on a block.

use gloo::utils::window;
use manglescope_protocol::builder::{Edit, Offer, Offers, Path, Slot};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::draw::Drawing;
use super::{Message, Sent};
use crate::browser::find;
use crate::widgets::prose::prose;

pub struct Palette {
    pub path: Path,
    pub slot: Slot,
    pub query: String,
    /// The last that the engine gave.
    pub offers: Offers,
    /// The request for the offers of this place and query, until it is answered.
    pub listing: Option<Sent>,
    /// The offer that Enter chooses.
    pub active: usize,
    /// The active offer when the palette was last scrolled to it.
    revealed: Option<usize>,
}

impl Palette {
    /// The offers of an earlier palette stay until this one has its own.
    pub fn new(path: Path, slot: Slot, query: String, earlier: Option<Self>) -> Self {
        let offers = earlier.filter(|earlier| earlier.slot == slot).map(|earlier| earlier.offers);
        let offers = offers.unwrap_or_default();
        Self { path, slot, query, offers, listing: None, active: 0, revealed: None }
    }

    /// Takes the focus, and keeps the active offer in view.
    pub fn reveal(&mut self, node: &NodeRef) -> Option<()> {
        let palette = find(node, ".palette")?;
        if palette.matches(":focus-within") == Ok(false) {
            // A phone's keyboard would cover the offers.
            let is_touch =
                window().match_media("(pointer: coarse)").ok()??.matches() && self.query.is_empty();
            if is_touch { palette.focus() } else { find(node, ".palette input")?.focus() }.ok()?;
        }
        // Its height is known only once it has its offers.
        (self.listing.is_none() && self.revealed != Some(self.active)).then_some(())?;
        if self.revealed.replace(self.active).is_none() {
            let bottom = palette.get_bounding_client_rect().bottom() + 12.0;
            let region = node.cast::<Element>()?;
            let reach = (bottom - region.get_bounding_client_rect().top()) as u32;
            region.set_attribute("style", &format!("--reach:{reach}px")).ok()?;
            let overhang = bottom - window().inner_height().ok()?.as_f64()?;
            window().scroll_by_with_x_and_y(0.0, overhang.max(0.0));
        }
        let (list, offer) = (find(node, ".offers")?, find(node, ".offers [aria-selected='true']")?);
        let lowest = offer.offset_top() + offer.offset_height() - list.client_height();
        list.set_scroll_top(list.scroll_top().max(lowest).min(offer.offset_top()));
        Some(())
    }

    fn offer(&self, index: usize, drawing: &Drawing) -> Html {
        let offer = &self.offers.offers[index];
        let class =
            classes!(offer.is_on.then_some("on"), offer.refusal.as_ref().map(|_| "refused"));
        let onpointermove = drawing.send.reform(move |_| Message::Highlight(index));
        html! {
            <div role="option" id={format!("offer-{index}")} {class} aria-selected={(index == self.active).to_string()} aria-disabled={offer.refusal.as_ref().map(|_| "true")}
                onclick={drawing.on(Message::Pick(index))} onpointermove={(index != self.active).then_some(onpointermove)}>{&offer.label}</div>
        }
    }

    /// Offers stand under their groups' titles, unless a query has ranked them.
    fn groups(&self, drawing: &Drawing) -> Vec<Html> {
        let mut start = 0;
        let draw = |offers: &[Offer]| {
            let title = if self.query.is_empty() { &offers[0].group } else { "Matches" };
            start += offers.len();
            html! { <div role="group" aria-label={title.to_owned()}>{(start - offers.len()..start).map(|index| self.offer(index, drawing)).collect::<Html>()}</div> }
        };
        self.offers
            .offers
            .chunk_by(|first, second| first.group == second.group || !self.query.is_empty())
            .map(draw)
            .collect()
    }

    pub fn draw(&self, drawing: &Drawing) -> Html {
        let active = self.offers.offers.get(self.active);
        let refusal = drawing
            .builder
            .refusal
            .as_deref()
            .or(active.and_then(|offer| offer.refusal.as_deref()));
        let says = match (refusal, active) {
            (Some(reason), _) => reason.to_owned(),
            (_, Some(offer)) if offer.is_on => format!("takes `{}` away", offer.label),
            (_, Some(offer)) => format!(
                "{}: `{}`",
                offer.group,
                if offer.code.is_empty() { &offer.label } else { &offer.code }
            ),
            _ if self.listing.is_some() => String::new(),
            _ => "nothing matches that".to_owned(),
        };
        let action = |edit: &Edit| {
            let label = match edit {
                Edit::Shift { forward: false } => "Earlier",
                Edit::Shift { forward: true } => "Later",
                _ => "Remove",
            };
            drawing.button("", label, "", Message::Edit(self.path.clone(), edit.clone()))
        };
        let mut actions: Vec<_> = self.offers.edits.iter().map(action).collect();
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
        let is_busy = self.listing.is_some() || !drawing.builder.jobs.is_empty();
        let hint = if self.slot == Slot::Type { "Search, or write any type" } else { "Search" };
        html! {
            <div class="palette" tabindex="-1" {onfocusout}>
                <input type="text" role="combobox" aria-label="Search the palette" placeholder={hint} aria-expanded="true" aria-controls="offers" aria-describedby="offer-says"
                    aria-activedescendant={active.map(|_| format!("offer-{}", self.active))} value={self.query.clone()} spellcheck="false" autocapitalize="off" autocomplete="off" {oninput} />
                <div class="offers" id="offers" role="listbox" aria-label="Palette" aria-busy={is_busy.to_string()} onmousedown={keep_focus}>{self.groups(drawing)}</div>
                <p id="offer-says" class={classes!("sentence", refusal.map(|_| "reason"))} role="status">{prose(&says)}</p>
                <div class="cluster" onmousedown={keep_focus}>{actions}</div>
            </div>
        }
    }
}
