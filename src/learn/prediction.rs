//! The questions of "which enters the table next?", for any symbol.

use std::ops::Range;

use manglescope_protocol::explanation::{Explanation, TableEntry};

use super::steps::{Step, Walk};
use crate::text::slice;

const WRONG_CHOICES: usize = 3;

pub struct Prediction {
    /// The step that made the entry before, or nothing.
    pub read: Range<usize>,
    /// In the order of their bytes, which gives nothing away.
    pub choices: Vec<Range<usize>>,
    pub answer: Range<usize>,
}

fn entry<'a>(explanation: &'a Explanation, span: &Range<usize>) -> Option<&'a TableEntry> {
    explanation.tables.iter().flat_map(|table| &table.entries).find(|entry| entry.span == *span)
}

/// The steps at which something enters a table.
pub fn entering(walk: &Walk) -> Vec<usize> {
    let enters =
        |step: &Step| step.table_note.as_ref().is_some_and(|note| note.starts_with("Enters"));
    (0..walk.steps.len()).filter(|&at| enters(&walk.steps[at])).collect()
}

/// The wrong choices are what a learner would be tempted by: what is finished earlier but takes no
/// entry, and what enters later.
pub fn prediction(
    explanation: &Explanation,
    walk: &Walk,
    entering: &[usize],
    index: usize,
) -> Option<Prediction> {
    let at = *entering.get(index)?;
    let previous = index.checked_sub(1).map(|before| entering[before]);
    let (steps, first) = (&walk.steps, previous.map_or(0, |step| step + 1));
    let has_note = |step: &&Step| step.table_note.is_some();
    let earlier = steps[first..at].iter().rev().filter(has_note).take(WRONG_CHOICES - 1);
    let later = steps[at + 1..].iter().filter(has_note);
    let others = steps[first..].iter().filter(|step| step.is_piece);
    let mut choices = vec![steps[at].span.clone()];
    for Step { span, .. } in
        earlier.chain(later.take(WRONG_CHOICES)).chain(others.take(4 * WRONG_CHOICES))
    {
        let bytes = |span: &Range<usize>| slice(&explanation.symbol, span);
        if choices.len() <= WRONG_CHOICES && choices.iter().all(|known| bytes(known) != bytes(span))
        {
            let place =
                choices.partition_point(|own| (own.start, own.end) < (span.start, span.end));
            choices.insert(place, span.clone());
        }
    }
    let read = previous.map_or(0..0, |step| steps[step].span.clone());
    Some(Prediction { read, choices, answer: steps[at].span.clone() })
}

/// Why some bytes are the next entry, or why they are not.
pub fn verdict(
    explanation: &Explanation,
    walk: &Walk,
    chosen: &Range<usize>,
    answer: &Range<usize>,
) -> String {
    let note = walk
        .steps
        .iter()
        .find(|step| step.span == *chosen)
        .and_then(|step| step.table_note.as_deref());
    match entry(explanation, chosen) {
        Some(entry) if chosen == answer => {
            format!("Right: `{}`. {}", entry.brief, note.unwrap_or_default())
        }
        Some(entry) => format!(
            "Not yet. `{}` does enter a table, but something else is finished first.",
            entry.brief
        ),
        None => format!("No. {}", note.unwrap_or("That piece takes no entry of its own.")),
    }
}

#[cfg(test)]
mod tests {
    use manglescope::explain::rules;

    use super::*;
    use crate::learn::tests::explain;

    #[test]
    fn each_choice_has_its_own_reason() {
        let explanation = explain("_Z4copyPKcS0_");
        let walk = Walk::new(&explanation);
        let Prediction { choices, answer, .. } =
            prediction(&explanation, &walk, &entering(&walk), 0).unwrap();
        let said = |bytes| {
            let chosen =
                choices.iter().find(|span| slice(&explanation.symbol, span) == bytes).unwrap();
            verdict(&explanation, &walk, chosen, &answer)
        };
        assert!(said("Kc").starts_with("Right: `char const`. Enters the table as `S_`"));
        assert!(said("PKc").starts_with("Not yet.") && said("c").contains("built-in types"));
    }

    #[test]
    fn every_entry_of_every_example_is_asked_for_with_one_right_choice() {
        for rule in rules() {
            let explanation = explain(rule.example);
            let (walk, mut answers) = (Walk::new(&explanation), Vec::new());
            let entering = entering(&walk);
            while let Some(Prediction { choices, answer, .. }) =
                prediction(&explanation, &walk, &entering, answers.len())
            {
                let is_right = |own: &&Range<usize>| {
                    verdict(&explanation, &walk, own, &answer).starts_with("Right")
                };
                assert_eq!(choices.iter().filter(is_right).count(), 1, "{}", rule.example);
                answers.push(answer);
            }
            let mut entries = explanation.tables.iter().flat_map(|table| &table.entries);
            assert!(entries.all(|entry| answers.contains(&entry.span)), "{}", rule.example);
        }
    }
}
