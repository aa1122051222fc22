//! The arrow form of exercises: `V3 ← A`, `V2 ← V0 + V1`, `A ← V4`. Elements are doubles.

use super::Assembler;
use super::arithmetic::Context;
use super::operands::Operand;
use super::registers::{ZERO, is_vector};
use super::terms::Term;
use super::vector::Elements;
use crate::{Action, Arithmetic, MASK, Op, Spacing, Value};
use lockstep_asm::{Line, Parsed};
use lockstep_parts::formula::Comparison;
use lockstep_protocol::msg;

const NOUGHT: Value = Value::Constant(0.0);

/// The operator of an instruction whose target is the mask.
fn test(word: &str) -> Option<Arithmetic> {
    Some(Arithmetic::Compare(match word {
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        "=" | "==" => Comparison::Equal,
        "!=" => Comparison::Unequal,
        ">=" => Comparison::AtLeast,
        ">" => Comparison::Greater,
        _ => return None,
    }))
}

/// The operator of any other instruction. As on the Cray-1, `<` and `>` are shifts.
fn operator(word: &str) -> Option<Arithmetic> {
    Some(match word {
        "+" => Arithmetic::Add,
        "-" => Arithmetic::Subtract,
        "*" | "X" => Arithmetic::Multiply,
        "/" => Arithmetic::Divide,
        "&" | "∧" => Arithmetic::And,
        "|" | "∨" => Arithmetic::Or,
        "^" | "⊕" => Arithmetic::Xor,
        "<<" | "<" => Arithmetic::ShiftLeft,
        ">>" | ">" => Arithmetic::ShiftRight,
        _ => return None,
    })
}

/// Reads the operator of an instruction whose target is the vector register `target`.
fn read_operator(line: &mut Line, target: u8) -> Parsed<Arithmetic> {
    let token = line.take()?;
    if token.is_one_of(&["(", "["]) || token.is_name() && !token.text.is_ascii() {
        return Err(token.error(msg!("vector.error.arrow-extra")));
    }
    let arithmetic = match target {
        MASK => test(&token.word),
        _ => operator(&token.word),
    };
    arithmetic.ok_or_else(|| token.is_not(msg!("vector.what.operator")))
}

impl<'a> Assembler<'a> {
    // arrow = sum | load | computation | store
    pub(super) fn arrow(&mut self, line: &mut Line<'a>) -> Parsed<Op> {
        let action = if line.ahead(2) == "SUM" && !line.ahead(3).is_empty() {
            self.arrow_sum(line)?
        } else if let Some(target) = self.take_vector(line)? {
            line.skip(1);
            if target != MASK && self.has_array_ahead(line)? {
                self.arrow_load(target, line)?
            } else {
                self.arrow_computation(target, line)?
            }
        } else {
            self.arrow_store(line)?
        };
        if let Some(extra) = line.peek() {
            return Err(extra.error(msg!("vector.error.arrow-extra")));
        }
        Ok(self.vector_op(action, Elements::Doubles))
    }

    // sum = scalar "←" "sum" "(" vector ")"
    fn arrow_sum(&mut self, line: &mut Line<'a>) -> Parsed<Action> {
        let target = match self.term(line)? {
            Term::Known(value) => value,
            Term::Name(name) => self.named_scalar(&name)?,
        };
        line.skip(2);
        line.expect("(")?;
        let vector = self.expect_vector(line)?;
        line.expect(")")?;
        if !matches!(target, Value::Double(_)) {
            return Err(line.tokens[0].error(msg!("vector.error.arrow")));
        }
        Ok(Action::Sum(target, vector))
    }

    // load = vector "←" array
    fn arrow_load(&mut self, vector: u8, line: &mut Line<'a>) -> Parsed<Action> {
        Ok(Action::Access {
            store: false,
            vector,
            base: ZERO,
            offset: self.array_address(line)?,
            spacing: Spacing::Unit,
        })
    }

    // store = array "←" vector
    fn arrow_store(&mut self, line: &mut Line<'a>) -> Parsed<Action> {
        let offset = self.array_address(line)?;
        line.skip(1);
        Ok(Action::Access {
            store: true,
            vector: self.expect_vector(line)?,
            base: ZERO,
            offset,
            spacing: Spacing::Unit,
        })
    }

    // computation = vector "←" ( term [ operator term ] | "-" vector )
    fn arrow_computation(&mut self, target: u8, line: &mut Line<'a>) -> Parsed<Action> {
        // The Cray-1 negates a vector by subtracting it from 0.
        let left = match line.unread() {
            [sign, operand] if sign.word == "-" && is_vector(operand) => Term::Known(NOUGHT),
            _ => self.term(line)?,
        };
        if line.is_over() {
            let value = self.term_value(&left, &Term::Known(NOUGHT))?;
            return Ok(Action::Compute(Arithmetic::Move, target, value, NOUGHT));
        }
        let arithmetic = read_operator(line, target)?;
        let mut right = self.term(line)?;
        // The Cray-1 takes a shift count from an address register, as in `V3 ← V2 < A3`.
        if matches!(arithmetic, Arithmetic::ShiftLeft | Arithmetic::ShiftRight)
            && let Term::Name(count) = &right
            && self.listing.is_bare
            && !self.usage.arrays.contains(count.text)
        {
            right = Term::Known(self.named_scalar(count)?);
        }
        let a = self.term_value(&left, &right)?;
        let b = self.term_value(&right, &left)?;
        Ok(Action::Compute(arithmetic, target, a, b))
    }

    /// Whether all that is left of the line is a name that is neither a register nor a sum.
    fn has_array_ahead(&mut self, line: &mut Line) -> Parsed<bool> {
        let [only] = line.unread() else {
            return Ok(false);
        };
        if !only.is_name() || self.usage.sums.contains(only.text) {
            return Ok(false);
        }
        let start = line.at;
        let is_register = self.register(line)?.is_some();
        line.at = start;
        Ok(!is_register)
    }

    /// Reads a vector register, if one comes next.
    fn take_vector(&mut self, line: &mut Line) -> Parsed<Option<u8>> {
        let start = line.at;
        if let Some(Operand::Vector(vector)) = self.register(line)? {
            return Ok(Some(vector));
        }
        line.at = start;
        Ok(None)
    }

    fn expect_vector(&mut self, line: &mut Line) -> Parsed<u8> {
        self.take_vector(line)?
            .ok_or_else(|| line.expected(msg!("vector.what.vector")))
    }

    /// Reads the name of an array, and returns the array's address.
    fn array_address(&mut self, line: &mut Line<'a>) -> Parsed<u32> {
        let mut name = line.name()?;
        // `A` and `a` are one array.
        if !self.is_defined(&name)
            && let Some(capitals) = self.usage.arrays.get(name.word.as_str())
        {
            name.text = capitals;
        }
        if self.usage.sums.contains(name.text) && !self.is_defined(&name) {
            return Err(name.error(msg!("vector.error.arrow")));
        }
        match self.operand(&mut line.with_tokens(vec![name.clone()]), Context::Alone)? {
            Operand::Address(address) if address.labelled => {
                Ok(self.locate(&address, Elements::Doubles.bytes())? as u32)
            }
            _ => Err(name.error(msg!("vector.error.arrow"))),
        }
    }
}
