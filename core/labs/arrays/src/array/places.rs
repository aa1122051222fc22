//! The names of the machine's registers and words: `d`, `PE3.A`, `PE3.v[0]` and `PE3[17]`.

use super::workload::Workload;
use lockstep_array::{Register, Store};
use lockstep_lab::edits::{self, Format};
use lockstep_parts::pokes::Location;
use lockstep_protocol::{Msg, Named, msg};

pub type Place = edits::Place<Store>;

const MODE: &str = "enabled";

fn word_format(bits: u32) -> Format {
    match bits {
        64 => Format::Real,
        32 => Format::WholeOrSingle,
        _ => Format::Whole(bits),
    }
}

impl Workload {
    pub fn scalar(&self, index: usize) -> Place {
        let location = Location::at(Store::Scalars, index as u64);
        Place::new(&self.program.scalars[index], location, Format::Real)
    }

    pub fn register(&self, register: Register, pe: usize) -> Place {
        let bits = match register {
            // X holds addresses, however narrow the data words are.
            Register::X => self.hardware.word_bits.max(32),
            _ => self.hardware.word_bits,
        };
        let name = format!("PE{pe}.{}", register.name());
        let location = Location::at(Store::Register(register), pe as u64);
        Place::new(name, location, word_format(bits))
    }

    pub fn mode(pe: usize) -> Place {
        let location = Location::at(Store::Mode, pe as u64);
        let place = Place::new(format!("PE{pe}.{MODE}"), location, Format::UpTo(1));
        place.locked(msg!("array.locked.mode"))
    }

    pub fn word(&self, address: usize, pe: usize) -> Place {
        let name = match self.row_name(address) {
            Some(row) => format!("PE{pe}.{row}"),
            None => format!("PE{pe}[{address}]"),
        };
        let location = Location::at(Store::Memory { pe }, address as u64);
        Place::new(name, location, word_format(self.hardware.word_bits))
    }

    /// An address as a row of an array, such as `v[2]`, if it is in one.
    pub fn row_name(&self, address: usize) -> Option<String> {
        let mut arrays = self.program.arrays.iter();
        let array =
            arrays.find(|array| (array.base..array.base + array.rows).contains(&address))?;
        Some(format!("{}[{}]", array.name, address - array.base))
    }

    /// Reads an address that is written as `17`, `[17]`, `v` or `v[2]`.
    pub fn find_address(&self, text: &str) -> Result<u64, Msg> {
        let indexed = text.strip_suffix(']').and_then(|text| text.split_once('['));
        let (name, index) = indexed.unwrap_or((text, "0"));
        let number = |text: &str| edits::address(text, &|_| None);
        let mut arrays = self.program.arrays.iter();
        let array = arrays.find(|array| array.name.eq_ignore_ascii_case(name));
        let (base, count, index) = match array {
            Some(array) => (array.base, array.rows, number(index)?),
            None if name.is_empty() => (0, self.hardware.memory_words, number(index)?),
            None => (0, self.hardware.memory_words, number(text)?),
        };
        if index >= count as u64 {
            return Err(msg!("edits.beyond", text, last = count - 1));
        }
        Ok(base as u64 + index)
    }

    pub fn find(&self, name: &str) -> Result<Place, Msg> {
        let mut scalars = self.program.scalars.iter();
        if let Some(index) = scalars.position(|scalar| scalar.eq_ignore_ascii_case(name)) {
            return Ok(self.scalar(index));
        }
        let Some((pe, part)) = split_pe(name) else {
            return Err(edits::no_such_place(name, "PE3.A, PE3.v[0], PE3[17]"));
        };
        let last = self.hardware.pes() - 1;
        if pe > last {
            return Err(msg!("edits.beyond", text = format!("PE{pe}"), last));
        }
        if part.eq_ignore_ascii_case(MODE) {
            return Ok(Self::mode(pe));
        }
        Ok(match Register::from_name(part) {
            Some(register) => self.register(register, pe),
            None => self.word(self.find_address(part)? as usize, pe),
        })
    }
}

/// Splits `PE3.A` or `PE3[17]` into the PE's number and what it names in that PE.
fn split_pe(name: &str) -> Option<(usize, &str)> {
    let (pe, part) = name.split_at(name.find(['.', '['])?);
    let number = pe.to_ascii_uppercase().strip_prefix("PE")?.parse().ok()?;
    Some((number, part.trim_start_matches('.')))
}
