//! Entries and sums, written as on paper.

use lockstep_protocol::schematics::systolic::subscripted;
use lockstep_protocol::{Arg, Msg, number};
use lockstep_systolic::{Index, Product, Rows, Sum};
use lockstep_typed::{Entry, Matrix};

/// A longer sum is cut short where it is only glanced at.
const MOST_TERMS: usize = 8;

pub struct Algebra {
    inputs: [Vec<Vec<Entry>>; 2],
    pub has_symbols: bool,
}

impl Algebra {
    pub fn new(inputs: [Matrix; 2]) -> Self {
        let (mut inputs, mut has_symbols) = (inputs.map(|input| input.rows), false);
        for entry in inputs
            .iter_mut()
            .flatten()
            .flatten()
            .filter(|entry| !entry.symbol.is_empty())
        {
            (entry.symbol, has_symbols) = (subscripted(&entry.symbol), true);
        }
        Self {
            inputs,
            has_symbols,
        }
    }

    /// What the cells multiply. A symbol counts as its sign: its sum is written from the products alone.
    pub fn values(&self, input: usize) -> Rows {
        self.inputs[input]
            .iter()
            .map(|row| row.iter().map(|entry| entry.factor).collect())
            .collect()
    }

    fn entry(&self, input: usize, [row, column]: Index) -> &Entry {
        &self.inputs[input][usize::from(row)][usize::from(column)]
    }

    pub fn factor(&self, input: usize, index: Index) -> String {
        let Entry { factor, symbol } = self.entry(input, index);
        monomial(*factor, symbol)
    }

    pub fn factors(&self) -> impl Iterator<Item = String> {
        self.inputs
            .iter()
            .flatten()
            .flatten()
            .map(|entry| monomial(entry.factor, &entry.symbol))
    }

    /// `2 × (−3)`
    pub fn product(&self, product: Product) -> String {
        let factor = |input| match self.factor(input, product[input]) {
            negative if negative.starts_with('−') => format!("({negative})"),
            text => text,
        };
        [factor(0), factor(1)].join(" × ")
    }

    /// `["14"]`, or `["a₁₁x₁", "− 2x₂", "+ 5"]`. Plain numbers are added up, and like terms are not.
    pub fn terms(&self, sum: &Sum) -> Vec<String> {
        if !self.has_symbols {
            return vec![number::data(sum.value)];
        }
        let (mut terms, mut constant) = (Vec::new(), 0.0);
        for [left, right] in sum.products() {
            let (left, right) = (self.entry(0, left), self.entry(1, right));
            match [&*left.symbol, &*right.symbol].concat() {
                symbols if symbols.is_empty() => constant += left.factor * right.factor,
                symbols => push_term(&mut terms, left.factor * right.factor, &symbols),
            }
        }
        push_term(&mut terms, constant, "");
        if terms.is_empty() {
            vec!["0".to_owned()]
        } else {
            terms
        }
    }

    pub fn brief(&self, sum: &Sum) -> String {
        shortened(self.terms(sum), "+ …").join(" ")
    }

    /// For a table, where a number stays one.
    pub fn arg(&self, sum: &Sum) -> Arg {
        if self.has_symbols {
            self.brief(sum).into()
        } else {
            Msg::datum(sum.value).into()
        }
    }

    /// `1 × 1 + 2 × 2 = 5`
    pub fn working(&self, sum: &Sum) -> String {
        if self.has_symbols || sum.terms == 0 {
            return self.brief(sum);
        }
        let products = sum
            .products()
            .into_iter()
            .map(|product| self.product(product))
            .collect();
        [shortened(products, "…").join(" + "), self.brief(sum)].join(" = ")
    }
}

fn monomial(factor: f64, symbols: &str) -> String {
    match (factor, symbols.is_empty()) {
        (1.0, false) => symbols.to_owned(),
        (-1.0, false) => ["−", symbols].concat(),
        _ => number::data(factor) + symbols,
    }
}

fn push_term(terms: &mut Vec<String>, factor: f64, symbols: &str) {
    match factor {
        0.0 => {}
        _ if terms.is_empty() => terms.push(monomial(factor, symbols)),
        _ => terms.push(
            [
                if factor < 0.0 { "− " } else { "+ " },
                &monomial(factor.abs(), symbols),
            ]
            .concat(),
        ),
    }
}

/// The first two and the last, if there are too many.
pub fn shortened(mut terms: Vec<String>, gap: &str) -> Vec<String> {
    if terms.len() > MOST_TERMS {
        terms.drain(3..terms.len() - 1);
        terms[2] = gap.to_owned();
    }
    terms
}
