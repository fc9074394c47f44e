//! Disjoint sets of labels, as a union–find forest.

pub(super) type Label = u32;

pub(super) struct Sets {
    parents: Vec<Label>,
}

impl Sets {
    /// Makes a set of its own for each label below `count`.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as Label).collect() }
    }

    /// Returns the representative label of the set that holds `label`.
    pub fn root(&mut self, mut label: Label) -> Label {
        while self.parents[label as usize] != label {
            self.parents[label as usize] = self.parents[self.parents[label as usize] as usize];
            label = self.parents[label as usize];
        }
        label
    }

    pub fn join(&mut self, one: Label, other: Label) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one as usize] = other;
    }
}
