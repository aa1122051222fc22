//! Binds each of a program's functions that the library declared as an intrinsic to its
//! instruction.

use super::intrinsic::Intrinsic;
use super::table;
use lockstep_cc::ir::Program;
use lockstep_vm::image::Image;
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
    pub(super) fn new(program: &Program) -> Self {
        let entries = table::by_name();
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

    /// Returns the intrinsic that one of the image's calls names.
    pub(super) fn of_call(&self, image: &Image, call: u32) -> Option<IntrinsicId> {
        let function = image.calls[call as usize].function?;
        *self.by_function.get(function.index())?
    }
}

impl Index<IntrinsicId> for Bindings {
    type Output = Intrinsic;

    fn index(&self, id: IntrinsicId) -> &Intrinsic {
        &self.intrinsics[id.0]
    }
}
