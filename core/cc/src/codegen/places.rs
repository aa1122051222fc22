//! Places: finding their addresses, and reading, writing and assigning to them.

use super::builder::unsigned;
use super::conditions::Goal;
use super::symbols::Item;
use super::{Generator, NOTHING};
use crate::ir::{Access, Address, Binary, Op, Operand, Scalar};
use crate::tree::{Expr, ExprKind};
use crate::types::{Basic, BitField, Type};

/// How deep an expression is searched for side effects.
const LEVELS_SEARCHED: u32 = 12;

#[derive(Clone, Copy)]
pub struct Place {
    pub address: Address,
    pub bits: Option<BitField>,
    /// Its contents, if it has just been assigned.
    known: Option<Operand>,
}

impl Place {
    pub fn at(address: Address) -> Self {
        Self::field(address, None)
    }

    pub fn field(address: Address, bits: Option<BitField>) -> Self {
        Self {
            address,
            bits,
            known: None,
        }
    }
}

/// What [`ExprKind::Old`] and [`ExprKind::Operand`] stand for.
#[derive(Clone, Copy)]
pub struct UpdateValues {
    pub old: Operand,
    pub operand: Operand,
}

impl UpdateValues {
    pub const NONE: Self = Self {
        old: NOTHING,
        operand: NOTHING,
    };
}

/// The right side of an assignment, once it has been evaluated.
enum Source {
    Value(Operand),
    /// It only reads this place, and the left side changes nothing. So the read can wait, and
    /// `a[i] += b[i]` loads in the order in which it is written.
    Unread(Place),
}

impl<'a> Generator<'a, '_> {
    pub(super) fn place(&mut self, expression: &'a Expr) -> Place {
        let Some(outer) = self.enter_expression(expression) else {
            return Place::at(Address::at(Operand::Wide(0)));
        };
        let place = match &expression.kind {
            ExprKind::Member {
                object,
                offset,
                bits,
            } => Place::field(self.address(object).plus(*offset), *bits),
            ExprKind::Assign { target, value } => self.assign(target, value),
            ExprKind::Update {
                target,
                operand,
                result,
                ..
            } => self.update(target, operand, result).0,
            ExprKind::Comma(first, second) => {
                self.discard(first);
                self.place(second)
            }
            _ => Place::at(self.whole_place(expression)),
        };
        self.leave(outer);
        place
    }

    /// Evaluates a place that cannot be a bit-field.
    fn whole_place(&mut self, expression: &'a Expr) -> Address {
        let pointer = match &expression.kind {
            ExprKind::Local(id) => return self.local_address(*id),
            ExprKind::Destination => return self.destination,
            ExprKind::Element { array, index } => return self.element(array, index, expression.ty),
            ExprKind::Temporary { value, destructor } => {
                return self.temporary(expression, value, *destructor);
            }
            ExprKind::Global(id) => self.global_pointer(Item::global(self.unit, *id)),
            ExprKind::Text(text) => {
                let pos = self.user_pos();
                Operand::Wide(self.linker.string(text, pos))
            }
            ExprKind::Function(id) => {
                let function = Item::function(self.unit, *id);
                Operand::Wide(self.linker.function_address(function, self.on_device))
            }
            ExprKind::Dereference(pointer) => self.scalar(pointer),
            // An object whose value is not wanted still has to be built somewhere.
            _ if !expression.is_place() => return self.temporary(expression, expression, None),
            ExprKind::Call(call) => self.scalar_call(call, Basic::ULong.into()),
            _ => self.compound(expression, Goal::Address),
        };
        Address::at(pointer)
    }

    pub(super) fn address(&mut self, expression: &'a Expr) -> Address {
        self.place(expression).address
    }

    pub(super) fn pointer_to(&mut self, expression: &'a Expr) -> Operand {
        let place = self.place(expression);
        if place.bits.is_some() {
            let pos = self.user_pos();
            self.linker
                .problems
                .unsupported_feature(pos, "chosen-bit-field");
        }
        self.code.pointer(place.address)
    }

    /// Returns a pointer to a global, or to the running thread's copy of it.
    pub(super) fn global_pointer(&mut self, global: Item) -> Operand {
        let pos = self.user_pos();
        let pointer = Operand::Wide(self.linker.global_address(global, pos));
        if self.linker.symbols.global(global).is_thread_local
            && let Some(thread_copy) = self.linker.thread_copy()
        {
            let callee = self.function_operand(thread_copy);
            let call = Op::Call(callee, vec![(pointer, Scalar::I64)]);
            return self.code.compute(Scalar::I64, call);
        }
        pointer
    }

    /// Evaluates a place, and reads the scalar in it.
    pub(super) fn load(&mut self, place: &'a Expr, unchecked: bool) -> Operand {
        if let Some(value) = self.fixed_value(place) {
            return value;
        }
        // Each arm is read by itself, so that its variable needs no address and can be in a register.
        if is_compound(place) {
            let Some(outer) = self.enter_expression(place) else {
                return NOTHING;
            };
            let value = self.compound(place, Goal::Load { unchecked });
            self.leave(outer);
            return value;
        }
        let found = self.place(place);
        self.read(found, place, unchecked)
    }

    /// Returns the value of a variable that never changes.
    fn fixed_value(&self, place: &Expr) -> Option<Operand> {
        match place.kind {
            ExprKind::Local(id) => self.locals[id.0].known,
            ExprKind::Global(id) => self
                .linker
                .constant_global(Item::global(self.unit, id), place.ty.scalar()?),
            _ => None,
        }
    }

    /// Reads the place that `written` has led to. The access has the position of that expression.
    fn read(&mut self, place: Place, written: &Expr, unchecked: bool) -> Operand {
        if let Some(known) = place.known {
            return known;
        }
        let outer = std::mem::replace(&mut self.code.pos, written.pos);
        let value = match written.ty.scalar() {
            Some(scalar) => {
                let access = Access {
                    unchecked,
                    ..access(place, written.ty, scalar)
                };
                let loaded = self.code.compute(access.scalar, Op::Load(access));
                match place.bits {
                    Some(field) => self.extract_bits(loaded, field, scalar),
                    None => loaded,
                }
            }
            None => self.read_extended(place.address),
        };
        self.code.pos = outer;
        value
    }

    pub(super) fn write(&mut self, place: Place, ty: Type, mut value: Operand) {
        let Some(scalar) = ty.scalar() else {
            return self.copy_object(place.address, Address::at(value), ty);
        };
        let access = access(place, ty, scalar);
        if let Some(field) = place.bits {
            // The neighbours of a bit-field need not have been set.
            let load = Op::Load(Access {
                unchecked: true,
                ..access
            });
            let unit = self.code.compute(access.scalar, load);
            value = self.insert_bits(unit, field, scalar, value);
        }
        self.code.emit(Op::Store(access, value));
    }

    /// Shifts a bit-field to the top of its register and then to the bottom, which extends its sign.
    fn extract_bits(&mut self, unit: Operand, field: BitField, scalar: Scalar) -> Operand {
        let register = unsigned(unit_scalar(field));
        let extending = match (scalar.is_signed(), register.is_wide()) {
            (true, true) => Scalar::I64,
            (true, false) => Scalar::I32,
            (false, _) => register,
        };
        let spare = u64::from(8 * register.size() - u32::from(field.width));
        let top =
            self.code
                .binary_with(Binary::Shl, register, unit, spare - u64::from(field.shift));
        let value = self.code.binary_with(Binary::Shr, extending, top, spare);
        self.code.convert(extending, scalar, value)
    }

    fn insert_bits(
        &mut self,
        unit: Operand,
        field: BitField,
        scalar: Scalar,
        value: Operand,
    ) -> Operand {
        let register = unsigned(unit_scalar(field));
        let mask = u64::MAX.unbounded_shr(64 - u32::from(field.width)) << field.shift;
        let value = self.code.convert(scalar, register, value);
        let moved = self
            .code
            .binary_with(Binary::Shl, register, value, field.shift.into());
        let own = self.code.binary_with(Binary::And, register, moved, mask);
        let others = self.code.binary_with(Binary::And, register, unit, !mask);
        self.code.binary(Binary::Or, register, others, own)
    }

    fn assign(&mut self, target: &'a Expr, value: &'a Expr) -> Place {
        if let Some(place) = self.assign_call(target, value) {
            return place;
        }
        if let ExprKind::Copy { source, size } = &value.kind {
            let from = self.address(source);
            let to = self.address(target);
            self.code.pos = target.pos;
            self.code.copy(to, from, *size, self.types.align(source.ty));
            return Place::at(to);
        }
        let source = self.source(value, target);
        let place = self.place(target);
        let value = self.take_source(source, value);
        self.store_result(place, target, value)
    }

    /// Returns the target of a compound assignment, and the value that it had.
    pub(super) fn update(
        &mut self,
        target: &'a Expr,
        operand: &'a Expr,
        result: &'a Expr,
    ) -> (Place, Operand) {
        let source = self.source(operand, target);
        let place = self.place(target);
        let old = self.read(place, target, false);
        let operand = self.take_source(source, operand);
        let outer = std::mem::replace(&mut self.update, UpdateValues { old, operand });
        let value = self.scalar(result);
        self.update = outer;
        (self.store_result(place, target, value), old)
    }

    pub(super) fn store_result(&mut self, place: Place, target: &Expr, value: Operand) -> Place {
        self.code.pos = target.pos;
        self.write(place, target.ty, value);
        // A bit-field may not have kept all of the value.
        Place {
            known: Some(value).filter(|_| place.bits.is_none()),
            ..place
        }
    }

    fn source(&mut self, value: &'a Expr, target: &Expr) -> Source {
        let read = match &value.kind {
            ExprKind::Convert(converted) => converted,
            _ => value,
        };
        if let ExprKind::Load { place, .. } = &read.kind
            && !is_compound(place)
            && self.fixed_value(place).is_none()
            && changes_nothing(target, LEVELS_SEARCHED)
        {
            return Source::Unread(self.place(place));
        }
        Source::Value(self.scalar(value))
    }

    fn take_source(&mut self, source: Source, value: &Expr) -> Operand {
        match (source, &value.kind) {
            (Source::Value(operand), _) => operand,
            (Source::Unread(found), ExprKind::Load { place, unchecked }) => {
                self.read(found, place, *unchecked)
            }
            (source, ExprKind::Convert(converted)) => {
                let operand = self.take_source(source, converted);
                self.convert(converted.ty, value.ty, operand)
            }
            (Source::Unread(_), _) => NOTHING,
        }
    }
}

/// Whether the expression passes on the value of another, whatever its sort.
pub fn is_compound(expression: &Expr) -> bool {
    matches!(
        expression.kind,
        ExprKind::Conditional { .. }
            | ExprKind::Comma(..)
            | ExprKind::Let { .. }
            | ExprKind::Statements { .. }
    )
}

/// Returns true only if the expression certainly has no side effects.
fn changes_nothing(expression: &Expr, levels: u32) -> bool {
    let holds_of = |part| levels > 0 && changes_nothing(part, levels - 1);
    match &expression.kind {
        ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Constant(_) | ExprKind::Special(_) => {
            true
        }
        ExprKind::Dereference(part)
        | ExprKind::AddressOf(part)
        | ExprKind::Convert(part)
        | ExprKind::Member { object: part, .. }
        | ExprKind::Load { place: part, .. } => holds_of(part),
        ExprKind::Element {
            array: left,
            index: right,
        }
        | ExprKind::Advance {
            pointer: left,
            count: right,
            ..
        }
        | ExprKind::Binary { left, right, .. } => holds_of(left) && holds_of(right),
        _ => false,
    }
}

fn unit_scalar(field: BitField) -> Scalar {
    match field.unit {
        1 => Scalar::U8,
        2 => Scalar::U16,
        4 => Scalar::U32,
        _ => Scalar::U64,
    }
}

/// Returns the access to a place that holds a `scalar`, or to the whole unit of a bit-field.
fn access(place: Place, ty: Type, scalar: Scalar) -> Access {
    Access {
        scalar: place.bits.map_or(scalar, unit_scalar),
        address: place.address,
        volatile: ty.qualifiers.volatile,
        unchecked: false,
    }
}
