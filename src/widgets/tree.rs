//! The grammar tree, as an ARIA tree.

use std::ops::Range;

use manglescope_protocol::explanation::{TreeNode, code_in};
use manglescope_protocol::picture::Sight;
use yew::prelude::*;

use super::linked::keep_unselected;
use super::prose::prose;
use super::viewport::use_viewport_up_to;
use super::{Linked, role_class};
use crate::text::{contains, shortened, slice, span_attribute};

const ROW_PIXELS: usize = 28;
/// The style sheet lets it grow to this beside a long table.
const TALLEST_PIXELS: usize = 1000;
/// A tree of no more rows than this is shown whole.
const UNSCROLLED_ROWS: usize = 24;
/// Deeper rows are indented no further, so that they stay in view.
const DEEPEST_INDENT: usize = 16;

struct Row<'a> {
    /// A chain of only children shares one row. This is the innermost of them.
    node: &'a TreeNode,
    outermost: &'a TreeNode,
    depth: usize,
    position: usize,
    siblings: usize,
    /// `None` for a leaf.
    expanded: Option<bool>,
}

/// The rows that show.
fn rows<'a>(sight: &Sight<'a>) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    let mut pending = vec![(sight.root, 0, 1, 1)];
    while let Some((outermost, depth, position, siblings)) = pending.pop() {
        let node = Sight::innermost(outermost);
        let expanded = (!node.children.is_empty()).then(|| !sight.is_folded(&node.span));
        if expanded == Some(true) {
            let children = sight.children(node);
            let row = |(index, &child)| (child, depth + 1, index + 1, children.len());
            pending.extend(children.iter().enumerate().rev().map(row));
        }
        rows.push(Row { node, outermost, depth, position, siblings, expanded });
    }
    rows
}

fn current_row(rows: &[Row], selected: Option<&Range<usize>>) -> Option<usize> {
    let selected = selected?;
    rows.iter().rposition(|row| {
        contains(&row.node.span, selected) && row.node.span.is_empty() == selected.is_empty()
    })
}

enum Step {
    Go(usize),
    Toggle,
}

/// The keys of the ARIA tree pattern.
fn step(rows: &[Row], current: Option<usize>, key: &str) -> Option<Step> {
    let Some(at) = current else {
        return matches!(key, "ArrowDown" | "Home").then_some(Step::Go(0));
    };
    Some(match (key, rows[at].expanded) {
        ("ArrowDown", _) | ("ArrowRight", Some(true)) => Step::Go((at + 1).min(rows.len() - 1)),
        ("ArrowUp", _) => Step::Go(at.saturating_sub(1)),
        ("ArrowRight", Some(false)) | ("ArrowLeft", Some(true)) | ("Enter" | " ", Some(_)) => {
            Step::Toggle
        }
        ("ArrowLeft", _) => {
            Step::Go(rows[..at].iter().rposition(|row| row.depth < rows[at].depth)?)
        }
        ("Home", _) => Step::Go(0),
        ("End", _) => Step::Go(rows.len() - 1),
        _ => return None,
    })
}

#[component]
pub fn Tree(linked: &Linked) -> Html {
    let explained = &linked.explained;
    let (sight, selected) = (linked.sight(), linked.selected());
    let shown = rows(&sight);
    let current = current_row(&shown, selected.as_ref());
    let viewport = use_viewport_up_to(TALLEST_PIXELS, shown.len(), ROW_PIXELS);
    use_effect_with(current, viewport.revealing());

    let onkeydown = {
        let linked = linked.clone();
        move |event: KeyboardEvent| {
            let (rows, key) = (rows(&linked.sight()), event.key());
            let may_zoom =
                matches!(&*key, "+" | "=" | "-") && !event.ctrl_key() && !event.meta_key();
            match (step(&rows, current, &key), current) {
                (Some(Step::Go(row)), _) => linked.pin(rows[row].node.span.clone()),
                (Some(Step::Toggle), Some(row)) => linked.toggle(rows[row].node.span.clone()),
                _ if may_zoom && linked.press(&key) => {}
                _ => return,
            }
            event.prevent_default();
        }
    };

    // Two trees on one page differ in their explanation, so its address makes the id unique.
    let id =
        |row: usize| format!("row-{}-{row}", std::rc::Rc::as_ptr(&explained.explanation).addr());
    let related = selected.as_ref().map(|span| explained.related(span)).unwrap_or_default();
    let draw = |index: usize| {
        let Row { node, outermost, depth, position, siblings, expanded } = shown[index];
        let is_current = current == Some(index);
        let class = classes!(
            "row",
            role_class(node.role),
            is_current.then_some("selected"),
            related.contains(&node.span).then_some("related")
        );
        let rule = explained.rule(node);
        let meaning = sight.meaning(if node.meaning.is_empty() { outermost } else { node });
        // In a long symbol the words before the C++ would push it out of the row, and the rule says them.
        let is_crowded = expanded.is_some() && explained.explanation.is_long();
        let code = code_in(meaning).filter(|_| is_crowded).map(|code| format!("`{code}`"));
        let meaning = code.as_deref().unwrap_or(meaning);
        // The first row's bytes are the whole symbol, and its text needs the room.
        let bytes =
            shortened(slice(&explained.symbol, &node.span), if depth == 0 { 9 } else { 18 });
        html! {
            <div role="treeitem" id={is_current.then(|| id(index))} {class} data-span={span_attribute(&node.span)} style={format!("--depth:{}", depth.min(DEEPEST_INDENT))}
                aria-level={(depth + 1).to_string()} aria-posinset={position.to_string()} aria-setsize={siblings.to_string()}
                aria-expanded={expanded.map(|open| open.to_string())} aria-selected={is_current.to_string()}>
                <span class={if expanded.is_some() { "twisty" } else { "leaf" }} data-fold={expanded.map(|_| span_attribute(&node.span))} aria-hidden="true" />
                <code class="bytes">{bytes}</code>
                <span class="says">{prose(&shortened(meaning, 300))}</span>
                <span class="rule" data-rule={rule.id.clone()} title="Open this rule in the reference">{&rule.title}</span>
            </div>
        }
    };
    html! {
        <div class={classes!("tree", (shown.len() <= UNSCROLLED_ROWS).then_some("whole"))} style={format!("--all-rows:{}px", shown.len() * ROW_PIXELS)} role="tree" aria-label="Grammar tree" tabindex="0" ref={&viewport.node} onscroll={&viewport.onscroll}
            aria-activedescendant={current.filter(|row| viewport.rows.contains(row)).map(id)}
            onpointermove={linked.pointing()} onmousedown={keep_unselected} onclick={linked.clicking()} {onkeydown}>
            <div style={viewport.style.clone()}>{for viewport.rows.clone().map(draw)}</div>
        </div>
    }
}
