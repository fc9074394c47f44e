//! Commands: everything that a player can ask for.
//!
//! A feature defines its own commands as a type that implements [`Action`], which names the one
//! system that carries them out. A type with no such system cannot be sent, and that system matches
//! every variant, so a command that nothing handles does not compile.
//!
//! Keys, the pointer and panels add commands to [`Requests`]. A feature asks something of a lower
//! layer with [`Perform::perform`].

pub mod bindings;
mod clipboard;

use std::{any::Any, fmt::Debug, sync::Arc};

use bevy::prelude::*;

pub use self::{
    bindings::{AddBindings, Bindings, Group, Shortcut, bind, key_names},
    clipboard::ClipboardCommand,
};
use crate::schedule::Stage;

pub fn plugin(app: &mut App) {
    app.init_resource::<Requests>().init_resource::<Overrides>().init_resource::<Bindings>();
    app.add_systems(PreUpdate, dispatch.in_set(Stage::Commands)).add_observer(perform_asked);
}

/// One feature's commands.
pub trait Action: Any + Clone + Debug + PartialEq + Send + Sync {
    /// Queues the system that carries this command out.
    fn handle(self, commands: &mut Commands);
}

/// Implements [`Action`] for a type, with a system that takes a value of that type as its input.
macro_rules! handled_by {
    ($action:ty, $system:expr) => {
        impl $crate::command::Action for $action {
            fn handle(self, commands: &mut Commands) {
                commands.run_system_cached_with($system, self);
            }
        }
    };
}
pub(crate) use handled_by;

/// Any feature's command, so that a key, a button or a toast can hold one without naming its type.
#[derive(Clone, Debug)]
pub struct Command(Arc<dyn AnyAction>);

trait AnyAction: Any + Debug + Send + Sync {
    fn handle_copy(&self, commands: &mut Commands);
    fn equals(&self, other: &Command) -> bool;
}

impl<A: Action> AnyAction for A {
    fn handle_copy(&self, commands: &mut Commands) {
        self.clone().handle(commands);
    }

    fn equals(&self, other: &Command) -> bool {
        other == self
    }
}

impl Command {
    /// The command inside, if it has the type `A`.
    pub fn get<A: Action>(&self) -> Option<&A> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl<A: Action> From<A> for Command {
    fn from(action: A) -> Self {
        Self(Arc::new(action))
    }
}

impl<A: Action> PartialEq<A> for Command {
    fn eq(&self, action: &A) -> bool {
        self.get() == Some(action)
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

pub trait Perform {
    /// Carries `command` out as soon as the running system has ended.
    fn perform(&mut self, command: impl Into<Command>);
}

impl Perform for Commands<'_, '_> {
    fn perform(&mut self, command: impl Into<Command>) {
        command.into().0.handle_copy(self);
    }
}

/// What the player has asked for since the commands were last carried out, in order.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Requests(Vec<Command>);

impl Requests {
    pub fn add(&mut self, command: impl Into<Command>) {
        self.0.push(command.into());
    }

    pub fn add_if(&mut self, is_asked: bool, command: impl Into<Command>) {
        self.add_all(is_asked.then_some(command));
    }

    pub fn add_all(&mut self, commands: impl IntoIterator<Item: Into<Command>>) {
        self.0.extend(commands.into_iter().map(Into::into));
    }
}

/// One of the player's requests is being carried out.
#[derive(Event)]
pub struct Asked(pub Command);

/// The requests that mean something else in the present mode, each with its replacement.
#[derive(Resource, Default)]
pub struct Overrides(pub Vec<(Command, Command)>);

impl Overrides {
    /// What a request for `command` does in the present mode.
    pub fn apply<'a>(&'a self, command: &'a Command) -> &'a Command {
        self.0.iter().find(|(usual, _)| usual == command).map_or(command, |(_, instead)| instead)
    }
}

/// Requests are carried out one at a time, so that each sees the effect of all those before it.
fn dispatch(mut requests: ResMut<Requests>, mut commands: Commands) {
    requests.drain(..).for_each(|command| commands.trigger(Asked(command)));
}

fn perform_asked(asked: On<Asked>, overrides: Res<Overrides>, mut commands: Commands) {
    commands.perform(overrides.apply(&asked.0).clone());
}
