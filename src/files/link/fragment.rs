//! What follows a link's `#`. `docs/web.md` gives the format, which every later release must open.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use lifelapse_core::{CellRect, Speed};
use lifelapse_film::Viewpoint;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};

const BOARD: &str = "#v1=";
const NAME: &str = "#pattern=";

/// The longest fragment that is made. Programs that pass links on cut off longer ones.
const MAX_CHARACTERS: usize = 16_000;

/// The most text that a link holds.
const MAX_TEXT_BYTES: u64 = 4 << 20;

pub enum Fragment {
    /// A library name or an apgcode.
    Name(String),
    Board(Shared),
}

#[derive(Serialize, Deserialize)]
pub struct Shared {
    pub speed: Speed,
    pub paused: bool,
    pub cells: String,
    /// An older link has only `view`, and an older page reads only that.
    #[serde(default, deserialize_with = "unless_damaged")]
    pub seen: Option<Seen>,
    pub view: Viewpoint,
}

/// The left, the top, the width and the height of the cells that the sender had in view.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Seen([i64; 4]);

/// A damaged rectangle is passed over, since the board can be shown without it.
fn unless_damaged<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Seen>, D::Error> {
    Ok(Seen::deserialize(value).ok())
}

impl Seen {
    pub fn of(cells: CellRect) -> Option<Self> {
        let CellRect { left, top, right, bottom } = cells.intersection(CellRect::WORLD)?;
        Some(Self([left, top, right - left, bottom - top]))
    }

    /// The part of the rectangle that lies in the universe, if any does.
    pub fn cells(self) -> Option<CellRect> {
        let [left, top, width, height] = self.0;
        let (right, bottom) = (left.saturating_add(width), top.saturating_add(height));
        CellRect { left, top, right, bottom }.intersection(CellRect::WORLD)
    }
}

impl Fragment {
    /// Whether pasted `text` is meant as a link to a board.
    pub fn is_in(text: &str) -> bool {
        is_link(text, BOARD) || is_link(text, NAME)
    }

    /// Returns `None` if the link is damaged.
    pub fn of(link: &str) -> Option<Self> {
        let name = after(link, NAME).map(decode_name).map(Self::Name);
        name.or_else(|| after(link, BOARD).and_then(unpack).map(Self::Board))
    }
}

/// Whether pasted `text` is one word, with a fragment that starts with `prefix`.
pub fn is_link(text: &str, prefix: &str) -> bool {
    !text.trim().contains(char::is_whitespace) && text.contains(prefix)
}

/// What follows `prefix` in `link`, without the punctuation of a sentence that it was copied from.
pub fn after<'a>(link: &'a str, prefix: &str) -> Option<&'a str> {
    Some(link.trim().trim_end_matches(['.', ',', ')', '>']).split_once(prefix)?.1)
}

pub fn decode_name(name: &str) -> String {
    percent_decode_str(name).decode_utf8_lossy().into()
}

impl Shared {
    /// Packs the board as a link's fragment, or returns `None` if it is too big.
    pub fn to_fragment(&self) -> Option<String> {
        pack(BOARD, self)
    }
}

/// A fragment that holds `value` as compressed TOML, or `None` if that is too long for a link.
pub fn pack(start: &str, value: &impl Serialize) -> Option<String> {
    let text =
        toml_edit::ser::to_string(value).ok().filter(|text| text.len() as u64 <= MAX_TEXT_BYTES)?;
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    packer.write_all(text.as_bytes()).ok()?;
    Some(format!("{start}{}", URL_SAFE_NO_PAD.encode(packer.finish().ok()?)))
        .filter(|link| link.len() <= MAX_CHARACTERS)
}

pub fn unpack<T: DeserializeOwned>(packed: &str) -> Option<T> {
    let packed = URL_SAFE_NO_PAD.decode(packed).ok()?;
    let (mut unpacker, mut text) =
        (ZlibDecoder::new(&packed[..]).take(MAX_TEXT_BYTES + 1), String::new());
    unpacker.read_to_string(&mut text).ok().filter(|&bytes| bytes as u64 <= MAX_TEXT_BYTES)?;
    toml_edit::de::from_str(&text).ok()
}
