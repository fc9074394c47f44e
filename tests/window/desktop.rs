//! A private X server, perhaps with a Wayland compositor in it, and the game running there.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use image::RgbImage;
use tempfile::TempDir;

use crate::pictures::output_of;

/// The window's size is odd on purpose, because an MP4 export must round it to even numbers.
pub const WIDTH: u32 = 801;
pub const HEIGHT: u32 = 601;

/// The colour of the toolbar, the status line and toasts.
pub const PANEL: [u8; 3] = [0x16, 0x1d, 0x2a];

/// Polls `check` until it gives a value. Panics after about two minutes, which a passing test never
/// comes near.
#[track_caller]
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1200 {
        if let Some(found) = check() {
            return found;
        }
        thread::sleep(Duration::from_millis(100));
    }
    panic!("gave up waiting for {what}");
}

/// A child process that is killed when it is dropped, so that it does not outlive a failed test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    compositor: Option<Process>,
    server: Process,
    /// The environment variables to set for every program that is started on this desktop.
    pub variables: Vec<(&'static str, &'static str)>,
    display: String,
    home: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        Self::with_screen("1280x720x24")
    }

    pub fn with_screen(screen: &str) -> Self {
        let arguments = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", screen];
        let mut server =
            Process(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let (display, home) = (format!(":{number}"), TempDir::new().unwrap());
        Self { compositor: None, server, variables: Vec::new(), display, home }
    }

    /// Starts a desktop in which the Weston compositor fills the X screen. Its kiosk shell gives
    /// the whole screen to the latest window.
    pub fn with_wayland() -> Self {
        let mut desktop = Self::with_screen(&format!("{WIDTH}x{HEIGHT}x24"));
        let arguments = format!(
            "--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --no-config --socket=weston \
             --width={WIDTH} --height={HEIGHT}"
        );
        let weston =
            desktop.command("weston").args(arguments.split(' ')).stderr(Stdio::null()).spawn();
        desktop.compositor = Some(Process(weston.unwrap()));
        eventually("Weston", || desktop.home.path().join("weston").exists().then_some(()));
        // With no window manager, the keyboard follows the pointer.
        desktop.xdotool("mousemove 700 300");
        desktop.variables.push(("WAYLAND_DISPLAY", "weston"));
        desktop
    }

    /// Kills the display server while the game runs, as logging off does, and returns the text of
    /// the board that the game saved. With `has_signal`, the game is sent SIGTERM first.
    pub fn log_off(&mut self, mut game: Game, has_signal: bool) -> String {
        if has_signal {
            game.signal("TERM");
        }
        self.compositor.as_mut().unwrap_or(&mut self.server).0.kill().unwrap();
        eventually("the game to end", || game.process.0.try_wait().unwrap());
        let boards = Vec::from_iter(fs::read_dir(self.home.path().join("boards")).unwrap());
        assert_eq!(boards.len(), 1);
        fs::read_to_string(boards[0].as_ref().unwrap().path()).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", self.home.path());
        command.env("WINIT_X11_SCALE_FACTOR", "1").env("LIFELAPSE_HOME", self.home.path());
        command.env_remove("WAYLAND_DISPLAY").envs(self.variables.iter().copied());
        command
    }

    fn either(&self, on_x11: &str, on_wayland: &str) -> Command {
        let mut words = if self.compositor.is_some() { on_wayland } else { on_x11 }.split(' ');
        let mut command = self.command(words.next().unwrap());
        command.args(words);
        command
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(output_of(self.command("xdotool").args(arguments.split_whitespace())))
            .unwrap()
    }

    /// Starts the game, and returns once it has drawn in a focused window of [`WIDTH`] ×
    /// [`HEIGHT`].
    pub fn launch(&self, arguments: &[&str]) -> Game {
        let videos = TempDir::new().unwrap();
        let mut command = self.command(env!("CARGO_BIN_EXE_lifelapse"));
        if self.compositor.is_some() {
            command.env_remove("DISPLAY");
        }
        let mut process = Process(
            command.args(arguments).arg("--output-dir").arg(videos.path()).spawn().unwrap(),
        );
        let mut first_picture = || {
            assert_eq!(process.0.try_wait().unwrap(), None, "the game has ended");
            self.screenshot().pixels().any(|pixel| pixel.0[1] > 50).then_some(())
        };
        eventually("the first picture", &mut first_picture);

        if self.compositor.is_none() {
            let window = self.xdotool("search --name Lifelapse");
            self.xdotool(&format!(
                "windowsize --sync {window} {WIDTH} {HEIGHT} windowfocus --sync {window}"
            ));
        }
        // The status line is at the bottom left, so finding it there shows that the game has drawn
        // at the new size.
        eventually("the new size", || {
            (self.screenshot()[(3, HEIGHT - 3)].0 == PANEL).then_some(())
        });
        Game { process, videos }
    }

    /// Puts `text` on the clipboard from another program, for as long as the result is kept.
    pub fn offer(&self, text: &str) -> impl Drop + use<> {
        let mut copier = self.either("xclip -quiet -selection clipboard", "wl-copy --foreground");
        let mut owner =
            Process(copier.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        owner.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        eventually("it to own the clipboard", || (self.clipboard() == text).then_some(()));
        owner
    }

    /// Returns the text that another program finds on the clipboard.
    pub fn clipboard(&self) -> String {
        let output =
            self.either("xclip -out -selection clipboard", "wl-paste --no-newline").output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    pub fn write_settings(&self, text: &str) {
        fs::write(self.home.path().join("settings.toml"), text).unwrap();
    }

    pub fn has_saved_board(&self) -> bool {
        let mut files = fs::read_dir(self.home.path().join("boards")).into_iter().flatten();
        files.any(|file| {
            file.unwrap().path().extension().is_some_and(|extension| extension == "toml")
        })
    }

    pub fn screenshot(&self) -> RgbImage {
        let grab = format!(
            "-v error -f x11grab -draw_mouse 0 -video_size {WIDTH}x{HEIGHT} -i {} -frames 1",
            self.display
        );
        let pixels = output_of(
            self.command("ffmpeg")
                .args(grab.split(' '))
                .args(["-f", "rawvideo", "-pix_fmt", "rgb24", "-"]),
        );
        RgbImage::from_raw(WIDTH, HEIGHT, pixels).unwrap()
    }
}

/// The running game. Dropping this value kills the process, which gets no chance to clean up.
pub struct Game {
    process: Process,
    pub videos: TempDir,
}

impl Game {
    pub fn saved_video(&mut self) -> PathBuf {
        eventually("the video", || {
            assert_eq!(self.process.0.try_wait().unwrap(), None, "the game has ended");
            let mut paths = fs::read_dir(&self.videos).unwrap().map(|entry| entry.unwrap().path());
            paths.find(|path| path.extension().is_some_and(|extension| extension == "mp4"))
        })
    }

    /// The processor time that the game has taken so far, in the kernel's ticks.
    pub fn ticks(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    fn signal(&self, name: &str) {
        output_of(
            Command::new("sh").args(["-c", &format!("kill -{name} {}", self.process.0.id())]),
        );
    }

    /// Sends the game SIGINT, as Ctrl+C in its terminal would, and checks its exit status.
    pub fn interrupt(&mut self) {
        self.signal("INT");
        assert_eq!(
            eventually("the game to end", || self.process.0.try_wait().unwrap()).code(),
            Some(130)
        );
    }
}
