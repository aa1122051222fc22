//! Removes the moves that promotion leaves behind, so that `i = i + 1` is one instruction.
//!
//! Promotion turns it into `t1 = i; t2 = t1 + 1; i = t2`. Copy propagation makes the addition read
//! `i`, dead-code elimination drops `t1`, and coalescing makes the addition write `i`. Only
//! temporaries are ever removed: a variable's register must hold its value at every statement,
//! because the page shows it.

use crate::ir::*;
use std::collections::BTreeMap;

pub fn remove(function: &mut Function) {
    let is_temporary = temporaries(function);
    propagate(function, &is_temporary);
    let mut uses = count_uses(function);
    for block in function.blocks.iter_mut().rev() {
        prune(block, &is_temporary, &mut uses);
    }
    pass_directly(function, &uses);
}

fn register_of(operand: &Operand) -> Option<usize> {
    match operand {
        Operand::Register(register) => Some(register.index()),
        _ => None,
    }
}

/// Finds the registers that are written once, and hold no variable that a user might look at.
fn temporaries(function: &Function) -> Vec<bool> {
    let mut writes = vec![0_u32; function.wide.len()];
    for instruction in function.blocks.iter().flat_map(|block| &block.instructions) {
        if let Some(to) = instruction.to {
            writes[to.index()] += 1;
        }
    }
    let mut is_temporary: Vec<bool> = writes.into_iter().map(|count| count == 1).collect();
    for register in function.variables.iter().flat_map(Variable::registers) {
        is_temporary[register.index()] = false;
    }
    is_temporary
}

/// The latest write to a register.
#[derive(Clone, Copy, Default)]
struct Write {
    /// The number of instructions up to and including it.
    time: usize,
    /// What was moved, if the write was a move to a temporary.
    source: Option<Operand>,
}

/// Within a block, reads the source of a move in place of its copy, for as long as the source is
/// unchanged.
fn propagate(function: &mut Function, is_temporary: &[bool]) {
    let mut writes = vec![Write::default(); is_temporary.len()];
    let mut now = 0;
    for block in &mut function.blocks {
        let block_start = now;
        for instruction in &mut block.instructions {
            now += 1;
            instruction
                .op
                .operands(&mut |operand| read_original(operand, &writes, block_start));
            let Some(to) = instruction.to else { continue };
            let source = match instruction.op {
                Op::Move(source) if is_temporary[to.index()] => Some(source),
                _ => None,
            };
            writes[to.index()] = Write { time: now, source };
        }
        if let Some(operand) = block.end.operand() {
            read_original(operand, &writes, block_start);
        }
    }
}

/// A copy stands for its source if it was made in this block, after the source was last written.
fn read_original(operand: &mut Operand, writes: &[Write], block_start: usize) {
    let Some(register) = register_of(operand) else {
        return;
    };
    let copy = writes[register];
    if let Some(source) = copy.source
        && copy.time > block_start
        && register_of(&source).is_none_or(|source| writes[source].time < copy.time)
    {
        *operand = source;
    }
}

fn count_uses(function: &mut Function) -> Vec<u32> {
    let mut uses = vec![0; function.wide.len()];
    let mut count = |operand: &mut Operand| {
        if let Some(register) = register_of(operand) {
            uses[register] += 1;
        }
    };
    for block in &mut function.blocks {
        for instruction in &mut block.instructions {
            instruction.op.operands(&mut count);
        }
        if let Some(operand) = block.end.operand() {
            count(operand);
        }
    }
    uses
}

/// Drops the temporaries that nothing reads, and those that are only moved on by the next
/// instruction.
fn prune(block: &mut Block, is_temporary: &[bool], uses: &mut [u32]) {
    // Going backwards lets whatever only fed a dead instruction die in turn.
    let mut kept: Vec<Instruction> = Vec::new();
    for mut instruction in std::mem::take(&mut block.instructions).into_iter().rev() {
        if let Some(to) = instruction.to
            && is_temporary[to.index()]
        {
            let is_move_of_it = |next: &mut Instruction| next.op == Op::Move(Operand::Register(to));
            match uses[to.index()] {
                0 if instruction.op.is_pure() => {
                    instruction.op.operands(&mut |operand| {
                        if let Some(register) = register_of(operand) {
                            uses[register] -= 1;
                        }
                    });
                    continue;
                }
                0 if matches!(instruction.op, Op::Call(..)) => instruction.to = None,
                1 => {
                    if let Some(next) = kept.pop_if(is_move_of_it) {
                        instruction.to = next.to;
                    }
                }
                _ => {}
            }
        }
        kept.push(instruction);
    }
    kept.reverse();
    block.instructions = kept;
}

/// A parameter that is only copied into its variable can arrive in that variable's register.
fn pass_directly(function: &mut Function, uses: &[u32]) {
    let mut parameters: BTreeMap<usize, &mut Parameter> = function
        .parameters
        .iter_mut()
        .map(|parameter| (parameter.register.index(), parameter))
        .collect();
    let mut in_prologue = true;
    function.blocks[0].instructions.retain(|instruction| {
        let (Op::Move(source), Some(to)) = (&instruction.op, instruction.to) else {
            in_prologue = false;
            return true;
        };
        if in_prologue
            && let Some(source) = register_of(source)
            && uses[source] == 1
            && let Some(parameter) = parameters.remove(&source)
        {
            parameter.register = to;
            // Its variable may in turn only be copied into another.
            parameters.insert(to.index(), parameter);
            return false;
        }
        true
    });
}
