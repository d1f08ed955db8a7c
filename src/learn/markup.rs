//! The marks within a lesson's paragraph.

use yew::prelude::*;

use super::elements::{Place, element, link, text};

#[derive(Debug, PartialEq)]
pub enum Inline<'a> {
    Plain(&'a str),
    Code(&'a str),
    /// Bytes of a symbol.
    Bytes(&'a str),
    Stressed(&'a str),
    Rule {
        label: &'a str,
        id: &'a str,
    },
}

pub fn inlines(mut rest: &str) -> Vec<Inline<'_>> {
    let mut inlines = Vec::new();
    while let Some((plain, marked, after)) = first_mark(rest) {
        inlines.extend([Inline::Plain(plain), marked]);
        rest = after;
    }
    inlines.push(Inline::Plain(rest));
    inlines
}

fn first_mark(text: &str) -> Option<(&str, Inline<'_>, &str)> {
    let at = text.find(['`', '{', '*', '['])?;
    let opener = text.as_bytes()[at];
    let closer = match opener {
        b'{' => '}',
        b'[' => ')',
        same => same.into(),
    };
    let (inside, after) = text[at + 1..].split_once(closer)?;
    let marked = match opener {
        b'`' => Inline::Code(inside),
        b'{' => Inline::Bytes(inside),
        b'*' => Inline::Stressed(inside),
        _ => inside.split_once("](").map(|(label, id)| Inline::Rule { label, id })?,
    };
    Some((&text[..at], marked, after))
}

fn marked_up(line: &str) -> Html {
    let draw = |inline| match inline {
        Inline::Plain(plain) => plain.into(),
        Inline::Code(code) => text("code", "", code),
        Inline::Bytes(bytes) => text("code", "bytes", bytes),
        Inline::Stressed(words) => text("em", "", words),
        Inline::Rule { label, id } => link(Place::Rule(id), "", false, &[marked_up(label)]),
    };
    inlines(line).into_iter().map(draw).collect()
}

/// A paragraph, or a list if its lines begin with a dash.
pub fn paragraph(body: &str) -> Html {
    let Some(items) = body.strip_prefix("- ") else { return element("p", "", &[marked_up(body)]) };
    let items: Vec<_> =
        items.split("\n- ").map(|item| element("li", "", &[marked_up(item)])).collect();
    element("ul", "", &items)
}

#[cfg(test)]
mod tests {
    use super::Inline::*;
    use super::*;

    #[test]
    fn marks_inside_code_are_not_marks() {
        assert_eq!(
            inlines("`int*[]` is *a* [{P}](pointer-type)."),
            [
                Plain(""),
                Code("int*[]"),
                Plain(" is "),
                Stressed("a"),
                Plain(" "),
                Rule { label: "{P}", id: "pointer-type" },
                Plain(".")
            ]
        );
    }
}
