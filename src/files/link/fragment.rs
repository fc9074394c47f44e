//! What follows a link's `#`. `docs/web.md` gives the format, which every later release must open.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use lifelapse_core::Speed;
use lifelapse_film::Viewpoint;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const BOARD: &str = "#v1=";
const NAME: &str = "#pattern=";
const PUZZLE_NAME: &str = "#puzzle=";
const PUZZLE: &str = "#p1=";

/// The longest fragment that is made. Programs that pass links on cut off longer ones.
const MAX_CHARACTERS: usize = 16_000;

/// The most text that a link holds.
const MAX_TEXT_BYTES: u64 = 4 << 20;

pub enum Fragment {
    /// A library name or an apgcode.
    Name(String),
    Board(Shared),
    Puzzle(SharedPuzzle),
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct SharedPuzzle {
    /// A built-in one's name, or else the text of its file.
    pub name: Option<String>,
    pub file: Option<String>,
    /// As RLE.
    pub answer: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Shared {
    pub speed: Speed,
    pub paused: bool,
    pub cells: String,
    pub view: Viewpoint,
}

impl Fragment {
    /// Whether pasted `text` is meant as a link: one word, with one of our fragments.
    pub fn is_in(text: &str) -> bool {
        !text.trim().contains(char::is_whitespace)
            && [BOARD, NAME, PUZZLE_NAME, PUZZLE].iter().any(|start| text.contains(start))
    }

    /// `None` if the link is damaged.
    pub fn of(link: &str) -> Option<Self> {
        // A sentence's punctuation often comes along with a link.
        let link = link.trim().trim_end_matches(['.', ',', ')', '>']);
        let after = |start| link.split_once(start).map(|(_, rest)| rest);
        let name_after =
            |start| after(start).map(|name| percent_decode_str(name).decode_utf8_lossy().into());
        let puzzle = |name| SharedPuzzle { name: Some(name), ..SharedPuzzle::default() };
        (name_after(NAME).map(Self::Name))
            .or_else(|| name_after(PUZZLE_NAME).map(puzzle).map(Self::Puzzle))
            .or_else(|| after(PUZZLE).and_then(unpack).map(Self::Puzzle))
            .or_else(|| after(BOARD).and_then(unpack).map(Self::Board))
    }
}

impl Shared {
    /// `None` if it is too big.
    pub fn to_fragment(&self) -> Option<String> {
        pack(BOARD, self)
    }
}

impl SharedPuzzle {
    /// `None` if it is too big.
    pub fn to_fragment(&self) -> Option<String> {
        match self {
            Self { name: Some(name), answer: None, .. } => Some(format!("{PUZZLE_NAME}{name}")),
            _ => pack(PUZZLE, self),
        }
    }
}

fn pack(start: &str, value: &impl Serialize) -> Option<String> {
    let text =
        toml_edit::ser::to_string(value).ok().filter(|text| text.len() as u64 <= MAX_TEXT_BYTES)?;
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    packer.write_all(text.as_bytes()).ok()?;
    Some(format!("{start}{}", URL_SAFE_NO_PAD.encode(packer.finish().ok()?)))
        .filter(|link| link.len() <= MAX_CHARACTERS)
}

fn unpack<T: DeserializeOwned>(packed: &str) -> Option<T> {
    let packed = URL_SAFE_NO_PAD.decode(packed).ok()?;
    let (mut unpacker, mut text) =
        (ZlibDecoder::new(&packed[..]).take(MAX_TEXT_BYTES + 1), String::new());
    unpacker.read_to_string(&mut text).ok().filter(|&bytes| bytes as u64 <= MAX_TEXT_BYTES)?;
    toml_edit::de::from_str(&text).ok()
}
