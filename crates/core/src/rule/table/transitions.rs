//! Reading a `@TABLE`: its neighbourhood, symmetries, variables and transitions.

use std::collections::BTreeMap;

use super::{
    DecisionTree, Line, TableProgram,
    diagram::{Diagram, Orders, StateSet, TOO_LARGE},
    lattice_of,
    list::TransitionList,
};
use crate::geometry::Transform;

/// The neighbourhoods that a table can name, each with the offsets of a transition's inputs in
/// order: the middle cell, and then the ring around it.
const NEIGHBOURHOODS: [(&str, &[(i64, i64)]); 4] = [
    ("vonNeumann", &[(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)]),
    ("Moore", &[(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]),
    ("hexagonal", &[(0, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]),
    ("oneDimensional", &[(0, 0), (-1, 0), (1, 0)]),
];

/// A callback that receives each transition, as the states allowed at each input and the next
/// state.
type Sink<'a> = &'a mut dyn FnMut(&[StateSet], u8) -> Result<(), &'static str>;

/// Compiles the lines of a `@TABLE`, and returns the program and the symmetries that it declares.
pub(super) fn compile(lines: &[Line]) -> Result<(TableProgram, Vec<Transform>), String> {
    let is_heading = |line: &&Line| {
        let key = line.1.split_once(':').map(|(key, _)| key.trim().to_lowercase());
        matches!(key.as_deref(), Some("n_states" | "neighborhood" | "symmetries"))
    };
    let (heading, lines) = lines.split_at(lines.iter().take_while(is_heading).count());
    let first = lines.first().or(heading.last()).map_or(1, |line| line.0);
    let value = |key: &str| {
        let found = heading.iter().rev().find_map(|&(number, line)| {
            let (word, value) = line.split_once(':')?;
            word.trim().eq_ignore_ascii_case(key).then_some((number, value.trim()))
        });
        found.ok_or(format!("line {first}: {key} must come before any variable or transition"))
    };
    let (number, states) = value("n_states")?;
    let states = (leading_number(states).filter(|states| (2..=256).contains(states)))
        .ok_or(format!("line {number}: n_states is from 2 to 256"))?;
    let (number, name) = value("neighborhood")?;
    let (_, inputs) = (NEIGHBOURHOODS.into_iter().find(|known| known.0.eq_ignore_ascii_case(name)))
        .ok_or(format!(
            "line {number}: the neighborhood is vonNeumann, Moore, hexagonal or oneDimensional"
        ))?;
    let (number, symmetries) = value("symmetries")?;
    let orders = orders(&symmetries.to_lowercase(), inputs.len() - 1)
        .ok_or(format!("line {number}: {name} has no symmetries called {symmetries:.40}"))?;

    let read_into = |sink: Sink| {
        let mut reader = Reader { states, inputs: inputs.len(), variables: BTreeMap::new(), sink };
        lines.iter().try_for_each(|&(number, line)| {
            reader.read(line).map_err(|cause| format!("line {number}: {cause}"))
        })
    };
    let mut diagram = Diagram::new(states, inputs.len());
    let tree = read_into(&mut |sets, next| diagram.add(sets, &orders, next))
        .and_then(|()| Ok(diagram.finish()?));
    let program = match tree {
        Ok((nodes, root)) => DecisionTree { states, inputs, nodes, root }.into(),
        Err(cause) if cause.ends_with(TOO_LARGE) => {
            let mut list = TransitionList::new(states, inputs.len());
            read_into(&mut |sets, next| list.add(sets, &orders, next))?;
            TableProgram::of_list(states, inputs, list)
        }
        Err(cause) => return Err(cause),
    };
    let symmetries = lattice_of(inputs).transforms().filter(|transform| {
        let ring =
            inputs[1..].iter().map(|&at| inputs[1..].iter().position(|&to| to == transform.of(at)));
        ring.collect::<Option<Vec<_>>>().is_some_and(|order| orders.allow(&order))
    });
    Ok((program, symmetries.collect()))
}

/// The words of a variable's definition or of a transition, without the punctuation between them.
pub(crate) fn table_words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
}

/// Parses the number that `word` starts with. Golly ignores whatever follows the digits, so
/// published tables have typos such as `{0,1,2]` and `1;` that must be accepted.
fn leading_number(word: &str) -> Option<usize> {
    word.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Returns the permutations of a ring of `ring` neighbours that the named `symmetries` allow, or
/// `None` if that neighbourhood has no such symmetries.
fn orders(symmetries: &str, ring: usize) -> Option<Orders> {
    let (turns, is_mirrored) = match (symmetries, ring) {
        ("permute", _) => return Some(Orders::Any),
        ("none", _) => (1, false),
        ("reflect", 2) | ("rotate2", 6) => (2, false),
        ("reflect_horizontal", 4 | 8) => (1, true),
        ("rotate3", 6) => (3, false),
        ("rotate4" | "rotate4reflect", 4 | 8) => (4, symmetries.ends_with('t')),
        ("rotate6" | "rotate6reflect", 6) | ("rotate8" | "rotate8reflect", 8) => {
            (ring, symmetries.ends_with('t'))
        }
        _ => return None,
    };
    let directions = [1, ring - 1].into_iter().take(1 + usize::from(is_mirrored));
    let orders = directions.flat_map(|direction| {
        (0..turns).map(move |turn| {
            (0..ring).map(|at| (at * direction + turn * ring / turns) % ring).collect()
        })
    });
    Some(Orders::Listed(orders.collect()))
}

struct Reader<'a, 's> {
    states: usize,
    inputs: usize,
    /// The states of each variable, in the order that its definition lists them.
    variables: BTreeMap<&'a str, Vec<u8>>,
    sink: Sink<'s>,
}

impl<'a> Reader<'a, '_> {
    fn read(&mut self, line: &'a str) -> Result<(), String> {
        let words: Vec<&str> = table_words(line).collect();
        match words[..] {
            [keyword, name, ref members @ ..] if keyword.eq_ignore_ascii_case("var") => {
                let (mut states, mut seen) = (Vec::new(), StateSet::default());
                for member in members {
                    states
                        .extend(self.states_of(member)?.into_iter().filter(|&it| seen.insert(it)));
                }
                if states.is_empty() {
                    return Err("a variable needs a state".into());
                }
                self.variables.insert(name, states);
                Ok(())
            }
            _ if line.contains(['{', '}']) => Err("a set of states needs a var line".into()),
            [first, ..] if self.states <= 10 && !line.contains(',') && self.is_packed(first) => {
                self.add(&Vec::from_iter((0..=self.inputs).map(|at| &first[at..=at])))
            }
            _ => self.add(&words),
        }
    }

    /// Whether `word` starts with a whole transition in the compact form, which has one digit for
    /// each entry and no commas.
    fn is_packed(&self, word: &str) -> bool {
        word.bytes().take_while(u8::is_ascii_digit).count() > self.inputs
    }

    fn states_of(&self, word: &str) -> Result<Vec<u8>, String> {
        match (self.variables.get(word), leading_number(word)) {
            (Some(states), _) => Ok(states.clone()),
            (_, Some(state)) if state < self.states => Ok(vec![state as u8]),
            (_, Some(state)) => {
                Err(format!("there is no state {state}, since n_states is {}", self.states))
            }
            _ => Err(format!("{word:.40} is neither a state nor a variable")),
        }
    }

    /// Passes the transition in `words` to the sink. A variable that occurs twice is *bound*: it
    /// has the same state in both places, so each of its states makes a transition of its own.
    /// Those are made in Golly's order, which matters because the first match wins.
    fn add(&mut self, words: &[&str]) -> Result<(), String> {
        let words = words.get(..=self.inputs).ok_or_else(|| {
            format!(
                "a transition has {} entries in this neighborhood, not {}",
                self.inputs + 1,
                words.len()
            )
        })?;
        let entries =
            words.iter().map(|word| self.states_of(word)).collect::<Result<Vec<_>, _>>()?;
        let is_repeated = |word: &&str| words.iter().filter(|other| *other == word).count() > 1;
        // For each bound variable's name, this holds its first entry and the index of its current
        // state.
        let mut bound = BTreeMap::new();
        for (entry, word) in words.iter().enumerate().filter(|(_, word)| is_repeated(word)) {
            bound.entry(*word).or_insert((entry, 0));
        }
        if entries[self.inputs].len() > 1 && !bound.contains_key(words[self.inputs]) {
            return Err(
                "the next state must be a state, or a variable that is also an input".into()
            );
        }
        loop {
            let states = |entry: usize| match bound.get(words[entry]) {
                Some(&(_, now)) => &entries[entry][now..=now],
                None => &entries[entry][..],
            };
            let sets: Vec<StateSet> = (0..self.inputs).map(|entry| states(entry).into()).collect();
            (self.sink)(&sets, states(self.inputs)[0])?;
            let has_more = bound.values_mut().any(|(entry, now)| {
                *now = (*now + 1) % entries[*entry].len();
                *now != 0
            });
            if !has_more {
                return Ok(());
            }
        }
    }
}
