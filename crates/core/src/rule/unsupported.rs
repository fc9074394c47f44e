//! Recognising the rules of other programs that cannot be run here, so that an error can say so.

/// Explains why `rule` cannot be run, if it is in the notation of a known but unsupported family.
/// The text must be in lower case.
pub(super) fn cause(rule: &str) -> Option<&'static str> {
    let has_counts = rule.contains(|c: char| c.is_ascii_digit())
        && (rule.contains('/') || rule.starts_with('b') && rule.contains('s'));
    let ends_with = |suffixes: &[&str]| {
        let mut parts = rule.split('/');
        has_counts && parts.any(|part| suffixes.iter().any(|suffix| part.ends_with(suffix)))
    };
    let block_list = rule.strip_prefix("ms,d").or(rule.strip_prefix('m'));
    let is_list =
        |list: &str| list.split([',', ';']).filter_map(|n| n.parse::<u8>().ok()).count() > 8;
    Some(match () {
        () if block_list.is_some_and(is_list) => {
            "Margolus rules, which step blocks of 2 × 2 cells, are not supported"
        }
        () if rule.starts_with("2pca4") => "partitioned cellular automata are not supported",
        () if rule.contains('|') => "rules that alternate between generations are not supported",
        () if ends_with(&["l", "le", "lv", "li", "lo", "lb", "lr"]) => {
            "rules of birth and survival on triangular cells are not supported"
        }
        () if ends_with(&["ht"]) => "the tripod neighbourhood on hexagons is not supported",
        () if ends_with(&["h"]) && rule.contains(['o', 'm', 'p']) && !rule.starts_with("map") => {
            "isotropic hexagonal rules, with the letters o, m and p, are not supported"
        }
        () => return None,
    })
}
