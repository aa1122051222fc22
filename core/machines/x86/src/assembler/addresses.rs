//! Fits a sum of registers to the processor's addressing mode, `base + index × scale + offset`.

use super::Assembler;
use super::expressions::{Scaled, Sum};
use crate::program::Address;
use crate::registers::{RSP, Register, ZERO};
use lockstep_asm::{Parsed, Token};
use lockstep_protocol::msg;

const SCALES: [i64; 4] = [1, 2, 4, 8];
/// A register that stands alone can be the base too, as in `[eax*5]` for `[eax + eax*4]`.
const LONE_SCALES: [i64; 7] = [1, 2, 3, 4, 5, 8, 9];

/// A multiple of a register that is wide enough to hold an address.
#[derive(Clone, Copy)]
struct Term {
    number: u8,
    bytes: u8,
    scale: i64,
}

impl Term {
    fn of(scaled: &Scaled) -> Option<Self> {
        match scaled.register {
            Register::General { number, bytes } if bytes >= 4 => Some(Self {
                number,
                bytes,
                scale: scaled.scale,
            }),
            _ => None,
        }
    }

    /// Whether it can be an index with one of these scales. The stack pointer cannot be scaled.
    fn is_index(self, scales: &[i64]) -> bool {
        scales.contains(&self.scale) && (self.scale == 1 || self.number != RSP)
    }

    fn added_to(self, base: u8, offset: i64) -> Address {
        Address {
            base,
            index: self.number,
            scale: self.scale as u8,
            short: self.bytes == 4,
            offset,
        }
    }
}

impl Assembler {
    /// The address that a sum stands for. An error points at `first`, the sum's first token.
    pub(super) fn address(
        &self,
        sum: &Sum,
        segment: Option<i64>,
        first: &Token,
    ) -> Parsed<Address> {
        let offset = sum.constant.wrapping_add(segment.unwrap_or(0));
        self.addressing_mode(&sum.registers, offset)
            .ok_or_else(|| first.error(msg!("x86.error.address")))
    }

    fn addressing_mode(&self, registers: &[Scaled], offset: i64) -> Option<Address> {
        // In source, `rip` only says how a label is to be reached, and counts as 0.
        if registers == [Scaled::once(Register::Rip)] {
            return Some(Address::absolute(offset.wrapping_add(self.rip)));
        }
        let terms: Vec<Term> = registers.iter().map(Term::of).collect::<Option<_>>()?;
        match terms[..] {
            [] => Some(Address {
                short: !self.long,
                ..Address::absolute(offset)
            }),
            [only] if only.is_index(&LONE_SCALES) => Some(only.added_to(ZERO, offset)),
            [base, index] | [index, base]
                if base.scale == 1 && index.is_index(&SCALES) && base.bytes == index.bytes =>
            {
                Some(index.added_to(base.number, offset))
            }
            _ => None,
        }
    }
}
