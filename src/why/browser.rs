//! The symbols of one binary, by namespace and class.

use manglescope_protocol::Language;
use manglescope_protocol::binaries::{
    Binary, Binding, Inventory, ListSymbols, Listed, Scope, Summary,
};
use manglescope_protocol::explanation::Explain;
use yew::prelude::*;

use crate::app::ViewProps;
use crate::engine::use_answer_as;
use crate::explore::opened::opened;
use crate::files::Change;
use crate::same::Same;
use crate::selection::Explained;
use crate::state::Action;
use crate::text::{counted, shortened};
use crate::widgets::controls::{Choice, button, text_field};
use crate::widgets::prose::{Tone, message, panel, prose};
use crate::widgets::slot;

/// How many symbols and scopes show at first, and by what factor each "Show more" raises that.
const FIRST_ROWS: usize = 100;
const MORE: usize = 4;
const ROW_BYTES: usize = 300;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub file: Same<Binary>,
    pub view: ViewProps,
}

/// What is looked at.
#[derive(Clone, Default, PartialEq)]
struct Place {
    query: String,
    scope: Vec<String>,
    is_defined: bool,
    /// How often "Show more" was pressed.
    growth: u32,
}

#[component]
pub fn SymbolBrowser(Props { file, view }: &Props) -> Html {
    let (place, open) = (use_state(Place::default), use_state(|| None::<String>));
    let asked = use_answer_as(
        (file.clone(), Place::clone(&place)),
        |(_, place): &(Same<Binary>, Place)| {
            let request = ListSymbols {
                files: vec![Binary::clone(file)],
                query: place.query.clone(),
                scope: place.scope.clone(),
                is_shallow: place.query.trim().is_empty(),
                is_defined: place.is_defined,
                most: Some(FIRST_ROWS * MORE.pow(place.growth)),
            };
            // The scopes of an answer are within the scope that it was asked for, not a later one.
            let scope = place.scope.clone();
            Some((request, move |inventory| (scope.clone(), inventory)))
        },
    );
    let explained = use_answer_as(Option::clone(&open), |open: &Option<String>| {
        Some((Explain { symbol: open.clone()?, language: Language::Cxx }, Explained::from))
    });

    let go = |change: fn(&mut Place, Vec<String>)| {
        let place = place.clone();
        Callback::from(move |words| {
            let mut next = Place { growth: 0, ..Place::clone(&place) };
            change(&mut next, words);
            place.set(next);
        })
    };
    let on_scope = go(|place, scope| place.scope = scope);
    let on_query = go(|place, words| place.query = words.concat()).reform(|query| vec![query]);
    let on_defined = {
        let place = place.clone();
        Callback::from(move |is_defined| place.set(Place { is_defined, ..Place::clone(&place) }))
    };
    let on_more = {
        let place = place.clone();
        Callback::from(move |()| {
            place.set(Place { growth: place.growth + 1, ..Place::clone(&place) })
        })
    };
    let on_open = {
        let open = open.clone();
        Callback::from(move |symbol| open.set(Some(symbol)))
    };

    let label = |&is_defined: &bool| if is_defined { "Defined" } else { "All" }.to_owned();
    let kinds = Choice::new([false, true], &place.is_defined, label, on_defined);
    let close = button(
        "quiet push",
        "Close",
        view.dispatch.reform(|()| Action::Files(Change::Browse(None))),
    );
    let (facts, lists) = (asked.last.as_deref())
        .map(|(scope, inventory)| {
            let facts: Html = inventory.files.iter().map(|own| facts(own, &on_open)).collect();
            let scopes = scopes(scope, inventory, &on_scope);
            (
                facts,
                html! { <>{scopes}{symbols(inventory, open.as_deref(), &on_open, &on_more)}</> },
            )
        })
        .unzip();
    let body = html! {
        <>
            {slot(facts)}
            <div class="cluster search">{text_field("Search the symbols", &place.query, on_query)}{kinds.buttons("Which symbols")}</div>
            {slot(asked.status.failure())}
            {slot(lists)}
        </>
    };
    let controls = html! { <><code>{&file.name}</code>{slot(asked.status.progress("Reading the symbols"))}{close}</> };
    let details = explained.last.map(|own| opened(&own, view));
    html! { <>{panel("symbols", "Symbols", controls, body)}{slot(details)}</> }
}

fn facts(summary: &Summary, on_open: &Callback<String>) -> Html {
    let facts = summary.facts().into_iter();
    let longest = summary.longest.iter().map(|symbol| {
        let own = symbol.clone();
        button("link", &format!("{} bytes", symbol.len()), on_open.reform(move |()| own.clone()))
    });
    html! {
        <>
            <dl class="facts" data-testid="file-facts">
                <dt>{"File"}</dt><dd class="sentence">{&summary.description}</dd>
                {for facts.map(|(heading, fact)| html! { <><dt>{heading}</dt><dd>{prose(&fact)}</dd></> })}
                if !summary.longest.is_empty() { <dt>{"Longest names"}</dt><dd class="cluster">{for longest}</dd> }
            </dl>
            {for summary.notes.iter().map(|note| message(Tone::Note, note))}
        </>
    }
}

/// The way back to each enclosing scope, and into each inner one.
fn scopes(scope: &[String], inventory: &Inventory, on_scope: &Callback<Vec<String>>) -> Html {
    let to = |scope: Vec<String>| on_scope.reform(move |()| scope.clone());
    let outer = (0..=scope.len()).map(|depth| {
        let name = depth.checked_sub(1).map_or("Top", |at| &scope[at]);
        if depth == scope.len() {
            html! { <strong aria-current="location">{name}</strong> }
        } else {
            html! { <>{button("link", name, to(scope[..depth].to_vec()))}<span class="hint">{"›"}</span></> }
        }
    });
    let inner = inventory.scopes.iter().map(|Scope { name, count }| {
        let onclick = to([scope, std::slice::from_ref(name)].concat()).reform(drop);
        html! { <button type="button" {onclick}><code>{shortened(name, 60)}</code>{" "}<span class="hint">{count}</span></button> }
    });
    html! {
        <>
            <nav class="cluster" aria-label="Namespace or class">{for outer}</nav>
            if !inventory.scopes.is_empty() { <div class="cluster scopes" data-testid="scopes">{for inner}</div> }
        </>
    }
}

fn symbols(
    inventory: &Inventory,
    open: Option<&str>,
    on_open: &Callback<String>,
    on_more: &Callback<()>,
) -> Html {
    let row = |own: &Listed| {
        let marks = [
            (own.binding != Binding::Global).then_some(own.binding.as_str()),
            own.is_weak.then_some("weak"),
            own.is_import.then_some("import"),
            own.version.as_deref(),
        ];
        let marks = Vec::from_iter(marks.into_iter().flatten()).join(" · ");
        let (symbol, is_open) = (own.symbol.clone(), open == Some(&own.symbol));
        let cells = html! { <><code class="says name">{shortened(&own.text, ROW_BYTES)}</code><span class="rule">{marks}</span></> };
        // A C name, and a text from a listing, have no tree.
        if !own.is_mangled() {
            return html! { <div class="row" data-testid="listed" title={own.file.clone()}>{cells}</div> };
        }
        html! {
            <button type="button" class={classes!("row", is_open.then_some("selected"))} data-testid="listed" title={own.file.clone()}
                aria-pressed={is_open.to_string()} onclick={on_open.reform(move |_| symbol.clone())}>{cells}</button>
        }
    };
    let (count, shown) = (inventory.count, inventory.symbols.len());
    let is_cut = shown < count || inventory.scope_count > inventory.scopes.len();
    let tally = match (count, inventory.scopes.is_empty()) {
        (0, true) => "No symbol matches.".into(),
        (0, false) => String::new(),
        _ if shown < count => format!("{shown} of {count} symbols. "),
        _ => counted(count, "symbol") + ". ",
    };
    html! {
        <>
            if shown > 0 { <div class="entity-list" tabindex="0" role="group" aria-label="Symbols">{for inventory.symbols.iter().map(row)}</div> }
            <p class="hint" data-testid="listed-count" role="status">{tally}if is_cut { {button("link", "Show more", on_more.clone())} }</p>
        </>
    }
}
