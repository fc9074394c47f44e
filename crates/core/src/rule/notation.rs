//! Parsing and printing whole rules: choosing the family that a text belongs to, and handling the
//! marks and the grid that follow it.

use std::{fmt, str::FromStr};

use super::{
    Family, Grid, LifeLike, Marks, RangeRule, Rule, RuleError, Topology, marked, names, table,
    unsupported,
};

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_with(text, true, None)
    }
}

impl Rule {
    /// Parses a rule. If `marks` is false, a History or Super rule becomes the plain rule under it.
    /// If the text is the name of `table`, the result is that table, even when a built-in rule has
    /// the same name.
    pub fn parse_with(text: &str, marks: bool, table: Option<Self>) -> Result<Self, RuleError> {
        let compact: String = text.split_whitespace().collect();
        let (name, grid) = compact.split_once(':').unwrap_or((&compact, ""));
        let given = table.map(Self::family).filter(
            |family| matches!(family, Family::Table(table) if table.name.eq_ignore_ascii_case(name)),
        );
        let family = given.map_or_else(|| parse_family(name, marks), Ok).map_err(|cause| {
            let table = text.split(':').next().map(str::trim).filter(|name| table::is_name(name));
            let cause = unsupported::cause(&name.to_lowercase()).map_or(cause, Into::into);
            RuleError::new(text, cause).wanting(table)
        })?;

        let grid =
            Grid::parse(&grid.to_lowercase()).map_err(|cause| RuleError::new(text, cause))?;
        let rule = Self::of(family);
        if rule.is_long_range() && grid.topology() != Topology::Plane && !grid.is_plain_torus() {
            let cause = "a longer-range rule needs a plane, or a torus with no shift";
            return Err(RuleError::new(text, cause));
        }
        let rule = rule.with_grid(grid);
        if rule.grid() != grid {
            let least = 2 * family.range();
            let cause = format!("each side of its grid must be at least {least}, twice its range");
            return Err(RuleError::new(text, cause));
        }
        Ok(rule)
    }

    /// Whether `text` ends in History or Super, even if its rule cannot be run with those marks.
    pub(crate) fn is_marked_text(text: &str) -> bool {
        let name = text.split(':').next().unwrap_or(text).trim();
        split_marks(name).is_some_and(|(_, marks)| marks != Marks::Investigator)
    }
}

fn parse_family(name: &str, keeps_marks: bool) -> Result<Family, String> {
    let lower = name.to_lowercase();
    if let Some(table) = table::built_in(name) {
        return Ok(Family::Table(table?));
    } else if ["jvn29", "nobili32", "hutton32"].contains(&&*lower) {
        return Err("von Neumann's own rules are not built in, and need a table".into());
    }
    let plain = |name: &str| {
        let name = names::look_up(&name.to_lowercase()).unwrap_or(name);
        match name.contains(',') {
            true => RangeRule::parse(name).map(Family::Range),
            false => LifeLike::parse(name).map(Family::LifeLike),
        }
    };
    plain(name).or_else(|cause| {
        let (base, marks) = split_marks(name).ok_or(cause)?;
        let is_needed = marks == Marks::Investigator;
        match plain(base)? {
            Family::LifeLike(rule) if is_needed => Ok(marked(rule, marks)?),
            Family::LifeLike(rule) if keeps_marks => {
                Ok(marked(rule, marks).unwrap_or(Family::LifeLike(rule)))
            }
            _ if is_needed => Err("Investigator needs a rule on the 3 × 3 square".into()),
            family => Ok(family),
        }
    })
}

fn split_marks(name: &str) -> Option<(&str, Marks)> {
    Marks::ALL.into_iter().find_map(|marks| {
        let (base, end) = name.split_at_checked(name.len().checked_sub(marks.suffix().len())?)?;
        end.eq_ignore_ascii_case(marks.suffix()).then_some((base, marks))
    })
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.family {
            Family::LifeLike(rule) => write!(f, "{rule}"),
            Family::Marked(LifeLike::LIFE, marks) => write!(f, "Life{}", marks.suffix()),
            Family::Marked(rule, marks) => write!(f, "{rule}{}", marks.suffix()),
            Family::Range(rule) => f.write_str(rule.text()),
            Family::Table(table) => f.write_str(&table.name),
        }?;
        write!(f, "{}", self.grid)
    }
}
