//! From the model to a symbol. A substitution is written exactly where a node is met again.

mod expressions;
mod names;
mod special;
mod templates;
mod types;

use rustc_hash::FxHashMap;

use super::{codes, shape};
use crate::model::{Arena, Encoded, ItaniumSpelling, List, Node, NodeId, Special, Text};
use crate::{Error, limits};

/// An entity or a special name gives `_Z…`, and any other node gives a bare type.
pub fn encode(arena: &Arena, root: NodeId) -> Result<Encoded, Error> {
    encode_merging(arena, root, &[])
}

/// `twins` gives, by index, the node whose table entry each node shares.
pub(super) fn encode_merging(
    arena: &Arena,
    root: NodeId,
    twins: &[NodeId],
) -> Result<Encoded, Error> {
    let mut encoder = Encoder {
        arena,
        twins,
        out: Encoded::default(),
        entries: FxHashMap::default(),
        table_length: 0,
        depth: 0,
        counts_characters: matches!(arena[root], Node::Special(Special::Decorated { .. }))
            && arena.is_spelled(root, ItaniumSpelling::LengthInCharacters),
        problem: None,
    };
    encoder.mangled_name(root);
    match encoder.problem {
        Some(problem) => Err(problem),
        None => Ok(encoder.out),
    }
}

struct Encoder<'a> {
    arena: &'a Arena,
    twins: &'a [NodeId],
    out: Encoded,
    entries: FxHashMap<NodeId, usize>,
    table_length: usize,
    depth: usize,
    /// As Numba does, where a compiler counts bytes.
    counts_characters: bool,
    /// Once this is set, nothing more is written.
    problem: Option<Error>,
}

impl Encoder<'_> {
    fn push(&mut self, text: &str) {
        self.out.symbol.push_str(text);
    }

    fn push_if(&mut self, wanted: bool, text: &str) {
        if wanted {
            self.push(text);
        }
    }

    fn text(&mut self, text: Text) {
        self.push(&self.arena[text]);
    }

    fn number(&mut self, number: usize) {
        self.push(&number.to_string());
    }

    /// `_` for 0, `0_` for 1.
    fn ordinal(&mut self, ordinal: u32) {
        if ordinal > 0 {
            self.number(ordinal as usize - 1);
        }
        self.push("_");
    }

    fn counted_text(&mut self, text: Text) {
        self.number(if self.counts_characters {
            self.arena[text].chars().count()
        } else {
            text.len()
        });
        self.text(text);
    }

    fn each(&mut self, list: List, item: fn(&mut Self, NodeId)) {
        for &id in &self.arena[list] {
            item(self, id);
        }
    }

    fn list_to_end(&mut self, list: List, item: fn(&mut Self, NodeId)) {
        self.each(list, item);
        self.push("E");
    }

    fn refuse(&mut self, what: &str) {
        self.problem.get_or_insert_with(|| {
            Error::new(format!("the Itanium ABI has no spelling for this {what}"), 0..0)
        });
    }

    /// Writes a node within the limits, and records its bytes.
    fn spanned(&mut self, id: NodeId, write: &mut dyn FnMut(&mut Self)) {
        if self.problem.is_some() {
            return;
        }
        let (start, index) = (self.out.symbol.len(), self.out.spans.len());
        self.out.spans.push((id, start..start));
        self.depth += 1;
        if self.depth > limits::MODEL_DEPTH {
            self.problem = Some(Error::too_deep(0..0));
        } else {
            write(self);
        }
        self.depth -= 1;
        self.out.spans[index].1.end = self.out.symbol.len();
        if self.out.symbol.len() > limits::SYMBOL_BYTES {
            self.problem = Some(Error::too_long(0..0));
        }
    }

    fn twin(&self, id: NodeId) -> NodeId {
        self.twins.get(id.index()).copied().unwrap_or(id)
    }

    // <substitution> ::= S [<seq-id>] _
    fn substitution(&mut self, id: NodeId) -> bool {
        let Some(&entry) = self.entries.get(&self.twin(id)) else { return false };
        self.push(&codes::substitution_code(entry));
        true
    }

    fn enter(&mut self, id: NodeId) {
        self.entries.insert(self.twin(id), self.table_length);
        self.table_length += 1;
    }

    // <mangled-name> ::= _Z <encoding> [. <suffix>] | <type>
    fn mangled_name(&mut self, root: NodeId) {
        match self.arena[root] {
            Node::Special(Special::Decorated { prefix, symbol, suffix }) => {
                self.text(prefix);
                self.mangled_name(symbol);
                self.text(suffix);
            }
            Node::Special(Special::BlockInvocation { function, number }) => {
                self.push("__");
                self.mangled_name(function);
                self.push("_block_invoke");
                self.text(number);
            }
            Node::Special(Special::WithoutUnderscore(symbol)) => {
                self.push("Z");
                self.encoding(symbol);
            }
            Node::Entity { .. } | Node::Special(_) => {
                self.push("_Z");
                self.encoding(root);
            }
            _ => self.ty(root),
        }
    }

    // <encoding> ::= <name> [<bare-function-type> [Q <expression>]] | <special-name>
    fn encoding(&mut self, id: NodeId) {
        self.spanned(id, &mut |this| match this.arena[id] {
            Node::Entity { name, ty, requires, .. } => this.entity(name, ty, requires),
            Node::Special(special) => this.special_name(id, special),
            _ => this.refuse("entity"),
        });
    }

    fn entity(&mut self, name: NodeId, ty: Option<NodeId>, requires: Option<NodeId>) {
        let Some((ty, Node::Function { result, traits, .. })) = ty.map(|ty| (ty, self.arena[ty]))
        else {
            return self.entity_name(name, Default::default());
        };
        if let Node::EnableIf { name, conditions } = self.arena[name] {
            self.entity_name(name, traits);
            self.push("Ua9enable_ifI");
            self.list_to_end(conditions, Self::template_argument);
        } else {
            self.entity_name(name, traits);
        }
        self.spanned(ty, &mut |this| {
            if shape::has_result(this.arena, name) {
                this.result(result);
            }
            this.parameters(ty);
        });
        self.requires_clause(requires);
    }
}
