//! Shared variables beside each thread's own, and the buttons that choose who goes next.

use super::config::{self, ORDER};
use super::job::Job;
use super::narration::waiting;
use lockstep_cc::ir::{Scalar, Shape, Space, pointer_to};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::values;
use lockstep_parts::Machine;
use lockstep_protocol::gpu::Variable;
use lockstep_protocol::models::{Member, Picture};
use lockstep_protocol::{Action, Edit, Note, Panel, Verdict, Width, msg, number};
use lockstep_threads::{State, ThreadMachine};
use lockstep_vm::inspect::{self, Whereabouts};
use lockstep_vm::memory::number_of;

const MOST_THREADS: usize = 8;
const MOST_VARIABLES: usize = 12;

fn describe(now: &ThreadMachine, name: &str, shape: &Shape, place: Whereabouts) -> Variable {
    let target = place
        .read(&now.memory, 0, Scalar::U64)
        .filter(|_| matches!(shape, Shape::Pointer(_)));
    let target = target.filter(|&pointer| {
        now.memory
            .object(pointer)
            .is_some_and(|object| object.number != 0 && object.freed.is_none())
    });
    let named = target.map(|pointer| {
        now.name_at(pointer)
            .map(|named| named.name)
            .filter(|own| &**own != name)
            .map_or("→ …".to_owned(), |own| format!("→ {own}"))
    });
    // A card is narrow.
    let rounded = || match shape {
        Shape::Scalar(scalar) if scalar.is_float() => place
            .read(&now.memory, 0, *scalar)
            .map(|bits| number::data(values::as_number(*scalar, bits))),
        _ => None,
    };
    let is_written = |own| {
        now.noted
            .iter()
            .any(|noted| noted.spot.write && number_of(noted.spot.pointer) == number_of(own))
    };
    Variable {
        name: name.to_owned(),
        value: named
            .or_else(rounded)
            .or_else(|| values::text(&now.memory, shape, place, 0)),
        changed: matches!(place, Whereabouts::Memory(own, _) if is_written(own)),
    }
}

/// Locks and their like have nothing to show.
fn is_opaque(shape: &Shape) -> bool {
    match shape {
        Shape::Array(element, _) => is_opaque(element),
        Shape::Record(members) => members.iter().all(|member| member.name.starts_with("__")),
        _ => false,
    }
}

fn variables(now: &ThreadMachine, who: usize, shared: bool) -> Vec<Variable> {
    let (host, mut shown) = (&now.workers[who].host, Vec::<Variable>::new());
    let in_scope = host
        .variables(&now.memory)
        .into_iter()
        .filter(|(own, _)| own.shared == shared && !is_opaque(&own.shape));
    for (variable, place) in in_scope.take(4 * MOST_VARIABLES) {
        let mut own = describe(now, &variable.name, &variable.shape, place);
        let ran = host
            .statement
            .filter(|_| who == now.current && now.workers[who].half.is_none());
        own.changed |=
            ran.is_some_and(|statement| inspect::assigns(&now.image, statement, variable));
        shown.retain(|outer| outer.name != own.name);
        shown.push(own);
    }
    shown.split_off(shown.len().saturating_sub(MOST_VARIABLES))
}

fn shared(now: &ThreadMachine) -> Vec<Variable> {
    let mut captured = (0..now.workers.len())
        .filter(|&who| now.workers[who].is_alive())
        .map(|who| variables(now, who, true));
    let globals = (1..).zip(&now.image.program.globals).filter(|(_, global)| {
        global.space == Space::Host
            && !global.pos.in_library()
            && !global.name.is_empty()
            && !is_opaque(&global.shape)
    });
    let globals = globals.map(|(number, global)| {
        describe(
            now,
            &global.name,
            &global.shape,
            Whereabouts::Memory(pointer_to(number), 0),
        )
    });
    captured
        .find(|found| !found.is_empty())
        .into_iter()
        .flatten()
        .chain(globals)
        .take(MOST_VARIABLES)
        .collect()
}

fn member(job: &Job, now: &ThreadMachine, who: usize, has_rival: bool) -> Member {
    let worker = &now.workers[who];
    let state = match worker.state {
        State::Waiting(wait) => msg!("threads.state.waiting", what = waiting(now, wait)),
        State::Asleep => msg!("threads.activity.asleep"),
        State::Ready if !now.halted() => {
            msg!(
                "threads.state.ready",
                line = job.files.line(worker.next_pos())
            )
        }
        _ => msg!("threads.state.ended"),
    };
    let can_go = has_rival && worker.can_run() && !now.halted();
    let action = can_go.then(|| Action {
        label: msg!("threads.choose"),
        edits: config::choose(&now.settings, now.step + 1, who),
    });
    let own = if worker.is_alive() {
        variables(now, who, false)
    } else {
        Vec::new()
    };
    let member = Member::new(
        Some(who as u32),
        msg!("threads.subject", who = who.to_string()),
        own,
    );
    Member {
        state: Some(state),
        current: who == now.current,
        action,
        ..member
    }
}

pub fn panel(job: &Job, now: &ThreadMachine, end: &ThreadMachine, lens: &Lens) -> Panel {
    let present: Vec<usize> = (0..now.workers.len())
        .filter(|&who| now.workers[who].state != State::Gone)
        .collect();
    let focus = lens.thread.map_or(now.current, |who| who as usize);
    let first = present
        .partition_point(|&who| who < focus)
        .min(present.len() - 1)
        / MOST_THREADS
        * MOST_THREADS;
    let has_rival = now.workers.iter().filter(|worker| worker.can_run()).count() > 1;
    let common = Some(shared(now))
        .filter(|common| !common.is_empty())
        .map(|common| Member::new(None, msg!("threads.shared"), common));
    let members = present[first..]
        .iter()
        .take(MOST_THREADS)
        .map(|&who| member(job, now, who, has_rival));
    let choices = match (end.stale_choice, now.settings.choices.len()) {
        (Some(step), _) => Some(Note::judged(
            Verdict::Caution,
            msg!("threads.choices.stale", step),
        )),
        (None, 0) => None,
        (None, count) => Some(msg!("threads.choices", count).into()),
    };
    let forget = vec![Edit {
        key: ORDER.to_owned(),
        value: None,
    }];
    let notes =
        Vec::from_iter(choices.map(|note| note.offering(msg!("threads.choices.forget"), forget)));
    let picture = Picture::Team(common.into_iter().chain(members).collect());
    Panel {
        notes,
        ..Panel::new(
            "team",
            msg!("threads.team"),
            Width::BesideEditor,
            picture.into(),
        )
    }
}
