//! Draws each symbol of the entity in focus as a card.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::analysis::{Kind, Pane};
use manglescope_protocol::{Label, Language};
use yew::prelude::*;

use super::analysis::Analysis;
use super::compilers::{Compilers, Subject};
use super::layout::{self, Layout};
use super::numba::numba_facts;
use super::panes::{Card, Shown, linked};
use super::reading::reading;
use super::source::error_message;
use crate::app::ViewProps;
use crate::diff::summary::agreement;
use crate::same::{Same, same};
use crate::selection::Explained;
use crate::state::{Action, Dispatch, Document};
use crate::widgets::controls::{Choice, copy_text};
use crate::widgets::options::Edit;
use crate::widgets::prose::{Tone, message, panel};
use crate::widgets::{
    Linked, SymbolView, Turn, focus_symbol, glance, inspector, short_meaning, slot, unhurried,
};

/// More would wrap, and make a menu instead.
const MOST_VARIANT_BUTTONS: usize = 4;
const ASSUMED: &str =
    "The pasted symbol does not say all that this one needs. What was assumed is listed below.";
const PROPOSED: &str = "This template is never instantiated, so its arguments are proposed. Change them under Assumed.";

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// The symbols of a source, or the one that was pasted.
    Main,
    /// The conversions of a pasted symbol.
    Aside,
}

#[derive(Properties)]
pub struct Props {
    pub analysis: Same<Analysis>,
    pub view: ViewProps,
    pub part: Part,
}

/// Cards are of the text that was analysed, so a keystroke leaves them alone until its answer comes.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        let settings =
            |view: &ViewProps| Document { input: Rc::default(), ..Document::clone(&view.document) };
        (&self.analysis, self.part) == (&other.analysis, other.part)
            && self.view.selection == other.view.selection
            && self.view.dispatch == other.view.dispatch
            && settings(&self.view) == settings(&other.view)
    }
}

#[component]
pub fn Cards(Props { analysis, view, part }: &Props) -> Html {
    let shown = Shown::new(Rc::clone(analysis), view.document.focus);
    let count = shown.cards.len();
    let main_count = if analysis.pasted.is_some() { 1 } else { count };
    // Without keys, one card would be redrawn as another when their number changes.
    let cards = |indexes: Range<usize>| -> Html {
        indexes.map(|index| html! { <key={index}>{shown.card(index, view)}</> }).collect()
    };
    if *part == Part::Main {
        let layout = shown.layout(view).filter(|_| !shown.is_about_layout());
        return html! { <>{cards(0..main_count)}{slot(shown.disagreement(view))}{slot(layout)}</> };
    }
    let numba = shown.in_focus().and_then(|own| numba_facts(own, &view.dispatch));
    let conversions = analysis.pasted.as_ref().filter(|_| count > main_count);
    let conversions =
        conversions.map(|own| unhurried("stack", own, Turn::Conversions, cards(main_count..count)));
    html! { <>{slot(conversions)}{slot(numba)}</> }
}

impl Shown {
    /// What the symbol of a card is drawn from. Only the one in focus has a look of its own.
    fn linked(&self, index: usize, props: &ViewProps) -> Option<Linked> {
        let card = &self.cards[index];
        let own = linked(card.explained.as_ref()?, None, props);
        let variant =
            self.pane(card).and_then(|pane| pane.shown.as_ref()).map_or(0, |own| own.variant);
        let focus = self.focus.on_entity(self.analysis.entity).on_symbol(index, variant);
        Some(match index == self.focus.pane {
            true => own,
            false => Linked { look: Default::default(), unfocused: Some(focus), ..own },
        })
    }

    /// The tree of the card in focus, and for any other the way to open its own.
    fn details(&self, index: usize, props: &ViewProps) -> Option<Html> {
        let own = self.linked(index, props).filter(|own| own.explained.is_mangled())?;
        let title = self.title(&self.cards[index]);
        if let Some(focus) = own.unfocused {
            let onclick = props.dispatch.reform(move |event: MouseEvent| {
                focus_symbol(&event);
                Action::Follow(focus)
            });
            return Some(
                html! { <div class="closed"><button type="button" class="link" aria-label={format!("Show the tree of the {title} symbol")} {onclick}>{"Show the tree"}</button>{short_meaning(&own)}</div> },
            );
        }
        // Pointing in any symbol tells what the piece means. Only choosing one changes the tree.
        let is_pointed = |own: &&Explained| {
            props.selection.symbol.as_ref().is_some_and(|(symbol, _)| *symbol == own.symbol)
        };
        let pointed = self.in_focus().into_iter().chain(self.symbols()).find(is_pointed);
        let pointed = linked(pointed.unwrap_or(&own.explained), None, props);
        let tree = inspector(title, &own, &pointed, &props.document);
        let layout = self.layout(props).filter(|_| self.is_about_layout());
        Some(html! { <>{slot(layout)}{tree}</> })
    }

    /// Whether the layout belongs in the card in focus, right under its symbol.
    fn is_about_layout(&self) -> bool {
        let pane = self.cards.get(self.focus.pane).and_then(|card| self.pane(card));
        let shown = pane.and_then(|pane| pane.shown.as_ref());
        shown.is_some_and(|shown| layout::explains(shown.labels[shown.variant]))
    }

    /// The class of the symbol in focus.
    pub fn layout(&self, props: &ViewProps) -> Option<Html> {
        let pane = self.pane(self.cards.get(self.focus.pane)?)?;
        if self.analysis.kind != Kind::Source || !pane.options.language.is_cxx() {
            return None;
        }
        let subject = layout::Subject {
            source: same(&self.analysis.input),
            included: self.analysis.included.clone(),
            options: pane.options.clone(),
            symbol: self.in_focus()?.symbol.clone(),
        };
        Some(html! { <Layout {subject} selection={props.selection.clone()} /> })
    }

    fn pane(&self, card: &Card) -> Option<&Pane> {
        self.analysis.panes.get(card.pane?)
    }

    fn title(&self, card: &Card) -> &'static str {
        card.pane
            .map(|pane| self.analysis.titles[pane])
            .or(card.explained.as_ref().map(Explained::scheme_name))
            .unwrap_or_default()
    }

    /// The first card of each scheme has that scheme's test hook.
    fn hook(&self, index: usize) -> Option<&'static str> {
        let scheme = |card: &Card| {
            self.pane(card).map_or(self.title(card) == "MSVC", |pane| match &pane.shown {
                Some(shown) if pane.options.language.platform().is_some() => {
                    shown.symbol.starts_with('?')
                }
                _ => pane.options.target.is_msvc() && !pane.options.language.is_sycl(),
            })
        };
        let is_msvc = scheme(&self.cards[index]);
        self.cards[..index].iter().all(|earlier| scheme(earlier) != is_msvc).then(|| hook(is_msvc))
    }

    fn card(&self, index: usize, props: &ViewProps) -> Html {
        let card = &self.cards[index];
        let pane = self.pane(card);
        let is_converted = pane.is_some() && self.analysis.pasted.is_some();
        let title = if is_converted {
            format!("As {} for", self.title(card))
        } else {
            self.title(card).to_owned()
        };
        let controls = html! {
            <>
                {card.pane.map(|pane| self.settings(pane, &props.dispatch))}
                <span class="push">{card.explained.as_ref().map(|explained| copy_text(&format!("Copy the {}{} symbol", if is_converted { "converted " } else { "" }, self.title(card)), &explained.symbol))}</span>
            </>
        };
        let own_errors = pane.into_iter().flat_map(|pane| &pane.errors);
        let errors = own_errors.take(3).map(|error| {
            if is_converted {
                message(Tone::Note, &error.message)
            } else {
                error_message(&self.analysis, error)
            }
        });
        let notes = pane.into_iter().flat_map(|pane| &pane.notes);
        let remarks: Html =
            errors.chain(notes.take(3).map(|note| message(Tone::Note, &note.message))).collect();
        let body = match self.linked(index, props) {
            None if pane.is_some_and(|pane| pane.shown.is_some()) => {
                html! { <p class="empty">{"The symbol stays as it is."}</p> }
            }
            Some(linked) => self.symbol(index, linked, props),
            None if is_converted => Html::default(),
            None => html! { <p class="empty">{"No symbol here."}</p> },
        };
        panel(
            if index == self.focus.pane { "card detailed" } else { "card" },
            &title,
            controls,
            html! { <>{body}{remarks}{slot(self.details(index, props))}</> },
        )
    }

    /// The first pane has every setting. The others follow it, except that MSVC has its own target.
    fn settings(&self, pane: usize, dispatch: &Dispatch) -> Html {
        let (title, options) = (self.analysis.titles[pane], &self.analysis.panes[pane].options);
        let edit = Edit { options: &self.analysis.panes[0].options, dispatch };
        let name = format!("{title} target");
        match (options.language, pane) {
            (Language::Numba, _) => Html::default(),
            (_, 0) => edit.all(&name, &self.analysis.input),
            (Language::Cxx, _) => edit.target(&name, options.target),
            _ => Html::default(),
        }
    }

    fn symbol(&self, index: usize, linked: Linked, props: &ViewProps) -> Html {
        let explained = &linked.explained;
        let ViewProps { document, dispatch, .. } = props;
        let (card, focus) = (&self.cards[index], self.focus.on_entity(self.analysis.entity));
        let pane = self.pane(card);
        let shown = pane.and_then(|pane| pane.shown.as_ref());
        let (labels, variant) = shown.map_or((&[][..], 0), |own| (&own.labels, own.variant));
        let (follower, unfocused) = (dispatch.clone(), linked.unfocused);
        let choose = Callback::from(move |()| {
            unfocused.into_iter().for_each(|focus| follower.emit(Action::Follow(focus)))
        });
        let onclick = choose.reform(drop);
        // Tab only passes through.
        let onkeydown = move |event: KeyboardEvent| {
            if event.default_prevented() || event.key() == "Enter" {
                choose.emit(())
            }
        };
        let is_plain =
            |label: &Label| matches!(label, Label::Function | Label::Variable | Label::StableName);
        let variants = (!labels.iter().all(is_plain)).then(|| {
            let choice = Choice::new(
                0..labels.len(),
                &variant,
                |&variant| labels[variant].as_str().to_owned(),
                dispatch.reform(move |variant| Action::Focus(focus.on_symbol(index, variant))),
            );
            let name = format!("{} symbols of this entity", self.title(card));
            let control = match labels {
                [only] => html! { <span class="badge">{only.as_str()}</span> },
                _ if labels.len() > MOST_VARIANT_BUTTONS => choice.menu(&name),
                _ => choice.buttons(&name),
            };
            html! { <div class="variants">{control}</div> }
        });
        let is_proposed =
            shown.is_some_and(|own| own.is_proposed) && !document.options.language.is_sycl();
        let is_assumed =
            self.analysis.pasted.is_some() && pane.is_some_and(|pane| pane.has_assumptions);
        let is_compared = |pane: &&Pane| {
            index == 0
                && self.analysis.kind == Kind::Source
                && self.analysis.included.files.is_empty()
                && pane.options.language == Language::Cxx
        };
        let compilers = pane.filter(is_compared).map(|pane| {
            let (source, symbol) = (same(&self.analysis.input), explained.symbol.clone());
            html! { <Compilers subject={Subject { source, options: pane.options.clone(), symbol }} {dispatch} /> }
        });
        html! {
            <>
                {variants}
                {glance(&linked)}
                <div {onclick} {onkeydown}><SymbolView ..Linked { hook: self.hook(index), ..linked.clone() } /></div>
                {reading(&linked, index == self.focus.pane)}
                if is_proposed && index == self.focus.pane { <p class="hint remark">{PROPOSED}</p> }
                if is_assumed { <p class="hint remark">{ASSUMED}</p> }
                {slot(compilers)}
            </>
        }
    }

    /// Where two panes ought to agree, whether they do.
    fn disagreement(&self, ViewProps { dispatch, .. }: &ViewProps) -> Option<Html> {
        let [first, second] = &self.cards[..] else { return None };
        let language = self.pane(first)?.options.language;
        if language == Language::Cxx
            || language == Language::Sycl2020
            || self.analysis.pasted.is_some()
        {
            return None;
        }
        let sides = [self.pane(first)?.shown.as_ref()?, self.pane(second)?.shown.as_ref()?];
        // A host and its device need agree only on a kernel's own name.
        let is_kernel = self.analysis.entities[self.analysis.entity].is_kernel;
        if language.platform().is_some() && (!is_kernel || sides.iter().any(|own| own.variant > 0))
        {
            return None;
        }
        Some(agreement([self.title(first), self.title(second)], sides, dispatch))
    }
}

pub fn hook(is_msvc: bool) -> &'static str {
    if is_msvc { "symbol-msvc" } else { "symbol-itanium" }
}
