//! The places that "go back to what last wrote this" can name, and the watches on them.
//!
//! Memory is watched by its address in the pages. So it makes no difference through which pointer
//! it is written, by which thread, or by what call of the library.

use super::{Debuggee, Owner};
use lockstep_cc::ir::FunctionId;
use lockstep_lab::{Effect, Watch, joined};
use lockstep_protocol::Edit;
use lockstep_vm::inspect::{Activation, Whereabouts};
use lockstep_vm::watch::Writes;
use std::marker::PhantomData;
use std::ops::Range;

#[derive(Clone)]
pub enum Place {
    Memory { process: u32, bytes: Range<u32> },
    Register(RegisterVariable),
}

#[derive(Clone, Copy)]
pub struct RegisterVariable {
    pub owner: Owner,
    pub frame: Option<u32>,
    pub function: FunctionId,
    /// Its index among the function's variables.
    pub index: u32,
}

impl RegisterVariable {
    /// A call that has returned has no frame any more, and is its function's latest.
    pub fn is_of(&self, call: &Activation) -> bool {
        call.id == self.function && (self.frame.is_none() || call.frame == self.frame)
    }
}

impl Place {
    /// The place is spelled as its numbers, a colon, and what the user calls it.
    pub fn last_write(&self, name: &str) -> Edit {
        let numbers = match self {
            Self::Memory { process, bytes } => format!("{process} {} {}", bytes.start, bytes.end),
            Self::Register(variable) => {
                let owner = variable.owner;
                let rest = [
                    owner.process,
                    owner.block,
                    owner.thread,
                    variable.frame.map_or(0, |frame| frame + 1),
                    variable.function.0,
                    variable.index,
                ];
                format!("{} {}", owner.launch, joined(rest, " "))
            }
        };
        Edit::last_write(&format!("{numbers}:{name}"))
    }

    fn parse(spelled: &str) -> Option<Self> {
        let numbers = spelled.split(' ').map(|number| number.parse().ok());
        let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
        match numbers[..] {
            [process, start, end] if start < end => Some(Self::Memory {
                process,
                bytes: start..end,
            }),
            [launch, process, block, thread, frame, function, index] => {
                Some(Self::Register(RegisterVariable {
                    owner: Owner {
                        process,
                        launch: launch.into(),
                        block,
                        thread,
                    },
                    frame: frame.checked_sub(1),
                    function: FunctionId(function),
                    index,
                }))
            }
            _ => None,
        }
    }
}

/// The jump to what last wrote these bytes of a machine that has one memory.
pub fn last_write_of_bytes(bytes: Range<u32>, name: &str) -> Edit {
    Place::Memory { process: 0, bytes }.last_write(name)
}

/// What a lab's [`View::watch`](lockstep_lab::View::watch) returns.
pub fn watch<D: Debuggee>(spelled: &str) -> Option<Box<dyn Watch<D::Machine>>> {
    let (numbers, name) = spelled.split_once(':')?;
    Some(Box::new(PlaceWatch::<D> {
        place: Place::parse(numbers)?,
        name: name.to_owned(),
        is_armed: false,
        lab: PhantomData,
    }))
}

struct PlaceWatch<D> {
    place: Place,
    name: String,
    /// The place's thread existed before this step, and so could be watched.
    is_armed: bool,
    lab: PhantomData<D>,
}

impl<D: Debuggee> PlaceWatch<D> {
    fn try_to_arm(&self, before: &mut D::Machine) -> Option<()> {
        match &self.place {
            Place::Memory { process, bytes } => {
                let memory = D::watchable(before, Owner::main_thread_of(*process))?.memory;
                memory.pages.watch(bytes.clone());
            }
            Place::Register(variable) => {
                let (viewpoint, _) = D::thread(before, variable.owner)?;
                let watch = viewpoint.watch(variable.function, variable.index, variable.frame)?;
                *D::watchable(before, variable.owner)?.register = Some(Box::new(watch));
            }
        }
        Some(())
    }

    /// Returns `None` while the place's thread does not exist.
    fn writes(&self, after: &D::Machine) -> Option<Writes> {
        let created = Writes {
            created: true,
            ..Writes::default()
        };
        let variable = match self.place {
            Place::Memory { process, .. } => {
                let (_, memory) = D::thread(after, Owner::main_thread_of(process))?;
                let writes = memory.pages.watched_writes().filter(|_| self.is_armed);
                return Some(writes.unwrap_or(created));
            }
            Place::Register(variable) => variable,
        };
        let (viewpoint, memory) = D::thread(after, variable.owner)?;
        if self.is_armed
            && let Some(writes) = viewpoint.thread.watched_writes()
        {
            return Some(writes);
        }
        // The thread began in this step, so any value that it has was written in it.
        let calls = viewpoint.activations(memory, usize::MAX);
        let call = calls.iter().find(|call| variable.is_of(call));
        let local = call.and_then(|call| call.local(variable.index));
        Some(Writes {
            wrote: local.is_some_and(|local| matches!(local.place, Whereabouts::Bits(Some(_)))),
            ..created
        })
    }
}

impl<D: Debuggee> Watch<D::Machine> for PlaceWatch<D> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn arm(&mut self, before: &mut D::Machine) {
        self.is_armed = self.try_to_arm(before).is_some();
    }

    fn effect(&mut self, after: &D::Machine) -> Effect {
        let Writes { created, wrote, .. } = self.writes(after).unwrap_or_default();
        Effect { wrote, created }
    }

    fn count(&self, after: &D::Machine) -> u32 {
        self.writes(after).map_or(0, |writes| writes.count)
    }
}
