//! Rules written as counts of neighbours: `B3/S23`, `B2-a/S12`, `B2/S34H` and `345/2/4`.

use std::fmt;

use super::{LifeLike, Neighbourhood, classes::Classes, entry};
use crate::{Transition, rule::UNKNOWN};

const SUFFIXES: [(Neighbourhood, char); 2] =
    [(Neighbourhood::VonNeumann, 'v'), (Neighbourhood::Hexagonal, 'h')];

/// Parses a rule that is written as counts of neighbours. `text` must be in lower case.
pub(super) fn parse(text: &str) -> Result<LifeLike, String> {
    let parts = text.split(['/', '_']);
    let suffix =
        SUFFIXES.into_iter().find(|&(_, end)| parts.clone().any(|part| part.ends_with(end)));
    let neighbourhood = suffix.map_or(Neighbourhood::Moore, |suffix| suffix.0);
    let mut parts: Vec<&str> = parts
        .map(|part| suffix.and_then(|(_, end)| part.strip_suffix(end)).unwrap_or(part))
        .collect();
    if let [whole] = parts[..] {
        // With no separator, as in `b3s23` and `g4b2s345`, the letters start the parts.
        let (states, sides) = whole.split_at(whole.find(['b', 's']).ok_or(UNKNOWN)?);
        let (first, second) =
            sides.split_at(sides[1..].find(['b', 's']).map_or(sides.len(), |at| at + 1));
        parts = if states.is_empty() { vec![first, second] } else { vec![states, first, second] };
    }
    let (sides, states) = match parts[..] {
        [first, second] => ((first, second), "2"),
        [states, first, second] if states.starts_with(['c', 'g']) => ((first, second), states),
        [first, second, states] if text.contains(['/', '_']) => ((first, second), states),
        _ => return Err(UNKNOWN.into()),
    };
    let states: u32 =
        states.strip_prefix(['c', 'g']).unwrap_or(states).parse().map_err(|_| UNKNOWN)?;

    // Without the letters B and S, as in `23/3`, survival comes before birth.
    let birth_first = sides.0.starts_with('b') || sides.1.starts_with('s');
    let (birth, survival) = if birth_first { sides } else { (sides.1, sides.0) };
    let sides = [
        parse_side(birth.strip_prefix('b').unwrap_or(birth), neighbourhood)?,
        parse_side(survival.strip_prefix('s').unwrap_or(survival), neighbourhood)?,
    ];
    let states = states.try_into().unwrap_or(u16::MAX);
    Ok(LifeLike { neighbourhood, states, ..LifeLike::LIFE }
        .with_table(|index| sides[index >> 8][index & 255]))
}

/// Parses the birth or survival half of a rule, such as `2-a34q`. Returns, for each ring of
/// neighbours, whether that half allows it.
fn parse_side(mut side: &str, neighbourhood: Neighbourhood) -> Result<[bool; 256], String> {
    // For each count of neighbours, this holds the arrangements that the text has allowed so far.
    let mut chosen = [Classes::NONE; 9];
    while let Some(digit) = side.chars().next() {
        let count = digit.to_digit(10).ok_or(UNKNOWN)? as u8;
        if count > neighbourhood.size() {
            return Err(format!("a cell has at most {} neighbours", neighbourhood.size()));
        }
        let suffix;
        (suffix, side) = side[1..]
            .split_at(side[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(side.len() - 1));
        if neighbourhood != Neighbourhood::Moore && !suffix.is_empty() {
            return Err("a von Neumann or hexagonal rule has no letters".into());
        }
        let (letters, are_included) =
            suffix.strip_prefix('-').map_or((suffix, true), |letters| (letters, false));
        let mut classes =
            if letters.is_empty() || !are_included { Classes::ALL } else { Classes::NONE };
        for letter in letters.chars() {
            let class = Classes::lettered(count).find(|&(known, _)| known == letter);
            let (_, class) =
                class.ok_or_else(|| format!("there is no arrangement {count}{letter}"))?;
            classes = classes.with(class, are_included);
        }
        chosen[usize::from(count)] = chosen[usize::from(count)].with(classes, true);
    }
    Ok(std::array::from_fn(|ring| {
        chosen[usize::from(neighbourhood.count(ring as u8))].contains(ring as u8)
    }))
}

fn side(rule: LifeLike, transition: Transition) -> String {
    let counted = |count: u8| match rule.allows(transition, count) {
        Some(false) => String::new(),
        Some(true) => count.to_string(),
        None => {
            let is_included = |&(_, class): &(char, Classes)| {
                (0..=255).any(|ring| class.contains(ring) && rule.lives(entry(transition, ring)))
            };
            let (included, excluded): (Vec<_>, Vec<_>) =
                Classes::lettered(count).partition(is_included);
            let (sign, letters) =
                if excluded.len() + 1 < included.len() { ("-", excluded) } else { ("", included) };
            let letters: String = letters.into_iter().map(|(letter, _)| letter).collect();
            format!("{count}{sign}{letters}")
        }
    };
    (0..=rule.neighbourhood.size()).map(counted).collect()
}

pub(super) fn write(rule: LifeLike, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (birth, survival) = (side(rule, Transition::Birth), side(rule, Transition::Survival));
    match rule.states {
        2 => write!(f, "B{birth}/S{survival}")?,
        states => write!(f, "{survival}/{birth}/{states}")?,
    }
    let suffix = SUFFIXES.into_iter().find(|suffix| suffix.0 == rule.neighbourhood);
    suffix.map_or(Ok(()), |(_, letter)| write!(f, "{}", letter.to_ascii_uppercase()))
}
