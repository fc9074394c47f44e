//! H.264's levels, by which a player knows whether it can keep up (table A-1).

use super::Format;

/// A macroblock's samples, in bytes.
const RAW_BYTES: u64 = 384;

/// An H.264 level, which bounds the picture size and the bit rate that a decoder must handle.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// Ten times its name.
    pub number: u8,
    /// The most macroblocks in a second, in a frame, and in all the references.
    per_second: u64,
    per_frame: u64,
    pub(crate) in_references: u64,
    /// In thousands of bits: the most in a second, and the decoder's buffer.
    bit_rate: u64,
    buffer: u64,
    /// The least by which a frame is compressed.
    compression: u64,
    /// Vectors are shorter than this many pixels.
    pub(crate) reach: i32,
}

const fn level(
    number: u8,
    macroblocks: [u64; 3],
    bits: [u64; 2],
    compression: u64,
    reach: i32,
) -> Level {
    let ([per_second, per_frame, in_references], [bit_rate, buffer]) = (macroblocks, bits);
    Level { number, per_second, per_frame, in_references, bit_rate, buffer, compression, reach }
}

const LEVELS: [Level; 19] = [
    level(10, [1485, 99, 396], [64, 175], 2, 64),
    level(11, [3000, 396, 900], [192, 500], 2, 128),
    level(12, [6000, 396, 2376], [384, 1000], 2, 128),
    level(13, [11_880, 396, 2376], [768, 2000], 2, 128),
    level(20, [11_880, 396, 2376], [2000, 2000], 2, 128),
    level(21, [19_800, 792, 4752], [4000, 4000], 2, 256),
    level(22, [20_250, 1620, 8100], [4000, 4000], 2, 256),
    level(30, [40_500, 1620, 8100], [10_000, 10_000], 2, 256),
    level(31, [108_000, 3600, 18_000], [14_000, 14_000], 4, 512),
    level(32, [216_000, 5120, 20_480], [20_000, 20_000], 4, 512),
    level(40, [245_760, 8192, 32_768], [20_000, 25_000], 4, 512),
    level(41, [245_760, 8192, 32_768], [50_000, 62_500], 2, 512),
    level(42, [522_240, 8704, 34_816], [50_000, 62_500], 2, 512),
    level(50, [589_824, 22_080, 110_400], [135_000, 135_000], 2, 512),
    level(51, [983_040, 36_864, 184_320], [240_000, 240_000], 2, 512),
    level(52, [2_073_600, 36_864, 184_320], [240_000, 240_000], 2, 512),
    level(60, [4_177_920, 139_264, 696_320], [240_000, 240_000], 2, 512),
    level(61, [8_355_840, 139_264, 696_320], [480_000, 480_000], 2, 512),
    level(62, [16_711_680, 139_264, 696_320], [800_000, 800_000], 2, 512),
];

impl Level {
    /// The lowest for pictures of this size and rate, however few bytes they take.
    pub(crate) fn least_for(format: Format) -> Self {
        Self::lowest(|level| level.holds_pictures(format))
    }

    /// The lowest that holds a film whose frames take so many bytes.
    pub fn of_film(format: Format, frames: &[u32]) -> Self {
        Self::lowest(|level| level.holds_pictures(format) && level.holds_bytes(format, frames))
    }

    /// What a frame may take without asking for a higher level than the bit rate does.
    pub fn frame_bytes(format: Format) -> u64 {
        Self::lowest(|level| level.number >= 41 && level.holds_pictures(format)).first_bytes(format)
    }

    /// A film that is beyond them all gets the highest.
    fn lowest(holds: impl Fn(&Self) -> bool) -> Self {
        LEVELS.into_iter().find(holds).unwrap_or(LEVELS[LEVELS.len() - 1])
    }

    /// The standard also asks for level 6 above 172 frames a second. That is left out, since few
    /// players take level 6, and they go by macroblocks.
    fn holds_pictures(self, format: Format) -> bool {
        let longest = format.size[0].max(format.size[1]).div_ceil(16);
        format.area() <= self.per_frame
            && u64::from(longest).pow(2) <= 8 * self.per_frame
            && format.area() * u64::from(format.frames_per_second) <= self.per_second
    }

    fn first_bytes(self, format: Format) -> u64 {
        let shortest_frame = if self.number < 60 { 172 } else { 300 };
        RAW_BYTES * format.area().max(self.per_second / shortest_frame) / self.compression
    }

    fn holds_bytes(self, format: Format, frames: &[u32]) -> bool {
        let rate = u64::from(format.frames_per_second);
        let (refill, room) = (125 * self.bit_rate / rate, 125 * self.buffer);
        let (mut buffered, mut most, mut total) = (room, self.first_bytes(format), 0);
        for bytes in frames.iter().map(|&bytes| u64::from(bytes)) {
            if bytes > most.min(buffered) {
                return false;
            }
            (buffered, total) = ((buffered - bytes + refill).min(room), total + bytes);
            most = RAW_BYTES * self.per_second / rate / self.compression;
        }
        // A full buffer would let a short film's mean be higher, but players judge by that too.
        total <= refill * rate.max(frames.len() as u64)
    }
}
