//! Rules that are known by name.

/// Each rule's name and its notation. A name is in lower case and has only letters and digits.
const NAMED: &[(&str, &str)] = &[
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("gameoflife", "b3/s23"),
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("antilife", "b0123478/s01234678"),
    ("assimilation", "b345/s4567"),
    ("coagulations", "b378/s235678"),
    ("coral", "b3/s45678"),
    ("dayandnight", "b3678/s34678"),
    ("daynight", "b3678/s34678"),
    ("diamoeba", "b35678/s5678"),
    ("dotlife", "b3/s023"),
    ("drylife", "b37/s23"),
    ("eightlife", "b3/s238"),
    ("flock", "b3/s12"),
    ("fredkin", "b1357/s02468"),
    ("gnarl", "b1/s1"),
    ("highlife", "b36/s23"),
    ("honeylife", "b38/s238"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("livefreeordie", "b2/s0"),
    ("longlife", "b345/s5"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("persianrug", "b234/s"),
    ("pseudolife", "b357/s238"),
    ("replicator", "b1357/s1357"),
    ("seeds", "b2/s"),
    ("serviettes", "b234/s"),
    ("stains", "b3678/s235678"),
    ("vote", "b5678/s45678"),
    ("walledcities", "b45678/s2345"),
    // These rules are isotropic but not totalistic.
    ("justfriends", "b2-a/s12"),
    ("leaplife", "b2n3/s23-q"),
    ("salad", "b2i34c/s2-i3"),
    ("snowflakes", "b2ci3ai4c8/s02ae3eijkq4iz5ar6i7e"),
    ("tlife", "b3/s2-i34q"),
    // These are Generations rules.
    ("banners", "2367/3457/5"),
    ("bloomerang", "234/34678/24"),
    ("briansbrain", "/2/3"),
    ("caterpillars", "124567/378/4"),
    ("cooties", "23/2/8"),
    ("fireworks", "2/13/21"),
    ("frogs", "12/34/3"),
    ("lava", "12345/45678/8"),
    ("lines", "012345/458/3"),
    ("spirals", "2/234/5"),
    ("starwars", "345/2/4"),
    ("sticks", "3456/2/6"),
    ("transers", "345/26/5"),
    ("xtasy", "1456/2356/16"),
    // This rule is hexagonal.
    ("hexlife", "b2/s34h"),
    // These are Wolfram's one-dimensional rules.
    ("rule30", "w30"),
    ("rule90", "w90"),
    ("rule110", "w110"),
    // These are Larger than Life rules.
    ("bosco", "5,34,45,34,58"),
    ("boscosrule", "5,34,45,34,58"),
    ("majority", "4,41,81,41,81"),
    ("waffle", "7,75,170,100,200"),
];

/// Returns the notation of the rule with this lower-case name. Hyphens, underscores, ampersands and
/// apostrophes within the name are ignored. Any other mark makes it a different name, so `Conway++`
/// is not found.
pub(super) fn look_up(name: &str) -> Option<&'static str> {
    const JOINS: [char; 5] = ['-', '_', '&', '\'', '’'];
    let key = Some(name).filter(|name| name.trim_matches(JOINS) == *name)?.replace(JOINS, "");
    NAMED.iter().find(|(name, _)| *name == key).map(|&(_, notation)| notation)
}
