//! Reading a macrocell file.

use super::DRAWN_LEVEL;
use crate::{
    Grid, LimitError, Pattern, Snapshot, Warning,
    cells::{
        tile::{MAX_PLANES, Tile, planes_of},
        tree::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, NodeStore, Root, TILE_LEVEL, WORLD_LEVEL},
    },
    format::{Cause, Fault, RuleChoice, StateConverter, error::At, notes::Notes, text},
};

/// The highest level that a node may have. Golly pads a root with empty space, so a valid root may
/// be somewhat larger than the world.
const MAX_LEVEL: u32 = 100;

const MAX_BYTES: usize = 1 << 30;

/// One bit plane of a node that is smaller than the leaves of the node store.
type Patch = [u16; LEAF_SIDE / 2];

pub fn read(text: &str, choice: RuleChoice) -> Result<Pattern, Fault<'_>> {
    let lines = text::filled_lines(text).skip(1);
    let (mut notes, mut stated, mut generation) = (Notes::default(), None, 0);
    let mut has_frames = false;
    for tagged in lines.clone().filter_map(|line| line.strip_prefix('#')) {
        match tagged.split_at_checked(1) {
            Some(("R", rule)) => stated = Some(rule.trim()),
            Some(("G", count)) => generation = text::generation(count.trim())?,
            // Golly saves a timeline as frames, and the file's last node is then its latest
            // generation.
            Some(("F", _)) if tagged.starts_with("FRAME") => has_frames = true,
            _ => notes.read_tagged(tagged),
        }
    }
    let rule = choice.choose(stated)?;

    let mut builder = Builder {
        store: NodeStore::new(rule),
        states: StateConverter::new(stated, rule),
        nodes: vec![(0, EMPTY)],
        patches: vec![Patch::default(); rule.planes()],
    };
    let mut last = text;
    for line in lines.filter(|line| !line.starts_with('#')) {
        last = line;
        let node = if line.starts_with(['.', '*', '$']) {
            builder.drawn_leaf(line)?
        } else {
            builder.node(line)?
        };
        builder.nodes.push(node);
        if builder.store.bytes() + size_of_val(&builder.patches[..]) > MAX_BYTES {
            return Err(LimitError::PatternSize).at(line);
        }
    }
    let root = builder.root().at(last)?;

    let whole = Snapshot::from_tree(
        rule.with_grid(Grid::INFINITE),
        generation,
        builder.store.into_tree(root),
    );
    let snapshot = whole.with_rule(rule).at(last)?;
    let outside = whole.population() - snapshot.population();
    let mut pattern = notes.attach(snapshot, outside);
    pattern.warnings.extend(builder.states.warnings());
    pattern
        .warnings
        .extend(has_frames.then_some(Warning::LeftOut("the timeline's earlier frames")));
    Ok(pattern)
}

fn expected<'a>(at: &'a str, what: &'static str) -> Fault<'a> {
    Fault(at, Cause::Expected(what))
}

struct Builder {
    store: NodeStore,
    states: StateConverter,
    /// For each node's line, its level and its id in the store. A node that is smaller than the
    /// store's leaves has the index of its patch in place of an id.
    nodes: Vec<(u32, Id)>,
    /// The bit planes of every node that is smaller than a leaf, starting with those of the empty
    /// node.
    patches: Vec<Patch>,
}

impl Builder {
    /// Adds an empty patch, and returns its index and its bit planes.
    fn new_patch(&mut self) -> (Id, &mut [Patch]) {
        let (start, planes) = (self.patches.len(), self.store.dag.planes);
        self.patches.resize(start + planes, Patch::default());
        ((start / planes) as Id, &mut self.patches[start..])
    }

    fn drawn_leaf<'a>(&mut self, line: &'a str) -> Result<(u32, Id), Fault<'a>> {
        let (number, planes) = self.new_patch();
        let (mut column, mut row) = (0, 0);
        for (at, symbol) in line.char_indices() {
            match symbol {
                '$' => (column, row) = (0, row + 1),
                '.' => column += 1,
                '*' if column < 8 && row < 8 => {
                    planes[0][row] |= 1 << column;
                    column += 1;
                }
                '*' => return Err(expected(&line[at..], "a leaf of at most 8 × 8 cells")),
                _ => return Err(Fault(&line[at..], Cause::Unexpected(symbol, "a macrocell leaf"))),
            }
        }
        Ok((DRAWN_LEVEL, number))
    }

    fn node<'a>(&mut self, line: &'a str) -> Result<(u32, Id), Fault<'a>> {
        let (level, mut rest) = text::number::<u32>(line)
            .filter(|&(level, _)| level > 0)
            .ok_or(expected(line, "a leaf, or a level and four numbers"))?;
        if level > MAX_LEVEL {
            return Err(LimitError::Coordinates).at(line);
        }
        let mut children = [EMPTY; 4];
        for child in &mut children {
            let here = rest.trim_start();
            (*child, rest) =
                text::number(here).ok_or(expected(here, "four numbers after the level"))?;
            *child = match self.nodes.get(*child as usize) {
                _ if level == 1 => self.states.convert(*child).at(here)?.into(),
                Some(&(child_level, id)) if *child == 0 || child_level + 1 == level => id,
                Some(_) => return Err(expected(here, "a node of half this one's width")),
                None => return Err(expected(here, "the number of an earlier node")),
            };
        }
        if !rest.is_empty() {
            return Err(expected(rest, "the end of the line"));
        }

        let (half, planes) = (1 << (level - 1).min(LEAF_LEVEL), self.store.dag.planes);
        if level > LEAF_LEVEL {
            return Ok((level, self.store.join(children)));
        }
        let mut leaf = [[0; LEAF_SIDE]; MAX_PLANES];
        for (index, child) in children.into_iter().enumerate() {
            for (plane, rows) in leaf[..planes].iter_mut().enumerate() {
                for row in 0..half {
                    let cells = if level == 1 {
                        planes_of(child as u8) >> plane & 1
                    } else {
                        self.patches[child as usize * planes + plane][row]
                    };
                    rows[index / 2 * half + row] |= u32::from(cells) << (index % 2 * half);
                }
            }
        }
        if level == LEAF_LEVEL {
            return Ok((level, self.store.leaf(&leaf[..planes])));
        }
        let (number, patches) = self.new_patch();
        patches
            .iter_mut()
            .zip(leaf)
            .for_each(|(patch, rows)| *patch = std::array::from_fn(|row| rows[row] as u16));
        Ok((level, number))
    }

    /// Returns the file's last node as a root whose centre is at the pivot.
    fn root(&mut self) -> Result<Root, LimitError> {
        let (level, id) = self.nodes[self.nodes.len() - 1];
        let planes = self.store.dag.planes;
        let root = match level {
            0 => Root::EMPTY,
            TILE_LEVEL.. => Root { id, level },
            _ => {
                let mut tile = vec![Tile::EMPTY; planes];
                let margin = LEAF_SIDE - (1 << (level - 1));
                for (plane, row) in
                    (0..planes).flat_map(|plane| (0..1 << level).map(move |row| (plane, row)))
                {
                    let cells = if level == LEAF_LEVEL {
                        self.store.dag.leaf(id, plane)[row]
                    } else {
                        self.patches[id as usize * planes + plane][row].into()
                    };
                    tile[plane].0[margin + row] = u64::from(cells) << margin;
                }
                Root { id: self.store.tile(&tile), level: TILE_LEVEL }
            }
        };
        let root = self.store.widened(root);
        Some(self.store.narrowed(root))
            .filter(|root| root.level <= WORLD_LEVEL)
            .ok_or(LimitError::Coordinates)
    }
}
