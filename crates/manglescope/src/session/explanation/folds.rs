//! Finds a symbol's lists of template arguments, and each place where its texts spell them.

use manglescope_protocol::explanation::{Explanation, Link, Reading, TreeNode};
use manglescope_protocol::overview::{ArgumentList, TextList};
use manglescope_symbols::print::{Bracketed, WIDEST_LIST, lists};
use rustc_hash::FxHashMap;

/// A longer text is not searched for lists.
const TEXT_BYTES: usize = 256 << 10;
/// A list that the readable text hides, such as `basic_string`'s, starts folded past this.
const HIDDEN_BYTES: usize = 12;
/// Bounds the way from a substitution to the arguments that it ends in.
const MOST_STEPS: usize = 64;

pub(super) fn find(explanation: &mut Explanation) {
    explanation.argument_lists = argument_lists(explanation);
    explanation.exact.lists = text_lists(explanation, &explanation.exact);
    let readable = explanation.readable.as_ref().map(|own| text_lists(explanation, own));
    if let Some((reading, lists)) = explanation.readable.as_mut().zip(readable) {
        reading.lists = lists;
    }
    let Explanation { exact, readable, argument_lists, .. } = explanation;
    mark_long(&readable.as_ref().unwrap_or(exact).lists, argument_lists);
}

fn argument_lists(explanation: &Explanation) -> Vec<ArgumentList> {
    let mut lists = Vec::new();
    for node in explanation.tree.all() {
        // Before the arguments stands `I`, or `?$` and the name. After them stands `E` or `@`.
        let arguments = match (explanation.rule(node).id.as_str(), node.children.as_slice()) {
            ("template-args", [_, arguments @ .., _]) => arguments,
            ("msvc-template-id", [_, _, arguments @ .., _]) => arguments,
            _ => continue,
        };
        if let Some((first, last)) = arguments.first().zip(arguments.last()) {
            let inside = first.span.start..last.span.end;
            let is_long = inside.len() > HIDDEN_BYTES;
            lists.push(ArgumentList { node: node.span.clone(), inside, is_long });
        }
    }
    lists
}

fn text_lists(explanation: &Explanation, Reading { text, links, .. }: &Reading) -> Vec<TextList> {
    if text.len() > TEXT_BYTES {
        return Vec::new();
    }
    let found = lists(text);
    let is_angled = |list: &&Bracketed| text[list.span.start..].starts_with('<');
    // By the end of each list: its start, and the narrowest link that ends in the whole list.
    let mut owners: FxHashMap<usize, (usize, Option<&Link>)> = found
        .iter()
        .filter(is_angled)
        .map(|list| (list.span.end, (list.span.start, None)))
        .collect();
    for link in links {
        if let Some((start, owner)) = owners.get_mut(&link.text.end)
            && link.text.start <= *start
            && owner.is_none_or(|known| known.text.start < link.text.start)
        {
            *owner = Some(link);
        }
    }
    let list = |Bracketed { span, items }| {
        let owner =
            owners.get(&span.end).and_then(|&(_, owner)| owner).filter(|_| !items.is_empty());
        let arguments = owner.and_then(|link| last_arguments(explanation, link));
        TextList { span, items, arguments }
    };
    found.iter().cloned().map(list).collect()
}

/// The argument list in which the text of a link ends.
fn last_arguments(explanation: &Explanation, link: &Link) -> Option<usize> {
    let Explanation { tree, argument_lists, .. } = explanation;
    let may_lead_on = |child: &&TreeNode| !child.children.is_empty() || child.refers_to.is_some();
    let mut node = tree.at(&link.symbol);
    for _ in 0..MOST_STEPS {
        let index = argument_lists.partition_point(|list| list.node.start < node.span.start);
        if argument_lists.get(index).is_some_and(|list| list.node == node.span) {
            return Some(index);
        }
        node = match &node.refers_to {
            Some(span) => tree.at(span),
            // An MSVC name runs backwards.
            None if explanation.rule(node).id == "msvc-name" => node.children.first()?,
            None => node.children.iter().rfind(may_lead_on)?,
        };
    }
    None
}

/// A list is long if its text is, once the long lists within it are folded.
fn mark_long(text_lists: &[TextList], argument_lists: &mut [ArgumentList]) {
    // The lists that no list has yet been found to hold: where each starts, and the bytes that it hides.
    let mut inner: Vec<(usize, usize)> = Vec::new();
    for TextList { span, arguments, .. } in text_lists.iter().rev() {
        let mut hidden = 0;
        while let Some((_, own)) = inner.pop_if(|(start, _)| *start < span.end) {
            hidden += own;
        }
        let inside = span.len() - "<>".len();
        if let Some(list) = arguments.map(|index| &mut argument_lists[index]) {
            list.is_long = inside - hidden > WIDEST_LIST;
            if list.is_long {
                hidden = inside - 1;
            }
        }
        inner.push((span.start, hidden));
    }
}
