//! The names of the processor's registers and of its memory: `rax`, `ah`, `ZF`, `xmm0.u8[3]` and
//! `i32[table+4]`.

use lockstep_lab::edits::{self, Format};
use lockstep_parts::pokes::Location;
use lockstep_protocol::{Msg, msg};
use lockstep_x86::program::{Datum, Program};
use lockstep_x86::registers::{self, MM, Register};
use lockstep_x86::{Protection, Store};

pub type Place = edits::Place<Store>;

/// The flags, with their bits in EFLAGS.
pub const FLAGS: [(&str, u64); 5] = [("CF", 0), ("ZF", 6), ("SF", 7), ("OF", 11), ("PF", 2)];

pub fn general(program: &Program, number: u8) -> Place {
    let bytes = if program.long { 8 } else { 4 };
    part_of_general(&registers::name(number, program.long), number, 0, bytes)
}

fn part_of_general(name: &str, number: u8, first: u64, bytes: u32) -> Place {
    let location = Location::span(Store::General(number), first, bytes);
    Place::new(name, location, Format::Signed(8 * bytes))
}

pub fn flag((name, bit): (&str, u64)) -> Place {
    Place::new(name, Location::at(Store::Flags, bit), Format::UpTo(1))
}

/// A lane of the vector register that has this name and this slot.
pub fn lane(register: &str, slot: u8, format: Format, index: u32) -> Place {
    let name = format!("{register}.{}[{index}]", format.name());
    let first = u64::from(index * format.bytes());
    let location = Location::span(Store::Vector(slot), first, format.bytes());
    Place::new(name, location, format)
}

pub fn datum_at(program: &Program, address: u64) -> Option<&Datum> {
    let mut data = program.data.iter();
    data.find(|datum| datum.addresses.contains(&address))
}

pub fn label(program: &Program, name: &str) -> Option<u64> {
    let datum = program.data.iter().find(|datum| datum.name == name)?;
    Some(datum.addresses.start)
}

/// An address as `table+4`, if the name of its datum leads back there.
fn relative_address(program: &Program, address: u64) -> Option<String> {
    let datum = datum_at(program, address)?;
    if label(program, &datum.name) != Some(datum.addresses.start) {
        return None;
    }
    edits::label_and_offset(&datum.name, address - datum.addresses.start)
}

pub fn memory(program: &Program, address: u64, format: Format) -> Result<Place, Msg> {
    let absolute = format!("{address:#x}");
    let protection = program.protection(address, format.bytes());
    if protection == Protection::Unmapped {
        return Err(msg!("edits.unmapped", address = absolute));
    }
    let inside = relative_address(program, address).unwrap_or(absolute);
    let location = Location::span(Store::Memory, address, format.bytes());
    let place = Place::new(format!("{}[{inside}]", format.name()), location, format);
    if protection == Protection::ReadOnly {
        return Ok(place.locked(msg!("x86.locked.constant")));
    }
    Ok(place)
}

pub fn find(program: &Program, name: &str) -> Result<Place, Msg> {
    if let Some((format, inside)) = edits::typed_address(name) {
        let address = edits::address(inside, &|name| label(program, name))?;
        return memory(program, address, format);
    }
    let mut flags = FLAGS.into_iter();
    if let Some(found) = flags.find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return Ok(flag(found));
    }
    let unknown = || edits::no_such_place(name, "eax, ZF, xmm0.u8[3], i32[table+4]");
    let (register_name, lane_name) = name.split_once('.').unwrap_or((name, ""));
    let register = Register::named(register_name).ok_or_else(unknown)?;
    let slot = match register {
        Register::Rip => return Err(msg!("edits.locked.counter", name)),
        _ if register.needs_64_bits() && !program.long => {
            return Err(msg!("x86.needs-64-bits", name = register_name));
        }
        Register::General { .. } | Register::High(_) if !lane_name.is_empty() => {
            return Err(unknown());
        }
        Register::General { number, bytes } => {
            return Ok(part_of_general(name, number, 0, bytes.into()));
        }
        Register::High(number) => return Ok(part_of_general(name, number, 1, 1)),
        Register::Mm(number) => MM + number,
        Register::Xmm(number) | Register::Ymm(number) => number,
    };
    let (format, index) = edits::typed_address(lane_name).ok_or_else(unknown)?;
    let count = register.bytes() / format.bytes();
    match index.trim().parse() {
        Ok(index) if index < count => Ok(lane(register_name, slot, format, index)),
        _ => Err(msg!("edits.beyond", text = name, last = count - 1)),
    }
}
