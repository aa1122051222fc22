//! Moves scalar variables from slots to registers.
//!
//! Memory knows which of its bytes have been written, and a register does not. So a variable that
//! might be read before it is set gets a second register as a flag. Most never might, and cost
//! nothing.

use super::unset::Unset;
use crate::ir::*;

/// An index into [`Function::slots`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SlotId(u32);

impl SlotId {
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// An index into [`Function::variables`].
#[derive(Clone, Copy)]
struct VariableId(u32);

/// The registers that have taken the place of a slot.
#[derive(Clone, Copy)]
struct Promoted {
    value: Register,
    /// The register that says whether the variable has been set, if that is ever in doubt.
    flag: Option<Register>,
    /// A failed check names this variable, which is the one that the slot held.
    variable: VariableId,
}

/// How the code uses a slot.
#[derive(Clone, Copy, Default)]
struct Usage {
    is_used: bool,
    /// Whether it is used in any way but as one whole scalar. If so, it must stay in memory.
    escapes: bool,
}

pub fn promote(function: &mut Function) {
    let usage = survey(function);
    let mut promoted = give_registers(function, &usage);
    let doubtful = doubtful_slots(function, &promoted);
    // A jump may pass a declaration by, so every flag is cleared on entry too.
    let mut prologue = Vec::new();
    for &slot in &doubtful {
        let flag = function.new_register(false);
        if let Some(promoted) = &mut promoted[slot.index()] {
            promoted.flag = Some(flag);
        }
        prologue.push(Instruction {
            op: Op::Move(Operand::Narrow(0)),
            to: Some(flag),
            pos: function.pos,
        });
    }
    rehome_variables(function, &mut promoted);

    let mut unset = Unset::new(function, &doubtful);
    for (index, block) in function.blocks.iter_mut().enumerate() {
        let mut rewritten = std::mem::take(&mut prologue);
        for instruction in std::mem::take(&mut block.instructions) {
            if let Some(slot) = slot_of(&instruction.op)
                && let Some(promoted) = promoted[slot.index()]
            {
                let may_be_unset = unset.may_hold(index, slot);
                unset.pass(index, &instruction.op);
                promoted.rewrite(instruction, may_be_unset, &function.wide, &mut rewritten);
            } else if !matches!(instruction.op, Op::Forget(slot) if !usage[slot as usize].is_used) {
                rewritten.push(instruction);
            }
        }
        block.instructions = rewritten;
    }
}

/// Gives a register to each scalar slot that does not escape.
fn give_registers(function: &mut Function, usage: &[Usage]) -> Vec<Option<Promoted>> {
    let mut promoted = vec![None; usage.len()];
    for (slot, usage) in usage.iter().enumerate() {
        if let Some(scalar) = function.slots[slot].scalar
            && !usage.escapes
        {
            let value = function.new_register(scalar.is_wide());
            promoted[slot] = Some(Promoted {
                value,
                flag: None,
                variable: VariableId(0),
            });
        }
        function.slots[slot].in_memory = usage.is_used && promoted[slot].is_none();
    }
    promoted
}

/// Tells each variable where it now lives, and each promoted slot which variable it holds.
fn rehome_variables(function: &mut Function, promoted: &mut [Option<Promoted>]) {
    for (index, variable) in (0..).zip(&mut function.variables) {
        if let Home::Slot(slot) = variable.home
            && let Some(promoted) = &mut promoted[slot as usize]
        {
            promoted.variable = VariableId(index);
            variable.home = Home::Register {
                value: promoted.value,
                flag: promoted.flag,
            };
        }
        let Some(element) = &mut variable.element else {
            continue;
        };
        for home in &mut element.row_sizes {
            if let Home::Slot(slot) = *home
                && let Some(Some(promoted)) = promoted.get(slot as usize)
            {
                *home = Home::Register {
                    value: promoted.value,
                    flag: None,
                };
            }
        }
    }
}

impl Promoted {
    /// Turns a load, a store or a declaration of the slot into moves between registers.
    fn rewrite(
        self,
        instruction: Instruction,
        may_be_unset: bool,
        wide: &[bool],
        into: &mut Vec<Instruction>,
    ) {
        let pos = instruction.pos;
        let mut emit = |to, op| into.push(Instruction { op, to, pos });
        match instruction.op {
            Op::Load(access) => {
                if let Some(flag) = self.flag
                    && may_be_unset
                    && !access.unchecked
                {
                    emit(None, Op::Require(Operand::Register(flag), self.variable.0));
                }
                emit(instruction.to, Op::Move(Operand::Register(self.value)));
            }
            Op::Store(_, value) => {
                emit(Some(self.value), Op::Move(value));
                if let Some(flag) = self.flag
                    && may_be_unset
                {
                    emit(Some(flag), Op::Move(Operand::Narrow(1)));
                }
            }
            _ => {
                let Some(flag) = self.flag else { return };
                let zero = if wide[self.value.index()] {
                    Operand::Wide(0)
                } else {
                    Operand::Narrow(0)
                };
                emit(Some(flag), Op::Move(Operand::Narrow(0)));
                emit(Some(self.value), Op::Move(zero));
            }
        }
    }
}

/// The slot that an operation reads, writes or forgets as a whole.
pub(super) fn slot_of(op: &Op) -> Option<SlotId> {
    match op {
        Op::Load(access) | Op::Store(access, _) => access.address.slot().map(SlotId),
        Op::Forget(slot) => Some(SlotId(*slot)),
        _ => None,
    }
}

fn survey(function: &mut Function) -> Vec<Usage> {
    let mut usage = vec![Usage::default(); function.slots.len()];
    for block in &mut function.blocks {
        for Instruction { op, .. } in &mut block.instructions {
            if let Op::Resize(slot, _) = *op {
                usage[slot as usize].is_used = true;
            }
            let accessed_as = match op {
                Op::Load(access) | Op::Store(access, _) => Some(access.scalar),
                _ => None,
            };
            op.addresses(&mut |address| {
                let Base::Slot(slot) = address.base else {
                    return;
                };
                let is_whole =
                    address.slot().is_some() && accessed_as == function.slots[slot as usize].scalar;
                usage[slot as usize].is_used = true;
                usage[slot as usize].escapes |= !is_whole;
            });
        }
    }
    usage
}

/// Finds the promoted slots that are not set in the statement that declares them, in order. The
/// library is trusted.
fn doubtful_slots(function: &Function, promoted: &[Option<Promoted>]) -> Vec<SlotId> {
    if function.pos.in_library() {
        return Vec::new();
    }
    let mut is_doubtful = vec![false; promoted.len()];
    let mut awaits_value = vec![false; promoted.len()];
    let mut declared_in_statement = Vec::new();
    for instruction in function.blocks.iter().flat_map(|block| &block.instructions) {
        if let Op::Statement(_) = instruction.op {
            for slot in declared_in_statement.drain(..) {
                is_doubtful[slot] |= awaits_value[slot];
            }
        }
        let Some(slot) = slot_of(&instruction.op) else {
            continue;
        };
        let slot = slot.index();
        match instruction.op {
            Op::Forget(_) => {
                awaits_value[slot] = true;
                declared_in_statement.push(slot);
            }
            Op::Store(..) => awaits_value[slot] = false,
            _ => is_doubtful[slot] |= awaits_value[slot],
        }
    }
    (0..promoted.len())
        .filter(|&slot| is_doubtful[slot] && promoted[slot].is_some())
        .map(|slot| SlotId(slot as u32))
        .collect()
}
