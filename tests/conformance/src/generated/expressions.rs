//! Expressions without side effects. Each carries a bound on its magnitude, which shows where
//! signed arithmetic is safe as it stands.

use super::types::{BOOL, DOUBLE, FLOAT, INT, Kind, LONG, TYPES, Type, UNSIGNED, UNSIGNED_LONG};
use super::{Generator, Place};
use std::fmt::{self, Display};

pub struct Expression {
    /// Binds at least as tightly as a cast.
    text: String,
    pub ty: Type,
    pub bound: u128,
}

impl Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Expression {
    /// Any value of its type.
    pub fn new(text: String, ty: Type) -> Self {
        Self {
            text,
            ty,
            bound: ty.bound(),
        }
    }

    /// The bound counts only in a signed type, since a negative value wraps in the others.
    fn within(text: String, ty: Type, bound: u128) -> Self {
        Self {
            text,
            ty,
            bound: if ty.kind == Kind::Signed {
                bound.min(ty.bound())
            } else {
                ty.bound()
            },
        }
    }

    /// Made safe to convert to the type.
    pub fn fit_for(self, ty: Type) -> Self {
        if !self.ty.is_real() || ty.is_real() || ty == BOOL {
            return self;
        }
        let high = ty.bound() / 10 * 9;
        let low = if ty.kind == Kind::Signed {
            format!("-{high}.0")
        } else {
            "0".to_owned()
        };
        let cast = if self.ty == FLOAT { "(float)" } else { "" };
        Self::new(format!("{cast}fit({self}, {low}, {high}.0)"), self.ty)
    }

    pub fn cast(self, ty: Type) -> Self {
        Self::new(format!("({}){}", ty.name, self.fit_for(ty)), ty)
    }

    /// Neither 0 nor, where the division is signed, -1.
    pub fn divisor_of(self, dividend: Type) -> Self {
        let ty = self.ty.promoted();
        match dividend.common(ty).kind {
            _ if ty.is_real() => Self::new(format!("({})fit({self}, 1e-3, 1e9)", ty.name), ty),
            Kind::Signed => Self::new(format!("({self} % 500 * 4 + 2)"), ty),
            _ => Self::new(format!("({self} | 1)"), ty),
        }
    }

    fn reduced(self, modulus: u128) -> Self {
        if self.bound < modulus {
            return self;
        }
        Self::within(
            format!("({self} % {modulus})"),
            self.ty.common(INT),
            modulus,
        )
    }
}

/// The bound of a sum, difference or product.
pub fn grown(operator: &str, left: u128, right: u128) -> u128 {
    if operator == "*" {
        left * right
    } else {
        left + right
    }
}

impl Generator {
    pub fn expression(&mut self, depth: usize) -> Expression {
        if depth == 0 {
            return if self.one_in(5) {
                self.literal()
            } else {
                self.variable(0)
            };
        }
        let depth = depth - 1;
        match self.below(16) {
            0..=4 => self.arithmetic(depth),
            5 | 6 => self.division(depth),
            7 | 8 => self.bitwise(depth),
            9 => self.shift(depth),
            10 => self.unary(depth),
            11 => Expression::within(format!("({})", self.truth(depth)), INT, 1),
            12 => self.choice(depth),
            13 => self.expression(depth).cast(self.pick(&TYPES)),
            14 => self
                .call(depth, true)
                .unwrap_or_else(|| self.variable(depth)),
            _ => self.variable(depth),
        }
    }

    pub fn integer(&mut self, depth: usize) -> Expression {
        let value = self.expression(depth);
        if value.ty.is_real() {
            value.cast(self.pick(&[INT, UNSIGNED, LONG, UNSIGNED_LONG]))
        } else {
            value
        }
    }

    /// A small number that tends to differ from thread to thread, from 0 to the mask.
    pub fn small(&mut self, mask: usize) -> String {
        format!("(({} ^ t >> {}) & {mask})", self.integer(0), self.below(4))
    }

    /// Without outer parentheses.
    pub fn condition(&mut self, depth: usize) -> String {
        if self.one_in(8) {
            self.expression(depth).to_string()
        } else {
            self.truth(depth)
        }
    }

    /// A condition whose value is 0 or 1.
    fn truth(&mut self, depth: usize) -> String {
        match self.below(7) {
            0..=2 if depth > 0 => {
                let left = self.condition(depth - 1);
                let right = self.condition(depth - 1);
                format!(
                    "{}({left}) {} ({right})",
                    self.pick(&["", "", "!"]),
                    self.pick(&["&&", "||"])
                )
            }
            0 | 3 => self.small(1),
            _ => {
                let operator = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
                format!(
                    "{} {operator} {}",
                    self.expression(depth),
                    self.expression(0)
                )
            }
        }
    }

    pub fn literal(&mut self) -> Expression {
        let (ty, suffix) = self.pick(&[
            (INT, ""),
            (INT, ""),
            (UNSIGNED, "u"),
            (LONG, "L"),
            (UNSIGNED_LONG, "ull"),
            (FLOAT, "f"),
            (DOUBLE, ""),
        ]);
        if ty.is_real() {
            let text = format!(
                "{}.{}e{}{suffix}",
                self.below(10),
                self.below(1000),
                self.below(6) as i32 - 2
            );
            return Expression::new(text, ty);
        }
        let largest = ty.bound() - u128::from(ty.kind == Kind::Signed);
        let value = match self.below(4) {
            0 => largest >> self.pick(&[0, 1, 16, 24]),
            1 => (u128::from(self.random.rand_u32()) * 0x9e37_79b9_7f4a_7c15) & largest,
            _ => self.below(20) as u128,
        };
        let text = match self.below(4) {
            0 => format!("{value:#x}{suffix}"),
            1 => format!("(-{value}{suffix})"),
            _ => format!("{value}{suffix}"),
        };
        Expression::within(text, ty, value)
    }

    /// Fills in the indices of a place.
    pub fn spell(&mut self, place: &Place, depth: usize) -> Expression {
        let mut text = place.text.clone();
        while text.contains('#') {
            let index = match self.below(3) {
                0 if depth > 0 => format!("{} & 3", self.integer(depth - 1)),
                1 => self.below(4).to_string(),
                _ => format!("t >> {} & 3", self.below(4)),
            };
            text = text.replacen('#', &index, 1);
        }
        Expression::new(text, place.ty)
    }

    fn variable(&mut self, depth: usize) -> Expression {
        let place = self.pick(&[&self.scope.places[..], &self.scope.readable].concat());
        self.spell(&place, depth)
    }

    fn arithmetic(&mut self, depth: usize) -> Expression {
        let operator = self.pick(&["+", "-", "*"]);
        let mut left = self.expression(depth);
        let mut right = self.expression(depth);
        let ty = left.ty.common(right.ty);
        if !ty.holds(grown(operator, left.bound, right.bound)) {
            if self.one_in(3) {
                left = left.cast(ty.unsigned());
            } else {
                let modulus = if ty.bits == 64 { 2_000_000_011 } else { 40_009 };
                left = left.reduced(modulus);
                right = right.reduced(modulus);
            }
        }
        let bound = grown(operator, left.bound, right.bound);
        Expression::within(
            format!("({left} {operator} {right})"),
            left.ty.common(right.ty),
            bound,
        )
    }

    fn division(&mut self, depth: usize) -> Expression {
        let left = self.expression(depth);
        let right = self.expression(depth).divisor_of(left.ty);
        let ty = left.ty.common(right.ty);
        let operator = if ty.is_real() {
            "/"
        } else {
            self.pick(&["/", "%"])
        };
        Expression::within(format!("({left} {operator} {right})"), ty, left.bound)
    }

    fn bitwise(&mut self, depth: usize) -> Expression {
        let left = self.integer(depth);
        let right = self.integer(depth);
        let text = format!("({left} {} {right})", self.pick(&["&", "|", "^"]));
        Expression::within(
            text,
            left.ty.common(right.ty),
            2 * left.bound.max(right.bound) + 2,
        )
    }

    fn shift(&mut self, depth: usize) -> Expression {
        let left = self.integer(depth);
        let count = self.integer(depth);
        let ty = left.ty.promoted();
        let mask = ty.bits - 1;
        if self.one_in(2) {
            Expression::within(format!("({left} >> ({count} & {mask}))"), ty, left.bound)
        } else if ty.kind == Kind::Signed {
            Expression::within(
                format!("(({left} & 0x7fff) << ({count} & 15))"),
                ty,
                1 << 30,
            )
        } else {
            Expression::new(format!("({left} << ({count} & {mask}))"), ty)
        }
    }

    fn unary(&mut self, depth: usize) -> Expression {
        let value = self.expression(depth);
        let ty = value.ty.promoted();
        match self.below(5) {
            0 => Expression::within(format!("(!{value})"), INT, 1),
            1..=3 if ty.holds(value.bound) => {
                Expression::within(format!("(-{value})"), ty, value.bound)
            }
            _ if ty.is_real() => Expression::new(format!("(+{value})"), ty),
            _ => Expression::within(format!("(~{value})"), ty, value.bound + 1),
        }
    }

    fn choice(&mut self, depth: usize) -> Expression {
        let condition = self.condition(depth);
        let yes = self.expression(depth);
        let no = self.expression(depth);
        Expression::within(
            format!("({condition} ? {yes} : {no})"),
            yes.ty.common(no.ty),
            yes.bound.max(no.bound),
        )
    }
}
