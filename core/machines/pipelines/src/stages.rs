//! Which task is in which stage of a pipeline, and when.

use lockstep_protocol::named;
use std::cmp::Reverse;
use std::collections::VecDeque;

/// One task's stay in one lane of the space-time diagram.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub lane: u32,
    /// Tasks are numbered from 1.
    pub task: u32,
    pub start: u32,
    pub end: u32,
}

/// A task's use of a lane for one cycle, `offset` cycles after the task starts.
#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub lane: u32,
    pub offset: u32,
}

/// A space-time diagram. Its slots are in the order in which their tasks entered.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    pub lanes: u32,
    pub tasks: u32,
    pub slots: Vec<Slot>,
}

impl Schedule {
    pub(crate) fn new(lanes: u32) -> Self {
        Self {
            lanes,
            ..Self::default()
        }
    }

    /// When the last task leaves.
    pub fn time(&self) -> u32 {
        self.slots.iter().map(|slot| slot.end).max().unwrap_or(0)
    }

    /// Of the ticks that bring the most lanes to work, the one nearest to the middle of the run.
    pub fn busiest_tick(&self) -> u32 {
        let mut starts: Vec<u32> = self.slots.iter().map(|slot| slot.start).collect();
        let mut ends: Vec<u32> = self.slots.iter().map(|slot| slot.end).collect();
        starts.sort_unstable();
        ends.sort_unstable();
        let working = |tick: u32| {
            let started = starts.partition_point(|&start| start <= tick);
            started - ends.partition_point(|&end| end <= tick)
        };
        let middle = self.time() / 2;
        let ticks = starts.iter().copied();
        let busiest = ticks.min_by_key(|&tick| (Reverse(working(tick)), tick.abs_diff(middle)));
        busiest.unwrap_or(0)
    }

    /// The time spent working, summed over the lanes.
    pub fn busy(&self) -> u64 {
        self.slots
            .iter()
            .map(|slot| u64::from(slot.end - slot.start))
            .sum()
    }

    /// Adds a task that starts at `start`.
    pub(crate) fn enter(&mut self, start: u32, uses: &[Use]) {
        self.tasks += 1;
        for &Use { lane, offset } in uses {
            self.slots.push(Slot {
                lane,
                task: self.tasks,
                start: start + offset,
                end: start + offset + 1,
            });
        }
    }
}

named! {
    /// What is done about stages that are slower than the fastest.
    pub enum Remedy { None = "none", Split = "split", Duplicate = "duplicate" }
}

impl Remedy {
    /// How often a task can enter stages with these times. The slowest stage sets the pace, unless
    /// a remedy brings every stage up to the fastest.
    pub fn interval<T: Copy + Ord + From<u8>>(self, times: &[T]) -> T {
        let pace = match self {
            Self::None => times.iter().max(),
            Self::Split | Self::Duplicate => times.iter().min(),
        };
        pace.copied().unwrap_or(1.into())
    }
}

/// A stage, a part of one, or a copy of one.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    pub stage: usize,
    pub piece: u32,
    pub pieces: u32,
}

/// A pipeline in which every task goes through every stage once, in order.
pub struct Linear {
    pub lanes: Vec<Lane>,
    /// A task enters this often, which is as often as the slowest lane allows.
    pub interval: u32,
    times: Vec<u32>,
    remedy: Remedy,
}

impl Linear {
    pub fn new(times: &[u32], remedy: Remedy) -> Self {
        let interval = remedy.interval(times);
        let mut lanes = Vec::new();
        for (stage, time) in times.iter().enumerate() {
            let pieces = time.div_ceil(interval);
            lanes.extend((0..pieces).map(|piece| Lane {
                stage,
                piece,
                pieces,
            }));
        }
        Self {
            lanes,
            interval,
            times: times.to_vec(),
            remedy,
        }
    }

    /// How many lanes [`Self::new`] would make.
    pub fn lane_count(times: &[u32], remedy: Remedy) -> usize {
        let interval = remedy.interval(times);
        let pieces = |time: &u32| time.div_ceil(interval) as usize;
        times.iter().map(pieces).sum()
    }

    pub fn schedule(&self, tasks: u32) -> Schedule {
        let mut slots = Vec::new();
        for task in 0..tasks {
            let mut now = task * self.interval;
            for (index, lane) in (0..).zip(&self.lanes) {
                let Some(time) = self.time_in(lane, task) else {
                    continue;
                };
                slots.push(Slot {
                    lane: index,
                    task: task + 1,
                    start: now,
                    end: now + time,
                });
                now += time;
            }
        }
        Schedule {
            lanes: self.lanes.len() as u32,
            tasks,
            slots,
        }
    }

    /// How long a task spends in a lane, if it uses it. The copies of a stage take tasks by turns.
    fn time_in(&self, lane: &Lane, task: u32) -> Option<u32> {
        let whole = self.times[lane.stage];
        match self.remedy {
            Remedy::Duplicate if task % lane.pieces != lane.piece => None,
            Remedy::Duplicate | Remedy::None => Some(whole),
            Remedy::Split => Some(self.interval.min(whole - lane.piece * self.interval)),
        }
    }
}
/// A sum, or a dot product, on one pipeline that can add or multiply. Results go straight back in.
pub struct Multifunction {
    /// The lanes that an addition goes through, spending a cycle in each.
    pub add: Vec<u32>,
    /// The same for a multiplication. It is empty for a plain sum.
    pub multiply: Vec<u32>,
    pub lanes: u32,
    /// Whether the two functions may be in the pipeline together. A static one must drain first.
    pub dynamic: bool,
}

impl Multifunction {
    /// The products are the first tasks. Each addition then takes the two oldest values.
    pub fn schedule(&self, terms: u32) -> Schedule {
        let mut issuer = Issuer {
            schedule: Schedule::new(self.lanes),
            next_cycle: 0,
        };
        // When each value that has yet to be added is ready, soonest first.
        let mut ready = VecDeque::new();
        for _ in 0..terms {
            if self.multiply.is_empty() {
                ready.push_back(0);
            } else {
                ready.push_back(issuer.issue(&self.multiply, 0));
            }
        }
        let adding_from = match ready.back() {
            Some(&last_product) if !self.dynamic => last_product,
            _ => 0,
        };
        while ready.len() >= 2 {
            let operands_ready = ready[1];
            ready.drain(..2);
            let done = issuer.issue(&self.add, operands_ready.max(adding_from));
            ready.insert(ready.partition_point(|&time| time <= done), done);
        }
        issuer.schedule
    }
}

/// Starts tasks in order, at most one in a cycle, each as soon as it would collide with no other.
struct Issuer {
    schedule: Schedule,
    next_cycle: u32,
}

impl Issuer {
    /// Starts a task along `path`, no sooner than `earliest`. Returns when its result is ready.
    fn issue(&mut self, path: &[u32], earliest: u32) -> u32 {
        let uses: Vec<Use> = (0..)
            .zip(path)
            .map(|(offset, &lane)| Use { lane, offset })
            .collect();
        let mut start = earliest.max(self.next_cycle);
        while self.collides(start, &uses) {
            start += 1;
        }
        self.schedule.enter(start, &uses);
        self.next_cycle = start + 1;
        start + path.len() as u32
    }

    fn collides(&self, start: u32, uses: &[Use]) -> bool {
        // Only the latest slots can belong to tasks that are still in the pipeline.
        let window = 4 * (self.schedule.lanes as usize + uses.len()).pow(2);
        let mut recent = self.schedule.slots.iter().rev().take(window);
        recent.any(|slot| {
            uses.iter()
                .any(|used| slot.lane == used.lane && slot.start == start + used.offset)
        })
    }
}
