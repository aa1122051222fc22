//! One process of the user's program: calls go in, and pairs come out.
//!
//! The process runs the driver that [`Interface::driver`](crate::Interface::driver) writes. That
//! idles in `__runtime_next` until it is told which of the user's functions to call, and then asks
//! for the arguments. Those are *lent*: they are freed when the function returns, so a program that
//! keeps a pointer to one is caught.

use crate::{Group, Pair, Stage, Text, Value, ValueType, text};
use lockstep_cc::ir::Program;
use lockstep_immintrin::{Bindings, INTRINSIC_FUEL};
use lockstep_parts::probe::Probe;
use lockstep_protocol::{Named, named};
use lockstep_simd::File;
use lockstep_vm::fault::{Fault, Outcome};
use lockstep_vm::host::{Host, Request};
use lockstep_vm::image::Service;
use lockstep_vm::libc::{Caller, Folder, Process};
use lockstep_vm::memory::{Kind, Memory, Origin};
use std::rc::Rc;

/// What a call between C and the framework costs the simulator, in units of one instruction.
const CALL_FUEL: u64 = 20;
const NULL: u64 = 0;

named! {
    /// Each is declared in `mapreduce.h` as `__runtime_` and its name.
    enum Call {
        EmitWhole = "whole",
        EmitReal = "real",
        EmitText = "text",
        SplitWords = "words",
        // The rest are the driver's.
        Next = "next",
        PointerArgument = "pointer",
        NumberArgument = "number",
        Place = "place",
    }
}

/// Something that the program has done, which the framework must see to.
pub enum Effect {
    Emit(Pair),
    /// `partition` has returned this number.
    Place(i64),
}

#[derive(Clone)]
pub struct Sandbox {
    pub host: Host,
    pub memory: Memory,
    pub process: Process,
    /// The framework's own work, in units of one instruction.
    pub overhead: u64,
    /// What each of the image's calls asks of the framework.
    calls: Rc<[Option<Call>]>,
    intrinsics: Rc<Bindings>,
    /// The index of the call in which the driver is idling.
    idle_in: Option<u32>,
    /// The argument of the user's function that is a number.
    number_argument: u64,
    /// The memory that is lent to that function. Its text comes first, and its values last.
    lent: Vec<u64>,
}

impl Sandbox {
    pub fn new(program: &Rc<Program>, folder: &Folder) -> Outcome<Self> {
        let mut memory = Memory::default();
        let host = Host::new(program, &[], &mut memory)?;
        let names = host.image.runtime_calls();
        let calls = names.map(|name| Call::from_name(name?)).collect();
        Ok(Self {
            host,
            memory,
            process: Process::new(&[], folder),
            overhead: 0,
            calls,
            intrinsics: Rc::new(Bindings::new(program)),
            idle_in: None,
            number_argument: 0,
            lent: Vec::new(),
        })
    }

    /// All the work that it has taken to simulate, in units of one instruction.
    pub fn fuel(&self) -> u64 {
        self.host.instructions + self.overhead
    }

    /// Whether the driver is waiting to be told what to call.
    pub fn is_idle(&self) -> bool {
        self.idle_in.is_some()
    }

    /// Starts the user's function for a stage, on a record or a key and on a number.
    pub fn call(&mut self, stage: Stage, text: &[u8], number: u64) -> Outcome {
        self.number_argument = number;
        if let Some(call) = self.idle_in.take() {
            self.host.answer(call, stage as u64);
        }
        self.lend_string(text)?;
        Ok(())
    }

    /// Starts `combine` or `reduce`, on a key and the array of its values.
    pub fn call_with_values(
        &mut self,
        stage: Stage,
        group: &Group,
        value_type: ValueType,
    ) -> Outcome {
        self.call(stage, &group.key, group.count)?;
        let mut array = packed_values(group, value_type);
        if value_type == ValueType::Text {
            array = self.lend_strings(&array)?;
        }
        self.lend(&array)?;
        Ok(())
    }

    /// Runs the program for a short while.
    pub fn run(&mut self, probe: &mut Probe) -> Outcome<Option<Effect>> {
        let host = &mut self.host;
        host.begin_step();
        match host.resume(&mut self.memory, &mut self.process, true, &mut (), probe)? {
            Some(Request::Service(Service::Runtime, call)) => self.serve(call),
            Some(Request::Service(Service::Intrinsic, call)) => {
                self.overhead += INTRINSIC_FUEL;
                let ran =
                    self.intrinsics
                        .run(call, host, &mut self.memory, &mut File::default())?;
                ran.checked.map(|()| None)
            }
            Some(_) => Err(Fault::NotFunction.into()),
            None => Ok(None),
        }
    }

    fn serve(&mut self, call: u32) -> Outcome<Option<Effect>> {
        self.overhead += CALL_FUEL;
        let arguments = self.host.arguments_of(call);
        let [first, second] =
            [0, 1].map(|index| arguments.get(index).map_or(0, |given| given.bits));
        let answer = match self.calls[call as usize].ok_or(Fault::NotFunction)? {
            Call::EmitWhole => return self.emit(first, Value::Whole(second as i64)),
            Call::EmitReal => return self.emit(first, Value::Real(f64::from_bits(second))),
            Call::EmitText => {
                let text = self.read_string(second)?;
                return self.emit(first, Value::Text(text));
            }
            Call::Place => return Ok(Some(Effect::Place(first as i64))),
            Call::SplitWords => self.split_words(first)?,
            Call::NumberArgument => self.number_argument,
            Call::PointerArgument if first == 0 => self.lent.first().copied().unwrap_or(NULL),
            Call::PointerArgument => self.lent.last().copied().unwrap_or(NULL),
            Call::Next => {
                self.take_back_loans();
                self.idle_in = Some(call);
                0
            }
        };
        self.host.answer(call, answer);
        Ok(None)
    }

    fn emit(&mut self, key_pointer: u64, value: Value) -> Outcome<Option<Effect>> {
        let key = self.read_string(key_pointer)?;
        Ok(Some(Effect::Emit(Pair { key, value })))
    }

    /// Returns a pointer to an array of the string's words, which ends with a null pointer.
    fn split_words(&mut self, pointer: u64) -> Outcome<u64> {
        let words = text::words(&String::from_utf8_lossy(&self.read_string(pointer)?));
        let mut array = self.lend_strings(words.as_bytes())?;
        array.extend_from_slice(&NULL.to_le_bytes());
        self.lend(&array)
    }

    fn read_string(&mut self, pointer: u64) -> Outcome<Text> {
        let text = Caller::HOST.text(&self.memory, pointer, usize::MAX)?;
        self.overhead += 2 * text.len() as u64;
        Ok(text.into())
    }

    /// Returns a pointer to a copy of the bytes in the program's memory.
    fn lend(&mut self, bytes: &[u8]) -> Outcome<u64> {
        let size = bytes.len() as u64;
        let pointer = self.memory.allocate(size, Kind::Heap, Origin::Unknown)?;
        self.overhead += CALL_FUEL + size;
        self.lent.push(pointer);
        Caller::HOST.write(&mut self.memory, pointer, bytes)?;
        Ok(pointer)
    }

    fn lend_string(&mut self, text: &[u8]) -> Outcome<u64> {
        self.lend(&[text, &[0]].concat())
    }

    /// Lends strings that lie one after another, and returns the bytes of an array that points to
    /// each of them.
    fn lend_strings(&mut self, strings: &[u8]) -> Outcome<Vec<u8>> {
        let mut pointer = self.lend_string(strings)?;
        let mut array = Vec::new();
        for string in strings.split_inclusive(|&byte| byte == 0) {
            array.extend_from_slice(&pointer.to_le_bytes());
            pointer += string.len() as u64;
        }
        Ok(array)
    }

    fn take_back_loans(&mut self) {
        for pointer in self.lent.drain(..) {
            self.memory.release(pointer, 0);
        }
    }
}

/// A group's values side by side, as C stores them. Each string ends with a zero.
fn packed_values(group: &Group, value_type: ValueType) -> Vec<u8> {
    let mut bytes = Vec::new();
    for pair in group.pairs() {
        match &pair.value {
            Value::Whole(whole) if value_type == ValueType::Int => {
                bytes.extend_from_slice(&(*whole as i32).to_le_bytes());
            }
            Value::Whole(whole) => bytes.extend_from_slice(&whole.to_le_bytes()),
            Value::Real(real) => bytes.extend_from_slice(&real.to_le_bytes()),
            Value::Text(text) => {
                bytes.extend_from_slice(text);
                bytes.push(0);
            }
            Value::Output(_) => {}
        }
    }
    bytes
}
