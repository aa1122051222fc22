//! One thread's variables, or the host's.

use super::arrays::{self, Element};
use super::scene::Scene;
use super::wording::thread_name;
use lockstep_cc::ir::{self, Shape};
use lockstep_cuda::has_lane;
use lockstep_labs_c::values;
use lockstep_protocol::{Body, Panel, Variable, Width, msg};
use lockstep_vm::fault::Touch;
use lockstep_vm::image::Image;
use lockstep_vm::inspect::{self, Whereabouts};

/// At most so many pointers are listed, and so many other variables.
const MOST_SHOWN: usize = 40;

pub fn panel(scene: &Scene) -> Panel {
    let title = match &scene.shown {
        Some(shown) => {
            let thread = thread_name(shown.thread(shown.lane), &shown.grid.shape);
            msg!("gpu.variables", thread)
        }
        None => msg!("gpu.host-variables"),
    };

    // What the program computes is of more interest than where its arrays are.
    let (pointers, others): (Vec<_>, Vec<_>) = scene
        .variables()
        .into_iter()
        .partition(|(variable, _)| matches!(variable.shape, Shape::Pointer(_)));
    let mut listed = Vec::new();
    for &(variable, place) in &others[others.len().saturating_sub(MOST_SHOWN)..] {
        listed.push(describe(scene, variable, place));
    }
    add_elements(scene, &mut listed);
    for &(variable, place) in pointers.iter().take(MOST_SHOWN) {
        listed.push(describe(scene, variable, place));
    }

    let mut notes = Vec::new();
    if listed.is_empty() {
        notes.push(msg!("c.no-variables").into());
    }
    Panel {
        notes,
        ..Panel::new("variables", title, Width::Half, Body::Variables(listed))
    }
}

/// The statement that the shown thread ran in this step, if it ran one, and the image that has it.
fn own_statement<'a>(scene: &Scene<'a>) -> Option<(&'a Image, u32)> {
    let Some(shown) = &scene.shown else {
        return Some((&scene.now.host.image, scene.now.host.statement?));
    };
    let row = shown.row()?;
    if !shown.running || !has_lane(row.mask, shown.lane as usize) {
        return None;
    }
    Some((&shown.grid.kernel.image, row.statement))
}

fn describe(scene: &Scene, variable: &ir::Variable, place: Whereabouts) -> Variable {
    let mut value = values::text(&scene.now.memory, &variable.shape, place, 0);
    let mut changed = false;
    if let Some((image, statement)) = own_statement(scene) {
        if scene.now.reports.fatal.is_none() {
            changed = inspect::assigns(image, statement, variable);
        } else if let Some(cut_short) = image.statements.get(statement as usize)
            && inspect::declares(image, cut_short, variable)
        {
            // A statement that a fault cut short has not given its new variables their values.
            value = None;
        }
    }
    Variable {
        name: variable.name.to_string(),
        value,
        changed,
    }
}

/// Lists the elements of arrays that the shown thread touched in this step.
fn add_elements(scene: &Scene, listed: &mut Vec<Variable>) {
    let lane = scene.lane();
    for access in scene.accesses() {
        if !has_lane(access.mask, lane as usize) {
            continue;
        }
        let Some(Element { name, value }) = arrays::element(scene, access, lane) else {
            continue;
        };
        let changed = access.touch != Touch::Read;
        match listed.iter_mut().find(|known| known.name == name) {
            Some(known) => known.changed |= changed,
            None => listed.push(Variable {
                name,
                value,
                changed,
            }),
        }
    }
}
