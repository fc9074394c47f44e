//! What a duel says to the player.

use lifelapse_duel::{LAST_GENERATION, Move, Outcome, Side};

use super::{Table, choice::Choice, records::Opponent};

pub const LEGEND: &str = "A shape with a hole is about to die, and a small one is about to be born. The arrows count the cells after your move.";

/// The colours follow the theme, so the sides are named for their shapes.
pub fn shapes(side: Side) -> &'static str {
    ["Squares", "Circles"][side as usize]
}

pub fn against(opponent: Opponent) -> String {
    match opponent {
        Opponent::Computer(level) => format!("against the {} computer", level.name()),
        Opponent::Here => "at this screen".into(),
        Opponent::Link => "by link".into(),
    }
}

/// What to call whoever plays `side`.
pub fn player(table: &Table, side: Side) -> &'static str {
    match table.opponent() {
        _ if table.is_watched => shapes(side),
        Opponent::Here => shapes(side),
        _ if table.is_here(side) => "You",
        Opponent::Computer(_) => "Computer",
        Opponent::Link => "They",
    }
}

/// A move that was made at this generation, as a sentence.
pub fn of_move(table: &Table, generation: u64, made: Move) -> String {
    let deed = match made {
        Move::Pass => "passed",
        Move::Kill(_) => "killed a cell",
        Move::Birth(..) => "gave up two cells for one",
    };
    let mover = Side::BOTH[generation as usize % 2];
    format!("Move {}: {} {deed}.", generation + 1, player(table, mover))
}

pub fn of_outcome(table: &Table, outcome: Outcome) -> String {
    let Outcome::Win(winner) = outcome else { return "It is a draw.".into() };
    let (won, lost) = (player(table, winner), player(table, winner.other()));
    let [more, fewer] = [winner, winner.other()].map(|side| table.duel.position().cells(side));
    match fewer {
        0 => format!("{won} won! {lost} ran out of cells."),
        _ => format!("{won} won, with {more} cells to {fewer}!"),
    }
}

/// What the player should do next. `verb` is the word for pressing a cell.
pub fn instruction(table: &Table, verb: &str) -> String {
    let position = table.duel.position();
    let (own, lower) = (shapes(position.mover()).to_lowercase(), verb.to_lowercase());
    let theirs = shapes(position.mover().other()).to_lowercase();
    let their = theirs.trim_end_matches('s');
    let goal = format!("You are the {own}. Wipe out the {theirs} to win.");
    let how = format!("{verb} a cell to kill it, or an empty one to buy it with two of yours.");
    match (table.lesson(), table.choice) {
        _ if !table.is_players_turn() && table.is_against_computer() => {
            "The computer is thinking…".into()
        }
        _ if !table.is_players_turn() => "Send them the duel. When theirs comes back, open it, or paste it here.".into(),
        _ if table.thinking.is_some() => "Looking for a good move…".into(),
        (Some((0, _)), Choice::Begun(..)) => {
            format!("That cell is still empty. {verb} a big {their} to kill it.")
        }
        (Some((0, _)), _) if table.playable().is_none() => {
            format!("{goal} First, {lower} a big {their} to kill it.")
        }
        (Some((0, _)), _) => {
            "Cells live and die by their neighbours, so one kill changes several. Try others, then press Play.".into()
        }
        (Some((1, _)), Choice::Nothing | Choice::Whole(Move::Pass | Move::Kill(_))) => {
            format!("They have moved too. Now try a birth: {lower} an empty cell to make it yours.")
        }
        (Some((2, _)), _) if table.playable().is_none() => {
            format!(
                "The third move is to do nothing. Press Pass. After {LAST_GENERATION} moves, more cells win."
            )
        }
        (_, Choice::Nothing) if table.opponent() == Opponent::Here => format!("The {own} move. {how}"),
        (_, Choice::Nothing) if table.own_moves() == 0 => format!("{goal} {how}"),
        (_, Choice::Nothing) => format!("Your move. {how}"),
        (_, Choice::Begun(..)) if position.cells(position.mover()) < 2 => {
            "A birth costs two of your cells, and you have only one.".into()
        }
        (_, Choice::Begun(_, None)) => format!("That costs two of your {own}. {verb} the first."),
        (_, Choice::Begun(_, Some(_))) => format!("{verb} one more of your {own} to give up."),
        (_, Choice::Whole(Move::Pass)) => "Press Play to pass.".into(),
        (_, Choice::Whole(Move::Kill(_))) => {
            "Press Play to kill this cell, or choose another.".into()
        }
        (_, Choice::Whole(Move::Birth(..))) => {
            "Press Play to give these two for the new cell.".into()
        }
    }
}
