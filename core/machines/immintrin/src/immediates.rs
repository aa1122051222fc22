//! An immediate is part of its instruction, so the compiler must know its value.

use crate::{Bindings, Kind};
use lockstep_cc::Problem;
use lockstep_cc::ir::{FunctionId, Instruction, Op, Program};
use lockstep_protocol::msg;

/// Refuses the first call of an intrinsic whose immediate is not a constant, as gcc does.
pub fn check_immediates(program: &Program) -> Result<(), Problem> {
    let bindings = Bindings::new(program);
    if bindings.is_empty() {
        return Ok(());
    }
    for function in &program.functions {
        for block in &function.blocks {
            for instruction in &block.instructions {
                check_call(instruction, &bindings)?;
            }
        }
    }
    Ok(())
}

fn check_call(instruction: &Instruction, bindings: &Bindings) -> Result<(), Problem> {
    let Op::Call(callee, arguments) = &instruction.op else {
        return Ok(());
    };
    let function = callee.bits().and_then(FunctionId::at);
    let Some(id) = function.and_then(|function| bindings.of_function(function)) else {
        return Ok(());
    };
    let intrinsic = &bindings[id];
    // The address of a vector result comes first, so the arguments are matched from the last.
    for (kind, (argument, _)) in intrinsic
        .parameters
        .iter()
        .rev()
        .zip(arguments.iter().rev())
    {
        if *kind == Kind::Immediate && argument.bits().is_none() {
            return Err(Problem {
                code: "compile",
                pos: instruction.pos,
                message: msg!("c.vectors.immediate", name = intrinsic.name.as_str()),
            });
        }
    }
    Ok(())
}
