//! Text with marks in it. Whatever it holds stays text.

use std::ops::Range;

use yew::prelude::*;

use crate::text::{is_in_word, pieces, slice, span_attribute, without_middle};

/// More than this would not fit on a phone's line.
const UNBROKEN_BYTES: usize = 36;

/// A sentence with code between backticks.
pub fn prose(text: &str) -> Html {
    sentence(text, usize::MAX)
}

/// The same, with the middle of any long name left out.
pub fn abridged(text: &str) -> Html {
    sentence(text, 56)
}

fn sentence(text: &str, code_bytes: usize) -> Html {
    // MSVC's own names hold lone backticks, as in "`vftable'": those must stay visible.
    let mut parts = Vec::new();
    let mut rest = text;
    while let Some((before, code, after)) = split_at_code(rest) {
        // The style sheet gives a sentence its capital, unless it begins with code.
        let is_lead = parts.is_empty() && before.is_empty();
        // A browser would break a line after a flag's dash.
        let is_flag = code.starts_with(['-', '/']) && code.len() <= UNBROKEN_BYTES;
        let class = classes!(is_lead.then_some("lead"), is_flag.then_some("flag"));
        let title = (code.len() > code_bytes).then(|| code.to_owned());
        let code = html! { <code {class} {title}>{without_middle(code, code_bytes)}</code> };
        parts.extend([Html::from(before), code]);
        rest = after;
    }
    parts.push(rest.into());
    parts.into_iter().collect()
}

fn split_at_code(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('`')?;
    let closes = |&(at, _): &(usize, &str)| {
        let next = rest[at + 1..].chars().next();
        at > 0 && !next.is_some_and(is_in_word)
    };
    let (end, _) = rest.match_indices('`').find(closes)?;
    Some((before, &rest[..end], &rest[end + 1..]))
}

/// A part of a text, cut at the marks. Each piece has their classes and its own `data-span`.
pub fn marked(text: &str, part: Range<usize>, marks: &[(Range<usize>, &'static str)]) -> Html {
    let piece = |(span, classes): (Range<usize>, Vec<&str>)| html! { <span class={classes.join(" ")} data-span={span_attribute(&span)}>{slice(text, &span)}</span> };
    pieces(part, marks).into_iter().map(piece).collect()
}

/// A text with the bytes marked in which it differs from another.
pub fn differing(text: &str, spans: &[Range<usize>]) -> Html {
    let marks: Vec<_> = spans.iter().map(|span| (span.clone(), "differs")).collect();
    let piece = |(span, classes): (Range<usize>, Vec<&str>)| {
        if classes.is_empty() {
            slice(text, &span).into()
        } else {
            html! { <mark>{slice(text, &span)}</mark> }
        }
    };
    pieces(0..text.len(), &marks).into_iter().map(piece).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Good,
    Note,
    Warning,
    Error,
}

/// A message in a box, with a sign that does not depend on colour.
pub fn callout(tone: Tone, content: Html) -> Html {
    let class = match tone {
        Tone::Good => "callout good",
        Tone::Note => "callout note",
        Tone::Warning => "callout warning",
        Tone::Error => "callout error",
    };
    html! { <div {class}><div>{content}</div></div> }
}

/// An engine message, which begins in lower case, as a sentence in a box.
pub fn message(tone: Tone, text: &str) -> Html {
    callout(tone, html! { <p class="sentence">{prose(text)}</p> })
}

/// An error, after the place where it is.
pub fn located(place: &str, text: &str) -> Html {
    callout(
        Tone::Error,
        html! { <p data-testid="error"><strong>{format!("{place}: ")}</strong>{prose(text)}</p> },
    )
}

/// A titled card, with controls beside the title.
pub fn panel(class: &'static str, title: &str, controls: Html, body: Html) -> Html {
    html! { <section class={classes!("panel", class)}><header><h2>{title}</h2>{controls}</header>{body}</section> }
}

#[cfg(test)]
mod tests {
    use super::split_at_code;

    #[test]
    fn code_may_hold_the_backticks_of_msvc_names() {
        assert_eq!(split_at_code("is `A::`vftable'`."), Some(("is ", "A::`vftable'", ".")));
        assert_eq!(split_at_code("the `vftable' of A"), None);
    }
}
