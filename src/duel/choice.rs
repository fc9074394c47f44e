//! A move while it is being put together, one cell at a time.

use lifelapse_duel::{Move, Position, Spot};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Choice {
    #[default]
    Nothing,
    /// An empty cell, and perhaps the first of the two to give up for it.
    Begun(Spot, Option<Spot>),
    Whole(Move),
}

impl Choice {
    /// The choice after a press on `spot`. Pressing a chosen cell again lets go of it.
    pub fn with(self, spot: Spot, position: &Position) -> Self {
        let birth = match self {
            Self::Begun(born, given) => Some((born, Vec::from_iter(given))),
            Self::Whole(Move::Birth(born, given)) => Some((born, given.into())),
            Self::Nothing | Self::Whole(Move::Pass | Move::Kill(_)) => None,
        };
        let (born, given) = match (birth, position.owner(spot)) {
            (Some((born, _)), _) if born == spot => return Self::Nothing,
            (birth, None) => (spot, birth.map(|(_, given)| given).unwrap_or_default()),
            (Some((born, mut given)), Some(owner)) if owner == position.mover() => {
                match given.iter().position(|&other| other == spot) {
                    Some(index) => _ = given.remove(index),
                    None => given.push(spot),
                }
                (born, given)
            }
            _ if self == Self::Whole(Move::Kill(spot)) => return Self::Nothing,
            _ => return Self::Whole(Move::Kill(spot)),
        };
        match given[..] {
            [.., one, other] => Self::Whole(Move::Birth(born, [one, other])),
            _ => Self::Begun(born, given.first().copied()),
        }
    }

    pub fn whole(self) -> Option<Move> {
        if let Self::Whole(chosen) = self { Some(chosen) } else { None }
    }

    /// The cells that are chosen so far.
    pub fn spots(self) -> Vec<Spot> {
        match self {
            Self::Nothing => Vec::new(),
            Self::Begun(born, given) => [born].into_iter().chain(given).collect(),
            Self::Whole(chosen) => chosen.spots(),
        }
    }

    /// `position` with those cells changed, before any generation has passed.
    pub fn made_in(self, position: &Position) -> Position {
        let mut changed = *position;
        for spot in self.spots() {
            changed.set(spot, position.owner(spot).is_none().then_some(position.mover()));
        }
        changed
    }
}
