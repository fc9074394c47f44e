//! The actions by which `features.toml` plays the game and the page. They read `src/app/activity.rs`'s log.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};

use crate::player::Player;

/// The pause before the timed step, in which the window falls asleep as it would for a player.
const PAUSE: Duration = Duration::from_millis(700);

/// No page has more controls than this to tab through.
const MAX_TABS: usize = 60;

/// Carries out the steps `before`, and returns the seconds from the start of the step `timed` to the last
/// line of the log that it waits for.
pub fn time(before: &[String], timed: &str, player: Player) -> Result<f64> {
    let mut script = Script { player, next_line: 0, seen_at: Instant::now() };
    before.iter().try_for_each(|step| script.run(step))?;
    thread::sleep(PAUSE);
    let started = Instant::now();
    script.run(timed)?;
    Ok(script
        .seen_at
        .checked_duration_since(started)
        .context("nothing was waited for")?
        .as_secs_f64())
}

struct Script {
    player: Player,
    /// The line after the last that was waited for, and that one's time.
    next_line: usize,
    seen_at: Instant,
}

/// The value that a line of the log gives as `name=value`.
fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split_whitespace().find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
}

impl Script {
    /// Carries out actions that have semicolons between them.
    fn run(&mut self, actions: &str) -> Result<()> {
        actions.split(';').map(str::trim).try_for_each(|action| {
            let (verb, rest) = action.split_once(' ').unwrap_or((action, ""));
            self.act(verb, rest).with_context(|| format!("in `{action}`"))
        })
    }

    fn act(&mut self, verb: &str, rest: &str) -> Result<()> {
        match verb {
            "launch" => self.give(verb, "").and_then(|()| self.run("reach frame 2")),
            "start" => self.run("launch; focus; ask space"),
            "quit" => self.give(verb, "").and_then(|()| self.run("see closed")),
            "focus" | "copy" | "pick" => self.give(verb, rest),
            "open" => self.run(&format!("pick {rest}; see {rest}; finish FileWork")),
            // Two frames must pass, since the first may have begun before the keys arrived.
            "key" | "type" => self.give(verb, rest).and_then(|()| {
                let first = self.player.find(0, |line| field(line, "frame").is_some())?.0;
                self.player.find(first + 1, |line| field(line, "frame").is_some()).map(drop)
            }),
            "ask" => self.run(&format!("key {rest}; see asked")),
            "menu" => self.run(&format!("ask F10; wait 300; type {rest}; ask Enter; wait 300")),
            "tab" => self.tab_to(rest),
            "wait" => Ok(rest.parse().map(Duration::from_millis).map(thread::sleep)?),
            "see" => self.see(|line| line.contains(rest)),
            "finish" => {
                self.see(|line| field(line, "work").is_some_and(|work| !work.contains(rest)))
            }
            "reach" => {
                let (name, least) = rest.split_once(' ').context("no number")?;
                let least: u128 = least.parse()?;
                self.see(|line| field(line, name).and_then(|it| it.parse().ok()) >= Some(least))
            }
            _ => bail!("there is no such action"),
        }
    }

    fn give(&mut self, input: &str, argument: &str) -> Result<()> {
        self.next_line = 0;
        self.player.give(input, argument)
    }

    fn see(&mut self, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
        let (place, time) = self.player.find(self.next_line, is_wanted)?;
        (self.next_line, self.seen_at) = (place + 1, time);
        Ok(())
    }

    fn tab_to(&mut self, label: &str) -> Result<()> {
        for _ in 0..MAX_TABS {
            self.run("key Tab; wait 150")?;
            if self.player.has_logged(label) {
                return Ok(());
            }
        }
        bail!("Tab does not reach it")
    }
}
