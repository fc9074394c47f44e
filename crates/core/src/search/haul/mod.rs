//! The haul, which is the result of a search: a census of what its soups left.

mod text;

use std::{cmp::Reverse, collections::BTreeMap, ops::Range, sync::Arc};

use super::{SearchError, tally::Batch};
use crate::{
    Grid, Rule, SoupSymmetry,
    format::hashsoup,
    rule::{Family, LifeLike},
};

/// How many soups are listed for each kind of object.
pub const MAX_SAMPLES: usize = 10;

const MAX_ROOT_CHARACTERS: usize = 200;

/// A census of the objects that some soups of one rule and symmetry left. It prints and parses as
/// apgsearch's text format.
///
/// Each soup's seed is a text, called its *root*, followed by the soup's index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Haul {
    pub(super) rule: LifeLike,
    symmetry: SoupSymmetry,
    census: BTreeMap<String, u64>,
    /// The sum of the counts in `census`.
    objects: u64,
    /// The number of soups, over all the roots.
    soups: u64,
    /// There is one root, unless hauls with different roots were merged. Clones of the haul share
    /// them, so that merging thousands of hauls one by one stays quick.
    roots: Vec<Arc<Root>>,
    /// The index in `roots` of each root, by its name.
    places: BTreeMap<Arc<str>, usize>,
}

/// The part of a haul that refers to one root's soups by their indices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Root {
    name: String,
    /// The ranges of soups that have been searched, sorted and with a gap between each two.
    soups: Vec<Range<u64>>,
    /// For each apgcode, the first soups that left that object.
    samples: BTreeMap<String, Vec<u64>>,
    unresolved: Vec<u64>,
}

impl Root {
    fn new(name: &str) -> Result<Self, SearchError> {
        let is_plain = (1..=MAX_ROOT_CHARACTERS).contains(&name.chars().count())
            && name == name.trim()
            // A different root would give different soups, so one that lost a letter in decoding is
            // refused.
            && !name.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER);
        is_plain.then(|| Self { name: name.into(), ..Self::default() }).ok_or(SearchError::Root)
    }

    fn count(&self) -> u64 {
        self.soups.iter().map(|soups| soups.end - soups.start).sum()
    }

    fn add_soups(
        &mut self,
        soups: impl IntoIterator<Item = Range<u64>>,
    ) -> Result<(), SearchError> {
        self.soups.extend(soups.into_iter().filter(|soups| !soups.is_empty()));
        self.soups.sort_by_key(|soups| soups.start);
        if let Some([one, other]) =
            self.soups.array_windows().find(|[one, other]| other.start < one.end)
        {
            let (first, last) = (other.start, one.end.min(other.end) - 1);
            return Err(SearchError::Overlap { root: self.name.clone(), first, last });
        }
        self.soups.dedup_by(|later, earlier| {
            let do_adjoin = earlier.end == later.start;
            earlier.end = if do_adjoin { later.end } else { earlier.end };
            do_adjoin
        });
        Ok(())
    }

    /// Fails if `longer` shares soups with this root under other indices. That can happen when its
    /// name is this one's followed by digits: soup 10 of `k_run11` is soup 110 of `k_run1`.
    fn ensure_apart_from(&self, longer: &Self) -> Result<(), SearchError> {
        let digits =
            longer.name.strip_prefix(&self.name).filter(|rest| !rest.starts_with(['0', '+']));
        let Some(prefix) = digits.and_then(|digits| digits.parse::<u64>().ok()) else {
            return Ok(());
        };
        for power in (1..20).map(|places| 10_u64.pow(places)) {
            let (Some(base), least) =
                (prefix.checked_mul(power), if power == 10 { 0 } else { power / 10 })
            else {
                break;
            };
            for theirs in &longer.soups {
                let [start, end] = [theirs.start.max(least), theirs.end.min(power)]
                    .map(|index| base.saturating_add(index));
                let after = self.soups.partition_point(|ours| ours.end <= start);
                if let Some(ours) = self.soups.get(after).filter(|ours| ours.start.max(start) < end)
                {
                    let (first, last) = (ours.start.max(start), ours.end.min(end) - 1);
                    return Err(SearchError::Overlap { root: self.name.clone(), first, last });
                }
            }
        }
        Ok(())
    }

    fn add_samples(&mut self, apgcode: &str, soups: &[u64]) {
        let samples = self.samples.entry(apgcode.into()).or_default();
        add_sorted(samples, soups);
        samples.truncate(MAX_SAMPLES);
    }
}

fn add_sorted(list: &mut Vec<u64>, more: &[u64]) {
    if !more.is_empty() {
        list.extend(more);
        list.sort();
        list.dedup();
    }
}

impl Haul {
    /// Creates a haul with no soups yet. The rule must have two states, square cells, a 3 × 3
    /// neighbourhood and no edges.
    pub fn new(root: &str, rule: Rule, symmetry: SoupSymmetry) -> Result<Self, SearchError> {
        let searchable = rule.two_state_square().filter(|_| rule.grid() == Grid::INFINITE);
        let rule = searchable.ok_or_else(|| SearchError::Rule(rule.to_string()))?;
        Ok(Self {
            rule,
            symmetry,
            census: BTreeMap::new(),
            objects: 0,
            soups: 0,
            roots: vec![Root::new(root)?.into()],
            places: [(root.into(), 0)].into(),
        })
    }

    /// The text that the seeds of the haul's soups start with. If there are several roots, this is
    /// the first.
    pub fn root(&self) -> &str {
        &self.roots[0].name
    }

    /// All the haul's roots. There are several if hauls with different roots were merged.
    pub fn roots(&self) -> impl Iterator<Item = &str> {
        self.roots.iter().map(|root| root.name.as_str())
    }

    /// The rule of the haul's soups.
    pub fn rule(&self) -> Rule {
        Rule::of(Family::LifeLike(self.rule))
    }

    /// The symmetry of the haul's soups.
    pub fn symmetry(&self) -> SoupSymmetry {
        self.symmetry
    }

    /// The number of soups in the haul, including the unresolved ones.
    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// The number of objects that the haul's soups left.
    pub fn objects(&self) -> u64 {
        self.objects
    }

    /// Each apgcode with its count, the most common first.
    pub fn census(&self) -> Vec<(&str, u64)> {
        let mut census: Vec<_> =
            self.census.iter().map(|(apgcode, &count)| (apgcode.as_str(), count)).collect();
        census.sort_by_key(|&(apgcode, count)| Reverse((count, apgcode)));
        census
    }

    /// The indices of the first ten soups of `root` that left this object.
    pub fn samples(&self, root: &str, apgcode: &str) -> &[u64] {
        self.named(root).and_then(|root| root.samples.get(apgcode)).map_or(&[], Vec::as_slice)
    }

    /// The indices of the soups of `root` that neither settled nor grew within their budget. None
    /// of their objects is counted.
    pub fn unresolved(&self, root: &str) -> &[u64] {
        self.named(root).map_or(&[], |root| &root.unresolved)
    }

    /// The end of a soup's address on Catagolue, such as `hashsoup/C1/k_lifelapse123/b3s23`.
    /// [`Pattern::read`](crate::Pattern::read) turns it into the soup.
    pub fn address(&self, root: &str, index: u64) -> String {
        hashsoup::address(self.symmetry, &format!("{root}{index}"), self.rule())
    }

    fn named(&self, name: &str) -> Option<&Root> {
        Some(&self.roots[*self.places.get(name)?])
    }

    /// The roots whose soups could also be those of `name` under other numbers, since one name is
    /// the other with digits added.
    fn relatives<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Root> {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let shorter = (stem.len()..name.len()).filter_map(|length| self.named(&name[..length]));
        // The colon comes straight after the digits in ASCII.
        let [first, end] = ['1', ':'].map(|next| Arc::<str>::from(format!("{name}{next}")));
        shorter.chain(self.places.range(first..end).map(|(_, &place)| &*self.roots[place]))
    }

    /// Adds `root`, or replaces the root that has the same name.
    fn put(&mut self, root: Arc<Root>) {
        match *self.places.entry(root.name.as_str().into()).or_insert(self.roots.len()) {
            new if new == self.roots.len() => self.roots.push(root),
            known => self.roots[known] = root,
        }
    }

    /// Adds `other` to this haul. It fails, and changes nothing, if the two share soups or differ
    /// in rule or symmetry.
    pub fn merge(&mut self, other: &Self) -> Result<(), SearchError> {
        if self.rule != other.rule {
            return Err(SearchError::Rules(self.rule.to_string(), other.rule.to_string()));
        } else if self.symmetry != other.symmetry {
            return Err(SearchError::Symmetries(
                self.symmetry.to_string(),
                other.symmetry.to_string(),
            ));
        }
        self.ensure_room(other.soups(), other.objects())?;
        let sum_with = |added: &Arc<Root>| {
            for own in self.relatives(&added.name) {
                own.ensure_apart_from(added).and(added.ensure_apart_from(own))?;
            }
            let Some(mut root) = self.named(&added.name).cloned() else { return Ok(added.clone()) };
            root.add_soups(added.soups.iter().cloned())?;
            added.samples.iter().for_each(|(apgcode, soups)| root.add_samples(apgcode, soups));
            add_sorted(&mut root.unresolved, &added.unresolved);
            Ok(root.into())
        };
        let sums = other.roots.iter().map(sum_with).collect::<Result<Vec<_>, SearchError>>()?;
        sums.into_iter().for_each(|root| self.put(root));
        self.soups += other.soups;
        self.objects += other.objects;
        for (apgcode, count) in &other.census {
            *self.census.entry(apgcode.clone()).or_default() += count;
        }
        Ok(())
    }

    /// Fails unless the totals can grow by this much.
    fn ensure_room(&self, soups: u64, objects: u64) -> Result<(), SearchError> {
        let totals = self.soups().checked_add(soups).zip(self.objects().checked_add(objects));
        totals.map(drop).ok_or(SearchError::Count)
    }

    /// Adds a batch of the first root's soups, which the haul must not have yet.
    pub(super) fn add(&mut self, batch: Batch) -> Result<(), SearchError> {
        let objects = batch.objects.iter().map(|(_, count, _)| count).sum();
        let soups = batch.soups.end - batch.soups.start;
        self.ensure_room(soups, objects)?;
        let root = Arc::make_mut(&mut self.roots[0]);
        root.add_soups([batch.soups])?;
        add_sorted(&mut root.unresolved, &batch.unresolved);
        self.soups += soups;
        self.objects += objects;
        for (apgcode, count, samples) in batch.objects {
            root.add_samples(&apgcode, &samples);
            *self.census.entry(apgcode).or_default() += count;
        }
        Ok(())
    }

    /// The ranges of the first root's `wanted` soups that the haul lacks, in order.
    pub(super) fn missing(&self, wanted: Range<u64>) -> Vec<Range<u64>> {
        let held = &self.roots[0].soups;
        let starts = [0].into_iter().chain(held.iter().map(|soups| soups.end));
        let gaps = starts.zip(held.iter().map(|soups| soups.start).chain([u64::MAX]));
        let missing = gaps.map(|(start, end)| start.max(wanted.start)..end.min(wanted.end));
        missing.filter(|soups| !soups.is_empty()).collect()
    }
}
