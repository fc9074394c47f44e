//! Pictures and films of Life boards, made on the processor alone.
//!
//! A [`Painter`] colours what a [`View`] shows, one texel for each cell or block of cells. The game
//! lets the GPU scale that to the window, and a [`Frame`] is the same picture scaled here. A
//! [`Recording`] notes what was on screen, a [`Reel`] replays it as frames, and [`Mp4`] encodes them.

mod error;
mod frame;
mod look;
mod mp4;
mod painter;
mod recording;
mod reel;
mod view;

pub use error::EncodeError;
pub use frame::Frame;
pub use look::{Look, Rgb};
pub use mp4::Mp4;
pub use painter::{Layout, Painter};
pub use recording::Recording;
pub use reel::{Reel, Take};
pub use view::View;
