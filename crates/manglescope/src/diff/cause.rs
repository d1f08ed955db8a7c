//! A kind of cause, and its words for two particular sides.

use super::LETTERS;

/// A likely reason for a difference. The texts have code between backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// Fixed, such as `dual-abi`. `docs/diff.md` lists them.
    pub id: &'static str,
    pub title: &'static str,
    pub explanation: String,
    pub remedy: String,
    pub(crate) kind: &'static Kind,
    /// The side that the words are about.
    pub(crate) subject: usize,
    labels: [String; 2],
}

/// In the texts, `{1}` is the side that the cause is about and `{2}` is the other.
/// `{x}` and `{y}` are what each of them has.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    pub id: &'static str,
    pub title: &'static str,
    pub explanation: &'static str,
    pub remedy: &'static str,
}

impl Kind {
    /// `labels` are A's and then B's.
    pub fn cause(&'static self, subject: usize, labels: [&str; 2]) -> Cause {
        let cause = Cause {
            id: self.id,
            title: self.title,
            explanation: String::new(),
            remedy: String::new(),
            kind: self,
            subject,
            labels: labels.map(Into::into),
        };
        cause.between(LETTERS)
    }
}

impl Cause {
    /// The same cause, with these names for A and B.
    pub(crate) fn between(self, names: [&str; 2]) -> Self {
        let [explanation, remedy] =
            [self.kind.explanation, self.kind.remedy].map(|text| self.fill(text, names));
        Self { explanation, remedy, ..self }
    }

    /// One pass, so that braces within a label stay as they are.
    fn fill(&self, text: &str, names: [&str; 2]) -> String {
        let (own, other) = (self.subject, 1 - self.subject);
        let mut pieces = text.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (key, rest) = piece.split_once('}').unwrap_or(("", piece));
            let value = match key {
                "1" => names[own],
                "2" => names[other],
                "x" => &self.labels[own],
                _ => &self.labels[other],
            };
            let mut characters = value.chars();
            if filled.is_empty() || filled.ends_with(". ") {
                filled.extend(characters.next().map(|first| first.to_ascii_uppercase()));
            }
            filled.extend([characters.as_str(), rest]);
        }
        filled
    }
}

/// Defines kinds, each from its id, its title, its explanation and its remedy.
macro_rules! kinds {
    ($($name:ident $id:literal $title:literal $explanation:literal $remedy:literal;)*) => {
        $(pub(crate) static $name: Kind =
            Kind { id: $id, title: $title, explanation: $explanation, remedy: $remedy };)*
    };
}
pub(crate) use kinds;
