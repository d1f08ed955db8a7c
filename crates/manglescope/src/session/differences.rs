//! The bytes in which one symbol differs from another, in whole pieces.

use std::ops::Range;

use crate::explain::explain;

/// Past this many pairs of pieces, all between the common start and the common end is marked.
const ALIGNED_PAIRS: usize = 1 << 18;

fn pieces(symbol: &str) -> Vec<Range<usize>> {
    let tree = explain(symbol).tree;
    let (mut pending, mut pieces) = (vec![&tree], Vec::new());
    while let Some(node) = pending.pop() {
        pending.extend(node.children.iter().rev());
        pieces.extend(node.children.is_empty().then(|| node.span.clone()));
    }
    pieces
}

/// The pieces of `symbol` that are outside its longest common subsequence with `other`.
pub(super) fn differing_bytes(symbol: &str, other: &str) -> Vec<Range<usize>> {
    let (ours, theirs) = (pieces(symbol), pieces(other));
    let same = |(our, their): &(&Range<usize>, &Range<usize>)| {
        symbol[(*our).clone()] == other[(*their).clone()]
    };
    let start = ours.iter().zip(&theirs).take_while(same).count();
    let end = ours[start..].iter().rev().zip(theirs[start..].iter().rev()).take_while(same).count();
    let (ours, theirs) = (&ours[start..ours.len() - end], &theirs[start..theirs.len() - end]);
    let theirs = if ours.len().saturating_mul(theirs.len()) > ALIGNED_PAIRS { &[] } else { theirs };

    let mut common = vec![vec![0u32; theirs.len() + 1]; ours.len() + 1];
    for i in (0..ours.len()).rev() {
        for j in (0..theirs.len()).rev() {
            common[i][j] = if same(&(&ours[i], &theirs[j])) {
                common[i + 1][j + 1] + 1
            } else {
                common[i + 1][j].max(common[i][j + 1])
            };
        }
    }
    let (mut i, mut j, mut marked) = (0, 0, Vec::<Range<usize>>::new());
    while i < ours.len() {
        if j < theirs.len() && same(&(&ours[i], &theirs[j])) {
            (i, j) = (i + 1, j + 1);
        } else if j < theirs.len() && common[i][j + 1] > common[i + 1][j] {
            j += 1;
        } else {
            match marked.last_mut() {
                Some(last) if last.end == ours[i].start => last.end = ours[i].end,
                _ => marked.push(ours[i].clone()),
            }
            i += 1;
        }
    }
    marked
}

#[cfg(test)]
mod tests {
    use super::differing_bytes;

    #[test]
    fn only_the_pieces_that_differ_are_marked() {
        assert_eq!(differing_bytes("_Z1fu6__bf16iu6__bf16", "_Z1fDF16biDF16b"), [4..12, 13..21]);
        assert_eq!(differing_bytes("_Z1fi", "_Z1fi"), []);
    }
}
