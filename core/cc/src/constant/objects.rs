//! Initialisation: of temporaries, of copies and of aggregates.

use super::{Evaluated, Evaluator, Refusal, Value, known, require};
use crate::tree::{Expr, ExprKind, Part};
use crate::types::{RecordId, Type, Types};

impl Evaluator<'_> {
    /// Gives a place its first value, which is a scalar or an object.
    pub(super) fn initialize(&mut self, place: &Value, value: &Expr) -> Evaluated<()> {
        require(!value.is_place())?;
        if matches!(value.kind, ExprKind::Uninitialized) {
            return Ok(());
        }
        let result = self.evaluate(value, Some(place))?;
        if value.ty.is_object() {
            return Ok(());
        }
        self.store(place, value.ty, &result)
    }

    #[inline(never)]
    pub(super) fn initialize_place(&mut self, place: &Expr, value: &Expr) -> Evaluated {
        let place = self.value(place)?;
        self.initialize(&place, value)?;
        Ok(Value::default())
    }

    #[inline(never)]
    pub(super) fn temporary(&mut self, ty: Type, value: &Expr) -> Evaluated {
        let place = self.memory.allocate(self.size(ty)?)?;
        self.initialize(&place, value)?;
        Ok(place)
    }

    #[inline(never)]
    pub(super) fn copy_object(
        &mut self,
        into: Option<&Value>,
        source: &Expr,
        size: u32,
    ) -> Evaluated {
        let from = self.value(source)?;
        self.copy_bytes(known(into)?, &from, source.ty, size)?;
        Ok(Value::default())
    }

    pub(super) fn copy_bytes(
        &mut self,
        to: &Value,
        from: &Value,
        ty: Type,
        size: u32,
    ) -> Evaluated<()> {
        // An object that holds nothing can be copied even if it is not a constant.
        if size == 0
            || ty
                .record()
                .is_some_and(|record| is_empty(self.types(), record))
        {
            return Ok(());
        }
        require(!ty.qualifiers.volatile)?;
        self.copy(to, from, size)
    }

    #[inline(never)]
    pub(super) fn aggregate(
        &mut self,
        into: Option<&Value>,
        cleared: u32,
        parts: &[Part],
    ) -> Evaluated {
        let whole = known(into)?;
        self.clear(whole, cleared)?;
        let outer = self.filling.replace(*whole);
        for part in parts {
            let place = whole.member(part.offset, part.bits);
            match &part.count {
                Some(count) => self.repeat(&place, &part.value, count)?,
                None => self.initialize(&place, &part.value)?,
            }
        }
        self.filling = outer;
        Ok(Value::default())
    }

    #[inline(never)]
    fn repeat(&mut self, first: &Value, value: &Expr, count: &Expr) -> Evaluated<()> {
        let count = self.value(count)?.bits;
        let stride = self.size(value.ty)?;
        let bytes = known(u32::try_from(count * u128::from(stride)).ok())?;
        match &value.kind {
            ExprKind::Uninitialized => return Ok(()),
            ExprKind::Constant(0) => return self.clear(first, bytes),
            ExprKind::Aggregate { cleared, parts } if *cleared == stride && parts.is_empty() => {
                return self.clear(first, bytes);
            }
            _ => {}
        }
        if count > self.budget.0 as u128 {
            return Err(Refusal::TooCostly);
        }
        for index in 0..count as u32 {
            self.initialize(&first.member(index * stride, None), value)?;
        }
        Ok(())
    }
}

fn is_empty(types: &Types, record: RecordId) -> bool {
    let record = &types[record];
    // The size rules out a pointer to a table of virtual functions, which is not a field.
    record.size <= 1
        && record.fields.is_empty()
        && record.bases.iter().all(|base| is_empty(types, base.record))
}
