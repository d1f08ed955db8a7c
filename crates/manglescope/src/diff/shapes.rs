//! Numbers the nodes of both sides so that equal structures have equal numbers.

use manglescope_symbols::model::{Arena, Field, List, Node, NodeId, Text};
use manglescope_symbols::msvc::shape::plain;
use rustc_hash::FxHashMap;

use crate::limits;

/// A node taken apart.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Parts {
    /// The node with every field blanked.
    pub shell: Node,
    pub texts: Vec<String>,
    /// The children of each field.
    pub groups: Vec<Vec<NodeId>>,
}

pub(super) fn parts(arena: &Arena, id: NodeId) -> Parts {
    let (mut shell, mut texts, mut groups) = (arena[plain(arena, id)], Vec::new(), Vec::new());
    shell.fields(&mut |field| match field {
        Field::Node(id) => groups.push(vec![std::mem::replace(id, NodeId::FIRST)]),
        Field::Optional(id) => groups.push(id.take().into_iter().collect()),
        Field::List(list) => groups.push(arena[std::mem::take::<List>(list)].to_vec()),
        Field::Text(text) => texts.push(arena[std::mem::take::<Text>(text)].to_owned()),
    });
    // The decoder guesses these from the substitutions, which are not compared.
    if let Node::VendorType { takes_slot, .. }
    | Node::InitializerScope { takes_slot, .. }
    | Node::VendorQualified { grouped: takes_slot, .. } = &mut shell
    {
        *takes_slot = false;
    }
    Parts { shell, texts, groups }
}

type Key = (Node, Vec<String>, Vec<Vec<usize>>);

#[derive(Default)]
pub(super) struct Shapes {
    known: FxHashMap<(usize, NodeId), usize>,
    numbers: FxHashMap<Key, usize>,
}

impl Shapes {
    pub fn of(&mut self, side: usize, arena: &Arena, id: NodeId) -> usize {
        self.number(side, arena, id, 0)
    }

    fn number(&mut self, side: usize, arena: &Arena, id: NodeId, depth: usize) -> usize {
        if let Some(&number) = self.known.get(&(side, id)) {
            return number;
        }
        // What lies too deep counts as different.
        if depth > limits::NESTING {
            return usize::MAX - side;
        }
        let Parts { shell, texts, groups } = parts(arena, id);
        let mut children = Vec::new();
        for group in groups {
            let mut numbers = Vec::new();
            for id in group {
                numbers.push(self.number(side, arena, id, depth + 1));
            }
            children.push(numbers);
        }
        let next = self.numbers.len();
        let number = *self.numbers.entry((shell, texts, children)).or_insert(next);
        self.known.insert((side, id), number);
        number
    }
}
