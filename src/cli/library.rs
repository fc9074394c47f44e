//! `lifelapse library`: lists the patterns that can be given by name.

use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::Args;
use lifelapse_files::library;
use lifelapse_wonders::shelf::Wonder;

use crate::platform::Storage;

#[derive(Args)]
pub struct Library {
    /// Part of a name or a category, a period such as p15, or a speed such as c/4
    query: Vec<String>,
}

impl Library {
    pub fn execute(self) -> Result<()> {
        let (query, folder) = (self.query.join(" "), Storage::of_user().library());
        let mut found = library::entries(&folder);
        found.retain(|entry| entry.matches(&query));
        if found.is_empty() {
            let wonder = Wonder::matching(&query).next();
            let hint =
                wonder.map(|it| format!("; try `lifelapse wonder {}`", it.slug)).or_else(|| {
                    library::suggestion(&query, &folder)
                        .map(|near| format!("; did you mean {near}?"))
                });
            bail!("nothing in the library matches \"{query}\"{}", hint.unwrap_or_default());
        }
        found.sort_by_key(|entry| entry.section);
        let width = found.iter().map(|entry| entry.slug.chars().count()).max().unwrap_or(0);
        let mut out = io::stdout().lock();
        for entry in found {
            let about =
                if entry.about.is_empty() { String::new() } else { format!(". {}", entry.about) };
            writeln!(out, "{:width$}  {}{about}", entry.slug, entry.facts)?;
        }
        Ok(())
    }
}
