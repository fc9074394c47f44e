//! Finding the words of a script among a pattern's comments.

/// The sections of a script, and what else the comments hold.
#[derive(Default)]
pub(super) struct Sections<'a> {
    /// The words between `[[` and `]]`. A quoted text is one word, with its quotes.
    pub words: Vec<&'a str>,
    /// The lines of those sections, with their brackets.
    pub script: Vec<String>,
    /// The lines of the comments without the sections.
    pub prose: Vec<String>,
}

impl<'a> Sections<'a> {
    /// Splits `text` into the script and the prose. A `[[` that is never closed is prose.
    pub fn of(mut text: &'a str) -> Self {
        let (mut sections, mut searched) = (Self::default(), 0);
        while let Some((start, word)) = next_word(text, searched) {
            searched = start + word.len();
            if word != "[[" {
                continue;
            }
            let Some((words, end)) = section(text, searched) else { break };
            sections.words.extend(words);
            sections.script.extend(text[start..end].lines().map(Into::into));
            sections.add_prose(text[..start].trim_end_matches(is_blank));
            let rest = text[end..].trim_start_matches(is_blank);
            (text, searched) = (rest.strip_prefix('\n').unwrap_or(rest), 0);
        }
        sections.add_prose(text);
        sections
    }

    fn add_prose(&mut self, text: &str) {
        self.prose.extend(text.lines().map(Into::into));
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() && character != '\n'
}

/// The next word of `text` from the byte `from`, with the byte at which it starts.
fn next_word(text: &str, from: usize) -> Option<(usize, &str)> {
    let rest = text[from..].trim_start();
    Some((text.len() - rest.len(), rest.split_whitespace().next()?))
}

/// The words of the section that goes on from the byte `from`, and the byte after its `]]`.
fn section(text: &str, mut from: usize) -> Option<(Vec<&str>, usize)> {
    let mut words = Vec::new();
    loop {
        let (start, word) = next_word(text, from)?;
        let word = if word.starts_with('"') { quoted(&text[start..])? } else { word };
        from = start + word.len();
        if word == "]]" {
            return Some((words, from));
        }
        words.push(word);
    }
}

/// The quoted text that `text` starts with. It ends at a quote that ends a word and is not escaped.
fn quoted(text: &str) -> Option<&str> {
    let mut characters = text.char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '"' if text[index + 1..].chars().next().is_none_or(char::is_whitespace) => {
                return Some(&text[..=index]);
            }
            _ => {}
        }
    }
    None
}

/// The text that a quoted word stands for, or `None` if the word is not quoted.
pub(super) fn unquoted(word: &str) -> Option<String> {
    let inside = word.strip_prefix('"')?.strip_suffix('"')?.replace(char::is_control, " ");
    let plain = |part: &str| part.replace("\\n", "\n").replace("\\\"", "\"");
    Some(Vec::from_iter(inside.split("\\\\").map(plain)).join("\\"))
}

/// Quotes `text`, so that nothing in it can be read as a command.
pub(super) fn quote(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    format!("\"{}\"", escaped.replace(char::is_control, " "))
}

/// The finite number that `word` is, which may be written as a fraction such as `1/4`.
pub(super) fn number(word: &str) -> Option<f64> {
    let (above, below) = word.split_once('/').unwrap_or((word, "1"));
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|it| it.is_finite())
}
