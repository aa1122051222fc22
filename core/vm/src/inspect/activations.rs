//! The variables of every call that a thread is in.

use super::{CallStack, RoutineView, Whereabouts};
use crate::fault::{Fault, Limit};
use crate::host::Host;
use crate::image::{Callee, Image, Opcode, RoutineId, Value};
use crate::interpreter::Location;
use crate::memory::Memory;
use crate::watch::{RegisterWatch, Writes};
use lockstep_cc::Pos;
use lockstep_cc::ir::{Function, FunctionId, Home, Scalar, Variable};

/// One thread, or one lane of a warp, as it stands between steps.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub thread: &'a dyn CallStack,
    pub image: &'a Image,
    pub lane: usize,
    /// The instruction that it runs next. `None` once it has ended.
    pub next: Option<Location>,
    /// The statement that it ran last, if that is known.
    pub latest: Option<u32>,
}

/// One call of a function of the user's.
pub struct Activation<'a> {
    pub id: FunctionId,
    pub function: &'a Function,
    /// `None` for a call that has just returned.
    pub frame: Option<u32>,
    pub pos: Pos,
    /// The variables in scope, outermost first.
    pub locals: Vec<Local<'a>>,
    /// The pointer to the object of a method.
    pub this: Option<u64>,
    /// The values of `threadIdx.x` and the rest, where the kernel uses them.
    pub specials: [Option<u64>; 12],
}

impl<'a> Activation<'a> {
    /// One of its function's variables, if that is in scope.
    pub fn local(&self, index: u32) -> Option<&Local<'a>> {
        let position = self.locals.binary_search_by_key(&index, |own| own.index);
        Some(&self.locals[position.ok()?])
    }
}

pub struct Local<'a> {
    /// Its index among its function's variables.
    pub index: u32,
    pub variable: &'a Variable,
    pub place: Whereabouts,
    /// The bytes of each variable-length row inside it or behind it, outermost first.
    pub row_sizes: Vec<u32>,
}

impl Host {
    pub fn viewpoint(&self) -> Viewpoint<'_> {
        let has_ended = self.has_ended() || self.returned.is_some();
        let next = Location {
            pc: self.thread.pc,
            frame: self.thread.frame,
        };
        Viewpoint {
            thread: &self.thread,
            image: &self.image,
            lane: 0,
            next: (!has_ended).then_some(next),
            latest: self.statement.filter(|_| has_ended || !self.fast_forwarded),
        }
    }
}

impl<'a> Viewpoint<'a> {
    /// If the thread has met a fatal fault, its last instruction has given no result.
    pub fn cut_short_by(mut self, fault: Option<&Fault>) -> Self {
        let Some(fault) = fault else { return self };
        let is_between = matches!(fault, Fault::Deadlock | Fault::Limit(Limit::Instructions));
        if !is_between
            && let Some(next) = &mut self.next
            && let Some(frame) = self.thread.frames().get(next.frame as usize)
            && next.pc > self.image.routine(frame.routine).entry
        {
            next.pc -= 1;
        }
        self
    }

    /// The innermost `most` calls of the user's functions, innermost first.
    pub fn activations(&self, memory: &Memory, most: usize) -> Vec<Activation<'a>> {
        let frames = self.thread.frames();
        let mut found = Vec::from_iter(self.just_returned(memory));
        // The outermost frame so far of each routine. It has saved the registers of the next.
        let mut passed: Vec<Option<u32>> = vec![None; self.image.routines.len()];
        let mut number = self.next.map_or(0, |next| next.frame);
        let mut pc = self.next.map(|next| next.pc);
        let mut latest = self.latest;
        while found.len() < most
            && let Some(frame) = frames.get(number as usize)
        {
            let view = RoutineView {
                thread: self.thread,
                image: self.image,
                routine: frame.routine,
                lane: self.lane,
                saved_in: passed[frame.routine.index()].replace(number),
            };
            if !self.image.function(frame.routine).pos.in_library() {
                found.push(view.activation(memory, Some(number), pc, latest.take()));
            }
            if number == 0 {
                break;
            }
            pc = Some(frame.call);
            number = frame.parent;
        }
        found
    }

    /// The step that runs the last statement of a parallel region, or of a thread's function, goes
    /// on into the library. That statement's variables can still be shown, if they outlast the call.
    fn just_returned(&self, memory: &Memory) -> Option<Activation<'a>> {
        let frames = self.thread.frames();
        let innermost = frames.get(self.next.map_or(0, |next| next.frame) as usize)?;
        let routine = self.image.statements[self.latest? as usize].routine;
        if !self.image.function(innermost.routine).pos.in_library()
            || frames.iter().any(|frame| frame.routine == routine)
            || may_recur(self.image, routine)
        {
            return None;
        }
        let view = RoutineView {
            thread: self.thread,
            image: self.image,
            routine,
            lane: self.lane,
            saved_in: None,
        };
        let mut activation = view.activation(memory, None, None, self.latest);
        activation.locals.retain(|local| match local.place {
            Whereabouts::Bits(_) => true,
            Whereabouts::Memory { pointer, .. } => memory
                .object(pointer)
                .is_some_and(|object| object.freed.is_none()),
        });
        Some(activation)
    }

    /// A watch on a variable of the call that has, or will have, this frame, or else of the
    /// function's latest call. There is none unless the variable is kept in a register.
    pub fn watch(
        &self,
        function: FunctionId,
        variable: u32,
        frame: Option<u32>,
    ) -> Option<RegisterWatch> {
        let routine = self.image.routine_of(function)?;
        let variable = self
            .image
            .function(routine)
            .variables
            .get(variable as usize)?;
        let Home::Register { value, flag } = variable.home else {
            return None;
        };
        let register = self.image.value_of(routine, value);
        let mut parameters = self.image.routine(routine).parameters.iter();
        Some(RegisterWatch {
            routine,
            frame,
            lane: self.lane,
            register,
            flag: flag.map(|flag| self.image.value_of(routine, flag).register),
            is_parameter: parameters.any(|own| own.is_same_register(register)),
            writes: Writes::default(),
        })
    }
}

impl<'a> RoutineView<'a> {
    fn activation(
        &self,
        memory: &Memory,
        frame: Option<u32>,
        pc: Option<u32>,
        latest: Option<u32>,
    ) -> Activation<'a> {
        let image = self.image;
        let function = image.function(self.routine);
        let pc = pc.map(|pc| past_jumps(image, pc));
        // What has just run is the better place to look from: the last line of a block can then
        // still be seen with the block's variables.
        let ran = latest.filter(|&latest| self.has_just_run(latest, pc));
        let statement = ran.or(pc.map(|pc| image.places[pc as usize].statement));
        let statement = statement.and_then(|number| image.statements.get(number as usize));
        let statement = statement.filter(|own| own.routine == self.routine);
        let local = statement.map_or(0, |statement| statement.local);

        let mut locals = Vec::new();
        for (index, variable) in (0..).zip(&function.variables) {
            let is_in_scope = variable.statements.contains(&local)
                || variable.is_at_entry && function.statements.is_empty();
            if !is_in_scope || variable.name.starts_with("__") {
                continue;
            }
            let mut place = self.locate(variable, memory);
            if let Some(pc) = pc
                && self.is_declared_by_statement_at(variable, pc)
            {
                let is_yet_to_begin = image.places[pc as usize].starts_statement;
                if is_yet_to_begin && ran.is_none() {
                    continue;
                }
                if !self.has_been_initialised(variable, pc) {
                    place = Whereabouts::Bits(None);
                }
            }
            locals.push(Local {
                index,
                variable,
                place,
                row_sizes: self.row_sizes(variable),
            });
        }

        let this = function.parameters.iter().find(|own| &*own.name == "this");
        let special = |register: u32| {
            self.thread
                .current(Value::new(register, Scalar::U32), self.lane)
        };
        Activation {
            id: image.routine(self.routine).function,
            function,
            frame,
            pos: statement.map_or(function.pos, |statement| statement.pos),
            locals,
            this: this.map(|this| self.register(this.register)),
            specials: image.specials.map(|register| register.map(special)),
        }
    }

    /// Whether it was this very call, and no other of the same routine, that ran the statement.
    fn has_just_run(&self, statement: u32, next: Option<u32>) -> bool {
        let image = self.image;
        if image.statements[statement as usize].routine != self.routine {
            return false;
        }
        let Some(next) = next else { return true };
        let place = image.places[next as usize];
        if !place.starts_statement && place.statement == statement {
            return true;
        }
        let ahead = image.statements.get(place.statement as usize);
        let is_at_entry =
            ahead.is_some_and(|ahead| ahead.local == 0 && place.statement != statement);
        !is_at_entry && !may_recur(image, self.routine)
    }

    fn is_declared_by_statement_at(&self, variable: &Variable, pc: u32) -> bool {
        let number = self.image.places[pc as usize].statement;
        let statement = self.image.statements.get(number as usize);
        !variable.is_at_entry && statement.is_some_and(|own| own.local == variable.statements.start)
    }

    /// Until its declaration has given it a value, a register holds whatever it held before.
    fn has_been_initialised(&self, variable: &Variable, pc: u32) -> bool {
        let Home::Register { value, flag: None } = variable.home else {
            return true;
        };
        let image = self.image;
        let register = image.value_of(self.routine, value);
        let statement = image.places[pc as usize].statement;
        let earlier = (image.routine(self.routine).entry as usize..pc as usize).rev();
        earlier
            .take_while(|&pc| image.places[pc].statement == statement)
            .filter_map(|pc| image.result_of(&image.code[pc]))
            .any(|result| result.is_same_register(register))
    }

    fn row_sizes(&self, variable: &Variable) -> Vec<u32> {
        let homes = variable.element.iter().flat_map(|own| &own.row_sizes);
        let size = |home: &Home| match *home {
            Home::Register { value, .. } => u32::try_from(self.register(value)).ok(),
            Home::Slot(_) => None,
        };
        homes.map_while(size).collect()
    }
}

/// A jump ahead belongs to the statement before it, which the thread may never have run.
fn past_jumps(image: &Image, mut pc: u32) -> u32 {
    loop {
        let code = &image.code[pc as usize];
        if code.op != Opcode::Jump || code.x <= pc || image.places[pc as usize].starts_statement {
            return pc;
        }
        pc = code.x;
    }
}

/// Whether a call of the routine can lead to another. A pointer may lead to any function whose
/// address is taken.
fn may_recur(image: &Image, routine: RoutineId) -> bool {
    let mut is_reached = vec![false; image.routines.len()];
    let mut callers = vec![routine];
    while let Some(caller) = callers.pop() {
        let start = image.routine(caller).entry as usize;
        let following = image.routines.get(caller.index() + 1);
        let end = following.map_or(image.code.len(), |next| next.entry as usize);
        let mut reach = |callee: RoutineId| {
            if !std::mem::replace(&mut is_reached[callee.index()], true) {
                callers.push(callee);
            }
        };
        for code in &image.code[start..end] {
            if code.op != Opcode::Call {
                continue;
            }
            match image.calls[code.x as usize].callee {
                Callee::Routine(callee) => reach(callee),
                Callee::Pointer(_) => {
                    // At a barrier the library runs tasks, but not the region that is waiting.
                    let is_librarys = image.function(caller).pos.in_library();
                    let is_pointee = |&own: &RoutineId| {
                        image.function(own).address_taken && !(is_librarys && own == routine)
                    };
                    image.routine_ids().filter(is_pointee).for_each(&mut reach);
                }
                Callee::Native(_) => {}
            }
        }
    }
    is_reached[routine.index()]
}
