//! apgsearch's names for growing patterns, which are made from the population in each generation.

use md5::{Digest, Md5};

pub const EXPLOSIVE: &str = "zz_EXPLOSIVE";

pub fn md5_of(text: &str) -> String {
    Md5::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The name of linear growth, such as `yl144_1_16_afb5…`. `populations` must end with at least
/// three spans of `period` generations over which the gain repeats.
pub fn linear_name(populations: &[u64], period: usize) -> Option<String> {
    let populations = populations.get(populations.len().checked_sub(3 * period)?..)?;
    let gains = |span: usize| {
        let pairs = populations.iter().zip(&populations[span..]).take(period);
        pairs.map(|(&before, &after)| after.wrapping_sub(before) as i32)
    };
    let whole: Vec<_> = gains(period).collect();
    let repeats =
        |&span: &usize| period.is_multiple_of(span) && whole[span..] == whole[..period - span];
    let span = (1..=period).find(repeats)?;
    // The sums wrap at 32 bits, as apgsearch's do, so that the names agree.
    let [sum, squares, cubes] = [1, 2, 3]
        .map(|power| gains(span).map(|gain| gain.wrapping_pow(power)).fold(0, i32::wrapping_add));
    Some(format!("yl{period}_{span}_{sum}_{}", md5_of(&format!("{squares}#{cubes}"))))
}

/// The name of irregular growth, chosen by the power of time that the running total of
/// `populations` follows. It is `None` if the population does not keep rising.
pub fn irregular_name(populations: &[u64]) -> Option<&'static str> {
    let length = populations.len();
    let peak = |end: usize| populations[..end].iter().copied().max().unwrap_or(0);
    let keeps_rising =
        [length, length / 4].into_iter().all(|end| 2 * peak(end) > 3 * peak(end / 4));
    let total = |end: usize| populations[..end].iter().sum::<u64>() as f64;
    let power = (total(length) / total(length / 8)).log2() / 3.0;
    keeps_rising.then_some(match power {
        ..1.65 => "zz_REPLICATOR",
        ..2.1 => "zz_LINEAR",
        ..2.9 => EXPLOSIVE,
        _ => "zz_QUADRATIC",
    })
}

/// Whether, in the second half of `populations`, one is less than two thirds of an earlier one.
pub fn collapses(populations: &[u64]) -> bool {
    let mut peak = 0;
    populations[populations.len() / 2..].iter().any(|&population| {
        peak = population.max(peak);
        3 * population < 2 * peak
    })
}
