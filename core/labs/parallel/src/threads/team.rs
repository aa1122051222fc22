//! Shared variables beside each thread's own, and the buttons that choose who goes next.

use super::config::{self, ORDER};
use super::names;
use crate::common::reset;
use lockstep_cc::ir::{Scalar, Shape, Space, pointer_to};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::values;
use lockstep_parts::Machine;
use lockstep_protocol::team::Member;
use lockstep_protocol::{Action, Body, Msg, Note, Panel, Variable, Verdict, Width, msg, number};
use lockstep_threads::{State, ThreadId, ThreadMachine, Worker};
use lockstep_vm::inspect::{self, Whereabouts};
use lockstep_vm::memory::number_of;

const THREADS_PER_PAGE: usize = 8;
const MOST_VARIABLES: usize = 12;
/// Some of the variables in scope are hidden by inner ones, so more are read than are shown.
const MOST_VARIABLES_READ: usize = 4 * MOST_VARIABLES;

#[derive(Clone, Copy, PartialEq)]
enum Sharing {
    Shared,
    Private,
}

pub fn panel(files: &Files, now: &ThreadMachine, end: &ThreadMachine, lens: &Lens) -> Panel {
    let mut cards = Vec::new();
    let shared = shared_variables(now);
    if !shared.is_empty() {
        cards.push(Member::new(None, msg!("threads.shared"), shared));
    }
    for thread in page_of_threads(now, lens) {
        cards.push(card(files, now, thread));
    }
    let body = Body::Team(cards);
    let mut panel = Panel::new("team", msg!("threads.team"), Width::Half, body);
    panel.notes.extend(note_on_choices(end));
    panel
}

/// The threads on the same page as the one in focus.
fn page_of_threads(now: &ThreadMachine, lens: &Lens) -> impl Iterator<Item = ThreadId> {
    let present: Vec<ThreadId> = now
        .threads()
        .filter(|&thread| now.workers[thread].state != State::Gone)
        .collect();
    let focus = match lens.thread {
        Some(number) => ThreadId::new(number as usize),
        None => now.current,
    };
    let place = present.partition_point(|&thread| thread < focus);
    let page = place.min(present.len() - 1) / THREADS_PER_PAGE;
    let from_page = present.into_iter().skip(page * THREADS_PER_PAGE);
    from_page.take(THREADS_PER_PAGE)
}

/// Says how many steps the user has chosen threads for, or that a choice no longer fits the run.
fn note_on_choices(end: &ThreadMachine) -> Option<Note> {
    let count = end.settings.choices.len();
    let note = match end.stale_choice {
        Some(step) => Note::judged(Verdict::Caution, msg!("threads.choices.stale", step)),
        None if count > 0 => msg!("threads.choices", count).into(),
        None => return None,
    };
    Some(note.offering(msg!("threads.choices.forget"), vec![reset(ORDER)]))
}

fn card(files: &Files, now: &ThreadMachine, thread: ThreadId) -> Member {
    let worker = &now.workers[thread];
    let variables = if worker.is_alive() {
        variables_in_scope(now, thread, Sharing::Private)
    } else {
        Vec::new()
    };
    let mut card = Member::new(Some(thread.into()), names::subject(thread), variables);
    card.state = Some(state(files, now, worker));
    card.current = thread == now.current;

    let has_rival = now.workers.iter().filter(|own| own.can_run()).count() > 1;
    if worker.can_run() && has_rival && !now.halted() {
        card.action = Some(Action {
            label: msg!("threads.choose"),
            edits: config::choose(&now.settings, now.step + 1, thread),
        });
    }
    card
}

fn state(files: &Files, now: &ThreadMachine, worker: &Worker) -> Msg {
    if let Some(wait) = worker.awaited() {
        return msg!("threads.state.waiting", what = names::wait(now, wait));
    }
    match worker.state {
        State::Asleep => msg!("threads.activity.asleep"),
        State::Ready if !now.halted() => {
            msg!("threads.state.ready", line = files.line(worker.next_pos()))
        }
        _ => msg!("threads.state.ended"),
    }
}

/// The locals that a parallel region shares, and then the globals.
fn shared_variables(now: &ThreadMachine) -> Vec<Variable> {
    let mut shared = now
        .threads()
        .filter(|&thread| now.workers[thread].is_alive())
        .map(|thread| variables_in_scope(now, thread, Sharing::Shared))
        .find(|captured| !captured.is_empty())
        .unwrap_or_default();
    // The globals are the first objects, which are numbered from 1.
    for (number, global) in (1..).zip(&now.image.program.globals) {
        if shared.len() == MOST_VARIABLES {
            break;
        }
        let is_users = !global.pos.in_library() && !global.name.is_empty();
        if global.space == Space::Host && is_users && !is_opaque(&global.shape) {
            let place = Whereabouts::at(pointer_to(number));
            shared.push(describe(now, &global.name, &global.shape, place));
        }
    }
    shared
}

/// The innermost few of a thread's variables.
fn variables_in_scope(now: &ThreadMachine, thread: ThreadId, sharing: Sharing) -> Vec<Variable> {
    let worker = &now.workers[thread];
    let has_just_run = thread == now.current && worker.unfinished_update.is_none();
    let in_scope = worker.host.variables(&now.memory).into_iter();
    let wanted = in_scope.filter(|(variable, _)| {
        variable.shared == (sharing == Sharing::Shared) && !is_opaque(&variable.shape)
    });

    let mut shown: Vec<Variable> = Vec::new();
    for (variable, place) in wanted.take(MOST_VARIABLES_READ) {
        let mut described = describe(now, &variable.name, &variable.shape, place);
        if has_just_run && let Some(statement) = worker.host.statement {
            described.changed |= inspect::assigns(&now.image, statement, variable);
        }
        shown.retain(|outer| outer.name != described.name);
        shown.push(described);
    }
    shown.split_off(shown.len().saturating_sub(MOST_VARIABLES))
}

/// Locks and their like have only the library's members, and so nothing to show.
fn is_opaque(shape: &Shape) -> bool {
    match shape {
        Shape::Array(element, _) => is_opaque(element),
        Shape::Record(members) => members.iter().all(|member| member.name.starts_with("__")),
        _ => false,
    }
}

fn describe(now: &ThreadMachine, name: &str, shape: &Shape, place: Whereabouts) -> Variable {
    let brief = match *shape {
        Shape::Pointer(_) => pointer_target(now, name, place),
        // A card is narrow, so a real number is rounded.
        Shape::Scalar(scalar) if scalar.is_float() => place
            .read(&now.memory, 0, scalar)
            .map(|bits| number::data(values::as_number(scalar, bits))),
        _ => None,
    };
    Variable {
        name: name.to_owned(),
        value: brief.or_else(|| values::text(&now.memory, shape, place, 0)),
        changed: was_written(now, place),
    }
}

/// Names what a pointer leads to, if that is a live object.
fn pointer_target(now: &ThreadMachine, own_name: &str, place: Whereabouts) -> Option<String> {
    let pointer = place.read(&now.memory, 0, Scalar::U64)?;
    let object = now.memory.object(pointer)?;
    if object.number == 0 || object.freed.is_some() {
        return None;
    }
    // Allocated memory is named after a pointer to it, which may be this very one.
    match now.name_at(pointer) {
        Some(target) if &*target.name != own_name => Some(format!("→ {}", target.name)),
        _ => Some("→ …".to_owned()),
    }
}

/// Whether the latest step wrote to the object that holds a variable.
fn was_written(now: &ThreadMachine, place: Whereabouts) -> bool {
    let Whereabouts::Memory { pointer, .. } = place else {
        return false;
    };
    let mut accesses = now.accesses.iter().map(|noted| &noted.access);
    accesses.any(|access| access.write && number_of(access.pointer) == number_of(pointer))
}
