//! Run-length encoded patterns, the usual Life file format, with Golly's position and generation.

mod body;
mod preamble;
mod write;

pub use self::write::write;
use crate::{Cell, LimitError, Pattern, Rule, RuleError, Warning, snapshot::Canvas};

/// Why some text is not a pattern that can be loaded, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct ReadError {
    line: usize,
    column: usize,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("there is no RLE pattern here")]
    NoPattern,
    #[error("{0:?} has no meaning in an RLE pattern")]
    Unexpected(char),
    #[error("the rule has two states, but this cell is in state {0}")]
    State(u32),
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("this count is too large")]
    Count,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// A cause, with the slice of the text that starts at the fault.
struct Fault<'a>(&'a str, Cause);

/// Reads an RLE file's bytes, or pasted text. `rule` replaces the pattern's own.
///
/// The header, its rule and the closing `!` are optional, and the header's size is only a hint.
pub fn read(bytes: &[u8], rule: Option<Rule>) -> Result<Pattern, ReadError> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    parse(&text, rule).map_err(|Fault(at, cause)| {
        let before = &text[..at.as_ptr().addr() - text.as_ptr().addr()];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
        ReadError { line: breaks + 1, column: column + 1, cause }
    })
}

fn parse(text: &str, replacement: Option<Rule>) -> Result<Pattern, Fault<'_>> {
    let (preamble, cells) = preamble::parse(text)?;
    let rule = match (replacement, preamble.rule) {
        (Some(rule), _) => rule,
        (None, Some(text)) => preamble::without_history(text)
            .unwrap_or_else(|| text.to_owned())
            .parse()
            .map_err(|error: RuleError| Fault(text, error.into()))?,
        (None, None) => Rule::LIFE,
    };
    let has_history = preamble.rule.and_then(preamble::without_history).is_some();
    let corner = preamble.position.unwrap_or_else(|| default_corner(rule, preamble.size));

    let mut canvas = Canvas::default();
    let body =
        body::parse(cells, corner, has_history, &mut canvas).map_err(|fault| match fault {
            // With no header, a capital letter is far more likely to be prose than a state.
            Fault(at, Cause::State(_)) if preamble.size.is_none() => Fault(at, Cause::NoPattern),
            fault => fault,
        })?;
    if preamble.size.is_none() && !body.stands_alone {
        return Err(Fault(cells, Cause::NoPattern));
    }

    let drawn = canvas.population();
    let snapshot = canvas.finish(rule, preamble.generation);
    let outside = drawn - snapshot.population();
    let falls_short =
        preamble.size.is_some_and(|(width, height)| body.width < width || body.height < height);
    let warnings = [
        (falls_short && !body.is_closed).then_some(Warning::Truncated),
        (outside > 0).then_some(Warning::OutsideGrid(outside)),
        body.has_boundary_cells.then_some(Warning::BoundaryCells),
    ];
    Ok(Pattern {
        snapshot,
        name: preamble.name.map(str::to_owned),
        author: preamble.author.map(str::to_owned),
        comments: preamble.comments.into_iter().map(str::to_owned).collect(),
        warnings: warnings.into_iter().flatten().collect(),
    })
}

/// Where Golly puts a pattern with no position: at the origin, or centred on a bounded grid.
fn default_corner(rule: Rule, size: Option<(u64, u64)>) -> Cell {
    let plane = rule.plane();
    if plane == (0, 0) {
        return Cell::default();
    }
    let fits = |length: u64, side: u32| length > 0 && (side == 0 || length <= side.into());
    let (width, height) = match size {
        Some((width, height)) if fits(width, plane.0) && fits(height, plane.1) => (width, height),
        _ => (plane.0.into(), plane.1.into()),
    };
    Cell::new(-((width / 2) as i64), -((height / 2) as i64))
}
