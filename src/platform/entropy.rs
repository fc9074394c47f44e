//! Random choices that come from the system's entropy, which the crates never use.

use rand::RngExt;

/// Returns a random seed for a soup that is short enough to read aloud.
pub fn new_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// Returns a random root for a soup search, in the form that apgsearch uses.
pub fn random_root() -> String {
    let letters = rand::rng().sample_iter(rand::distr::Alphanumeric).take(12);
    "k_".chars().chain(letters.map(char::from)).collect()
}
