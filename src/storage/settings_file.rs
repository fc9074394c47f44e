//! The settings as a TOML file, which people edit too.

use anyhow::{Result, bail, ensure};
use toml_edit::{DocumentMut, Table, de::from_document, ser::to_document};

use super::{
    is_damage, set_aside,
    versioned::{self, FORMAT, LaterFormat},
};
use crate::{
    platform::{Item, Storage},
    settings::Settings,
};

const HEADING: &str = "# Lifelapse's settings. A missing key takes its default.\n";

/// A warning names at most this many faults, so that the first ones are not crowded out.
const MAX_NAMED: usize = 8;

/// A longer file that is not TOML is taken for damaged, rather than read line by line.
const MAX_REPAIRED_BYTES: usize = 16 << 10;

/// Reads the settings. Each good value in the file is used, and the rest take their defaults.
pub fn load(storage: &Storage, warnings: &mut Vec<String>) -> Settings {
    let mut faults = Vec::new();
    let file = read(storage, &mut faults).unwrap_or_else(|cause| {
        warnings.push(match is_damage(&cause) {
            true => set_aside(storage, Item::Settings, "The settings", &cause),
            false => format!(
                "The settings could not be read: {cause:#}; {} was left as it is.",
                storage.describe(Item::Settings)
            ),
        });
        None
    });
    let settings = file.map_or_else(Settings::default, |file| interpret(&file, &mut faults));
    if faults.len() > MAX_NAMED {
        let more = faults.drain(MAX_NAMED..).count();
        faults.push(format!("and {more} more"));
    }
    if !faults.is_empty() {
        warnings.push(format!(
            "Part of {} was passed over: {}.",
            storage.describe(Item::Settings),
            faults.join("; ")
        ));
    }
    settings
}

/// Parses the text of a settings file. Each good value is used, and the rest take their defaults.
pub fn parse(text: &str) -> Result<Settings> {
    let file = repaired(text, &mut Vec::new())?;
    Ok(interpret(&file, &mut Vec::new()))
}

fn read(storage: &Storage, faults: &mut Vec<String>) -> Result<Option<DocumentMut>> {
    storage.read(Item::Settings)?.map(|text| repaired(&text, faults)).transpose()
}

/// Parses the file, after turning each line that is not a `key = value` into a comment.
fn repaired(text: &str, faults: &mut Vec<String>) -> Result<DocumentMut> {
    // A section heading counts as a fault, because it would hide the keys below it.
    let parse = |text: &str| {
        let file = versioned::parse(text)?;
        ensure!(file.iter().all(|(_, item)| item.is_value()), "the settings have no sections");
        Ok(file)
    };
    match parse(text) {
        Err(cause)
            if is_damage(&cause) && text.len() <= MAX_REPAIRED_BYTES && !text.contains('\0') => {}
        whole => return whole,
    }
    let mut repaired = String::new();
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split_terminator(['\n', '\r'])) {
        let longer = format!("{repaired}{line}\n");
        repaired = match parse(&longer) {
            Ok(_) => longer,
            Err(cause) if cause.is::<LaterFormat>() => return Err(cause),
            Err(_) => {
                let line = line.replace(char::is_control, " ");
                faults.push(format!("line {number}, “{:.40}”, is not understood", line.trim()));
                format!("{repaired}# {line}\n")
            }
        };
    }
    parse(&repaired)
}

fn interpret(file: &Table, faults: &mut Vec<String>) -> Settings {
    let known = to_document(&Settings::default()).unwrap_or_default();
    let mut good = DocumentMut::new();
    let mut settings = from_document(good.clone()).unwrap_or_default();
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
    settings
}

/// Writes what differs between `old` and `new`. Comments stay, as do changes made meanwhile by hand
/// or in another window. Returns a warning if the file had to be set aside.
pub fn save(storage: &Storage, old: &Settings, new: &Settings) -> Result<Option<String>> {
    let (file, warning) = match read(storage, &mut Vec::new()) {
        Ok(file) => (file, None),
        Err(cause) if !is_damage(&cause) => return Err(cause),
        Err(cause) => (None, Some(set_aside(storage, Item::Settings, "The settings", &cause))),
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
