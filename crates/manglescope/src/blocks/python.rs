//! From a Numba signature to blocks.

use super::{Block, Kind, NESTING, is_among};
use crate::numba::Piece;

fn block(kind: Kind, text: &str, children: Vec<Block>, piece: Piece) -> Block {
    Block { anchor: piece.span(), ..Block::new(kind, text, children) }
}

/// signature: name `(` type , … `)` setting*, on the line that starts at a byte
pub(super) fn signature(source: &str, start: usize) -> Option<Block> {
    let line = Piece::whole(source).split('\n').find(|line| line.span().start == start)?;
    let (name, parameters, tail) = line.call().ok()?;
    let parts =
        name.split('.').map(|part| block(Kind::Name, part.text, Vec::new(), part)).collect();
    let mut function = vec![Block::default()];
    for parameter in parameters.list().ok()? {
        function.push(block(Kind::Parameter, "", vec![item(parameter, 0)], parameter));
    }
    let children = vec![
        block(Kind::Nested, ".", parts, name),
        block(Kind::Function, "", function, parameters),
    ];
    let mut signature = block(Kind::Signature, "", children, line);
    signature.anchor.end = source[..tail.span().start].trim_end().len();
    for word in tail.cut(b' ').ok()?.into_iter().take_while(|word| !word.text.starts_with('#')) {
        if !word.text.is_empty() {
            signature.words.push(word.text.to_owned());
            signature.anchor.end = word.span().end;
        }
    }
    Some(signature)
}

/// A text that is one type or value, and nothing else.
pub(super) fn whole_item(text: &str) -> Option<Block> {
    let piece = Piece::whole(text);
    matches!(piece.list().ok()?[..], [only] if only.text == piece.text).then(|| item(piece, 0))
}

/// Most types are mangled as the text that they are, so one that would be respelled is left whole.
fn item(piece: Piece, depth: usize) -> Block {
    let text = piece.text;
    let is_value = text
        .starts_with(|first: char| first.is_ascii_digit() || "'\"(-".contains(first))
        || is_among(text, "C F A True False");
    if is_value {
        return block(Kind::Value, text, Vec::new(), piece);
    }
    let parted = if depth < NESTING { parted(piece, depth + 1) } else { None };
    parted
        .filter(|parted| parted.code() == text)
        .unwrap_or_else(|| block(Kind::Name, text, Vec::new(), piece))
}

fn parted(piece: Piece, depth: usize) -> Option<Block> {
    if let Some(pointee) = piece.text.strip_suffix('*') {
        return Some(block(
            Kind::Pointer,
            "*",
            vec![item(piece.part(0..pointee.len()), depth)],
            piece,
        ));
    }
    let (head, inner, tail) = piece.call().ok()?;
    let items = match inner.rsplit_once(" x ").filter(|_| head.text.ends_with("UniTuple")) {
        Some((element, count)) => vec![element, count],
        None => inner.list().ok()?,
    };
    let children: Vec<_> = items.into_iter().map(|inner| item(inner, depth)).collect();
    let mut call = block(Kind::Call, head.text, children, piece);
    call.kept.after = tail.text.to_owned();
    (!call.children.is_empty()).then_some(call)
}
