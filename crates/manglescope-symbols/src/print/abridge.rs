//! Leaves the long lists out of demangled text.

use super::brackets::{Piece, placed};
use super::shorten;

/// A list whose items take more characters than this is written as `…`.
pub const WIDEST_LIST: usize = 32;

/// The readable text, with `…` for long template arguments and for the long parameters of a function
/// that is only a scope. Inner lists go first, so `vector<pair<…>>` keeps what it can.
pub fn abridge(text: &str) -> String {
    let text = shorten(text);
    if text.len() <= WIDEST_LIST {
        return text;
    }
    let (mut out, mut starts) = (String::with_capacity(text.len()), Vec::new());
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
}
