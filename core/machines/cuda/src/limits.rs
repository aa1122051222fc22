//! Whether a GPU allows the grid and the blocks of a launch.

use lockstep_gpu::devices::{Device, block_limits, grid_limits};
use lockstep_vm::shape::{Illegal, Shape};

pub fn check_sizes(shape: &Shape, device: &Device) -> Result<(), Illegal> {
    let threads = shape.requested_threads();
    if shape.blocks() == 0 || threads == 0 {
        return Err(Illegal::Empty);
    }
    if threads > device.sm.block_threads.into() {
        return Err(Illegal::Threads {
            given: threads,
            limit: device.sm.block_threads,
        });
    }
    for (axis, limit) in block_limits(device.capability).into_iter().enumerate() {
        if shape.block[axis] > limit {
            return Err(Illegal::BlockAxis {
                axis,
                given: shape.block[axis],
                limit,
            });
        }
    }
    for (axis, limit) in grid_limits(device.capability).into_iter().enumerate() {
        if shape.grid[axis] > limit {
            return Err(Illegal::GridAxis {
                axis,
                given: shape.grid[axis],
                limit,
            });
        }
    }
    Ok(())
}
