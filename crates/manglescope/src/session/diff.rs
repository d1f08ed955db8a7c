//! Compares two sides, of which one may be a listing.

use manglescope_protocol::diff::{
    Candidate, Cause, Compare, Comparison, Difference, Outcome, Refusal, Side,
};

use super::{Session, remark};
use crate::{Scheme, diff as engine};

pub(super) fn compare(_: &mut Session, request: Compare) -> Result<Outcome, Refusal> {
    let Compare { mut sides, candidate, options } = request;
    let mut candidates = Vec::new();
    if let Some(listing) = [1, 0].into_iter().find(|&side| engine::is_listing(&sides[side])) {
        let (missing, order) = (1 - listing, [1 - listing, listing]);
        let nearest = engine::nearest(&sides[missing], &sides[listing], &options)
            .map_err(|own| Refusal { side: order[own.side], error: remark(&own.error) })?;
        let Some(chosen) = nearest.get(candidate).or(nearest.first()) else {
            return Ok(Outcome { candidates, comparison: None });
        };
        sides[listing] = chosen.line.clone();
        candidates.extend(
            nearest.into_iter().map(|own| Candidate { symbol: own.symbol, text: own.text }),
        );
    }
    let diff = engine::diff(&sides[0], &sides[1], &options)
        .map_err(|own| Refusal { side: own.side, error: remark(&own.error) })?;
    Ok(Outcome { candidates, comparison: Some(comparison(&diff)) })
}

fn comparison(diff: &engine::Diff) -> Comparison {
    let side = |index: usize| {
        let own = &diff.sides[index];
        Side {
            symbol: own.symbol.clone(),
            is_msvc: Scheme::of(&own.symbol) == Some(Scheme::Msvc),
            text: own.text.clone(),
            symbol_marks: diff.symbol_marks(index),
            text_marks: diff.text_marks(index),
            note: own.note.clone(),
            assumptions: own.assumptions.iter().map(|own| own.message.clone()).collect(),
        }
    };
    let difference = |own: &engine::Difference| Difference {
        place: own.place.clone(),
        labels: own.parts.each_ref().map(|part| part.label.clone()),
    };
    let cause = |own: &engine::Cause| Cause {
        id: own.id.into(),
        title: own.title.into(),
        explanation: own.explanation.clone(),
        remedy: own.remedy.clone(),
    };
    Comparison {
        is_match: diff.is_match(),
        sides: [0, 1].map(side),
        differences: diff.differences.iter().map(difference).collect(),
        causes: diff.causes.iter().map(cause).collect(),
    }
}
