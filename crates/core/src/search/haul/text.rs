//! Writing and reading a haul in apgsearch's text format.
//!
//! Three tags are added to that format, and each is written only when it is needed: `@SOUP_RANGES`
//! if the soups are not simply the first ones, `@UNRESOLVED_SOUPIDS`, and `@OTHER_ROOT` before the
//! lists of each further root.

use std::{collections::HashSet, fmt, ops::Range, str::FromStr};

use super::{Haul, Root, add_sorted};
use crate::{Rule, SearchError, SoupSymmetry, format::hashsoup, search::growth::md5_of};

impl fmt::Display for Haul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, census) = (&self.roots[0], self.census());
        writeln!(f, "@VERSION lifelapse-{}", env!("CARGO_PKG_VERSION"))?;
        writeln!(f, "@MD5 {}\n@ROOT {}", md5_of(&first.name), first.name)?;
        writeln!(f, "@RULE {}\n@SYMMETRY {}", hashsoup::spelling_of(self.rule()), self.symmetry)?;
        writeln!(f, "@NUM_SOUPS {}\n@NUM_OBJECTS {}", self.soups(), self.objects)?;
        if self.roots.len() > 1 || !matches!(first.soups[..], [] | [Range { start: 0, .. }]) {
            write_ranges(first, f)?;
        }
        writeln!(f, "\n@CENSUS TABLE")?;
        census.iter().try_for_each(|(apgcode, count)| writeln!(f, "{apgcode} {count}"))?;
        for (place, root) in self.roots.iter().enumerate() {
            if place > 0 {
                writeln!(f, "\n@OTHER_ROOT {}", root.name)?;
                write_ranges(root, f)?;
            }
            writeln!(f, "\n@SAMPLE_SOUPIDS")?;
            for (apgcode, samples) in
                census.iter().filter_map(|(code, _)| root.samples.get_key_value(*code))
            {
                write_list(apgcode, samples, f)?;
            }
            if !root.unresolved.is_empty() {
                write_list("\n@UNRESOLVED_SOUPIDS", &root.unresolved, f)?;
            }
        }
        Ok(())
    }
}

fn write_ranges(root: &Root, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let ranges = root.soups.iter().map(|soups| format!("{}-{}", soups.start, soups.end - 1));
    write_list("@SOUP_RANGES", ranges, f)
}

fn write_list(
    label: &str,
    items: impl IntoIterator<Item: fmt::Display>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    f.write_str(label)?;
    items.into_iter().try_for_each(|item| write!(f, " {item}"))?;
    writeln!(f)
}

impl Haul {
    /// Reads the bytes of a haul's file. They are taken as UTF-8, unless a byte-order mark says
    /// otherwise.
    pub fn read(bytes: &[u8]) -> Result<Self, SearchError> {
        encoding_rs::UTF_8.decode(bytes).0.parse()
    }
}

impl FromStr for Haul {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Self, SearchError> {
        let (mut reader, mut line) = (Reader::default(), 1);
        let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
        for (text, number) in lines.map(|line| line.trim_start_matches('\u{feff}').trim()).zip(1..)
        {
            if !text.is_empty() {
                line = number;
                reader.read_line(text).map_err(|cause| SearchError::Syntax { line, cause })?;
            }
        }
        reader.finish().map_err(|cause| SearchError::Syntax { line, cause })
    }
}

#[derive(Default)]
struct Reader<'a> {
    /// The latest tag, which says what the lines after it are.
    section: &'a str,
    rule: Option<Rule>,
    symmetry: Option<SoupSymmetry>,
    soups: Option<u64>,
    objects: Option<u64>,
    census: std::collections::BTreeMap<String, u64>,
    roots: Vec<Root>,
    names: HashSet<&'a str>,
    has_ranges: bool,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: &'a str) -> Result<(), String> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim_start();
        if first.starts_with('@') {
            self.section = first;
            return self.read_tag(first, rest);
        }
        let is_apgcode = first.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        match self.section {
            // Lines before the first tag are ignored, because apgsearch's logs start with the key
            // that they would be uploaded under.
            "" => {}
            "@CENSUS" | "@SAMPLE_SOUPIDS" if !is_apgcode => {
                return Err(expected("an apgcode", first));
            }
            "@CENSUS" if self.census.contains_key(first) => {
                return Err(format!("{} is counted twice", shortened(first)));
            }
            "@CENSUS" => _ = self.census.insert(first.into(), number(rest)?),
            "@SAMPLE_SOUPIDS" if !self.census.contains_key(first) => {
                return Err(format!("{} has soups but no count", shortened(first)));
            }
            // When apgsearch reads its soups from standard input, each sample is a pattern and not
            // an index, so it is skipped.
            "@SAMPLE_SOUPIDS"
                if self.symmetry.is_some_and(|it| it.to_string().contains("stdin")) => {}
            "@SAMPLE_SOUPIDS" => self.root()?.add_samples(first, &numbers(rest)?),
            _ => {}
        }
        Ok(())
    }

    /// Reads a line that starts with a tag. An unknown tag is ignored, and so are the lines under
    /// it.
    fn read_tag(&mut self, tag: &str, value: &'a str) -> Result<(), String> {
        let text_of = |error: SearchError| error.to_string();
        match tag {
            "@ROOT" if !self.roots.is_empty() => {
                return Err("a second haul starts here; give each a file of its own".into());
            }
            "@ROOT" | "@OTHER_ROOT" if !self.names.insert(value) => {
                return Err(format!("the root {} comes twice", shortened(value)));
            }
            "@ROOT" | "@OTHER_ROOT" => self.roots.push(Root::new(value).map_err(text_of)?),
            "@RULE" => self.rule = Some(value.parse::<Rule>().map_err(|error| error.to_string())?),
            "@SYMMETRY" => {
                let symmetry = value.parse().ok().or(SoupSymmetry::named(value));
                self.symmetry = Some(symmetry.ok_or_else(|| expected("a symmetry", value))?);
            }
            "@NUM_SOUPS" => self.soups = Some(number(value)?),
            "@NUM_OBJECTS" => self.objects = Some(number(value)?),
            "@SOUP_RANGES" => {
                let ranges = value.split_whitespace().map(range).collect::<Result<Vec<_>, _>>()?;
                self.root()?.add_soups(ranges).map_err(|_| "these ranges overlap")?;
                self.has_ranges = true;
            }
            "@UNRESOLVED_SOUPIDS" => add_sorted(&mut self.root()?.unresolved, &numbers(value)?),
            _ => {}
        }
        Ok(())
    }

    fn root(&mut self) -> Result<&mut Root, String> {
        self.roots.last_mut().ok_or_else(|| "@ROOT must come before this".into())
    }

    fn finish(mut self) -> Result<Haul, String> {
        if self.section.is_empty() {
            return Err("this is not a haul, which has lines such as @ROOT".into());
        }
        let lacks = |tag: &str| format!("the haul ends with no {tag}");
        let first = self.roots.first_mut().ok_or_else(|| lacks("@ROOT"))?;
        let rule = self.rule.ok_or_else(|| lacks("@RULE"))?;
        let symmetry = self.symmetry.ok_or_else(|| lacks("@SYMMETRY"))?;
        let soups = self.soups.ok_or_else(|| lacks("@NUM_SOUPS"))?;
        let objects = self.objects.ok_or_else(|| lacks("@NUM_OBJECTS"))?;
        let empty = Haul::new(&first.name, rule, symmetry).map_err(|error| error.to_string())?;
        if !self.has_ranges {
            first.soups.extend((soups > 0).then_some(0..soups));
        }
        let listed: u128 = self.roots.iter().map(|root| u128::from(root.count())).sum();
        let counted: u128 = self.census.values().map(|&count| u128::from(count)).sum();
        if listed != soups.into() {
            return Err(format!(
                "the haul has {listed} soups in its ranges, but @NUM_SOUPS says {soups}"
            ));
        } else if counted != objects.into() {
            return Err(format!(
                "the haul counts {counted} objects, but @NUM_OBJECTS says {objects}; it may be cut short"
            ));
        }
        let mut haul = Haul { census: self.census, objects, soups, ..empty };
        self.roots.into_iter().for_each(|root| haul.put(root.into()));
        Ok(haul)
    }
}

fn shortened(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

fn expected(what: &str, found: &str) -> String {
    format!("expected {what}, found {}", shortened(found))
}

fn number(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| expected("a whole number", text))
}

fn numbers(text: &str) -> Result<Vec<u64>, String> {
    text.split_whitespace().map(number).collect()
}

fn range(text: &str) -> Result<Range<u64>, String> {
    let ends = text.split_once('-').and_then(|(first, last)| {
        Some(first.parse().ok()?..last.parse::<u64>().ok()?.checked_add(1)?)
    });
    ends.filter(|soups| !soups.is_empty()).ok_or_else(|| expected("a range such as 0-999", text))
}
