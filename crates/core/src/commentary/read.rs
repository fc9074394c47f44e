//! Reading a script. A command that is not known, or is not followed by what it needs, is kept as it
//! was written.

use std::mem;

use super::{
    Anchor, Annotation, Commentary, Figure, Sight, Source, Spot, Stop,
    annotation::Style,
    spot::steps_of,
    tokens::{Sections, number, unquoted},
};

/// The longest script that is read, in bytes, and the most points in an outline.
const MAX_BYTES: usize = 4 << 20;
const MAX_POINTS: usize = 256;

/// The longest pause, in seconds.
const MAX_PAUSE: f64 = 3600.0;

/// The steps that LifeViewer makes in a second, unless `GPS` says otherwise.
pub(super) const USUAL_RATE: f64 = 60.0;

/// A script that gives no zoom fits its pattern in this many pixels, with cells up to this wide.
const FITTING: (f64, f64) = (360.0, 32.0);

/// The prefixes of the commands that style labels, arrows and outlines.
pub(super) const KINDS: [&str; 3] = ["LABEL", "ARROW", "POLY"];

/// The commands whose first argument could be taken for another command, or for a caption.
const TAKING_A_WORD: [&str; 8] =
    ["BEZIER", "COLOR", "COLOUR", "LINEAR", "PASTE", "RECIPE", "RLE", "TITLE"];

impl Commentary {
    /// Takes the script out of `comments`, and reads it. If it is over the limits, this returns
    /// `None` and leaves the comments as they are.
    pub(crate) fn take_from(
        comments: &mut Vec<String>,
        anchor: impl FnOnce() -> Anchor,
    ) -> Option<Self> {
        if !comments.iter().any(|line| line.contains("[[")) {
            return Some(Self::default());
        }
        let text = String::from_iter(comments.iter().flat_map(|line| [line, "\n"]));
        let Sections { words, script, prose } =
            (text.len() <= MAX_BYTES).then(|| Sections::of(&text))?;
        let anchor = anchor();
        let commentary = Reader::new(&words, anchor).read()?;
        if !commentary.is_empty() {
            *comments = prose;
        }
        Some(Self { source: Source(Some((anchor, script))), ..commentary })
    }

    /// Returns the script as it was read, if it says just what this commentary does.
    pub(super) fn source(&self, anchor: Anchor) -> Option<&[String]> {
        let (_, script) = self.source.0.as_ref().filter(|source| source.0 == anchor)?;
        (Self::take_from(&mut script.clone(), || anchor)? == *self).then_some(script)
    }
}

/// When a waypoint is reached.
#[derive(Clone, Copy)]
enum Timing {
    AtOnce,
    AtGeneration(u64),
    AfterSeconds(f64),
}

struct Reader<'a> {
    words: &'a [&'a str],
    anchor: Anchor,
    commentary: Commentary,
    styles: [Style; 3],
    /// The waypoint that is being read, which begins as a copy of the one before.
    stop: Stop,
    timing: Timing,
    /// The camera's distance from the anchor, in thousandths of a cell.
    camera: [i128; 2],
    /// The steps in a second and the generations in a step, if this waypoint gives them.
    rate: [Option<f64>; 2],
    speed: f64,
    size: [Option<u32>; 2],
    has_view: bool,
    /// Whether the words belong to a point of interest, and not to a waypoint.
    is_aside: bool,
}

impl<'a> Reader<'a> {
    fn new(words: &'a [&'a str], anchor: Anchor) -> Self {
        let zoom = (FITTING.0 / anchor.side.max(1) as f64).min(FITTING.1);
        Self {
            words,
            anchor,
            commentary: Commentary::default(),
            styles: Default::default(),
            stop: Stop::new(anchor.generation, Sight::new(Spot::default(), zoom)),
            timing: Timing::AtOnce,
            camera: [0; 2],
            rate: [None; 2],
            speed: USUAL_RATE,
            size: [None; 2],
            has_view: false,
            is_aside: false,
        }
    }

    fn read(mut self) -> Option<Commentary> {
        while let [word, rest @ ..] = self.words {
            let all = mem::replace(&mut self.words, rest);
            if self.command(word).is_none() {
                self.pass_over(all);
            }
            let Commentary { annotations, stops, .. } = &self.commentary;
            if annotations.len() > Commentary::MAX_ANNOTATIONS
                || stops.len() > Commentary::MAX_STOPS
            {
                return None;
            }
        }
        let is_tour = !matches!(self.timing, Timing::AtOnce);
        self.end_waypoint();
        let mut commentary = self.commentary;
        commentary.stops.iter_mut().for_each(|stop| disarm(&mut stop.others, self.anchor, false));
        disarm(&mut commentary.points_of_interest, self.anchor, true);
        commentary.others = mem::take(&mut commentary.stops[0].others);
        if !is_tour {
            let opening = commentary.stops.remove(0);
            commentary.sight = self.has_view.then_some(opening.sight);
            // A caption or a later start makes a tour of one stop.
            if !opening.caption.is_empty() || opening.generation > self.anchor.generation {
                (commentary.stops, commentary.sight) = (vec![opening], None);
            }
        }
        match self.size {
            [Some(width), Some(height)] => commentary.stage = Some([width, height]),
            size => {
                let given = ["WIDTH", "HEIGHT"].into_iter().zip(size);
                let given = given.filter_map(|(word, side)| Some([word.into(), side?.to_string()]));
                commentary.others.extend(given.flatten());
            }
        }
        (commentary.stops.len() <= Commentary::MAX_STOPS).then_some(commentary)
    }

    /// Keeps the first of `words`, with its first argument if that could be misread.
    fn pass_over(&mut self, words: &'a [&'a str]) {
        let count = (1 + usize::from(TAKING_A_WORD.contains(&words[0]))).min(words.len());
        let kept = match self.is_aside {
            true => &mut self.commentary.points_of_interest,
            false => &mut self.stop.others,
        };
        kept.extend(words[..count].iter().map(|word| word.replace('\n', " ")));
        self.words = &words[count..];
    }

    /// Carries out the command `word`. It changes nothing but `words` if it returns `None`.
    fn command(&mut self, word: &str) -> Option<()> {
        let is_first = matches!(self.timing, Timing::AtOnce);
        match word {
            "LABEL" | "ARROW" | "POLYLINE" | "POLYFILL" => self.annotation(word)?,
            "T" => self.generation().map(|at| self.begin_waypoint(Timing::AtGeneration(at)))?,
            "PAUSE" => {
                let seconds = self.number()?.clamp(0.0, MAX_PAUSE);
                self.begin_waypoint(Timing::AfterSeconds(seconds))
            }
            "POI" => {
                self.is_aside = true;
                return None;
            }
            "WIDTH" | "HEIGHT" => {
                let pixels = self.number().filter(|pixels| (16.0..=16384.0).contains(pixels))?;
                self.size[usize::from(word == "HEIGHT")] = Some(pixels as u32);
            }
            "AUTOSTART" => self.commentary.starts_running = !self.take("OFF"),
            "COLOR" | "COLOUR" => {
                let kind = KINDS.into_iter().position(|kind| self.take(kind))?;
                let count =
                    if self.words.first().copied().and_then(number).is_some() { 3 } else { 1 };
                let (colour, rest) = self.words.split_at_checked(count)?;
                self.styles[kind].others.insert(format!("COLOR {}", KINDS[kind]), colour.join(" "));
                self.words = rest;
            }
            _ if let Some(kind) = KINDS.iter().position(|kind| word.starts_with(kind)) => {
                self.style(kind, word)?
            }
            _ if self.is_aside => return None,
            "X" | "Y" => {
                self.camera[usize::from(word == "Y")] = self.steps()?;
                self.has_view = true;
            }
            "ZOOM" | "Z" => (self.stop.sight.zoom, self.has_view) = (self.zoom()?, true),
            "GPS" | "STEP" => {
                let rate = self.number().filter(|rate| (1e-3..=1e18).contains(rate))?;
                self.rate[usize::from(word == "STEP")] = Some(rate);
            }
            "STARTFROM" if is_first => self.stop.generation = self.generation()?,
            "LINEAR" | "BEZIER" if self.take("ALL") => self.stop.is_linear = word == "LINEAR",
            _ => self.stop.caption = text(word)?,
        }
        Some(())
    }

    fn begin_waypoint(&mut self, timing: Timing) {
        self.end_waypoint();
        (self.timing, self.is_aside) = (timing, false);
    }

    fn end_waypoint(&mut self) {
        if let [rate @ Some(_), step] | [rate, step @ Some(_)] = mem::take(&mut self.rate) {
            self.speed = rate.unwrap_or(USUAL_RATE) * step.unwrap_or(1.0);
            if matches!(self.timing, Timing::AtOnce) {
                self.commentary.speed = Some(self.speed);
            }
        }
        self.stop.sight.centre = Spot::near(self.anchor.centre, [0.0; 2]).plus(self.camera);
        if let Timing::AtGeneration(generation) = self.timing {
            self.stop.travel = generation.saturating_sub(self.stop.generation) as f64 / self.speed;
            self.stop.generation = self.stop.generation.max(generation);
        }
        let (stop, stops) = (&mut self.stop, &mut self.commentary.stops);
        if let Timing::AfterSeconds(seconds) = self.timing {
            let is_same = |last: &&mut Stop| {
                (last.sight, &last.caption) == (stop.sight, &stop.caption) && stop.others.is_empty()
            };
            if let Some(last) = stops.last_mut().filter(is_same) {
                return last.hold += seconds;
            }
            stop.travel = seconds;
        }
        stops.push(stop.clone());
        stop.others.clear();
    }

    fn annotation(&mut self, word: &str) -> Option<()> {
        let numbers =
            self.words.iter().take(2 * MAX_POINTS + 3).map_while(|word| number(word)).count();
        let (kind, points) = match word {
            "LABEL" => (0, 1),
            "ARROW" => (1, 2),
            _ => (2, Some(numbers / 2).filter(|points| (2..=MAX_POINTS).contains(points))?),
        };
        let origin = Spot::middle_of(self.anchor.corner);
        let spots = (0..points).map(|_| Some(origin.plus([self.steps()?, self.steps()?])));
        let spots = spots.collect::<Option<_>>()?;
        let zoom = self.zoom()?;
        let mut style = self.styles[kind].clone();
        style.is_pinned = self.take("FIXED");
        style.is_filled = word == "POLYFILL";
        let figure = match kind {
            0 => Figure::Label(text(self.word()?)?),
            1 => Figure::Arrow,
            _ => Figure::Outline,
        };
        self.commentary.annotations.push(Annotation { figure, spots, zoom, style });
        Some(())
    }

    /// Reads a command that styles the annotations of one of the [`KINDS`].
    fn style(&mut self, kind: usize, word: &str) -> Option<()> {
        match &word[KINDS[kind].len()..] {
            "T" if self.take("ALL") => self.styles[kind].during = None,
            "T" => {
                let during = [self.generation()?, self.generation()?, self.number()? as u64];
                self.styles[kind].during = Some(during);
            }
            "TRACK" if self.take("FIXED") => self.styles[kind].drift = None,
            "TRACK" => {
                let speed = [self.number()?, self.number()?].map(|cells| cells.clamp(-1e6, 1e6));
                self.styles[kind].drift = Some((speed, self.anchor.generation));
            }
            "ZOOMRANGE" if self.take("OFF") => self.styles[kind].zooms = None,
            "ZOOMRANGE" => self.styles[kind].zooms = Some([self.zoom()?, self.zoom()?]),
            "SIZE" if kind == 0 => {
                let size = (self.number()?.clamp(4.0, 128.0), self.take("FIXED"));
                self.styles[kind].size =
                    Some(size).filter(|&it| it != (Annotation::FONT_SIZE, false));
            }
            "SIZE" | "ALPHA" | "ANGLE" | "VIEW" | "SHADOW" | "ALIGN" => {
                let is_argument = |word: &&&str| {
                    number(word).is_some()
                        || ["OFF", "FIXED", "LEFT", "RIGHT", "CENTER"].contains(word)
                };
                let count = self.words.iter().take(2).take_while(is_argument).count();
                let arguments;
                (arguments, self.words) = self.words.split_at(count);
                self.styles[kind].others.insert(word.into(), arguments.join(" "));
            }
            _ => return None,
        }
        Some(())
    }

    fn word(&mut self) -> Option<&'a str> {
        self.words.split_off_first().copied()
    }

    /// Takes the next word if it is `wanted`.
    fn take(&mut self, wanted: &str) -> bool {
        self.words.first() == Some(&wanted) && self.word().is_some()
    }

    fn number(&mut self) -> Option<f64> {
        number(self.word()?)
    }

    fn steps(&mut self) -> Option<i128> {
        self.word().and_then(|word| Some(steps_of(word, number(word)?)))
    }

    /// Reads a zoom, of which −4 means a quarter of a pixel to a cell.
    fn zoom(&mut self) -> Option<f64> {
        let zoom = self.number().filter(|&zoom| zoom != 0.0)?;
        Some(Sight::new(Spot::default(), if zoom < 0.0 { -1.0 / zoom } else { zoom }).zoom)
    }

    fn generation(&mut self) -> Option<u64> {
        Some(self.anchor.generation.saturating_add(self.word()?.parse().ok()?))
    }
}

/// Drops each of the passed-over `words` that would begin a command once they are written together,
/// as `ARROW` would in `ARROW 0 6 "Stray" 4 4 8`. They are judged from the last, since dropping one
/// changes what follows those before it.
fn disarm(words: &mut Vec<String>, anchor: Anchor, is_aside: bool) {
    // These stand for the commands that will be written next, which nothing may take as arguments.
    const FOLLOWING: [&str; 3] = ["X"; 3];
    let mut are_arguments = vec![false];
    for (index, word) in words.iter().enumerate() {
        are_arguments.push(!are_arguments[index] && TAKING_A_WORD.contains(&word.as_str()));
    }
    let count = words.len() - usize::from(are_arguments[words.len()]);
    let mut kept = Vec::from_iter(words[..count].iter().map(String::as_str).chain(FOLLOWING));
    let mut first = count;
    for (word, &is_argument) in words[..count].iter().zip(&are_arguments).rev() {
        let mut trial = Reader { is_aside, ..Reader::new(&kept[first..], anchor) };
        if is_argument || trial.command(word).is_none() {
            first -= 1;
            kept[first] = word;
        }
    }
    *words = kept[first..count].iter().map(|&word| word.into()).collect();
}

/// The text of a quoted word, unless it is too long for a label or a caption.
fn text(word: &str) -> Option<String> {
    unquoted(word).filter(|text| text.chars().count() <= Commentary::MAX_TEXT)
}
