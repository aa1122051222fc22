//! `__syncthreads` and its relatives. These functions are called once every warp of a block is at a
//! barrier or has finished.

use super::ThreadId;
use super::collectives::call_of;
use super::warp::{Block, State};
use lockstep_vm::fault::Fault;
use lockstep_vm::image::{Image, Service};
use lockstep_vm::interpreter::{Group, Wait};
use lockstep_vm::lanes;

/// Some of a block's threads wait at a barrier that others will never reach.
pub struct Divergence {
    /// The warp, and the group of its lanes, that the fault is reported for.
    pub warp: usize,
    pub group: Group,
    pub fault: Fault,
}

/// Each waiting group of lanes, with the index of its warp.
fn waiting_groups(block: &Block) -> impl Iterator<Item = (usize, &Group)> {
    let warps = block.warps.iter().enumerate();
    warps.flat_map(|(index, warp)| warp.thread.parked.iter().map(move |group| (index, group)))
}

fn first_thread(block: &Block, warp: usize, mask: u32) -> ThreadId {
    ThreadId {
        block: block.number,
        thread: 32 * warp as u32 + mask.trailing_zeros(),
    }
}

/// A thread that has ended, although the barrier waits for it.
fn ended_thread(block: &Block, excuses_returns: bool) -> Option<ThreadId> {
    for (index, warp) in block.warps.iter().enumerate() {
        let excused = if excuses_returns {
            warp.log.returned
        } else {
            0
        };
        let missing = warp.log.ended & !excused;
        if missing != 0 {
            return Some(first_thread(block, index, missing));
        }
    }
    None
}

/// `None` if all the block's threads are at the same barrier. From Volta on, a thread that said
/// `return` is not waited for, which is what `excuses_returns` means.
pub fn divergence(block: &Block, image: &Image, excuses_returns: bool) -> Option<Divergence> {
    let (first_warp, first) = waiting_groups(block).next()?;
    let elsewhere = waiting_groups(block).find(|(_, group)| group.pc != first.pc);
    let (example, other_barrier) = match elsewhere {
        Some((warp, group)) => {
            let thread = &block.warps[warp].thread;
            let (pc, _) = thread.in_user_code(image, group.pc - 1, group.frame);
            let pos = image.places[pc as usize].pos;
            (first_thread(block, warp, group.mask), Some(pos))
        }
        None => (ended_thread(block, excuses_returns)?, None),
    };
    let waiting = waiting_groups(block)
        .filter(|(_, group)| group.pc == first.pc)
        .map(|(_, group)| group.mask.count_ones())
        .sum();
    Some(Divergence {
        warp: first_warp,
        group: *first,
        fault: Fault::Barrier {
            waiting,
            absent: block.clock.threads - waiting,
            example,
            other_barrier,
        },
    })
}

/// The predicates that were given to `__syncthreads_count`, `_and` or `_or`.
#[derive(Default)]
struct Vote {
    voters: u32,
    in_favour: u32,
}

impl Vote {
    fn take(block: &Block, image: &Image) -> Self {
        let mut vote = Self::default();
        for warp in &block.warps {
            for group in &warp.thread.parked {
                let (_, call) = call_of(image, group);
                let Some(&predicate) = call.arguments.first() else {
                    continue;
                };
                for lane in lanes(group.mask) {
                    vote.voters += 1;
                    vote.in_favour += u32::from(warp.thread.get(predicate, lane) != 0);
                }
            }
        }
        vote
    }

    fn answer(&self, service: Service) -> u64 {
        match service {
            Service::BarrierAnd => (self.in_favour == self.voters).into(),
            Service::BarrierOr => (self.in_favour > 0).into(),
            _ => self.in_favour.into(),
        }
    }
}

/// Lets every waiting warp go on, in a new epoch.
pub fn open(block: &mut Block, image: &Image) {
    let vote = Vote::take(block, image);
    block.clock.barrier = block.clock.tick();
    for warp in &mut block.warps {
        if warp.log.state != State::AtBarrier {
            continue;
        }
        if vote.voters > 0 {
            for index in 0..warp.thread.parked.len() {
                let group = warp.thread.parked[index];
                let (service, call) = call_of(image, &group);
                let Some(result) = call.result else { continue };
                for lane in lanes(group.mask) {
                    warp.thread.set(result, lane, vote.answer(service));
                }
            }
        }
        block.clock.acquired |= warp.log.clock.acquired != 0;
        warp.log.state = State::Ready;
        warp.thread.wake(Wait::Barrier);
    }
}
