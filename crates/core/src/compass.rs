//! Which way something moves, in words.

/// As the compass has it, with north at the top.
pub fn heading([right, down]: [i64; 2]) -> String {
    let along = |by: i64, back, forth| [back, "", forth][(by.signum() + 1) as usize];
    [along(down, "north", "south"), along(right, "west", "east")].join("-").trim_matches('-').into()
}
