//! What links, backward films and opened files show, whose a puzzle's answer is, and changing the
//! player's own library.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{fs, io::Cursor, path::PathBuf};

use bevy::prelude::*;
use clap::Parser;
use image::{GrayImage, ImageFormat, RgbImage};
use lifelapse_core::{About, Cell, CellRect, Pattern, Rule, Speed};
use lifelapse_files::library::{Entry, Section, entries};
use lifelapse_film::{FilmFormat, words};

use super::{
    files::drop_file,
    player::{Player, list, plain_home},
};
use crate::{
    board::{
        BoardCommand,
        seek::{SeekCommand, UndoCommand},
        timer::{SimulationTimer, TimeCommand},
    },
    cli::play::Play,
    command::Command,
    discover::library::LibraryCommand,
    editing::{EditCommand, SoupCommand},
    export::{ExportCommand, ExportDialog, ExportDialogCommand, FilmSpec, Finales, Source},
    files::{
        FileCommand, ReadPasted,
        link::{LinkCommand, fragment},
        photo::PhotoCommand,
    },
    platform::Storage,
    puzzles::{Attempt, OpenPuzzle, Progress, PuzzleCommand},
    storage::Store,
    toasts::{Toasts, Tone},
    view::{PointedAt, ViewCommand},
};

const PHONE: [u32; 2] = [360, 640];
const DESKTOP: [u32; 2] = [1920, 1080];

/// Carries `command` out, with all the work that it starts.
fn perform(player: &mut Player, command: impl Into<Command>) {
    player.ask(command);
    player.saved_files();
    player.arrive();
}

fn flip(player: &mut Player, cell: Cell) {
    player.ask(EditCommand::Press { cell, shift: false });
    perform(player, EditCommand::Release);
}

/// The command of the latest toast whose button says `words`.
fn offered(player: &Player, words: &str) -> Option<Command> {
    player.app.world().resource::<Toasts>().iter().rev().find_map(|toast| match &toast.tone {
        Tone::Offer(button, command) | Tone::News(button, command) if button == words => {
            Some(command.clone())
        }
        _ => None,
    })
}

/// Starts the game as `lifelapse FILE --paused` does with further `flags`, for a new file.
fn from_command_line(name: &str, contents: impl AsRef<[u8]>, flags: &[&str]) -> Player {
    #[derive(Parser)]
    struct Arguments {
        #[command(flatten)]
        play: Play,
    }
    let home = plain_home();
    let path = home.path().join(name);
    fs::write(&path, contents).unwrap();
    let arguments = [&["lifelapse", path.to_str().unwrap(), "--paused"], flags].concat();
    let launch = Arguments::parse_from(arguments).play.launch(Storage::at(home.path())).unwrap();
    Player { home, ..Player::launch(|usual| *usual = launch) }
}

fn receiving(link: &str, [width, height]: [u32; 2]) -> Player {
    let mut player = Player::cleared();
    player.resize(width, height);
    perform(&mut player, LinkCommand::Open { text: link.into(), may_run: false });
    player
}

/// Sends the view of `shown` from a window of one size to one of another. It checks that every live
/// cell of `shown` arrives in view, and returns the width of a cell there.
fn width_after_sending(pattern: &str, shown: CellRect, [from, to]: [[u32; 2]; 2]) -> f32 {
    let mut sender = Player::opening(pattern);
    sender.resize(from[0], from[1]);
    perform(&mut sender, ViewCommand::Frame(shown));
    perform(&mut sender, LinkCommand::Copy);
    let receiver = receiving(sender.clipboard(), to);
    let window = Rect::new(0.0, 0.0, to[0] as f32, to[1] as f32);
    assert_eq!(receiver.cells(), sender.cells());
    for cell in sender.cells().into_iter().map(|(x, y)| Cell::new(x, y)) {
        let is_in_view = window.contains(receiver.view().middle_of(cell));
        assert!(is_in_view || !shown.contains(cell), "{cell:?} of {pattern}");
    }
    receiver.view().cell_width()
}

#[test]
fn a_link_shows_what_the_sender_saw_on_a_screen_of_any_shape() {
    for (rule, left) in [("B3/S23", 0), ("B2/S34H", 0), ("B3/S23", -(1_i64 << 60))] {
        let head = format!("#CXRLE Pos={left},0\nx = 0, y = 0, rule = {rule}\n");
        let (wide, tall) = (format!("{head}o98bo39$o98bo!"), format!("{head}o28bo99$o28bo!"));
        let shown = |right, bottom| CellRect { left, top: 0, right: left + right, bottom };
        let width = width_after_sending(&wide, shown(100, 40), [DESKTOP, PHONE]);
        assert!(width > 1.5, "{width}");
        let width = width_after_sending(&tall, shown(30, 100), [PHONE, DESKTOP]);
        assert!(width > 4.5, "{width}");
    }
}

#[test]
fn a_link_does_not_shrink_a_glider_for_the_sake_of_empty_space_or_unseen_cells() {
    let shown = CellRect::around(Cell::default(), 300, 150);
    let width = width_after_sending("bo$2bo$3o5000$5000b3o!", shown, [DESKTOP, PHONE]);
    assert!((8.0..30.0).contains(&width), "{width}");
}

/// This link has been given out, and has only a place and a zoom.
#[test]
fn a_link_with_no_rectangle_opens_at_its_zoom() {
    let link = "#v1=eJwrLkhNTVGwVTAz0DPgKkgsLQbzSopKU7mSU3NyioEcJWXniCAfV4WA_GJbAx0DBffUPFuTmLwKoJSxjkIlhCoqzUkFspyMzfSDjYxj8pLyVYyA2DhfMSZPiassM7UcKFutADITyIg21FEwjNVRyE9LK04tAQkY6JnqKAAJoCBITXx5ZkpJBlDCCOguhVouAIHULnc";
    let player = receiving(link, PHONE);
    assert_eq!((player.cells().len(), player.view().cell_width()), (5, 20.0));
    assert_eq!(player.view().viewpoint.cell, [1, 1]);
}

#[test]
fn a_link_whose_rectangle_is_empty_or_damaged_keeps_its_place_and_zoom() {
    let with = |seen: &str| {
        let view = "{ cell = [50, 60], offset = [0.0, 0.0], cell_width = 4.0 }";
        let text =
            format!("speed = 8.0\npaused = true\ncells = '3o!'\nseen = {seen}\nview = {view}");
        let table: toml_edit::DocumentMut = text.parse().unwrap();
        let value: serde_json::Value = toml_edit::de::from_document(table).unwrap();
        receiving(&fragment::pack("#v1=", &value).unwrap(), PHONE)
    };
    let (min, max) = (i64::MIN, i64::MAX);
    let far = [format!("[{max}, {max}, {max}, {max}]"), format!("[{min}, {min}, {min}, {min}]")];
    let near = ["[40, 50, 20, 20]", "[0, 0, 0, 0]", "[9, 9, -20, -20]", "[1, 2]", "'x'", "[0.5]"];
    for seen in near.into_iter().chain(far.iter().map(String::as_str)) {
        let player = with(seen);
        let view = player.view().viewpoint;
        assert_eq!(
            (player.cells().len(), view.cell, view.cell_width),
            (3, [50, 60], 4.0),
            "{seen}"
        );
    }
    for seen in [format!("[{0}, {0}, {max}, {max}]", min / 2), "[0, 0, 1, 1]".into()] {
        let player = with(&seen);
        assert!(player.view().visible().contains(Cell::default()), "{seen}");
        assert!(player.view().cell_width() > 8.0, "{seen}");
    }
}

/// Writes `text` and puts it down with its middle at `cell`.
fn write(player: &mut Player, text: &str, cell: Cell) {
    let pattern = words::pattern(text, words::DEFAULT_SIZE, Rule::LIFE).unwrap();
    perform(player, EditCommand::PickUpWords(pattern.snapshot.clone(), About::of(&pattern)));
    flip(player, cell);
}

fn spec(player: &Player) -> FilmSpec {
    player.app.world().resource::<ExportDialog>().spec().unwrap().clone()
}

fn revise(player: &mut Player, change: impl FnOnce(&mut FilmSpec)) {
    let mut spec = spec(player);
    change(&mut spec);
    perform(player, ExportDialogCommand::Revise(spec));
}

/// Makes the dialog's film, small and short, and returns its first and its last frame.
fn ends_of_film(player: &mut Player) -> [RgbImage; 2] {
    revise(player, |spec| {
        (spec.format, spec.size, spec.speed) = (FilmFormat::Pngs, [320, 180], 300.0);
    });
    perform(player, ExportCommand::Chosen);
    let folder = player.saved_files().into_iter().find(|path| path.is_dir()).unwrap();
    let frames = list(&folder);
    let ends = [&frames[0], &frames[frames.len() - 1]];
    let ends = ends.map(|path| image::open(path).unwrap().into_rgb8());
    fs::remove_dir_all(folder).unwrap();
    ends
}

/// The pixels of `frame` that are far brighter than its corner lie within this rectangle.
fn bright_part(frame: &RgbImage) -> URect {
    let brightness = |pixel: &image::Rgb<u8>| pixel.0.into_iter().map(u32::from).sum::<u32>();
    let least = brightness(&frame[(0, 0)]) + 200;
    let bright = frame.enumerate_pixels().filter(|(.., pixel)| brightness(pixel) > least);
    bright.map(|(x, y, _)| URect::new(x, y, x + 1, y + 1)).reduce(|a, b| a.union(b)).unwrap()
}

fn finale_population(player: &Player) -> Option<u128> {
    let finale = player.app.world().resource::<Finales>().of(player.board());
    finale.map(|finale| finale.cells().population())
}

#[test]
fn a_backward_film_ends_on_the_words_whatever_has_happened_since() {
    let mut player = Player::plain();
    write(&mut player, "Hello", Cell::new(25, -10));
    let offer = offered(&player, "Film it backwards").unwrap();
    perform(&mut player, offer.clone());
    let [noise, words] = ends_of_film(&mut player);
    let part = bright_part(&words);
    assert!(noise != words && part.width() > 200, "{part:?}");
    assert!(part.center().as_vec2().distance(Vec2::new(160.0, 90.0)) < 3.0, "{part:?}");

    flip(&mut player, Cell::new(25, -10));
    player.step(5);
    flip(&mut player, Cell::new(0, 0));
    perform(&mut player, SeekCommand::GoTo(2));
    perform(&mut player, ViewCommand::Frame(CellRect::around(Cell::new(900, 900), 300, 300)));
    perform(&mut player, offer);
    assert!(ends_of_film(&mut player)[1] == words);

    perform(&mut player, ExportDialogCommand::Toggle);
    revise(&mut player, |spec| spec.is_reversed = false);
    assert_eq!(spec(&player).source, Source::Range);
    revise(&mut player, |spec| spec.is_reversed = true);
    assert!(ends_of_film(&mut player)[1] == words);
}

#[test]
fn the_words_to_film_belong_to_their_board_and_leave_out_the_soup_beneath() {
    let mut player = Player::plain();
    write(&mut player, "I", Cell::new(0, -10));
    let one = finale_population(&player).unwrap();
    write(&mut player, "I", Cell::new(0, 10));
    assert_eq!(finale_population(&player), Some(2 * one));
    perform(&mut player, SoupCommand::Randomize);
    assert_eq!((finale_population(&player), offered(&player, "Film it backwards")), (None, None));
    perform(&mut player, UndoCommand::Undo);
    assert_eq!(finale_population(&player), Some(2 * one));

    perform(&mut player, SoupCommand::Randomize);
    write(&mut player, "I", Cell::new(0, 0));
    perform(&mut player, UndoCommand::Undo);
    write(&mut player, "I", Cell::new(20, 0));
    assert_eq!(finale_population(&player), Some(one));
}

fn picture(
    format: ImageFormat,
    [width, height]: [u32; 2],
    shade: impl Fn(u32, u32) -> u8,
) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = GrayImage::from_fn(width, height, |x, y| [shade(x, y)].into());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn photo() -> Vec<u8> {
    picture(ImageFormat::Jpeg, [120, 80], |x, y| (55 + x + y) as u8)
}

#[test]
fn a_photo_is_offered_as_a_backward_film() {
    let mut player = Player::plain();
    drop_file(&mut player, "fade.jpg", photo());
    perform(&mut player, PhotoCommand::Accept);
    assert_eq!(player.board().about().title().as_deref(), Some("fade"));
    let offer = offered(&player, "Film it backwards").unwrap();
    player.step(3);
    perform(&mut player, offer);
    let part = bright_part(&ends_of_film(&mut player)[1]);
    assert!(part.height() > 140, "{part:?}");
    assert!(part.center().as_vec2().distance(Vec2::new(160.0, 90.0)) < 3.0, "{part:?}");
}

#[test]
fn the_dialog_keeps_a_title_for_the_board_that_it_was_typed_for() {
    let mut player = Player::opening("3o!");
    perform(&mut player, ExportDialogCommand::Toggle);
    revise(&mut player, |spec| spec.title = "For Ann".into());
    let title_after = |player: &mut Player, command: Command| {
        perform(player, ExportDialogCommand::Toggle);
        perform(player, command);
        perform(player, ExportDialogCommand::Toggle);
        spec(player).title
    };
    assert_eq!(title_after(&mut player, TimeCommand::Step.into()), "For Ann");
    assert_eq!(title_after(&mut player, BoardCommand::Clear.into()), "");
    assert_eq!(title_after(&mut player, UndoCommand::Undo.into()), "For Ann");
}

/// Two blocks that are 3,000 cells apart.
const MACHINE: &str = "2o$2o2997$2998b2o$2998b2o!";

fn speed(player: &Player) -> f64 {
    player.app.world().resource::<SimulationTimer>().speed.per_second()
}

#[test]
fn a_large_machine_opens_faster_and_the_next_board_does_not() {
    let mut player = Player::cleared();
    perform(&mut player, TimeCommand::SetSpeed(Speed::from(30.0)));
    drop_file(&mut player, "machine.rle", MACHINE);
    assert_eq!(speed(&player), 1000.0);
    drop_file(&mut player, "blinker.rle", "3o!");
    assert_eq!(speed(&player), 30.0);
    drop_file(&mut player, "dense.rle", "600o$".repeat(600) + "!");
    assert_eq!(speed(&player), 30.0);

    perform(&mut player, BoardCommand::Clear);
    perform(&mut player, ReadPasted(MACHINE.into()));
    perform(&mut player, EditCommand::Place);
    assert_eq!(speed(&player), 1000.0);
    perform(&mut player, TimeCommand::SetSpeed(Speed::from(4.0)));
    perform(&mut player, LinkCommand::Copy);
    assert_eq!(speed(&receiving(player.clipboard(), PHONE)), 4.0);

    perform(&mut player, LibraryCommand::Add("Machine".into()));
    let entry = own_entry(&player, "Machine");
    perform(&mut player, LibraryCommand::Open(entry));
    assert_eq!(speed(&player), 1000.0);
}

#[test]
fn the_command_line_opens_a_large_machine_faster_unless_it_gives_a_speed() {
    assert_eq!(speed(&from_command_line("a.rle", MACHINE, &[])), 1000.0);
    assert_eq!(speed(&from_command_line("a.rle", MACHINE, &["--speed", "2"])), 2.0);
    assert_eq!(speed(&from_command_line("a.rle", "3o!", &[])), 15.0);
}

#[test]
fn a_file_with_no_name_inside_is_called_by_its_files_name() {
    let title = |player: &Player| player.board().about().title().unwrap();
    let mut player = from_command_line("My gun v1.2.rle", "3o!", &[]);
    assert_eq!(title(&player), "My gun v1.2");
    drop_file(&mut player, "row.cells", "OOO");
    assert_eq!(title(&player), "row");
    perform(&mut player, FileCommand::OpenBytes(".rle".into(), b"3o!".to_vec().into()));
    assert_eq!(title(&player), ".rle");
    drop_file(&mut player, "other.rle", "#N Blinker\n3o!");
    assert_eq!(title(&player), "Blinker");
}

/// Runs the puzzle's drawing, which must solve it, and returns the best score that is then stored.
fn best_after_run(player: &mut Player) -> Option<usize> {
    perform(player, TimeCommand::TogglePause);
    while player.app.world().resource::<Attempt>().is_judging() {
        player.settle();
    }
    player.wait(3.0);
    let attempt = player.app.world().resource::<Attempt>();
    assert!(attempt.is_solved());
    let best = player.app.world().resource::<Progress>().best(&attempt.puzzle);
    assert_eq!(attempt.is_borrowed(), best.is_none());
    perform(player, SeekCommand::GoToStart);
    best
}

#[test]
fn an_answer_that_was_shown_counts_once_the_player_has_drawn_it() {
    let puzzle = lifelapse_puzzle::named("blinker").unwrap();
    let answer = puzzle.answer.clone().unwrap();
    for from_link in [None, Some(answer.clone())] {
        let mut player = Player::cleared();
        perform(&mut player, OpenPuzzle::This(puzzle.clone(), from_link));
        perform(&mut player, PuzzleCommand::ShowAnswer);
        perform(&mut player, PuzzleCommand::ClearDrawing);
        perform(&mut player, UndoCommand::Undo);
        perform(&mut player, PuzzleCommand::ShowCase(0));
        (0..2).for_each(|_| flip(&mut player, *answer.first().unwrap()));
        assert_eq!(best_after_run(&mut player), None);

        perform(&mut player, PuzzleCommand::ClearDrawing);
        answer.iter().for_each(|&cell| flip(&mut player, cell));
        perform(&mut player, PuzzleCommand::ShowAnswer);
        assert_eq!(best_after_run(&mut player), Some(3));
    }
}

fn own_entries(player: &Player) -> Vec<Entry> {
    let mut all = entries(&player.app.world().resource::<Store>().library());
    all.retain(|entry| entry.section == Section::Own);
    all
}

fn own_entry(player: &Player, name: &str) -> Box<Entry> {
    own_entries(player).into_iter().find(|entry| entry.name == name).unwrap().into()
}

fn own_names(player: &Player) -> Vec<String> {
    own_entries(player).into_iter().map(|entry| entry.name).collect()
}

fn own_file(player: &Player, name: &str) -> PathBuf {
    player.app.world().resource::<Store>().library().create().unwrap().join(name)
}

fn rename(player: &mut Player, old: &str, new: &str) {
    let entry = own_entry(player, old);
    perform(player, LibraryCommand::Rename(entry, new.into()));
}

#[test]
fn renaming_keeps_the_notes_and_the_format_and_never_replaces_another_pattern() {
    let mut player = Player::opening("3o!");
    let text = "!Name: Old\n!Author: Ann\n!A remark\n.O\n..O\nOOO\n";
    fs::write(own_file(&player, "old.cells"), text).unwrap();
    let mut old = "Old";
    for name in ["グライダー", "طائرة شراعية", "../Glider", "GLIDER"] {
        rename(&mut player, old, name);
        assert_eq!(own_names(&player), [name]);
        old = name;
    }
    let written = fs::read_to_string(own_file(&player, "glider.cells")).unwrap();
    let mut expected: Pattern = text.parse().unwrap();
    expected.name = Some("GLIDER".into());
    assert!(written.starts_with("!Name: GLIDER") && written.parse() == Ok(expected), "{written}");

    perform(&mut player, LibraryCommand::Add("一".into()));
    perform(&mut player, LibraryCommand::Add("二".into()));
    for refused in ["一", " ", "?"] {
        rename(&mut player, "二", refused);
        assert!(player.last_toast().contains("“二” was not renamed"), "{}", player.last_toast());
        assert_eq!(own_names(&player), ["GLIDER", "一", "二"]);
    }
}

#[test]
fn renaming_leaves_the_contents_alone_where_writing_them_would_lose_something() {
    let mut player = Player::opening("3o!");
    let two = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n";
    fs::write(own_file(&player, "two.rle"), two).unwrap();
    rename(&mut player, "two", "both");
    assert_eq!(fs::read_to_string(own_file(&player, "both.rle")).unwrap(), two);
    fs::write(own_file(&player, "named.rle"), format!("#N Named\n{two}")).unwrap();
    rename(&mut player, "Named", "Other");
    assert!(player.last_toast().contains("without losing"), "{}", player.last_toast());
    assert_eq!(own_names(&player), ["both", "Named"]);
}

#[test]
fn a_deleted_pattern_comes_back_even_if_another_has_taken_its_name() {
    let mut player = Player::opening("3o!");
    let text = "#N Mine\n#C A remark\n2o$2o!";
    fs::write(own_file(&player, "mine.rle"), text).unwrap();
    let entry = own_entry(&player, "Mine");
    perform(&mut player, LibraryCommand::Delete(entry));
    assert!(own_names(&player).is_empty());
    let undo = offered(&player, "Undo").unwrap();
    perform(&mut player, LibraryCommand::Add("mine".into()));
    perform(&mut player, undo);
    assert_eq!(own_names(&player), ["Mine", "mine"]);
    assert_eq!(fs::read_to_string(own_file(&player, "mine-2.rle")).unwrap(), text);
}

#[track_caller]
fn assert_plain_toasts(player: &Player, file: &str) {
    let toasts = player.app.world().resource::<Toasts>();
    assert!(!toasts.is_empty(), "{file}");
    for text in toasts.iter().map(|toast| &toast.text) {
        let faults = ["--", " 1 cells", " 1 live cells", "drawer", "Space"];
        assert!(text.ends_with('.') && !faults.iter().any(|it| text.contains(it)), "{text}");
    }
}

#[test]
fn awkward_files_are_explained_in_sentences_with_no_flags() {
    // This R-pentomino has no margin, so either shade could be the live cells.
    let is_dark =
        |x: u32, y: u32| [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].contains(&(x / 10, y / 10));
    let unclear = picture(ImageFormat::Png, [30, 30], |x, y| if is_dark(x, y) { 0 } else { 255 });
    let warned_of: [(&str, &[u8], &[&str]); 5] = [
        ("unclear.png", &unclear, &[]),
        ("photo.jpg", &photo(), &["--rule", "B36/S23"]),
        ("short.rle", b"#C A remark\nx = 9, y = 9\n3o$", &[]),
        ("outside.rle", b"x = 3, y = 1, rule = B3/S23:P2,2\n3o!", &[]),
        ("latin.rle", b"#N Caf\xe9\n3o!", &[]),
    ];
    let refused: [(&str, &[u8]); 4] = [
        ("table.rle", b"x = 1, y = 1, rule = NoSuchTable\no!"),
        ("pairs.txt", b"1 2\n"),
        ("array.npy", b"\x93NUMPY\x01\x00"),
        ("cut.png", &unclear[..60]),
    ];
    for (name, contents, flags) in warned_of {
        assert_plain_toasts(&from_command_line(name, contents, flags), name);
    }
    let mut player = Player::cleared();
    for (name, contents) in refused.into_iter().chain(warned_of.map(|it| (it.0, it.1))) {
        drop_file(&mut player, name, contents);
        assert_plain_toasts(&player, name);
    }
    perform(&mut player, SoupCommand::Randomize);
    let comments = &player.board().about().comments;
    assert!(comments[0].contains("seed") && !comments[0].contains("--"), "{comments:?}");
}

#[test]
fn a_page_that_shrinks_the_fit_leaves_the_film_as_it_was() {
    let mut player = Player::opening("x = 300, y = 1\no298bo!");
    player.tap("f");
    player.settle();
    let (width, filmed) = (player.view().cell_width(), player.view().filmed);
    player.open_page("Settings");
    assert!(player.view().cell_width() < width);
    assert_eq!(player.view().filmed.pixels_per_cell(), filmed.pixels_per_cell());
    assert_eq!(player.view().filmed.cell_at([2.0, 2.0]), filmed.cell_at([2.0, 2.0]));
    player.tap("]");
    assert_eq!(player.view().filmed.pixels_per_cell(), player.view().pixels_per_cell());
}

#[test]
fn words_clear_a_random_board_around_them_and_no_other() {
    let mut alone = Player::cleared();
    write(&mut alone, "Ada", Cell::default());
    let letters = alone.universe().snapshot().bounds().unwrap();
    let near = |player: &Player| {
        let is_near = |&(x, y): &(i64, i64)| letters.with_margin(3).contains(Cell::new(x, y));
        Vec::from_iter(player.cells().into_iter().filter(is_near))
    };
    let mut random = Player::new();
    write(&mut random, "Ada", Cell::default());
    assert!(near(&random) == near(&alone) && random.cells().len() > 2 * near(&random).len());

    let mut drawn = Player::cleared();
    flip(&mut drawn, letters.corner().offset(-1, -1));
    write(&mut drawn, "Ada", Cell::default());
    assert_eq!(near(&drawn).len(), near(&alone).len() + 1);
}

#[test]
fn a_cell_that_is_gone_to_from_afar_can_be_seen() {
    let mut player = Player::cleared();
    player.tap("[[[[[[[[\n");
    let before = player.app.world().resource::<PointedAt>().cursor.unwrap();
    player.tap("→");
    let after = player.app.world().resource::<PointedAt>().cursor.unwrap();
    assert!(player.view().middle_of(after).x > player.view().middle_of(before).x + 4.0);
    perform(&mut player, ViewCommand::CentreOn(Cell::new(9000, 7)));
    assert!(
        player.view().cell_width() >= 2.0 && player.view().visible().contains(Cell::new(9000, 7))
    );
}
