//! One warp, from its start until it has to wait.
//!
//! # Divergence and reconvergence
//!
//! A warp's lanes are held in groups, each with a program counter and a mask. One group runs, and
//! the others are parked. A branch on which the lanes disagree splits the running group in two. The
//! group that is earliest in the program always runs next, and two groups that come to the same
//! instruction of the same call merge (see [`Thread::regroup`]). The compiler lays out the arms of
//! an `if` and the body of a loop before the code that follows them, so the lanes that are ahead
//! wait there until the others catch up. This is the "minimum PC" policy. For structured code it
//! reconverges where a stack of post-dominators would, and it also copes with `goto` and `return`.
//!
//! A parked group may be waiting for something else: a barrier, the other lanes of a shuffle, or
//! its next turn at polling memory. The last is how, from Volta on, the lane that holds a lock gets
//! to open it while others spin. The invariant is that each lane that has not ended is in exactly
//! one group.

use super::access::{PATIENCE, WarpContext};
use super::collectives;
use super::warp::State;
use super::{Shape, ThreadId};
use lockstep_parts::probe::Probe;
use lockstep_vm::fault::Outcome;
use lockstep_vm::image::opcode::EARLY;
use lockstep_vm::image::{Image, Native};
use lockstep_vm::interpreter::{self, Event, Thread, Wait};
use lockstep_vm::{libc, watch};

/// What a call of a maths function counts as, in instructions.
const MATH_EFFORT: u64 = 8;

/// Why [`drive`] returned.
#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    /// The warp could go on, but the steps are used up.
    OutOfSteps,
    /// The warp has finished or must wait. Its state says which.
    WarpStopped,
}

/// Gives a warp its parameters, and `threadIdx` and the rest. `first` is the thread in lane 0.
#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn set_up(
    thread: &mut Thread<32>,
    image: &Image,
    shape: &Shape,
    first: ThreadId,
    arguments: &[u64],
) {
    for (parameter, &bits) in image.routines[0].parameters.iter().zip(arguments) {
        let register = parameter.register as usize;
        if parameter.scalar.is_wide() {
            thread.wide[register].fill(bits);
        } else {
            thread.narrow[register].fill(bits as u32);
        }
    }
    let start = shape.thread_index(first.thread);
    // The specials are x, y and z of `threadIdx`, and then of each of these.
    let uniform = [shape.block_index(first.block), shape.block, shape.grid];
    for (special, register) in image.specials.iter().enumerate() {
        let Some(register) = *register else { continue };
        let lanes = &mut thread.narrow[register as usize];
        let axis = special % 3;
        if special < 3 {
            fill_thread_index(lanes, shape, start, axis);
        } else {
            lanes.fill(uniform[special / 3 - 1][axis]);
        }
    }
}

/// Fills in one axis of `threadIdx`, counting on from lane 0's `index`.
#[inline(always)]
fn fill_thread_index(lanes: &mut [u32; 32], shape: &Shape, mut index: [u32; 3], axis: usize) {
    let is_one_row = shape.block[0] == shape.threads();
    if is_one_row {
        for (lane, value) in lanes.iter_mut().enumerate() {
            *value = if axis == 0 { index[0] + lane as u32 } else { 0 };
        }
        return;
    }
    for value in lanes {
        *value = index[axis];
        index[0] += 1;
        for carried in 0..2 {
            if index[carried] == shape.block[carried] {
                index[carried] = 0;
                index[carried + 1] += 1;
            }
        }
    }
}

#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
#[inline(never)]
fn interpret(
    thread: &mut Thread<32>,
    image: &Image,
    context: &mut WarpContext,
    budget: &mut u32,
) -> Outcome<Event> {
    interpreter::run(thread, image, context, budget)
}

#[inline(always)]
fn run(
    thread: &mut Thread<32>,
    image: &Image,
    context: &mut WarpContext,
    budget: &mut u32,
) -> Outcome<Event> {
    if thread.watch.is_some() {
        // A function with a target feature is no `Fn`, but a closure that calls it is.
        return watch::run(
            thread,
            image,
            context,
            budget,
            |thread, image, context, budget| interpret(thread, image, context, budget),
        );
    }
    interpret(thread, image, context, budget)
}

/// Interprets an instruction at a time, so that the probe sees each statement and each return.
/// Returns `None` if the probe stops the warp.
#[cold]
fn interpret_probed(
    thread: &mut Thread<32>,
    image: &Image,
    context: &mut WarpContext,
    probe: &mut Probe,
) -> Outcome<Option<Event>> {
    while !probe.has_stopped() {
        if context.may_begin_statement() {
            thread.probe_statement(image, probe);
            if probe.has_stopped() {
                break;
            }
        }
        let returning_to = thread.returning_to(image);
        let mut budget = 1;
        let event = run(thread, image, context, &mut budget)?;
        if budget > 0 || !matches!(event, Event::Paused) {
            return Ok(Some(event));
        }
        if let Some(call) = returning_to {
            thread.probe_return(call, image, probe);
        }
    }
    Ok(None)
}

/// If no group is running, wakes any that the warp can wake by itself. Returns the warp's state.
#[inline(always)]
fn settle(thread: &mut Thread<32>, image: &Image, context: &mut WarpContext) -> State {
    let waits = |wait: Wait| thread.parked.iter().any(|group| group.wait == wait);
    if thread.mask != 0 {
        State::Ready
    } else if waits(Wait::Turn) {
        thread.wake(Wait::Turn);
        State::Yielded
    } else if waits(Wait::Lanes) {
        collectives::release_lanes(thread, image, context.log, context.block);
        State::Ready
    } else if waits(Wait::Barrier) {
        State::AtBarrier
    } else {
        State::Finished
    }
}

/// Runs a warp until it stops or the steps are used up.
pub fn drive(
    thread: &mut Thread<32>,
    image: &Image,
    context: &mut WarpContext,
    probe: &mut Probe,
) -> Outcome<Pause> {
    loop {
        context.log.state = settle(thread, image, context);
        if context.log.state != State::Ready {
            return Ok(Pause::WarpStopped);
        }
        let event = if probe.is_on() {
            match interpret_probed(thread, image, context, probe)? {
                Some(event) => event,
                None => return Ok(Pause::OutOfSteps),
            }
        } else {
            let mut unlimited = u32::MAX;
            run(thread, image, context, &mut unlimited)?
        };
        match event {
            Event::Paused if context.log.polls < PATIENCE => return Ok(Pause::OutOfSteps),
            Event::Paused => {
                context.log.polls = 0;
                // With one program counter for the warp, the whole warp yields. So a lane that
                // holds a lock never gets to open it, just as on those GPUs.
                if context.settings.device.runs_in_lockstep() {
                    context.log.state = State::Yielded;
                    return Ok(Pause::WarpStopped);
                }
                thread.suspend(Wait::Turn);
            }
            Event::Ended(code) => {
                context.log.ended |= thread.mask;
                if code.flags & EARLY != 0 {
                    context.log.returned |= thread.mask;
                }
                thread.mask = 0;
                thread.regroup();
            }
            Event::Native(Native::Math(math), call) => {
                libc::compute(math, &image.calls[call as usize], thread);
                context.effort += MATH_EFFORT;
            }
            Event::Native(Native::Service(service), _) if service.is_barrier() => {
                thread.suspend(Wait::Barrier)
            }
            Event::Native(Native::Service(service), _) if service.is_collective() => {
                collectives::arrive(thread, image, context.log, context.block)
            }
            Event::Native(Native::Service(service), call) => {
                context.serve(service, &image.calls[call as usize], thread)?
            }
            Event::Other(code) => context.run_uncommon(&code, thread)?,
        }
    }
}
