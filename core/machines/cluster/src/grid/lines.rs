//! The sites' lines. Each carries one transfer out and one in at a time, in the order in which they were asked for.

use super::{Site, tick};
use crate::cluster::seconds_to_send;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transfer {
    pub from: usize,
    pub to: usize,
    pub megabytes: f64,
    /// Of the slower of the two lines.
    pub rate: f64,
    /// Of both lines.
    pub latency: f64,
    pub start: f64,
    pub arrival: f64,
}

/// When each site's line is free to send, and to receive.
#[derive(Clone)]
pub struct Lines(Vec<[f64; 2]>);

impl Lines {
    pub fn new(sites: usize) -> Self {
        Self(vec![[0.0; 2]; sites])
    }

    /// What a transfer asked for at `time` would be. Within a site there is none.
    pub fn quote(
        &self,
        sites: &[Site],
        [from, to]: [usize; 2],
        megabytes: f64,
        time: f64,
    ) -> Option<Transfer> {
        (from != to).then(|| {
            let rate = sites[from].bandwidth.min(sites[to].bandwidth);
            let latency = sites[from].latency + sites[to].latency;
            let start = if megabytes > 0.0 {
                time.max(self.0[from][0]).max(self.0[to][1])
            } else {
                time
            };
            let arrival = tick(start + seconds_to_send(megabytes, rate) + latency);
            Transfer {
                from,
                to,
                megabytes,
                rate,
                latency,
                start,
                arrival,
            }
        })
    }

    /// The lines are free again once the last bit has left.
    pub fn book(&mut self, transfer: &Transfer) {
        if transfer.megabytes > 0.0 {
            let sent = tick(transfer.arrival - transfer.latency);
            (self.0[transfer.from][0], self.0[transfer.to][1]) = (sent, sent);
        }
    }
}
