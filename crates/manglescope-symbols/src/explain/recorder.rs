//! Turns a decoder's events into an [`Explanation`].

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::links::{self, Occurrence};
use super::{Explanation, Rule, Table, TableEntry, TreeNode, UNREAD};
use crate::Error;
use crate::grammar::Sink;
use crate::model::NodeId;
use crate::print::{Output, abridge};

/// Bytes of a node's text in a meaning or a table.
const EXCERPT_BYTES: usize = 240;
/// A longer text is abridged rather than cut, if it is within the first of these, and until all such
/// texts together reach the second.
const ABRIDGED_BYTES: usize = 64 << 10;
const ALL_ABRIDGED_BYTES: usize = 1 << 20;
/// Longer text is not linked to the symbol's bytes.
const LINKED_BYTES: usize = 4 << 20;
/// After this many rules the rest of a symbol is not divided, which bounds time and memory.
const RULES: usize = 100_000;
/// A taller subtree becomes a leaf, so that walking a tree cannot overflow the stack.
const HEIGHT: usize = crate::limits::MODEL_DEPTH;

/// What a scheme can say of a node. `around` holds the nodes that enclose it, outermost first.
pub(crate) trait Describe {
    fn print(&self, node: NodeId, around: &[NodeId], out: &mut Output);

    /// The argument that a template parameter stands for.
    fn argument(&self, _node: NodeId, _around: &[NodeId]) -> Option<NodeId> {
        None
    }
}

struct Draft {
    rule: &'static Rule,
    span: Range<usize>,
    node: Option<NodeId>,
    meaning: String,
    table_note: Option<String>,
    /// A table and its entry, for each that this rule made.
    entries: Vec<(usize, usize, NodeId)>,
    refers_to: Option<Range<usize>>,
    children: Vec<Draft>,
    height: usize,
}

#[derive(Default)]
pub(crate) struct Recorder {
    /// Each with its start and the number of finished rules before it.
    open: Vec<(&'static Rule, usize, usize)>,
    finished: Vec<Draft>,
    tables: Vec<Table>,
    rules: usize,
    /// Rules that began after the last one kept and have not ended.
    ignored: usize,
}

impl Recorder {
    fn is_full(&self) -> bool {
        self.rules >= RULES
    }

    fn adopt(
        &mut self,
        first: usize,
        rule: &'static Rule,
        span: Range<usize>,
        node: Option<NodeId>,
        meaning: String,
    ) {
        self.rules += 1;
        let mut children = self.finished.split_off(first.min(self.finished.len()));
        let mut height = children.iter().map(|child| child.height + 1).max().unwrap_or(0);
        if height > HEIGHT {
            (children, height) = (Vec::new(), 0);
        }
        self.finished.push(Draft {
            rule,
            span,
            node,
            meaning,
            table_note: None,
            entries: Vec::new(),
            refers_to: None,
            children,
            height,
        });
    }

    fn close_with(&mut self, at: usize, node: Option<NodeId>, meaning: String) {
        if let Some((rule, start, first)) = self.open.pop() {
            self.adopt(first, rule, start..at, node, meaning);
        }
    }

    fn wrap_with(
        &mut self,
        rule: &'static Rule,
        span: Range<usize>,
        node: Option<NodeId>,
        meaning: String,
    ) {
        let floor = self.open.last().map_or(0, |&(.., first)| first);
        let inside = self.finished[floor..]
            .iter()
            .rev()
            .take_while(|draft| draft.span.start >= span.start)
            .count();
        self.adopt(self.finished.len() - inside, rule, span, node, meaning);
    }

    fn enter(&mut self, table: usize, code: String, node: NodeId, reason: &str) {
        let (false, Some(draft), Some(Table { entries, .. })) =
            (self.is_full(), self.finished.last_mut(), self.tables.get_mut(table))
        else {
            return;
        };
        draft.table_note = Some(format!("Enters the table as `{code}`: {reason}."));
        draft.entries.push((table, entries.len(), node));
        entries.push(TableEntry {
            code,
            text: String::new(),
            span: draft.span.clone(),
            uses: Vec::new(),
        });
    }

    /// Closes what an error left open, and marks the bytes after it.
    fn abandon(&mut self, error: &Error, length: usize) {
        let finished = self.finished.last().map_or(0, |draft| draft.span.end);
        let mut read = finished.max(self.open.last().map_or(0, |&(_, start, _)| start));
        if self.is_full() {
            read = read.max(error.span.start);
        }
        if read < length {
            self.adopt(
                self.finished.len(),
                &UNREAD,
                read..length,
                None,
                format!("not read: {}", error.message),
            );
        }
        while let Some(&(rule, ..)) = self.open.last() {
            self.close_with(length, None, format!("unfinished: {}", rule.title));
        }
    }

    pub fn finish(
        mut self,
        symbol: &str,
        decoded: Result<NodeId, Error>,
        scheme: &dyn Describe,
    ) -> Explanation {
        let mut out = Output::default();
        let error = decoded
            .and_then(|root| {
                // Plain text comes first, since it is quick to find too long.
                out.restart(root.index() + 1);
                scheme.print(root, &[], &mut out);
                out.check(symbol)?;
                if out.text.len() <= LINKED_BYTES {
                    let mut linked = Output::linked();
                    scheme.print(root, &[], &mut linked);
                    if !linked.is_cut() {
                        out = linked;
                    }
                }
                Ok(())
            })
            .err();
        if let Some(error) = &error {
            self.abandon(error, symbol.len());
            out.truncate(0);
        }
        if !matches!(&self.finished[..], [only] if only.span == (0..symbol.len())) {
            let rule = self.finished.first().map_or(&UNREAD, |draft| draft.rule);
            let meaning =
                if error.is_some() { "a symbol with an error" } else { "the whole symbol" };
            self.adopt(0, rule, 0..symbol.len(), None, meaning.into());
        }
        let root = self.finished.swap_remove(0);
        let mut occurrences = FxHashMap::default();
        find_occurrences(&root, None, 0, None, &mut occurrences);
        let links = links::link(out.links.take().unwrap_or_default(), &occurrences);
        for table in &mut self.tables {
            table.span.end = table.span.end.min(symbol.len());
        }
        let mut finisher = Finisher {
            scheme,
            symbol,
            occurrences: &occurrences,
            tables: self.tables,
            around: Vec::new(),
            abridged_bytes: 0,
        };
        let tree = finisher.finish(root);
        Explanation {
            tree,
            text: out.text,
            links,
            tables: finisher.tables,
            canonical: None,
            other_reading: None,
            error,
        }
    }
}

fn find_occurrences(
    draft: &Draft,
    next: Option<&Draft>,
    depth: usize,
    parent: Option<NodeId>,
    found: &mut FxHashMap<NodeId, Vec<Occurrence>>,
) {
    if let Some(node) = draft.node.filter(|&node| Some(node) != parent) {
        let arguments =
            next.filter(|next| next.rule.id == "template-args").map(|next| next.span.clone());
        found.entry(node).or_default().push(Occurrence {
            span: draft.span.clone(),
            depth,
            arguments,
        });
    }
    for (index, child) in draft.children.iter().enumerate() {
        find_occurrences(
            child,
            draft.children.get(index + 1),
            depth + 1,
            draft.node.or(parent),
            found,
        );
    }
}

/// Fills in the texts, which are known only once the whole symbol is read.
struct Finisher<'a> {
    scheme: &'a dyn Describe,
    symbol: &'a str,
    occurrences: &'a FxHashMap<NodeId, Vec<Occurrence>>,
    tables: Vec<Table>,
    around: Vec<NodeId>,
    abridged_bytes: usize,
}

impl Finisher<'_> {
    fn excerpt(&mut self, node: NodeId) -> String {
        let may_abridge = self.abridged_bytes < ALL_ABRIDGED_BYTES;
        let mut out = Output::with_limit(if may_abridge { ABRIDGED_BYTES } else { EXCERPT_BYTES });
        self.scheme.print(node, &self.around, &mut out);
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
            let argument = self
                .scheme
                .argument(node, &self.around)
                .and_then(|argument| self.occurrences.get(&argument));
            draft.refers_to = argument.map(|found| found[0].span.clone());
        }
    }

    /// Keeps the leaves covering the symbol where a decoder reported nothing for some bytes.
    fn fill_gap(&self, parent: &Draft, end: usize, children: &mut Vec<TreeNode>) {
        let span = children.last().map_or(parent.span.start, |last| last.span.end)..end;
        if let Some(bytes) = self.symbol.get(span.clone()).filter(|bytes| !bytes.is_empty()) {
            let meaning = format!("{} more bytes of: {}", bytes.len(), parent.rule.title);
            children.push(TreeNode {
                rule: parent.rule,
                span,
                meaning,
                table_note: None,
                refers_to: None,
                children: Vec::new(),
            });
        }
    }

    fn finish(&mut self, mut draft: Draft) -> TreeNode {
        self.label(&mut draft);
        let mut children = Vec::with_capacity(draft.children.len());
        let outer = self.around.len();
        self.around.extend(draft.node);
        for child in std::mem::take(&mut draft.children) {
            let child = self.finish(child);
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

impl Sink for Recorder {
    const LISTENS: bool = true;

    fn open(&mut self, rule: &'static Rule, at: usize) {
        if self.is_full() {
            self.ignored += 1;
        } else {
            self.open.push((rule, at, self.finished.len()));
        }
    }

    fn close(&mut self, at: usize, node: Option<NodeId>, meaning: impl FnOnce() -> String) {
        if self.ignored > 0 {
            self.ignored -= 1;
        } else {
            self.close_with(at, node, meaning());
        }
    }

    fn wrap(
        &mut self,
        rule: &'static Rule,
        span: Range<usize>,
        node: Option<NodeId>,
        meaning: impl FnOnce() -> String,
    ) {
        if !self.is_full() {
            self.wrap_with(rule, span, node, meaning());
        }
    }

    fn part(&mut self, span: Range<usize>, meaning: impl FnOnce() -> String) {
        if let Some(&(rule, ..)) = self.open.last().filter(|_| !self.is_full()) {
            self.adopt(self.finished.len(), rule, span, None, meaning());
        }
    }

    fn begin_table(&mut self, title: &'static str, at: usize) -> usize {
        if self.is_full() {
            return usize::MAX;
        }
        self.tables.push(Table { title: title.into(), span: at..usize::MAX, entries: Vec::new() });
        self.tables.len() - 1
    }

    fn end_table(&mut self, table: usize, at: usize) {
        if let Some(table) = self.tables.get_mut(table) {
            table.span.end = at;
        }
    }

    fn entered(
        &mut self,
        table: usize,
        code: impl FnOnce() -> String,
        node: NodeId,
        reason: &'static str,
    ) {
        self.enter(table, code(), node, reason);
    }

    fn not_entered(&mut self, reason: &'static str) {
        if let (false, Some(draft)) = (self.is_full(), self.finished.last_mut()) {
            draft.table_note = Some(format!("Takes no entry: {reason}."));
        }
    }

    fn used(&mut self, table: usize, entry: usize) {
        if self.is_full() {
            return;
        }
        let entry = self.tables.get_mut(table).and_then(|table| table.entries.get_mut(entry));
        if let (Some(draft), Some(entry)) = (self.finished.last_mut(), entry) {
            entry.uses.push(draft.span.clone());
            draft.refers_to = Some(entry.span.clone());
        }
    }
}
