//! Inline assembly, as far as programs use it to read the clock or to hold an optimiser back.
//!
//! Such a statement becomes plain C. Any other instruction is refused.

use super::Parser;
use crate::ast::*;
use crate::library::among;
use crate::problems::{Fallible, Pos};
use crate::types::Basic;

/// These change nothing on a machine that does everything in order.
const IDLE: &str = "nop pause rep repnop mfence lfence sfence";
const READS_CLOCK: &str = "rdtsc rdtscp .byte0x0f,0x31";

struct AsmOperand {
    constraint: String,
    value: Node,
}

/// The outputs that get the halves of the time stamp counter, by their indices.
#[derive(Default)]
struct ClockOutputs {
    low: Option<usize>,
    high: Option<usize>,
}

impl Parser<'_> {
    /// asm: `asm` (`volatile` | `inline`)* `(` text (`:` operands)* `)` `;`
    pub(super) fn assembly(&mut self) -> Fallible<Action> {
        let pos = self.take().pos;
        while self.eat("volatile") || self.eat("inline") {}
        if !self.eat("(") {
            return Err(self.problems.unsupported(pos, "asm"));
        }
        let template = self.assembly_text()?;
        let [outputs, inputs] = self.assembly_sections()?;
        self.expect(")")?;
        self.semicolon()?;

        let Some(clock) = clock_outputs(&template, &outputs) else {
            return Err(self.problems.unsupported(pos, "asm"));
        };
        let mut statements = Vec::new();
        let mut evaluate = |value| statements.push(Stmt::new(Action::Expression(value), pos));
        for (index, operand) in outputs.iter().chain(&inputs).enumerate() {
            if clock.low != Some(index) && clock.high != Some(index) {
                evaluate(operand.value.clone());
            }
        }
        if clock.low.is_some() || clock.high.is_some() {
            evaluate(read_clock(&clock, &outputs, pos));
        }
        Ok(Action::Block(statements, pos))
    }

    /// Reads the outputs and the inputs. The clobbered registers after them do not matter here.
    fn assembly_sections(&mut self) -> Fallible<[Vec<AsmOperand>; 2]> {
        let mut sections = [Vec::new(), Vec::new()];
        let mut colons = 0;
        while !self.at(")") {
            if self.eat("::") {
                colons += 2;
            } else if self.eat(":") {
                colons += 1;
            } else if !self.eat(",") {
                if self.eat("[") {
                    self.identifier()?;
                    self.expect("]")?;
                }
                let constraint = self.assembly_text()?;
                if let 1 | 2 = colons {
                    let value = self.parenthesized()?;
                    sections[colons - 1].push(AsmOperand { constraint, value });
                }
            }
        }
        Ok(sections)
    }

    fn assembly_text(&mut self) -> Fallible<String> {
        let literal = self.primary()?;
        match &literal.form {
            Form::Text(bytes) => Ok(String::from_utf8_lossy(bytes).into_owned()),
            _ => Err(self.problems.unsupported(literal.pos, "asm")),
        }
    }
}

/// Follows the instructions. Returns `None` unless we know each, and the value of every output.
fn clock_outputs(template: &str, outputs: &[AsmOperand]) -> Option<ClockOutputs> {
    let mut clock = ClockOutputs::default();
    let mut registers_hold_clock = false;
    let mut changes_registers = false;
    for line in template.split(['\n', ';']) {
        let mut instruction = line.to_ascii_lowercase();
        instruction.retain(|character| !character.is_whitespace());
        if instruction.is_empty() || instruction.starts_with('#') || among(IDLE, &instruction) {
            continue;
        }
        changes_registers = true;
        if among(READS_CLOCK, &instruction) || instruction == "cpuid" {
            registers_hold_clock = instruction != "cpuid";
            continue;
        }
        let (from, to) = instruction.split_once(",%")?;
        let half = match from {
            "mov%%eax" | "movl%%eax" if registers_hold_clock => &mut clock.low,
            "mov%%edx" | "movl%%edx" if registers_hold_clock => &mut clock.high,
            _ => return None,
        };
        *half = Some(to.parse().ok().filter(|&index| index < outputs.len())?);
    }
    for (index, output) in outputs.iter().enumerate() {
        match &*output.constraint {
            _ if clock.low == Some(index) || clock.high == Some(index) => {}
            "=a" if registers_hold_clock && clock.low.is_none() => clock.low = Some(index),
            "=d" if registers_hold_clock && clock.high.is_none() => clock.high = Some(index),
            kept if kept.starts_with('+') && !changes_registers => {}
            _ => return None,
        }
    }
    Some(clock)
}

fn read_clock(clock: &ClockOutputs, outputs: &[AsmOperand], pos: Pos) -> Node {
    let target = |half: Option<usize>| {
        let form = match half {
            Some(index) => Form::Prefix("&", outputs[index].value.clone()),
            None => Form::Number(Basic::Int, 0),
        };
        node(form, pos)
    };
    let call = Form::Call {
        callee: node(Form::Name(Path::plain("__read_time_stamp", pos)), pos),
        arguments: vec![target(clock.low), target(clock.high)],
        is_dependent: false,
    };
    node(call, pos)
}
