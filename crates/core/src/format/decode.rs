//! From a file's bytes to its text, or to the reason why it has none.

use std::borrow::Cow;

use super::Cause;

/// Nearly all syntax is ASCII, and decoding can triple the rest, so there is a limit on the rest.
const MAX_NON_ASCII: usize = 32 << 20;

/// Whether a file is binary is judged by this many bytes at its start.
const JUDGED_BYTES: usize = 4096;

/// How the formats that are written here begin, when they have notes or a table.
const OWN_STARTS: [&str; 5] = ["#CXRLE", "x = ", "[M2]", "#Life", "!"];

/// The text in `bytes`, and whether some of them were not valid in its encoding. That is UTF-8,
/// unless a byte-order mark says UTF-16.
pub(super) fn text_of(bytes: &[u8]) -> Result<(Cow<'_, str>, bool), Cause> {
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(JUDGED_BYTES)]).0;
    // Some programs pad a text file with zero bytes.
    let has_zeros = start.trim_end_matches('\0').contains('\0');
    // A signature is only a few bytes, which a text can start with by chance.
    let is_binary = has_zeros || start.matches(char::REPLACEMENT_CHARACTER).nth(2).is_some();
    match infer::get(bytes).filter(|kind| kind.matcher_type() != infer::MatcherType::Text) {
        _ if bytes.starts_with(b"\x93NUMPY") => return Err(Cause::NumPy),
        Some(kind) if is_binary || kind.extension() == "pdf" => {
            let name = kind.extension().to_uppercase().replace("HEIF", "HEIC");
            return Err(match kind.matcher_type() {
                infer::MatcherType::Image => Cause::OtherPicture(name),
                _ => Cause::OtherFile(name),
            });
        }
        // A pattern that was written here has whatever its comments or its table came with.
        _ if OWN_STARTS.iter().any(|own| start.starts_with(own)) => {}
        _ if has_zeros => return Err(Cause::NotText),
        _ => {}
    }
    if bytes.len() > MAX_NON_ASCII
        && bytes.iter().filter(|byte| !byte.is_ascii()).count() > MAX_NON_ASCII
    {
        return Err(Cause::NoPattern);
    }
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    Ok((text, has_errors))
}

/// Whether so much of `text` is unreadable that a fault at one place in it would say nothing.
pub(super) fn is_garbled(text: &str) -> bool {
    let start = || text.chars().take(JUDGED_BYTES);
    let is_unreadable =
        |c: &char| *c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
    4 * start().filter(is_unreadable).count() > start().count()
}
