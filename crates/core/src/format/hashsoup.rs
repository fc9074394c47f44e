//! apgsearch's soups, which are made from the SHA-256 of a seed, and Catagolue's addresses for them.

use std::{array, fmt, str::FromStr};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use sha2::{Digest, Sha256};

use super::{Cause, Fault, RuleChoice, error::At, notes::Notes};
use crate::{
    Cell, LimitError, Pattern, Rule, Snapshot,
    cells::{builder::SnapshotBuilder, snapshot::CellRun},
};

/// The most bytes in the name of a symmetry.
const MAX_NAME: usize = 48;

/// One of apgsearch's sixteen symmetries. It prints and parses as Catagolue names it: `C1`, `D2_+1`.
///
/// A [haul](crate::Haul) that was read from a file may also have any of apgsearch's other
/// symmetries, such as `G1` or `8x32`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SoupSymmetry {
    /// The symmetry's name in ASCII, padded with zero bytes.
    name: [u8; MAX_NAME],
    /// The symmetry's index in [`PLANS`], or `None` if this crate cannot make its soups.
    plan: Option<u8>,
}

/// The error for a name that is not that of any [`SoupSymmetry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not one of the symmetries {all}", all = PLANS.map(|plan| plan.0).join(", "))]
pub struct UnknownSymmetry(String);

/// How one 16 × 16 quadrant of a soup is made from the SHA-256 digest, whose 256 bits fill a square
/// row by row.
#[derive(Clone, Copy)]
enum Quadrant {
    Empty,
    Plain,
    Transposed,
    /// The quadrant is the square's triangle above the diagonal, and the mirror image of that.
    Upper,
    /// The quadrant is the square's triangle below the diagonal, and the mirror image of that.
    Lower,
}

/// How the soups of one symmetry are built. The first field is the symmetry's name. The second has
/// the quadrants at the lower right, upper right, lower left and upper left, each mirrored away
/// from the centre. The third says whether they share their middle column, and whether they share
/// their middle row.
struct SoupPlan(&'static str, [Quadrant; 4], [bool; 2]);

const PLANS: [SoupPlan; 16] = {
    use Quadrant::{Empty as E, Lower as L, Plain as P, Transposed as T, Upper as U};
    [
        SoupPlan("C1", [P, E, E, E], [false, false]),
        SoupPlan("C2_1", [P, E, E, P], [true, true]),
        SoupPlan("C2_2", [T, E, E, T], [false, true]),
        SoupPlan("C2_4", [P, E, E, P], [false, false]),
        SoupPlan("C4_1", [P, T, T, P], [true, true]),
        SoupPlan("C4_4", [P, T, T, P], [false, false]),
        SoupPlan("D2_+1", [P, P, E, E], [false, true]),
        SoupPlan("D2_+2", [P, P, E, E], [false, false]),
        SoupPlan("D2_x", [U, E, E, E], [false, false]),
        SoupPlan("D4_+1", [P, P, P, P], [true, true]),
        SoupPlan("D4_+2", [P, P, P, P], [false, true]),
        SoupPlan("D4_+4", [P, P, P, P], [false, false]),
        SoupPlan("D4_x1", [U, L, L, U], [true, true]),
        SoupPlan("D4_x4", [U, L, L, U], [false, false]),
        SoupPlan("D8_1", [U, U, U, U], [true, true]),
        SoupPlan("D8_4", [U, U, U, U], [false, false]),
    ]
};

/// The position of a soup's top-left cell, which is bit 0 of its first row.
pub(crate) const CORNER: Cell = Cell::new(-16, -16);

impl SoupSymmetry {
    /// Returns the sixteen symmetries that can be searched, with `C1` first.
    pub fn all() -> impl Iterator<Item = Self> {
        PLANS.iter().filter_map(|plan| Self::named(plan.0))
    }

    /// Makes a symmetry from any text that could be the name of one in apgsearch. Its GPU searches
    /// use names such as `G1` and `H2_x`, which have the same soups as `C1` and `D2_x` but census
    /// only some of them.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let is_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_+-".contains(&byte);
        let mut name = [0; MAX_NAME];
        name.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        let plain = match text.split_at_checked(1).filter(|_| text.bytes().all(is_name))? {
            ("G", rest) => format!("C{rest}"),
            ("H", rest) => format!("D{rest}"),
            _ => text.into(),
        };
        let plan = PLANS.iter().position(|plan| plan.0 == plain);
        Some(Self { name, plan: plan.map(|place| place as u8) })
    }

    /// Returns the rows of the soup for `seed`, which is a root followed by an index. Bit 0 of a
    /// row is its leftmost cell.
    pub(crate) fn rows(self, seed: &str) -> [u32; 32] {
        let Some(plan) = self.plan else { return [0; 32] };
        let SoupPlan(name, quadrants, [shares_column, shares_row]) = PLANS[usize::from(plan)];
        let digest = Sha256::digest(seed);
        let plain: [u16; 16] = array::from_fn(|y| {
            u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits()
        });
        let transposed = |y: usize| (0..16).map(|x| (plain[x] >> y & 1) << x).sum::<u16>();
        let row_of = |quadrant: Quadrant, y: usize| {
            let upper = u16::MAX << y;
            match quadrant {
                Quadrant::Empty => 0,
                Quadrant::Plain => plain[y],
                // apgsearch does not transpose `C2_2` soups whose root starts with `l_`, so as to
                // match its older versions, which used such roots.
                Quadrant::Transposed if name == "C2_2" && seed.starts_with("l_") => plain[y],
                Quadrant::Transposed => transposed(y),
                Quadrant::Upper => plain[y] & upper | transposed(y) & !upper,
                Quadrant::Lower => plain[y] & !upper | transposed(y) & upper,
            }
        };
        let mut rows = [0; 32];
        for y in 0..16 {
            let halves = [(16 + y, 0), (15 - y + usize::from(shares_row), 1)];
            for (row, half) in halves {
                let left = row_of(quadrants[half + 2], y).reverse_bits();
                rows[row] |= u32::from(row_of(quadrants[half], y)) << 16
                    | u32::from(left) << u32::from(shares_column);
            }
        }
        rows
    }

    pub(crate) fn soup(self, seed: &str, rule: Rule) -> Result<Snapshot, LimitError> {
        Snapshot::from_cells(rule, self.cells(seed).map(|cell| (cell, 1)))
    }

    fn cells(self, seed: &str) -> impl Iterator<Item = Cell> + use<> {
        self.rows(seed).into_iter().zip(0..).flat_map(|(row, y)| {
            (0..32).filter(move |x| row >> x & 1 == 1).map(move |x| CORNER.offset(x, y))
        })
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(String::from_utf8_lossy(&self.name).trim_end_matches('\0'))
    }
}

impl fmt::Debug for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Default for SoupSymmetry {
    /// The default is `C1`, whose soups have no symmetry.
    fn default() -> Self {
        Self::all().next().expect("the plans have valid names")
    }
}

impl FromStr for SoupSymmetry {
    type Err = UnknownSymmetry;

    fn from_str(name: &str) -> Result<Self, UnknownSymmetry> {
        let plan = PLANS.iter().find(|plan| plan.0.eq_ignore_ascii_case(name.trim()));
        let symmetry = plan.and_then(|plan| Self::named(plan.0));
        symmetry.ok_or_else(|| UnknownSymmetry(name.chars().take(40).collect()))
    }
}

/// The rule as Catagolue spells it, such as `b3s23`, where it has such a spelling.
pub(crate) fn spelling_of(rule: Rule) -> String {
    let text = rule.to_string();
    if text.starts_with('B') { text.replace('/', "").to_lowercase() } else { text }
}

/// Returns the end of a soup's address on Catagolue, such as `hashsoup/C1/k_abc123/b3s23`.
pub(crate) fn address(symmetry: SoupSymmetry, seed: &str, rule: Rule) -> String {
    const RESERVED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'/').add(b'?').add(b'#');
    format!("hashsoup/{symmetry}/{}/{}", utf8_percent_encode(seed, RESERVED), spelling_of(rule))
}

pub(super) fn is_address(word: &str) -> bool {
    let is_site = |site: &str| site.is_empty() || site == "/" || site.contains("catagolue.");
    !word.contains(char::is_whitespace)
        && word.split_once("hashsoup/").is_some_and(|(site, _)| is_site(site))
}

pub(super) fn read(address: &str, rule: RuleChoice) -> Result<Pattern, Fault<'_>> {
    let path = address.split_once("hashsoup/").map_or(address, |(_, path)| path);
    let path = path.split(['?', '#']).next().unwrap_or(path);
    // The rule is all that follows the second slash, since a MAP rule or one typed as `B3/S23`
    // holds slashes of its own.
    let mut parts = path.splitn(3, '/');
    let (Some(symmetry), Some(seed)) = (parts.next(), parts.next().filter(|seed| !seed.is_empty()))
    else {
        return Err(Fault(
            path,
            Cause::Expected("a symmetry, a seed and a rule: C1/k_abc123/b3s23"),
        ));
    };
    let decoded = |part| percent_decode_str(part).decode_utf8_lossy();
    let (name, seed) = (decoded(symmetry), decoded(seed));
    let known = SoupSymmetry::named(&name).filter(|symmetry| symmetry.plan.is_some());
    let symmetry = known.map_or_else(|| name.parse::<SoupSymmetry>(), Ok).at(symmetry)?;
    let stated =
        parts.next().map(|rule| rule.trim_end_matches('/')).filter(|rule| !rule.is_empty());
    let mut builder = SnapshotBuilder::new(rule.choose(stated)?);
    for first in symmetry.cells(&seed) {
        builder.fill(CellRun { first, length: 1, state: 1 }).at(path)?;
    }
    let (mut notes, name) = (Notes::default(), format!("Soup {seed} in {symmetry}"));
    notes.name = Some(&name);
    notes.finish(builder, 0).at(path)
}
