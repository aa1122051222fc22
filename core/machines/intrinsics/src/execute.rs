//! Runs one call of an intrinsic: its operands from memory to the instruction, and its result back.

use super::intrinsic::{Intrinsic, Work};
use super::signature::Kind;
use super::{Executed, IntrinsicId, SimdMachine};
use lockstep_simd::{Slots, Vector};
use lockstep_vm::fault::{Fault, MemoryAccess, Misuse, Outcome};
use lockstep_vm::image::Opcode;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::{self, HOST_READ, HOST_WRITE, Memory, Object, Origin};

const TARGET: u8 = 4;

impl SimdMachine {
    /// How far past a multiple of 32 the object starts. Only 16 is promised unless more is asked for, so that is
    /// all that it gets. A program that looks at its addresses sees multiples of 32, and is believed.
    pub fn skew(&self, object: &Object) -> u32 {
        let program = &self.host.image.program;
        let aligned = match object.origin {
            Origin::Slot(function, slot) => {
                program.functions[function as usize].slots[slot as usize].align >= 32
            }
            _ => object.aligned || object.kind != memory::Kind::Heap,
        };
        if aligned || program.reads_addresses {
            0
        } else {
            16
        }
    }

    /// Where the memory operand is in the pages.
    fn reach(&self, spot: MemoryAccess, alignment: u8) -> Outcome<u32> {
        let spot = MemoryAccess { stride: 1, ..spot };
        let at = self
            .memory
            .reach(spot, if spot.write { HOST_WRITE } else { HOST_READ }, 0)?;
        let address = spot.offset + spot.object.map_or(0, |object| self.skew(&object).into());
        if address % i64::from(alignment.max(1)) == 0 {
            Ok(at)
        } else {
            Err(Fault::Memory(Misuse::Misaligned, spot).into())
        }
    }

    /// Fault that is not fatal comes after the work is done.
    pub(super) fn execute(&mut self, id: IntrinsicId, intrinsic: &Intrinsic, call: u32) -> Outcome {
        let image = self.host.image.clone();
        let mut arguments = &image.calls[call as usize].arguments[..];
        let mut done = Executed {
            intrinsic: id,
            step: self.step,
            immediate: intrinsic.immediate,
            ..Executed::default()
        };
        if let Kind::Vector(..) = intrinsic.result {
            (done.target, arguments) = (self.host.thread.get(arguments[0], 0), &arguments[1..]);
        }
        let (mut unset, mut stored) = (None, None);
        for (position, (&argument, &kind)) in (0..).zip(arguments.iter().zip(&intrinsic.parameters))
        {
            let (bits, mut value) = (self.host.thread.get(argument, 0), [0; 32]);
            match kind {
                Kind::Immediate => done.immediate = bits as u8,
                Kind::Count => done.immediate = bits.min(255) as u8,
                Kind::Vector(_, bytes) => {
                    let spot = self.memory.spot(bits, 0, bytes.into(), false);
                    let at = self.memory.reach(spot, HOST_READ, 0)?;
                    if bytes > 8 && spot.offset % i64::from(bytes) != 0 {
                        return Err(Fault::Memory(Misuse::Misaligned, spot).into());
                    }
                    unset =
                        unset.or(
                            read(&self.memory, at, spot, &mut value).map(|_| MemoryAccess {
                                stride: bytes.into(),
                                ..spot
                            }),
                        );
                }
                Kind::Pointer { writes } => {
                    let spot =
                        self.memory
                            .spot(bits, 0, intrinsic.form.memory_bytes.into(), writes);
                    let at = self.reach(spot, intrinsic.form.alignment)?;
                    done.touched = Some(spot);
                    match writes {
                        true => stored = Some((at, spot.size as usize)),
                        false => {
                            let stride = intrinsic.lane.map_or(1, |lane| lane.bytes() as u32);
                            let first = read(&self.memory, at, spot, &mut value);
                            unset = unset.or(first.map(|first| MemoryAccess { stride, ..first }));
                        }
                    }
                }
                _ => value[..kind.bytes().into()]
                    .copy_from_slice(&bits.to_le_bytes()[..kind.bytes().into()]),
            }
            place(intrinsic, position, &value, bits, &mut done);
        }
        self.file[..4].copy_from_slice(&done.sources);
        self.file[usize::from(TARGET)] = [0; 32];
        let slots = Slots {
            target: TARGET,
            sources: [0, 1, 2, 3],
            immediate: done.immediate,
        };
        let flags = intrinsic.form.operation.run(&mut self.file, &slots);
        let result = &self.file[usize::from(TARGET)];
        let bytes = usize::from(intrinsic.result.bytes());
        match (intrinsic.result, stored, intrinsic.test) {
            (_, Some((at, size)), _) => self.memory.pages.write_bytes(at, &result[..size]),
            (_, _, Some(test)) => self.host.answer(call, holds(test, flags).into()),
            (Kind::Vector(..), ..) => {
                Caller::HOST.write(&mut self.memory, done.target, &result[..bytes])?
            }
            _ => self.host.answer(
                call,
                result[..bytes]
                    .iter()
                    .rfold(0, |bits, &byte| bits << 8 | u64::from(byte)),
            ),
        }
        // In `sum = f(…)`, the result is on its way to a variable.
        let (next, wide) = (
            &image.code[self.host.thread.pc as usize],
            &self.host.thread.wide,
        );
        if next.op == Opcode::Copy && wide[next.b as usize][0] == done.target {
            done.target = wide[next.a as usize][0];
        }
        if intrinsic.work != Work::Cast {
            self.remember(done);
        }
        unset.map_or(
            Ok(()),
            |spot| Err(Fault::Memory(Misuse::Unset, spot).into()),
        )
    }
}

/// Puts a parameter where the instruction will look for it.
fn place(intrinsic: &Intrinsic, position: u8, value: &Vector, bits: u64, done: &mut Executed) {
    let kind = intrinsic.parameters[usize::from(position)];
    if intrinsic.work == Work::Instruction {
        for source in (0..4).filter(|&source| intrinsic.sources[source] == Some(position)) {
            done.sources[source] = *value;
            done.arguments[source] = bits;
        }
        return;
    }
    let (bytes, count) = (usize::from(kind.bytes()), intrinsic.order.len());
    for turn in (0..count).filter(|&turn| intrinsic.order[turn] == position) {
        let lane = if intrinsic.work
            == (Work::Set {
                highest_first: true,
            }) {
            count - 1 - turn
        } else {
            turn
        };
        done.sources[0][lane * bytes..][..bytes].copy_from_slice(&value[..bytes]);
    }
}

/// Returns the first byte that has no value, if there is one.
fn read(memory: &Memory, at: u32, spot: MemoryAccess, value: &mut Vector) -> Option<MemoryAccess> {
    let mut unset = None;
    for (offset, piece) in (0..)
        .step_by(8)
        .zip(value[..spot.size as usize].chunks_mut(8))
    {
        let (at, length) = (at + offset, piece.len());
        let (bits, set) = match length == 8 && at.is_multiple_of(8) {
            true => memory.pages.page(at).read::<8>(at),
            false => memory.pages.read_any(at, length as u32),
        };
        piece.copy_from_slice(&bits.to_le_bytes()[..length]);
        if !set && unset.is_none() {
            let first = (0..8)
                .find(|byte| !memory.pages.read_any(at + byte, 1).1)
                .unwrap_or(0);
            unset = Some(MemoryAccess {
                offset: spot.offset + i64::from(offset + first),
                size: 1,
                ..spot
            });
        }
    }
    unset
}

fn holds(test: &str, flags: u32) -> bool {
    let [carry, unordered, zero, sign, overflow] =
        [0, 2, 6, 7, 11].map(|bit| flags >> bit & 1 != 0);
    match test {
        "eq" => zero && !unordered,
        "ne" => !zero || unordered,
        "above" => !carry && !zero,
        "no-carry" => !carry,
        "carry" => carry,
        "sign" => sign,
        "overflow" => overflow,
        _ => zero,
    }
}
