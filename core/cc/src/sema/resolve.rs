//! From a type as it is written to the type that it means.

use super::Sema;
use super::names::Entity;
use crate::ast::{self, Base, Derived, Form, Parameters, TypeExpr};
use crate::problems::{Failed, Fallible};
use crate::tree::{Category, Expr, ExprKind, StmtKind};
use crate::types::{Argument, Basic, Kind, Length, ReferenceKind, Signature, Type};
use lockstep_protocol::msg;

pub const MAX_OBJECT_BYTES: u32 = 1 << 30;
const MAX_DERIVATIONS: usize = 64;

/// What becomes of an array's length that is not a constant.
#[derive(Clone, Copy, PartialEq)]
pub enum Lengths {
    MustBeConstant,
    /// It is worked out when the program gets here.
    Computed,
    /// It is left unknown, as in a prototype.
    Ignored,
}

/// A function's parameters, with the packs among them expanded.
#[derive(Default)]
pub struct ParameterList {
    pub types: Vec<Type>,
    /// For each, the index of the parameter that it was written as.
    pub sources: Vec<usize>,
}

impl Sema<'_> {
    pub(super) fn resolve(&mut self, written: &TypeExpr) -> Fallible<Type> {
        self.resolve_with(written, Lengths::MustBeConstant)
    }

    /// Resolves a type in an expression, which cannot be analysed in a pattern.
    pub(super) fn resolve_concrete(&mut self, written: &TypeExpr) -> Fallible<Type> {
        let may_vary = self.body.function.is_some() && !self.on_device();
        let ty = self.resolve_with(
            written,
            if may_vary {
                Lengths::Computed
            } else {
                Lengths::MustBeConstant
            },
        )?;
        if self.body.is_pattern && self.is_dependent(ty) {
            return Err(Failed);
        }
        Ok(ty)
    }

    pub(super) fn resolve_with(&mut self, written: &TypeExpr, lengths: Lengths) -> Fallible<Type> {
        self.at(written.pos, |this| {
            let base = this.resolve_base(&written.base)?;
            let mut ty = this.unit.types.qualified(base, written.qualifiers);
            for derived in &written.derived {
                ty = this.derive(ty, derived, lengths)?;
            }
            if !written.derived.is_empty() {
                this.count_derivations(ty)?;
            }
            Ok(ty)
        })
    }

    fn count_derivations(&mut self, mut ty: Type) -> Fallible<()> {
        for _ in 0..=MAX_DERIVATIONS {
            let (Kind::Pointer(inner) | Kind::Array(inner, _) | Kind::Reference(inner, _)) =
                ty.kind
            else {
                return Ok(());
            };
            ty = self.unit.types[inner];
        }
        Err(self.problems.limit(self.blame, "nesting", MAX_DERIVATIONS))
    }

    fn resolve_base(&mut self, base: &Base) -> Fallible<Type> {
        match base {
            Base::Basic(basic) => Ok((*basic).into()),
            Base::Auto | Base::DecltypeAuto => Ok(Kind::Auto.into()),
            Base::Named(path) => self.named_type(path),
            Base::Tag(name) => self.tagged_type(name),
            Base::Decltype(operand) => self.decltype(operand),
            Base::TypeOf(operand) => self.or_dependent(&mut |this| this.type_of(operand)),
            Base::Underlying(inner) => {
                let ty = self.resolve(inner)?;
                match ty.kind {
                    _ if self.is_dependent(ty) => Ok(Kind::Dependent.into()),
                    Kind::Enum { id, .. } => Ok(self.enum_scopes[id.0 as usize].underlying.into()),
                    _ => Err(self.error(msg!("cc.not-integer", found = self.spell(ty)))),
                }
            }
            Base::Complex(part) if self[super::names::LIBRARY].entity("__c_complex").is_some() => {
                self.library_instance("__c_complex", (*part).into())
            }
            Base::Complex(_) => Err(self.problems.unsupported(self.user_pos(), "_Complex")),
            Base::Atomic(inner) => {
                let ty = self.resolve(inner)?;
                self.library_instance("__atomic", ty.unqualified())
            }
        }
    }

    fn named_type(&mut self, path: &ast::Path) -> Fallible<Type> {
        let name = &**path.name();
        match self.lookup(path)?.entity {
            Entity::Type(ty) => Ok(ty),
            Entity::Argument(Argument::Dependent) => Ok(Kind::Dependent.into()),
            Entity::Template(_) => Err(self.error(msg!("cc.needs-arguments", name))),
            _ => Err(self.error(msg!("cc.unknown-type", name))),
        }
    }

    /// In a pattern, whatever cannot be worked out depends on the template's parameters.
    fn or_dependent(
        &mut self,
        work: &mut dyn FnMut(&mut Self) -> Fallible<Type>,
    ) -> Fallible<Type> {
        if !self.body.is_pattern {
            return work(self);
        }
        Ok(self.attempt(work)?.unwrap_or(Kind::Dependent.into()))
    }

    fn type_of(&mut self, operand: &ast::Expr) -> Fallible<Type> {
        if let Form::Name(path) = &operand.form
            && let Entity::Type(ty) | Entity::Unlisted(ty) = self.lookup(path)?.entity
        {
            return Ok(ty);
        }
        Ok(self.unevaluated(|this| this.value(operand))?.ty)
    }

    pub(super) fn decltype(&mut self, operand: &ast::Expr) -> Fallible<Type> {
        self.or_dependent(&mut |this| {
            this.unevaluated(|this| {
                let outer = std::mem::replace(&mut this.body.refuses_narrowing, this.is_trial);
                let value = this.value(operand);
                this.body.refuses_narrowing = outer;
                this.declared_type(operand, &value?)
            })
        })
    }

    /// Returns what `decltype` gives for an expression that has been analysed as `value`.
    pub(super) fn declared_type(&mut self, written: &ast::Expr, value: &Expr) -> Fallible<Type> {
        let entity = match &written.form {
            _ if written.is_parenthesized => None,
            Form::Name(path) => Some(self.lookup(path)?.entity),
            Form::Member {
                object,
                member,
                arrow,
            } => self.unevaluated(|this| this.member_entity(object, member, *arrow))?,
            _ => None,
        };
        Ok(match (entity, value.category) {
            (Some(Entity::Variable(variable)), _) => self[variable].ty,
            (Some(Entity::Field(member)), _) => member.ty,
            (Some(Entity::Functions(_)), _) | (_, Category::Prvalue) => value.ty,
            (_, Category::Lvalue) => self.unit.types.reference(value.ty, ReferenceKind::Lvalue),
            (_, Category::Xvalue) => self.unit.types.reference(value.ty, ReferenceKind::Rvalue),
        })
    }

    fn derive(&mut self, ty: Type, derived: &Derived, lengths: Lengths) -> Fallible<Type> {
        let is_function = matches!(ty.kind, Kind::Function(_));
        let is_method = self
            .unit
            .types
            .signature(ty)
            .is_some_and(|own| own.qualifiers != Default::default() || own.reference.is_some());
        let is_valid = match derived {
            Derived::Pointer(_) => !ty.is_reference() && !is_method,
            Derived::MemberPointer(..) => !ty.is_reference() && !ty.is(Basic::Void),
            Derived::Reference(_) => !ty.is(Basic::Void) && !is_method,
            Derived::Array(_) => !ty.is_reference() && !ty.is(Basic::Void) && !is_function,
            Derived::Function(_) => !is_function && !matches!(ty.kind, Kind::Array(..)),
        };
        if !is_valid {
            return Err(self.error(msg!("cc.bad-derivation", name = self.spell(ty))));
        }
        match derived {
            Derived::Pointer(qualifiers) => Ok(Type {
                qualifiers: *qualifiers,
                ..self.unit.types.pointer(ty)
            }),
            Derived::Reference(kind) => Ok(self.unit.types.reference(ty, *kind)),
            Derived::MemberPointer(class, qualifiers) => {
                let class = self.named_type(class)?.unqualified();
                if class.record().is_none() && !self.is_dependent(class) {
                    return Err(self.error(msg!("cc.not-scope", name = self.spell(class))));
                }
                Ok(Type {
                    qualifiers: *qualifiers,
                    ..self.member_pointer(class, ty)
                })
            }
            Derived::Array(None) => Ok(self.unit.types.array(ty, Length::Unknown)),
            Derived::Array(Some(length)) if self.body.is_pattern => self.array_pattern(ty, length),
            Derived::Array(Some(length)) => {
                self.at(length.pos, |this| this.array_type(ty, length, lengths))
            }
            Derived::Function(parameters)
                if parameters.noexcept.is_some() && !self.pos.in_library() =>
            {
                Err(self.unsupported("noexcept-type"))
            }
            Derived::Function(parameters) => {
                let scope = self.new_scope(self.scope);
                let (signature, _) =
                    self.within(scope, |this| this.signature_of(parameters, &mut |_| Ok(ty)))?;
                Ok(self.unit.types.function(signature))
            }
        }
    }

    pub(super) fn member_pointer(&mut self, class: Type, member: Type) -> Type {
        Kind::MemberPointer(self.unit.types.id(class), self.unit.types.id(member)).into()
    }

    fn array_pattern(&mut self, element: Type, length: &ast::Node) -> Fallible<Type> {
        let length = match self.value_argument(length)? {
            Argument::Parameter(index) => Length::Parameter(index),
            Argument::Value(_, count) => Length::Known(count as u32),
            _ => return Ok(Kind::Dependent.into()),
        };
        Ok(self.unit.types.array(element, length))
    }

    fn array_type(
        &mut self,
        element: Type,
        written: &ast::Expr,
        lengths: Lengths,
    ) -> Fallible<Type> {
        let count = self.value(written)?;
        let count = self.integer(count)?;
        if let Some(bits) = self.try_bits(&count) {
            let known = super::constants::integer_of(count.ty, bits);
            // gcc allows a length of 0, but not while it substitutes.
            if known < 0 || known == 0 && self.is_trial {
                return Err(self.error(msg!("cc.negative-length")));
            }
            if !self.is_variable_length(element) {
                let each = self.unit.types.size(element).unwrap_or(1).max(1);
                self.checked_size((known as u64).saturating_mul(each.into()))?;
                return Ok(self.unit.types.array(element, Length::Known(known as u32)));
            }
        }
        match lengths {
            Lengths::MustBeConstant => Err(self.error(msg!("cc.length-not-constant"))),
            Lengths::Ignored => Ok(self.unit.types.array(element, Length::Unknown)),
            Lengths::Computed => {
                let count = self.converted(count, Basic::ULong.into());
                let each = self.size_expression(element)?;
                let bytes = self.operate("*", count, each)?;
                let local = self.new_local(None, Basic::ULong.into());
                self.emit(StmtKind::Declare(local));
                let place = self.local(local);
                self.emit_initialization(place, bytes);
                Ok(self.unit.types.array(element, Length::Variable(local)))
            }
        }
    }

    pub(super) fn is_variable_length(&self, ty: Type) -> bool {
        matches!(ty.kind, Kind::Array(_, Length::Variable(_)))
    }

    /// Resolves a function's parameters, and declares them in the present scope for the sake of
    /// those that follow. `result` gives the type that stands before the function.
    pub(super) fn signature_of(
        &mut self,
        written: &Parameters,
        result: &mut dyn FnMut(&mut Self) -> Fallible<Type>,
    ) -> Fallible<(Signature, Vec<usize>)> {
        let list = self.parameter_list(written)?;
        let result = match &written.trailing_result {
            Some(trailing) => self.resolve(trailing)?,
            None => result(self)?,
        };
        let signature = Signature {
            result: if result.is_object() {
                result
            } else {
                result.unqualified()
            },
            parameters: list.types,
            variadic: written.variadic,
            is_unspecified: written.is_unspecified,
            qualifiers: written.qualifiers,
            reference: written.reference,
        };
        Ok((signature, list.sources))
    }

    pub(super) fn parameter_list(&mut self, written: &Parameters) -> Fallible<ParameterList> {
        let mut list = ParameterList::default();
        for (index, parameter) in written.list.iter().enumerate() {
            let mut variables = Vec::new();
            for item in self.expansion_of(parameter.packs.as_ref())? {
                let declared = self.within(item.scope, |this| {
                    this.resolve_with(&parameter.ty, Lengths::Ignored)
                })?;
                if declared.is(Basic::Void) {
                    return Err(self.error_at(parameter.pos, msg!("cc.incomplete", name = "void")));
                }
                let mut ty = self.unit.types.decayed(declared);
                if item.is_rest {
                    ty = Kind::Expansion(self.unit.types.id(ty)).into();
                }
                list.types.push(ty);
                list.sources.push(index);
                variables.push(self.prototype_variable(ty, declared));
            }
            self.bind_parameter(parameter, variables);
        }
        Ok(list)
    }

    /// Gives a parameter's name to its variable, or to all those of its pack.
    pub(super) fn bind_parameter(
        &mut self,
        parameter: &ast::Parameter,
        mut variables: Vec<Entity>,
    ) {
        let Some(name) = &parameter.name else { return };
        if parameter.packs.is_some() {
            self.bind(name, Entity::Pack(variables.into()));
        } else if let Some(only) = variables.pop() {
            self.bind(name, only);
        }
    }

    pub(super) fn checked_size(&mut self, bytes: u64) -> Fallible<u32> {
        if bytes > MAX_OBJECT_BYTES.into() {
            let megabytes = (MAX_OBJECT_BYTES >> 20) as usize;
            return Err(self.problems.limit(self.user_pos(), "object", megabytes));
        }
        Ok(bytes as u32)
    }

    /// Returns the size of a type, which must be complete.
    pub(super) fn size_of(&mut self, ty: Type) -> Fallible<u32> {
        match ty.kind {
            Kind::Record(record) => self.try_complete(record)?,
            Kind::Array(element, Length::Known(count)) => {
                let each = self.size_of(self.unit.types[element])?;
                return self.checked_size(u64::from(each) * u64::from(count));
            }
            _ => {}
        }
        self.unit
            .types
            .size(ty)
            .ok_or_else(|| self.error(msg!("cc.incomplete", name = self.spell(ty))))
    }

    /// Returns `sizeof`, which for a variable-length array is not a constant.
    pub(super) fn size_expression(&mut self, ty: Type) -> Fallible<Expr> {
        if let Kind::Array(_, Length::Variable(local)) = ty.kind {
            let place = self.lvalue(ExprKind::Local(local), Basic::ULong.into());
            return Ok(self.read(place));
        }
        let size = self.size_of(ty)?;
        Ok(self.folded(Basic::ULong.into(), size.into()))
    }

    /// Works out what `alignas` asks for.
    pub(super) fn alignment(&mut self, written: Option<&ast::Node>) -> Fallible<u32> {
        let Some(written) = written else { return Ok(1) };
        match u32::try_from(self.constant(written)?) {
            Ok(align) if align.is_power_of_two() && align <= 4096 => Ok(align),
            _ => Err(self.error_at(written.pos, msg!("cc.bad-alignment"))),
        }
    }
}
