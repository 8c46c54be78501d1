//! Sorting. The standard library compiles several kilobytes for each type and order, which a [compact](IS_COMPACT)
//! build avoids: it has one sort, of indices.

use std::cmp::Ordering;

use super::compact::IS_COMPACT;

#[inline(always)]
pub(crate) fn stable<T>(values: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if IS_COMPACT { through_indices(values, compare) } else { values.sort_by(compare) }
}

#[inline(always)]
pub(crate) fn unstable<T>(values: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if IS_COMPACT { through_indices(values, compare) } else { values.sort_unstable_by(compare) }
}

#[inline(always)]
pub(crate) fn unstable_by_key<T, K: Ord>(values: &mut [T], key: impl Fn(&T) -> K) {
    if IS_COMPACT {
        through_indices(values, |a, b| key(a).cmp(&key(b)))
    } else {
        values.sort_unstable_by_key(key)
    }
}

fn through_indices<T>(values: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut order = sorted_indices(values.len(), &|a, b| compare(&values[a], &values[b]));
    // `order` is a permutation. Each of its cycles is walked once, and leaves its places pointing at themselves.
    for first in 0..order.len() {
        let mut place = first;
        while order[place] != first {
            let next = std::mem::replace(&mut order[place], place);
            values.swap(place, next);
            place = next;
        }
        order[place] = place;
    }
}

#[inline(never)]
fn sorted_indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorting_through_indices_is_stable() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in 0..100 {
            let mut values: Vec<(u8, usize)> = (0..len).map(|place| (random.u8(..9), place)).collect();
            let mut expected = values.clone();
            expected.sort();
            super::through_indices(&mut values, |a, b| a.0.cmp(&b.0));
            assert_eq!(values, expected);
        }
    }
}
