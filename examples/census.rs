//! Runs a famous pattern until it settles, and counts what it leaves.
//!
//! `cargo run --no-default-features --example census -- acorn`

use std::{env, error::Error};

use lifelapse_core::{Analysis, Options, library};

fn main() -> Result<(), Box<dyn Error>> {
    let name = env::args().nth(1).unwrap_or("R-pentomino".into());
    let start =
        library::named(&name).ok_or("the library has no such pattern")?.pattern(None)?.snapshot;

    let rule = start.rule();
    let identity = Analysis::new(start, Options::default()).with_census()?.finish()?;
    println!("{:?}", identity.kind);
    for species in identity.census.ok_or("it was not seen to settle")?.species {
        let code = species.apgcode.as_deref().unwrap_or("other");
        println!("{:>4} {}", species.places.len(), library::name_of(code, rule).unwrap_or(code));
    }
    Ok(())
}
