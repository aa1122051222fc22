//! Watches a long run between slices, and words how much is left and what sets its size.

use super::files::{DRIVER_FILE, Files};
use super::pace::{Pace, Track};
use lockstep_cc::Pos;
use lockstep_cc::sizes::{Finder, Size};
use lockstep_protocol::forecast::{Forecast, SourceLink};
use lockstep_protocol::{Edit, Msg, msg};
use lockstep_typed::excerpt;
use lockstep_vm::progress::{Level, Nest, Part, Progress};

/// In instructions, between two looks.
const LONGEST_GAP: u64 = 4_000_000;
/// An inner loop with fewer rounds is not worth naming.
const MANY_ROUNDS: u64 = 64;
/// Every lab takes this as its limit.
const HIGHEST_OFFER: u64 = 1_000_000_000_000;

#[derive(Default)]
pub struct Outlook {
    paces: [Pace; 2],
    latest: Forecast,
    /// The outermost level that `sizes` is for, and the most rounds that a level in it has been seen to have.
    sized: (Pos, u64),
    sizes: Vec<Size>,
}

impl Outlook {
    /// `arguments` is the program's `argv`.
    pub fn forecast(
        &mut self,
        run: &dyn Progress,
        files: &Files,
        arguments: &[String],
    ) -> Forecast {
        let (spent, _) = run.work();
        if spent - self.latest.spent >= (spent / 16).min(LONGEST_GAP) {
            self.latest = self.look(run, files, arguments.len() > 1);
        }
        self.latest.clone()
    }

    fn look(&mut self, run: &dyn Progress, files: &Files, has_arguments: bool) -> Forecast {
        let ((spent, limit), nests) = (run.work(), run.nests());
        let share = |whole: u64| (spent as f32 / whole.max(1) as f32).min(0.999);
        let mut forecast = Forecast {
            spent,
            done: share(limit),
            ..Forecast::default()
        };
        let mut longest: Option<(&[Track], &Level, u64)> = None;
        for (pace, nest) in self.paces.iter_mut().zip(&nests) {
            pace.observe(nest, spent);
            let own = pace
                .left(spent)
                .filter(|(_, left)| longest.is_none_or(|other| other.2 < *left));
            longest = own
                .map(|(outermost, left)| (&pace.tracks[..], &outermost.level, left))
                .or(longest);
        }
        let Some((tracks, outermost, left)) = longest else {
            // The first sight of a counted loop is too soon to say that it cannot be timed.
            let is_new = self.paces[0]
                .outermost()
                .is_some_and(|track| track.began == spent);
            if let Some(level) = unknown(&nests).filter(|level| level.rounds.is_none() || !is_new) {
                forecast
                    .sentences
                    .push(msg!("forecast.unknown", part = part(level, files)));
                forecast.links.extend(link(level.pos, files));
            }
            return forecast;
        };
        let needs = if outermost.may_end_early {
            msg!("forecast.at-most")
        } else {
            msg!("forecast.needs")
        };
        forecast
            .sentences
            .push(needs.with("part", part(outermost, files)));
        let total = spent.saturating_add(left);
        (forecast.done, forecast.left, forecast.passes_limit) =
            (share(total.min(limit)), Some(left), total > limit);
        if forecast.passes_limit {
            forecast.sentences.push(msg!("forecast.limit", limit));
            let enough = 10_u64.saturating_pow(total.saturating_mul(2).ilog10() + 1);
            forecast.raise = (enough <= HIGHEST_OFFER).then(|| Edit::set("limit", enough));
        }
        let mut widest = (outermost, MANY_ROUNDS);
        for track in tracks
            .iter()
            .filter(|track| track.level.part != Part::Passage)
            .skip(1)
        {
            widest = if track.rounds_then > widest.1 {
                (&track.level, track.rounds_then)
            } else {
                widest
            };
        }
        if outermost.pos != self.sized.0 || widest.1 / 2 > self.sized.1 {
            self.sized = (outermost.pos, widest.1);
            self.sizes = sizes([outermost, widest.0], tracks, files, has_arguments);
        }
        for Size { text, pos } in &self.sizes {
            let sentence = if forecast.links.is_empty() {
                msg!("forecast.size")
            } else {
                msg!("forecast.size-too")
            };
            forecast.sentences.push(
                sentence
                    .with("size", excerpt(text))
                    .with("line", files.line(*pos)),
            );
            forecast.links.extend(link(*pos, files));
        }
        if forecast.links.is_empty() {
            forecast.links.extend(link(outermost.pos, files));
        }
        forecast
    }
}

/// The loop or recursion that has no count, or else the outermost that has.
fn unknown(nests: &[Nest; 2]) -> Option<&Level> {
    let mut found = None;
    for level in nests
        .iter()
        .flatten()
        .filter(|level| level.part != Part::Passage && !level.pos.in_library())
    {
        if level.rounds.is_none() {
            return Some(level);
        }
        found = found.or(Some(level));
    }
    found
}

fn sizes(levels: [&Level; 2], tracks: &[Track], files: &Files, has_arguments: bool) -> Vec<Size> {
    let callers: Vec<Pos> = tracks.iter().map(|track| track.level.pos).collect();
    let (finder, mut sizes) = (Finder::new(&files.0, &callers, has_arguments), Vec::new());
    for level in levels {
        let size = if level.part == Part::Launch {
            finder.of_launch(level.pos)
        } else {
            finder.of_loop(level.pos)
        };
        sizes.extend(size.filter(|size| is_shown(size.pos, files) && !sizes.contains(size)));
    }
    sizes
}

fn part(level: &Level, files: &Files) -> Msg {
    let name = ["loop", "launch", "recursion"][level.part as usize];
    Msg::within("forecast.part", name).with("line", files.line(level.pos))
}

fn is_shown(pos: Pos, files: &Files) -> bool {
    !pos.in_library() && files.other_file(pos) != Some(DRIVER_FILE)
}

fn link(pos: Pos, files: &Files) -> Option<SourceLink> {
    is_shown(pos, files).then(|| SourceLink {
        label: msg!("forecast.go", line = files.line(pos)),
        file: files.other_file(pos).map(str::to_owned),
        line: pos.line,
    })
}
