//! Splitting a text into lines, whichever line endings it was saved with.

/// Returns the lines of `text`, each of which may end in LF, CRLF or CR.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || take_line(&mut text))
}

/// Removes the first line from `text` and returns it without its line ending.
pub(crate) fn take_line<'a>(text: &mut &'a str) -> Option<&'a str> {
    if text.is_empty() {
        return None;
    }
    let (line, rest) =
        text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
    // A program that writes CRLF in text mode on Windows doubles the CR.
    *text = rest
        .strip_prefix("\r\n")
        .or_else(|| rest.strip_prefix("\r\r\n"))
        .or(rest.get(1..))
        .unwrap_or(rest);
    Some(line)
}
