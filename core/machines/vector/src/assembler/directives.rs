//! The lines that start with a dot.

use super::data::Element;
use super::symbols::{EXTERNAL, Symbol};
use super::{Assembler, STATIC_DATA, entry};
use crate::DATA_START;
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::msg;

pub const NAMES: [&str; 15] = [
    ".DATA", ".TEXT", ".WORD", ".HALF", ".BYTE", ".FLOAT", ".DOUBLE", ".ASCII", ".ASCIIZ",
    ".SPACE", ".ALIGN", ".GLOBL", ".VALUES", ".WEIGHTS", ".MATRIX",
];
/// These tell a linker or a debugger things that change nothing here.
const IGNORED: [&str; 7] = [".ENT", ".END", ".SET", ".FRAME", ".MASK", ".FMASK", ".FILE"];
/// `.align` takes an exponent, and aligns to no more than a page.
const MAX_ALIGNMENT_EXPONENT: u64 = 12;

impl<'a> Assembler<'a> {
    pub(super) fn directive(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let continues_list = line
            .ahead(0)
            .starts_with(|first: char| first.is_ascii_digit() || first == '-');
        if continues_list {
            self.read_n_as_count(line);
            return self.numbers(line, self.last_element);
        }
        let directive = line.take()?;
        let declares_name = directive.is_one_of(&[".SET", ".EQU", ".EXTERN"]);
        if !declares_name {
            self.read_n_as_count(line);
        }
        match directive.word.as_str() {
            ".GLOBL" | ".GLOBAL" => self.global(line),
            // ( .set | .equ ) name "," constant
            ".SET" | ".EQU" if line.ahead(1) == "," => {
                let name = line.name()?;
                line.skip(1);
                self.define_constant(&name, line)?;
            }
            word if IGNORED.contains(&word) => line.skip_rest(),
            ".DATA" | ".RDATA" | ".TEXT" => self.segment(&directive, line)?,
            ".MATRIX" => self.matrix(&directive, line)?,
            ".EXTERN" => self.external(line)?,
            ".INCLUDE" | ".KDATA" | ".KTEXT" => return Err(super::scalar::unsupported(&directive)),
            word if NAMES.contains(&word) && !self.in_data => {
                return Err(directive.error(msg!("vector.error.in-text")));
            }
            _ => self.data_directive(&directive, line)?,
        }
        Ok(())
    }

    fn data_directive(&mut self, directive: &Token, line: &mut Line<'a>) -> Parsed<()> {
        match directive.word.as_str() {
            ".BYTE" => self.numbers(line, Element::Byte),
            ".HALF" => self.numbers(line, Element::Half),
            ".WORD" => self.numbers(line, Element::Word),
            ".FLOAT" => self.numbers(line, Element::Float),
            ".DOUBLE" => self.numbers(line, Element::Double),
            ".ASCII" => self.strings(line, directive.place, b""),
            ".ASCIIZ" => self.strings(line, directive.place, b"\0"),
            ".VALUES" => self.users_list(line, 0),
            ".WEIGHTS" => self.users_list(line, 1),
            ".SPACE" => {
                let bytes = self.count(line)?;
                self.lay_out(directive.place, 1, &[0], bytes)
            }
            ".ALIGN" => {
                let alignment = 1 << self.count(line)?.min(MAX_ALIGNMENT_EXPONENT);
                let aligned = self.data_end.checked_next_multiple_of(alignment);
                self.data_end = aligned.unwrap_or(u32::MAX);
                Ok(())
            }
            word if word.starts_with('.') => {
                let problem = msg!("array.error.directive");
                Err(lockstep_asm::unknown(directive, problem, NAMES.into_iter()))
            }
            _ => Err(directive.error(msg!("vector.error.in-data"))),
        }
    }

    // .globl { name }
    fn global(&mut self, line: &mut Line<'a>) {
        if self.declared_entry.is_none() {
            let mut names = line.unread().iter();
            self.declared_entry = names.find(|name| entry::is_entry_name(name.text)).cloned();
        }
        line.skip_rest();
    }

    // ( .data | .rdata | .text ) [ address ]
    fn segment(&mut self, directive: &Token, line: &mut Line<'a>) -> Parsed<()> {
        self.place_labels()?;
        self.in_data = directive.word != ".TEXT";
        if !line.is_over() {
            let address = self.constant(line)?;
            if self.in_data {
                self.data_end = address as u32;
            }
        }
        Ok(())
    }

    // .matrix column "," column "," column "," block-size
    fn matrix(&mut self, directive: &Token, line: &mut Line<'a>) -> Parsed<()> {
        let numbers = line.list(|line| Ok(self.constant(line)? as u32))?;
        match <[u32; 4]>::try_from(numbers) {
            Ok(matrix @ [.., block_size]) if block_size > 0 => self.listing.matrix = Some(matrix),
            _ => return Err(directive.error(msg!("code.arguments", count = 4))),
        }
        Ok(())
    }

    // .extern name [ [ "," ] bytes ]
    fn external(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let name = Token {
            scope: EXTERNAL,
            ..line.name()?
        };
        line.eat(",");
        if line.is_over() {
            return Ok(());
        }
        let start = self.external_end;
        let bytes = self.count(line)?;
        if bytes > (STATIC_DATA - start).into() {
            let limit = (STATIC_DATA - DATA_START) >> 10;
            let problem = msg!("vector.error.external", limit);
            return Err(name.place.fault("limit", problem));
        }
        self.external_end += bytes as u32;
        self.define(&name, Symbol::label(start))
    }
}
