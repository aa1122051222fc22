//! Declares constants and arrays, and gives the arrays their first values.

use super::{Compiler, FUNCTIONS, STATEMENTS, Symbol};
use crate::Array;
use lockstep_asm::{Line, Parsed, Place, Token};
use lockstep_protocol::msg;

/// The BSP's memory has 16 usable modules of 512K words.
const MAX_WORDS: usize = 1 << 23;

impl Compiler<'_> {
    pub(super) fn declare(&mut self, name: &Token, symbol: Symbol) -> Parsed<()> {
        let is_reserved = name.is_one_of(&STATEMENTS)
            || name.is_one_of(&FUNCTIONS)
            || lockstep_asm::is_function(&name.word);
        if is_reserved {
            return Err(name.error(msg!("code.reserved")));
        }
        match self.symbols.insert(name.word.clone(), symbol) {
            Some(_) => Err(name.error(msg!("code.twice"))),
            None => Ok(()),
        }
    }

    // CONST name "=" expression
    pub(super) fn constant_declaration(&mut self, line: &mut Line) -> Parsed<()> {
        let name = line.name()?;
        line.expect("=")?;
        let value = line.place().constant(self.read_formula(line)?)?;
        self.declare(&name, Symbol::Constant(value))
    }

    // ARRAY name "(" expression [ "," expression ] ")" [ "=" contents ]
    pub(super) fn array_declaration(&mut self, line: &mut Line) -> Parsed<()> {
        let name = line.name()?;
        line.expect("(")?;
        let rows = self.extent(line)?;
        let columns = line.after_comma(|line| self.extent(line))?;
        line.expect(")")?;
        let previous = self.program.arrays.last();
        let base = previous.map_or(0, |array| array.base + array.words());
        let words = u64::from(rows) * u64::from(columns.unwrap_or(1));
        if u64::from(base) + words > MAX_WORDS as u64 {
            let problem = msg!("bsp.error.memory", limit = MAX_WORDS);
            return Err(name.place.fault("limit", problem));
        }
        let array = Array {
            name: name.text.to_owned(),
            base,
            rows,
            columns,
        };
        if line.eat("=") {
            self.contents(&array, line)?;
        }
        self.declare(&name, Symbol::Array(self.program.arrays.len()))?;
        self.program.arrays.push(array);
        Ok(())
    }

    fn extent(&self, line: &mut Line) -> Parsed<u32> {
        let size = line.place().size(self.read_formula(line)?, MAX_WORDS)?;
        Ok(size as u32)
    }

    // contents = INPUT | expression in I and J
    fn contents(&mut self, array: &Array, line: &mut Line) -> Parsed<()> {
        let place = line.place();
        if !line.eat("INPUT") {
            let expression = line.expression()?;
            let formula = expression.function_of(&["I", "J"], &|name| self.resolve(name))?;
            return self.fill(array, place, |row, column| {
                formula.value(&[row.into(), column.into()])
            });
        }
        let words = array.words() as usize;
        let unread = &self.input[self.taken..];
        if unread.len() < words {
            let problem = msg!("bsp.error.input", words, left = unread.len());
            return Err(place.fault("bad-value", problem));
        }
        self.taken += words;
        // People write a matrix row by row, whichever way it is stored.
        let width = array.columns.unwrap_or(1);
        self.fill(array, place, |row, column| {
            unread[(row * width + column) as usize]
        })
    }

    /// Stores the value of each row and column. As in Fortran, a matrix lies column by column.
    fn fill(
        &mut self,
        array: &Array,
        place: Place,
        value_at: impl Fn(u32, u32) -> f64,
    ) -> Parsed<()> {
        for column in 0..array.columns.unwrap_or(1) {
            for row in 0..array.rows {
                let index = column * array.rows + row;
                let value = value_at(row, column);
                if !value.is_finite() {
                    return Err(place.fault("arithmetic", msg!("bsp.fault.undefined", index)));
                }
                self.memory.row_mut((array.base + index) as usize)[0] = value;
            }
        }
        Ok(())
    }
}
