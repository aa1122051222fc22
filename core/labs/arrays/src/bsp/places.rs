//! The names of the machine's words and loop variables: `A(3)`, `M(1,2)` and `K`.

use lockstep_bsp::{Array, Program, Store};
use lockstep_lab::edits::{self, Format};
use lockstep_parts::pokes::Location;
use lockstep_protocol::{Msg, msg};

pub type Place = edits::Place<Store>;

/// How many words the program's arrays take. They lie end to end, from address 0.
pub fn words(program: &Program) -> u32 {
    let last = program.arrays.last();
    last.map_or(0, |array| array.base + array.words())
}

pub fn array_at(program: &Program, address: u32) -> Option<&Array> {
    let mut arrays = program.arrays.iter();
    arrays.find(|array| (array.base..array.base + array.words()).contains(&address))
}

/// The subscripts of the element at an address, such as `3` or `1,2`.
pub fn subscripts(array: &Array, address: u32) -> String {
    let index = address - array.base;
    match array.columns {
        Some(_) => format!("{},{}", index % array.rows, index / array.rows),
        None => index.to_string(),
    }
}

pub fn word(array: &Array, address: u32) -> Place {
    let name = format!("{}({})", array.name, subscripts(array, address));
    let location = Location::at(Store::Memory, address.into());
    Place::new(name, location, Format::Real)
}

pub fn variable(program: &Program, index: usize) -> Place {
    let location = Location::at(Store::Variables, index as u64);
    Place::new(&program.variables[index], location, Format::Real)
}

/// Reads an address that is written as `17`, `A`, `A(3)` or `M(1,2)`.
pub fn find_address(program: &Program, text: &str) -> Result<u64, Msg> {
    let index_below = |index: &str, count: u32| {
        let index = edits::address(index, &|_| None)?;
        if index >= count.into() {
            return Err(msg!("edits.beyond", text, last = count.saturating_sub(1)));
        }
        Ok(index)
    };
    let subscripted = text.strip_suffix(')').and_then(|text| text.split_once('('));
    let (name, subscripts) = subscripted.unwrap_or((text, "0"));
    let mut arrays = program.arrays.iter();
    let Some(array) = arrays.find(|array| array.name.eq_ignore_ascii_case(name.trim())) else {
        return index_below(text, words(program));
    };
    let (row, column) = subscripts.split_once(',').unwrap_or((subscripts, "0"));
    let row = index_below(row, array.rows)?;
    let column = index_below(column, array.columns.unwrap_or(1))?;
    Ok(u64::from(array.base) + column * u64::from(array.rows) + row)
}

pub fn find(program: &Program, name: &str) -> Result<Place, Msg> {
    let mut variables = program.variables.iter();
    if let Some(index) = variables.position(|known| known.eq_ignore_ascii_case(name)) {
        return Ok(variable(program, index));
    }
    let unknown = || edits::no_such_place(name, "A(3), M(1,2)");
    if !name.ends_with(')') {
        return Err(unknown());
    }
    let address = find_address(program, name)? as u32;
    let array = array_at(program, address).ok_or_else(unknown)?;
    Ok(word(array, address))
}
