//! One attempt at a task, computed a stage at a time.

use crate::fault::Stop;
use crate::sandbox::{Effect, Sandbox};
use crate::{AttemptId, Cause, Group, Groups, Pair, Pairs, Plan, Stage, Subject, Text};
use crate::{Value, ValueType};
use lockstep_parts::probe::Probe;
use lockstep_vm::libc::{Console, Folder};
use std::ops::Range;
use std::rc::Rc;

const PAIRS_REMEMBERED: usize = 200;
/// What filing or merging a pair costs the simulator, in units of one instruction.
const PAIR_FUEL: u64 = 30;

/// A key, and how many values it has.
#[derive(Clone)]
pub struct KeyLoad {
    pub key: Text,
    pub values: u64,
}

/// What each stage of a task has made.
#[derive(Clone, Default)]
pub struct Products {
    /// The first pairs that `map` emitted, in that order. `mapped` has them all, but sorted.
    pub first_mapped: Rc<Vec<Pair>>,
    pub mapped: Pairs,
    pub combined: Pairs,
    /// A map task's part for each reducer.
    pub parts: Vec<Pairs>,
    pub fetched: Pairs,
    /// How many different keys were fetched.
    pub keys: u64,
    /// The first of those keys to have the most values.
    pub heaviest_key: Option<KeyLoad>,
    pub output: Pairs,
    pub console: Console,
    pub folder: Folder,
}

/// How much the user's code has emitted. What it has printed counts among the bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Emitted {
    pub pairs: u64,
    pub bytes: u64,
}

pub(crate) enum Progress {
    MoreToDo,
    Done,
}

#[derive(Clone)]
pub(crate) struct Worker {
    pub attempt: AttemptId,
    pub stage: Stage,
    /// The tick at which the stage ends, which is known once it has been computed.
    pub stage_ends_at: Option<u64>,
    pub sandbox: Sandbox,
    pub subject: Subject,
    products: Products,
    /// The records that a map stage has still to read.
    records_left: Range<usize>,
    /// The keys that any other stage has still to read.
    groups_left: Groups,
    /// The group that waits for `partition` to say where it goes.
    unplaced: Option<Group>,
}

impl Worker {
    pub fn for_map(plan: &Plan, attempt: AttemptId, split: usize) -> Self {
        let mut worker = Self::new(plan, attempt, Stage::Map);
        worker.records_left = plan.split(split);
        worker
    }

    pub fn for_reduce(plan: &Plan, attempt: AttemptId, fetched: Pairs) -> Self {
        let mut worker = Self::new(plan, attempt, Stage::Shuffle);
        worker.products.fetched = fetched;
        worker
    }

    fn new(plan: &Plan, attempt: AttemptId, stage: Stage) -> Self {
        Self {
            attempt,
            stage,
            stage_ends_at: None,
            sandbox: plan.fresh_sandbox.clone(),
            subject: Subject::Nothing,
            products: Products::default(),
            records_left: 0..0,
            groups_left: Groups::default(),
            unplaced: None,
        }
    }

    /// Begins any stage but the task's first.
    pub fn begin_stage(&mut self, stage: Stage, plan: &Plan) {
        let products = &mut self.products;
        self.groups_left = match stage {
            Stage::Partition if plan.combines() => products.combined.groups(),
            Stage::Combine | Stage::Partition => products.mapped.groups(),
            _ => products.fetched.groups(),
        };
        if stage == Stage::Partition {
            products.parts = vec![Pairs::default(); plan.settings.reducers];
        }
        self.stage = stage;
        self.stage_ends_at = None;
    }

    pub fn is_computing(&self) -> bool {
        self.stage_ends_at.is_none()
    }

    /// The pairs that the stage has written.
    pub fn pairs_written(&self) -> u64 {
        match self.stage {
            Stage::Map => self.products.mapped.count,
            Stage::Combine => self.products.combined.count,
            Stage::Partition | Stage::Shuffle => 0,
            Stage::Sort => self.products.fetched.count,
            Stage::Reduce => self.products.output.count,
        }
    }

    pub fn emitted(&self) -> Emitted {
        let Products {
            mapped,
            combined,
            output,
            ..
        } = &self.products;
        let printed = self.sandbox.process.console.written as u64;
        Emitted {
            pairs: mapped.count + combined.count + output.count,
            bytes: mapped.bytes + combined.bytes + output.bytes + printed,
        }
    }

    /// A copy of what it has made and printed so far.
    pub fn publish(&self) -> Rc<Products> {
        let mut process = self.sandbox.process.clone();
        // This fails only past the limit on files, and then the files stay as they were.
        _ = process.flush_streams();
        Rc::new(Products {
            console: process.console,
            folder: process.folder,
            ..self.products.clone()
        })
    }

    /// Does a little of the stage.
    pub fn advance(&mut self, plan: &Plan, probe: &mut Probe) -> Result<Progress, Stop> {
        if self.sandbox.is_idle() {
            return self.take_next_input(plan);
        }
        match self.sandbox.run(probe)? {
            Some(Effect::Emit(pair)) => self.emit(pair, plan.interface.value_type)?,
            Some(Effect::Place(reducer)) => self.place(reducer)?,
            None if self.sandbox.host.has_ended() => return Err(Stop::Mistake(Cause::Exit)),
            None => {}
        }
        Ok(Progress::MoreToDo)
    }

    fn take_next_input(&mut self, plan: &Plan) -> Result<Progress, Stop> {
        if let Some(record) = self.records_left.next() {
            self.subject = Subject::Record(record);
            let line = record as u64 + 1;
            self.sandbox.call(Stage::Map, &plan.records[record], line)?;
        } else if let Some(group) = self.groups_left.next() {
            self.take_group(group, plan)?;
        } else {
            return Ok(Progress::Done);
        }
        Ok(Progress::MoreToDo)
    }

    fn take_group(&mut self, group: Group, plan: &Plan) -> Result<(), Stop> {
        self.subject = Subject::Key(group.key.clone());
        self.sandbox.overhead += PAIR_FUEL * (1 + group.count) + group.key.len() as u64;
        match self.stage {
            Stage::Partition => self.partition(group, plan)?,
            Stage::Sort => self.count_key(group),
            stage => {
                let value_type = plan.interface.value_type;
                self.sandbox.call_with_values(stage, &group, value_type)?;
            }
        }
        Ok(())
    }

    /// Asks the user's `partition` where a group goes, or else goes by the hash of its key.
    fn partition(&mut self, group: Group, plan: &Plan) -> Result<(), Stop> {
        let key = group.key.clone();
        let reducers = plan.settings.reducers as u32;
        self.unplaced = Some(group);
        if plan.interface.has(Stage::Partition) {
            Ok(self.sandbox.call(Stage::Partition, &key, reducers.into())?)
        } else {
            self.place((hash(&key) % reducers).into())
        }
    }

    fn place(&mut self, reducer: i64) -> Result<(), Stop> {
        let index = usize::try_from(reducer).ok();
        let Some(part) = index.and_then(|index| self.products.parts.get_mut(index)) else {
            return Err(Stop::Mistake(Cause::NoSuchReducer(reducer)));
        };
        if let Some(group) = self.unplaced.take() {
            for pair in group.pairs() {
                part.push(pair.clone());
            }
        }
        Ok(())
    }

    /// Merging has already sorted the keys, so the sort stage has only to count them.
    fn count_key(&mut self, group: Group) {
        self.products.keys += 1;
        let heaviest = &mut self.products.heaviest_key;
        if heaviest.as_ref().is_none_or(|old| group.count > old.values) {
            *heaviest = Some(KeyLoad {
                key: group.key,
                values: group.count,
            });
        }
    }

    fn emit(&mut self, pair: Pair, value_type: ValueType) -> Result<(), Stop> {
        let products = &mut self.products;
        self.sandbox.overhead += PAIR_FUEL;
        match (self.stage, &self.subject) {
            (Stage::Map, Subject::Record(_)) => {
                let pair = converted(pair, value_type)?;
                if products.first_mapped.len() < PAIRS_REMEMBERED {
                    Rc::make_mut(&mut products.first_mapped).push(pair.clone());
                }
                products.mapped.push(pair);
            }
            (Stage::Combine, _) => products.combined.push(converted(pair, value_type)?),
            (Stage::Reduce, Subject::Key(key)) => products.output.push(Pair {
                key: key.clone(),
                value: Value::Output(Rc::new(pair)),
            }),
            _ => return Err(Stop::Mistake(Cause::StrayEmit)),
        }
        Ok(())
    }
}

/// Hashes a key as Java does a string, but over its bytes.
fn hash(key: &[u8]) -> u32 {
    key.iter().fold(0, |hash: u32, &byte| {
        hash.wrapping_mul(31).wrapping_add(byte.into())
    })
}

/// Gives a pair's value the type that `reduce` takes, if that type can hold it.
fn converted(mut pair: Pair, value_type: ValueType) -> Result<Pair, Stop> {
    match (&pair.value, value_type) {
        (&Value::Whole(whole), ValueType::Double) => pair.value = Value::Real(whole as f64),
        (&Value::Whole(whole), ValueType::Int) if i32::try_from(whole).is_ok() => {}
        (Value::Whole(_), ValueType::Long)
        | (Value::Real(_), ValueType::Double)
        | (Value::Text(_), ValueType::Text) => {}
        _ => return Err(Stop::Mistake(Cause::Unfit(pair.value))),
    }
    Ok(pair)
}
