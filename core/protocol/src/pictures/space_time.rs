//! A pipeline's space-time diagram.

use crate::wire::Codec;
use serde::Serialize;

/// A window on a pipeline's stages against time. Stages, cycles and tasks count from 1.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct SpaceTime {
    pub first_cycle: u32,
    pub first_stage: u32,
    /// The task in each stage (outer) and cycle (inner).
    pub tasks: Vec<Vec<Option<u32>>>,
    pub cycle: u32,
}
