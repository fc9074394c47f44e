//! Finds out what a window needs and lacks, before winit or the renderer would panic over it.

use std::panic;

use anyhow::{Result, bail};
use bevy::{render::settings::WgpuSettings, tasks::block_on};

const WITHOUT_A_WINDOW: &str = "`lifelapse run` works without a window.";

pub fn check_graphics() -> Result<()> {
    #[cfg(target_os = "linux")]
    check_x11()?;

    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = WgpuSettings::default().backends.unwrap_or_default();
    let instance = wgpu::Instance::new(descriptor);
    if block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default())).is_err() {
        bail!(
            "no usable graphics driver was found. The game needs Vulkan, Metal or DirectX 12; on \
             Debian or Ubuntu, install libvulkan1 and mesa-vulkan-drivers. {WITHOUT_A_WINDOW}"
        );
    }
    Ok(())
}

/// Bevy reports some faults only by panicking: a driver that cannot draw on this display, as under
/// a remote desktop, or one that refuses a device. No check can find those without a window, so
/// until the returned function is called, a panic is reported as such a fault.
pub fn guard_start_up() -> impl FnOnce() + Send + Sync {
    let ordinary = panic::take_hook();
    panic::set_hook(Box::new(|fault| {
        let cause = fault.payload_as_str().unwrap_or("no cause was given");
        eprintln!(
            "error: the window or its graphics could not be started: {cause}\n{WITHOUT_A_WINDOW}"
        );
        std::process::exit(1);
    }));
    || panic::set_hook(ordinary)
}

#[cfg(target_os = "linux")]
fn check_x11() -> Result<()> {
    if let Err(error) = x11rb::connect(None) {
        bail!(
            "there is no display to open a window on ({error}). The game needs X11 or XWayland. {WITHOUT_A_WINDOW}"
        );
    }
    let libraries = [
        ("libx11-6", x11_dl::xlib::Xlib::open().is_ok()),
        ("libx11-xcb1", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
        ("libxcursor1", x11_dl::xcursor::Xcursor::open().is_ok()),
        ("libxi6", x11_dl::xinput2::XInput2::open().is_ok()),
        ("libxkbcommon0", xkbcommon_dl::xkbcommon_option().is_some()),
        ("libxkbcommon-x11-0", xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
    ];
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
