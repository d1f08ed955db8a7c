//! The one selection that source, builder, symbols, tree, tables and demangled text share.

use std::ops::Range;
use std::rc::Rc;

use manglescope_protocol::explanation::{Explanation, Link, Notation, Rule, TableEntry, TreeNode};

use crate::text::{contains, narrowest};

/// What is pointed at. Symbols other than the one pointed in follow by way of the source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// Bytes of the input.
    pub source: Option<Range<usize>>,
    /// A symbol, and bytes of it.
    pub symbol: Option<(Rc<str>, Range<usize>)>,
}

impl Selection {
    pub fn in_source(span: Range<usize>) -> Self {
        Self { source: Some(span), symbol: None }
    }
}

/// A symbol with all that the widgets draw of it. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Explained {
    pub symbol: Rc<str>,
    pub explanation: Rc<Explanation>,
    /// Which bytes of the input gave which bytes of the symbol.
    pub source_links: Rc<[Link]>,
    /// Where the symbol itself stands in the input, if it was pasted.
    pub pasted_at: Option<usize>,
}

impl PartialEq for Explained {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.explanation, &other.explanation) && self.pasted_at == other.pasted_at
    }
}

impl From<Explanation> for Explained {
    fn from(explanation: Explanation) -> Self {
        Self {
            symbol: explanation.symbol.as_str().into(),
            explanation: Rc::new(explanation),
            source_links: Rc::new([]),
            pasted_at: None,
        }
    }
}

impl Explained {
    /// Whether it is in a grammar of ours, and so has a tree.
    pub fn is_mangled(&self) -> bool {
        !matches!(self.explanation.notation, Notation::Unmangled | Notation::Foreign)
    }

    /// Whether its drawings together take more than a frame.
    pub fn is_heavy(&self) -> bool {
        self.symbol.len().max(self.explanation.exact.text.len()) > 1500
    }

    pub fn is_msvc(&self) -> bool {
        self.explanation.notation == Notation::Msvc
    }

    /// The name of the symbol's scheme.
    pub fn scheme_name(&self) -> &'static str {
        match self.explanation.notation {
            Notation::Numba => "Numba",
            Notation::Msvc => "MSVC",
            Notation::Foreign => "Another scheme",
            Notation::Itanium | Notation::Unmangled => "Itanium",
        }
    }

    /// What the symbol's scheme calls the entries of its tables.
    pub fn tables_title(&self) -> &'static str {
        if self.is_msvc() { "Back-references" } else { "Substitutions" }
    }

    /// Those of all its tables.
    pub fn entries(&self) -> impl Iterator<Item = &TableEntry> {
        self.explanation.tables.iter().flat_map(|table| &table.entries)
    }

    pub fn rule(&self, node: &TreeNode) -> &Rule {
        self.explanation.rule(node)
    }

    /// The selection made by pointing at these bytes of the symbol.
    pub fn select(&self, span: Range<usize>) -> Selection {
        let source = match self.pasted_at {
            Some(start) => Some(start + span.start..start + span.end),
            // Of `*` and `Tile* b`, which have the same bytes, this is the wider.
            None => texts_with(&self.source_links, &span)
                .into_iter()
                .max_by_key(|text| text.len())
                .cloned(),
        };
        Selection { source, symbol: Some((self.symbol.clone(), span)) }
    }

    /// The bytes of this symbol that a selection lights up.
    pub fn selected(&self, selection: &Selection) -> Option<Range<usize>> {
        if let Some((symbol, span)) = &selection.symbol
            && *symbol == self.symbol
        {
            return Some(span.clone());
        }
        let source = selection.source.as_ref()?;
        let Some(start) = self.pasted_at else {
            let is_all =
                selection.symbol.as_ref().is_some_and(|(symbol, span)| is_whole(symbol, span));
            return Some(self.link_around(source, is_all)?.symbol.clone());
        };
        let span = source.start.checked_sub(start)?..source.end - start;
        (span.end <= self.symbol.len()).then(|| self.node(&span).span.clone())
    }

    /// The narrowest piece of the input that holds a span of it and has bytes in this symbol.
    pub fn source_around(&self, source: &Range<usize>) -> Option<Range<usize>> {
        if self.pasted_at.is_some() {
            return self.select(self.selected(&Selection::in_source(source.clone()))?).source;
        }
        Some(self.link_around(source, false)?.text.clone())
    }

    /// The narrowest link around a span of the source. What only the whole declaration holds, such
    /// as a result that the symbol does not record, gave no bytes and so has none, unless all of
    /// another symbol is pointed at.
    fn link_around(&self, source: &Range<usize>, is_all: bool) -> Option<&Link> {
        let around = self.source_links.iter().filter(|link| contains(&link.text, source));
        let link = narrowest(around, |link| &link.text)?;
        let has_parts = self.source_links.iter().any(|other| other.text != link.text);
        (!is_whole(&self.symbol, &link.symbol) || !has_parts || is_all).then_some(link)
    }

    /// The nodes that hold a span, from the root inwards.
    pub fn path(&self, span: &Range<usize>) -> Vec<&TreeNode> {
        self.explanation.tree.path(span).collect()
    }

    /// The innermost node that holds a span.
    pub fn node(&self, span: &Range<usize>) -> &TreeNode {
        self.explanation.tree.at(span)
    }

    /// The bytes that a span stands for, and those that stand for it.
    pub fn related(&self, span: &Range<usize>) -> Vec<Range<usize>> {
        let nodes = self.path(span).into_iter().filter(|node| node.span == *span);
        let entries = self.entries().filter(|entry| entry.span == *span);
        let uses = entries.flat_map(|entry| entry.uses.clone());
        nodes.filter_map(|node| node.refers_to.clone()).chain(uses).collect()
    }
}

/// Whether some bytes are all of a symbol, or all after its prefix.
fn is_whole(symbol: &str, span: &Range<usize>) -> bool {
    span.start <= "__Z".len() && span.end == symbol.len()
}

/// The text that the narrowest linked bytes around a span gave. A substitution repeats it.
fn texts_with<'a>(links: &'a [Link], span: &Range<usize>) -> Vec<&'a Range<usize>> {
    let around = links.iter().filter(|link| contains(&link.symbol, span));
    let Some(best) = narrowest(around.clone(), |link| &link.symbol) else { return Vec::new() };
    around.filter(|link| link.symbol == best.symbol).map(|link| &link.text).collect()
}

/// The same in a demangled text.
pub fn text_for(links: &[Link], span: &Range<usize>) -> Vec<Range<usize>> {
    let texts = texts_with(links, span);
    // A list of one parameter has that parameter's bytes, but its parentheses come from none of them.
    let is_around_another =
        |text: &Range<usize>| texts.iter().any(|&other| other != text && contains(text, other));
    texts.iter().filter(|text| !is_around_another(text)).map(|&text| text.clone()).collect()
}

/// The bytes of the symbol for the narrowest linked text around a span.
pub fn symbol_for(links: &[Link], span: &Range<usize>) -> Option<Range<usize>> {
    let around = links.iter().filter(|link| contains(&link.text, span));
    narrowest(around, |link| &link.text).map(|link| link.symbol.clone())
}
