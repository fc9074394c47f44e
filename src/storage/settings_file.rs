//! The settings as a TOML file, which people edit too.

use anyhow::{Result, bail};
use toml_edit::{DocumentMut, Table, de::from_document, ser::to_document};

use super::{
    set_aside,
    versioned::{self, FORMAT},
};
use crate::{
    platform::{Item, Storage},
    settings::Settings,
};

const HEADING: &str = "# Lifelapse's settings. A missing key takes its default.\n";

/// More faults than this would crowd out the first ones.
const MAX_NAMED: usize = 8;

/// Each good value in the file, and the defaults for the rest.
pub fn load(storage: &Storage, warnings: &mut Vec<String>) -> Settings {
    let file = read(storage).unwrap_or_else(|cause| {
        warnings.push(set_aside(storage, Item::Settings, &cause));
        None
    });
    let (settings, mut faults) = interpret(&file.unwrap_or_default());
    if faults.len() > MAX_NAMED {
        let more = faults.drain(MAX_NAMED..).count();
        faults.push(format!("and {more} more"));
    }
    if !faults.is_empty() {
        warnings.push(format!(
            "Passed over in {}: {}.",
            storage.describe(Item::Settings),
            faults.join("; ")
        ));
    }
    settings
}

fn read(storage: &Storage) -> Result<Option<DocumentMut>> {
    storage.read(Item::Settings)?.as_deref().map(versioned::parse).transpose()
}

fn interpret(file: &Table) -> (Settings, Vec<String>) {
    let known = to_document(&Settings::default()).unwrap_or_default();
    let (mut settings, mut good, mut faults) =
        (Settings::default(), DocumentMut::new(), Vec::new());
    for (key, value) in file.iter().filter(|&(key, _)| key != "format") {
        let mut trial = good.clone();
        trial.insert(key, value.clone());
        let tried =
            from_document::<Settings>(trial.clone()).map_err(|error| error.message().to_owned());
        match tried.and_then(|tried| tried.check().map(|()| tried)) {
            _ if !known.contains_key(key) => faults.push(format!("{key:.40} is not a setting")),
            Ok(tried) => (settings, good) = (tried, trial),
            Err(cause) => faults.push(format!("{key} has a bad value ({cause:.120})")),
        }
    }
    (settings, faults)
}

/// Writes what differs between `old` and `new`. Comments stay, as do changes made meanwhile by hand
/// or in another window. Returns a warning if the file had to be set aside.
pub fn save(storage: &Storage, old: &Settings, new: &Settings) -> Result<Option<String>> {
    let (file, warning) = match read(storage) {
        Ok(file) => (file, None),
        Err(cause) => (None, Some(set_aside(storage, Item::Settings, &cause))),
    };
    if warning.is_some() && storage.holds(Item::Settings) {
        bail!("{} cannot be read or set aside", storage.describe(Item::Settings));
    }
    let mut file = file.map_or_else(|| format!("{HEADING}format = {FORMAT}\n").parse(), Ok)?;
    file.entry("format").or_insert(toml_edit::value(FORMAT));
    let (old, new) = (to_document(old)?, to_document(new)?);
    for (key, value) in new.iter() {
        let Some(mut value) = value.as_value().cloned() else { continue };
        let is_changed = old
            .get(key)
            .and_then(|old| old.as_value())
            .is_none_or(|old| old.to_string() != value.to_string());
        if is_changed || !file.contains_key(key) {
            if let Some(written) = file.get(key).and_then(|written| written.as_value()) {
                *value.decor_mut() = written.decor().clone();
            }
            file[key] = value.into();
        }
    }
    storage.write(Item::Settings, &file.to_string())?;
    Ok(warning)
}
