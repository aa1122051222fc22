//! What follows from a warp's access besides its data: races, traffic, and signs of life.

use super::access::{Access, WarpContext};
use super::races::{Conflict, HappensBefore, WarpAccess};
use super::{ThreadId, first_lane};
use lockstep_cc::ir::pointer_to;
use lockstep_vm::fault::{Fault, Limit, Outcome, Touch};
use lockstep_vm::image::opcode::VOLATILE;
use lockstep_vm::image::{Code, Opcode};
use lockstep_vm::interpreter::Thread;
use lockstep_vm::lanes;
use lockstep_vm::memory::{Kind, Object, number_of};

const MOST_ACCESSES_SHOWN: usize = 8;

/// Whether the host can read this kind of memory while a kernel writes it.
#[inline(always)]
fn is_shared_with_host(kind: Kind) -> bool {
    matches!(kind, Kind::Managed | Kind::Pinned)
}

impl WarpContext<'_> {
    /// Does everything that follows from the access at `self.at`, but moving its data.
    /// `unchanged` is the lanes that wrote what was already there.
    #[inline(always)]
    pub fn observe(
        &mut self,
        thread: &Thread<32>,
        code: &Code,
        size: u32,
        touch: Touch,
        unchanged: u32,
    ) -> Outcome {
        let settings = self.settings;
        let volatile = code.flags & VOLATILE != 0;
        let seen_by_host =
            touch != Touch::Read && (is_shared_with_host(self.object.kind) || !self.uniform);
        if volatile || touch != Touch::Read {
            let changed = self.object.kind != Kind::Local && thread.mask & !unchanged != 0;
            self.note_progress(touch, changed);
        }
        if settings.checks || settings.timing || seen_by_host || self.steps_left == 0 {
            return self.observe_closely(thread, code, size, touch, unchanged);
        }
        Ok(())
    }

    /// A write that others can see is progress. A volatile read, or an atomic that changes nothing,
    /// is a poll.
    #[inline(always)]
    fn note_progress(&mut self, touch: Touch, changed: bool) {
        if touch != Touch::Read && changed {
            self.log.polls = 0;
            self.launch.progress += 1;
        } else if touch != Touch::Write {
            self.log.polls += 1;
        }
    }

    #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
    fn observe_closely(
        &mut self,
        thread: &Thread<32>,
        code: &Code,
        size: u32,
        touch: Touch,
        unchanged: u32,
    ) -> Outcome {
        let image = &self.kernel.image;
        let (pc, _) = thread.in_user_code(image, thread.pc - 1, thread.frame);
        let statement = image.places[pc as usize].statement;
        let mask = thread.mask;
        let object = self.object;
        let visible =
            object.kind.is_global() || matches!(object.kind, Kind::Shared | Kind::Constant);
        if self.steps_left == 0 && visible && self.launch.accesses.len() < MOST_ACCESSES_SHOWN {
            self.launch.accesses.push(Access {
                pc,
                touch,
                size,
                mask,
                at: self.at,
                object,
            });
        }
        if self.settings.timing {
            self.count(statement, mask, size, touch);
        }
        if !self.settings.checks {
            return Ok(());
        }
        let conflict = self.check(thread, code, size, touch, unchanged, statement);
        if self.launch.shadow.is_full() {
            return Err(Fault::Limit(Limit::RaceHistory).into());
        }
        let Some(Conflict { lane, earlier }) = conflict else {
            return Ok(());
        };
        let race = Fault::Race {
            spot: self.lane_access(thread, code, lane, size, touch != Touch::Read),
            touch,
            other: ThreadId {
                block: earlier.thread() / self.block.threads,
                thread: earlier.thread() % self.block.threads,
            },
            other_touch: earlier.touch(),
            other_pos: image.statements[earlier.statement() as usize].pos,
        };
        Err(race.in_lane(lane))
    }

    /// Records the access in shadow memory, an object at a time. Returns the first race.
    #[inline(always)]
    fn check(
        &mut self,
        thread: &Thread<32>,
        code: &Code,
        size: u32,
        touch: Touch,
        unchanged: u32,
        statement: u32,
    ) -> Option<Conflict> {
        let mut unchecked = thread.mask;
        let mut conflict = None;
        while unchecked != 0 {
            let (object, group) = self.first_object(thread, code, unchecked);
            unchecked &= !group;
            if touch != Touch::Read && is_shared_with_host(object.kind) {
                self.mark_in_flight(&object, group, size);
            }
            if !self.can_race(&object) {
                continue;
            }
            let is_signal = code.flags & VOLATILE != 0 && self.kernel.has_fence;
            let is_compare_and_swap = code.op == Opcode::Native && code.flags != 0;
            let access = WarpAccess {
                at: &self.at,
                mask: group,
                touch: if is_signal && touch == Touch::Write {
                    Touch::Atomic
                } else {
                    touch
                },
                statement,
                unchanged,
                polls: is_compare_and_swap || is_signal && touch == Touch::Read,
                polling_statements: &self.kernel.polling_statements,
            };
            let order = HappensBefore::new(
                self.block,
                &self.log.clock,
                &self.launch.releases,
                self.settings.device.runs_in_lockstep(),
                object.kind,
            );
            conflict = conflict.or(self.launch.shadow.record(&access, size, &order));
            if is_signal && touch == Touch::Read {
                self.acquire(group);
            } else if is_signal {
                self.release(group & self.log.clock.fenced);
            }
        }
        conflict
    }

    #[inline(always)]
    fn can_race(&self, object: &Object) -> bool {
        let watched = self
            .launch
            .watched
            .as_ref()
            .is_none_or(|watched| watched.contains(&object.number));
        object.kind == Kind::Shared || object.kind.is_global() && watched
    }

    /// Marks what these lanes wrote as something that the host must wait for before it reads.
    #[inline(always)]
    fn mark_in_flight(&mut self, object: &Object, group: u32, size: u32) {
        let mut low = u32::MAX;
        let mut high = 0;
        for lane in lanes(group) {
            low = low.min(self.at[lane]);
            high = high.max(self.at[lane]);
        }
        self.memory.begin_device_write(
            pointer_to(object.number),
            low - object.start,
            high - object.start + size,
        );
    }

    /// The object of the first of these lanes, and all of them that are in it.
    fn first_object(&self, thread: &Thread<32>, code: &Code, among: u32) -> (Object, u32) {
        if self.uniform {
            return (self.object, among);
        }
        let pointers = &thread.wide[code.a as usize];
        let first = pointers[first_lane(among)];
        let alike = lanes(among).filter(|&lane| number_of(pointers[lane]) == number_of(first));
        let object = self.memory.object(first).copied().unwrap_or_default();
        (object, alike.fold(0, |mask, lane| mask | 1 << lane))
    }

    /// Publishes what these lanes have done so far, to any thread that later acquires.
    pub fn release(&mut self, mask: u32) {
        if mask != 0 && self.settings.checks {
            self.launch.releases.add(self.block, &self.log.clock, mask);
        }
    }

    /// These lanes have read a signal, so they come after whatever has been released.
    pub fn acquire(&mut self, mask: u32) {
        self.log.clock.acquired |= mask;
    }
}
