//! Filling a label's text in from the board.
//!
//! `#G` is the generation, `#P` the population, and `##` a plain `#`. `#[X,Y X,Y …]` is a number whose
//! binary digits say whether any cell is alive near each of those offsets from the label.

use crate::{Blocks, Cell, CellRect, Universe, numbers::grouped};

/// A probe looks at a square of this side, which always holds a glider of a stream of period 120.
const PROBE_SIDE: u32 = 40;

/// A number has at most this many probes.
const MAX_PROBES: usize = 16;

/// Returns the text of a label at `place` as it is shown now.
pub(super) fn filled(text: &str, place: Cell, universe: &Universe) -> String {
    substituted(text, |field| match field {
        Field::Generation => grouped(universe.generation()),
        Field::Population => grouped(universe.population()),
        Field::Probes(offsets) => {
            let digits = offsets.iter().map(|&[x, y]| probe(universe, place.offset(x, y)));
            digits.fold(0, |number, digit| 2 * number + u32::from(digit)).to_string()
        }
    })
}

/// Returns the text of a label with two digits in place of each number.
pub(super) fn sample(text: &str) -> String {
    substituted(text, |_| "00".into())
}

/// Whether any cell near `centre` is alive.
pub fn probe(universe: &Universe, centre: Cell) -> bool {
    let mut samples = Vec::new();
    let square =
        CellRect::WORLD.contains(centre).then(|| CellRect::around(centre, PROBE_SIDE, PROBE_SIDE));
    if let Some(blocks) = square.and_then(|square| Blocks::covering(square, 0)) {
        universe.sample(blocks, &mut samples);
    }
    samples.iter().any(|&state| state != 0)
}

enum Field {
    Generation,
    Population,
    Probes(Vec<[i64; 2]>),
}

fn substituted(text: &str, value: impl Fn(Field) -> String) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('#') {
        let field = field_of(after);
        rest = field.as_ref().map_or(after.strip_prefix('#').unwrap_or(after), |field| field.1);
        done += before;
        done += &field.map_or("#".into(), |field| value(field.0));
    }
    done + rest
}

/// Reads what follows a `#`, and returns the rest of the text too.
fn field_of(text: &str) -> Option<(Field, &str)> {
    let offset = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some([x.parse::<i32>().ok()?, y.parse().ok()?].map(i64::from))
    };
    match text.split_at_checked(1)? {
        ("G", rest) => Some((Field::Generation, rest)),
        ("P", rest) => Some((Field::Population, rest)),
        ("[", rest) => {
            let (list, rest) = rest.split_once(']')?;
            let offsets: Vec<_> = list.split(' ').map(offset).collect::<Option<_>>()?;
            (offsets.len() <= MAX_PROBES).then_some((Field::Probes(offsets), rest))
        }
        _ => None,
    }
}
