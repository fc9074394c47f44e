//! Turning typed text into a pattern of live cells.

use std::ops::RangeInclusive;

use ab_glyph::{Font, FontRef, OutlinedGlyph, PxScale, ScaleFont, point};
use anyhow::{Context, Result, ensure};
use epaint_default_fonts::{HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};
use lifelapse_core::{Cell, Clip, Edit, Grid, Pattern, Rule, Snapshot};
use unicode_normalization::UnicodeNormalization;

/// The heights, in cells, that a capital letter may have.
pub const SIZES: RangeInclusive<u32> = 7..=200;
/// The height of a capital letter, in cells, unless another is chosen.
pub const DEFAULT_SIZE: u32 = 16;

/// The longest text that can be turned into cells, in characters.
pub const MAX_CHARACTERS: usize = 200;

/// Each character comes from the first of these fonts that has it. Hack comes first because its
/// strokes are thick enough to stay connected at the smallest size.
const FONTS: [&[u8]; 3] = [HACK_REGULAR, UBUNTU_LIGHT, NOTO_EMOJI_REGULAR];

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
/// whole text is centred on the origin.
pub fn pattern(text: &str, size: u32, rule: Rule) -> Result<Pattern> {
    ensure!(text.chars().count() <= MAX_CHARACTERS, "the limit is {MAX_CHARACTERS} characters");
    let (text, em) = (composed(text), size as f32 / CAPITAL);
    let fonts: Vec<_> =
        FONTS.into_iter().filter_map(|font| FontRef::try_from_slice(font).ok()).collect();
    let mut cells = Vec::new();
    for (number, line) in text.trim().lines().enumerate() {
        let (glyphs, width) = set_line(line.trim(), em, &fonts)?;
        let start = Cell::new(-(width / 2.0) as i64, number as i64 * (LINE * em).round() as i64);
        for glyph in glyphs {
            let corner =
                start.offset(glyph.px_bounds().min.x as i64, glyph.px_bounds().min.y as i64);
            glyph.draw(|x, y, coverage| {
                cells
                    .extend((coverage >= COVERED).then_some((corner.offset(x.into(), y.into()), 1)))
            });
        }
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

/// Lays out one line with its baseline starting at the origin. Returns its glyphs and its width in
/// cells.
fn set_line(line: &str, em: f32, fonts: &[FontRef]) -> Result<(Vec<OutlinedGlyph>, f32)> {
    let (mut glyphs, mut width) = (Vec::new(), 0.0f32);
    for character in line.chars() {
        let font =
            fonts.iter().find(|font| !character.is_control() && font.glyph_id(character).0 != 0);
        let font = font.with_context(|| {
            format!("the font has no {character:?} (U+{:04X})", u32::from(character))
        })?;
        let font = font.as_scaled(PxScale::from(
            em * font.height_unscaled() / font.units_per_em().unwrap_or(1.0),
        ));
        let mut glyph = font.scaled_glyph(character);
        glyph.position = point(width, 0.0);
        // Advancing by whole cells gives a letter the same shape wherever it occurs.
        width += font.h_advance(glyph.id).ceil();
        glyphs.extend(font.outline_glyph(glyph));
    }
    Ok((glyphs, width))
}
