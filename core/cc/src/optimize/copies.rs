//! Removes the moves that promotion leaves behind, so that `i = i + 1` is one instruction.

use crate::ir::*;
use std::collections::BTreeMap;

pub fn remove(function: &mut Function) {
    let temporary = temporaries(function);
    forward(function, &temporary);
    let mut uses = vec![0_u32; function.wide.len()];
    for block in &mut function.blocks {
        let mut count = |operand: &mut Operand| {
            register(operand)
                .into_iter()
                .for_each(|used| uses[used] += 1)
        };
        block
            .instructions
            .iter_mut()
            .for_each(|instruction| instruction.op.operands(&mut count));
        block.end.operand().into_iter().for_each(count);
    }
    for block in function.blocks.iter_mut().rev() {
        // Built backwards, so that what only fed a dead instruction dies in turn.
        let mut kept: Vec<Instruction> = Vec::new();
        for mut instruction in std::mem::take(&mut block.instructions).into_iter().rev() {
            let own = instruction.to.filter(|&to| temporary[to as usize]);
            match own.map(|to| (uses[to as usize], Op::Move(Operand::Register(to)))) {
                Some((0, _)) if instruction.op.is_pure() => {
                    instruction.op.operands(&mut |operand| {
                        register(operand)
                            .into_iter()
                            .for_each(|used| uses[used] -= 1)
                    });
                    continue;
                }
                Some((0, _)) if matches!(instruction.op, Op::Call(..)) => instruction.to = None,
                Some((1, copy)) if kept.last().is_some_and(|next| next.op == copy) => {
                    instruction.to = kept.pop().and_then(|next| next.to)
                }
                _ => {}
            }
            kept.push(instruction);
        }
        kept.reverse();
        block.instructions = kept;
    }
    pass_directly(function, &uses);
}

/// A parameter that is only copied into its variable can arrive in that variable's register.
fn pass_directly(function: &mut Function, uses: &[u32]) {
    let mut parameters: BTreeMap<usize, &mut Parameter> = function
        .parameters
        .iter_mut()
        .map(|parameter| (parameter.register as usize, parameter))
        .collect();
    let mut at_start = true;
    function.blocks[0].instructions.retain(|instruction| {
        let (Op::Move(source), Some(to), true) = (&instruction.op, instruction.to, at_start) else {
            at_start = false;
            return true;
        };
        let only_copied = register(source).filter(|&source| uses[source] == 1);
        let Some(parameter) = only_copied.and_then(|source| parameters.remove(&source)) else {
            return true;
        };
        parameter.register = to;
        // Its variable may in turn only be copied into another.
        parameters.insert(to as usize, parameter);
        false
    });
}

fn register(operand: &Operand) -> Option<usize> {
    if let Operand::Register(register) = operand {
        Some(*register as usize)
    } else {
        None
    }
}

/// The registers that are written once, and hold no variable that a user might look at.
fn temporaries(function: &Function) -> Vec<bool> {
    let mut writes = vec![0_u32; function.wide.len()];
    let written = function
        .blocks
        .iter()
        .flat_map(|block| &block.instructions)
        .filter_map(|instruction| instruction.to);
    written.for_each(|to| writes[to as usize] += 1);
    for register in function.variables.iter().flat_map(Variable::registers) {
        writes[register as usize] = 2;
    }
    writes.into_iter().map(|count| count == 1).collect()
}

/// Within a block, reads the source of a move in place of its copy, for as long as the source is unchanged.
fn forward(function: &mut Function, temporary: &[bool]) {
    // Times count instructions. A copy is good if it was made in this block, after its source was last written.
    let (mut now, mut written_at) = (0, vec![0; temporary.len()]);
    let mut copy_of: Vec<Option<Operand>> = vec![None; temporary.len()];
    for block in &mut function.blocks {
        let start = now;
        let replace = |operand: &mut Operand, written_at: &[usize], copy_of: &[Option<Operand>]| {
            if let Some(copy) = register(operand).filter(|&copy| written_at[copy] > start)
                && let Some(source) = copy_of[copy]
                && register(&source).is_none_or(|source| written_at[source] < written_at[copy])
            {
                *operand = source;
            }
        };
        for instruction in &mut block.instructions {
            now += 1;
            instruction
                .op
                .operands(&mut |operand| replace(operand, &written_at, &copy_of));
            if let Some(to) = instruction.to.map(|to| to as usize) {
                written_at[to] = now;
                copy_of[to] = if let (Op::Move(source), true) = (&instruction.op, temporary[to]) {
                    Some(*source)
                } else {
                    None
                };
            }
        }
        block
            .end
            .operand()
            .into_iter()
            .for_each(|operand| replace(operand, &written_at, &copy_of));
    }
}
