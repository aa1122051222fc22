//! Giving an object its first value ([dcl.init]). The result is a prvalue of the object's type, or
//! for a reference the pointer that it holds.

mod aggregates;
mod lists;
mod references;

use super::Sema;
use super::expressions::Dispatch;
use super::functions::{CallableId, Role};
use super::operand::{List, Operand};
use super::overloads::{Allowed, Candidate, Choice, Request};
use crate::ast::{self, Body, CONSTRUCTOR, Form};
use crate::problems::{Failed, Fallible};
use crate::tree::{Call, Callee, Expr, ExprKind, Part};
use crate::types::{Basic, Kind, Length, RecordId, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

#[derive(Clone)]
pub enum Init {
    /// `T x;`
    Default,
    /// `T x = value;`, and an argument or a result.
    Copy(Operand),
    /// `T x(values);`. With no values, what has no constructor is set to zero.
    Direct(Vec<Operand>),
    /// `T x{items};`
    DirectList(Rc<List>),
}

impl Init {
    pub const VALUE: Self = Self::Direct(Vec::new());

    /// Returns the one operand that it is made of, if it is.
    pub fn only(&self) -> Option<&Operand> {
        match self {
            Self::Copy(only) => Some(only),
            Self::Direct(all) if all.len() == 1 => all.first(),
            Self::DirectList(list) => list.only(),
            _ => None,
        }
    }
}

impl Sema<'_> {
    pub(super) fn written_init(&mut self, written: Option<&ast::Initializer>) -> Fallible<Init> {
        match written {
            None => Ok(Init::Default),
            Some(own) if own.is_direct => self.direct_init(&own.value),
            Some(own) => self.expression(&own.value).map(Init::Copy),
        }
    }

    /// Analyses what is in the parentheses or the braces.
    pub(super) fn direct_init(&mut self, written: &ast::Expr) -> Fallible<Init> {
        let is_braced = !matches!(written.form, Form::List { braces: false, .. });
        Ok(match self.expression(written)? {
            Operand::List(list) if is_braced => Init::DirectList(list),
            Operand::List(list) => Init::Direct(list.values()),
            value => Init::Direct(vec![value]),
        })
    }

    /// Converts without a cast.
    pub(super) fn convert(&mut self, operand: Operand, ty: Type) -> Fallible<Expr> {
        let pos = if operand.pos().in_library() {
            self.pos
        } else {
            operand.pos()
        };
        self.at(pos, |this| this.initialize(ty, Init::Copy(operand)))
    }

    pub(super) fn initialize(&mut self, ty: Type, init: Init) -> Fallible<Expr> {
        if ty.record().is_some() {
            self.require_instantiable(ty)?;
        }
        self.initialize_base(ty, init)
    }

    /// Like [`Self::initialize`], but the class may be abstract.
    pub(super) fn initialize_base(&mut self, ty: Type, init: Init) -> Fallible<Expr> {
        match (init, ty.kind) {
            (Init::Copy(Operand::List(list)), _) => self.initialize_from_list(ty, &list, false),
            (Init::DirectList(list), _) => self.initialize_from_list(ty, &list, true),
            (Init::Default, _) => self.default_value(ty),
            (Init::Direct(none), _) if none.is_empty() => self.zero_value(ty),
            (Init::Direct(arguments), Kind::Record(record)) => self.construct(record, arguments),
            (Init::Direct(several), _) if several.len() > 1 => Err(self.too_many_values(ty)),
            (Init::Direct(mut one), _) => {
                self.initialize_from(ty, one.remove(0), Allowed::Explicit)
            }
            (Init::Copy(operand), _) => self.initialize_from(ty, operand, Allowed::Implicit),
        }
    }

    fn too_many_values(&mut self, ty: Type) -> Failed {
        self.error(msg!("cc.too-many-initializers", name = self.spell(ty)))
    }

    pub(super) fn mismatch(&mut self, operand: &Operand, target: Type) -> Failed {
        if self.is_trial {
            return Failed;
        }
        let problem = msg!(
            "cc.mismatch",
            found = self.describe(operand),
            wanted = self.spell(target)
        );
        let is_from_void = operand
            .ty()
            .and_then(|ty| self.unit.types.pointee(ty))
            .is_some_and(|to| to.is(Basic::Void));
        if is_from_void && self.unit.types.pointee(target).is_some() {
            return self.error(msg!("cc.needs-cast", problem, wanted = self.spell(target)));
        }
        self.error(problem)
    }

    fn initialize_from(&mut self, ty: Type, operand: Operand, allowed: Allowed) -> Fallible<Expr> {
        let value = match &operand {
            Operand::Value(value) => value.clone(),
            Operand::Functions(overloads) => self.function_for_target(overloads, ty)?,
            Operand::List(list) => return self.initialize_from_list(ty, list, false),
        };
        match ty.kind {
            Kind::Reference(..) => self.bind_reference(ty, value, allowed),
            Kind::Array(..) => self
                .array_from(ty, &value)?
                .ok_or_else(|| self.mismatch(&operand, ty)),
            Kind::Record(record) if self.distance(value.ty, ty)?.is_some() => {
                self.copy_construct(record, value, false)
            }
            _ if ty.record().is_some() || value.ty.record().is_some() => {
                let converted = self.through_function(value, ty, allowed)?;
                match ty.record() {
                    Some(record) => self.copy_construct(record, converted, true),
                    None => self.initialize_from(ty, converted.into(), Allowed::None),
                }
            }
            _ => {
                let is_direct_null =
                    allowed == Allowed::Explicit && value.ty.is(Basic::Null) && ty.is(Basic::Bool);
                if self.standard_conversion(&value, ty)?.is_none() && !is_direct_null {
                    return Err(self.mismatch(&operand, ty));
                }
                let value = self.read(value);
                if self.is_c() {
                    return Ok(self.reinterpreted(value, ty));
                }
                self.convert_scalar(value, ty, true)
            }
        }
    }

    /// Calls the constructor or the conversion function that leads from a value to a type.
    pub(super) fn through_function(
        &mut self,
        value: Expr,
        target: Type,
        allowed: Allowed,
    ) -> Fallible<Expr> {
        let chosen = match self.user_conversion(&value, target, allowed)? {
            Choice::One(chosen) => chosen,
            Choice::Ambiguous => {
                let call = format!("{}({})", self.spell(target), self.spell(value.ty));
                return Err(self.error(msg!("cc.ambiguous", call)));
            }
            Choice::None => return Err(self.mismatch(&value.into(), target)),
        };
        match target.record() {
            Some(record) if self[chosen.callable].name() == CONSTRUCTOR => {
                self.construct_chosen(record, &chosen, vec![value.into()], false)
            }
            _ => {
                self.check_chosen(&chosen, value.ty.record(), value.ty.record())?;
                self.invoke(
                    chosen.callable,
                    Some(value),
                    Vec::new(),
                    Dispatch::default(),
                )
            }
        }
    }

    /// The value is of the class or of one that derives from it. A prvalue needs no copy.
    fn copy_construct(&mut self, record: RecordId, value: Expr, is_direct: bool) -> Fallible<Expr> {
        if !value.is_place() && value.ty.record() == Some(record) {
            return Ok(value);
        }
        self.complete(record)?;
        if self[record].is_plain {
            return self.bytes_of(record, value);
        }
        let constructors = self.constructor_set(record, is_direct)?;
        let arguments = vec![value.into()];
        let choice = self.choose(&Request::new(&constructors, &arguments))?;
        let chosen = self.chosen(choice, &constructors, &arguments)?;
        self.construct_chosen(record, &chosen, arguments, false)
    }

    /// Makes a trivial copy.
    pub(super) fn bytes_of(&mut self, record: RecordId, value: Expr) -> Fallible<Expr> {
        let source = self.base_part(value, record, true)?;
        Ok(self.prvalue(
            ExprKind::Copy {
                source,
                size: self[record].data_size,
            },
            Kind::Record(record).into(),
        ))
    }

    fn construct(&mut self, record: RecordId, arguments: Vec<Operand>) -> Fallible<Expr> {
        let ty = Type::from(Kind::Record(record));
        if let [Operand::Value(only)] = &arguments[..] {
            if self.distance(only.ty, ty)?.is_some() {
                return self.copy_construct(record, only.clone(), true);
            }
            if self[record].is_plain {
                return self.initialize_from(ty, only.clone().into(), Allowed::Explicit);
            }
        }
        let constructors = self.constructor_set(record, true)?;
        let choice = self.choose(&Request {
            first_allowed: Allowed::Explicit,
            ..Request::new(&constructors, &arguments)
        })?;
        let chosen = self.chosen(choice, &constructors, &arguments)?;
        // g++ lets a conversion function's result be the object, with no copy.
        if let [Operand::Value(only)] = &arguments[..]
            && self.special_kind(chosen.callable)?.is_some()
            && chosen.conversions[0].is_some_and(|own| own.is_user_defined())
        {
            return self.initialize_from(ty, only.clone().into(), Allowed::Explicit);
        }
        self.construct_chosen(record, &chosen, arguments, false)
    }

    fn construct_chosen(
        &mut self,
        record: RecordId,
        chosen: &Candidate,
        arguments: Vec<Operand>,
        in_order: bool,
    ) -> Fallible<Expr> {
        self.check_chosen(chosen, Some(record), None)?;
        self.construct_with(record, chosen.callable, arguments, in_order)
    }

    /// The constructor may be one that the class inherits.
    pub(super) fn construct_with(
        &mut self,
        record: RecordId,
        constructor: CallableId,
        mut arguments: Vec<Operand>,
        in_order: bool,
    ) -> Fallible<Expr> {
        let ty = Type::from(Kind::Record(record));
        self.require_not_deleted(constructor)?;
        if self.is_trivial(constructor)? {
            let Some(source) = arguments.pop() else {
                return Ok(self.prvalue(ExprKind::Uninitialized, ty));
            };
            let source = self.as_object_of(source, record)?;
            return self.bytes_of(record, source);
        }
        let mut arguments = self.pass_arguments(constructor, arguments)?;
        if self[record].has_virtual_bases() {
            arguments.insert(0, self.whole_stage(record)?);
        }
        let mut callee = constructor;
        if self[constructor].owner != Some(record) {
            let signature = (*self.signature(constructor)?).clone();
            callee = self.wrapper(
                constructor,
                self[record].scope,
                Role::Inherits(constructor),
                signature,
            );
        }
        let in_order = if in_order { arguments.len() } else { 0 };
        let call = Call {
            callee: Callee::Function(self.use_function(callee)?),
            arguments,
            in_order,
        };
        Ok(self.prvalue(ExprKind::Construct(Box::new(call)), ty))
    }

    /// Converts an operand to a class, unless it is of that class or a derived one already.
    pub(super) fn as_object_of(&mut self, operand: Operand, record: RecordId) -> Fallible<Expr> {
        let ty = Type::from(Kind::Record(record));
        match operand {
            Operand::Value(value) if self.distance(value.ty, ty)?.is_some() => Ok(value),
            _ => self.convert(operand, ty),
        }
    }

    fn default_constructor(&mut self, record: RecordId) -> Fallible<Candidate> {
        let constructors = self.constructor_set(record, true)?;
        let choice = self.choose(&Request::new(&constructors, &[]))?;
        self.chosen(choice, &constructors, &[])
    }

    fn default_value(&mut self, ty: Type) -> Fallible<Expr> {
        match ty.kind {
            _ if self.is_plain(ty) => Ok(self.prvalue(ExprKind::Uninitialized, ty)),
            Kind::Record(record) => {
                let chosen = self.default_constructor(record)?;
                self.construct_chosen(record, &chosen, Vec::new(), false)
            }
            Kind::Array(..) => self.each_element(ty, Init::Default),
            _ => Err(self.error(msg!("cc.needs-initializer", name = self.spell(ty)))),
        }
    }

    fn zero_value(&mut self, ty: Type) -> Fallible<Expr> {
        match ty.kind {
            Kind::Reference(..) | Kind::Function(_) => {
                Err(self.error(msg!("cc.needs-initializer", name = self.spell(ty))))
            }
            Kind::Array(..) if !self.is_plain(ty) => self.each_element(ty, Init::VALUE),
            Kind::Array(..) => self.aggregate(ty, Vec::new()),
            Kind::Record(record) if self[record].is_plain => self.aggregate(ty, Vec::new()),
            Kind::Record(record) => {
                let chosen = self.default_constructor(record)?;
                let is_provided = !matches!(self[chosen.callable].written.body, Body::Defaulted);
                let value = self.construct_chosen(record, &chosen, Vec::new(), false)?;
                if is_provided {
                    return Ok(value);
                }
                self.aggregate(
                    ty,
                    vec![Part {
                        offset: 0,
                        bits: None,
                        value,
                        count: None,
                        destructor: None,
                    }],
                )
            }
            _ => Ok(self.folded_zero(ty)),
        }
    }

    fn folded_zero(&self, ty: Type) -> Expr {
        if ty.is_integer() {
            self.folded(ty, 0)
        } else {
            self.zero(ty)
        }
    }

    fn each_element(&mut self, array: Type, init: Init) -> Fallible<Expr> {
        let element = self.unit.types.innermost(array);
        let value = self.initialize(element, init)?;
        if matches!(value.kind, ExprKind::Uninitialized) {
            return Ok(self.prvalue(ExprKind::Uninitialized, array));
        }
        let part = Part {
            offset: 0,
            bits: None,
            value,
            count: Some(self.element_count(array)?),
            destructor: self.destructor_of(element)?,
        };
        Ok(self.prvalue(
            ExprKind::Aggregate {
                cleared: 0,
                parts: vec![part],
            },
            array,
        ))
    }

    /// Makes an object that is zero but for these parts.
    fn aggregate(&mut self, ty: Type, mut parts: Vec<Part>) -> Fallible<Expr> {
        let cleared = match ty.kind {
            Kind::Record(record) if !self[record].has_virtual_bases() => self[record].data_size,
            Kind::Array(_, Length::Variable(_)) => {
                let value = self.zero(Basic::Char.into());
                parts.insert(
                    0,
                    Part {
                        offset: 0,
                        bits: None,
                        value,
                        count: Some(self.size_expression(ty)?),
                        destructor: None,
                    },
                );
                0
            }
            _ => self.size_of(ty)?,
        };
        Ok(self.prvalue(ExprKind::Aggregate { cleared, parts }, ty))
    }
}
