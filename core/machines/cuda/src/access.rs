//! A warp's view of the machine while it runs: its loads, its stores and its steps.

use super::Settings;
use super::counts::Counts;
use super::kernel::Kernel;
use super::races::{BlockClock, History, Released};
use super::timing::{Cache, Queues};
use super::warp::{Log, Row};
use lockstep_cc::ir::{ORIGIN, pointer_to};
use lockstep_vm::fault::{Fault, MemoryAccess, Misuse, Outcome, Touch};
use lockstep_vm::image::opcode::{UNCHECKED, UNSIGNED_INDEX};
use lockstep_vm::image::{Code, Opcode};
use lockstep_vm::interpreter::{LANE_BITS, Thread, Word, World, extended};
use lockstep_vm::lanes;
use lockstep_vm::memory::{GPU_READ, GPU_WRITE, Memory, Object, PAGE, number_of};

/// A warp that polls this often with nothing changed lets others run.
pub const PATIENCE: u32 = 16;

/// An access of the latest step, for drawing it.
#[derive(Clone)]
pub struct Access {
    /// In the user's code.
    pub pc: u32,
    pub touch: Touch,
    pub size: u32,
    pub mask: u32,
    /// Addresses in the pages. Their low bits are what a real GPU's would be.
    pub at: [u32; 32],
    /// The first lane's.
    pub object: Object,
}

/// What the warps of one launch have in common.
#[derive(Clone)]
pub struct Commons {
    pub counts: Vec<Counts>,
    pub history: History,
    pub released: Released,
    /// The objects of global memory that the kernel might write. `None` is all of them.
    pub watched: Option<Vec<u32>>,
    pub cache: Cache,
    pub queues: Queues,
    pub accesses: Vec<Access>,
    /// What `printf` has written. The host sees it when it next waits for the GPU.
    pub printed: Vec<u8>,
    /// Stores and other signs of life, for telling a deadlock from a long wait.
    pub progress: u64,
}

pub struct Gpu<'a> {
    pub memory: &'a mut Memory,
    pub settings: &'a Settings,
    pub kernel: &'a Kernel,
    pub commons: &'a mut Commons,
    pub block: &'a mut BlockClock,
    pub log: &'a mut Log,
    pub steps_left: u64,
    /// Instructions that this warp's SM has run in this launch.
    pub issued: u64,
    /// What took longer to simulate than its instructions say, in instructions.
    pub effort: u64,
    /// The access being made. Lanes that are not running have the address of one that is.
    pub at: [u32; 32],
    pub object: Object,
    /// Every lane is in that one object.
    pub uniform: bool,
}

impl Gpu<'_> {
    pub fn spot(
        &self,
        thread: &Thread<32>,
        code: &Code,
        lane: usize,
        size: u32,
        write: bool,
    ) -> MemoryAccess {
        let (pointer, delta) = (
            thread.wide[code.a as usize][lane],
            code.displacement(thread.narrow[code.b as usize][lane]),
        );
        MemoryAccess {
            stride: size.max(code.x),
            ..self.memory.access_at(pointer, delta, size.into(), write)
        }
    }

    /// Works out `self.at`. Nearly always all the lanes are well inside one object, and that is tested all at once.
    #[inline(always)]
    pub fn locate(&mut self, thread: &Thread<32>, code: &Code, size: u32, write: bool) -> Outcome {
        let (pointers, indices) = (
            &thread.wide[code.a as usize],
            &thread.narrow[code.b as usize],
        );
        let first = thread.mask.trailing_zeros() as usize % 32;
        let usable = |object: &&Object| {
            object.rights & if write { GPU_WRITE } else { GPU_READ } != 0 && object.size >= size
        };
        if let Some(object) = self
            .memory
            .object(pointers[first])
            .filter(usable)
            .filter(|_| (code.y as i32).unsigned_abs() < 1 << 29)
        {
            // Indices in this range cannot wrap round when they are scaled.
            let reach = (1 << 30) >> code.x.next_power_of_two().trailing_zeros();
            let bias = if code.flags & UNSIGNED_INDEX != 0 {
                0
            } else {
                reach / 2
            };
            let (last, stride, mut wrong) = (object.size - size, object.lane_stride(), 0);
            let offset = |lane: usize| {
                (pointers[lane] as u32 ^ ORIGIN)
                    .wrapping_add(indices[lane].wrapping_mul(code.x))
                    .wrapping_add(code.y)
            };
            let spare = object
                .start
                .wrapping_add(offset(first))
                .wrapping_add(first as u32 * stride);
            for lane in 0..32 {
                let at = object
                    .start
                    .wrapping_add(offset(lane))
                    .wrapping_add(lane as u32 * stride);
                let strays = u32::from(offset(lane) > last)
                    | u32::from(indices[lane].wrapping_add(bias) >= reach);
                wrong |= (strays | (number_of(pointers[lane]) ^ object.number) | at & (size - 1))
                    & thread.blend[lane];
                self.at[lane] = at.blend(spare, thread.blend[lane]);
            }
            if wrong == 0 {
                // Field by field, which avoids a bulk copy.
                (self.object, self.uniform) = (
                    Object {
                        freed: None,
                        ..*object
                    },
                    true,
                );
                return Ok(());
            }
        }
        self.locate_each(thread, code, size, write)
    }

    #[cold]
    fn locate_each(&mut self, thread: &Thread<32>, code: &Code, size: u32, write: bool) -> Outcome {
        for (nth, lane) in lanes(thread.mask).enumerate() {
            let spot = self.spot(thread, code, lane, size, write);
            let at = self
                .memory
                .reach(spot, if write { GPU_WRITE } else { GPU_READ }, lane)?;
            if !at.is_multiple_of(size) {
                return Err(Fault::Memory(Misuse::Misaligned, spot).in_lane(lane));
            }
            if nth == 0 {
                (self.at, self.object, self.uniform) =
                    ([at; 32], spot.object.unwrap_or_default(), false);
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

    /// Returns the lanes whose bytes were never set.
    #[inline(always)]
    fn gather<const SIZE: usize, W: Word>(&self, thread: &mut Thread<32>, code: &Code) -> u32 {
        let (mask, files, first) = (
            thread.mask,
            thread.files(),
            self.memory.pages.page(self.at[0]),
        );
        let word = |bits| W::of(extended::<SIZE>(bits, code.scalar));
        if self.in_one_page() && (!self.settings.checks || first.is_all_set_around(&self.at)) {
            files.update(
                code.d,
                #[inline(always)]
                |lane| word(first.read::<SIZE>(self.at[lane]).0),
            );
            return 0;
        }
        let (to, mut unset) = (W::cells(&files, code.d), 0);
        for lane in lanes(mask) {
            let (bits, set) = self
                .memory
                .pages
                .page(self.at[lane])
                .read::<SIZE>(self.at[lane]);
            to[lane].set(word(bits));
            unset |= u32::from(!set) << lane;
        }
        unset
    }

    /// Returns the lanes that wrote what was already there.
    #[inline(always)]
    fn scatter<const SIZE: usize, W: Word>(&mut self, thread: &Thread<32>, code: &Code) -> u32 {
        let (values, mut left, mut agreeing) = (&W::file(thread)[code.d as usize], thread.mask, 0);
        while left != 0 {
            let start = self.at[left.trailing_zeros() as usize % 32];
            let page = self.memory.pages.page_mut(start);
            for lane in lanes(left).take_while(|&lane| (self.at[lane] ^ start) < PAGE as u32) {
                let value = values[lane].into() & u64::MAX >> (64 - 8 * SIZE);
                agreeing |= if page.read::<SIZE>(self.at[lane]).0 == value {
                    LANE_BITS[lane]
                } else {
                    0
                };
                page.write::<SIZE>(self.at[lane], value);
                left &= left - 1;
            }
        }
        agreeing
    }

    /// Reports that the first of these lanes read bytes that were never set.
    #[cold]
    pub fn unset_at(&self, code: &Code, size: u32, lanes: u32) -> Outcome {
        if lanes == 0 || !self.settings.checks || code.flags & UNCHECKED != 0 {
            return Ok(());
        }
        let lane = lanes.trailing_zeros() as usize % 32;
        let holds = |object: &&Object| {
            self.at[lane].wrapping_sub(object.start + lane as u32 * object.lane_stride())
                < object.size
        };
        let object = if self.uniform {
            self.object
        } else {
            self.memory
                .objects()
                .find(holds)
                .copied()
                .unwrap_or(self.object)
        };
        let offset = self.at[lane].wrapping_sub(object.start + lane as u32 * object.lane_stride());
        let spot =
            self.memory
                .access_at(pointer_to(object.number), offset.into(), size.into(), false);
        Err(Fault::Memory(
            Misuse::Unset,
            MemoryAccess {
                stride: size.max(code.x),
                ..spot
            },
        )
        .in_lane(lane))
    }
}

impl World<32> for Gpu<'_> {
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
        observed.and_then(|()| {
            if unset == 0 {
                Ok(())
            } else {
                self.unset_at(code, SIZE as u32, unset)
            }
        })
    }

    #[inline(always)]
    fn store<const SIZE: usize>(&mut self, thread: &mut Thread<32>, code: &Code) -> Outcome {
        self.locate(thread, code, SIZE as u32, true)?;
        let agreeing = if SIZE == 8 {
            self.scatter::<SIZE, u64>(thread, code)
        } else {
            self.scatter::<SIZE, u32>(thread, code)
        };
        self.observe(thread, code, SIZE as u32, Touch::Write, agreeing)
    }

    #[inline(always)]
    fn statement(&mut self, statement: u32, mask: u32) -> bool {
        if self.steps_left == 0 || self.log.polls >= PATIENCE {
            return false;
        }
        self.steps_left -= 1;
        if self.steps_left == 0 {
            self.commons.accesses.clear();
        }
        let counts = &mut self.commons.counts[statement as usize];
        counts.executions += 1;
        counts.lanes += u64::from(mask.count_ones());
        counts.warps += u64::from(!std::mem::replace(
            &mut self.log.seen[statement as usize].0,
            true,
        ));
        self.log.push(Row {
            statement,
            mask,
            diverged: false,
        });
        true
    }

    #[inline(always)]
    fn diverged(&mut self, statement: u32) {
        let (counts, row) = (
            &mut self.commons.counts[statement as usize],
            self.log.last_mut(),
        );
        counts.divergences += u64::from(!std::mem::replace(&mut row.diverged, true));
        counts.divergent_warps += u64::from(!std::mem::replace(
            &mut self.log.seen[statement as usize].1,
            true,
        ));
    }

    #[inline(always)]
    fn issue(&mut self, pc: u32, code: &Code, mask: u32) {
        if code.op != Opcode::Statement {
            self.issued += 1;
            self.log
                .trace
                .iter_mut()
                .for_each(|trace| trace.push(pc, mask));
        }
    }
}
