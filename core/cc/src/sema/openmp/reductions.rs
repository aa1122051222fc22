//! Reductions: each thread or task starts a copy from the identity, and at its end combines that
//! with the original.

use super::declared::Reduction;
use super::sharing::{Copies, Copy};
use crate::arithmetic::converted;
use crate::ir::Scalar;
use crate::lexer::Name;
use crate::library::among;
use crate::openmp::{Construct, Directive, Listed, Section, Start};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::initialization::Init;
use crate::sema::names::Entity;
use crate::tree::{Expr, ExprKind, StmtKind};
use crate::types::{Basic, Length, Type};
use lockstep_protocol::msg;

#[derive(Clone)]
pub enum Operator {
    BuiltIn(Name),
    Declared(Reduction),
}

pub struct Reduced {
    pub operator: Operator,
    /// The two variables.
    pub whole: Copy,
    /// Of an array or a pointer, the elements that are reduced.
    pub elements: Option<Elements>,
}

pub struct Elements {
    /// Pointers to the very first element of each array, however many dimensions it has.
    starts: Copy,
    first: Expr,
    count: Expr,
}

/// The bits of the value that an operator leaves others unchanged with.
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
    fn operator_for(&self, name: &Name, ty: Type) -> Option<Operator> {
        let is_built_in = among("+ - * && || min max", name) && ty.number().is_some()
            || among("& | ^", name) && ty.is_integer();
        if is_built_in {
            return Some(Operator::BuiltIn(name.clone()));
        }
        self.user_reduction(name, ty).map(Operator::Declared)
    }

    pub(super) fn start_reduction(
        &mut self,
        listed: &Listed,
        operator: &Name,
        original: Expr,
    ) -> Fallible<Reduced> {
        let name = listed.path.name();
        let ty = original.ty;
        let pointee = self
            .unit
            .types
            .pointee(ty)
            .filter(|_| listed.section.is_some());
        let row = pointee.or(self.unit.types.element(ty).map(|(row, _)| row));
        let element = self.unit.types.innermost(row.unwrap_or(ty));
        let fits = (row.is_some() || listed.section.is_none()) && !element.qualifiers.constant;
        let Some(found) = self.operator_for(operator, element).filter(|_| fits) else {
            return Err(self.error(msg!(
                "cc.omp.reduction",
                name = &**name,
                operator = &**operator,
                found = self.spell(ty)
            )));
        };
        let destructor = self.destructor_of(element)?;
        if row.is_some() && destructor.is_some() {
            return Err(self.problems.unsupported(
                self.pos,
                &format!("reduction({operator}: {})", self.spell(ty)),
            ));
        }

        let mut range = None;
        if let Some(row) = row {
            range = Some(self.reduced_range(listed.section.as_ref(), ty, row)?);
        }
        let local = self.new_local(Some(name.clone()), ty);
        let variable = self.local_variable(local, ty);
        self.introduce(name, Entity::Variable(variable))?;
        self.emit(StmtKind::Declare(local));
        let whole = Copy {
            original,
            own: self.local(local),
        };
        let mut elements = None;
        if let Some([first, count]) = range {
            if pointee.is_some() {
                let end = self.operate("+", first.clone(), count.clone())?;
                let memory = self.scratch_array(element, end)?;
                self.emit_initialization(whole.own.clone(), self.converted(memory, ty));
            }
            let pointer = self.unit.types.pointer(element);
            let original = self.read(whole.original.clone());
            let own = self.read(whole.own.clone());
            let starts = Copy {
                original: self.converted(original, pointer),
                own: self.converted(own, pointer),
            };
            elements = Some(Elements {
                starts,
                first,
                count,
            });
        }

        let reduced = Reduced {
            operator: found,
            whole,
            elements,
        };
        self.each_reduced(&reduced, &mut |this, copy| {
            this.start_from_identity(&reduced.operator, copy)
        })?;
        if let Some(destructor) = destructor {
            self.emit(StmtKind::DestroyLater(local, destructor));
        }
        Ok(reduced)
    }

    /// The first element and the number of elements, with the array taken as having one dimension.
    fn reduced_range(
        &mut self,
        section: Option<&Section>,
        ty: Type,
        row: Type,
    ) -> Fallible<[Expr; 2]> {
        let each = self.element_count(row)?;
        let each = self.as_long(each);
        let mut first = self.long(0);
        if let Some(section) = section {
            let rows = self.whole_number(&section.first)?;
            first = self.operate("*", rows, each.clone())?;
        }
        let count = match section.and_then(|section| section.count.as_ref()) {
            Some(count) => {
                let rows = self.whole_number(count)?;
                self.operate("*", rows, each)?
            }
            None if self.unit.types.element(ty).is_none() => {
                return Err(self.error(msg!("cc.omp.section", found = self.spell(ty))));
            }
            None => {
                let all = self.element_count(ty)?;
                let all = self.as_long(all);
                self.operate("-", all, first.clone())?
            }
        };
        Ok([self.kept(first), self.kept(count)])
    }

    /// Returns a pointer to so many elements with no values, which last as long as the block.
    pub(super) fn scratch_array(&mut self, element: Type, count: Expr) -> Fallible<Expr> {
        let each = self.size_expression(element)?;
        let bytes = self.operate("*", count, each)?;
        let size = self.new_local(None, Basic::ULong.into());
        self.start_local(size, bytes)?;
        let ty = self.unit.types.array(element, Length::Variable(size));
        let array = self.new_local(None, ty);
        self.emit(StmtKind::Declare(array));
        let array = self.local(array);
        Ok(self.read(array))
    }

    fn each_reduced(
        &mut self,
        reduced: &Reduced,
        work: &mut dyn FnMut(&mut Self, Copy) -> Fallible<()>,
    ) -> Fallible<()> {
        let Some(Elements {
            starts,
            first,
            count,
        }) = &reduced.elements
        else {
            return work(self, reduced.whole.clone());
        };
        self.emit_count(count.clone(), &mut |this, index| {
            let index = this.operate("+", first.clone(), index)?;
            let original = this.element(starts.original.clone(), index.clone())?;
            let own = this.element(starts.own.clone(), index)?;
            work(this, Copy { original, own })
        })
    }

    /// Does `work` where a user's reduction was declared, with names for two places.
    fn in_declaration(
        &mut self,
        declared: &Reduction,
        names: [&str; 2],
        copy: Copy,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let scope = self.new_scope(declared.scope);
        self.within(scope, |this| {
            this.bind_place(names[0], copy.original);
            this.bind_place(names[1], copy.own);
            work(this)
        })
    }

    /// Initialises `copy.own`.
    pub(super) fn start_from_identity(&mut self, operator: &Operator, copy: Copy) -> Fallible<()> {
        let own = copy.own.clone();
        let ty = own.ty;
        let declared = match operator {
            Operator::Declared(declared) => declared,
            Operator::BuiltIn(name) => {
                if among("min max &", name) {
                    self.refuse_wide_integer(ty)?;
                }
                let basic = ty
                    .number()
                    .filter(|&basic| basic != Basic::LongDouble)
                    .unwrap_or(Basic::Double);
                let start = self.prvalue(ExprKind::Constant(identity(name, basic)), basic.into());
                self.emit_initialization(own, self.converted(start, ty));
                return Ok(());
            }
        };
        self.in_declaration(declared, ["omp_orig", "omp_priv"], copy, &mut |this| {
            let init = match &declared.written.start {
                Start::Zero => Init::VALUE,
                Start::Value(initializer) => this.written_init(Some(initializer))?,
                Start::Call(_) => Init::Default,
            };
            let value = this.initialize(ty, init)?;
            this.emit_initialization(own.clone(), value);
            match &declared.written.start {
                Start::Call(call) => this.emit_expression(call),
                _ => Ok(()),
            }
        })
    }

    /// Adds `copy.own` to `copy.original`.
    pub(super) fn combine(&mut self, operator: &Operator, copy: Copy) -> Fallible<()> {
        let name = match operator {
            Operator::BuiltIn(name) => &**name,
            Operator::Declared(declared) => {
                return self.in_declaration(declared, ["omp_out", "omp_in"], copy, &mut |this| {
                    this.emit_expression(&declared.written.combiner)
                });
            }
        };
        let Copy { original, own } = copy;
        let both = vec![original.clone(), own.clone()];
        let result = match name {
            "min" => self.call_library("__omp_min", both)?,
            "max" => self.call_library("__omp_max", both)?,
            "&&" => self.call_library("__omp_and", both)?,
            "||" => self.call_library("__omp_or", both)?,
            "-" => self.operate("+", original.clone(), own)?,
            _ => self.operate(name, original.clone(), own)?,
        };
        let result = self.converted(result, original.ty.unqualified());
        self.emit_assignment(original, result)
    }

    pub(super) fn emit_assignment(&mut self, target: Expr, value: Expr) -> Fallible<()> {
        let assignment = self.assign_object(target, value.into(), true)?;
        self.emit_discarded(assignment)
    }

    /// A task's children may be given its copy to reduce into, and must find the original.
    pub(super) fn note_stand_ins(&mut self, copies: &Copies) -> Fallible<()> {
        for reduced in &copies.reduced {
            let Copy { original, own } = reduced.whole.clone();
            let arguments = vec![self.address_as_long(own), self.address_as_long(original)];
            self.service("__runtime_stand_in", arguments)?;
        }
        Ok(())
    }

    pub(super) fn reduce(&mut self, copies: &Copies, directive: &Directive) -> Fallible<()> {
        if copies.reduced.is_empty() {
            return Ok(());
        }
        self.mark_end(directive);
        let mut combine_all = |this: &mut Self| {
            for reduced in &copies.reduced {
                this.each_reduced(reduced, &mut |this, copy| {
                    this.combine(&reduced.operator, copy)
                })?;
            }
            Ok(())
        };
        if directive.construct == Construct::Simd {
            return combine_all(self);
        }
        // A user's combiner may do anything, so it needs a real lock.
        if copies
            .reduced
            .iter()
            .any(|reduced| matches!(reduced.operator, Operator::Declared(_)))
        {
            return self.critical("reduction", &mut combine_all);
        }
        self.service("__runtime_reduce", Vec::new())?;
        combine_all(self)?;
        self.service("__runtime_plain", Vec::new())
    }
}
