//! What a debugger needs to know of compiled C: where its breakpoints stop, and where a thread is.

use crate::image::{Image, Opcode, Place};
use crate::interpreter::{Location, Thread};
use lockstep_cc::Pos;
use lockstep_cc::ir::FunctionId;
use lockstep_parts::probe::{Probe, Visit, VisitKind};

/// Only the program's own file has breakpoints.
fn line_of(pos: Pos) -> Option<u32> {
    (pos.file == 0).then_some(pos.line)
}

impl Image {
    /// The lines of the program's own file on which a statement begins. This is for the host's
    /// image, which lacks the kernels and the functions that nothing calls.
    pub fn lines_with_code(&self) -> Vec<u32> {
        let starts = self.places.iter().filter(|place| place.starts_statement);
        let mut places: Vec<Pos> = starts.map(|place| self.statement_pos(place)).collect();
        for (number, function) in (0..).zip(&self.program.functions) {
            if self.routine_of(FunctionId(number)).is_none() {
                places.extend(&function.statements);
            }
        }
        places.into_iter().filter_map(line_of).collect()
    }

    fn statement_pos(&self, place: &Place) -> Pos {
        self.statements[place.statement as usize].pos
    }

    /// Where the instruction may jump to.
    fn targets(&self, pc: usize) -> impl Iterator<Item = usize> {
        let code = &self.code[pc];
        let count = if code.op.as_branch().is_some() {
            2
        } else {
            usize::from(code.op == Opcode::Jump)
        };
        [code.x as usize, code.y as usize].into_iter().take(count)
    }

    /// For each instruction, whether a breakpoint on its line stops before it.
    ///
    /// A breakpoint stops once each time that its line is entered, however many statements the line
    /// has. But if a whole loop is on the line, it stops once in each round of the innermost loop.
    fn find_stops(&self) -> Vec<bool> {
        let mut stops = vec![false; self.code.len()];
        let mut first_jump_to = vec![usize::MAX; self.code.len()];
        let mut stretch = Stretch::default();
        for (pc, place) in self.places.iter().enumerate() {
            if place.starts_statement {
                let statement = &self.statements[place.statement as usize];
                let line = (statement.routine.0, line_of(statement.pos));
                if stretch.line != line {
                    stretch.mark(&mut stops, &first_jump_to);
                    stretch = Stretch {
                        line,
                        begins_at: stretch.statements.last().map_or(0, |last| last + 1),
                        ..Stretch::default()
                    };
                }
                stretch.statements.push(pc);
            }
            for target in self.targets(pc) {
                if target <= pc {
                    stretch.note_jump_back(target);
                } else if let Some(first) = first_jump_to.get_mut(target) {
                    *first = pc.min(*first);
                }
            }
        }
        stretch.mark(&mut stops, &first_jump_to);
        stops
    }

    /// The line of the statement that begins at `pc`, if one does, and what kind of visit that is.
    fn statement_at(&self, pc: u32) -> Option<(u32, VisitKind)> {
        let place = &self.places[pc as usize];
        if !place.starts_statement {
            return None;
        }
        let line = line_of(self.statement_pos(place))?;
        if self.stops.get_or_init(|| self.find_stops())[pc as usize] {
            Some((line, VisitKind::Line))
        } else {
            Some((line, VisitKind::Statement))
        }
    }
}

/// Statements of one line that follow each other in the code. Each is named by its first
/// instruction.
#[derive(Default)]
struct Stretch {
    /// The routine's number, and the line.
    line: (u32, Option<u32>),
    /// A jump to this instruction or a later one passes no statement of another line.
    begins_at: usize,
    statements: Vec<usize>,
    /// The first statement of each loop that lies wholly in the stretch, and has no loop inside it.
    loops: Vec<usize>,
}

impl Stretch {
    fn note_jump_back(&mut self, target: usize) {
        let has_inner_loop = self.loops.last().is_some_and(|&inner| inner >= target);
        if target >= self.begins_at && !has_inner_loop {
            let first = self.statements.partition_point(|&start| start < target);
            self.loops.extend(self.statements.get(first));
        }
    }

    fn mark(&self, stops: &mut [bool], first_jump_to: &[usize]) {
        for &start in &self.loops {
            stops[start] = true;
        }
        if let Some(&first) = self.statements.first()
            && self.loops.is_empty()
        {
            // A jump from outside may land in the middle, as on the second `case` of a line.
            for &start in &self.statements {
                stops[start] = start == first || first_jump_to[start] < first;
            }
        }
    }
}

impl<const N: usize> Thread<N> {
    /// Tells the probe if the next instruction begins a statement.
    pub fn probe_statement(&self, image: &Image, probe: &mut Probe) {
        if let Some((line, kind)) = image.statement_at(self.pc) {
            probe.record(line, self.frame, kind);
        }
    }

    /// The call that the next instruction returns to, if it is a return.
    pub fn returning_to(&self, image: &Image) -> Option<Location> {
        let pc = self.pc as usize;
        let is_return = image.code[pc].op == Opcode::Return && self.frame > 0;
        if !is_return || line_of(image.places[pc].pos).is_none() {
            return None;
        }
        let callee = self.frames.get(self.frame as usize)?;
        Some(Location {
            pc: callee.call,
            frame: callee.parent,
        })
    }

    /// Tells the probe of a return to `call`. A warp is back only once all its lanes are.
    pub fn probe_return(&self, call: Location, image: &Image, probe: &mut Probe) {
        if self.frame == call.frame
            && self.pc == call.pc + 1
            && let Some(line) = line_of(image.places[call.pc as usize].pos)
        {
            probe.record(line, self.frame, VisitKind::Midway);
        }
    }
}

/// A thread as a debugger sees it.
#[derive(Clone, Copy)]
pub struct Debuggee<'a, const N: usize> {
    thread: &'a Thread<N>,
    pub image: &'a Image,
    at: Location,
    is_held: bool,
}

impl<'a, const N: usize> Debuggee<'a, N> {
    /// A thread that is about to run the instruction at `next`. One that `is_held` has not finished
    /// with the instruction before that: it waits there, or has gone wrong there.
    pub fn new(thread: &'a Thread<N>, image: &'a Image, next: Location, is_held: bool) -> Self {
        let pc = next.pc.saturating_sub(is_held.into());
        Self {
            thread,
            image,
            at: Location { pc, ..next },
            is_held,
        }
    }

    /// The place that each call has got to, innermost first, with those of the library.
    pub fn locations(self) -> impl Iterator<Item = Location> {
        std::iter::successors(Some(self.at), move |inner| {
            if inner.frame == 0 {
                return None;
            }
            let callee = self.thread.frames.get(inner.frame as usize)?;
            Some(Location {
                pc: callee.call,
                frame: callee.parent,
            })
        })
    }

    pub fn pos(self, Location { pc, frame }: Location) -> Pos {
        let place = &self.image.places[pc as usize];
        if frame == self.at.frame && place.starts_statement {
            return self.image.statement_pos(place);
        }
        place.pos
    }

    /// The line to list for a call. A parallel region is forked at its end, so a caller goes by the
    /// start of its statement.
    pub fn listed_pos(self, location: Location) -> Pos {
        let pos = self.pos(location);
        if location.frame == self.at.frame || pos.in_library() {
            return pos;
        }
        let place = &self.image.places[location.pc as usize];
        let routine = self.image.routine_at(location.pc);
        match self.image.statements.get(place.statement as usize) {
            Some(statement) if statement.routine == routine => statement.pos,
            _ => pos,
        }
    }

    /// Where it is in the program's own file.
    pub fn standing(self, worker: u64) -> Visit {
        let mut visit = Visit::outside(worker);
        for location in self.locations() {
            if let Some(line) = line_of(self.pos(location)) {
                visit.line = line;
                visit.depth = location.frame;
                break;
            }
        }
        if !self.is_held
            && let Some((_, kind)) = self.image.statement_at(self.at.pc)
        {
            visit.kind = kind;
        }
        visit
    }
}
