//! Times `lifelapse run`, Golly's `bgolly` and, if Python has it, lifelib, on the same files in the
//! same run.
//!
//! An argument selects the rows whose name contains it, or whose Golly algorithm equals it.
//! `GOLLY_PATTERNS` names Golly's pattern folder. `LIFELAPSE_SIMD=avx2` forces the AVX2 kernel.

#[path = "support/golly.rs"]
mod golly;
mod support;

use std::{env, path::Path, process::Command, time::Duration};

use anyhow::{Context, Result, ensure};
use golly::{PATIENCE, bgolly, patterns};
use support::{Outcome, lifelapse, median, transcript};

struct Row {
    name: &'static str,
    /// The arguments that make a soup, or a file among Golly's patterns.
    start: &'static str,
    generations: u64,
    /// The fastest of Golly's algorithms for this pattern.
    algorithm: &'static str,
    /// The speed that Lifelapse aims for, as a multiple of Golly's.
    target: f64,
}

const fn row(
    name: &'static str,
    start: &'static str,
    generations: u64,
    algorithm: &'static str,
    target: f64,
) -> Row {
    Row { name, start, generations, algorithm, target }
}

const TABLES: &str = "RuleLoader";

const TURING: &str = "Life/Signal-Circuitry/Turing-Machine-3-state.rle";

#[rustfmt::skip]
const SUITE: [Row; 23] = [
    row("Soup 7168²", "--soup 7168x7168", 1024, "QuickLife", 10.0),
    row("Soup 4096²", "--soup 4096x4096", 16_384, "QuickLife", 3.0),
    row("Soup 2560², far", "--soup 2560x2560", 1 << 30, "HashLife", 15.0),
    row("Lidka", "Life/Methuselahs/lidka-predecessor.rle", 32_768, "QuickLife", 2.0),
    row("Turing machine", TURING, 4096, "QuickLife", 2.0),
    row("Turing machine, far", TURING, 1 << 24, "HashLife", 5.0),
    row("Unlimited novelty", "HashLife/unlimited-novelty.mc", 1 << 19, "HashLife", 6.0),
    row("Metapixel galaxy", "HashLife/metapixel-galaxy.mc.gz", 1 << 22, "HashLife", 3.0),
    row("Metapixel galaxy, from RLE", "HashLife/metapixel-galaxy.mc.gz", 300, "HashLife", 2.0),
    row("Metacatacryst", "HashLife/metacatacryst.mc", 1 << 32, "HashLife", 2.0),
    row("Jagged", "HashLife/jagged.mc", 1 << 23, "HashLife", 2.0),
    row("Day & Night 3072²", "--soup 3072x3072 --density 0.5 --rule B3678/S34678", 4096, "QuickLife", 4.0),
    row("B2-a/S12 4096²", "--soup 4096x4096 --density 0.2 --rule B2-a/S12", 4096, "QuickLife", 4.0),
    row("345/2/4 3072²", "--soup 3072x3072 --rule 345/2/4", 512, "Generations", 30.0),
    row("Torus 6144²", "--soup 6144x6144 --rule B3/S23:T6144,6144", 2048, "QuickLife", 100.0),
    row("WireWorld primes", "WireWorld/primes.mc", 1 << 24, TABLES, 3.0),
    row("Langton's loops", "Loops/Langtons-Loops.rle", 1 << 60, TABLES, 2.0),
    row("Evoloop", "Loops/Evoloop.rle", 1 << 14, TABLES, 5.0),
    row("Devore's replicator", "Self-Rep/Devore/Devore-rep.rle", 1 << 24, TABLES, 2.0),
    row("Ant LLRR", "Turmites/LangtonsAnt_LLRR.rle", 1 << 21, TABLES, 3.0),
    row("HPP gas", "Other-Rules/HPP-demo.rle", 3072, TABLES, 10.0),
    row("Bosco 2048²", "--soup 2048x2048 --density 0.5 --rule Bosco", 512, "Larger than Life", 10.0),
    row("B2/S34H 10240²", "--soup 10240x10240 --rule B2/S34H", 2048, "QuickLife", 8.0),
];

const ROUNDS: usize = 5;

/// `bgolly` sits the later rounds out once it has run for this many seconds, since a long run varies
/// little.
const ENOUGH_SECONDS: f64 = 5.0;

fn main() -> Result<()> {
    let filter =
        env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir()?;
    println!(
        "| Work | Generations | bgolly | Lifelapse | Ratio | Target | lifelib | Over lifelib | Over one thread | Tiles | HashLife | MB | bgolly's MB |"
    );
    println!("|{}", " --- |".repeat(13));
    for row in SUITE.iter().filter(|row| row.name.contains(&filter) || row.algorithm == filter) {
        let mut file = patterns().join(row.start);
        if row.start.starts_with("--soup") {
            file = folder.path().join("soup.rle");
            lifelapse(&format!("{} -g 0 -o", row.start), &file, PATIENCE)?.context("no soup")?;
        } else if row.name.ends_with("from RLE") {
            let rle = folder.path().join("listed.rle");
            transcript(
                Command::new(env!("CARGO_BIN_EXE_lifelapse"))
                    .args(["run", "-g", "0", "-o"])
                    .args([&rle, &file]),
                PATIENCE,
            )?
            .context("no RLE")?;
            file = rle;
        }
        println!("| {} | {} |", row.name, measure(row, &file).context(row.name)?.join(" | "));
    }
    Ok(())
}

fn measure(row: &Row, file: &Path) -> Result<Vec<String>> {
    let with = |flags: &str, patience| {
        lifelapse(&format!("-g {} {flags}", row.generations), file, patience)
    };
    // A shared machine's speed drifts over seconds, so the runs that are compared with each other
    // take turns.
    let mut rounds = [const { Vec::<Outcome>::new() }; 3];
    for _ in 0..ROUNDS {
        if rounds[0].iter().map(|outcome| outcome.seconds).sum::<f64>() < ENOUGH_SECONDS {
            rounds[0].extend(sustained(|| bgolly(row.algorithm, row.generations, file))?);
        }
        rounds[1].extend(sustained(|| with("", PATIENCE))?);
        rounds[2].extend(sustained(|| with("--threads 1", PATIENCE))?);
    }
    let [golly, ours, alone] = rounds.map(median);
    let (golly, ours) = (golly.context("bgolly failed")?, ours.context("lifelapse failed")?);
    // A run with a forced engine is abandoned after three times the automatic choice's time, plus an
    // allowance for starting and reading the file.
    let patience = Duration::from_secs_f64(3.0 * ours.seconds + 0.3);
    let others = [
        lifelib(row, file)?,
        alone,
        with("--engine tiles", patience)?,
        with("--engine hashlife", patience)?,
    ];
    ensure!(
        others
            .iter()
            .flatten()
            .chain([&ours])
            .all(|outcome| outcome.population == golly.population),
        "the populations differ"
    );

    let seconds = |outcome: &Outcome| format!("{:.3}", outcome.seconds);
    let generations = if row.generations > 1 << 16 {
        format!("2^{}", row.generations.ilog2())
    } else {
        row.generations.to_string()
    };
    let mut cells = vec![
        generations,
        seconds(&golly),
        seconds(&ours),
        format!("**{:.1}**", golly.seconds / ours.seconds),
        row.target.to_string(),
    ];
    let [lifelib, one_thread, tiles, hashlife] = others.each_ref().map(Option::as_ref);
    let ratio = |outcome: &Outcome| format!("{:.2}", outcome.seconds / ours.seconds);
    let figures = [
        lifelib.map(seconds),
        lifelib.map(ratio),
        one_thread.map(ratio),
        tiles.map(seconds),
        hashlife.map(seconds),
    ];
    cells.extend(figures.map(|figure| figure.unwrap_or("–".into())));
    cells.extend([ours.megabytes, golly.megabytes].map(|megabytes| format!("{megabytes:.0}")));
    Ok(cells)
}

/// Repeats `run` until it has stepped for a third of a second, and returns the mean time. A pattern
/// that settles or repeats cannot be lengthened by asking for more generations.
fn sustained(run: impl Fn() -> Result<Option<Outcome>>) -> Result<Option<Outcome>> {
    let (mut seconds, mut runs) = (0.0, 0.0);
    while let Some(outcome) = run()? {
        (seconds, runs) = (seconds + outcome.seconds, runs + 1.0);
        if seconds >= 1.0 / 3.0 {
            return Ok(Some(Outcome { seconds: seconds / runs, ..outcome }));
        }
    }
    Ok(None)
}

/// Times lifelib on a row. Returns `None` if the row's rule is not Life, or if `python-lifelib` is
/// not installed or fails.
fn lifelib(row: &Row, file: &Path) -> Result<Option<Outcome>> {
    if row.start.contains("--rule") || row.algorithm == TABLES {
        return Ok(None);
    }
    let script = format!(
        "import lifelib, sys; start = lifelib.load_rules('b3s23').lifetree(memory=4096, n_layers=1).load(sys.argv[1]); \
         print(flush=True); print(start[{}].population, flush=True)",
        row.generations
    );
    let run = transcript(Command::new("python3").args(["-c", &script]).arg(file), PATIENCE)
        .ok()
        .flatten();
    Ok(run.and_then(|(lines, megabytes)| {
        let [(start, _), (end, population)] = lines.last_chunk()?;
        Some(Outcome { seconds: end - start, population: population.clone(), megabytes })
    }))
}
