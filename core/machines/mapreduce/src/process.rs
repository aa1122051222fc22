//! One process of the user's program: calls go in, and pairs come out.

use super::{Group, Pair, Stage, Value, Values, text};
use lockstep_cc::ir::Program;
use lockstep_vm::fault::{Fault, Outcome};
use lockstep_vm::host::{Host, Request};
use lockstep_vm::image::Service;
use lockstep_vm::libc::{Caller, Process};
use lockstep_vm::memory::{Kind, Memory, Origin};
use std::rc::Rc;

/// A call between C and the framework takes about as long to simulate as this many instructions.
const CALL_EFFORT: u64 = 20;

/// What mapreduce.h declares with no body.
#[derive(Clone, Copy)]
enum Call {
    Whole,
    Real,
    Text,
    Words,
    Next,
    Pointer,
    Number,
    Place,
}

const NAMES: [(&str, Call); 8] = [
    ("whole", Call::Whole),
    ("real", Call::Real),
    ("text", Call::Text),
    ("words", Call::Words),
    ("next", Call::Next),
    ("pointer", Call::Pointer),
    ("number", Call::Number),
    ("place", Call::Place),
];

/// What the program has done that the framework must see to.
pub(super) enum Effect {
    Emit(Pair),
    Place(i64),
}

#[derive(Clone)]
pub(super) struct Sandbox {
    pub host: Host,
    pub memory: Memory,
    pub process: Process,
    calls: Rc<Vec<Option<Call>>>,
    /// The call in which `main` waits to be told what to do next.
    waiting: Option<u32>,
    /// The arguments of the user's function, and all the memory that is lent to it until it returns.
    number: u64,
    lent: Vec<u64>,
    /// The framework's own work, in instructions.
    pub effort: u64,
}

impl Sandbox {
    pub fn new(program: &Rc<Program>) -> Outcome<Self> {
        let mut memory = Memory::default();
        let host = Host::new(program, &[], &mut memory)?;
        let call = |name| {
            NAMES
                .iter()
                .find(|(known, _)| Some(*known) == name)
                .map(|(_, call)| *call)
        };
        let calls = Rc::new(host.image.runtime_calls().map(call).collect());
        let (process, waiting, number, lent, effort) = Default::default();
        Ok(Self {
            host,
            memory,
            process,
            calls,
            waiting,
            number,
            lent,
            effort,
        })
    }

    pub fn spent(&self) -> u64 {
        self.host.instructions + self.effort
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    fn lend(&mut self, bytes: &[u8]) -> Outcome<u64> {
        let pointer = self
            .memory
            .allocate(bytes.len() as u64, Kind::Heap, Origin::Unknown)?;
        self.effort += CALL_EFFORT + bytes.len() as u64;
        self.lent.push(pointer);
        Caller::HOST
            .write(&mut self.memory, pointer, bytes)
            .map(|()| pointer)
    }

    /// Pointers to each of the strings that lie one after another in `texts`.
    fn table(&mut self, texts: &[u8]) -> Outcome<Vec<u8>> {
        let (mut pointer, mut table) = (self.lend(&[texts, &[0]].concat())?, Vec::new());
        for text in texts.split_inclusive(|&byte| byte == 0) {
            table.extend_from_slice(&pointer.to_le_bytes());
            pointer += text.len() as u64;
        }
        Ok(table)
    }

    /// Starts the user's function for `stage`, on a record or a key.
    pub fn call(&mut self, stage: Stage, text: &[u8], number: u64) -> Outcome {
        self.number = number;
        self.waiting
            .take()
            .into_iter()
            .for_each(|call| self.host.answer(call, stage as u64));
        self.lend(&[text, &[0]].concat()).map(drop)
    }

    pub fn call_on(&mut self, stage: Stage, group: &Group, values: Values) -> Outcome {
        self.call(stage, &group.key, group.count)?;
        let mut bytes = Vec::new();
        for pair in group.pairs() {
            match (&pair.value, values) {
                (Value::Whole(value), Values::Int) => {
                    bytes.extend_from_slice(&(*value as i32).to_le_bytes())
                }
                (Value::Whole(value), _) => bytes.extend_from_slice(&value.to_le_bytes()),
                (Value::Real(value), _) => bytes.extend_from_slice(&value.to_le_bytes()),
                (Value::Text(text), _) => {
                    bytes.extend_from_slice(text);
                    bytes.push(0);
                }
                (Value::Output(_), _) => {}
            }
        }
        if values == Values::Text {
            bytes = self.table(&bytes)?;
        }
        self.lend(&bytes).map(drop)
    }

    fn text(&mut self, pointer: u64) -> Outcome<Rc<[u8]>> {
        let text = Caller::HOST.text(&self.memory, pointer, usize::MAX)?;
        self.effort += 2 * text.len() as u64;
        Ok(text.into())
    }

    /// Runs for a short while.
    pub fn run(&mut self) -> Outcome<Option<Effect>> {
        self.host.begin_step();
        let call = match self
            .host
            .resume(&mut self.memory, &mut self.process, true, &mut ())?
        {
            Some(Request::Service(Service::Runtime, call)) => call,
            Some(_) => return Err(Fault::NotFunction.into()),
            None => return Ok(None),
        };
        self.effort += CALL_EFFORT;
        let arguments = self.host.arguments_of(call);
        let [first, second] =
            [0, 1].map(|index| arguments.get(index).map_or(0, |argument| argument.0));
        let value = match self.calls[call as usize].ok_or(Fault::NotFunction)? {
            Call::Whole => Value::Whole(second as i64),
            Call::Real => Value::Real(f64::from_bits(second)),
            Call::Text => Value::Text(self.text(second)?),
            Call::Place => return Ok(Some(Effect::Place(first as i64))),
            other => return self.serve(other, call, first).map(|()| None),
        };
        Ok(Some(Effect::Emit(Pair {
            key: self.text(first)?,
            value,
        })))
    }

    fn serve(&mut self, service: Call, call: u32, argument: u64) -> Outcome {
        let answer = match service {
            Call::Number => self.number,
            // The text is lent first, and the values last.
            Call::Pointer => *if argument == 0 {
                self.lent.first()
            } else {
                self.lent.last()
            }
            .unwrap_or(&0),
            Call::Words => {
                let words = text::words(&String::from_utf8_lossy(&self.text(argument)?));
                let table = self.table(words.as_bytes())?;
                self.lend(&[&table[..], &[0; 8]].concat())?
            }
            _ => {
                self.lent
                    .drain(..)
                    .for_each(|pointer| self.memory.release(pointer, 0));
                self.waiting = Some(call);
                0
            }
        };
        self.host.answer(call, answer);
        Ok(())
    }
}
