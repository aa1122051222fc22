//! The string instructions: `movs`, `stos`, `lods`, `scas` and `cmps`.
//!
//! A step handles one element. With a `rep` prefix the instruction then runs itself again, as on a
//! real processor, so a long copy can be stepped through and interrupted.

use crate::cpu::{Cpu, Outcome};
use crate::program::{Instruction, Kind};
use crate::registers::{RAX, RCX, RDI, RSI};

impl Cpu {
    pub(crate) fn run_string(&mut self, instruction: &Instruction) -> Outcome {
        let Instruction { kind, shift, .. } = *instruction;
        let bytes = instruction.bytes();
        let repeats = instruction.constant != 0;
        if repeats && self.get(RCX) == 0 {
            return Ok(());
        }
        let uses_rsi = matches!(
            kind,
            Kind::MoveString | Kind::LoadString | Kind::CompareString
        );
        let uses_rdi = kind != Kind::LoadString;
        let compares = matches!(kind, Kind::ScanString | Kind::CompareString);

        let value = if uses_rsi {
            self.load(self.get(RSI), bytes)?
        } else {
            self.get(RAX)
        };
        if compares {
            let other = self.load(self.get(RDI), bytes)?;
            self.subtract(value, other, false, shift);
        } else if uses_rdi {
            self.store(self.get(RDI), bytes, value)?;
        } else {
            self.set(RAX, value, instruction);
        }

        // The pointers and the count are as wide as an address, whatever the size of an element.
        let word = Instruction::new(Kind::Move, self.word_bytes() as u8);
        let stride = if self.backwards {
            -i64::from(bytes)
        } else {
            bytes.into()
        };
        if uses_rsi {
            self.set(RSI, self.get(RSI).wrapping_add_signed(stride), &word);
        }
        if uses_rdi {
            self.set(RDI, self.get(RDI).wrapping_add_signed(stride), &word);
        }
        let may_go_on = !compares || self.flags.holds(instruction.constant as u8);
        if repeats && self.count_down(word.shift) && may_go_on {
            self.next -= 1;
        }
        Ok(())
    }
}
