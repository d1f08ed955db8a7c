use std::ops::Range;

use crate::model::{Arena, NodeId, Text};
use crate::{Error, limits};

/// Demangled text in the making. It stops a printer that goes too deep or on for too long.
#[derive(Clone, Debug)]
pub struct Output {
    pub text: String,
    /// If wanted, the text of each node, children before their parent.
    pub links: Option<Vec<(NodeId, Range<usize>)>>,
    /// How many more nodes may be visited: an empty pack prints nothing however often it is.
    visits: usize,
    limit: usize,
    depth: usize,
    too_deep: bool,
    /// By node, where its text stands, if [`Self::repeat`] may copy it.
    copies: Vec<(u32, u32)>,
}

impl Default for Output {
    fn default() -> Self {
        Self::with_limit(limits::OUTPUT_BYTES)
    }
}

impl Output {
    pub fn with_limit(limit: usize) -> Self {
        Self {
            text: String::new(),
            links: None,
            visits: 2 * limit,
            limit,
            depth: 0,
            too_deep: false,
            copies: Vec::new(),
        }
    }

    pub fn linked() -> Self {
        Self { links: Some(Vec::new()), ..Self::default() }
    }

    /// Starts afresh with the same memory, for a symbol of that many nodes.
    pub(crate) fn restart(&mut self, nodes: usize) {
        self.copies.clear();
        self.copies.resize(nodes, (0, 0));
        self.text.clear();
        (self.visits, self.depth, self.too_deep) = (2 * self.limit, 0, false);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    #[inline(always)]
    pub(crate) fn push_text(&mut self, arena: &Arena, text: Text) {
        let Some(window) = arena.window(text) else { return self.push_long(&arena[text]) };
        let end = self.text.len() + text.len();
        self.text.push_str(window);
        self.text.truncate(end);
    }

    /// Pushes no more of a name than passes the limit, since one name can be most of a symbol.
    #[inline(never)]
    fn push_long(&mut self, name: &str) {
        self.push(if name.len() > self.limit {
            &name[..name.ceil_char_boundary(self.limit + 1)]
        } else {
            name
        });
    }

    pub(crate) fn push_number(&mut self, number: u64) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.text.push(char::from(b'0' + (number % 10) as u8));
    }

    #[inline]
    pub(crate) fn last(&self) -> Option<u8> {
        self.text.as_bytes().last().copied()
    }

    /// Notes that the text since `start` is what `node` prints anywhere.
    #[inline]
    pub(crate) fn remember(&mut self, node: NodeId, start: usize) {
        if let Some(copy) = self.copies.get_mut(node.index()) {
            *copy = (start as u32, self.text.len() as u32);
        }
    }

    /// Copies the text of `node`, if it was remembered. Substitutions make most text a repeat.
    #[inline]
    pub(crate) fn repeat(&mut self, node: NodeId) -> bool {
        let Some(&(start, end @ 1..)) = self.copies.get(node.index()) else { return false };
        if self.text.len() <= self.limit {
            self.text.extend_from_within(start as usize..end as usize);
        }
        true
    }

    /// Takes back `separator`, which was the last thing printed.
    pub(crate) fn retract(&mut self, separator: &str) {
        self.text.truncate(self.text.len() - separator.len());
    }

    /// Takes back what was printed after `length`.
    pub(crate) fn truncate(&mut self, length: usize) {
        if length < self.text.len() {
            self.copies.clear();
        }
        self.text.truncate(length);
        if let Some(links) = &mut self.links {
            while links.pop_if(|(_, range)| range.end > length).is_some() {}
        }
    }

    /// Begins a node. With `None` a limit is passed, and the printer must return at once.
    #[inline]
    pub(crate) fn enter(&mut self) -> Option<usize> {
        if !self.step() || self.depth >= limits::MODEL_DEPTH {
            (self.too_deep, self.visits) = (self.too_deep || self.depth >= limits::MODEL_DEPTH, 0);
            return None;
        }
        self.depth += 1;
        Some(self.text.len())
    }

    /// Counts a step of a loop that prints nothing, and says whether the loop may go on.
    #[inline]
    pub(crate) fn step(&mut self) -> bool {
        self.visits = self.visits.saturating_sub(1);
        !self.is_cut()
    }

    /// Ends the node, or the part of one, for which [`Self::enter`] gave `start`.
    #[inline]
    pub(crate) fn leave(&mut self, node: NodeId, start: usize) {
        self.depth -= 1;
        if let Some(links) = &mut self.links
            && start < self.text.len()
        {
            links.push((node, start..self.text.len()));
        }
    }

    /// Whether a limit is passed, so that the text is incomplete.
    #[inline]
    pub fn is_cut(&self) -> bool {
        self.text.len() > self.limit || self.visits == 0
    }

    pub fn check(&self, symbol: &str) -> Result<(), Error> {
        if !self.is_cut() {
            return Ok(());
        }
        let whole = 0..symbol.len();
        Err(if self.too_deep { Error::too_deep(whole) } else { Error::too_much_text(whole) })
    }
}
