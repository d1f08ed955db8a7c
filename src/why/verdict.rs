//! The names of a log, grouped by their cause.

use manglescope_protocol::why::{Certainty, Finding, Group, Verdict};
use yew::prelude::*;

use crate::state::{Action, Dispatch};
use crate::text::shortened;
use crate::widgets::controls::button;
use crate::widgets::prose::{Tone, abridged, callout, message, panel, prose};

const NAME_BYTES: usize = 600;
/// Nobody reads more, and each may have many names.
const MOST_GROUPS: usize = 40;

pub fn draw(
    verdict: &Verdict,
    is_stale: bool,
    on_more: &Callback<()>,
    dispatch: Option<&Dispatch>,
) -> Html {
    let groups = verdict.groups.iter().enumerate().take(MOST_GROUPS).map(|(index, own)| {
        let names: Vec<_> = verdict.names(index).map(|own| finding(own, dispatch)).collect();
        let left = own.count - names.len();
        html! {
            <section class="cause-group" data-testid="cause-group" data-cause={own.cause.clone()}>
                {heading(own, verdict.groups.len() == 1)}
                <ul>{names}</ul>
                if left > 0 { <p>{button("link", &format!("Show more of the other {left}"), on_more.clone())}</p> }
            </section>
        }
    });
    let unseen = verdict.groups.len().saturating_sub(MOST_GROUPS);
    let body = html! {
        <>
            <p class="summary" data-testid="link-verdict" role="status">{prose(&verdict.summary)}</p>
            {for verdict.notes.iter().map(|note| message(Tone::Note, note))}
            {for groups}
            if unseen > 0 { <p class="hint padded">{format!("And {unseen} smaller groups, which the command lists.")}</p> }
        </>
    };
    html! { <div class={classes!(is_stale.then_some("stale"))}>{panel("verdict", "Why it does not link", Html::default(), body)}</div> }
}

/// The summary has the title and the remedy of an only group, unless it has no cause to tell.
fn heading(group: &Group, is_only: bool) -> Html {
    let is_told = is_only && group.certainty != Certainty::Unknown;
    html! {
        <>
            if !is_told { <header><h3>{prose(&group.title)}</h3><span class="badge">{group.certainty.heading()}</span></header> }
            {for group.explanation.iter().map(|text| html! { <p>{abridged(text)}</p> })}
            if !is_told { {callout(Tone::Good, html! { <p><strong>{"Remedy: "}</strong>{prose(&group.remedy)}</p> })} }
            {for group.wanted.iter().map(|text| callout(Tone::Note, html! { <p data-testid="wanted">{abridged(text)}</p> }))}
        </>
    }
}

fn finding(finding: &Finding, dispatch: Option<&Dispatch>) -> Html {
    let code = |text: &str| html! { <code>{shortened(text, NAME_BYTES)}</code> };
    let found = finding.found.as_ref().map(|found| {
        let file = if found.file.is_empty() { "The linker".into() } else { code(&found.file) };
        html! { <p class="hint">{file}{" has "}if found.text == finding.text { {"it."} } else { {code(&found.text)} }</p> }
    });
    html! {
        <li data-testid="finding">
            <div>
                <p class="name">{code(&finding.text)}</p>
                if !finding.files.is_empty() { <p class="hint">{"In "}{code(&finding.files.join(", "))}</p> }
                {found}
                {for finding.evidence.iter().map(|sentence| html! { <p class="hint">{abridged(sentence)}</p> })}
            </div>
            {dispatch.map(|dispatch| ways(finding, dispatch))}
        </li>
    }
}

/// The buttons that open a name's Diff and its tree.
fn ways(finding: &Finding, dispatch: &Dispatch) -> Html {
    let differs = finding.found.as_ref().filter(|_| finding.causes[0] != "not-linked");
    let diff = differs.map(|found| {
        let sides = [&finding.line, &found.line].map(|line| line.as_str().into());
        button("", "Diff", dispatch.reform(move |()| Action::Diff(sides.clone())))
    });
    // A C name has no tree. Of a text, Explore shows the symbol with what had to be assumed.
    let (symbol, line) = (finding.symbol.clone(), finding.line.clone());
    let has_tree =
        symbol.as_ref().map_or(finding.text.contains([' ', ':', '(']), |own| *own != finding.text);
    let open =
        move |()| symbol.clone().map_or_else(|| Action::Mangle(line.clone()), Action::Explore);
    html! { <span class="cluster">{diff}if has_tree { {button("", "Tree", dispatch.reform(open))} }</span> }
}
