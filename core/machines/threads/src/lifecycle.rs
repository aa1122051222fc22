//! The changes of state that every service is made of: a thread starts, blocks, wakes and retires.

use crate::clock::Edge;
use crate::log::{Activity, Arrow, Cause, Entry, Span};
use crate::worker::OpenSpan;
use crate::{Event, MAX_THREADS, Moment, State, ThreadId, ThreadMachine, Wait, Worker, costs};
use lockstep_vm::fault::{Fault, Limit, Outcome};

/// How a thread comes to be started.
#[derive(Clone, Copy, PartialEq)]
pub enum Launch {
    Pthread,
    /// A member of a team starts sooner, and fast-forwards if its parent does.
    TeamMember,
}

impl ThreadMachine {
    /// Where a thread's own clock stands.
    pub(crate) fn now_of(&self, thread: ThreadId) -> Moment {
        let time = self.workers[thread].time;
        Moment { thread, time }
    }

    /// The time of the one among `threads` that is furthest ahead.
    pub(crate) fn latest_time(&self, threads: &[ThreadId]) -> u64 {
        let times = threads.iter().map(|&thread| self.workers[thread].time);
        times.max().unwrap_or(0)
    }

    /// Starts a thread on a function.
    pub(crate) fn start_thread(
        &mut self,
        parent: ThreadId,
        function: u64,
        argument: u64,
        launch: Launch,
    ) -> Outcome<ThreadId> {
        let child = self.allocate_thread()?;
        let forked = self.now_of(parent);
        let team_size = self.workers[parent].team_size;
        let fast_forwards =
            launch == Launch::TeamMember && self.workers[parent].host.is_fast_forwarding();
        let longest_delay = match launch {
            Launch::Pthread => costs::FORK as u32,
            Launch::TeamMember => costs::JITTER,
        };
        let delay = u64::from(self.random.rand_range(0..longest_delay));

        let worker = &mut self.workers[child];
        let host = &mut worker.host;
        host.run_function(function, argument, fast_forwards, &mut self.memory)?;
        worker.time = worker.time.max(forked.time + costs::WAKE + delay);
        worker.team_size = team_size;
        worker.detached = false;
        worker.interrupted = false;
        worker.permits = 0;
        worker.generation += 1;
        worker.locks_held.clear();
        worker.clock.tick(child, Edge::Forced);
        // A detached thread whose number is taken over was never joined, so it is still counted.
        if worker.state == State::Gone {
            self.unjoined += 1;
        }

        if let Some(vectors) = &mut self.vectors {
            vectors.counter.start_thread(child.index());
        }
        self.order_before(parent, child);
        self.set_state(child, State::Ready);
        self.log_arrow(forked, child, Cause::Fork);
        Ok(child)
    }

    /// Finds the lowest number that is free. As a last resort, it takes that of a detached thread
    /// that has ended.
    fn allocate_thread(&mut self) -> Outcome<ThreadId> {
        let find = |is_wanted: fn(&Worker) -> bool| {
            let mut others = self.threads().skip(1);
            others.find(|&thread| is_wanted(&self.workers[thread]))
        };
        if let Some(free) = find(|worker| worker.state == State::Gone) {
            return Ok(free);
        }
        if self.workers.len() > MAX_THREADS {
            let ended = find(|worker| worker.detached && !worker.is_alive());
            return Ok(ended.ok_or(Fault::Limit(Limit::Threads))?);
        }
        let host = self.workers[ThreadId::MAIN].host.sibling();
        self.workers.push(Worker::new(host, 0));
        Ok(ThreadId::new(self.workers.len() - 1))
    }

    /// Frees the number of a thread, now that `joiner` has waited for it to end.
    pub(crate) fn retire(&mut self, thread: ThreadId, joiner: ThreadId) {
        self.order_before(thread, joiner);
        self.set_state(thread, State::Gone);
        self.workers[thread].host.thread.abandon(&mut self.memory);
        self.unjoined -= 1;
    }

    /// All that `earlier` has done happens before what `later` does next.
    pub(crate) fn order_before(&mut self, earlier: ThreadId, later: ThreadId) {
        let indices = [earlier.index(), later.index()];
        if let Ok([from, to]) = self.workers.get_disjoint_mut(indices) {
            from.clock.release(earlier, &mut to.clock, Edge::Forced);
        }
    }

    pub(crate) fn set_state(&mut self, thread: ThreadId, state: State) {
        self.workers[thread].state = state;
        self.update_activity(thread);
    }

    pub(crate) fn block(&mut self, thread: ThreadId, wait: Wait) {
        if !matches!(
            wait,
            Wait::Lock { .. } | Wait::Join { .. } | Wait::ChildTasks | Wait::DescendantTasks
        ) {
            self.workers[thread].host.note_wait();
        }
        self.set_state(thread, State::Waiting(wait));
        self.tell(Event::Waits(wait));
    }

    /// Ends a thread's wait a little after `time`, and gives the call that it waited in an answer.
    pub(crate) fn resume(&mut self, thread: ThreadId, answer: u64, time: u64) {
        let worker = &mut self.workers[thread];
        worker.host.answer(worker.call, answer);
        worker.time = worker.time.max(time + costs::WAKE);
        self.set_state(thread, State::Ready);
    }

    /// Ends a thread's wait because of what another thread did at `from`.
    pub(crate) fn wake(&mut self, thread: ThreadId, from: Moment, cause: Cause) {
        self.resume(thread, 0, from.time);
        self.log_arrow(from, thread, cause);
    }

    pub(crate) fn log_arrow(&mut self, from: Moment, to: ThreadId, cause: Cause) {
        if from.thread == to {
            return;
        }
        self.log.add(Entry::Arrow(Arrow {
            from,
            to: self.now_of(to),
            cause,
            step: self.step,
        }));
    }

    /// Logs what a thread has been doing, if its state no longer fits that.
    pub(crate) fn update_activity(&mut self, thread: ThreadId) {
        let worker = &self.workers[thread];
        let activity = worker.activity();
        if activity != worker.open_span.activity {
            self.begin_activity(thread, activity);
        }
    }

    /// Closes a thread's open span, and opens the next.
    pub(crate) fn begin_activity(&mut self, thread: ThreadId, activity: Activity) {
        let worker = &mut self.workers[thread];
        let ended = worker.open_span;
        worker.time_by_activity[ended.activity as usize] += worker.time - ended.start;
        if worker.time > ended.start && ended.activity != Activity::Absent {
            self.log.add(Entry::Span(Span {
                thread,
                activity: ended.activity,
                start: ended.start,
                end: worker.time,
                step: ended.step,
                line: ended.line,
            }));
        }

        // Finding the line takes time, so it is skipped for a span that will not be logged.
        let is_logged = activity != Activity::Absent && !self.log.is_full();
        worker.open_span = OpenSpan {
            activity,
            start: worker.time,
            step: self.step,
            line: if is_logged { worker.next_pos().line } else { 0 },
        };
    }
}
