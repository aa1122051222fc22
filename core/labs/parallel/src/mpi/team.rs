//! A few ranks side by side, each with its own variables.

use super::MpiProgram;
use lockstep_cc::ir::{Scalar, Shape};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::values;
use lockstep_mpi::{Effect, MpiMachine, RankId};
use lockstep_protocol::team::Member;
use lockstep_protocol::{Body, Panel, Variable, Width, msg};
use lockstep_vm::inspect::{self, Whereabouts};
use lockstep_vm::memory::{Memory, offset_of};

const RANKS_PER_PAGE: u32 = 8;
const MOST_VARIABLES: usize = 16;

/// Shows the ranks on the same page as the one in focus.
pub fn panel(model: &MpiProgram, now: &MpiMachine, lens: &Lens) -> Panel {
    let ranks = now.world.settings.ranks;
    let current = now.current_rank().map_or(0, |rank| rank.0);
    let focus = lens.thread.unwrap_or(current).min(ranks - 1);
    let first = focus - focus % RANKS_PER_PAGE;
    let page = first..ranks.min(first + RANKS_PER_PAGE);
    let cards = page.map(|number| card(model, now, RankId(number)));

    let body = Body::Team(cards.collect());
    let mut panel = Panel::new("ranks", msg!("mpi.team"), Width::Full, body);
    if ranks > RANKS_PER_PAGE {
        panel.notes.push(msg!("mpi.team.more").into());
    }
    panel
}

fn card(model: &MpiProgram, now: &MpiMachine, id: RankId) -> Member {
    let rank = &now.ranks[id];
    let state = if rank.host.has_ended() {
        msg!("mpi.state.ended")
    } else if let Some(call) = rank.open_call {
        model.with_call(msg!("mpi.state.at"), call.site)
    } else {
        msg!("mpi.computing")
    };
    let mut card = Member::new(Some(id.0), msg!("mpi.rank", rank = id), variables(now, id));
    card.state = Some(state);
    card.current = now.current_rank() == Some(id);
    card
}

fn variables(now: &MpiMachine, id: RankId) -> Vec<Variable> {
    let rank = &now.ranks[id];
    let just_run = match &now.latest {
        Some(step) if step.rank == id && matches!(step.effect, Effect::Ran) => rank.host.statement,
        _ => None,
    };
    let in_scope = rank.host.variables(&rank.memory).into_iter();
    in_scope
        .filter(|(variable, _)| !matches!(&*variable.name, "argc" | "argv"))
        .take(MOST_VARIABLES)
        .map(|(variable, place)| Variable {
            name: variable.name.to_string(),
            value: pointed_array(&rank.memory, &variable.shape, place)
                .or_else(|| values::text(&rank.memory, &variable.shape, place, 0)),
            changed: just_run
                .is_some_and(|statement| inspect::assigns(&rank.host.image, statement, variable)),
        })
        .collect()
}

/// Shows a pointer to live numbers as the array that it leads to.
fn pointed_array(memory: &Memory, shape: &Shape, place: Whereabouts) -> Option<String> {
    let &Shape::Pointer(Some(element)) = shape else {
        return None;
    };
    let pointer = place.read(memory, 0, Scalar::U64)?;
    let object = memory.object(pointer)?;
    if object.number == 0 || object.freed.is_some() {
        return None;
    }
    let bytes_left = (i64::from(object.size) - offset_of(pointer)).max(0) as u32;
    let count = bytes_left / element.size();
    let array = Shape::Array(Box::new(Shape::Scalar(element)), count);
    let place = Whereabouts::at(pointer);
    let elements = values::text(memory, &array, place, 0);
    Some(format!("→ {}", elements.as_deref().unwrap_or("{?}")))
}
