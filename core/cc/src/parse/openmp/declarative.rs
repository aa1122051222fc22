//! The directives that stand among declarations.

use crate::ast::{Decl, Initializer, Path};
use crate::openmp::{Declarative, END, Start, UserReduction};
use crate::parse::Parser;
use crate::problems::Fallible;
use std::rc::Rc;

impl Parser<'_> {
    pub(in crate::parse) fn declarative(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        self.take();
        let declarative = if self.eat_word("threadprivate") {
            Declarative::ThreadPrivate(self.parenthesized_names()?)
        } else if self.words_ahead("end declare target") == 3 {
            self.next += 3;
            Declarative::EndDevice
        } else if self.eat_word("declare") {
            if self.peek(0).is("variant") || self.peek(0).is("mapper") {
                let word = self.take();
                return Err(self
                    .problems
                    .unsupported(word.pos, &format!("omp declare {}", word.text)));
            }
            match self.one_of(&["reduction", "target", "simd"])? {
                "reduction" => Declarative::Reduction(Rc::new(self.user_reduction()?)),
                "target" => self.device_declaration()?,
                // This only permits a second version of a function, which computes the same.
                _ => {
                    self.skip_directive();
                    return Ok(());
                }
            }
        } else {
            return Err(self.refuse("cc.omp.outside", "threadprivate declare"));
        };
        into.push(Decl::Directive(Box::new(declarative)));
        self.expect(END)
    }

    fn parenthesized_names(&mut self) -> Fallible<Vec<Path>> {
        self.expect("(")?;
        let mut names = vec![self.listed_name()?];
        while self.eat(",") {
            names.push(self.listed_name()?);
        }
        self.expect(")")?;
        Ok(names)
    }

    /// Reads what follows `declare target`.
    fn device_declaration(&mut self) -> Fallible<Declarative> {
        if self.at(END) {
            return Ok(Declarative::BeginDevice);
        }
        let mut names = Vec::new();
        while !self.at(END) {
            if !self.at("(") && self.one_of(&["to", "link", "device_type"])? == "device_type" {
                self.skip_parentheses()?;
            } else {
                names.extend(self.parenthesized_names()?);
            }
            self.eat(",");
        }
        Ok(Declarative::OnDevice(names))
    }

    /// `(` name `:` type,+ `:` expression `)` (`initializer(` … `)`)?
    fn user_reduction(&mut self) -> Fallible<UserReduction> {
        self.expect("(")?;
        let name = self.reduction_name()?;
        self.expect(":")?;
        let mut types = vec![self.type_name()?];
        while self.eat(",") {
            types.push(self.type_name()?);
        }
        self.expect(":")?;
        let combiner = self.expression()?;
        self.expect(")")?;

        let mut start = Start::Zero;
        if self.eat_word("initializer") {
            self.expect("(")?;
            start = if !self.eat_word("omp_priv") {
                Start::Call(self.expression()?)
            } else if self.eat("=") {
                Start::Value(Initializer {
                    value: self.initializer()?,
                    is_direct: false,
                })
            } else {
                Start::Value(Initializer {
                    value: self.list()?,
                    is_direct: true,
                })
            };
            self.expect(")")?;
        }
        Ok(UserReduction {
            name,
            types,
            combiner,
            start,
        })
    }
}
