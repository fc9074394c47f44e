//! A film's title, in the captions' font if that has all its letters, and else in the system's.

use std::sync::{Arc, Mutex, PoisonError};

use crate::{
    lettering::{self, Letters},
    typesetting::{self, Mask, MissingLetter},
};

/// The font size at which a title in the system's fonts is measured.
const MEASURING_SIZE: f32 = 16.0;

pub(crate) struct Title {
    text: String,
    /// This is `None` for a title in the captions' font.
    typeset: Option<Typeset>,
}

struct Typeset {
    /// The title's width, as a multiple of the font size.
    width: f32,
    /// The font size that was last asked for, with its mask, since every frame asks for the same.
    latest: Mutex<(f32, Arc<Mask>)>,
}

impl Title {
    pub fn new(text: &str) -> Result<Self, MissingLetter> {
        if lettering::can_draw(text) {
            return Ok(Self { text: text.into(), typeset: None });
        }
        let mask = typesetting::draw_line(text, Letters::new(MEASURING_SIZE).em())?;
        let width = mask.advance / MEASURING_SIZE;
        let latest = Mutex::new((MEASURING_SIZE, Arc::new(mask)));
        Ok(Self { text: text.into(), typeset: Some(Typeset { width, latest }) })
    }

    /// Makes a title in which a letter that no font has is a question mark.
    pub fn at_best(text: &str) -> Self {
        let mut text = text.replace(char::is_control, " ");
        loop {
            match Self::new(&text) {
                Ok(title) => return title,
                Err(MissingLetter(letter)) if letter != '?' && text.contains(letter) => {
                    text = text.replace(letter, "?")
                }
                Err(_) => return Self { text, typeset: None },
            }
        }
    }

    /// Returns the title's width at this font size, in pixels.
    pub fn width(&self, size: f32) -> f32 {
        match &self.typeset {
            Some(typeset) => typeset.width * size,
            None => Letters::new(size).width(&self.text),
        }
    }

    /// Calls `visit` with the position and the coverage of each of the title's pixels, with its
    /// baseline starting at the origin.
    pub fn trace(&self, size: f32, visit: impl FnMut([f32; 2], f32)) {
        let letters = Letters::new(size);
        let Some(typeset) = &self.typeset else { return letters.trace(&self.text, visit) };
        let mask = {
            let mut latest = typeset.latest.lock().unwrap_or_else(PoisonError::into_inner);
            // Drawing cannot fail here, since `new` found a font for every letter.
            if latest.0 != size
                && let Ok(mask) = typesetting::draw_line(&self.text, letters.em())
            {
                *latest = (size, Arc::new(mask));
            }
            Arc::clone(&latest.1)
        };
        mask.trace(visit);
    }
}
