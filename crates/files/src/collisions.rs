//! Remembering the collisions that make an object, so that each is searched for only once.

use anyhow::Result;
use lifelapse_core::{
    Deadline, Format, Pattern,
    job::{Job, Progress},
    workbench::{Collision, CollisionSearch, Target},
};

use crate::OwnFolder;

/// A file begins with this line, which changes whenever the search would give other answers.
const HEADING: &str = "Collisions of up to three gliders, search 1\n";

/// A target with a longer apgcode is not remembered, since that is the name of its file.
const MAX_NAME: usize = 120;

/// The [`Job`] that gives the collisions that make a target, from an earlier search if there was one.
#[derive(Debug)]
pub struct RememberedSearch {
    /// The search that is made if nothing is remembered.
    pub search: CollisionSearch,
    /// The folder of answers, and the target whose answers go there.
    memory: Option<(OwnFolder, Target)>,
    has_looked: bool,
}

impl RememberedSearch {
    /// Prepares what [`CollisionSearch::new`] does. Answers are kept beside the player's `library`.
    pub fn new(target: Option<Target>, has_three: bool, library: &OwnFolder) -> Self {
        let kept = target.clone().filter(|it| has_three && it.apgcode().len() <= MAX_NAME);
        let memory = kept.map(|target| (library.beside("collisions"), target));
        Self { search: CollisionSearch::new(target, has_three), memory, has_looked: false }
    }

    /// The remembered answers. Each is run again, so a damaged file only costs a new search.
    fn recall(&self) -> Option<Vec<Collision>> {
        let (folder, target) = self.memory.as_ref()?;
        let text = String::from_utf8(folder.read(&file_of(target)).ok()?).ok()?;
        let rles = text.strip_prefix(HEADING)?.strip_suffix("End\n")?.split_inclusive("!\n");
        let collision = |rle: &str| {
            let cells = rle.parse::<Pattern>().ok().filter(|it| it.snapshot.population() <= 15)?;
            Collision::of(cells.snapshot).ok()?.filter(|collision| collision.makes(target))
        };
        rles.map(collision).collect()
    }

    fn remember(&self, found: &[Collision]) -> Result<()> {
        let Some((folder, target)) = &self.memory else { return Ok(()) };
        let rle =
            |collision: &Collision| Pattern::from(collision.cells.clone()).to_text(Format::RLE);
        let rles: String = found.iter().map(rle).collect::<Result<_, _>>()?;
        folder.write(&file_of(target), format!("{HEADING}{rles}End\n")).map(drop)
    }
}

fn file_of(target: &Target) -> String {
    format!("{}.txt", target.apgcode())
}

impl Job for RememberedSearch {
    type Output = Vec<Collision>;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<Vec<Collision>>> {
        if !std::mem::replace(&mut self.has_looked, true)
            && let Some(found) = self.recall()
        {
            return Ok(Progress::Done(found));
        }
        let progress = self.search.advance(deadline)?;
        if let Progress::Done(found) = &progress {
            // The answers are just as good if they cannot be kept.
            let _ = self.remember(found);
        }
        Ok(progress)
    }
}
