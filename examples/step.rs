//! Steps a pattern and prints it.
//!
//! `cargo run --no-default-features --example step -- 'b2o$2o$bo!' 10`

use std::{env, error::Error};

use lifelapse_core::{Cell, Format, Pattern};

fn main() -> Result<(), Box<dyn Error>> {
    let text = env::args().nth(1).unwrap_or("bo$2bo$3o!".into());
    let generations = env::args().nth(2).map_or(Ok(4), |count| count.parse())?;

    let later = text.parse::<Pattern>()?.snapshot.advanced(generations)?;
    println!("{} cells at generation {}", later.population(), later.generation());
    if let Some(bounds) = later.bounds() {
        for y in bounds.top..bounds.bottom {
            let symbol = |x| if later.state(Cell::new(x, y)) == 0 { '.' } else { 'O' };
            println!("{}", String::from_iter((bounds.left..bounds.right).map(symbol)));
        }
    }
    print!("{}", Pattern::from(later).to_text(Format::RLE)?);
    Ok(())
}
