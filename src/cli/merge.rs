//! `lifelapse merge`: adds hauls up.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use lifelapse_core::Haul;
use lifelapse_files::{read_haul, write_file};

use super::haul::Output;
use crate::platform;

#[derive(Args)]
pub struct Merge {
    /// Hauls of one rule and symmetry with no soup in common, from Lifelapse or apgsearch
    #[arg(value_name = "HAUL", required = true)]
    hauls: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub fn execute(self) -> Result<()> {
        self.output.check("merge")?;
        let mut sum: Option<Haul> = None;
        for path in &self.hauls {
            let haul = read_haul(path)?.with_context(|| format!("{} is empty", path.display()))?;
            match &mut sum {
                Some(sum) => {
                    sum.merge(&haul).with_context(|| format!("cannot add {}", path.display()))?
                }
                None => sum = Some(haul),
            }
        }
        let sum = sum.context("there are no hauls")?;
        platform::catch_interrupts(|| {})?;
        if let Some(path) = self.output.path() {
            write_file(path, sum.to_string().as_bytes())?;
        }
        self.output.report(&sum, None)
    }
}
