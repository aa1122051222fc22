//! Calls and returns.
//!
//! Each routine has registers of its own, so a call saves nothing unless the routine is already
//! running in one of the calling lanes. Only then are its registers pushed on the thread's stacks.
//! Lanes enter a frame together, and may leave it one by one: each gets its own registers back as
//! it returns, and the frame is popped when the last has gone.

use super::{Thread, Word};
use crate::fault::{Fault, Limit, Outcome, Raised};
use crate::image::opcode::HAS_VALUE;
use crate::image::{Call, Code, Image, Routine, RoutineId, Value};
use crate::memory::{Kind, Memory, Object, Origin};

pub const MAX_HOST_DEPTH: usize = 200_000;
pub const MAX_WARP_DEPTH: usize = 4096;

/// The stacks give back their spare room whenever the depth falls to a multiple of this.
const TRIMMED_EVERY: usize = 256;

/// One call. If this were any larger, WebAssembly would move it with a bulk copy, which is slow to
/// start.
#[derive(Clone, Copy)]
pub struct Frame {
    pub routine: RoutineId,
    /// The frame that called this one.
    pub parent: u32,
    /// The instruction that made the call.
    pub call: u32,
    /// The lanes that have not yet returned from this call.
    lanes: u32,
    /// The lanes that were in the routine already. If there are any, its registers were saved.
    reentered: u32,
    /// How high the thread's stacks were before the call.
    base: StackHeights,
}

#[derive(Clone, Copy)]
struct StackHeights {
    narrow: u32,
    wide: u32,
    objects: u32,
}

impl Frame {
    pub fn is_recursive(&self) -> bool {
        self.reentered != 0
    }
}

impl<const N: usize> Thread<N> {
    const MAX_DEPTH: usize = if N == 1 {
        MAX_HOST_DEPTH
    } else {
        MAX_WARP_DEPTH
    };
    const KIND_OF_LOCALS: Kind = if N == 1 { Kind::Stack } else { Kind::Local };

    /// Starts a routine with nothing to return to. The caller must set its parameters.
    pub fn begin(
        &mut self,
        image: &Image,
        routine: RoutineId,
        mask: u32,
        memory: &mut Memory,
    ) -> Outcome {
        self.abandon(memory);
        self.set_mask(mask);
        if let Some(watch) = &mut self.watch {
            watch.note_call(routine, 0);
        }
        self.push_frame(image, routine, 0, memory)
    }

    /// What a register of its own routine held when the recursive call `frame` was made.
    pub fn saved(&self, image: &Image, frame: u32, value: Value, lane: usize) -> u64 {
        let Frame { routine, base, .. } = self.frames[frame as usize];
        let routine = image.routine(routine);
        let register = value.register as usize;
        if value.scalar.is_wide() {
            self.saved_wide[base.wide as usize + register - routine.wide.start][lane % N]
        } else {
            self.saved_narrow[base.narrow as usize + register - routine.narrow.start][lane % N]
                .into()
        }
    }

    /// Drops every frame.
    pub fn abandon(&mut self, memory: &mut Memory) {
        let mut locals = 0;
        let mut end = self.objects.len();
        for frame in self.frames.drain(..).rev() {
            let start = frame.base.objects as usize;
            if frame.is_recursive() {
                locals += memory.bytes_of(&self.objects[start..end]);
            }
            end = start;
        }
        for object in self.objects.drain(..) {
            memory.release(object, 0);
        }
        memory.shrink_stacks(self.recursion_bytes - locals, locals);
        self.recursion_bytes = 0;
        self.parked.clear();
        self.saved_narrow.clear();
        self.saved_wide.clear();
        self.inside.fill(0);
    }

    #[inline(always)]
    fn stack_heights(&self) -> StackHeights {
        StackHeights {
            narrow: self.saved_narrow.len() as u32,
            wide: self.saved_wide.len() as u32,
            objects: self.objects.len() as u32,
        }
    }

    #[inline(always)]
    fn push_frame(
        &mut self,
        image: &Image,
        id: RoutineId,
        call: u32,
        memory: &mut Memory,
    ) -> Outcome {
        let routine = image.routine(id);
        let base = self.stack_heights();
        let reentered = self.inside[id.index()] & self.mask;
        self.inside[id.index()] |= self.mask;
        if reentered != 0 {
            if self.frames.len() >= Self::MAX_DEPTH {
                return Err(self.exceeded(Limit::Depth));
            }
            // These are pushed one by one, since they are few and a bulk copy is slow to start in
            // WebAssembly.
            for register in &self.narrow[routine.narrow.clone()] {
                self.saved_narrow.push(*register);
            }
            for register in &self.wide[routine.wide.clone()] {
                self.saved_wide.push(*register);
            }
        }
        for slot in &routine.slots {
            let size = image.function(id).slots[slot.index as usize].size;
            let origin = Origin::Slot {
                function: routine.function,
                slot: slot.index,
            };
            let pointer = memory.allocate(size.into(), Self::KIND_OF_LOCALS, origin)?;
            self.objects.push(pointer);
            self.files().update(slot.pointer, |_| pointer);
        }
        if reentered != 0 {
            let locals = memory.bytes_of(&self.objects[base.objects as usize..]);
            self.charge(Self::record_bytes(routine), locals, memory)?;
        }
        self.frames.push(Frame {
            routine: id,
            parent: self.frame,
            call,
            lanes: self.mask,
            reentered,
            base,
        });
        self.frame = self.frames.len() as u32 - 1;
        self.pc = routine.entry;
        Ok(())
    }

    /// Calls a routine. `self.pc` must be just past the call.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        image: &Image,
        call: &Call,
        id: RoutineId,
        memory: &mut Memory,
    ) -> Outcome {
        let routine = image.routine(id);
        let base = self.stack_heights();
        self.push_frame(image, id, self.pc - 1, memory)?;
        // A routine that calls itself passes its own registers, which setting the parameters may
        // overwrite. So such an argument is read from its saved copy.
        for (argument, parameter) in call.arguments.iter().zip(&routine.parameters) {
            let from = argument.register as usize;
            let to = parameter.register;
            if argument.scalar.is_wide() {
                if routine.wide.contains(&from) {
                    let saved = self.saved_wide[base.wide as usize + from - routine.wide.start];
                    self.put(to, &saved);
                } else {
                    self.map::<u64, u64>(to, argument.register, 0, |bits, _| bits);
                }
            } else if routine.narrow.contains(&from) {
                let saved = self.saved_narrow[base.narrow as usize + from - routine.narrow.start];
                self.put(to, &saved);
            } else {
                self.map::<u32, u32>(to, argument.register, 0, |bits, _| bits);
            }
        }
        Ok(())
    }

    /// Returns the running lanes from a frame that has a caller.
    #[inline(always)]
    pub(super) fn leave(&mut self, image: &Image, code: &Code, memory: &mut Memory) -> Outcome {
        let frame = self.frames[self.frame as usize];
        let result = image.calls[image.code[frame.call as usize].x as usize].result;
        if let Some(result) = result
            && (code.flags & HAS_VALUE == 0 || result.scalar.is_wide() != code.scalar.is_wide())
        {
            let name = image.function(frame.routine).name.clone();
            return Err(Fault::NoResult(name).in_lane(self.first_lane()));
        }

        // The value is read before the registers are restored, and written after.
        let value = Value::new(code.a, code.scalar);
        let returned: [u64; N] = std::array::from_fn(|lane| self.get(value, lane));
        if frame.is_recursive() {
            self.restore_registers(image.routine(frame.routine), frame.base);
        }
        match result {
            Some(result) if result.scalar.is_wide() => self.put(result.register, &returned),
            Some(result) => self.put(result.register, &returned.map(|bits| bits as u32)),
            None => {}
        }

        self.inside[frame.routine.index()] &= !self.mask | frame.reentered;
        self.frames[self.frame as usize].lanes &= !self.mask;
        self.pop_finished_frames(image, memory);
        self.frame = frame.parent;
        self.pc = frame.call + 1;
        Ok(())
    }

    #[inline(always)]
    fn restore_registers(&mut self, routine: &Routine, base: StackHeights) {
        let narrow = &mut self.narrow[routine.narrow.clone()];
        restore(
            narrow,
            &self.saved_narrow[base.narrow as usize..],
            &self.blend,
        );
        let wide = &mut self.wide[routine.wide.clone()];
        restore(wide, &self.saved_wide[base.wide as usize..], &self.blend);
    }

    /// Pops the frames at the top that every lane has left. A finished frame that lies under a live
    /// one waits for it.
    #[inline(always)]
    fn pop_finished_frames(&mut self, image: &Image, memory: &mut Memory) {
        while let Some(&frame) = self.frames.last()
            && frame.lanes == 0
        {
            let first_object = frame.base.objects as usize;
            if frame.is_recursive() {
                let records = Self::record_bytes(image.routine(frame.routine));
                let locals = memory.bytes_of(&self.objects[first_object..]);
                self.refund(records, locals, memory);
            }
            while self.objects.len() > first_object
                && let Some(object) = self.objects.pop()
            {
                memory.release(object, 0);
            }
            self.saved_narrow.truncate(frame.base.narrow as usize);
            self.saved_wide.truncate(frame.base.wide as usize);
            self.frames.pop();
        }
    }

    /// Gives a variable-length array of the running frame a new object.
    pub fn resize(&mut self, code: &Code, memory: &mut Memory) -> Outcome {
        let bytes = self.wide[code.a as usize][0];
        if (bytes as i64) < 0 {
            return Err(Fault::NegativeLength(bytes as i64).into());
        }
        let frame = self.frames[self.frame as usize];
        let position = (frame.base.objects + code.x) as usize;
        let old = self.objects[position];
        let origin = memory.object(old).map_or(Origin::Unknown, |old| old.origin);
        let old_bytes = memory.bytes_of(&[old]);
        memory.release(old, 0);

        let new = memory.allocate(bytes, Kind::Stack, origin)?;
        self.objects[position] = new;
        self.put(code.d, &[new; N]);
        if frame.is_recursive() {
            self.refund(0, old_bytes, memory);
            self.charge(0, memory.bytes_of(&[new]), memory)?;
        }
        Ok(())
    }

    /// Gives the running frame one more object, which lasts until the frame returns.
    pub fn alloca(&mut self, bytes: u64, origin: Origin, memory: &mut Memory) -> Outcome<u64> {
        let pointer = memory.allocate(bytes, Kind::Stack, origin)?;
        self.objects.push(pointer);
        if self.frames[self.frame as usize].is_recursive() {
            self.charge(0, memory.bytes_of(&[pointer]), memory)?;
        }
        Ok(pointer)
    }

    /// What a recursive call keeps besides its local objects: its frame, saved registers and table
    /// entries.
    #[inline(always)]
    fn record_bytes(routine: &Routine) -> u64 {
        let registers = N * (4 * routine.narrow.len() + 8 * routine.wide.len());
        (size_of::<Frame>() + registers + routine.slots.len() * Object::ENTRY_BYTES) as u64
    }

    /// Counts a recursive call towards the limits. The stack that all other calls take is bounded
    /// by the program's length.
    #[inline(always)]
    fn charge(&mut self, records: u64, locals: u64, memory: &mut Memory) -> Outcome {
        self.recursion_bytes += records + locals;
        memory
            .grow_stacks(records, locals)
            .map_err(|limit| self.exceeded(limit))
    }

    #[inline(always)]
    fn refund(&mut self, records: u64, locals: u64, memory: &mut Memory) {
        self.recursion_bytes -= records + locals;
        memory.shrink_stacks(records, locals);
        if self.frames.len().is_multiple_of(TRIMMED_EVERY) {
            self.trim();
        }
    }

    /// Gives back the room that a deep recursion has left, since hundreds of threads may each have
    /// been deep once.
    #[cold]
    fn trim(&mut self) {
        fn halve<T>(stack: &mut Vec<T>) {
            if stack.capacity() > 4 * stack.len() {
                stack.shrink_to(2 * stack.len());
            }
        }
        halve(&mut self.frames);
        halve(&mut self.saved_narrow);
        halve(&mut self.saved_wide);
        halve(&mut self.objects);
    }

    #[cold]
    fn exceeded(&self, limit: Limit) -> Box<Raised> {
        Fault::Limit(limit).in_lane(self.first_lane())
    }
}

/// Puts the saved values back in the running lanes.
#[inline(always)]
fn restore<W: Word, const N: usize>(registers: &mut [[W; N]], saved: &[[W; N]], blend: &[u32; N]) {
    for (register, saved) in registers.iter_mut().zip(saved) {
        for lane in 0..N {
            register[lane] = saved[lane].blend(register[lane], blend[lane]);
        }
    }
}
