//! Decoding films with ffmpeg, and a naive implementation of Life to check them against.

use std::{collections::BTreeSet, path::Path, process::Command};

use image::RgbImage;

pub type Cells = BTreeSet<(i32, i32)>;

/// Runs a command that must succeed, and returns its standard output.
#[track_caller]
pub fn output_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Returns the next generation of Life, computed cell by cell.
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
    /// The duration, which is 0 for a still picture.
    pub seconds: f64,
    pub frames: Vec<RgbImage>,
}

impl Video {
    /// Decodes every frame of the file at `path`. Panics if ffmpeg prints any warning or error.
    pub fn decode(path: &Path) -> Self {
        let fields =
            "stream=codec_name,width,height,pix_fmt,color_space,r_frame_rate:format=duration";
        let probed = output_of(
            Command::new("ffprobe")
                .args(["-v", "error", "-of", "csv=p=0", "-show_entries", fields])
                .arg(path),
        );
        let probed = String::from_utf8(probed).unwrap();
        let (description, seconds) = probed.split_once('\n').unwrap();
        let (description, seconds) =
            (description.to_owned(), seconds.trim().parse().unwrap_or(0.0));
        let [width, height] =
            [1, 2].map(|field| description.split(',').nth(field).unwrap().parse::<u32>().unwrap());

        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(["-v", "warning", "-i"]).arg(path);
        let output = ffmpeg
            .args("-fps_mode passthrough -enc_time_base 1/1000 -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -".split(' '))
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let frames = output.stdout.chunks((3 * width * height) as usize);
        Self {
            description,
            seconds,
            frames: frames
                .map(|pixels| RgbImage::from_raw(width, height, pixels.into()).unwrap())
                .collect(),
        }
    }
}
