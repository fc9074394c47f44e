//! Splitting a pseudo-object, which is a group of independent objects that lie close enough to look
//! like one.
//!
//! An island may need a neighbour to prevent a birth, where either of two neighbours would do. The
//! other neighbour is then an object of its own, which can only be found by trying each way to
//! group the islands. Objects that one collision left are split here too, however far apart they are.

use rustc_hash::FxHashMap;

use super::{
    sets::{Label, Sets},
    shape::{Repeat, Shape},
};
use crate::{
    Cell,
    engine::sparse::SparseStepper,
    rule::{LifeLike, RING},
};

/// An object with more islands than this, or with more cells over all its phases, is left whole.
const MAX_ISLANDS: usize = 12;
const MAX_CELLS: u64 = 1 << 16;

/// An empty cell that stays empty. It holds the parity of its generation, and the label of each
/// live neighbour with that neighbour's bit of the ring.
type Gap = (usize, Vec<(Label, usize)>);

/// Splits `shape` into as many parts as possible that each behave the same when alone. Returns
/// `None` if it cannot be split. `rule` must be the stepper's rule, and have two states.
pub(super) fn split(
    shape: &Shape,
    (rule, stepper): (LifeLike, &SparseStepper),
    generation: u64,
    Repeat { period, shift }: Repeat,
) -> Option<Vec<Vec<(Cell, u8)>>> {
    if shape.0.len() as u64 * period > MAX_CELLS {
        return None;
    }
    // Each live cell of each phase has a label. The first phase comes again at the end.
    let (mut phases, mut cells, mut count) = (Vec::new(), shape.0.clone(), 0);
    for later in 0..period {
        phases.push(FxHashMap::from_iter(cells.iter().map(|&(cell, _)| cell).zip(count..)));
        count += cells.len() as Label;
        cells = stepper.next_generation(generation.wrapping_add(later), &cells);
    }
    phases.push(
        phases[0].iter().map(|(cell, &label)| (cell.offset(shift[0], shift[1]), label)).collect(),
    );

    let (mut islands, mut gaps) = (Sets::new(count as usize), Vec::<Gap>::new());
    for (later, pair) in phases.windows(2).enumerate() {
        let mut around = FxHashMap::<Cell, Vec<_>>::default();
        for (&cell, &label) in &pair[0] {
            around.entry(cell).or_default().push((label, 0));
            for (bit, (x, y)) in RING.into_iter().enumerate() {
                around.entry(cell.offset(-x, -y)).or_default().push((label, 1 << bit));
            }
        }
        for (cell, near) in around {
            let own = [&pair[0], &pair[1]].map(|phase| phase.get(&cell).copied());
            for own in own.into_iter().flatten() {
                near.iter().for_each(|&(label, _)| islands.join(own, label));
            }
            gaps.extend(
                (own == [None; 2]).then_some(((generation as usize % 2 + later) % 2, near)),
            );
        }
    }
    let gaps: Vec<_> =
        gaps.into_iter().filter(|gap| roots_of(gap, &mut islands).len() > 1).collect();

    let tables = rule.tables();
    let gives_birth = |(parity, near): &Gap, is_in: &mut dyn FnMut(Label) -> bool| {
        tables[*parity][near.iter().filter(|near| is_in(near.0)).map(|near| near.1).sum::<usize>()]
    };
    // Where only two islands meet and one needs the other to prevent a birth, there is no choice,
    // so they are joined at once.
    while let Some([one, other]) = gaps.iter().find_map(|gap| {
        let pair = <[Label; 2]>::try_from(roots_of(gap, &mut islands)).ok()?;
        let is_needy = |&root: &Label| gives_birth(gap, &mut |label| islands.root(label) == root);
        pair.iter().any(is_needy).then_some(pair)
    }) {
        islands.join(one, other);
    }

    let mut roots = Vec::new();
    for root in (0..count).map(|label| islands.root(label)) {
        roots.extend((!roots.contains(&root)).then_some(root));
    }
    if !(2..=MAX_ISLANDS).contains(&roots.len()) {
        return None;
    }
    let mut bit_of = |label| {
        let root = islands.root(label);
        1 << roots.iter().position(|&other| other == root).unwrap_or(0)
    };
    let bits: Vec<usize> = (0..count).map(&mut bit_of).collect();
    let stands_alone = |group: usize| {
        !gaps.iter().any(|gap| gives_birth(gap, &mut |label| bits[label as usize] & group != 0))
    };
    let groups = finest_partition(roots.len(), stands_alone);
    let cells_of = |group: usize| {
        let members = shape.0.iter().zip(&bits).filter(|&(_, bit)| bit & group != 0);
        members.map(|(&cell, _)| cell).collect()
    };
    (groups.len() > 1).then(|| groups.into_iter().map(cells_of).collect())
}

fn roots_of((_, near): &Gap, islands: &mut Sets) -> Vec<Label> {
    let mut roots: Vec<_> = near.iter().map(|&(label, _)| islands.root(label)).collect();
    roots.sort_unstable();
    roots.dedup();
    roots
}

/// Partitions `count` items into as many groups as possible, such that every group passes
/// `is_allowed`. A group is a bit set of items.
fn finest_partition(count: usize, is_allowed: impl Fn(usize) -> bool) -> Vec<usize> {
    let is_allowed: Vec<_> = (0..1 << count).map(is_allowed).collect();
    // This is dynamic programming over subsets. For each set that can be partitioned, `best` holds
    // the greatest number of groups and one of those groups.
    let mut best = vec![Some((0, 0))];
    for set in 1..1_usize << count {
        let subsets = std::iter::successors(Some(set), |subset| {
            Some((subset - 1) & set).filter(|&next| next > 0)
        });
        let allowed = subsets.filter(|&group| is_allowed[group]);
        best.push(allowed.filter_map(|group| Some((best[set ^ group]?.0 + 1, group))).max());
    }
    let (mut left, mut groups) = ((1 << count) - 1, Vec::new());
    while let Some((1.., group)) = best[left] {
        groups.push(group);
        left ^= group;
    }
    groups
}
