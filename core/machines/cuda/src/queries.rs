//! What `library/queries.h` asks about kernels and pointers, and `cudaLaunchKernel`'s arguments.

use super::{CudaMachine, Kernel};
use lockstep_cc::ir::Scalar;
use lockstep_vm::fault::Outcome;
use lockstep_vm::memory::{HOST_READ, Kind};

const POINTER_BYTES: u32 = 8;

impl CudaMachine {
    /// The figures are numbered as `__kernel_figure` says.
    pub(super) fn kernel_figure(&mut self, pointer: u64, figure: u64) -> Outcome<u64> {
        let kernel = self.kernel_at(pointer)?;
        let value = match figure {
            0 => self.residency(&kernel, 1, 0).registers,
            1 => kernel.static_shared,
            _ => self.shared_allowed(&kernel),
        };
        Ok(value.into())
    }

    /// A value of `cudaMemoryType`.
    pub(super) fn memory_type(&self, pointer: u64) -> u64 {
        match self.memory.object(pointer).map(|object| object.kind) {
            Some(Kind::Pinned) => 1,
            Some(Kind::Device | Kind::Constant) => 2,
            Some(Kind::Managed) => 3,
            _ => 0,
        }
    }

    /// Reads a kernel's arguments through an array that has a pointer to each.
    pub(super) fn unpack_arguments(&self, kernel: &Kernel, array: u64) -> Outcome<Vec<u64>> {
        let read = |pointer: u64, size: u32| -> Outcome<u64> {
            let located = self.locate(pointer, size.into(), false, HOST_READ)?;
            Ok(self.memory.pages.read_any(located.at, size).bits)
        };
        let mut arguments = Vec::new();
        for (index, parameter) in (0..).zip(&kernel.source().parameters) {
            let pointer = read(
                array.wrapping_add(u64::from(index * POINTER_BYTES)),
                POINTER_BYTES,
            )?;
            if parameter.copied.is_some() {
                arguments.push(pointer);
                continue;
            }
            // A register holds a small signed number with its sign extended.
            let bits = read(pointer, parameter.scalar.size())?;
            arguments.push(match parameter.scalar {
                Scalar::I8 => u64::from(bits as i8 as u32),
                Scalar::I16 => u64::from(bits as i16 as u32),
                _ => bits,
            });
        }
        Ok(arguments)
    }
}
