//! What only the whole run shows: deadlocks, and things left undone.

use super::reports::{Mistake, Waiting};
use super::unbuffered::Need;
use super::{MpiMachine, World};
use lockstep_protocol::msg;
use std::rc::Rc;

impl MpiMachine {
    /// No rank can run, and no message is on its way.
    pub(super) fn report_deadlock(&mut self) {
        let waiting = |rank: u32| self.ranks[rank as usize].waiting;
        let all = || self.ranks.iter().filter_map(|rank| rank.waiting);
        // Following the waits leads into a ring if there is one, or else to the rank that holds up the rest.
        let mut first = all()
            .next()
            .expect("a rank that is not in MPI_Finalize holds up those that are");
        let mut seen = vec![false; self.ranks.len()];
        while !std::mem::replace(&mut seen[first.rank as usize], true) {
            first = first.peer.and_then(waiting).unwrap_or(first);
        }
        let message = match (first.peer, first.sends) {
            (None, _) => msg!("mpi.fault.deadlock-any"),
            (Some(other), _) if other == first.rank => msg!("mpi.fault.deadlock-self"),
            (Some(other), _) if waiting(other).is_none() => msg!("mpi.fault.deadlock-gone", other),
            (Some(other), true) => msg!("mpi.fault.deadlock-send", other),
            (Some(other), false) => msg!("mpi.fault.deadlock-receive", other),
        };
        let mut waits = Vec::new();
        let mut next = Some(first);
        seen.fill(false);
        while let Some(own) =
            next.filter(|own| !std::mem::replace(&mut seen[own.rank as usize], true))
        {
            waits.push(own);
            next = own.peer.and_then(waiting);
        }
        waits.extend(all().filter(|own| !seen[own.rank as usize]));
        let world = &mut self.world;
        let other = first.peer.and_then(waiting).map(|other| other.site);
        world.report(
            first.rank,
            first.site,
            world.step,
            Mistake {
                waits,
                other,
                ..Mistake::fatal("deadlock", message)
            },
        );
        world.report_unreceived(Some(first));
    }

    /// After each step.
    pub(super) fn check_progress(&mut self) {
        let (end, world) = (self.world.alive == 0, &mut self.world);
        let mut rings = Vec::new();
        world.network.unbuffered.sweep(end, &mut |ring| {
            rings.extend(hidden_deadlock(ring).filter(|_| rings.len() < 4))
        });
        for (need, mistake) in rings {
            world.report(need.waiting.rank, need.waiting.site, need.step, mistake);
        }
        if world.reports.fatal.is_some() {
            // What a rank printed last may say why.
            self.ranks
                .iter_mut()
                .for_each(|rank| _ = Rc::make_mut(rank).flush(&mut world.console, true));
        } else if end {
            world.report_unreceived(None);
            world.report_unfinished();
        }
    }
}

/// It is blamed on the last send of the ring to have been made.
fn hidden_deadlock(ring: &[Need]) -> Option<(Need, Mistake)> {
    let last = *ring
        .iter()
        .filter(|need| need.waiting.sends)
        .max_by_key(|need| need.step)?;
    let message = match ring.len() {
        1 => msg!("mpi.fault.buffered-self"),
        count => msg!("mpi.fault.buffered", other = last.peer, count),
    };
    let waits = ring.iter().map(|need| need.waiting).collect();
    Some((
        last,
        Mistake {
            waits,
            ..Mistake::minor("deadlock", message)
        },
    ))
}

impl World {
    /// In a deadlock, only those that were sent to the rank that is `stuck` waiting for one: they nearly matched.
    fn report_unreceived(&mut self, stuck: Option<Waiting>) {
        let left: Vec<_> = self
            .network
            .flights
            .iter()
            .map(|flight| flight.message.envelope.clone())
            .collect();
        for envelope in left
            .iter()
            .filter(|envelope| !envelope.pattern.is_collective())
        {
            if stuck.is_none_or(|own| {
                !own.sends
                    && own.rank == envelope.to
                    && own.peer.is_none_or(|peer| peer == envelope.from)
            }) {
                let (items, tag) = (envelope.items.text(), envelope.pattern.tag);
                let message = msg!("mpi.fault.unreceived", items, tag, other = envelope.to);
                let mistake = Mistake::minor("unreceived-message", message).about(envelope.number);
                self.report(envelope.from, envelope.site, envelope.step, mistake);
            }
        }
    }

    fn report_unfinished(&mut self) {
        let claims = self.agreements.claims.iter().map(|claim| {
            let message = msg!("mpi.fault.absent", count = claim.absent);
            (
                claim.rank,
                claim.site,
                claim.step,
                Mistake::minor("collective-mismatch", message),
            )
        });
        let requests = self.network.requests.iter().map(|request| {
            let mistake = Mistake::warning("unfinished-request", msg!("mpi.fault.unfinished"));
            (request.rank, request.site, request.step, mistake)
        });
        for (rank, site, step, mistake) in claims.chain(requests).collect::<Vec<_>>() {
            self.report(rank, site, step, mistake);
        }
    }
}
