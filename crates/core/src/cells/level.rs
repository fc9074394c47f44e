//! Choosing the SIMD instruction set that the kernels use.

use std::{env, sync::LazyLock};

use fearless_simd::Level;

/// The best instruction set that the processor has. For tests and benchmarks, the environment
/// variable `LIFELAPSE_SIMD` can name a lower one.
pub(crate) fn chosen() -> Level {
    static LEVEL: LazyLock<Level> =
        LazyLock::new(|| at_most(&env::var("LIFELAPSE_SIMD").unwrap_or_default()));
    *LEVEL
}

fn at_most(name: &str) -> Level {
    let best = Level::new();
    match name {
        "baseline" => Level::baseline(),
        #[cfg(target_arch = "x86_64")]
        "sse4.2" => best.as_sse4_2().map_or(best, Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        "avx2" => best.as_avx2().map_or(best, Level::Avx2),
        _ => best,
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
#[test]
fn a_name_holds_the_level_back() {
    assert!(at_most("baseline").as_sse4_2().is_none());
    assert!(at_most("sse4.2").as_avx2().is_none());
    assert!(at_most("avx2").as_avx512().is_none());
    assert_eq!(at_most("avx2").as_avx2().is_some(), Level::new().as_avx2().is_some());
}
