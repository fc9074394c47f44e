//! Reading a `@TABLE`: its neighbourhood, symmetries, variables and transitions.

use std::collections::BTreeMap;

use super::{
    DecisionTree, Line,
    diagram::{Diagram, Orders, StateSet},
};
use crate::geometry::Transform;

/// Each with a transition's cells in their order: the middle, and then the ring around it.
const NEIGHBOURHOODS: [(&str, &[(i64, i64)]); 4] = [
    ("vonNeumann", &[(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)]),
    ("Moore", &[(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]),
    ("hexagonal", &[(0, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]),
    ("oneDimensional", &[(0, 0), (-1, 0), (1, 0)]),
];

/// The tree that a table comes to, and the symmetries that it declares.
pub(super) fn compile(lines: &[Line]) -> Result<(DecisionTree, Vec<Transform>), String> {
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
    let states = (states.parse().ok().filter(|states| (2..=256).contains(states)))
        .ok_or(format!("line {number}: n_states is from 2 to 256"))?;
    let (number, name) = value("neighborhood")?;
    let (_, inputs) = (NEIGHBOURHOODS.into_iter().find(|known| known.0.eq_ignore_ascii_case(name)))
        .ok_or(format!(
            "line {number}: the neighborhood is vonNeumann, Moore, hexagonal or oneDimensional"
        ))?;
    let (number, symmetries) = value("symmetries")?;
    let orders = orders(&symmetries.to_lowercase(), inputs.len() - 1)
        .ok_or(format!("line {number}: {name} has no symmetries called {symmetries:.40}"))?;

    let mut reader = Reader {
        states,
        inputs: inputs.len(),
        variables: BTreeMap::new(),
        diagram: Diagram::new(states, inputs.len()),
    };
    for &(number, line) in lines {
        reader.read(line, &orders).map_err(|cause| format!("line {number}: {cause}"))?;
    }
    let (nodes, root) = reader.diagram.finish()?;
    let tree = DecisionTree::new(states, inputs, nodes, root);
    let symmetries = tree.lattice().transforms().filter(|transform| {
        let ring =
            inputs[1..].iter().map(|&at| inputs[1..].iter().position(|&to| to == transform.of(at)));
        ring.collect::<Option<Vec<_>>>().is_some_and(|order| orders.allow(&order))
    });
    let symmetries = symmetries.collect();
    Ok((tree, symmetries))
}

/// The orders in which a transition also holds, for a ring of this many neighbours.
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

struct Reader<'a> {
    states: usize,
    inputs: usize,
    /// Each one's states, in the order given.
    variables: BTreeMap<&'a str, Vec<u8>>,
    diagram: Diagram,
}

impl<'a> Reader<'a> {
    fn read(&mut self, line: &'a str, orders: &Orders) -> Result<(), String> {
        let words = line.split(|c: char| c.is_whitespace() || ",={}".contains(c));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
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
            [digits] if self.states <= 10 && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.add(&Vec::from_iter((0..digits.len()).map(|at| &digits[at..=at])), orders)
            }
            _ => self.add(&words, orders),
        }
    }

    fn states_of(&self, word: &str) -> Result<Vec<u8>, String> {
        match (self.variables.get(word), word.parse::<usize>()) {
            (Some(states), _) => Ok(states.clone()),
            (_, Ok(state)) if state < self.states => Ok(vec![state as u8]),
            (_, Ok(state)) => {
                Err(format!("there is no state {state}, since n_states is {}", self.states))
            }
            _ => Err(format!("{word:.40} is neither a state nor a variable")),
        }
    }

    /// A variable that comes twice is the same state both times, so each of its states makes a
    /// transition of its own. Those come in Golly's order, which decides between them.
    fn add(&mut self, words: &[&str], orders: &Orders) -> Result<(), String> {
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
        // By name, a bound variable's first entry and which of its states it has now.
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
            self.diagram.add(&sets, orders, states(self.inputs)[0])?;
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
