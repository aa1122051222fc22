//! What follows from a warp's access besides its data: races, traffic, and signs of life.

use super::access::{Access, Gpu};
use super::counts::Traffic;
use super::races::{Order, Touches};
use super::timing::{Cost, Path};
use super::{ThreadId, traffic};
use lockstep_cc::ir::pointer_to;
use lockstep_vm::fault::{Fault, Limit, Outcome, Touch};
use lockstep_vm::image::opcode::VOLATILE;
use lockstep_vm::image::{Code, Opcode};
use lockstep_vm::interpreter::Thread;
use lockstep_vm::lanes;
use lockstep_vm::memory::{Kind, Object, number_of};

const MOST_ACCESSES_SHOWN: usize = 8;

impl Gpu<'_> {
    /// Everything that follows from an access but its data.
    #[inline(always)]
    pub fn observe(
        &mut self,
        thread: &Thread<32>,
        code: &Code,
        size: u32,
        touch: Touch,
        agreeing: u32,
    ) -> Outcome {
        let (settings, volatile) = (self.settings, code.flags & VOLATILE != 0);
        let seen_by_host = touch != Touch::Read
            && (matches!(self.object.kind, Kind::Managed | Kind::Pinned) || !self.uniform);
        if volatile || touch != Touch::Read {
            self.note_progress(
                touch,
                self.object.kind != Kind::Local && thread.mask & !agreeing != 0,
            );
        }
        if settings.checks || settings.timing || seen_by_host || self.steps_left == 0 {
            return self.observe_closely(thread, code, size, touch, agreeing);
        }
        Ok(())
    }

    #[inline(always)]
    fn note_progress(&mut self, touch: Touch, changed: bool) {
        if touch != Touch::Read && changed {
            (self.log.polls, self.commons.progress) = (0, self.commons.progress + 1);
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
        agreeing: u32,
    ) -> Outcome {
        let image = &self.kernel.image;
        let pc = thread.in_user_code(image, thread.pc - 1, thread.frame).pc;
        let (statement, mask, object) = (
            image.places[pc as usize].statement,
            thread.mask,
            self.object,
        );
        let visible =
            object.kind.is_global() || matches!(object.kind, Kind::Shared | Kind::Constant);
        if self.steps_left == 0 && visible && self.commons.accesses.len() < MOST_ACCESSES_SHOWN {
            self.commons.accesses.push(Access {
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
        let mut left = if self.settings.checks { mask } else { 0 };
        let mut race = None;
        while left != 0 {
            let (object, group) = self.first_object(thread, code, left);
            left &= !group;
            if touch != Touch::Read && matches!(object.kind, Kind::Managed | Kind::Pinned) {
                let (low, high) = lanes(group).fold((u32::MAX, 0), |(low, high), lane| {
                    (low.min(self.at[lane]), high.max(self.at[lane]))
                });
                self.memory.begin_device_write(
                    pointer_to(object.number),
                    low - object.start,
                    high - object.start + size,
                );
            }
            let watched = self
                .commons
                .watched
                .as_ref()
                .is_none_or(|watched| watched.contains(&object.number));
            if object.kind == Kind::Shared || object.kind.is_global() && watched {
                let signal = code.flags & VOLATILE != 0 && self.kernel.has_fence;
                let touch = if signal && touch == Touch::Write {
                    Touch::Atomic
                } else {
                    touch
                };
                let swap =
                    code.op == Opcode::Native && code.flags != 0 || signal && touch == Touch::Read;
                let touches = Touches {
                    at: &self.at,
                    mask: group,
                    touch,
                    statement,
                    agreeing,
                    swap,
                    swaps: &self.kernel.swaps,
                };
                let (block, warp, lockstep) = (
                    &*self.block,
                    &self.log.clock,
                    self.settings.device.runs_in_lockstep(),
                );
                let subtle = lockstep
                    || block.epoch != block.barrier
                    || block.acquired
                    || warp.acquired != 0;
                let order = Order {
                    block,
                    warp,
                    released: &self.commons.released,
                    lockstep,
                    shared: object.kind == Kind::Shared,
                    subtle,
                };
                race = race.or(self.commons.history.record(&touches, size, &order));
                if signal {
                    self.hand_over(group, touch == Touch::Read, touch != Touch::Read, false);
                }
            }
        }
        if self.commons.history.is_full() {
            return Err(Fault::Limit(Limit::RaceHistory).into());
        }
        race.map_or(Ok(()), |(lane, stamp)| {
            let (threads, spot) = (
                self.block.threads,
                self.spot(thread, code, lane, size, touch != Touch::Read),
            );
            let other = ThreadId {
                block: stamp.thread() / threads,
                thread: stamp.thread() % threads,
            };
            let other_pos = image.statements[stamp.statement() as usize].pos;
            Err(Fault::Race {
                access: spot,
                touch,
                other,
                other_touch: stamp.touch(),
                other_pos,
            }
            .in_lane(lane))
        })
    }

    /// The object of the first of these lanes, and all of them that are in it.
    fn first_object(&self, thread: &Thread<32>, code: &Code, among: u32) -> (Object, u32) {
        if self.uniform {
            return (self.object, among);
        }
        let pointers = &thread.wide[code.a as usize];
        let first = pointers[among.trailing_zeros() as usize % 32];
        let alike = lanes(among).filter(|&lane| number_of(pointers[lane]) == number_of(first));
        (
            self.memory.object(first).copied().unwrap_or_default(),
            alike.fold(0, |mask, lane| mask | 1 << lane),
        )
    }

    /// A signal orders what its sender did before it, if the sender passed a fence or is opening a lock.
    pub fn hand_over(&mut self, mask: u32, acquires: bool, releases: bool, unlocks: bool) {
        let releasing = mask
            & if unlocks {
                u32::MAX
            } else {
                self.log.clock.fenced
            };
        if releases && releasing != 0 && self.settings.checks {
            self.commons
                .released
                .add(self.block, &self.log.clock, releasing);
        }
        self.log.clock.acquired |= if acquires { mask } else { 0 };
    }

    #[inline(always)]
    fn count(&mut self, statement: u32, mask: u32, size: u32, touch: Touch) {
        let (capability, traced) = (self.settings.device.capability, self.log.trace.is_some());
        let counts = &mut self.commons.counts[statement as usize];
        // Atomics on one address take turns.
        let turns = if traced && touch == Touch::Atomic {
            traffic::spread(&self.at, mask).1
        } else {
            1
        };
        let cost = match self.object.kind {
            Kind::Shared => {
                let (passes, least) = traffic::passes(capability, &self.at, mask, size);
                counts.shared.add(Traffic {
                    requests: 1,
                    cost: passes.into(),
                    spent: passes.into(),
                    needed: least.into(),
                    worst: passes.div_ceil(least),
                });
                Cost {
                    path: Path::Shared,
                    passes: passes.max(turns),
                    bytes: 0,
                }
            }
            kind if kind.is_global() => {
                let (mut cost, mut count, mut moved, mut line) = (
                    Cost {
                        path: Path::Global,
                        passes: 0,
                        bytes: 0,
                    },
                    0,
                    0,
                    u32::MAX,
                );
                traffic::transactions(capability, &self.at, mask, size, &mut |transaction| {
                    (count, moved) = (count + 1, moved + transaction.bytes);
                    if traced {
                        // Sectors of one 128-byte line go through the SM together.
                        cost.passes += u32::from(
                            std::mem::replace(&mut line, transaction.start / 128) != line
                                || capability < 30,
                        );
                        cost.bytes += if touch == Touch::Read
                            && self.commons.cache.holds(transaction.start)
                        {
                            0
                        } else {
                            transaction.bytes
                        };
                    }
                });
                let needed = moved.min(size * mask.count_ones()).into();
                counts.global.add(Traffic {
                    requests: 1,
                    cost: count,
                    spent: moved.into(),
                    needed,
                    worst: 0,
                });
                Cost {
                    passes: cost.passes.max(turns),
                    ..cost
                }
            }
            _ if !traced => return,
            Kind::Local => Cost {
                path: Path::Local,
                passes: size.div_ceil(4),
                bytes: size * mask.count_ones(),
            },
            _ => Cost {
                path: Path::Constant,
                passes: traffic::spread(&self.at, mask).0,
                bytes: 0,
            },
        };
        self.log
            .trace
            .iter_mut()
            .for_each(|trace| trace.charge(cost, touch));
    }
}
