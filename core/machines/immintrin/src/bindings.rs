//! Binds each of a program's functions that the library declared as an intrinsic to its
//! instruction.

use super::intrinsic::Intrinsic;
use super::table;
use lockstep_cc::ir::{FunctionId, Program};
use lockstep_vm::image::Image;
use std::cell::LazyCell;
use std::ops::Index;

/// An index into the [`Bindings`] of one program.
#[derive(Clone, Copy, Default)]
pub struct IntrinsicId(usize);

pub struct Bindings {
    intrinsics: Vec<Intrinsic>,
    /// For each of the program's functions, the intrinsic that it is.
    by_function: Vec<Option<IntrinsicId>>,
}

impl Bindings {
    pub fn new(program: &Program) -> Self {
        // Most programs have no intrinsics, and are spared reading the table.
        let entries = LazyCell::new(table::by_name);
        let mut intrinsics = Vec::new();
        let mut by_function = vec![None; program.functions.len()];
        for (function, id) in program.functions.iter().zip(&mut by_function) {
            if let Some(name) = &function.intrinsic
                && let Some(intrinsic) = entries.get(&**name).and_then(Intrinsic::of)
            {
                *id = Some(IntrinsicId(intrinsics.len()));
                // An operator is shown under its own name.
                intrinsics.push(Intrinsic {
                    name: function.name.to_string(),
                    ..intrinsic
                });
            }
        }
        Self {
            intrinsics,
            by_function,
        }
    }

    /// Makes the intrinsics quicker. In a browser, they then need WebAssembly SIMD.
    pub fn use_host_vectors(&mut self) {
        for intrinsic in &mut self.intrinsics {
            intrinsic.form.operation.use_host_vectors();
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.intrinsics.is_empty()
    }

    pub(super) fn of_function(&self, function: FunctionId) -> Option<IntrinsicId> {
        *self.by_function.get(function.index())?
    }

    /// Returns the intrinsic that one of the image's calls names.
    pub fn of_call(&self, image: &Image, call: u32) -> Option<IntrinsicId> {
        self.of_function(image.calls[call as usize].function?)
    }
}

impl Index<IntrinsicId> for Bindings {
    type Output = Intrinsic;

    fn index(&self, id: IntrinsicId) -> &Intrinsic {
        &self.intrinsics[id.0]
    }
}
