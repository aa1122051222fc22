//! A warp's view of the machine while it runs: its loads, its stores and its steps.
//!
//! This is the hot path. The loops over all 32 lanes have no branches, so that they compile to
//! vector instructions, and anything unusual is left to a `#[cold]` function.

use super::counts::Counts;
use super::kernel::Kernel;
use super::races::{BlockClock, Releases, ShadowMemory};
use super::timing::{Cache, Queues};
use super::warp::{Log, Row};
use super::{Settings, first_lane};
use lockstep_cc::ir::{ORIGIN, pointer_to};
use lockstep_vm::fault::{Fault, MemoryAccess, Misuse, Outcome, Touch};
use lockstep_vm::image::opcode::{UNCHECKED, UNSIGNED_INDEX};
use lockstep_vm::image::{Code, Opcode};
use lockstep_vm::interpreter::{LANE_BITS, Thread, Word, World, extended};
use lockstep_vm::lanes;
use lockstep_vm::memory::{Contents, GPU_READ, GPU_WRITE, Memory, Object, PAGE, number_of};

/// A warp that polls this often with nothing changed lets others run.
pub const PATIENCE: u32 = 16;

/// An access of the latest step, for drawing it.
#[derive(Clone)]
pub struct Access {
    /// The instruction that made it, or the call in the user's code that led to that.
    pub pc: u32,
    pub touch: Touch,
    pub size: u32,
    pub mask: u32,
    /// Each lane's address in the pages. The low bits are what a real GPU's would be.
    pub at: [u32; 32],
    /// The object that the first lane touched.
    pub object: Object,
}

/// What the warps of one launch have in common.
#[derive(Clone)]
pub struct LaunchState {
    /// The counts of each statement, over all the kernel's launches.
    pub counts: Vec<Counts>,
    pub shadow: ShadowMemory,
    pub releases: Releases,
    /// The objects of global memory that the kernel might write. `None` is all of them.
    pub watched: Option<Vec<u32>>,
    pub cache: Cache,
    pub queues: Queues,
    /// The accesses of the latest step.
    pub accesses: Vec<Access>,
    /// What `printf` has written. The host sees it when it next waits for the GPU.
    pub printed: Vec<u8>,
    /// Stores and other signs of life, for telling a deadlock from a long wait.
    pub progress: u64,
}

/// Everything but its registers that a running warp can reach.
pub struct WarpContext<'a> {
    pub memory: &'a mut Memory,
    pub settings: &'a Settings,
    pub kernel: &'a Kernel,
    pub launch: &'a mut LaunchState,
    pub block: &'a mut BlockClock,
    pub log: &'a mut Log,
    pub steps_left: u64,
    /// Instructions that this warp's SM has run in this launch.
    pub issued: u64,
    /// Work that took longer to simulate than its instructions say, counted in instructions.
    pub effort: u64,
    /// The addresses of the access being made. An idle lane has the address of an active one.
    pub at: [u32; 32],
    /// The object that the first active lane touches.
    pub object: Object,
    /// Whether every lane is known to be in that one object.
    pub uniform: bool,
}

impl WarpContext<'_> {
    #[inline(always)]
    pub fn may_begin_statement(&self) -> bool {
        self.steps_left > 0 && self.log.polls < PATIENCE
    }

    /// One lane's part of an access, as a fault describes it.
    pub fn lane_access(
        &self,
        thread: &Thread<32>,
        code: &Code,
        lane: usize,
        size: u32,
        write: bool,
    ) -> MemoryAccess {
        let pointer = thread.wide[code.a as usize][lane];
        let delta = code.displacement(thread.narrow[code.b as usize][lane]);
        MemoryAccess {
            stride: size.max(code.x),
            ..self.memory.access_at(pointer, delta, size.into(), write)
        }
    }

    /// Works out `self.at`. Nearly always all the lanes are well inside one object, and that is
    /// tested for all of them at once.
    #[inline(always)]
    pub fn locate(&mut self, thread: &Thread<32>, code: &Code, size: u32, write: bool) -> Outcome {
        let pointers = &thread.wide[code.a as usize];
        let indices = &thread.narrow[code.b as usize];
        let first = first_lane(thread.mask);
        let right = if write { GPU_WRITE } else { GPU_READ };
        if let Some(object) = self.memory.object(pointers[first])
            && object.rights & right != 0
            && object.size >= size
            && (code.y as i32).unsigned_abs() < 1 << 29
        {
            // Indices in this range cannot wrap round when they are scaled.
            let reach = (1 << 30) >> code.x.next_power_of_two().trailing_zeros();
            let bias = if code.flags & UNSIGNED_INDEX != 0 {
                0
            } else {
                reach / 2
            };
            let last_offset = object.size - size;
            let stride = object.lane_stride();
            let offset = |lane: usize| {
                (pointers[lane] as u32 ^ ORIGIN)
                    .wrapping_add(indices[lane].wrapping_mul(code.x))
                    .wrapping_add(code.y)
            };
            let mut wrong = 0;
            let first_address = object
                .start
                .wrapping_add(offset(first))
                .wrapping_add(first as u32 * stride);
            for lane in 0..32 {
                let at = object
                    .start
                    .wrapping_add(offset(lane))
                    .wrapping_add(lane as u32 * stride);
                let out_of_bounds = u32::from(offset(lane) > last_offset)
                    | u32::from(indices[lane].wrapping_add(bias) >= reach);
                let other_object = number_of(pointers[lane]) ^ object.number;
                let misaligned = at & (size - 1);
                wrong |= (out_of_bounds | other_object | misaligned) & thread.blend[lane];
                self.at[lane] = at.blend(first_address, thread.blend[lane]);
            }
            if wrong == 0 {
                // Copying field by field avoids a call to `memcpy`.
                self.object = Object {
                    freed: None,
                    ..*object
                };
                self.uniform = true;
                return Ok(());
            }
        }
        self.locate_each(thread, code, size, write)
    }

    /// Checks one lane at a time, and finds the first that is at fault, if any is.
    #[cold]
    fn locate_each(&mut self, thread: &Thread<32>, code: &Code, size: u32, write: bool) -> Outcome {
        let right = if write { GPU_WRITE } else { GPU_READ };
        for (nth, lane) in lanes(thread.mask).enumerate() {
            let access = self.lane_access(thread, code, lane, size, write);
            let at = self.memory.reach(access, right, lane)?;
            if !at.is_multiple_of(size) {
                return Err(Fault::Memory(Misuse::Misaligned, access).in_lane(lane));
            }
            if nth == 0 {
                self.at = [at; 32];
                self.object = access.object.unwrap_or_default();
                self.uniform = false;
            }
            self.at[lane] = at;
        }
        Ok(())
    }

    #[inline(always)]
    fn in_one_page(&self) -> bool {
        self.at
            .iter()
            .fold(0, |differing, at| differing | (at ^ self.at[0]))
            < PAGE as u32
    }

    /// Loads from `self.at`. Returns the lanes whose bytes were never set.
    #[inline(always)]
    fn gather<const SIZE: usize, W: Word>(&self, thread: &mut Thread<32>, code: &Code) -> u32 {
        let mask = thread.mask;
        let files = thread.files();
        let first = self.memory.pages.page(self.at[0]);
        let word = |bits| W::of(extended::<SIZE>(bits, code.scalar));
        if self.in_one_page() && (!self.settings.checks || first.is_all_set_around(&self.at)) {
            files.update(
                code.d,
                #[inline(always)]
                |lane| word(first.read::<SIZE>(self.at[lane]).bits),
            );
            return 0;
        }
        let to = W::cells(&files, code.d);
        let mut unset = 0;
        for lane in lanes(mask) {
            let page = self.memory.pages.page(self.at[lane]);
            let Contents { bits, is_set: set } = page.read::<SIZE>(self.at[lane]);
            to[lane].set(word(bits));
            unset |= u32::from(!set) << lane;
        }
        unset
    }

    /// Stores to `self.at`, a page at a time. Returns the lanes that wrote what was already there.
    #[inline(always)]
    fn scatter<const SIZE: usize, W: Word>(&mut self, thread: &Thread<32>, code: &Code) -> u32 {
        let values = &W::file(thread)[code.d as usize];
        let mut left = thread.mask;
        let mut unchanged = 0;
        while left != 0 {
            let start = self.at[first_lane(left)];
            let page = self.memory.pages.page_mut(start);
            for lane in lanes(left).take_while(|&lane| (self.at[lane] ^ start) < PAGE as u32) {
                let value = values[lane].into() & u64::MAX >> (64 - 8 * SIZE);
                let old = page.read::<SIZE>(self.at[lane]).bits;
                unchanged |= if old == value { LANE_BITS[lane] } else { 0 };
                page.write::<SIZE>(self.at[lane], value);
                left &= left - 1;
            }
        }
        self.memory
            .pages
            .note_writes(&self.at, thread.mask, SIZE as u32);
        unchanged
    }

    /// Reports that the first of these lanes read bytes that were never set.
    #[cold]
    pub fn report_unset(&self, code: &Code, size: u32, lanes: u32) -> Outcome {
        if lanes == 0 || !self.settings.checks || code.flags & UNCHECKED != 0 {
            return Ok(());
        }
        let lane = first_lane(lanes);
        let offset_in = |object: &Object| {
            self.at[lane].wrapping_sub(object.start + lane as u32 * object.lane_stride())
        };
        let mut object = self.object;
        if !self.uniform
            && let Some(own) = self.memory.objects().find(|own| offset_in(own) < own.size)
        {
            object = *own;
        }
        let pointer = pointer_to(object.number);
        let access = MemoryAccess {
            stride: size.max(code.x),
            ..self
                .memory
                .access_at(pointer, offset_in(&object).into(), size.into(), false)
        };
        Err(Fault::Memory(Misuse::Unset, access).in_lane(lane))
    }
}

impl World<32> for WarpContext<'_> {
    fn memory(&mut self) -> &mut Memory {
        self.memory
    }

    #[inline(always)]
    fn load<const SIZE: usize>(&mut self, thread: &mut Thread<32>, code: &Code) -> Outcome {
        self.locate(thread, code, SIZE as u32, false)?;
        // The load may overwrite its own address, so what needs that comes first.
        let observed = self.observe(thread, code, SIZE as u32, Touch::Read, 0);
        let unset = if SIZE == 8 {
            self.gather::<SIZE, u64>(thread, code)
        } else {
            self.gather::<SIZE, u32>(thread, code)
        };
        observed?;
        if unset == 0 {
            return Ok(());
        }
        self.report_unset(code, SIZE as u32, unset)
    }

    #[inline(always)]
    fn store<const SIZE: usize>(&mut self, thread: &mut Thread<32>, code: &Code) -> Outcome {
        self.locate(thread, code, SIZE as u32, true)?;
        let unchanged = if SIZE == 8 {
            self.scatter::<SIZE, u64>(thread, code)
        } else {
            self.scatter::<SIZE, u32>(thread, code)
        };
        self.observe(thread, code, SIZE as u32, Touch::Write, unchanged)
    }

    #[inline(always)]
    fn statement(&mut self, statement: u32, mask: u32) -> bool {
        if !self.may_begin_statement() {
            return false;
        }
        self.steps_left -= 1;
        if self.steps_left == 0 {
            self.launch.accesses.clear();
        }
        let counts = &mut self.launch.counts[statement as usize];
        counts.executions += 1;
        counts.lanes += u64::from(mask.count_ones());
        let seen = &mut self.log.seen[statement as usize];
        counts.warps += u64::from(!seen.ran);
        seen.ran = true;
        self.log.push(Row {
            statement,
            mask,
            diverged: false,
        });
        true
    }

    #[inline(always)]
    fn diverged(&mut self, statement: u32) {
        let counts = &mut self.launch.counts[statement as usize];
        let row = self.log.last_mut();
        counts.divergences += u64::from(!row.diverged);
        row.diverged = true;
        let seen = &mut self.log.seen[statement as usize];
        counts.divergent_warps += u64::from(!seen.diverged);
        seen.diverged = true;
    }

    #[inline(always)]
    fn issue(&mut self, pc: u32, code: &Code, mask: u32) {
        if code.op != Opcode::Statement {
            self.issued += 1;
            if let Some(trace) = &mut self.log.trace {
                trace.push(pc, mask);
            }
        }
    }
}
