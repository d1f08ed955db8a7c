use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ItaniumSpelling, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// Stands in for any id, where nodes of two arenas are compared.
    pub const FIRST: Self = Self(NonZeroU32::MIN);

    /// For side tables that run parallel to the arena.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A run of node ids in the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct List {
    start: u32,
    len: u32,
}

impl List {
    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

/// A run of text in the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    start: u32,
    len: u32,
}

impl Text {
    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Part of the symbol that [`Arena::reset`] was given.
    pub(crate) fn of_input(range: Range<usize>) -> Self {
        Self { start: range.start as u32, len: (range.end - range.start) as u32 }
    }
}

/// Follows the input, so that its last name has a [`Arena::window`] too.
const WINDOW: &str = "                                ";

#[derive(Clone, Debug, Default)]
pub struct Arena {
    nodes: Vec<Node>,
    lists: Vec<NodeId>,
    text: String,
    /// The items of the lists being read, innermost last.
    pending: Vec<NodeId>,
    spellings: FxHashSet<(NodeId, ItaniumSpelling)>,
    /// Memory that the Itanium decoder reuses for its substitution table.
    pub(crate) slots: Vec<(NodeId, bool)>,
    /// By the name of each entity that the Itanium decoder read, the arguments that `T_` names in it.
    pub(crate) bindings: FxHashMap<NodeId, List>,
}

impl Arena {
    /// Empties the arena but keeps its memory. Names can then point into `input` with no copy each.
    pub fn reset(&mut self, input: &str) {
        self.nodes.clear();
        self.lists.clear();
        self.pending.clear();
        if !self.spellings.is_empty() {
            self.spellings.clear();
        }
        self.slots.clear();
        self.bindings.clear();
        self.text.clear();
        self.text.push_str(input);
        self.text.push_str(WINDOW);
    }

    /// A short text and what follows it, in a fixed length that is quicker to copy than its own.
    #[inline(always)]
    pub(crate) fn window(&self, text: Text) -> Option<&str> {
        let start = text.start as usize;
        self.text.get(start..start + WINDOW.len()).filter(|_| text.len() <= WINDOW.len())
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// In the order that the nodes were added.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(|index| NodeId(NonZeroU32::MIN.saturating_add(index)))
    }

    #[inline(always)]
    pub fn add(&mut self, node: Node) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
        self.nodes.push(node);
        id
    }

    pub fn spell(&mut self, id: NodeId, spelling: ItaniumSpelling) {
        self.spellings.insert((id, spelling));
    }

    pub(crate) fn unspell(&mut self, id: NodeId, spelling: ItaniumSpelling) {
        self.spellings.remove(&(id, spelling));
    }

    pub(crate) fn is_spelled(&self, id: NodeId, spelling: ItaniumSpelling) -> bool {
        self.spellings.contains(&(id, spelling))
    }

    pub fn add_list(&mut self, items: &[NodeId]) -> List {
        let start = self.lists.len() as u32;
        self.lists.extend_from_slice(items);
        List { start, len: items.len() as u32 }
    }

    /// Starts a list of unknown length. Such lists may nest, and allocate nothing of their own.
    #[inline]
    pub(crate) fn begin_list(&self) -> usize {
        self.pending.len()
    }

    #[inline]
    pub(crate) fn push_item(&mut self, item: NodeId) {
        self.pending.push(item);
    }

    #[inline]
    pub(crate) fn end_list(&mut self, begun: usize) -> List {
        let list =
            List { start: self.lists.len() as u32, len: (self.pending.len() - begun) as u32 };
        // Most lists are too short to repay a call that copies them.
        for &item in &self.pending[begun..] {
            self.lists.push(item);
        }
        self.pending.truncate(begun);
        list
    }

    pub fn add_text(&mut self, text: &str) -> Text {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        Text { start, len: text.len() as u32 }
    }
}

impl Index<NodeId> for Arena {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Arena {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}

impl Index<List> for Arena {
    type Output = [NodeId];

    #[inline]
    fn index(&self, list: List) -> &[NodeId] {
        &self.lists[list.start as usize..][..list.len as usize]
    }
}

impl Index<Text> for Arena {
    type Output = str;

    #[inline]
    fn index(&self, text: Text) -> &str {
        &self.text[text.start as usize..(text.start + text.len) as usize]
    }
}

/// Builds an arena in which equal nodes have one id.
#[derive(Clone, Debug, Default)]
pub struct Interner {
    pub arena: Arena,
    nodes: FxHashMap<Node, NodeId>,
    lists: FxHashMap<Box<[NodeId]>, List>,
    texts: FxHashMap<Box<str>, Text>,
}

impl Interner {
    pub fn intern(&mut self, node: Node) -> NodeId {
        *self.nodes.entry(node).or_insert_with(|| self.arena.add(node))
    }

    pub fn list(&mut self, items: &[NodeId]) -> List {
        if items.is_empty() {
            return List::default();
        }
        *self.lists.entry(items.into()).or_insert_with(|| self.arena.add_list(items))
    }

    pub fn text(&mut self, text: &str) -> Text {
        *self.texts.entry(text.into()).or_insert_with(|| self.arena.add_text(text))
    }
}

/// A symbol as an encoder wrote it, with the bytes of each node in the order that they began.
/// A node that became a substitution has the substitution's bytes.
#[derive(Clone, Debug, Default)]
pub struct Encoded {
    pub symbol: String,
    pub spans: Vec<(NodeId, Range<usize>)>,
    /// The length of the symbol that this one is a hash of, or 0.
    pub hashed_bytes: usize,
}
