//! Informal formats, which are patterns as people draw them and programs print them: rows of two
//! symbols, of states, or of coordinates.

pub(super) mod columns;
pub(super) mod coordinates;
pub(super) mod drawing;
mod rows;
pub(super) mod states;
mod symbols;

pub(super) use self::rows::Sheet;
