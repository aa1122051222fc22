//! Runs one call of an intrinsic: its operands go from memory to the instruction, and its result
//! comes back.

use super::intrinsic::{Intrinsic, Work};
use super::signature::Kind;
use super::{Bindings, IntrinsicId};
use lockstep_cc::ir::Program;
use lockstep_simd::{File, Slots, Vector};
use lockstep_vm::fault::{Fault, MemoryAccess, Misuse, Outcome};
use lockstep_vm::host::{Bytes, Host};
use lockstep_vm::image::Opcode;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::{self, Contents, HOST_READ, HOST_WRITE, Memory, Object, Origin};

// The registers of the file that every instruction is run on.
const SOURCES: [u8; 4] = [0, 1, 2, 3];
const TARGET: u8 = 4;

/// The memory that a call writes its result to.
struct Store {
    /// Where the bytes go in the pages.
    at: u32,
    size: usize,
}

/// A call whose arguments are being gathered.
struct Operands {
    executed: Executed,
    store: Option<Store>,
    /// The first read of memory that had no value.
    unset: Option<MemoryAccess>,
}

/// One call of an intrinsic.
#[derive(Clone, Copy, Default)]
pub struct Executed {
    pub intrinsic: IntrinsicId,
    /// The step that ran it, in a machine that keeps its calls.
    pub step: u64,
    pub sources: [Vector; 4],
    pub immediate: u8,
    /// What was passed for each source: a pointer to a vector or to memory, or a number.
    pub arguments: [u64; 4],
    /// Where a vector result went.
    pub target: u64,
    pub touched: Option<MemoryAccess>,
}

/// A call that has done its work.
pub struct Ran {
    pub executed: Executed,
    /// A fault that the program goes on from.
    pub checked: Outcome,
}

/// The bytes that a call reads or writes, each with whether it writes them.
pub type Footprint = [Option<(Bytes, bool)>; 5];

/// Returns how far past a multiple of 32 the object starts. Only 16 is promised unless more is
/// asked for, so that is all that it gets. A program that looks at its addresses sees multiples
/// of 32, and is believed.
pub fn skew(program: &Program, object: &Object) -> u32 {
    let is_aligned = match object.origin {
        Origin::Slot { function, slot } => {
            program.functions[function.index()].slots[slot as usize].align >= 32
        }
        _ => object.aligned || object.kind != memory::Kind::Heap,
    };
    if is_aligned || program.reads_addresses {
        0
    } else {
        16
    }
}

impl Bindings {
    /// What a call is about to touch, for a race finder.
    pub fn footprint(&self, host: &Host, call: u32) -> Footprint {
        let mut footprint = Footprint::default();
        let Some(id) = self.of_call(&host.image, call) else {
            return footprint;
        };
        let intrinsic = &self[id];
        let mut arguments = host.image.calls[call as usize].arguments.iter();
        let mut next_pointer = || Some(host.thread.get(*arguments.next()?, 0));
        let [operands @ .., result] = &mut footprint;
        if let Kind::Vector(_, bytes) = intrinsic.result {
            *result = next_pointer().map(|pointer| (Bytes::at(pointer, bytes.into()), true));
        }
        for (operand, &kind) in operands.iter_mut().zip(&intrinsic.parameters) {
            let pointer = next_pointer();
            let (size, writes) = match kind {
                Kind::Vector(_, bytes) => (bytes, false),
                Kind::Pointer { writes } => (intrinsic.form.memory_bytes, writes),
                _ => continue,
            };
            *operand = pointer.map(|pointer| (Bytes::at(pointer, size.into()), writes));
        }
        footprint
    }

    /// Runs the intrinsic that a thread has stopped at. The `file` holds nothing between calls.
    pub fn run(
        &self,
        call: u32,
        host: &mut Host,
        memory: &mut Memory,
        file: &mut File,
    ) -> Outcome<Ran> {
        let id = self.of_call(&host.image, call).ok_or(Fault::NotFunction)?;
        let mut caller = CallingThread { host, memory };
        caller.execute(id, &self[id], call, file)
    }
}

struct CallingThread<'a> {
    host: &'a mut Host,
    memory: &'a mut Memory,
}

impl CallingThread<'_> {
    #[inline(always)]
    fn execute(
        &mut self,
        id: IntrinsicId,
        intrinsic: &Intrinsic,
        call: u32,
        file: &mut File,
    ) -> Outcome<Ran> {
        let Operands {
            mut executed,
            store,
            unset,
        } = self.gather(id, intrinsic, call)?;
        file[..SOURCES.len()].copy_from_slice(&executed.sources);
        file[usize::from(TARGET)] = [0; 32];
        let slots = Slots {
            target: TARGET,
            sources: SOURCES,
            immediate: executed.immediate,
        };
        let flags = intrinsic.form.operation.run(file, &slots);

        let register = &file[usize::from(TARGET)];
        let result = &register[..usize::from(intrinsic.result.bytes())];
        if let Some(Store { at, size }) = store {
            self.memory.pages.write_bytes(at, &register[..size]);
        } else if let Some(test) = intrinsic.test {
            self.host.answer(call, holds(test, flags).into());
        } else if let Kind::Vector(..) = intrinsic.result {
            Caller::HOST.write(self.memory, executed.target, result)?;
        } else {
            let bits = result
                .iter()
                .rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
            self.host.answer(call, bits);
        }

        executed.target = self.final_target(executed.target);
        let checked = match unset {
            Some(access) => Err(Fault::Memory(Misuse::Unset, access).into()),
            None => Ok(()),
        };
        Ok(Ran { executed, checked })
    }

    /// Reads the call's arguments, and puts each where the instruction will look for it.
    #[inline(always)]
    fn gather(&self, id: IntrinsicId, intrinsic: &Intrinsic, call: u32) -> Outcome<Operands> {
        let thread = &self.host.thread;
        let mut arguments = &self.host.image.calls[call as usize].arguments[..];
        let mut executed = Executed {
            intrinsic: id,
            immediate: intrinsic.immediate,
            ..Executed::default()
        };
        // A vector is a struct, so it is returned through an address that comes first.
        if let Kind::Vector(..) = intrinsic.result {
            executed.target = thread.get(arguments[0], 0);
            arguments = &arguments[1..];
        }
        let mut store = None;
        let mut unset = None;
        for (position, (&argument, &kind)) in (0..).zip(arguments.iter().zip(&intrinsic.parameters))
        {
            let bits = thread.get(argument, 0);
            let mut value = [0; 32];
            match kind {
                Kind::Immediate => executed.immediate = bits as u8,
                Kind::Count => executed.immediate = bits.min(u8::MAX.into()) as u8,
                Kind::Vector(_, bytes) => {
                    unset = unset.or(self.read_vector(bits, bytes, &mut value)?)
                }
                Kind::Pointer { writes } => {
                    let size = intrinsic.form.memory_bytes.into();
                    let access = self.memory.access_at(bits, 0, size, writes);
                    let at = self.reach(access, intrinsic.form.alignment)?;
                    executed.touched = Some(access);
                    if writes {
                        store = Some(Store {
                            at,
                            size: size as usize,
                        });
                    } else if let Some(byte) = read(self.memory, at, access, &mut value) {
                        let stride = intrinsic.lane.map_or(1, |lane| lane.bytes() as u32);
                        unset.get_or_insert(MemoryAccess { stride, ..byte });
                    }
                }
                _ => {
                    let bytes = usize::from(kind.bytes());
                    value[..bytes].copy_from_slice(&bits.to_le_bytes()[..bytes]);
                }
            }
            place(intrinsic, position, &value, bits, &mut executed);
        }
        Ok(Operands {
            executed,
            store,
            unset,
        })
    }

    /// Reads a vector that was passed by reference. Returns the access if some of it had no value.
    #[inline(always)]
    fn read_vector(
        &self,
        pointer: u64,
        bytes: u8,
        value: &mut Vector,
    ) -> Outcome<Option<MemoryAccess>> {
        let access = self.memory.access_at(pointer, 0, bytes.into(), false);
        let at = self.memory.reach(access, HOST_READ, 0)?;
        // Only MMX's vectors may lie anywhere.
        if bytes > 8 && access.offset % i64::from(bytes) != 0 {
            return Err(Fault::Memory(Misuse::Misaligned, access).into());
        }
        if read(self.memory, at, access, value).is_none() {
            return Ok(None);
        }
        Ok(Some(MemoryAccess {
            stride: bytes.into(),
            ..access
        }))
    }

    /// Returns where a memory operand is in the pages, if it is as aligned as the instruction
    /// demands.
    fn reach(&self, access: MemoryAccess, alignment: u8) -> Outcome<u32> {
        let access = MemoryAccess {
            stride: 1,
            ..access
        };
        let right = if access.write { HOST_WRITE } else { HOST_READ };
        let at = self.memory.reach(access, right, 0)?;
        let program = &self.host.image.program;
        let skew = access.object.map_or(0, |object| skew(program, &object));
        if (access.offset + i64::from(skew)) % i64::from(alignment.max(1)) != 0 {
            return Err(Fault::Memory(Misuse::Misaligned, access).into());
        }
        Ok(at)
    }

    /// In `sum = f(…)`, the result goes to a temporary, and the next instruction copies it to the
    /// variable.
    fn final_target(&self, target: u64) -> u64 {
        let thread = &self.host.thread;
        let pointer = |register: u32| thread.wide[register as usize][0];
        let next = &self.host.image.code[thread.pc as usize];
        if next.op == Opcode::Copy && pointer(next.b) == target {
            pointer(next.a)
        } else {
            target
        }
    }
}

/// Puts a parameter where the instruction will look for it.
fn place(intrinsic: &Intrinsic, position: u8, value: &Vector, bits: u64, executed: &mut Executed) {
    if intrinsic.work == Work::Instruction {
        for (source, &parameter) in intrinsic.sources.iter().enumerate() {
            if parameter == Some(position) {
                executed.sources[source] = *value;
                executed.arguments[source] = bits;
            }
        }
        return;
    }
    let bytes = usize::from(intrinsic.parameters[usize::from(position)].bytes());
    let is_reversed = matches!(
        intrinsic.work,
        Work::Set {
            highest_first: true
        }
    );
    for (turn, &parameter) in intrinsic.order.iter().enumerate() {
        if parameter == position {
            let lane = if is_reversed {
                intrinsic.order.len() - 1 - turn
            } else {
                turn
            };
            executed.sources[0][lane * bytes..][..bytes].copy_from_slice(&value[..bytes]);
        }
    }
}

/// Reads the bytes of an access into `value`. Returns the first byte that has no value, if there is
/// one.
fn read(
    memory: &Memory,
    start: u32,
    access: MemoryAccess,
    value: &mut Vector,
) -> Option<MemoryAccess> {
    let pages = &memory.pages;
    let mut is_all_set = true;
    for (at, piece) in (start..)
        .step_by(8)
        .zip(value[..access.size as usize].chunks_mut(8))
    {
        let length = piece.len();
        let Contents { bits, is_set } = if length == 8 && at.is_multiple_of(8) {
            pages.page(at).read::<8>(at)
        } else {
            pages.read_any(at, length as u32)
        };
        piece.copy_from_slice(&bits.to_le_bytes()[..length]);
        is_all_set &= is_set;
    }
    if is_all_set {
        return None;
    }
    let first = (0..access.size as u32).find(|byte| !pages.read_any(start + byte, 1).is_set)?;
    Some(MemoryAccess {
        offset: access.offset + i64::from(first),
        size: 1,
        ..access
    })
}

/// Applies one of the table's tests to the EFLAGS that an instruction has set.
fn holds(test: &str, flags: u32) -> bool {
    let is_set = |bit: u32| flags >> bit & 1 != 0;
    let carry = is_set(0);
    // A comparison of floats sets the parity flag if either is a NaN.
    let unordered = is_set(2);
    let zero = is_set(6);
    let sign = is_set(7);
    let overflow = is_set(11);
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
