//! Lets a debugger see the statements inside one step of a machine, and stop before one of them.
//!
//! A probe is only ever switched on in a copy of a machine, and a copy that has stopped is only
//! looked at. So no step, result or time of a run depends on it.

/// A thread, a rank, a warp or a task comes to a place in the program's own file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    /// Who it is. Each machine has its own way of numbering them.
    pub worker: u64,
    pub line: u32,
    /// This is greater inside a call than around it.
    pub depth: u32,
    pub kind: VisitKind,
}

impl Visit {
    /// A worker that is in none of the program's own code. It is at line 0, from which a step goes
    /// to whatever line it runs next.
    pub fn outside(worker: u64) -> Self {
        Self {
            worker,
            line: 0,
            depth: u32::MAX,
            kind: VisitKind::Midway,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VisitKind {
    /// It is about to begin the statement at which a breakpoint on the line stops.
    Line,
    /// It is about to begin another of the line's statements.
    Statement,
    /// It is in the middle of a statement, as when a call has just returned.
    Midway,
}

#[derive(Clone, Default)]
pub struct Probe {
    /// Who is running. The machine keeps this up to date.
    pub worker: u64,
    is_on: bool,
    visits: Vec<Visit>,
    /// The index of the visit to stop at.
    stop_at: Option<usize>,
}

impl Probe {
    /// Records the visits of the next step, up to the one with the index `stop_at`.
    pub fn arm(&mut self, stop_at: Option<usize>) {
        self.is_on = true;
        self.visits.clear();
        self.stop_at = stop_at;
    }

    #[inline(always)]
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn visits(&self) -> &[Visit] {
        &self.visits
    }

    pub fn record(&mut self, line: u32, depth: u32, kind: VisitKind) {
        self.visits.push(Visit {
            worker: self.worker,
            line,
            depth,
            kind,
        });
    }

    /// Whether the machine must leave its step unfinished, and change nothing more.
    #[inline(always)]
    pub fn has_stopped(&self) -> bool {
        self.stop_at.is_some_and(|index| index < self.visits.len())
    }
}
