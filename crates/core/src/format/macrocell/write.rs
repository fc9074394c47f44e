//! Writing a macrocell file.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::DRAWN_LEVEL;
use crate::{
    Pattern, WriteError,
    cells::{
        tile::state_in,
        tree::{Dag, EMPTY, Id, LEAF_LEVEL, Leaf},
    },
    format::{Sink, embedded, notes},
};

pub fn write(pattern: &Pattern, out: &mut Sink) -> Result<(), WriteError> {
    let snapshot = &pattern.snapshot;
    writeln!(out, "[M2] (lifelapse {})\n#R {}", env!("CARGO_PKG_VERSION"), snapshot.rule())?;
    if snapshot.generation() > 0 {
        writeln!(out, "#G {}", snapshot.generation())?;
    }
    notes::write(pattern, notes::HASH_TAGS, out)?;
    embedded::write(snapshot.rule(), embedded::MACROCELL_TAG, out)?;
    let tree = snapshot.to_tree();
    let (by_id, by_content) = Default::default();
    let is_drawn = snapshot.rule().states() == 2 && snapshot.rule().neighbours() > 0;
    Writer { dag: &tree.dag, out, is_drawn, by_id, by_content }
        .node(tree.root.id, tree.root.level)?;
    Ok(())
}

/// The number of a node's line in the file, where 0 stands for an empty node.
type Number = u32;

struct Writer<'a, W> {
    dag: &'a Dag,
    out: W,
    /// Whether leaves are written as 8 × 8 drawings. Golly reads those only under a rule that its
    /// QuickLife algorithm can run.
    is_drawn: bool,
    by_id: FxHashMap<Id, Number>,
    /// The line of each node that has been written, keyed by its level and children. A drawn leaf
    /// has its rows in place of children.
    by_content: FxHashMap<(u32, [u32; 4]), Number>,
}

impl<W: Write> Writer<'_, W> {
    fn node(&mut self, id: Id, level: u32) -> io::Result<Number> {
        if let Some(&number) = self.by_id.get(&id).or((id == EMPTY).then_some(&0)) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            let planes = Vec::from_iter((0..self.dag.planes).map(|plane| self.dag.leaf(id, plane)));
            self.part(&planes, level, 0, 0)?
        } else {
            let mut children = self.dag.children(id);
            for child in &mut children {
                *child = self.node(*child, level - 1)?;
            }
            self.line(level, children)?
        };
        self.by_id.insert(id, number);
        Ok(number)
    }

    /// Writes the square of `level` at `column` and `row` of a leaf, and returns the number of its
    /// line. At level 0 the square is one cell, and its state is returned instead.
    fn part(&mut self, leaf: &[Leaf], level: u32, column: usize, row: usize) -> io::Result<Number> {
        if level == 0 {
            return Ok(state_in(leaf.iter().map(|plane| plane[row].into()), column).into());
        }
        let half = 1 << (level - 1);
        let mut children = [0; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = match leaf {
                [rows] if level == DRAWN_LEVEL && self.is_drawn => {
                    let byte = |offset: usize| rows[row + 2 * index + offset] >> column & 0xff;
                    byte(0) | byte(1) << 8
                }
                _ => {
                    self.part(leaf, level - 1, column + index % 2 * half, row + index / 2 * half)?
                }
            };
        }
        self.line(level, children)
    }

    fn line(&mut self, level: u32, children: [u32; 4]) -> io::Result<Number> {
        if children == [0; 4] {
            return Ok(0);
        }
        let next = self.by_content.len() as Number + 1;
        let number = *self.by_content.entry((level, children)).or_insert(next);
        if number == next && level == DRAWN_LEVEL && self.is_drawn {
            let rows = children.into_iter().flat_map(|pair| [pair & 0xff, pair >> 8]);
            let draw = |row: u32| {
                (0..u32::BITS - row.leading_zeros())
                    .map(move |bit| if row >> bit & 1 == 1 { '*' } else { '.' })
                    .chain(['$'])
            };
            writeln!(
                self.out,
                "{}$",
                rows.flat_map(draw).collect::<String>().trim_end_matches('$')
            )?;
        } else if number == next {
            let [nw, ne, sw, se] = children;
            writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        }
        Ok(number)
    }
}
