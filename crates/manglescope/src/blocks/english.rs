//! Blocks in words, as cdecl reads a declaration aloud. Code stands between backticks.

use super::rules::{Declared, Special};
use super::write::spaced;
use super::{ADDRESS_SPACE, Block, Kind, Sheet, is_among};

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
        let Some(inner) = self.children.first().filter(|_| self.is_layer()) else {
            return if self.kind == Kind::Ellipsis {
                "any further arguments".into()
            } else {
                format!("`{}`", self.code())
            };
        };
        let second = self.children.get(1).map(Self::code).unwrap_or_default();
        let rest = match self.kind {
            Kind::Qualifier => return spaced(self.text.trim_matches('_'), &inner.noun(is_plural)),
            Kind::Attribute if self.is_qualifier() => {
                return format!("{} in address space {second}", inner.noun(is_plural));
            }
            Kind::Function => {
                let noun = if is_plural { "functions" } else { "function" };
                return self.function_phrase(noun, ["(", ")"]);
            }
            Kind::Pointer if is_plural => inner.noun(true),
            Kind::Pointer => inner.phrase(),
            Kind::MemberPointer => format!(
                "`{second}` that {} {}",
                if is_plural { "are each" } else { "is" },
                inner.phrase()
            ),
            _ => spaced(&spaced(&second, self.unit()), &inner.noun(second != "1")),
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

    /// Several parameters stand between `brackets`, so that an inner list ends plainly.
    fn function_phrase(&self, noun: &str, brackets: [&str; 2]) -> String {
        let mut adjectives = String::new();
        for word in &self.words {
            adjectives += &if word.starts_with('&') {
                format!("`{word}`-qualified ")
            } else {
                format!("{word} ")
            };
        }
        let parameters = &self.children[1..];
        let mut taken = String::from(if parameters.is_empty() { "nothing" } else { "" });
        for (index, parameter) in parameters.iter().enumerate() {
            let joint = if index + 1 == parameters.len() { " and " } else { ", " };
            taken.extend([if index == 0 { "" } else { joint }, &parameter.children[0].phrase()]);
        }
        let is_long =
            parameters.len() > 1 || parameters.first().is_some_and(|only| only.holds_function());
        let [open, close] = if is_long { brackets } else { ["", ""] };
        let result = match &self.children[0] {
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
        let subject = &self.root.children[0];
        let [name, function] = match (subject.kind, &subject.children[..]) {
            (Kind::Declaration | Kind::Signature, [name, function]) => [name, function],
            (Kind::Function, _) => {
                return format!(
                    "The kernel is a {}.",
                    subject.function_phrase("lambda", ["", ","])
                );
            }
            _ => return format!("The kernel is named by {}.", subject.children[0].phrase()),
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
        noun += if self.root.children[1].children.is_empty() { "" } else { " template" };
        let scopes: String = self.root.children[2..]
            .iter()
            .filter(|scope| !scope.text.is_empty())
            .flat_map(|scope| [&scope.text, "::"])
            .collect();
        format!(
            "`{scopes}{}` is {}.",
            name.code(),
            with_article(&function.function_phrase(&noun, ["", ","]))
        )
    }
}

fn with_article(noun: &str) -> String {
    let is_vowel = noun.starts_with(['a', 'e', 'i', 'o'])
        || noun.starts_with("rvalue")
        || noun.starts_with("un");
    spaced(if is_vowel { "an" } else { "a" }, noun)
}
