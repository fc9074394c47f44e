//! Tests of the duel's rules against a naive referee, and of the computer's play.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod computer;
mod referee;
mod rules;

use lifelapse_core::Pattern;
use lifelapse_duel::Position;

/// The position that this RLE gives, with its top-left cell at the board's.
fn position(generation: u64, cells: &str) -> Position {
    let text = format!(
        "#CXRLE Pos=-9,-8 Gen={generation}\nx = 18, y = 16, rule = Immigration:P18,16\n{cells}"
    );
    Position::try_from(&text.parse::<Pattern>().unwrap().snapshot).unwrap()
}
