//! Whose variables are shown: those of the rank in focus, or else of the one that took the step.

use super::MpiProgram;
use lockstep_lab::lens::Lens;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::threads::hosted;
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
        let threads = now.ranks[RankId(rank)].threads.as_ref();
        let owner = hosted::current_owner(threads, rank);
        let title = match threads {
            Some(threads) if threads.count() > 1 => {
                msg!("mpi.variables-of-thread", rank, thread = owner.thread)
            }
            _ => msg!("variables.of-rank", rank),
        };
        Subject::new(title, owner)
    }

    fn thread(now: &MpiMachine, owner: Owner) -> Option<(Viewpoint<'_>, &Memory)> {
        let rank = now.ranks.get(owner.process as usize)?;
        let fatal = now.world.reports.fatal.as_ref();
        let own = fatal.filter(|report| report.rank == RankId(owner.process));
        let fault = match own.map(|report| &report.cause) {
            Some(Cause::Fault(report)) => Some(&report.fault),
            _ => None,
        };
        let host = hosted::host_of(rank.threads.as_ref(), &rank.host, owner)?;
        Some((host.viewpoint().cut_short_by(fault), &rank.memory))
    }

    fn watchable(now: &mut MpiMachine, owner: Owner) -> Option<Watchable<'_>> {
        let rank = Rc::make_mut(now.ranks.get_mut(owner.process as usize)?);
        let host = hosted::host_mut(rank.threads.as_mut(), &mut rank.host, owner)?;
        Some(Watchable::of_host(host, &mut rank.memory))
    }

    fn global(now: &MpiMachine, owner: Owner, index: u32) -> Option<u64> {
        let rank = now.ranks.get(owner.process as usize)?;
        hosted::global_of(rank.threads.as_ref(), owner, index)
    }
}
