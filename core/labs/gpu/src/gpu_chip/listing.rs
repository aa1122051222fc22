//! The loop's program beside the lanes that ran each line, with the registers above and the masks below.

use super::parts::{Build, across, down, group, labelled, legend};
use lockstep_gpu::chip::branching::{DEEPEST_STACK, Instruction, SIMD, SIMT, Test, Unit, Work};
use lockstep_lab::joined;
use lockstep_protocol::schematics::floorplan::{Floorplan, Inside, Part, Role, Slot, Use};
use lockstep_protocol::{Msg, msg};

/// Lines count from 1.
fn spelled(instruction: Instruction) -> String {
    let test = |test| if test == Test::Odd { "odd(x)" } else { "x > 1" };
    let work = |work: Work| ["x = 3x + 1", "x = x / 2", "n = n + 1", "store n"][work as usize];
    let under = |mask: usize| {
        if mask == 0 {
            String::new()
        } else {
            format!(" {{k{mask}}}")
        }
    };
    match instruction {
        Instruction::Jump(to) => format!("goto {}", to + 1),
        Instruction::Compare {
            test: which,
            into,
            under: mask,
        } => {
            format!("k{into} = {}{}", test(which), under(mask))
        }
        Instruction::Without { into, from, taken } => format!("k{into} = k{from} & ~k{taken}"),
        Instruction::Masked(which, mask) => [work(which), &under(mask)].concat(),
        Instruction::JumpIfNone { mask, to } => format!("if !k{mask} goto {}", to + 1),
        Instruction::Predicate(which) => ["p = ", test(which)].concat(),
        Instruction::Scalar(which) => work(which).to_owned(),
        Instruction::BranchUnless { to, .. } => format!("if !p goto {}", to + 1),
    }
}

fn row(label: Msg, current: bool, slots: Vec<Slot>) -> Part {
    across(
        1.0,
        vec![
            labelled(label, Role::Code, 1.0).active_if(current),
            group(1.15, Inside::Slots(Some(slots.len() as u32), slots)),
        ],
    )
}

fn heading(name: &str) -> Part {
    labelled(Msg::within("gpu-chip.loop", name), Role::Plain, 1.1)
}

pub fn plan(unit: &Unit) -> Floorplan {
    let is_simd = unit.program == SIMD;
    let lanes = |mask: Option<u32>, on: Use, off: Use, bits: bool| -> Vec<Slot> {
        let slot = |lane| match mask.map(|mask| u64::from(mask >> lane & 1)) {
            Some(bit) => Slot(if bit == 1 { on } else { off }, bits.then_some(bit)),
            None => Slot(Use::Empty, None),
        };
        (0..unit.x.len()).map(slot).collect()
    };
    let mut rows = Vec::new();
    for (register, values) in [("x", &unit.x), ("n", &unit.n)] {
        let slots = values
            .iter()
            .map(|&value| Slot(Use::Queued, Some(value)))
            .collect();
        let about = msg!(
            "gpu-chip.loop.register",
            register,
            values = joined(values, ", ")
        );
        rows.push(Part {
            about: Some(about),
            ..row(Msg::plain(register), false, slots)
        });
    }
    rows.push(heading("trip"));
    for (line, &instruction) in unit.program.iter().enumerate() {
        let current = unit.ran == Some(line);
        let mut slots = lanes(
            unit.trip[line],
            if current { Use::Running } else { Use::Ready },
            Use::Masked,
            false,
        );
        // A SIMD unit's jumps, and its work on masks, use no lane.
        if is_simd
            && !matches!(
                instruction,
                Instruction::Compare { .. } | Instruction::Masked(..)
            )
        {
            slots = vec![if unit.trip[line].is_some() {
                slots[0]
            } else {
                Slot(Use::Empty, None)
            }];
        }
        rows.push(row(
            Msg::plain(format!("{:2} {}", line + 1, spelled(instruction))),
            current,
            slots,
        ));
    }
    let blank = || group(1.0, Inside::Nothing);
    rows.resize_with(3 + SIMT.len(), blank);
    rows.push(heading(if is_simd { "masks" } else { "stack" }));
    let length = rows.len() + DEEPEST_STACK;
    let mask_row = |label, mask| {
        row(
            label,
            false,
            lanes(Some(mask), Use::Ready, Use::Empty, true),
        )
    };
    if is_simd {
        rows.extend(
            (1..unit.masks.len())
                .map(|mask| mask_row(Msg::plain(format!("k{mask}")), unit.masks[mask])),
        );
    } else {
        let routes = unit.stack.iter().rev();
        rows.extend(routes.map(|route| {
            mask_row(
                msg!("gpu-chip.loop.route", line = route.next + 1),
                route.lanes,
            )
        }));
    }
    rows.resize_with(length, blank);
    Floorplan {
        whole: down(23.5, rows),
        legend: legend("gpu-chip.lane", &[Use::Running, Use::Ready, Use::Masked]),
        depth: 0,
        beat: unit.issued as u32,
    }
}
