//! A few ranks side by side, each with its own variables.

use super::job::Job;
use lockstep_cc::ir::{self, Scalar, Shape};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::values;
use lockstep_mpi::{Effect, MpiMachine};
use lockstep_protocol::gpu::Variable;
use lockstep_protocol::models::{Member, Picture};
use lockstep_protocol::{Panel, Width, msg};
use lockstep_vm::inspect::{self, Whereabouts};
use lockstep_vm::memory::{Memory, offset_of};

const MOST_RANKS: u32 = 8;
const MOST_VARIABLES: usize = 16;

/// A pointer is shown as the array that it leads to.
fn value(memory: &Memory, shape: &Shape, place: Whereabouts) -> Option<String> {
    if let Shape::Pointer(Some(element)) = shape
        && let Some(pointer) = place.read(memory, 0, Scalar::U64)
        && let Some(object) = memory
            .object(pointer)
            .filter(|object| object.number != 0 && object.freed.is_none())
    {
        let count = (i64::from(object.size) - offset_of(pointer)).max(0) as u32 / element.size();
        let array = Shape::Array(Box::new(Shape::Scalar(*element)), count);
        let elements = values::text(memory, &array, Whereabouts::Memory(pointer, 0), 0);
        return Some(["→ ", elements.as_deref().unwrap_or("{?}")].concat());
    }
    values::text(memory, shape, place, 0)
}

pub fn panel(job: &Job, now: &MpiMachine, lens: &Lens) -> Panel {
    let (ranks, current) = (
        now.world.settings.ranks,
        now.latest.as_ref().map(|latest| latest.0),
    );
    let first = lens.thread.or(current).unwrap_or(0).min(ranks - 1) / MOST_RANKS * MOST_RANKS;
    let member = |rank: u32| {
        let own = &now.ranks[rank as usize];
        let ran = own
            .host
            .statement
            .filter(|_| matches!(now.latest, Some((by, Effect::Ran, _)) if by == rank));
        let describe = |(variable, place): (&ir::Variable, Whereabouts)| Variable {
            name: variable.name.to_string(),
            value: value(&own.memory, &variable.shape, place),
            changed: ran
                .is_some_and(|statement| inspect::assigns(&own.host.image, statement, variable)),
        };
        let in_scope = own.host.variables(&own.memory).into_iter();
        let shown = in_scope
            .filter(|found| !["argc", "argv"].contains(&&*found.0.name))
            .take(MOST_VARIABLES);
        let state = match own.inside {
            _ if own.host.has_ended() => msg!("mpi.state.ended"),
            Some(inside) => job.at(msg!("mpi.state.at"), inside.site),
            None => msg!("mpi.computing"),
        };
        let member = Member::new(
            Some(rank),
            msg!("mpi.rank", rank),
            shown.map(describe).collect(),
        );
        Member {
            state: Some(state),
            current: current == Some(rank),
            ..member
        }
    };
    let members = (first..ranks.min(first + MOST_RANKS)).map(member).collect();
    let notes = Vec::from_iter((ranks > MOST_RANKS).then(|| msg!("mpi.team.more").into()));
    Panel {
        notes,
        ..Panel::new(
            "ranks",
            msg!("mpi.team"),
            Width::Full,
            Picture::Team(members).into(),
        )
    }
}
