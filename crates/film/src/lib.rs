//! Pictures and films of Life boards, made without a window or a GPU.
//!
//! A [`Painter`] colours what a [`View`] shows, one texel for each cell or block of cells. The game
//! lets the GPU scale that to the window, and a [`Frame`] is the same picture scaled here.
//!
//! A [`Script`] says which moments a film shows: those of a [`Recording`], or a stretch of the
//! timeline. A [`Reel`] replays them through a [`Camera`], and a [`Film`] encodes that.
//! A [`FilmRequest`] builds the script and the reel from the options that a user gives.
//!
//! ```
//! use lifelapse_core::{Board, Deadline, Options, Pattern};
//! use lifelapse_film::{Film, Output, Pace, Reel, Script, Staging};
//!
//! let board = Board::new(Pattern::read(b"b2o$2o$bo!", None)?.snapshot, Options::default())?;
//! let script = Script::of_timeline(&board, 0, 10, Pace::every(1), 30.try_into()?)?;
//! let reel = Reel::new(script, Staging::new([320, 180])?, Options::default());
//! let (sender, pictures) = std::sync::mpsc::channel();
//! let output = Output::Pngs(Box::new(move |png| sender.send(png.to_vec()).map_err(std::io::Error::other)));
//! Film::new(reel, output, None)?.advance(Deadline::NEVER)?;
//! assert_eq!(pictures.iter().count(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotations;
mod camera;
mod caption;
mod colours;
mod effects;
mod encode;
mod error;
mod explanation;
mod film_job;
mod format;
mod frame;
mod gun_loop;
mod hex_colour;
mod hexagons;
mod lettering;
mod look;
mod narration;
mod painter;
mod preview;
mod recording;
mod reel;
mod request;
mod reversal;
mod script;
mod shapes;
mod states;
mod theme;
mod title;
pub mod typesetting;
mod view;
mod viewpoint;
pub mod words;

pub use annotations::Drawn;
pub use camera::Camera;
pub use colours::{Colours, Rgb};
pub use encode::{Estimate, Film, Output, Report, Sink};
pub use error::FilmError;
pub use film_job::FilmJob;
pub use format::{FileSize, FilmFormat};
pub use frame::Frame;
pub use hex_colour::Colour;
pub use look::Look;
pub use painter::{Painter, TexelLayout};
pub use preview::Preview;
pub use recording::Recording;
pub use reel::{Reel, Staging};
pub use request::{FilmRequest, ReelJob};
pub use script::{Pace, Script};
pub use theme::Theme;
pub use view::View;
pub use viewpoint::Viewpoint;

use crate::typesetting::Mask;

/// Implements `Debug` as just the type's name, for types that hold whole pictures or closures.
macro_rules! opaque_debug {
    ($($name:ident),*) => {$(
        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}
opaque_debug!(Estimate, Film, Frame, Mask, Output, Painter, Preview, Recording, Reel, Script);
