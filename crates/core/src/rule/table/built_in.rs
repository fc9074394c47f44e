//! The built-in rule tables: WireWorld, Langton's ant, and Life in colours. Their states are numbered as
//! in Golly.

use std::fmt::Write;

use super::{Interned, Sections, Table};

/// The table of WireWorld, which Brian Silverman invented in 1987.
const WIREWORLD: &str = "\
@RULE WireWorld
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var a={0,2,3}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={0,1,2,3}
var h={g}
var i={g}
var j={g}
var k={g}
var l={g}
var m={g}
var n={g}
1,g,h,i,j,k,l,m,n,2
2,g,h,i,j,k,l,m,n,3
3,1,a,b,c,d,e,f,g,1
@COLORS
1 64 160 255
2 255 255 255
3 214 124 28
@NAMES
1 electron's head
2 electron's tail
3 wire
";

/// The most colours that an ant's rule can have. Each colour takes five of a table's 256 states.
const MAX_ANT_COLOURS: usize = 51;

const HEADINGS: [&str; 4] = ["north", "east", "south", "west"];

/// Returns the built-in table called `name`, if there is one.
pub(crate) fn built_in(name: &str) -> Option<Result<Interned<Table>, String>> {
    let upper = name.to_uppercase();
    let text = match upper.replace(['\'', '’', '-', '_'], "").as_str() {
        "WIREWORLD" => WIREWORLD.into(),
        "IMMIGRATION" => in_colours("Immigration", 2),
        "QUADLIFE" => in_colours("QuadLife", 4),
        "LANGTONSANT" => ant("Langtons-Ant", "RL"),
        _ => {
            let turns = upper.strip_prefix("LANGTONSANT_").filter(|turns| {
                (2..=MAX_ANT_COLOURS).contains(&turns.len())
                    && turns.chars().all(|c| "LR".contains(c))
            })?;
            ant(&format!("LangtonsAnt_{turns}"), turns)
        }
    };
    Some(Table::read("", &text, 1).map_err(|error| error.cause().into()))
}

/// Writes the table of Life with two or four `colours` of live cell. A newborn takes the colour of most of
/// its three parents, or if they all differ, the one that none of them has.
fn in_colours(name: &str, colours: usize) -> String {
    let live = Vec::from_iter((1..=colours).map(|state| state.to_string())).join(",");
    let mut text = format!("@RULE {name}\n@TABLE\nn_states:{}\n", colours + 1);
    text += "neighborhood:Moore\nsymmetries:permute\n";
    let mut line = |line: String| _ = writeln!(text, "{line}");
    "wxyz".chars().for_each(|name| line(format!("var {name}={{{live}}}")));
    "abcdefgh".chars().for_each(|name| line(format!("var {name}={{0,{live}}}")));
    line("0,x,x,y,0,0,0,0,0,x".into());
    for missing in (1..=colours).filter(|_| colours == 4) {
        let parents = (1..=colours).filter(|&it| it != missing).map(|it| format!("{it},"));
        line(format!("0,{}0,0,0,0,0,{missing}", String::from_iter(parents)));
    }
    line("w,x,y,0,0,0,0,0,0,w\nw,x,y,z,0,0,0,0,0,w\nw,a,b,c,d,e,f,g,h,0\n@NAMES".into());
    let names = (1..=colours).zip(SHAPES);
    names.for_each(|(state, shape)| line(format!("{state} {shape}")));
    text
}

/// The colours of Life in colours depend on the theme, so each state is named for the shape that it is
/// drawn in.
const SHAPES: [&str; 4] = ["square", "circle", "diamond", "triangle"];

/// Whether a table is Immigration or QuadLife. A table of the user's may have the same name.
pub(super) fn is_in_colours(sections: &Sections) -> bool {
    let is = |name, colours| {
        Sections::of(&in_colours(name, colours), 1).to_text(name) == sections.to_text(name)
    };
    match sections.name {
        Some(name @ "Immigration") => is(name, 2),
        Some(name @ "QuadLife") => is(name, 4),
        _ => false,
    }
}

/// Writes the table of a generalised Langton's ant, where `turns` has an `L` or an `R` for each
/// colour.
///
/// An ant turns as the letter for its cell's colour says, gives the cell the next colour, and walks
/// on. The first states are the colours, and the rest are an ant's four headings on each colour.
/// Ants that walk onto the same cell vanish.
fn ant(name: &str, turns: &str) -> String {
    let colours = turns.len();
    let ant_on = |colour: usize, heading: usize| colours + 4 * colour + heading % 4;
    let mut text = format!("@RULE {name}\n@TABLE\nn_states:{}\n", 5 * colours);
    text += "neighborhood:vonNeumann\nsymmetries:none\n";
    let mut line = |line: String| _ = writeln!(text, "{line}");
    let listed = |states: &mut dyn Iterator<Item = usize>| {
        states.map(|state| state.to_string()).collect::<Vec<_>>().join(",")
    };
    for side in 0..4 {
        // An ant on this side of a cell walks onto that cell if its turn leaves it facing the
        // opposite side.
        let heading = |turn: char| side + 2 + if turn == 'R' { 3 } else { 1 };
        let coming =
            Vec::from_iter(turns.char_indices().map(|(on, turn)| ant_on(on, heading(turn))));
        let others = &mut (0..5 * colours).filter(|state| !coming.contains(state));
        line(format!("var not{side}={{{}}}", listed(others)));
        line(format!("var from{side}={{{}}}", listed(&mut coming.into_iter())));
        line(format!("var any{side}={{from{side},not{side}}}"));
    }
    for colour in 0..colours {
        let before = (colour + colours - 1) % colours;
        let left_by_ants = &mut (0..4).map(|heading| ant_on(before, heading));
        line(format!("var to{colour}={{{colour},{}}}", listed(left_by_ants)));
        for side in 0..4 {
            let ring = (0..4).map(|at| format!("{}{at},", if at == side { "from" } else { "not" }));
            line(format!("to{colour},{}{}", String::from_iter(ring), ant_on(colour, side + 2)));
        }
        line(format!("to{colour},any0,any1,any2,any3,{colour}"));
    }
    line("@COLORS".into());
    // The colours run from teal to violet, so that the red ant stands out.
    for colour in 1..colours {
        let along = |from: usize, to: usize| {
            (from * (colours - colour) + to * (colour - 1)) / (colours - 1)
        };
        line(format!("{colour} {} {} {}", along(60, 190), along(215, 40), along(190, 255)));
    }
    (colours..5 * colours).for_each(|state| line(format!("{state} 255 70 60")));
    line("@NAMES".into());
    for (colour, turn) in turns.char_indices() {
        line(format!("{colour} turns an ant {}", if turn == 'R' { "right" } else { "left" }));
        for (heading, word) in HEADINGS.into_iter().enumerate() {
            line(format!("{} ant on {colour}, facing {word}", ant_on(colour, heading)));
        }
    }
    text
}
