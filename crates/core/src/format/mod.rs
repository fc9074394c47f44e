//! Reading and writing pattern files. The format of a file is recognised from its content, since
//! pasted text has no file name and extensions are often wrong.

pub(crate) mod apgcode;
mod archive;
mod decode;
mod embedded;
mod error;
mod find;
pub(crate) mod hashsoup;
mod informal;
mod life;
mod macrocell;
mod markup;
mod mcell;
mod notes;
mod pattern;
mod picture;
mod plaintext;
mod rle;
mod rule_choice;
mod text;

use std::{
    io::{BufWriter, Write},
    num::NonZeroU32,
    str::FromStr,
};

use flate2::{Compression, write::GzEncoder};

use self::{
    error::{Cause, Fault},
    rule_choice::{RuleChoice, StateConverter},
};
pub use self::{
    error::{ReadError, WriteError},
    hashsoup::{SoupSymmetry, UnknownSymmetry},
    pattern::{Pattern, Warning},
    picture::Photo,
};
use crate::{Cell, CellRect, Clip, Grid, Rule, Snapshot};

/// The length at which Golly breaks a line in two when it reads a file.
const GOLLY_LINE: u64 = 20_000;

/// The choices for reading a pattern that its file leaves open. The defaults are those of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A rule to replace the pattern's own.
    pub rule: Option<Rule>,
    /// The rule of a pattern that names none. The default is Life.
    pub usual_rule: Rule,
    /// Whether a picture's light pixels are alive instead of its dark ones. If this is `None`, it
    /// is detected from the picture.
    pub invert: Option<bool>,
    /// The width in pixels of each cell in a picture. If this is `None`, it is detected from the
    /// picture.
    pub cell_pixels: Option<NonZeroU32>,
    /// The width in cells to scale a picture to. If this, `dither` or `threshold` is set, the
    /// picture is treated as a photo and `cell_pixels` is ignored.
    pub width: Option<NonZeroU32>,
    /// Whether a picture is dithered, so that its tones become denser and sparser scatters of
    /// cells.
    pub dither: bool,
    /// The lowest brightness at which a pixel counts as light. If this is `None`, it is chosen to
    /// suit the picture.
    pub threshold: Option<u8>,
    /// Whether a History or Super pattern keeps its states, as it does by default. Otherwise only
    /// its live cells are read.
    pub marks: bool,
    /// The [rule table](Rule::from_table) to use if the pattern names it.
    /// [`ReadError::missing_table`] says when one is needed.
    pub table: Option<Rule>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            rule: None,
            usual_rule: Rule::LIFE,
            invert: None,
            cell_pixels: None,
            width: None,
            dither: false,
            threshold: None,
            marks: true,
            table: None,
        }
    }
}

/// A format to write in, perhaps compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format {
    syntax: Syntax,
    is_compressed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Syntax {
    Rle,
    Plaintext,
    Life106,
    Macrocell,
}

impl Format {
    /// Run-length encoding, the usual format for Life patterns.
    pub const RLE: Self = Self::plain(Syntax::Rle);
    /// Plaintext, as in `.cells` files.
    pub const PLAINTEXT: Self = Self::plain(Syntax::Plaintext);
    /// Life 1.06, a list of coordinates.
    pub const LIFE_106: Self = Self::plain(Syntax::Life106);
    /// Golly's macrocell format, which stores a quadtree and suits very large patterns.
    pub const MACROCELL: Self = Self::plain(Syntax::Macrocell);

    const fn plain(syntax: Syntax) -> Self {
        Self { syntax, is_compressed: false }
    }

    /// Returns the same format compressed with gzip.
    #[must_use]
    pub fn compressed(self) -> Self {
        Self { is_compressed: true, ..self }
    }

    /// The usual extension of this format's files, without the dot or any `.gz`.
    pub fn extension(self) -> &'static str {
        match self.syntax {
            Syntax::Rle => "rle",
            Syntax::Plaintext => "cells",
            Syntax::Life106 => "lif",
            Syntax::Macrocell => "mc",
        }
    }

    /// Checks that the format can hold all the states of `rule`, whether or not any cell is in
    /// them.
    pub fn check_holds(self, rule: Rule) -> Result<(), WriteError> {
        match self.syntax {
            Syntax::Plaintext | Syntax::Life106 if rule.states() > 2 => Err(WriteError::States),
            _ => Ok(()),
        }
    }

    /// Chooses a format for `snapshot`: RLE, or macrocell for a pattern so large that its quadtree
    /// may be far smaller.
    pub fn suited_to(snapshot: &Snapshot) -> Self {
        let is_large = snapshot.is_tree()
            && (snapshot.population() > 1 << 20
                || snapshot.rule().has_marks() && snapshot.tile_count() > 1 << 12);
        if is_large { Self::MACROCELL } else { Self::RLE }
    }

    /// The format that a file name asks for: `.rle`, `.cells`, `.lif` or `.life` (Life 1.06) or
    /// `.mc`, each perhaps followed by `.gz`.
    pub fn for_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let plain = name.strip_suffix(".gz").unwrap_or(&name);
        let syntax = match plain.rsplit_once('.')?.1 {
            "rle" => Syntax::Rle,
            "cells" => Syntax::Plaintext,
            "lif" | "life" => Syntax::Life106,
            "mc" => Syntax::Macrocell,
            _ => return None,
        };
        Some(Self { syntax, is_compressed: plain.len() < name.len() })
    }
}

impl Pattern {
    /// Whether `text` starts as an apgcode does, such as `xq4_153`.
    pub fn is_apgcode(text: &str) -> bool {
        apgcode::is_one(text)
    }

    /// Whether `text` is the address of an object or a soup on Catagolue. For a soup, the end of
    /// the address is enough, as in `hashsoup/C1/k_lifelapse123/b3s23`.
    pub fn is_catagolue_address(text: &str) -> bool {
        apgcode::is_address(text) || hashsoup::is_address(text)
    }

    /// Reads a pattern in any supported format. If `rule` is given, it replaces the pattern's own.
    ///
    /// The bytes may be RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, an apgcode, a soup's
    /// address, any grid of two symbols or list of coordinates, or a text that quotes one of those.
    /// They may also be a picture in PNG, JPEG, GIF, WebP, BMP or Netpbm. Any of these may be
    /// compressed with gzip or zip.
    pub fn read(bytes: &[u8], rule: Option<Rule>) -> Result<Self, ReadError> {
        Self::read_with(bytes, &ReadOptions { rule, ..ReadOptions::default() })
    }

    /// Reads a pattern as [`read`](Self::read) does, with options for how pictures and rules are
    /// read.
    pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        let pattern = read_file_or_archive(bytes, options)?;
        let is_cut = pattern.warnings.iter().any(|it| matches!(it, Warning::OutsideGrid(_)));
        // If the caller's grid cuts cells off, the pattern is centred on it instead, since a
        // position that was meant for another grid matters less than the cells do.
        let centred = options.rule.filter(|_| is_cut).and_then(|rule| {
            let unbounded = ReadOptions { rule: Some(rule.with_grid(Grid::INFINITE)), ..*options };
            let whole = read_file_or_archive(bytes, &unbounded).ok()?;
            let clip = Clip::whole(&whole.snapshot)?;
            let corner = text::centred(rule, [clip.frame().width(), clip.frame().height()]);
            let moved = clip.moved_to(corner).ok()?;
            let fits = rule.grid().rect().encloses(moved.frame());
            let snapshot = moved.cells().with_rule(rule).ok().filter(|_| fits)?;
            let shift = [corner.x - clip.frame().left, corner.y - clip.frame().top];
            Some(Self { snapshot, commentary: whole.commentary.moved(shift).into(), ..whole })
        });
        Ok(centred.unwrap_or(pattern))
    }

    /// Returns the text that [`write`](Self::write) would write, without any compression.
    pub fn to_text(&self, format: Format) -> Result<String, WriteError> {
        let mut bytes = Vec::new();
        self.write(Format { is_compressed: false, ..format }, &mut bytes)?;
        Ok(String::from_utf8(bytes).map_err(std::io::Error::other)?)
    }

    /// Writes the cells, and as much else as the format can hold. Returns a warning if the file
    /// will not read back as the same pattern, in this crate or in Golly. Nothing is written if the
    /// format cannot hold the cells.
    pub fn write(&self, format: Format, out: impl Write) -> Result<Option<Warning>, WriteError> {
        format.check_holds(self.snapshot.rule())?;
        let write = match format.syntax {
            Syntax::Rle => rle::write,
            Syntax::Plaintext => plaintext::write,
            Syntax::Life106 => life::write,
            Syntax::Macrocell => macrocell::write,
        };
        let buffered = |out: &mut dyn Write| {
            let mut buffer = BufWriter::with_capacity(1 << 16, out);
            write(self, &mut buffer)?;
            Ok::<_, WriteError>(buffer.flush()?)
        };
        let mut out = out;
        if format.is_compressed {
            // The usual level takes ten times as long, for a file that is a sixth smaller.
            let mut compressed = GzEncoder::new(Gate { out, is_open: true }, Compression::new(2));
            // When it is dropped after a failure, the encoder would still write an empty gzip file,
            // so its output is shut off first.
            buffered(&mut compressed).inspect_err(|_| compressed.get_mut().is_open = false)?;
            compressed.finish()?.flush()?;
        } else {
            buffered(&mut out)?;
        }
        Ok(format.syntax.warning_for(&self.snapshot))
    }
}

impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), None)
    }
}

impl Syntax {
    /// Returns a warning about the most serious way in which `cells` would change if they were
    /// written in this syntax and read back.
    fn warning_for(self, cells: &Snapshot) -> Option<Warning> {
        let (rule, generation) = (cells.rule(), cells.generation());
        let bounds = cells.bounds().unwrap_or(CellRect::of_square(Cell::default(), 0));
        let is_past_32_bits = [bounds.left, bounds.top, bounds.right, bounds.bottom]
            .into_iter()
            .chain([bounds.width() as i64, bounds.height() as i64])
            .any(|number| i32::try_from(number).is_err());
        Some(match self {
            Self::Plaintext | Self::Life106 if generation % 2 == 1 && rule.alternates() => {
                Warning::GenerationNotSaved
            }
            Self::Plaintext | Self::Life106 if rule.table().is_some() => {
                Warning::NotSaved("the rule's table")
            }
            Self::Plaintext if rule != Rule::LIFE => Warning::LifeInGolly,
            Self::Plaintext if bounds.width() >= GOLLY_LINE => Warning::TooWideForGolly,
            Self::Plaintext if generation > 0 || bounds.corner() != Cell::default() => {
                Warning::NotSaved("the position or the generation")
            }
            Self::Rle | Self::Life106 if is_past_32_bits => Warning::TooFarForGolly,
            Self::Life106 if generation > 0 => Warning::NotSaved("the generation"),
            Self::Macrocell if rule.is_long_range() => Warning::RangeNotForGolly,
            Self::Macrocell if rule.alternates() => Warning::RuleNotForGolly,
            _ => return None,
        })
    }
}

fn read_file_or_archive(bytes: &[u8], options: &ReadOptions) -> Result<Pattern, ReadError> {
    if !archive::is_zip(bytes) {
        return read_file(bytes, options);
    }
    let file = archive::unzip(bytes)?;
    let mut files_used = 1;
    let with_table = |error: ReadError| {
        let find = |name| Rule::find_table(name, |file| archive::file_in(bytes, file));
        let Some((_, table)) = error.missing_table().and_then(find) else { return Err(error) };
        files_used += 1;
        let table = Some(table.map_err(Cause::from)?);
        read_file(&file.bytes, &ReadOptions { table, ..*options })
    };
    let mut pattern = read_file(&file.bytes, options)
        .or_else(with_table)
        .map_err(|error| Cause::InFile(file.name, Box::new(error)))?;
    let others = Warning::LeftOut("the archive's other files");
    pattern.warnings.extend((file.files_in_archive > files_used).then_some(others));
    Ok(pattern)
}

fn read_file(bytes: &[u8], options: &ReadOptions) -> Result<Pattern, ReadError> {
    let bytes = &*archive::inflate(bytes)?;
    if let Some(encoding) = picture::Encoding::of(bytes) {
        return Ok(picture::read(bytes, encoding, options)?);
    }
    let (text, has_errors) = decode::text_of(bytes)?;
    // Plain Netpbm is text, which an editor may have given a byte-order mark.
    if let Some(encoding) = picture::Encoding::of(text.as_bytes()) {
        return Ok(picture::read(text.as_bytes(), encoding, options)?);
    }
    let ReadOptions { rule, usual_rule, table, marks, .. } = *options;
    match find::read(&text, RuleChoice { replacement: rule, table, usual: usual_rule, marks }) {
        Err(error) if error.missing_table().is_none() && decode::is_garbled(&text) => {
            Err(Cause::NotText.into())
        }
        read => {
            let mut pattern = read?;
            pattern.warnings.extend(has_errors.then_some(Warning::NotUtf8));
            Ok(pattern)
        }
    }
}

/// A writer that discards what it is given once `is_open` is set to false.
struct Gate<W> {
    out: W,
    is_open: bool,
}

impl<W: Write> Write for Gate<W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.is_open { self.out.write(bytes) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.out.flush()
    }
}

/// The buffered output that each format's writer is given.
type Sink<'a> = BufWriter<&'a mut dyn Write>;
