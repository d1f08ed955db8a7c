//! Tells where the lists of demangled text are.

use std::ops::Range;

use super::brackets::{Piece, placed};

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_operator_opens_no_list() {
        let text = "A<int, B<>>::operator<(char)";
        let items = |list: Bracketed| list.items.into_iter().map(|item| &text[item]).collect();
        let found: Vec<Vec<_>> = lists(text).into_iter().map(items).collect();
        assert_eq!(found, [vec!["int", "B<>"], vec![], vec!["char"]]);
    }
}
