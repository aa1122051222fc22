//! Notes what the names in the user's code refer to, so that an editor can show their values.

use super::Compiler;
use super::calls::MAX_FOLDS;
use super::scopes::{Entity, Storage};
use crate::ast::{Expr, Form, Path};
use crate::ir::Home;
use crate::ir::debug::{Mention, Probe};
use crate::lexer::Name;
use crate::problems::Pos;
use crate::types::Basic;

const MOST_MENTIONS: usize = 50_000;
/// A local is looked for among so many of the latest, so that a huge function compiles in linear time.
const VARIABLES_SEARCHED: usize = 1000;
/// An expression that is nested more deeply than this is not noted, though its parts are.
const MAX_NESTING: u32 = 8;
const ARITHMETIC: [&str; 10] = ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"];

impl Compiler<'_> {
    /// While a `constexpr` call is worked out, its parameters are not the function's variables.
    fn takes_mention_at(&self, pos: Pos) -> bool {
        let has_room = self.program.debug.mentions.len() < MOST_MENTIONS;
        has_room && !pos.in_library() && self.folds == MAX_FOLDS
    }

    fn add_mention(&mut self, pos: Pos, probe: Probe) {
        self.program.debug.mentions.push(Mention {
            pos,
            function: self.body.id,
            probe,
        });
    }

    #[inline(never)]
    pub(super) fn note_expression(&mut self, expression: &Expr) {
        if !self.takes_mention_at(expression.pos) {
            return;
        }
        match self.probe(expression, MAX_NESTING) {
            None | Some(Probe::Number(_) | Probe::Arithmetic(..)) => {}
            Some(probe) => self.add_mention(expression.pos, probe),
        }
    }

    /// Notes the name in a declaration that has just been made.
    pub(super) fn note_declared(&mut self, name: &Name, pos: Pos) {
        if self.takes_mention_at(pos)
            && let Some(probe) = self.probe_of_name(name)
        {
            self.add_mention(pos, probe);
        }
    }

    fn probe(&self, expression: &Expr, room: u32) -> Option<Probe> {
        let room = room.checked_sub(1)?;
        let inner = |part: &Expr| self.probe(part, room).map(Box::new);
        Some(match &expression.form {
            Form::Number(basic, bits) if *basic < Basic::Float => {
                Probe::Number(i32::try_from(*bits).ok()?.into())
            }
            Form::Name(path) if !path.is_qualified() => self.probe_of_name(path.name())?,
            Form::This => Probe::This,
            Form::Prefix("*", operand) => Probe::Dereference(inner(operand)?),
            Form::Subscript(array, index) => Probe::Subscript(inner(array)?, inner(index)?),
            Form::Member {
                object,
                member,
                arrow,
            } => match self.special_axis(object, member) {
                Some(special) => Probe::Special(special),
                None => Probe::Member {
                    object: inner(object)?,
                    name: member.name().clone(),
                    arrow: *arrow,
                },
            },
            Form::Binary(symbol, left, right) if ARITHMETIC.contains(symbol) => {
                Probe::Arithmetic(symbol, inner(left)?, inner(right)?)
            }
            _ => return None,
        })
    }

    fn special_axis(&self, object: &Expr, member: &Path) -> Option<u8> {
        let axis = ["x", "y", "z"]
            .iter()
            .position(|axis| *axis == &**member.name())?;
        let Form::Name(path) = &object.form else {
            return None;
        };
        match self.find_from(self.scope, path.name())? {
            Entity::Special(which) => Some(3 * which + axis as u8),
            _ => None,
        }
    }

    fn probe_of_name(&self, name: &Name) -> Option<Probe> {
        let variable = match self.find_from(self.scope, name)? {
            Entity::Variable(variable) => variable,
            Entity::Constant(_, value) => return Some(Probe::Number(value)),
            Entity::Field(_) => return Some(Probe::OwnMember(name.clone())),
            _ => return None,
        };
        match variable.storage {
            Storage::Global { index, .. } => Some(Probe::Global(index)),
            Storage::Local { function, slot, .. } if function == self.body.id => {
                let variables = self.body.function.variables.iter().enumerate();
                let mut latest = variables.rev().take(VARIABLES_SEARCHED);
                let (index, _) = latest.find(|(_, own)| own.home == Home::Slot(slot))?;
                Some(Probe::Local(index as u32))
            }
            Storage::Local { .. } => None,
        }
    }
}
