//! Reading and writing LifeViewer's scripts, and playing their tours.

use lifelapse_core::{
    Board, Cell, Commentary, Deadline, Edit, Format, Options, Pattern, Universe, Warning,
    commentary::{Annotation, Figure, Sight, Spot},
};
use proptest::prelude::*;

use crate::{read, seeded};

/// A glider whose box starts at (10, 20), with this script.
fn with_script(script: &str) -> Pattern {
    let lines = script.replace('\n', "\n#C ");
    read(format!("#CXRLE Pos=10,20\n#C Prose.\n#C {lines}\nx = 3, y = 3\nbo$2bo$3o!"))
}

fn text_of(pattern: &Pattern) -> String {
    pattern.to_text(Format::RLE).unwrap()
}

fn spot(x: f64, y: f64) -> Spot {
    Spot::near(Cell::default(), [x, y])
}

#[test]
fn annotations_count_from_the_top_left_cell_and_the_camera_from_the_middle() {
    let pattern = with_script(
        "[[ LABEL 2 -1.5 8 \"Two\\nlines, \\\"quoted\\\" ]] X 9\"\nARROW 0 0 4 1/2 -4 ]] More prose.\n\
         [[ POLYLINE 0 0 2 0 2 2 16 X -3 Y 4 Z 12 GPS 5 AUTOSTART ]]",
    );
    let Commentary { annotations, sight, speed, starts_running, stops, .. } = &*pattern.commentary;
    let label = Figure::Label("Two\nlines, \"quoted\" ]] X 9".into());
    let outline = vec![spot(10.5, 20.5), spot(12.5, 20.5), spot(12.5, 22.5)];
    let expected = [
        Annotation::new(label, vec![spot(12.5, 19.0)], 8.0),
        Annotation::new(Figure::Arrow, vec![spot(10.5, 20.5), spot(14.5, 21.0)], 0.25),
        Annotation::new(Figure::Outline, outline, 16.0),
    ];
    assert_eq!(annotations[..], expected);
    assert_eq!((*sight, *speed), (Some(Sight::new(spot(8.0, 25.0), 12.0)), Some(5.0)));
    assert!(*starts_running && stops.is_empty());
    assert_eq!(pattern.comments, ["Prose.", "More prose."]);

    let pasted = read("#C\u{a0}[[\u{a0}GPS\u{a0}5\u{a0}]]\u{a0}\no!");
    assert_eq!((pasted.commentary.speed, pasted.comments.len()), (Some(5.0), 0));

    // Blank rows and columns of the header's box count too.
    let padded = read("#C [[ LABEL 0 0 8 \"A\" ]]\nx = 9, y = 9\n4$4b2o$4b2o!");
    assert_eq!(padded.commentary.annotations[0].spots, [spot(0.5, 0.5)]);
}

#[test]
fn waypoints_take_their_time_from_the_speed_and_from_pauses() {
    let script = "[[ ZOOM 16 \"Start\" PAUSE 2 T 40 GPS 10 X 10 Y 10 LINEAR ALL \"Follow\" \
                  PAUSE 1 ZOOM 4 T 640 STEP 5 ]]";
    let tour = with_script(script).commentary;
    let stops = tour.stops.iter().map(|it| (it.generation, it.travel, it.hold, &*it.caption));
    let expected = [
        (0, 0.0, 2.0, "Start"),
        (40, 4.0, 0.0, "Follow"),
        (40, 1.0, 0.0, "Follow"),
        (640, 2.0, 0.0, "Follow"),
    ];
    assert_eq!(Vec::from_iter(stops), expected);
    assert_eq!(tour.duration(), 9.0);
    let halfway = tour.showing(4.0).unwrap();
    assert_eq!((halfway.generation, halfway.stop), (20, 1));
    assert_eq!(halfway.sight, Sight::new(spot(16.0, 26.0), 16.0));
    assert_eq!(tour.showing(6.5).unwrap().sight.zoom, 8.0);
    assert_eq!(tour.showing(99.0).unwrap().generation, 640);
}

#[test]
fn a_script_is_written_as_it_was_until_its_pattern_changes() {
    let script = "[[ THEME Inverse   COLOR LABEL Red TITLE \"T 5\" LINEAR X\nLABELALPHA 0.5 LABEL 1 1 8 \"Here\" \
                  T 50 ANGLE 90 POI X 7 \"Aside\" ]]";
    let mut pattern = with_script(script);
    assert!(text_of(&pattern).contains(&script.replace('\n', "\n#C ")));
    assert_eq!(Vec::from_iter(pattern.commentary.stops.iter().map(|it| &*it.caption)), [""; 2]);

    pattern.snapshot = pattern.snapshot.advanced(8).unwrap();
    let text = text_of(&pattern);
    let kept = [
        "THEME Inverse",
        "COLOR LABEL Red",
        "TITLE \"T 5\"",
        "LINEAR X",
        "LABELALPHA 0.5",
        "ANGLE 90",
    ];
    for words in kept.into_iter().chain(["LABEL -1 -1 8 \"Here\"", "T 42", "POI X 7 \"Aside\""]) {
        assert!(text.contains(words), "{words} is not in {text}");
    }
    assert_eq!(read(text).commentary.annotations, pattern.commentary.annotations);
}

#[test]
fn labels_keep_to_their_generations_their_zooms_and_their_tracks() {
    let script = "[[ LABELT 10 50 0 LABELTRACK 1/4 1/4 LABEL 0 0 8 \"#G: #P ##P\" \
                  LABELT ALL LABELTRACK FIXED LABELZOOMRANGE -2 4 LABEL 0 0 8 \"Near\" ]]";
    let mut pattern = with_script(script);
    for _ in 0..2 {
        let [moving, near] = &pattern.commentary.annotations[..] else { panic!() };
        let first = pattern.snapshot.generation().max(10);
        let shown = [first - 1, first, 50, 51].map(|it| moving.appearance(8.0, it).is_some());
        assert_eq!(shown, [false, true, true, false]);
        assert_eq!(moving.appearance(8.0, 30).unwrap().spots, [spot(15.5, 25.5)]);
        let later = Universe::new(&pattern.snapshot.with_generation(1200), Options::default());
        assert_eq!(moving.text(&later.unwrap()).unwrap(), "1,200: 5 #P");
        assert_eq!(
            [0.4, 1.0, 5.0].map(|zoom| near.appearance(zoom, 99).is_some()),
            [false, true, false]
        );
        pattern.snapshot = pattern.snapshot.advanced(20).unwrap();
        pattern = read(text_of(&pattern));
    }
}

#[test]
fn a_label_reads_a_number_from_the_cells() {
    let pattern = with_script("[[ LABEL 100 0 8 \"#[-100,0 0,0 -82,0 -77,0] ##[1,1] #[1] #[\" ]]");
    let universe = Universe::new(&pattern.snapshot, Options::default()).unwrap();
    assert_eq!(pattern.commentary.annotations[0].text(&universe).unwrap(), "10 #[1,1] #[1] #[");
}

#[test]
fn prose_with_brackets_and_scripts_over_the_limits_stay_comments() {
    for prose in ["See [[Glider]] on the wiki.", "An open [[ bracket", "[[ \"never closed ]]"] {
        let pattern = with_script(prose);
        assert!(pattern.commentary.is_empty() && pattern.comments == ["Prose.", prose]);
    }
    for command in ["LABEL 0 0 8 \"A\"\n", "T 1 X 1\nT 2 X 2\n"] {
        let pattern = with_script(&format!("[[\n{}]]", command.repeat(1001)));
        assert!(pattern.commentary.is_empty() && pattern.comments.len() > 1000);
        assert_eq!(pattern.warnings, [Warning::ScriptTooLong]);
    }
}

#[test]
fn a_glide_is_smooth_at_any_scale() {
    let near = Sight::new(spot(0.0, 0.0), 16.0);
    let far = Spot::middle_of(Cell::new(1 << 55, -(1 << 50)));
    for end in
        [Sight::new(far, 32.0), Sight::new(spot(1e9, 0.0), 1e-7), Sight::new(spot(9.0, 0.0), 16.0)]
    {
        let sights =
            Vec::from_iter((0..=2000).map(|step| near.gliding_to(end, f64::from(step) / 2000.0)));
        assert_eq!([sights[0].centre, sights[2000].centre], [near.centre, end.centre]);
        for pair in sights.windows(2) {
            let [right, down] = pair[1].centre.from(pair[0].centre);
            assert!(right.hypot(down) * pair[0].zoom < 40.0, "{pair:?}");
            assert!((pair[1].zoom / pair[0].zoom).ln().abs() < 0.07, "{pair:?}");
        }
    }
}

#[test]
fn a_change_of_commentary_is_undone_in_its_turn() {
    let pattern = with_script("[[ LABEL 0 0 8 \"A\" ]]");
    let mut board = Board::new(pattern.snapshot, Options::default()).unwrap();
    board.set_commentary((*pattern.commentary).clone(), false).unwrap();
    board.edit(vec![Edit::Draw(vec![Cell::default()], 1)]).unwrap();
    board.set_commentary(pattern.commentary.moved([1, 0]), false).unwrap();
    board.set_commentary(pattern.commentary.moved([2, 0]), true).unwrap();
    let mut after = |is_undo| {
        assert!(if is_undo { board.undo() } else { board.redo() });
        board.travel(Deadline::NEVER).unwrap();
        let label = board.commentary().annotations.first();
        (label.map(|it| it.spots[0].cell().x), board.universe().population())
    };
    assert_eq!([true; 3].map(&mut after), [(Some(10), 6), (Some(10), 5), (None, 5)]);
    assert_eq!([false; 3].map(&mut after), [(Some(10), 5), (Some(10), 6), (Some(12), 6)]);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_text_and_place_come_back_from_every_format(
        text in r#"([\[\]"\\n #é語T1]|\n|LABEL){0,20}"#,
        (x, y) in (-(1i64 << 60)..1 << 60, -1000i64..1000),
        zoom in 1e-9..100.0,
    ) {
        let (mut pattern, mut commentary) = (read("bo$2bo$3o!"), Commentary::default());
        let place = Spot::near(Cell::new(x, y), [0.123, 0.5]);
        commentary.annotations.push(Annotation::new(Figure::Label(text.clone()), vec![place], zoom));
        commentary.add_stop(3, Sight::new(place, zoom), 15.0);
        commentary.add_stop(63, Sight::new(place, 2.0), 15.0);
        commentary.stops[1].set_caption(&text);
        prop_assert_eq!(&Commentary::from_stored(&commentary.to_stored()).unwrap(), &commentary);
        pattern.commentary = commentary.into();
        for format in [Format::RLE, Format::PLAINTEXT, Format::MACROCELL, Format::LIFE_106] {
            prop_assert_eq!(&read(pattern.to_text(format).unwrap()).commentary, &pattern.commentary);
        }
    }

    #[test]
    fn any_script_can_be_played_and_written_again(
        words in prop::collection::vec(prop::sample::select(
            "LABEL ARROW POLYLINE T PAUSE X Y ZOOM GPS STEP LABELT LABELTRACK LABELZOOMRANGE COLOR POI \
             WIDTH HEIGHT STARTFROM FIXED 0 1 -1 20 0.5 1/0 1e300 -1e300 18446744073709551615 \"a\" \" [[ ]]"
                .split(' ').collect::<Vec<_>>()), 0..40),
    ) {
        let mut pattern = with_script(&format!("[[ {} ]]", words.join(" ")));
        let commentary = pattern.commentary.clone();
        for share in [0.0, 0.3, 1.0] {
            let zoom = commentary.showing(share * commentary.duration()).map_or(1.0, |it| it.sight.zoom);
            prop_assert!(zoom.is_finite() && zoom > 0.0);
            commentary.annotations.iter().for_each(|it| drop(it.appearance(zoom, u64::MAX)));
        }
        pattern.snapshot = pattern.snapshot.advanced(4).unwrap();
        prop_assert_eq!(read(text_of(&pattern)).snapshot, pattern.snapshot);
    }
}

#[test]
fn a_broken_command_stays_without_effect_when_its_script_is_written_again() {
    let script = r#"[[ THEME Blues ARROW 0 6 "Stray" 4 4 8 TITLE "Kept" ]]"#;
    let written = Commentary::from_stored(script).unwrap().moved([1, 0]).to_stored();
    assert!(Commentary::from_stored(&written).unwrap().annotations.is_empty(), "{written}");
    assert!(written.contains("THEME Blues") && written.contains(r#"TITLE "Kept""#), "{written}");
    for ending in ["RLE", "COLOR LABEL", "COLOR ARROW 1"] {
        let read = Commentary::from_stored(&format!("[[ ARROW 4 0 4 1 1 {ending} ]]")).unwrap();
        let again = Commentary::from_stored(&read.moved([1, 0]).to_stored()).unwrap();
        assert_eq!(again.annotations.len(), 1, "{ending}");
    }
}
