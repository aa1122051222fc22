//! Structs, classes, unions and enums.

use super::names::Role;
use super::types::Head;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::lexer::Name;
use crate::problems::Fallible;
use std::rc::Rc;

impl Parser<'_> {
    /// A name for a type that has none. It is the typedef's name, in messages.
    fn made_up_name(&self) -> Name {
        format!("(unnamed {}.{})", self.names.depth(), self.next).into()
    }

    /// record: (`struct` | `class` | `union`) path? (`{` member* `}`)?
    pub(super) fn record(&mut self, head: &mut Head) -> Fallible<Base> {
        let (union, mut own) = (self.take().is("union"), Specifiers::default());
        self.qualifiers(&mut Qualifiers::default(), &mut own)?;
        let named = is_identifier(self.peek(0));
        let path = if named {
            self.path()?
        } else {
            Path::plain(&self.made_up_name(), self.pos())
        };
        self.eat("final");
        let (name, defined) = (path.name().clone(), self.at("{") || self.at(":"));
        if !defined && !self.at(";") || head.specifiers.friend {
            let plain = !path.is_qualified() && path.last.arguments.is_none();
            return Ok(if plain {
                Base::Tag(name)
            } else {
                Base::Named(Rc::new(path))
            });
        }
        let template = head.template.take();
        if template.as_ref().is_some_and(|list| !list.is_empty()) && path.last.arguments.is_some() {
            return Err(self
                .problems
                .unsupported_feature(path.pos, "partial-specialization"));
        }
        let [outside, inside] = if template.is_some() {
            [Role::TypeTemplate, Role::OwnName]
        } else {
            [Role::Type; 2]
        };
        self.names.declare(&name, outside, template.is_some());
        // Only now, so that its uses are still read as declarations.
        if self.at(":") {
            return Err(self.problems.unsupported_feature(self.pos(), "inheritance"));
        }
        let members = if defined {
            Some(self.nested(|this| this.members(&name, inside))?)
        } else {
            None
        };
        if self.at("__attribute__") {
            self.qualifiers(&mut Qualifiers::default(), &mut own)?;
        }
        let pos = path.pos;
        head.hoisted.push(Decl::Record(Rc::new(Record {
            path,
            union,
            align: own.align,
            template,
            members,
        })));
        if !named && self.at(";") && self.class.is_some() {
            // An anonymous member. Its own members are reached as if they were the outer class's.
            let (path, ty) = (
                Path::plain("", pos),
                TypeExpr::new(Base::Tag(name.clone()), pos),
            );
            head.hoisted.push(Variable::plain(path, ty, None));
        }
        Ok(Base::Tag(name))
    }

    fn members(&mut self, class: &Name, role: Role) -> Fallible<Vec<Decl>> {
        self.expect("{")?;
        self.names.open(None);
        self.names.declare(class, role, false);
        let outer = (
            self.class.replace(class.clone()),
            std::mem::take(&mut self.in_function),
        );
        let mut members = Vec::new();
        self.each(&mut |this| {
            if this.eat("public") || this.eat("private") || this.eat("protected") {
                return this.expect(":");
            }
            this.declaration(&mut members)
        });
        (self.class, self.in_function) = outer;
        self.names.close_as(class, false);
        self.expect("}")?;
        Ok(members)
    }

    /// enum: `enum` `class`? name? (`:` type)? (`{` (name (`=` expression)?),* `}`)?
    pub(super) fn enumeration(&mut self, head: &mut Head) -> Fallible<Base> {
        self.take();
        let scoped = self.eat("class") || self.eat("struct");
        let name = if is_identifier(self.peek(0)) {
            self.identifier()?
        } else {
            self.made_up_name()
        };
        let underlying = if self.eat(":") {
            Some(self.plain_base_type()?)
        } else {
            None
        };
        if self.eat("{") {
            self.names.declare(&name, Role::Type, false);
            let mut values = Vec::new();
            while !self.at("}") {
                let (pos, value) = (self.pos(), self.identifier()?);
                if !scoped {
                    self.names.declare(&value, Role::Value, false);
                }
                values.push((
                    value,
                    if self.eat("=") {
                        Some(self.conditional()?)
                    } else {
                        None
                    },
                    pos,
                ));
                if !self.eat(",") {
                    break;
                }
            }
            self.expect("}")?;
            self.names.open(None);
            values
                .iter()
                .for_each(|(value, ..)| self.names.declare(value, Role::Value, false));
            self.names.close_as(&name, false);
            head.hoisted.push(Decl::Enum(Enum {
                name: name.clone(),
                scoped,
                underlying,
                values,
            }));
        }
        Ok(Base::Tag(name))
    }
}
