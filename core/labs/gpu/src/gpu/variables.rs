//! One thread's variables, or the host's.

use super::scene::{Scene, thread_name};
use super::{heat, values};
use lockstep_cc::ir::Shape;
use lockstep_protocol::gpu::Variable;
use lockstep_protocol::{Body, Panel, Width, msg};
use lockstep_vm::fault::Touch;
use lockstep_vm::inspect;

const MOST_SHOWN: usize = 40;

pub fn panel(scene: &Scene) -> Panel {
    let now = scene.now;
    let (title, in_scope, image, statement) = match &scene.shown {
        Some(shown) => {
            let (id, own) = (
                shown.thread(shown.lane),
                shown
                    .row()
                    .filter(|row| shown.running && row.mask >> shown.lane & 1 != 0),
            );
            let title = msg!("gpu.variables", thread = thread_name(id, &shown.grid.shape));
            (
                title,
                now.thread_variables(id.thread),
                &shown.grid.kernel.image,
                own.map(|row| row.statement),
            )
        }
        None => (
            msg!("gpu.host-variables"),
            Some(now.host_variables()),
            &*now.host.image,
            now.host.statement,
        ),
    };
    // What the program computes is of more interest than where its arrays are.
    let (pointers, others): (Vec<_>, Vec<_>) = in_scope
        .into_iter()
        .flatten()
        .partition(|(variable, _)| matches!(variable.shape, Shape::Pointer(_)));
    // A statement that a fault cut short has not given its new variables their values.
    let (cut_short, statement) = match now.reports.fatal {
        Some(_) => (
            statement.and_then(|statement| image.statements.get(statement as usize)),
            None,
        ),
        None => (None, statement),
    };
    let describe = |(variable, place): (&lockstep_cc::ir::Variable, _)| Variable {
        name: variable.name.to_string(),
        value: values::text(&now.memory, &variable.shape, place, 0)
            .filter(|_| cut_short.is_none_or(|last| !inspect::declares(image, last, variable))),
        changed: statement.is_some_and(|statement| inspect::assigns(image, statement, variable)),
    };
    let mut shown: Vec<Variable> = others
        .into_iter()
        .rev()
        .take(MOST_SHOWN)
        .rev()
        .map(describe)
        .collect();
    let lane = scene.shown.as_ref().map_or(0, |shown| shown.lane);
    for access in scene
        .accesses()
        .iter()
        .filter(|access| access.mask >> lane & 1 != 0)
    {
        if let Some((name, value)) = heat::element(scene, access, lane) {
            let changed = access.touch != Touch::Read;
            match shown.iter_mut().find(|known| known.name == name) {
                Some(known) => known.changed |= changed,
                None => shown.push(Variable {
                    name,
                    value,
                    changed,
                }),
            }
        }
    }
    shown.extend(pointers.into_iter().take(MOST_SHOWN).map(describe));
    let notes = Vec::from_iter(shown.is_empty().then(|| msg!("c.no-variables").into()));
    Panel {
        notes,
        ..Panel::new(
            "variables",
            title,
            Width::UnderEditor,
            Body::Variables(shown),
        )
    }
}
