//! Shuffles, votes and `__syncwarp`: the calls that need several lanes of a warp at once.
//!
//! The first argument of each is the mask of the lanes that take part. They need not arrive
//! together, so those that come first wait for the rest.

use super::races::BlockClock;
use super::warp::Log;
use lockstep_cc::ir::Scalar;
use lockstep_vm::image::{Call, Image, Service};
use lockstep_vm::interpreter::{Group, Thread, Wait};
use lockstep_vm::lanes;

/// What a shuffle moved, for drawing it.
#[derive(Clone)]
pub struct Shuffle {
    /// How many steps the warp had taken.
    pub(super) step: usize,
    pub scalar: Scalar,
    /// What each lane offered.
    pub words: [u64; 32],
    /// The lane that each lane read from, if it took part.
    pub sources: [Option<u8>; 32],
}

/// The call that a waiting group has just made.
pub fn call_of<'a>(image: &'a Image, group: &Group) -> (Service, &'a Call) {
    let code = &image.code[group.pc as usize - 1];
    let service = image.service_of(code).unwrap_or(Service::SyncWarp);
    (service, &image.calls[code.x as usize])
}

/// The running lanes have come to a collective. They wait for any others in its mask that are
/// still alive.
pub fn arrive(thread: &mut Thread<32>, image: &Image, log: &mut Log, block: &mut BlockClock) {
    let running = thread.running();
    let (_, call) = call_of(image, &running);
    let mut wanted = 0;
    for lane in lanes(thread.mask) {
        wanted |= thread.get(call.arguments[0], lane) as u32;
    }
    wanted &= log.present & !log.ended;
    if wanted & !thread.mask == 0 {
        exchange(thread, image, &[running], log, block);
        return;
    }

    thread.suspend(Wait::Lanes);
    let arrived = waiting_groups(thread).fold(0, |mask, group| mask | group.mask);
    if wanted & !arrived == 0 {
        release_lanes(thread, image, log, block);
    }
}

fn waiting_groups(thread: &Thread<32>) -> impl Iterator<Item = &Group> {
    thread
        .parked
        .iter()
        .filter(|group| group.wait == Wait::Lanes)
}

/// Completes the collective for the lanes that are waiting at it. This is also done when no more
/// lanes can come, since a real GPU goes on without those that have left.
pub fn release_lanes(
    thread: &mut Thread<32>,
    image: &Image,
    log: &mut Log,
    block: &mut BlockClock,
) {
    let waiting: Vec<Group> = waiting_groups(thread).copied().collect();
    exchange(thread, image, &waiting, log, block);
    thread.wake(Wait::Lanes);
}

/// Gives each lane its result. The groups may be at different calls, as in the two arms of an `if`.
/// A lane that is in none of them offers zero.
fn exchange(
    thread: &mut Thread<32>,
    image: &Image,
    groups: &[Group],
    log: &mut Log,
    block: &mut BlockClock,
) {
    let mut offered = [0; 32];
    let mut arrived = 0;
    let mut votes = 0;
    for group in groups {
        let (_, call) = call_of(image, group);
        if let Some(&value) = call.arguments.get(1) {
            for lane in lanes(group.mask) {
                offered[lane] = thread.get(value, lane);
                votes |= u32::from(offered[lane] != 0) << lane;
            }
        }
        arrived |= group.mask;
    }
    let mut sources = [None; 32];
    let mut shuffled = None;
    for group in groups {
        let (service, call) = call_of(image, group);
        if service == Service::SyncWarp {
            let epoch = block.tick();
            for lane in lanes(arrived) {
                log.clock.synced[lane] = epoch;
            }
        }
        let Some(result) = call.result else { continue };
        for lane in lanes(group.mask) {
            let argument = |index: usize| thread.get(call.arguments[index], lane) as u32;
            let voters = argument(0) & arrived;
            let value = match service {
                Service::Ballot => (votes & voters).into(),
                Service::Any => (votes & voters != 0).into(),
                Service::All => (votes & voters == voters).into(),
                _ => {
                    let source = source_lane(service, lane as u32, argument(2), argument(3));
                    sources[lane] = Some(source as u8 % 32);
                    shuffled = Some(result.scalar);
                    offered[source as usize % 32]
                }
            };
            thread.set(result, lane, value);
        }
    }
    if let Some(scalar) = shuffled {
        log.shuffle = Some(Box::new(Shuffle {
            step: log.steps,
            scalar,
            words: offered,
            sources,
        }));
    }
}

/// The lane that a shuffle reads from. A warp is cut into segments of `width` lanes, and a lane
/// whose source is out of reach keeps its own value.
fn source_lane(service: Service, lane: u32, operand: u32, width: u32) -> u32 {
    let within = width.clamp(1, 32).next_power_of_two() - 1;
    let operand = operand % 32;
    let first = lane & !within;
    let last = lane | within;
    match service {
        Service::ShuffleUp if lane >= first + operand => lane - operand,
        Service::ShuffleDown if lane + operand <= last => lane + operand,
        Service::ShuffleXor if lane ^ operand <= last => lane ^ operand,
        Service::Shuffle => first | operand & within,
        _ => lane,
    }
}
