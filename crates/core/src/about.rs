//! Where a run's pattern came from. It is saved with the board.

use lifelapse_core::{Pattern, Snapshot};

use super::soup_spec::SoupSpec;

/// In characters.
const MAX_TITLE: usize = 80;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    pub soup: Option<SoupSpec>,
}

impl About {
    pub fn of(pattern: &Pattern) -> Self {
        let Pattern { name, author, comments, .. } = pattern.clone();
        Self { name, author, comments, soup: None }
    }

    pub fn of_soup(spec: SoupSpec) -> Self {
        Self { comments: vec![format!("Began as {spec}")], soup: Some(spec), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.name.is_none() && self.author.is_none() && self.comments.is_empty()
    }

    /// One short line that names the pattern, if anything does.
    pub fn title(&self) -> Option<String> {
        let line = |name: &String| format!("{name:.MAX_TITLE$}").replace(char::is_control, " ");
        self.name.as_ref().map(line).or(self.soup.map(|soup| format!("Soup {}", soup.seed)))
    }

    /// From what the player has typed.
    pub fn describe(&mut self, name: &str, comments: &str) {
        self.name = Some(name.replace(char::is_control, " ").trim().into())
            .filter(|name: &String| !name.is_empty());
        self.comments = comments.trim_end().lines().map(Into::into).collect();
    }

    pub fn describing(&self, snapshot: Snapshot) -> Pattern {
        let mut pattern = Pattern::from(snapshot);
        Self { name: pattern.name, author: pattern.author, comments: pattern.comments, .. } =
            self.clone();
        pattern
    }
}
