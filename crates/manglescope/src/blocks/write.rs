//! From blocks to text.

use super::{Block, Kind, is_convention};

impl Block {
    /// The block as source text.
    pub fn code(&self) -> String {
        let Self { text, children, kept, .. } = self;
        match self.kind {
            Kind::Name if !children.is_empty() => {
                let space = if text.ends_with('<') { " " } else { "" };
                format!("{text}{space}<{}>", list(children, ", "))
            }
            Kind::Nested => list(children, text),
            Kind::Call => {
                let separator = if text.ends_with("UniTuple") { " x " } else { ", " };
                format!("{text}({}){}", list(children, separator), kept.after)
            }
            Kind::Parameter => {
                kept.spelling.clone().unwrap_or_else(|| children[0].around(text.clone()))
                    + &kept.after
            }
            Kind::Conversion => spaced(text, &children[0].code()),
            Kind::Declaration => {
                spaced(&self.words.join(" "), &children[1].around(children[0].code()))
            }
            Kind::Signature => {
                spaced(&(children[0].code() + &children[1].code()), &self.words.join(" "))
            }
            Kind::Head if !children.is_empty() => {
                format!("template <{}>{}", list(children, ", "), kept.after)
            }
            Kind::TemplateParameter if !children.is_empty() => {
                format!("{text} = {}", children[0].code())
            }
            _ if self.is_layer() => self.around(String::new()),
            _ => text.clone(),
        }
    }

    /// Declares `inner`, which is a name or part of a declarator, to have this type.
    fn around(&self, inner: String) -> String {
        let (mut core, mut qualifiers) = (self, String::new());
        while core.is_qualifier() {
            qualifiers = spaced(&qualifiers, &core.modifier());
            core = &core.children[0];
        }
        let base = match core.kind {
            Kind::Pointer | Kind::MemberPointer => return core.around_pointer(&qualifiers, &inner),
            Kind::Array => {
                return core.children[0].around(format!("{inner}[{}]", core.children[1].text));
            }
            Kind::Function => {
                return core.around_function(spaced(core.convention().unwrap_or_default(), &inner));
            }
            Kind::Attribute => spaced(&core.children[0].code(), &core.modifier()),
            _ => core.code(),
        };
        let base = spaced(&qualifiers, &base);
        if inner.starts_with(['*', '&', '[', '.']) { base + &inner } else { spaced(&base, &inner) }
    }

    fn modifier(&self) -> String {
        match self.children.get(1) {
            Some(value) => format!("__attribute__(({}({})))", self.text, value.text),
            None => self.text.clone(),
        }
    }

    fn around_pointer(&self, qualifiers: &str, inner: &str) -> String {
        let sign = self.children.get(1).map_or(self.text.clone(), |class| class.code() + "::*");
        let mut end = self;
        while matches!(end.kind, Kind::Pointer | Kind::MemberPointer) {
            end = end.children[0].unqualified();
        }
        // `int* p`, but `int (*p)[4]`.
        let is_tight = matches!(end.kind, Kind::Array | Kind::Function) && qualifiers.is_empty();
        let sign = spaced(&sign, qualifiers);
        let inner = if is_tight || inner.starts_with(['*', '&', '[', '.']) {
            sign + inner
        } else {
            spaced(&sign, inner)
        };
        let pointee = &self.children[0];
        match pointee.kind {
            Kind::Function => pointee.around_function(format!(
                "({})",
                spaced(pointee.convention().unwrap_or_default(), &inner)
            )),
            Kind::Array => pointee.around(format!("({inner})")),
            _ => pointee.around(inner),
        }
    }

    fn around_function(&self, inner: String) -> String {
        let (result, parameters) = (&self.children[0], &self.children[1..]);
        let mut text = inner + "(";
        let mut gaps = self.kept.gaps.iter();
        let (mut usual_gap, mut remark) = (" ", "");
        let is_break = |gap: &&String| gap.trim().is_empty() && gap.contains('\n');
        let line_break = self.kept.gaps.iter().rfind(is_break).map_or("\n  ", String::as_str);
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
            end += &self.kept.closing;
        }
        text += &after(remark, &end);
        text.extend([if parameters.is_empty() { &self.kept.after } else { "" }, ")"]);
        for word in self.words.iter().filter(|word| !is_convention(word)) {
            text = spaced(&text, word);
        }
        if self.kept.trailing_result && result.kind != Kind::Absent {
            return format!("auto {text} -> {}", result.code());
        }
        result.around(text)
    }
}

fn list(blocks: &[Block], separator: &str) -> String {
    blocks.iter().map(Block::code).collect::<Vec<_>>().join(separator)
}

/// Two texts, with a space between them unless one is empty.
pub(super) fn spaced(first: &str, second: &str) -> String {
    [first, if first.is_empty() || second.is_empty() { "" } else { " " }, second].concat()
}
