//! Tests of `.rule` files: how they run, where they are found, and how their errors are reported.

use std::{
    fmt::Write as _,
    io::{Cursor, Write},
};

use lifelapse_core::{
    Cell, CellRect, Format, Pattern, ReadOptions, Rule, Snapshot, Soup, StateRole,
};
use proptest::{collection::vec, prelude::*};

use crate::{
    families::{assert_runs_as, in_states},
    naive::clumps,
    seeded,
};

/// The neighbourhoods of a table, each with the offsets of its neighbours in the order of a
/// transition.
const NEIGHBOURHOODS: [(&str, &[(i64, i64)]); 4] = [
    ("vonNeumann", &[(0, -1), (1, 0), (0, 1), (-1, 0)]),
    ("Moore", &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]),
    ("hexagonal", &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]),
    ("oneDimensional", &[(-1, 0), (1, 0)]),
];

/// A rule table under which everything moves one cell to the right.
const DRIFT: &str = "@RULE Drift\nA few words.\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
    var a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\nvar w={a}\na,b,c,d,w,w # from the west\n\
    @COLORS\n2 10 20 30\n@NAMES\n2 second\n";
const CELLS: &str = "x = 2, y = 1, rule = Drift\nAB!";

fn drift() -> Rule {
    Rule::from_table("", DRIFT).unwrap()
}

#[track_caller]
fn assert_drifts(bytes: &[u8]) {
    let pattern = Pattern::read(bytes, None)
        .unwrap_or_else(|error| panic!("{error}: {}", bytes.escape_ascii()));
    let later = pattern.snapshot.advanced(5).unwrap().cells().unwrap();
    assert_eq!(later, [(Cell::new(5, 0), 1), (Cell::new(6, 0), 2)]);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Each random input of a transition is a state if it is small, and otherwise a variable that
    /// matches any state.
    #[test]
    fn the_first_transition_that_matches_counts(
        kind in 0..4usize, is_turned: bool, states in prop_oneof![2..7u16, Just(11), Just(40)],
        transitions in vec((vec(0..9u16, 9), 0..40u16), 1..30), clumps in vec(clumps(), 1..3), salt: u16,
    ) {
        let (name, places) = NEIGHBOURHOODS[kind];
        let (symmetry, turns) = match (is_turned, kind) {
            (false, _) => ("none", 1),
            (_, 0 | 1) => ("rotate4", 4),
            (_, 2) => ("rotate3", 3),
            _ => ("reflect", 2),
        };
        let is_any = |input: u16| input >= states.min(3);
        let mut text = format!("n_states:{states}\nneighborhood:{name}\nsymmetries:{symmetry}\n");
        let all = Vec::from_iter((0..states).map(|state| state.to_string())).join(",");
        (0..9).for_each(|index| writeln!(text, "var v{index}={{{all}}}").unwrap());
        writeln!(text, "{}0", "0,".repeat(places.len() + 1)).unwrap();
        for (inputs, next) in &transitions {
            for (index, &input) in inputs[..=places.len()].iter().enumerate() {
                text += &if is_any(input) { format!("v{index},") } else { format!("{input},") };
            }
            writeln!(text, "{}", next % states).unwrap();
        }
        assert_runs_as(Rule::from_table("Random", &text).unwrap(), 1, &in_states(&clumps, states, salt), |_, around| {
            let ring = Vec::from_iter(places.iter().map(|&(x, y)| around(x, y)));
            let fits = |input: u16, state: u8| is_any(input) || input == state.into();
            let matches = |inputs: &[u16]| fits(inputs[0], around(0, 0)) && (0..turns).any(|turn| {
                (0..ring.len()).all(|at| fits(inputs[1 + at], ring[(at + turn * ring.len() / turns) % ring.len()]))
            });
            let is_empty = around(0, 0) == 0 && ring.iter().all(|&state| state == 0);
            let first = transitions.iter().find(|(inputs, _)| !is_empty && matches(inputs));
            first.map_or(around(0, 0), |(_, next)| (next % states) as u8)
        });
    }

    #[test]
    fn wireworld_is_as_published(clumps in vec(clumps(), 1..3), salt: u16) {
        assert_runs_as("WireWorld".parse().unwrap(), 1, &in_states(&clumps, 4, salt), |_, around| {
            let heads = NEIGHBOURHOODS[1].1.iter().filter(|&&(x, y)| around(x, y) == 1).count();
            [0, 2, 3, if matches!(heads, 1 | 2) { 1 } else { 3 }][usize::from(around(0, 0))]
        });
    }
}

#[test]
fn a_tree_asks_for_north_west_east_south_and_then_the_cell() {
    // This tree gives each cell the state of the cell to its west.
    let tree = "num_states=2\nnum_neighbors=4\nnum_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6";
    assert_runs_as(
        Rule::from_table("West", tree).unwrap(),
        1,
        &[(Cell::new(61, 0), 1)],
        |_, around| around(-1, 0),
    );
}

#[test]
fn states_have_the_tables_colours_and_names() {
    assert_eq!(drift().role_of(2), StateRole::Other { colour: Some([10, 20, 30]) });
    assert_eq!([1, 2].map(|state| drift().name_of(state)), [None, Some("second")]);
}

#[test]
fn a_table_is_found_wherever_a_post_has_it() {
    let other = DRIFT.replace("Drift", "Drifter").replace("w,w", "w,b");
    for text in [
        format!("{DRIFT}\n{CELLS}"),
        format!("{CELLS}\n{DRIFT}"),
        format!("\u{feff}{DRIFT}#N A name\n{CELLS}").replace('\n', "\r\n"),
        format!("My rule:\n[code]{DRIFT}[/code]\nAnd a ship:\n[code]{CELLS}[/code]"),
        format!("Try this.\n```\n{CELLS}\n```\nIt needs a @RULE file:\n```\n{DRIFT}```\nHave fun!"),
        format!("{}Here is a ship, at last:\n\n{CELLS}", DRIFT.split("@COLORS").next().unwrap()),
        format!("{other}\n{DRIFT}\n{CELLS}"),
    ] {
        assert_drifts(text.as_bytes());
    }
    assert_eq!(Pattern::read(DRIFT.as_bytes(), None).unwrap_err().table(), Some(drift()));

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [("ship.rle", CELLS), ("Rules/Drift.rule", DRIFT)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    assert_drifts(&zip.finish().unwrap().into_inner());
}

#[test]
fn what_is_written_carries_its_table_and_gains_no_comments() {
    let cells =
        Snapshot::from_cells(drift(), [(Cell::new(0, 0), 1), (Cell::new(1, 0), 2)]).unwrap();
    for format in [Format::RLE, Format::MACROCELL] {
        let text = Pattern::from(cells.clone()).to_text(format).unwrap();
        assert_eq!(text.parse(), Ok(Pattern::from(cells.clone())), "{text}");
    }
}

#[test]
fn a_missing_table_is_named_and_no_other_stands_in_for_it() {
    let mut options = ReadOptions::default();
    for table in [None, Some("WireWorld".parse().unwrap())] {
        options.table = table;
        let error = Pattern::read_with(CELLS.as_bytes(), &options).unwrap_err();
        assert_eq!(error.missing_table(), Some("Drift"));
    }
    options.table = Some(drift());
    assert_eq!(Pattern::read_with(CELLS.as_bytes(), &options).unwrap().snapshot.rule(), drift());
    for path in ["../Drift", "a/Drift", "a\\Drift", ".Drift"] {
        assert_eq!(path.parse::<Rule>().unwrap_err().missing_table(), None);
    }
}

#[test]
fn a_broken_table_is_refused_with_its_line_and_cause() {
    for (from, to, expected) in [
        ("n_states:3", "n_states:300", "line 4: "),
        ("vonNeumann", "Margolus", "line 5: "),
        ("none", "rotate8", "line 6: "),
        ("{0,1,2}", "{0,1,3}", "line 7: "),
        ("d,w,w", "w,w", "line 12: "),
        ("d,w,w", "d,w,q", "line 12: "),
        ("a,b,c,d,w,w", "0,0,0,0,0,1", "fills empty space"),
    ] {
        let text = format!("{}\n{CELLS}", DRIFT.replacen(from, to, 1));
        let message = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(message.contains(expected) && message.contains("Drift"), "{message}");
    }
}

#[test]
fn a_table_that_expands_without_end_is_refused() {
    let all = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let variables = String::from_iter("abcd".chars().map(|name| format!("var {name}={{{all}}}\n")));
    let text = format!(
        "n_states:256\nneighborhood:Moore\nsymmetries:permute\n{variables}1,a,b,c,d,a,b,c,d,2"
    );
    assert!(Rule::from_table("Huge", &text).unwrap_err().cause().contains("limit"));
}

#[test]
fn a_table_may_mix_its_line_endings() {
    let table = |[a, b, c, d]: [&str; 4]| {
        let heading = format!("n_states:2{a}neighborhood:oneDimensional{b}symmetries:none{c}");
        Rule::from_table("Mixed", &format!("{heading}0,1,0,1{d}1,0,0,0")).unwrap()
    };
    assert_eq!(table(["\r\n", "\r", "\n", "\r"]), table(["\n"; 4]));
}

const IN_A_ROW: &str = "n_states:2\nneighborhood:oneDimensional\nsymmetries:none\n";

#[test]
fn a_last_transition_is_never_taken_for_prose() {
    for last in ["a b c 0", "a,b,c,0 so all die."] {
        let table = format!("{IN_A_ROW}var a={{0,1}}\nvar b=a\nvar c=a\n{last}");
        let post =
            format!("x = 1, y = 1, rule = Dies\no!\n@RULE Dies\n@TABLE\n{table}\nTry it out");
        let pattern: Pattern = post.parse().unwrap();
        let saved: Pattern = pattern.to_text(Format::RLE).unwrap().parse().unwrap();
        assert_eq!(saved.snapshot.rule(), Rule::from_table("Dies", &table).unwrap());
        assert_eq!(saved.snapshot.advanced(1).unwrap().population(), 0, "{last}");
    }
}

#[test]
fn a_remark_after_a_transition_does_not_end_a_saved_table() {
    for remark in ["</pre>", "```", "as in @RULE Other"] {
        let rule =
            Rule::from_table("Ends", &format!("{IN_A_ROW}0,1,1,1 {remark}\n1,0,0,0")).unwrap();
        let cell = Snapshot::from_cells(rule, [(Cell::default(), 1)]).unwrap();
        let saved: Pattern = Pattern::from(cell).to_text(Format::RLE).unwrap().parse().unwrap();
        assert_eq!(saved.snapshot.advanced(1).unwrap().population(), 0, "{remark}");
    }
}

#[test]
fn a_first_transition_with_a_slip_in_it_is_not_passed_over() {
    let error = Rule::from_table("Slip", &format!("{IN_A_ROW}1,0:0,0")).unwrap_err();
    assert!(error.to_string().contains("line 4"), "{error}");
}

#[test]
fn a_name_that_a_header_could_not_hold_is_refused() {
    assert!(Rule::from_table("v1.2", IN_A_ROW).is_ok());
    assert!(Rule::from_table("v1.", IN_A_ROW).is_err());
}

#[test]
fn a_rule_file_with_only_colours_is_passed_over() {
    let colours = "@RULE Drift\n@COLORS\n1 255 0 0\n";
    let table = DRIFT.split_once("@TABLE\n").unwrap().1.split_once("@COLORS").unwrap().0;
    let utf_16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    let (file, rule) = Rule::find_table("Drift", |file| match file {
        "Drift.rule" => Some(colours.into()),
        "Drift.table" => Some(utf_16(table)),
        _ => None,
    })
    .unwrap();
    assert_eq!((file.as_str(), rule.unwrap().states()), ("Drift.table", 3));
    assert!(Rule::find_table("Drift", |_| Some(colours.into())).is_none());
}

/// Each transition names two neighbours and leaves the rest free, so a decision tree would have to
/// remember nearly every neighbour that it has seen.
#[test]
fn a_table_that_is_too_wide_for_a_tree_runs_all_the_same() {
    const STATES: u16 = 48;
    let places = NEIGHBOURHOODS[1].1;
    let all = Vec::from_iter((0..STATES).map(|state| state.to_string())).join(",");
    let mut text = format!("n_states:{STATES}\nneighborhood:Moore\nsymmetries:none\n");
    (0..9).for_each(|index| writeln!(text, "var v{index}={{{all}}}").unwrap());
    let pairs = || (1..STATES).flat_map(|state| (0..4).map(move |first| (state, first)));
    let next = |state: u16, first: usize| (7 * state + first as u16) % STATES;
    for (state, first) in pairs() {
        let input = |index: usize| match index == 1 + first || index == 5 + first {
            true => format!("{state},"),
            false => format!("v{index},"),
        };
        writeln!(text, "{}{}", String::from_iter((0..9).map(input)), next(state, first)).unwrap();
    }
    let cell = |at: i64| (Cell::new(at % 12 + 58, at / 12), 1 + (at * at / 7 % 5 * 9) as u8);
    let cells = Vec::from_iter((0..144).map(cell));
    assert_runs_as(Rule::from_table("Wide", &text).unwrap(), 1, &cells, |_, around| {
        let at = |index: usize| u16::from(around(places[index].0, places[index].1));
        let first = pairs().find(|&(state, first)| at(first) == state && at(first + 4) == state);
        first.map_or(around(0, 0), |(state, first)| next(state, first) as u8)
    });
}

#[test]
fn a_newborn_takes_the_colour_of_most_of_its_parents_or_else_the_fourth() {
    for (name, colours) in [("immigration", 2), ("Quad-Life", 4)] {
        let rule: Rule = name.parse().unwrap();
        let soup = Soup::new(CellRect::around(Cell::default(), 24, 24), 0.4, 1);
        let start = soup.generate(rule).unwrap().cells().unwrap();
        assert_runs_as(rule, 1, &start, |_, around| {
            let places = NEIGHBOURHOODS[1].1.iter();
            let mut parents =
                Vec::from_iter(places.map(|&(x, y)| around(x, y)).filter(|&it| it > 0));
            parents.sort();
            match (around(0, 0), &parents[..]) {
                (0, &[a, b, c]) if a < b && b < c => 10 - a - b - c,
                (0, &[_, middle, _]) => middle,
                (own, [_, _] | [_, _, _]) => own,
                _ => 0,
            }
        });
        assert_eq!(
            (rule.states(), rule.role_of(colours)),
            (u16::from(colours) + 1, StateRole::Coloured(colours - 1))
        );
        assert_eq!(rule.table(), None);
    }
    let own = Rule::from_table("Immigration", DRIFT).unwrap();
    assert_eq!(own.role_of(2), StateRole::Other { colour: Some([10, 20, 30]) });
}
