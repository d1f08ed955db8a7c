//! One stable sort for every type of item and key. Each use of the standard library's own is
//! compiled anew, and adds some 5 KB to the page's engine.

use std::cmp::Ordering;

/// The same as the slice's `sort_by_cached_key`.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keys: Vec<_> = items.iter().map(key).collect();
    rearrange(items, order(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
}

/// The same as the slice's `sort_by`.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    rearrange(items, order);
}

/// For each place, the index of the item that goes there.
#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<_> = (0..count).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

fn rearrange<T>(items: &mut [T], mut order: Vec<usize>) {
    for start in 0..items.len() {
        // Follows one cycle of the permutation, and marks each place as done.
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place], place);
            if source == start || source == place {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #[test]
        fn it_sorts_as_the_standard_library_does(mut items: Vec<(bool, u8)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.1 / 16);
            super::sort_by_key(&mut items, |item| item.1 / 16);
            proptest::prop_assert_eq!(items, expected);
        }
    }
}
