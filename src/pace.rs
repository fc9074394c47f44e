//! The register of background work, which decides how long a window with no input may sleep.

use std::{any::type_name, time::Duration};

use bevy::prelude::*;

/// The sleep for work that the player is waiting on, and which usually ends within a few frames.
pub const EVERY_FRAME: Duration = Duration::ZERO;
/// The sleep for longer work, during which only a toast or a progress bar can change.
pub const SHORT_SLEEP: Duration = Duration::from_millis(256);

type Query = Box<dyn Fn(&World) -> Option<Duration> + Send + Sync>;

/// Each kind of work, under the name of the resource that does it.
#[derive(Resource, Default)]
struct Work(Vec<(ShortName<'static>, Query)>);

pub trait AddWork {
    /// Registers the work that a resource does. While that is under way, `sleep` returns the longest
    /// that the window may go without a frame.
    fn add_work<R: Resource>(&mut self, sleep: fn(&R) -> Option<Duration>);
}

impl AddWork for App {
    fn add_work<R: Resource>(&mut self, sleep: fn(&R) -> Option<Duration>) {
        let query = Box::new(move |world: &World| sleep(world.get_resource()?));
        self.world_mut().get_resource_or_init::<Work>().0.push((type_name::<R>().into(), query));
    }
}

/// How long the window may sleep, or `None` if no work is under way.
pub fn longest_sleep(world: &World) -> Option<Duration> {
    world.resource::<Work>().0.iter().filter_map(|(_, query)| query(world)).min()
}

/// The names of the resources whose work is under way.
pub fn under_way(world: &World) -> Vec<String> {
    let work = world.resource::<Work>().0.iter().filter(|(_, query)| query(world).is_some());
    work.map(|(name, _)| name.to_string()).collect()
}
