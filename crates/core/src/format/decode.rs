//! Decoding a file's bytes as text, and explaining what the file is when it is not text.

use std::borrow::Cow;

use super::Cause;

/// The most bytes of a file that may lie outside ASCII. Decoding can triple their size, and nearly
/// all of a pattern's syntax is ASCII.
const MAX_NON_ASCII: usize = 32 << 20;

/// Whether a file is binary is judged by this many bytes at its start.
const JUDGED_BYTES: usize = 4096;

/// The ways in which a file from this crate's own writers can begin.
const OWN_STARTS: [&str; 5] = ["#CXRLE", "x = ", "[M2]", "#Life", "!"];

/// Decodes `bytes` as UTF-8, or as UTF-16 if they start with its byte-order mark. Also returns
/// whether any of them were invalid in that encoding.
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
        // A file that this crate wrote may have zero bytes in its comments or its table, and must
        // still open.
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

/// Whether so much of `text` is unreadable that an error about one place in it would be no help.
pub(super) fn is_garbled(text: &str) -> bool {
    let start = || text.chars().take(JUDGED_BYTES);
    let is_unreadable =
        |c: &char| *c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
    4 * start().filter(is_unreadable).count() > start().count()
}
