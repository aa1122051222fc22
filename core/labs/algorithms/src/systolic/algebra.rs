//! Entries and sums, written as on paper.

use lockstep_protocol::systolic::subscripted;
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
        let mut inputs = inputs.map(|input| input.rows);
        let mut has_symbols = false;
        for entry in inputs.iter_mut().flatten().flatten() {
            if !entry.symbol.is_empty() {
                entry.symbol = subscripted(&entry.symbol);
                has_symbols = true;
            }
        }
        Self {
            inputs,
            has_symbols,
        }
    }

    /// The numbers that the cells multiply. A symbol counts as its sign, since a sum with symbols
    /// is written from its products alone.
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

    /// Every entry of both inputs, as text.
    pub fn factors(&self) -> impl Iterator<Item = String> {
        self.inputs
            .iter()
            .flatten()
            .flatten()
            .map(|entry| monomial(entry.factor, &entry.symbol))
    }

    /// A product as `2 × (−3)`.
    pub fn product(&self, product: Product) -> String {
        let factors = [0, 1].map(|input| {
            let text = self.factor(input, product[input]);
            if text.starts_with('−') {
                format!("({text})")
            } else {
                text
            }
        });
        factors.join(" × ")
    }

    /// A sum as `["14"]`, or as `["a₁₁x₁", "− 2x₂", "+ 5"]`. Plain numbers are added up, and like
    /// terms are not.
    pub fn terms(&self, sum: &Sum) -> Vec<String> {
        if !self.has_symbols {
            return vec![number::data(sum.value)];
        }
        let mut terms = Vec::new();
        let mut constant = 0.0;
        for [left, right] in sum.products() {
            let left = self.entry(0, left);
            let right = self.entry(1, right);
            let factor = left.factor * right.factor;
            let symbols = left.symbol.clone() + &right.symbol;
            if symbols.is_empty() {
                constant += factor;
            } else {
                push_term(&mut terms, factor, &symbols);
            }
        }
        push_term(&mut terms, constant, "");
        if terms.is_empty() {
            terms.push("0".to_owned());
        }
        terms
    }

    pub fn brief_terms(&self, sum: &Sum) -> Vec<String> {
        shortened(self.terms(sum), "+ …")
    }

    /// The value of a sum on one line, cut short if it has many terms.
    pub fn brief(&self, sum: &Sum) -> String {
        self.brief_terms(sum).join(" ")
    }

    /// A sum for a table, where a number stays a number.
    pub fn arg(&self, sum: &Sum) -> Arg {
        if self.has_symbols {
            self.brief(sum).into()
        } else {
            Msg::datum(sum.value).into()
        }
    }

    /// A sum with its products, as `1 × 1 + 2 × 2 = 5`.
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

/// A factor of 1 or −1 is not written before a symbol.
fn monomial(factor: f64, symbols: &str) -> String {
    match factor {
        1.0 if !symbols.is_empty() => symbols.to_owned(),
        -1.0 if !symbols.is_empty() => format!("−{symbols}"),
        _ => number::data(factor) + symbols,
    }
}

fn push_term(terms: &mut Vec<String>, factor: f64, symbols: &str) {
    if factor == 0.0 {
        return;
    }
    if terms.is_empty() {
        terms.push(monomial(factor, symbols));
        return;
    }
    let sign = if factor < 0.0 { '−' } else { '+' };
    terms.push(format!("{sign} {}", monomial(factor.abs(), symbols)));
}

/// If there are too many terms, keeps the first two and the last, with `gap` between them.
fn shortened(mut terms: Vec<String>, gap: &str) -> Vec<String> {
    if terms.len() > MOST_TERMS {
        terms.drain(3..terms.len() - 1);
        terms[2] = gap.to_owned();
    }
    terms
}
