//! MAP rules: the whole truth table in base 64, for the neighbourhood's cells in reading order.

use std::fmt;

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};

use super::{LifeLike, Neighbourhood, Notation};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The neighbourhoods that a MAP rule can have, each with the number of base-64 digits in its
/// table.
const NEIGHBOURHOODS: [(Neighbourhood, usize); 3] =
    [(Neighbourhood::Moore, 86), (Neighbourhood::Hexagonal, 22), (Neighbourhood::VonNeumann, 6)];

/// Returns the position among a MAP rule's bits of the entry at `index` of a truth table.
fn place_of(index: usize, neighbourhood: Neighbourhood, has_states: bool) -> usize {
    // These are the bits of `index` in the reading order of their cells. Golly reads hexagons from
    // the bottom row up, unless a count of states makes the rule a Generations rule.
    let cells = match neighbourhood {
        Neighbourhood::Hexagonal if !has_states => [5, 4, 3, 6, 8, 2, 7, 0, 1],
        _ => [7, 0, 1, 6, 8, 2, 5, 4, 3],
    };
    let counted = cells.into_iter().filter(|bit| (256 | neighbourhood as usize) >> bit & 1 == 1);
    counted.fold(0, |place, bit| place << 1 | index >> bit & 1)
}

/// Parses the text that follows `MAP`. Since `/` is also a digit of base 64, only the length of the
/// table shows where a count of states begins.
pub(super) fn parse(text: &str) -> Result<LifeLike, &'static str> {
    let read = |(neighbourhood, length)| {
        let (digits, rest) = text.split_at_checked(length)?;
        let rest = rest.strip_prefix("==").unwrap_or(rest);
        let states = match rest {
            "" => 2,
            rest => rest.strip_prefix('/')?.parse::<u32>().ok()?.try_into().unwrap_or(u16::MAX),
        };
        let bytes = BASE64.decode(digits).ok()?;
        let rule = LifeLike { neighbourhood, states, notation: Notation::Map, ..LifeLike::LIFE };
        Some(rule.with_table(|index| {
            let place = place_of(index, neighbourhood, !rest.is_empty());
            bytes[place / 8] << (place % 8) & 0x80 != 0
        }))
    };
    NEIGHBOURHOODS.into_iter().find_map(read).ok_or("a MAP rule has 86, 22 or 6 digits of base 64")
}

pub(super) fn write(rule: LifeLike, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut bytes = vec![0; (2 << rule.neighbourhood.size()) / 8];
    for index in (0..512).filter(|&index| rule.lives(index)) {
        let place = place_of(index, rule.neighbourhood, rule.states > 2);
        bytes[place / 8] |= 0x80 >> (place % 8);
    }
    write!(f, "MAP{}", BASE64.encode(bytes))?;
    if rule.states > 2 { write!(f, "/{}", rule.states) } else { Ok(()) }
}
