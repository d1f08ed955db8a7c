//! Undo and redo, over changes made in the builder and in the text alike.

use std::rc::Rc;

const MOST_STEPS: usize = 200;

/// A source, and the entity in focus.
pub type Step = (Rc<str>, usize);

#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    present: usize,
    /// The field of the last change. More typing there is the same step.
    field: Option<String>,
}

impl History {
    pub fn record(&mut self, step: Step, field: Option<String>) {
        if let Some(present) =
            self.steps.get_mut(self.present).filter(|present| present.0 == step.0)
        {
            return *present = step;
        }
        let is_same_step = field.is_some() && field == self.field && self.present > 0;
        self.steps.truncate(self.present + usize::from(!is_same_step));
        self.steps.push(step);
        if self.steps.len() > MOST_STEPS {
            self.steps.remove(0);
        }
        (self.present, self.field) = (self.steps.len() - 1, field);
    }

    fn neighbour(&self, forward: bool) -> Option<usize> {
        self.present
            .checked_add_signed(if forward { 1 } else { -1 })
            .filter(|&index| index < self.steps.len())
    }

    pub fn can_go(&self, forward: bool) -> bool {
        self.neighbour(forward).is_some()
    }

    pub fn go(&mut self, forward: bool) -> Option<Step> {
        (self.present, self.field) = (self.neighbour(forward)?, None);
        Some(self.steps[self.present].clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_in_one_field_is_one_step_and_a_change_ends_redo() {
        let mut history = History::default();
        for (text, field) in [("", "text"), ("a", "text"), ("ab", "text"), ("abc", "name")] {
            history.record((text.into(), 0), Some(field.to_owned()));
        }
        let mut go = |forward| history.go(forward).map(|(text, _)| text.to_string());
        assert_eq!(
            [go(false), go(false), go(false), go(true)],
            [Some("ab"), Some(""), None, Some("ab")].map(|text| text.map(String::from))
        );
        history.record(("x".into(), 0), None);
        assert!(!history.can_go(true));
    }
}
