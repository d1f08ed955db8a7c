//! Compares two sides, of which one may be a listing or some files.

use manglescope_protocol::Remark;
use manglescope_protocol::diff::{
    Candidate, Cause, Compare, Comparison, Difference, Refusal, Side,
};

use super::{Session, remark};
use crate::{Scheme, binary, diff as engine};

pub(super) fn compare(session: &mut Session, request: Compare) -> Result<Comparison, Refusal> {
    let Compare { mut sides, mut files, candidate, options } = request;
    let mut searched = 1;
    if files.is_empty()
        && let Some(side) = [1, 0].into_iter().find(|&side| binary::is_listing(&sides[side]))
    {
        let refusal = |error: binary::Unreadable| Refusal {
            side,
            error: Remark { message: error.to_string(), span: 0..0 },
        };
        files.push(binary::read("the listing", sides[side].as_bytes()).map_err(refusal)?);
        searched = side;
    }
    let mut candidates = Vec::new();
    if !files.is_empty() {
        let missing = 1 - searched;
        let nearest = engine::nearest(&sides[missing], &files, &options)
            .map_err(|own| Refusal { side: missing, error: remark(&own.error) })?;
        let Some(chosen) = nearest.candidates.get(candidate).or(nearest.candidates.first()) else {
            let (sides, causes) = (vec![side(&nearest.missing)], causes(&nearest.causes));
            return Ok(Comparison {
                is_match: false,
                sides,
                differences: Vec::new(),
                causes,
                candidates,
            });
        };
        sides[searched] = chosen.line.clone();
        let own = nearest.candidates.into_iter();
        candidates.extend(own.map(|own| Candidate {
            symbol: own.symbol,
            text: own.text,
            file: own.file,
        }));
    }
    let diff = engine::diff_with([&sides[0], &sides[1]], &options, &mut session.library)
        .map_err(|own| Refusal { side: own.side, error: remark(&own.error) })?;
    let marked = |index: usize| Side {
        symbol_marks: diff.symbol_marks(index),
        text_marks: diff.text_marks(index),
        ..side(&diff.sides[index])
    };
    let difference = |own: &engine::Difference| Difference {
        place: own.place.clone(),
        labels: own.parts.each_ref().map(|part| part.label.clone()),
    };
    Ok(Comparison {
        is_match: diff.is_match(),
        sides: vec![marked(0), marked(1)],
        differences: diff.differences.iter().map(difference).collect(),
        causes: causes(&diff.causes),
        candidates,
    })
}

fn side(own: &engine::Side) -> Side {
    Side {
        symbol: own.symbol.clone(),
        is_msvc: Scheme::of(&own.symbol) == Some(Scheme::Msvc),
        text: own.text.clone(),
        symbol_marks: Vec::new(),
        text_marks: Vec::new(),
        note: own.note.clone(),
        is_declaration: own.is_declaration,
        assumptions: own.assumptions.clone(),
    }
}

fn causes(causes: &[engine::Cause]) -> Vec<Cause> {
    let cause = |own: &engine::Cause| Cause {
        id: own.id.into(),
        title: own.title.into(),
        explanation: own.explanation.clone(),
        remedy: own.remedy.clone(),
    };
    causes.iter().map(cause).collect()
}
