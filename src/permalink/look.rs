//! The keys that say how the symbol in focus is looked at.

use std::ops::Range;

use manglescope_protocol::picture::Look;

use crate::text::{parse_span, span_attribute};

const ALL: &str = "all";
/// More in one value would be slow to take in, and no reader folds so many by hand.
const MOST_FOLDS: usize = 5000;

/// An empty value is not written.
pub fn pairs(Look { selected, zoom, folds, step }: &Look) -> [(&'static str, String); 5] {
    let span = |span: &Option<Range<usize>>| span.as_ref().map(span_attribute).unwrap_or_default();
    let nodes = |is_folded: bool| {
        let all = (folds.all == Some(is_folded)).then(|| ALL.to_owned());
        let chosen = folds.chosen(is_folded).map(|node| span_attribute(&node));
        all.into_iter().chain(chosen).collect::<Vec<_>>().join(",")
    };
    // The stepper counts from 1 on screen.
    let step = if *step > 0 { (step + 1).to_string() } else { String::new() };
    [
        ("sel", span(selected)),
        ("zoom", span(zoom)),
        ("fold", nodes(true)),
        ("unfold", nodes(false)),
        ("step", step),
    ]
}

pub fn set(look: &mut Look, key: &str, value: &str) -> Option<()> {
    let span = |text: &str| parse_span(text).filter(|span| !span.is_empty());
    match key {
        "sel" => look.selected = Some(span(value)?),
        "zoom" => look.zoom = Some(span(value)?),
        "step" => look.step = value.parse::<usize>().ok()?.saturating_sub(1),
        _ if value.split(',').count() > MOST_FOLDS => return None,
        _ => {
            let is_folded = key == "fold";
            for node in value.split(',') {
                match node {
                    ALL => look.folds.all = Some(is_folded),
                    _ => look.folds.set(&span(node)?, is_folded),
                }
            }
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::permalink::{read, write};

    #[test]
    fn a_look_is_written_as_it_was_read_and_a_bad_one_is_reported() {
        let keys = "&sel=3-9&zoom=2-40&fold=5-8,9-12&unfold=all,20-31&step=4&";
        let (document, problem) = read(keys);
        assert_eq!((document.look.step, &document.look.selected, problem), (3, &Some(3..9), None));
        assert!(write(&document).contains(keys));
        for keys in ["sel=9-3", "sel=4", "fold=1-2,x", "step=-1"] {
            assert!(read(keys).1.is_some(), "{keys}");
        }
    }
}
