//! The classes of isotropic rules: the 51 arrangements of eight neighbours that are distinct under
//! rotation and reflection, named by Alan Hensel's letters.
//!
//! A *ring* is one arrangement: a bit for each neighbour, clockwise from north in bit 0. Even bits
//! are edges and odd bits corners.

/// For each count of neighbours from 0 to 4, its letters, each with one ring of its class. For a
/// count of `8 − n`, a letter stands for the complement of the ring that it has for `n`.
const LETTERS: [&[(char, u8)]; 5] = {
    const N: u8 = 1;
    const NE: u8 = 2;
    const E: u8 = 4;
    const SE: u8 = 8;
    const S: u8 = 16;
    const SW: u8 = 32;
    const W: u8 = 64;
    const NW: u8 = 128;
    [
        &[(' ', 0)],
        &[('c', NE), ('e', N)],
        &[('a', N | NE), ('c', NW | NE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
        &[
            ('a', N | NE | E),
            ('c', NW | NE | SE),
            ('e', W | N | E),
            ('i', NW | N | NE),
            ('j', W | N | NE),
            ('k', N | E | SW),
            ('n', W | NW | NE),
            ('q', N | NE | SW),
            ('r', N | NE | S),
            ('y', NW | NE | S),
        ],
        &[
            ('a', W | NW | N | NE),
            ('c', NW | NE | SE | SW),
            ('e', N | E | S | W),
            ('i', W | NW | NE | E),
            ('j', W | N | E | SW),
            ('k', NW | N | E | SW),
            ('n', NW | N | NE | SW),
            ('q', N | NE | E | SW),
            ('r', W | NW | N | E),
            ('t', NW | N | NE | S),
            ('w', SW | W | N | NE),
            ('y', NW | NE | E | SW),
            ('z', NE | E | SW | W),
        ],
    ]
};

/// For each count of neighbours, the index of its first class. The last entry is the number of
/// classes.
const FIRST: [usize; 10] = [0, 1, 3, 9, 19, 32, 42, 48, 50, 51];

const fn letters_for(count: usize) -> &'static [(char, u8)] {
    LETTERS[if count <= 4 { count } else { 8 - count }]
}

/// For each class with up to 4 neighbours, its rings under the eight symmetries.
pub(crate) const SPARSE_CLASSES: [[u8; 8]; FIRST[5]] = {
    let mut classes = [[0; 8]; FIRST[5]];
    let (mut class, mut count) = (0, 0);
    while class < FIRST[5] {
        count += (class == FIRST[count + 1]) as usize;
        let (ring, mut turn) = (LETTERS[count][class - FIRST[count]].1, 0);
        while turn < 8 {
            classes[class][turn as usize] = ring.rotate_left(turn);
            // Reversing the bits swaps edges with corners, and rotating by one more bit swaps them
            // back.
            classes[class][turn as usize + 1] = ring.reverse_bits().rotate_left(turn + 1);
            turn += 2;
        }
        class += 1;
    }
    classes
};

/// For each ring, the index of its class.
const CLASS_OF: [u8; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < FIRST[5] * 8 {
        let (class, ring) = (index / 8, SPARSE_CLASSES[index / 8][index % 8]);
        let count = ring.count_ones() as usize;
        table[ring as usize] = class as u8;
        if count < 4 {
            table[!ring as usize] = (class - FIRST[count] + FIRST[8 - count]) as u8;
        }
        index += 1;
    }
    table
};

/// A set of Hensel's classes, with one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Classes(u64);

impl Classes {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    /// Returns each class with `count` neighbours together with its letter, in alphabetical order.
    /// Counts of 0 and 8 have no letters.
    pub fn lettered(count: u8) -> impl Iterator<Item = (char, Self)> {
        let count = usize::from(count);
        let letters = if count % 8 == 0 { &[] } else { letters_for(count) };
        (FIRST[count]..).zip(letters).map(|(class, &(letter, _))| (letter, Self(1 << class)))
    }

    pub fn contains(self, ring: u8) -> bool {
        self.0 >> CLASS_OF[usize::from(ring)] & 1 == 1
    }

    /// Returns this set with `others` added if `included` is true, and otherwise with them removed.
    pub const fn with(self, others: Self, included: bool) -> Self {
        Self(if included { self.0 | others.0 } else { self.0 & !others.0 })
    }
}
