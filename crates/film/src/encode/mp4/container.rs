//! The MP4 container. Its index comes before the samples, so that it plays while it downloads.
//!
//! A long film's samples do not fit in memory, so they go straight to the file, after a gap in
//! which the index is written at the end.

use std::io::{BufWriter, Seek, Write};

use lifelapse_h264::{Format, Level};
use mp4_atom::{
    Avc1, Avcc, Dinf, Dref, DrefEntry, Encode, Free, Ftyp, Hdlr, Mdhd, Mdia, Minf, Moov, Mvhd,
    Stbl, Stco, Stsc, StscEntry, Stsd, Stss, Stsz, StszSamples, Stts, SttsEntry, Tkhd, Trak, Url,
    Visual, Vmhd,
};

use crate::{FilmError, Sink};

/// The header size of the `free` box, which fills the room that the index did not need.
const PADDING_HEADER: usize = 8;
/// The header size of the `mdat` box, which holds the samples, when its size has 64 bits.
const DATA_HEADER: usize = 16;

/// A frame lasts this many ticks of the track's clock, because some players mistrust a coarse
/// timescale.
const TICKS_PER_FRAME: u32 = 512;

pub(super) struct Container {
    file: BufWriter<Box<dyn Sink>>,
    format: Format,
    sizes: Vec<u32>,
    /// The numbers of the samples that are keyframes, counted from 1.
    keyframes: Vec<u32>,
    data_start: usize,
}

impl Container {
    pub fn new(sink: Box<dyn Sink>, format: Format, frames: u32) -> Result<Self, FilmError> {
        // The index is longest when every frame is a keyframe.
        let mut container = Self {
            file: BufWriter::new(sink),
            format,
            sizes: vec![0; frames as usize],
            keyframes: vec![0; frames as usize],
            data_start: 0,
        };
        container.data_start = container.index()?.len() + PADDING_HEADER + DATA_HEADER;
        (container.sizes, container.keyframes) = Default::default();
        container.file.write_all(&vec![0; container.data_start])?;
        Ok(container)
    }

    /// Returns the number of bytes that the file takes besides its samples.
    pub fn head_bytes(&self) -> u64 {
        self.data_start as u64
    }

    pub fn write(&mut self, sample: &[u8], is_keyframe: bool) -> Result<(), FilmError> {
        self.sizes.push(sample.len() as u32);
        self.keyframes.extend(is_keyframe.then_some(self.sizes.len() as u32));
        Ok(self.file.write_all(sample)?)
    }

    pub fn finish(&mut self) -> Result<(), FilmError> {
        let mut head = self.index()?;
        let padding = self.data_start - DATA_HEADER - PADDING_HEADER - head.len();
        Free { zeroed: padding.into() }.encode(&mut head).map_err(FilmError::codec)?;
        // The `mdat` header is written by hand, because `mp4_atom` would shorten it for a small
        // film and so shift the samples.
        let size = self.file.stream_position()? - head.len() as u64;
        head.extend([&1u32.to_be_bytes()[..], b"mdat", &size.to_be_bytes()].concat());
        self.file.rewind()?;
        self.file.write_all(&head)?;
        Ok(self.file.flush()?)
    }

    /// Returns the encoded `ftyp` and `moov` boxes.
    fn index(&self) -> Result<Vec<u8>, FilmError> {
        let timescale = self.format.frames_per_second * TICKS_PER_FRAME;
        let duration = self.sizes.len() as u64 * u64::from(TICKS_PER_FRAME);
        let [width, height] = self.format.size.map(|side| (side as u16).into());
        let track = Trak {
            tkhd: Tkhd {
                track_id: 1,
                duration,
                enabled: true,
                in_movie: true,
                width,
                height,
                ..Tkhd::default()
            },
            mdia: Mdia {
                mdhd: Mdhd { timescale, duration, language: "und".into(), ..Mdhd::default() },
                hdlr: Hdlr { handler: b"vide".into(), name: "VideoHandler".into() },
                minf: Minf {
                    vmhd: Some(Vmhd::default()),
                    dinf: Dinf { dref: Dref { entries: vec![DrefEntry::Url(Url::default())] } },
                    stbl: self.sample_table()?,
                    ..Minf::default()
                },
            },
            ..Trak::default()
        };
        let header = Mvhd {
            timescale,
            duration,
            rate: 1.into(),
            volume: 1.into(),
            next_track_id: 2,
            ..Mvhd::default()
        };
        let movie = Moov { mvhd: header, trak: vec![track], ..Moov::default() };
        let compatible_brands = [b"isom", b"iso2", b"avc1", b"mp41"].map(Into::into).into();
        let kind = Ftyp { major_brand: b"isom".into(), minor_version: 0x200, compatible_brands };

        let mut bytes = Vec::new();
        kind.encode(&mut bytes)
            .and_then(|()| movie.encode(&mut bytes))
            .map_err(FilmError::codec)?;
        Ok(bytes)
    }

    /// Returns the `stbl` box, which lists all the samples as one chunk.
    fn sample_table(&self) -> Result<Stbl, FilmError> {
        let ([width, height], count) =
            (self.format.size.map(|side| side as u16), self.sizes.len() as u32);
        let visual = Visual { data_reference_index: 1, width, height, ..Visual::default() };
        let level = Level::of_film(self.format, &self.sizes);
        let [sequence, picture] = lifelapse_h264::parameter_sets(self.format, level.number);
        let avcc = Avcc::new(&sequence, &picture).map_err(FilmError::codec)?;
        let codec = Avc1 { visual, avcc, ..Avc1::default() };
        let chunk =
            StscEntry { first_chunk: 1, samples_per_chunk: count, sample_description_index: 1 };
        Ok(Stbl {
            stsd: Stsd { codecs: vec![codec.into()] },
            stts: Stts {
                entries: vec![SttsEntry { sample_count: count, sample_delta: TICKS_PER_FRAME }],
            },
            stss: Some(Stss { entries: self.keyframes.clone() }),
            stsc: Stsc { entries: vec![chunk] },
            stsz: Stsz { samples: StszSamples::Different { sizes: self.sizes.clone() } },
            stco: Some(Stco { entries: vec![self.data_start as u32] }),
            ..Stbl::default()
        })
    }
}
