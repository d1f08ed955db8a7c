//! A symbol's tree as a picture.

use std::ops::Range;

use manglescope_protocol::explanation::Explain;
use manglescope_protocol::picture::{Folds, Look, Sight, svg};

use crate::{Language, Session};

/// How [`diagram_svg`] draws. Start from the default, and assign what you want.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DiagramOptions {
    /// For a dark page.
    pub dark: bool,
    /// Bytes of the symbol to light up and explain.
    pub selection: Option<Range<usize>>,
    /// Shows every template argument. Otherwise a long symbol has its long lists folded.
    pub unfolded: bool,
    /// A line of plain text over the picture.
    pub caption: String,
}

/// The playground's diagram of a symbol, as an SVG that needs nothing else: each node over the bytes
/// that it covers, with an arc from each repeat to what it stands for. Like
/// [`explain`](crate::explain::explain), it never fails: after an error the tree is partial.
///
/// ```
/// let mut options = manglescope::DiagramOptions::default();
/// options.selection = Some(6..8);
/// let svg = manglescope::diagram_svg("_Z1fPiS_", &options);
/// assert!(svg.starts_with("<svg") && svg.contains("substitution: first entry: int*"));
/// ```
pub fn diagram_svg(symbol: &str, options: &DiagramOptions) -> String {
    let request = Explain { symbol: symbol.to_owned(), language: Language::Cxx };
    let explanation = Session::new().ask(request);
    let folds = if options.unfolded { Folds::all(false) } else { Folds::default() };
    let look = Look { selected: options.selection.clone(), folds, ..Look::default() };
    svg::draw(&Sight::new(&explanation, &look, None), &options.caption, options.dark, None).svg
}
