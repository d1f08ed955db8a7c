//! A live example: a text that can be edited, and its symbol on the page's own widgets.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use manglescope_protocol::Options;
use manglescope_protocol::analysis::Kind;
use manglescope_protocol::target::Target;
use yew::prelude::*;

use super::elements::{element, text};
use super::library::options;
use super::stepper::Stepper;
use super::steps::nodes;
use crate::app::ViewProps;
use crate::browser::find;
use crate::explore::analysis::Analysis;
use crate::explore::latest::{Detail, Latest, use_analysis};
use crate::explore::panes::{Shown, linked};
use crate::explore::reading::reading;
use crate::explore::sides::sides;
use crate::explore::source::{first_problem, pointing, use_marks};
use crate::permalink;
use crate::same::same;
use crate::selection::Explained;
use crate::state::{Action, Dispatch, Document, Focus, State, use_page_state};
use crate::text::shortened;
use crate::widgets::controls::{Choice, button};
use crate::widgets::options::{compiler_menu, target_menu};
use crate::widgets::prose::{Tone, message};
use crate::widgets::{Demangled, Editor, SymbolView, Tables, glance, meaning};

const MOST_OFFERED: usize = 200;
/// An entity past the end stands for the last, whatever is typed above it.
const LAST: usize = usize::MAX;

#[derive(Clone, PartialEq)]
pub enum Mode {
    Plain,
    WithTable,
    /// With the object and the tables of the symbol's class.
    WithLayout,
    /// With the table if the symbol uses it.
    Solution,
    Stepping,
    /// With the first use of this rule selected.
    Pointing(String),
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
    let rule = if let Mode::Pointing(rule) = &props.mode { rule } else { "" };
    let key = [rule, &props.symbol].concat();
    html! { <Example {key} ..props /> }
}

/// The different symbols of a source, with the focus that shows each.
fn symbols(analysis: &Analysis) -> Vec<(Focus, &str)> {
    let mut symbols: Vec<(Focus, &str)> = Vec::new();
    for (index, entity) in analysis.entities.iter().enumerate().take(MOST_OFFERED) {
        for (pane, own) in entity.symbols.iter().enumerate() {
            for (variant, symbol) in own.iter().enumerate() {
                symbols.retain(|&(_, known)| known != symbol);
                symbols.push((Focus::default().on_entity(index).on_symbol(pane, variant), symbol));
            }
        }
    }
    symbols
}

/// What puts an example on its symbol, or on its rule, once the engine has read its text.
fn placing(Props { symbol, mode, .. }: &Props, analysis: &Analysis) -> Option<Action> {
    if let (Mode::Pointing(rule), Some(pasted)) = (mode, &analysis.pasted) {
        let nodes = nodes(&pasted.explanation.tree).into_iter();
        let uses = nodes.filter(|node| pasted.rule(node).id == *rule);
        let node = uses.min_by_key(|node| (node.span.start, Reverse(node.span.end)))?;
        return Some(Action::Select(pasted.select(node.span.clone())));
    }
    let (mut focus, _) = symbols(analysis).into_iter().find(|(_, text)| *text == &**symbol)?;
    if focus.entity + 1 == analysis.entities.len() {
        focus.entity = LAST;
    }
    Some(Action::Focus(focus))
}

thread_local! {
    /// Each example's text, and what it has become. This outlives the lesson, so that leaving loses
    /// nothing.
    static EDITED: RefCell<Vec<[Rc<str>; 2]>> = RefCell::default();
}

fn edited(stock: &Rc<str>) -> Option<Rc<str>> {
    EDITED.with_borrow(|all| all.iter().find(|[own, _]| own == stock).map(|[_, text]| text.clone()))
}

fn keep_edited(stock: Rc<str>, text: Rc<str>) {
    EDITED.with_borrow_mut(|all| {
        all.retain(|[own, _]| *own != stock);
        all.push([stock, text]);
    })
}

#[component]
fn Example(props: &Props) -> Html {
    let start = || {
        let focus = Focus::default().on_entity(LAST);
        let stock = &props.start.input;
        let input = edited(stock).filter(|_| props.shared.is_none()).unwrap_or(stock.clone());
        State {
            document: Document { focus, input, ..Document::clone(&props.start) }.into(),
            ..State::default()
        }
    };
    let (own, own_dispatch) = use_page_state(&start);
    let stock = props.shared.is_none().then(|| props.start.input.clone());
    use_effect_with(own.document.input.clone(), move |input| {
        stock.into_iter().for_each(|stock| keep_edited(stock, input.clone()))
    });
    let is_stepping = use_state(|| props.mode == Mode::Stepping);
    let view = props.shared.clone().unwrap_or_else(|| ViewProps::new(&own, own_dispatch));
    let ViewProps { document, dispatch, .. } = &view;
    let is_shared = props.shared.is_some();
    let is_editable = is_shared || *props.start.input != *props.symbol;
    let wanted: fn(&Document) -> _ = match (is_shared, is_editable) {
        (true, _) => sides,
        (false, true) => |document| vec![("", document.options.clone())],
        (false, false) => |_| Vec::new(),
    };
    let latest = use_analysis(&view, wanted, Detail::Explanations);
    let analysis = &latest.shown;
    let place = use_memo(latest.has_answer && !is_shared, |&is_ready| {
        RefCell::new(placing(props, analysis).filter(|_| is_ready))
    });
    let placer = dispatch.clone();
    use_effect(move || place.take().into_iter().for_each(|action| placer.emit(action)));
    let is_source = analysis.kind == Kind::Source;
    let focus = if is_source { document.focus } else { Focus::default() };
    let shown = Shown::new(analysis.clone(), focus);
    let marks = use_marks(&view, &latest, (!*is_stepping).then_some(&shown));
    let (node, onpaste) = use_stepping_after_paste(&latest, *is_stepping);

    let mut parts = Vec::new();
    let mut controls = Vec::new();
    if is_editable {
        let label = if is_shared { "C++ or a symbol" } else { "Source of the example" };
        parts.push(html! { <Editor text={document.input.clone()} {label} hook="example" {marks} {is_shared} on_input={dispatch.reform(Action::Input)} on_point={pointing(dispatch)} /> });
        controls.extend(props.has_options.then(|| option_menus(&view)));
        controls.extend(is_source.then(|| symbol_menu(analysis, shown.in_focus(), dispatch)));
    }
    // Each part keeps its place, so that the editor and the menus keep the focus.
    parts.push(element("div", "cluster controls", &controls));
    parts.push(element("div", "messages", &[first_problem(&latest)]));
    parts.push(match shown.in_focus() {
        Some(explained) if !explained.is_mangled() => {
            html! { <><SymbolView ..linked(explained, None, &view) />{reading(&linked(explained, None, &view), false)}</> }
        }
        Some(explained) if *is_stepping => html! { <Stepper ..linked(explained, None, &view) /> },
        Some(explained) => {
            let linked = linked(explained, None, &view);
            let mut entries = explained.entries();
            let has_table = props.mode == Mode::WithTable
                || props.mode == Mode::Solution && entries.any(|entry| !entry.uses.is_empty());
            html! {
                <>
                    {glance(&linked)}
                    <SymbolView ..linked.clone() />
                    <Demangled ..linked.clone() />
                    if props.mode == Mode::WithLayout { {shown.layout(&view)} } else { {meaning(&linked)} }
                    if has_table { <Tables ..linked /> }
                </>
            }
        }
        None if !latest.has_answer => Html::default(),
        None => message(
            Tone::Note,
            "Nothing here has a symbol yet. Type one declaration, or paste one symbol.",
        ),
    });
    parts.push(if is_shared {
        Html::default()
    } else {
        let focus = Focus { entity: analysis.entity, ..focus };
        footer(Document { focus, ..Document::clone(document) }, is_stepping)
    });
    let class = match props.mode {
        Mode::Plain => "panel example plain",
        _ => "panel example",
    };
    html! { <div {class} ref={node} aria-busy={latest.status.is_busy().to_string()} {onpaste}>{parts}</div> }
}

/// Gives the example's node and its listener. In the editor the arrow keys move the caret, so once a
/// pasted symbol has been read the stepper takes the keyboard.
#[hook]
fn use_stepping_after_paste(latest: &Latest, is_stepping: bool) -> (NodeRef, Callback<Event>) {
    let (node, was_pasted) = (use_node_ref(), use_ref(Cell::<bool>::default));
    let (example, pasted) = (node.clone(), was_pasted.clone());
    use_effect_with(same(&latest.finished), move |analysis| {
        if pasted.take() && is_stepping && analysis.pasted.is_some() {
            // The stepper is drawn after this.
            Timeout::new(0, move || {
                drop(find(&example, "[type=range]").map(|slider| slider.focus()))
            })
            .forget();
        }
    });
    (node, Callback::from(move |_| was_pasted.set(true)))
}

fn footer(document: Document, is_stepping: UseStateHandle<bool>) -> Html {
    let label = if *is_stepping { "Stop stepping" } else { "Step through" };
    let toggle = button("link", label, Callback::from(move |()| is_stepping.set(!*is_stepping)));
    html! { <div class="cluster ways">{toggle}<a href={format!("#{}", permalink::write(&document))}>{"Open in Explore"}</a></div> }
}

fn option_menus(ViewProps { document, dispatch, .. }: &ViewProps) -> Html {
    let Options { language, target, .. } = document.options;
    if !language.is_cxx() {
        return text("span", "badge", language.name());
    }
    let start = document.clone();
    let choose = dispatch.reform(move |(target, compiler)| {
        let mut document = Document::clone(&start);
        (document.options.target, document.options.compiler) = (target, compiler);
        Action::Load(document.into(), None)
    });
    let compiler = document.options.compiler;
    let offered = Target::all().filter(|other| match language.platform() {
        Some(_) => other.can_host(),
        None => other.is_msvc() == target.is_msvc(),
    });
    Html::from_iter([
        language.platform().map(|_| text("span", "badge", language.name())).unwrap_or_default(),
        target_menu("Target", offered, target, choose.reform(move |target| (target, compiler))),
        compiler_menu(
            "Compiler",
            &document.options,
            choose.reform(move |compiler| (target, compiler)),
        ),
    ])
}

fn symbol_menu(analysis: &Analysis, current: Option<&Explained>, dispatch: &Dispatch) -> Html {
    let offered = symbols(analysis);
    if offered.len() < 2 {
        return Html::default();
    }
    let focuses: Vec<_> = offered.iter().map(|(focus, _)| *focus).collect();
    let is_current = |(_, text): &(Focus, &str)| current.is_some_and(|own| *own.symbol == **text);
    let current = offered.iter().position(is_current).unwrap_or(usize::MAX);
    let on_choose = dispatch.reform(move |index: usize| Action::Focus(focuses[index]));
    let choice = Choice::new(
        0..offered.len(),
        &current,
        |&index| shortened(offered[index].1, 60),
        on_choose,
    );
    if offered.len() <= 10 { choice.buttons("Symbol") } else { choice.menu("Symbol") }
}
