//! apgcodes such as `xq4_153`, Catagolue's names for still lifes, oscillators and spaceships.
//!
//! After the underscore comes extended Wechsler format: strips of five rows, with a base-32 digit
//! for each column. Under a rule with more than two states, further underscores start further
//! *layers*. Under a Generations rule, the first layer has the live cells, the second has the
//! fading ones, and the rest give in binary the number of states that each fading cell has left.
//! Under a table or a rule with marks, the layers are the binary digits of the state.

use std::collections::BTreeMap;

use super::{Cause, Fault, RuleChoice, error::At, notes::Notes, text};
use crate::{
    Cell, Pattern, Rule,
    cells::{builder::SnapshotBuilder, snapshot::CellRun},
    geometry::Transform,
    rule::Family,
};

const STRIP_ROWS: i64 = 5;
const MAX_DIGITS: usize = 4_000_000;

pub(super) fn is_one(line: &str) -> bool {
    let number = ["xs", "xp", "xq"]
        .into_iter()
        .find_map(|kind| line.strip_prefix(kind))
        .and_then(text::number::<u64>);
    number.is_some_and(|(_, rest)| rest.starts_with('_'))
}

/// Finds the first word in `text` that is an apgcode, or the address of an object on Catagolue.
pub(super) fn find(text: &str) -> Option<&str> {
    // A code that is the whole text is in no sentence, so punctuation after it is kept and reported
    // as a typo.
    let whole = text::trim(text);
    let is_with_its_rule = |(_, rest): (_, &str)| rest.trim().parse::<Rule>().is_ok();
    if is_one(whole) && whole.split_once(char::is_whitespace).is_none_or(is_with_its_rule) {
        return Some(whole);
    }
    text::words(text).find(|word| is_one(word) || is_address(word))
}

pub(super) fn is_address(word: &str) -> bool {
    word.contains("catagolue.") && word.contains("/object")
}

/// Extracts the code and the rule from an address such as `…/object/xq4_153/b3s23` or
/// `…/object?apgcode=xq4_153&rule=b3s23`.
fn parts_of(address: &str) -> Result<(&str, Option<&str>), Fault<'_>> {
    let path = address.split_once("/object").map_or(address, |(_, path)| path);
    let path = path.split_once('#').map_or(path, |(path, _)| path);
    let parts = path.split(['/', '?', '&']).filter(|part| !part.is_empty());
    let part = |key, place| {
        let named = parts.clone().find_map(|part| part.strip_prefix(key));
        named.or(parts.clone().nth(place).filter(|part| !part.contains('=')))
    };
    let code = part("apgcode=", 0).filter(|code| is_one(code));
    let expected = Cause::Expected("the apgcode of a still life, an oscillator or a spaceship");
    Ok((code.ok_or(Fault(path, expected))?, part("rule=", 1)))
}

pub(super) fn read(text: &str, rule: RuleChoice) -> Result<Pattern, Fault<'_>> {
    // A code is usually given with its rule in the form of the end of an address, as in
    // `xp2_7/b36s23`.
    let is_separator = |c: char| c == '/' || c.is_whitespace();
    let (code, stated) = match text.trim_end_matches('/').split_once(is_separator) {
        _ if is_address(text) => parts_of(text)?,
        Some((code, rule)) => (code.trim_end_matches([',', ':']), Some(rule)),
        None => (text, None),
    };
    let digits = &code[code.find('_').map_or(0, |at| at + 1)..];
    if digits.len() > MAX_DIGITS {
        return Err(Fault(digits, Cause::Expected("an apgcode of at most 4 million digits")));
    }
    let mut builder = SnapshotBuilder::new(rule.choose(stated)?);
    let (mut cells, rule) = (BTreeMap::<Cell, u16>::new(), builder.rule());
    let states = rule.states();
    let all_layers = (1..states).fold(0, |all, state| all | layers_of(state as u8, rule));
    for (layer, digits) in digits.split('_').enumerate() {
        if all_layers >> layer == 0 {
            return Err(Fault(digits, Cause::Expected("no more layers than the rule has")));
        }
        for_each_cell(digits, |cell| *cells.entry(cell).or_default() |= 1 << layer)?;
    }
    if cells.is_empty() && digits != "0" {
        return Err(Fault(digits, Cause::NoPattern));
    }

    let size = cells.keys().fold([0, 0], |size, cell| {
        [size[0].max(cell.x as u64 + 1), size[1].max(cell.y as u64 + 1)]
    });
    let corner = text::centred(builder.rule(), size);
    for (Cell { x, y }, layers) in cells {
        let state = match layers {
            _ if !is_binary(rule) && layers & 1 == 1 => 1,
            _ if !is_binary(rule) => (states - 1).saturating_sub(layers >> 2).max(2) as u8,
            state => text::checked_state(state.into(), states).at(digits)?,
        };
        builder.fill(CellRun { first: corner.offset(x, y), length: 1, state }).at(digits)?;
    }
    let mut notes = Notes::default();
    notes.name = Some(code);
    notes.finish(builder, 0).at(code)
}

fn for_each_cell(digits: &str, mut visit: impl FnMut(Cell)) -> Result<(), Fault<'_>> {
    let (mut pen, mut symbols) = (Cell::default(), digits.char_indices());
    let value =
        |symbol: char| symbol.to_digit(36).filter(|_| !symbol.is_ascii_uppercase()).map(i64::from);
    while let Some((at, symbol)) = symbols.next() {
        let here = &digits[at..];
        match (symbol, value(symbol)) {
            ('w', _) => pen.x += 2,
            ('x', _) => pen.x += 3,
            ('y', _) => {
                let gap = symbols.next().and_then(|(_, digit)| value(digit));
                pen.x += 4 + gap.ok_or(Cause::Expected("a digit after y")).at(here)?;
            }
            ('z', _) => pen = Cell::new(0, pen.y + STRIP_ROWS),
            (_, Some(column)) => {
                let rows = (0..STRIP_ROWS).filter(|row| column >> row & 1 == 1);
                rows.for_each(|row| visit(Cell::new(pen.x, pen.y + row)));
                pen.x += 1;
            }
            (_, None) => return Err(Fault(here, Cause::Unexpected(symbol, "an apgcode"))),
        }
    }
    Ok(())
}

/// Returns a mask of the layers in which a cell in `state` appears.
fn layers_of(state: u8, rule: Rule) -> u16 {
    if state == 1 || is_binary(rule) {
        state.into()
    } else {
        2 | (rule.states() - 1 - u16::from(state)) << 2
    }
}

fn is_binary(rule: Rule) -> bool {
    match rule.family() {
        Family::LifeLike(_) | Family::Range(_) => false,
        Family::Marked(..) | Family::Table(_) => true,
    }
}

/// Finds an object's canonical apgcode, which is the shortest over all its phases and orientations.
/// Ties go to the first in alphabetical order.
pub(crate) struct Namer {
    rule: Rule,
    symmetries: Vec<Transform>,
    best: Option<String>,
}

impl Namer {
    pub fn new(rule: Rule) -> Self {
        Self { rule, symmetries: rule.family().symmetries(), best: None }
    }

    /// Tries one phase of the object in every orientation, and keeps the best code so far.
    pub fn consider(&mut self, cells: &[(Cell, u8)], generation: u64) {
        // A code is read as generation 0, and under a flashing B0 rule an odd generation behaves
        // differently from that.
        if cells.is_empty() || (generation % 2 == 1 && self.rule.alternates()) {
            return;
        }
        let layers_of = |state: u8| layers_of(state, self.rule);
        let used = cells.iter().fold(1, |used, &(_, state)| used | layers_of(state));
        for transform in &self.symmetries {
            let shape = transform.shape_of(cells);
            let layer = |layer: u32| {
                let in_layer =
                    shape.iter().filter(|&&(_, state)| layers_of(state) >> layer & 1 == 1);
                digits_of(in_layer.map(|&(cell, _)| cell))
            };
            let code = (0..=used.ilog2()).map(layer).collect::<Vec<_>>().join("_");
            if self.best.as_ref().is_none_or(|best| (code.len(), &code) < (best.len(), best)) {
                self.best = Some(code);
            }
        }
    }

    pub fn finish(&self, period: u64, is_moving: bool, population: usize) -> String {
        let digits = self.best.as_deref().unwrap_or("0");
        match (period, is_moving) {
            (_, true) => format!("xq{period}_{digits}"),
            (1, _) => format!("xs{population}_{digits}"),
            _ => format!("xp{period}_{digits}"),
        }
    }
}

/// Encodes one layer in extended Wechsler format. No cell may have a negative coordinate.
fn digits_of(cells: impl Iterator<Item = Cell>) -> String {
    let digit = |value: i64| char::from_digit(value as u32, 36).unwrap_or('0');
    let mut cells: Vec<_> =
        cells.map(|Cell { x, y }| ((y / STRIP_ROWS, x), 1 << (y % STRIP_ROWS))).collect();
    cells.sort_unstable();
    let (mut digits, mut pen) = (String::new(), (0, 0));
    for column in cells.chunk_by(|a, b| a.0 == b.0) {
        let (strip, x) = column[0].0;
        digits.extend((pen.0..strip).map(|_| 'z'));
        let mut gap = if strip == pen.0 { x - pen.1 } else { x };
        while gap > 0 {
            let skipped = gap.min(39);
            match skipped {
                1..=3 => digits.push(['0', 'w', 'x'][skipped as usize - 1]),
                _ => digits.extend(['y', digit(skipped - 4)]),
            }
            gap -= skipped;
        }
        digits.push(digit(column.iter().map(|cell| cell.1).sum()));
        pen = (strip, x + 1);
    }
    if digits.is_empty() { "0".into() } else { digits }
}
