//! The MP4 file: its index first, and then the samples.
//!
//! The muxer keeps every sample in memory until the end, which a long film cannot afford. So the
//! samples go straight to the file, after room for the index. The muxer makes the index from
//! stand-ins, and the true sizes and offset are then put in.

use std::io::{BufWriter, Seek, SeekFrom, Write};

use muxide::api::{MuxerBuilder, VideoCodec};

use super::{Format, Sink};
use crate::FilmError;

/// The header of the box that fills unused room, and that of the samples' box with a 64-bit size.
const PADDING_HEADER: u64 = 8;
const DATA_HEADER: u64 = 16;

pub(super) struct Container {
    file: BufWriter<Box<dyn Sink>>,
    format: Format,
    parameter_sets: Vec<u8>,
    /// Each one's size, and whether it is a keyframe.
    samples: Vec<(u32, bool)>,
    data_start: u64,
}

impl Container {
    pub fn new(
        sink: Box<dyn Sink>,
        format: Format,
        parameter_sets: Vec<u8>,
        frames: u32,
    ) -> Result<Self, FilmError> {
        let samples = vec![(0, true); frames as usize];
        let mut container =
            Self { file: BufWriter::new(sink), format, parameter_sets, samples, data_start: 0 };
        // The index is longest when every frame is a keyframe.
        container.data_start = container.index()?.len() as u64 + PADDING_HEADER + DATA_HEADER;
        container.samples.clear();
        container.file.write_all(&vec![0; container.data_start as usize])?;
        Ok(container)
    }

    pub fn write(&mut self, sample: &[u8], is_keyframe: bool) -> Result<(), FilmError> {
        self.samples.push((sample.len() as u32, is_keyframe));
        Ok(self.file.write_all(sample)?)
    }

    pub fn finish(&mut self) -> Result<(), FilmError> {
        let (index, data_end) = (self.index()?, self.file.stream_position()?);
        let padding = self.data_start - DATA_HEADER - index.len() as u64;
        self.file.rewind()?;
        self.file.write_all(&[&index, &(padding as u32).to_be_bytes()[..], b"free"].concat())?;
        self.file.seek(SeekFrom::Start(self.data_start - DATA_HEADER))?;
        let size = data_end - self.data_start + DATA_HEADER;
        self.file.write_all(&[&1u32.to_be_bytes()[..], b"mdat", &size.to_be_bytes()].concat())?;
        Ok(self.file.flush()?)
    }

    /// The `ftyp` and `moov` boxes.
    fn index(&self) -> Result<Vec<u8>, FilmError> {
        let Format { size: [width, height], frames_per_second } = self.format;
        let builder = MuxerBuilder::new(Vec::new()).video(
            VideoCodec::H264,
            width,
            height,
            frames_per_second.into(),
        );
        let mut muxer = builder.with_fast_start(true).build().map_err(FilmError::codec)?;
        for (frame, &(_, is_keyframe)) in (0..).zip(&self.samples) {
            let slice = [0, 0, 0, 1, if is_keyframe { 0x65 } else { 0x41 }, 0x80];
            let stand_in =
                [if frame == 0 { &self.parameter_sets[..] } else { &[] }, &slice].concat();
            let time = f64::from(frame) / f64::from(frames_per_second);
            muxer.write_video(time, &stand_in, is_keyframe).map_err(FilmError::codec)?;
        }
        muxer.finish_in_place().map_err(FilmError::codec)?;
        let mut file = muxer.into_writer();

        let table = |path_end: &[u8; 4]| {
            contents(&file, &[b"moov", b"trak", b"mdia", b"minf", b"stbl", path_end])
        };
        let found = (table(b"stsz"), table(b"stco"), contents(&file, &[b"moov"]));
        // The samples must be one chunk: a version, a count and an offset.
        let (Some(sizes), Some(offsets), Some(movie)) = found else {
            return Err(FilmError::codec("the muxer made no index"));
        };
        if offsets.len() != 12 || sizes.len() != 12 + 4 * self.samples.len() {
            return Err(FilmError::codec("the muxer made an index of another shape"));
        }
        file[offsets][8..].copy_from_slice(&(self.data_start as u32).to_be_bytes());
        for (entry, (size, _)) in file[sizes][12..].as_chunks_mut().0.iter_mut().zip(&self.samples)
        {
            *entry = size.to_be_bytes();
        }
        if self.samples.len() == 1 {
            // The muxer times a sample by the next, and gives a lone one a single tick. So a tick
            // is made a frame: in the movie's and the media's header, and for the track's length.
            let rate_and_length = [frames_per_second, 1].map(u32::to_be_bytes).concat();
            type Field<'a> = (&'a [&'a [u8; 4]], usize, &'a [u8]);
            let fields: [Field; 3] = [
                (&[b"moov", b"mvhd"], 12, &rate_and_length),
                (&[b"moov", b"trak", b"mdia", b"mdhd"], 12, &rate_and_length),
                (&[b"moov", b"trak", b"tkhd"], 20, &rate_and_length[4..]),
            ];
            for (path, offset, value) in fields {
                let header =
                    contents(&file, path).ok_or(FilmError::codec("the muxer made no header"))?;
                file[header][offset..][..value.len()].copy_from_slice(value);
            }
        }
        file.truncate(movie.end);
        Ok(file)
    }
}

/// Where the contents are of the box that `path` leads to.
fn contents(file: &[u8], path: &[&[u8; 4]]) -> Option<std::ops::Range<usize>> {
    path.iter().try_fold(0..file.len(), |mut within, name| {
        loop {
            let (size, rest) = file.get(within.clone())?.split_first_chunk()?;
            let end = within.start + (u32::from_be_bytes(*size) as usize).max(8);
            if rest.starts_with(*name) {
                return Some(within.start + 8..end);
            }
            within.start = end;
        }
    })
}
