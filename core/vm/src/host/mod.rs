//! A thread of the host: its start and its steps.
//!
//! A step is one statement. But once a loop has gone round a few times, the rest of it is run at full speed, in
//! steps of many instructions: no one wants a million steps of `a[i] = i`. So is a call that has been made often.

mod access;
pub mod recursion;

pub use access::Bytes;
pub use access::Watcher;

use crate::fault::{Fault, Misuse, Outcome, Report, Reports};
use crate::image::{Code, Image, Native, Opcode, Service, Value, opcode};
use crate::inspect::{self, Whereabouts};
use crate::interpreter::{self, Event, Thread};
use crate::libc::{self, Argument, Caller, Process};
use crate::memory::{HOST_READ, HOST_WRITE, Kind, Memory, Origin};
use access::{Access, run};
use lockstep_cc::ir::{Program, Side, Space, Variable, pointer_to};
use std::rc::Rc;

const ROUNDS_STEPPED: u8 = 2;
const CALLS_STEPPED: u8 = 16;
const LONGEST_STEP: u32 = 1 << 16;

#[derive(Clone)]
pub struct Host {
    pub image: Rc<Image>,
    pub thread: Thread<1>,
    /// The initialisers, `main` and the finalisers are routines 0, 1, 2 and so on. This one is running.
    root: usize,
    is_first: bool,
    arguments: Rc<[String]>,
    /// How often each jump backwards has been taken and each call made, until that is enough to fast_forward.
    rounds: Rc<Vec<u8>>,
    /// A loop is stepped through for this many rounds.
    pub patience: u8,
    /// The frame and the last instruction of the loop or call that is being hurried through.
    fast_forward: Option<(u32, u32)>,
    /// What the latest step began with, and whether it hurried.
    pub statement: Option<u32>,
    pub hurried: bool,
    /// The instructions left to the latest step, and whether it has passed the start of a statement.
    budget: u32,
    begun: bool,
    descent: recursion::Descent,
    pub instructions: u64,
    pub status: Option<i32>,
    /// What a thread that is not the first has returned.
    pub returned: Option<u64>,
}

/// What the host cannot do by itself.
pub enum Request {
    Service(Service, u32),
    Launch(u32),
}

impl Host {
    /// Also lays out the program's globals. The program must have a `main`.
    pub fn new(program: &Rc<Program>, arguments: &[String], memory: &mut Memory) -> Outcome<Self> {
        for (index, global) in (0..).zip(&program.globals) {
            let (kind, size) = match global.space {
                Space::Host => (Kind::Static, global.size),
                Space::Literal => (Kind::Literal, global.size),
                Space::Device => (Kind::Device, global.size),
                Space::Constant => (Kind::Constant, global.size),
                Space::Managed => (Kind::Managed, global.size),
                // Each block brings its own.
                Space::Shared | Space::DynamicShared => (Kind::Shared, 0),
            };
            let pointer = memory.allocate(size.into(), kind, Origin::Global(index))?;
            memory
                .object_mut(pointer)
                .into_iter()
                .for_each(|object| object.rights |= HOST_READ | HOST_WRITE);
            Caller::HOST.fill(memory, pointer, size.into(), Some(0))?;
            Caller::HOST.write(memory, pointer, &global.bytes)?;
        }
        let mut roots = [
            &program.initializers[..],
            program.main.as_slice(),
            &program.finalizers,
        ]
        .concat();
        // Any of these may start a thread.
        let pointed_to = (0..).zip(&program.functions).filter(|(_, function)| {
            function.address_taken && function.side == Side::Host && !function.blocks.is_empty()
        });
        roots.extend(pointed_to.map(|(index, _)| index));
        let image = Rc::new(Image::link(program, &roots, false));
        let (thread, rounds) = (Thread::new(&image), Rc::new(vec![0; image.code.len()]));
        let (root, fast_forward, statement, hurried, budget, begun, instructions, status) =
            Default::default();
        let mut host = Self {
            image,
            thread,
            root,
            is_first: true,
            arguments: arguments.into(),
            rounds,
            patience: ROUNDS_STEPPED,
            fast_forward,
            statement,
            hurried,
            budget,
            begun,
            descent: recursion::Descent::default(),
            instructions,
            status,
            returned: None,
        };
        host.start_root(0, memory)?;
        Ok(host)
    }

    fn main_root(&self) -> usize {
        self.image.program.initializers.len()
    }

    pub fn is_in_main(&self) -> bool {
        self.root == self.main_root()
    }

    pub fn has_ended(&self) -> bool {
        self.root > self.main_root() + self.image.program.finalizers.len()
    }

    fn start_root(&mut self, root: usize, memory: &mut Memory) -> Outcome {
        (self.root, self.fast_forward) = (root, None);
        if self.has_ended() {
            return Ok(());
        }
        self.thread.begin(&self.image, root as u32, 1, memory)?;
        if root != self.main_root() {
            return Ok(());
        }
        for number in 1..=self.image.program.globals.len() as u32 {
            memory
                .object_mut(pointer_to(number))
                .into_iter()
                .for_each(|object| object.rights = object.kind.rights());
        }
        let mut constant = |bytes: &[u8]| {
            let pointer = memory.allocate(bytes.len() as u64, Kind::Static, Origin::Unknown)?;
            Caller::HOST.write(memory, pointer, bytes).map(|()| pointer)
        };
        let mut table = Vec::new();
        for argument in self.arguments.iter() {
            table.extend(constant(&[argument.as_bytes(), &[0]].concat())?.to_le_bytes());
        }
        let values = [
            self.arguments.len() as u64,
            constant(&[table, vec![0; 8]].concat())?,
        ];
        for (&parameter, value) in self.image.routines[root].parameters.iter().zip(values) {
            self.thread.set(parameter, 0, value);
        }
        Ok(())
    }

    /// Another thread of the same process, yet to be given a function.
    pub fn sibling(&self) -> Self {
        let (image, arguments) = (self.image.clone(), self.arguments.clone());
        let (thread, rounds) = (Thread::new(&image), Rc::new(vec![0; image.code.len()]));
        Self {
            image,
            thread,
            arguments,
            rounds,
            instructions: 0,
            descent: recursion::Descent::default(),
            ..*self
        }
    }

    /// Makes it a thread that runs one function, and stops there with [`Self::returned`].
    pub fn run_function(
        &mut self,
        pointer: u64,
        argument: u64,
        hurries: bool,
        memory: &mut Memory,
    ) -> Outcome {
        let function = lockstep_cc::ir::function_at(pointer);
        let routine = function
            .and_then(|function| self.image.routine_of(function))
            .ok_or(Fault::NotFunction)?;
        // `exit` in such a thread passes the last root, and so ends it.
        self.root = self.main_root() + self.image.program.finalizers.len();
        (self.fast_forward, self.statement, self.returned) =
            (hurries.then_some((0, u32::MAX)), None, None);
        self.is_first = false;
        self.descent = recursion::Descent::default();
        self.thread.begin(&self.image, routine, 1, memory)?;
        let parameter = self.image.routines[routine as usize].parameters.first();
        parameter
            .into_iter()
            .for_each(|&parameter| self.thread.set(parameter, 0, argument));
        Ok(())
    }

    pub fn begin_step(&mut self) {
        self.begin_turn(LONGEST_STEP);
    }

    /// A step of at most so many instructions.
    pub fn begin_turn(&mut self, budget: u32) {
        (self.budget, self.begun, self.hurried) = (
            budget,
            self.fast_forward.is_some(),
            self.fast_forward.is_some(),
        );
        self.note_descent();
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.fast_forward.is_some()
    }

    pub fn is_between_statements(&self) -> bool {
        self.image.places[self.thread.pc as usize].starts_statement
    }

    /// The step takes up a statement that the last one left half done.
    pub fn continue_statement(&mut self) {
        self.begun = true;
    }

    /// Goes on with the step until it is over, or needs the runtime. After minor fault it can go on again.
    pub fn resume<W: Watcher>(
        &mut self,
        memory: &mut Memory,
        process: &mut Process,
        checks: bool,
        watcher: &mut W,
    ) -> Outcome<Option<Request>> {
        let image = self.image.clone();
        while self.budget > 0 && !self.has_ended() {
            let (pc, frame) = (self.thread.pc, self.thread.frame);
            let place = image.places[pc as usize];
            if place.starts_statement && self.fast_forward.is_none() {
                if std::mem::replace(&mut self.begun, true) {
                    break;
                }
                self.statement = Some(place.statement);
            }
            if W::THREADS
                && self.fast_forward.is_none()
                && watcher.ends_step_before(memory, &self.thread, &image.code[pc as usize])
            {
                break;
            }
            let allowed = if self.fast_forward.is_some() {
                self.budget
            } else {
                1
            };
            let mut left = allowed;
            let event = run(
                &mut self.thread,
                &image,
                &mut Access {
                    watcher,
                    memory,
                    checks,
                    fast_forward: self.fast_forward.unwrap_or((0, u32::MAX)),
                },
                &mut left,
            );
            self.spend(u64::from(allowed - left), process);
            process.nanoseconds -= watcher.take_free();
            match event? {
                Event::Paused => self.note_repeats(pc, frame),
                Event::Native(Native::Math(math), call) => {
                    libc::compute(math, &image.calls[call as usize], &mut self.thread)
                }
                Event::Native(Native::Service(service), call) => {
                    let is_runtimes = service == Service::Runtime
                        || W::THREADS && [Service::Wait, Service::Clock].contains(&service);
                    if is_runtimes || !self.serve(service, call, memory, process, watcher)? {
                        return Ok(Some(Request::Service(service, call)));
                    }
                }
                Event::Ended(code) if W::THREADS && !self.is_first => {
                    let value = self.thread.get(
                        Value {
                            register: code.a,
                            scalar: code.scalar,
                        },
                        0,
                    );
                    self.returned = Some(if code.flags & opcode::HAS_VALUE == 0 {
                        0
                    } else {
                        value
                    });
                    break;
                }
                Event::Ended(code) => {
                    if self.root == self.main_root() {
                        self.status = Some(self.thread.narrow[code.a as usize][0] as i32);
                    }
                    self.start_root(self.root + 1, memory)?;
                }
                Event::Other(code) if code.op == Opcode::Launch => {
                    self.fast_forward = None;
                    return Ok(Some(Request::Launch(code.x)));
                }
                Event::Other(code) => self.other(&code, memory, process, checks, watcher)?,
            }
        }
        Ok(None)
    }

    /// The host runs one instruction a nanosecond.
    fn spend(&mut self, instructions: u64, process: &mut Process) {
        self.budget = self
            .budget
            .saturating_sub(instructions.min(LONGEST_STEP.into()) as u32);
        self.instructions += instructions;
        process.nanoseconds += instructions;
    }

    /// After a pause in a run that started at `pc`.
    fn note_repeats(&mut self, pc: u32, frame: u32) {
        let now = (self.thread.frame, self.thread.pc);
        match self.fast_forward {
            Some(fast_forward) if has_left(fast_forward, now) => self.fast_forward = None,
            None if now.0 == frame && now.1 <= pc => self.repeat(pc, frame, self.patience),
            None if now.0 > frame => self.repeat(pc, frame, CALLS_STEPPED),
            _ => {}
        }
    }

    fn repeat(&mut self, pc: u32, frame: u32, stepped: u8) {
        if self.rounds[pc as usize] < stepped {
            Rc::make_mut(&mut self.rounds)[pc as usize] += 1;
        } else {
            self.fast_forward = Some((frame, pc));
            self.hurried |= !self.image.places[pc as usize].pos.in_library();
        }
    }

    pub fn arguments_of(&self, call: u32) -> Vec<Argument> {
        self.image.calls[call as usize]
            .arguments
            .iter()
            .map(|&value| (self.thread.get(value, 0), value.scalar))
            .collect()
    }

    pub fn answer(&mut self, call: u32, bits: u64) {
        self.image.calls[call as usize]
            .result
            .into_iter()
            .for_each(|result| self.thread.set(result, 0, bits));
    }

    /// False if the service is not the C library's.
    fn serve<W: Watcher>(
        &mut self,
        service: Service,
        call: u32,
        memory: &mut Memory,
        process: &mut Process,
        watcher: &mut W,
    ) -> Outcome<bool> {
        let arguments = self.arguments_of(call);
        let Some(result) = process.call(service, &arguments, memory, &|| {
            self.thread.pos(&self.image)
        })?
        else {
            return Ok(false);
        };
        self.answer(call, result);
        self.spend(std::mem::take(&mut process.effort), process);
        if let Some(status) = process.exit.take() {
            self.status = Some(status);
            self.start_root(self.root.max(self.main_root()) + 1, memory)?;
        }
        match (service, &arguments[..]) {
            _ if !W::THREADS => {}
            (Service::Memcpy, &[to, from, size]) => {
                self.note_copy(to.0, Some(from.0), size.0, memory, watcher)?
            }
            (Service::Memset, &[to, _, size]) => {
                self.note_copy(to.0, None, size.0, memory, watcher)?
            }
            (Service::Sprintf, &[to, ..]) => {
                self.note_copy(to.0, None, result + 1, memory, watcher)?
            }
            _ => {}
        }
        Ok(true)
    }

    fn note_copy(
        &self,
        to: u64,
        from: Option<u64>,
        size: u64,
        memory: &Memory,
        watcher: &mut impl Watcher,
    ) -> Outcome {
        let mut touch =
            |pointer, write| watcher.touch(memory, &self.thread, Bytes::at(pointer, size), write);
        from.map_or(Ok(()), |from| touch(from, false))
            .and(touch(to, true))
    }

    fn other<W: Watcher>(
        &mut self,
        code: &Code,
        memory: &mut Memory,
        process: &mut Process,
        checks: bool,
        watcher: &mut W,
    ) -> Outcome {
        let pointer = |register: u32| self.thread.wide[register as usize][0];
        if W::VECTORS && code.op == Opcode::Copy && code.y >= 16 && code.x <= 32 {
            for (register, write) in [(code.b, false), (code.a, true)] {
                let spot = memory.spot(pointer(register), 0, code.x.into(), write);
                if spot.offset % i64::from(code.y) != 0 {
                    return Err(Fault::Memory(Misuse::Misaligned, spot).into());
                }
            }
        }
        match code.op {
            Opcode::Copy => {
                Caller::HOST.copy(memory, pointer(code.a), pointer(code.b), code.x.into())?
            }
            Opcode::Clear => Caller::HOST.fill(memory, pointer(code.a), code.x.into(), Some(0))?,
            Opcode::Forget => {
                let size = memory
                    .object(pointer(code.a))
                    .map_or(0, |object| object.size);
                Caller::HOST.fill(memory, pointer(code.a), size.into(), None)?;
            }
            Opcode::Resize => return self.thread.resize(code, memory),
            _ if checks => return interpreter::unset_variable(&self.thread, &self.image, code),
            _ => return Ok(()),
        }
        let (to, from) = (
            pointer(code.a),
            (code.op == Opcode::Copy).then(|| pointer(code.b)),
        );
        if !W::VECTORS || code.x > 32 {
            self.spend((code.x / 16).into(), process);
        }
        if W::THREADS && code.op != Opcode::Forget {
            self.note_copy(to, from, code.x.into(), memory, watcher)?;
        }
        Ok(())
    }

    pub fn variables(&self, memory: &Memory) -> Vec<(&Variable, Whereabouts)> {
        let (thread, image) = (&self.thread, &*self.image);
        let (pc, frame) = thread.in_user_code(image, thread.pc, thread.frame);
        let routine = thread.frames.get(frame as usize).map(|frame| frame.routine);
        let latest = self
            .statement
            .filter(|&statement| Some(image.statements[statement as usize].routine) == routine);
        inspect::variables(
            thread,
            image,
            memory,
            (frame, latest.unwrap_or(image.places[pc as usize].statement)),
            0,
        )
    }

    pub fn report(
        &self,
        fault: Fault,
        step: u64,
        checks: bool,
        memory: &Memory,
        reports: &mut Rc<Reports>,
    ) {
        let pos = self.pos_of(&fault);
        let minor_and_unwanted = !checks && matches!(fault, Fault::Memory(..)) && !fault.is_fatal();
        if reports.is_new(pos, &fault) && !minor_and_unwanted {
            Rc::make_mut(reports).add(self.report_of(fault, step, memory));
        }
    }

    pub fn report_of(&self, fault: Fault, step: u64, memory: &Memory) -> Report {
        let name = fault
            .spot()
            .and_then(|spot| inspect::name_of(&self.thread, &self.image, memory, spot.pointer, 0));
        let recursion = self.recursion_behind(&fault);
        Report {
            step,
            pos: self.pos_of(&fault),
            thread: None,
            shape: None,
            name,
            recursion,
            fault,
        }
    }

    pub fn bytes(&self) -> usize {
        self.thread.bytes()
    }
}

fn has_left((frame, last): (u32, u32), (now, pc): (u32, u32)) -> bool {
    now < frame || now == frame && pc > last
}
