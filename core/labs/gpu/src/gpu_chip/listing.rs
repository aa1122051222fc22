//! The loop's program beside the lanes that ran each line, with the registers above it and the
//! masks below.

use super::parts::{Build, across, down, group, labelled, legend};
use lockstep_gpu::chip::branching::{DEEPEST_STACK, Instruction, SIMD, SIMT, Test, Unit, Work};
use lockstep_lab::joined;
use lockstep_protocol::floorplan::{Floorplan, Inside, Part, Role, Slot, Use};
use lockstep_protocol::{Msg, msg};

/// Both units' listings are padded to the same height, so that they line up side by side.
pub fn plan(unit: &Unit) -> Floorplan {
    let mut rows = vec![register_row("x", &unit.x), register_row("n", &unit.n)];

    rows.push(heading("trip"));
    let program = (0..unit.program.len()).map(|line| instruction_row(unit, line));
    rows.extend(padded(program.collect(), SIMT.len()));

    let mut masks = Vec::new();
    if is_simd(unit) {
        rows.push(heading("masks"));
        for (number, &mask) in unit.masks.iter().enumerate().skip(1) {
            masks.push(mask_row(unit, Msg::plain(format!("k{number}")), mask));
        }
    } else {
        rows.push(heading("stack"));
        for route in unit.stack.iter().rev() {
            let label = msg!("gpu-chip.loop.route", line = route.next + 1);
            masks.push(mask_row(unit, label, route.lanes));
        }
    }
    rows.extend(padded(masks, DEEPEST_STACK));

    Floorplan {
        whole: down(23.5, rows),
        legend: legend("gpu-chip.lane", &[Use::Running, Use::Ready, Use::Masked]),
        depth: 0,
        beat: unit.issued as u32,
    }
}

fn is_simd(unit: &Unit) -> bool {
    unit.program == SIMD
}

fn padded(mut rows: Vec<Part>, height: usize) -> Vec<Part> {
    rows.resize_with(height, || group(1.0, Inside::Nothing));
    rows
}

fn heading(name: &str) -> Part {
    labelled(Msg::within("gpu-chip.loop", name), Role::Plain, 1.1)
}

fn row(label: Msg, current: bool, slots: Vec<Slot>) -> Part {
    let label = labelled(label, Role::Code, 1.0).active_if(current);
    let lanes = group(
        1.15,
        Inside::Slots {
            columns: Some(slots.len() as u32),
            slots,
        },
    );
    across(1.0, vec![label, lanes])
}

fn register_row(register: &str, values: &[u64]) -> Part {
    let slots = values
        .iter()
        .map(|&value| Slot::numbered(Use::Queued, value))
        .collect();
    let about = msg!(
        "gpu-chip.loop.register",
        register,
        values = joined(values, ", ")
    );
    Part {
        about: Some(about),
        ..row(Msg::plain(register), false, slots)
    }
}

/// An instruction, with the lanes that have run it in this trip round the loop.
fn instruction_row(unit: &Unit, line: usize) -> Part {
    let instruction = unit.program[line];
    let current = unit.ran == Some(line);
    let slot = |lane: usize| match unit.trip[line] {
        None => Slot::EMPTY,
        Some(mask) if mask >> lane & 1 == 0 => Slot::plain(Use::Masked),
        Some(_) if current => Slot::plain(Use::Running),
        Some(_) => Slot::plain(Use::Ready),
    };
    // A SIMD unit's jumps, and its work on masks, use no lane. They get one wide slot.
    let uses_lanes = !is_simd(unit)
        || matches!(
            instruction,
            Instruction::Compare { .. } | Instruction::Masked(..)
        );
    let slots = if uses_lanes { unit.x.len() } else { 1 };
    let label = Msg::plain(format!("{:2} {}", line + 1, spelled(instruction)));
    row(label, current, (0..slots).map(slot).collect())
}

fn mask_row(unit: &Unit, label: Msg, mask: u32) -> Part {
    let slot = |lane: usize| match mask >> lane & 1 {
        0 => Slot::numbered(Use::Empty, 0),
        _ => Slot::numbered(Use::Ready, 1),
    };
    row(label, false, (0..unit.x.len()).map(slot).collect())
}

/// An instruction as the listing shows it, where lines count from 1.
fn spelled(instruction: Instruction) -> String {
    match instruction {
        Instruction::Jump(to) => format!("goto {}", to + 1),
        Instruction::Compare { test, into, under } => {
            format!("k{into} = {}{}", test_text(test), mask_suffix(under))
        }
        Instruction::Without { into, from, taken } => format!("k{into} = k{from} & ~k{taken}"),
        Instruction::Masked(work, mask) => format!("{}{}", work_text(work), mask_suffix(mask)),
        Instruction::JumpIfNone { mask, to } => format!("if !k{mask} goto {}", to + 1),
        Instruction::Predicate(test) => format!("p = {}", test_text(test)),
        Instruction::Scalar(work) => work_text(work).to_owned(),
        Instruction::BranchUnless { to, .. } => format!("if !p goto {}", to + 1),
    }
}

fn test_text(test: Test) -> &'static str {
    match test {
        Test::AboveOne => "x > 1",
        Test::Odd => "odd(x)",
    }
}

fn work_text(work: Work) -> &'static str {
    match work {
        Work::TriplePlusOne => "x = 3x + 1",
        Work::Halve => "x = x / 2",
        Work::Count => "n = n + 1",
        Work::Store => "store n",
    }
}

/// The mask is written as in AVX-512, where `k0` means every lane and is left out.
fn mask_suffix(mask: usize) -> String {
    if mask == 0 {
        String::new()
    } else {
        format!(" {{k{mask}}}")
    }
}
