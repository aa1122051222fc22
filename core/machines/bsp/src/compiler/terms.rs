//! Turns an expression into a [`Term`], which may be a vector.
//!
//! Any part that holds no array is folded into one scalar formula, which the control processor
//! works out once for all the elements.

use super::{Compiler, Symbol};
use crate::{Array, Section, Subscript, Term};
use lockstep_asm::{Expression, Form, Parsed};
use lockstep_parts::formula::{Formula, Operator};
use lockstep_protocol::msg;

impl Compiler<'_> {
    pub(super) fn term(&self, expression: &Expression) -> Parsed<Term> {
        match (&expression.form, self.array_named(expression)) {
            (Form::Name, Some(array)) => self.section(expression, array, &[]),
            (Form::Call(subscripts), Some(array)) => self.section(expression, array, subscripts),
            (Form::Call(arguments), None) => self.call(expression, arguments),
            (Form::Apply(operator, operands), _) => self.operation(*operator, operands),
            _ => self.formula(expression).map(Term::Scalar),
        }
    }

    fn array_named(&self, expression: &Expression) -> Option<usize> {
        match self.symbols.get(&expression.token.word) {
            Some(&Symbol::Array(array)) => Some(array),
            _ => None,
        }
    }

    fn operation(&self, operator: Operator, operands: &[Expression]) -> Parsed<Term> {
        let first = self.term(&operands[0])?;
        let second = match operands.get(1) {
            Some(second) => self.term(second)?,
            None => Term::Scalar(Formula::Constant(0.0)),
        };
        Ok(match (first, second) {
            (Term::Scalar(a), Term::Scalar(b)) => Term::Scalar(Formula::new(operator, a, b)),
            (a, b) => Term::Apply(operator, Box::new([a, b])),
        })
    }

    fn call(&self, call: &Expression, arguments: &[Expression]) -> Parsed<Term> {
        let both = |a, b| Ok(Box::new([self.term(a)?, self.term(b)?]));
        let needs = |count: usize| Err(call.error(msg!("code.arguments", count)));
        match (call.token.word.as_str(), arguments) {
            (name @ ("DIAG" | "ANTIDIAG"), [matrix]) => Ok(Term::Section(Section::Diagonal {
                array: self.matrix(matrix)?,
                anti: name == "ANTIDIAG",
            })),
            ("COMPRESS", [vector, mask]) => both(vector, mask).map(Term::Compress),
            ("EXPAND", [vector, mask]) => both(vector, mask).map(Term::Expand),
            ("EXCHANGE", [vector, distance]) => {
                let vector = Box::new(self.term(vector)?);
                Ok(Term::Exchange(vector, self.formula(distance)?))
            }
            ("DIAG" | "ANTIDIAG", _) => needs(1),
            ("COMPRESS" | "EXPAND" | "EXCHANGE", _) => needs(2),
            _ => self.formula(call).map(Term::Scalar),
        }
    }

    /// The index of the whole two-dimensional array that an expression names.
    fn matrix(&self, expression: &Expression) -> Parsed<usize> {
        if let Form::Name = expression.form
            && let Some(array) = self.array_named(expression)
            && self.program.arrays[array].columns.is_some()
        {
            return Ok(array);
        }
        Err(expression.error(msg!("bsp.error.not-matrix")))
    }

    /// The part of an array that the subscripts select. With none, it is the whole array.
    fn section(&self, name: &Expression, array: usize, subscripts: &[Expression]) -> Parsed<Term> {
        let Array { rows, columns, .. } = self.program.arrays[array];
        let dimensions = if columns.is_some() { 2 } else { 1 };
        if !subscripts.is_empty() && subscripts.len() != dimensions {
            return Err(name.error(msg!("bsp.error.subscripts", count = dimensions)));
        }
        let rows = self.subscript(subscripts.first(), rows)?;
        let columns = match columns {
            Some(columns) => self.subscript(subscripts.get(1), columns)?,
            None => Subscript::One(Formula::Constant(0.0)),
        };
        Ok(Term::Section(Section::Part {
            array,
            rows,
            columns,
        }))
    }

    /// A subscript along a dimension of this length. A range goes to the end where a bound is left
    /// out, and a subscript that is left out is the whole range.
    fn subscript(&self, subscript: Option<&Expression>, length: u32) -> Parsed<Subscript> {
        let [first, last, stride] = match subscript {
            None => &[None, None, None],
            Some(expression) => match &expression.form {
                Form::Range(parts) => &**parts,
                _ => return self.formula(expression).map(Subscript::One),
            },
        };
        let part_or = |part: &Option<Expression>, default: u32| match part {
            Some(expression) => self.formula(expression),
            None => Ok(Formula::Constant(default.into())),
        };
        let stride = part_or(stride, 1)?;
        let (start, end) = match stride {
            Formula::Constant(step) if step < 0.0 => (length - 1, 0),
            _ => (0, length - 1),
        };
        Ok(Subscript::Range([
            part_or(first, start)?,
            part_or(last, end)?,
            stride,
        ]))
    }
}

/// Adds the arrays that a term reads to `arrays`.
pub fn collect_arrays(term: &Term, arrays: &mut Vec<usize>) {
    match term {
        Term::Scalar(_) => {}
        Term::Section(section) => arrays.push(section.array()),
        Term::Apply(_, operands) | Term::Compress(operands) | Term::Expand(operands) => {
            for operand in operands.iter() {
                collect_arrays(operand, arrays);
            }
        }
        Term::Exchange(vector, _) => collect_arrays(vector, arrays),
    }
}
