//! Counts where the bytes of a symbol go.

use std::cmp::Reverse;

use crate::sorting::sort_by_key;
use manglescope_protocol::explanation::{Explanation, TreeNode, code_in};
use manglescope_protocol::overview::{Costs, Phrase, TypeCost};
use rustc_hash::FxHashMap;

const MOST_TYPES: usize = 5;

/// The rules that can spell a class, and so cost more than a few bytes.
pub(super) const CLASS_NAMES: [&str; 6] =
    ["source-name", "nested-name", "unscoped-name", "local-name", "template-id", "msvc-class-type"];
/// The rules in which an Itanium name is a type, and not the entity or a part of a longer name.
const HOLDERS: [&str; 12] = [
    "template-args",
    "argument-pack",
    "declared-argument",
    "bare-function-type",
    "result-type",
    "function-type",
    "pointer-type",
    "qualified-type",
    "array-type",
    "closure-type-name",
    "vtable",
    "typeinfo",
];

pub(super) fn of(explanation: &Explanation) -> Costs {
    let mut costs = Costs::default();
    // The same bytes can mean another type where other back-references are in force.
    let mut types: FxHashMap<(&str, &str), TypeCost> = FxHashMap::default();
    for node in explanation.tree.all() {
        if node.children.is_empty() {
            match costs.by_role.iter_mut().find(|(role, _)| *role == node.role) {
                Some((_, bytes)) => *bytes += node.span.len(),
                None => costs.by_role.push((node.role, node.span.len())),
            }
        }
        for (index, child) in node.children.iter().enumerate() {
            let text = code_in(child.briefly()).filter(|_| is_class(explanation, node, index));
            let Some((text, bytes)) = text.zip(explanation.symbol.get(child.span.clone())) else {
                continue;
            };
            let cost = types.entry((bytes, &child.meaning)).or_insert_with(|| {
                let ty = Phrase { text: text.to_owned(), span: child.span.clone() };
                TypeCost { ty, times: 0, bytes: 0 }
            });
            cost.times += 1;
            cost.bytes += bytes.len();
        }
    }
    sort_by_key(&mut costs.by_role, |&(_, bytes)| Reverse(bytes));
    costs.types = types.into_values().collect();
    sort_by_key(&mut costs.types, |cost| (Reverse(cost.bytes), cost.ty.span.start));
    costs.types.truncate(MOST_TYPES);
    (costs.repeats, costs.saved) = savings(explanation);
    costs
}

fn is_class(explanation: &Explanation, parent: &TreeNode, index: usize) -> bool {
    let id = |node: &TreeNode| explanation.rule(node).id.as_str();
    let child = &parent.children[index];
    match (id(parent), id(child)) {
        (_, "msvc-class-type") => !child.children.is_empty(),
        // These two are the class of a member.
        ("msvc-name", "msvc-template-id") => index > 0,
        ("prefix" | "nested-name", "template-id") => {
            parent.children.get(index + 1).is_some_and(|next| id(next) != "nested-name")
        }
        (holder, name) => HOLDERS.contains(&holder) && CLASS_NAMES.contains(&name),
    }
}

/// How many repeats there are, and the bytes that they save.
fn savings(explanation: &Explanation) -> (usize, u64) {
    let entries = explanation.tables.iter().flat_map(|table| &table.entries);
    let mut repeats: Vec<_> =
        entries.flat_map(|entry| entry.uses.iter().map(|used| (used, &entry.span))).collect();
    sort_by_key(&mut repeats, |(used, _)| used.start);
    // What the repeats before each one have saved. An entry ends before its first use.
    let mut saved = vec![0u64];
    for (used, entry) in &repeats {
        let so_far = saved[saved.len() - 1];
        let before = |at: usize| {
            let count = repeats.partition_point(|(other, _)| other.start < at);
            saved.get(count).copied().unwrap_or(so_far)
        };
        let in_full = (before(entry.end) - before(entry.start)).saturating_add(entry.len() as u64);
        saved.push(so_far.saturating_add(in_full.saturating_sub(used.len() as u64)));
    }
    (repeats.len(), saved[repeats.len()])
}
