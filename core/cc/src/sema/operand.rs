//! What an expression may stand for. An overloaded name and a list in braces have no type until it
//! is known what they are for.

use super::Sema;
use super::names::Overload;
use crate::lexer::Name;
use crate::problems::Pos;
use crate::tree::Expr;
use crate::types::{Argument, RecordId, Type};
use std::rc::Rc;

#[derive(Clone)]
pub enum Operand {
    Value(Expr),
    Functions(Rc<Overloads>),
    List(Rc<List>),
}

#[derive(Clone)]
pub struct Overloads {
    pub name: Name,
    pub all: Rc<[Overload]>,
    /// The template arguments that were written after the name.
    pub explicit: Option<Rc<[Argument]>>,
    /// What is before the dot, or else `*this`.
    pub object: Option<Expr>,
    /// The class in which the name was looked up.
    pub naming: Option<RecordId>,
    /// A qualified name calls exactly that function, even if it is virtual.
    pub is_qualified: bool,
    /// Whether `&` stands before it.
    pub is_address: bool,
    pub pos: Pos,
}

impl Overloads {
    pub fn new(name: Name, all: Rc<[Overload]>, pos: Pos) -> Self {
        Self {
            name,
            all,
            explicit: None,
            object: None,
            naming: None,
            is_qualified: false,
            is_address: false,
            pos,
        }
    }
}

pub struct List {
    pub items: Vec<Item>,
    pub pos: Pos,
}

impl List {
    pub fn of(values: Vec<Operand>, pos: Pos) -> Rc<Self> {
        let items = values
            .into_iter()
            .map(|value| Item {
                designators: Vec::new(),
                value,
            })
            .collect();
        Rc::new(Self { items, pos })
    }

    pub fn values(&self) -> Vec<Operand> {
        self.items.iter().map(|item| item.value.clone()).collect()
    }

    /// Returns the item, if there is just one and it has no designator.
    pub fn only(&self) -> Option<&Operand> {
        match &self.items[..] {
            [only] if only.designators.is_empty() => Some(&only.value),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Item {
    pub designators: Vec<Designator>,
    pub value: Operand,
}

#[derive(Clone)]
pub enum Designator {
    Member(Name),
    Element(u32),
}

impl From<Expr> for Operand {
    fn from(value: Expr) -> Self {
        Self::Value(value)
    }
}

impl Operand {
    pub fn pos(&self) -> Pos {
        match self {
            Self::Value(value) => value.pos,
            Self::Functions(overloads) => overloads.pos,
            Self::List(list) => list.pos,
        }
    }

    pub fn value(&self) -> Option<&Expr> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn ty(&self) -> Option<Type> {
        Some(self.value()?.ty)
    }

    pub fn record(&self) -> Option<RecordId> {
        self.ty()?.record()
    }
}

impl Sema<'_> {
    pub(super) fn spell(&self, ty: Type) -> String {
        self.unit.types.spell(ty)
    }

    pub(super) fn describe(&self, operand: &Operand) -> String {
        match operand {
            Operand::Value(value) => self.spell(value.ty),
            Operand::Functions(overloads) => [&overloads.name, "()"].concat(),
            Operand::List(_) => "{…}".to_owned(),
        }
    }

    pub(super) fn describe_all(&self, operands: &[Operand]) -> String {
        let words: Vec<String> = operands
            .iter()
            .map(|operand| self.describe(operand))
            .collect();
        words.join(", ")
    }
}
