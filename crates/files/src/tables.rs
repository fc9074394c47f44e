//! Finding the table that a rule names, and keeping the player's own.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lifelapse_core::{Pattern, ReadOptions, Rule};

use crate::platform::{self, OwnFolder};

/// Where tables are looked for, after those in a pattern's own text and those that are built in.
pub struct Tables {
    folders: Vec<PathBuf>,
    own: OwnFolder,
}

impl Tables {
    /// In the player's `own` folder, and then in an installed Golly's.
    pub fn new(own: OwnFolder) -> Self {
        Self { folders: Vec::new(), own }
    }

    /// The same, but first in the folder of `file`, and then in `folders`.
    pub fn first_in(self, file: Option<&Path>, folders: &[PathBuf]) -> Self {
        let beside =
            file.and_then(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()));
        Self { folders: beside.into_iter().chain(folders.iter().cloned()).collect(), ..self }
    }

    /// With `marks`, a History or Super rule keeps its states.
    pub fn rule(&self, text: &str, marks: bool) -> Result<Rule> {
        let error = match Rule::parse_with(text, marks, None) {
            Ok(rule) => return Ok(rule),
            Err(error) => error,
        };
        let table = self.find(error.missing_table(), &error)?;
        Ok(Rule::parse_with(text, marks, Some(table))?)
    }

    pub fn pattern(&self, bytes: &[u8], options: &ReadOptions) -> Result<Pattern> {
        let (error, mut options) = match Pattern::read_with(bytes, options) {
            Ok(pattern) => return Ok(pattern),
            Err(error) => (error, *options),
        };
        options.table = Some(self.find(error.missing_table(), &error)?);
        Ok(Pattern::read_with(bytes, &options)?)
    }

    /// The table that would mend `error`, if that has a `name` for one.
    fn find<E>(&self, name: Option<&str>, error: &E) -> Result<Rule>
    where
        E: std::error::Error + Clone + Send + Sync + 'static,
    {
        let name = name.ok_or_else(|| error.clone())?;
        let golly = platform::golly_rule_folders();
        // The player's own folder has no path in a browser.
        let places = self.folders.iter().map(Some).chain([None]).chain(golly.iter().map(Some));
        let describe = |place: Option<&PathBuf>| {
            place.map_or_else(|| self.own.describe(), |it| it.display().to_string())
        };
        for place in places.clone() {
            let read = |file: &str| match place {
                Some(folder) => platform::read_input(&folder.join(file)).ok(),
                None => self.own.read(file).ok(),
            };
            if let Some((file, rule)) = Rule::find_table(name, read) {
                return rule.with_context(|| format!("{file} in {}", describe(place)));
            }
        }
        bail!(
            "{error}, and there is no {name}.rule in {} that has a table",
            Vec::from_iter(places.map(describe)).join(" or ")
        )
    }

    /// The rule in a file that holds a table and no pattern.
    pub fn alone_in(bytes: &[u8], file: &str) -> Result<Option<Rule>> {
        const SEARCHED_BYTES: usize = 1 << 16;
        if let Some((name, "table" | "tree")) = file.rsplit_once('.') {
            return Ok(Some(Rule::from_table(name, &text_of(bytes))?));
        } else if !text_of(&bytes[..bytes.len().min(SEARCHED_BYTES)]).contains("@RULE") {
            return Ok(None);
        }
        Ok(Pattern::read(bytes, None).err().and_then(|error| error.table()))
    }

    /// Stores the table of `rule`, which was read from `bytes`. An earlier one of that name is kept
    /// under another.
    pub fn keep(&self, rule: Rule, bytes: &[u8]) -> Result<()> {
        let Some(bare) = rule.table() else { return Ok(()) };
        let (file, whole) = (format!("{rule}.rule"), text_of(bytes));
        // Its comments stay, unless the text is more than a `.rule` file.
        let is_file =
            whole.trim_start().starts_with("@RULE") && Rule::from_table("", &whole) == Ok(rule);
        let text = if is_file { &whole } else { bare };
        if let Some(earlier) =
            self.own.read(&file).ok().filter(|earlier| earlier != text.as_bytes())
        {
            let mut names = (1..).map(|number| format!("{file}.earlier-{number}"));
            let free =
                names.find(|name| self.own.read(name).is_err()).context("there is no free name")?;
            self.own.write(&free, &earlier)?;
        }
        self.own.write(&file, text).map(drop)
    }

    /// The names of the player's own rules.
    pub fn own_names(&self) -> Vec<String> {
        let name = |(file, _): (String, _)| Rule::table_name_of(&file).map(Into::into);
        self.own.files().into_iter().filter_map(name).collect()
    }
}

fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
