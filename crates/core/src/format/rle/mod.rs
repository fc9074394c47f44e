//! Run-length encoded patterns, the usual Life file format, with Golly's position and generation.

mod body;
mod find;
mod preamble;
mod write;

pub(super) use self::{
    find::{find, is_bare},
    preamble::is_header,
    write::write,
};
use super::{Cause, Fault, RuleChoice, StateConverter, error::At, text};
use crate::{CellRect, Pattern, Warning, cells::builder::SnapshotBuilder};

/// Reads an RLE pattern. The header, its rule and the closing `!` are optional, and the header's
/// size is only a hint.
pub(super) fn read(text: &str, choice: RuleChoice) -> Result<Pattern, Fault<'_>> {
    let (mut preamble, cells) = preamble::parse(text)?;
    let rule = choice.choose(preamble.rule)?;
    let mut states = StateConverter::new(preamble.rule, rule);

    // As in Golly, a header that does not fit a bounded grid puts the cells in its corner.
    let grid = rule.grid().size().map(u64::from);
    let fits = |size: &[u64; 2]| {
        (0..2).all(|axis| size[axis] > 0 && (grid[axis] == 0 || size[axis] <= grid[axis]))
    };
    let corner = preamble
        .position
        .unwrap_or(text::centred(rule, preamble.size.filter(fits).unwrap_or(grid)));

    let mut builder = SnapshotBuilder::new(rule);
    let body =
        body::parse(cells, corner, &mut states, &mut builder).map_err(|fault| match fault {
            // With no header, a capital letter is far more likely to be prose than a state.
            Fault(at, Cause::State { .. }) if preamble.size.is_none() => {
                Fault(at, Cause::NoPattern)
            }
            fault => fault,
        })?;
    if preamble.size.is_none() && !body.stands_alone {
        return Err(Fault(cells, Cause::NoPattern));
    }
    let after =
        text::lines(body.after_end.unwrap_or("")).map(str::trim).filter(|line| !line.is_empty());
    after.for_each(|line| preamble.notes.read_free(line));
    let has_another = body.after_end.is_some_and(find::is_in);

    let [width, height] =
        preamble.size.unwrap_or([body.width, body.height]).map(|it| it.min(1 << 61) as i64);
    preamble.notes.frame = Some(CellRect::spanning(corner, corner.offset(width - 1, height - 1)))
        .filter(|_| width.min(height) > 0);
    let mut pattern = preamble.notes.finish(builder, preamble.generation).at(cells)?;
    let falls_short =
        preamble.size.is_some_and(|[width, height]| body.width < width || body.height < height);
    pattern
        .warnings
        .extend((falls_short && body.after_end.is_none()).then_some(Warning::Truncated));
    pattern.warnings.extend(states.warnings());
    pattern.warnings.extend(has_another.then_some(Warning::MorePatterns));
    Ok(pattern)
}
