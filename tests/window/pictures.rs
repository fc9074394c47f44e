//! Reading cells out of screenshots and decoded video.

use std::{collections::BTreeSet, path::Path, process::Command};

use image::RgbImage;

use crate::desktop::{WIDTH, output_of};

pub type Cells = BTreeSet<(i32, i32)>;

/// The pixels that no panel or toast covers.
const CLEAR_COLUMNS: std::ops::Range<u32> = 80..WIDTH;
const CLEAR_ROWS: std::ops::Range<u32> = 180..440;

/// The live cells among those, at the first zoom with cell (0, 0) at pixel (400, 300).
pub fn cells_in(picture: &RgbImage) -> Cells {
    let is_alive =
        |&(x, y): &(i32, i32)| picture[((405 + 10 * x) as u32, (305 + 10 * y) as u32)].0[1] > 128;
    (-32..40).flat_map(|x| (-12..14).map(move |y| (x, y))).filter(is_alive).collect()
}

/// The share of pixels among those that differ by more than `tolerance` in some channel.
pub fn differences(a: &RgbImage, b: &RgbImage, tolerance: u8) -> f64 {
    let points = || CLEAR_ROWS.flat_map(|y| CLEAR_COLUMNS.map(move |x| (x, y)));
    let differs = |&point: &(u32, u32)| {
        (0..3).any(|channel| a[point].0[channel].abs_diff(b[point].0[channel]) > tolerance)
    };
    points().filter(differs).count() as f64 / points().count() as f64
}

/// One generation of Life, cell by cell.
pub fn step(cells: &Cells) -> Cells {
    let around =
        |(x, y): (i32, i32)| (-1..=1).flat_map(move |dx| (-1..=1).map(move |dy| (x + dx, y + dy)));
    let lives =
        |&cell: &(i32, i32)| match around(cell).filter(|other| cells.contains(other)).count() {
            3 => true,
            4 => cells.contains(&cell),
            _ => false,
        };
    cells.iter().copied().flat_map(around).filter(lives).collect()
}

pub struct Video {
    /// Codec, width, height, pixel format, colour space and frame rate, as ffprobe gives them.
    pub description: String,
    pub frames: Vec<RgbImage>,
}

impl Video {
    /// Fails if ffmpeg has anything to say about the file.
    pub fn decode(path: &Path) -> Self {
        let fields = "stream=codec_name,width,height,pix_fmt,color_space,r_frame_rate";
        let probed = output_of(
            Command::new("ffprobe")
                .args(["-v", "error", "-of", "csv=p=0", "-show_entries", fields])
                .arg(path),
        );
        let description = String::from_utf8(probed).unwrap().trim().to_owned();
        let [width, height] =
            [1, 2].map(|field| description.split(',').nth(field).unwrap().parse::<u32>().unwrap());

        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(["-v", "warning", "-i"]).arg(path);
        let output = ffmpeg
            .args("-sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -".split(' '))
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let frames = output.stdout.chunks((3 * width * height) as usize);
        Self {
            description,
            frames: frames
                .map(|pixels| RgbImage::from_raw(width, height, pixels.into()).unwrap())
                .collect(),
        }
    }
}
