//! The panels: a card, and a module for each kind of picture that it can hold.
//!
//! [`bodies`] says which module shows which kind. Most are drawn on a [`canvas`], by a pure
//! function of the picture's data and the pointer's place. The rest are text and buttons.

mod arrays;
mod bars;
mod bodies;
pub mod canvas;
mod card;
mod cells;
mod chart;
mod cluster;
mod compare;
mod export;
mod floorplan;
mod folder;
mod gpu;
mod listing;
mod mapreduce;
mod network;
mod notes;
mod outline;
mod props;
mod simd;
mod slots;
mod sorting;
mod stack;
mod states;
mod switching;
mod systolic;
mod table;
mod teams;
mod timelines;
mod tree;

pub use bodies::{fixed_height, is_picture};
pub use card::PanelView;
pub use folder::save_download;
pub use listing::equation;
pub use props::Room;
