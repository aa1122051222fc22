//! What a statement computes, and which word each element needs. As in Fortran, the right side is read
//! before any of the left is stored.

use super::{Fault, Hardware, Program, Section, Subscript, Term};
use lockstep_parts::formula::{Formula, Operator, index_below, is_whole};
use lockstep_parts::memory::Memory;

/// The words that one statement may fetch, which bounds the memory that it takes to simulate.
pub const MAX_STATEMENT_WORDS: usize = 1 << 24;

/// The address that each element needs, if it needs one.
pub type Addresses = Vec<Option<u32>>;

pub struct Plan {
    pub statement: usize,
    pub array: usize,
    /// One list for each operand. A list of one is broadcast.
    pub fetches: Vec<Addresses>,
    pub targets: Vec<u32>,
    pub results: Vec<f64>,
    /// For each element.
    pub flops: u32,
    pub clocks: u32,
}

impl Plan {
    pub fn bytes(&self) -> usize {
        self.results.len() * (12 + 8 * self.fetches.len())
    }
}

#[derive(Default)]
struct Vector {
    values: Vec<f64>,
    /// One value that stands for any length.
    scalar: bool,
    fetches: Vec<Addresses>,
    flops: u32,
    clocks: u32,
}

impl Vector {
    /// The alignment network's work: element i becomes the element that `sources[i]` names, or zero.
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
    ) -> Result<Plan, Fault> {
        let (mut targets, vector) = (self.addresses(target)?, self.finite(value)?);
        *self.words_read += targets.len() as u64;
        let length = if vector.scalar {
            targets.len()
        } else {
            vector.values.len()
        };
        // A compressed vector fills only the start of its target.
        if length > targets.len() || (length < targets.len() && !matches!(value, Term::Compress(_)))
        {
            return Err(Fault::Lengths(targets.len(), length));
        }
        targets.truncate(length);
        let results = (0..length)
            .map(|index| spread(&vector.values, index))
            .collect();
        let Vector {
            fetches,
            flops,
            clocks,
            ..
        } = vector;
        Ok(Plan {
            statement,
            array: target.array(),
            fetches,
            targets,
            results,
            flops,
            clocks,
        })
    }

    pub fn values(&mut self, term: &Term) -> Result<Vec<f64>, Fault> {
        Ok(self.finite(term)?.values)
    }

    fn finite(&mut self, term: &Term) -> Result<Vector, Fault> {
        let vector = self.evaluate(term)?;
        vector
            .values
            .iter()
            .position(|value| !value.is_finite())
            .map_or(Ok(vector), |index| Err(Fault::Undefined(index)))
    }

    fn evaluate(&mut self, term: &Term) -> Result<Vector, Fault> {
        match term {
            Term::Scalar(formula) => Ok(Vector {
                values: vec![formula.value(self.variables)],
                scalar: true,
                ..Vector::default()
            }),
            Term::Section(section) => {
                let addresses = self.addresses(section)?;
                *self.words_read += addresses.len() as u64;
                Ok(Vector {
                    values: addresses
                        .iter()
                        .map(|&address| self.memory.row(address as usize)[0])
                        .collect(),
                    scalar: matches!(
                        section,
                        Section::Part {
                            rows: Subscript::One(_),
                            columns: Subscript::One(_),
                            ..
                        }
                    ),
                    fetches: vec![addresses.into_iter().map(Some).collect()],
                    ..Vector::default()
                })
            }
            Term::Apply(operator, operands) => {
                let (a, b) = (self.evaluate(&operands[0])?, self.evaluate(&operands[1])?);
                self.combine(*operator, a, b)
            }
            Term::Compress(operands) => {
                let (vector, mask) = (self.evaluate(&operands[0])?, self.values(&operands[1])?);
                if vector.values.len() != mask.len() {
                    return Err(Fault::Lengths(vector.values.len(), mask.len()));
                }
                Ok(vector.rearranged(
                    &(0..mask.len())
                        .filter(|&index| mask[index] != 0.0)
                        .map(Some)
                        .collect::<Vec<_>>(),
                ))
            }
            Term::Expand(operands) => {
                let (vector, mask) = (self.evaluate(&operands[0])?, self.values(&operands[1])?);
                let mut taken = 0..;
                let sources: Vec<_> = mask
                    .iter()
                    .map(|&bit| if bit == 0.0 { None } else { taken.next() })
                    .collect();
                if taken.start > vector.values.len() && !vector.scalar {
                    return Err(Fault::Lengths(vector.values.len(), taken.start));
                }
                Ok(vector.rearranged(&sources))
            }
            Term::Exchange(operand, distance) => {
                let (vector, distance) = (self.evaluate(operand)?, distance.value(self.variables));
                let length = vector.values.len();
                let partner = |index: usize| {
                    Some(index ^ index_below(distance, length)?).filter(|&partner| partner < length)
                };
                let sources: Vec<_> = (0..length).map(partner).collect();
                if sources.contains(&None) {
                    Err(Fault::Exchange(distance, length))
                } else {
                    Ok(vector.rearranged(&sources))
                }
            }
        }
    }

    fn combine(&self, operator: Operator, mut a: Vector, b: Vector) -> Result<Vector, Fault> {
        let length = if a.scalar {
            b.values.len()
        } else {
            a.values.len()
        };
        if !b.scalar && b.values.len() != length {
            return Err(Fault::Lengths(length, b.values.len()));
        } else if (a.fetches.len() + b.fetches.len()) * length > MAX_STATEMENT_WORDS {
            return Err(Fault::TooWide);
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

    fn addresses(&self, section: &Section) -> Result<Vec<u32>, Fault> {
        let array = &self.program.arrays[section.array()];
        let width = array.columns.unwrap_or(1);
        let address = |row: u32, column: u32| array.base + column * array.rows + row;
        Ok(match section {
            Section::Part {
                array: index,
                rows,
                columns,
            } => {
                let (rows, columns) = (
                    self.indices(*index, rows, array.rows)?,
                    self.indices(*index, columns, width)?,
                );
                columns
                    .iter()
                    .flat_map(|&column| rows.iter().map(move |&row| address(row, column)))
                    .collect()
            }
            Section::Diagonal { anti, .. } => (0..array.rows.min(width))
                .map(|row| address(row, if *anti { width - 1 - row } else { row }))
                .collect(),
        })
    }

    fn indices(&self, array: usize, subscript: &Subscript, length: u32) -> Result<Vec<u32>, Fault> {
        let value = |formula: &Formula| {
            Some(formula.value(self.variables))
                .filter(|value| value.is_finite())
                .ok_or(Fault::Undefined(0))
        };
        let checked = |index: f64| {
            index_below(index, length as usize)
                .map(|index| index as u32)
                .ok_or(Fault::Subscript {
                    array,
                    index,
                    length,
                })
        };
        match subscript {
            Subscript::One(index) => Ok(vec![checked(value(index)?)?]),
            Subscript::Range([first, last, stride]) => {
                let (first, last, stride) = (value(first)?, value(last)?, value(stride)?);
                if stride == 0.0 || !is_whole(stride) {
                    return Err(Fault::Stride(stride));
                }
                let indices = std::iter::successors(Some(first), |index| Some(index + stride));
                indices
                    .take_while(|index| (last - index) * stride >= 0.0)
                    .map(checked)
                    .collect()
            }
        }
    }
}
