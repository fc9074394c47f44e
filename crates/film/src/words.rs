//! Turning typed text into a pattern of live cells.

use std::ops::RangeInclusive;

use ab_glyph::{Font, FontRef, PxScale, ScaleFont, point};
use anyhow::{Context, Result, ensure};
use lifelapse_core::{Cell, Clip, Edit, Grid, Pattern, Rule, Snapshot};
use unicode_normalization::UnicodeNormalization;

use crate::typesetting::{self, BUILT_IN_FONTS};

/// The heights, in cells, that a capital letter may have.
pub const SIZES: RangeInclusive<u32> = 7..=200;
/// The height of a capital letter, in cells, unless another is chosen.
pub const DEFAULT_SIZE: u32 = 16;

/// The longest text that can be turned into cells, in characters.
pub const MAX_CHARACTERS: usize = 200;

/// The height of a capital letter, in ems.
const CAPITAL: f32 = 0.729;
/// The distance between two baselines, in ems.
const LINE: f32 = 1.25;

/// A cell is alive if a glyph covers this share of it. The share is under a half so that thin
/// strokes do not break.
const COVERED: f32 = 0.4;

/// Normalises `text` to NFC, so that a letter and its accent are one character, removes variation
/// selectors, and turns all white space except line breaks into plain spaces.
pub fn composed(text: &str) -> String {
    let is_variation_selector = |character| ('\u{fe00}'..='\u{fe0f}').contains(&character);
    let plain = |character: char| {
        if character.is_whitespace() && character != '\n' { ' ' } else { character }
    };
    text.replace("\r\n", "\n").nfc().filter(|&it| !is_variation_selector(it)).map(plain).collect()
}

/// Writes `text` in live cells, with capitals `size` cells high. Each line is centred, and the
/// whole text is centred on the origin. A line that the built-in fonts cannot write is written with
/// the system's fonts, so its cells can differ between computers.
pub fn pattern(text: &str, size: u32, rule: Rule) -> Result<Pattern> {
    ensure!(text.chars().count() <= MAX_CHARACTERS, "the limit is {MAX_CHARACTERS} characters");
    let (text, em) = (composed(text), size as f32 / CAPITAL);
    let fonts: Vec<_> =
        BUILT_IN_FONTS.into_iter().filter_map(|font| FontRef::try_from_slice(font).ok()).collect();
    let (mut cells, mut baseline, mut has_other_script) = (Vec::<(Cell, u8)>::new(), 0, false);
    for text in text.trim().lines().map(str::trim) {
        let built_in = Line::in_built_in_fonts(text, em, &fonts);
        has_other_script |= built_in.is_none();
        let line = built_in.map_or_else(|| Line::in_system_fonts(text, em), Ok)?;
        // Some scripts are taller than the distance between baselines, and their lines must not touch.
        if has_other_script
            && let Some(bottom) = cells.iter().map(|(cell, _)| cell.y).max()
            && let Some(top) = line.cells.iter().map(|cell| cell.y).min()
        {
            baseline = baseline.max(bottom + 2 - top);
        }
        let left = -(line.width / 2.0) as i64;
        cells.extend(line.cells.iter().map(|cell| (cell.offset(left, baseline), 1)));
        baseline += (LINE * em).round() as i64;
    }
    let unbounded = Snapshot::from_cells(rule.with_grid(Grid::INFINITE), cells)?;
    let clip = Clip::whole(&unbounded).context("there are no letters")?;
    let (frame, centre) = (clip.frame(), clip.frame().centre());
    let clip = clip.moved_to(frame.corner().offset(-centre.x, -centre.y))?;
    let fits = rule.grid().rect().intersection(clip.frame()) == Some(clip.frame());
    let (width, height) = (frame.width(), frame.height());
    ensure!(fits, "the words need {width} × {height} cells, and the board is smaller");
    let mut pattern = Pattern::from(clip.cells().edited(&Edit::SetRule(rule))?);
    pattern.name = Some(Vec::from_iter(text.split_whitespace()).join(" "));
    Ok(pattern)
}

/// One line of live cells, whose baseline starts at the origin.
#[derive(Default)]
struct Line {
    cells: Vec<Cell>,
    width: f32,
}

impl Line {
    /// Returns `None` if one of the characters is in none of the `fonts`.
    fn in_built_in_fonts(text: &str, em: f32, fonts: &[FontRef]) -> Option<Self> {
        let mut line = Self::default();
        for character in text.chars() {
            let font = fonts
                .iter()
                .find(|font| !character.is_control() && font.glyph_id(character).0 != 0)?;
            let font = font.as_scaled(PxScale::from(
                em * font.height_unscaled() / font.units_per_em().unwrap_or(1.0),
            ));
            let mut glyph = font.scaled_glyph(character);
            glyph.position = point(line.width, 0.0);
            // Advancing by whole cells gives a letter the same shape wherever it occurs.
            line.width += font.h_advance(glyph.id).ceil();
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    line.cover([corner.x + x as f32, corner.y + y as f32], coverage)
                });
            }
        }
        Some(line)
    }

    fn in_system_fonts(text: &str, em: f32) -> Result<Self> {
        let mask = typesetting::draw_line(text, em)?;
        ensure!(
            mask.advance <= typesetting::MAX_WIDTH,
            "a line is too long for letters this large"
        );
        let mut line = Self { cells: Vec::new(), width: mask.advance };
        mask.trace(|position, coverage| line.cover(position, coverage));
        Ok(line)
    }

    fn cover(&mut self, [x, y]: [f32; 2], coverage: f32) {
        self.cells.extend((coverage >= COVERED).then(|| Cell::new(x as i64, y as i64)));
    }
}
