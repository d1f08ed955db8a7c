//! One side of a comparison: its model, and where each node is in its symbol and its text.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::ops::Range;

use manglescope_symbols::itanium;
use manglescope_symbols::model::{Abbreviation, Arena, Builtin, Node, NodeId, Special};
use manglescope_symbols::msvc::shape::plain;
use manglescope_symbols::print::Output;
use rustc_hash::FxHashMap;

use super::Part;
use crate::explain::{self, TreeNode};
use crate::sorting::sort_by_key;
use crate::{Scheme, Style};

/// Bytes of a node's text in a label.
const LABEL_BYTES: usize = 120;

/// One use of a node, which substitutions may let several places share.
#[derive(Clone)]
pub(super) struct Spot {
    pub id: NodeId,
    pub symbol: Range<usize>,
    pub text: Range<usize>,
}

impl Spot {
    /// What is left of this spot after `child`, where the next child is to be found.
    pub fn after(&self, child: &Spot) -> Spot {
        let rest = |whole: &Range<usize>, part: &Range<usize>| {
            if whole.contains(&part.start) && part != whole {
                part.end..whole.end
            } else {
                whole.clone()
            }
        };
        Spot {
            id: self.id,
            symbol: rest(&self.symbol, &child.symbol),
            text: rest(&self.text, &child.text),
        }
    }
}

/// The ranges of each node, by their start.
#[derive(Default)]
struct Occurrences(FxHashMap<NodeId, Vec<Range<usize>>>);

impl Occurrences {
    fn new(mut spans: Vec<(NodeId, Range<usize>)>) -> Self {
        sort_by_key(&mut spans, |(_, span)| span.start);
        let mut found = Self::default();
        for (id, span) in spans {
            found.0.entry(id).or_default().push(span);
        }
        found
    }

    /// The first use within `parent`. If that is a substitution, the place where it was spelled out.
    fn find(&self, id: NodeId, parent: &Range<usize>) -> Option<Range<usize>> {
        let all = self.0.get(&id)?;
        let next = all.get(all.partition_point(|span| span.start < parent.start));
        next.filter(|span| span.end <= parent.end).or(all.first()).cloned()
    }
}

pub(super) struct Operand<'a> {
    pub scheme: Scheme,
    pub symbol: &'a str,
    pub arena: Arena,
    root: NodeId,
    text: String,
    in_symbol: Occurrences,
    in_text: Occurrences,
    tree: OnceCell<TreeNode>,
}

impl<'a> Operand<'a> {
    /// `None` for a C name.
    pub fn new(symbol: &'a str) -> Option<Self> {
        let (scheme, mut arena, mut out) =
            (super::side::scheme_of(symbol)?, Arena::default(), Output::linked());
        let root = scheme.decode(symbol, &mut arena).ok()?;
        scheme.print(&arena, root, Style::Llvm, &mut out);
        let in_symbol = Occurrences::new(
            scheme.encode(&arena, root).map(|encoded| encoded.spans).unwrap_or_default(),
        );
        let in_text = Occurrences::new(out.links.take().unwrap_or_default());
        Some(Self {
            scheme,
            symbol,
            arena,
            root,
            text: out.text,
            in_symbol,
            in_text,
            tree: OnceCell::new(),
        })
    }

    pub fn root(&self) -> Spot {
        Spot { id: self.root, symbol: 0..self.symbol.len(), text: 0..self.text.len() }
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.arena[plain(&self.arena, id)]
    }

    /// A node with no bytes of its own, as within an abbreviation, takes those of `parent`.
    pub fn child(&self, parent: &Spot, id: NodeId) -> Spot {
        let inner = plain(&self.arena, id);
        let find = |found: &Occurrences, range: &Range<usize>| {
            found.find(id, range).or_else(|| found.find(inner, range)).unwrap_or(range.clone())
        };
        Spot {
            id: inner,
            symbol: find(&self.in_symbol, &parent.symbol),
            text: find(&self.in_text, &parent.text),
        }
    }

    pub fn children(&self, parent: &Spot, ids: &[NodeId]) -> Vec<Spot> {
        let mut rest = parent.clone();
        ids.iter()
            .map(|&id| {
                let child = self.child(&rest, id);
                rest = rest.after(&child);
                child
            })
            .collect()
    }

    /// What is under a thunk or a decoration.
    pub fn subject(&self) -> NodeId {
        let mut id = self.root;
        while let Node::Special(
            Special::Decorated { symbol: inner, .. } | Special::Thunk { target: inner, .. },
        )
        | Node::Microsoft(manglescope_symbols::model::Microsoft::Thunk {
            function: inner,
            ..
        }) = self.arena[id]
        {
            id = inner;
        }
        id
    }

    pub fn print(&self, id: NodeId) -> String {
        excerpt(&self.print_up_to(id, LABEL_BYTES))
    }

    pub fn print_up_to(&self, id: NodeId, bytes: usize) -> String {
        let mut out = Output::with_limit(bytes);
        match self.scheme {
            Scheme::Itanium => itanium::print_within(&self.arena, id, &[self.subject()], &mut out),
            Scheme::Msvc => self.scheme.print(&self.arena, id, Style::Llvm, &mut out),
        }
        out.text
    }

    /// The argument that a template parameter stands for.
    pub fn argument(&self, id: NodeId) -> Option<NodeId> {
        itanium::argument(&self.arena, id, &[self.subject()])
    }

    /// The items of a list as its text has them: with packs flat, and parameters' declarations gone.
    pub fn as_written(&self, ids: &[NodeId]) -> Vec<NodeId> {
        let (mut items, mut pending) = (Vec::new(), Vec::from_iter(ids.iter().rev().copied()));
        while let Some(id) = pending.pop() {
            match self.node(id) {
                Node::Pack(pack) => pending.extend(self.arena[pack].iter().rev()),
                Node::DeclaredArgument { argument, .. } => pending.push(argument),
                _ => items.push(id),
            }
        }
        items
    }

    /// The whole of a node.
    pub fn part(&self, spot: &Spot) -> Part {
        let text = self.print(spot.id);
        let label =
            code(&if text.is_empty() { excerpt(&self.symbol[spot.symbol.clone()]) } else { text });
        Part { label, symbol: spot.symbol.clone(), text: spot.text.clone() }
    }

    /// A node by its mangled bytes, where the text would not show the difference.
    pub fn bytes(&self, spot: &Spot) -> Part {
        Part {
            label: code(&excerpt(&self.symbol[spot.symbol.clone()])),
            symbol: spot.symbol.clone(),
            text: spot.text.clone(),
        }
    }

    /// Something that is not a node of its own: `word` in the text, and in the symbol the outermost
    /// use of the `rules` within `spot`.
    pub fn detail(&self, spot: &Spot, rules: &[&str], word: &str) -> Part {
        if word.is_empty() {
            return Part { symbol: self.leaf(&spot.symbol, rules), ..nothing(spot) };
        }
        let within = self.text.get(spot.text.clone()).unwrap_or_default();
        let trails = word.starts_with(['&', 'v']) && word != "virtual" || word.starts_with("const");
        let found = if trails { within.rfind(word) } else { within.find(word) };
        let start = found
            .map(|at| spot.text.start + at)
            .or_else(|| self.text[..spot.text.start].rfind(word));
        Part {
            label: code(word),
            symbol: self.leaf(&spot.symbol, rules),
            text: start.map_or(0..0, |start| start..start + word.len()),
        }
    }

    fn leaf(&self, span: &Range<usize>, rules: &[&str]) -> Range<usize> {
        let mut queue =
            VecDeque::from([self.tree.get_or_init(|| explain::explain(self.symbol).tree)]);
        while let Some(node) = queue.pop_front() {
            let inside = span.start <= node.span.start && node.span.end <= span.end;
            if inside
                && rules.contains(&node.rule.id)
                && node.children.iter().all(|child| child.rule != node.rule)
            {
                return node.span.clone();
            }
            queue.extend(
                node.children
                    .iter()
                    .filter(|child| child.span.start < span.end && span.start < child.span.end),
            );
        }
        span.start..span.start
    }

    /// Spells out `St`, `Ss` and the like, so that they align with the same names in full.
    pub fn expand_abbreviations(&mut self) {
        for id in self.arena.ids() {
            self.arena[id] = match self.arena[id] {
                Node::Std => self.identifier("std"),
                Node::Abbreviation(abbreviation) => self.expansion(abbreviation),
                node => node,
            };
        }
    }

    fn identifier(&mut self, name: &str) -> Node {
        Node::Identifier(self.arena.add_text(name))
    }

    fn in_std(&mut self, name: &str) -> Node {
        let [scope, name] = ["std", name].map(|name| {
            let node = self.identifier(name);
            self.arena.add(node)
        });
        Node::Nested { scope, name }
    }

    /// `std::name<char, std::more<char>…>`.
    fn of_char(&mut self, name: &str, more: &[&str]) -> Node {
        let name = self.in_std(name);
        let mut arguments = vec![Node::Builtin(Builtin::Char)];
        arguments.extend(more.iter().map(|name| self.of_char(name, &[])));
        let arguments: Vec<_> = arguments.into_iter().map(|node| self.arena.add(node)).collect();
        Node::Template {
            name: self.arena.add(name),
            arguments: self.arena.add_list(&arguments),
            requires: None,
        }
    }

    fn expansion(&mut self, abbreviation: Abbreviation) -> Node {
        match abbreviation {
            Abbreviation::Allocator => self.in_std("allocator"),
            Abbreviation::BasicString => self.in_std("basic_string"),
            Abbreviation::String => self.of_char("basic_string", &["char_traits", "allocator"]),
            Abbreviation::Istream => self.of_char("basic_istream", &["char_traits"]),
            Abbreviation::Ostream => self.of_char("basic_ostream", &["char_traits"]),
            Abbreviation::Iostream => self.of_char("basic_iostream", &["char_traits"]),
        }
    }
}

pub(super) fn nothing(spot: &Spot) -> Part {
    Part {
        label: "nothing".into(),
        symbol: spot.symbol.start..spot.symbol.start,
        text: spot.text.start..spot.text.start,
    }
}

/// MSVC's texts have backticks of their own, which would end the code too soon.
pub(crate) fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', "'"))
}

pub(crate) fn excerpt(text: &str) -> String {
    if text.len() <= LABEL_BYTES {
        text.into()
    } else {
        format!("{}…", &text[..text.floor_char_boundary(LABEL_BYTES)])
    }
}
