//! How a reader looks at a symbol, and which of its nodes show as a result.

use std::ops::Range;

use super::{columns, contains};
use crate::explanation::{Explanation, Reading, Role, TreeNode, code_in};
use crate::overview::ArgumentList;

/// What a reader has chosen in one symbol. Bytes that the symbol lacks are ignored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// The bytes that were clicked, as against those that the pointer is passing over.
    pub selected: Option<Range<usize>>,
    /// The node that is shown alone.
    pub zoom: Option<Range<usize>>,
    pub folds: Folds,
    /// The stepper's position, from 0.
    pub step: usize,
}

/// Which nodes are folded. What was not chosen is left to [`Sight`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folds {
    /// For every argument list that has no choice of its own.
    pub all: Option<bool>,
    /// Sorted by the node's bytes.
    chosen: Vec<((usize, usize), bool)>,
}

impl Folds {
    pub fn all(is_folded: bool) -> Self {
        Self { all: Some(is_folded), chosen: Vec::new() }
    }

    pub fn set(&mut self, node: &Range<usize>, is_folded: bool) {
        match self.place(node) {
            Ok(at) => self.chosen[at].1 = is_folded,
            Err(at) => self.chosen.insert(at, ((node.start, node.end), is_folded)),
        }
    }

    /// The nodes that were folded one by one, or those that were opened.
    pub fn chosen(&self, is_folded: bool) -> impl Iterator<Item = Range<usize>> {
        let wanted = self.chosen.iter().filter(move |(_, own)| *own == is_folded);
        wanted.map(|&((start, end), _)| start..end)
    }

    fn get(&self, node: &Range<usize>) -> Option<bool> {
        self.place(node).ok().map(|at| self.chosen[at].1)
    }

    fn place(&self, node: &Range<usize>) -> Result<usize, usize> {
        self.chosen.binary_search_by_key(&(node.start, node.end), |&(own, _)| own)
    }
}

/// An explanation under a [`Look`].
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub explanation: &'a Explanation,
    pub look: &'a Look,
    /// The node that is zoomed into, or the whole tree.
    pub root: &'a TreeNode,
    pub is_readable: bool,
}

impl<'a> Sight<'a> {
    /// Unless `readable` says otherwise, a long symbol is readable and a short one exact.
    pub fn new(explanation: &'a Explanation, look: &'a Look, readable: Option<bool>) -> Self {
        let tree = &explanation.tree;
        let holders = look.zoom.iter().flat_map(|zoom| tree.path(zoom));
        let root = holders.filter(|node| !Self::innermost(node).children.is_empty()).last();
        let is_readable = readable.unwrap_or(explanation.is_long());
        Self { explanation, look, root: root.unwrap_or(tree), is_readable }
    }

    pub fn is_zoomed(&self) -> bool {
        self.root.span != self.explanation.tree.span
    }

    pub fn reading(&self) -> &'a Reading {
        let Explanation { exact, readable, .. } = self.explanation;
        readable.as_ref().filter(|_| self.is_readable).unwrap_or(exact)
    }

    pub fn meaning(&self, node: &'a TreeNode) -> &'a str {
        if self.is_readable { node.briefly() } else { &node.meaning }
    }

    /// The chosen bytes, widened to whole pieces.
    pub fn selected(&self) -> Option<Range<usize>> {
        let tree = &self.explanation.tree;
        let span = self.look.selected.as_ref()?;
        let piece = |at: usize| &tree.at(&(at..at + 1)).span;
        (!span.is_empty() && span.end <= tree.span.end)
            .then(|| piece(span.start).start..piece(span.end - 1).end)
    }

    /// The template arguments that are this node's children.
    pub fn arguments(&self, node: &Range<usize>) -> Option<&'a ArgumentList> {
        let lists = &self.explanation.argument_lists;
        let first = lists.partition_point(|list| list.node.start < node.start);
        lists.get(first).filter(|list| list.node == *node)
    }

    /// Whether a node hides its children. A list that is folded only by default opens around the
    /// chosen bytes, so that a link always shows what it points at.
    pub fn is_folded(&self, node: &Range<usize>) -> bool {
        let list = self.arguments(node);
        let is_around_zoom = self.is_zoomed() && contains(node, &self.root.span);
        let by_default = |list: &ArgumentList| {
            let is_long = list.is_long && self.is_readable && self.explanation.is_long();
            let selected = self.look.selected.as_ref();
            self.look.folds.all.unwrap_or(is_long)
                && !selected.is_some_and(|span| contains(&list.inside, span))
        };
        !is_around_zoom && self.look.folds.get(node).unwrap_or_else(|| list.is_some_and(by_default))
    }

    /// The end of a chain of only children, which shows as one node.
    pub fn innermost(mut node: &'a TreeNode) -> &'a TreeNode {
        while let [only] = node.children.as_slice() {
            node = only;
        }
        node
    }

    /// The children of a chain's end. A child that says no more than its parent, as the function does
    /// after `_Z`, continues the chain: its own children take its place.
    pub fn children(&self, node: &'a TreeNode) -> Vec<&'a TreeNode> {
        let mut branches =
            node.children.iter().map(Self::innermost).filter(|child| !child.children.is_empty());
        let repeats_parent = |child: &&TreeNode| {
            let is_all_after_prefix =
                node.span == self.explanation.tree.span && child.span.end == node.span.end;
            let code = code_in(&child.meaning);
            self.arguments(&child.span).is_none()
                && self.arguments(&node.span).is_none()
                && (is_all_after_prefix || code.is_some() && code == code_in(&node.meaning))
        };
        let repeat = branches.next().filter(|_| branches.next().is_none()).filter(repeats_parent);
        let mut children = Vec::new();
        for child in &node.children {
            match repeat.filter(|repeat| repeat.span == child.span) {
                Some(repeat) => children.extend(&repeat.children),
                None => children.push(child),
            }
        }
        children
    }

    /// The nodes from the whole symbol to the one that is zoomed into.
    pub fn trail(&self) -> Vec<&'a TreeNode> {
        let mut trail = vec![Self::innermost(&self.explanation.tree)];
        while let Some(next) = self
            .children(trail[trail.len() - 1])
            .into_iter()
            .find(|child| contains(&child.span, &self.root.span))
        {
            trail.push(Self::innermost(next));
        }
        if trail[trail.len() - 1].span != self.root.span {
            trail.push(self.root);
        }
        trail
    }

    /// The best name for a node that fits in `room` columns whole, or nothing.
    pub fn label(&self, node: &TreeNode, room: usize, prefers_code: bool) -> String {
        let title = self.explanation.rule(node).title.as_str();
        let code = code_in(node.briefly()).unwrap_or(title);
        let both = if code == title { title.to_owned() } else { format!("{title}: {code}") };
        let noun = match node.role {
            Role::Type => Some("type"),
            Role::Template if title.starts_with("template") && !title.ends_with("arguments") => {
                Some("template")
            }
            _ => title.split_once(' ').map(|(_, noun)| noun).filter(|noun| !noun.contains(' ')),
        };
        let best = if prefers_code { [&both, code, title] } else { [title, code, code] };
        let mut labels = best.into_iter().chain(noun);
        labels.find(|label| columns(label) <= room).unwrap_or_default().to_owned()
    }
}
