//! What the labs that run C have in common: a program's files and its input, its faults and values
//! in words, its output, and the forecast of a long run.

mod arguments;
pub mod elements;
pub mod faults;
pub mod files;
pub mod folder;
pub mod folder_panel;
mod images;
pub mod input;
pub mod language;
pub mod notes;
pub mod outlook;
pub mod output;
mod pace;
pub mod stack;
pub mod threads;
pub mod time;
mod undefined;
pub mod values;
pub mod variables;
