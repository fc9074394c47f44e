//! Thousands of random keys, clicks and pastes.

use bevy::prelude::*;
use lifelapse_core::{Blend, soup_spec::SYMMETRIES};
use lifelapse_duel::{Level, Side, Spot};
use lifelapse_files::library::built_in;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::player::{FRAME, Player, at};
use crate::{
    board::{
        BoardCommand,
        seek::{SeekCommand, UndoCommand},
        timer::TimeCommand,
    },
    command::{Bindings, Command},
    discover::{Surprise, library::LibraryCommand},
    duel::{DuelCommand, OpenDuel, Table, records::Opponent},
    editing::{Brush, EditCommand, Figure},
    export::{ExportCommand, ExportDialogCommand},
    files::FileCommand,
    open_boards::{ReturnToOwnBoard, TabCommand},
    puzzles::{OpenPuzzle, PuzzleCommand},
    ui::PanelCommand,
    view::ViewCommand,
};

const PASTES: [&str; 8] = [
    "bo$2bo$3o!",
    "x = 3, y = 1, rule = 345/2/4\nABC!",
    "x = 2, y = 1, rule = B03/S23:K20*,14\n2o!",
    "#CXRLE Pos=2305843009213693900,0\n3o!",
    "#pattern=pulsar",
    "x = 3, y = 2, rule = LifeHistory\nABF$3D!",
    "x = 3, y = 1, rule = WireWorld\nABC!",
    "no pattern",
];

const RULES: [&str; 9] = [
    "Life",
    "tlife",
    "Star Wars",
    "B3/S23:T30+1,20",
    "B013/S2V:P40,9",
    "HexLife",
    "Bosco",
    "WireWorld",
    "Langton's ant",
];

/// One of the commands that carry a value, which have no key.
fn from_a_panel(rng: &mut Xoshiro256PlusPlus) -> Command {
    match rng.random_range(0..6) {
        0 => BoardCommand::SetRule(RULES.choose(rng).unwrap().parse().unwrap()).into(),
        1 => EditCommand::SetBrush(Brush {
            size: rng.random_range(1..=3),
            state: rng.random_range(1..=4),
            figure: [
                Figure::Freehand,
                Figure::Line,
                Figure::Rectangle,
                Figure::Ellipse,
                Figure::Flood,
            ][rng.random_range(0..5)],
            symmetry: SYMMETRIES.choose(rng).unwrap().0,
        })
        .into(),
        2 => EditCommand::SetBlend(
            *[Blend::Add, Blend::Overwrite, Blend::Xor, Blend::And].choose(rng).unwrap(),
        )
        .into(),
        3 => LibraryCommand::PickUp(built_in().nth(rng.random_range(0..20)).unwrap().into()).into(),
        4 => SeekCommand::GoTo(rng.random_range(0..60)).into(),
        _ => SeekCommand::Scrub(rng.random_range(0..60)).into(),
    }
}

fn act(player: &mut Player, rng: &mut Xoshiro256PlusPlus, commands: &[Command]) {
    let mut point = || Vec2::new(rng.random_range(70.0..900.0), rng.random_range(70.0..560.0));
    let points = [point(), point(), point()];
    match rng.random_range(0..20) {
        0..=2 => player.stroke(&points[..rng.random_range(1..=3)]),
        3 => *player.clipboard() = (*PASTES.choose(rng).unwrap()).into(),
        4 => player.frame_of(FRAME * 6),
        5..=7 => player.ask(from_a_panel(rng)),
        _ => player.ask(commands.choose(rng).unwrap().clone()),
    }
    // A frame passes only now and then, so that some frames have several actions.
    if rng.random_bool(0.3) {
        player.frame_of(FRAME);
    }
}

/// The commands that have a key or a tooltip, except those that open a dialog, leave the board or make it slow.
fn quick_commands(player: &Player) -> Vec<Command> {
    let slow: [Command; 10] = [
        TabCommand::New.into(),
        TabCommand::Close.into(),
        FileCommand::AskWhatToOpen.into(),
        FileCommand::AskWhereToSave.into(),
        ExportCommand::LastSeconds.into(),
        ExportDialogCommand::Toggle.into(),
        Surprise.into(),
        TimeCommand::Faster.into(),
        ViewCommand::ZoomOut.into(),
        PanelCommand::ToggleHelp.into(),
    ];
    let bindings = player.app.world().resource::<Bindings>().iter();
    bindings.map(|binding| binding.command.clone()).filter(|it| !slow.contains(it)).collect()
}

#[test]
fn nothing_panics_and_undoing_everything_restores_the_start() {
    for seed in 0..2 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut player = Player::opening("b2o$2o$bo!");
        let commands = quick_commands(&player);
        let start = player.universe().snapshot();
        (0..1000).for_each(|_| act(&mut player, &mut rng, &commands));

        player.saved_files();
        while player.board().can_undo() {
            (0..20).for_each(|_| player.ask(UndoCommand::Undo));
            player.arrive();
        }
        assert_eq!(player.universe().snapshot(), start, "seed {seed}");
    }
}

#[test]
fn nothing_done_in_puzzles_panics_or_reaches_the_players_own_board() {
    let mut player = Player::opening("b2o$2o$bo!");
    player.click(at(20, 0));
    let own = player.universe().snapshot();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut commands = quick_commands(&player);
    commands.extend(
        [
            PuzzleCommand::ShowAnswer,
            PuzzleCommand::ShowBest,
            PuzzleCommand::ShowCase(1),
            PuzzleCommand::PickUpPart(0),
        ]
        .map(Command::from),
    );
    for name in ["survive", "turn-round", "not-gate"] {
        let puzzle = lifelapse_puzzle::named(name).unwrap();
        player.ask(OpenPuzzle::This(puzzle, None));
        player.settle();
        for _ in 0..150 {
            // A pasted link would open another board, so the clipboard's links are broken.
            player.clipboard().retain(|character| character != '#');
            act(&mut player, &mut rng, &commands);
            player.settle();
        }
    }
    player.ask(ReturnToOwnBoard);
    player.settle();
    assert_eq!(player.universe().snapshot(), own);
}

#[test]
fn nothing_done_in_a_duel_panics_or_changes_its_cells_but_by_moves() {
    let (mut player, mut rng) = (Player::cleared(), Xoshiro256PlusPlus::seed_from_u64(3));
    let mut commands = quick_commands(&player);
    let own = [DuelCommand::Go, DuelCommand::Go, DuelCommand::Hint, DuelCommand::SkipLessons];
    commands.extend(own.repeat(8).into_iter().map(Command::from));
    for opponent in [Opponent::Computer(Level::Easy), Opponent::Here] {
        player.ask(OpenDuel::New(opponent, Side::First));
        for _ in 0..250 {
            player.clipboard().retain(|character| character != '#');
            act(&mut player, &mut rng, &commands);
            player.arrive();
            // A click may have left the duel.
            let Some(table) = player.app.world().get_resource::<Table>() else { break };
            let (position, made) = table.duel.at(player.generation()).unwrap();
            let changed = made.map_or(0, |made| made.spots().len());
            let cells = Spot::all().map(Spot::cell);
            let expected = position.snapshot();
            assert_eq!(
                cells.filter(|&it| player.universe().state(it) != expected.state(it)).count(),
                changed
            );
        }
    }
}
