//! Checks that Linux has the display and the libraries that a window needs. A missing one then
//! gives a clear error, where winit would panic.

use std::env;

use anyhow::{Result, bail};

use super::WITHOUT_A_WINDOW;
use crate::platform;

pub fn check() -> Result<()> {
    if platform::is_on_wayland() { check_wayland() } else { check_x11() }
}

fn check_wayland() -> Result<()> {
    // A socket that is inherited through `WAYLAND_SOCKET` can be connected to only once, so it is
    // left untested for winit to use.
    if env::var_os("WAYLAND_SOCKET").is_none()
        && let Err(error) = wayland_client::Connection::connect_to_env()
    {
        // `WAYLAND_DISPLAY` may be left over from an ended login. winit tries X11 only if that
        // variable is empty or unset, so the game restarts with it emptied.
        if x11rb::connect(None).is_ok() {
            platform::start_again("WAYLAND_DISPLAY", "")?;
        }
        bail!("there is no display to open a window on ({error}). {WITHOUT_A_WINDOW}");
    }
    check_libraries([("libxkbcommon0", xkbcommon_dl::xkbcommon_option().is_some())])
}

fn check_x11() -> Result<()> {
    if let Err(error) = x11rb::connect(None) {
        bail!(
            "there is no display to open a window on ({error}). The game needs Wayland or X11. {WITHOUT_A_WINDOW}"
        );
    }
    check_libraries([
        ("libx11-6", x11_dl::xlib::Xlib::open().is_ok()),
        ("libx11-xcb1", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
        ("libxcursor1", x11_dl::xcursor::Xcursor::open().is_ok()),
        ("libxi6", x11_dl::xinput2::XInput2::open().is_ok()),
        ("libxkbcommon0", xkbcommon_dl::xkbcommon_option().is_some()),
        ("libxkbcommon-x11-0", xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
    ])
}

/// Fails with a list of the missing libraries. Each item is a library's Debian package name, and
/// whether the library was found.
fn check_libraries(libraries: impl IntoIterator<Item = (&'static str, bool)>) -> Result<()> {
    let missing: Vec<&str> =
        libraries.into_iter().filter(|(_, found)| !found).map(|(name, _)| name).collect();
    if !missing.is_empty() {
        bail!(
            "the window needs libraries that are not installed. On Debian or Ubuntu they are: {}",
            missing.join(" ")
        );
    }
    Ok(())
}
