//! Lays out numbers, strings and the user's lists in the data segment.

use super::arithmetic::Context;
use super::operands::{Operand, unquoted};
use super::{Assembler, setup};
use lockstep_asm::{Line, Parsed, Place};
use lockstep_parts::memory::MAX_BYTES;
use lockstep_protocol::{Diagnostic, msg};

/// Each element of `.weights` has this value if the user gives none.
const DEFAULT_WEIGHT: f64 = 0.5;

/// The type of the numbers in a list of data.
#[derive(Clone, Copy)]
pub enum Element {
    Byte,
    Half,
    Word,
    Float,
    Double,
}

impl Element {
    fn bytes(self) -> u32 {
        match self {
            Self::Byte => 1,
            Self::Half => 2,
            Self::Word | Self::Float => 4,
            Self::Double => 8,
        }
    }

    fn is_real(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    /// The bits of a value, or `None` if it fits neither as a signed nor as an unsigned number.
    fn encode(self, value: f64) -> Option<u64> {
        match self {
            Self::Double => Some(value.to_bits()),
            Self::Float => Some((value as f32).to_bits().into()),
            Self::Byte | Self::Half | Self::Word => {
                let end = (1u64 << (8 * self.bytes())) as f64;
                let fits = (-end / 2.0..end).contains(&value);
                fits.then_some(value as i64 as u64)
            }
        }
    }
}

pub fn too_much_data(place: Place) -> Diagnostic {
    place.fault("limit", msg!("vector.error.data", limit = MAX_BYTES >> 20))
}

pub fn too_wide(place: Place, value: f64, bits: u32) -> Diagnostic {
    place.fault("out-of-range", msg!("vector.error.wide", value, bits))
}

fn string(line: &mut Line) -> Parsed<Vec<u8>> {
    match line.take_if(|token| token.text.starts_with('"')) {
        Some(token) => unquoted(&token),
        None => Err(line.expected(msg!("vector.what.string"))),
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    let append = |value, &byte| value << 8 | u32::from(byte);
    bytes.iter().rev().fold(0, append)
}

impl<'a> Assembler<'a> {
    /// Reads a constant that is not negative.
    pub(super) fn count(&mut self, line: &mut Line<'a>) -> Parsed<u64> {
        let place = line.place();
        u64::try_from(self.constant(line)?).map_err(|_| place.error(msg!("vector.error.negative")))
    }

    // strings = string { "," string }
    pub(super) fn strings(
        &mut self,
        line: &mut Line,
        place: Place,
        terminator: &[u8],
    ) -> Parsed<()> {
        for mut bytes in line.list(string)? {
            bytes.extend(terminator);
            self.lay_out(place, 1, &bytes, 1)?;
        }
        Ok(())
    }

    // numbers = { value [ ":" count ] [ "," ] }
    pub(super) fn numbers(&mut self, line: &mut Line<'a>, element: Element) -> Parsed<()> {
        self.last_element = element;
        let size = element.bytes();
        while !line.is_over() {
            let place = line.place();
            let value = match self.operand(line, Context::List)? {
                Operand::Real(value) if element.is_real() => value,
                Operand::Address(address) if address.base.is_none() => self.known(&address)? as f64,
                _ => return Err(place.error(msg!("vector.error.constant"))),
            };
            let Some(bits) = element.encode(value) else {
                return Err(too_wide(place, value, 8 * size));
            };
            let times = if line.eat(":") { self.count(line)? } else { 1 };
            self.lay_out(place, size, &bits.to_le_bytes()[..size as usize], times)?;
            line.eat(",");
        }
        Ok(())
    }

    /// Lays out the user's list of this index as doubles. Its length comes next in the line.
    pub(super) fn users_list(&mut self, line: &mut Line<'a>, list: usize) -> Parsed<()> {
        let place = line.place();
        let count = self.count(line)?.min(MAX_BYTES as u64);
        let given = self.target.list(list);
        self.listing.takes[list] = Some(8);
        if !given.is_empty() && given.len() as u64 != count {
            let problem = msg!("vector.error.count", count, given = given.len());
            return Err(place.fault("bad-value", problem));
        }
        self.lay_out(place, 8, &[0; 8], count)?;
        if !self.final_pass {
            return Ok(());
        }
        let start = self.data_end - 8 * count as u32;
        for index in 0..count as u32 {
            let value = match given.get(index as usize) {
                Some(&value) => value,
                None if list == 0 => setup::generated(0, index),
                None => DEFAULT_WEIGHT,
            };
            self.memory.store_double(start + 8 * index, value).ok();
        }
        Ok(())
    }

    /// Notes what follows the labels at the end of the data. Bytes that are all zero are only space.
    fn type_labels(&mut self, size: u32, pattern: &[u8]) {
        let element = match size {
            1 if pattern.iter().all(|&byte| byte == 0) => return,
            1 => Element::Byte,
            8 => Element::Double,
            _ => self.last_element,
        };
        let newest_first = self.listing.labels.iter_mut().rev();
        for label in newest_first.take_while(|label| label.address == self.data_end) {
            label.element = Some(element);
        }
    }

    /// Adds `times` copies of `pattern` to the data, from the next multiple of `alignment` on.
    pub(super) fn lay_out(
        &mut self,
        place: Place,
        alignment: u32,
        pattern: &[u8],
        times: u64,
    ) -> Parsed<()> {
        let start = u64::from(self.data_end).next_multiple_of(alignment.into());
        let end = start.saturating_add(times.saturating_mul(pattern.len() as u64));
        let total = self.data_bytes.saturating_add(end - start);
        if total > MAX_BYTES as u64 || self.memory.map(start..end).is_err() {
            return Err(too_much_data(place));
        }
        self.data_bytes = total;
        self.data_end = start as u32;
        self.place_labels()?;
        self.type_labels(alignment, pattern);
        // Memory that has just been mapped is zero already.
        if self.final_pass && pattern.iter().any(|&byte| byte != 0) {
            let size = alignment.min(4);
            let pieces: Vec<u32> = pattern.chunks(size as usize).map(little_endian).collect();
            let addresses = (start as u32..end as u32).step_by(size as usize);
            for (address, &piece) in addresses.zip(pieces.iter().cycle()) {
                self.memory
                    .store(address, size, piece)
                    .map_err(|_| too_much_data(place))?;
            }
        }
        self.data_end = end as u32;
        Ok(())
    }
}
