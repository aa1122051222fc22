//! Where the parts of a class go, as the Itanium C++ ABI has it (section 2.4).
//!
//! The first base that has a table of virtual functions comes first, and shares its pointer to it.
//! An empty base takes no room, unless two objects of one type would then have one address.
//! Virtual bases follow the members, but one that has only a table may share a pointer too.

use super::Base;
use super::hierarchy::Subobject;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::types::{BitField, RecordId, Type};
use std::ops::Range;

pub struct Layout {
    is_union: bool,
    packing: Option<u32>,
    /// The first bit that no data has.
    next_bit: u64,
    /// Where the furthest part ends, padding and all.
    end: u64,
    pub align: u32,
    /// Whether the last member is an array of no stated length.
    pub is_open_ended: bool,
    /// The empty bases so far, each with its offset.
    empties: Vec<(RecordId, u64)>,
}

impl Layout {
    pub fn new(is_union: bool, packing: Option<u32>) -> Self {
        Self {
            is_union,
            packing,
            next_bit: 0,
            end: 0,
            align: 1,
            is_open_ended: false,
            empties: Vec::new(),
        }
    }

    pub fn data_size(&self) -> u64 {
        if self.is_union {
            self.end
        } else {
            self.next_bit.div_ceil(8)
        }
    }

    pub fn size(&self) -> u64 {
        self.end.max(self.data_size())
    }

    fn packed(&self, align: u32) -> u32 {
        self.packing.map_or(align, |most| align.min(most))
    }

    fn next_offset(&self, align: u32) -> u64 {
        if self.is_union {
            0
        } else {
            self.data_size().next_multiple_of(align.into())
        }
    }

    fn occupy(&mut self, offset: u64, data_size: u32, size: u32, align: u32) {
        self.next_bit = 8 * (offset + u64::from(data_size));
        self.end = self.end.max(offset + u64::from(size));
        self.align = self.align.max(align);
    }
}

impl Sema<'_> {
    /// Places the bases that are not virtual.
    pub(super) fn place_bases(&mut self, record: RecordId, layout: &mut Layout) {
        let bases = self[record].bases.clone();
        let primary = bases
            .iter()
            .position(|base| !base.is_virtual && self[base.record].has_table());
        self[record].primary = match primary {
            Some(index) => Some(bases[index]),
            None => self.virtual_primary(record),
        };
        if primary.is_none() && self[record].has_table() {
            layout.occupy(0, 8, 8, 8);
        }
        if let Some(shared) = self[record].primary.filter(|base| base.is_virtual) {
            self.note_empties(shared.record, 0, layout);
        }
        let others = (0..bases.len()).filter(|&index| Some(index) != primary);
        for index in primary.into_iter().chain(others) {
            if !bases[index].is_virtual {
                self[record].bases[index].offset = self.place_base(bases[index].record, layout);
            }
        }
    }

    fn place_base(&mut self, base: RecordId, layout: &mut Layout) -> u32 {
        let align = layout.packed(self[base].base_align);
        let size = self.unit.types[base].size;
        let mut offset = if self[base].is_empty {
            0
        } else {
            layout.next_offset(align)
        };
        while self.collides(layout, base, offset) {
            offset = (offset + u64::from(align)).max(layout.next_offset(align));
        }
        if self[base].is_empty {
            layout.end = layout.end.max(offset + u64::from(size));
            layout.align = layout.align.max(align);
        } else {
            layout.occupy(offset, self[base].data_size, self[base].data_size, align);
        }
        self.note_empties(base, offset, layout);
        offset as u32
    }

    /// Of a base's own virtual bases, only those that share its pointers to tables move with it.
    fn note_empties(&self, base: RecordId, offset: u64, layout: &mut Layout) {
        let all = self.subobjects_in_order(base);
        for inner in &all {
            let is_shared = |own| self.first_sharer(&all, own).is_some();
            if self[inner.record].is_empty && inner.virtual_base.is_none_or(is_shared) {
                layout
                    .empties
                    .push((inner.record, offset + u64::from(inner.offset)));
            }
        }
    }

    /// Chooses a virtual base that has nothing but a table, and best one that no other base shares.
    fn virtual_primary(&self, record: RecordId) -> Option<Base> {
        if !self[record].has_virtual_bases() {
            return None;
        }
        let all = self.subobjects_in_order(record);
        let mut candidates = all.iter().filter(|own| {
            let class = &self[own.record];
            own.is_virtual() && class.has_table() && class.data_size == 8
        });
        let first = candidates.clone().next();
        let unshared = candidates.find(|own| self.first_sharer(&all, own.record).is_none());
        let chosen = unshared.or(first)?.record;
        let mut bases = self[record].virtual_bases.iter();
        bases.find(|own| own.record == chosen).copied()
    }

    /// Finds the subobject whose pointer to a table a virtual base shares, if it shares any.
    fn first_sharer(&self, all: &[Subobject], base: RecordId) -> Option<Subobject> {
        let shares = |own: &&Subobject| {
            let primary = self[own.record].primary;
            primary.is_some_and(|primary| primary.is_virtual && primary.record == base)
        };
        all.iter().find(shares).copied()
    }

    pub(super) fn place_virtual_bases(&mut self, record: RecordId, layout: &mut Layout) {
        if !self[record].has_virtual_bases() {
            return;
        }
        for base in &mut self[record].virtual_bases {
            base.offset = 0;
        }
        // So these offsets are from the start of each subobject's virtual base.
        let all = self.subobjects_in_order(record);
        for own in all.iter().filter(|own| own.is_virtual()) {
            if self.first_sharer(&all, own.record).is_none() {
                let offset = self.place_base(own.record, layout);
                let mut bases = self[record].virtual_bases.iter_mut();
                if let Some(base) = bases.find(|base| base.record == own.record) {
                    base.offset = offset;
                }
            }
        }
        // A sharer's own virtual base is later in the list, so going backwards has placed that.
        for index in (0..self[record].virtual_bases.len()).rev() {
            if let Some(sharer) = self.first_sharer(&all, self[record].virtual_bases[index].record)
            {
                let start = self[record].start_of(sharer.virtual_base);
                self[record].virtual_bases[index].offset = start + sharer.offset;
            }
        }
    }

    fn collides(&self, layout: &Layout, record: RecordId, offset: u64) -> bool {
        if layout.empties.is_empty() {
            return false;
        }
        self.subobjects(record).iter().any(|inner| {
            let start = offset + u64::from(inner.offset);
            let first = self[inner.record].members.first();
            let leads_with = first.and_then(|member| {
                Some((
                    self.unit.types.innermost(member.ty).record()?,
                    member.offset,
                ))
            });
            layout.empties.contains(&(inner.record, start))
                || leads_with.is_some_and(|(member, at)| {
                    self.collides(layout, member, start + u64::from(at))
                })
        })
    }

    /// Returns the member's offset. `asked` is what its `alignas` asks for.
    pub(in crate::sema) fn place_field(
        &mut self,
        layout: &mut Layout,
        ty: Type,
        asked: u32,
    ) -> Fallible<u32> {
        let size = self.size_of(ty)?;
        let align = layout.packed(self.unit.types.align(ty)).max(asked);
        let mut offset = layout.next_offset(align);
        if let Some(record) = self.unit.types.innermost(ty).record() {
            while self.collides(layout, record, offset) {
                offset += u64::from(align);
            }
        }
        layout.occupy(offset, size, size, align);
        self.checked_size(offset)
    }

    /// A bit-field takes the next bits, unless it would then straddle two units of its type.
    pub(super) fn place_bit_field(
        &mut self,
        layout: &mut Layout,
        ty: Type,
        width: u32,
        is_named: bool,
    ) -> Fallible<(u32, BitField)> {
        let size = self.size_of(ty)?;
        let type_bits = 8 * u64::from(size);
        let width = u64::from(width);
        let mut first = if layout.is_union { 0 } else { layout.next_bit };
        if width == 0 || layout.packing.is_none() && first % type_bits + width > type_bits {
            first = first.next_multiple_of(type_bits);
        }
        layout.next_bit = first + width;
        layout.end = layout.end.max(layout.next_bit.div_ceil(8));
        if is_named {
            layout.align = layout.align.max(layout.packed(size));
        }
        let unit = match layout.packing {
            None => aligned_unit(first, width),
            Some(_) => packed_unit(first, width),
        };
        let Some(unit) = unit else {
            return Err(self.unsupported("packed-bit-field"));
        };
        let bits = BitField {
            unit: ((unit.end - unit.start) / 8) as u8,
            shift: (first - unit.start) as u8,
            width: width as u8,
        };
        Ok((self.checked_size(unit.start / 8)?, bits))
    }
}

const UNIT_WIDTHS: [u64; 4] = [8, 16, 32, 64];

/// Returns the bits of the smallest aligned integer that holds a bit-field.
fn aligned_unit(first: u64, width: u64) -> Option<Range<u64>> {
    let bits = UNIT_WIDTHS
        .into_iter()
        .find(|bits| first % bits + width <= *bits)?;
    let start = first - first % bits;
    Some(start..start + bits)
}

/// A packed struct may end with its bit-field's last byte, so the integer that holds it does too.
fn packed_unit(first: u64, width: u64) -> Option<Range<u64>> {
    let end = (first + width.max(1)).next_multiple_of(8);
    let bits = UNIT_WIDTHS.into_iter().find(|bits| end - first <= *bits)?;
    Some(end.checked_sub(bits)?..end)
}
