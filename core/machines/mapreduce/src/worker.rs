//! One attempt at a task, computed a stage at a time.

use super::process::{Effect, Sandbox};
use super::{Cause, Group, Groups, Pair, Pairs, Plan, Stage, Subject, Text, Value, Values};
use lockstep_vm::fault::{Fault, Raised};
use lockstep_vm::libc::Console;
use std::ops::Range;
use std::rc::Rc;

const PAIRS_REMEMBERED: usize = 200;
/// Filing or merging a pair takes about as long as this many instructions.
const PAIR_EFFORT: u64 = 30;

/// What each stage of a task has made.
#[derive(Clone, Default)]
pub struct Products {
    /// The first of `mapped`, in the order emitted.
    pub earliest: Rc<Vec<Pair>>,
    pub mapped: Pairs,
    pub combined: Pairs,
    /// By reducer.
    pub parts: Vec<Pairs>,
    pub fetched: Pairs,
    /// How many keys were fetched, and the one with the most values.
    pub keys: u64,
    pub largest: Option<(Text, u64)>,
    pub output: Pairs,
    pub console: Console,
}

pub(super) enum Stop {
    Fault(Fault),
    Mistake(Cause),
}

impl From<Box<Raised>> for Stop {
    fn from(raised: Box<Raised>) -> Self {
        Self::Fault(raised.fault)
    }
}

#[derive(Clone)]
pub(super) struct Worker {
    pub attempt: usize,
    pub stage: Stage,
    /// The tick at which the stage ends, once it has been computed.
    pub due: Option<u64>,
    pub sandbox: Sandbox,
    pub products: Products,
    pub subject: Subject,
    /// What the stage has still to read.
    records: Range<usize>,
    groups: Groups,
    /// It waits for `partition` to say where it goes.
    unplaced: Option<Group>,
}

/// As Java hashes a string, but over its bytes.
fn hash(key: &[u8]) -> u32 {
    key.iter().fold(0, |hash: u32, &byte| {
        hash.wrapping_mul(31).wrapping_add(byte.into())
    })
}

fn fitted(value: Value, values: Values) -> Result<Value, Stop> {
    match (&value, values) {
        (Value::Whole(whole), Values::Double) => Ok(Value::Real(*whole as f64)),
        (Value::Whole(whole), Values::Int) if i32::try_from(*whole).is_ok() => Ok(value),
        (Value::Whole(_), Values::Long)
        | (Value::Real(_), Values::Double)
        | (Value::Text(_), Values::Text) => Ok(value),
        _ => Err(Stop::Mistake(Cause::Unfit(value))),
    }
}

impl Worker {
    /// A map task has `records`, and a reduce task has `fetched`.
    pub fn new(
        plan: &Plan,
        attempt: usize,
        stage: Stage,
        records: Range<usize>,
        fetched: Pairs,
    ) -> Self {
        let products = Products {
            fetched,
            ..Products::default()
        };
        let (due, groups, unplaced) = Default::default();
        let (sandbox, subject) = (plan.fresh.clone(), Subject::Nothing);
        Self {
            attempt,
            stage,
            due,
            sandbox,
            products,
            subject,
            records,
            groups,
            unplaced,
        }
    }

    pub fn begin(&mut self, stage: Stage, plan: &Plan) {
        let products = &mut self.products;
        self.groups = match stage {
            Stage::Partition if plan.combines() => products.combined.groups(),
            Stage::Combine | Stage::Partition => products.mapped.groups(),
            _ => products.fetched.groups(),
        };
        if stage == Stage::Partition {
            products.parts = vec![Pairs::default(); plan.settings.reducers];
        }
        (self.stage, self.due) = (stage, None);
    }

    /// The pairs that the stage has written.
    pub fn written(&self) -> u64 {
        match self.stage {
            Stage::Map => self.products.mapped.count,
            Stage::Combine => self.products.combined.count,
            Stage::Partition | Stage::Shuffle => 0,
            Stage::Sort => self.products.fetched.count,
            Stage::Reduce => self.products.output.count,
        }
    }

    /// The pairs and the bytes that the user's code has emitted or printed.
    pub fn emitted(&self) -> [u64; 2] {
        let Products {
            mapped,
            combined,
            output,
            ..
        } = &self.products;
        let printed = self.sandbox.process.console.written as u64;
        [
            mapped.count + combined.count + output.count,
            mapped.bytes + combined.bytes + output.bytes + printed,
        ]
    }

    /// Does a little of the stage. True once there is no more.
    pub fn advance(&mut self, plan: &Plan) -> Result<bool, Stop> {
        if self.sandbox.is_waiting() {
            return self.feed(plan);
        }
        match self.sandbox.run()? {
            Some(Effect::Emit(pair)) => self.emit(pair, plan.interface.values)?,
            Some(Effect::Place(reducer)) => self.place(reducer)?,
            None if self.sandbox.host.has_ended() => return Err(Stop::Mistake(Cause::Exit)),
            None => {}
        }
        Ok(false)
    }

    /// Takes up the next record or key, or returns true.
    fn feed(&mut self, plan: &Plan) -> Result<bool, Stop> {
        if let Some(record) = self.records.next() {
            self.subject = Subject::Record(record);
            self.sandbox
                .call(Stage::Map, &plan.records[record], record as u64 + 1)?;
            return Ok(false);
        }
        let Some(group) = self.groups.next() else {
            return Ok(true);
        };
        self.subject = Subject::Key(group.key.clone());
        self.sandbox.effort += PAIR_EFFORT * (1 + group.count) + group.key.len() as u64;
        let reducers = plan.settings.reducers as u32;
        match self.stage {
            Stage::Partition => {
                let key = self.unplaced.insert(group).key.clone();
                match plan.interface.place(Stage::Partition) {
                    Some(_) => self.sandbox.call(Stage::Partition, &key, reducers.into())?,
                    None => self.place((hash(&key) % reducers).into())?,
                }
            }
            Stage::Sort => {
                self.products.keys += 1;
                if self
                    .products
                    .largest
                    .as_ref()
                    .is_none_or(|(_, most)| group.count > *most)
                {
                    self.products.largest = Some((group.key, group.count));
                }
            }
            stage => self.sandbox.call_on(stage, &group, plan.interface.values)?,
        }
        Ok(false)
    }

    fn emit(&mut self, pair: Pair, values: Values) -> Result<(), Stop> {
        let products = &mut self.products;
        self.sandbox.effort += PAIR_EFFORT;
        match (self.stage, &self.subject) {
            (Stage::Reduce, Subject::Key(key)) => products.output.push(Pair {
                key: key.clone(),
                value: Value::Output(Rc::new(pair)),
            }),
            (Stage::Combine, _) => products.combined.push(Pair {
                value: fitted(pair.value, values)?,
                ..pair
            }),
            (Stage::Map, Subject::Record(_)) => {
                let pair = Pair {
                    value: fitted(pair.value, values)?,
                    ..pair
                };
                if products.earliest.len() < PAIRS_REMEMBERED {
                    Rc::make_mut(&mut products.earliest).push(pair.clone());
                }
                products.mapped.push(pair);
            }
            _ => return Err(Stop::Mistake(Cause::StrayEmit)),
        }
        Ok(())
    }

    fn place(&mut self, reducer: i64) -> Result<(), Stop> {
        let part = usize::try_from(reducer)
            .ok()
            .and_then(|reducer| self.products.parts.get_mut(reducer));
        let part = part.ok_or(Stop::Mistake(Cause::NoSuchReducer(reducer)))?;
        if let Some(group) = self.unplaced.take() {
            group.pairs().for_each(|pair| part.push(pair.clone()));
        }
        Ok(())
    }

    pub fn published(&self) -> Rc<Products> {
        Rc::new(Products {
            console: self.sandbox.process.console.clone(),
            ..self.products.clone()
        })
    }
}
