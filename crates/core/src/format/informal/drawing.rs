//! Reading a grid of two symbols, one for live cells and one for dead ones. It may be a drawing, an
//! array or a CSV file.

use super::{
    Sheet,
    symbols::{BLANK, Row, faintness, is_border, is_solid},
};
use crate::{
    Cell, Pattern, Warning,
    cells::builder::SnapshotBuilder,
    format::{
        Cause, Fault, RuleChoice,
        error::At,
        plaintext,
        text::{self, is_blank},
    },
};

/// Finds every drawing in `text`. A single row counts only if the text holds nothing else.
pub fn all_in(text: &str) -> impl Iterator<Item = Sheet<'_>> {
    Sheet::all_in(text, is_row).filter(move |sheet| {
        // If every row looks like a border, there is nothing for them to frame, so they are cells
        // drawn with `-` and `+`.
        let is_all_borders =
            sheet.height > 2 && sheet.rows().all(|row| is_border(row) || is_blank(row));
        let rows = || sheet.rows().filter(|row| is_all_borders || !is_border(row));
        let cells = || rows().flat_map(Row::new);
        let has_other_than = |symbols: &str| {
            cells().any(|(_, cell)| cell.is_some_and(|cell| !symbols.contains(cell)))
        };
        let is_whole = sheet.text.len() == text.len();
        match sheet.height {
            _ if is_whole && !has_other_than(".O ") => cells().next().is_some(),
            1 => is_whole && !has_other_than(".-#X01 "),
            _ => has_other_than(" .-_~"),
        }
    })
}

/// Finds a single row of three or more cells that is set apart from the prose, by being in an
/// array, indented, or under a line that gives its size.
pub fn lone_row_in(text: &str) -> Option<Sheet<'_>> {
    Sheet::all_in(text, is_row).find(|sheet| {
        let Some(row) = sheet.rows().find(|row| !is_blank(row)) else { return false };
        let cells = || drawn_cells(row).filter_map(|(_, cell)| cell);
        let is_set_apart = !sheet.is_lines()
            || sheet.text.len() == text.len()
            || row.starts_with(char::is_whitespace)
            || sheet.neighbours[0].is_some_and(|line| is_heading(line, [row].into_iter()));
        let is_bold = |cell: char| !cell.is_ascii_uppercase() || "OX".contains(cell);
        is_set_apart
            && !row.trim().contains('\n')
            && cells().nth(2).is_some()
            && cells().all(is_bold)
            && cells().any(|cell| faintness(cell).is_none() || is_solid(cell))
    })
}

pub fn is_row(line: &str) -> bool {
    let mut symbols = Symbols::default();
    is_border(line) || Row::new(line).all(|(_, cell)| cell.is_some_and(|cell| symbols.add(cell)))
}

pub fn read<'a>(sheet: Sheet<'a>, rule: RuleChoice) -> Result<Pattern, Fault<'a>> {
    let (notes, rule) = plaintext::read_comments(sheet.lines(), rule)?;
    let (whole, sheet) = (sheet, sheet.without_banner());
    // A lone `#` is an empty comment, unless that is what the cells are drawn with.
    let is_hash = |row: &str| text::trim(row) == "#";
    let has_hashes = sheet.rows().any(|row| row.contains('#') && !is_hash(row))
        || (sheet.rows().all(|row| is_hash(row) || is_blank(row) || is_border(row))
            && sheet.height > 1);
    let all =
        sheet.rows().filter(|row| has_hashes || !is_hash(row)).skip_while(|row| is_blank(row));
    let first = all.clone().next().ok_or(Fault(whole.text, Cause::NoPattern))?;
    let headings = if sheet.is_lines() { heading_lines(first, all.clone().skip(1)) } else { 0 };
    let all = all.skip(headings).skip_while(|row| is_blank(row));

    // Lines of dashes are first tried as rows of dead cells. If that makes a third symbol, they are
    // a frame.
    let rows = |has_frame: bool| all.clone().filter(move |row| !has_frame || !is_border(row));
    let (survey, has_frame) = match Survey::of(rows(false)) {
        Ok(survey) => (survey, false),
        Err(_) => (Survey::of(rows(true))?, true),
    };
    let (alive, mut guess) = survey.live_symbol().at(first)?;
    let is_doubtful =
        |line: &&str| has_hashes && plaintext::is_comment(line) && line.trim().starts_with('#');
    let comments = text::lines(whole.lines()).filter(is_doubtful);
    // An array holds no prose, so a neighbouring row with another symbol in it is an error.
    if let Some(row) = sheet.neighbours.into_iter().flatten().find(|_| sheet.is_array())
        && let Some((here, _)) = drawn_cells(row).find(|&(_, cell)| !survey.symbols.has(cell))
    {
        return Err(unexpected(here));
    }
    for line in sheet.neighbours.into_iter().flatten().chain(comments.clone()) {
        survey.refuse_if_like_a_row(line, alive)?;
    }
    let width = drawn_cells(first).count();
    for line in sheet.surroundings.into_iter().flatten().chain(comments) {
        survey.refuse_if_in_more_symbols(line, width)?;
    }
    let spacing = survey.spacing(alive, sheet.is_array());
    if spacing == Spacing::EveryOtherColumn {
        guess = guess.or(Some("every other column was taken for spacing, not for cells"));
    }
    guess = guess.or_else(|| survey.doubt(whole, rows(has_frame)));

    // In an array a blank line is not a row, since a row of dead cells would have been written out.
    let keeps_blank_rows =
        !sheet.is_array() && (!survey.symbols.has(Some('0')) || alive == Some('0'));
    let is_double_spaced = keeps_blank_rows && survey.is_double_spaced(whole, rows(has_frame));
    if is_double_spaced {
        guess = guess.or(Some("every other line was taken for spacing, not for cells"));
    }
    let rows =
        rows(has_frame).filter(|row| (keeps_blank_rows && !is_double_spaced) || !is_blank(row));
    let cells = |row: &'a str| {
        let indent = if spacing == Spacing::Trimmed { indent_of(row) } else { survey.indent };
        let cells = Row::new(row).skip(indent);
        let cells =
            cells.filter(move |&(_, cell)| spacing != Spacing::Spaced || cell != Some(BLANK));
        cells.step_by(if spacing == Spacing::EveryOtherColumn { 2 } else { 1 })
    };
    let size = || {
        let widths = rows.clone().map(|row| cells(row).count() as u64).zip(1..);
        widths
            .filter(|&(width, _)| width > 0)
            .fold([0, 0], |size, (width, height)| [width.max(size[0]), height])
    };
    let corner = text::centred_lazily(rule, size);
    let mut builder = SnapshotBuilder::new(rule);
    for (y, row) in (corner.y..).zip(rows.clone()) {
        let cells = cells(row).map(|(_, cell)| cell == alive);
        builder.fill_row(Cell::new(corner.x, y), cells).at(row)?;
    }
    let mut pattern = notes.finish(builder, 0).at(first)?;
    pattern.warnings.extend(guess.map(Warning::Guessed));
    Ok(pattern)
}

/// Counts the lines at the start of a drawing that are a heading and not cells. A width and a
/// height may have a line each.
fn heading_lines<'a>(first: &str, rest: impl Iterator<Item = &'a str> + Clone) -> usize {
    let mut rows = rest.clone().filter(|row| !is_blank(row));
    let size = [Some(first), rows.next()].map(|line| text::trim(line?).parse::<usize>().ok());
    if let [Some(one @ 10..), Some(other @ 10..)] = size {
        let width = rows.clone().next().map_or(0, |row| text::trim(row).len());
        if [[one, other], [other, one]].contains(&[width, rows.count()]) {
            return 2;
        }
    }
    is_heading(first, rest).into()
}

/// Whether `line` is a heading that gives the size of the `rest`, or numbers its columns.
pub(super) fn is_heading<'a>(line: &str, rest: impl Iterator<Item = &'a str> + Clone) -> bool {
    let words = text::trim(line).split([' ', '\t', ',', ';', 'x', '×']).filter(|w| !w.is_empty());
    let number = |word: &str| word.parse::<usize>().ok().filter(|n| n.to_string() == word);
    let count = words.clone().take(3).count();
    if count == 3 {
        return words.enumerate().all(|(column, word)| number(word) == Some(column));
    }
    let Some(sizes) = words.map(number).collect::<Option<Vec<_>>>() else { return false };
    let mut rows = rest.filter(|row| !is_blank(row));
    let is_size = |&size: &usize| size > 1 && rows.clone().count() == size;
    // A size such as `10 10` could be cells only among other digits.
    count > 0
        && rows.clone().next().is_some()
        && (sizes.iter().any(is_size)
            || line.contains(|digit| ('2'..='9').contains(&digit))
            || (sizes.iter().all(|&size| size > 1) && !rows.any(|row| row.contains(['0', '1']))))
}

/// The cells of a row that are not blank, each with its text and its symbol.
fn drawn_cells(row: &str) -> impl Iterator<Item = (&str, Option<char>)> {
    Row::new(row).filter(|&(_, cell)| cell != Some(BLANK))
}

fn indent_of(row: &str) -> usize {
    Row::new(row).take_while(|&(_, cell)| cell == Some(BLANK)).count()
}

/// The one or two symbols of a drawing, in the order in which they first occur.
#[derive(Default)]
struct Symbols([Option<char>; 2]);

impl Symbols {
    fn has(&self, cell: Option<char>) -> bool {
        cell.is_some() && self.0.contains(&cell)
    }

    /// Records `symbol`, and returns false if the drawing already has two others.
    #[inline]
    fn add(&mut self, symbol: char) -> bool {
        symbol == BLANK || self.0.iter_mut().any(|slot| *slot.get_or_insert(symbol) == symbol)
    }
}

/// How the characters in a row of a drawing map to columns of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    /// Each place is a column, after the indentation that all rows share.
    Plain,
    /// Each place is a column, after the row's own indentation.
    Trimmed,
    /// Blanks only separate the cells, and are not cells themselves.
    Spaced,
    /// Only every other place is a column, because blanks are both dead cells and separators, or
    /// because each cell is drawn twice.
    EveryOtherColumn,
}

/// What a first pass over a drawing's rows finds out about its symbols and spacing.
#[derive(Default)]
struct Survey {
    symbols: Symbols,
    has_separators: bool,
    /// The least indentation of any row.
    indent: usize,
    /// Whether rows differ in width once they are trimmed.
    is_ragged: bool,
    /// The least distance between two symbols in a row.
    closest: Option<usize>,
    /// Whether there are symbols in even columns, and in odd ones.
    parities: [bool; 2],
    /// Whether some run of `█` has an odd length, which shows that cells are not drawn twice.
    has_odd_blocks: bool,
    height: usize,
}

impl Survey {
    fn of<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Self, Fault<'a>> {
        let (mut survey, mut width) = (Self { indent: usize::MAX, ..Self::default() }, None);
        for line in rows {
            let (row, mut span) = (Row::new(line), None);
            survey.has_separators |= row.has_separator();
            for (column, (here, cell)) in row.enumerate() {
                match cell {
                    Some(BLANK) => continue,
                    Some(symbol) if survey.symbols.add(symbol) => {}
                    // If a line starts with a capitalised word, the error points at the capital,
                    // although that could be a cell by itself.
                    None if column == 1
                        && !line.starts_with(['O', 'X'])
                        && line.starts_with(char::is_uppercase) =>
                    {
                        return Err(unexpected(line));
                    }
                    _ => return Err(unexpected(here)),
                }
                let first = span.map_or(column, |(first, last)| {
                    survey.closest = Some(survey.closest.unwrap_or(column).min(column - last));
                    first
                });
                span = Some((first, column));
                survey.parities[column % 2] = true;
            }
            if let Some((first, last)) = span {
                survey.is_ragged |= *width.get_or_insert(last - first) != last - first;
                survey.indent = survey.indent.min(first);
                survey.height += 1;
                survey.has_odd_blocks = survey.has_odd_blocks
                    || line.split(|symbol| symbol != '█').any(|run| run.chars().count() % 2 == 1);
            }
        }
        Ok(survey)
    }

    /// Chooses the symbol of the live cells, which is `None` if all are dead. Also returns a
    /// warning if the choice is a guess.
    fn live_symbol(&self) -> Result<(Option<char>, Option<&'static str>), Cause> {
        let [first, second] = match self.symbols.0 {
            [Some(first), Some(second)] => [first, second],
            [Some(only), None] => {
                let is_dead = only == '.'
                    || (faintness(only).is_some() && !self.is_ragged && !is_solid(only));
                return Ok(((!is_dead).then_some(only), None));
            }
            _ => return Err(Cause::NoPattern),
        };
        match [first, second].map(faintness) {
            [None, None] => Err(Cause::Ambiguous(
                "either symbol could be the live cells; draw the dead ones as dots",
            )),
            [Some(_), None] => Ok((Some(second), None)),
            [None, Some(_)] => Ok((Some(first), None)),
            [Some(one), Some(other)] => Ok((
                Some(if one > other { first } else { second }),
                Some("either symbol could be the live cells, and the bolder was taken"),
            )),
        }
    }

    fn spacing(&self, alive: Option<char>, is_array: bool) -> Spacing {
        let draws_dead_cells = self.symbols.0[1].is_some();
        let is_doubled = alive == Some('█') && !self.has_odd_blocks && self.height > 2;
        match self.closest {
            _ if self.has_separators => Spacing::Plain,
            _ if is_array => Spacing::Spaced,
            Some(2) if alive == Some('1') && !self.is_ragged => Spacing::Spaced,
            _ if is_doubled => Spacing::EveryOtherColumn,
            Some(2..) if draws_dead_cells => Spacing::Spaced,
            Some(2) if self.parities != [true; 2] => Spacing::EveryOtherColumn,
            _ if draws_dead_cells && !self.is_ragged => Spacing::Trimmed,
            _ => Spacing::Plain,
        }
    }

    /// Whether the drawing could have a second reading. It cannot if it starts with `!`, which
    /// makes it plaintext, or if its rows are ragged, which shows that they leave out their
    /// trailing dead cells.
    fn may_be_in_doubt(&self, sheet: Sheet) -> bool {
        !sheet.text.trim_start().starts_with('!') && !self.is_ragged
    }

    fn is_double_spaced<'a>(&self, sheet: Sheet, rows: impl Iterator<Item = &'a str>) -> bool {
        let mut rows = rows.take(2 * self.height - 1).enumerate();
        self.may_be_in_doubt(sheet)
            && self.height > 2
            && self.symbols.0[1].is_some()
            && rows.all(|(index, row)| is_blank(row) == (index % 2 == 1))
    }

    /// Returns a warning if the rows have another reading that nothing in them rules out.
    fn doubt<'a>(
        &self,
        sheet: Sheet,
        rows: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<&'static str> {
        if !self.may_be_in_doubt(sheet) {
            return None;
        }
        let has = |symbol: char| rows.clone().any(|row| row.contains(symbol));
        if self.symbols.0 == [Some('O'), None] && has('*') && (has('O') || has('o')) {
            return Some("both symbols were taken for live cells; draw the dead ones as dots");
        }
        let cells = || rows.clone().flat_map(drawn_cells);
        let is_square = |count: usize| count > 8 && count.isqrt().pow(2) == count;
        if self.height == 1 && self.symbols.has(Some('0')) && is_square(cells().count()) {
            return Some("the list was taken for one row, but could be a square board");
        }
        // A drawing that has a symbol for dead cells would draw an empty row too, so evenly spaced
        // blank lines suggest several boards.
        let first = rows.clone().take_while(|row| !is_blank(row)).count();
        let is_repeated = first > 1 && self.height > first && self.height.is_multiple_of(first);
        let mut ends = rows.clone().skip(first).step_by(first + 1);
        (is_repeated && self.symbols.0[1].is_some() && ends.all(is_blank))
            .then_some("the blank lines could part several boards, but all were taken for one")
    }

    /// Fails if a line beside the drawing looks like a row with a typo in it or words beside it, so
    /// that such a row is never skipped as prose.
    fn refuse_if_like_a_row<'a>(
        &self,
        line: &'a str,
        alive: Option<char>,
    ) -> Result<(), Fault<'a>> {
        let cells = || drawn_cells(line);
        let is_ours = |cell| self.symbols.has(cell);
        let count = cells().count();
        let is_drawn = |start: usize| {
            let three = || cells().skip(start).take(3).map(|(_, cell)| cell);
            count >= 3 && three().all(is_ours) && three().any(|cell| cell == alive)
        };
        let is_mostly_ours = cells().filter(|&(_, cell)| is_ours(cell)).count() * 2 > count;
        let is_walled = line.trim().ends_with('#') && line.contains('.') && !line.contains(' ');
        let is_like_a_row =
            is_mostly_ours || is_walled || is_drawn(0) || is_drawn(count.saturating_sub(3));
        match cells().find(|&(_, cell)| !is_ours(cell)) {
            Some((here, _)) if is_like_a_row && !is_heading(line, ["."].into_iter()) => {
                Err(unexpected(here))
            }
            _ => Ok(()),
        }
    }

    /// Fails if a line near the drawing looks like a row with further symbols, as in a WireWorld
    /// circuit or an array of states, so that such a row is never skipped as prose. `width` is the
    /// number of symbols in the drawing's first row.
    fn refuse_if_in_more_symbols<'a>(&self, line: &'a str, width: usize) -> Result<(), Fault<'a>> {
        let is_shown = |c: &char| !c.is_whitespace() && !",;".contains(*c);
        let cells = || drawn_cells(line);
        let is_ours = |cell| self.symbols.has(cell);
        let written = || line.chars().filter(is_shown);
        let is_drawn = if is_ours(Some('0')) || is_ours(Some('1')) {
            written().all(|c| c.is_ascii_digit()) && written().count() == width
        } else {
            has_only_symbols(line)
                && (cells().any(|(_, cell)| is_ours(cell))
                    || written().all(|c| "tTHh@~#".contains(c)))
        };
        // Consecutive letters or digits are labels for the columns, and not cells.
        let is_heading = written().count() > 1
            && written().zip(written().skip(1)).all(|(one, next)| next as u32 == one as u32 + 1);
        match cells().find(|&(_, cell)| !is_ours(cell)) {
            Some((here, _)) if is_drawn && !is_heading && !has_word(line) => Err(unexpected(here)),
            _ => Ok(()),
        }
    }
}

/// Whether a line could be a row of a WireWorld circuit, whose electrons are drawn with letters.
pub fn is_row_of_circuit(line: &str) -> bool {
    has_only_symbols(line) && line.contains(['.', '#', '*']) && !has_word(line)
}

fn has_only_symbols(line: &str) -> bool {
    Row::new(line).all(|(here, cell)| cell.is_some() || here.starts_with(['t', 'h']))
}

/// Whether a line has a word of three letters or more. The `t` and `H` with which WireWorld's
/// electrons are drawn make no word, and nor do `o` and `x`.
fn has_word(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.chars().count() > 2 && word.contains(|c| !"tThHoOxX".contains(c)))
}

fn unexpected(here: &str) -> Fault<'_> {
    let symbol = here.chars().next().unwrap_or(BLANK);
    Fault(here, Cause::Unexpected(symbol, "plaintext, or in any grid of two symbols"))
}
