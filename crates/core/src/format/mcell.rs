//! MCell's format (`.mcl`): `#KEYWORD value` lines, with a kind of RLE on those marked `#L`.

use super::{Cause, Fault, RuleChoice, error::At, notes::Notes, text};
use crate::{
    Cell, Grid, Pattern, Rule, RuleError, Topology, Warning,
    cells::{builder::SnapshotBuilder, snapshot::CellRun},
};

pub(super) fn read(text: &str, choice: RuleChoice) -> Result<Pattern, Fault<'_>> {
    let rule = choice.replacement.map_or_else(|| stated_rule(text, choice), Ok)?;
    let mut notes = Notes::default();
    values(text, "#D").for_each(|line| notes.read_labelled(line));

    // On a bounded grid, Golly centres a box of the size of the live cells, rounding down and
    // right, and then adds any blank margin that the file has.
    let (mut first, mut end) = ([u64::MAX; 2], [0; 2]);
    if rule.grid() != Grid::INFINITE {
        for_each_run(text, |column, row, length, _| {
            first = [first[0].min(column), first[1].min(row)];
            end = [end[0].max(column.saturating_add(length)), row.saturating_add(1)];
            Ok(())
        })?;
    }
    let [left, top] = [0, 1].map(|axis| {
        let side = i128::from(rule.grid().size()[axis]);
        let size = i128::from(end[axis].saturating_sub(first[axis]));
        if side == 0 { 0 } else { ((side + 1 - size) / 2 - side / 2) as i64 }
    });
    let (corner, states, mut builder) =
        (Cell::new(left, top), rule.states(), SnapshotBuilder::new(rule));
    let mut has_ages = false;
    for_each_run(text, |column, row, length, state| {
        has_ages |= states == 2 && state > 1;
        // Under a two-state rule, MCell's states are only ages.
        let state = text::checked_state(if states == 2 { 1 } else { state }, states)?;
        let first: Cell = text::offset(corner, column, row)?;
        Ok(builder.fill(CellRun { first, length, state })?)
    })?;
    let mut pattern = notes.finish(builder, 0).at(text)?;
    // MCell's diversities add cells as the pattern runs, so it will run differently without them.
    let diversities = values(text, "#DIV").next().map(|_| Warning::LeftOut("MCell's diversities"));
    pattern.warnings.extend(diversities);
    pattern.warnings.extend(has_ages.then_some(Warning::LeftOut("the cells' ages")));
    Ok(pattern)
}

/// Returns the rest of each line that starts with `keyword`.
fn values<'a>(text: &'a str, keyword: &'static str) -> impl Iterator<Item = &'a str> {
    let rests = text::lines(text).filter_map(move |line| text::strip_prefix(line.trim(), keyword));
    rests.filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
}

fn stated_rule(text: &str, choice: RuleChoice) -> Result<Rule, Fault<'_>> {
    let value = |keyword| values(text, keyword).next().map(str::trim);
    let is_known = |game: &&str| {
        ["Life", "Generations", "Larger than Life"]
            .iter()
            .any(|known| game.eq_ignore_ascii_case(known))
    };
    let rule = match (value("#GOLLY"), value("#GAME").filter(|game| !is_known(game))) {
        (None, Some(game)) => {
            return Err(RuleError::new(
                game,
                "of MCell's games, only Life, Generations and Larger than Life are supported",
            ))
            .at(game);
        }
        (golly, _) => choice.choose(golly.or(value("#RULE")))?,
    };
    let Some(board) = value("#BOARD").filter(|_| rule.grid() == Grid::INFINITE) else {
        return Ok(rule);
    };
    let side = |text: &str| text.trim().parse().ok();
    let size = board
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    let topology = if value("#WRAP") == Some("1") { Topology::Torus } else { Topology::Plane };
    let size = size.ok_or(Cause::Expected("a size, as in 300x200")).at(board)?;
    Ok(rule.with_grid(Grid::new(topology, size, [0; 2]).at(board)?))
}

/// Calls `visit` with the column, row, length and state of each run that is not empty.
fn for_each_run(
    text: &str,
    mut visit: impl FnMut(u64, u64, u64, u32) -> Result<(), Cause>,
) -> Result<(), Fault<'_>> {
    let (mut column, mut row, mut count, mut high) = (0u64, 0u64, 0u64, 0);
    let mut lines = values(text, "#L").peekable();
    lines.peek().ok_or(Fault(text, Cause::NoPattern))?;
    for (at, symbol) in
        lines.flat_map(|line| line.char_indices().map(move |(at, symbol)| (&line[at..], symbol)))
    {
        match symbol {
            '0'..='9' => count = text::append_digit(count, symbol).at(at)?,
            'a'..='j' => high = 24 * (u32::from(symbol) - u32::from('a') + 1),
            '$' => (column, row, count) = (0, row.saturating_add(count.max(1)), 0),
            '.' | 'A'..='X' => {
                if symbol != '.' {
                    visit(column, row, count.max(1), high + text::letter_state(symbol)).at(at)?;
                }
                column = column.saturating_add(count.max(1));
                (count, high) = (0, 0);
            }
            _ if symbol.is_whitespace() || text::is_invisible(symbol) => {}
            _ => return Err(Fault(at, Cause::Unexpected(symbol, "MCell"))),
        }
    }
    Ok(())
}
