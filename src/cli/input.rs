//! The arguments that choose the starting pattern (a file, a name, a soup or some words) and its
//! rule.

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{
    ArgAction, ArgGroup, Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use lifelapse_core::{
    Cell, Pattern, ReadOptions, Rule, Symmetry, Warning,
    numbers::parse_size,
    soup_spec::{DEFAULT_DENSITY, SYMMETRIES, SoupSpec, has_symmetry, symmetry_named},
};
use lifelapse_files::{InputPath, Tables};
use lifelapse_film::words;

use crate::platform::{self, Storage};

#[derive(Args)]
pub struct Input {
    /// A pattern file, - for standard input, a library name, an apgcode such as xq4_153, or the Catagolue address of an object or a soup
    #[arg(id = "input", value_name = "INPUT")]
    path: Option<PathBuf>,
    /// Start from a random board of this size instead
    #[arg(long, value_name = "WxH", value_parser = parse_size, conflicts_with = "input")]
    soup: Option<[u32; 2]>,
    /// The soup's share of live cells
    #[arg(long, default_value_t = DEFAULT_DENSITY, value_parser = parse_density, requires = "soup", conflicts_with = "input")]
    density: f64,
    /// Which soup; the same seed gives the same cells [default: 0 for a subcommand, else random]
    #[arg(long, value_name = "N", requires = "soup", conflicts_with = "input")]
    seed: Option<u64>,
    /// The soup's symmetry
    #[arg(long, value_name = "NAME", value_parser = symmetries(), requires = "soup", conflicts_with = "input")]
    symmetry: Option<Symmetry>,
    /// Start from these words, written in cells, instead
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, conflicts_with_all = ["input", "soup", "density", "seed", "symmetry", "invert", "cell_pixels", "dither", "width"])]
    text: Option<String>,
    /// How many cells high their capitals are
    #[arg(long, value_name = "CELLS", default_value_t = words::DEFAULT_SIZE, value_parser = text_sizes(), requires = "text", conflicts_with_all = ["input", "soup"])]
    text_size: u32,
    /// Use this rule instead of the input's, such as B36/S23, B3/S23:T80,50 or WireWorld
    #[arg(long)]
    rule: Option<String>,
    /// Also look for .rule files in this folder; may be given several times
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    /// Keep the states of a History or Super pattern; --marks=false reads only its live cells
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", default_value_t = true, action = ArgAction::Set)]
    marks: bool,
    /// Take a picture's light pixels for live cells; --invert=false takes the dark ones [default: as the picture shows]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", conflicts_with = "soup")]
    invert: Option<bool>,
    /// How many pixels wide a picture's cells are drawn [default: as the picture shows]
    #[arg(long, value_name = "N", conflicts_with = "soup")]
    cell_pixels: Option<NonZeroU32>,
    /// Show a picture's tones as thicker and thinner scatters of cells
    #[arg(long, conflicts_with_all = ["soup", "cell_pixels"])]
    dither: bool,
    /// Scale a picture to this many cells across
    #[arg(long, value_name = "CELLS", conflicts_with_all = ["soup", "cell_pixels"])]
    width: Option<NonZeroU32>,
}

/// Returns the group of arguments of which a subcommand needs one, to have a pattern to start from.
pub fn required() -> ArgGroup {
    ArgGroup::new("source").args(["input", "soup", "text"]).required(true)
}

impl Input {
    /// Returns the rule that `--rule` gives, if any. It is parsed here and not by clap, so that a
    /// bad rule is a failure with status 1, as it is in a file.
    pub fn rule(&self) -> Result<Option<Rule>> {
        let rule = |text| self.tables(self.path.as_deref()).rule(text, self.marks);
        self.rule.as_deref().map(rule).transpose()
    }

    fn tables(&self, path: Option<&Path>) -> Tables {
        let file = path.filter(|path| path.is_file());
        Tables::new(Storage::of_user().rules()).first_in(file, &self.rules)
    }

    /// Returns the soup that `--soup` asks for, if it was given.
    pub fn soup_spec(&self, default_seed: u64) -> Option<SoupSpec> {
        let (seed, symmetry) =
            (self.seed.unwrap_or(default_seed), self.symmetry.unwrap_or_default());
        self.soup.map(|size| SoupSpec { size, density: self.density, seed, symmetry })
    }

    /// Reads or generates the pattern that the arguments ask for, or returns `None` if they ask for
    /// none.
    pub fn load(&self, default_seed: u64) -> Result<Option<Pattern>> {
        let rule = self.rule()?;
        if let Some(text) = &self.text {
            let pattern = words::pattern(text, self.text_size, rule.unwrap_or(Rule::LIFE));
            return pattern.map(Some).context("cannot write the words");
        }
        if let Some(soup) = self.soup_spec(default_seed) {
            let (rule, [width, height]) = (rule.unwrap_or(Rule::LIFE), soup.size);
            let is_possible = has_symmetry(rule.lattice(), soup.symmetry);
            ensure!(is_possible, "on hexagons, a soup's only symmetry is half-turn");
            let cells = soup.generate(Cell::default(), rule);
            let cells = cells.with_context(|| format!("cannot make a soup of {width}x{height}"))?;
            return Ok(Some(cells.into()));
        }
        self.path().map(|path| self.open(path)).transpose()
    }

    /// Reads the pattern at `path` as the flags say.
    pub fn open(&self, path: InputPath) -> Result<Pattern> {
        let mut options = ReadOptions::default();
        (options.rule, options.marks) = (self.rule()?, self.marks);
        (options.invert, options.cell_pixels) = (self.invert, self.cell_pixels);
        (options.dither, options.width) = (self.dither, self.width);
        path.open(&options, &self.tables(Some(path.0)))
    }

    pub fn path(&self) -> Option<InputPath<'_>> {
        self.path.as_deref().map(InputPath)
    }

    /// Returns the input's path if it is an existing file and no flag says how to read it.
    pub fn plain_file(&self) -> Option<&Path> {
        let is_plain = (&self.rule, self.invert, self.cell_pixels, self.dither, self.width)
            == (&None, None, None, false, None);
        self.path.as_deref().filter(|path| is_plain && path.is_file())
    }

    /// Loads the pattern and prints its warnings. Ctrl+C is caught only from then on, so that it
    /// can still end a wait for standard input at once.
    pub fn load_for_subcommand(&self) -> Result<Pattern> {
        let pattern = self.load(0)?.context("there is no input")?;
        platform::catch_interrupts(|| {})?;
        self.print_warnings(&pattern);
        Ok(pattern)
    }

    pub fn print_warnings(&self, pattern: &Pattern) {
        let remedy = |warning| match warning {
            Warning::UnclearGround => "; --invert reads them so",
            Warning::ManyTones => "; --dither and --width suit a photo",
            _ => "",
        };
        let name = self.path().map(|path| format!("{path}: ")).unwrap_or_default();
        for &warning in &pattern.warnings {
            super::tell(format_args!("warning: {name}{warning}{}", remedy(warning)));
        }
    }
}

fn text_sizes() -> impl TypedValueParser<Value = u32> {
    clap::value_parser!(u32)
        .range(i64::from(*words::SIZES.start())..=i64::from(*words::SIZES.end()))
}

fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(SYMMETRIES.map(|(_, flag, _)| flag))
        .map(|flag| symmetry_named(&flag).unwrap_or_default())
}

fn parse_density(text: &str) -> Result<f64, &'static str> {
    let density = text.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or("expected a number from 0 to 1, such as 0.35")
}
