//! OpenMP's internal control variables, which the `omp_get_` and `omp_set_` functions reach.

use super::loops::ScheduleClause;
use super::team::League;
use crate::{Settings, ThreadId, ThreadMachine};

// These are the numbers by which `openmp.h` names them. The thread limit comes last.
const THREAD_NUM: u64 = 0;
const NUM_THREADS: u64 = 1;
const MAX_THREADS: u64 = 2;
const NUM_PROCS: u64 = 3;
const LEVEL: u64 = 4;
const ACTIVE_LEVEL: u64 = 5;
const MAX_ACTIVE_LEVELS: u64 = 6;
const DYNAMIC: u64 = 7;
const SCHEDULE_KIND: u64 = 8;
const SCHEDULE_CHUNK: u64 = 9;
const IN_FINAL: u64 = 10;
const TEAM_NUM: u64 = 11;
const LAST_TEAM: u64 = 12;

/// The variables that hold for the whole program.
#[derive(Clone, Copy)]
pub struct Controls {
    /// A region inside this many with more than one thread gets a team of one.
    pub max_active_levels: u32,
    /// What `omp_set_dynamic` was told. It changes nothing else.
    dynamic: u64,
    /// What `schedule(runtime)` stands for.
    pub schedule: ScheduleClause,
}

impl Controls {
    pub fn new(settings: &Settings) -> Self {
        Self {
            max_active_levels: 1,
            dynamic: 0,
            schedule: ScheduleClause {
                kind: settings.schedule.code(),
                chunk: settings.chunk.into(),
            },
        }
    }
}

impl ThreadMachine {
    fn league(&mut self, thread: ThreadId) -> &mut League {
        &mut self.team(thread).nesting.league
    }

    pub(crate) fn read_control(&mut self, thread: ThreadId, variable: u64) -> u64 {
        match variable {
            THREAD_NUM => self.membership(thread).number as u64,
            NUM_THREADS => self.team(thread).members.len() as u64,
            MAX_THREADS => self.workers[thread].team_size.into(),
            NUM_PROCS => self.cores.len() as u64,
            LEVEL => self.team(thread).nesting.level.into(),
            ACTIVE_LEVEL => self.team(thread).nesting.active_level.into(),
            MAX_ACTIVE_LEVELS => self.controls.max_active_levels.into(),
            DYNAMIC => self.controls.dynamic,
            SCHEDULE_KIND => self.controls.schedule.kind,
            SCHEDULE_CHUNK => self.controls.schedule.chunk as u64,
            IN_FINAL => {
                let task = self.running_task(thread);
                self.tasks[task].is_final.into()
            }
            TEAM_NUM => self.league(thread).number.into(),
            LAST_TEAM => self.league(thread).last.into(),
            _ => self.league(thread).thread_limit.into(),
        }
    }

    pub(crate) fn write_control(&mut self, thread: ThreadId, variable: u64, value: u64) {
        match variable {
            MAX_THREADS => self.workers[thread].team_size = value as u32,
            MAX_ACTIVE_LEVELS => self.controls.max_active_levels = value as u32,
            DYNAMIC => self.controls.dynamic = value,
            SCHEDULE_KIND => self.controls.schedule.kind = value,
            SCHEDULE_CHUNK => self.controls.schedule.chunk = value as i64,
            TEAM_NUM => self.league(thread).number = value as u32,
            LAST_TEAM => self.league(thread).last = value as u32,
            _ => self.league(thread).thread_limit = value as u32,
        }
    }
}
