//! How a picture's pixels divide into dark and light.

use image::LumaA;

use super::HALF;

/// The best division of a picture's tones into dark and light, found by Otsu's method.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tones {
    /// The brightness halfway between the mean of the dark pixels and that of the light ones.
    pub middle: u8,
    /// The share of the variance that the division explains: 1 for two tones, and 0.75 for a ramp.
    pub separation: f64,
}

impl Tones {
    pub fn of(pixels: impl Iterator<Item = LumaA<u8>>) -> Self {
        let mut counts = [0u64; 256];
        for LumaA([light, alpha]) in pixels {
            counts[usize::from(light)] += u64::from(alpha >= HALF);
        }
        let moment = |tones: std::ops::Range<usize>, power| -> f64 {
            tones.map(|tone| counts[tone] as f64 * (tone as f64).powi(power)).sum()
        };
        let spread = moment(0..256, 2) * moment(0..256, 0) - moment(0..256, 1).powi(2);
        let divided_at = |first_light: usize| {
            let [(dark, low), (light, high)] = [0..first_light, first_light..256]
                .map(|tones| (moment(tones.clone(), 0), moment(tones, 1)));
            let (low, high) = (low / dark, high / light);
            let separation = dark * light * (high - low).powi(2) / spread;
            (dark * light > 0.0)
                .then_some(Self { middle: low.midpoint(high).ceil() as u8, separation })
        };
        let best =
            (1..256).filter_map(divided_at).max_by(|a, b| a.separation.total_cmp(&b.separation));
        best.unwrap_or(Self { middle: HALF, separation: 1.0 })
    }
}
