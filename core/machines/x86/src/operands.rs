//! The processor's way to memory, and to `ah` and its like.

use crate::cpu::{Access, Cpu, Done, Exception};
use crate::memory::{MAX_BYTES, STACK_BYTES, STACK_TOP};
use crate::program::{Address, HIGH_BYTES, Instruction, Kind, WRITES};
use crate::registers::{HIGH, LOADED};
use std::ops::Range;

const STACK: Range<u64> = STACK_TOP - STACK_BYTES..STACK_TOP + 0x10000;

impl Access {
    /// As on a real machine, a region is there to the end of its last page.
    #[inline(always)]
    fn is_in(&self, region: &Range<u64>) -> bool {
        let end = (region.end + 4095) & !4095;
        region.start <= self.address
            && self.address < end
            && self.address + u64::from(self.bytes) <= end
    }
}

impl Cpu {
    #[inline(always)]
    pub(crate) fn locate(&self, address: &Address) -> u64 {
        let scaled = self.get(address.index).wrapping_mul(address.scale.into());
        let sum = self
            .get(address.base)
            .wrapping_add(scaled)
            .wrapping_add_signed(address.offset);
        if address.short {
            (sum as u32).into()
        } else {
            sum
        }
    }

    #[inline(always)]
    pub(crate) fn check(&mut self, access: Access) -> Done<u32> {
        self.access = Some((self.next - 1, access));
        let [_, data, zeroed] = &self.program.sections;
        let is_usual = access.is_in(data) || access.is_in(zeroed) || access.is_in(&STACK);
        if !is_usual || self.memory.bytes() > MAX_BYTES {
            self.check_unusual(access.address, access.bytes, access.writes)?;
        }
        Ok(access.address as u32)
    }

    #[inline(never)]
    fn check_unusual(&mut self, address: u64, bytes: u32, writes: bool) -> Done {
        let access = Access {
            address,
            bytes,
            writes,
        };
        if self.memory.bytes() > MAX_BYTES {
            return Err(Exception::MemoryLimit.into());
        } else if access.is_in(&self.program.sections[0]) {
            return if writes {
                Err(Exception::ReadOnly(access).into())
            } else {
                Ok(())
            };
        } else if !self.program.is_open || !access.is_in(&(0..1 << 32)) {
            return Err(Exception::Outside(access).into());
        }
        self.read_unknown |= !writes && self.memory.byte(address as u32) == 0;
        Ok(())
    }

    pub(crate) fn load(&mut self, address: u64, bytes: u32) -> Done<u64> {
        self.check(Access {
            address,
            bytes,
            writes: false,
        })
        .map(|at| self.memory.read(at, bytes))
    }

    pub(crate) fn store(&mut self, address: u64, bytes: u32, value: u64) -> Done {
        self.check(Access {
            address,
            bytes,
            writes: true,
        })
        .map(|at| self.memory.write(at, bytes, value))
    }

    /// Brings operands that are not whole registers into their slots. Returns the address.
    #[inline(never)]
    pub(crate) fn fetch(&mut self, instruction: &Instruction) -> Done<u32> {
        if instruction.extras & HIGH_BYTES != 0 {
            self.fetch_high_bytes(instruction);
            if instruction.extras == HIGH_BYTES {
                return Ok(0);
            }
        }
        let (bytes, writes) = (
            instruction.memory_bytes.into(),
            instruction.extras & WRITES != 0,
        );
        let at = self.check(Access {
            address: self.locate(&instruction.address),
            bytes,
            writes,
        })?;
        self.general[usize::from(LOADED)] = self.memory.read(at, bytes);
        Ok(at)
    }

    #[inline(never)]
    fn fetch_high_bytes(&mut self, instruction: &Instruction) {
        for (slot, register) in HIGH.into_iter().zip(instruction.highs) {
            register.into_iter().for_each(|register| {
                self.general[usize::from(slot)] = self.get(register) >> 8 & 0xff
            });
        }
    }

    #[inline(never)]
    pub(crate) fn write_back(&mut self, instruction: &Instruction, at: u32) {
        if instruction.extras & WRITES != 0 {
            self.memory
                .write(at, instruction.memory_bytes.into(), self.get(LOADED));
        }
        if instruction.extras & HIGH_BYTES != 0 {
            self.write_high_bytes(instruction);
        }
    }

    #[inline(never)]
    fn write_high_bytes(&mut self, instruction: &Instruction) {
        // Only `xchg` writes its source.
        let written = if instruction.kind == Kind::Exchange {
            2
        } else {
            1
        };
        for (slot, register) in HIGH.into_iter().zip(instruction.highs).take(written) {
            if let Some(register) = register {
                self.general[usize::from(register)] =
                    self.get(register) & !0xff00 | (self.get(slot) & 0xff) << 8;
            }
        }
    }
}
