//! Whether a puzzle's answer counts as the player's own.

use super::{
    player::Player,
    steps::{flip, perform},
};
use crate::{
    board::{
        seek::{SeekCommand, UndoCommand},
        timer::TimeCommand,
    },
    puzzles::{Attempt, OpenPuzzle, Progress, PuzzleCommand},
};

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
