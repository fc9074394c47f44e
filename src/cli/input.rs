//! The arguments that say what to start from: a file or a soup, and a rule.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use lifelapse_core::{Cell, Pattern, Rule, Symmetry};

use crate::{
    platform,
    settings::DEFAULT_DENSITY,
    soup::{Recipe, SYMMETRIES},
};

#[derive(Args)]
pub struct Input {
    /// A pattern file, - for standard input, or an apgcode such as xq4_153
    #[arg(id = "input", value_name = "INPUT")]
    path: Option<PathBuf>,
    /// Start from a random board of this size instead
    #[arg(long, value_name = "WxH", value_parser = parse_size, conflicts_with = "input")]
    soup: Option<(u32, u32)>,
    /// The soup's share of live cells
    #[arg(long, default_value_t = DEFAULT_DENSITY, value_parser = parse_density, requires = "soup", conflicts_with = "input")]
    density: f64,
    /// Which soup; the same seed gives the same cells [default: 0 for a subcommand, else random]
    #[arg(long, value_name = "N", requires = "soup", conflicts_with = "input")]
    seed: Option<u64>,
    /// The soup's symmetry
    #[arg(long, value_name = "NAME", value_parser = symmetries(), requires = "soup", conflicts_with = "input")]
    symmetry: Option<Symmetry>,
    /// Use this rule instead of the input's, such as B36/S23 or B3/S23:T80,50
    #[arg(long)]
    rule: Option<String>,
}

impl Input {
    /// A rule that cannot be run is a failure, as it is in a file, and not wrong usage.
    pub fn rule(&self) -> Result<Option<Rule>> {
        Ok(self.rule.as_deref().map(str::parse).transpose()?)
    }

    /// The soup asked for, if any.
    pub fn recipe(&self, default_seed: u64) -> Option<Recipe> {
        let (seed, symmetry) =
            (self.seed.unwrap_or(default_seed), self.symmetry.unwrap_or_default());
        self.soup.map(|(width, height)| Recipe {
            size: [width, height],
            density: self.density,
            seed,
            symmetry,
        })
    }

    /// The pattern asked for, if any.
    pub fn load(&self, default_seed: u64) -> Result<Option<Pattern>> {
        let rule = self.rule()?;
        if let Some(recipe @ Recipe { size: [width, height], .. }) = self.recipe(default_seed) {
            let cooked = recipe.cook(Cell::default(), rule.unwrap_or(Rule::LIFE));
            return Ok(Some(
                cooked.with_context(|| format!("cannot make a soup of {width}x{height}"))?.into(),
            ));
        }
        let Some(path) = &self.path else { return Ok(None) };
        // An existing file wins.
        let apgcode = path.to_str().filter(|text| !path.exists() && looks_like_apgcode(text));
        let bytes = match apgcode {
            Some(code) => code.into(),
            None => platform::read_input(path)
                .with_context(|| format!("cannot read {}", self.name()))?,
        };
        Ok(Some(Pattern::read(&bytes, rule).with_context(|| self.name())?))
    }

    pub fn warnings(&self, pattern: &Pattern) -> Vec<String> {
        pattern.warnings.iter().map(|warning| format!("{}: {warning}", self.name())).collect()
    }

    fn name(&self) -> String {
        let file = self.path.as_deref().filter(|&path| path != Path::new("-"));
        file.map_or("standard input".into(), |path| path.display().to_string())
    }
}

fn looks_like_apgcode(text: &str) -> bool {
    let is_numbered = |kind| {
        text.strip_prefix(kind).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    ["xs", "xp", "xq"].into_iter().any(is_numbered)
        && text.contains('_')
        && !text.contains(['.', '/'])
}

fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(SYMMETRIES.map(|(_, flag, _)| flag)).map(|name| {
        SYMMETRIES
            .into_iter()
            .find(|&(_, flag, _)| flag == name)
            .map_or(Symmetry::None, |found| found.0)
    })
}

fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or("expected a width and a height in cells, such as 256x256")
}

fn parse_density(text: &str) -> Result<f64, &'static str> {
    let density = text.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or("expected a number from 0 to 1, such as 0.35")
}
