//! Recognising a still life, an oscillator or a spaceship, in any phase and however it is turned.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use lifelapse_core::{
    Cell, Clip, Orientation, Pattern, Rule, Snapshot, library,
    periodic::{self, Repeat},
};

const MAX_POPULATION: u128 = 500;
const MAX_PERIOD: u64 = 64;

#[derive(Clone, Debug)]
pub struct Object {
    /// The object's name with its article, such as "a glider", for use in messages.
    pub name: String,
    pub period: u64,
    /// A map from each phase and orientation of the object to the signs of its movement to the
    /// right and down.
    headings: HashMap<Vec<(Cell, u8)>, [i64; 2]>,
}

impl Object {
    /// Makes the object that `name` stands for, which is a library pattern's name or an apgcode.
    pub fn named(name: &str, rule: Rule) -> Result<Self> {
        let pattern = match library::named(name) {
            Some(entry) => entry.pattern(Some(rule))?,
            None if Pattern::is_apgcode(name) => Pattern::read(name.as_bytes(), Some(rule))?,
            None => anyhow::bail!(
                "expected \"empty\", \"reached\", \"unchanged\", a name in the library or an apgcode"
            ),
        };
        ensure!(
            pattern.snapshot.population() <= MAX_POPULATION,
            "an object has at most {MAX_POPULATION} cells"
        );
        let (clip, mut headings) =
            (Clip::whole(&pattern.snapshot).context("it has no cells")?, HashMap::new());
        let mut period = 1;
        for orientation in Orientation::ALL {
            let mut cells = clip.turned(orientation)?.cells().clone();
            let Repeat { shift, .. } = periodic::repeat_of(&cells, MAX_PERIOD)?
                .inspect(|repeat| period = repeat.period)
                .with_context(|| {
                    format!("it does not come back within {MAX_PERIOD} generations")
                })?;
            for _ in 0..period {
                headings.insert(shape_of(&cells), shift.map(i64::signum));
                cells = cells.advanced(1)?;
            }
        }
        let name = name.trim().to_lowercase();
        let article = if name.starts_with(['a', 'e', 'i', 'o', 'u', 'x']) { "an" } else { "a" };
        Ok(Self { name: format!("{article} {name}"), period, headings })
    }

    /// Returns whether some phase of the object has this population. This is a cheap test that can
    /// rule the object out before any cells are listed.
    pub fn may_have(&self, population: u128) -> bool {
        self.headings.keys().any(|shape| shape.len() as u128 == population)
    }

    /// Returns the signs of the movement of `cells` to the right and down, if they are this object
    /// and nothing else.
    pub fn heading_of(&self, cells: &Snapshot) -> Option<[i64; 2]> {
        self.headings.get(&shape_of(cells)).copied()
    }

    pub fn can_head(&self, heading: [i64; 2]) -> bool {
        self.headings.values().any(|&known| known == heading)
    }
}

/// Returns the cells relative to the top-left corner of their bounding box.
fn shape_of(cells: &Snapshot) -> Vec<(Cell, u8)> {
    let corner = cells.bounds().map(|bounds| bounds.corner()).unwrap_or_default();
    let listed = cells.cells().unwrap_or_default().into_iter();
    listed.map(|(cell, state)| (cell.offset(-corner.x, -corner.y), state)).collect()
}
