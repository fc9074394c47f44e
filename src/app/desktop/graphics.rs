//! Chooses a graphics adapter, and goes on to the next if that one cannot draw in the window.
//!
//! Left to itself, Bevy would ask for the fastest adapter, and would not give OpenGL the display
//! handle that it needs.

use std::{env, panic, process, sync::Arc};

use anyhow::{Context, Result};
use bevy::{
    prelude::*,
    render::{
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderResources,
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::{Adapter, Backend, Backends, DeviceType, Instance, InstanceDescriptor, PowerPreference};
use winit::event_loop::OwnedDisplayHandle;

use super::WITHOUT_A_WINDOW;
use crate::{app::window::render_plugin, platform};

/// The environment variable that tells a restarted game how many adapters to skip, because they
/// have failed.
const FAILED_ADAPTERS: &str = "LIFELAPSE_FAILED_ADAPTERS";

/// The plugin that stands in for Bevy's `RenderPlugin`. It chooses an adapter, and then adds a
/// `RenderPlugin` that uses it.
pub struct Graphics;

/// The period at startup in which a panic is treated as a failure of the graphics. The value holds
/// the ordinary panic hook, which [`Self::end`] restores.
///
/// Bevy reports some faults only by panicking, such as a driver that cannot draw on this display,
/// and no check can find those before there is a window.
#[derive(Resource)]
pub struct GraphicsTrial(Box<dyn Fn(&panic::PanicHookInfo) + Send + Sync>);

impl GraphicsTrial {
    /// Installs a panic hook that shows the cause and exits. Once [`Graphics`] has chosen an
    /// adapter, it replaces this hook with one that restarts the game on the next adapter.
    pub fn begin() -> Self {
        let ordinary = panic::take_hook();
        panic::set_hook(Box::new(|fault| give_up(cause_of(fault))));
        Self(ordinary)
    }

    pub fn end(self) {
        panic::set_hook(self.0);
    }
}

impl Plugin for Graphics {
    fn build(&self, app: &mut App) {
        let display = &app.world().resource::<DisplayHandleWrapper>().0;
        let failed =
            env::var(FAILED_ADAPTERS).ok().and_then(|count| count.parse().ok()).unwrap_or(0);
        let (resources, passed_over) = start(display, failed).unwrap_or_else(|error| {
            platform::show_failure(&format!("error: {error:#}. {WITHOUT_A_WINDOW}"));
            process::exit(1)
        });
        let wgpu::AdapterInfo { name, backend, .. } = resources.2.0.clone().into_inner();
        info!("Drawing with {name}, through {backend:?}.");
        panic::set_hook(Box::new(move |fault| {
            warn!("That failed: {}", cause_of(fault));
            let _ = platform::start_again(FAILED_ADAPTERS, &(passed_over + 1).to_string());
            give_up(cause_of(fault))
        }));
        app.add_plugins(render_plugin(resources.into()));
    }
}

fn cause_of<'a>(fault: &'a panic::PanicHookInfo) -> &'a str {
    fault.payload_as_str().unwrap_or("no cause was given")
}

fn give_up(cause: &str) -> ! {
    platform::show_failure(&format!(
        "error: the window or its graphics could not be started: {cause}\n{WITHOUT_A_WINDOW}"
    ));
    process::exit(1)
}

/// Skips the first `failed` adapters, and opens the next one that gives a device. Returns its
/// resources and its index in the order of preference.
fn start(display: &OwnedDisplayHandle, failed: usize) -> Result<(RenderResources, usize)> {
    let (in_hardware, in_software) = adapters(display, Backends::PRIMARY);
    // The OpenGL adapters are listed lazily, so that their driver is loaded only if it is needed.
    let others = std::iter::once_with(|| {
        let (gl_in_hardware, gl_in_software) = adapters(display, Backends::GL);
        [gl_in_hardware, in_software, gl_in_software].into_iter().flatten()
    });
    let mut all = in_hardware.into_iter().chain(others.flatten()).enumerate().skip(failed);
    let found =
        all.find_map(|(place, (instance, adapter))| Some((open(instance, adapter)?, place)));
    found.context(match failed {
        0 => "no usable graphics driver was found. The game needs Vulkan, Metal, DirectX 12 or OpenGL 3.3; on \
         Debian or Ubuntu, install mesa-vulkan-drivers or libegl1",
        _ => "none of the graphics drivers can draw on this display",
    })
}

type Adapters = Vec<(Instance, Adapter)>;

/// Returns the adapters of `backends` in two lists: the hardware ones, the most preferred first,
/// and the software renderers.
fn adapters(display: &OwnedDisplayHandle, backends: Backends) -> (Adapters, Adapters) {
    let backends = backends & Backends::from_env().unwrap_or(Backends::all());
    let mut descriptor =
        InstanceDescriptor::new_with_display_handle(Box::new(display.clone())).with_env();
    descriptor.backends = backends;
    let instance = Instance::new(descriptor);
    let mut adapters = block_on(instance.enumerate_adapters(backends));
    let power = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    adapters.sort_by_key(|adapter| rank(adapter.get_info().device_type, power));
    let adapters = adapters.into_iter().map(|adapter| (instance.clone(), adapter));
    adapters.partition(|(_, adapter)| adapter.get_info().device_type != DeviceType::Cpu)
}

/// Returns the sort key of a kind of adapter, where lower is better. An integrated GPU comes first
/// by default: the game draws only one texture, and waking a laptop's discrete GPU costs battery
/// and makes noise.
fn rank(kind: DeviceType, power: PowerPreference) -> u8 {
    match (kind, power == PowerPreference::HighPerformance) {
        (DeviceType::IntegratedGpu, false) | (DeviceType::DiscreteGpu, true) => 0,
        (DeviceType::IntegratedGpu | DeviceType::DiscreteGpu, _) => 1,
        _ => 2,
    }
}

fn open(instance: Instance, adapter: Adapter) -> Option<RenderResources> {
    let info = adapter.get_info();
    let required_limits = match info.backend {
        // OpenGL gets WebGL2's limits, so that Bevy asks for nothing that an old driver lacks.
        Backend::Gl => wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
        _ => adapter.limits(),
    };
    let required_features =
        adapter.features() & wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    let request = wgpu::DeviceDescriptor { required_features, required_limits, ..default() };
    let (device, queue) = block_on(adapter.request_device(&request)).ok()?;
    Some(RenderResources(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(info)),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
