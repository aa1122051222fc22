//! Attributes in all their spellings. Most change nothing, and are skipped.

use super::Parser;
use crate::ast::*;
use crate::lexer::{Kind, Name};
use crate::library::among;
use crate::problems::{Fallible, Pos};
use crate::types::Basic;
use lockstep_protocol::msg;

/// The attributes that change what a program means, and that we lack.
const LEFT_OUT: &str = "vector_size ext_vector_type destructor cleanup mode alias \
    weak weakref ifunc transparent_union scalar_storage_order init_priority no_unique_address \
    ms_struct thread selectany property";
/// What `aligned` asks for when it has no argument.
const LARGEST_ALIGNMENT: u64 = 16;

#[derive(Default)]
pub struct Attributes {
    pub align: Option<Node>,
    pub intrinsic: Option<Name>,
    pub runs_before_main: bool,
    /// The place of `packed`.
    pub packed: Option<Pos>,
}

impl Attributes {
    /// Of several alignments, the strictest holds.
    fn align_to(&mut self, new: Node) {
        let Some(old) = self.align.take() else {
            self.align = Some(new);
            return;
        };
        let pos = new.pos;
        let larger = Form::Conditional {
            test: node(Form::Binary(">", old.clone(), new.clone()), pos),
            yes: Some(old),
            no: new,
        };
        self.align = Some(node(larger, pos));
    }
}

impl Parser<'_> {
    pub(super) fn at_attribute(&self) -> bool {
        match self.symbol(0) {
            "" => false,
            "[" => self.symbol(1) == "[",
            "alignas" | "__attribute__" | "__declspec" | "__launch_bounds__" => true,
            _ => false,
        }
    }

    /// Reads the attributes of anything but a class, which alone can be packed.
    pub(super) fn attributes(&mut self, specifiers: &mut Specifiers) -> Fallible<()> {
        if !self.at_attribute() {
            return Ok(());
        }
        let mut attributes = Attributes {
            align: specifiers.align.take(),
            intrinsic: specifiers.intrinsic.take(),
            runs_before_main: specifiers.runs_before_main,
            packed: None,
        };
        self.class_attributes(&mut attributes)?;
        if let Some(pos) = attributes.packed {
            return Err(self.problems.unsupported(pos, "packed"));
        }
        specifiers.align = attributes.align;
        specifiers.intrinsic = attributes.intrinsic;
        specifiers.runs_before_main = attributes.runs_before_main;
        Ok(())
    }

    pub(super) fn skip_attributes(&mut self) -> Fallible<()> {
        self.attributes(&mut Specifiers::default())
    }

    pub(super) fn class_attributes(&mut self, attributes: &mut Attributes) -> Fallible<()> {
        while self.at_attribute() {
            let keyword = self.symbol(0);
            self.take();
            match keyword {
                "alignas" => attributes.align_to(self.alignment()?),
                "__launch_bounds__" => self.skip_parentheses()?,
                "__declspec" => self.attribute_list("(", ")", attributes)?,
                "[" => {
                    self.attribute_list("[", "]", attributes)?;
                    self.expect("]")?;
                }
                _ => {
                    self.expect("(")?;
                    self.attribute_list("(", ")", attributes)?;
                    self.expect(")")?;
                }
            }
        }
        Ok(())
    }

    /// alignment: `(` (type | expression) `)`
    fn alignment(&mut self) -> Fallible<Node> {
        let pos = self.pos();
        if self.at_parenthesized_type() {
            return Ok(node(Form::AlignOf(self.parenthesized_type()?), pos));
        }
        self.parenthesized()
    }

    /// attribute-list: open ((word `::`)? word arguments? `,`?)* close
    fn attribute_list(&mut self, open: &str, close: &str, into: &mut Attributes) -> Fallible<()> {
        self.expect(open)?;
        while !self.eat(close) {
            if self.eat(",") || self.eat("::") || self.eat(":") {
                continue;
            }
            if self.peek(0).kind != Kind::Word {
                return Err(self.expected(msg!("cc.a-name")));
            }
            let word = self.take();
            match word.text.trim_matches('_') {
                "aligned" | "align" if self.at("(") => into.align_to(self.alignment()?),
                "aligned" => {
                    into.align_to(node(Form::Number(Basic::Int, LARGEST_ALIGNMENT), word.pos))
                }
                "constructor" if self.at("(") => {
                    return Err(self.problems.unsupported(word.pos, "constructor(priority)"));
                }
                "constructor" => into.runs_before_main = true,
                "packed" => into.packed = Some(word.pos),
                "intrinsic" if self.in_library() => {
                    into.intrinsic = Some(self.peek(1).text.clone())
                }
                name if among(LEFT_OUT, name) => {
                    return Err(self.problems.unsupported(word.pos, &word.text));
                }
                _ => {}
            }
            self.skip_parentheses()?;
        }
        Ok(())
    }
}
