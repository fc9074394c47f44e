//! Splitting a `.rule` file into its sections.

use std::collections::HashSet;

use super::Line;
use crate::lines::lines;

#[derive(Default)]
pub(super) struct Sections<'a> {
    pub name: Option<&'a str>,
    /// The lines of the `@TABLE` or `@TREE` section, whichever comes first.
    pub definition: Vec<Line<'a>>,
    pub is_tree: bool,
    pub colours: Vec<Line<'a>>,
    pub names: Vec<Line<'a>>,
}

impl<'a> Sections<'a> {
    /// Splits `text` into sections. As in Golly, unknown sections are ignored, and so is any
    /// section of a kind that has been seen before.
    pub fn of(text: &'a str, first_line: usize) -> Self {
        let trimmed =
            |line: &'a str| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let lines = lines(text).map(trimmed);
        let (mut sections, mut seen) = (Self::default(), HashSet::new());
        // The old `.table` and `.tree` files have no headings.
        let has_headings = lines.clone().any(|line| line.starts_with('@'));
        let mut current = if has_headings { "" } else { "TABLE" };
        for (number, line) in (first_line..).zip(lines) {
            if let Some(heading) = line.strip_prefix('@') {
                let (word, rest) = heading.split_once(char::is_whitespace).unwrap_or((heading, ""));
                let word = if word == "TREE" { "TABLE" } else { word };
                current = if seen.insert(word) { word } else { "" };
                if current == "RULE" {
                    sections.name = Some(rest.trim());
                }
                continue;
            }
            let section = match current {
                "TABLE" => &mut sections.definition,
                "COLORS" => &mut sections.colours,
                "NAMES" => &mut sections.names,
                _ => continue,
            };
            // Besides comments, anything from `@RULE` on is cut off, since that word would end the
            // table when it is saved in a pattern's file.
            let line = line
                .split('#')
                .flat_map(|line| line.split("@RULE"))
                .next()
                .unwrap_or(line)
                .trim_end();
            section.extend((!line.is_empty()).then_some((number, line)));
        }
        sections.is_tree =
            sections.definition.first().is_some_and(|line| line.1.starts_with("num_"));
        // Prose may follow the last section of a file that was copied from a post.
        for section in [&mut sections.colours, &mut sections.names] {
            section.retain(|line| line.1.starts_with(|c: char| c.is_ascii_digit()));
        }
        sections
    }

    /// Writes a `.rule` file that holds only these sections.
    pub fn to_text(&self, name: &str) -> String {
        let heading = if self.is_tree { "@TREE" } else { "@TABLE" };
        let parts =
            [(heading, &self.definition), ("@COLORS", &self.colours), ("@NAMES", &self.names)];
        let mut text = format!("@RULE {name}\n");
        for (heading, lines) in parts.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            let lines = lines.iter().map(|line| line.1);
            text.extend([heading].into_iter().chain(lines).flat_map(|line| [line, "\n"]));
        }
        // When the table is saved in a pattern's file, `@END` keeps its last line from being taken
        // for prose.
        text + "@END\n"
    }
}
