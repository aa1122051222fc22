//! How the processor reaches operands that are not whole registers: memory, and `ah` and its like.

use crate::cpu::{Access, Cpu, Exception, LoggedAccess, Outcome};
use crate::memory::{MAX_BYTES, STACK_BYTES, STACK_TOP};
use crate::program::{Address, HIGH_BYTES, Instruction, Kind, Program, WRITES};
use crate::registers::{HIGH, LOADED};
use std::ops::Range;

const PAGE_BYTES: u64 = 4096;
/// The stack, with the room above it that holds the thread's own area.
const STACK: Range<u64> = STACK_TOP - STACK_BYTES..STACK_TOP + 0x10000;
const EVERY_ADDRESS: Range<u64> = 0..1 << 32;

impl Access {
    /// As on a real machine, a region is there up to the end of its last page.
    #[inline(always)]
    fn is_in(&self, region: &Range<u64>) -> bool {
        let end = (region.end + PAGE_BYTES - 1) & !(PAGE_BYTES - 1);
        region.start <= self.address
            && self.address < end
            && self.address + u64::from(self.bytes) <= end
    }
}

/// What a program may do at an address.
#[derive(Clone, Copy, PartialEq)]
pub enum Protection {
    Unmapped,
    ReadOnly,
    Writable,
}

impl Program {
    pub fn protection(&self, address: u64, bytes: u32) -> Protection {
        let access = Access {
            address,
            bytes,
            writes: false,
        };
        let [constants, data, zeroed] = &self.sections;
        if access.is_in(data) || access.is_in(zeroed) || access.is_in(&STACK) {
            Protection::Writable
        } else if access.is_in(constants) {
            Protection::ReadOnly
        } else if self.is_open && access.is_in(&EVERY_ADDRESS) {
            Protection::Writable
        } else {
            Protection::Unmapped
        }
    }
}

impl Cpu {
    /// The effective address of a memory operand.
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

    /// Notes an access as the current instruction's.
    #[inline(always)]
    pub(crate) fn log(&mut self, access: Access) {
        self.latest_access = Some(LoggedAccess {
            instruction: self.next - 1,
            access,
        });
    }

    /// Logs an access and checks that it is allowed. Returns its address, which then fits 32 bits.
    #[inline(always)]
    pub(crate) fn check(&mut self, access: Access) -> Outcome<u32> {
        self.log(access);
        let [_, data, zeroed] = &self.program.sections;
        let is_usual = access.is_in(data) || access.is_in(zeroed) || access.is_in(&STACK);
        if !is_usual || self.memory.bytes() > MAX_BYTES {
            self.check_unusual(access.address, access.bytes, access.writes)?;
        }
        Ok(access.address as u32)
    }

    /// This takes the access in parts, so that the usual path need not build it in memory.
    #[inline(never)]
    fn check_unusual(&mut self, address: u64, bytes: u32, writes: bool) -> Outcome {
        let access = Access {
            address,
            bytes,
            writes,
        };
        if self.memory.bytes() > MAX_BYTES {
            return Err(Exception::MemoryLimit.into());
        }
        match self.program.protection(address, bytes) {
            Protection::Unmapped => return Err(Exception::Outside(access).into()),
            Protection::ReadOnly if writes => return Err(Exception::ReadOnly(access).into()),
            Protection::ReadOnly => {}
            Protection::Writable => {
                self.read_unknown |= !writes && self.memory.byte(address as u32) == 0;
            }
        }
        Ok(())
    }

    pub(crate) fn load(&mut self, address: u64, bytes: u32) -> Outcome<u64> {
        let address = self.check(Access {
            address,
            bytes,
            writes: false,
        })?;
        Ok(self.memory.read(address, bytes))
    }

    pub(crate) fn store(&mut self, address: u64, bytes: u32, value: u64) -> Outcome {
        let address = self.check(Access {
            address,
            bytes,
            writes: true,
        })?;
        self.memory.write(address, bytes, value);
        Ok(())
    }

    /// Brings such operands into their slots, and returns the address of the one in memory.
    #[inline(never)]
    pub(crate) fn fetch(&mut self, instruction: &Instruction) -> Outcome<u32> {
        if instruction.extras & HIGH_BYTES != 0 {
            self.fetch_high_bytes(instruction);
            if instruction.extras == HIGH_BYTES {
                return Ok(0);
            }
        }
        let bytes = instruction.memory_bytes.into();
        let address = self.check(Access {
            address: self.locate(&instruction.address),
            bytes,
            writes: instruction.extras & WRITES != 0,
        })?;
        self.set_whole(LOADED, self.memory.read(address, bytes));
        Ok(address)
    }

    #[inline(never)]
    fn fetch_high_bytes(&mut self, instruction: &Instruction) {
        for (slot, register) in HIGH.into_iter().zip(instruction.highs) {
            if let Some(register) = register {
                self.set_whole(slot, self.get(register) >> 8 & 0xff);
            }
        }
    }

    /// Copies what the instruction wrote from the slots to where it belongs.
    #[inline(never)]
    pub(crate) fn write_back(&mut self, instruction: &Instruction, address: u32) {
        if instruction.extras & WRITES != 0 {
            self.memory
                .write(address, instruction.memory_bytes.into(), self.get(LOADED));
        }
        if instruction.extras & HIGH_BYTES != 0 {
            self.write_high_bytes(instruction);
        }
    }

    #[inline(never)]
    fn write_high_bytes(&mut self, instruction: &Instruction) {
        // Only `xchg` writes its source as well as its target.
        let written = match instruction.kind {
            Kind::Exchange => 2,
            _ => 1,
        };
        for (slot, register) in HIGH.into_iter().zip(instruction.highs).take(written) {
            if let Some(register) = register {
                let byte = self.get(slot) & 0xff;
                self.set_whole(register, self.get(register) & !0xff00 | byte << 8);
            }
        }
    }
}
