//! What a statement computes, and which word each element needs. As in Fortran, the right side is
//! read before any of the left is stored.

use super::{FaultKind, Hardware, Program, Section, Subscript, Term};
use lockstep_parts::formula::{Formula, Operator, index_below, is_whole};
use lockstep_parts::memory::Memory;

/// The words that one statement may fetch, which bounds the memory that it takes to simulate.
pub const MAX_STATEMENT_WORDS: usize = 1 << 24;

/// The address that each element needs, if it needs one.
pub type Addresses = Vec<Option<u32>>;

/// An assignment that has been worked out, and has yet to be timed and stored.
pub struct Plan {
    pub statement: usize,
    /// The array that it stores into.
    pub array: usize,
    /// A list of addresses for each operand. A list of one is broadcast.
    pub fetches: Vec<Addresses>,
    pub targets: Vec<u32>,
    pub results: Vec<f64>,
    /// The operations that each element takes.
    pub flops: u32,
    /// The clocks for which a group keeps the AEs busy.
    pub clocks: u32,
}

impl Plan {
    pub fn bytes(&self) -> usize {
        let result = size_of::<u32>() + size_of::<f64>();
        let operands = size_of::<Option<u32>>() * self.fetches.len();
        self.results.len() * (result + operands)
    }
}

/// The value of a term, with the fetches and the arithmetic that it takes.
#[derive(Default)]
struct Vector {
    values: Vec<f64>,
    /// Whether it is one value that stands for any length.
    scalar: bool,
    fetches: Vec<Addresses>,
    flops: u32,
    clocks: u32,
}

impl Vector {
    fn compressed(self, mask: &[f64]) -> Result<Self, FaultKind> {
        if self.values.len() != mask.len() {
            return Err(FaultKind::Lengths {
                one: self.values.len(),
                other: mask.len(),
            });
        }
        let kept = (0..mask.len()).filter(|&index| mask[index] != 0.0);
        let sources: Vec<_> = kept.map(Some).collect();
        Ok(self.rearranged(&sources))
    }

    fn expanded(self, mask: &[f64]) -> Result<Self, FaultKind> {
        let mut sources = Vec::with_capacity(mask.len());
        let mut taken = 0;
        for &bit in mask {
            if bit == 0.0 {
                sources.push(None);
            } else {
                sources.push(Some(taken));
                taken += 1;
            }
        }
        if taken > self.values.len() && !self.scalar {
            return Err(FaultKind::Lengths {
                one: self.values.len(),
                other: taken,
            });
        }
        Ok(self.rearranged(&sources))
    }

    fn exchanged(self, distance: f64) -> Result<Self, FaultKind> {
        let length = self.values.len();
        let partner_of = |index: usize| {
            let partner = index ^ index_below(distance, length)?;
            (partner < length).then_some(partner)
        };
        let sources: Vec<_> = (0..length).map(partner_of).collect();
        if sources.contains(&None) {
            return Err(FaultKind::Exchange { distance, length });
        }
        Ok(self.rearranged(&sources))
    }

    /// The alignment network's work: element i becomes the element that `sources[i]` names, or
    /// zero.
    fn rearranged(self, sources: &[Option<usize>]) -> Self {
        let values = sources
            .iter()
            .map(|source| source.map_or(0.0, |index| spread(&self.values, index)))
            .collect();
        let pick = |addresses: &Addresses| {
            sources
                .iter()
                .map(|source| spread(addresses, (*source)?))
                .collect()
        };
        Self {
            values,
            scalar: false,
            fetches: self.fetches.iter().map(pick).collect(),
            ..self
        }
    }
}

/// The entry at `index`, where a list of one stands for any length.
pub fn spread<T: Copy>(list: &[T], index: usize) -> T {
    list[if list.len() == 1 { 0 } else { index }]
}

pub struct Evaluator<'a> {
    pub hardware: Hardware,
    pub program: &'a Program,
    pub memory: &'a Memory,
    pub variables: &'a [f64],
    pub words_read: &'a mut u64,
}

impl Evaluator<'_> {
    pub fn plan(
        &mut self,
        statement: usize,
        target: &Section,
        value: &Term,
    ) -> Result<Plan, FaultKind> {
        let mut targets = self.addresses(target)?;
        let vector = self.finite(value)?;
        *self.words_read += targets.len() as u64;
        let length = if vector.scalar {
            targets.len()
        } else {
            vector.values.len()
        };
        // A compressed vector fills only the start of its target.
        let may_fall_short = matches!(value, Term::Compress(_));
        if length > targets.len() || (length < targets.len() && !may_fall_short) {
            return Err(FaultKind::Lengths {
                one: targets.len(),
                other: length,
            });
        }
        targets.truncate(length);
        let results = (0..length)
            .map(|index| spread(&vector.values, index))
            .collect();
        Ok(Plan {
            statement,
            array: target.array(),
            fetches: vector.fetches,
            targets,
            results,
            flops: vector.flops,
            clocks: vector.clocks,
        })
    }
    pub fn values(&mut self, term: &Term) -> Result<Vec<f64>, FaultKind> {
        Ok(self.finite(term)?.values)
    }

    /// Evaluates a term, all of whose elements must be finite.
    fn finite(&mut self, term: &Term) -> Result<Vector, FaultKind> {
        let vector = self.evaluate(term)?;
        match vector.values.iter().position(|value| !value.is_finite()) {
            Some(index) => Err(FaultKind::Undefined(index)),
            None => Ok(vector),
        }
    }

    fn evaluate(&mut self, term: &Term) -> Result<Vector, FaultKind> {
        match term {
            Term::Scalar(formula) => Ok(Vector {
                values: vec![formula.value(self.variables)],
                scalar: true,
                ..Vector::default()
            }),
            Term::Section(section) => self.fetch(section),
            Term::Apply(operator, operands) => {
                let a = self.evaluate(&operands[0])?;
                let b = self.evaluate(&operands[1])?;
                self.combine(*operator, a, b)
            }
            Term::Compress(operands) => {
                let vector = self.evaluate(&operands[0])?;
                vector.compressed(&self.values(&operands[1])?)
            }
            Term::Expand(operands) => {
                let vector = self.evaluate(&operands[0])?;
                vector.expanded(&self.values(&operands[1])?)
            }
            Term::Exchange(operand, distance) => {
                let vector = self.evaluate(operand)?;
                vector.exchanged(distance.value(self.variables))
            }
        }
    }

    fn fetch(&mut self, section: &Section) -> Result<Vector, FaultKind> {
        let addresses = self.addresses(section)?;
        *self.words_read += addresses.len() as u64;
        let word = |&address: &u32| self.memory.row(address as usize)[0];
        let scalar = matches!(
            section,
            Section::Part {
                rows: Subscript::One(_),
                columns: Subscript::One(_),
                ..
            }
        );
        Ok(Vector {
            values: addresses.iter().map(word).collect(),
            scalar,
            fetches: vec![addresses.into_iter().map(Some).collect()],
            ..Vector::default()
        })
    }

    fn combine(&self, operator: Operator, mut a: Vector, b: Vector) -> Result<Vector, FaultKind> {
        let length = if a.scalar {
            b.values.len()
        } else {
            a.values.len()
        };
        if !b.scalar && b.values.len() != length {
            return Err(FaultKind::Lengths {
                one: length,
                other: b.values.len(),
            });
        }
        if (a.fetches.len() + b.fetches.len()) * length > MAX_STATEMENT_WORDS {
            return Err(FaultKind::TooWide);
        }
        let (flops, clocks) = match operator {
            // A sign is changed on the way through.
            Operator::Negate | Operator::Abs => (0, 0),
            Operator::Divide
            | Operator::Quotient
            | Operator::Modulo
            | Operator::Power
            | Operator::Sqrt => (1, self.hardware.divide_clocks),
            _ => (1, self.hardware.operation_clocks),
        };
        let values = (0..length)
            .map(|index| operator.apply(spread(&a.values, index), spread(&b.values, index)))
            .collect();
        // An operand that is named twice is fetched once.
        for fetch in b.fetches {
            if !a.fetches.contains(&fetch) {
                a.fetches.push(fetch);
            }
        }
        Ok(Vector {
            values,
            scalar: a.scalar && b.scalar,
            fetches: a.fetches,
            flops: a.flops + b.flops + flops,
            clocks: a.clocks + b.clocks + clocks,
        })
    }

    /// The addresses of a section's elements, column by column.
    fn addresses(&self, section: &Section) -> Result<Vec<u32>, FaultKind> {
        let array = &self.program.arrays[section.array()];
        let width = array.columns.unwrap_or(1);
        let address = |row: u32, column: u32| array.base + column * array.rows + row;
        Ok(match section {
            Section::Part {
                array: index,
                rows,
                columns,
            } => {
                let rows = self.indices(*index, rows, array.rows)?;
                let columns = self.indices(*index, columns, width)?;
                let mut addresses = Vec::with_capacity(rows.len() * columns.len());
                for column in columns {
                    addresses.extend(rows.iter().map(|&row| address(row, column)));
                }
                addresses
            }
            Section::Diagonal { anti, .. } => {
                let column = |row: u32| if *anti { width - 1 - row } else { row };
                let rows = 0..array.rows.min(width);
                rows.map(|row| address(row, column(row))).collect()
            }
        })
    }
    /// The indices that a subscript names, along a dimension of this length.
    fn indices(
        &self,
        array: usize,
        subscript: &Subscript,
        length: u32,
    ) -> Result<Vec<u32>, FaultKind> {
        let checked = |index: f64| match index_below(index, length as usize) {
            Some(index) => Ok(index as u32),
            None => Err(FaultKind::Subscript {
                array,
                index,
                length,
            }),
        };
        match subscript {
            Subscript::One(index) => Ok(vec![checked(self.scalar(index)?)?]),
            Subscript::Range([first, last, stride]) => {
                let mut index = self.scalar(first)?;
                let last = self.scalar(last)?;
                let stride = self.scalar(stride)?;
                if stride == 0.0 || !is_whole(stride) {
                    return Err(FaultKind::Stride(stride));
                }
                let mut indices = Vec::new();
                while (last - index) * stride >= 0.0 {
                    indices.push(checked(index)?);
                    index += stride;
                }
                Ok(indices)
            }
        }
    }

    fn scalar(&self, formula: &Formula) -> Result<f64, FaultKind> {
        let value = formula.value(self.variables);
        if !value.is_finite() {
            return Err(FaultKind::Undefined(0));
        }
        Ok(value)
    }
}
