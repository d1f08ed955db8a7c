//! What has been solved, as this browser keeps it.

use super::library::{Block, Section};
use crate::browser;

/// The number is the format's version. A later format takes a new key, and reads this one too.
const KEY: &str = "manglescope.progress.1";

/// A line `COUNT NAME` for each exercise or level. Lines that this release does not know are kept.
#[derive(Clone, Default, PartialEq)]
pub struct Progress(String);

/// An exercise is known by its symbol, so that editing a lesson around it loses nothing.
pub fn exercise_name(block: &Block) -> String {
    format!("{} {}", block.kind, block.symbol())
}

fn count_in(line: &str, name: &str) -> Option<usize> {
    line.split_once(' ').filter(|(_, known)| *known == name)?.0.parse().ok()
}

impl Progress {
    pub fn stored() -> Option<Self> {
        browser::recall(KEY).map(Self)
    }

    pub fn store(&self) {
        browser::remember(KEY, &self.0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self, name: &str) -> usize {
        self.0.lines().find_map(|line| count_in(line, name)).unwrap_or(0)
    }

    pub fn with_one_more(&self, name: &str) -> Self {
        let others = self.0.lines().filter(|line| count_in(line, name).is_none());
        let others: String = others.flat_map(|line| [line, "\n"]).collect();
        Self(format!("{others}{} {name}\n", self.count(name).saturating_add(1)))
    }

    /// How many of a lesson's exercises are solved, and how many it has.
    pub fn in_lesson(&self, lesson: &Section) -> (usize, usize) {
        let solved = lesson.exercises().filter(|block| self.count(&exercise_name(block)) > 0);
        (solved.count(), lesson.exercises().count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_keeps_the_lines_that_it_does_not_know() {
        let progress = Progress("2 practice-1\nfrom a later release\n".into());
        let progress = progress.with_one_more("practice-1").with_one_more("read _Z1fv");
        assert_eq!(progress.0, "from a later release\n3 practice-1\n1 read _Z1fv\n");
        assert_eq!((progress.count("practice-1"), progress.count("practice-2")), (3, 0));
    }
}
