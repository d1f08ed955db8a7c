//! Leaves the long lists out of demangled text, and tells where its lists are.

use std::ops::Range;

use super::brackets::{Piece, pieces};
use super::shorten;

/// A list whose items take more characters than this is written as `…`.
pub const WIDEST_LIST: usize = 32;

/// The readable text, with `…` for long template arguments and for the long parameters of a function
/// that is only a scope. Inner lists go first, so `vector<pair<…>>` keeps what it can.
pub fn abridge(text: &str) -> String {
    let text = shorten(text);
    let (mut out, mut starts) = (String::new(), Vec::new());
    for (piece, span) in placed(&text) {
        match piece {
            Piece::Open { .. } => starts.push(out.len() + 1),
            Piece::Close(bracket) => {
                let start = starts.pop().unwrap_or(out.len());
                let is_scope =
                    ["::", " const::", "'::"].iter().any(|own| text[span.end..].starts_with(own));
                if (bracket == '>' || is_scope) && out[start..].chars().count() > WIDEST_LIST {
                    out.replace_range(start.., "…");
                }
            }
            Piece::Text(_) | Piece::Comma => {}
        }
        out.push_str(&text[span]);
    }
    out
}

/// Items between `<` and `>`, or between `(` and `)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Bracketed {
    /// With the brackets.
    pub span: Range<usize>,
    pub items: Vec<Range<usize>>,
}

/// The lists of a text, in the order in which they open. There are none if its brackets do not match.
pub fn lists(text: &str) -> Vec<Bracketed> {
    let mut lists = Vec::new();
    // Each open list, and where its current item began.
    let mut open = Vec::new();
    for (piece, span) in placed(text) {
        match piece {
            Piece::Text(_) => {}
            Piece::Open { width, .. } => {
                open.push((lists.len(), span.end));
                lists.push(Bracketed { span: span.start..span.start + width, items: Vec::new() });
            }
            Piece::Comma | Piece::Close(_) => {
                let Some((list, start)) = open.pop() else { continue };
                if start < span.start {
                    lists[list].items.push(start..span.start);
                }
                if matches!(piece, Piece::Comma) {
                    open.push((list, span.end));
                }
            }
        }
    }
    lists
}

fn placed(text: &str) -> impl Iterator<Item = (Piece<'_>, Range<usize>)> {
    let mut end = 0;
    pieces(text).map(move |piece| {
        let start = end;
        end += match piece {
            Piece::Text(own) => own.len(),
            Piece::Comma if text[start..].starts_with(", ") => 2,
            _ => 1,
        };
        (piece, start..end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inner_lists_go_first_and_a_functions_own_parameters_stay() {
        let long = "first::Alternative, second::Alternative";
        assert_eq!(
            abridge(&format!("f(Box<Pair<{long}>>, {long})")),
            format!("f(Box<Pair<…>>, {long})")
        );
        assert_eq!(abridge(&format!("f({long}) const::x")), "f(…) const::x");
    }

    #[test]
    fn an_operator_opens_no_list() {
        let text = "A<int, B<>>::operator<(char)";
        let items = |list: Bracketed| list.items.into_iter().map(|item| &text[item]).collect();
        let found: Vec<Vec<_>> = lists(text).into_iter().map(items).collect();
        assert_eq!(found, [vec!["int", "B<>"], vec![], vec!["char"]]);
    }
}
