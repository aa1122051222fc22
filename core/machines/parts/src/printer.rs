//! What a program has printed.

use std::rc::Rc;

/// The most values that a program may print, which is at least 4 MB of text.
pub const MAX_VALUES: usize = 1 << 21;

/// Lines of numbers. Clones share them until one of the clones prints.
#[derive(Clone, Default)]
pub struct Printer(Rc<Printed>);

#[derive(Clone, Default)]
struct Printed {
    values: Vec<f64>,
    line_ends: Vec<u32>,
}

impl Printer {
    /// Returns false, and prints nothing, if the line would pass the limit.
    pub fn print_line(&mut self, values: &[f64]) -> bool {
        let has_room = self.0.values.len() + values.len().max(1) <= MAX_VALUES;
        if !has_room || self.0.line_ends.len() >= MAX_VALUES {
            return false;
        }
        let printed = Rc::make_mut(&mut self.0);
        printed.values.extend(values);
        printed.line_ends.push(printed.values.len() as u32);
        true
    }

    pub fn values(&self) -> &[f64] {
        &self.0.values
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &[f64]> {
        let Printed { values, line_ends } = &*self.0;
        (0..line_ends.len()).map(|line| {
            let start = if line == 0 { 0 } else { line_ends[line - 1] };
            &values[start as usize..line_ends[line] as usize]
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0.values) + size_of_val(&*self.0.line_ends)
    }
}
