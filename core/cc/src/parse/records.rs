//! Structs, classes, unions and enums.

use super::names::Role;
use super::types::Head;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::lexer::Name;
use crate::problems::Fallible;
use std::rc::Rc;

impl Parser<'_> {
    /// Makes a name for a type that has none. Messages call it by its typedef instead.
    fn made_up_name(&self) -> Name {
        format!("(unnamed {}.{})", self.names.depth(), self.next).into()
    }

    /// record: (`struct` | `class` | `union`) path? (`{` member* `}`)?
    pub(super) fn record(&mut self, head: &mut Head) -> Fallible<Base> {
        let union = self.take().is("union");
        let mut attributes = Specifiers::default();
        self.qualifiers(&mut Qualifiers::default(), &mut attributes)?;
        let named = is_identifier(self.peek(0));
        let path = if named {
            self.path()?
        } else {
            Path::plain(&self.made_up_name(), self.pos())
        };
        self.eat("final");
        let name = path.name().clone();
        let defined = self.at_any(&["{", ":"]);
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
        let (outside, inside) = if template.is_some() {
            (Role::TypeTemplate, Role::OwnName)
        } else {
            (Role::Type, Role::Type)
        };
        self.names.declare(&name, outside);
        // This is refused only after the name is declared, so that its uses still parse.
        if self.at(":") {
            return Err(self.unsupported("inheritance"));
        }
        let members = if defined {
            Some(self.nested(|this| this.members(&name, inside))?)
        } else {
            None
        };
        if self.at("__attribute__") {
            self.qualifiers(&mut Qualifiers::default(), &mut attributes)?;
        }
        let pos = path.pos;
        head.hoisted.push(Decl::Record(Rc::new(Record {
            path,
            union,
            align: attributes.align,
            template,
            members,
        })));
        if !named && self.at(";") && self.class.is_some() {
            // This is an anonymous member, whose members are reached as if they were the outer
            // class's.
            let ty = TypeExpr::new(Base::Tag(name.clone()), pos);
            head.hoisted
                .push(Variable::plain(Path::plain("", pos), ty, None));
        }
        Ok(Base::Tag(name))
    }

    fn members(&mut self, class: &Name, role: Role) -> Fallible<Vec<Decl>> {
        self.expect("{")?;
        self.names.open(None);
        self.names.declare(class, role);
        let outer_class = self.class.replace(class.clone());
        let was_in_function = std::mem::take(&mut self.in_function);
        let mut members = Vec::new();
        self.each(&mut |this| {
            if this.eat("public") || this.eat("private") || this.eat("protected") {
                return this.expect(":");
            }
            this.declaration(&mut members)
        });
        self.class = outer_class;
        self.in_function = was_in_function;
        self.names.close_class(class);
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
        let underlying = self.after(":", Self::plain_base_type)?;
        if !self.eat("{") {
            return Ok(Base::Tag(name));
        }
        self.names.declare(&name, Role::Type);
        let mut enumerators = Vec::new();
        while !self.at("}") {
            let pos = self.pos();
            let name = self.identifier()?;
            if !scoped {
                self.names.declare(&name, Role::Value);
            }
            let value = self.after("=", Self::conditional)?;
            enumerators.push(Enumerator { name, value, pos });
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}")?;

        // The enumerators of any enum can be named as `Enum::name` too.
        self.names.open(None);
        for enumerator in &enumerators {
            self.names.declare(&enumerator.name, Role::Value);
        }
        self.names.close_class(&name);
        head.hoisted.push(Decl::Enum(Enum {
            name: name.clone(),
            scoped,
            underlying,
            enumerators,
        }));
        Ok(Base::Tag(name))
    }
}
