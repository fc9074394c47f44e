//! Plays each level of the computer against rivals, and against itself.
//!
//! Arguments pick the matches whose names have them. `GAMES` changes the number of games in a match.
#![expect(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "a benchmark never runs in a browser"
)]

mod rivals;

use std::{
    env,
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use lifelapse_duel::{BOARD, Level, Move, Outcome, Position, Search, Side, Spot};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use self::rivals::Board;

/// The two-ply rival gets this many times the computer's average time for a move.
const TIME_FACTOR: u32 = 10;

#[derive(Clone, Copy, Debug)]
enum Rival {
    Random,
    Greedy,
    TwoPly,
    Itself,
}

/// Each match, with the share of its games that the computer should win.
const MATCHES: [(Level, Rival, &str); 8] = [
    (Level::Easy, Rival::Random, "70% or more"),
    (Level::Easy, Rival::Greedy, "25% or less"),
    (Level::Medium, Rival::Greedy, "About half"),
    (Level::Hard, Rival::Greedy, "95% or more"),
    (Level::Hard, Rival::TwoPly, "70% or more"),
    (Level::Easy, Rival::Itself, "–"),
    (Level::Medium, Rival::Itself, "–"),
    (Level::Hard, Rival::Itself, "–"),
];

struct Game {
    own: Side,
    outcome: Outcome,
    /// The time of each of the computer's moves.
    times: Vec<Duration>,
}

/// The position as the rivals see it.
fn board_of(position: &Position) -> Board {
    let mut board = Board::default();
    for (cell, owner) in Spot::all().filter_map(|spot| Some((spot.cell(), position.owner(spot)?))) {
        let rows = &mut board.0[usize::from(owner != position.mover())];
        rows[(cell.y - BOARD.top + 1) as usize] |= 1 << (cell.x - BOARD.left);
    }
    board
}

/// Plays one game. Each start is played twice, with the sides exchanged, unless both are the computer's.
fn play(level: Level, rival: Rival, number: u64) -> Result<Game> {
    let start = if matches!(rival, Rival::Itself) { number } else { number / 2 };
    let (mut position, own) = (Position::start(start), Side::BOTH[number as usize % 2]);
    let (rng, mut times) = (&mut Xoshiro256PlusPlus::seed_from_u64(number), Vec::new());
    let mut choose = |position: &Position, times: &mut Vec<Duration>| {
        let (board, started) = (board_of(position), Instant::now());
        let change = match Some(rival).filter(|_| position.mover() != own) {
            None | Some(Rival::Itself) => {
                let chosen = Search::new(position, level, number)?.finish();
                times.push(started.elapsed());
                return Ok(chosen);
            }
            Some(Rival::Random) => board.random(rng),
            Some(Rival::Greedy) => board.greedy(rng),
            Some(Rival::TwoPly) => {
                if times.is_empty() {
                    Search::new(position, level, number)?.finish();
                    times.push(started.elapsed());
                }
                board
                    .two_ply(TIME_FACTOR * times.iter().sum::<Duration>() / times.len() as u32, rng)
            }
        };
        let cell = |&(x, y): &(usize, usize)| [BOARD.left + x as i64, BOARD.top + y as i64];
        Move::at(&Vec::from_iter(change.places().iter().map(cell)))
    };
    loop {
        match position.outcome() {
            Some(outcome) => return Ok(Game { own, outcome, times }),
            None => position = position.after(choose(&position, &mut times)?)?,
        }
    }
}

fn play_match(level: Level, rival: Rival, games: u64) -> Result<Vec<Game>> {
    let next = AtomicU64::new(0);
    let play_some = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let ours = numbers.take_while(|&number| number < games);
        ours.map(|number| play(level, rival, number)).collect::<Result<Vec<_>>>()
    };
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let (threads, mut all) =
            (Vec::from_iter((0..cores).map(|_| scope.spawn(play_some))), Vec::new());
        for thread in threads {
            all.extend(thread.join().map_err(|_| anyhow!("a game crashed"))??);
        }
        Ok(all)
    })
}

fn main() -> Result<()> {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with("--")));
    println!("|Match|Games|Won|Drawn|Target|Won by the first player|Longest move, ms|");
    println!("|{}", "-|".repeat(7));
    for (level, rival, target) in MATCHES {
        let name = format!("{level:?} against {rival:?}");
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        let usual = if level == Level::Hard { 100 } else { 2000 };
        let count = env::var("GAMES").map_or(Ok(usual), |games| games.parse())?;
        let games = play_match(level, rival, count)?;
        let share = |is_counted: fn(&Game) -> bool| {
            100.0 * games.iter().filter(|game| is_counted(game)).count() as f64 / count as f64
        };
        let longest = games.iter().flat_map(|game| &game.times).max().copied().unwrap_or_default();
        println!(
            "|{name}|{count}|{:.0}%|{:.0}%|{target}|{:.0}%|{}|",
            share(|game| game.outcome == Outcome::Win(game.own)),
            share(|game| game.outcome == Outcome::Draw),
            share(|game| game.outcome == Outcome::Win(Side::First)),
            longest.as_millis(),
        );
    }
    Ok(())
}
