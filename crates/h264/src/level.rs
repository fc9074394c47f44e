//! H.264's levels (table A-1), which tell a player whether it can decode a stream in real time.

use super::Format;

/// The size of an uncompressed macroblock, in bytes.
const RAW_BYTES: u64 = 384;

/// An H.264 level, which bounds the picture size and the bit rate that a decoder must handle.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// The value of `level_idc`, which is ten times the level's name: 41 for level 4.1.
    pub number: u8,
    /// The most macroblocks in a second (`MaxMBPS`).
    per_second: u64,
    /// The most macroblocks in a frame (`MaxFS`).
    per_frame: u64,
    /// The most macroblocks in all the reference pictures together (`MaxDpbMbs`).
    pub(crate) in_references: u64,
    /// The highest bit rate, in thousands of bits a second (`MaxBR`).
    bit_rate: u64,
    /// The size of the decoder's coded picture buffer, in thousands of bits (`MaxCPB`).
    buffer: u64,
    /// The minimum compression ratio of a frame (`MinCR`).
    compression: u64,
    /// The bound on each component of a motion vector, in pixels.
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
    /// Returns the lowest level that allows the picture size and the frame rate of `format`,
    /// without regard to the bit rate.
    pub(crate) fn least_for(format: Format) -> Self {
        Self::lowest(|level| level.holds_pictures(format))
    }

    /// Returns the lowest level that allows a video in `format` whose frames have the sizes in
    /// `frames`, in bytes.
    pub fn of_film(format: Format, frames: &[u32]) -> Self {
        Self::lowest(|level| level.holds_pictures(format) && level.holds_bytes(format, frames))
    }

    /// Returns the size in bytes that a frame should stay within, so that one large frame does not
    /// force a high level on the whole video. It is the limit on the first frame at the lowest
    /// level, from 4.1 up, that allows `format`.
    pub fn frame_bytes(format: Format) -> u64 {
        Self::lowest(|level| level.number >= 41 && level.holds_pictures(format)).first_bytes(format)
    }

    /// Returns the lowest level for which `holds` is true, or the highest level if there is none.
    fn lowest(holds: impl Fn(&Self) -> bool) -> Self {
        LEVELS.into_iter().find(holds).unwrap_or(LEVELS[LEVELS.len() - 1])
    }

    /// Returns whether this level allows the picture size and the macroblock rate of `format`.
    ///
    /// The standard also asks for level 6 above 172 frames a second. That rule is ignored, since
    /// few players accept level 6, and players judge a stream by its macroblock rate.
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
        // The standard lets a short video exceed the level's mean bit rate, since the buffer starts
        // full. Players judge a video by its mean too, so the mean is also held to the limit.
        total <= refill * rate.max(frames.len() as u64)
    }
}
