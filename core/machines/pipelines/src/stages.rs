//! Which task is in which stage of a pipeline, and when.

use lockstep_protocol::named;
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub lane: u32,
    /// From 1.
    pub task: u32,
    pub start: u32,
    pub end: u32,
}

/// Slots are in the order in which their tasks entered.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    pub lanes: u32,
    pub tasks: u32,
    pub slots: Vec<Slot>,
}

impl Schedule {
    pub fn time(&self) -> u32 {
        self.slots.iter().map(|slot| slot.end).max().unwrap_or(0)
    }

    pub fn busy(&self) -> u64 {
        self.slots
            .iter()
            .map(|slot| u64::from(slot.end - slot.start))
            .sum()
    }

    /// Adds a task that spends one cycle in each of these lanes, at these offsets from `start`.
    pub fn enter(&mut self, start: u32, uses: impl Iterator<Item = (u32, u32)>) {
        self.tasks += 1;
        let task = self.tasks;
        self.slots.extend(uses.map(|(lane, offset)| Slot {
            lane,
            task,
            start: start + offset,
            end: start + offset + 1,
        }));
    }
}

named! {
    /// What is done about stages that are slower than the fastest.
    pub enum Remedy { None = "none", Split = "split", Duplicate = "duplicate" }
}

/// A stage, a part of one, or a copy of one.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    pub stage: usize,
    pub piece: u32,
    pub pieces: u32,
}

pub struct Linear {
    pub lanes: Vec<Lane>,
    /// A task enters this often, which is as often as the slowest lane allows.
    pub interval: u32,
    times: Vec<u32>,
    remedy: Remedy,
}

impl Linear {
    pub fn new(times: &[u32], remedy: Remedy) -> Self {
        let interval = Self::interval(times, remedy);
        let lanes = times.iter().enumerate().flat_map(|(stage, time)| {
            let pieces = time.div_ceil(interval);
            (0..pieces).map(move |piece| Lane {
                stage,
                piece,
                pieces,
            })
        });
        Self {
            lanes: lanes.collect(),
            interval,
            times: times.to_vec(),
            remedy,
        }
    }

    fn interval(times: &[u32], remedy: Remedy) -> u32 {
        let each = times.iter().copied();
        if remedy == Remedy::None {
            each.max()
        } else {
            each.min()
        }
        .unwrap_or(1)
    }

    /// How many lanes [`Self::new`] would make.
    pub fn lane_count(times: &[u32], remedy: Remedy) -> usize {
        let interval = Self::interval(times, remedy);
        times
            .iter()
            .map(|time| time.div_ceil(interval) as usize)
            .sum()
    }

    pub fn schedule(&self, tasks: u32) -> Schedule {
        let mut slots = Vec::new();
        for task in 0..tasks {
            let mut now = task * self.interval;
            for (
                lane,
                &Lane {
                    stage,
                    piece,
                    pieces,
                },
            ) in (0..).zip(&self.lanes)
            {
                let time = match self.remedy {
                    Remedy::Duplicate if task % pieces != piece => continue,
                    Remedy::Split => self.interval.min(self.times[stage] - piece * self.interval),
                    _ => self.times[stage],
                };
                slots.push(Slot {
                    lane,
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
}

/// A sum, or a dot product, on one pipeline that can add or multiply. Results go straight back in.
pub struct Multifunction {
    /// The lanes that each function goes through, a cycle in each.
    pub add: Vec<u32>,
    /// Empty for a plain sum.
    pub multiply: Vec<u32>,
    pub lanes: u32,
    /// The two functions may be in it together. A static pipeline must drain first.
    pub dynamic: bool,
}

impl Multifunction {
    /// The products are the first tasks; each addition takes the two oldest values.
    pub fn schedule(&self, terms: u32) -> Schedule {
        let mut schedule = Schedule {
            lanes: self.lanes,
            ..Schedule::default()
        };
        let (mut ready, mut now): (VecDeque<u32>, u32) = (VecDeque::new(), 0);
        let mut issue = |path: &[u32], earliest: u32| {
            let uses = || path.iter().copied().zip(0..);
            let recent = &schedule.slots[schedule
                .slots
                .len()
                .saturating_sub((self.lanes as usize + path.len()).pow(2) * 4)..];
            let clashes = |start: &u32| {
                uses().any(|(lane, offset)| {
                    recent
                        .iter()
                        .any(|slot| (slot.lane, slot.start) == (lane, start + offset))
                })
            };
            let start = (earliest.max(now)..)
                .find(|start| !clashes(start))
                .unwrap_or(now);
            schedule.enter(start, uses());
            now = start + 1;
            start + path.len() as u32
        };
        ready.extend((0..terms).map(|_| {
            if self.multiply.is_empty() {
                0
            } else {
                issue(&self.multiply, 0)
            }
        }));
        let drained = if self.dynamic {
            0
        } else {
            ready.back().copied().unwrap_or(0)
        };
        while let (Some(_), Some(second)) = (ready.pop_front(), ready.pop_front()) {
            let done = issue(&self.add, second.max(drained));
            ready.insert(ready.partition_point(|&time| time <= done), done);
        }
        schedule
    }
}
