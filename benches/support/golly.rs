//! Running Golly's `bgolly`, which speeds are measured against. `GOLLY_PATTERNS` names Golly's
//! pattern folder.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::Result;

use crate::support::{Outcome, transcript};

pub const PATIENCE: Duration = Duration::from_secs(300);

pub fn patterns() -> PathBuf {
    env::var_os("GOLLY_PATTERNS").map_or("/usr/share/golly/Patterns".into(), PathBuf::from)
}

/// Runs `bgolly` on `file`. The time is from the first population that it prints to the last, so
/// that reading the file is left out.
pub fn bgolly(algorithm: &str, generations: u64, file: &Path) -> Result<Option<Outcome>> {
    let arguments = format!("-M 4096 -b -m {generations} -i {generations}");
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-s"]).arg(patterns().join("../Rules/"));
    let run = transcript(command.args(arguments.split(' ')).arg(file), PATIENCE)?;
    Ok(run.and_then(|(lines, megabytes)| {
        let mut populations =
            lines.iter().filter_map(|(time, line)| Some((time, line.split_once(" pop ")?.1)));
        let ((start, _), (end, population)) = (populations.next()?, populations.next_back()?);
        Some(Outcome { seconds: end - start, population: population.replace(',', ""), megabytes })
    }))
}
