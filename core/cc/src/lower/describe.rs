//! Types as words for a message, and as shapes for a debugger.

use super::Compiler;
use super::templates::Argument;
use super::value::{Held, Value};
use crate::ir::{Element, Home, Member, Shape};
use crate::types::{Kind, Length, ReferenceKind, Type};

/// Nested templates can make a name of any length.
const MAX_NESTING: u32 = 5;

impl Compiler<'_> {
    pub(super) fn spell(&self, ty: Type) -> String {
        self.spell_within(ty, MAX_NESTING)
    }

    fn spell_within(&self, ty: Type, room: u32) -> String {
        let Some(room) = room.checked_sub(1) else {
            return "…".to_owned();
        };
        let inner = |id| self.spell_within(self.types[id], room);
        let name = match ty.kind {
            Kind::Pointer(to) => {
                return inner(to)
                    + if ty.qualifiers.constant {
                        "* const"
                    } else {
                        "*"
                    };
            }
            Kind::Reference(to, ReferenceKind::Lvalue) => return inner(to) + "&",
            Kind::Reference(to, ReferenceKind::Rvalue) => return inner(to) + "&&",
            Kind::Array(element, length) => {
                let mut text = inner(element);
                let length = if let Length::Known(count) = length {
                    format!("[{count}]")
                } else {
                    "[]".to_owned()
                };
                text.insert_str(text.find('[').unwrap_or(text.len()), &length);
                return text;
            }
            Kind::Function(_) => self
                .types
                .signature(ty)
                .map_or_else(String::new, |signature| {
                    let parameters: Vec<_> = signature
                        .parameters
                        .iter()
                        .map(|&ty| self.spell_within(ty, room))
                        .collect();
                    format!(
                        "{} ({})",
                        self.spell_within(signature.result, room),
                        parameters.join(", ")
                    )
                }),
            Kind::Basic(basic) => basic.name().to_owned(),
            Kind::Record(record) => match &self.records[record].instance {
                Some((_, arguments)) => {
                    self.instance_name(&self.records[record].name, arguments, room)
                }
                None => self.records[record].name.to_string(),
            },
            Kind::Enum { id, .. } => self
                .enum_names
                .get(&id)
                .map_or_else(String::new, |name| name.to_string()),
            Kind::Parameter(_) | Kind::Dependent => "T".to_owned(),
        };
        if ty.qualifiers.constant {
            ["const ", &name].concat()
        } else {
            name
        }
    }

    pub(super) fn instance_name(&self, name: &str, arguments: &[Argument], room: u32) -> String {
        let spell = |argument: &Argument| match argument {
            Argument::Type(ty) => self.spell_within(*ty, room),
            Argument::Value(value) => value.to_string(),
        };
        format!(
            "{name}<{}>",
            arguments.iter().map(spell).collect::<Vec<_>>().join(", ")
        )
    }

    pub(super) fn describe(&self, value: &Value) -> String {
        match &value.held {
            Held::Functions(overloads) => [&overloads.name, "()"].concat(),
            Held::List { .. } => "{…}".to_owned(),
            _ => self.spell(value.ty),
        }
    }

    pub(super) fn shape(&self, ty: Type) -> Shape {
        self.shape_within(ty, 3)
    }

    /// The struct or the row that a pointer is to, or that a variable-length array is made of, if its size is known.
    pub(super) fn element_of(&self, ty: Type) -> Option<Element> {
        let (Kind::Pointer(element) | Kind::Array(element, Length::Variable(_))) = ty.kind else {
            return None;
        };
        let mut fixed = self.types[element];
        if fixed.scalar().is_some() {
            return None;
        }
        let mut row_sizes = Vec::new();
        while let Kind::Array(inner, Length::Variable(slot)) = fixed.kind {
            row_sizes.push(Home::Slot(slot));
            fixed = self.types[inner];
        }
        let size = match fixed.record().map(|record| &self.records[record]) {
            Some(record) if record.pos.in_library() => return None,
            Some(record) => record.size,
            None => self.shape(fixed).size()?,
        };
        (size > 0).then(|| Element {
            shape: self.shape_within(fixed, 2),
            size,
            row_sizes,
        })
    }

    fn shape_within(&self, ty: Type, room: u32) -> Shape {
        match ty.kind {
            Kind::Pointer(to) | Kind::Reference(to, _) => Shape::Pointer(
                room.checked_sub(1)
                    .and_then(|room| self.shape_within(self.types[to], room).element()),
            ),
            Kind::Array(element, length) => {
                let count = if let Length::Known(count) = length {
                    count
                } else {
                    0
                };
                Shape::Array(
                    Box::new(self.shape_within(self.types[element], room)),
                    count,
                )
            }
            Kind::Record(record) if room > 0 => {
                let members = self.records[record].members.iter().take(12);
                Shape::Record(
                    members
                        .map(|member| Member {
                            name: member.name.clone(),
                            offset: member.field.offset,
                            shape: self.shape_within(member.field.ty, room - 1),
                        })
                        .collect(),
                )
            }
            _ => ty.scalar().map_or(Shape::Opaque, Shape::Scalar),
        }
    }
}
