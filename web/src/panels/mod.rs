//! The panels: a card, and one module for each kind of body in it.

mod bars;
mod bodies;
pub mod canvas;
mod card;
mod chart;
mod compare;
mod diagrams;
mod export;
mod gpu;
mod hover;
mod listing;
mod mapreduce;
mod marks;
mod models;
mod network;
mod notes;
mod props;
mod schematics;
mod simd;
mod sm;
mod space_time;
mod stage;
mod table;
mod time_plot;
mod timelines;
mod tree;

pub use card::PanelView;
