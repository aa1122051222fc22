//! Puts, gets and atomic operations on another rank's window.
//!
//! An access travels as a message, and takes effect as it arrives, whatever the target is doing.
//! If it fetches values, a second message brings them back. At the origin it is a request, which
//! the library finishes when the epoch ends or is flushed.

use crate::buffer::Buffer;
use crate::guard::Guard;
use crate::items::Items;
use crate::mailbox::Pattern;
use crate::network::{Due, FlightId, Message, Sender};
use crate::reduce::{FIRST_OP, Op, Reduction};
use crate::reports::Call;
use crate::requests::{RequestId, Role, preview_of};
use crate::turn::{Answer, Turn};
use crate::unbuffered::WaitCount;
use crate::windows::{GuardedAccess, Mark, WindowId};
use crate::{Direction, Effect, Envelope, Mistake, MpiMachine, Payload, RankId, World};
use lockstep_protocol::msg;
use lockstep_vm::fault::Outcome;
use lockstep_vm::memory::Memory;
use std::ops::Range;
use std::rc::Rc;

// Besides the reductions, these handles say what an access does.
pub const REPLACE: i32 = FIRST_OP - 2;
pub const NO_OP: i32 = FIRST_OP - 3;
pub const PUT: i32 = -1;
pub const GET: i32 = -2;
pub const SWAP: i32 = -3;

/// An access, as the library describes it.
pub struct AccessArguments {
    pub window: WindowId,
    pub op: i32,
    /// The values to send. For [`SWAP`] they are the new one, and then the one to compare with.
    pub origin: Option<Buffer>,
    pub result: Option<Buffer>,
    pub displacement: i64,
    pub target: Items,
    /// How many fences the origin has passed.
    pub fences: i32,
    pub is_locked: bool,
}

/// What an access does to its target.
enum Update {
    Keep,
    Replace,
    Combine(Reduction),
    SwapIfEqual,
}

pub(crate) struct Access {
    request: RequestId,
    window: WindowId,
    target: Buffer,
    /// The target's bytes, counted from the start of the window.
    ranges: Vec<Range<i64>>,
    update: Update,
    fetches: bool,
    mark: Mark,
    fences: i32,
    is_locked: bool,
}

/// What is done with a message that no receive is to match.
#[derive(Clone)]
pub(crate) enum Errand {
    Access(Rc<Access>),
    Reply(RequestId),
}

fn update_for(op: i32, target: &Items) -> Answer<Update> {
    match op {
        GET | NO_OP => return Ok(Update::Keep),
        PUT | REPLACE => return Ok(Update::Replace),
        SWAP => return Ok(Update::SwapIfEqual),
        _ => {}
    }
    let Some(op) = Op::from_handle(op) else {
        return Err(Mistake::bad_argument("window-op", 0, 0).into());
    };
    let basic = target.datatype.sole_basic_type();
    match basic.and_then(|basic| Reduction::new(op, basic)) {
        Some(reduction) => Ok(Update::Combine(reduction)),
        None => Err(op.undefined_for(target).into()),
    }
}

impl Turn<'_> {
    /// Sends an access on its way, and returns its request.
    pub fn access(&mut self, args: AccessArguments) -> Answer<RequestId> {
        self.need_own_step()?;
        self.catch_up()?;
        let update = update_for(args.op, &args.target)?;
        let origin_to_match = args.origin.iter().filter(|_| args.op != SWAP);
        for buffer in origin_to_match.chain(&args.result) {
            self.match_target(buffer, &args.target)?;
        }
        let window = self.world.network.windows.get(args.window);
        let offset = args.displacement.saturating_mul(window.unit);
        let mut target = Buffer {
            pointer: offset as u64,
            items: args.target,
            is_dense: false,
        };
        let ranges = ranges_within(&target, window.size, args.window.owner)?;
        target.pointer = window.base.wrapping_add_signed(offset);

        let nothing = Buffer::empty(target.items.datatype.clone());
        let origin = args.origin.unwrap_or_else(|| nothing.clone());
        let payload = Rc::new(origin.read(&self.rank.memory, origin.items.bytes())?);
        self.touch(&origin, origin.items.bytes(), false);
        let fetches = args.result.is_some();
        let result = args.result.unwrap_or(nothing);
        let direction = if fetches {
            Direction::Receive
        } else {
            Direction::Send
        };
        let pattern = Pattern::one_sided(args.window.owner);
        let request = self.open_request(direction, result.clone(), pattern)?;
        self.world.network.requests[request].role = Role::OneSided;
        // The library has copied the two values of a swap.
        if args.op != SWAP {
            self.add_guard(request, Guard::of_sent(origin.clone(), payload.clone()));
        }
        self.add_guard(request, Guard::lifted(result, Direction::Receive));
        self.set_guards(request);

        let call = self.current_call();
        let mark = Mark {
            call,
            writes: !matches!(update, Update::Keep),
            is_atomic: !matches!(args.op, PUT | GET),
        };
        let errand = Errand::Access(Rc::new(Access {
            request,
            window: args.window,
            target,
            ranges,
            update,
            fetches,
            mark,
            fences: args.fences,
            is_locked: args.is_locked,
        }));
        let owner = args.window.owner;
        let envelope = self
            .world
            .dispatch(call, owner, origin.items, payload, errand);
        self.show(Effect::Sent(envelope));
        Ok(request)
    }

    /// The two sides of an access must describe the same values.
    fn match_target(&mut self, buffer: &Buffer, target: &Items) -> Answer<()> {
        self.check_declaration(buffer);
        if buffer.items.match_exactly(target) {
            return Ok(());
        }
        let own = buffer.items.text();
        let message = msg!("mpi.fault.sides", own, theirs = target.text());
        if buffer.items.bytes() == target.bytes() {
            return Err(Mistake::fatal("type-mismatch", message).into());
        }
        Err(Mistake::fatal("count-mismatch", message).into())
    }
}

/// The bytes of a buffer whose pointer is an offset in a window of this size.
fn ranges_within(target: &Buffer, size: i64, other: RankId) -> Answer<Vec<Range<i64>>> {
    let mut ranges = Vec::new();
    target.for_each_block(target.items.bytes(), &mut |offset, length| {
        let start = offset as i64;
        ranges.push(start..start.saturating_add_unsigned(length));
        Ok(())
    })?;
    if let Some(stray) = ranges.iter().find(|own| own.start < 0 || own.end > size) {
        let message = msg!("mpi.fault.outside-window", other)
            .with("first", stray.start as f64)
            .with("last", (stray.end - 1) as f64)
            .with("size", size as f64);
        return Err(Mistake::fatal("out-of-bounds", message).into());
    }
    Ok(ranges)
}

impl World {
    /// Sends a message that needs no receive, from the call's rank.
    fn dispatch(
        &mut self,
        call: Call,
        to: RankId,
        items: Items,
        payload: Rc<Payload>,
        errand: Errand,
    ) -> Rc<Envelope> {
        self.charge_message(items.bytes());
        let envelope = Rc::new(Envelope {
            number: self.network.messages_sent + 1,
            from: call.rank,
            to,
            source_in_communicator: 0,
            pattern: Pattern::one_sided(call.rank),
            items,
            preview: preview_of(&payload),
            is_eager: true,
            site: call.site,
            step: call.step,
            time: self.network.now(),
        });
        let message = Message {
            envelope: envelope.clone(),
            payload,
        };
        let flight = self.network.send(message, Sender::Nobody);
        self.network.flights[flight].errand = Some(errand);
        envelope
    }

    /// Makes an access in its target's memory. Returns what was there before.
    fn apply(&mut self, access: &Access, sent: &Payload, memory: &mut Memory) -> Outcome<Payload> {
        self.pass_fence(access.window, access.fences, memory);
        let is_clean = self.settings.checks && self.check_conflicts(access);
        if !is_clean {
            // The guards of earlier accesses would take this one for the owner's doing.
            self.lift_window_guards(access.window, memory);
        }
        let target = &access.target;
        let old = target.read(memory, target.items.bytes())?;
        match &access.update {
            Update::Keep => {}
            Update::Replace => target.write(memory, sent)?,
            Update::Combine(reduction) => {
                let mut new = old.clone();
                reduction.combine(sent, &mut new);
                // What comes from a value that was never set is not set either.
                let tainted = if old.unset.is_empty() { sent } else { &old };
                new.unset = tainted.unset.clone();
                target.write(memory, &new)?;
            }
            Update::SwapIfEqual => {
                let size = old.bytes.len();
                if old.bytes == sent.bytes[size..] {
                    target.write(memory, &sent.prefix(size))?;
                }
            }
        }
        if is_clean && !access.is_locked && !access.mark.is_atomic {
            self.guard_target(access, &old, memory);
        }
        Ok(old)
    }

    /// Returns whether the access conflicts with no other.
    fn check_conflicts(&mut self, access: &Access) -> bool {
        let mut is_clean = true;
        for bytes in &access.ranges {
            let window = self.network.windows.get_mut(access.window);
            let Some(earlier) = window.mark(bytes.clone(), access.mark) else {
                continue;
            };
            let owner = access.window.owner;
            let message = msg!("mpi.fault.conflict", owner, other = earlier.call.rank);
            let mistake = Mistake::minor("window-conflict", message);
            self.report(access.mark.call, mistake.involving(earlier.call.site));
            is_clean = false;
        }
        is_clean
    }

    fn guard_target(&mut self, access: &Access, old: &Payload, memory: &mut Memory) {
        let call = access.mark.call;
        let window = self.network.windows.get(access.window);
        // This is only a warning, since other messages may have put the store before the access.
        if window.has_changed(&access.ranges, &old.bytes) {
            let message = msg!("mpi.fault.owner-wrote", other = access.window.owner);
            self.report(call, Mistake::warning("window-conflict", message));
        }
        let direction = if access.mark.writes {
            Direction::Receive
        } else {
            Direction::Send
        };
        let mut guard = Guard::lifted(access.target.clone(), direction);
        guard.set(memory);
        self.bytes_in_use += guard.bytes();
        let window = self.network.windows.get_mut(access.window);
        window.guarded.push(GuardedAccess { call, guard });
    }
}

impl MpiMachine {
    /// Moves messages until a rank is due. If none ever will be, the ranks are deadlocked.
    pub(crate) fn next_rank(&mut self) -> Option<RankId> {
        loop {
            match self.world.network.next_due()? {
                Due::Rank(rank) => return Some(rank),
                Due::Errand(flight, errand) => self.run_errand(flight, errand),
            }
        }
    }

    fn run_errand(&mut self, flight: FlightId, errand: Errand) {
        let network = &mut self.world.network;
        let message = network.flights.remove(flight).message;
        match errand {
            Errand::Access(access) => self.serve_access(&access, &message),
            Errand::Reply(id) => {
                network.requests[id].peer_started_after = Some(WaitCount::default());
                network.requests[id].delivered = Some(message);
                network.complete(id);
            }
        }
    }

    fn serve_access(&mut self, access: &Access, message: &Message) {
        let world = &mut self.world;
        world.bytes_in_use -= message.envelope.items.bytes();
        let call = access.mark.call;
        let owner = access.window.owner;
        let memory = &mut Rc::make_mut(&mut self.ranks[owner]).memory;
        match world.apply(access, &message.payload, memory) {
            Ok(old) if access.fetches => {
                let reply = Call {
                    rank: owner,
                    ..call
                };
                let items = access.target.items.clone();
                let errand = Errand::Reply(access.request);
                world.dispatch(reply, call.rank, items, Rc::new(old), errand);
                return;
            }
            Ok(_) => {}
            Err(_) => {
                let text = msg!("mpi.fault.window-memory", other = owner);
                world.report(call, Mistake::fatal("out-of-bounds", text));
            }
        }
        world.network.complete(access.request);
    }
}
