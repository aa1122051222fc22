//! What a program has printed.

use std::rc::Rc;

/// About 4 MB of text, at the least.
pub const MAX_VALUES: usize = 1 << 21;

/// Clones share their values until one of them prints.
#[derive(Clone, Default)]
pub struct Printer(Rc<Printed>);

#[derive(Clone, Default)]
struct Printed {
    values: Vec<f64>,
    line_ends: Vec<u32>,
}

impl Printer {
    /// False, with nothing printed, if that would pass the limit.
    pub fn print_line(&mut self, values: &[f64]) -> bool {
        let fits = self.0.values.len() + values.len().max(1) <= MAX_VALUES
            && self.0.line_ends.len() < MAX_VALUES;
        if fits {
            let printed = Rc::make_mut(&mut self.0);
            printed.values.extend(values);
            printed.line_ends.push(printed.values.len() as u32);
        }
        fits
    }

    pub fn values(&self) -> &[f64] {
        &self.0.values
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &[f64]> {
        let end = |line: usize| self.0.line_ends[line] as usize;
        (0..self.0.line_ends.len())
            .map(move |line| &self.0.values[line.checked_sub(1).map_or(0, end)..end(line)])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0.values) + size_of_val(&*self.0.line_ends)
    }
}
