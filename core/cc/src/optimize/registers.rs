//! Moves scalar variables from slots to registers.
//!
//! Memory knows which of its bytes have been written, and a register does not. So a variable that might be read
//! before it is set gets a second register as a flag. Most never might, and cost nothing.

use super::unset::Unset;
use crate::ir::*;

pub fn promote(function: &mut Function) {
    let (used, escapes) = survey(function);
    let mut registers = Vec::new();
    for index in 0..function.slots.len() {
        let scalar = function.slots[index].scalar.filter(|_| !escapes[index]);
        function.slots[index].in_memory = used[index] && scalar.is_none();
        registers.push(scalar.map(|scalar| function.new_register(scalar.is_wide())));
    }
    let doubtful = doubtful_slots(function, &registers);
    let mut flags = vec![None; registers.len()];
    for &slot in &doubtful {
        flags[slot as usize] = Some(function.new_register(false));
    }
    let mut variable_of = vec![0; registers.len()];
    for (index, variable) in function.variables.iter_mut().enumerate() {
        if let Home::Slot(slot) = variable.home
            && let Some(register) = registers[slot as usize]
        {
            variable_of[slot as usize] = index as u32;
            variable.home = Home::Register(register, flags[slot as usize]);
        }
        for home in variable
            .element
            .iter_mut()
            .flat_map(|element| &mut element.row_sizes)
        {
            if let Home::Slot(slot) = *home
                && let Some(&Some(register)) = registers.get(slot as usize)
            {
                *home = Home::Register(register, None);
            }
        }
    }
    let mut unset = Unset::new(function, &doubtful);
    let zero = |register: u32, wide: &[bool]| {
        Op::Move(if wide[register as usize] {
            Operand::Wide(0)
        } else {
            Operand::Narrow(0)
        })
    };
    for (index, block) in function.blocks.iter_mut().enumerate() {
        let mut rewritten = Vec::new();
        if index == 0 {
            // A jump may pass a declaration by.
            for &flag in flags.iter().flatten() {
                rewritten.push(Instruction {
                    op: Op::Move(Operand::Narrow(0)),
                    to: Some(flag),
                    pos: function.pos,
                });
            }
        }
        for instruction in std::mem::take(&mut block.instructions) {
            let Some((slot, register)) =
                slot_of(&instruction.op).and_then(|slot| Some((slot, registers[slot as usize]?)))
            else {
                let dead = matches!(instruction.op, Op::Forget(slot) if !used[slot as usize]);
                rewritten.extend((!dead).then_some(instruction));
                continue;
            };
            let flag = flags[slot as usize];
            let in_doubt = flag.filter(|_| unset.may_hold(index, slot));
            unset.pass(index, &instruction.op);
            let mut push = |to, op| {
                rewritten.push(Instruction {
                    op,
                    to,
                    pos: instruction.pos,
                })
            };
            match instruction.op {
                Op::Load(access) => {
                    if let Some(flag) = in_doubt.filter(|_| !access.unchecked) {
                        push(
                            None,
                            Op::Require(Operand::Register(flag), variable_of[slot as usize]),
                        );
                    }
                    push(instruction.to, Op::Move(Operand::Register(register)));
                }
                Op::Store(_, value) => {
                    push(Some(register), Op::Move(value));
                    in_doubt
                        .into_iter()
                        .for_each(|flag| push(Some(flag), Op::Move(Operand::Narrow(1))));
                }
                _ => flag
                    .into_iter()
                    .flat_map(|flag| [flag, register])
                    .for_each(|cleared| push(Some(cleared), zero(cleared, &function.wide))),
            }
        }
        block.instructions = rewritten;
    }
}

/// The slot that an operation reads, writes or forgets as a whole.
pub(super) fn slot_of(op: &Op) -> Option<u32> {
    match op {
        Op::Load(access) | Op::Store(access, _) => access.address.slot(),
        Op::Forget(slot) => Some(*slot),
        _ => None,
    }
}

/// For each slot: whether it is used at all, and whether in any way but as one scalar.
fn survey(function: &mut Function) -> (Vec<bool>, Vec<bool>) {
    let (mut used, mut escapes) = (
        vec![false; function.slots.len()],
        vec![false; function.slots.len()],
    );
    for instruction in function
        .blocks
        .iter_mut()
        .flat_map(|block| &mut block.instructions)
    {
        let accessed = match instruction.op {
            Op::Load(access) | Op::Store(access, _) => Some(access.scalar),
            Op::Resize(slot, _) => {
                used[slot as usize] = true;
                None
            }
            _ => None,
        };
        instruction.op.addresses(&mut |address| {
            if let Base::Slot(slot) = address.base {
                used[slot as usize] = true;
                escapes[slot as usize] |=
                    address.slot().is_none() || accessed != function.slots[slot as usize].scalar;
            }
        });
    }
    (used, escapes)
}

/// The promoted slots that are not set in the statement that declares them, in order.
fn doubtful_slots(function: &Function, registers: &[Option<u32>]) -> Vec<u32> {
    let (mut doubtful, mut declared) = (vec![false; registers.len()], vec![false; registers.len()]);
    let mut pending: Vec<u32> = Vec::new();
    for instruction in function.blocks.iter().flat_map(|block| &block.instructions) {
        match (&instruction.op, slot_of(&instruction.op)) {
            (Op::Statement(_), _) => pending
                .drain(..)
                .for_each(|slot| doubtful[slot as usize] |= declared[slot as usize]),
            (Op::Forget(_), Some(slot)) => {
                declared[slot as usize] = true;
                pending.push(slot);
            }
            (Op::Store(..), Some(slot)) => declared[slot as usize] = false,
            (_, Some(slot)) => doubtful[slot as usize] |= declared[slot as usize],
            _ => {}
        }
    }
    let named =
        |&slot: &usize| doubtful[slot] && registers[slot].is_some() && !function.pos.in_library();
    (0..registers.len())
        .filter(named)
        .map(|slot| slot as u32)
        .collect()
}
