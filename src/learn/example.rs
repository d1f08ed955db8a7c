//! A live example: a text that can be edited, and its symbol on the page's own widgets.

use std::cmp::Reverse;
use std::rc::Rc;

use manglescope::scan::Input;
use manglescope::target::Target;
use manglescope::{Language, Options};
use yew::prelude::*;

use super::elements::{element, text};
use super::library::options;
use super::stepper::Stepper;
use super::steps::nodes;
use crate::app::ViewProps;
use crate::explore::analysis::Analysis;
use crate::explore::latest::{Latest, use_analysis};
use crate::explore::panes::{Shown, linked};
use crate::explore::sides::sides;
use crate::explore::source::{colours, error_message};
use crate::permalink;
use crate::selection::Selection;
use crate::state::{Action, Dispatch, Document, Focus, State};
use crate::text::shortened;
use crate::widgets::controls::{Choice, button};
use crate::widgets::options::{compiler_menu, target_menu};
use crate::widgets::prose::{Tone, message};
use crate::widgets::{Demangled, Editor, SymbolView, Tables, meaning};

const MOST_OFFERED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Plain,
    WithTable,
    Stepping,
    /// With the first use of this rule selected.
    Pointing(&'static str),
}

#[derive(PartialEq, Properties)]
struct Props {
    start: Rc<Document>,
    symbol: Rc<str>,
    mode: Mode,
    has_options: bool,
    /// The page's own state, in place of one that begins at `start`.
    shared: Option<ViewProps>,
}

/// An example that opens on one of the symbols of `text`, which may be that symbol itself.
pub fn example(keys: &str, text: &str, symbol: &str, mode: Mode) -> Html {
    let start = Document { input: text.into(), options: options(keys), ..Document::default() };
    draw(Props {
        start: start.into(),
        symbol: symbol.into(),
        mode,
        has_options: !keys.is_empty(),
        shared: None,
    })
}

/// The stepper, on the text that every view shares.
pub fn own_input(props: &ViewProps) -> Html {
    draw(Props {
        start: props.document.clone(),
        symbol: "".into(),
        mode: Mode::Stepping,
        has_options: false,
        shared: Some(props.clone()),
    })
}

fn draw(props: Props) -> Html {
    let rule = if let Mode::Pointing(rule) = props.mode { rule } else { "" };
    let key = [rule, &props.symbol].concat();
    html! { <Example {key} ..props /> }
}

/// The different symbols of a source, with the focus that shows each.
fn symbols(analysis: &Analysis) -> Vec<(Focus, &str)> {
    let mut symbols: Vec<(Focus, &str)> = Vec::new();
    for entity in 0..analysis.entity_count().min(MOST_OFFERED) {
        for pane in 0..analysis.panes.len() {
            let own = analysis.entity_in(pane, entity).map_or(&[][..], |entity| &entity.symbols);
            for (variant, symbol) in own.iter().enumerate() {
                symbols.retain(|&(_, known)| known != symbol.text);
                symbols.push((Focus { entity, pane, variant, at: None }, symbol.text.as_str()));
            }
        }
    }
    symbols
}

fn first_state(Props { start, symbol, mode, shared, .. }: &Props) -> State {
    let mut state = State::default();
    if shared.is_some() {
        return state;
    }
    let mut analysis = Analysis::new(start.input.clone(), start.options.language);
    if analysis.pasted.is_none() {
        analysis.add_pane(("", start.options.clone()));
    }
    let found = symbols(&analysis).into_iter().find(|(_, text)| *text == &**symbol);
    let mut focus = found.map(|(focus, _)| focus).unwrap_or_default();
    if focus.entity + 1 == analysis.entity_count() {
        // It then stays the last, whatever is typed above it.
        focus.entity = usize::MAX;
    }
    state.document = Rc::new(Document { focus, ..Document::clone(start) });
    if let (Mode::Pointing(rule), Some(pasted)) = (mode, &analysis.pasted) {
        let uses = nodes(&pasted.explanation.tree).into_iter().filter(|node| node.rule.id == *rule);
        let node = uses.min_by_key(|node| (node.span.start, Reverse(node.span.end)));
        state.selection = node.map(|node| pasted.select(node.span.clone())).unwrap_or_default();
    }
    state
}

#[component]
fn Example(props: &Props) -> Html {
    let own = use_reducer(|| first_state(props));
    let is_stepping = use_state(|| props.mode == Mode::Stepping);
    let view = props.shared.clone().unwrap_or_else(|| {
        let dispatcher = own.dispatcher();
        let dispatch = Callback::from(move |action| dispatcher.dispatch(action));
        ViewProps { document: own.document.clone(), selection: own.selection.clone(), dispatch }
    });
    let ViewProps { document, selection, dispatch } = &view;
    let is_shared = props.shared.is_some();
    let is_editable = is_shared || *props.start.input != *props.symbol;
    let wanted: fn(&Document) -> _ = match (is_shared, is_editable) {
        (true, _) => sides,
        (false, true) => |document| vec![("", document.options.clone())],
        (false, false) => |_| Vec::new(),
    };
    let Latest { current, shown: analysis, .. } = use_analysis(document, wanted);
    let is_source = analysis.kind == Input::Source;
    let focus = match is_source {
        true => Focus { entity: analysis.clamp(document.focus.entity), ..document.focus },
        false => Focus::default(),
    };
    let shown = Shown::new(analysis.clone(), focus);

    let mut parts = Vec::new();
    let mut controls = Vec::new();
    if is_editable {
        let mut marks = colours(&current, document.options.language);
        if Rc::ptr_eq(&current, &analysis) && !*is_stepping {
            marks.extend(shown.source_spans().into_iter().map(|span| (span, "")));
            marks.extend(shown.selected_source(selection).map(|span| (span, "selected")));
        }
        let on_point = dispatch.reform(|span| Action::Select(Selection::in_source(span)));
        let label = if is_shared { "C++ or a symbol" } else { "Source of the example" };
        parts.push(html! { <Editor text={document.input.clone()} {label} hook="example" {marks} on_input={dispatch.reform(Action::Input)} {on_point} /> });
        controls.extend(props.has_options.then(|| option_menus(&view)));
        controls.extend(is_source.then(|| symbol_menu(&analysis, focus, dispatch)));
    }
    // Each part keeps its place, so that the editor and the menus keep the focus.
    parts.push(element("div", "cluster controls", &controls));
    parts.push(element(
        "div",
        "messages",
        &[current.errors().first().map(|error| error_message(&current, error)).unwrap_or_default()],
    ));
    parts.push(match shown.in_focus() {
        Some(explained) if *is_stepping => html! { <Stepper explained={explained.clone()} /> },
        Some(explained) => {
            let linked = linked(explained, None, &view);
            html! {
                <>
                    <SymbolView ..linked.clone() />
                    <Demangled ..linked.clone() />
                    {meaning(&linked)}
                    if props.mode == Mode::WithTable { <Tables ..linked /> }
                </>
            }
        }
        None => message(
            Tone::Note,
            "Nothing here has a symbol yet. Type one declaration, or paste one symbol.",
        ),
    });
    parts.push(if is_shared {
        Html::default()
    } else {
        footer(Document { focus, ..Document::clone(document) }, is_stepping)
    });
    let class = match props.mode {
        Mode::Plain => "panel example plain",
        _ => "panel example",
    };
    element("div", class, &parts)
}

fn footer(document: Document, is_stepping: UseStateHandle<bool>) -> Html {
    let label = if *is_stepping { "Stop stepping" } else { "Step through" };
    let toggle = button("link", label, Callback::from(move |()| is_stepping.set(!*is_stepping)));
    html! { <div class="cluster ways">{toggle}<a href={format!("#{}", permalink::write(&document))}>{"Open in Explore"}</a></div> }
}

fn option_menus(ViewProps { document, dispatch, .. }: &ViewProps) -> Html {
    let Options { language, target, .. } = document.options;
    if language != Language::Cxx {
        return text("span", "badge", language.name());
    }
    let start = document.clone();
    let choose = dispatch.reform(move |(target, compiler)| {
        let mut document = Document::clone(&start);
        (document.options.target, document.options.compiler) = (target, compiler);
        Action::Load(document.into(), None)
    });
    let compiler = document.options.compiler;
    let offered = Target::all().filter(|other| other.is_msvc() == target.is_msvc());
    Html::from_iter([
        target_menu("Target", offered, target, choose.reform(move |target| (target, compiler))),
        compiler_menu(
            "Compiler",
            &document.options,
            choose.reform(move |compiler| (target, compiler)),
        ),
    ])
}

fn symbol_menu(analysis: &Analysis, current: Focus, dispatch: &Dispatch) -> Html {
    let offered = symbols(analysis);
    if offered.len() < 2 {
        return Html::default();
    }
    let focuses: Vec<_> = offered.iter().map(|(focus, _)| *focus).collect();
    let current = focuses.iter().position(|focus| *focus == current).unwrap_or(usize::MAX);
    let on_choose = dispatch.reform(move |index: usize| Action::Focus(focuses[index]));
    let choice = Choice::new(
        0..offered.len(),
        &current,
        |&index| shortened(offered[index].1, 60),
        on_choose,
    );
    if offered.len() <= 10 { choice.buttons("Symbol") } else { choice.menu("Symbol") }
}
