//! The names of the machine's registers and of its memory: `$t0`, `F2`, `V1[3]`, `VL` and
//! `f64[x+8]`.

use super::registers::hex;
use super::workload::Workload;
use lockstep_lab::edits::{self, Format};
use lockstep_parts::memory::MAX_BYTES;
use lockstep_parts::pokes::Location;
use lockstep_protocol::{Msg, msg};
use lockstep_vector::assembler::{Element, MIPS_NAMES, register_named};
use lockstep_vector::{DATA_START, HI, LO, Precision, STACK_BYTES, STACK_END, Store, Value};

pub type Place = edits::Place<Store>;

const LENGTH: &str = "VL";

/// A label in the data, or an array that was made up.
#[derive(Clone, Copy)]
pub struct Landmark<'a> {
    pub name: &'a str,
    pub address: u32,
    /// What it holds, if the program says.
    pub format: Option<Format>,
}

fn format_of(element: Element) -> Format {
    match element {
        Element::Byte => Format::Unsigned(8),
        Element::Half => Format::Signed(16),
        Element::Word => Format::Signed(32),
        Element::Float => Format::Single,
        Element::Double => Format::Double,
    }
}

pub fn is_stack(address: u32) -> bool {
    (STACK_END - STACK_BYTES..STACK_END).contains(&address)
}

impl Workload {
    pub fn integer(&self, number: u8) -> Place {
        let name = match (self.listing.integers.get(&number), number) {
            (Some(name), _) => name.clone(),
            (None, HI) => "hi".to_owned(),
            (None, LO) => "lo".to_owned(),
            (None, _) => match MIPS_NAMES.get(usize::from(number)) {
                Some(name) => format!("${}", name.to_ascii_lowercase()),
                None => String::new(),
            },
        };
        let location = Location::at(Store::Integers, number.into());
        let place = Place::new(name, location, Format::Signed(32));
        if number == 0 {
            return place.locked(msg!("vector.locked.zero"));
        }
        place
    }

    pub fn float(name: &str, number: u8, precision: Precision) -> Place {
        let format = match precision {
            Precision::Single => Format::Single,
            Precision::Double => Format::Double,
        };
        let location = Location::span(Store::Floats, number.into(), format.bytes() / 4);
        Place::new(name, location, format)
    }

    /// `index` counts through all the strips.
    pub fn element(&self, register: u8, index: u32) -> Place {
        let name = format!("{}[{index}]", self.vector_name(register));
        let location = Location::at(Store::Vector(register), index.into());
        Place::new(name, location, Format::Real)
    }

    pub fn length(&self) -> Place {
        let location = Location::at(Store::Length, 0);
        let place = Place::new(LENGTH, location, Format::UpTo(self.rules.longest));
        if self.program.exercise {
            return place.locked(msg!("vector.locked.length"));
        }
        place
    }

    pub fn memory(&self, address: u32, format: Format) -> Place {
        let inside = self.relative_address(address);
        let name = format!("{}[{}]", format.name(), inside.unwrap_or(hex(address)));
        let location = Location::span(Store::Memory, address.into(), format.bytes());
        Place::new(name, location, format)
    }

    pub fn landmarks(&self) -> impl Iterator<Item = Landmark<'_>> {
        let labels = self.listing.labels.iter().map(|label| Landmark {
            name: &label.name,
            address: label.address,
            format: label.element.map(format_of),
        });
        let arrays = self.listing.arrays.iter().map(|array| Landmark {
            name: &array.name,
            address: array.address,
            format: Some(match array.size {
                8 => Format::Double,
                _ => Format::Signed(32),
            }),
        });
        labels.chain(arrays)
    }

    /// The nearest landmark at or before an address of the static data.
    pub fn landmark_before(&self, address: u32) -> Option<Landmark<'_>> {
        if !self.is_static(address) {
            return None;
        }
        let earlier = self.landmarks().filter(|mark| mark.address <= address);
        earlier.max_by_key(|mark| mark.address)
    }

    /// An address as `x+8`, if a landmark lies before it.
    pub fn relative_address(&self, address: u32) -> Option<String> {
        let landmark = self.landmark_before(address)?;
        // Each expansion of a macro has labels of its own, under the same names.
        if self.label(landmark.name) != Some(landmark.address.into()) {
            return None;
        }
        edits::label_and_offset(landmark.name, (address - landmark.address).into())
    }

    pub fn label(&self, name: &str) -> Option<u64> {
        let landmark = self.landmarks().find(|landmark| landmark.name == name)?;
        Some(landmark.address.into())
    }

    pub fn find(&self, name: &str) -> Result<Place, Msg> {
        if let Some((format, inside)) = edits::typed_address(name) {
            return self.find_memory(format, inside);
        }
        if let Some((vector, index)) = name.strip_suffix(']').and_then(|it| it.split_once('[')) {
            return self.find_element(vector, index);
        }
        match (name.to_ascii_uppercase().as_str(), register_named(name)) {
            ("HI", _) => Ok(self.integer(HI)),
            ("LO", _) => Ok(self.integer(LO)),
            ("PC", _) => Err(msg!("edits.locked.counter", name)),
            (LENGTH, _) => Ok(self.length()),
            (_, Some(Value::Integer(number))) => Ok(self.integer(number)),
            (_, Some(Value::Double(number))) => {
                let precision = match self.listing.floats.get(&number) {
                    Some(named) => named.precision,
                    None if number % 2 == 0 => Precision::Double,
                    None => Precision::Single,
                };
                Ok(Self::float(name, number, precision))
            }
            _ => Err(unknown(name)),
        }
    }

    fn find_element(&self, vector: &str, index: &str) -> Result<Place, Msg> {
        let mut registers = self.listing.vectors.keys();
        let is_named = |&&register: &&u8| self.vector_name(register).eq_ignore_ascii_case(vector);
        let register = *registers.find(is_named).ok_or_else(|| unknown(vector))?;
        let count = if self.program.exercise {
            self.program.elements
        } else {
            self.rules.longest
        };
        match index.trim().parse() {
            Ok(index) if index < count => Ok(self.element(register, index)),
            _ => {
                let text = format!("{vector}[{index}]");
                Err(msg!("edits.beyond", text, last = count - 1))
            }
        }
    }

    /// Whether the heap has reached an address is known only at the step of the edit.
    fn find_memory(&self, format: Format, inside: &str) -> Result<Place, Msg> {
        let address = edits::address(inside, &|name| self.label(name))?;
        let data = u64::from(DATA_START)..u64::from(DATA_START) + MAX_BYTES as u64;
        if !data.contains(&address) && !u32::try_from(address).is_ok_and(is_stack) {
            return Err(msg!("edits.unmapped", address = format!("{address:#x}")));
        }
        Ok(self.memory(address as u32, format))
    }
}

fn unknown(name: &str) -> Msg {
    edits::no_such_place(name, "$t0, $f2, V1[3], i32[0x10010000], f64[x+8]")
}
