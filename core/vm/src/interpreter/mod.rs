//! The one interpreter, generic over 1 and 32 lanes. An instruction is dispatched once for all of
//! them.
//!
//! The loop keeps `pc` and its budget in locals, so that they can live in machine registers. The
//! thread's own `pc` is right only where one of the macros in [`run`] has just stored it.

mod calls;
mod fused;
mod lanes;
mod thread;
mod undefined;

pub use calls::{Frame, MAX_HOST_DEPTH, MAX_WARP_DEPTH};
pub use lanes::{LANE_BITS, Word};
pub use thread::{Group, Location, Thread, Wait};

use crate::fault::{Fault, Outcome};
use crate::image::opcode::{NO_STATEMENT, with_operations};
use crate::image::{Callee, Code, Image, Native, Opcode};
use crate::memory::Memory;
use lockstep_cc::arithmetic::{self, Processor, advance};
use lockstep_cc::ir::{Binary, Scalar};

/// What differs between the host and a GPU, and happens too often to be an [`Event`].
pub trait World<const N: usize> {
    fn memory(&mut self) -> &mut Memory;

    /// `thread.pc` is just past the instruction. A fault that is not fatal is returned after the
    /// access has been made.
    fn load<const SIZE: usize>(&mut self, thread: &mut Thread<N>, code: &Code) -> Outcome;

    fn store<const SIZE: usize>(&mut self, thread: &mut Thread<N>, code: &Code) -> Outcome;

    /// A warp has come to a statement. Returns false to pause before it.
    fn statement(&mut self, _statement: u32, _mask: u32) -> bool {
        true
    }

    /// The lanes have gone different ways at this statement's branch.
    fn diverged(&mut self, _statement: u32) {}

    /// The running lanes are about to run this instruction.
    fn issue(&mut self, _pc: u32, _code: &Code, _mask: u32) {}

    /// Whether to pause, now that the thread has come to `pc` by a jump or a return.
    fn pauses_at(&self, _frame: u32, _pc: u32) -> bool {
        false
    }
}

/// Why [`run`] has returned.
pub enum Event {
    /// The budget is spent, or the world has asked for a pause.
    Paused,
    /// The running lanes have returned from the first frame, by this instruction.
    Ended(Code),
    /// The machine must provide this function, for this call of the image.
    Native(Native, u32),
    /// Any other instruction that is left to the runtime.
    Other(Code),
}

/// Only a GPU has more than one lane.
#[inline(always)]
pub const fn processor<const N: usize>() -> Processor {
    if N == 1 {
        Processor::X86
    } else {
        Processor::Gpu
    }
}

/// Runs at most `budget` instructions. Afterwards `thread.pc` is the next to run.
#[inline(always)]
pub fn run<const N: usize>(
    thread: &mut Thread<N>,
    image: &Image,
    world: &mut impl World<N>,
    budget: &mut u32,
) -> Outcome<Event> {
    let mut pc = thread.pc;
    let mut left = *budget;
    // Leaves the loop.
    macro_rules! stop {
        ($outcome:expr) => {{
            thread.pc = pc;
            *budget = left;
            return $outcome;
        }};
    }
    // Runs something that reads or sets the thread's own `pc`, and may fault.
    macro_rules! synced {
        ($outcome:expr) => {{
            thread.pc = pc;
            if let Err(fault) = $outcome {
                stop!(Err(fault));
            }
        }};
    }
    // Jumps. This is where parked lanes get their turn, and where groups of lanes meet again.
    macro_rules! go {
        ($target:expr) => {{
            pc = $target;
            if N > 1 && !thread.parked.is_empty() {
                thread.pc = pc;
                thread.regroup();
                pc = thread.pc;
            }
            if world.pauses_at(thread.frame, pc) {
                stop!(Ok(Event::Paused));
            }
        }};
    }
    while left > 0 {
        let code = &image.code[pc as usize];
        world.issue(pc, code, thread.mask);
        pc += 1;
        left -= 1;
        let Code { d, a, b, .. } = *code;
        // Makes the `match`, from the table of operations and the arms that are written out below.
        // Only a warp's jumps and branches come out of it, with the lanes that take them.
        macro_rules! dispatch {
            (
                [$($binary:ident $operation:ident $scalar:ident $operand:ident $result:ident,)*]
                [$($convert:ident $from:ident $to:ident $source:ident $target:ident,)*]
                [$($branch:ident $test:ident $compared:ident $word:ident,)*]
                $($arms:tt)*
            ) => {
                match code.op {
                    $(Opcode::$binary => {
                        if const { arithmetic::may_be_undefined(Binary::$operation, Scalar::$scalar) }
                            && thread.test::<$operand>(a, b, |a, b| {
                                arithmetic::is_undefined(Binary::$operation, Scalar::$scalar, a, b)
                            }) != 0
                        {
                            synced!(undefined::binary(thread, image, code));
                            continue;
                        }
                        thread.map::<$operand, $result>(d, a, b, |a, b| {
                            let processor = processor::<N>();
                            arithmetic::binary(processor, Binary::$operation, Scalar::$scalar, a, b)
                        });
                        continue;
                    })*
                    $(Opcode::$convert => {
                        if const { Scalar::$from.is_float() && !Scalar::$to.is_float() }
                            && thread.test::<$source>(a, a, |bits, _| {
                                !arithmetic::fits(Scalar::$from, Scalar::$to, bits)
                            }) != 0
                        {
                            synced!(undefined::convert(thread, image, code));
                            continue;
                        }
                        thread.map::<$source, $target>(d, a, a, |bits, _| {
                            arithmetic::convert(Scalar::$from, Scalar::$to, bits)
                        });
                        continue;
                    })*
                    $(Opcode::$branch => {
                        let taken = thread.test::<$word>(a, b, |a, b| {
                            let processor = processor::<N>();
                            arithmetic::binary(processor, Binary::$test, Scalar::$compared, a, b) != 0
                        });
                        if N == 1 {
                            go!(if taken != 0 { code.x } else { code.y });
                            continue;
                        }
                        taken
                    })*
                    $($arms)*
                }
            };
        }
        let taken = with_operations!(dispatch! {
            Opcode::Jump if N == 1 => { go!(code.x); continue }
            Opcode::Jump => thread.mask,
            Opcode::Load1 => { synced!(world.load::<1>(thread, code)); continue }
            Opcode::Load2 => { synced!(world.load::<2>(thread, code)); continue }
            Opcode::Load4 => { synced!(world.load::<4>(thread, code)); continue }
            Opcode::Load8 => { synced!(world.load::<8>(thread, code)); continue }
            Opcode::Store1 => { synced!(world.store::<1>(thread, code)); continue }
            Opcode::Store2 => { synced!(world.store::<2>(thread, code)); continue }
            Opcode::Store4 => { synced!(world.store::<4>(thread, code)); continue }
            Opcode::Store8 => { synced!(world.store::<8>(thread, code)); continue }
            Opcode::Address | Opcode::Advance => { move_pointers(thread, code); continue }
            Opcode::Convert => { synced!(undefined::convert(thread, image, code)); continue }
            Opcode::Factors32 | Opcode::Factors64 | Opcode::FusedAdd32 | Opcode::FusedAdd64
            | Opcode::FusedSub32 | Opcode::FusedSub64 => {
                // The host's code has none of these.
                if N > 1 {
                    fused::run(thread, code);
                }
                continue;
            }
            Opcode::Statement if world.statement(code.x, thread.mask) => continue,
            Opcode::Statement => {
                pc -= 1;
                left += 1;
                stop!(Ok(Event::Paused))
            }
            Opcode::Require if thread.test::<u32>(a, a, |flag, _| flag == 0) == 0 => continue,
            Opcode::Call | Opcode::Native => {
                let call = &image.calls[code.x as usize];
                let callee = match call.callee {
                    Callee::Pointer(register) => follow(thread, image, register, pc - 1)
                        .filter(|callee| image.accepts(*callee, call)),
                    known => Some(known),
                };
                match callee {
                    Some(Callee::Routine(routine)) => {
                        synced!(thread.enter(image, call, routine, world.memory()))
                    }
                    Some(Callee::Native(native)) => stop!(Ok(Event::Native(native, code.x))),
                    _ => stop!(Err(Fault::NotFunction.in_lane(thread.first_lane()))),
                }
                pc = thread.pc;
                continue;
            }
            Opcode::Return if thread.frame == 0 => stop!(Ok(Event::Ended(*code))),
            Opcode::Return => {
                synced!(thread.leave(image, code, world.memory()));
                go!(thread.pc);
                continue;
            }
            Opcode::Require | Opcode::Copy | Opcode::Clear | Opcode::Forget | Opcode::Resize
            | Opcode::Launch => stop!(Ok(Event::Other(*code))),
        });
        if taken != 0 && taken != thread.mask {
            if d != NO_STATEMENT {
                world.diverged(d);
            }
            thread.split_off(thread.mask & !taken, code.y);
        }
        go!(if taken != 0 { code.x } else { code.y });
    }
    stop!(Ok(Event::Paused))
}

#[inline(always)]
fn move_pointers<const N: usize>(thread: &mut Thread<N>, code: &Code) {
    let files = thread.files();
    let pointers = u64::cells(&files, code.a);
    if code.op == Opcode::Advance {
        let counts = u64::cells(&files, code.b);
        files.update(
            code.d,
            #[inline(always)]
            |lane| advance(pointers[lane].get(), counts[lane].get() as i64, code.x),
        );
    } else {
        let indices = u32::cells(&files, code.b);
        files.update(
            code.d,
            #[inline(always)]
            |lane| {
                let bytes = code.displacement(indices[lane].get());
                advance(pointers[lane].get(), bytes, 1)
            },
        );
    }
}

/// Where the first running lane's function pointer leads. Lanes with another pointer will make the
/// call again.
fn follow<const N: usize>(
    thread: &mut Thread<N>,
    image: &Image,
    register: u32,
    pc: u32,
) -> Option<Callee> {
    let pointer = thread.wide[register as usize][thread.first_lane() % N];
    let others = thread.test::<u64>(register, register, |theirs, _| theirs != pointer);
    if others != 0 {
        thread.split_off(others, pc);
    }
    image.callee_at(pointer)
}

/// A loaded value, extended as its type says.
#[inline(always)]
pub fn extended<const SIZE: usize>(bits: u64, scalar: Scalar) -> u64 {
    match SIZE {
        1 if scalar == Scalar::I8 => (bits as i8 as u32).into(),
        2 if scalar == Scalar::I16 => (bits as i16 as u32).into(),
        _ => bits,
    }
}

/// Raises the fault of an [`Opcode::Require`], in the first lane in which it failed.
pub fn unset_variable<const N: usize>(thread: &Thread<N>, image: &Image, code: &Code) -> Outcome {
    let unset = thread.test::<u32>(code.a, code.a, |flag, _| flag == 0);
    let lane = unset.trailing_zeros() as usize;
    let function = image.function(thread.frames[thread.frame as usize].routine);
    Err(Fault::UnsetVariable(function.variables[code.x as usize].name.clone()).in_lane(lane))
}
