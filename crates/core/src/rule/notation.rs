//! Rules as text.

use std::{fmt, str::FromStr};

use super::{Family, Grid, IsotropicRule, Rule, RuleError, Transition, classes::Classes, names};

const UNKNOWN: &str = "it is not a known name, nor a rule such as B3/S23, B2-a/S12 or 345/2/4";

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let compact = text.split_whitespace().collect::<String>().to_lowercase();
        let (transitions, grid) = compact.split_once(':').unwrap_or((&compact, ""));
        let transitions = without_history(transitions);
        let parse = || {
            let rule = parse_transitions(names::look_up(transitions).unwrap_or(transitions))?;
            Self::LIFE
                .with_grid(Grid::parse(grid)?)
                .with_isotropic(rule)
                .map_err(|error| error.cause)
        };
        parse().map_err(|cause| {
            RuleError::new(text, unsupported_family(transitions).map_or(cause, String::from))
        })
    }
}

/// `LifeHistory`, `B36/S23Super` and the like only add markings to a rule.
fn without_history(text: &str) -> &str {
    ["history", "super"].into_iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text)
}

impl Rule {
    /// Whether cells written under this rule text have markings for states.
    pub(crate) fn has_history(text: &str) -> bool {
        let name = text.split(':').next().unwrap_or(text).trim().to_lowercase();
        without_history(&name) != name
    }
}

fn unsupported_family(text: &str) -> Option<&'static str> {
    let numbered = |letter| {
        text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    match () {
        () if text.starts_with("map") => Some("MAP rules are not supported"),
        () if numbered('w') => Some("Wolfram's one-dimensional rules are not supported"),
        () if numbered('r') || text.matches(',').count() == 4 => {
            Some("Larger than Life is not supported")
        }
        () if text.contains(|c: char| c.is_ascii_digit()) && text.ends_with('h') => {
            Some("hexagonal rules are not supported")
        }
        () => None,
    }
}

/// A rule in lower case, without its grid.
fn parse_transitions(text: &str) -> Result<IsotropicRule, String> {
    let is_von_neumann = text.split(['/', '_']).any(|part| part.ends_with('v'));
    let mut parts: Vec<&str> =
        text.split(['/', '_']).map(|part| part.strip_suffix('v').unwrap_or(part)).collect();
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

    // Bare digits are survival/birth.
    let birth_first = sides.0.starts_with('b') || sides.1.starts_with('s');
    let (birth, survival) = if birth_first { sides } else { (sides.1, sides.0) };
    let rule = IsotropicRule {
        is_von_neumann,
        states: states.try_into().unwrap_or(u16::MAX),
        ..IsotropicRule::LIFE
    };
    Ok(IsotropicRule {
        birth: parse_side(birth.strip_prefix('b').unwrap_or(birth), rule)?,
        survival: parse_side(survival.strip_prefix('s').unwrap_or(survival), rule)?,
        ..rule
    })
}

/// Digits, each perhaps with letters or with `-` and letters, in the neighbourhood of `rule`.
fn parse_side(mut side: &str, rule: IsotropicRule) -> Result<Classes, String> {
    let mut set = Classes::NONE;
    while let Some(digit) = side.chars().next() {
        let count = digit.to_digit(10).ok_or(UNKNOWN)? as u8;
        if count > rule.neighbours() {
            return Err(format!("a cell has at most {} neighbours", rule.neighbours()));
        }
        let suffix;
        (suffix, side) = side[1..]
            .split_at(side[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(side.len() - 1));
        if rule.is_von_neumann && !suffix.is_empty() {
            return Err("a von Neumann rule has no letters".into());
        }
        let (letters, are_included) =
            suffix.strip_prefix('-').map_or((suffix, true), |letters| (letters, false));
        let mut chosen = if letters.is_empty() || !are_included {
            rule.classes_with(count)
        } else {
            Classes::NONE
        };
        for letter in letters.chars() {
            let class = Classes::lettered(count).find(|&(known, _)| known == letter);
            let (_, class) =
                class.ok_or_else(|| format!("there is no arrangement {count}{letter}"))?;
            chosen = chosen.with(class, are_included);
        }
        set = set.with(chosen, true);
    }
    Ok(set)
}

impl IsotropicRule {
    fn side(self, transition: Transition) -> String {
        let counted = |count: u8| match self.allows(transition, count) {
            Some(false) => String::new(),
            Some(true) => count.to_string(),
            None => {
                let is_included =
                    |&(_, class): &(char, Classes)| self.classes(transition).within(class) == class;
                let (included, excluded): (Vec<_>, Vec<_>) =
                    Classes::lettered(count).partition(is_included);
                let (sign, letters) = if excluded.len() + 1 < included.len() {
                    ("-", excluded)
                } else {
                    ("", included)
                };
                format!(
                    "{count}{sign}{}",
                    letters.into_iter().map(|(letter, _)| letter).collect::<String>()
                )
            }
        };
        (0..=self.neighbours()).map(counted).collect()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.family {
            Family::Isotropic(rule) => write!(f, "{rule}{}", self.grid),
        }
    }
}

impl fmt::Display for IsotropicRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (birth, survival) = (self.side(Transition::Birth), self.side(Transition::Survival));
        match self.states {
            2 => write!(f, "B{birth}/S{survival}")?,
            states => write!(f, "{survival}/{birth}/{states}")?,
        }
        f.write_str(if self.is_von_neumann { "V" } else { "" })
    }
}
