//! Writing a commentary as a script.

use super::{
    Anchor, Annotation, Commentary, Figure, Sight, Spot, Stop,
    annotation::Style,
    read::{KINDS, USUAL_RATE},
    tokens::quote,
};

/// A line of commands that are passed over is broken once it is longer than this.
const LINE_WIDTH: usize = 70;

impl Commentary {
    /// Returns the lines of the script for a pattern with this anchor. A stop that is earlier than
    /// the pattern keeps its view and its caption, but cannot keep its generation.
    pub(crate) fn script(&self, anchor: Anchor) -> Vec<String> {
        if self.is_empty() {
            return Vec::new();
        } else if let Some(source) = self.source(anchor) {
            return source.into();
        }
        let mut writer = Writer { anchor, lines: Vec::new() };
        let mut opening = Vec::new();
        opening.extend(self.stage.map(|[width, height]| format!("WIDTH {width} HEIGHT {height}")));
        opening.extend(self.starts_running.then(|| "AUTOSTART".into()));
        opening.extend(self.speed.map(speed_text));
        opening.extend(self.sight.filter(|_| self.stops.is_empty()).map(|it| writer.sight(it)));
        writer.add(opening.join(" "));
        writer.add_words(&self.others);
        let mut styles: [Style; 3] = Default::default();
        self.annotations.iter().for_each(|annotation| writer.annotation(annotation, &mut styles));
        for (index, stop) in self.stops.iter().enumerate() {
            writer.stop(stop, index.checked_sub(1).map(|before| &self.stops[before]));
        }
        writer.add_words(&self.points_of_interest);
        writer.lines
    }
}

struct Writer {
    anchor: Anchor,
    lines: Vec<String>,
}

impl Writer {
    fn add(&mut self, commands: String) {
        self.lines.extend((!commands.is_empty()).then(|| format!("[[ {commands} ]]")));
    }

    /// Adds words as one section, since a line may break between a command and its arguments.
    fn add_words(&mut self, words: &[String]) {
        if words.is_empty() {
            return;
        }
        let mut line = String::from("[[");
        for word in words {
            match line.len() > LINE_WIDTH {
                true => self.lines.push(std::mem::replace(&mut line, word.clone())),
                false => line.extend([" ", word]),
            }
        }
        self.lines.push(line + " ]]");
    }

    fn elapsed(&self, generation: u64) -> u64 {
        generation.saturating_sub(self.anchor.generation)
    }

    fn sight(&self, Sight { centre, zoom }: Sight) -> String {
        let [x, y] = centre.text_from(Spot::near(self.anchor.centre, [0.0; 2]));
        format!("X {x} Y {y} ZOOM {zoom}")
    }

    fn stop(&mut self, stop: &Stop, before: Option<&Stop>) {
        let elapsed = self.elapsed(stop.generation);
        let mut commands = Vec::new();
        commands.extend(match before.map(|before| elapsed - self.elapsed(before.generation)) {
            None => (elapsed > 0).then(|| format!("STARTFROM {elapsed}")),
            Some(0) => Some(format!("PAUSE {}", stop.travel)),
            Some(span) => {
                Some(format!("T {elapsed} {}", speed_text(span as f64 / stop.travel.max(1e-3))))
            }
        });
        if stop.is_linear != before.is_some_and(|before| before.is_linear) {
            commands.push(if stop.is_linear { "LINEAR ALL" } else { "BEZIER ALL" }.into());
        }
        commands.push(self.sight(stop.sight));
        if stop.caption != before.map_or("", |before| &before.caption) {
            commands.push(quote(&stop.caption));
        }
        self.add(commands.join(" "));
        self.add_words(&stop.others);
        if stop.hold > 0.0 {
            self.add(format!("PAUSE {}", stop.hold));
        }
    }

    /// Writes an annotation, after the commands that change the `styles` in force to its own.
    fn annotation(&mut self, annotation: &Annotation, styles: &mut [Style; 3]) {
        let Annotation { figure, spots, zoom, style } = annotation;
        let (kind, word, text) = match figure {
            Figure::Label(text) => (0, "LABEL", format!(" {}", quote(text))),
            Figure::Arrow => (1, "ARROW", String::new()),
            Figure::Outline if style.is_filled => (2, "POLYFILL", String::new()),
            Figure::Outline => (2, "POLYLINE", String::new()),
        };
        let (mut commands, old) = (self.style(kind, style), self.style(kind, &styles[kind]));
        commands.retain(|command| !old.contains(command));
        styles[kind] = style.clone();
        self.add(commands.join(" "));

        // A script cannot count a drift from before its pattern, so what has drifted is added here.
        let drifted = style.drift.map_or([0.0; 2], |(speed, since)| {
            let since = style.during.map_or(since, |during| during[0]);
            let start = if style.during.is_some() { since } else { 0 }.max(self.anchor.generation);
            speed.map(|cells| cells * (i128::from(start) - i128::from(since)) as f64)
        });
        let origin = Spot::middle_of(self.anchor.corner);
        let numbers =
            Vec::from_iter(spots.iter().flat_map(|it| it.moved(drifted).text_from(origin)));
        let pin = if style.is_pinned { " FIXED" } else { "" };
        let mut words = [vec![word.into()], numbers].concat();
        words.push(format!("{zoom}{pin}{text}"));
        match figure {
            Figure::Outline => self.add_words(&words),
            _ => self.add(words.join(" ")),
        }
    }

    /// The commands that set every part of a style.
    fn style(&self, kind: usize, style: &Style) -> Vec<String> {
        let during = |[first, last, fade]: [u64; 3]| match last < self.anchor.generation {
            true => "1 0 0".into(),
            false => format!("{} {} {fade}", self.elapsed(first), self.elapsed(last)),
        };
        let pair = |[first, second]: [f64; 2]| format!("{first} {second}");
        let (size, is_fixed) = style.size.unwrap_or((Annotation::FONT_SIZE, false));
        let own = [
            ("T", style.during.map_or("ALL".into(), during)),
            ("TRACK", style.drift.map_or("FIXED".into(), |drift| pair(drift.0))),
            ("ZOOMRANGE", style.zooms.map_or("OFF".into(), pair)),
            ("SIZE", format!("{size}{}", if is_fixed { " FIXED" } else { "" })),
        ];
        let own = own.into_iter().map(|(word, rest)| format!("{}{word} {rest}", KINDS[kind]));
        own.chain(style.others.iter().map(|(word, rest)| format!("{word} {rest}"))).collect()
    }
}

/// The commands for about this many generations a second. LifeViewer takes only whole numbers.
fn speed_text(speed: f64) -> String {
    let step = (speed / USUAL_RATE).ceil().max(1.0);
    let rate = (speed / step).round().max(1.0);
    if step > 1.0 { format!("GPS {rate} STEP {step}") } else { format!("GPS {rate}") }
}
