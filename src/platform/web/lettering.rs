//! Drawing text with the browser's fonts, so that the game need not carry fonts for every script.

use lifelapse_film::typesetting::{Mask, MissingLetter};

use super::page;

pub fn draw_line(text: &str, em: f32) -> Result<Mask, MissingLetter> {
    if let Some(letter) = page::missing_letter(text).and_then(char::from_u32) {
        return Err(MissingLetter(letter));
    }
    let mut mask = Mask::blank(page::measure_line(text, em), em);
    page::draw_line(text, em, mask.origin[0], mask.origin[1], mask.size[0], &mut mask.coverage);
    Ok(mask)
}
