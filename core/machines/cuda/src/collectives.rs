//! Shuffles, votes and barriers: what needs several threads at once.

use super::ThreadId;
use super::races::BlockClock;
use super::warp::{Block, Log, State};
use lockstep_vm::fault::Fault;
use lockstep_vm::image::{Call, Image, Service};
use lockstep_vm::interpreter::{Group, Thread, Wait};
use lockstep_vm::lanes;

/// The call that a waiting group has just made.
fn call_of<'a>(image: &'a Image, group: &Group) -> (Service, &'a Call) {
    let code = &image.code[group.pc as usize - 1];
    (
        image.service_of(code).unwrap_or(Service::SyncWarp),
        &image.calls[code.x as usize],
    )
}

/// The running lanes have come to a collective. They wait for any others in its mask that are still alive.
pub fn arrive(thread: &mut Thread<32>, image: &Image, log: &mut Log, block: &mut BlockClock) {
    let (running, named) = (
        thread.running(),
        call_of(image, &thread.running()).1.arguments[0],
    );
    let wanted = lanes(thread.mask).fold(0, |wanted, lane| wanted | thread.get(named, lane) as u32)
        & log.present
        & !log.ended;
    if wanted & !thread.mask == 0 {
        return exchange(thread, image, &[running], log, block);
    }
    thread.suspend(Wait::Lanes);
    let waiting = thread
        .parked
        .iter()
        .filter(|group| group.wait == Wait::Lanes);
    if wanted & !waiting.fold(0, |mask, group| mask | group.mask) == 0 {
        release_lanes(thread, image, log, block);
    }
}

/// Also when no more lanes can come: a real GPU goes on without those that have left.
pub fn release_lanes(
    thread: &mut Thread<32>,
    image: &Image,
    log: &mut Log,
    block: &mut BlockClock,
) {
    let waiting: Vec<Group> = thread
        .parked
        .iter()
        .copied()
        .filter(|group| group.wait == Wait::Lanes)
        .collect();
    exchange(thread, image, &waiting, log, block);
    thread.wake(Wait::Lanes);
}

/// The groups may be at different calls, as in the two arms of an `if`. A lane that is in none of them offers zero.
fn exchange(
    thread: &mut Thread<32>,
    image: &Image,
    groups: &[Group],
    log: &mut Log,
    block: &mut BlockClock,
) {
    let (mut offered, mut here, mut votes) = ([0; 32], 0, 0);
    for group in groups {
        if let Some(&value) = call_of(image, group).1.arguments.get(1) {
            for lane in lanes(group.mask) {
                offered[lane] = thread.get(value, lane);
                votes |= u32::from(offered[lane] != 0) << lane;
            }
        }
        here |= group.mask;
    }
    for group in groups {
        let (service, call) = call_of(image, group);
        if service == Service::SyncWarp {
            let epoch = block.tick();
            lanes(here).for_each(|lane| log.clock.synced[lane] = epoch);
        }
        let Some(result) = call.result else { continue };
        for lane in lanes(group.mask) {
            let argument = |index: usize| thread.get(call.arguments[index], lane) as u32;
            let voters = argument(0) & here;
            let value = match service {
                Service::Ballot => (votes & voters).into(),
                Service::Any => (votes & voters != 0).into(),
                Service::All => (votes & voters == voters).into(),
                _ => {
                    offered
                        [source_lane(service, lane as u32, argument(2), argument(3)) as usize % 32]
                }
            };
            thread.set(result, lane, value);
        }
    }
}

/// A warp is cut into segments of `width` lanes. A lane whose source is out of reach keeps its own value.
fn source_lane(service: Service, lane: u32, operand: u32, width: u32) -> u32 {
    let (within, operand) = (width.clamp(1, 32).next_power_of_two() - 1, operand % 32);
    let (first, last) = (lane & !within, lane | within);
    match service {
        Service::ShuffleUp if lane >= first + operand => lane - operand,
        Service::ShuffleDown if lane + operand <= last => lane + operand,
        Service::ShuffleXor if lane ^ operand <= last => lane ^ operand,
        Service::Shuffle => first | operand & within,
        _ => lane,
    }
}

/// Every warp of the block is at a barrier or has finished. If not all its threads are at the same one, this gives
/// a waiting warp and lane, and the fault. From Volta on, a thread that said `return` is not waited for.
pub fn barrier_divergence(
    block: &Block,
    image: &Image,
    excuses_returns: bool,
) -> Option<(usize, Group, Fault)> {
    let groups = || {
        block.warps.iter().enumerate().flat_map(|(index, warp)| {
            warp.thread
                .parked
                .iter()
                .map(move |group| (index, warp, group))
        })
    };
    let (first_warp, _, first) = groups().next()?;
    let id = |warp: usize, mask: u32| ThreadId {
        block: block.number,
        thread: 32 * warp as u32 + mask.trailing_zeros(),
    };
    let elsewhere =
        groups()
            .find(|(.., group)| group.pc != first.pc)
            .map(|(index, warp, group)| {
                (
                    id(index, group.mask),
                    Some(
                        image.places[warp
                            .thread
                            .in_user_code(image, group.pc - 1, group.frame)
                            .pc as usize]
                            .pos,
                    ),
                )
            });
    let gone = |log: &Log| log.ended & !if excuses_returns { log.returned } else { 0 };
    let ended = || {
        block
            .warps
            .iter()
            .position(|warp| gone(&warp.log) != 0)
            .map(|index| (id(index, gone(&block.warps[index].log)), None))
    };
    let (example, other_barrier) = elsewhere.or_else(ended)?;
    let waiting = groups()
        .filter(|(.., group)| group.pc == first.pc)
        .map(|(.., group)| group.mask.count_ones())
        .sum();
    Some((
        first_warp,
        *first,
        Fault::Barrier {
            waiting,
            absent: block.clock.threads - waiting,
            example,
            other_barrier,
        },
    ))
}

pub fn open_barrier(block: &mut Block, image: &Image) {
    let (mut arrived, mut agreeing) = (0, 0);
    for thread in block.warps.iter().map(|warp| &warp.thread) {
        for group in &thread.parked {
            if let Some(&predicate) = call_of(image, group).1.arguments.first() {
                arrived += group.mask.count_ones();
                agreeing += lanes(group.mask)
                    .filter(|&lane| thread.get(predicate, lane) != 0)
                    .count() as u32;
            }
        }
    }
    block.clock.barrier = block.clock.tick();
    for warp in block
        .warps
        .iter_mut()
        .filter(|warp| warp.log.state == State::AtBarrier)
    {
        for index in (0..warp.thread.parked.len()).filter(|_| arrived > 0) {
            let group = warp.thread.parked[index];
            if let (
                service,
                Call {
                    result: Some(result),
                    ..
                },
            ) = call_of(image, &group)
            {
                let answer = match service {
                    Service::BarrierAnd => (agreeing == arrived).into(),
                    Service::BarrierOr => (agreeing > 0).into(),
                    _ => agreeing.into(),
                };
                lanes(group.mask).for_each(|lane| warp.thread.set(*result, lane, answer));
            }
        }
        block.clock.acquired |= warp.log.clock.acquired != 0;
        warp.log.state = State::Ready;
        warp.thread.wake(Wait::Barrier);
    }
}
