//! Who waits for whom in a deadlock, as a graph.

use super::MpiProgram;
use lockstep_mpi::{Direction, MpiMachine, Operation, Phase, RankId, Report};
use lockstep_protocol::waits::{Wait, Waiter, Waits};
use lockstep_protocol::{Body, Msg, Panel, Width, msg};

const MOST_WAITERS: usize = 16;
const MOST_ARROWS_EACH: usize = 3;

/// Draws the deadlock that ended the run, or else the first that buffering hid.
pub fn panel(model: &MpiProgram, end: &MpiMachine) -> Option<Panel> {
    let reports = end.world.reports.gravest_first();
    let mut mistakes = reports.filter_map(Report::mistake);
    let deadlock = mistakes.find(|mistake| mistake.is_deadlock())?;
    let blocked = &deadlock.blocked;
    let shown = ranks_to_show(blocked, end);

    let mut waiters = Vec::new();
    let mut arrows = Vec::new();
    for (place, &rank) in shown.iter().enumerate() {
        let state = if let Some(operation) = operation_of(blocked, rank) {
            arrows.extend(arrows_from(place, operation, &shown));
            model.with_call(msg!("mpi.state.at"), operation.site)
        } else if end.ranks[rank].phase == Phase::Finalized {
            Msg::plain("MPI_Finalize")
        } else {
            msg!("mpi.state.ended")
        };
        waiters.push(Waiter {
            owner: rank.0,
            name: msg!("mpi.rank", rank),
            state,
        });
    }

    let title = if deadlock.fatal {
        msg!("mpi.waits")
    } else {
        msg!("mpi.waits.hidden")
    };
    let body = Body::Waits(Waits { waiters, arrows });
    let mut panel = Panel::new("waits", title, Width::Half, body);
    let left_out = blocked.iter().filter(|own| !shown.contains(&own.rank));
    let count = left_out.count();
    if count > 0 {
        panel.notes.push(msg!("mpi.waits.more", count).into());
    }
    Some(panel)
}

fn operation_of(blocked: &[Operation], rank: RankId) -> Option<&Operation> {
    blocked.iter().find(|operation| operation.rank == rank)
}

/// The first few blocked ranks, each followed by the rank that it waits for.
fn ranks_to_show(blocked: &[Operation], end: &MpiMachine) -> Vec<RankId> {
    // A rank that would take a message from anyone is shown with one that has gone without sending.
    let mut ranks = end.world.settings.rank_ids();
    let first_gone = ranks.find(|&rank| operation_of(blocked, rank).is_none());

    let mut shown = Vec::new();
    for operation in blocked {
        let peer = operation.peer.or(first_gone);
        for rank in [operation.rank].into_iter().chain(peer) {
            if shown.len() < MOST_WAITERS && !shown.contains(&rank) {
                shown.push(rank);
            }
        }
    }
    shown
}

/// The arrows from the rank at place `from` to the shown ranks that could end its wait.
fn arrows_from(from: usize, operation: &Operation, shown: &[RankId]) -> Vec<Wait> {
    let what = match (operation.direction, operation.tag) {
        _ if operation.wants_lock => msg!("mpi.waits.lock"),
        (Direction::Send, _) => msg!("mpi.waits.receive"),
        (Direction::Receive, Some(tag)) => msg!("mpi.waits.tag", tag),
        (Direction::Receive, None) => msg!("mpi.waits.message"),
    };
    let is_awaited = |rank: RankId| match operation.peer {
        Some(peer) => rank == peer,
        None => rank != operation.rank,
    };
    (0..shown.len())
        .filter(|&to| is_awaited(shown[to]))
        .take(MOST_ARROWS_EACH)
        .map(|to| Wait {
            from: from as u32,
            to: to as u32,
            what: what.clone(),
        })
        .collect()
}
