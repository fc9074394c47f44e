//! Counting objects by interned codes, which is quicker than counting them by apgcode.

use std::{iter, mem, ops::Range};

use rustc_hash::FxHashMap;

use super::haul::MAX_SAMPLES;
use crate::Census;

/// An interned apgcode. It has meaning only in the [`Codes`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(u32);

#[derive(Default)]
pub struct Codes {
    apgcodes: Vec<String>,
    by_apgcode: FxHashMap<String, Code>,
}

impl Codes {
    pub fn of(&mut self, apgcode: &str) -> Code {
        *self.by_apgcode.entry(apgcode.into()).or_insert_with(|| {
            self.apgcodes.push(apgcode.into());
            Code(self.apgcodes.len() as u32 - 1)
        })
    }

    /// One code for each object in `census` that has an apgcode.
    pub fn of_census(&mut self, census: &Census) -> Vec<Code> {
        let named =
            census.species.iter().filter_map(|species| Some((species.apgcode.as_ref()?, species)));
        named
            .flat_map(|(apgcode, species)| iter::repeat_n(self.of(apgcode), species.places.len()))
            .collect()
    }

    pub fn apgcode(&self, code: Code) -> &str {
        &self.apgcodes[code.0 as usize]
    }
}

/// The objects that a range of consecutive soups left.
pub struct Batch {
    pub soups: Range<u64>,
    /// Each apgcode, with its count and the first soups that left it.
    pub objects: Vec<(String, u64, Vec<u64>)>,
    pub unresolved: Vec<u64>,
}

/// A batch that is being counted.
#[derive(Default)]
pub struct Tally {
    pub soups: Range<u64>,
    /// For each [`Code`], its count and the first soups that left it.
    counts: Vec<(u64, Vec<u64>)>,
    seen: Vec<Code>,
    unresolved: Vec<u64>,
}

impl Tally {
    /// Adds the objects of the next soup. `None` means that the soup is unresolved.
    pub fn add(&mut self, objects: Option<&[Code]>) {
        let index = self.soups.end;
        self.soups.end += 1;
        self.unresolved.extend(objects.is_none().then_some(index));
        for &code in objects.unwrap_or_default() {
            if self.counts.len() <= code.0 as usize {
                self.counts.resize(code.0 as usize + 1, (0, Vec::new()));
            }
            let (count, samples) = &mut self.counts[code.0 as usize];
            if samples.len() < MAX_SAMPLES && samples.last() != Some(&index) {
                self.seen.extend(samples.is_empty().then_some(code));
                samples.push(index);
            }
            *count += 1;
        }
    }

    /// Returns the soups counted so far as a batch, if there are any, and starts a new batch after
    /// them.
    pub fn take(&mut self, codes: &Codes) -> Option<Batch> {
        let next = self.soups.end;
        let soups =
            Some(mem::replace(&mut self.soups, next..next)).filter(|soups| !soups.is_empty())?;
        let objects = self.seen.drain(..).map(|code| {
            let (count, samples) = mem::take(&mut self.counts[code.0 as usize]);
            (codes.apgcode(code).into(), count, samples)
        });
        Some(Batch {
            soups,
            objects: objects.collect(),
            unresolved: mem::take(&mut self.unresolved),
        })
    }
}
