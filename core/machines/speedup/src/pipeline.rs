//! A pipeline of equal stages. One task enters each cycle, and every task moves on one stage.

use lockstep_parts::Machine;

#[derive(Clone, Copy, Debug)]
pub struct Pipeline {
    pub stages: u32,
    pub tasks: u32,
    pub cycle: u32,
    pub entered: u32,
    pub finished: u32,
    /// How many stages held a task in the last cycle.
    pub busy: u32,
    /// The sum of `busy` over all the cycles so far.
    pub busy_total: u64,
}

impl Pipeline {
    pub fn new(stages: u32, tasks: u32) -> Self {
        Self {
            stages,
            tasks,
            cycle: 0,
            entered: 0,
            finished: 0,
            busy: 0,
            busy_total: 0,
        }
    }

    /// The task that is in `stage` during `cycle`. Stages, cycles and tasks count from 1.
    pub fn task_in(&self, stage: u32, cycle: u32) -> Option<u32> {
        let task = (cycle + 1).checked_sub(stage)?;
        (1..=self.tasks).contains(&task).then_some(task)
    }

    /// Without overlap, every busy stage would have a cycle to itself.
    pub fn speedup(&self) -> f64 {
        self.busy_total as f64 / f64::from(self.cycle)
    }

    pub fn efficiency(&self) -> f64 {
        self.speedup() / f64::from(self.stages)
    }

    /// Tasks per cycle, once the run is over.
    pub fn throughput(&self) -> f64 {
        f64::from(self.tasks) / f64::from(self.cycle)
    }
}

impl Machine for Pipeline {
    fn halted(&self) -> bool {
        self.finished == self.tasks
    }

    fn step(&mut self) -> u64 {
        self.cycle += 1;
        if self.entered < self.tasks {
            self.entered += 1;
        }
        self.busy = self.entered - self.finished;
        self.busy_total += u64::from(self.busy);
        if self.task_in(self.stages, self.cycle).is_some() {
            self.finished += 1;
        }
        1
    }

    fn progress(&self) -> f32 {
        self.cycle as f32 / (self.stages + self.tasks - 1) as f32
    }
}
