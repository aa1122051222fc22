//! The sites' lines. Each carries one transfer out and one in at a time, in the order in which they
//! were asked for.

use super::{Site, tick};
use crate::seconds_to_send;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transfer {
    pub from: usize,
    pub to: usize,
    pub megabytes: f64,
    /// The rate of the slower of the two lines.
    pub rate: f64,
    /// The latencies of both lines together.
    pub latency: f64,
    pub start: f64,
    pub arrival: f64,
}

/// When a site's line is next free in each direction.
#[derive(Clone, Copy, Default)]
struct FreeAt {
    sending: f64,
    receiving: f64,
}

#[derive(Clone)]
pub struct Lines(Vec<FreeAt>);

impl Lines {
    pub fn new(sites: usize) -> Self {
        Self(vec![FreeAt::default(); sites])
    }

    /// What a transfer asked for at `time` would be. Within a site there is none.
    pub fn quote(
        &self,
        sites: &[Site],
        [from, to]: [usize; 2],
        megabytes: f64,
        time: f64,
    ) -> Option<Transfer> {
        if from == to {
            return None;
        }
        let rate = sites[from].bandwidth.min(sites[to].bandwidth);
        let latency = sites[from].latency + sites[to].latency;
        // An empty transfer does not wait for the lines.
        let start = if megabytes > 0.0 {
            time.max(self.0[from].sending).max(self.0[to].receiving)
        } else {
            time
        };
        let arrival = tick(start + seconds_to_send(megabytes, rate) + latency);
        Some(Transfer {
            from,
            to,
            megabytes,
            rate,
            latency,
            start,
            arrival,
        })
    }

    /// The lines are free again once the last bit has left.
    pub fn book(&mut self, transfer: &Transfer) {
        if transfer.megabytes > 0.0 {
            let sent = tick(transfer.arrival - transfer.latency);
            self.0[transfer.from].sending = sent;
            self.0[transfer.to].receiving = sent;
        }
    }
}
