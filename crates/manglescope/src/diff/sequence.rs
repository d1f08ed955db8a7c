//! Matches the items of two lists.

/// Beyond this many pairs of items, lists are matched by position.
const PAIRS: usize = 250_000;

/// Matches the items of two lists in order, for the greatest total `likeness`. An item left over
/// is paired with `None`.
pub(super) fn pair_up(
    [rows, columns]: [usize; 2],
    likeness: &mut dyn FnMut(usize, usize) -> u32,
) -> Vec<[Option<usize>; 2]> {
    if rows * columns > PAIRS {
        return (0..rows.max(columns))
            .map(|at| [rows, columns].map(|length| (at < length).then_some(at)))
            .collect();
    }
    // `best[i][j]` is the greatest total for the items from `i` and `j` on.
    let mut best = vec![vec![0; columns + 1]; rows + 1];
    for i in (0..rows).rev() {
        for j in (0..columns).rev() {
            best[i][j] =
                (best[i + 1][j + 1] + likeness(i, j)).max(best[i + 1][j]).max(best[i][j + 1]);
        }
    }
    let (mut i, mut j, mut pairs) = (0, 0, Vec::new());
    while i < rows || j < columns {
        let both = i < rows && j < columns && best[i][j] == best[i + 1][j + 1] + likeness(i, j);
        let first = both || i < rows && (j == columns || best[i][j] == best[i + 1][j]);
        let pair = [first.then_some(i), (both || !first).then_some(j)];
        (i, j) = (i + usize::from(pair[0].is_some()), j + usize::from(pair[1].is_some()));
        pairs.push(pair);
    }
    pairs
}
