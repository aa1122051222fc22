//! One instruction. If it faults, the machine is left as it was before.

use super::alu::{self, Mask};
use super::{
    ArrayMachine, Condition, Event, FaultKind, Gather, Instruction, Kind, Op, Place, Register,
    Shift, Source,
};
use lockstep_parts::formula::{Formula, index_below, is_whole};
use lockstep_parts::memory::MAX_BYTES;
use std::mem::{swap, take};

/// The PE at fault, if it is one PE's doing.
type Outcome<T> = Result<T, (Option<u32>, FaultKind)>;

/// X holds addresses, however narrow the data words are.
const INDEX_BITS: u32 = 32;

impl ArrayMachine {
    /// Returns the next instruction's index.
    pub(super) fn execute(
        &mut self,
        instruction: &Instruction,
        event: &mut Event,
    ) -> Outcome<usize> {
        let mut next = event.pc + 1;
        match &instruction.kind {
            Kind::Scalar(op, scalar, formula) => {
                let (a, b) = (self.state.scalars[*scalar], self.value(formula)?);
                let result = op.apply(a, b, 64);
                if !result.is_finite() {
                    return Err((None, op.kind(a, b)));
                }
                self.state.scalars[*scalar] = *event.word.insert(result);
            }
            Kind::Jump(condition, target) => {
                event.jumped = self.value(condition)? != 0.0;
                next = if event.jumped { *target } else { next };
            }
            Kind::Print(formulas) => {
                let values = formulas
                    .iter()
                    .map(|formula| self.value(formula))
                    .collect::<Outcome<Vec<_>>>()?;
                if !self.printer.print_line(&values) {
                    return Err((None, FaultKind::OutputFull));
                }
            }
            Kind::Halt => next = self.program.instructions.len(),
            kind => {
                let mut scratch = take(&mut self.scratch);
                let done = self.on_array(kind, instruction.depth, &mut scratch, event);
                self.scratch = scratch;
                return done.map(|()| next);
            }
        }
        self.clock.scalar(&self.hardware.timing, event);
        Ok(next)
    }

    fn on_array(
        &mut self,
        kind: &Kind,
        depth: usize,
        scratch: &mut [Vec<f64>; 2],
        event: &mut Event,
    ) -> Outcome<()> {
        let hardware = self.hardware.clone();
        let timing = &hardware.timing;
        let (simple, memory) = (
            hardware.word_time(timing.simple),
            hardware.word_time(timing.memory),
        );
        let access = |source: &Source| {
            if matches!(source, Source::Memory(_)) {
                memory
            } else {
                0
            }
        };
        let testing = |Condition(a, _, b): &Condition| simple + access(a) + access(b);
        let mut workers = self.enabled[depth];
        event.active = workers;
        let cycles = match kind {
            Kind::Compute(op, register, source) => {
                self.compute(*op, *register, source, depth, scratch, event)?;
                if *op == Op::Move && matches!(source, Source::Memory(_)) {
                    memory
                } else {
                    hardware.time_of(*op) + access(source)
                }
            }
            Kind::Store(register, place) => self
                .store(*register, place, depth, event)
                .map(|()| memory)?,
            Kind::Route(source, distance) => {
                let shift = Shift::Along(self.distance(distance, hardware.wiring.nodes)?);
                workers = 0;
                self.route(source, shift, scratch, event)? + access(source)
            }
            Kind::Shift(source, down, across) => {
                let side = hardware.wiring.side;
                let shift = Shift::Grid {
                    down: self.distance(down, side)?,
                    across: self.distance(across, side)?,
                };
                workers = 0;
                self.route(source, shift, scratch, event)? + access(source)
            }
            Kind::Where(condition) => {
                let (mut mode, inner) = (self.state.mode.clone(), 2 << depth);
                let record = |pe: usize, passed: bool| {
                    mode[pe] = if passed {
                        mode[pe] | inner
                    } else {
                        mode[pe] & !inner
                    }
                };
                event.active = self.test(condition, depth, scratch, event, record)?;
                (self.state.mode, self.enabled[depth + 1]) = (mode, event.active);
                testing(condition)
            }
            // These two set one mode bit, however wide the words are, and do none of the job's work.
            Kind::Else => {
                let outer = 1 << (depth - 1);
                self.state
                    .mode
                    .iter_mut()
                    .for_each(|mode| *mode ^= (*mode & outer) << 1);
                event.active = self.enabled[depth - 1] - self.enabled[depth];
                (self.enabled[depth], workers) = (event.active, 0);
                timing.simple.into()
            }
            Kind::End => {
                (event.active, workers) = (self.enabled[depth - 1], 0);
                timing.simple.into()
            }
            Kind::Gather(gather, scalar, condition) => {
                let passed = self.test(condition, depth, scratch, event, |_, _| {})?;
                let result = match gather {
                    Gather::Count => passed,
                    Gather::Any => (passed > 0).into(),
                    Gather::All => (passed == workers).into(),
                };
                self.state.scalars[*scalar] = *event.word.insert(result.into());
                testing(condition)
            }
            Kind::Fetch(scalar, pe, source) => {
                self.fetch(*scalar, pe, source, &mut scratch[0], event)?;
                workers = 1;
                memory
            }
            Kind::Scalar(..) | Kind::Jump(..) | Kind::Print(_) | Kind::Halt => 0,
        };
        self.clock.broadcast(timing, cycles, event);
        self.clock.useful += cycles * u64::from(workers);
        self.counts.pe_operations += u64::from(event.active);
        if matches!(kind, Kind::Gather(..) | Kind::Fetch(..)) {
            self.clock.await_array();
        }
        Ok(())
    }

    fn value(&self, formula: &Formula) -> Outcome<f64> {
        Some(formula.value(&self.state.scalars))
            .filter(|value| value.is_finite())
            .ok_or((None, FaultKind::Undefined))
    }

    fn distance(&self, formula: &Formula, length: u32) -> Outcome<i32> {
        let distance = self.value(formula)?;
        if is_whole(distance) && distance.abs() < length.into() {
            Ok(distance as i32)
        } else {
            Err((None, FaultKind::Distance(distance)))
        }
    }

    fn mask(&self, depth: usize) -> Mask<'_> {
        Mask {
            mode: &self.state.mode,
            bit: 1 << depth,
        }
    }

    /// Broadcasts the place's address. The function that it returns gives the address in one PE.
    pub(super) fn addresses(
        &self,
        place: &Place,
        event: &mut Event,
    ) -> Outcome<impl Fn(usize) -> Outcome<usize> + use<'_>> {
        let (array, indexed, offset) = (place.array, place.indexed, self.value(&place.offset)?);
        let extent = array
            .map(|array| &self.program.arrays[array])
            .map(|array| (array.base, array.rows));
        let (base, rows) = extent.unwrap_or((0, self.hardware.memory_words));
        event.address = Some(base as f64 + offset);
        let local = &self.state.registers[Register::X as usize];
        Ok(move |pe: usize| {
            let index = if indexed { offset + local[pe] } else { offset };
            let row = index_below(index, rows).ok_or((
                indexed.then_some(pe as u32),
                FaultKind::Address { index, array },
            ))?;
            Ok(base + row)
        })
    }

    /// The source's word in each PE. Where a PE is masked, it may be anything.
    fn read<'a>(
        &'a self,
        source: &Source,
        depth: usize,
        buffer: &'a mut [f64],
        event: &mut Event,
    ) -> Outcome<&'a [f64]> {
        match source {
            Source::Register(register) => return Ok(&self.state.registers[*register as usize]),
            Source::Coordinate(coordinate) => {
                return Ok(&self.hardware.coordinates[*coordinate as usize]);
            }
            Source::Broadcast(formula) => buffer.fill(*event.word.insert(self.value(formula)?)),
            Source::Memory(place) => {
                let address = self.addresses(place, event)?;
                if !place.indexed {
                    return Ok(self.state.memory.row(address(0)?));
                }
                for pe in self.mask(depth).enabled() {
                    buffer[pe] = self.state.memory.row(address(pe)?)[pe];
                }
            }
        }
        Ok(buffer)
    }

    fn compute(
        &mut self,
        op: Op,
        register: Register,
        source: &Source,
        depth: usize,
        [buffer, out]: &mut [Vec<f64>; 2],
        event: &mut Event,
    ) -> Outcome<()> {
        let bits = self.hardware.word_bits.max(if register == Register::X {
            INDEX_BITS
        } else {
            0
        });
        let (a, b) = (
            &self.state.registers[register as usize],
            self.read(source, depth, buffer, event)?,
        );
        alu::compute(op, bits, a, b, self.mask(depth), out)
            .map_err(|pe| (Some(pe as u32), op.kind(a[pe], b[pe])))?;
        swap(&mut self.state.registers[register as usize], out);
        self.counts.adds += u64::from(matches!(op, Op::FloatAdd | Op::FloatSubtract));
        self.counts.multiplies += u64::from(op == Op::FloatMultiply);
        Ok(())
    }

    fn store(
        &mut self,
        register: Register,
        place: &Place,
        depth: usize,
        event: &mut Event,
    ) -> Outcome<()> {
        let (mask, words) = (
            Mask {
                mode: &self.state.mode,
                bit: 1 << depth,
            },
            &self.state.registers[register as usize],
        );
        if let Some(pe) = mask
            .enabled()
            .take_while(|_| register == Register::R)
            .find(|&pe| words[pe].is_nan())
        {
            return Err((Some(pe as u32), FaultKind::MissingWord));
        }
        let address = self.addresses(place, event)?;
        let full = Err((None, FaultKind::MemoryFull));
        if place.indexed {
            let addresses = mask.enabled().map(&address).collect::<Outcome<Vec<_>>>()?;
            drop(address);
            for (pe, address) in mask.enabled().zip(addresses) {
                self.state.memory.row_mut(address)[pe] = words[pe];
                if self.state.memory.bytes() > MAX_BYTES {
                    return full;
                }
            }
        } else {
            let shared = address(0)?;
            drop(address);
            let row = self.state.memory.row_mut(shared);
            mask.enabled().for_each(|pe| row[pe] = words[pe]);
        }
        if self.state.memory.bytes() > MAX_BYTES {
            full
        } else {
            Ok(())
        }
    }

    /// Masked PEs send and receive too. Returns the cycles taken.
    fn route(
        &mut self,
        source: &Source,
        shift: Shift,
        [buffer, out]: &mut [Vec<f64>; 2],
        event: &mut Event,
    ) -> Outcome<u64> {
        shift.apply(
            self.hardware.wiring,
            self.read(source, 0, buffer, event)?,
            out,
        );
        swap(&mut self.state.registers[Register::R as usize], out);
        let hardware = &self.hardware;
        (event.shift, event.hops, event.active) =
            (Some(shift), hardware.hops(shift), hardware.wiring.nodes);
        self.counts.hops += u64::from(event.hops);
        Ok(u64::from(hardware.timing.route_setup)
            + u64::from(event.hops) * hardware.word_time(hardware.timing.hop))
    }

    /// Returns how many enabled PEs pass.
    fn test(
        &self,
        Condition(a, comparison, b): &Condition,
        depth: usize,
        [first, second]: &mut [Vec<f64>; 2],
        event: &mut Event,
        mut record: impl FnMut(usize, bool),
    ) -> Outcome<u32> {
        let (a, b) = (
            self.read(a, depth, first, event)?,
            self.read(b, depth, second, event)?,
        );
        let mut count = 0;
        let counted = |pe, passed| {
            count += u32::from(passed);
            record(pe, passed);
        };
        alu::test(*comparison, a, b, self.mask(depth), counted)
            .map_err(|pe| (Some(pe as u32), FaultKind::MissingWord))?;
        Ok(count)
    }

    fn fetch(
        &mut self,
        scalar: usize,
        pe: &Formula,
        source: &Source,
        buffer: &mut [f64],
        event: &mut Event,
    ) -> Outcome<()> {
        let wanted = self.value(pe)?;
        let pe =
            index_below(wanted, self.hardware.pes()).ok_or((None, FaultKind::NoSuchPe(wanted)))?;
        let word = match source {
            Source::Memory(place) => self.state.memory.row(self.addresses(place, event)?(pe)?)[pe],
            _ => self.read(source, 0, buffer, event)?[pe],
        };
        if word.is_nan() {
            return Err((Some(pe as u32), FaultKind::MissingWord));
        }
        self.state.scalars[scalar] = word;
        (event.word, event.fetched, event.active) = (Some(word), Some(pe as u32), 1);
        self.counts.fetches += 1;
        Ok(())
    }
}
