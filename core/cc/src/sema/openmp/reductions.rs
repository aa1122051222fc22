//! `reduction`: each thread starts from the operator's identity, and adds its part in at the end.

use super::sharing::{Numbers, PrivateCopy};
use crate::arithmetic::converted;
use crate::ast::Stmt;
use crate::ir::Scalar;
use crate::openmp::{Listed, Section, Sharing};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::tree::{Expr, LocalId, StmtKind};
use crate::types::{Basic, Length, Type};
use lockstep_protocol::msg;

fn identity(operator: &str, basic: Basic) -> u64 {
    let scalar = basic.scalar();
    let from = |value: f64| converted(Scalar::F64, scalar, value.to_bits());
    let sign = 1 << (8 * scalar.size() - 1);
    match operator {
        "*" | "&&" => from(1.0),
        "min" if scalar.is_float() => from(f64::INFINITY),
        "max" if scalar.is_float() => from(f64::NEG_INFINITY),
        "min" | "max" if scalar.is_signed() => {
            converted(Scalar::U64, scalar, sign - u64::from(operator == "min"))
        }
        "min" | "&" if basic == Basic::Bool => 1,
        "min" | "&" => converted(Scalar::U64, scalar, u64::MAX),
        _ => 0,
    }
}

impl Sema<'_> {
    pub(super) fn start_reduction(
        &mut self,
        listed: &Listed,
        operator: &str,
        original: &Expr,
    ) -> Fallible<PrivateCopy> {
        let name = listed.path.name();
        let ty = original.ty;
        let pointee = self
            .unit
            .types
            .pointee(ty)
            .filter(|_| listed.section.is_some());
        let row = pointee.or(self.unit.types.element(ty).map(|(row, _)| row));
        let number = self.unit.types.innermost(row.unwrap_or(ty));
        let fits = |basic: &Basic| {
            let suits_operator = *basic < Basic::Float || !["&", "|", "^"].contains(&operator);
            suits_operator
                && (row.is_some() || listed.section.is_none())
                && !number.qualifiers.constant
        };
        let Some(basic) = number.number().filter(fits) else {
            return Err(self.error(msg!(
                "cc.omp.reduction",
                name = &**name,
                operator,
                found = self.spell(ty)
            )));
        };
        let start = self.number(basic.min(Basic::Double), identity(operator, basic));
        let start = self.converted(start, number);
        let sharing = listed.sharing;
        let Some(row) = row else {
            let own = self.own_variable(name, ty, Some(start))?;
            return Ok(PrivateCopy {
                sharing,
                original: original.clone(),
                own,
                numbers: None,
            });
        };
        let numbers = self.reduced_numbers(listed.section.as_ref(), row, ty)?;
        let (original, own) = match pointee {
            Some(_) => {
                let pointer = self.kept(original.clone());
                (
                    self.dereference(pointer),
                    self.private_section(listed, ty, number, &numbers)?,
                )
            }
            None => (original.clone(), self.own_variable(name, ty, None)?),
        };
        let copy = PrivateCopy {
            sharing,
            original,
            own,
            numbers: Some(numbers),
        };
        self.each_number(&copy, &mut |this, _, own| {
            this.emit_initialization(own, start.clone());
            Ok(())
        })?;
        Ok(copy)
    }

    fn reduced_numbers(
        &mut self,
        section: Option<&Section>,
        row: Type,
        whole: Type,
    ) -> Fallible<Numbers> {
        let Some(Section { first, count }) = section else {
            let count = self.element_count(whole)?;
            return Ok(Numbers {
                first: self.long(0),
                count: self.as_long(count),
            });
        };
        let each = self.element_count(row)?;
        let each = self.as_long(each);
        let first = self.whole_number(Some(first), 0)?;
        let count = self.whole_number(Some(count), 0)?;
        Ok(Numbers {
            first: self.operate("*", first, each.clone())?,
            count: self.operate("*", count, each)?,
        })
    }

    /// Makes an array for a private pointer to point to, and returns it.
    fn private_section(
        &mut self,
        listed: &Listed,
        pointer: Type,
        number: Type,
        numbers: &Numbers,
    ) -> Fallible<Expr> {
        let end = self.operate("+", numbers.first.clone(), numbers.count.clone())?;
        let each = self.size_expression(number)?;
        let bytes = self.operate("*", end, each)?;
        self.hidden_local(bytes);
        let size = LocalId(self.body.locals.len() - 1);
        let ty = self.unit.types.array(number, Length::Variable(size));
        let local = self.new_local(None, ty);
        self.emit(StmtKind::Declare(local));
        let array = self.local(local);
        let start = self.read(array.clone());
        self.own_variable(
            listed.path.name(),
            pointer,
            Some(self.converted(start, pointer)),
        )?;
        Ok(array)
    }

    /// Runs `work` on each place in the original, and the same one in the copy.
    fn each_number(
        &mut self,
        copy: &PrivateCopy,
        work: &mut dyn FnMut(&mut Self, Expr, Expr) -> Fallible<()>,
    ) -> Fallible<()> {
        let Some(numbers) = copy.numbers.clone() else {
            return work(self, copy.original.clone(), copy.own.clone());
        };
        self.emit_count(numbers.count, &mut |this, index| {
            let index = this.operate("+", numbers.first.clone(), index)?;
            let (original, _) = this.flat_element(&copy.original, index.clone())?;
            let (own, _) = this.flat_element(&copy.own, index)?;
            work(this, original, own)
        })
    }

    pub(super) fn reduce(&mut self, copies: &[PrivateCopy], body: &Stmt) -> Fallible<()> {
        if copies
            .iter()
            .all(|copy| copy.sharing == Sharing::LastPrivate)
        {
            return Ok(());
        }
        self.mark_end(body);
        self.emit_service("__runtime_reduce", Vec::new())?;
        for copy in copies {
            let Sharing::Reduction(operator) = copy.sharing else {
                continue;
            };
            self.each_number(copy, &mut |this, original, own| {
                let [a, b] =
                    [&original, &own].map(|place| crate::sema::build::moved_to(place, this.pos));
                let target = a.clone();
                let result = match operator {
                    "min" => this.call_library("__omp_min", vec![a, b])?,
                    "max" => this.call_library("__omp_max", vec![a, b])?,
                    "&&" => this.call_library("__omp_and", vec![a, b])?,
                    "||" => this.call_library("__omp_or", vec![a, b])?,
                    "-" => this.operate("+", a, b)?,
                    _ => this.operate(operator, a, b)?,
                };
                let result = this.read(result);
                this.emit_initialization(target, this.converted(result, original.ty));
                Ok(())
            })?;
        }
        self.emit_service("__runtime_plain", Vec::new())
    }
}
