//! Which bytes of the source gave which bytes of a symbol.

use manglescope_symbols::explain::Link;
use manglescope_symbols::model::Encoded;

use crate::declaration::Origin;
use crate::failure::Span;
use crate::lower::Lowering;
use crate::term::Term;
use crate::unit::Root;

/// Matching is quadratic, and nobody points at each name of a type this large.
const MOST_MARKS: usize = 64;

fn holds(outer: &Span, inner: &Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// `marks` are sorted by where they start.
pub(super) fn links(
    encoded: &Encoded,
    root: &Root,
    marks: &[(Span, Term)],
    lowering: &Lowering,
) -> Vec<Link> {
    let mut links = vec![Link::new(0..encoded.symbol.len(), root.span.clone())];
    // Parameters come last and in order, so each is the last use of its node before the next one.
    let mut end = encoded.symbol.len();
    let mut spans = &encoded.spans[..];
    let mut regions = Vec::new();
    for (node, text) in lowering
        .parameters
        .iter()
        .zip(&root.parameters)
        .rev()
        .filter(|_| lowering.parameters.len() == root.parameters.len())
    {
        let Some(index) =
            spans.iter().rposition(|(written, span)| written == node && span.end <= end)
        else {
            break;
        };
        let link = Link::new(spans[index].1.clone(), text.clone());
        regions.push((text.clone(), &spans[index..]));
        (end, spans) = (link.symbol.start, &spans[..index]);
        links.push(link);
    }
    let before_parameters = root.span.start
        ..root.parameters.first().map_or(root.span.end, |first| first.start.max(root.span.start));
    regions.push((before_parameters, spans));
    for (text, spans) in regions {
        let mut unused: Vec<_> = spans
            .iter()
            .filter_map(|(node, span)| Some((*lowering.origins.get(node)?, span)))
            .collect();
        let first = marks.partition_point(|(span, _)| span.start < text.start);
        for (span, term) in marks[first..]
            .iter()
            .take_while(|(span, _)| span.start < text.end)
            .filter(|(span, _)| holds(&text, span))
            .take(MOST_MARKS)
        {
            if let Some(index) = unused.iter().position(|(origin, _)| origin == term) {
                let symbol = unused[index].1.clone();
                unused.retain(|&(origin, other)| origin != *term || *other != symbol);
                links.push(Link::new(symbol, span.clone()));
            }
        }
    }
    // The scopes around a declaration are named where they were opened.
    let scopes: Vec<_> = lowering.sema.lineage(root.term).skip(1).take(MOST_MARKS).collect();
    for (node, symbol) in encoded.spans.iter().take(MOST_MARKS) {
        let scope = scopes.iter().find(|(term, _)| lowering.origins.get(node) == Some(term));
        if let Some((_, decl)) = scope.filter(|(_, decl)| {
            (decl.origin == Origin::Source || decl.namespace().is_some())
                && !decl.place.name.is_empty()
        }) && links.iter().all(|link| link.symbol != *symbol)
        {
            links.push(Link::new(symbol.clone(), decl.place.name.clone()));
        }
    }
    links
}
