//! Positions in text. The engine counts UTF-8 bytes, and the browser UTF-16 units.

use std::ops::Range;

pub fn contains(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// `START-END`, as links and `data-span` attributes have it.
pub fn span_attribute(span: &Range<usize>) -> String {
    format!("{}-{}", span.start, span.end)
}

/// Reads `START-END`.
pub fn parse_span(value: &str) -> Option<Range<usize>> {
    let (start, end) = value.split_once('-')?;
    Some(start.parse().ok()?..end.parse().ok()?)
}

/// The text of a span, moved inside the text and onto whole characters.
pub fn slice<'a>(text: &'a str, span: &Range<usize>) -> &'a str {
    let end = text.floor_char_boundary(span.end);
    &text[text.floor_char_boundary(span.start).min(end)..end]
}

pub fn byte_offset(text: &str, utf16_offset: usize) -> usize {
    let mut units = 0;
    text.find(|character: char| {
        units += character.len_utf16();
        units > utf16_offset
    })
    .unwrap_or(text.len())
}

pub fn utf16_offset(text: &str, byte_offset: usize) -> usize {
    slice(text, &(0..byte_offset)).encode_utf16().count()
}

/// What makes one text of another: all between their common start and their common end.
#[derive(Debug, PartialEq)]
pub struct Splice<'a> {
    pub start: usize,
    pub removed: &'a str,
    pub inserted: &'a str,
}

impl<'a> Splice<'a> {
    pub fn between(old: &'a str, new: &'a str) -> Self {
        let alike = |(a, b): &(u8, u8)| a == b;
        let start = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(alike).count());
        let (old, new) = (&old[start..], &new[start..]);
        let end = old.bytes().rev().zip(new.bytes().rev()).take_while(alike).count();
        let end = old.len() - old.ceil_char_boundary(old.len() - end);
        Self { start, removed: &old[..old.len() - end], inserted: &new[..new.len() - end] }
    }

    /// Where the caret stands after it.
    pub fn end(&self) -> usize {
        self.start + self.inserted.len()
    }

    /// Where a span of the old text is in the new. What is inserted at either edge joins it.
    pub fn moved(&self, span: &Range<usize>) -> Range<usize> {
        let after = |at: usize| at.saturating_sub(self.start + self.removed.len()) + self.end();
        let start = if span.start <= self.start { span.start } else { after(span.start) };
        start..if span.end < self.start { span.end } else { after(span.end) }
    }
}

/// Counts from one.
pub fn line_number(text: &str, offset: usize) -> usize {
    slice(text, &(0..offset)).matches('\n').count() + 1
}

pub fn line_and_column(text: &str, offset: usize) -> String {
    let column = slice(text, &(0..offset)).chars().rev().take_while(|&c| c != '\n').count() + 1;
    format!("Line {}, column {column}", line_number(text, offset))
}

/// The text, cut to about `limit` bytes.
pub fn shortened(text: &str, limit: usize) -> String {
    if text.len() <= limit { text.to_owned() } else { format!("{}…", slice(text, &(0..limit))) }
}

/// The two ends of a text, in about `limit` bytes.
pub fn without_middle(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    shortened(text, limit / 2) + slice(text, &(text.len() - limit / 2..text.len()))
}

/// Whether a character is a letter or a digit. Unicode's tables would be several KB of the module, so past
/// Latin-1's signs all but its general punctuation, such as `…`, counts.
pub fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || character >= '\u{c0}' && !('\u{2000}'..='\u{206f}').contains(&character)
}

/// "1 line", or "2 lines".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text that Markdown shows as it is, on one line.
pub fn markdown_escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>|&~!$@#".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character == '\n' { ' ' } else { character });
    }
    escaped
}

/// The shortest of some spans.
pub fn narrowest<T>(
    items: impl Iterator<Item = T>,
    span: impl Fn(&T) -> &Range<usize>,
) -> Option<T> {
    items.min_by_key(|item| span(item).len())
}

/// Cuts `whole` wherever a mark begins or ends, and gives each piece the marks that cover it.
pub fn pieces(
    whole: Range<usize>,
    marks: &[(Range<usize>, &'static str)],
) -> Vec<(Range<usize>, Vec<&'static str>)> {
    let inside = |span: &Range<usize>| span.start.max(whole.start)..span.end.min(whole.end);
    let marks = marks
        .iter()
        .map(|(span, class)| (inside(span), *class))
        .filter(|(span, _)| !span.is_empty());
    let mut cuts = vec![whole.start, whole.end];
    cuts.extend(marks.clone().flat_map(|(span, _)| [span.start, span.end]));
    cuts.sort_unstable();
    cuts.dedup();
    let mut pieces: Vec<_> = cuts.windows(2).map(|pair| (pair[0]..pair[1], Vec::new())).collect();
    for (span, class) in marks.filter(|(_, class)| !class.is_empty()) {
        let [first, last] = [span.start, span.end].map(|at| cuts.partition_point(|&cut| cut < at));
        pieces[first..last].iter_mut().for_each(|(_, classes)| classes.push(class));
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_convert_past_wide_characters() {
        let text = "é😀x";
        for (bytes, units) in [(0, 0), (2, 1), (6, 3), (7, 4)] {
            assert_eq!(byte_offset(text, units), bytes);
        }
        assert_eq!(line_and_column("a\né😀x", 8), "Line 2, column 3");
    }

    #[test]
    fn a_splice_keeps_to_whole_characters() {
        let splice = Splice::between("aéb", "aèèb");
        assert_eq!(splice, Splice { start: 1, removed: "é", inserted: "èè" });
        assert_eq!(Splice::between("é", "ĩ"), Splice { start: 0, removed: "é", inserted: "ĩ" });
    }

    #[test]
    fn spans_move_with_their_text() {
        let [typed, deleted] = ["int fn(x)", "int (x)"].map(|new| Splice::between("int f(x)", new));
        assert_eq!([0..3, 4..5, 6..7].map(|span| typed.moved(&span)), [0..3, 4..6, 7..8]);
        assert_eq!([0..3, 4..5, 6..7].map(|span| deleted.moved(&span)), [0..3, 4..4, 5..6]);
    }

    #[test]
    fn a_slice_never_splits_a_character_or_leaves_the_text() {
        assert_eq!(slice("aé", &(0..2)), "a");
        assert_eq!(slice("aé", &(1..99)), "é");
    }

    #[test]
    fn overlapping_marks_are_cut_into_pieces() {
        let cut = pieces(0..6, &[(1..4, "a"), (3..9, "b")]);
        assert_eq!(
            cut,
            [(0..1, vec![]), (1..3, vec!["a"]), (3..4, vec!["a", "b"]), (4..6, vec!["b"])]
        );
    }
}
