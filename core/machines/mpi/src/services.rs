//! The functions that the library leaves to the machine, and those of them that concern one rank's own data.

use super::agreement::Claim;
use super::buffer::Buffer;
use super::datatype::{BASICS, DENSE, Datatype, FIRST_TYPE, Family, Items, MAX_BLOCKS};
use super::mailbox::Pattern;
use super::reduce::{FIRST_OP, OPS, Reduction};
use super::reports::{Mistake, Stop};
use super::turn::{Answer, Turn};
use lockstep_cc::ir::{Home, Shape};
use lockstep_protocol::{Msg, msg, named};
use lockstep_vm::fault::{Fault, MemoryAccess, Misuse};
use lockstep_vm::inspect;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::Origin;
use std::rc::Rc;

named! {
    pub enum Service {
        Start = "start", WorldSize = "world_size", Phase = "phase", Finalize = "finalize", Abort = "abort",
        Enter = "enter", Leave = "leave", Refuse = "refuse", Doubt = "doubt",
        Send = "send", Receive = "receive", Finish = "finish", Abandon = "abandon", Any = "any", Probe = "probe",
        NewType = "new_type", Append = "append", Resize = "resize", Commit = "commit", FreeType = "free_type",
        Measure = "measure", Copy = "copy", Agree = "agree", CheckOperands = "check_operands", Combine = "combine"
    }
}

const FIRST_DERIVED: i32 = FIRST_TYPE + BASICS.len() as i32;
const MAX_TYPES: usize = 1 << 16;

/// An argument that MPI would refuse, with the message `mpi.bad.<what>`.
pub fn refusal(what: &str, value: i64, most: i64) -> Mistake {
    let code = if ["rank", "minus-one"].contains(&what) {
        "bad-rank"
    } else {
        "bad-argument"
    };
    let message = Msg::within("mpi.bad", what)
        .with("value", value as f64)
        .with("most", most as f64);
    Mistake::fatal(if what == "too-many" { "limit" } else { code }, message)
}

fn footprint(datatype: &Datatype) -> u64 {
    16 * (datatype.blocks.len() + datatype.runs.len()) as u64
}

impl Turn<'_> {
    pub fn serve(&mut self, call: u32) -> Answer {
        let (host, mut wide) = (&self.rank.host, [0; 8]);
        for (bits, &value) in wide
            .iter_mut()
            .zip(&host.image.calls[call as usize].arguments)
        {
            *bits = host.thread.get(value, 0);
        }
        let int = wide.map(|bits| bits as i32);
        let pattern = |at: usize| Pattern {
            source: int[at],
            tag: int[at + 1],
            context: int[at + 2],
        };
        let Some(service) = self.world.services[call as usize] else {
            return Err(Stop::Fault(Fault::NotFunction.into()));
        };
        match service {
            Service::Start => return self.start(),
            Service::Enter => return self.enter(),
            Service::Finalize => return self.finalize(),
            Service::WorldSize => return Ok(self.world.settings.ranks.into()),
            Service::Phase => return Ok(self.rank.phase as u64),
            Service::Send => return self.send(self.buffer(&wide)?, pattern(3), int[6], int[7]),
            Service::Receive => return self.receive(self.buffer(&wide)?, pattern(3), int[6]),
            Service::Any => {
                return self
                    .any(wide[0], int[1], int[2] != 0)
                    .map(|index| index as u64);
            }
            Service::Probe => return self.probe(pattern(0), wide[3], int[4] != 0).map(u64::from),
            Service::Finish => self.finish(int[0], wide[1], int[2] != 0)?,
            Service::Abandon => self.abandon(int[0])?,
            Service::Leave => self.leave(),
            Service::Abort => {
                self.catch_up()?;
                return Err(
                    Mistake::fatal("abort", msg!("mpi.fault.abort", status = int[0])).into(),
                );
            }
            Service::Refuse | Service::Doubt => {
                let what = Caller::HOST.string(&self.rank.memory, wide[0])?;
                let fatal = service == Service::Refuse;
                self.report(Mistake {
                    fatal,
                    ..refusal(&what, wide[1] as i64, wide[2] as i64)
                });
            }
            Service::NewType if self.rank.types.count() >= MAX_TYPES => {
                return Err(refusal("too-many", 0, MAX_TYPES as i64).into());
            }
            Service::NewType => {
                return Ok(FIRST_DERIVED as u64 + u64::from(self.rank.types.insert(Rc::default())));
            }
            Service::Append => self.append(int[0], int[1], wide[2] as i64, wide[3] as i64)?,
            Service::Resize => {
                self.derived(int[0])?.bounds =
                    Some((wide[1] as i64, wide[1].wrapping_add(wide[2]) as i64))
            }
            Service::Commit if self.datatype(int[0])?.committed => {}
            Service::Commit => self.derived(int[0])?.committed = true,
            Service::FreeType => {
                self.derived(int[0])?;
                self.world.in_use -=
                    footprint(&self.rank.types.remove((int[0] - FIRST_DERIVED) as u32));
            }
            Service::Measure => {
                let own = self.datatype(int[0])?;
                let lower = own.bounds.map_or(0, |bounds| bounds.0);
                return Ok([
                    own.size,
                    lower as u64,
                    own.extent() as u64,
                    own.alignment.max(1).into(),
                ][int[1] as usize]);
            }
            Service::Copy => self.copy(self.buffer(&wide)?, self.buffer(&wide[3..])?)?,
            Service::Agree => {
                self.catch_up()?;
                let items = if (wide[5] as i64) < 0 {
                    None
                } else {
                    Some(self.buffer(&wide[4..])?.items)
                };
                let (rank, site, step) = (self.number, self.site(), self.world.step);
                let claim = Claim {
                    rank,
                    site,
                    step,
                    root: int[3],
                    op: int[4],
                    items,
                    absent: int[2] as u32,
                };
                let mistake = self.world.agreements.join(
                    int[0] as u32,
                    int[1] as u32,
                    claim,
                    &self.world.image,
                );
                mistake.into_iter().for_each(|mistake| self.report(mistake));
            }
            Service::CheckOperands => self.check_operands(self.buffer(&wide)?, int[3])?,
            Service::Combine => {
                let (left, memory) = (self.buffer(&wide)?, &mut self.rank.memory);
                let (right, bytes) = (
                    Buffer {
                        pointer: wide[4],
                        ..left.clone()
                    },
                    left.items.bytes(),
                );
                let mut result = right.read(memory, bytes)?;
                reduction(&left.items, int[3])?.combine(&left.read(memory, bytes)?, &mut result);
                right.write(memory, &result)?;
                self.world.spent += 2 * bytes;
            }
        }
        Ok(0)
    }

    fn datatype(&self, handle: i32) -> Answer<&Rc<Datatype>> {
        let basic = self
            .world
            .basics
            .get(handle.wrapping_sub(FIRST_TYPE) as u32 as usize);
        let found = basic.or_else(|| {
            self.rank
                .types
                .get(handle.wrapping_sub(FIRST_DERIVED) as u32)
        });
        Ok(found.ok_or_else(|| refusal("type", handle.into(), 0))?)
    }

    fn derived(&mut self, handle: i32) -> Answer<&mut Datatype> {
        if self.datatype(handle)?.basic.is_some() {
            return Err(refusal("predefined", handle.into(), 0).into());
        }
        Ok(Rc::make_mut(
            &mut self.rank.types[(handle - FIRST_DERIVED) as u32],
        ))
    }

    fn append(&mut self, handle: i32, part: i32, displacement: i64, count: i64) -> Answer<()> {
        let part = self.datatype(part)?.clone();
        let count = u64::try_from(count).map_err(|_| refusal("count", count, 0))?;
        let made = self.derived(handle)?;
        let before = footprint(made);
        if !made.append(&part, displacement, count) {
            return Err(refusal("too-many", 0, MAX_BLOCKS as i64).into());
        }
        let added = footprint(made) - before;
        self.world.in_use += added;
        self.world.spent += added;
        Ok(())
    }

    /// From a pointer, a count and a type.
    fn buffer(&self, arguments: &[u64]) -> Answer<Buffer> {
        let (count, handle) = (arguments[1] as i64, arguments[2] as i32);
        let datatype = self.datatype(handle & !DENSE)?.clone();
        match u64::try_from(count) {
            Err(_) => Err(refusal("count", count, 0).into()),
            _ if !datatype.committed => Err(refusal("uncommitted", 0, 0).into()),
            Ok(count) => Ok(Buffer {
                pointer: arguments[0],
                items: Items { count, datatype },
                dense: handle & DENSE != 0,
            }),
        }
    }

    /// A buffer that was declared as numbers of one kind should be given the type for those.
    pub fn check_declaration(&mut self, buffer: &Buffer) {
        let program = self.world.image.program.clone();
        let Some(origin) = self
            .rank
            .memory
            .object(buffer.pointer)
            .map(|object| object.origin)
        else {
            return;
        };
        let mut shape = match origin {
            Origin::Global(index) => Some(&program.globals[index as usize].shape),
            Origin::Slot(function, slot) => {
                let mut variables = program.functions[function as usize].variables.iter();
                variables
                    .find(|own| own.home == Home::Slot(slot) && !own.indirect)
                    .map(|own| &own.shape)
            }
            _ => None,
        };
        while let Some(Shape::Array(element, _)) = shape {
            shape = Some(element);
        }
        if let (Some(&Shape::Scalar(declared)), Some((given, scalar, Family::Number))) = (
            shape,
            buffer.items.datatype.basic.map(|basic| BASICS[basic]),
        ) && (declared.size(), declared.is_float()) != (scalar.size(), scalar.is_float())
            && declared.size().min(scalar.size()) > 1
            && buffer.items.count > 0
            && !buffer.dense
            && let Some(right) = BASICS.iter().find(|basic| basic.1 == declared)
            && let Some(name) = inspect::declared_name(&program, origin)
        {
            self.report(Mistake::minor(
                "type-mismatch",
                msg!("mpi.fault.declared", name = &*name, given, right = right.0),
            ));
        }
    }

    fn copy(&mut self, to: Buffer, from: Buffer) -> Answer<()> {
        self.check_declaration(&from);
        self.check_declaration(&to);
        let payload = from.read(&self.rank.memory, from.items.bytes())?;
        if to.items.bytes() != from.items.bytes() || to.items.clash(&from.items).is_some() {
            let message = msg!(
                "mpi.fault.own-share",
                sent = from.items.text(),
                wanted = to.items.text()
            );
            return Err(Mistake::fatal("collective-mismatch", message).into());
        }
        self.world.spent += from.items.bytes() / 2;
        Ok(to.write(&mut self.rank.memory, &payload)?)
    }

    fn check_operands(&mut self, values: Buffer, op: i32) -> Answer<()> {
        reduction(&values.items, op)?;
        let memory = &self.rank.memory;
        if self.world.settings.checks
            && let Some(gap) = values.read(memory, values.items.bytes())?.unset.first()
        {
            let datatype = &values.items.datatype;
            let offset = (u64::from(gap.start) / datatype.size) as i64 * datatype.extent();
            let spot = memory.access_at(values.pointer, offset, datatype.size, false);
            self.report_trouble(Fault::Memory(
                Misuse::Unset,
                MemoryAccess {
                    stride: datatype.extent() as u32,
                    ..spot
                },
            ));
        }
        Ok(())
    }
}

fn reduction(items: &Items, op: i32) -> Answer<Reduction> {
    let index = op.wrapping_sub(FIRST_OP) as u32 as usize;
    let name = OPS.get(index).ok_or_else(|| refusal("op", op.into(), 0))?.0;
    let undefined = || {
        Mistake::fatal(
            "bad-argument",
            msg!("mpi.fault.undefined-op", name, items = items.text()),
        )
    };
    Ok(Reduction::new(index, &items.datatype).ok_or_else(undefined)?)
}
