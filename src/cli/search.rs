//! `lifelapse search`: runs soups, and counts what they leave.

use std::{collections::HashSet, num::NonZeroUsize, time::Duration};

use anyhow::{Context, Result, ensure};
use clap::Args;
use lifelapse_core::{
    Deadline, Haul, Search, SoupSymmetry, finds,
    numbers::{counted, parse_count},
};
use lifelapse_files::{HaulFile, Tables};

use super::{capped, haul::Output, progress_bar, tell, wrong_usage};
use crate::platform::{self, Instant, Storage};

const SAVE_EVERY: Duration = Duration::from_secs(60);

/// The search moves its progress bar and checks for Ctrl+C at this interval. It is longer than for
/// other work, because all the search threads pause each time.
const SLICE: Duration = Duration::from_millis(200);

/// A new still life is announced only if it has at least this many cells, because new small ones
/// keep turning up.
const NOTABLE_CELLS: u64 = 20;

#[derive(Args)]
pub struct SearchSoups {
    /// How many soups to run, such as 1e6
    #[arg(long, value_name = "N", value_parser = parse_count)]
    soups: u64,
    /// The text that each soup's index is added to [default: that of an existing -o, else random]
    #[arg(long, value_name = "TEXT")]
    root: Option<String>,
    /// The index of the first soup
    #[arg(long, value_name = "INDEX", default_value_t = 0, value_parser = parse_count)]
    first: u64,
    /// Any rule of two states on the 3 × 3 square, such as B36/S23
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    /// C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4, D8_1 or D8_4
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: SoupSymmetry,
    /// Threads to search with [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    output: Output,
    /// The file that `-o` names, once it has been opened.
    #[arg(skip)]
    file: Option<HaulFile>,
}

impl SearchSoups {
    pub fn execute(mut self) -> Result<()> {
        let Some(end) = self.first.checked_add(self.soups) else {
            wrong_usage("search", "--first and --soups add up to more than 2^64 - 1");
        };
        self.output.check("search")?;
        let mut search =
            Search::new(self.haul_so_far()?, self.first..end, self.threads.map(capped));
        if let (done @ 1.., Some(path)) = (self.soups - search.remaining(), self.output.path()) {
            tell(format_args!("{} already has {} of these", path.display(), counted(done, "soup")));
        }
        platform::catch_interrupts(|| {})?;
        let start = Instant::now();
        self.run(&mut search)?;
        let seconds = start.elapsed().as_secs_f64();
        let saved = self.save(search.haul());
        if platform::is_interrupted() {
            tell(format_args!("interrupted, with {} to go", counted(search.remaining(), "soup")));
        }
        // The report is printed even if saving failed, so that the results are not lost.
        let reported = self.output.report(search.haul(), Some(seconds));
        if let (Err(error), true) = (&saved, platform::is_interrupted()) {
            tell(format_args!("error: {error:#}"));
        }
        saved.and(reported)
    }

    fn save(&mut self, haul: &Haul) -> Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.save(haul, |path| {
            let cause = "something else has written to -o";
            tell(format_args!("warning: {cause}, so this haul goes to {}", path.display()));
        })
    }

    /// Returns the haul to continue, which is the one already stored at `-o` or else an empty one.
    fn haul_so_far(&mut self) -> Result<Haul> {
        let rule = Tables::new(Storage::of_user().rules()).rule(&self.rule, false)?;
        let path = self.output.path();
        self.file = path.map(HaulFile::open).transpose().context("cannot go on from -o")?;
        let stored = self.file.as_ref().and_then(|file| file.stored.clone());
        let root = self.root.clone().or_else(|| Some(stored.as_ref()?.root().into()));
        let empty = Haul::new(&root.unwrap_or_else(platform::random_root), rule, self.symmetry)?;
        let Some((stored, path)) = stored.zip(path) else { return Ok(empty) };
        let kind = |haul: &Haul| {
            format!("the root {} in {} under {}", haul.root(), haul.symmetry(), haul.rule())
        };
        let (found, wanted, path) = (kind(&stored), kind(&empty), path.display());
        ensure!(
            found == wanted,
            "{path} is a haul of {found}, not of {wanted}; give -o another file"
        );
        Ok(stored)
    }

    fn run(&mut self, search: &mut Search) -> Result<()> {
        let template = "{wide_bar} {human_pos} of {human_len} soups, {per_sec:0}, {eta} left";
        let bar =
            progress_bar(self.soups, template)?.with_position(self.soups - search.remaining());
        bar.reset_eta();
        let mut news = News::after(search.haul(), self.first);
        let mut next_save = Deadline::after(SAVE_EVERY);
        loop {
            let is_done = search.advance(Deadline::after(SLICE))?;
            bar.set_position(self.soups - search.remaining());
            news.of(search.haul()).iter().for_each(|line| bar.suspend(|| tell(line)));
            if is_done || platform::is_interrupted() {
                return Ok(());
            } else if next_save.has_passed() {
                // A failed save is only a warning, because the disk may have room again by the end.
                if let Err(error) = self.save(search.haul()) {
                    bar.suspend(|| tell(format_args!("warning: {error:#}")));
                }
                next_save = Deadline::after(SAVE_EVERY);
            }
        }
    }
}

/// Announces rare finds during a search, once for each kind of object.
struct News {
    known: HashSet<String>,
    /// An object that first turns up before the soup of this index is too common to announce.
    rare_from: u64,
}

impl News {
    fn after(haul: &Haul, first: u64) -> Self {
        let known = haul.census().into_iter().map(|(code, _)| code.into()).collect();
        Self { known, rare_from: first.saturating_add(finds::RARE_AFTER_SOUPS) }
    }

    fn of(&mut self, haul: &Haul) -> Vec<String> {
        let mut found = Vec::new();
        for (code, _) in haul.census() {
            if !self.known.contains(code)
                && let Some(&index) = haul.samples(haul.root(), code).first()
            {
                self.known.insert(code.into());
                let is_small = matches!(finds::prefix_of(code), ("xs", Some(..NOTABLE_CELLS)));
                let is_rare = finds::is_growth(code) || index >= self.rare_from && !is_small;
                found.extend(is_rare.then_some((index, code)));
            }
        }
        found.sort_unstable();
        let line = |(index, code)| {
            let (name, address) =
                (finds::name_of(code, haul.rule()), haul.address(haul.root(), index));
            format!("found: {name}, {code}, in {address}")
        };
        found.into_iter().map(line).collect()
    }
}
