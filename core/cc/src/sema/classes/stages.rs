//! Constructing and destroying objects that have virtual bases.
//!
//! Where a class's virtual bases lie depends on the whole object that it is part of, and only the
//! whole object constructs and destroys them. So each subobject that has virtual bases has a
//! *stage*: a constant that says where they lie, and which tables the object points to while that
//! subobject's constructor or destructor runs. `library/language.h` has its layout.
//!
//! A constructor gets its stage as a hidden argument. A destructor finds it in the object's table.
//! Stages do the work of the VTT in the Itanium C++ ABI (section 2.6).

use super::Base;
use super::hierarchy::Subobject;
use crate::ast::{CONSTRUCTOR, DESTRUCTOR};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::functions::CallableId;
use crate::tree::{Contents, Expr, ExprKind, GlobalId, Target};
use crate::types::{Basic, Kind, RecordId};

/// A base that a constructor constructs.
#[derive(Clone)]
pub struct BasePart {
    pub place: Expr,
    /// Points to its stage, if it has one.
    pub stage: Option<Expr>,
    /// For a virtual base, it tells whether the object is a whole one.
    pub condition: Option<Expr>,
}

impl Sema<'_> {
    /// Lists the bases that a constructor constructs, in order, if its object is a whole one.
    pub(super) fn constructed_bases(&mut self, record: RecordId) -> Fallible<Vec<Base>> {
        let mut all = self[record].virtual_bases.clone();
        // An abstract class is never the whole object.
        if !all.is_empty() && self.pure_function(record)?.is_some() {
            all.clear();
        }
        all.extend(self[record].bases.iter().filter(|own| !own.is_virtual));
        Ok(all)
    }

    /// Makes the stage of the subobject of class `record` that is `start` bytes into a `whole`.
    fn make_stage(&mut self, whole: RecordId, record: RecordId, start: u32) -> Fallible<GlobalId> {
        let mut all = self.subobjects(record);
        for own in &mut all {
            own.offset -= self[record].start_of(own.virtual_base);
            own.offset += match own.virtual_base {
                Some(_) => self[whole].start_of(own.virtual_base),
                None => start,
            };
        }
        let distance = |offset: u32| i64::from(offset) - i64::from(start);
        // The tables and the stage point to each other.
        let blank = Contents {
            bytes: vec![0; 32],
            ..Contents::default()
        };
        let stage = self.constant_global(blank, None);

        let mut tables = Contents::default();
        for &(offset, table) in self.make_tables(&all, Some(stage))?.iter() {
            tables.push_pointer(Target::Global(table));
            tables.push_number(distance(offset));
        }
        tables.push_number(0);

        let mut virtual_bases = Contents::default();
        for Subobject { record, offset, .. } in all.into_iter().filter(Subobject::is_virtual) {
            virtual_bases
                .push_pointer(Target::Global(self.type_info(Kind::Record(record).into())?));
            virtual_bases.push_number(distance(offset));
        }

        let mut inner_stages = Contents::default();
        for base in self.constructed_bases(record)? {
            let mut inner = None;
            if self[base.record].has_virtual_bases() && (record == whole || !base.is_virtual) {
                inner = Some(self.make_stage(whole, base.record, start + base.offset)?);
            }
            inner_stages.push_global(inner);
        }

        let mut contents = Contents::default();
        contents.push_number((record == whole).into());
        for list in [tables, virtual_bases, inner_stages] {
            contents.push_pointer(Target::Global(self.constant_global(list, None)));
        }
        self.unit.globals[stage.0].contents = contents;
        Ok(stage)
    }

    /// Returns a pointer to the stage of a whole object.
    pub(in crate::sema) fn whole_stage(&mut self, record: RecordId) -> Fallible<Expr> {
        let untyped = self.void_pointer();
        if self.body.is_unevaluated {
            return Ok(self.zero(untyped));
        }
        let stage = match self[record].stage {
            Some(known) => known,
            None => self.make_stage(record, record, 0)?,
        };
        self[record].stage = Some(stage);
        let place = self.global_place(stage);
        let address = self.address_of(place);
        Ok(self.converted(address, untyped))
    }

    pub(in crate::sema) fn takes_stage(&self, id: CallableId) -> bool {
        let has_stages = |record: RecordId| self[record].has_virtual_bases();
        self[id].owner.is_some_and(has_stages) && self[id].name() == CONSTRUCTOR
    }

    pub(in crate::sema) fn receive_stage(&mut self, id: CallableId, object: &Expr) -> Fallible<()> {
        let record = object.ty.record().ok_or(Failed)?;
        if !self[record].has_virtual_bases() || self.body.is_unevaluated {
            return Ok(());
        }
        let place = if self.takes_stage(id) {
            let untyped = self.void_pointer();
            self.hidden_parameter(untyped)
        } else if self[id].name() == DESTRUCTOR {
            let address = self.address_of(object.clone());
            let stage = self.call_library("__stage_of", vec![address])?;
            self.hidden_local(stage)
        } else {
            return Ok(());
        };
        self.body.stage = Some(self.read(place));
        Ok(())
    }

    pub(super) fn enter_stage(&mut self, object: Expr, stage: Expr) -> Fallible<Expr> {
        let address = self.address_of(object);
        self.call_library("__enter_stage", vec![address, stage])
    }

    pub(super) fn base_parts(
        &mut self,
        object: &Expr,
        record: RecordId,
    ) -> Fallible<Vec<BasePart>> {
        let mut parts = Vec::new();
        for (index, base) in self.constructed_bases(record)?.into_iter().enumerate() {
            let mut ty = object.ty;
            ty.kind = Kind::Record(base.record);
            let mut part = BasePart {
                place: self.part_of(object.clone(), base.offset, ty),
                stage: None,
                condition: None,
            };
            if let Some(own) = self.body.stage.clone() {
                if self[base.record].has_virtual_bases() {
                    let index = self.number(Basic::Long, index as u64);
                    part.stage =
                        Some(self.call_library("__inner_stage", vec![own.clone(), index])?);
                }
                if base.is_virtual {
                    part.condition = Some(self.call_library("__is_whole", vec![own])?);
                }
            }
            parts.push(part);
        }
        Ok(parts)
    }

    /// Turns the construction of a whole object into that of a base, with this stage.
    pub(super) fn at_stage(&mut self, value: &Expr, stage: &Expr) -> Fallible<Expr> {
        let record = value.ty.record().ok_or(Failed)?;
        let mut kind = value.kind.clone();
        match &mut kind {
            ExprKind::Construct(call) => call.arguments[0] = stage.clone(),
            ExprKind::Aggregate { cleared, parts } if parts.len() == 1 => {
                *cleared = self[record].data_size;
                parts[0].value = self.at_stage(&parts[0].value, stage)?;
            }
            // A function's result is a whole object, so it has to be moved.
            _ => {
                let temporary = self.materialize(value.clone())?;
                let moved = self.copy_of(temporary, true)?;
                return self.at_stage(&moved, stage);
            }
        }
        Ok(self.prvalue(kind, value.ty))
    }
}
