//! Enums.

use super::Parser;
use super::records::elaborated;
use super::scopes::{Entry, Role};
use super::specifiers::Head;
use crate::ast::*;
use crate::problems::Fallible;

impl Parser<'_> {
    /// enum: `enum` `class`? name? (`:` type)? (`{` enumerator,* `}`)?
    pub(super) fn enumeration(&mut self, head: &mut Head) -> Fallible<Base> {
        self.take();
        let scoped = self.is_cpp() && (self.eat("class") || self.eat("struct"));
        self.skip_attributes()?;
        let path = self.tag()?;
        let mut underlying = None;
        if self.at(":") && self.starts_type(self.next + 1) {
            underlying = self.after(":", Self::plain_base_type)?;
        }
        let is_opaque = self.at(";") && (scoped || underlying.is_some());
        if !is_opaque && !self.at("{") {
            return Ok(elaborated(path));
        }
        if path.is_qualified() {
            return Err(self.problems.unsupported(path.pos, "enum A::B { … }"));
        }

        let members = self.declare_class(&path, false);
        let outer = self.context.scope;
        let mut enumerators = Vec::new();
        if self.eat("{") {
            if scoped {
                self.context.scope = members;
            }
            while !self.at("}") && (enumerators.is_empty() || self.eat(",") && !self.at("}")) {
                let enumerator = self.enumerator()?;
                // The enumerators of any enum can be named as `Enum::name` too.
                let entry = Entry::new(Role::Value);
                self.scopes.declare(members, &enumerator.name, entry);
                enumerators.push(enumerator);
            }
            self.context.scope = outer;
            self.expect("}")?;
        }
        head.hoisted.push(Decl::Enum(Enum {
            name: path.name().clone(),
            pos: path.pos,
            scoped,
            underlying,
            enumerators,
        }));
        Ok(elaborated(path))
    }

    /// enumerator: name (`=` conditional)?
    fn enumerator(&mut self) -> Fallible<Enumerator> {
        let mark = self.mentions.mark();
        let pos = self.pos();
        let name = self.identifier()?;
        self.skip_attributes()?;
        let value = self.after("=", Self::conditional)?;
        self.declare(&name, self.entry_since(mark, Role::Value));
        Ok(Enumerator { name, value, pos })
    }
}
