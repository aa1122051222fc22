//! Estimates the work that a nest of loops has left, from how fast its counters have been seen to
//! move.
//!
//! The innermost loop that has finished some rounds gives a cost per round, and so the work that it
//! has left. That completes the present round of the loop around it, which gives a cost per round
//! for that loop in turn, and so on outwards. Time is measured in the run's own work, so the
//! estimate does not depend on the computer.

use lockstep_vm::progress::{Level, Part};

/// One level, for as long as the run has been in it.
pub struct Track {
    pub level: Level,
    /// When it was first seen, and the rounds that were left then.
    pub began: u64,
    pub rounds_then: u64,
    /// The rounds that are left now.
    rounds: u64,
    /// When its present round was first seen.
    since: u64,
}

impl Track {
    /// Whether `level` is this same visit to a loop. A count that has gone up means a later visit.
    fn continues_as(&self, level: &Level, rounds: u64) -> bool {
        self.level.part == level.part && self.level.id == level.id && rounds <= self.rounds
    }

    /// Estimates the work that is left, given what is left of the present round if that is known.
    fn work_left(&self, of_present_round: Option<f64>, now: u64) -> Option<f64> {
        let rounds_done = (self.rounds_then - self.rounds) as f64;
        let rounds_left = self.rounds as f64;
        let on_earlier_rounds = (self.since - self.began) as f64;
        let on_present_round = (now - self.since) as f64;
        if let Some(rest) = of_present_round {
            let through_present = on_earlier_rounds + on_present_round + rest;
            return Some(rest + (rounds_left - 1.0) * through_present / (rounds_done + 1.0));
        }
        // A round that has taken far longer than all before it may never end.
        if rounds_done == 0.0 || on_present_round > 2.0 * on_earlier_rounds {
            return None;
        }
        Some(rounds_left * on_earlier_rounds / rounds_done - on_present_round)
    }
}

#[derive(Clone, Copy)]
pub struct Estimate<'a> {
    /// The outermost loop or launch.
    pub outermost: &'a Level,
    /// The work that it has left.
    pub left: u64,
    pub tracks: &'a [Track],
}

#[derive(Default)]
pub struct Pace {
    /// The levels of the nest, outermost first, as far as they have counts.
    tracks: Vec<Track>,
}

impl Pace {
    pub fn observe(&mut self, nest: &[Level], now: u64) {
        for (depth, &level) in nest.iter().enumerate() {
            // Inside a level with no count, one visit to a loop cannot be told from the next.
            let Some(rounds) = level.rounds else {
                self.tracks.truncate(depth);
                return;
            };
            match self.tracks.get_mut(depth) {
                Some(track) if track.continues_as(&level, rounds) => {
                    if rounds < track.rounds {
                        track.rounds = rounds;
                        track.since = now;
                        self.tracks.truncate(depth + 1);
                    }
                }
                _ => {
                    self.tracks.truncate(depth);
                    self.tracks.push(Track {
                        level,
                        began: now,
                        rounds_then: rounds,
                        rounds,
                        since: now,
                    });
                }
            }
        }
        self.tracks.truncate(nest.len());
    }

    pub fn outermost(&self) -> Option<&Track> {
        self.tracks
            .iter()
            .find(|track| track.level.part != Part::Passage)
    }

    pub fn estimate(&self, now: u64) -> Option<Estimate<'_>> {
        let mut left = None;
        for track in self.tracks.iter().rev() {
            left = track.work_left(left, now);
        }
        let left = left? as u64;
        let outermost = self.outermost()?;
        // A loop that is a small part of the run says nothing about it.
        if left.saturating_add(now - outermost.began) < now / 4 {
            return None;
        }
        Some(Estimate {
            outermost: &outermost.level,
            left,
            tracks: &self.tracks,
        })
    }
}
