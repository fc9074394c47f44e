//! Reading a picture as a pattern. Its dark, opaque pixels are alive, or its light ones if the
//! background is dark.

mod decode;
mod ground;
mod photo;
mod resized;
mod scale;
mod tones;

use image::{GrayAlphaImage, LumaA};

pub(super) use self::decode::Encoding;
pub use self::photo::Photo;
use self::{scale::Scale, tones::Tones};
use super::{Cause, ReadOptions, notes::Notes, text};
use crate::{
    Cell, LimitError, Pattern, Rule, Warning,
    cells::{builder::SnapshotBuilder, snapshot::CellRun},
};

/// The lowest brightness of a light pixel, and the lowest alpha of an opaque one.
const HALF: u8 = 128;

/// The least difference in brightness that makes two colours of a picture that has several tones. A
/// picture whose tones are all below this would look black, so it is treated as an array of
/// numbers.
const MIN_CONTRAST: u8 = 32;

/// The least [`Tones::separation`] at which a picture is a drawing of cells and not a photo. The
/// second, lower value applies when cells lie on a grid, where they may be blurred or coloured.
const PLAIN: f64 = 0.95;
const PLAIN_ON_A_GRID: f64 = 0.75;

pub(super) fn read(
    bytes: &[u8],
    encoding: Encoding,
    options: &ReadOptions,
) -> Result<Pattern, Cause> {
    let pixels = encoding.decode(bytes)?;
    let tones = Tones::of(pixels.pixels().copied());
    if options.width.is_some() || options.dither || options.threshold.is_some() {
        return photo::read(&pixels, tones.middle, options);
    }
    let (drawn, is_plain) = Picture::of(&pixels, tones);
    let is_photo = options.cell_pixels.is_none() && !is_plain;
    let is_ground_dark = match drawn.is_array {
        true => Some(true),
        false => (!is_photo).then(|| ground::is_dark(drawn)).flatten(),
    };
    let invert = options.invert.or(is_ground_dark).unwrap_or(false);
    let picture = match options.cell_pixels {
        _ if is_photo => Picture::at_each_pixel(&pixels),
        Some(width) if width.get() != drawn.scale.cell_pixels() => {
            Picture { scale: Scale::from_corner(width.get()), ..Picture::at_each_pixel(&pixels) }
        }
        _ => drawn,
    };

    let rule = options.rule.unwrap_or(options.usual_rule);
    let cells = match picture.is_array && invert && rule.states() > 2 {
        true => picture.draw_states(rule)?,
        false => picture.draw(invert, rule)?,
    };
    let mut pattern = Notes::default().finish(cells, 0)?;
    if is_photo {
        pattern.warnings.push(Warning::ManyTones);
    } else if options.invert.or(is_ground_dark).is_none() && drawn.scale != Scale::PIXEL {
        pattern.warnings.push(Warning::UnclearGround);
    }
    Ok(pattern)
}

/// Returns the lowest brightness that counts as light among `pixels`, and whether they are an array
/// of numbers.
///
/// The threshold is half brightness, unless all colours lie to one side of that, as dark green and
/// black do.
fn threshold_of(pixels: impl Iterator<Item = LumaA<u8>>) -> (u8, bool) {
    let mut is_used = [false; 256];
    pixels.for_each(|LumaA([light, alpha])| is_used[usize::from(light)] |= alpha >= HALF);
    let tones = Vec::from_iter((0..=u8::MAX).filter(|&tone| is_used[usize::from(tone)]));
    match tones[..] {
        [0, .., most] if most < MIN_CONTRAST => (1, true),
        [least, .., most] if least < HALF && most >= HALF => (HALF, false),
        [least, .., most] if most - least >= MIN_CONTRAST => (least.midpoint(most), false),
        [_, lighter] => (lighter, false),
        _ => (HALF, false),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shade {
    Clear,
    Dark,
    Light,
}

/// A picture's pixels, with the threshold and the scale that turn them into cells.
#[derive(Clone, Copy)]
struct Picture<'a> {
    pixels: &'a GrayAlphaImage,
    /// The lowest brightness at which a pixel counts as light.
    threshold: u8,
    /// Whether the tones are numbers, of which 0 is an empty cell.
    is_array: bool,
    scale: Scale,
}

impl<'a> Picture<'a> {
    fn at_each_pixel(pixels: &'a GrayAlphaImage) -> Self {
        let (threshold, is_array) = threshold_of(pixels.pixels().copied());
        Self { pixels, threshold, is_array, scale: Scale::PIXEL }
    }

    /// Detects the scale and the threshold of a picture. Also returns whether it is a drawing of
    /// cells and not a photo.
    fn of(pixels: &'a GrayAlphaImage, tones: Tones) -> (Self, bool) {
        let at_each_pixel = Self::at_each_pixel(pixels);
        let scaled = |picture: Self| picture.at_scale(Scale::of(picture));
        let usual = scaled(at_each_pixel);
        if usual.is_plain(tones) {
            return (usual, true);
        }
        // Grid lines are a third tone, which another threshold may put with the ground.
        let thresholds = [tones.middle, HALF / 2, HALF + HALF / 2].into_iter();
        let others = thresholds.map(|threshold| scaled(Self { threshold, ..at_each_pixel }));
        let ruled = [usual].into_iter().chain(others).find_map(Self::with_two_toned_cells);
        (ruled.unwrap_or(usual), ruled.is_some())
    }

    /// Returns the picture with its threshold between the two tones of its cells, if it is a grid
    /// of many large cells that have only two tones.
    fn with_two_toned_cells(self) -> Option<Self> {
        let has_many = self.scale.pitch >= 3.0 && self.size().iter().all(|&side| side >= 5);
        let tones = has_many.then(|| Tones::of(self.cells().map(|(x, y)| self.pixel(x, y))))?;
        Some(Self { threshold: tones.middle, ..self })
            .filter(|divided| tones.separation >= PLAIN && divided.is_grid())
    }

    /// The column and row of each cell.
    fn cells(self) -> impl Iterator<Item = (u32, u32)> {
        let [width, height] = self.size();
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// Returns the picture at another scale. If its cells are then all of one shade, as pale cells
    /// between black grid lines are, the threshold is chosen again from the cells alone.
    fn at_scale(self, scale: Scale) -> Self {
        let picture = Self { scale, ..self };
        let is_varied = || picture.cells().any(|(x, y)| picture.shade(x, y) != picture.shade(0, 0));
        if scale == Scale::PIXEL || is_varied() {
            return picture;
        }
        match threshold_of(picture.cells().map(|(x, y)| picture.pixel(x, y))) {
            (threshold, false) => Self { threshold, ..picture },
            _ => picture,
        }
    }

    /// Whether the picture is a drawing of cells, and not a photo.
    fn is_plain(self, tones: Tones) -> bool {
        self.is_array || tones.separation >= if self.is_grid() { PLAIN_ON_A_GRID } else { PLAIN }
    }

    /// Whether the picture looks like a grid of enlarged cells. Its shade must vary along both
    /// axes, so that a horizon does not count.
    fn is_grid(self) -> bool {
        self.scale.pitch >= 2.0
            && self.cells().any(|(x, y)| self.shade(x, y) != self.shade(0, y))
            && self.cells().any(|(x, y)| self.shade(x, y) != self.shade(x, 0))
    }

    /// The picture's width and height in cells.
    fn size(self) -> [u32; 2] {
        let pixels: [u32; 2] = self.pixels.dimensions().into();
        let Scale { pitch, first } = self.scale;
        [0, 1].map(|axis| ((f64::from(pixels[axis]) - first[axis]) / pitch).ceil() as u32)
    }

    /// The pixel that stands for a cell.
    #[inline]
    fn pixel(self, column: u32, row: u32) -> LumaA<u8> {
        let Scale { pitch, first: [left, top] } = self.scale;
        let pixel = |first: f64, cell: u32, side: u32| {
            ((first + f64::from(cell) * pitch) as u32).min(side - 1)
        };
        let (width, height) = self.pixels.dimensions();
        *self.pixels.get_pixel(pixel(left, column, width), pixel(top, row, height))
    }

    #[inline]
    fn shade(self, column: u32, row: u32) -> Shade {
        match self.pixel(column, row).0 {
            [_, alpha] if alpha < HALF => Shade::Clear,
            [light, _] if light < self.threshold => Shade::Dark,
            _ => Shade::Light,
        }
    }

    /// Makes cells from a picture that is an array of numbers, with each pixel's tone as its state.
    fn draw_states(self, rule: Rule) -> Result<SnapshotBuilder, Cause> {
        let ([width, height], states) = (self.size(), rule.states());
        let corner = text::centred(rule, [width.into(), height.into()]);
        let mut builder = SnapshotBuilder::new(rule);
        for (x, y) in self.cells() {
            let LumaA([tone, _]) = self.pixel(x, y);
            let state = text::checked_state(tone.into(), states)?;
            builder.fill(CellRun { first: corner.offset(x.into(), y.into()), length: 1, state })?;
        }
        Ok(builder)
    }

    fn draw(self, invert: bool, rule: Rule) -> Result<SnapshotBuilder, LimitError> {
        let (size, alive) = (self.size(), if invert { Shade::Light } else { Shade::Dark });
        let corner = text::centred(rule, size.map(u64::from));
        let mut builder = SnapshotBuilder::new(rule);
        for row in 0..size[1] {
            let cells = (0..size[0]).map(|column| self.shade(column, row) == alive);
            builder.fill_row(Cell::new(corner.x, corner.y + i64::from(row)), cells)?;
        }
        Ok(builder)
    }
}
