//! The rules on offer, and the random density that suits each.

use bevy::prelude::*;
use lifelapse_core::{
    Grid, Rule,
    library::{self, Entry},
};

use crate::{
    command::Perform,
    open_boards::{OwnBoard, SettingsCommand},
    settings::Settings,
};

/// A name that parses as the rule, the random density that suits it, and a line about it.
pub type Preset = (&'static str, f64, &'static str);

/// Each group's heading and rules.
pub const GROUPS: [(&str, &[Preset]); 7] = [
    (
        "Life and its relatives",
        &[
            ("Life", 0.35, "Conway's own: gliders, guns and long-lived chaos."),
            ("HighLife", 0.35, "Close to Life, with a small pattern that copies itself."),
            ("Day & Night", 0.5, "Live and dead regions behave exactly alike."),
            ("Seeds", 0.02, "Every cell dies at once, yet almost everything explodes."),
            ("Life without Death", 0.02, "Nothing dies, and ladders shoot out of the blots."),
            ("Maze", 0.05, "Grows into a labyrinth."),
            ("Coral", 0.4, "Slow, branching growth."),
            ("Anneal", 0.5, "Noise melts into smooth shapes."),
            ("Diamoeba", 0.5, "Large diamonds with restless edges."),
            ("2x2", 0.35, "Blocks of four stay blocks of four."),
            ("Morley", 0.35, "Calms down quickly, with many slow spaceships."),
            ("Replicator", 0.01, "Whatever you draw makes copies of itself."),
            ("Stains", 0.3, "Spreads a little, then dries."),
            ("tlife", 0.35, "A calmer Life, where the T shape flies."),
            ("Just Friends", 0.2, "Born from two neighbours, unless they touch."),
        ],
    ),
    (
        "Life in colours",
        &[
            ("Immigration", 0.35, "Two colours. A newborn takes after most of its parents."),
            ("QuadLife", 0.35, "Four colours. Three different parents have a child of the fourth."),
        ],
    ),
    (
        "Cells that fade",
        &[
            ("Brian's Brain", 0.1, "Fire, rest, repeat: a sky full of spaceships."),
            ("Star Wars", 0.35, "Fortresses that fire at one another."),
            ("Fireworks", 0.03, "Bursts with long, fading tails."),
            ("Bloomerang", 0.4, "Rounded waves that keep blooming."),
            ("Frogs", 0.35, "Small things that hop about."),
            ("Lava", 0.35, "A slow, glowing flow."),
            ("Spirals", 0.1, "Winds itself into turning spirals."),
        ],
    ),
    (
        "Circuits and ants",
        &[
            ("WireWorld", 0.6, "Electrons run along wires. Draw diodes, clocks and gates."),
            ("Langton's ant", 0.01, "One ant wanders for 10,000 steps, then builds a highway."),
            (
                "LangtonsAnt_LLRR",
                0.01,
                "An ant with four colours, whose picture keeps turning symmetric.",
            ),
        ],
    ),
    ("Hexagons", &[("HexLife", 0.3, "Six neighbours to a cell, and many small things that spin.")]),
    (
        "Far-sighted cells",
        &[
            ("Bosco's rule", 0.5, "Each cell sees 120 others. Soft, round bugs swim about."),
            ("Majority", 0.5, "Each cell goes with the crowd, and noise becomes continents."),
        ],
    ),
    (
        "One row at a time",
        &[
            ("Rule 30", 0.01, "One cell grows a triangle of noise, a row in each step."),
            ("Rule 110", 0.01, "Stripes, with particles in them that can compute."),
        ],
    ),
];

/// A pattern of the library that shows what a preset does.
pub fn start_of(preset: &str) -> Option<&'static Entry> {
    match preset {
        "Life" => library::named("Gosper glider gun"),
        _ => library::all().iter().find(|entry| entry.rule.as_deref() == Some(preset)),
    }
}

fn density_for(rule: Rule) -> Option<f64> {
    let rule = rule.with_marks(false).unwrap_or(rule).with_grid(Grid::INFINITE);
    let mut presets = GROUPS.iter().flat_map(|(_, presets)| *presets);
    presets.find(|(name, ..)| name.parse().ok() == Some(rule)).map(|&(_, density, _)| density)
}

/// Changes the random density along with the rule, also when undo or a file changes the rule.
/// Otherwise R would fill a board of Life at an ant's 1%, and it would die at once. A density that
/// the player chose is left alone.
pub fn follow_rule(
    board: OwnBoard,
    settings: Res<Settings>,
    (mut seen, mut suited): (Local<Option<Rule>>, Local<Option<f64>>),
    mut commands: Commands,
) {
    let rule = board.universe().rule();
    if seen.replace(rule) != Some(rule)
        && let Some(density) = density_for(rule)
        && suited.replace(density) == Some(settings.density)
    {
        commands.perform(SettingsCommand::Set(Settings { density, ..*settings }));
    }
}

#[cfg(test)]
#[test]
fn every_preset_is_a_different_rule_with_a_start() {
    let mut rules = std::collections::HashSet::new();
    for &(name, ..) in GROUPS.iter().flat_map(|(_, presets)| *presets) {
        let rule: Rule = name.parse().unwrap();
        assert_eq!(start_of(name).unwrap().pattern(None).unwrap().snapshot.rule(), rule);
        assert!(rules.insert(rule.to_string()), "{name}");
    }
}
