//! Which cells are born and survive, on what grid, and the ways people write that down.

use std::{fmt, str::FromStr};

use crate::{Cell, CellRect};

/// A birth and survival rule, with the grid it runs on.
///
/// It parses from the usual spellings (`B3/S23`, `b3s23`, `23/3`, `Life`, `B36/S23:P80,50`) and
/// prints in Golly's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Bit `n` is set if a dead cell with `n` live neighbours is born.
    pub(crate) birth: u16,
    /// Bit `n` is set if a live cell with `n` live neighbours survives.
    pub(crate) survival: u16,
    /// Width and height of the bounded plane; 0 is infinite.
    plane: (u32, u32),
}

/// Why a text is not a rule that can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule \"{text}\": {cause}")]
pub struct RuleError {
    text: String,
    cause: &'static str,
}

/// Golly's limit on a bounded grid's width and height.
const MAX_PLANE_SIDE: u32 = 2_000_000_000;

/// Keys are lower case, with everything but letters and digits removed.
const NAMED: &[(&str, &str)] = &[
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("coral", "b3/s45678"),
    ("daynight", "b3678/s34678"),
    ("dayandnight", "b3678/s34678"),
    ("diamoeba", "b35678/s5678"),
    ("drylife", "b37/s23"),
    ("highlife", "b36/s23"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("replicator", "b1357/s1357"),
    ("seeds", "b2/s"),
];

const NOT_BIRTH_SURVIVAL: &str = "only birth/survival rules such as B3/S23 are supported";

impl Rule {
    /// Conway's rule, B3/S23, on the infinite plane.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3, plane: (0, 0) };

    /// The same rule on a plane of this size, dead beyond its edge.
    /// A size of 0 is infinite, and one over 2,000,000,000 is reduced to that.
    #[must_use]
    pub fn on_plane(self, width: u32, height: u32) -> Self {
        Self { plane: (width.min(MAX_PLANE_SIDE), height.min(MAX_PLANE_SIDE)), ..self }
    }

    /// The width and height of the plane; 0 is infinite.
    pub fn plane(self) -> (u32, u32) {
        self.plane
    }

    /// The cells that can be alive under this rule.
    pub fn grid(self) -> CellRect {
        let (width, height) = self.plane;
        let mut grid = CellRect::around(Cell::default(), width, height);
        if width == 0 {
            (grid.left, grid.right) = (CellRect::WORLD.left, CellRect::WORLD.right);
        }
        if height == 0 {
            (grid.top, grid.bottom) = (CellRect::WORLD.top, CellRect::WORLD.bottom);
        }
        grid
    }

    pub(crate) fn is_life(self) -> bool {
        self.on_plane(0, 0) == Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let compact = text.split_whitespace().collect::<String>().to_lowercase();
        let parse = || {
            let (counts, plane) = match compact.split_once(':') {
                Some((counts, grid)) => (counts, parse_plane(grid)?),
                None => (compact.as_str(), (0, 0)),
            };
            let (birth, survival) = parse_counts(resolve_name(counts))?;
            if birth & 1 != 0 {
                return Err("birth with no neighbours (B0) is not supported");
            }
            Ok(Self { birth, survival, plane })
        };
        parse().map_err(|cause| RuleError { text: text.trim().chars().take(80).collect(), cause })
    }
}

fn resolve_name(text: &str) -> &str {
    let key: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
    NAMED.iter().find(|(name, _)| *name == key).map_or(text, |(_, counts)| counts)
}

/// The birth and survival sets of a lower-case rule without its grid.
fn parse_counts(text: &str) -> Result<(u16, u16), &'static str> {
    let sides = match text.split_once(['/', '_']) {
        Some(sides) => sides,
        // With no separator, the second letter starts the second side.
        None if text.starts_with('b') => text.split_at(text.find('s').unwrap_or(text.len())),
        None if text.starts_with('s') => text.split_at(text.find('b').unwrap_or(text.len())),
        None => return Err(NOT_BIRTH_SURVIVAL),
    };
    // Bare digits are survival/birth.
    let birth_first = sides.0.starts_with('b') || sides.1.starts_with('s');
    let (birth, survival) = if birth_first { sides } else { (sides.1, sides.0) };
    Ok((parse_side(birth, 'b')?, parse_side(survival, 's')?))
}

fn parse_side(side: &str, letter: char) -> Result<u16, &'static str> {
    side.strip_prefix(letter).unwrap_or(side).bytes().try_fold(0, |set, digit| match digit {
        b'0'..=b'8' => Ok(set | 1 << (digit - b'0')),
        b'9' => Err("a cell has at most 8 neighbours"),
        _ => Err(NOT_BIRTH_SURVIVAL),
    })
}

fn parse_plane(grid: &str) -> Result<(u32, u32), &'static str> {
    let size = grid.strip_prefix('p').ok_or("the only bounded grid is the plane, as in :P80,50")?;
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    let side = |text: &str| {
        let side = text.parse().ok().filter(|&side| side <= MAX_PLANE_SIDE);
        side.ok_or("a plane's width and height are whole numbers up to 2,000,000,000")
    };
    Ok((side(width)?, side(height)?))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, set) in [("B", self.birth), ("/S", self.survival)] {
            f.write_str(prefix)?;
            (0..=8).filter(|n| set >> n & 1 != 0).try_for_each(|n| write!(f, "{n}"))?;
        }
        match self.plane {
            (0, 0) => Ok(()),
            (width, height) => write!(f, ":P{width},{height}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_spellings_agree() {
        let life = ["b3s23", "S23/B3", "B3/S32", "23/3", "Life", "Conway", "B3_S23", " B3 / S23 "];
        let others = [
            ("s23b36", "B36/S23"),
            ("/2", "B2/S"),
            ("B234", "B234/S"),
            ("3/", "B/S3"),
            ("Day & Night", "B3678/S34678"),
            ("HighLife:p10", "B36/S23:P10,10"),
            ("B3/S23:P0,7", "B3/S23:P0,7"),
            ("B3/S23:P0,0", "B3/S23"),
        ];
        for (text, canonical) in life.map(|text| (text, "B3/S23")).into_iter().chain(others) {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
        }
    }

    #[test]
    fn other_families_are_refused_by_name() {
        let refused = [
            "",
            "23",
            "B03/S23",
            "B39/S23",
            "B3/B3",
            "S2/S3",
            "B2-a/S12",
            "345/2/4",
            "B2/S34H",
            "B2/S013V",
            "W22",
            "WireWorld",
            "R5,C0,M1,S34..58,B34..45,NM",
            "B3/S23:T10,10",
            "B3/S23:P-1,5",
            "B3/S23:P3000000000",
        ];
        for text in refused {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(&format!("\"{text}\"")), "{message}");
        }
    }

    #[test]
    fn a_plane_is_centred_as_in_golly() {
        let grid = Rule::LIFE.on_plane(7, 4).grid();
        assert_eq!(grid, CellRect { left: -3, top: -2, right: 4, bottom: 2 });
    }
}
