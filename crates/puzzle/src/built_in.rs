//! The puzzles that come with the game, which are the files in `assets/puzzles`.

use std::sync::{Arc, LazyLock};

use lifelapse_core::library::slug;

use super::Puzzle;

/// A group of built-in puzzles.
#[derive(Debug)]
pub struct Chapter {
    /// The chapter's heading.
    pub title: &'static str,
    /// The chapter's puzzles, in the order in which to play them.
    pub puzzles: Vec<Arc<Puzzle>>,
}

/// Returns the chapters of built-in puzzles, in the order in which to play them. The first chapter
/// is the introductory tour.
pub fn chapters() -> &'static [Chapter] {
    macro_rules! chapter {
        ($title:literal: $($name:literal)*) => {
            Chapter {
                title: $title,
                puzzles: vec![$(read($title, $name, include_str!(concat!("../../../assets/puzzles/", $name, ".toml")))),*],
            }
        };
    }
    static CHAPTERS: LazyLock<[Chapter; 6]> = LazyLock::new(|| {
        [
            chapter!("The tour": "survive" "birth" "crowd" "still-life" "blinker" "glider"),
            chapter!("Shapes": "mend" "beehive" "traffic-light" "pentadecathlon" "spaceship"),
            chapter!("Gliders": "target" "cancel" "shield" "two-gliders" "right-angle" "turn-round"),
            chapter!("One cell": "wipe-toad" "wipe-loaf" "wipe-pulsar" "launch" "jam"),
            chapter!("Long lives": "thousand" "die-hard" "acorn"),
            chapter!("Machines": "shuttle" "mend-gun" "eat" "not-gate" "and-gate"),
        ]
    });
    &*CHAPTERS
}

fn read(chapter: &'static str, name: &str, text: &str) -> Arc<Puzzle> {
    let puzzle = Puzzle::read(text.as_bytes()).expect("a test reads the built-in puzzles");
    Arc::new(Puzzle { name: name.into(), chapter: Some(chapter), ..puzzle })
}

/// Returns the built-in puzzle whose name or title is `name`, ignoring case and punctuation.
pub fn named(name: &str) -> Option<Arc<Puzzle>> {
    let (wanted, mut all) = (slug(name), chapters().iter().flat_map(|chapter| &chapter.puzzles));
    all.find(|puzzle| puzzle.name == wanted || slug(&puzzle.title) == wanted).cloned()
}
