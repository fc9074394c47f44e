//! A memo of the results of the pieces in a [long step](super::long_step).
//!
//! An oscillator whose period does not divide 12 never sleeps, but its pieces come round again.
//! Under a costly rule, comparing a piece takes a small part of the time that stepping it does.

use rustc_hash::FxHashMap;

use crate::{
    cells::{memory::prefer_huge_pages, tree::hash_words},
    engine::kernel::Band,
};

/// The most rows that are memoised for each awake tile, which is enough for a period of about 200.
const ROWS_PER_TILE: usize = 8192;

/// The words of Bloom filter for each awake tile. The filter is cleared once it has seen
/// `PIECES_PER_WORD` pieces for each word.
const WORDS_PER_TILE: usize = 32;
const PIECES_PER_WORD: usize = 8;

/// One thread's memo of pieces.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct PieceMemo {
    /// For each piece, its rows with their margins, followed by the rows of its result.
    rows: Vec<u64>,
    /// The index in `rows` of each piece, by its hash.
    starts: FxHashMap<u64, u32>,
    /// The end of the part of `rows` that is in use. No piece is added once it passes `most_rows`.
    end: usize,
    most_rows: usize,
    /// A Bloom filter of the pieces seen. Most pieces never come again, so a piece is memoised only
    /// when it is seen a second time.
    met: Vec<u64>,
    pieces_met: usize,
}

/// The room that has been reserved in the memo for a piece's result.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    hash: u64,
    start: u32,
    result_start: u32,
}

impl PieceMemo {
    /// Sizes the memo for a step of this many `tiles`, and clears the rows or the Bloom filter if
    /// they are full.
    pub fn begin_step(&mut self, tiles: usize, max_bytes: usize) {
        // The map and the filter take less memory than the rows do, so twice the rows covers all
        // three.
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

    /// The rows to write a piece into before calling [`find`](Self::find). They are the whole key,
    /// so they must also encode the piece's size and anything else that its result depends on.
    #[inline(always)]
    pub fn blank(&mut self, height: usize) -> &mut [u64] {
        if self.rows.len() < self.end + 2 * height {
            self.grow(self.end + 16 * height);
        }
        &mut self.rows[self.end..][..height]
    }

    #[inline(never)]
    fn grow(&mut self, rows: usize) {
        // Huge pages are used because a fault for each small page would cost about as much as
        // stepping its pieces again.
        if rows > self.rows.capacity().max(ROWS_PER_TILE) {
            self.rows.reserve_exact(self.most_rows + rows - self.rows.len());
            prefer_huge_pages(&self.rows);
        }
        self.rows.resize(rows, 0);
    }

    /// Looks up the piece that was written into [`blank`](Self::blank), and returns the
    /// `result_height` rows of its result. On a miss it returns the piece's own rows, with an
    /// [`Entry`] if its result should be memoised.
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

    /// Adds a piece to the memo, and returns the rows that the caller must write its result into.
    pub fn result_of(&mut self, entry: Entry) -> &mut [u64] {
        self.starts.insert(entry.hash, entry.start);
        &mut self.rows[entry.result_start as usize..]
    }
}

#[inline(always)]
fn hash<B: Band>(zero: B, rows: &[u64]) -> u64 {
    let mut lanes = zero;
    for band in rows.chunks_exact(B::ROWS) {
        // This is a xorshift step of full period, so it loses none of the rows that have been mixed
        // in.
        lanes = lanes ^ lanes << 7;
        lanes = lanes ^ lanes >> 9 ^ zero.read(band);
    }
    let mut words = [0; 8];
    lanes.write(&mut words);
    hash_words(words[..B::ROWS].iter().copied())
}
