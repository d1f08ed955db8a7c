//! Draws each symbol of the entity in focus as a card.

use manglescope::Language;
use manglescope::scan::Input;
use yew::prelude::*;

use super::analysis::Pane;
use super::compilers::{Compilers, Subject};
use super::numba::numba_facts;
use super::panes::{Card, Shown, linked};
use super::reading::reading;
use super::source::error_message;
use crate::app::ViewProps;
use crate::diff::summary::agreement;
use crate::same::same;
use crate::selection::Explained;
use crate::state::{Action, Dispatch, Focus};
use crate::widgets::controls::{Choice, copy_text};
use crate::widgets::options::Edit;
use crate::widgets::prose::{Tone, message, panel};
use crate::widgets::{SymbolView, inspector, slot};

/// More would wrap, and make a menu instead.
const MOST_VARIANT_BUTTONS: usize = 4;
const ASSUMED: &str =
    "The pasted symbol does not say all that this one needs. What was assumed is listed below.";
const PROPOSED: &str = "This template is never instantiated, so its arguments are proposed. Change them under Assumed.";

impl Shown {
    /// The cards over the tree, and apart from them the conversions of a pasted symbol.
    pub fn draw(&self, props: &ViewProps) -> (Html, Html) {
        // Pointing in a symbol shows its tree at once; a click keeps it.
        let pointed = props.selection.symbol.as_ref().and_then(|(symbol, _)| {
            let holds = |card: &Card| {
                card.explained.as_ref().is_some_and(|explained| explained.symbol == *symbol)
            };
            self.cards
                .iter()
                .position(holds)
                .filter(|_| !self.cards.get(self.focus.pane).is_some_and(holds))
        });
        let detailed = pointed.unwrap_or(self.focus.pane);
        let mut cards =
            (0..self.cards.len()).map(|index| self.card(index, index == detailed, props));
        let details = self.cards.get(detailed).and_then(|card| {
            let explained = card.explained.as_ref().filter(|explained| explained.is_mangled())?;
            Some(inspector(self.title(card), &linked(explained, None, props)))
        });
        let first: Html = cards
            .by_ref()
            .take(if self.analysis.pasted.is_some() { 1 } else { usize::MAX })
            .collect();
        let python = self.in_focus().filter(|explained| explained.is_python);
        let numba = python.and_then(|python| {
            numba_facts(&python.symbol, python.pasted_at.is_some(), &props.dispatch)
        });
        let [disagreement, details, numba] = [self.disagreement(props), details, numba].map(slot);
        (html! { <>{first}{disagreement}{details}</> }, cards.chain([numba]).collect())
    }

    fn pane(&self, card: &Card) -> Option<&Pane> {
        self.analysis.panes.get(card.pane?)
    }

    fn title(&self, card: &Card) -> &'static str {
        self.pane(card)
            .map(|pane| pane.title)
            .or(card.explained.as_ref().map(Explained::scheme_name))
            .unwrap_or_default()
    }

    /// The first card of each scheme has that scheme's test hook.
    fn hook(&self, index: usize) -> Option<&'static str> {
        let scheme = |card: &Card| {
            self.pane(card).map_or(self.title(card) == "MSVC", |pane| {
                pane.options.target.is_msvc() && !pane.options.language.is_sycl()
            })
        };
        let is_msvc = scheme(&self.cards[index]);
        self.cards[..index].iter().all(|earlier| scheme(earlier) != is_msvc).then(|| hook(is_msvc))
    }

    fn card(&self, index: usize, is_detailed: bool, props: &ViewProps) -> Html {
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
        let own_errors = card.pane.into_iter().flat_map(|pane| self.analysis.errors_of(pane));
        let errors = own_errors.take(3).map(|error| {
            if is_converted {
                message(Tone::Note, &error.message)
            } else {
                error_message(&self.analysis, error)
            }
        });
        let notes = card.pane.into_iter().flat_map(|pane| self.analysis.notes(Some(pane)));
        let remarks: Html =
            errors.chain(notes.take(3).map(|note| message(Tone::Note, &note.message))).collect();
        let body = match &card.explained {
            Some(explained)
                if is_converted
                    && self
                        .analysis
                        .pasted
                        .as_ref()
                        .is_some_and(|pasted| pasted.symbol == explained.symbol) =>
            {
                html! { <p class="empty">{"The symbol stays as it is."}</p> }
            }
            Some(explained) => self.symbol(index, explained, props),
            None if is_converted => Html::default(),
            None => html! { <p class="empty">{"No symbol here."}</p> },
        };
        panel(
            if is_detailed { "card detailed" } else { "card" },
            &title,
            controls,
            html! { <>{body}{remarks}</> },
        )
    }

    /// The first pane has every setting. The others follow it, except that MSVC has its own target.
    fn settings(&self, pane: usize, dispatch: &Dispatch) -> Html {
        let Pane { title, options, .. } = &self.analysis.panes[pane];
        let edit = Edit { options: &self.analysis.panes[0].options, dispatch };
        let name = format!("{title} target");
        match (options.language, pane) {
            (Language::Numba, _) => Html::default(),
            (_, 0) => edit.all(&name, &self.analysis.input),
            (Language::Cxx, _) => edit.target(&name, options.target),
            _ => Html::default(),
        }
    }

    fn symbol(&self, index: usize, explained: &Explained, props: &ViewProps) -> Html {
        let ViewProps { document, dispatch, selection } = props;
        let card = &self.cards[index];
        let focus = Focus { pane: index, variant: card.variant, ..self.focus };
        let keep = {
            let (dispatch, selection, is_kept) =
                (dispatch.clone(), selection.clone(), index == self.focus.pane);
            move |_: FocusEvent| {
                if !is_kept {
                    dispatch.emit(Action::Focus(focus));
                    dispatch.emit(Action::Select(selection.clone()));
                }
            }
        };
        let symbols = card.entity.as_ref().map_or(&[][..], |entity| &entity.symbols);
        let is_labelled = symbols
            .iter()
            .any(|symbol| !matches!(symbol.label, "function" | "variable" | "stable name"));
        let variants = is_labelled.then(|| {
            let choice = Choice::new(
                0..symbols.len(),
                &card.variant,
                |&variant| symbols[variant].label.to_owned(),
                dispatch.reform(move |variant| Action::Focus(Focus { variant, ..focus })),
            );
            let name = format!("{} symbols of this entity", self.title(card));
            let control = match symbols {
                [only] => html! { <span class="badge">{only.label}</span> },
                _ if symbols.len() > MOST_VARIANT_BUTTONS => choice.menu(&name),
                _ => choice.buttons(&name),
            };
            html! { <div class="variants">{control}</div> }
        });
        let is_proposed = card.entity.as_ref().is_some_and(|entity| entity.proposed)
            && !document.options.language.is_sycl();
        let is_assumed = self.analysis.pasted.is_some()
            && self.pane(card).is_some_and(|pane| !pane.mangled.assumptions.is_empty());
        let is_compared = card.pane == Some(0)
            && self.analysis.kind == Input::Source
            && self.analysis.panes[0].options.language == Language::Cxx;
        let compilers = is_compared.then(|| self.analysis.index_in(0, self.focus.entity)).flatten().map(|entity| {
            html! { <Compilers subject={Subject { analysis: same(&self.analysis), entity, variant: card.variant }} {dispatch} /> }
        });
        html! {
            <>
                {variants}
                <div onfocusin={keep}><SymbolView ..linked(explained, self.hook(index), props) /></div>
                {reading(explained, index == self.focus.pane, props)}
                if is_proposed && index == self.focus.pane { <p class="hint remark">{PROPOSED}</p> }
                if is_assumed { <p class="hint remark">{ASSUMED}</p> }
                {slot(compilers)}
            </>
        }
    }

    /// Where two panes ought to agree, whether they do.
    fn disagreement(&self, ViewProps { document, dispatch, .. }: &ViewProps) -> Option<Html> {
        let [first, second] = &self.cards[..] else { return None };
        let language = document.options.language;
        if language == Language::Cxx
            || language == Language::Sycl2020
            || self.analysis.pasted.is_some()
        {
            return None;
        }
        let sides =
            [first.explained.as_ref()?.symbol.clone(), second.explained.as_ref()?.symbol.clone()];
        Some(agreement([self.title(first), self.title(second)], sides, dispatch))
    }
}

pub fn hook(is_msvc: bool) -> &'static str {
    if is_msvc { "symbol-msvc" } else { "symbol-itanium" }
}
