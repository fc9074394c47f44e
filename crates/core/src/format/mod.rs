//! Pattern files. What is read is known by its content, since pasted text has no name and
//! extensions lie.

pub(crate) mod apgcode;
mod error;
mod life;
mod macrocell;
mod mcell;
mod notes;
mod picture;
mod plaintext;
mod rle;
mod text;

use std::{
    borrow::Cow,
    io::{BufWriter, Read, Write},
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use self::error::{Cause, Fault};
pub use self::error::{ReadError, WriteError};
use crate::{Pattern, Rule, Snapshot, Warning};

/// The most that a gzip file may inflate to.
const MAX_INFLATED_BYTES: u64 = 512 << 20;

const MAX_NON_ASCII: usize = 32 << 20;

/// A format to write in, perhaps compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    syntax: Syntax,
    is_compressed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Syntax {
    Rle,
    Plaintext,
    Life106,
    Macrocell,
}

impl Format {
    /// Plain RLE.
    pub const RLE: Self = Self { syntax: Syntax::Rle, is_compressed: false };

    /// RLE, or macrocell for a pattern so large that its tree may be far smaller.
    pub fn suited_to(snapshot: &Snapshot) -> Self {
        let is_large = snapshot.is_tree() && snapshot.population() > 1 << 20;
        Self { syntax: if is_large { Syntax::Macrocell } else { Syntax::Rle }, ..Self::RLE }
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

    /// Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, an apgcode or a PNG, or gzip
    /// around one of them. `rule` replaces the pattern's own.
    pub fn read(bytes: &[u8], rule: Option<Rule>) -> Result<Self, ReadError> {
        let bytes = &*inflate(bytes)?;
        if bytes.starts_with(b"\x89PNG") {
            return Ok(picture::read(bytes, rule.unwrap_or(Rule::LIFE))?);
        }
        // All syntax is ASCII, and decoding can triple the rest.
        if bytes.len() > MAX_NON_ASCII
            && bytes.iter().filter(|byte| !byte.is_ascii()).count() > MAX_NON_ASCII
        {
            return Err(Cause::NoPattern.into());
        }
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        reader_for(&text)(&text, rule).map_err(|fault| fault.locate(&text))
    }

    /// What [`write`](Self::write) gives with no compression.
    pub fn to_text(&self, format: Format) -> Result<String, WriteError> {
        let mut bytes = Vec::new();
        self.write(Format { is_compressed: false, ..format }, &mut bytes)?;
        Ok(String::from_utf8(bytes).map_err(std::io::Error::other)?)
    }

    /// Writes the cells, and as much else as the format can hold. Returns a warning if it will
    /// then run differently. Nothing is written if the format cannot hold the cells.
    pub fn write(&self, format: Format, out: impl Write) -> Result<Option<Warning>, WriteError> {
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
            let mut compressed = GzEncoder::new(Vec::new(), Compression::default());
            buffered(&mut compressed)?;
            out.write_all(&compressed.finish()?)?;
        } else {
            buffered(&mut out)?;
        }
        let (rule, is_odd) = (self.snapshot.rule(), self.snapshot.generation() % 2 == 1);
        Ok(match format.syntax {
            Syntax::Plaintext if rule != Rule::LIFE => Some(Warning::RuleNotSaved),
            Syntax::Life106 if is_odd && rule.alternates() => Some(Warning::GenerationNotSaved),
            _ => None,
        })
    }
}

/// The contents of each gzip member that `bytes` start with, or `bytes` if there is none. Like
/// `gunzip`, this passes over whatever follows them.
fn inflate(mut bytes: &[u8]) -> Result<Cow<'_, [u8]>, Cause> {
    let mut inflated: Option<Vec<u8>> = None;
    while bytes.starts_with(&[0x1f, 0x8b]) {
        let inflated = inflated.get_or_insert_default();
        let mut member =
            GzDecoder::new(&mut bytes).take(MAX_INFLATED_BYTES + 1 - inflated.len() as u64);
        member.read_to_end(inflated).map_err(|error| Cause::Damaged("gzip", error.to_string()))?;
        if inflated.len() as u64 > MAX_INFLATED_BYTES {
            return Err(Cause::Inflates);
        }
    }
    Ok(inflated.map_or(Cow::Borrowed(bytes), Cow::Owned))
}

/// Where writers put their text.
type Sink<'a> = BufWriter<&'a mut dyn Write>;

type Reader = for<'a> fn(&'a str, Option<Rule>) -> Result<Pattern, Fault<'a>>;

fn reader_for(text: &str) -> Reader {
    let mut lines = text::lines(text).map(text::trim).filter(|line| !line.is_empty());
    let first = lines.clone().next().unwrap_or("");
    let starts = |prefix| text::strip_prefix(first, prefix).is_some();
    let mut tags = lines.clone().take_while(|line| line.starts_with('#'));
    let has_life_tags =
        tags.any(|line| matches!(line.split_whitespace().next(), Some("#P" | "#R" | "#r")));
    let first_cells = lines.find(|line| !line.starts_with('#')).unwrap_or("");
    let is_drawn_with = |symbols: &str| {
        !first_cells.is_empty()
            && first_cells.chars().all(|c| symbols.contains(c) || c.is_whitespace())
    };
    match () {
        () if starts("[M2]") => macrocell::read,
        () if starts("#MCell") || starts("#GAME ") => mcell::read,
        // Some RLE files call themselves Life 1.05.
        () if rle::is_header(first_cells) => rle::read,
        () if starts("#Life 1.0")
            || (has_life_tags && is_drawn_with(".*Oo") && !text.contains('$')) =>
        {
            life::read
        }
        () if first.starts_with('!') || (is_drawn_with(".*Oo") && !text.contains('$')) => {
            plaintext::read
        }
        () if apgcode::is_one(first) => apgcode::read,
        () => rle::read,
    }
}
