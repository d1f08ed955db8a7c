//! From blocks to text.

use super::view::Function;
use super::{Block, Kind, Parts, is_convention};

impl Block {
    /// The block as source text.
    pub fn code(&self) -> String {
        let Self { text, kept, .. } = self;
        match self.parts() {
            Parts::Name { arguments } if arguments.len() > 0 => {
                let space = if text.ends_with('<') { " " } else { "" };
                format!("{text}{space}<{}>", list(arguments, ", "))
            }
            Parts::Nested { parts } => list(parts, text),
            Parts::Call { arguments } => {
                let separator = if text.ends_with("UniTuple") { " x " } else { ", " };
                format!("{text}({}){}", list(arguments, separator), kept.after)
            }
            Parts::Parameter { ty } => {
                kept.spelling.clone().unwrap_or_else(|| ty.around(text.clone())) + &kept.after
            }
            Parts::Conversion { ty } => spaced(text, &ty.code()),
            Parts::Declaration { name, function } if self.kind == Kind::Signature => {
                spaced(&(name.code() + &function.code()), &self.words.join(" "))
            }
            Parts::Declaration { name, function } => {
                spaced(&self.words.join(" "), &function.around(name.code()))
            }
            Parts::Head { parameters } if parameters.len() > 0 => {
                format!("template <{}>{}", list(parameters, ", "), kept.after)
            }
            Parts::TemplateParameter { default: Some(default) } => {
                format!("{text} = {}", default.code())
            }
            _ if self.is_layer() => self.around(String::new()),
            _ => text.clone(),
        }
    }

    /// Declares `inner`, which is a name or part of a declarator, to have this type.
    fn around(&self, inner: String) -> String {
        let qualifiers = self.qualifiers().map(Self::modifier).collect::<Vec<_>>().join(" ");
        let core = self.unqualified();
        if let Some(function) = core.as_function() {
            return function.around(spaced(core.convention().unwrap_or_default(), &inner));
        }
        let base = match core.parts() {
            Parts::Pointer { pointee } => return pointee.behind(&core.text, &qualifiers, &inner),
            Parts::MemberPointer { member, class } => {
                return member.behind(&(class.code() + "::*"), &qualifiers, &inner);
            }
            Parts::Array { element, bound } => {
                return element.around(format!("{inner}[{}]", bound.text));
            }
            Parts::Attribute { ty, .. } => spaced(&ty.code(), &core.modifier()),
            _ => core.code(),
        };
        let base = spaced(&qualifiers, &base);
        if inner.starts_with(['*', '&', '[', '.']) { base + &inner } else { spaced(&base, &inner) }
    }

    fn modifier(&self) -> String {
        match self.parts() {
            Parts::Attribute { value, .. } => {
                format!("__attribute__(({}({})))", self.text, value.text)
            }
            _ => self.text.clone(),
        }
    }

    /// Declares `inner` to point or refer to this type, by a sign such as `*`.
    fn behind(&self, sign: &str, qualifiers: &str, inner: &str) -> String {
        let is_passed = |own: &&Self| {
            own.is_qualifier() || matches!(own.kind, Kind::Pointer | Kind::MemberPointer)
        };
        let end = self.layers().find(|own| !is_passed(own)).unwrap_or(self);
        // `int* p`, but `int (*p)[4]`.
        let is_tight = matches!(end.kind, Kind::Array | Kind::Function) && qualifiers.is_empty();
        let sign = spaced(sign, qualifiers);
        let inner = if is_tight || inner.starts_with(['*', '&', '[', '.']) {
            sign + inner
        } else {
            spaced(&sign, inner)
        };
        match self.as_function() {
            Some(function) => function
                .around(format!("({})", spaced(self.convention().unwrap_or_default(), &inner))),
            None if self.kind == Kind::Array => self.around(format!("({inner})")),
            None => self.around(inner),
        }
    }
}

impl Function<'_> {
    fn around(self, inner: String) -> String {
        let Self { block: Block { kept, words, .. }, result, parameters } = self;
        let mut text = inner + "(";
        let mut gaps = kept.gaps.iter();
        let (mut usual_gap, mut remark) = (" ", "");
        let is_break = |gap: &&String| gap.trim().is_empty() && gap.contains('\n');
        let line_break = kept.gaps.iter().rfind(is_break).map_or("\n  ", String::as_str);
        // A remark needs the end of its line.
        let after = |remark: &str, gap: &str| match gap.trim_start_matches([' ', '\t', '\r']) {
            rest if remark.is_empty() || rest.starts_with('\n') => [remark, gap].concat(),
            rest => [remark, line_break, rest].concat(),
        };
        for (index, parameter) in parameters.iter().enumerate() {
            let gap = gaps.next().map_or(if index == 0 { "" } else { usual_gap }, String::as_str);
            if gap.trim().is_empty() && !gap.is_empty() {
                usual_gap = gap;
            }
            let comma = if index == 0 { "" } else { "," };
            text.extend([comma, &after(remark, gap), &parameter.kept.before, &parameter.code()]);
            remark = &parameter.kept.remark;
        }
        let mut end: String =
            gaps.filter(|gap| !gap.trim().is_empty()).map(String::as_str).collect();
        if !remark.is_empty() {
            end += &kept.closing;
        }
        text += &after(remark, &end);
        text.extend([if parameters.is_empty() { &kept.after } else { "" }, ")"]);
        for word in words.iter().filter(|word| !is_convention(word)) {
            text = spaced(&text, word);
        }
        if kept.trailing_result && result.kind != Kind::Absent {
            return format!("auto {text} -> {}", result.code());
        }
        result.around(text)
    }
}

fn list(blocks: std::slice::Iter<Block>, separator: &str) -> String {
    blocks.map(Block::code).collect::<Vec<_>>().join(separator)
}

/// Two texts, with a space between them unless one is empty.
pub(super) fn spaced(first: &str, second: &str) -> String {
    [first, if first.is_empty() || second.is_empty() { "" } else { " " }, second].concat()
}
