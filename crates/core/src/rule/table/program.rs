//! Compiled rule tables, and the least-recently-used cache that bounds their memory.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use super::{
    DecisionTree, Inputs, list::TransitionList, sections::Sections, transitions, tree::Flat,
};
use crate::geometry::Transform;

/// The total size of the recently used programs that are kept in case they are wanted again. The
/// latest two are kept whatever their size.
const CACHE_BYTES: usize = 8 << 20;

pub(crate) struct TableProgram {
    pub states: usize,
    pub inputs: Inputs,
    pub lookup: Lookup,
    /// The *quiet* states, with 0 first: a neighbourhood that holds only these never changes. The
    /// list need not be complete.
    pub quiet: Vec<u8>,
    /// Whether an empty cell is known to stay empty whatever is around it.
    pub has_no_births: bool,
}

/// How a cell's next state is found.
pub(crate) enum Lookup {
    /// A decision tree is walked, or its [flattened](DecisionTree::flattened) lookup tables are
    /// used if it is small enough to have them.
    Tree(DecisionTree, Vec<Flat>),
    /// The transitions are searched in order. This is slower, and is used only for a table whose
    /// tree would be too large.
    List(TransitionList),
}

impl TableProgram {
    /// Compiles a `.rule` file, and returns its program and the symmetries that it declares.
    pub(super) fn compile(sections: &Sections) -> Result<(Self, Vec<Transform>), String> {
        let (program, symmetries) = match sections.is_tree {
            _ if sections.definition.is_empty() => Err("it has no @TABLE and no @TREE")?,
            true => (DecisionTree::parse(&sections.definition)?.into(), vec![Transform::SAME]),
            false => transitions::compile(&sections.definition)?,
        };
        if Self::next_state(&program, |_| 0) != 0 {
            return Err("its table fills empty space, which no board could hold".into());
        }
        Ok((program, symmetries))
    }

    pub(super) fn of_list(states: usize, inputs: Inputs, list: TransitionList) -> Self {
        Self { states, inputs, lookup: Lookup::List(list), quiet: vec![0], has_no_births: false }
    }

    /// The next state of a cell. `state_at` gives the state at an offset from that cell.
    pub fn next_state(&self, state_at: impl Fn((i64, i64)) -> u8) -> u8 {
        match &self.lookup {
            Lookup::Tree(tree, _) => tree.next_state(state_at),
            Lookup::List(list) => {
                let mut states = [0; 9];
                states.iter_mut().zip(self.inputs).for_each(|(state, &at)| *state = state_at(at));
                list.next_state(&states[..self.inputs.len()])
            }
        }
    }

    fn bytes(&self) -> usize {
        match &self.lookup {
            Lookup::Tree(tree, flat) => size_of_val(&tree.nodes[..]) + size_of_val(&flat[..]),
            Lookup::List(list) => list.bytes(),
        }
    }
}

impl From<DecisionTree> for TableProgram {
    fn from(tree: DecisionTree) -> Self {
        let flat = tree.flattened();
        Self {
            states: tree.states,
            inputs: tree.inputs,
            quiet: tree.quiet_states(),
            has_no_births: tree.has_no_births(),
            lookup: Lookup::Tree(tree, flat),
        }
    }
}

/// A table's weak reference to its program, which stays valid for as long as an engine or the cache
/// holds the program.
pub(super) struct ProgramSlot(Mutex<Weak<TableProgram>>);

impl ProgramSlot {
    pub fn holding(program: TableProgram) -> Self {
        let slot = Self(Mutex::default());
        slot.get_or_compile(|| program);
        slot
    }

    pub fn get_or_compile(&self, compile: impl FnOnce() -> TableProgram) -> Arc<TableProgram> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let program = known.upgrade().unwrap_or_else(|| Arc::new(compile()));
        *known = Arc::downgrade(&program);
        keep_as_latest(&program);
        program
    }
}

/// Puts `program` at the front of the cache, and drops the least recently used programs that no
/// longer fit.
fn keep_as_latest(program: &Arc<TableProgram>) {
    static RECENT: Mutex<VecDeque<Arc<TableProgram>>> = Mutex::new(VecDeque::new());
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    recent.retain(|other| !Arc::ptr_eq(other, program));
    recent.push_front(Arc::clone(program));
    let mut bytes = 0;
    let fitting = recent.iter().take_while(|program| {
        bytes += program.bytes();
        bytes <= CACHE_BYTES
    });
    let kept = fitting.count().max(2);
    recent.truncate(kept);
}

#[cfg(test)]
#[test]
fn an_unused_program_is_freed_and_is_compiled_again_when_it_is_wanted() {
    use crate::{Rule, rule::Family};
    let table = |number: u32| {
        let text = "n_states:4\nneighborhood:Moore\nsymmetries:none\n1,0,0,0,0,0,0,0,0,3";
        match Rule::from_table(&format!("Cached{number}"), text).map(Rule::family) {
            Ok(Family::Table(table)) => table,
            _ => panic!("the table should compile"),
        }
    };
    let first = Arc::downgrade(&table(0).program());
    // Each of these programs takes 256 KiB, so together they are twice what the cache holds.
    (1..=64).for_each(|number| _ = table(number));
    assert!(first.upgrade().is_none());
    assert_eq!(table(0).program().next_state(|place| u8::from(place == (0, 0))), 3);
}
