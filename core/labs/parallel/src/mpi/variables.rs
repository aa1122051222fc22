//! Whose variables are shown: those of the rank in focus, or else of the one that took the step.

use super::MpiProgram;
use lockstep_lab::lens::Lens;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::variables::{Debuggee, Owner, Subject, Watchable};
use lockstep_mpi::{Cause, MpiMachine, RankId};
use lockstep_protocol::msg;
use lockstep_vm::inspect::Viewpoint;
use lockstep_vm::memory::Memory;
use std::rc::Rc;

impl Debuggee for MpiProgram {
    fn files(&self) -> &Files {
        &self.files
    }

    fn subject(&self, now: &MpiMachine, lens: &Lens) -> Subject {
        let current = now.current_rank().map_or(0, |rank| rank.0);
        let rank = lens
            .thread
            .unwrap_or(current)
            .min(now.world.settings.ranks - 1);
        Subject::new(msg!("variables.of-rank", rank), Owner::main_thread_of(rank))
    }

    fn thread(now: &MpiMachine, owner: Owner) -> Option<(Viewpoint<'_>, &Memory)> {
        let rank = now.ranks.get(owner.process as usize)?;
        let fatal = now.world.reports.fatal.as_ref();
        let own = fatal.filter(|report| report.rank == RankId(owner.process));
        let fault = match own.map(|report| &report.cause) {
            Some(Cause::Fault(report)) => Some(&report.fault),
            _ => None,
        };
        Some((rank.host.viewpoint().cut_short_by(fault), &rank.memory))
    }

    fn watchable(now: &mut MpiMachine, owner: Owner) -> Option<Watchable<'_>> {
        let rank = Rc::make_mut(now.ranks.get_mut(owner.process as usize)?);
        Some(Watchable::of_host(&mut rank.host, &mut rank.memory))
    }
}
