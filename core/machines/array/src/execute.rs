//! Executing one instruction. If it faults, the machine is left as it was before.

use super::alu;
use super::fault::{Outcome, Trap};
use super::{
    ArrayMachine, Condition, Event, FaultKind, Gather, Instruction, Kind, Op, Register, Shift,
    Source,
};
use lockstep_parts::formula::{Formula, index_below};
use std::mem::{swap, take};

/// X holds addresses, so it has at least this many bits however narrow the data words are.
const INDEX_BITS: u32 = 32;
/// The control unit's own words have this many bits.
const SCALAR_BITS: u32 = 64;

/// Two rows of a word for each PE, kept between instructions so that none has to allocate them.
pub(crate) type Scratch = [Vec<f64>; 2];

impl ArrayMachine {
    /// Returns the index of the next instruction.
    pub(super) fn execute(
        &mut self,
        instruction: &Instruction,
        event: &mut Event,
    ) -> Outcome<usize> {
        let mut next = event.pc + 1;
        match &instruction.kind {
            Kind::Scalar(op, scalar, formula) => {
                let a = self.state.scalars[*scalar];
                let b = self.value(formula)?;
                let result = op.apply(a, b, SCALAR_BITS);
                if !result.is_finite() {
                    return Err(op.fault(a, b).into());
                }
                self.set_scalar(*scalar, result, event);
            }
            Kind::Jump(condition, target) => {
                event.jumped = self.value(condition)? != 0.0;
                if event.jumped {
                    next = *target;
                }
            }
            Kind::Print(formulas) => {
                let values = formulas.iter().map(|formula| self.value(formula));
                let values: Vec<f64> = values.collect::<Outcome<_>>()?;
                if !self.printer.print_line(&values) {
                    return Err(FaultKind::OutputFull.into());
                }
            }
            Kind::Halt => next = self.program.instructions.len(),
            kind => {
                let mut scratch = take(&mut self.scratch);
                let outcome = self.execute_on_array(kind, instruction.depth, &mut scratch, event);
                self.scratch = scratch;
                outcome?;
                self.charge_array(kind, instruction.depth, event);
                return Ok(next);
            }
        }
        self.clock.scalar(&self.hardware.timing, event);
        Ok(next)
    }

    fn execute_on_array(
        &mut self,
        kind: &Kind,
        depth: usize,
        scratch: &mut Scratch,
        event: &mut Event,
    ) -> Outcome<()> {
        event.active = self.enabled[depth];
        match kind {
            Kind::Compute(op, register, source) => {
                self.compute(*op, *register, source, depth, scratch, event)?;
            }
            Kind::Store(register, place) => self.store(*register, place, depth, event)?,
            Kind::Route(source, distance) => {
                let shift = Shift::Along(self.distance(distance, self.hardware.wiring.nodes)?);
                self.route(source, shift, scratch, event)?;
            }
            Kind::Shift(source, down, across) => {
                let side = self.hardware.wiring.side;
                let shift = Shift::Grid {
                    down: self.distance(down, side)?,
                    across: self.distance(across, side)?,
                };
                self.route(source, shift, scratch, event)?;
            }
            Kind::Where(condition) => self.enter_where(condition, depth, scratch, event)?,
            Kind::Else => self.enter_else(depth, event),
            Kind::End => event.active = self.enabled[depth - 1],
            Kind::Gather(gather, scalar, condition) => {
                let passed = self.test(condition, depth, scratch, event, |_, _| {})?;
                let result = match gather {
                    Gather::Count => passed,
                    Gather::Any => (passed > 0).into(),
                    Gather::All => (passed == self.enabled[depth]).into(),
                };
                self.set_scalar(*scalar, result.into(), event);
            }
            Kind::Fetch(scalar, pe, source) => {
                self.fetch(*scalar, pe, source, &mut scratch[0], event)?;
            }
            Kind::Scalar(..) | Kind::Jump(..) | Kind::Print(_) | Kind::Halt => {}
        }
        Ok(())
    }

    /// Advances the clock and the counts for an array instruction that has just run.
    fn charge_array(&mut self, kind: &Kind, depth: usize, event: &mut Event) {
        let cycles = self.hardware.array_cycles(kind, event.hops);
        let workers = match kind {
            // Moving words and flipping mode bits is none of the job's own work.
            Kind::Route(..) | Kind::Shift(..) | Kind::Else | Kind::End => 0,
            Kind::Fetch(..) => 1,
            _ => self.enabled[depth],
        };
        self.clock.broadcast(&self.hardware.timing, cycles, event);
        self.clock.useful += cycles * u64::from(workers);
        self.counts.pe_operations += u64::from(event.active);
        if kind.reports_to_control_unit() {
            self.clock.await_array();
        }
    }

    fn set_scalar(&mut self, scalar: usize, word: f64, event: &mut Event) {
        self.state.scalars[scalar] = word;
        event.word = Some(word);
    }

    fn compute(
        &mut self,
        op: Op,
        register: Register,
        source: &Source,
        depth: usize,
        [buffer, out]: &mut Scratch,
        event: &mut Event,
    ) -> Outcome<()> {
        let bits = match register {
            Register::X => self.hardware.word_bits.max(INDEX_BITS),
            _ => self.hardware.word_bits,
        };
        let a = self.state.register(register);
        let b = self.read(source, depth, buffer, event)?;
        if let Err(pe) = alu::compute(op, bits, a, b, self.mask(depth), out) {
            return Err(Trap::in_pe(pe, op.fault(a[pe], b[pe])));
        }
        swap(&mut self.state.registers[register as usize], out);
        match op {
            Op::FloatAdd | Op::FloatSubtract => self.counts.adds += 1,
            Op::FloatMultiply => self.counts.multiplies += 1,
            _ => {}
        }
        Ok(())
    }

    /// Moves the source's words into the R registers of other PEs. Masked PEs send and receive too.
    fn route(
        &mut self,
        source: &Source,
        shift: Shift,
        [buffer, out]: &mut Scratch,
        event: &mut Event,
    ) -> Outcome<()> {
        let words = self.read(source, 0, buffer, event)?;
        shift.apply(self.hardware.wiring, words, out);
        swap(&mut self.state.registers[Register::R as usize], out);
        event.shift = Some(shift);
        event.hops = self.hardware.hops(shift);
        event.active = self.hardware.wiring.nodes;
        self.counts.hops += u64::from(event.hops);
        Ok(())
    }

    /// Sets the next mode bit in the enabled PEs that meet the condition, and clears it elsewhere.
    fn enter_where(
        &mut self,
        condition: &Condition,
        depth: usize,
        scratch: &mut Scratch,
        event: &mut Event,
    ) -> Outcome<()> {
        let mut mode = self.state.mode.clone();
        let inner_bit = 1 << (depth + 1);
        let record = |pe: usize, passed: bool| {
            if passed {
                mode[pe] |= inner_bit;
            } else {
                mode[pe] &= !inner_bit;
            }
        };
        event.active = self.test(condition, depth, scratch, event, record)?;
        self.state.mode = mode;
        self.enabled[depth + 1] = event.active;
        Ok(())
    }

    /// Flips the innermost mode bit in the PEs that are enabled outside this `WHERE`.
    fn enter_else(&mut self, depth: usize, event: &mut Event) {
        let outer_bit = 1 << (depth - 1);
        for mode in &mut self.state.mode {
            *mode ^= (*mode & outer_bit) << 1;
        }
        event.active = self.enabled[depth - 1] - self.enabled[depth];
        self.enabled[depth] = event.active;
    }

    /// Tells `record` whether each PE passes, and returns how many do. A masked PE does not pass.
    fn test(
        &self,
        Condition {
            left,
            comparison,
            right,
        }: &Condition,
        depth: usize,
        [first, second]: &mut Scratch,
        event: &mut Event,
        mut record: impl FnMut(usize, bool),
    ) -> Outcome<u32> {
        let a = self.read(left, depth, first, event)?;
        let b = self.read(right, depth, second, event)?;
        let mut count = 0;
        let counted = |pe, passed| {
            count += u32::from(passed);
            record(pe, passed);
        };
        alu::test(*comparison, a, b, self.mask(depth), counted)
            .map_err(|pe| Trap::in_pe(pe, FaultKind::MissingWord))?;
        Ok(count)
    }

    /// Copies one PE's word to the control unit, whether or not that PE is enabled.
    fn fetch(
        &mut self,
        scalar: usize,
        pe: &Formula,
        source: &Source,
        buffer: &mut [f64],
        event: &mut Event,
    ) -> Outcome<()> {
        let wanted = self.value(pe)?;
        let pe = index_below(wanted, self.hardware.pes()).ok_or(FaultKind::NoSuchPe(wanted))?;
        let word = match source {
            Source::Memory(place) => {
                let row = self.address(place, event)?.row_in(pe)?;
                self.state.memory.row(row)[pe]
            }
            _ => self.read(source, 0, buffer, event)?[pe],
        };
        if word.is_nan() {
            return Err(Trap::in_pe(pe, FaultKind::MissingWord));
        }
        self.set_scalar(scalar, word, event);
        event.fetched = Some(pe as u32);
        event.active = 1;
        self.counts.fetches += 1;
        Ok(())
    }
}
