//! Numbers, lists, matrices and tables as people type or paste them. docs/typing.md has the rules.
//!
//! [`number()`] and [`quantity`] read one value, and [`items()`] cuts up a short list of words. The
//! readers of data are [`list()`], [`matrix()`] and [`records`]. Each of these starts from a
//! [`source::Source`], which settles what all of them share: comments, numbered lines, and the
//! marks within a number. Each returns its value with a [`Reading`], which says what was read and
//! what was passed over.
//!
//! No reader guesses in silence. A text that could mean two things is an error that asks which.

mod errors;
mod files;
mod grid;
mod items;
mod list;
mod matrix;
mod number;
pub mod quantity;
mod reading;
pub mod records;
pub mod source;
mod text;
mod words;

pub use files::{File, as_text, file_json, files};
pub use items::{Item, items};
pub use list::{List, Rectangle, list, list_in_rows, list_of, numbers};
pub use matrix::{Entry, Matrix, matrix, vector};
pub use number::{has_thousands, is_missing, literal, number};
pub use reading::{Read, Reading};
pub use text::{excerpt, is_digits, is_invisible, narrow, normalised};

/// The most values that a list of data may hold.
pub const MAX_VALUES: usize = 1 << 20;
