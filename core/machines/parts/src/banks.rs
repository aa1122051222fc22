//! Interleaved memory. A step sends one request, and a bank that takes one is busy for a while.
//!
//! ```text
//!                        ┌─▶ bank 0   words 0, n, 2n …
//! requests ── ports ─────┼─▶ bank 1   words 1, n + 1 …
//!                        └─▶ …
//! ```

use crate::Machine;
use std::collections::VecDeque;
use std::rc::Rc;

/// The machine remembers this many requests, for the chart.
const RECENT_REQUESTS: usize = 128;
const FUEL_PER_REQUEST: u64 = 8;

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
    /// The cycles for which a bank is busy after it takes a request.
    pub busy: u32,
    /// The cycles from sending a request until its word comes back.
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
                let address = u64::from(start) + u64::from(element) * u64::from(stride);
                (address % u64::from(self.banks)) as u32
            }
            Pattern::AtOnce(ref banks) => banks[element as usize],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub element: u32,
    pub bank: u32,
    /// The cycle, from 0, in which the request could have gone if its bank had been free.
    pub ready: u64,
    /// The cycle in which it did go.
    pub sent: u64,
}

#[derive(Clone)]
pub struct Banks {
    pub setting: Setting,
    /// The latest requests, with the newest last.
    pub recent: VecDeque<Request>,
    /// How many requests have been sent.
    pub sent: u32,
    /// The cycles that requests have spent waiting for a bank.
    pub stalls: u64,
    /// The cycle in which each bank is next free.
    free_at: Vec<u64>,
    /// The latest cycle in which a request went.
    latest_cycle: u64,
    /// How many requests went in that cycle.
    ports_used: u32,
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
            latest_cycle: 0,
            ports_used: 0,
        }
    }

    /// The cycles that it took to send the requests so far.
    pub fn sending(&self) -> u64 {
        self.latest_cycle + 1
    }

    /// The cycles until the last word has come back.
    pub fn cycles(&self) -> u64 {
        self.sending() + u64::from(self.setting.latency)
    }
}

impl Machine for Banks {
    fn halted(&self) -> bool {
        self.sent == self.setting.count()
    }

    fn step(&mut self) -> u64 {
        let element = self.sent;
        let bank = self.setting.bank_of(element);
        let ready = match self.setting.pattern {
            Pattern::Stride { .. } if self.ports_used == self.setting.ports => {
                self.latest_cycle + 1
            }
            Pattern::Stride { .. } => self.latest_cycle,
            Pattern::AtOnce(_) => 0,
        };
        let sent = ready.max(self.free_at[bank as usize]);
        self.free_at[bank as usize] = sent + u64::from(self.setting.busy);
        if sent > self.latest_cycle {
            self.latest_cycle = sent;
            self.ports_used = 0;
        }
        self.ports_used += 1;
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
        FUEL_PER_REQUEST
    }

    fn progress(&self) -> f32 {
        self.sent as f32 / self.setting.count() as f32
    }

    fn bytes(&self) -> usize {
        size_of::<Request>() * RECENT_REQUESTS + size_of_val(&*self.free_at)
    }
}

/// How many different banks a stride visits before it returns to the first.
pub fn banks_visited(banks: u32, stride: u32) -> u32 {
    banks / gcd(banks.into(), stride.into()) as u32
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The words delivered in a cycle, over a long run.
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

    /// The stride through the banks along a row, a column, the diagonal and the antidiagonal.
    pub fn strides(self) -> [u32; 4] {
        [
            self.column_skew,
            self.row_skew,
            self.row_skew + self.column_skew,
            self.row_skew.abs_diff(self.column_skew),
        ]
    }

    /// Every skew that puts the elements of each row, column and diagonal of a square matrix in
    /// different banks, using the fewest banks for which there is one.
    pub fn conflict_free(size: u32) -> Vec<Self> {
        let mut skews = Vec::new();
        let mut banks = size;
        while skews.is_empty() {
            for column_skew in 0..banks {
                for row_skew in 0..banks {
                    let skew = Self {
                        banks,
                        row_skew,
                        column_skew,
                    };
                    let spreads = |stride| banks_visited(banks, stride) >= size;
                    if skew.strides().into_iter().all(spreads) {
                        skews.push(skew);
                    }
                }
            }
            banks += 1;
        }
        skews
    }
}
