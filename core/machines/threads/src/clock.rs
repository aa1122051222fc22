//! Vector clocks: how much of each thread's past happens before a point.

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Ticks {
    pub all: u32,
    /// Leaving out who happened to get a lock first, which another run could reverse.
    pub firm: u32,
}

#[derive(Clone, Default)]
pub struct Clock(Vec<Ticks>);

impl Clock {
    #[inline(always)]
    pub fn of(&self, thread: usize) -> Ticks {
        self.0.get(thread).copied().unwrap_or_default()
    }

    fn cover(&mut self, threads: usize) {
        if self.0.len() < threads {
            self.0.resize(threads, Ticks::default());
        }
    }

    pub fn join(&mut self, other: &Self, firmly: bool) {
        self.cover(other.0.len());
        for (own, theirs) in self.0.iter_mut().zip(&other.0) {
            own.all = own.all.max(theirs.all);
            if firmly {
                own.firm = own.firm.max(theirs.firm);
            }
        }
    }

    pub fn tick(&mut self, thread: usize, firmly: bool) {
        self.cover(thread + 1);
        self.0[thread].all += 1;
        self.0[thread].firm += u32::from(firmly);
    }

    /// All that `thread` has done so far happens before whatever later joins `into`.
    pub fn release(&mut self, thread: usize, into: &mut Self, firmly: bool) {
        into.join(self, firmly);
        self.tick(thread, firmly);
    }
}
