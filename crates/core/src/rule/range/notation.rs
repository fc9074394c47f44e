//! The three ways to write a longer-range rule: MCell's `R5,C0,M1,S34..58,B34..45,NM`, Kellie
//! Evans's `5,34,45,34,58`, and HROT's `R2,C2,S4-7,9,B4,NB`.

use std::{fmt, ops::RangeInclusive};

const MALFORMED: &str =
    "a longer-range rule is written as R5,C0,M1,S34..58,B34..45,NM or R2,C2,S4-7,9,B4";

/// The most ranges in a list of counts. Each one is tested for every cell, so a long list is slow.
const MAX_RANGES: usize = 1000;

/// A longer-range rule as its text gives it, before the values are checked against each other.
pub(super) struct Written {
    pub range: i64,
    pub states: u16,
    /// Whether a cell counts itself. It is `None` in HROT's notation, where a cell never does.
    pub middle: Option<bool>,
    pub survival: Vec<RangeInclusive<i64>>,
    pub birth: Vec<RangeInclusive<i64>>,
    /// The text that follows the `N`, which names or lists the neighbourhood.
    pub neighbourhood: String,
}

impl Written {
    /// Parses any of the three notations. `text` must be in upper case.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        if let [range, born_from, born_to, from, to] = text.split(',').collect::<Vec<_>>()[..]
            && range.starts_with(|c: char| c.is_ascii_digit())
        {
            return Self::parse(&format!("R{range},C0,M1,S{from}..{to},B{born_from}..{born_to}"));
        }
        let (text, neighbourhood) = text.split_once(",N").unwrap_or((text, "M"));
        let (text, birth) = text.split_once(",B").ok_or(MALFORMED)?;
        let (text, survival) = text.split_once(",S").ok_or(MALFORMED)?;
        let (text, middle) = match text.split_once(",M") {
            Some((text, middle @ ("0" | "1"))) => (text, Some(middle == "1")),
            _ => (text, None),
        };
        let (range, states) = text.split_once(",C").ok_or(MALFORMED)?;
        let (survival, birth) = (parse_counts(survival)?, parse_counts(birth)?);
        if middle.is_some() && (survival.len(), birth.len()) != (1, 1) {
            return Err("with M, survival and birth are one range each, as in S34..58");
        }
        Ok(Self {
            range: number(range.strip_prefix('R').ok_or(MALFORMED)?)?,
            states: number(states)?.max(2).try_into().unwrap_or(u16::MAX),
            middle,
            survival,
            birth,
            neighbourhood: neighbourhood.into(),
        })
    }
}

fn number(text: &str) -> Result<i64, &'static str> {
    text.parse::<u32>().map(i64::from).map_err(|_| MALFORMED)
}

/// Parses a list of counts such as `4-7,9` into sorted ranges, merging those that touch or overlap.
fn parse_counts(text: &str) -> Result<Vec<RangeInclusive<i64>>, &'static str> {
    let range = |text: &str| {
        let (from, to) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
        Some([number(from)?, number(to)?])
            .filter(|[from, to]| from <= to)
            .ok_or("a range of counts goes from the lower to the higher")
    };
    let listed = text.split(',').filter(|text| !text.is_empty()).map(range);
    let mut listed = listed.collect::<Result<Vec<_>, _>>()?;
    listed.sort_unstable();
    let mut ranges: Vec<RangeInclusive<i64>> = Vec::new();
    for [from, to] in listed {
        let before = ranges.pop_if(|last| last.end() + 1 >= from);
        ranges.push(before.map_or(from..=to, |before| *before.start()..=to.max(*before.end())));
    }
    if ranges.len() > MAX_RANGES { Err("a list has at most 1,000 ranges") } else { Ok(ranges) }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |range: &RangeInclusive<i64>| match (range.start(), range.end()) {
            (from, to) if self.middle.is_some() => format!("{from}..{to}"),
            (from, to) if from == to => from.to_string(),
            (from, to) => format!("{from}-{to}"),
        };
        let [survival, birth] = [&self.survival, &self.birth]
            .map(|list| list.iter().map(range).collect::<Vec<_>>().join(","));
        write!(f, "R{},C{}", self.range, if self.states == 2 { 0 } else { self.states })?;
        self.middle.iter().try_for_each(|&middle| write!(f, ",M{}", u8::from(middle)))?;
        write!(f, ",S{survival},B{birth}")?;
        let is_plain = self.middle.is_none() && self.neighbourhood == "M";
        if is_plain { Ok(()) } else { write!(f, ",N{}", self.neighbourhood) }
    }
}
