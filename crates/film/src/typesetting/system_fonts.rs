//! Drawing a line with the fonts that are installed. `cosmic-text` finds a font for each letter,
//! and shapes and orders the glyphs, which `ab_glyph` then draws.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef, GlyphId, VariableFont, point};
use cosmic_text::{
    Attrs, AttrsList, Family, FontSystem, Hinting, LayoutGlyph, ShapeLine, Shaping, Wrap, fontdb,
};

use super::{BUILT_IN_FONTS, Mask, MissingLetter};

/// The family names of the built-in fonts. They are made up, so that an installed copy of the same
/// font is never taken in place of one.
const FAMILIES: [&str; 3] = ["Lifelapse Monospace", "Lifelapse Proportional", "Lifelapse Emoji"];

static FONTS: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| {
    let mut fonts = FontSystem::new();
    for (data, family) in BUILT_IN_FONTS.into_iter().zip(FAMILIES) {
        fonts.db_mut().push_face_info(fontdb::FaceInfo {
            id: fontdb::ID::dummy(),
            source: fontdb::Source::Binary(Arc::new(data)),
            index: 0,
            families: vec![(family.into(), fontdb::Language::English_UnitedStates)],
            post_script_name: family.into(),
            style: fontdb::Style::Normal,
            weight: fontdb::Weight::NORMAL,
            stretch: fontdb::Stretch::Normal,
            monospaced: false,
        });
    }
    Mutex::new(fonts)
});

pub fn draw_line(text: &str, em: f32) -> Result<Mask, MissingLetter> {
    let fonts = &mut *FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    let shaped = ShapeLine::new(fonts, text, &families_of(text), Shaping::Advanced, 1);
    let lines = shaped.layout(em, None, Wrap::None, None, None, Hinting::Disabled);
    let glyphs = || lines.iter().flat_map(|line| &line.glyphs);
    let left = glyphs().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
    let right = glyphs().map(|glyph| glyph.x + glyph.w).fold(left, f32::max);
    let mut mask = Mask::blank(right - left, em);
    for glyph in glyphs() {
        if draw_glyph(fonts, glyph, left, &mut mask).is_none() {
            return Err(missing_in(text.get(glyph.start..glyph.end).unwrap_or(text)));
        }
    }
    Ok(mask)
}

fn built_in_fonts() -> Vec<FontRef<'static>> {
    BUILT_IN_FONTS.into_iter().filter_map(|font| FontRef::try_from_slice(font).ok()).collect()
}

/// Asks for a built-in font for each character that one has, so that such a character looks as it
/// does in a line with no other script.
fn families_of(text: &str) -> AttrsList {
    let family = |index: usize| Attrs::new().family(Family::Name(FAMILIES[index]));
    let (fonts, mut families) = (built_in_fonts(), AttrsList::new(&family(0)));
    for (at, character) in text.char_indices() {
        let index = match character {
            // A monospaced space is too wide between the words of other scripts.
            ' ' => Some(1),
            _ => fonts.iter().position(|font| font.glyph_id(character).0 != 0),
        };
        if let Some(index @ 1..) = index {
            families.add_span(at..at + character.len_utf8(), &family(index));
        }
    }
    families
}

/// Names the character to blame in a letter with its marks, which no font could draw.
fn missing_in(cluster: &str) -> MissingLetter {
    let fonts = built_in_fonts();
    let is_foreign = |&character: &char| fonts.iter().all(|font| font.glyph_id(character).0 == 0);
    let blamed = cluster.chars().find(is_foreign).or(cluster.chars().next());
    MissingLetter(blamed.unwrap_or(char::REPLACEMENT_CHARACTER))
}

/// Adds a glyph to the mask of a line that starts at `left`. Returns `None` if the glyph is a
/// font's sign for a missing letter, or is a picture with no outline.
fn draw_glyph(
    fonts: &mut FontSystem,
    glyph: &LayoutGlyph,
    left: f32,
    mask: &mut Mask,
) -> Option<()> {
    let id = Some(GlyphId(glyph.glyph_id)).filter(|id| id.0 != 0)?;
    let file = fonts.get_font(glyph.font_id, glyph.font_weight)?;
    let index = fonts.db().face(glyph.font_id)?.index;
    let mut font = FontRef::try_from_slice_and_index(file.data(), index).ok()?;
    // A variable font's default weight may be its thinnest.
    font.set_variation(b"wght", glyph.font_weight.0.into());

    let em = glyph.font_size;
    let position = point(
        mask.origin[0] as f32 + glyph.x - left + em * glyph.x_offset,
        mask.origin[1] as f32 + glyph.y - em * glyph.y_offset,
    );
    let scale = em * font.height_unscaled() / font.units_per_em()?;
    let Some(outline) = font.outline_glyph(id.with_scale_and_position(scale, position)) else {
        return font.glyph_raster_image2(id, u16::MAX).is_none().then_some(());
    };
    let (corner, [width, height]) = (outline.px_bounds().min, mask.size);
    outline.draw(|x, y, coverage| {
        let (x, y) = (corner.x + x as f32, corner.y + y as f32);
        if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
            // Coverage is added, so that no seam shows where two joined letters share a pixel.
            let pixel = &mut mask.coverage[y as usize * width + x as usize];
            *pixel = pixel.saturating_add((255.0 * coverage).round() as u8);
        }
    });
    Some(())
}
