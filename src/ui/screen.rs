//! What the interface is shown on: the window's shape, the interface's size, and whether fingers
//! work it.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext,
    egui::{self, Id},
};

use super::{memory, style};
use crate::{
    command::{AddBindings, Group, Perform, Shortcut::Ctrl, bind, handled_by},
    open_boards::SettingsCommand,
    platform,
    settings::{INTERFACE_SCALES, Settings},
    toasts::Toasts,
};

/// The least room that every panel is designed for, in points: its shorter and its longer side. The
/// interface is never magnified so far that the window has less.
const LEAST_ROOM: [f32; 2] = [320.0, 560.0];

/// The least width and height, in points, at which a page fits beside the board and all its bars.
const WIDE_FROM: egui::Vec2 = egui::vec2(720.0, 480.0);

/// The side of a control for a finger, and for a mouse in a wide window, in points.
const FINGER_TARGET: f32 = 44.0;
const MOUSE_TARGET: f32 = 32.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(Screen { is_touch: platform::is_for_fingers(), ..default() });
    app.add_systems(Update, time_clicks);
    let keys = [
        bind(ScaleCommand::Larger, &[Ctrl('+'), Ctrl('=')], "Make the interface larger"),
        bind(ScaleCommand::Smaller, &[Ctrl('-')], "Make the interface smaller"),
        bind(ScaleCommand::Usual, &[Ctrl('0')], "Give the interface its usual size"),
    ];
    app.add_bindings(Group::Looking, keys.map(|key| key.anywhere()));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A desktop's window or a tablet.
    #[default]
    Wide,
    /// A phone that is held upright, or a window like one.
    Upright,
    Sideways,
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    pub shape: Shape,
    /// The window's size in points.
    pub size: egui::Vec2,
    /// The largest interface size that the window has room for.
    pub largest_scale: f64,
    /// Whether the player uses fingers, going by the device or by a touch that has been seen.
    pub is_touch: bool,
    /// Whether the latest touch has had two fingers. Such a touch works no control.
    pub is_pinch: bool,
}

impl Screen {
    /// The screen that the present pass is laid out for.
    pub fn of(ctx: &egui::Context) -> Self {
        memory::recall(ctx, Id::NULL).unwrap_or_default()
    }

    pub fn is_wide(self) -> bool {
        self.shape == Shape::Wide
    }

    /// The least width and height of a control, in points.
    pub fn target(self) -> f32 {
        if self.is_wide() && !self.is_touch { MOUSE_TARGET } else { FINGER_TARGET }
    }

    /// The word for pressing something, at the start of a sentence.
    pub fn verb(self) -> &'static str {
        if self.is_touch { "Tap" } else { "Click" }
    }

    /// Measures the window, and gives egui the size and spacing that suit it.
    pub(super) fn update(&mut self, ctx: &egui::Context, settings: &Settings) {
        self.size = ctx.content_rect().size();
        let window = (self.size * ctx.zoom_factor()).round();
        let room = (window.min_elem() / LEAST_ROOM[0]).min(window.max_elem() / LEAST_ROOM[1]);
        // A mouse can work a smaller interface than the usual one, and a finger cannot.
        let least = if self.is_touch { 1.0 } else { INTERFACE_SCALES[0] };
        self.largest_scale = ((f64::from(room) * 20.0).floor() / 20.0).max(least);
        ctx.set_zoom_factor(self.scale(settings) as f32);
        self.shape = match self.size {
            size if size.x >= WIDE_FROM.x && size.y >= WIDE_FROM.y => Shape::Wide,
            size if size.x < size.y || size.x < LEAST_ROOM[1] - 1.0 => Shape::Upright,
            _ => Shape::Sideways,
        };
        style::size_controls(ctx, *self);
        memory::keep(ctx, Id::NULL, *self);
    }

    /// The interface size that is in use.
    pub fn scale(self, settings: &Settings) -> f64 {
        settings.interface_scale.min(self.largest_scale)
    }
}

/// A slow press is still a click, and a finger that is part of a pinch never makes one.
fn time_clicks(screen: Res<Screen>, mut contexts: Query<&mut EguiContext>) {
    let longest = if screen.is_pinch { -1.0 } else { 3.0 };
    for mut context in &mut contexts {
        context.get_mut().options_mut(|options| options.input_options.max_click_duration = longest);
    }
}

/// The commands that change the interface's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScaleCommand {
    Larger,
    Smaller,
    Usual,
}

handled_by!(ScaleCommand, rescale);

fn rescale(
    In(command): In<ScaleCommand>,
    (screen, settings): (Res<Screen>, Res<Settings>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let (now, mut stops) = (screen.scale(&settings), INTERFACE_SCALES.into_iter());
    let wanted = match command {
        ScaleCommand::Larger if now == screen.largest_scale => {
            return toasts.inform("The interface is as large as this screen has room for.");
        }
        ScaleCommand::Larger => stops.find(|&stop| stop > now),
        ScaleCommand::Smaller => stops.rfind(|&stop| stop < now),
        ScaleCommand::Usual => Some(1.0),
    };
    let interface_scale = wanted.unwrap_or(now);
    commands.perform(SettingsCommand::Set(Settings { interface_scale, ..*settings }));
}
