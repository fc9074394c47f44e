//! Counting a large neighbourhood with a few additions, by a generalised summed-area table.
//!
//! A cell is the difference of two running (prefix) sums. A weighted count of cells is therefore
//! also a weighted count of running sums, whose factors are the differences between neighbouring
//! weights, and those are zero wherever the weights do not change. Summing along the rows and then
//! down the columns leaves only the four corners of a square. Summing along the diagonals does the
//! same for a diamond or a hexagon.

/// The directions in which further running sums can be taken after those along the rows, as steps
/// to the right and down.
const DIRECTIONS: [(i64, i64); 5] = [(0, 1), (1, 1), (-1, 1), (0, 1), (0, 2)];

/// The margin around a table of weights. It exceeds the total of all the [`DIRECTIONS`] along
/// either axis, so that no difference falls outside the table.
const MARGIN: i64 = 8;

/// The cost of one running sum, as the number of terms that take about as long.
const TERMS_PER_DIRECTION: usize = 3;

pub(crate) struct Sums {
    /// The directions of the running sums to take, in order, after those along the rows.
    pub directions: Vec<(i64, i64)>,
    /// The terms of a cell's count, each an offset and a factor. The count is the total of each
    /// factor times the running sum at its offset from the cell.
    pub terms: Vec<((i64, i64), i32)>,
}

impl Sums {
    /// Finds the cheapest way to count with these weights, which must be 0 beyond `reach`.
    pub(super) fn new(reach: i64, weight: impl Fn(i64, i64) -> i32) -> Self {
        let (half, side) = (reach + MARGIN, 2 * (reach + MARGIN) + 1);
        let place = |index: usize| (index as i64 % side - half, index as i64 / side - half);
        let weights = (0..(side * side) as usize).map(|index| {
            let (x, y) = place(index);
            weight(x, y)
        });
        let along_rows = differences(&Vec::from_iter(weights), 1);
        let (_, directions, factors) = cheapest(along_rows, side, &DIRECTIONS);
        let terms = factors.into_iter().enumerate().filter(|&(_, factor)| factor != 0);
        Self { directions, terms: terms.map(|(index, factor)| (place(index), factor)).collect() }
    }
}

fn differences(weights: &[i32], step: usize) -> Vec<i32> {
    let mut differences = weights.to_vec();
    differences.iter_mut().zip(&weights[step..]).for_each(|(weight, next)| *weight -= next);
    differences
}

/// Searches every subset of `directions` for the cheapest. Returns its cost, its directions and the
/// factors that remain.
fn cheapest(
    factors: Vec<i32>,
    side: i64,
    directions: &[(i64, i64)],
) -> (usize, Vec<(i64, i64)>, Vec<i32>) {
    let Some((&(x, y), others)) = directions.split_first() else {
        return (factors.iter().filter(|&&factor| factor != 0).count(), Vec::new(), factors);
    };
    let mut with = cheapest(differences(&factors, (y * side + x) as usize), side, others);
    with.0 += TERMS_PER_DIRECTION;
    with.1.push((x, y));
    let without = cheapest(factors, side, others);
    if with.0 < without.0 { with } else { without }
}

#[cfg(test)]
#[test]
fn the_usual_neighbourhoods_cost_no_more_at_a_longer_range() {
    for letter in ["M", "N", "H", "X", "+"] {
        let terms = [50, 200].map(|range| {
            let rule = super::RangeRule::parse(&format!("R{range},C0,S2,B3,N{letter}")).unwrap();
            rule.sums(0).terms.len()
        });
        assert!(terms[0] == terms[1] && terms[0] < 40, "{letter}: {terms:?}");
    }
}
