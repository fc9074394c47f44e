//! What pieces of a [long step](super::long_step) have become before.
//!
//! An oscillator whose period does not divide 12 never sleeps, but its pieces come round again. Under a
//! costly rule, comparing one takes a small part of the time that stepping it does.

use rustc_hash::FxHashMap;

use crate::{
    cells::{memory::prefer_huge_pages, tree::hash_words},
    engine::kernel::Band,
};

/// For each tile that is awake, the most rows that are kept: enough for a period of about 200.
const ROWS_PER_TILE: usize = 8192;

/// And the words that tell which pieces have been met, each of which is good for so many.
const WORDS_PER_TILE: usize = 32;
const PIECES_PER_WORD: usize = 8;

/// One thread's.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct PieceMemo {
    /// For each piece, its rows with their margins, and then the rows that they lead to.
    rows: Vec<u64>,
    /// Where they start, by their hashes.
    starts: FxHashMap<u64, u32>,
    /// The end of those that are in use, and how far that may go.
    end: usize,
    most_rows: usize,
    /// A Bloom filter. Most pieces never come again, so one is kept only when it is met a second time.
    met: Vec<u64>,
    pieces_met: usize,
}

/// The room for what a piece leads to.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    hash: u64,
    start: u32,
    result_start: u32,
}

impl PieceMemo {
    /// Forgets what has filled up, before a step of so many tiles.
    pub fn begin_step(&mut self, tiles: usize, max_bytes: usize) {
        // The map and the filter take less than the rows.
        let most_tiles = max_bytes / (2 * ROWS_PER_TILE * size_of::<u64>());
        let tiles = tiles.min(most_tiles).max(1);
        self.most_rows = self.most_rows.max(tiles * ROWS_PER_TILE);
        if self.end > self.most_rows {
            *self = Self { most_rows: tiles * ROWS_PER_TILE, ..Self::default() };
        }
        if self.pieces_met >= PIECES_PER_WORD * self.met.len() {
            self.met = vec![0; (tiles * WORDS_PER_TILE).next_power_of_two()];
            self.pieces_met = 0;
        }
    }

    /// Where to put a piece before asking to [`find`](Self::find) it. Its rows must also tell its size, and
    /// whatever else its result depends on.
    #[inline(always)]
    pub fn blank(&mut self, height: usize) -> &mut [u64] {
        if self.rows.len() < self.end + 2 * height {
            self.grow(self.end + 16 * height);
        }
        &mut self.rows[self.end..][..height]
    }

    #[inline(never)]
    fn grow(&mut self, rows: usize) {
        // A fault for each small page would cost about as much as stepping its pieces again.
        if rows > self.rows.capacity().max(ROWS_PER_TILE) {
            self.rows.reserve_exact(self.most_rows + rows - self.rows.len());
            prefer_huge_pages(&self.rows);
        }
        self.rows.resize(rows, 0);
    }

    /// The `result_height` rows that this piece has led to. Otherwise the piece again, with room for them
    /// if they are to be kept.
    #[inline(always)]
    pub fn find<B: Band>(
        &mut self,
        zero: B,
        height: usize,
        result_height: usize,
    ) -> Result<&[u64], (&[u64], Option<Entry>)> {
        let (start, rows) = (self.end, &self.rows[self.end..][..height]);
        let hash = hash(zero, rows);
        if let Some(&known) = self.starts.get(&hash) {
            let known = &self.rows[known as usize..][..height + result_height];
            let mut difference = zero;
            for (known, own) in known.chunks_exact(B::ROWS).zip(rows.chunks_exact(B::ROWS)) {
                difference = difference | zero.read(known) ^ zero.read(own);
            }
            return if difference.occupied_rows() == 0 {
                Ok(&known[height..])
            } else {
                Err((rows, None))
            };
        }
        let word = hash as usize & (self.met.len() - 1);
        let bits = 1 << (hash >> 58) | 1 << (hash >> 52 & 63);
        let is_kept = self.met[word] & bits == bits && start <= self.most_rows;
        self.met[word] |= bits;
        self.pieces_met += 1;
        self.end += if is_kept { height + result_height } else { 0 };
        let entry = Entry { hash, start: start as u32, result_start: (start + height) as u32 };
        Err((rows, is_kept.then_some(entry)))
    }

    /// Where to put what a piece has led to.
    pub fn result_of(&mut self, entry: Entry) -> &mut [u64] {
        self.starts.insert(entry.hash, entry.start);
        &mut self.rows[entry.result_start as usize..]
    }
}

#[inline(always)]
fn hash<B: Band>(zero: B, rows: &[u64]) -> u64 {
    let mut lanes = zero;
    for band in rows.chunks_exact(B::ROWS) {
        // Two shifts that take a word through all its values.
        lanes = lanes ^ lanes << 7;
        lanes = lanes ^ lanes >> 9 ^ zero.read(band);
    }
    let mut words = [0; 8];
    lanes.write(&mut words);
    hash_words(words[..B::ROWS].iter().copied())
}
