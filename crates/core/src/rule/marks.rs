//! Golly's History, Super and Investigator rules, which add further states, called *marks*, to a
//! two-state rule.

use super::{LifeLike, RING};

/// The kind of marks that a rule has. Under History and Super, the odd states are alive, and only
/// the [`BOUNDARY`] state changes how the live cells behave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Marks {
    History,
    Super,
    Investigator,
}

/// A set of states, with one bit for each.
type States = u32;

const fn set<const N: usize>(states: [u8; N]) -> States {
    let (mut set, mut index) = (0, 0);
    while index < N {
        set |= 1 << states[index];
        index += 1;
    }
    set
}

const ODD: States = 0xaaaa_aaaa;

/// The state of History and Super that kills its live neighbours. `KILLER` is the state of
/// Investigator that does the same.
pub(crate) const BOUNDARY: u8 = 6;
pub(crate) const KILLER: u8 = 3;

/// The name and colour of each state of a Super rule, from state 1. A History rule has the first
/// six.
const SUPER: [(&str, u32); 25] = [
    ("alive", 0x00ff00),
    ("once alive", 0x0000a0),
    ("marked, alive", 0xffd8ff),
    ("marked, dead", 0xff0000),
    ("starting cell", 0xffff00),
    ("boundary", 0x606060),
    ("second mark, alive", 0xff69b4),
    ("second mark, dead", 0x800080),
    ("first family, alive", 0x00bfff),
    ("first family's trail", 0x004080),
    ("second family, alive", 0x40e0d0),
    ("second family's trail", 0x008040),
    ("alive, with no trail", 0xffffff),
    ("fuse, burning", 0xff6347),
    ("label 1, alive", 0xfa8072),
    ("fuse", 0xdb7093),
    ("label 2, alive", 0xffa500),
    ("signal's head", 0xf5deb3),
    ("label 3, alive", 0x00ffff),
    ("signal's wire", 0xc0c0c0),
    ("label 4, alive", 0xc0ff80),
    ("signal's tail", 0xffb6c1),
    ("label 5, alive", 0x00ff7f),
    ("hidden wire", 0x010101),
    ("label 6, alive", 0xff007f),
];

const INVESTIGATOR: [(&str, u32); 20] = [
    ("alive", 0x00ec5b),
    ("on, and kills", 0x00c0fe),
    ("off, and kills", 0xfe0000),
    ("always on", 0xfefefe),
    ("always off", 0x4b4b4b),
    ("blinking on, and kills", 0xef29fe),
    ("blinking off, and kills", 0x400080),
    ("on, and bears", 0xfee600),
    ("off, and bears", 0x968000),
    ("blinking on", 0x82c800),
    ("blinking off", 0x007828),
    ("blinking on, and bears", 0xfe8c00),
    ("blinking off, and bears", 0x8c4600),
    ("flips its neighbours", 0x0000fe),
    ("on beside a live cell", 0xc0c0c0),
    ("on beside a live cell, and kills", 0x808080),
    ("on to the dead", 0xfe708c),
    ("on to the living", 0xae00a8),
    ("blinking on to the dead", 0x00987f),
    ("blinking on to the living", 0x00493b),
];

impl Marks {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    /// The word that follows the plain rule in a rule's text, as in `LifeHistory`.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    /// The name and the colour of each state from 1.
    pub fn legend(self) -> &'static [(&'static str, u32)] {
        match self {
            Self::History => &SUPER[..6],
            Self::Super => &SUPER,
            Self::Investigator => &INVESTIGATOR,
        }
    }

    /// The *quiet* states: a neighbourhood that holds only these never changes, so it need not be
    /// stepped.
    pub fn quiet_states(self) -> &'static [u8] {
        match self {
            Self::History => &[0, 2, 4, BOUNDARY],
            Self::Super => &[0, 2, 4, BOUNDARY, 10, 12],
            Self::Investigator => &[0, KILLER, 5],
        }
    }

    /// Returns a cell's next state, and a bit for each neighbour in [`RING`] that it counts as
    /// alive. `state_at` gives the state at an offset from the cell.
    #[inline(always)]
    pub fn step(self, rule: &LifeLike, state_at: impl Fn((i64, i64)) -> u8) -> (u8, u8) {
        let state = state_at((0, 0));
        let (counted, mut ring, mut around) = (self.counted_by(state), 0, 0);
        for (bit, place) in RING.into_iter().enumerate() {
            let near = (rule.neighbourhood as States >> bit & 1) << state_at(place);
            ring |= u8::from(near & counted != 0) << bit;
            around |= near;
        }
        let lives = rule.lives(usize::from(state % 2) << 8 | usize::from(ring));
        (self.next_state(state, lives, around), ring)
    }

    /// The states that a cell in `state` counts as live neighbours.
    #[inline(always)]
    fn counted_by(self, state: u8) -> States {
        const ON: States = set([1, 2, 4, 6, 8, 10, 12, 15, 16]);
        match self {
            Self::Investigator if state == 0 => ON | const { set([17, 19]) },
            Self::Investigator => ON | const { set([18, 20]) },
            Self::History | Self::Super => ODD,
        }
    }

    /// Returns the next state of a cell in `state`. `lives` is what the plain rule says of the
    /// cell, and `around` is the set of its neighbours' states.
    #[inline(always)]
    fn next_state(self, state: u8, lives: bool, around: States) -> u8 {
        match self {
            Self::Investigator => investigated(state, lives, around),
            // Nearly every cell is below state 8 with no boundary or higher state beside it, and
            // then a small table gives its next state.
            _ if state | 7 == 7 && around < 1 << BOUNDARY => {
                [[0, 2, 2, 4, 4, 4, 6, 8], [1, 1, 1, 3, 3, 5, 6, 7]][usize::from(lives)]
                    [usize::from(state)]
            }
            Self::History | Self::Super => marked(state, lives, around),
        }
    }
}

/// Returns a cell's next state under Super. This also serves History, whose states are those of
/// Super up to the boundary.
fn marked(state: u8, lives: bool, around: States) -> u8 {
    let is_near = |states: States| around & states != 0;
    let is_killed = is_near(1 << BOUNDARY);
    match state {
        7 | 8 | 13.. if is_killed => 0,
        _ if state % 2 == 1 && lives && !is_killed => state,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if state % 2 == 1 => 0,
        BOUNDARY => BOUNDARY,
        4 | 8 if lives => state - 1,
        _ if lives => newborn(around & ODD),
        14 => 0,
        16 if is_near(ODD | 1 << 14) => 14,
        18 if is_near(1 << 22) => 22,
        20 if is_near(1 << 18) => 18,
        22 if is_near(1 << 20) => 20,
        24 if is_near(ODD | 1 << 14 | 1 << 18) => 18,
        _ => state,
    }
}

/// Returns the state of a cell that is born under Super. It inherits the state of its `parents` if
/// they are all of one kind. Parents in state 3 are ignored beside the kinds that leave no trail,
/// and parents in state 7 beside the two families.
fn newborn(parents: States) -> u8 {
    const TRAILLESS: States = ODD & !0 << 13;
    let only = |ignored: States, kinds: States| {
        let others = parents & !ignored;
        (others.is_power_of_two() && others & kinds != 0).then(|| others.ilog2() as u8)
    };
    let is_trailless = parents != 0 && parents & !(TRAILLESS | 1 << 7) == 0;
    (only(1 << 3, TRAILLESS).or_else(|| only(1 << 7, const { set([9, 11]) })))
        .unwrap_or(if is_trailless { 13 } else { 1 })
}

#[inline(always)]
fn investigated(state: u8, lives: bool, around: States) -> u8 {
    let is_near = |states: States| around & states != 0;
    match state {
        0 if is_near(const { set([8, 9, 12, 13, 14]) }) => 1,
        0 if is_near(const { set([15, 16]) }) && !is_near(1 << 1) => 0,
        1 if is_near(const { set([2, KILLER, 6, 7, 14, 16]) }) => 0,
        0 | 1 => lives.into(),
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}
