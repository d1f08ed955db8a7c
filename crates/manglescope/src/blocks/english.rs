//! Blocks in words, as cdecl reads a declaration aloud. Code stands between backticks.

use super::rules::{Declared, Special};
use super::view::{Function, Root};
use super::write::spaced;
use super::{ADDRESS_SPACE, Block, Kind, Parts, Sheet, is_among};

impl Block {
    /// What the block says before its children.
    pub fn label(&self) -> &str {
        match (self.kind, self.text.as_str()) {
            (Kind::Pointer, "*") => "pointer to",
            (Kind::Pointer, "&") => "reference to",
            (Kind::Pointer, _) => "rvalue reference to",
            (Kind::MemberPointer, _) => "pointer to member of",
            (Kind::Array, _) => "array of",
            (Kind::Function, _) => "function",
            (Kind::Attribute, ADDRESS_SPACE) => "address space",
            (Kind::Attribute, _) => "vector of",
            (Kind::Absent, _) => "not given",
            (_, text) => text,
        }
    }

    /// What an attribute's value counts.
    pub fn unit(&self) -> &'static str {
        if self.kind == Kind::Attribute && self.text == "vector_size" { "bytes of" } else { "" }
    }

    /// The type as a noun, with no article.
    fn noun(&self, is_plural: bool) -> String {
        let Some(inner) = self.inner().filter(|_| self.is_layer()) else {
            return if self.kind == Kind::Ellipsis {
                "any further arguments".into()
            } else {
                format!("`{}`", self.code())
            };
        };
        if let Some(function) = self.as_function() {
            return function.phrase(if is_plural { "functions" } else { "function" }, ["(", ")"]);
        }
        let rest = match self.parts() {
            Parts::Attribute { value, .. } if self.is_qualifier() => {
                return format!("{} in address space {}", inner.noun(is_plural), value.text);
            }
            Parts::Attribute { value: count, .. } | Parts::Array { bound: count, .. } => {
                spaced(&spaced(&count.text, self.unit()), &inner.noun(count.text != "1"))
            }
            Parts::Pointer { .. } if is_plural => inner.noun(true),
            Parts::Pointer { .. } => inner.phrase(),
            Parts::MemberPointer { class, .. } => {
                let verb = if is_plural { "are each" } else { "is" };
                format!("`{}` that {verb} {}", class.code(), inner.phrase())
            }
            _ => return spaced(self.text.trim_matches('_'), &inner.noun(is_plural)),
        };
        let label =
            self.label().replace("to member", if is_plural { "to members" } else { "to a member" });
        let (head, link) = label.split_at(label.find(" to").or(label.find(" of")).unwrap_or(0));
        format!("{head}{}{link} {rest}", if is_plural { "s" } else { "" })
    }

    /// The type as a noun, with an article unless it is only a name.
    fn phrase(&self) -> String {
        if self.unqualified().is_layer() {
            with_article(&self.noun(false))
        } else {
            self.noun(false)
        }
    }

    fn holds_function(&self) -> bool {
        self.kind == Kind::Function || self.children.iter().any(Self::holds_function)
    }
}

impl Function<'_> {
    /// Several parameters stand between `brackets`, so that an inner list ends plainly.
    fn phrase(self, noun: &str, brackets: [&str; 2]) -> String {
        let mut adjectives = String::new();
        for word in &self.block.words {
            adjectives += &if word.starts_with('&') {
                format!("`{word}`-qualified ")
            } else {
                format!("{word} ")
            };
        }
        let parameters = self.parameters;
        let mut taken = String::from(if parameters.is_empty() { "nothing" } else { "" });
        for (index, parameter) in parameters.iter().enumerate() {
            let joint = if index + 1 == parameters.len() { " and " } else { ", " };
            let pack = if parameter.is_pack() { "a pack, each " } else { "" };
            let ty = parameter.inner().map(Block::phrase).unwrap_or_default();
            taken.extend([if index == 0 { "" } else { joint }, pack, &ty]);
        }
        let is_long =
            parameters.len() > 1 || parameters.first().is_some_and(|only| only.holds_function());
        let [open, close] = if is_long { brackets } else { ["", ""] };
        let result = match self.result {
            result if result.kind == Kind::Absent => String::new(),
            result if result.is_void() => " and returning nothing".into(),
            result => format!(" and returning {}", result.phrase()),
        };
        format!(
            "{adjectives}{noun} taking {open}{taken}{}{result}",
            if result.is_empty() && close == "," { "" } else { close }
        )
    }
}

impl Sheet {
    /// The subject in English.
    pub fn sentence(&self) -> String {
        let Root { subject, head, scopes } = self.root.as_root();
        if let Some(lambda) = subject.as_function() {
            return format!("The kernel is a {}.", lambda.phrase("lambda", ["", ","]));
        }
        let (name, function) = match subject.parts() {
            Parts::Declaration { name, function } if let Some(own) = function.as_function() => {
                (name, own)
            }
            other => {
                return format!(
                    "The kernel is named by {}.",
                    other.inner().unwrap_or(subject).phrase()
                );
            }
        };
        let mut noun: String = subject
            .words
            .iter()
            .filter(|word| is_among(word, "static virtual"))
            .flat_map(|word| [word, " "])
            .collect();
        noun += match Declared::of(&self.root)
            .map(|declared| (declared.special(), declared.in_class))
        {
            Some((Special::Constructor, _)) => "constructor",
            Some((Special::Destructor, _)) => "destructor",
            Some((Special::Conversion, _)) => "conversion",
            Some((_, true)) => "member function",
            _ => "function",
        };
        noun += if head.items().is_empty() { "" } else { " template" };
        let scopes: String = scopes
            .iter()
            .filter(|scope| !scope.text.is_empty())
            .flat_map(|scope| [&scope.text, "::"])
            .collect();
        format!(
            "`{scopes}{}` is {}.",
            name.code(),
            with_article(&function.phrase(&noun, ["", ","]))
        )
    }
}

fn with_article(noun: &str) -> String {
    let is_vowel = noun.starts_with(['a', 'e', 'i', 'o'])
        || noun.starts_with("rvalue")
        || noun.starts_with("un");
    spaced(if is_vowel { "an" } else { "a" }, noun)
}
