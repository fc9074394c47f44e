//! Measures what keeping history costs: the speed against a universe that keeps none, and the time
//! that a seek takes.
#![expect(clippy::disallowed_types, reason = "a benchmark never runs in a browser")]

use std::time::{Duration, Instant};

use anyhow::Result;
use lifelapse_core::{
    Board, Cell, CellRect, Deadline, Engine, LimitError, Options, Rule, Soup, Universe,
};

const GENERATIONS: u64 = 10_000;
const ROUNDS: usize = 15;

/// The most time that the game gives to stepping in one frame.
const FRAME: Duration = Duration::from_millis(8);

/// Returns the milliseconds that `advance` takes to step [`GENERATIONS`], in slices of one frame.
fn run(mut advance: impl FnMut(u64, Deadline) -> Result<u64, LimitError>) -> Result<f64> {
    let (started, mut done) = (Instant::now(), 0);
    while done < GENERATIONS {
        done += advance(GENERATIONS - done, Deadline::after(FRAME))?;
    }
    Ok(started.elapsed().as_secs_f64() * 1e3)
}

fn seek(board: &mut Board, generation: u64) -> Result<f64> {
    let started = Instant::now();
    board.seek(generation);
    board.travel(Deadline::NEVER)?;
    Ok(started.elapsed().as_secs_f64() * 1e3)
}

/// Returns the median and the maximum of `values`.
fn summary(mut values: Vec<f64>) -> (f64, f64) {
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2], values[values.len() - 1])
}

fn main() -> Result<()> {
    println!(
        "| Soup | Engine | No history | With history | Ratio | MB kept | Step back | Longest | Jump | Longest |"
    );
    println!("|{}", " --- |".repeat(10));
    for (side, engine) in [
        (1024, Engine::Auto),
        (1024, Engine::Tiles),
        (1024, Engine::HashLife),
        (4096, Engine::Auto),
    ] {
        let soup = Soup::new(CellRect::around(Cell::default(), side, side), 0.35, 1)
            .generate(Rule::LIFE)?;
        let mut options = Options::default();
        options.engine = engine;
        let (mut plain, mut kept, mut board) = (Vec::new(), Vec::new(), Board::default());
        for _ in 0..if side > 1024 { 3 } else { ROUNDS } {
            let mut universe = Universe::new(&soup, options)?;
            plain.push(run(|generations, deadline| universe.advance(generations, deadline))?);
            board = Board::new(soup.clone(), options)?;
            kept.push(run(|generations, deadline| board.advance(generations, deadline))?);
        }
        let ratio = summary(kept.iter().zip(&plain).map(|(kept, plain)| kept / plain).collect()).0;
        let (plain, kept, megabytes) =
            (summary(plain).0, summary(kept).0, board.history().bytes() as f64 / 1e6);

        let steps = (1..=200).map(|back| seek(&mut board, GENERATIONS - back));
        let (step, longest_step) = summary(steps.collect::<Result<_>>()?);
        // Multiples of the golden ratio's fraction, 0.618, spread the targets evenly over the run.
        let jumps = (1..=100).map(|index| seek(&mut board, index * 6180 % GENERATIONS));
        let (jump, longest_jump) = summary(jumps.collect::<Result<_>>()?);
        println!(
            "| {side}² | {engine:?} | {plain:.0} | {kept:.0} | {ratio:.2} | {megabytes:.1} | {step:.1} | {longest_step:.1} | {jump:.1} | {longest_jump:.1} |"
        );
    }
    Ok(())
}
