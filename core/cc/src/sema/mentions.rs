//! Notes what the names in the user's code refer to, so that an editor can show their values.

use super::Sema;
use super::names::Entity;
use super::variables::Storage;
use crate::ast::{Expr, Form};
use crate::ir::debug::Probe;
use crate::lexer::Name;
use crate::problems::Pos;
use crate::types::Basic;

/// The most that one function notes.
const MOST_MENTIONS: usize = 50_000;
/// An expression that is nested more deeply than this is not noted, though its parts are.
const MAX_NESTING: u32 = 8;
const ARITHMETIC: [&str; 10] = ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"];

impl Sema<'_> {
    fn takes_mention_at(&self, pos: Pos) -> bool {
        self.body.function.is_some()
            && self.body.mentions.len() < MOST_MENTIONS
            && !pos.in_library()
            && !self.is_trial
    }

    #[inline(never)]
    pub(super) fn note_expression(&mut self, expression: &Expr) {
        if matches!(expression.form, Form::Number(..) | Form::Binary(..))
            || !self.takes_mention_at(expression.pos)
        {
            return;
        }
        match self.probe(expression, MAX_NESTING) {
            None | Some(Probe::Number(_)) => {}
            Some(probe) => self.body.mentions.push((expression.pos, probe)),
        }
    }

    /// Notes the name in a declaration that has just been made.
    pub(super) fn note_declared(&mut self, name: &Name, pos: Pos) {
        if self.takes_mention_at(pos)
            && let Some(probe) = self.probe_of_name(name)
        {
            self.body.mentions.push((pos, probe));
        }
    }

    fn probe(&mut self, expression: &Expr, room: u32) -> Option<Probe> {
        let room = room.checked_sub(1)?;
        Some(match &expression.form {
            Form::Number(basic, bits) if *basic < Basic::Float => {
                Probe::Number(i32::try_from(*bits).ok()?.into())
            }
            Form::Name(path) if !path.is_qualified() => self.probe_of_name(path.name())?,
            Form::This => Probe::This,
            Form::Prefix("*", operand) => Probe::Dereference(self.probe(operand, room)?.into()),
            Form::Subscript(array, index) => Probe::Subscript(
                self.probe(array, room)?.into(),
                self.probe(index, room)?.into(),
            ),
            Form::Member {
                object,
                member,
                arrow,
            } => match self.special_axis(object, member) {
                Some(special) => Probe::Special(special),
                None => Probe::Member {
                    object: self.probe(object, room)?.into(),
                    name: member.name().clone(),
                    arrow: *arrow,
                },
            },
            Form::Binary(symbol, left, right) if ARITHMETIC.contains(symbol) => Probe::Arithmetic(
                symbol,
                self.probe(left, room)?.into(),
                self.probe(right, room)?.into(),
            ),
            _ => return None,
        })
    }

    fn probe_of_name(&mut self, name: &Name) -> Option<Probe> {
        let variable = match self.find(name).ok()?? {
            Entity::Variable(variable) => variable,
            Entity::Constant(_, value) => return Some(Probe::Number(value)),
            Entity::Field(_) => return Some(Probe::OwnMember(name.clone())),
            _ => return None,
        };
        match self[variable].storage {
            Storage::Global(global) => Some(Probe::Global(global.0 as u32)),
            Storage::Local { body, local } if body == self.body.serial => {
                Some(Probe::Local(local.0 as u32))
            }
            Storage::Captured { body, .. } if body == self.body.serial => {
                Some(Probe::OwnMember(name.clone()))
            }
            _ => None,
        }
    }
}
