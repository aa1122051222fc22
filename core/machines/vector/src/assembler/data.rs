//! Directives, and the data that they lay out.

use super::operands::{Operand, unquoted};
use super::{Assembler, EXTERNAL, STATIC_DATA, entry, setup};
use crate::{DATA_START, Fault};
use lockstep_asm::{self as asm, Line, Parsed, Place, Token};
use lockstep_parts::memory::MAX_BYTES;
use lockstep_protocol::msg;

pub const NAMES: [&str; 15] = [
    ".DATA", ".TEXT", ".WORD", ".HALF", ".BYTE", ".FLOAT", ".DOUBLE", ".ASCII", ".ASCIIZ",
    ".SPACE", ".ALIGN", ".GLOBL", ".VALUES", ".WEIGHTS", ".MATRIX",
];
/// These tell a linker or a debugger things that change nothing here.
const IGNORED: [&str; 7] = [".ENT", ".END", ".SET", ".FRAME", ".MASK", ".FMASK", ".FILE"];

impl<'a> Assembler<'a> {
    pub(super) fn directive(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let (directive, place) = (line.tokens[line.at].clone(), line.place());
        // A list of words may go on in the next line.
        let continues = directive
            .text
            .starts_with(|first: char| first.is_ascii_digit() || first == '-');
        line.at += usize::from(!continues);
        let declares_name = [".SET", ".EQU", ".EXTERN"].contains(&directive.word.as_str());
        if !declares_name {
            self.read_n_as_count(line);
        }
        match directive.word.as_str() {
            _ if continues => self.numbers(line, self.last_size)?,
            ".GLOBL" | ".GLOBAL" => {
                let entry = line.tokens[line.at..]
                    .iter()
                    .find(|name| entry::is_entry_name(name.text));
                self.declared_entry = self.declared_entry.take().or(entry.cloned());
                line.at = line.tokens.len();
            }
            // ( .set | .equ ) name "," constant
            ".SET" | ".EQU" if line.ahead(1) == "," => {
                let name = line.name()?;
                line.at += 1;
                let value = self.constant(line)?;
                self.define(&name, value, false)?;
            }
            word if IGNORED.contains(&word) => line.at = line.tokens.len(),
            word @ (".DATA" | ".RDATA" | ".TEXT") => {
                self.place_labels()?;
                self.in_data = word != ".TEXT";
                let address = (!line.ahead(0).is_empty())
                    .then(|| self.constant(line))
                    .transpose()?;
                self.data_end = address
                    .filter(|_| self.in_data)
                    .map_or(self.data_end, |address| address as u32);
            }
            ".MATRIX" => {
                let addresses: Vec<u32> = line
                    .list(|line| self.constant(line))?
                    .iter()
                    .map(|&value| value as u32)
                    .collect();
                let matrix = <[u32; 4]>::try_from(addresses)
                    .ok()
                    .filter(|matrix| matrix[3] > 0);
                self.listing.matrix =
                    Some(matrix.ok_or_else(|| directive.error(msg!("code.arguments", count = 4)))?);
            }
            ".EXTERN" => self.external(line)?,
            ".INCLUDE" | ".KDATA" | ".KTEXT" => {
                return Err(place.fault(
                    "unsupported",
                    msg!("vector.error.unsupported", text = directive.text),
                ));
            }
            word if NAMES.contains(&word) && !self.in_data => {
                return Err(directive.error(msg!("vector.error.in-text")));
            }
            ".BYTE" => self.numbers(line, (1, false))?,
            ".HALF" => self.numbers(line, (2, false))?,
            ".WORD" => self.numbers(line, (4, false))?,
            ".FLOAT" => self.numbers(line, (4, true))?,
            ".DOUBLE" => self.numbers(line, (8, true))?,
            word @ (".ASCII" | ".ASCIIZ") => {
                for text in line.list(|line| self.string(line))? {
                    self.emit(
                        place,
                        1,
                        &[text, vec![0; usize::from(word == ".ASCIIZ")]].concat(),
                        1,
                    )?;
                }
            }
            ".SPACE" => {
                let bytes = self.count(line)?;
                self.emit(place, 1, &[0], bytes)?;
            }
            ".ALIGN" => {
                self.data_end = self
                    .data_end
                    .checked_next_multiple_of(1 << self.count(line)?.min(12))
                    .unwrap_or(u32::MAX)
            }
            word @ (".VALUES" | ".WEIGHTS") => {
                self.users_values(line, usize::from(word == ".WEIGHTS"))?
            }
            word if !word.starts_with('.') => {
                return Err(directive.error(msg!("vector.error.in-data")));
            }
            _ => {
                return Err(asm::unknown(
                    &directive,
                    msg!("array.error.directive"),
                    NAMES.into_iter(),
                ));
            }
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
        if line.ahead(0).is_empty() {
            return Ok(());
        }
        let (start, bytes) = (self.external_end, self.count(line)?);
        if bytes > (STATIC_DATA - start).into() {
            let limit = (STATIC_DATA - DATA_START) >> 10;
            return Err(name
                .place
                .fault("limit", msg!("vector.error.external", limit)));
        }
        self.external_end += bytes as u32;
        self.define(&name, start.into(), true)
    }

    fn count(&mut self, line: &mut Line<'a>) -> Parsed<u64> {
        let place = line.place();
        u64::try_from(self.constant(line)?).map_err(|_| place.error(msg!("vector.error.negative")))
    }

    fn string(&self, line: &mut Line) -> Parsed<Vec<u8>> {
        let token = line
            .tokens
            .get(line.at)
            .filter(|token| token.text.starts_with('"'));
        let bytes = unquoted(token.ok_or_else(|| line.expected(msg!("vector.what.string")))?)?;
        line.at += 1;
        Ok(bytes)
    }

    pub(super) fn place_labels(&mut self) -> Parsed<()> {
        std::mem::take(&mut self.unplaced)
            .iter()
            .try_for_each(|name| self.define(name, self.data_end.into(), true))
    }

    fn emit(&mut self, place: Place, alignment: u32, bytes: &[u8], times: u64) -> Parsed<()> {
        let start = u64::from(self.data_end).next_multiple_of(alignment.into());
        let end = start.saturating_add(times.saturating_mul(bytes.len() as u64));
        let full = |_| place.fault("limit", msg!("vector.error.data", limit = MAX_BYTES >> 20));
        if self.data_bytes.saturating_add(end - start) > MAX_BYTES as u64 {
            return Err(full(Fault::MemoryFull));
        }
        self.memory.map(start..end).map_err(full)?;
        self.data_bytes += end - start;
        self.data_end = start as u32;
        self.place_labels()?;
        if self.final_pass && bytes.iter().any(|&byte| byte != 0) {
            let size = alignment.min(4);
            let value = |piece: &[u8]| {
                piece
                    .iter()
                    .rev()
                    .fold(0, |value, &byte| value << 8 | u32::from(byte))
            };
            let pieces: Vec<u32> = bytes.chunks(size as usize).map(value).collect();
            (start as u32..end as u32)
                .step_by(size as usize)
                .zip(pieces.iter().cycle())
                .try_for_each(|(address, &piece)| self.memory.store(address, size, piece))
                .map_err(full)?;
        }
        self.data_end = end as u32;
        Ok(())
    }

    // numbers = { value [ ":" count ] [ "," ] }
    fn numbers(&mut self, line: &mut Line<'a>, (size, real): (u32, bool)) -> Parsed<()> {
        self.last_size = (size, real);
        while !line.ahead(0).is_empty() {
            let place = line.place();
            let value = match self.list_item(line)? {
                Operand::Real(value) if real => value,
                Operand::Address(address) if address.base.is_none() => self.known(&address)? as f64,
                _ => return Err(place.error(msg!("vector.error.constant"))),
            };
            let bound = (1u64 << (8 * size.min(4))) as f64;
            let bits = match size {
                8 => value.to_bits(),
                _ if real => (value as f32).to_bits().into(),
                _ if (-bound / 2.0..bound).contains(&value) => value as i64 as u64,
                _ => {
                    return Err(place.fault(
                        "out-of-range",
                        msg!("vector.error.wide", value, bits = 8 * size),
                    ));
                }
            };
            let times = if line.eat(":") { self.count(line)? } else { 1 };
            self.emit(place, size, &bits.to_le_bytes()[..size as usize], times)?;
            line.eat(",");
        }
        Ok(())
    }

    // ( .values | .weights ) count
    fn users_values(&mut self, line: &mut Line<'a>, list: usize) -> Parsed<()> {
        let (place, count) = (line.place(), self.count(line)?.min(MAX_BYTES as u64));
        let given = [self.target.values, self.target.weights][list];
        self.listing.takes[list] = Some(8);
        if !given.is_empty() && given.len() as u64 != count {
            return Err(place.fault(
                "bad-value",
                msg!("vector.error.count", count, given = given.len()),
            ));
        }
        self.emit(place, 8, &[0; 8], count)?;
        let start = self.data_end - 8 * count as u32;
        for index in (0..count as u32).filter(|_| self.final_pass) {
            let value = given.get(index as usize).copied().unwrap_or(if list == 0 {
                setup::generated(0, index)
            } else {
                0.5
            });
            self.memory.store_double(start + 8 * index, value).ok();
        }
        Ok(())
    }
}
