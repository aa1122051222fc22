//! Private copies of variables, and what goes into and comes out of them.

use crate::arithmetic::converted;
use crate::ast::{CONSTRUCTOR, Form, Path, Stmt, node};
use crate::ir::{Address, Binary, Op, Operand, Scalar, pointer_to};
use crate::lexer::Name;
use crate::lower::Compiler;
use crate::lower::scopes::{Entity, Storage, Variable};
use crate::lower::value::Value;
use crate::openmp::{Clauses, Listed, Section, Sharing};
use crate::problems::Fallible;
use crate::types::{Basic, Length, Type};
use lockstep_protocol::msg;

/// A private variable whose value goes back to the original.
pub struct Copy {
    sharing: Sharing,
    original: Value,
    own: Value,
    /// Of a reduction over an array: its first number, and how many.
    numbers: Option<(Operand, Operand)>,
}

fn identity(operator: &str, basic: Basic) -> Operand {
    let scalar = basic.scalar();
    let from = |value: f64| converted(Scalar::F64, scalar, value.to_bits());
    let sign = 1 << (8 * scalar.size() - 1);
    let bits = match operator {
        "*" | "&&" => from(1.0),
        "min" | "max" if scalar.is_float() => from(if operator == "min" {
            f64::INFINITY
        } else {
            f64::NEG_INFINITY
        }),
        "min" | "max" if scalar.is_signed() => {
            converted(Scalar::U64, scalar, sign - u64::from(operator == "min"))
        }
        "min" | "&" if basic == Basic::Bool => 1,
        "min" | "&" => converted(Scalar::U64, scalar, u64::MAX),
        _ => 0,
    };
    Operand::constant(scalar, bits)
}

impl Compiler<'_> {
    pub(in crate::lower) fn make_thread_private(&mut self, path: &Path) -> Fallible<()> {
        let Entity::Variable(Variable {
            storage: Storage::Global { index, .. },
            ..
        }) = self.lookup(path)?
        else {
            return self.at(path.pos, |this| {
                Err(this.error(msg!("cc.omp.not-global", name = &**path.name())))
            });
        };
        self.thread_private.push(index);
        Ok(())
    }

    /// Where the running thread keeps a `threadprivate` global.
    pub(in crate::lower) fn own_copy(&mut self, global: u32) -> Fallible<Address> {
        self.service("__runtime_own", &[Operand::Wide(pointer_to(global + 1))])
            .map(Address::at)
    }

    pub(super) fn pointer_to_value(&mut self, value: &Value) -> Fallible<Operand> {
        self.address(value)
            .map(|address| self.pointer_operand(address))
    }

    pub(super) fn named(&mut self, path: &Path) -> Fallible<Value> {
        self.expression(&node(Form::Name(path.clone()), path.pos))
    }

    /// Declares it, with no value.
    pub(super) fn own_variable(&mut self, name: &Name, ty: Type) -> Fallible<Address> {
        let slot = self.local_slot(name, ty)?;
        let storage = Storage::Local {
            function: self.body.id,
            slot,
            indirect: false,
        };
        self.introduce_local(
            name,
            Variable {
                ty,
                storage,
                constant: None,
            },
        )?;
        self.emit(Op::Forget(slot));
        Ok(Address::of_slot(slot))
    }

    /// Constructs a copy, or else assigns one. The source need have no value.
    pub(super) fn transfer(&mut self, to: Address, from: &Value, constructs: bool) -> Fallible<()> {
        if from.ty.scalar().is_some() {
            let value = self.decay_as(from.clone(), true)?;
            let (ty, operand) = self.scalar(value)?;
            self.store(ty, to, operand);
        } else if let Some((_, Length::Variable(_))) = self.types.element(from.ty) {
            let arguments = [
                self.pointer_operand(to),
                self.pointer_to_value(from)?,
                self.size_operand(from.ty)?,
            ];
            self.service("__omp_copy", &arguments)?;
        } else {
            self.copy(to, from, if constructs { CONSTRUCTOR } else { "operator=" })?;
        }
        Ok(())
    }

    pub(super) fn type_of_listed(&mut self, path: &Path) -> Fallible<Type> {
        match self.lookup(path)? {
            Entity::Variable(Variable { ty, .. }) | Entity::Unlisted(ty) => {
                Ok(self.types.referent(ty))
            }
            Entity::Field(field) => Ok(field.ty),
            _ => self.at(path.pos, |this| {
                Err(this.error(msg!("cc.omp.not-variable", name = &**path.name())))
            }),
        }
    }

    /// Hides the listed variables behind new ones, in the present scope.
    pub(super) fn privatize(&mut self, all: &[Listed]) -> Fallible<Vec<Copy>> {
        let (mut copies, mut must_wait) = (Vec::new(), false);
        for (index, listed) in all.iter().enumerate() {
            let (path, sharing) = (&listed.path, listed.sharing);
            let is_same = |other: &Listed| other.path.name() == path.name();
            let ty = self.type_of_listed(path)?;
            let original = match sharing {
                Sharing::Shared | Sharing::CopyIn | Sharing::CopyPrivate => continue,
                _ if all[..index].iter().any(is_same) => continue,
                Sharing::Private => None,
                _ => Some(self.named(path)?),
            };
            if let (Sharing::Reduction(operator), Some(original)) = (sharing, &original) {
                copies.push(self.at(path.pos, |this| {
                    this.start_reduction(listed, operator, original)
                })?);
                continue;
            }
            // Only firstprivate and lastprivate can go together.
            let both = all[index + 1..].iter().any(is_same);
            must_wait |= both;
            let own = self.own_variable(path.name(), ty)?;
            match &original {
                Some(original) if both || sharing == Sharing::FirstPrivate => {
                    self.transfer(own, original, true)?
                }
                _ => self.default_construct(own, ty)?,
            }
            self.destroy_later(own, ty);
            if let Some(original) = original.filter(|_| both || sharing == Sharing::LastPrivate) {
                copies.push(Copy {
                    sharing: Sharing::LastPrivate,
                    original,
                    own: self.lvalue(ty, own),
                    numbers: None,
                });
            }
        }
        if must_wait {
            self.service("__omp_barrier", &[])?;
        }
        Ok(copies)
    }

    fn start_reduction(
        &mut self,
        listed: &Listed,
        operator: &str,
        original: &Value,
    ) -> Fallible<Copy> {
        let (name, ty) = (listed.path.name(), original.ty);
        let pointee = self.types.pointee(ty).filter(|_| listed.section.is_some());
        let row = pointee.or(self.types.element(ty).map(|(row, _)| row));
        let number = self.types.innermost(row.unwrap_or(ty));
        let fits = |basic: &Basic| {
            (*basic < Basic::Float || !["&", "|", "^"].contains(&operator))
                && (row.is_some() || listed.section.is_none())
                && !number.qualifiers.constant
        };
        let problem = msg!(
            "cc.omp.reduction",
            name = &**name,
            operator,
            found = self.spell(ty)
        );
        let start = identity(
            operator,
            number
                .number()
                .filter(fits)
                .ok_or_else(|| self.error(problem))?,
        );
        let (sharing, mut original) = (listed.sharing, original.clone());
        let Some(row) = row else {
            let own = self.own_variable(name, ty)?;
            self.store(ty, own, start);
            return Ok(Copy {
                sharing,
                original,
                own: self.lvalue(ty, own),
                numbers: None,
            });
        };
        let (first, count) = match &listed.section {
            Some(Section { first, count }) => {
                let each = self.element_count(row, number)?;
                let (first, count) = (
                    self.whole_number(Some(first), 0)?,
                    self.whole_number(Some(count), 0)?,
                );
                [first, count]
                    .map(|rows| self.binary(Binary::Mul, Scalar::I64, rows, each))
                    .into()
            }
            None => (Operand::Wide(0), self.element_count(ty, number)?),
        };
        let own = if pointee.is_some() {
            original = self.dereference(original)?;
            let (end, each) = (
                self.binary(Binary::Add, Scalar::I64, first, count),
                self.size_operand(number)?,
            );
            let (bytes, slot) = (
                self.binary(Binary::Mul, Scalar::I64, end, each),
                self.slot(0, None, Some(name.clone())),
            );
            self.emit(Op::Resize(slot, bytes));
            let (pointer, variable) = (
                self.pointer_operand(Address::of_slot(slot)),
                self.own_variable(name, ty)?,
            );
            self.store(ty, variable, pointer);
            Address::of_slot(slot)
        } else {
            self.own_variable(name, ty)?
        };
        let copy = Copy {
            sharing,
            original,
            own: self.lvalue(number, own),
            numbers: Some((first, count)),
        };
        self.each_number(&copy, &mut |this, _, own| {
            this.store(number, own, start);
            Ok(())
        })?;
        Ok(copy)
    }

    /// Runs `work` on each place in the original, and the same one in the copy.
    fn each_number(
        &mut self,
        copy: &Copy,
        work: &mut dyn FnMut(&mut Self, Address, Address) -> Fallible<()>,
    ) -> Fallible<()> {
        let starts = [self.address(&copy.original)?, self.address(&copy.own)?];
        let Some((first, count)) = copy.numbers else {
            return work(self, starts[0], starts[1]);
        };
        self.count_to(count, &mut |this, index| {
            let index = (
                Scalar::U64,
                this.binary(Binary::Add, Scalar::U64, first, index),
            );
            let [original, own] =
                starts.map(|start| this.element_address(start, copy.own.ty, index));
            work(this, original?, own?)
        })
    }

    pub(super) fn reduce(&mut self, copies: &[Copy], body: &Stmt) -> Fallible<()> {
        if copies
            .iter()
            .all(|copy| copy.sharing == Sharing::LastPrivate)
        {
            return Ok(());
        }
        self.mark_end(body);
        self.service("__runtime_reduce", &[])?;
        for copy in copies {
            let (Sharing::Reduction(operator), ty) = (copy.sharing, copy.own.ty) else {
                continue;
            };
            self.each_number(copy, &mut |this, original, own| {
                let [a, b] = [original, own].map(|place| this.lvalue(ty, place));
                let result = match operator {
                    "min" => this.call_library("__omp_min", vec![a, b]),
                    "max" => this.call_library("__omp_max", vec![a, b]),
                    "&&" => this.call_library("__omp_and", vec![a, b]),
                    "||" => this.call_library("__omp_or", vec![a, b]),
                    _ => this.operate(if operator == "-" { "+" } else { operator }, a, b),
                };
                let result = this.convert(result?, ty)?;
                this.store(ty, original, result);
                Ok(())
            })?;
        }
        self.service("__runtime_plain", &[]).map(drop)
    }

    /// The thread that had the last iteration or section writes its `lastprivate` values back.
    pub(super) fn keep_last(&mut self, copies: &[Copy]) -> Fallible<()> {
        for copy in copies
            .iter()
            .filter(|copy| copy.sharing == Sharing::LastPrivate)
        {
            let (was_last, to) = (
                self.service("__runtime_was_last", &[])?,
                self.address(&copy.original)?,
            );
            self.only_if(was_last, &mut |this| this.transfer(to, &copy.own, false))?;
        }
        Ok(())
    }

    pub(super) fn copy_in(&mut self, clauses: &Clauses) -> Fallible<()> {
        for listed in clauses
            .listed
            .iter()
            .filter(|listed| listed.sharing == Sharing::CopyIn)
        {
            let is_master = self.service("__omp_master", &[])?;
            self.broadcast(&listed.path, is_master)?;
        }
        Ok(())
    }

    pub(super) fn copy_out(&mut self, clauses: &Clauses, is_source: Operand) -> Fallible<()> {
        let mut listed = clauses
            .listed
            .iter()
            .filter(|listed| listed.sharing == Sharing::CopyPrivate);
        listed.try_for_each(|listed| self.broadcast(&listed.path, is_source))
    }

    /// Every thread's variable takes the value of one thread's.
    fn broadcast(&mut self, path: &Path, is_source: Operand) -> Fallible<()> {
        let own = self.named(path)?;
        let (to, pointer) = (self.address(&own)?, self.pointer_to_value(&own)?);
        let is_source = self.change(Scalar::I32, Scalar::I64, is_source);
        let source = self.service("__omp_broadcast", &[pointer, is_source])?;
        let differs = self.binary(Binary::Ne, Scalar::U64, source, pointer);
        self.only_if(differs, &mut |this| {
            this.transfer(to, &this.lvalue(own.ty, Address::at(source)), false)
        })?;
        self.service("__omp_barrier", &[]).map(drop)
    }
}
