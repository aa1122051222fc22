//! The work that a nest of loops has left, from how fast its counters have been seen to move.

use lockstep_vm::progress::{Level, Part};

/// One level, for as long as the run has been in it. Times are counts of the run's work.
pub struct Track {
    pub level: Level,
    /// When it was first seen, and the rounds that were left then.
    pub began: u64,
    pub rounds_then: u64,
    rounds: u64,
    /// When its present round was first seen.
    since: u64,
}

#[derive(Default)]
pub struct Pace {
    /// Outermost first, as far as they have counts.
    pub tracks: Vec<Track>,
}

impl Pace {
    pub fn observe(&mut self, nest: &[Level], now: u64) {
        let mut depth = 0;
        // Inside a level with no count, one visit to a loop cannot be told from the next.
        while let Some(
            &level @ Level {
                rounds: Some(rounds),
                ..
            },
        ) = nest.get(depth)
        {
            match self.tracks.get_mut(depth) {
                Some(track)
                    if (track.level.part, track.level.id) == (level.part, level.id)
                        && rounds <= track.rounds =>
                {
                    if rounds < track.rounds {
                        (track.rounds, track.since) = (rounds, now);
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
            depth += 1;
        }
        self.tracks.truncate(depth);
    }

    pub fn outermost(&self) -> Option<&Track> {
        self.tracks
            .iter()
            .find(|track| track.level.part != Part::Passage)
    }

    /// The outermost loop or launch, and the work that it has left.
    pub fn left(&self, now: u64) -> Option<(&Track, u64)> {
        let mut left: Option<f64> = None;
        for track in self.tracks.iter().rev() {
            let (done, rounds) = (
                (track.rounds_then - track.rounds) as f64,
                track.rounds as f64,
            );
            let (earlier, present) = (
                (track.since - track.began) as f64,
                (now - track.since) as f64,
            );
            left = match left {
                Some(inner) => {
                    Some(inner + (rounds - 1.0) * (earlier + present + inner) / (done + 1.0))
                }
                // A round that has taken far longer than all before it may never end.
                None => (done > 0.0 && present <= 2.0 * earlier)
                    .then(|| rounds * earlier / done - present),
            };
        }
        let (outermost, left) = (self.outermost()?, left? as u64);
        // A loop that is a small part of the run says nothing about it.
        (left.saturating_add(now - outermost.began) >= now / 4).then_some((outermost, left))
    }
}
