//! The rules of the duel, one cell at a time.

use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Referee {
    /// The state of each live cell.
    pub cells: BTreeMap<[i64; 2], u8>,
    pub moves: u64,
}

impl Referee {
    /// The winner's state, or 0 for a draw, once the duel is over.
    pub fn winner(&self) -> Option<u8> {
        let [one, two] = [1, 2].map(|state| self.cells.values().filter(|&&it| it == state).count());
        let winner = if one > two { 1 } else { 2 * u8::from(two > one) };
        (one == 0 || two == 0 || self.moves == 100).then_some(winner)
    }

    /// The duel after the move that changes these cells, or `None` if that is illegal.
    pub fn after(&self, changed: &[[i64; 2]]) -> Option<Self> {
        let (own, mut cells) = (1 + (self.moves % 2) as u8, self.cells.clone());
        let is_on_board = |&[x, y]: &[i64; 2]| (-9..9).contains(&x) && (-8..8).contains(&y);
        let is_legal = match *changed {
            [] => true,
            [killed] => cells.remove(&killed).is_some(),
            [born, one, other] => {
                !cells.contains_key(&born)
                    && [one, other].iter().all(|given| cells.remove(given) == Some(own))
                    && cells.insert(born, own).is_none()
            }
            _ => false,
        };
        let next = |[x, y]: [i64; 2]| {
            let around = (-1..=1).flat_map(|right| (-1..=1).map(move |down| [x + right, y + down]));
            let others = around.filter(|&cell| cell != [x, y]);
            let mut parents = Vec::from_iter(others.filter_map(|cell| cells.get(&cell).copied()));
            parents.sort();
            match (cells.get(&[x, y]), parents.len()) {
                (Some(&state), 2 | 3) => Some(([x, y], state)),
                (None, 3) => Some(([x, y], parents[1])),
                _ => None,
            }
        };
        let all = (-9..9).flat_map(|x| (-8..8).map(move |y| [x, y]));
        (is_legal && changed.iter().all(is_on_board) && self.winner().is_none())
            .then(|| Self { cells: all.filter_map(next).collect(), moves: self.moves + 1 })
    }
}
