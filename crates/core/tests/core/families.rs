//! Tests of the hexagonal, MAP, Wolfram, marked and longer-range rules. Each is stepped against a
//! reference that looks at one cell at a time, and is also written, rewound and identified.

use std::collections::{BTreeMap, BTreeSet};

use base64::{Engine as _, engine::general_purpose::STANDARD_NO_PAD};
use lifelapse_core::{
    Analysis, Blocks, Board, Cell, CellRect, Clip, Deadline, Edit, Engine, Format, Identity, Kind,
    LimitError, Options, Orientation, Pattern, Rule, Snapshot, Universe, Warning,
};
use proptest::{collection::vec, prelude::*};

use crate::{
    naive::{cell_map, clumps, on},
    read, seeded,
};

type Cells = BTreeMap<Cell, u8>;

/// A function that gives the state at an offset, to the right and down, from the cell being
/// stepped.
pub type Around<'a> = &'a dyn Fn(i64, i64) -> u8;

/// The grids that each rule is tested on, each as its suffix, its width and height, and whether it
/// is a torus.
const GRIDS: [(&str, [i64; 2], bool); 4] = [
    ("", [0, 0], false),
    (":P70,41", [70, 41], false),
    (":T67,128", [67, 128], true),
    (":T25,24", [25, 24], true),
];

fn parsed(text: &str) -> Rule {
    text.parse().unwrap()
}

fn identify(text: &str) -> Identity {
    Analysis::new(read(text).snapshot, Options::default()).with_census().unwrap().finish().unwrap()
}

/// Runs `rule` on each engine and grid, with edits on the way, and checks every cell against the
/// reference function `next`.
#[track_caller]
pub fn assert_runs_as(
    rule: Rule,
    range: i64,
    start: &[(Cell, u8)],
    next: impl Fn(Cell, Around) -> u8,
) {
    for (grid, size, is_torus) in GRIDS {
        let rule = rule.with_grid(format!("Life{grid}").parse::<Rule>().unwrap().grid());
        let wrap = |at: i64, side: i64| {
            if side == 0 { at } else { (at + side / 2).rem_euclid(side) - side / 2 }
        };
        let wrapped = |cell: Cell| Cell::new(wrap(cell.x, size[0]), wrap(cell.y, size[1]));
        let place = |cell: Cell| Some(wrapped(cell)).filter(|&inside| is_torus || inside == cell);
        let step = |cells: &Cells| -> Cells {
            let square = || (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
            let near = cells
                .keys()
                .flat_map(|cell| square().filter_map(|(x, y)| place(cell.offset(x, y))));
            let stepped = BTreeSet::from_iter(near).into_iter().map(|cell| {
                let around = |x, y| {
                    place(cell.offset(x, y)).and_then(|at| cells.get(&at).copied()).unwrap_or(0)
                };
                (cell, next(cell, &around))
            });
            stepped.filter(|&(_, state)| state != 0).collect()
        };

        let mut cells: Cells = start.iter().map(|&(cell, state)| (wrapped(cell), state)).collect();
        let first = Snapshot::from_cells(rule, cells.clone()).unwrap();
        let mut universes =
            [Engine::Tiles, Engine::HashLife].map(|it| Universe::new(&first, on(it)).unwrap());
        for generations in [1, 4, 2, 1] {
            cells = (0..generations).fold(cells, |cells, _| step(&cells));
            let drawn = [Cell::new(generations as i64, 0), Cell::new(0, 1)];
            let alive = cells.values().filter(|&&state| !rule.has_marks() || state % 2 == 1);
            for universe in &mut universes {
                universe.advance(generations, Deadline::NEVER).unwrap();
                assert_eq!(
                    cell_map(&universe.snapshot()),
                    cells,
                    "{rule} at {}",
                    universe.generation()
                );
                assert_eq!(
                    [universe.population(), universe.snapshot().population()],
                    [alive.clone().count() as u128; 2]
                );
                universe.set_cells(&drawn, 1).unwrap();
            }
            cells.extend(drawn.map(|cell| (cell, 1)));
        }
    }
}

/// Gives the cells of `clumps` a mixture of the states from 1 to `states - 1`, which varies with
/// `salt`.
pub fn in_states(clumps: &[Vec<Cell>], states: u16, salt: u16) -> Vec<(Cell, u8)> {
    let state = |index: u32| {
        if index.is_multiple_of(2) { 1 } else { 1 + index * index / 8 % u32::from(states - 1) }
    };
    (u32::from(salt >> 1)..)
        .zip(clumps.concat())
        .map(|(index, cell)| (cell, state(index) as u8))
        .collect()
}

fn decayed(state: u8, lives: bool, states: u16) -> u8 {
    if state < 2 && lives {
        1
    } else {
        u8::from(state > 0) * ((u16::from(state) + 1) % states) as u8
    }
}

const RING: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Whether the offset (x, y) is in the neighbourhood that has this letter and range.
fn is_within(letter: char, range: i64, x: i64, y: i64) -> bool {
    match letter {
        'N' => x.abs() + y.abs() <= range,
        '2' => x * x + y * y <= range * range,
        'C' => 4 * (x * x + y * y) < (2 * range + 1).pow(2),
        'B' => (x + y) % 2 != 0,
        '+' => x * y == 0,
        'X' => x * x == y * y,
        'H' => (x - y).abs() <= range,
        _ => true,
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn hexagonal_rules_count_six(masks: [u8; 2], states in 2..6u16, clumps in vec(clumps(), 1..3), salt: u16) {
        let allows = |side: usize, count: usize| masks[side] >> count & 1 == 1 && (side, count) != (0, 0);
        let digits = |side| String::from_iter((0..7).filter(|&count| allows(side, count)).map(|it| it.to_string()));
        let rule = parsed(&format!("{}/{}/{states}H", digits(1), digits(0)));
        assert_runs_as(rule, 1, &in_states(&clumps, states, salt), |_, around| {
            let count = RING.iter().filter(|&&(x, y)| x * y >= 0 && around(x, y) == 1).count();
            decayed(around(0, 0), allows((around(0, 0) == 1).into(), count), states)
        });
    }

    #[test]
    fn a_map_is_its_truth_table(mut table in vec(any::<u8>(), 64), states in 2..5u16, clumps in vec(clumps(), 1..3), salt: u16) {
        table[0] &= 0x7f;
        let rule = parsed(&format!("MAP{}/{states}", STANDARD_NO_PAD.encode(&table)));
        assert_runs_as(rule, 1, &in_states(&clumps, states, salt), |_, around| {
            let index = (0..9).fold(0, |index, at| 2 * index + usize::from(around(at % 3 - 1, at / 3 - 1) == 1));
            decayed(around(0, 0), table[index / 8] >> (7 - index % 8) & 1 == 1, states)
        });
    }

    #[test]
    fn a_wolfram_rule_adds_rows(half in 0..128u8, clumps in vec(clumps(), 1..3)) {
        assert_runs_as(parsed(&format!("W{}", 2 * half)), 1, &in_states(&clumps, 2, 0), |_, around| {
            around(0, 0) | (2 * half) >> (4 * around(-1, -1) + 2 * around(0, -1) + around(1, -1)) & 1
        });
    }

    #[test]
    fn history_keeps_marks_on_life(clumps in vec(clumps(), 1..3), salt: u16) {
        assert_runs_as(parsed("LifeHistory"), 1, &in_states(&clumps, 7, salt), |_, around| {
            let count = RING.iter().filter(|&&(x, y)| around(x, y) % 2 == 1).count();
            let is_killed = RING.iter().any(|&(x, y)| around(x, y) == 6);
            match around(0, 0) {
                state @ (1 | 3 | 5) if matches!(count, 2 | 3) && !is_killed => state,
                0 | 2 if count == 3 => 1,
                4 if count == 3 => 3,
                1 => 2,
                3 | 5 => 4,
                state => state,
            }
        });
    }

    #[test]
    fn the_live_cells_of_super_are_lifes(clumps in vec(clumps(), 1..3), salt: u16, engine in crate::naive::engines()) {
        let cells = Cells::from_iter(in_states(&clumps, 26, salt)).into_iter().filter(|&(_, state)| state != 6);
        let start = Snapshot::from_cells(parsed("LifeSuper"), cells).unwrap();
        let mut universe = Universe::new(&start, engine).unwrap();
        universe.advance(50, Deadline::NEVER).unwrap();
        let plain = start.with_rule(Rule::LIFE).unwrap().advanced(50).unwrap();
        prop_assert_eq!(universe.snapshot().with_rule(Rule::LIFE).unwrap(), plain);
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_longer_range_counts_its_neighbourhood(
        letter in "[MN2CB+XH]", range in 1..4i64, states in 2..5u16, counts in [1..5usize, 1..5, 0..5, 0..5], clump in clumps(), salt: u16,
    ) {
        let (birth, survival) = (counts[0].min(counts[1])..=counts[1], counts[2].min(counts[3])..=counts[3]);
        let text = format!("R{range},C{states},S{}-{},B{}-{},N{letter}", survival.start(), survival.end(), birth.start(), birth.end());
        let square = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
        let places = Vec::from_iter(square.filter(|&(x, y)| (x, y) != (0, 0) && is_within(letter.as_bytes()[0].into(), range, x, y)));
        assert_runs_as(parsed(&text), range, &in_states(&[clump], states, salt), |_, around| {
            let count = places.iter().filter(|&&(x, y)| around(x, y) == 1).count();
            decayed(around(0, 0), if around(0, 0) == 1 { &survival } else { &birth }.contains(&count), states)
        });
    }
}

#[test]
fn a_range_of_500_reaches_that_far_and_no_further() {
    let seed = read("x = 1, y = 1, rule = R500,C0,M0,S2..2,B1..1,NN\no!").snapshot;
    let diamond = seed.advanced(1).unwrap();
    assert_eq!(diamond.population(), 2 * 500 * 501);
    assert_eq!(diamond.bounds(), Some(CellRect::around(Cell::default(), 1001, 1001)));
}

#[test]
fn a_weighted_neighbourhood_is_in_reading_order() {
    // Only the cell two to the left and one up has a weight, so everything moves the other way.
    let weights = format!("000001{}", "0".repeat(19));
    let start = read(format!("x = 2, y = 1, rule = R2,C0,S1,B1,NW{weights}\n2o!")).snapshot;
    assert_eq!(
        start.advanced(70).unwrap().cells().unwrap(),
        [140, 141].map(|x| (Cell::new(x, 70), 1))
    );
}

const MARKED_GLIDER: &str = "x = 9, y = 3, rule = LifeHistory\nBA5.2D$2.C$3E!";

#[test]
fn marks_are_kept_unless_refused_and_never_counted() {
    let (plain, kept) = (crate::without_marks(MARKED_GLIDER), read(MARKED_GLIDER));
    assert_eq!(
        (plain.snapshot.rule(), &plain.warnings[..]),
        (Rule::LIFE, &[Warning::MarksLeftOut][..])
    );
    assert_eq!((kept.snapshot.population(), kept.snapshot.cells().unwrap().len()), (5, 8));
    assert_eq!(kept.snapshot.with_rule(Rule::LIFE).unwrap(), plain.snapshot);

    let identity = identify(MARKED_GLIDER);
    assert_eq!(identity.kind, Kind::Spaceship { period: 4, shift: [1, 1] });
    assert_eq!(lifelapse_core::library::name_for(&identity, &kept.snapshot), Some("Glider"));
    assert_eq!(identity.census.unwrap().species.len(), 1);
}

#[test]
fn a_boundary_cell_still_kills_when_the_pattern_is_identified() {
    let identity = identify("x = 4, y = 2, rule = LifeHistory\n2AF$2A!");
    assert_ne!(identity.kind, Kind::StillLife);
}

#[test]
fn a_block_of_marks_alone_is_sampled_as_1() {
    let cells = read("#CXRLE Pos=0,1\nx = 0, y = 0, rule = LifeHistory\nB127.A!").snapshot;
    for (engine, level) in [Engine::Tiles, Engine::HashLife]
        .into_iter()
        .flat_map(|it| (1..=7).map(move |level| (it, level)))
    {
        let rect = CellRect::spanning(Cell::new(0, 1), Cell::new(128, 1));
        let mut samples = Vec::new();
        Universe::new(&cells, on(engine))
            .unwrap()
            .sample(Blocks::covering(rect, level).unwrap(), &mut samples);
        samples.retain(|&sample| sample > 0);
        assert!(matches!(samples[..], [1, 2..=255]), "{engine:?} at {level}: {samples:?}");
    }
}

#[test]
fn every_family_is_written_rewound_and_undone() {
    for rule in [
        "B2/S34H",
        "W30",
        "MAPfI1cfQ",
        "Bosco:T60,60",
        "R2,C4,S2-4,B3,NN",
        "LifeSuper",
        "LifeInvestigator",
        "WireWorld",
    ] {
        let soup = lifelapse_core::Soup::new(CellRect::around(Cell::default(), 40, 40), 0.5, 1);
        let start = soup.generate(parsed(rule)).unwrap();
        let mut board = Board::new(start.clone(), Options::default()).unwrap();
        board.seek(20);
        board.travel(Deadline::NEVER).unwrap();
        let later = board.universe().snapshot();
        for format in [Format::RLE, Format::MACROCELL] {
            assert_eq!(
                read(Pattern::from(later.clone()).to_text(format).unwrap()).snapshot,
                later,
                "{rule}"
            );
        }
        board.edit(vec![Edit::SetRule(Rule::LIFE)]).unwrap();
        assert!(board.undo() && board.travel(Deadline::NEVER).unwrap());
        assert_eq!(board.universe().snapshot(), later, "{rule}");
        board.seek(7);
        board.travel(Deadline::NEVER).unwrap();
        assert_eq!(board.universe().snapshot(), start.advanced(7).unwrap(), "{rule}");
    }
}

#[test]
fn on_hexagons_a_turn_is_a_sixth_and_keeps_what_a_pattern_does() {
    let start =
        Clip::whole(&read("x = 3, y = 5, rule = B2/S34H\nobo$2o$2o2$2bo!").snapshot).unwrap();
    let code = |clip: &Clip| {
        Analysis::new(clip.cells().clone(), Options::default()).finish().unwrap().apgcode
    };
    let mut clip = start.clone();
    for turn in 1..=6 {
        clip = clip.turned(Orientation::CLOCKWISE).unwrap();
        assert_eq!(clip.cells() == start.cells(), turn == 6);
        for image in [
            &clip,
            &clip.turned(Orientation::FLIP_X).unwrap(),
            &clip.turned(Orientation::FLIP_Y).unwrap(),
        ] {
            assert!(
                code(image).is_some_and(|found| found.starts_with("xp48_"))
                    && code(image) == code(&start)
            );
        }
    }
}

#[test]
fn a_rule_with_no_symmetry_tells_a_pattern_from_its_mirror_image() {
    // Under this MAP rule, everything moves one cell to the right.
    let table: Vec<u8> = (0..64).map(|byte| if byte >> 2 & 1 == 1 { 0xff } else { 0 }).collect();
    let [one, other] = ["2o$o!", "2o$bo!"].map(|cells| {
        identify(&format!("x = 2, y = 2, rule = MAP{}\n{cells}", STANDARD_NO_PAD.encode(&table)))
    });
    assert_eq!(one.kind, Kind::Spaceship { period: 1, shift: [1, 0] });
    assert_eq!([one.apgcode.unwrap(), other.apgcode.unwrap()], ["xq1_31", "xq1_13"]);
}

#[test]
fn a_circuit_settles_when_its_last_electron_has_gone_and_not_by_its_population() {
    // The electron's head has 5 cells to go, and then the last cell becomes a tail and then wire
    // again.
    let identity = identify("x = 7, y = 1, rule = WireWorld\nBA5C!");
    assert_eq!(identity.kind, Kind::Settles { generation: 7, period: 1 });
}

#[test]
fn a_census_is_refused_where_objects_cannot_be_told_apart() {
    let census =
        |rule| Analysis::new(Snapshot::empty(parsed(rule)), Options::default()).with_census().err();
    assert_eq!([census("Bosco"), census("R11,C0,S2,B3,NM")], [None, Some(LimitError::CensusRule)]);
}
