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

/// In the order to play them. The first is the tour.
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

/// The one of this name or title, in any case and with any punctuation.
pub fn named(name: &str) -> Option<Arc<Puzzle>> {
    let (wanted, mut all) = (slug(name), chapters().iter().flat_map(|chapter| &chapter.puzzles));
    all.find(|puzzle| puzzle.name == wanted || slug(&puzzle.title) == wanted).cloned()
}
