//! Interleaved memory. A step sends one request; a bank that has taken one is busy for a while.

use crate::Machine;
use std::collections::VecDeque;
use std::rc::Rc;

const RECENT_REQUESTS: usize = 128;

#[derive(Clone, Debug)]
pub enum Pattern {
    /// Word addresses, in order: a request that waits holds up those behind it.
    Stride { start: u32, stride: u32, count: u32 },
    /// The banks of one parallel access. Each request waits only for its own bank.
    AtOnce(Rc<[u32]>),
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub banks: u32,
    pub busy: u32,
    pub latency: u32,
    /// Requests that can be sent in one cycle.
    pub ports: u32,
    pub pattern: Pattern,
}

impl Setting {
    pub fn count(&self) -> u32 {
        match &self.pattern {
            Pattern::Stride { count, .. } => *count,
            Pattern::AtOnce(banks) => banks.len() as u32,
        }
    }

    pub fn bank_of(&self, element: u32) -> u32 {
        match self.pattern {
            Pattern::Stride { start, stride, .. } => {
                ((u64::from(start) + u64::from(element) * u64::from(stride))
                    % u64::from(self.banks)) as u32
            }
            Pattern::AtOnce(ref banks) => banks[element as usize],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub element: u32,
    pub bank: u32,
    /// Cycles, from 0: when it could have gone if its bank were free, and when it went.
    pub ready: u64,
    pub sent: u64,
}

#[derive(Clone)]
pub struct Banks {
    pub setting: Setting,
    /// The newest is last.
    pub recent: VecDeque<Request>,
    pub sent: u32,
    pub stalls: u64,
    free_at: Vec<u64>,
    /// The latest cycle in which a request went, and how many went in it.
    latest: (u64, u32),
}

impl Banks {
    pub fn new(setting: Setting) -> Self {
        let free_at = vec![0; setting.banks as usize];
        Self {
            setting,
            recent: VecDeque::new(),
            sent: 0,
            stalls: 0,
            free_at,
            latest: (0, 0),
        }
    }

    /// The cycles that it took to send the requests so far.
    pub fn sending(&self) -> u64 {
        self.latest.0 + 1
    }

    /// Until the last word has come back.
    pub fn cycles(&self) -> u64 {
        self.sending() + u64::from(self.setting.latency)
    }
}

impl Machine for Banks {
    fn halted(&self) -> bool {
        self.sent == self.setting.count()
    }

    fn step(&mut self) -> u64 {
        let (element, bank) = (self.sent, self.setting.bank_of(self.sent));
        let (cycle, used) = self.latest;
        let ready = match self.setting.pattern {
            Pattern::Stride { .. } => cycle + u64::from(used == self.setting.ports),
            Pattern::AtOnce(_) => 0,
        };
        let sent = ready.max(self.free_at[bank as usize]);
        self.free_at[bank as usize] = sent + u64::from(self.setting.busy);
        self.latest = if sent > cycle {
            (sent, 1)
        } else {
            (cycle, used + 1)
        };
        self.stalls += sent - ready;
        self.sent += 1;
        if self.recent.len() == RECENT_REQUESTS {
            self.recent.pop_front();
        }
        self.recent.push_back(Request {
            element,
            bank,
            ready,
            sent,
        });
        8
    }

    fn progress(&self) -> f32 {
        self.sent as f32 / self.setting.count() as f32
    }

    fn bytes(&self) -> usize {
        size_of::<Request>() * RECENT_REQUESTS + size_of_val(&*self.free_at)
    }
}

/// The different banks that a stride visits before it returns to the first.
pub fn banks_visited(banks: u32, stride: u32) -> u32 {
    banks / gcd(banks.into(), stride.into()) as u32
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Words a cycle, over a long run.
pub fn bandwidth(banks: u32, busy: u32, ports: u32, stride: u32) -> f64 {
    (f64::from(banks_visited(banks, stride)) / f64::from(busy)).min(ports.into())
}

/// Element (i, j) of a matrix is in bank (row_skew × i + column_skew × j) mod banks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skew {
    pub banks: u32,
    pub row_skew: u32,
    pub column_skew: u32,
}

impl Skew {
    pub fn bank(self, (row, column): (u32, u32)) -> u32 {
        (self.row_skew * row + self.column_skew * column) % self.banks
    }

    /// With the fewest banks, every skew that spreads each row, column and diagonal of a square matrix.
    pub fn conflict_free(size: u32) -> Vec<Self> {
        let spreading = |banks: u32| {
            let pairs = (0..banks * banks).map(|pair| Self {
                banks,
                row_skew: pair % banks,
                column_skew: pair / banks,
            });
            let strides = |skew: &Self| {
                [
                    skew.row_skew,
                    skew.column_skew,
                    skew.row_skew + skew.column_skew,
                    skew.row_skew.abs_diff(skew.column_skew),
                ]
            };
            pairs
                .filter(|skew| {
                    strides(skew)
                        .iter()
                        .all(|&stride| banks_visited(banks, stride) >= size)
                })
                .collect::<Vec<_>>()
        };
        (size..)
            .map(spreading)
            .find(|skews| !skews.is_empty())
            .unwrap_or_default()
    }
}
