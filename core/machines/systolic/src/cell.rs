//! What a cell works on, and the one thing that it does.

use std::rc::Rc;

/// The row and the column of an entry, from 0. A vector is one column.
pub type Index = [u16; 2];

/// An entry of an input, which remembers where it came from.
#[derive(Clone, Copy)]
pub struct Datum {
    pub index: Index,
    pub value: f64,
}

/// The two entries that met in a cell.
pub type Product = [Index; 2];

/// One term of a sum, in a linked list. Sums share their earlier terms with their clones, so a
/// checkpoint copies none.
struct Term {
    product: Product,
    earlier: Option<Rc<Term>>,
}

/// An entry of the result in the making.
#[derive(Clone, Default)]
pub struct Sum {
    pub index: Index,
    pub value: f64,
    /// Its value without the last term.
    pub before: f64,
    pub terms: u16,
    first: Product,
    last: Option<Rc<Term>>,
}

impl Sum {
    pub(super) fn zero(index: Index) -> Self {
        Self {
            index,
            ..Self::default()
        }
    }

    /// z ← z + x·y
    pub(super) fn multiply_add(&mut self, x: &Datum, y: &Datum) {
        let total = self.value + x.value * y.value;
        let product = [x.index, y.index];
        // On paper, 0.1 + 0.2 − 0.3 leaves nothing.
        let is_rounding_error = total.abs() < (self.value.abs() * 1e-13).min(0.5);
        self.before = self.value;
        self.value = if is_rounding_error { 0.0 } else { total };
        if self.terms == 0 {
            self.first = product;
        }
        self.terms += 1;
        self.last = Some(Rc::new(Term {
            product,
            earlier: self.last.take(),
        }));
    }

    /// The terms, in the order in which they were added.
    pub fn products(&self) -> Vec<Product> {
        let terms = std::iter::successors(self.last.as_deref(), |term| term.earlier.as_deref());
        let mut products: Vec<Product> = terms.map(|term| term.product).collect();
        products.reverse();
        products
    }

    pub fn first_and_last(&self) -> Option<[Product; 2]> {
        self.last.as_ref().map(|last| [self.first, last.product])
    }
}
