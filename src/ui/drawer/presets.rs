//! The rules on offer.

/// A name that parses as the rule, the random density that suits it, and a line about it.
pub const PRESETS: [(&str, f64, &str); 22] = [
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
    ("Brian's Brain", 0.1, "Fire, rest, repeat: a sky full of spaceships."),
    ("Star Wars", 0.35, "Fortresses that fire at one another."),
    ("Fireworks", 0.03, "Bursts with long, fading tails."),
    ("Bloomerang", 0.4, "Rounded waves that keep blooming."),
    ("Frogs", 0.35, "Small things that hop about."),
    ("Lava", 0.35, "A slow, glowing flow."),
    ("Spirals", 0.1, "Winds itself into turning spirals."),
];

#[cfg(test)]
#[test]
fn every_preset_is_a_different_rule() {
    let rules = PRESETS.map(|(name, ..)| name.parse::<lifelapse_core::Rule>().unwrap().to_string());
    assert_eq!(std::collections::HashSet::from(rules).len(), PRESETS.len());
}

#[cfg(test)]
#[test]
fn the_library_has_a_pattern_for_each_preset() {
    for (preset, ..) in PRESETS {
        let mut rules = lifelapse_core::library::all().iter().map(|entry| entry.rule.as_deref());
        assert!(rules.any(|rule| rule.unwrap_or("Life") == preset), "{preset}");
    }
}
