//! What Life-like and longer-range rules share: the decay of Generations rules, in which a dying
//! cell passes through further states, and B0, which is birth with no neighbours.

use super::StateRole;

/// Checks that a rule can have this many states. `is_born_alone` says whether the rule has B0.
pub(super) fn check(states: u16, is_born_alone: bool) -> Result<(), &'static str> {
    match states {
        0 | 1 | 257.. => Err("a rule has from 2 to 256 states"),
        3.. if is_born_alone => Err("a Generations rule cannot have birth with no neighbours"),
        _ => Ok(()),
    }
}

pub(super) fn role_of(state: u8, states: u16) -> StateRole {
    match state {
        0 => StateRole::Empty,
        1 => StateRole::Alive,
        _ => StateRole::Fading { stage: state - 2, stages: (states - 2) as u8 },
    }
}

/// Returns the next state of a cell in `state`. `lives` says whether its neighbours meet the rule's
/// condition for birth or survival.
#[inline]
pub(crate) fn next_state(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

/// Returns whether the background is alive before and after a step, first for a step from an even
/// generation and then for one from an odd generation.
///
/// Under B0 the empty background comes alive, and either stays alive for ever or flashes on and
/// off. As in Golly, only the cells that differ from the background are stored.
pub(super) fn backgrounds(is_born_alone: bool, survives_surrounded: bool) -> [[bool; 2]; 2] {
    match (is_born_alone, survives_surrounded) {
        (false, _) => [[false; 2]; 2],
        (true, true) => [[true; 2]; 2],
        (true, false) => [[false, true], [true, false]],
    }
}
