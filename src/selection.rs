//! The one selection that source, builder, symbols, tree, tables and demangled text share.

use std::ops::Range;
use std::rc::Rc;

use manglescope::explain::{Explanation, Link, TreeNode, explain, unmangled};
use manglescope::{Language, Scheme, Symbol};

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
    pub is_python: bool,
    /// Which bytes of the input gave which bytes of the symbol.
    pub source_links: Rc<[Link]>,
    /// Where the symbol itself stands in the input, if it was pasted.
    pub pasted_at: Option<usize>,
}

impl PartialEq for Explained {
    fn eq(&self, other: &Self) -> bool {
        self.symbol == other.symbol
            && self.is_python == other.is_python
            && self.source_links == other.source_links
            && self.pasted_at == other.pasted_at
    }
}

impl Explained {
    pub fn new(symbol: &str) -> Self {
        Self::with(symbol, explain(symbol))
    }

    fn with(symbol: &str, explanation: Explanation) -> Self {
        Self {
            symbol: symbol.into(),
            explanation: Rc::new(explanation),
            is_python: false,
            source_links: Rc::new([]),
            pasted_at: None,
        }
    }

    /// A symbol that Numba wrote, read as Python.
    fn numba(symbol: &str) -> Option<Self> {
        let explanation = manglescope::numba::read(symbol).ok()?.explanation;
        Some(Self { is_python: true, ..Self::with(symbol, explanation) })
    }

    /// A symbol made from source. Only its label tells the variable `x` from the type `long long`.
    pub fn produced(Symbol { text, label, links, .. }: &Symbol, language: Language) -> Self {
        let is_mangled =
            Scheme::of(text).is_some() || *label == "type" || language == Language::Numba;
        let explained = if is_mangled {
            Self::in_language(text, language)
        } else {
            Self::with(text, unmangled(text))
        };
        Self { source_links: links[..].into(), ..explained }
    }

    pub fn is_mangled(&self) -> bool {
        self.explanation.tree.rule.id != "unmangled"
    }

    /// A symbol in some language, which one that is plainly Numba's overrules.
    pub fn in_language(symbol: &str, language: Language) -> Self {
        let is_python = language == Language::Numba || manglescope::numba::is_numba(symbol);
        is_python.then(|| Self::numba(symbol)).flatten().unwrap_or_else(|| Self::new(symbol))
    }

    /// The name of the symbol's scheme.
    pub fn scheme_name(&self) -> &'static str {
        if self.is_python {
            "Numba"
        } else if self.is_msvc() {
            "MSVC"
        } else {
            "Itanium"
        }
    }

    pub fn is_msvc(&self) -> bool {
        Scheme::of(&self.symbol) == Some(Scheme::Msvc)
    }

    /// The selection made by pointing at these bytes of the symbol.
    pub fn select(&self, span: Range<usize>) -> Selection {
        let source = match self.pasted_at {
            Some(start) => Some(start + span.start..start + span.end),
            None => text_for(&self.source_links, &span).into_iter().next(),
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
        let Some(start) = self.pasted_at else { return symbol_for(&self.source_links, source) };
        let span = source.start.checked_sub(start)?..source.end - start;
        (span.end <= self.symbol.len()).then(|| self.node(&span).span.clone())
    }

    /// The narrowest piece of the input that holds a span of it and has bytes in this symbol.
    pub fn source_around(&self, source: &Range<usize>) -> Option<Range<usize>> {
        if self.pasted_at.is_some() {
            return self.select(self.selected(&Selection::in_source(source.clone()))?).source;
        }
        narrowest(
            self.source_links
                .iter()
                .map(|link| link.text.clone())
                .filter(|text| contains(text, source)),
            |text| text,
        )
    }

    /// The nodes that hold a span, from the root inwards.
    pub fn path(&self, span: &Range<usize>) -> Vec<&TreeNode> {
        std::iter::successors(Some(&self.explanation.tree), |node| {
            node.children.iter().find(|child| contains(&child.span, span))
        })
        .collect()
    }

    /// The innermost node that holds a span.
    pub fn node(&self, span: &Range<usize>) -> &TreeNode {
        self.path(span).pop().unwrap_or(&self.explanation.tree)
    }

    /// The bytes that a span stands for, and those that stand for it.
    pub fn related(&self, span: &Range<usize>) -> Vec<Range<usize>> {
        let nodes = self.path(span).into_iter().filter(|node| node.span == *span);
        let entries = self.explanation.tables.iter().flat_map(|table| &table.entries);
        let uses = entries.filter(|entry| entry.span == *span).flat_map(|entry| entry.uses.clone());
        nodes.filter_map(|node| node.refers_to.clone()).chain(uses).collect()
    }
}

/// The text that the narrowest linked bytes around a span gave. A substitution repeats it.
pub fn text_for(links: &[Link], span: &Range<usize>) -> Vec<Range<usize>> {
    let around = links.iter().filter(|link| contains(&link.symbol, span));
    let Some(best) = narrowest(around.clone(), |link| &link.symbol) else { return Vec::new() };
    around.filter(|link| link.symbol == best.symbol).map(|link| link.text.clone()).collect()
}

/// The bytes of the symbol for the narrowest linked text around a span.
pub fn symbol_for(links: &[Link], span: &Range<usize>) -> Option<Range<usize>> {
    let around = links.iter().filter(|link| contains(&link.text, span));
    narrowest(around, |link| &link.text).map(|link| link.symbol.clone())
}
