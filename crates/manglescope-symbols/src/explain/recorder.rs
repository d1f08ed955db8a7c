//! Turns a decoder's events into an [`Explanation`].

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::labels::{Decoded, Labeller};
use super::links::{self, Occurrence};
use super::{Explanation, Rule, Table, TableEntry, UNREAD};
use crate::Error;
use crate::grammar::Sink;
use crate::model::NodeId;
use crate::print::Output;

/// Longer text is not linked to the symbol's bytes.
const LINKED_BYTES: usize = 4 << 20;
/// After this many rules the rest of a symbol is not divided, which bounds time and memory.
const RULES: usize = 100_000;
/// A taller subtree becomes a leaf, so that walking a tree cannot overflow the stack.
const HEIGHT: usize = crate::limits::MODEL_DEPTH;

/// A rule as the decoder reported it.
pub(super) struct Draft {
    pub rule: &'static Rule,
    pub span: Range<usize>,
    pub node: Option<NodeId>,
    pub meaning: String,
    pub table_note: Option<String>,
    /// A table and its entry, for each that this rule made.
    pub entries: Vec<(usize, usize, NodeId)>,
    pub refers_to: Option<Range<usize>>,
    pub children: Vec<Draft>,
    pub height: usize,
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
    is_deaf: bool,
}

impl Recorder {
    /// One that keeps nothing, as if it were full from the start.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn deaf() -> Self {
        Self { rules: RULES, is_deaf: true, ..Self::default() }
    }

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
        let (Some(draft), Some(Table { entries, .. })) =
            (self.finished.last_mut(), self.tables.get_mut(table))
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

    pub(super) fn finish(
        mut self,
        symbol: &str,
        root: Result<NodeId, Error>,
        decoded: &Decoded,
    ) -> Explanation {
        let mut out = Output::default();
        let error = root
            .and_then(|root| {
                // Plain text comes first, since it is quick to find too long.
                out.restart(root.index() + 1);
                decoded.print(root, &[], &mut out);
                out.check(symbol)?;
                if out.text.len() <= LINKED_BYTES {
                    let mut linked = Output::linked();
                    decoded.print(root, &[], &mut linked);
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
        let mut labeller = Labeller::new(decoded, symbol, &occurrences, self.tables);
        let tree = Explanation::of_tree(labeller.tree(root));
        Explanation { text: out.text, links, tables: labeller.tables, error, ..tree }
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

impl Sink for Recorder {
    fn listens(&self) -> bool {
        !self.is_deaf
    }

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
        if !self.is_full() {
            self.enter(table, code(), node, reason);
        }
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

#[cfg(test)]
mod tests {
    use super::Recorder;
    use crate::Scheme;
    use crate::grammar::Silent;
    use crate::model::Arena;

    #[test]
    fn a_deaf_recorder_keeps_nothing_and_changes_nothing() {
        for symbol in ["_Z1fIPiEvT_S0_", "?f@@YAXV?$A@H@@0@Z", "_Z1fP!"] {
            let (scheme, mut deaf) = (Scheme::to_read(symbol), Recorder::deaf());
            let mut arena = Arena::default();
            let expected = (scheme.report(symbol, &mut arena, &mut Silent::sink()), arena.len());
            assert_eq!((scheme.report(symbol, &mut arena, &mut deaf), arena.len()), expected);
            assert!(deaf.open.is_empty() && deaf.finished.is_empty() && deaf.tables.is_empty());
        }
    }
}
