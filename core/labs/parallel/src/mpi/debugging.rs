//! What the debugger sees of the ranks. A worker's number is its rank.

use super::MpiProgram;
use lockstep_lab::debugger::{Debugger, Probe, Stack, Visit};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::stack;
use lockstep_mpi::{MpiMachine, RankId};
use lockstep_protocol::{Msg, msg};
use lockstep_vm::debugging::Debuggee;

/// The rank that the user has chosen, or else the one that ran last.
fn in_view(now: &MpiMachine, lens: &Lens) -> RankId {
    match lens.thread {
        Some(chosen) if chosen < now.world.settings.ranks => RankId(chosen),
        _ => now.current_rank().unwrap_or(RankId(0)),
    }
}

fn debuggee(now: &MpiMachine, id: RankId) -> Option<Debuggee<'_, 1>> {
    let rank = &now.ranks[id];
    let has_faulted = now.world.reports.fatal.is_some() && now.current_rank() == Some(id);
    rank.host.debuggee(rank.is_held() || has_faulted)
}

impl Debugger<MpiMachine> for MpiProgram {
    fn lines(&self) -> Vec<u32> {
        self.start.world.image.lines_with_code()
    }

    fn standing(&self, now: &MpiMachine, lens: &Lens) -> Option<Visit> {
        let rank = in_view(now, lens);
        Some(debuggee(now, rank)?.standing(rank.0.into()))
    }

    fn stack<'a>(&'a self, now: &'a MpiMachine, lens: &Lens) -> Option<Stack<'a>> {
        Some(stack::of(debuggee(now, in_view(now, lens)), &self.files))
    }

    fn probe<'a>(&self, machine: &'a mut MpiMachine) -> Option<&'a mut Probe> {
        Some(&mut machine.world.probe)
    }

    fn name(&self, _: &MpiMachine, rank: u64) -> Option<Msg> {
        Some(msg!("debug.rank", rank))
    }

    fn has_ended(&self, now: &MpiMachine, worker: u64) -> bool {
        now.ranks[RankId(worker as u32)].host.has_ended()
    }
}
