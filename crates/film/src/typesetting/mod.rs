//! Drawing a line of text in any script, with the system's fonts.
//!
//! This is for text that the built-in fonts cannot draw. Letters are joined, reordered and put right
//! to left as their script requires. A web page cannot read fonts, so there the program supplies
//! the browser's text drawing through [`draw_with`].

#[cfg(not(target_family = "wasm"))]
mod system_fonts;

use std::sync::OnceLock;

use epaint_default_fonts::{HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};

/// Each character comes from the first of these fonts that has it. Hack comes first because its
/// strokes are thick enough to stay connected at the smallest size.
pub(crate) const BUILT_IN_FONTS: [&[u8]; 3] = [HACK_REGULAR, UBUNTU_LIGHT, NOTO_EMOJI_REGULAR];

/// A line is cut off at this many pixels, so that no text can take unbounded memory.
pub(crate) const MAX_WIDTH: f32 = 65_536.0;

/// A line's mask reaches this far above and below the baseline, in ems. That is room for the
/// tallest scripts, and cuts off only a pile of accents.
const ABOVE: f32 = 1.75;
const BELOW: f32 = 1.0;
/// A line's mask has this much room at each end, in ems, for letters that overhang.
const OVERHANG: f32 = 0.5;

/// No font has this character.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("no font here has {0:?} (U+{code:04X})", code = u32::from(*.0))]
pub struct MissingLetter(pub char);

/// A line of text, as the share of each pixel that its letters cover.
pub struct Mask {
    /// The width of the line, in pixels, without its overhang.
    pub advance: f32,
    /// The pixel of the mask at which the left end of the baseline lies.
    pub origin: [usize; 2],
    /// The width and the height of the mask, in pixels.
    pub size: [usize; 2],
    /// Each pixel's coverage, from 0 to 255, row by row.
    pub coverage: Vec<u8>,
}

impl Mask {
    /// Returns an empty mask with room for a line that is `advance` pixels wide, in a font of `em`
    /// pixels.
    pub fn blank(advance: f32, em: f32) -> Self {
        let [margin, above, below] = [OVERHANG, ABOVE, BELOW].map(|it| (it * em).ceil() as usize);
        let size = [advance.min(MAX_WIDTH).ceil() as usize + 2 * margin, above + below];
        Self { advance, origin: [margin, above], size, coverage: vec![0; size[0] * size[1]] }
    }

    /// Calls `visit` with the position and the coverage, from 0 to 1, of each pixel that a letter
    /// touches. Positions count from the left end of the baseline.
    pub(crate) fn trace(&self, mut visit: impl FnMut([f32; 2], f32)) {
        let [left, baseline] = self.origin.map(|it| it as f32);
        for (y, row) in self.coverage.chunks(self.size[0].max(1)).enumerate() {
            for (x, &coverage) in row.iter().enumerate().filter(|pixel| *pixel.1 > 0) {
                visit([x as f32 - left, y as f32 - baseline], f32::from(coverage) / 255.0);
            }
        }
    }
}

/// A function that does the work of [`draw_line`]. Its text has no control characters.
pub type Typesetter = fn(&str, f32) -> Result<Mask, MissingLetter>;

static TYPESETTER: OnceLock<Typesetter> = OnceLock::new();

/// Makes `typesetter` draw every line from now on. Only the first call has any effect.
pub fn draw_with(typesetter: Typesetter) {
    TYPESETTER.get_or_init(|| typesetter);
}

/// Draws one line of text in a font of `em` pixels. The first call looks for the system's fonts,
/// which can take a moment.
pub fn draw_line(text: &str, em: f32) -> Result<Mask, MissingLetter> {
    if let Some(control) = text.chars().find(|it| it.is_control()) {
        return Err(MissingLetter(control));
    }
    // Unicode's own line and paragraph separators would start a second line.
    let text = text.replace(['\u{2028}', '\u{2029}'], " ");
    match TYPESETTER.get() {
        Some(typesetter) => typesetter(&text, em.max(1.0)),
        #[cfg(not(target_family = "wasm"))]
        None => system_fonts::draw_line(&text, em.max(1.0)),
        #[cfg(target_family = "wasm")]
        None => Err(MissingLetter(text.chars().find(|it| !it.is_ascii()).unwrap_or(' '))),
    }
}

/// Whether the first letter of `text` that has a direction is written from right to left.
pub fn is_right_to_left(text: &str) -> bool {
    // Unicode keeps these blocks for such scripts, so no table of letters is needed.
    let is_in_such_a_block = |letter| {
        matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefe}')
            || matches!(letter, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
    };
    text.chars().find(|it| it.is_alphabetic()).is_some_and(is_in_such_a_block)
}
