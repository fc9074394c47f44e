//! Reading and validating a puzzle's TOML file. An error names the line at fault.

use std::fmt::Display;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use lifelapse_core::{
    Cell, CellRect, Edit, Grid, Pattern, ReadOptions, Rule, Snapshot, Transition,
    description::heading, library, numbers::grouped,
};
use serde::Deserialize;
use serde_spanned::Spanned;

use super::{Case, Check, Condition, Puzzle, object::Object};

const FORMAT: i64 = 1;

const MAX_BYTES: usize = 256 << 10;
pub(super) const MAX_CELLS: u128 = 20_000;
const MAX_BUDGET: usize = 1000;
const MAX_SIDE: i64 = 256;
const MAX_COORDINATE: i64 = 100_000;
const MAX_GENERATION: u64 = 10_000;
const MAX_PERIOD: u64 = 256;
const MAX_CHARACTERS: usize = 400;

/// The limit on the number of cases, on the number of checks in one list, and on the number of
/// parts.
const MAX_COUNT: usize = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PuzzleFile {
    #[serde(rename = "format")]
    _format: Option<i64>,
    title: Spanned<String>,
    goal: Spanned<String>,
    hint: Option<Spanned<String>>,
    lesson: Option<Spanned<String>>,
    region: Spanned<Vec<i64>>,
    budget: Spanned<usize>,
    par: Option<Spanned<usize>>,
    board: Option<Spanned<String>>,
    answer: Option<Spanned<String>>,
    #[serde(default)]
    parts: Vec<Spanned<String>>,
    #[serde(default)]
    check: Vec<Spanned<CheckTable>>,
    #[serde(default)]
    case: Vec<Spanned<CaseTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseTable {
    name: Spanned<String>,
    board: Option<Spanned<String>>,
    #[serde(default)]
    check: Vec<Spanned<CheckTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckTable {
    is: Option<Spanned<String>>,
    heading: Option<Spanned<String>>,
    period: Option<Spanned<u64>>,
    lasts: Option<Spanned<u64>>,
    within: Option<Spanned<Vec<i64>>>,
    at: Option<Spanned<u64>>,
    from: Option<Spanned<u64>>,
    by: Option<Spanned<u64>>,
    until: Option<Spanned<u64>>,
}

/// Returns whether `bytes` look like a puzzle's file, even an invalid one, and not like a pattern.
pub fn is_puzzle_file(bytes: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(MAX_BYTES)]).0;
    let is_ours = |line: &&str| {
        let key = line.split('=').next().unwrap_or(line).trim();
        ["goal", "region", "budget", "[[check]]", "[[case]]"].contains(&key)
    };
    text.lines().filter(is_ours).count() >= 2
}

impl Puzzle {
    /// Reads and validates a puzzle's file.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= MAX_BYTES, "a puzzle's file is at most {} KiB", MAX_BYTES >> 10);
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let reader = Reader(&text);
        let line = || reader.line_at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        ensure!(
            !has_errors,
            "line {}: this is not valid UTF-8; save it with that encoding",
            line()
        );
        reader.puzzle()
    }
}

/// A reader of a puzzle's file. It holds the file's text, to turn byte offsets into line numbers.
#[derive(Clone, Copy)]
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn line_at(self, offset: usize) -> usize {
        1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    /// Calls `read` on a TOML value, and adds the value's line number to any error.
    fn at<T, R>(self, value: &Spanned<T>, read: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        read(value.get_ref()).with_context(|| format!("line {}", self.line_at(value.span().start)))
    }

    fn number<T: Copy + PartialOrd + Display>(
        self,
        value: &Spanned<T>,
        least: T,
        most: T,
    ) -> Result<T> {
        self.at(value, |&number| {
            ensure!((least..=most).contains(&number), "expected {least} to {most}, not {number}");
            Ok(number)
        })
    }

    /// Reads a text for the player to see. Its length is checked, and each run of white space and
    /// control characters becomes one space.
    fn words(self, value: &Spanned<String>) -> Result<String> {
        self.at(value, |text| {
            ensure!(
                (1..=MAX_CHARACTERS).contains(&text.trim().chars().count()),
                "expected 1 to {MAX_CHARACTERS} characters"
            );
            Ok(Vec::from_iter(text.replace(char::is_control, " ").split_whitespace()).join(" "))
        })
    }

    fn rect(self, value: &Spanned<Vec<i64>>) -> Result<CellRect> {
        self.at(value, |numbers| match numbers[..] {
            [left, top, width @ 1..=MAX_SIDE, height @ 1..=MAX_SIDE] if is_near(Cell::new(left, top)) => {
                Ok(CellRect { left, top, right: left + width, bottom: top + height })
            }
            _ => bail!("expected [left, top, width, height], with sides of 1 to {MAX_SIDE}, within {MAX_COORDINATE} of the origin"),
        })
    }

    fn few<T>(self, values: &[Spanned<T>]) -> Result<()> {
        values.get(MAX_COUNT).map_or(Ok(()), |extra| {
            self.at(extra, |_| bail!("there can be at most {MAX_COUNT} of these"))
        })
    }

    /// Reads a pattern that is embedded in a TOML string, and returns its cells at generation 0.
    fn cells(self, value: &Spanned<String>, rule: Option<Rule>) -> Result<Snapshot> {
        // A puzzle has two states, so a History pattern gives only its live cells.
        let mut options = ReadOptions::default();
        (options.rule, options.marks) = (rule, false);
        let pattern =
            Pattern::read_with(value.get_ref().as_bytes(), &options).map_err(|error| {
                // A line break straight after the opening quotes is not part of the string.
                let quoted = self.0[value.span()].trim_start_matches(['"', '\'']);
                let first =
                    self.line_at(value.span().start) + usize::from(quoted.starts_with('\n'));
                let later =
                    error.line().filter(|_| quoted.contains('\n')).map_or(0, |line| line - 1);
                anyhow!("line {}: {}", first + later, error.cause())
            })?;
        self.at(value, |_| {
            let (cells, rule) = (&pattern.snapshot, pattern.snapshot.rule());
            ensure!(
                cells.population() <= MAX_CELLS,
                "a puzzle has at most {} cells",
                grouped(MAX_CELLS)
            );
            ensure!(
                rule.allows(Transition::Birth, 0) != Some(true),
                "a puzzle cannot have a rule with B0"
            );
            let cells = cells.cells()?;
            ensure!(
                cells.iter().all(|&(cell, _)| is_near(cell)),
                "its cells must be within {MAX_COORDINATE} of the origin"
            );
            Ok(Snapshot::from_cells(rule, cells)?)
        })
    }

    fn parse(self) -> Result<PuzzleFile> {
        let located = |span: Option<std::ops::Range<usize>>, cause: &str| -> Error {
            anyhow!("line {}: {}", self.line_at(span.map_or(0, |span| span.start)), cause.trim())
        };
        let document = toml_edit::Document::parse(self.0)
            .map_err(|error| located(error.span(), error.message()))?;
        if let Some(format) =
            document.get("format").filter(|format| format.as_integer() != Some(FORMAT))
        {
            return Err(located(format.span(), "this version of Lifelapse reads only format 1"));
        }
        toml_edit::de::from_str(self.0).map_err(|error| located(error.span(), error.message()))
    }

    fn puzzle(self) -> Result<Puzzle> {
        let file = self.parse()?;
        let board = file.board.as_ref().map(|board| self.cells(board, None)).transpose()?;
        let board = board.unwrap_or(Snapshot::empty(Rule::LIFE));
        let (title, region) = (self.words(&file.title)?, self.rect(&file.region)?);
        self.at(&file.region, |_| {
            ensure!(
                board.rule().grid().rect().intersection(region) == Some(region),
                "it is not all on the board"
            );
            Ok(())
        })?;
        let budget = self.number(&file.budget, 1, MAX_BUDGET)?;
        self.few(&file.parts)?;
        let part = |name| {
            self.at(name, |name: &String| {
                library::named(name).context("the library has no such pattern")
            })
        };
        let mut checksum = flate2::Crc::new();
        checksum.update(self.0.as_bytes());
        let mut puzzle = Puzzle {
            // The name includes the file's checksum, because progress is stored by name, and an
            // answer to an earlier version of the file may not solve this one.
            name: format!("{}-{:08x}", library::slug(&title), checksum.sum()),
            chapter: None,
            title,
            goal: self.words(&file.goal)?,
            hint: file.hint.as_ref().map(|hint| self.words(hint)).transpose()?,
            lesson: file.lesson.as_ref().map(|lesson| self.words(lesson)).transpose()?,
            region,
            budget,
            par: file.par.as_ref().map(|par| self.number(par, 1, budget)).transpose()?,
            answer: None,
            parts: file.parts.iter().map(part).collect::<Result<_>>()?,
            cases: self.cases(&file, &board)?,
            source: self.0.into(),
        };
        if let Some(answer) = &file.answer {
            let drawing = puzzle
                .drawing_in(&self.cells(answer, Some(board.rule().with_grid(Grid::INFINITE)))?)?;
            self.at(answer, |_| {
                puzzle.fault_in(&drawing).map_or(Ok(()), |fault| {
                    bail!("the answer cannot be tried. {}", fault.trim_end_matches('.'))
                })
            })?;
            (puzzle.par, puzzle.answer) = (puzzle.par.or(Some(drawing.len())), Some(drawing));
        }
        Ok(puzzle)
    }

    fn cases(self, file: &PuzzleFile, board: &Snapshot) -> Result<Vec<Case>> {
        let checks = |tables: &[Spanned<CheckTable>]| -> Result<Vec<Check>> {
            self.few(tables)?;
            tables.iter().map(|table| self.check(table, board.rule())).collect()
        };
        let shared = checks(&file.check)?;
        if file.case.is_empty() {
            ensure!(
                !shared.is_empty(),
                "line {}: the goal needs at least one [[check]]",
                self.line_at(file.goal.span().start)
            );
            return Ok(vec![Case { name: String::new(), given: board.clone(), checks: shared }]);
        }
        self.few(&file.case)?;
        let case = |table: &Spanned<CaseTable>| {
            let CaseTable { name, board: added, check } = table.get_ref();
            let added =
                added.as_ref().map(|added| self.cells(added, Some(board.rule()))).transpose()?;
            let added = added.as_ref().and_then(lifelapse_core::Clip::whole);
            let given = added.map_or(Ok(board.clone()), |clip| {
                board.edited(&Edit::Paste(clip, Default::default()))
            })?;
            let checks = [shared.clone(), checks(check)?].concat();
            self.at(table, |_| {
                ensure!(!checks.is_empty(), "a case needs at least one [[case.check]]");
                ensure!(
                    given.population() <= MAX_CELLS,
                    "a puzzle has at most {} cells",
                    grouped(MAX_CELLS)
                );
                Ok(())
            })?;
            Ok(Case { name: self.words(name)?, given, checks })
        };
        file.case.iter().map(case).collect()
    }

    fn check(self, table: &Spanned<CheckTable>, rule: Rule) -> Result<Check> {
        let CheckTable { is, heading, period, lasts, within, at, from, by, until } =
            table.get_ref();
        let refuse = |cause: &str| anyhow!("line {}: {cause}", self.line_at(table.span().start));
        let mut condition = match (is, period, lasts) {
            (Some(is), None, None) => self.at(is, |word| {
                Ok(match &*word.trim().to_lowercase() {
                    "empty" => Condition::Empty,
                    "reached" => Condition::Reached,
                    "unchanged" => Condition::Unchanged,
                    name => {
                        Condition::Is(Object::named(name, rule.with_grid(Grid::INFINITE))?, None)
                    }
                })
            })?,
            (None, Some(period), None) => Condition::Period(self.number(period, 1, MAX_PERIOD)?),
            (None, None, Some(_))
                if within.is_some() || [at, from, by, until].iter().any(|key| key.is_some()) =>
            {
                return Err(refuse(
                    "`lasts` is about the whole board and the whole run, and takes no other key",
                ));
            }
            (None, None, Some(lasts)) => Condition::Lasts(self.number(lasts, 1, MAX_GENERATION)?),
            _ => return Err(refuse("a check has just one of `is`, `period` and `lasts`")),
        };
        if let Some(words) = heading {
            let Condition::Is(object, wanted) = &mut condition else {
                return Err(refuse("only a spaceship has a `heading`"));
            };
            *wanted = Some(self.at(words, |words| heading_of(object, words))?);
        }
        let first = at
            .as_ref()
            .or(from.as_ref())
            .map_or(Ok(0), |first| self.number(first, 0, MAX_GENERATION))?;
        let last = match (at, from, by, until) {
            (_, None, None, None) => first,
            (None, _, Some(last), None) | (None, _, None, Some(last)) => {
                self.number(last, first, MAX_GENERATION)?
            }
            _ => {
                return Err(refuse(
                    "a check has `at`, or else one of `by` and `until`, perhaps with `from`",
                ));
            }
        };
        let within = within.as_ref().map(|within| self.rect(within)).transpose()?;
        Ok(Check { condition, within, generations: [first, last], is_throughout: until.is_some() })
    }
}

fn is_near(cell: Cell) -> bool {
    [cell.x, cell.y].iter().all(|at| (-MAX_COORDINATE..=MAX_COORDINATE).contains(at))
}

fn heading_of(object: &Object, words: &str) -> Result<[i64; 2]> {
    let all = (-1..=1).flat_map(|down| (-1..=1).map(move |right| [right, down]));
    let possible: Vec<_> = all.filter(|&signs| signs != [0, 0] && object.can_head(signs)).collect();
    ensure!(!possible.is_empty(), "only a spaceship has a `heading`");
    let found = possible.iter().find(|&&signs| heading(signs) == library::slug(words));
    found.copied().with_context(|| {
        format!(
            "expected one of {}",
            Vec::from_iter(possible.iter().copied().map(heading)).join(", ")
        )
    })
}
