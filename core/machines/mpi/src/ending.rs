//! What only the whole run shows: deadlocks, and things left undone.
//!
//! A deadlock needs no search, since the agenda runs dry. The work is in explaining it. Each
//! blocked rank waits for at most one named peer, so following the waits from any of them leads
//! either into a cycle, or to a rank whose peer has gone or could be anyone. The report is placed
//! at the rank where that walk ends.

use crate::reports::Call;
use crate::requests::Role;
use crate::unbuffered::Wait;
use crate::{Direction, Envelope, Mistake, MpiMachine, Operation, World};
use lockstep_protocol::{Msg, msg};
use std::rc::Rc;

/// One sweep of the unbuffered replay reports at most this many deadlocks.
const MOST_HIDDEN_DEADLOCKS: usize = 4;

impl Operation {
    fn call_in(&self, step: u64) -> Call {
        Call {
            rank: self.rank,
            site: self.site,
            step,
        }
    }

    /// Whether this is a receive that would take the message, were it not for a tag or a
    /// communicator.
    fn nearly_matches(&self, envelope: &Envelope) -> bool {
        self.direction == Direction::Receive
            && !self.wants_lock
            && self.rank == envelope.to
            && self.peer.is_none_or(|peer| peer == envelope.from)
    }
}

impl MpiMachine {
    /// No rank can run, and no message is on its way.
    pub(crate) fn report_deadlock(&mut self) {
        let culprit = self.find_culprit();
        let mut mistake = Mistake::fatal("deadlock", self.describe_deadlock(culprit));
        mistake.other_site = self.peers_operation(culprit).map(|other| other.site);
        mistake.blocked = self.blocked_starting_from(culprit);

        let world = &mut self.world;
        world.report(culprit.call_in(world.step), mistake);
        world.report_unreceived(|envelope| culprit.nearly_matches(envelope));
    }

    fn blocked_operations(&self) -> impl Iterator<Item = Operation> {
        self.ranks.iter().filter_map(|rank| rank.blocked_on)
    }

    /// What the rank that this operation waits for is itself blocked on.
    fn peers_operation(&self, operation: Operation) -> Option<Operation> {
        self.ranks[operation.peer?].blocked_on
    }

    fn find_culprit(&self) -> Operation {
        let mut operation = self
            .blocked_operations()
            .next()
            .expect("a rank that is not in MPI_Finalize holds up those that are");
        let mut seen = vec![false; self.ranks.len()];
        while !seen[operation.rank] {
            seen[operation.rank] = true;
            operation = self.peers_operation(operation).unwrap_or(operation);
        }
        operation
    }

    fn describe_deadlock(&self, culprit: Operation) -> Msg {
        let Some(other) = culprit.peer else {
            return msg!("mpi.fault.deadlock-any");
        };
        if culprit.wants_lock {
            return msg!("mpi.fault.deadlock-lock", other);
        }
        if other == culprit.rank {
            return msg!("mpi.fault.deadlock-self");
        }
        if self.ranks[other].blocked_on.is_none() {
            return msg!("mpi.fault.deadlock-gone", other);
        }
        match culprit.direction {
            Direction::Send => msg!("mpi.fault.deadlock-send", other),
            Direction::Receive => msg!("mpi.fault.deadlock-receive", other),
        }
    }

    /// All the blocked operations: first those that `first` leads to, and then the rest.
    fn blocked_starting_from(&self, first: Operation) -> Vec<Operation> {
        let mut blocked = Vec::new();
        let mut seen = vec![false; self.ranks.len()];
        let mut next = Some(first);
        while let Some(operation) = next
            && !seen[operation.rank]
        {
            seen[operation.rank] = true;
            blocked.push(operation);
            next = self.peers_operation(operation);
        }
        blocked.extend(self.blocked_operations().filter(|other| !seen[other.rank]));
        blocked
    }

    pub(crate) fn check_after_step(&mut self) {
        let world = &mut self.world;
        let have_all_ended = world.ranks_alive == 0;
        world.report_hidden_deadlocks(have_all_ended);
        if world.reports.fatal.is_some() {
            // What a rank printed last may say why the run went wrong.
            for rank in &mut self.ranks {
                _ = Rc::make_mut(rank).forward_all_output(&mut world.console);
            }
        } else if have_all_ended {
            world.report_unreceived(|_| true);
            world.report_unfinished();
        }
    }
}

/// A mistake, and the call that is to blame for it.
struct Finding {
    call: Call,
    mistake: Mistake,
}

/// A deadlock that buffering hid is blamed on the last send of the cycle to have been made.
fn hidden_deadlock(cycle: &[Wait]) -> Option<Finding> {
    let is_send = |wait: &&Wait| wait.operation.direction == Direction::Send;
    let last_send = cycle.iter().filter(is_send).max_by_key(|wait| wait.step)?;
    let message = match cycle.len() {
        1 => msg!("mpi.fault.buffered-self"),
        count => msg!("mpi.fault.buffered", other = last_send.peer, count),
    };
    let mut mistake = Mistake::minor("deadlock", message);
    mistake.blocked = cycle.iter().map(|wait| wait.operation).collect();
    let call = last_send.operation.call_in(last_send.step);
    Some(Finding { call, mistake })
}

impl World {
    fn report_all(&mut self, findings: Vec<Finding>) {
        for finding in findings {
            self.report(finding.call, finding.mistake);
        }
    }

    fn report_hidden_deadlocks(&mut self, is_run_over: bool) {
        let mut findings = Vec::new();
        self.network.replay.sweep(is_run_over, &mut |cycle| {
            if findings.len() < MOST_HIDDEN_DEADLOCKS && !self.has_calls_from_threads {
                findings.extend(hidden_deadlock(cycle));
            }
        });
        self.report_all(findings);
    }

    /// Reports those of the program's own messages that were never received and `matter`.
    fn report_unreceived(&mut self, matter: impl Fn(&Envelope) -> bool) {
        let flights = self.network.flights.iter();
        let envelopes: Vec<_> = flights.map(|own| own.message.envelope.clone()).collect();
        for envelope in envelopes {
            if envelope.pattern.is_collective() || !matter(&envelope) {
                continue;
            }
            let message = msg!(
                "mpi.fault.unreceived",
                items = envelope.items.text(),
                tag = envelope.pattern.tag,
                other = envelope.to
            );
            let mistake = Mistake::minor("unreceived-message", message).about(&envelope);
            self.report(envelope.sending_call(), mistake);
        }
    }

    /// Reports the collectives that some ranks never called, and the requests never waited for.
    fn report_unfinished(&mut self) {
        let mut findings = Vec::new();
        for collective in self.agreements.open() {
            let message = msg!("mpi.fault.absent", count = collective.absent);
            findings.push(Finding {
                call: collective.first.call,
                mistake: Mistake::minor("collective-mismatch", message),
            });
        }
        for request in self.network.requests.iter() {
            let message = match request.role {
                Role::OneSided => msg!("mpi.fault.unfinished-access"),
                _ => msg!("mpi.fault.unfinished"),
            };
            findings.push(Finding {
                call: request.call,
                mistake: Mistake::warning("unfinished-request", message),
            });
        }
        self.report_all(findings);
    }
}
