//! Finding the table that a rule names, and storing the player's own tables.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lifelapse_core::{Pattern, ReadOptions, Rule};

use crate::OwnFolder;
#[cfg(not(target_family = "wasm"))]
use crate::disk::golly_rule_folders;

/// The folders that are searched for a rule's table. A table that is built in, or is included in
/// the pattern's own text, takes precedence over them.
#[derive(Debug)]
pub struct Tables {
    folders: Vec<PathBuf>,
    own: OwnFolder,
}

impl Tables {
    /// Searches the player's `own` folder of rules, and then those of an installed Golly.
    pub fn new(own: OwnFolder) -> Self {
        Self { folders: Vec::new(), own }
    }

    /// Makes the search start with the folder that holds `file`, and then `folders`.
    pub fn first_in(self, file: Option<&Path>, folders: &[PathBuf]) -> Self {
        let beside =
            file.and_then(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()));
        Self { folders: beside.into_iter().chain(folders.iter().cloned()).collect(), ..self }
    }

    /// Parses a rule, and searches for its table if it names one. With `marks`, a History or Super
    /// rule keeps its extra states.
    pub fn rule(&self, text: &str, marks: bool) -> Result<Rule> {
        let error = match Rule::parse_with(text, marks, None) {
            Ok(rule) => return Ok(rule),
            Err(error) => error,
        };
        let table = self.find(error.missing_table(), &error)?;
        Ok(Rule::parse_with(text, marks, Some(table))?)
    }

    /// Reads a pattern from `bytes`, and searches for its rule's table if it needs one.
    pub fn pattern(&self, bytes: &[u8], options: &ReadOptions) -> Result<Pattern> {
        let (error, mut options) = match Pattern::read_with(bytes, options) {
            Ok(pattern) => return Ok(pattern),
            Err(error) => (error, *options),
        };
        options.table = Some(self.find(error.missing_table(), &error)?);
        Ok(Pattern::read_with(bytes, &options)?)
    }

    /// Searches for the table called `name`, whose absence caused `error`. If there is no name, the
    /// error has another cause and is returned as it is.
    fn find<E>(&self, name: Option<&str>, error: &E) -> Result<Rule>
    where
        E: std::error::Error + Clone + Send + Sync + 'static,
    {
        let name = name.ok_or_else(|| error.clone())?;
        let others = |folders: Vec<PathBuf>| folders.into_iter().map(|path| self.own.at(path));
        let first = others(self.folders.clone()).chain([self.own.clone()]);
        let places = Vec::from_iter(first.chain(others(golly_rule_folders())));
        for place in &places {
            if let Some((file, rule)) = Rule::find_table(name, |file| place.read(file).ok()) {
                return rule.with_context(|| format!("{file} in {}", place.describe()));
            }
        }
        let places = Vec::from_iter(places.iter().map(OwnFolder::describe)).join(" or ");
        bail!("{error}, and there is no {name}.rule in {places} that has a table")
    }

    /// Returns the rule that a file defines, if the file holds a table and no pattern. `file` is
    /// its name.
    pub fn alone_in(bytes: &[u8], file: &str) -> Result<Option<Rule>> {
        const SEARCHED_BYTES: usize = 1 << 16;
        if let Some((name, "table" | "tree")) = file.rsplit_once('.') {
            return Ok(Some(Rule::from_table(name, &text_of(bytes))?));
        } else if !text_of(&bytes[..bytes.len().min(SEARCHED_BYTES)]).contains("@RULE") {
            return Ok(None);
        }
        Ok(Pattern::read(bytes, None).err().and_then(|error| error.table()))
    }

    /// Stores the table of `rule`, which was read from `bytes`, in the player's own folder. A
    /// different table that already has its name is first copied to a numbered name.
    pub fn keep(&self, rule: Rule, bytes: &[u8]) -> Result<()> {
        let Some(bare) = rule.table() else { return Ok(()) };
        let (file, whole) = (format!("{rule}.rule"), text_of(bytes));
        // A plain `.rule` file is stored whole, to keep its comments. Of any other text, only the
        // table is stored.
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

    /// Returns the names of the rules in the player's own folder.
    pub fn own_names(&self) -> Vec<String> {
        let name = |(file, _): (String, _)| Rule::table_name_of(&file).map(Into::into);
        self.own.files().into_iter().filter_map(name).collect()
    }
}

fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A page cannot look for an installed Golly.
#[cfg(target_family = "wasm")]
fn golly_rule_folders() -> Vec<PathBuf> {
    Vec::new()
}
