//! The processor's registers and memory, as a debugger reads and writes them.
//!
//! The processor's loop keeps no record of the registers that it wrote, so they are read off the
//! latest instruction.

use crate::cpu::{Cpu, Exception};
use crate::flags::{CARRY, Flags};
use crate::program::{Instruction, Kind};
use crate::registers::{MM, RAX, RBP, RCX, RDX, RSP};
use lockstep_parts::pokes::{Location, Pokeable, Pokes};

/// The flags are counted by their bits in EFLAGS, and all else in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Store {
    General(u8),
    /// A slot of the vector file.
    Vector(u8),
    Flags,
    Memory,
}

fn little_endian(bytes: &[u8]) -> u64 {
    let append = |bits, &byte| bits << 8 | u64::from(byte);
    bytes.iter().rev().fold(0, append)
}

impl Cpu {
    fn writes_general(&self, last: &Instruction, number: u8) -> bool {
        let target = last.highs[0].unwrap_or(last.target);
        match last.kind {
            Kind::Compare | Kind::Test | Kind::TestBit | Kind::JumpTo => false,
            Kind::Loop | Kind::LoopIf => number == RCX,
            Kind::Vector => self.program.vectors[last.constant as usize].output == Some(number),
            Kind::Exchange => number == target || number == last.highs[1].unwrap_or(last.source),
            Kind::MultiplyWide | Kind::Divide => {
                number == RAX || (number == RDX && last.bytes() > 1)
            }
            Kind::Push | Kind::Call | Kind::Return => number == RSP,
            Kind::Pop => number == RSP || number == target,
            Kind::Leave => number == RSP || number == RBP,
            Kind::LoadString | Kind::Library | Kind::SystemCall | Kind::Interrupt => number == RAX,
            _ => number == target,
        }
    }

    /// `first` is the first byte of the lane that is asked about.
    fn writes_lane(&self, last: &Instruction, slot: u8, first: u64) -> bool {
        if last.kind == Kind::ClearVectors {
            return slot < MM && first >= last.detail.into();
        }
        let latest = self
            .latest_vector
            .map(|index| &self.program.vectors[index as usize]);
        if !self.latest_is_fresh() || latest.is_none_or(|vector| vector.slots.target != slot) {
            return false;
        }
        let Some((vector, trace)) = self.trace() else {
            return false;
        };
        let is_from_itself = |lane: usize| match trace.origins[lane].from[..] {
            [source] => {
                vector.slots.sources[usize::from(source.source)] == slot
                    && usize::from(source.lane) == lane
            }
            _ => false,
        };
        let lane = first as usize / trace.result.lane.bytes();
        let lanes = 0..trace.origins.len();
        if !lanes.contains(&lane) {
            return vector.form.zeroes_upper;
        }
        // `addss` and `pinsrw` leave most lanes alone, but `sqrtps xmm0, xmm0` works on every one.
        !is_from_itself(lane) || lanes.clone().all(is_from_itself)
    }

    fn writes_flag(&self, last: &Instruction, flag: u32) -> bool {
        match last.kind {
            Kind::AddKeepingCarry => flag != CARRY,
            Kind::TestBit | Kind::RotateLeft | Kind::RotateRight => flag == CARRY,
            Kind::Vector => self.program.vectors[last.constant as usize].form.sets_flags,
            Kind::Add
            | Kind::Subtract
            | Kind::Compare
            | Kind::And
            | Kind::Or
            | Kind::Xor
            | Kind::Test
            | Kind::AddCarry
            | Kind::SubtractBorrow
            | Kind::Negate
            | Kind::ShiftLeft
            | Kind::ShiftRight
            | Kind::ShiftSigned
            | Kind::Multiply
            | Kind::MultiplyByConstant
            | Kind::MultiplyWide
            | Kind::LowestBit
            | Kind::HighestBit
            | Kind::TrailingZeros
            | Kind::LeadingZeros
            | Kind::PopulationCount
            | Kind::ScanString
            | Kind::CompareString => true,
            _ => false,
        }
    }
}

impl Pokeable for Cpu {
    type Store = Store;

    fn steps(&self) -> u64 {
        self.instructions
    }

    fn pokes(&self) -> &Pokes<Store> {
        &self.pokes
    }

    fn pokes_mut(&mut self) -> &mut Pokes<Store> {
        &mut self.pokes
    }

    fn peek(&self, location: Location<Store>) -> Option<u64> {
        let Location { index, length, .. } = location;
        let bytes = index as usize..(index as usize).saturating_add(length as usize);
        Some(match location.store {
            Store::General(number) => little_endian(&self.get(number).to_le_bytes()[bytes]),
            Store::Vector(slot) => little_endian(&self.vectors[usize::from(slot)][bytes]),
            Store::Flags => (self.flags() >> index & 1).into(),
            Store::Memory => self.memory.read(index as u32, length),
        })
    }

    fn poke(&mut self, location: Location<Store>, bits: u64) {
        let Location { index, length, .. } = location;
        let new = &bits.to_le_bytes()[..length as usize];
        let write = |register: &mut [u8]| {
            register[index as usize..][..new.len()].copy_from_slice(new);
        };
        match location.store {
            Store::General(number) => {
                let mut register = self.get(number).to_le_bytes();
                write(&mut register);
                self.set_whole(number, u64::from_le_bytes(register));
            }
            Store::Vector(slot) => {
                self.keep_operands();
                write(&mut self.vectors[usize::from(slot)]);
            }
            Store::Flags => {
                let others = self.flags() & !(1 << index);
                self.flags = Flags::from_bits(others | (bits as u32) << index);
            }
            Store::Memory => self.memory.write_all(index as u32, new),
        }
    }

    fn has_written(&self, location: Location<Store>) -> bool {
        let (Some(last), None | Some(Exception::InstructionLimit)) = (self.last, &self.fault)
        else {
            return false;
        };
        let last = &self.program.code[last as usize];
        match location.store {
            Store::General(number) => self.writes_general(last, number),
            Store::Vector(slot) => self.writes_lane(last, slot, location.index),
            Store::Flags => self.writes_flag(last, 1 << location.index),
            Store::Memory => self.access().is_some_and(|access| {
                let written = Location::span(Store::Memory, access.address, access.bytes);
                access.writes && written.overlaps(&location)
            }),
        }
    }
}
