//! A player's hands and eyes: input for the game or the page, and its log with the time of each line.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, Sender, channel},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};

const LOG_FILTER: &str = "error,lifelapse=info,activity=debug,wgpu_hal=off,bevy_egui=off,rfd=off";

/// How long a line of the log is waited for.
const PATIENCE: Duration = Duration::from_secs(120);

type Line = (Instant, String);

pub struct Player {
    /// The game, while it runs, or the script that drives the browser.
    process: Option<Child>,
    is_page: bool,
    folder: PathBuf,
    home: PathBuf,
    channel: (Sender<Line>, Receiver<Line>),
    /// The lines that have been received since the latest input.
    lines: Vec<Line>,
}

impl Player {
    /// A player of the desktop game, whose files are in `folder` and whose storage is in `home`.
    pub fn of_game(folder: &Path, home: &Path) -> Self {
        let (folder, home) = (folder.into(), home.into());
        Self { process: None, is_page: false, folder, home, channel: channel(), lines: Vec::new() }
    }

    /// A player of the page, in a browser whose profile is in `home`.
    pub fn of_page(folder: &Path, home: &Path) -> Result<Self> {
        let mut player = Self::of_game(folder, home);
        player.is_page = true;
        let mut node = Command::new("node");
        node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/web/test/player.js")).arg(home);
        let mut driver = player.spawn(node.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        player.listen(driver.stdout.take().context("no output")?);
        player.process = Some(driver);
        player.find(0, |line| line == "ready")?;
        Ok(player)
    }

    fn spawn(&self, command: &mut Command) -> Result<Child> {
        command.current_dir(&self.folder).env("LIFELAPSE_HOME", &self.home);
        command
            .env("RUST_LOG", LOG_FILTER)
            .spawn()
            .with_context(|| format!("cannot run {command:?}"))
    }

    fn listen(&self, log: impl Read + Send + 'static) {
        let sender = self.channel.0.clone();
        let mut lines = BufReader::new(log).lines().map_while(Result::ok);
        thread::spawn(move || lines.try_for_each(|line| sender.send((Instant::now(), line))));
    }

    /// Gives one of the inputs that `web/test/player.js` lists, and forgets the log so far.
    pub fn give(&mut self, input: &str, argument: &str) -> Result<()> {
        self.lines.clear();
        self.channel.1.try_iter().try_for_each(|(_, line)| check(&line))?;
        if let Some(driver) = self.process.as_mut().and_then(|it| it.stdin.as_mut()) {
            return Ok(writeln!(driver, "{input} {argument}")?);
        }
        match input {
            "launch" => {
                let mut game = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
                let mut game =
                    self.spawn(game.args(["--output-dir", "."]).stderr(Stdio::piped()))?;
                self.listen(game.stderr.take().context("no log")?);
                self.process = Some(game);
            }
            "focus" => {
                xdotool(&["search", "--sync", "--name", "Lifelapse", "windowfocus", "--sync"])?
            }
            "quit" => {
                let mut game = self.process.take().context("the game is not running")?;
                Command::new("kill").args(["-INT", &game.id().to_string()]).status()?;
                game.wait()?;
                self.channel.0.send((Instant::now(), "closed".into()))?;
            }
            "key" => xdotool(&[input, "--delay", "0", &argument.replace("Enter", "Return")])?,
            "type" => xdotool(&[input, "--delay", "0", argument])?,
            "copy" => self.copy(argument)?,
            // A file manager copies a file as its path.
            "pick" => {
                let path = self.folder.join(argument);
                fs::write(self.folder.join("path"), path.as_os_str().as_encoded_bytes())?;
                self.copy("path")?;
                xdotool(&["key", "--delay", "0", "Control+v"])?;
            }
            _ => bail!("there is no input called {input}"),
        }
        Ok(())
    }

    fn copy(&self, file: &str) -> Result<()> {
        let mut xclip = Command::new("xclip");
        xclip.args(["-selection", "clipboard"]).stdin(File::open(self.folder.join(file))?);
        ensure!(self.spawn(xclip.stderr(Stdio::null()))?.wait()?.success(), "xclip failed");
        Ok(())
    }

    /// Waits for a line that `is_wanted`, and returns its place and its time. Lines are numbered from the
    /// latest input, and those before `first` are passed over.
    pub fn find(
        &mut self,
        first: usize,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<(usize, Instant)> {
        let started = Instant::now();
        for place in first.. {
            while self.lines.len() <= place {
                let line = self.channel.1.recv_timeout(PATIENCE.saturating_sub(started.elapsed()));
                let line =
                    line.with_context(|| format!("the log ends with {:?}", self.lines.last()))?;
                check(&line.1)?;
                self.lines.push(line);
            }
            if is_wanted(&self.lines[place].1) {
                return Ok((place, self.lines[place].0));
            }
        }
        unreachable!("the range has no end")
    }

    /// Whether a line since the latest input has `text`.
    pub fn has_logged(&mut self, text: &str) -> bool {
        self.lines.extend(self.channel.1.try_iter());
        self.lines.iter().any(|(_, line)| line.contains(text))
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let Some(process) = &mut self.process else { return };
        // The browser's driver ends by itself, and takes the browser along, once its input is closed.
        if !self.is_page {
            let _ = process.kill();
        }
        let _ = process.wait();
    }
}

/// A feature that has failed may have been quick about it, so any warning ends the benchmark.
fn check(line: &str) -> Result<()> {
    ensure!(!["WARN", "ERROR"].iter().any(|level| line.contains(level)), "the log says: {line}");
    Ok(())
}

fn xdotool(arguments: &[&str]) -> Result<()> {
    ensure!(Command::new("xdotool").args(arguments).status()?.success(), "xdotool failed");
    Ok(())
}
