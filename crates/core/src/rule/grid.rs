//! Bounded grids, and how their edges are joined.

use std::fmt;

use super::RuleError;
use crate::{Cell, CellRect};

/// The longest side that a bounded grid can have, which is also Golly's limit.
const MAX_SIDE: u32 = 2_000_000_000;

/// How the edges of a bounded grid are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// No edges are joined, and the cells beyond them are always dead.
    Plane,
    /// Each edge is joined to the opposite one.
    Torus,
    /// Opposite edges are joined, with a twist between the top and the bottom.
    KleinBottle,
    /// Opposite edges are joined, with a twist between the left and the right.
    SidewaysKleinBottle,
    /// Opposite edges are joined, and both pairs are twisted.
    CrossSurface,
    /// The top edge meets the left one, and the bottom edge the right one.
    Sphere,
}

/// The space that a rule runs on: the infinite plane, or a rectangle around the origin with a
/// [`Topology`].
///
/// A grid prints as the suffix that Golly puts after a rule, such as `:T30+5,20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    topology: Topology,
    size: [u32; 2],
    shift: [i32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Top,
    Left,
    Bottom,
    Right,
}

impl Side {
    fn beyond(self, Cell { x, y }: Cell) -> Cell {
        match self {
            Self::Top => Cell::new(x, y - 1),
            Self::Left => Cell::new(x - 1, y),
            Self::Bottom => Cell::new(x, y + 1),
            Self::Right => Cell::new(x + 1, y),
        }
    }
}

impl Grid {
    /// The infinite plane.
    pub const INFINITE: Self = Self { topology: Topology::Plane, size: [0; 2], shift: [0; 2] };

    /// Makes a grid whose `size` is its width and height, where 0 means infinite. `shift` slides
    /// the top and bottom edges along each other, or else the left and right ones.
    pub fn new(topology: Topology, size: [u32; 2], shift: [i32; 2]) -> Result<Self, RuleError> {
        let grid = Self { topology, size, shift };
        grid.normalised().map_err(|cause| RuleError::new(&grid.to_string(), cause))
    }

    fn normalised(mut self) -> Result<Self, &'static str> {
        use Topology::*;
        let (is_shifted, is_endless) = (self.shift.map(|shift| shift != 0), self.size.contains(&0));
        match (self.topology, is_shifted) {
            _ if self.size.iter().any(|&side| side > MAX_SIDE) => {
                return Err("a side is at most 2,000,000,000 cells");
            }
            (Plane | Torus, [false, false]) if self.size == [0, 0] => return Ok(Self::INFINITE),
            (Plane | Torus, [false, false]) => return Ok(self),
            _ if is_endless => {
                return Err("only a plane or an unshifted torus can have an infinite side");
            }
            (Sphere, _) if self.size[0] != self.size[1] => {
                return Err("a sphere's width and height are equal");
            }
            (_, [false, false])
            | (Torus | KleinBottle, [true, false])
            | (Torus | SidewaysKleinBottle, [false, true]) => {}
            (Torus, _) => return Err("only one pair of edges can be shifted"),
            _ => {
                return Err("only a torus, or the twisted edges of a Klein bottle, can be shifted");
            }
        }
        for (shift, side) in self.shift.iter_mut().zip(self.size) {
            // As in Golly, a twisted edge takes a shift of one or none, and none if its length is odd.
            *shift %= side as i32;
            if self.topology != Torus {
                *shift = i32::from(*shift != 0 && side % 2 == 0);
            }
        }
        Ok(self)
    }

    /// How the edges are joined.
    pub fn topology(self) -> Topology {
        self.topology
    }

    /// The grid's width and height, where 0 means infinite.
    pub fn size(self) -> [u32; 2] {
        self.size
    }

    /// The shift of the top and bottom edges, and of the left and right ones.
    pub fn shift(self) -> [i32; 2] {
        self.shift
    }

    /// The cells that can be alive.
    #[inline(always)]
    pub fn rect(self) -> CellRect {
        let [width, height] = self.size;
        let mut rect = CellRect::around(Cell::default(), width, height);
        if width == 0 {
            (rect.left, rect.right) = (CellRect::WORLD.left, CellRect::WORLD.right);
        }
        if height == 0 {
            (rect.top, rect.bottom) = (CellRect::WORLD.top, CellRect::WORLD.bottom);
        }
        rect
    }

    /// Returns the most similar grid that a longer-range rule of this `range` can run on.
    pub(super) fn for_range(self, range: u32) -> Self {
        let topology = match self.topology {
            _ if self == Self::INFINITE => return self,
            Topology::Plane => Topology::Plane,
            _ => Topology::Torus,
        };
        Self { topology, size: self.size.map(|side| side.max(2 * range)), shift: [0; 2] }
    }

    /// Whether the grid is a torus with no shift, on which a pattern behaves the same wherever it
    /// is.
    pub(crate) fn is_plain_torus(self) -> bool {
        self.topology == Topology::Torus && self.shift == [0, 0]
    }

    /// Whether the top and bottom edges are twisted, and whether the left and right ones are.
    #[inline(always)]
    fn twists(self) -> [bool; 2] {
        let is = |bottle| self.topology == bottle || self.topology == Topology::CrossSurface;
        [is(Topology::KleinBottle), is(Topology::SidewaysKleinBottle)]
    }

    /// Returns the cell of the grid that is seen at `outside`, which lies one step beyond a joined
    /// edge or corner.
    #[inline(always)]
    pub(crate) fn source(self, outside: Cell) -> Cell {
        let rect = self.rect();
        let size = [rect.width() as i64, rect.height() as i64];
        let at = [outside.x - rect.left, outside.y - rect.top];
        let crossed =
            [0, 1].map(|axis| i64::from(at[axis] >= size[axis]) - i64::from(at[axis] < 0));
        let [x, y] = if self.topology == Topology::Sphere {
            let [x, y] = at.map(|along| along.clamp(0, size[0] - 1));
            if crossed.contains(&0) { [y, x] } else { [x, y] }
        } else {
            let twists = self.twists();
            [
                along_seam(at[0], size[0], crossed[1], twists[0], self.shift[0].into()),
                along_seam(at[1], size[1], crossed[0], twists[1], self.shift[1].into()),
            ]
        };
        Cell::new(rect.left + x, rect.top + y)
    }

    /// Wraps `cell` onto the grid across its joined edges, however far outside it lies. Returns
    /// `None` for a cell beyond a wall, or more than one crossing away on a sphere.
    pub(crate) fn wrapped(self, cell: Cell) -> Option<Cell> {
        let rect = self.rect();
        let size = [rect.width(), rect.height()].map(i128::from);
        let [x, y] = [(cell.x, rect.left), (cell.y, rect.top)]
            .map(|(at, first)| i128::from(at) - i128::from(first));
        let crossings = [x.div_euclid(size[0]), y.div_euclid(size[1])];
        let [x, y] = match (self.topology, crossings) {
            (_, [0, 0]) => [x, y],
            (Topology::Sphere, [0, -1]) => [-1 - y, x],
            (Topology::Sphere, [-1, 0]) => [y, -1 - x],
            (Topology::Sphere, [0, 1]) => [2 * size[0] - 1 - y, x],
            (Topology::Sphere, [1, 0]) => [y, 2 * size[0] - 1 - x],
            (Topology::Plane | Topology::Sphere, _) => return None,
            _ => [(x, 0), (y, 1)].map(|(at, axis)| {
                let (crossed, shift) = (crossings[1 - axis], i128::from(self.shift[axis]));
                let moved = match self.twists()[axis] {
                    true if crossed % 2 != 0 => size[axis] - 1 - at - shift,
                    true => at,
                    false => at + crossed * shift,
                };
                moved.rem_euclid(size[axis])
            }),
        };
        Some(Cell::new(rect.left + x as i64, rect.top + y as i64))
    }

    /// Returns the place just outside the grid at which `cell` is seen, given the `side` of the
    /// grid that it lies along. This is the inverse of [`source`](Self::source).
    #[inline(always)]
    pub(crate) fn image(self, cell: Cell, side: Side) -> Cell {
        use Side::*;
        let joined = match (side, self.topology == Topology::Sphere) {
            (Bottom, false) | (Left, true) => Top,
            (Right, false) | (Top, true) => Left,
            (Top, false) | (Right, true) => Bottom,
            (Left, false) | (Bottom, true) => Right,
        };
        // Joining is symmetric, so `cell` is seen just beyond the cell that it sees across the
        // edge.
        joined.beyond(self.source(side.beyond(cell)))
    }

    /// Parses the lower-case text that follows the colon in a rule, such as `t80,50`.
    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        const MALFORMED: &str = "a grid is P, T, K, C or S and a size, as in :T80,50";
        let Some((letter, size)) = text.split_at_checked(1) else {
            return if text.is_empty() { Ok(Self::INFINITE) } else { Err(MALFORMED) };
        };
        let side = |text: &str| {
            let (length, marks) = text.split_at(text.find(['*', '+', '-']).unwrap_or(text.len()));
            let shift = Some(marks.replacen('*', "", 1)).filter(|shift| !shift.is_empty());
            let shift = shift.map_or(Ok(0), |shift| shift.parse()).map_err(|_| MALFORMED)?;
            let length =
                length.parse::<u64>().map_err(|_| MALFORMED)?.try_into().unwrap_or(u32::MAX);
            Ok::<_, &str>((length, marks.contains('*'), shift))
        };
        if size.is_empty() && matches!(letter, "p" | "t") {
            return Ok(Self::INFINITE);
        }
        let size = size.strip_suffix(',').unwrap_or(size);
        let (across, down) = match size.split_once(',') {
            Some((width, height)) => (side(width)?, side(height)?),
            None => side(size).map(|across| (across, (across.0, false, 0)))?,
        };
        let topology = match (letter, across.1, down.1) {
            ("p", false, false) => Topology::Plane,
            ("t", false, false) => Topology::Torus,
            ("k", true, false) => Topology::KleinBottle,
            ("k", false, _) => Topology::SidewaysKleinBottle,
            ("c", false, false) => Topology::CrossSurface,
            ("s", false, false) => Topology::Sphere,
            ("p" | "t" | "k" | "c" | "s", ..) => {
                return Err("only one side of a Klein bottle takes a *");
            }
            _ => return Err(MALFORMED),
        };
        Self { topology, size: [across.0, down.0], shift: [across.2, down.2] }.normalised()
    }
}

/// Wraps the coordinate `at` into `0..size`. `crossed` is -1, 0 or 1, for the edge that the other
/// coordinate has crossed, which is what shifts or reflects this one.
#[inline(always)]
fn along_seam(at: i64, size: i64, crossed: i64, is_twisted: bool, shift: i64) -> i64 {
    // A twisted edge is shifted in the direction that Golly runs it, which is opposite to the
    // picture in Golly's manual.
    let moved =
        if crossed != 0 && is_twisted { size - 1 - at - shift } else { at + crossed * shift };
    // The shift is less than `size`, so adding or subtracting `size` once is enough to wrap.
    moved + size * (i64::from(moved < 0) - i64::from(moved >= size))
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, stars) = match self.topology {
            Topology::Plane if *self == Self::INFINITE => return Ok(()),
            Topology::Sphere => return write!(f, ":S{}", self.size[0]),
            Topology::Plane => ('P', ["", ""]),
            Topology::Torus => ('T', ["", ""]),
            Topology::KleinBottle => ('K', ["*", ""]),
            Topology::SidewaysKleinBottle => ('K', ["", "*"]),
            Topology::CrossSurface => ('C', ["", ""]),
        };
        let [width, height] = [0, 1].map(|axis| match self.shift[axis] {
            0 => format!("{}{}", self.size[axis], stars[axis]),
            shift => format!("{}{}{shift:+}", self.size[axis], stars[axis]),
        });
        write!(f, ":{letter}{width},{height}")
    }
}
