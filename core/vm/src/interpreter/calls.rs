//! Calls and returns. Lanes enter a frame together, and may leave it one by one.

use super::{Thread, Word};
use crate::fault::{Fault, Limit, Outcome, Raised};
use crate::image::opcode::HAS_VALUE;
use crate::image::{Call, Code, Image, Routine, Value};
use crate::memory::{Kind, Memory, Object, Origin};

/// For the host, and for a warp.
pub const MAX_DEPTH: [usize; 2] = [200_000, 4096];

/// In frames.
const TRIMMED_EVERY: usize = 256;

/// Any larger, and WebAssembly would move it with a bulk copy, which is slow to start.
#[derive(Clone, Copy)]
pub struct Frame {
    pub routine: u32,
    pub parent: u32,
    /// The instruction that called it.
    pub call: u32,
    /// Those that have not returned.
    lanes: u32,
    /// Those that were in the routine already. If there are any, its registers were saved.
    reentered: u32,
    /// How long each of the thread's stacks was before.
    saved: (u32, u32),
    objects: u32,
}

impl Frame {
    pub fn is_recursive(&self) -> bool {
        self.reentered != 0
    }
}

impl<const N: usize> Thread<N> {
    /// Starts a routine with nothing to return to. Its parameters are the caller's to set.
    pub fn begin(
        &mut self,
        image: &Image,
        routine: u32,
        mask: u32,
        memory: &mut Memory,
    ) -> Outcome {
        self.abandon(memory);
        self.set_mask(mask);
        self.push_frame(image, routine, 0, memory)
    }

    /// Drops every frame.
    pub fn abandon(&mut self, memory: &mut Memory) {
        let mut locals = 0;
        let mut end = self.objects.len();
        for frame in self.frames.drain(..).rev() {
            if frame.is_recursive() {
                locals += memory.bytes_of(&self.objects[frame.objects as usize..end]);
            }
            end = frame.objects as usize;
        }
        self.objects
            .drain(..)
            .for_each(|object| memory.release(object, 0));
        memory.shrink_stacks(self.recursion_bytes - locals, locals);
        self.recursion_bytes = 0;
        self.parked.clear();
        self.saved.0.clear();
        self.saved.1.clear();
        self.inside.fill(0);
    }

    #[inline(always)]
    fn push_frame(&mut self, image: &Image, index: u32, call: u32, memory: &mut Memory) -> Outcome {
        let routine = &image.routines[index as usize];
        let (reentered, saved) = (
            self.inside[index as usize] & self.mask,
            (self.saved.0.len() as u32, self.saved.1.len() as u32),
        );
        self.inside[index as usize] |= self.mask;
        if reentered != 0 {
            if self.frames.len() >= MAX_DEPTH[usize::from(N > 1)] {
                return Err(self.past(Limit::Depth));
            }
            // Element by element: these are short, and a bulk copy is slow to start in WebAssembly.
            self.narrow[routine.narrow.clone()]
                .iter()
                .for_each(|register| self.saved.0.push(*register));
            self.wide[routine.wide.clone()]
                .iter()
                .for_each(|register| self.saved.1.push(*register));
        }
        let objects = self.objects.len() as u32;
        for &(slot, register) in &routine.slots {
            let size = image.function(index).slots[slot as usize].size.into();
            let pointer = memory.allocate(
                size,
                if N == 1 { Kind::Stack } else { Kind::Local },
                Origin::Slot(routine.function, slot),
            )?;
            self.objects.push(pointer);
            self.files().update(register, |_| pointer);
        }
        if reentered != 0 {
            let locals = memory.bytes_of(&self.objects[objects as usize..]);
            self.charge(Self::record_bytes(routine), locals, memory)?;
        }
        self.frames.push(Frame {
            routine: index,
            parent: self.frame,
            call,
            lanes: self.mask,
            reentered,
            saved,
            objects,
        });
        (self.frame, self.pc) = (self.frames.len() as u32 - 1, routine.entry);
        Ok(())
    }

    /// What a recursive call keeps besides its local objects: its frame, saved registers and table entries.
    #[inline(always)]
    fn record_bytes(routine: &Routine) -> u64 {
        let registers = N * (4 * routine.narrow.len() + 8 * routine.wide.len());
        (size_of::<Frame>() + registers + routine.slots.len() * Object::ENTRY_BYTES) as u64
    }

    /// Only recursive calls are counted: the stack that all the others take is bounded by the program's length.
    #[inline(always)]
    fn charge(&mut self, records: u64, locals: u64, memory: &mut Memory) -> Outcome {
        self.recursion_bytes += records + locals;
        memory
            .grow_stacks(records, locals)
            .map_err(|limit| self.past(limit))
    }

    #[inline(always)]
    fn refund(&mut self, records: u64, locals: u64, memory: &mut Memory) {
        self.recursion_bytes -= records + locals;
        memory.shrink_stacks(records, locals);
        if self.frames.len().is_multiple_of(TRIMMED_EVERY) {
            self.trim();
        }
    }

    /// Gives back the room that a deep recursion has left, since hundreds of threads may each have been deep once.
    #[cold]
    fn trim(&mut self) {
        fn halve<T>(stack: &mut Vec<T>) {
            if stack.capacity() > 4 * stack.len() {
                stack.shrink_to(2 * stack.len());
            }
        }
        halve(&mut self.frames);
        halve(&mut self.saved.0);
        halve(&mut self.saved.1);
        halve(&mut self.objects);
    }

    #[cold]
    fn past(&self, limit: Limit) -> Box<Raised> {
        Fault::Limit(limit).in_lane(self.mask.trailing_zeros() as usize)
    }

    /// `self.pc` is just past the call.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        image: &Image,
        call: &Call,
        index: u32,
        memory: &mut Memory,
    ) -> Outcome {
        let routine = &image.routines[index as usize];
        let (narrow, wide) = (self.saved.0.len(), self.saved.1.len());
        self.push_frame(image, index, self.pc - 1, memory)?;
        // A routine that calls itself passes its own registers, which are about to change. Their saved copies will not.
        for (argument, parameter) in call.arguments.iter().zip(&routine.parameters) {
            let from = argument.register as usize;
            let (to, same) = (parameter.register, |bits, _| bits);
            match argument.scalar.is_wide() {
                true if routine.wide.contains(&from) => {
                    self.put(to, &{ self.saved.1[wide + from - routine.wide.start] })
                }
                false if routine.narrow.contains(&from) => {
                    self.put(to, &{ self.saved.0[narrow + from - routine.narrow.start] })
                }
                true => self.map::<u64, u64>(to, argument.register, 0, same),
                false => self.map::<u32, u32>(to, argument.register, 0, same),
            }
        }
        Ok(())
    }

    /// Returns from a frame that has a caller.
    #[inline(always)]
    pub(super) fn leave(&mut self, image: &Image, code: &Code, memory: &mut Memory) -> Outcome {
        let frame = self.frames[self.frame as usize];
        let result = image.calls[image.code[frame.call as usize].x as usize].result;
        let routine = &image.routines[frame.routine as usize];
        if result.is_some_and(|result| {
            code.flags & HAS_VALUE == 0 || result.scalar.is_wide() != code.scalar.is_wide()
        }) {
            return Err(Fault::NoResult(image.function(frame.routine).name.clone())
                .in_lane(self.mask.trailing_zeros() as usize));
        }
        let returned: [u64; N] = std::array::from_fn(|lane| {
            self.get(
                Value {
                    register: code.a,
                    scalar: code.scalar,
                },
                lane,
            )
        });
        if frame.reentered != 0 {
            restore(
                &mut self.narrow[routine.narrow.clone()],
                &self.saved.0[frame.saved.0 as usize..],
                &self.blend,
            );
            restore(
                &mut self.wide[routine.wide.clone()],
                &self.saved.1[frame.saved.1 as usize..],
                &self.blend,
            );
        }
        match result {
            Some(result) if result.scalar.is_wide() => self.put(result.register, &returned),
            Some(result) => self.put(result.register, &returned.map(|bits| bits as u32)),
            None => {}
        }
        self.inside[frame.routine as usize] &= !self.mask | frame.reentered;
        self.frames[self.frame as usize].lanes &= !self.mask;
        while let Some(&Frame {
            lanes: 0,
            routine,
            reentered,
            saved,
            objects,
            ..
        }) = self.frames.last()
        {
            if reentered != 0 {
                let locals = memory.bytes_of(&self.objects[objects as usize..]);
                self.refund(
                    Self::record_bytes(&image.routines[routine as usize]),
                    locals,
                    memory,
                );
            }
            while self.objects.len() > objects as usize {
                self.objects
                    .pop()
                    .into_iter()
                    .for_each(|object| memory.release(object, 0));
            }
            self.saved.0.truncate(saved.0 as usize);
            self.saved.1.truncate(saved.1 as usize);
            self.frames.pop();
        }
        (self.frame, self.pc) = (frame.parent, frame.call + 1);
        Ok(())
    }

    /// Gives a variable-length array of the running frame a new object.
    pub fn resize(&mut self, code: &Code, memory: &mut Memory) -> Outcome {
        let (bytes, position) = (
            self.wide[code.a as usize][0],
            (self.frames[self.frame as usize].objects + code.x) as usize,
        );
        if (bytes as i64) < 0 {
            return Err(Fault::NegativeLength(bytes as i64).into());
        }
        let origin = memory
            .object(self.objects[position])
            .map(|object| object.origin)
            .unwrap_or_default();
        let before = memory.bytes_of(&[self.objects[position]]);
        memory.release(self.objects[position], 0);
        self.objects[position] = memory.allocate(bytes, Kind::Stack, origin)?;
        self.put(code.d, &[self.objects[position]; N]);
        if self.frames[self.frame as usize].is_recursive() {
            let after = memory.bytes_of(&[self.objects[position]]);
            self.refund(0, before, memory);
            self.charge(0, after, memory)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn restore<W: Word, const N: usize>(registers: &mut [[W; N]], saved: &[[W; N]], blend: &[u32; N]) {
    for (register, saved) in registers.iter_mut().zip(saved) {
        for lane in 0..N {
            register[lane] = saved[lane].blend(register[lane], blend[lane]);
        }
    }
}
