//! Fills in the texts of a tree and its tables, which are known only once the whole symbol is read.

use rustc_hash::FxHashMap;

use super::links::Occurrence;
use super::recorder::Draft;
use super::{Table, TreeNode};
use crate::model::{Arena, NodeId};
use crate::print::{Output, abridge};
use crate::{Scheme, Style, itanium};

/// Bytes of a node's text in a meaning or a table.
const EXCERPT_BYTES: usize = 240;
/// A longer text is abridged rather than cut, if it is within the first of these, and until all such
/// texts together reach the second.
const ABRIDGED_BYTES: usize = 64 << 10;
const ALL_ABRIDGED_BYTES: usize = 1 << 20;

pub(super) struct Decoded<'a> {
    pub scheme: Scheme,
    pub arena: &'a Arena,
}

impl Decoded<'_> {
    /// `around` holds the nodes that enclose `node`, outermost first.
    pub fn print(&self, node: NodeId, around: &[NodeId], out: &mut Output) {
        match self.scheme {
            Scheme::Itanium => itanium::print_within(self.arena, node, around, out),
            Scheme::Msvc => self.scheme.print(self.arena, node, Style::Llvm, out),
        }
    }
}

pub(super) struct Labeller<'a> {
    decoded: &'a Decoded<'a>,
    symbol: &'a str,
    occurrences: &'a FxHashMap<NodeId, Vec<Occurrence>>,
    pub tables: Vec<Table>,
    around: Vec<NodeId>,
    abridged_bytes: usize,
}

impl<'a> Labeller<'a> {
    pub fn new(
        decoded: &'a Decoded<'a>,
        symbol: &'a str,
        occurrences: &'a FxHashMap<NodeId, Vec<Occurrence>>,
        tables: Vec<Table>,
    ) -> Self {
        Self { decoded, symbol, occurrences, tables, around: Vec::new(), abridged_bytes: 0 }
    }

    fn excerpt(&mut self, node: NodeId) -> String {
        let may_abridge = self.abridged_bytes < ALL_ABRIDGED_BYTES;
        let mut out = Output::with_limit(if may_abridge { ABRIDGED_BYTES } else { EXCERPT_BYTES });
        self.decoded.print(node, &self.around, &mut out);
        let (is_cut, mut text) = (out.is_cut(), out.text);
        if is_cut {
            self.abridged_bytes += ABRIDGED_BYTES;
        } else if text.len() > EXCERPT_BYTES {
            self.abridged_bytes += text.len();
            text = abridge(&text);
        }
        if is_cut || text.len() > EXCERPT_BYTES {
            text.truncate(text.floor_char_boundary(EXCERPT_BYTES));
            text.push('…');
        }
        text
    }

    fn label(&mut self, draft: &mut Draft) {
        for &(table, entry, node) in &draft.entries {
            self.tables[table].entries[entry].text = self.excerpt(node);
        }
        let Some(node) = draft.node else { return };
        if draft.meaning.contains("{}") {
            let text = self.excerpt(node);
            draft.meaning = if text.is_empty() {
                draft.meaning.replace("`{}`", "nothing").replace("{}", "")
            } else {
                draft.meaning.replace("{}", &text)
            };
        }
        if draft.refers_to.is_none() {
            let argument = itanium::argument(self.decoded.arena, node, &self.around)
                .and_then(|argument| self.occurrences.get(&argument));
            draft.refers_to = argument.map(|found| found[0].span.clone());
        }
    }

    /// Keeps the leaves covering the symbol where a decoder reported nothing for some bytes.
    fn fill_gap(&self, parent: &Draft, end: usize, children: &mut Vec<TreeNode>) {
        let span = children.last().map_or(parent.span.start, |last| last.span.end)..end;
        if let Some(bytes) = self.symbol.get(span.clone()).filter(|bytes| !bytes.is_empty()) {
            let meaning = format!("{} more bytes of: {}", bytes.len(), parent.rule.title);
            children.push(TreeNode::leaf(parent.rule, span, meaning));
        }
    }

    pub fn tree(&mut self, mut draft: Draft) -> TreeNode {
        self.label(&mut draft);
        let mut children = Vec::with_capacity(draft.children.len());
        let outer = self.around.len();
        self.around.extend(draft.node);
        for child in std::mem::take(&mut draft.children) {
            let child = self.tree(child);
            if !child.span.is_empty() {
                self.fill_gap(&draft, child.span.start, &mut children);
                children.push(child);
            }
        }
        self.around.truncate(outer);
        if !children.is_empty() {
            self.fill_gap(&draft, draft.span.end, &mut children);
        }
        let Draft { rule, span, meaning, table_note, refers_to, .. } = draft;
        TreeNode { rule, span, meaning, table_note, refers_to, children }
    }
}
