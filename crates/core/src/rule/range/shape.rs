//! The neighbourhoods of longer-range rules, each as a weight for every place around a cell.

use super::notation::Written;
use crate::Lattice;

/// A test of whether the offset (x, y) lies in a neighbourhood of the given range.
type Outline = fn(x: i64, y: i64, range: i64) -> bool;

/// The named neighbourhoods, each with the symbol that follows the `N` in a rule.
const OUTLINES: [(char, Outline); 14] = [
    ('M', |_, _, _| true),
    ('N', |x, y, range| x.abs() + y.abs() <= range),
    ('C', |x, y, range| x * x + y * y <= range * range + range),
    ('2', |x, y, range| x * x + y * y <= range * range),
    ('B', |x, y, _| (x + y) % 2 != 0),
    ('D', |x, y, _| (x + y) % 2 == 0),
    ('+', |x, y, _| x == 0 || y == 0),
    ('X', |x, y, _| x.abs() == y.abs()),
    ('*', |x, y, _| x == 0 || y == 0 || x.abs() == y.abs()),
    ('#', |x, y, _| x.abs() == 1 || y.abs() == 1),
    ('H', |x, y, range| (x - y).abs() <= range),
    ('A', |x, y, _| x == 0 || y == 0 || x == y),
    ('3', |x, y, _| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0)),
    ('L', |x, y, range| x.abs() <= 2 * range + if y < 0 { y + 1 } else { -y }),
];

enum Weights {
    Outline(Outline),
    /// The weights fall linearly from the middle along each axis, in what Golly calls a Gaussian
    /// neighbourhood.
    Gaussian,
    /// The rule lists a weight for each place, in reading order.
    Listed(Vec<i8>),
}

pub(crate) struct Shape {
    range: i64,
    weights: Weights,
    /// The extra weight that a cell has in its own count: 1 if the rule says `M1`, and otherwise 0.
    middle: i32,
    /// The shape of the cells: `H` for hexagons, `L` for triangles, and any other character for
    /// squares.
    cells: char,
}

impl Shape {
    /// Parses a rule's neighbourhood. Also returns the weights of the states, if the text gives
    /// any.
    pub(super) fn parse(written: &Written) -> Result<(Self, Option<Vec<i32>>), String> {
        let (range, mut rest) = (written.range, written.neighbourhood.chars());
        let (letter, rest) = (rest.next().unwrap_or(' '), rest.as_str());
        let most = match letter {
            'G' => 50,
            'L' => 250,
            _ => 500,
        };
        if !(1..=most).contains(&range) {
            return Err(format!("the range is from 1 to {most} for this neighbourhood"));
        }
        let area = (2 * range as usize + 1).pow(2);
        let (digits, suffix) = match rest.strip_suffix(['H', 'L']) {
            Some(digits) => (digits, rest.chars().next_back()),
            None => (rest, None),
        };
        let mut state_weights = None;
        let weights = match (letter, OUTLINES.iter().find(|known| known.0 == letter)) {
            ('G', _) if rest.is_empty() => Weights::Gaussian,
            (_, Some(&(_, outline))) if rest.is_empty() => Weights::Outline(outline),
            ('@', _) => Weights::Listed(custom(digits, area)?),
            ('W', _) => {
                let (places, states) = digits.split_once(',').unzip();
                state_weights = states.map(hexadecimal).transpose()?;
                Weights::Listed(weighted(places.unwrap_or(digits), area)?)
            }
            _ => return Err("the neighbourhood is N and one of MNC2BD+X*#HA3LG@W".into()),
        };
        if state_weights.as_ref().is_some_and(|all| all.len() != usize::from(written.states)) {
            return Err("it needs one weight for each state".into());
        }
        let middle = (written.middle == Some(true) && letter != 'W').into();
        let cells = if "A3".contains(letter) { 'H' } else { suffix.unwrap_or(letter) };
        let state_weights = state_weights.map(|all| all.into_iter().map(i32::from).collect());
        Ok((Self { range, weights, middle, cells }, state_weights))
    }

    pub fn lattice(&self) -> Lattice {
        if self.cells == 'H' { Lattice::Hexagonal } else { Lattice::Square }
    }

    /// Whether the cells are triangles, so that the neighbourhood is upside down for every other
    /// cell.
    pub fn is_triangular(&self) -> bool {
        self.cells == 'L'
    }

    pub(super) fn reach(&self) -> i64 {
        let is_wide = self.is_triangular() && matches!(self.weights, Weights::Outline(_));
        self.range << u32::from(is_wide)
    }

    /// The weight of the neighbour that is `x` cells to the right and `y` cells down.
    pub fn weight(&self, x: i64, y: i64) -> i32 {
        let (range, is_middle) = (self.range, (x, y) == (0, 0));
        let weight = match &self.weights {
            _ if x.abs() > self.reach() || y.abs() > range => 0,
            Weights::Outline(outline) => (outline(x, y, range) && !is_middle).into(),
            Weights::Gaussian => ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i32,
            Weights::Listed(all) => {
                all[((y + range) * (2 * range + 1) + x + range) as usize].into()
            }
        };
        weight + self.middle * i32::from(is_middle)
    }

    /// Returns each offset whose weight is not zero, with that weight.
    pub fn weights(&self) -> impl Iterator<Item = ((i64, i64), i32)> {
        let span = -self.reach()..=self.reach();
        let places = span.clone().flat_map(move |y| span.clone().map(move |x| (x, y)));
        places.map(|(x, y)| ((x, y), self.weight(x, y))).filter(|&(_, weight)| weight != 0)
    }
}

fn hexadecimal(text: &str) -> Result<Vec<u8>, String> {
    let digit = |c: char| c.to_digit(16).map(|digit| digit as u8);
    text.chars().map(|c| digit(c).ok_or(format!("{c:?} is not a hexadecimal digit"))).collect()
}

/// Parses a custom (`N@`) neighbourhood, whose hexadecimal digits give one bit for each place
/// except the middle.
fn custom(text: &str, area: usize) -> Result<Vec<i8>, String> {
    let digits = hexadecimal(text)?;
    if digits.len() != area / 4 {
        return Err(format!("a custom neighbourhood of this range has {} digits", area / 4));
    }
    let bits =
        digits.into_iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8));
    let mut weights: Vec<i8> = bits.collect();
    weights.insert(area / 2, 0);
    Ok(weights)
}

/// Parses a weighted (`NW`) neighbourhood, which has one or two hexadecimal digits for each place.
/// The top bit of a weight is its sign.
fn weighted(text: &str, area: usize) -> Result<Vec<i8>, String> {
    let digits = hexadecimal(text)?;
    if ![area, 2 * area].contains(&digits.len()) {
        return Err(format!("weights for this range take {area} or {} digits", 2 * area));
    }
    let weight = |digits: &[u8]| {
        let size = digits[1..].iter().fold(digits[0] & 7, |size, digit| size << 4 | digit) as i8;
        if digits[0] < 8 { size } else { -size }
    };
    Ok(digits.chunks(digits.len() / area).map(weight).collect())
}
