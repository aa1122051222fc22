//! One warp, from its start until it has to wait.

use super::access::{Gpu, PATIENCE};
use super::collectives;
use super::warp::State;
use super::{Shape, ThreadId};
use lockstep_vm::fault::Outcome;
use lockstep_vm::image::opcode::EARLY;
use lockstep_vm::image::{Image, Native};
use lockstep_vm::interpreter::{self, Event, Thread, Wait};
use lockstep_vm::libc;

/// Gives a warp its parameters, and `threadIdx` and the rest.
#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn set_up(
    thread: &mut Thread<32>,
    image: &Image,
    shape: &Shape,
    first: ThreadId,
    arguments: &[u64],
) {
    for (parameter, &bits) in image.routines[0].parameters.iter().zip(arguments) {
        match parameter.scalar.is_wide() {
            true => thread.wide[parameter.register as usize].fill(bits),
            false => thread.narrow[parameter.register as usize].fill(bits as u32),
        }
    }
    let (start, uniform) = (
        shape.thread_index(first.thread),
        [shape.block_index(first.block), shape.block, shape.grid],
    );
    for (which, register) in image
        .specials
        .iter()
        .enumerate()
        .filter_map(|(which, register)| Some((which, (*register)?)))
    {
        let (lanes, mut index) = (&mut thread.narrow[register as usize], start);
        match which {
            3.. => lanes.fill(uniform[which / 3 - 1][which % 3]),
            _ if shape.block[0] == shape.threads() => (0..32).for_each(|lane| {
                lanes[lane] = if which == 0 {
                    start[0] + lane as u32
                } else {
                    0
                }
            }),
            _ => lanes.iter_mut().for_each(|lane| {
                *lane = index[which];
                index[0] += 1;
                for axis in 0..2 {
                    if index[axis] == shape.block[axis] {
                        (index[axis], index[axis + 1]) = (0, index[axis + 1] + 1);
                    }
                }
            }),
        }
    }
}

#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
#[inline(never)]
fn interpret(thread: &mut Thread<32>, image: &Image, gpu: &mut Gpu) -> Outcome<Event> {
    interpreter::run(thread, image, gpu, &mut { u32::MAX })
}

/// Runs a warp until it stops (false) or the steps are used up (true).
pub fn drive(thread: &mut Thread<32>, image: &Image, gpu: &mut Gpu) -> Outcome<bool> {
    loop {
        let waits = |wait: Wait| thread.parked.iter().any(|group| group.wait == wait);
        gpu.log.state = match () {
            _ if thread.mask != 0 => State::Ready,
            _ if waits(Wait::Turn) => {
                thread.wake(Wait::Turn);
                State::Yielded
            }
            _ if waits(Wait::Lanes) => {
                collectives::release_lanes(thread, image, gpu.log, gpu.block);
                State::Ready
            }
            _ if waits(Wait::Barrier) => State::AtBarrier,
            _ => State::Finished,
        };
        if gpu.log.state != State::Ready {
            return Ok(false);
        }
        match interpret(thread, image, gpu)? {
            Event::Paused if gpu.log.polls < PATIENCE => return Ok(true),
            Event::Paused => {
                gpu.log.polls = 0;
                // With one program counter for the warp, the lanes that hold a lock never get to open it.
                if gpu.settings.device.runs_in_lockstep() {
                    gpu.log.state = State::Yielded;
                    return Ok(false);
                }
                thread.suspend(Wait::Turn);
            }
            Event::Ended(code) => {
                gpu.log.ended |= thread.mask;
                gpu.log.returned |= if code.flags & EARLY != 0 {
                    thread.mask
                } else {
                    0
                };
                thread.mask = 0;
                thread.regroup();
            }
            Event::Native(Native::Math(math), call) => {
                libc::compute(math, &image.calls[call as usize], thread);
                gpu.effort += 8;
            }
            Event::Native(Native::Service(service), _) if service.is_barrier() => {
                thread.suspend(Wait::Barrier)
            }
            Event::Native(Native::Service(service), _) if service.is_collective() => {
                collectives::arrive(thread, image, gpu.log, gpu.block)
            }
            Event::Native(Native::Service(service), call) => {
                gpu.serve(service, &image.calls[call as usize], thread)?
            }
            Event::Other(code) => gpu.other(&code, thread)?,
        }
    }
}
