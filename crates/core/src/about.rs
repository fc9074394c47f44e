//! Where a board's pattern came from. The game saves this with the board.

use crate::{Pattern, Snapshot, soup_spec::SoupSpec};

/// A title is cut off after this many characters.
const MAX_TITLE: usize = 80;

/// A pattern's name and credits, or the soup that it began as.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct About {
    /// The pattern's name, from its file or from the player.
    pub name: Option<String>,
    /// Who found or built the pattern.
    pub author: Option<String>,
    /// Free text about the pattern, one entry for each line.
    pub comments: Vec<String>,
    /// How to generate the pattern again, if it began as a soup.
    pub soup: Option<SoupSpec>,
}

impl About {
    /// Takes the name, author and comments that were read with `pattern`.
    pub fn of(pattern: &Pattern) -> Self {
        let Pattern { name, author, comments, .. } = pattern.clone();
        Self { name, author, comments, soup: None }
    }

    /// Takes the name, author and comments from the first bytes of a pattern's file, and reads none of
    /// its cells.
    pub fn at_start_of(head: &[u8]) -> Self {
        Self::of(&Pattern::notes_at_start_of(head))
    }

    /// Describes a board that began as the soup `spec`.
    pub fn of_soup(spec: SoupSpec) -> Self {
        let comments = vec![format!("Began as {}.", spec.in_words())];
        Self { comments, soup: Some(spec), ..Self::default() }
    }

    /// Returns whether there is no name, author or comment to show.
    pub fn is_empty(&self) -> bool {
        self.name.is_none() && self.author.is_none() && self.comments.is_empty()
    }

    /// Returns one short line that names the pattern: its name, or else its soup's seed.
    pub fn title(&self) -> Option<String> {
        let line = |name: &String| format!("{name:.MAX_TITLE$}").replace(char::is_control, " ");
        self.name.as_ref().map(line).or(self.soup.map(|soup| format!("Soup {}", soup.seed)))
    }

    /// Replaces the name and the comments with text that the player has typed.
    pub fn describe(&mut self, name: &str, comments: &str) {
        self.name = Some(name.replace(char::is_control, " ").trim().into())
            .filter(|name: &String| !name.is_empty());
        self.comments = comments.trim_end().lines().map(Into::into).collect();
    }

    /// Returns `snapshot` as a pattern that has this name, author and comments.
    pub fn describing(&self, snapshot: Snapshot) -> Pattern {
        let mut pattern = Pattern::from(snapshot);
        Self { name: pattern.name, author: pattern.author, comments: pattern.comments, .. } =
            self.clone();
        pattern
    }
}
