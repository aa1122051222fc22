//! Labels, jumps, and the branches of `WHERE`.
//!
//! A jump may leave a branch but never enter one, since it would skip the test that sets the mask.
//! So each label and each jump remembers the branches that are open around it.

use super::Assembler;
use crate::{Kind, MAX_DEPTH};
use lockstep_asm::{Errors, Line, Parsed, Place, Token};
use lockstep_parts::formula::Formula;
use lockstep_protocol::msg;

/// One of the two branches of a `WHERE`.
#[derive(Clone, Copy, PartialEq)]
pub struct Branch {
    opened: Place,
    is_else: bool,
}

/// An instruction, with the branches that it is in.
pub struct Position {
    instruction: usize,
    branches: Vec<Branch>,
}

/// A jump that is waiting for its target.
pub struct Jump<'a> {
    from: Position,
    label: Token<'a>,
}

impl<'a> Assembler<'a> {
    fn position(&self) -> Position {
        Position {
            instruction: self.program.instructions.len(),
            branches: self.branches.clone(),
        }
    }

    /// Reads a label if there is one. Even a bad one is passed over, so that the rest of its line
    /// can be checked.
    pub(super) fn label(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let Some(label) = line.peek_label() else {
            return Ok(());
        };
        line.skip(2);
        if !label.is_name() {
            return Err(label.is_not(msg!("code.name")));
        }
        match self.labels.insert(label.word.clone(), self.position()) {
            Some(_) => Err(label.error(msg!("code.twice"))),
            None => Ok(()),
        }
    }

    /// Reads the label of a jump that is taken if `condition` is not zero.
    pub(super) fn jump(&mut self, condition: Formula, line: &mut Line<'a>) -> Parsed<Kind> {
        self.jumps.push(Jump {
            from: self.position(),
            label: line.name()?,
        });
        Ok(Kind::Jump(condition, 0))
    }

    pub(super) fn open_where(&mut self, mnemonic: &Token, line: &mut Line) -> Parsed<Kind> {
        self.branches.push(Branch {
            opened: mnemonic.place,
            is_else: false,
        });
        if self.branches.len() > MAX_DEPTH {
            let problem = msg!("array.error.deep", limit = MAX_DEPTH);
            return Err(mnemonic.place.fault("limit", problem));
        }
        self.condition(line).map(Kind::Where)
    }

    pub(super) fn open_else(&mut self, mnemonic: &Token) -> Parsed<Kind> {
        match self.branches.last_mut() {
            Some(branch) if !branch.is_else => {
                branch.is_else = true;
                Ok(Kind::Else)
            }
            _ => Err(mnemonic.error(msg!("array.error.unopened"))),
        }
    }

    pub(super) fn close_where(&mut self, mnemonic: &Token) -> Parsed<Kind> {
        match self.branches.pop() {
            Some(_) => Ok(Kind::End),
            None => Err(mnemonic.error(msg!("array.error.unopened"))),
        }
    }

    /// Checks that every branch has been closed, and gives every jump its target.
    pub(super) fn finish_control(&mut self, errors: &mut Errors) {
        for branch in &self.branches {
            errors.push(branch.opened.error(msg!("array.error.unclosed")));
        }
        for jump in std::mem::take(&mut self.jumps) {
            if errors.is_full() {
                break;
            }
            errors.note(self.aim(&jump));
        }
    }

    fn aim(&mut self, Jump { from, label }: &Jump) -> Parsed<()> {
        let Some(to) = self.labels.get(&label.text.to_ascii_uppercase()) else {
            let known = self.labels.keys().map(String::as_str);
            return Err(lockstep_asm::unknown(
                label,
                msg!("array.error.no-label"),
                known,
            ));
        };
        if !from.branches.starts_with(&to.branches) {
            return Err(label.error(msg!("array.error.into-where")));
        }
        if let Kind::Jump(_, target) = &mut self.program.instructions[from.instruction].kind {
            *target = to.instruction;
        }
        Ok(())
    }
}
