//! Builds the dataflow graph, by running a program beside a shadow machine.
//!
//! Each word of the shadow is the graph node that the real word came from. The shadow mirrors each
//! instruction just before the real machine runs it, so it sees the same masks and addresses. It
//! follows control dependence too: a word that is written under a mask, or that is left alone by
//! one, depends on the tests of data that made the mask.
//!
//! The shadow keeps its nodes as `f64`s, so that the real machine's memory, layouts and routes
//! serve it too. Its methods return `None` when the trace has to be given up.

use super::graph::{Graph, NodeId, Origin, PADDING, ZERO, mix};
use super::{List, Transfers};
use crate::{
    ArrayMachine, Condition, Event, Hardware, Instruction, Kind, MAX_DEPTH, Op, Place, Register,
    Source, Store,
};
use lockstep_parts::Machine;
use lockstep_parts::formula::Formula;
use lockstep_parts::memory::Memory;
use lockstep_parts::pokes::Pokeable;
use std::collections::BTreeSet;

const MOST_NODES: usize = 3 << 20;
const MOST_SHADOW_BYTES: usize = 64 << 20;

pub struct Trace {
    pub graph: Graph,
    /// The values of each input list.
    pub inputs: Vec<Vec<NodeId>>,
    pub results: Vec<NodeId>,
}

struct Shadow {
    graph: Graph,
    registers: [Vec<f64>; 5],
    memory: Memory,
    /// Each PE's `ID`, `ROW` and `COL`.
    coordinates: [Vec<NodeId>; 3],
    /// For each depth of `WHERE` and each PE, the tests of data that its mask depends on.
    guards: Vec<Vec<NodeId>>,
    /// What the control unit has fetched or gathered.
    gathered: Vec<NodeId>,
    has_fetched: bool,
    stored_rows: BTreeSet<usize>,
    /// The word on the broadcast bus.
    broadcast: NodeId,
}

/// Runs the machine to its end. Returns `None` if the graph would be too large.
pub fn record(mut machine: ArrayMachine, transfers: &Transfers) -> Option<Trace> {
    let program = machine.program.clone();
    let mut shadow = Shadow::new(&machine.hardware);
    let mut inputs = Vec::new();
    for &list in &transfers.inputs {
        inputs.push(shadow.load(&machine, list)?);
    }
    shadow.follow_pokes(&machine);
    while !machine.halted() {
        let instruction = &program.instructions[machine.state.pc];
        shadow.follow(&machine, instruction)?;
        machine.step();
        // A route is followed afterwards, when the machine has worked out how far it goes.
        if let Kind::Route(source, _) | Kind::Shift(source, ..) = &instruction.kind
            && let Some(event) = machine.recent.back()
        {
            shadow.route(&machine, source, event)?;
        }
        shadow.follow_pokes(&machine);
        if shadow.graph.nodes.len() > MOST_NODES || shadow.is_too_large() {
            return None;
        }
    }
    let results = shadow.results(&machine, transfers)?;
    Some(Trace {
        graph: shadow.graph,
        inputs,
        results,
    })
}

impl Shadow {
    fn new(hardware: &Hardware) -> Self {
        let pes = hardware.pes();
        let mut graph = Graph::new();
        let coordinates = hardware.coordinates.each_ref().map(|values| {
            let constant = |value: &f64| graph.given(mix(!value.to_bits()), false);
            values.iter().map(constant).collect()
        });
        Self {
            graph,
            coordinates,
            registers: std::array::from_fn(|_| vec![0.0; pes]),
            memory: Memory::new(pes),
            guards: vec![vec![ZERO; pes]; MAX_DEPTH + 1],
            gathered: Vec::new(),
            has_fetched: false,
            stored_rows: BTreeSet::new(),
            broadcast: ZERO,
        }
    }

    fn register(&self, register: Register, pe: usize) -> NodeId {
        NodeId::from_word(self.registers[register as usize][pe])
    }

    fn is_too_large(&self) -> bool {
        self.memory.bytes() > MOST_SHADOW_BYTES
    }

    /// Lays out an input list as the I/O processor does, and returns the nodes of its values.
    fn load(&mut self, machine: &ArrayMachine, list: List) -> Option<Vec<NodeId>> {
        let array = &machine.program.arrays[list.array];
        if array.rows * machine.hardware.pes() > MOST_NODES {
            return None;
        }
        for row in array.base..array.base + array.rows {
            self.memory.row_mut(row).fill(PADDING.to_word());
        }
        let values: Vec<NodeId> = (0..list.count).map(|_| self.distinct(true)).collect();
        let words: Vec<f64> = values.iter().map(|id| id.to_word()).collect();
        array
            .load(&machine.hardware, &words, &mut self.memory)
            .ok()?;
        Some(values)
    }

    /// A word that is like no other, whatever its value happens to be.
    fn distinct(&mut self, is_data: bool) -> NodeId {
        self.graph
            .given(mix(self.graph.nodes.len() as u64), is_data)
    }

    /// A word that the user has just poked is new data, and owes nothing to the word before it.
    fn follow_pokes(&mut self, machine: &ArrayMachine) {
        let newest_first = machine.pokes().made().iter().rev();
        for poke in newest_first.take_while(|poke| poke.step == machine.steps()) {
            let index = poke.location.index as usize;
            let word = self.distinct(true).to_word();
            match poke.location.store {
                Store::Register(register) => self.registers[register as usize][index] = word,
                Store::Memory { pe } => self.memory.row_mut(index)[pe] = word,
                Store::Scalars | Store::Mode => {}
            }
        }
    }

    /// A program that is written only to be timed computes on words that it never set. They stand
    /// for data.
    fn unset(&mut self, row: usize, pe: usize) -> NodeId {
        self.graph.given(mix(mix(row as u64) ^ pe as u64), true)
    }

    /// Where `place` is in one PE, and the index that chose it. `None` if there is no such address.
    fn locate(&self, machine: &ArrayMachine, place: &Place, pe: usize) -> Option<(usize, NodeId)> {
        let address = machine.address(place, &mut Event::default()).ok()?;
        let row = address.row_in(pe).ok()?;
        let index = self.register(Register::X, pe);
        // An index that comes from PE numbers only undoes the array's layout, which one PE would
        // not have.
        let depends_on_data = place.indexed && self.graph.node(index).is_data;
        Some((row, if depends_on_data { index } else { ZERO }))
    }

    fn read(&mut self, machine: &ArrayMachine, source: &Source, pe: usize) -> Option<NodeId> {
        match source {
            Source::Register(register) => Some(self.register(*register, pe)),
            Source::Broadcast(_) => Some(self.broadcast),
            Source::Coordinate(coordinate) => Some(self.coordinates[*coordinate as usize][pe]),
            Source::Memory(place) => {
                let (row, index) = self.locate(machine, place, pe)?;
                let mut word = NodeId::from_word(self.memory.row(row)[pe]);
                if word == ZERO {
                    word = self.unset(row, pe);
                }
                let cycles = machine.hardware.memory_time();
                Some(self.graph.copy(Origin::Copy, word, index, cycles))
            }
        }
    }

    /// Whether or not a word is written, it now depends on the tests that masked its PE.
    fn guarded(&mut self, word: NodeId, depth: usize, pe: usize) -> f64 {
        self.graph
            .copy(Origin::Copy, word, self.guards[depth][pe], 0)
            .to_word()
    }

    /// Mirrors the instruction that `machine` is about to run, unless it is a route.
    fn follow(&mut self, machine: &ArrayMachine, instruction: &Instruction) -> Option<()> {
        let depth = instruction.depth;
        let pes = 0..machine.hardware.pes();
        self.broadcast = self.distinct(false);
        match &instruction.kind {
            Kind::Compute(op, register, source) => {
                for pe in pes {
                    let mut word = self.register(*register, pe);
                    if machine.state.is_enabled(pe, depth) {
                        word = self.compute(machine, *op, word, source, pe)?;
                    }
                    self.registers[*register as usize][pe] = self.guarded(word, depth, pe);
                }
            }
            Kind::Store(register, place) => {
                for pe in pes {
                    self.store(machine, *register, place, depth, pe)?;
                }
            }
            Kind::Where(condition) => {
                for pe in pes {
                    self.guards[depth + 1][pe] = self.inner_guard(machine, condition, depth, pe)?;
                }
            }
            Kind::Gather(_, _, condition) => {
                for pe in pes {
                    self.gather(machine, condition, depth, pe)?;
                }
            }
            Kind::Fetch(_, pe, source) => self.fetch(machine, pe, source)?,
            _ => {}
        }
        Some(())
    }

    /// What a PE's mask depends on inside a `WHERE`.
    fn inner_guard(
        &mut self,
        machine: &ArrayMachine,
        condition: &Condition,
        depth: usize,
        pe: usize,
    ) -> Option<NodeId> {
        let outer = self.guards[depth][pe];
        if !machine.state.is_enabled(pe, depth) {
            return Some(outer);
        }
        let operands = self.operands(machine, condition, pe)?;
        // A serial program picks its elements by its loop's bounds, and tests only data.
        if !operands.iter().any(|&id| self.graph.node(id).is_data) {
            return Some(outer);
        }
        let test = self.test(machine, operands);
        Some(self.graph.copy(Origin::Copy, test, outer, 0))
    }

    fn gather(
        &mut self,
        machine: &ArrayMachine,
        condition: &Condition,
        depth: usize,
        pe: usize,
    ) -> Option<()> {
        if machine.state.is_enabled(pe, depth) {
            let operands = self.operands(machine, condition, pe)?;
            let test = self.test(machine, operands);
            self.gathered.push(test);
        }
        let guard = self.guards[depth][pe];
        if guard != ZERO {
            self.gathered.push(guard);
        }
        Some(())
    }

    fn fetch(&mut self, machine: &ArrayMachine, pe: &Formula, source: &Source) -> Option<()> {
        let pe = pe.value(&machine.state.scalars) as usize;
        let mut word = self.read(machine, source, pe)?;
        // A fetch takes a memory access, which reading from memory has already charged.
        if !matches!(source, Source::Memory(_)) {
            let cycles = machine.hardware.memory_time();
            word = self.graph.copy(Origin::Copy, word, ZERO, cycles);
        }
        self.gathered.push(word);
        self.has_fetched = true;
        Some(())
    }

    fn compute(
        &mut self,
        machine: &ArrayMachine,
        op: Op,
        a: NodeId,
        source: &Source,
        pe: usize,
    ) -> Option<NodeId> {
        let b = self.read(machine, source, pe)?;
        let cycles = machine.hardware.time_of(op);
        Some(match op {
            Op::Move if matches!(source, Source::Memory(_)) => b,
            Op::Move => self.graph.copy(Origin::Copy, b, ZERO, cycles),
            Op::Abs => self.graph.compute(op, ZERO, b, cycles),
            _ if a == ZERO && b == ZERO => {
                let a = self.unset(usize::MAX, pe);
                self.graph.compute(op, a, b, cycles)
            }
            _ => self.graph.compute(op, a, b, cycles),
        })
    }

    fn store(
        &mut self,
        machine: &ArrayMachine,
        register: Register,
        place: &Place,
        depth: usize,
        pe: usize,
    ) -> Option<()> {
        let enabled = machine.state.is_enabled(pe, depth);
        let Some((row, index)) = self.locate(machine, place, pe) else {
            // A masked PE's index may point anywhere.
            return if enabled { None } else { Some(()) };
        };
        let mut word = NodeId::from_word(self.memory.row(row)[pe]);
        if enabled {
            let source = self.register(register, pe);
            let cycles = machine.hardware.memory_time();
            word = self.graph.copy(Origin::Store, source, index, cycles);
            self.stored_rows.insert(row);
        }
        self.memory.row_mut(row)[pe] = self.guarded(word, depth, pe);
        if self.is_too_large() { None } else { Some(()) }
    }

    fn operands(
        &mut self,
        machine: &ArrayMachine,
        Condition { left, right, .. }: &Condition,
        pe: usize,
    ) -> Option<[NodeId; 2]> {
        Some([
            self.read(machine, left, pe)?,
            self.read(machine, right, pe)?,
        ])
    }

    fn test(&mut self, machine: &ArrayMachine, [a, b]: [NodeId; 2]) -> NodeId {
        let cycles = machine.hardware.word_time(machine.hardware.timing.simple);
        self.graph.test(machine.state.pc, a, b, cycles)
    }

    /// A route is no work for one PE. A word that is lost over an edge becomes NaN, and so `ZERO`.
    fn route(&mut self, machine: &ArrayMachine, source: &Source, event: &Event) -> Option<()> {
        let mut words = Vec::with_capacity(machine.hardware.pes());
        for pe in 0..machine.hardware.pes() {
            words.push(self.read(machine, source, pe)?.to_word());
        }
        let arrived = &mut self.registers[Register::R as usize];
        event.shift?.apply(machine.hardware.wiring, &words, arrived);
        Some(())
    }

    /// The nodes that the run was for: what the control unit took, and what is read out.
    fn results(&mut self, machine: &ArrayMachine, transfers: &Transfers) -> Option<Vec<NodeId>> {
        let mut words = Vec::new();
        for list in &transfers.outputs {
            let array = &machine.program.arrays[list.array];
            let output = array.unload(&machine.hardware, list.count, &self.memory);
            words.extend(output.ok()?);
        }
        if !transfers.names_results {
            self.add_unnamed_results(&mut words);
        }
        let mut results = std::mem::take(&mut self.gathered);
        results.extend(words.into_iter().map(NodeId::from_word));
        Some(results)
    }

    /// A program that names no results leaves them in what it stored, or else in what it fetched,
    /// or else in A, B and S.
    fn add_unnamed_results(&self, words: &mut Vec<f64>) {
        for &row in &self.stored_rows {
            words.extend(self.memory.row(row));
        }
        if words.is_empty() && !self.has_fetched {
            for register in [Register::A, Register::B, Register::S] {
                words.extend(&self.registers[register as usize]);
            }
        }
        // Nobody asked for copies of one result.
        let mut seen = BTreeSet::new();
        words.retain(|&word| seen.insert(self.graph.node(NodeId::from_word(word)).fingerprint));
    }
}
