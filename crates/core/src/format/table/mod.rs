//! Patterns as people draw them and programs print them: rows of two symbols, or of coordinates.

pub(super) mod coordinates;
pub(super) mod drawing;
mod rows;
mod symbols;

pub(super) use self::rows::Table;
