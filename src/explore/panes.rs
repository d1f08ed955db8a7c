//! The symbols of the entity in focus, one card for each way of mangling it.

use std::ops::Range;
use std::rc::Rc;

use manglescope::scan::Input;
use manglescope::target::Target;
use manglescope::{Demangler, Entity, Language, Options, Stdlib, Style};
use yew::prelude::*;

use super::analysis::{Analysis, Pane};
use super::compilers::{Compilers, Subject};
use super::numba::numba_facts;
use super::source::error_message;
use crate::app::ViewProps;
use crate::selection::{Explained, Selection};
use crate::state::{Action, Dispatch, Focus};
use crate::text::shortened;
use crate::widgets::controls::{Choice, copy_text};
use crate::widgets::options::{bf16_toggle, compiler_menu, target_menu};
use crate::widgets::prose::{Tone, message, panel, prose};
use crate::widgets::{Demangled, Linked, SymbolView, inspector};

/// More would wrap, and make a menu instead.
const MOST_VARIANT_BUTTONS: usize = 4;
const BFLOAT16: &str = "`DF16b` is the ABI's code for `std::bfloat16_t`. Compilers give it to `__bf16`, the same type.";

/// One card: a pasted symbol, or a pane's symbol for the entity in focus.
struct Card {
    pane: Option<usize>,
    entity: Option<Entity>,
    variant: usize,
    explained: Option<Explained>,
}

pub struct Shown {
    analysis: Rc<Analysis>,
    cards: Vec<Card>,
    focus: Focus,
}

impl Shown {
    pub fn new(analysis: Rc<Analysis>, mut focus: Focus) -> Self {
        focus.entity = analysis.clamp(focus.entity);
        let pasted = analysis.pasted.clone().map(|pasted| Card {
            pane: None,
            entity: None,
            variant: 0,
            explained: Some(pasted),
        });
        let mut cards: Vec<_> = pasted.into_iter().collect();
        for (index, pane) in analysis.panes.iter().enumerate() {
            let entity = analysis.entity_in(index, focus.entity);
            let symbols = entity.map_or(&[][..], |entity| &entity.symbols);
            let variant = if cards.len() == focus.pane && focus.variant < symbols.len() {
                focus.variant
            } else {
                0
            };
            let explained = symbols.get(variant).map(|symbol| {
                // The links of a converted symbol lead to a text that the user never sees.
                let links = if analysis.pasted.is_some() { &[][..] } else { &symbol.links };
                Explained {
                    source_links: links.into(),
                    ..Explained::in_language(&symbol.text, pane.options.language)
                }
            });
            cards.push(Card { pane: Some(index), entity: entity.cloned(), variant, explained });
        }
        if cards.get(focus.pane).is_none_or(|card| card.explained.is_none()) {
            focus.pane = cards.iter().position(|card| card.explained.is_some()).unwrap_or(0);
        }
        Self { analysis, cards, focus }
    }

    pub fn is_empty(&self) -> bool {
        self.in_focus().is_none()
    }

    pub fn in_focus(&self) -> Option<&Explained> {
        self.cards.get(self.focus.pane)?.explained.as_ref()
    }

    fn symbols(&self) -> impl Iterator<Item = &Explained> {
        self.cards.iter().filter_map(|card| card.explained.as_ref())
    }

    /// The pieces of the input that can be pointed at.
    pub fn source_spans(&self) -> Vec<Range<usize>> {
        const POINTABLE_BYTES: usize = 1024;
        let Some(pasted) = &self.analysis.pasted else {
            return self
                .symbols()
                .flat_map(|explained| explained.source_links.iter())
                .map(|link| link.text.clone())
                .collect();
        };
        (0..pasted.symbol.len().min(POINTABLE_BYTES))
            .filter_map(|at| pasted.select(pasted.node(&(at..at + 1)).span.clone()).source)
            .collect()
    }

    /// The whole of the input that gave the selected bytes.
    pub fn selected_source(&self, selection: &Selection) -> Option<Range<usize>> {
        if selection.symbol.is_some() {
            return selection.source.clone();
        }
        self.symbols().find_map(|explained| explained.source_around(selection.source.as_ref()?))
    }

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
            Some(inspector(self.title(card), &linked(card.explained.as_ref()?, None, props)))
        });
        let first: Html = cards
            .by_ref()
            .take(if self.analysis.pasted.is_some() { 1 } else { usize::MAX })
            .collect();
        let python = self.in_focus().filter(|explained| explained.is_python);
        let numba = python.and_then(|python| {
            numba_facts(&python.symbol, python.pasted_at.is_some(), &props.dispatch)
        });
        (html! { <>{first}{self.disagreement(props)}{details}</> }, cards.chain(numba).collect())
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
                {pane.map(|pane| self.controls(pane, card, &props.dispatch))}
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
            let choice = Choice::new(0..symbols.len(), &card.variant, |&variant| symbols[variant].label.to_owned(), dispatch.reform(move |variant| Action::Focus(Focus { variant, ..focus })));
            let name = format!("{} symbols of this entity", self.title(card));
            html! { <div class="variants">{if symbols.len() > MOST_VARIANT_BUTTONS { choice.menu(&name) } else { choice.buttons(&name) }}</div> }
        });
        let is_compared = card.pane == Some(0)
            && self.analysis.kind == Input::Source
            && self.analysis.panes[0].options.language == Language::Cxx;
        let compilers = is_compared.then(|| self.analysis.index_in(0, self.focus.entity)).flatten().map(|entity| {
            html! { <Compilers subject={Subject { analysis: self.analysis.clone(), entity, variant: card.variant }} {dispatch} /> }
        });
        html! {
            <>
                {variants}
                <div onfocusin={keep}><SymbolView ..linked(explained, self.hook(index), props) /></div>
                {reading(explained, index == self.focus.pane, document.readable, props)}
                if card.entity.as_ref().is_some_and(|entity| entity.proposed) && !document.options.language.is_sycl() && index == self.focus.pane { <p class="hint remark">{"This template is never instantiated, so its arguments are proposed. Change them under Assumed."}</p> }
                {compilers}
            </>
        }
    }

    fn controls(&self, pane: &Pane, card: &Card, dispatch: &Dispatch) -> Html {
        let options = &pane.options;
        let first = &self.analysis.panes[0].options;
        let edit = Edit { options: first.clone(), dispatch: dispatch.clone() };
        let is_cxx = options.language == Language::Cxx;
        let offered =
            Target::all().filter(|target| !is_cxx || target.is_msvc() == options.target.is_msvc());
        let targets = || {
            target_menu(
                &format!("{} target", pane.title),
                offered.clone(),
                options.target,
                edit.with(|options, target| options.target = target),
            )
        };
        if options.language == Language::Numba {
            return Html::default();
        }
        if card.pane != Some(0) {
            return is_cxx.then(targets).into_iter().collect();
        }
        let own_library = options.target.default_stdlib();
        let libraries = Choice::new(
            Stdlib::all().filter(|&library| library != Stdlib::Msvc),
            &options.effective_stdlib(),
            |library| library.name().to_owned(),
            edit.with(move |options, library| {
                options.stdlib = Some(library).filter(|&library| library != own_library)
            }),
        );
        html! {
            <>
                {targets()}
                {compiler_menu("Compiler", options, edit.with(|options, compiler| options.compiler = compiler))}
                if is_cxx { {libraries.menu("Standard library")} }
                if is_cxx && mentions_bf16(&self.analysis.input) { {bf16_toggle("Spelling of __bf16", options, edit.with(|options, bf16| options.bf16 = bf16))} }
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
        Some(crate::diff::agreement([self.title(first), self.title(second)], sides, dispatch))
    }
}

/// Makes callbacks that change one option.
struct Edit {
    options: Options,
    dispatch: Dispatch,
}

impl Edit {
    fn with<T: 'static>(&self, change: impl Fn(&mut Options, T) + 'static) -> Callback<T> {
        let options = self.options.clone();
        self.dispatch.reform(move |value| {
            let mut options = options.clone();
            change(&mut options, value);
            Action::Options(options)
        })
    }
}

pub fn hook(is_msvc: bool) -> &'static str {
    if is_msvc { "symbol-msvc" } else { "symbol-itanium" }
}

pub fn mentions_bf16(input: &str) -> bool {
    ["bf16", "bfloat16", "DF16b"].iter().any(|spelling| input.contains(spelling))
}

pub fn linked(explained: &Explained, hook: Option<&'static str>, props: &ViewProps) -> Linked {
    Linked {
        explained: explained.clone(),
        selection: props.selection.clone(),
        on_select: props.dispatch.reform(Action::Select),
        hook,
    }
}

/// The demangled text under a symbol, and anything amiss with the symbol.
pub fn reading(
    explained: &Explained,
    has_hook: bool,
    is_readable: bool,
    props: &ViewProps,
) -> Html {
    let explanation = &explained.explanation;
    if explanation.text.is_empty() {
        return Html::default();
    }
    let hook = has_hook.then_some("demangled");
    let readable = Demangler::new(Style::Folded)
        .demangle(&explained.symbol)
        .ok()
        .filter(|readable| !explained.is_python && *readable != explanation.text)
        .map(Rc::<str>::from);
    let styles = readable.is_some().then(|| {
        Choice::new(
            [false, true],
            &is_readable,
            |&readable| if readable { "Readable" } else { "Exact" }.to_owned(),
            props.dispatch.reform(Action::Readable),
        )
        .buttons("Spelling of the text")
    });
    let (text, whole) = match readable.filter(|_| is_readable) {
        Some(readable) => (
            html! { <div class="demangled" data-testid={hook} tabindex="0">{shortened(&readable, 100_000)}</div> },
            readable,
        ),
        None => (
            html! { <Demangled ..linked(explained, hook, props) /> },
            explanation.text.as_str().into(),
        ),
    };
    let bfloat16 = (explained.symbol.contains("DF16b")
        && explanation.text.contains("std::bfloat16_t"))
    .then(|| html! { <p class="hint remark">{prose(BFLOAT16)}</p> });
    let canonical = explanation.canonical.as_ref().map(|canonical| {
        message(
            Tone::Warning,
            &format!(
                "This symbol is valid, but a compiler would write `{}`.",
                shortened(canonical, 2000)
            ),
        )
    });
    html! { <><div class="reading">{text}<div class="cluster">{styles}{explained.pasted_at.map(|_| copy_text("Copy the demangled text", &whole))}</div></div>{bfloat16}{canonical}</> }
}
