//! Watches a long run between slices, and says how much is left and what sets its size.

use super::files::Files;
use super::pace::{Estimate, Pace};
use lockstep_cc::Pos;
use lockstep_cc::sizes::{Finder, Size};
use lockstep_protocol::forecast::{Forecast, SourceLink};
use lockstep_protocol::{Edit, Msg, msg};
use lockstep_typed::excerpt;
use lockstep_vm::progress::{Budget, Level, Nest, Part, Progress};

/// The most instructions that may pass between two looks at the run.
const LONGEST_GAP: u64 = 4_000_000;
/// An inner loop with no more rounds than this is not worth naming.
const MANY_ROUNDS: u64 = 64;
/// The highest limit that is offered, which every lab accepts.
const HIGHEST_OFFER: u64 = 1_000_000_000_000;

#[derive(Default)]
pub struct Outlook {
    /// One for each of the run's nests.
    paces: [Pace; 2],
    latest: Forecast,
    sizes: Sizes,
}

/// The constants that set the length of the run. Finding them is slow, so they are kept.
#[derive(Default)]
struct Sizes {
    /// The outermost level when they were found, and the most rounds that a level in it had.
    outermost: Pos,
    most_rounds: u64,
    found: Vec<Size>,
}

impl Outlook {
    /// `arguments` is the program's `argv`.
    pub fn forecast(
        &mut self,
        run: &dyn Progress,
        files: &Files,
        arguments: &[String],
    ) -> Forecast {
        let spent = run.work().spent;
        if spent - self.latest.spent >= (spent / 16).min(LONGEST_GAP) {
            self.latest = self.look(run, files, arguments.len() > 1);
        }
        self.latest.clone()
    }

    fn look(&mut self, run: &dyn Progress, files: &Files, has_arguments: bool) -> Forecast {
        let Budget { spent, limit } = run.work();
        let nests = run.nests();
        let mut longest: Option<Estimate> = None;
        for (pace, nest) in self.paces.iter_mut().zip(&nests) {
            pace.observe(nest, spent);
            if let Some(estimate) = pace.estimate(spent)
                && longest.is_none_or(|other| other.left < estimate.left)
            {
                longest = Some(estimate);
            }
        }
        let Some(estimate) = longest else {
            return self.without_estimate(&nests, spent, limit, files);
        };
        let mut forecast = with_estimate(estimate, spent, limit, files);
        self.sizes.update(estimate, files, has_arguments);
        self.sizes.explain(&mut forecast, files);
        if forecast.links.is_empty() {
            forecast.links.extend(link(estimate.outermost.pos, files));
        }
        forecast
    }

    fn without_estimate(
        &self,
        nests: &[Nest; 2],
        spent: u64,
        limit: u64,
        files: &Files,
    ) -> Forecast {
        let mut forecast = Forecast {
            spent,
            done: share(spent, limit),
            ..Forecast::default()
        };
        // The first sight of a counted loop is too soon to say that it cannot be timed.
        let outermost = self.paces[0].outermost();
        let is_first_sight = outermost.is_some_and(|track| track.began == spent);
        if let Some(level) = hardest_to_time(nests)
            && (level.rounds.is_none() || !is_first_sight)
        {
            let part = part(level, files);
            forecast.sentences.push(msg!("forecast.unknown", part));
            forecast.links.extend(link(level.pos, files));
        }
        forecast
    }
}

fn with_estimate(estimate: Estimate, spent: u64, limit: u64, files: &Files) -> Forecast {
    let total = spent.saturating_add(estimate.left);
    let needs = if estimate.outermost.may_end_early {
        msg!("forecast.at-most")
    } else {
        msg!("forecast.needs")
    };
    let mut forecast = Forecast {
        spent,
        done: share(spent, total.min(limit)),
        left: Some(estimate.left),
        passes_limit: total > limit,
        sentences: vec![needs.with("part", part(estimate.outermost, files))],
        ..Forecast::default()
    };
    if forecast.passes_limit {
        forecast.sentences.push(msg!("forecast.limit", limit));
        // The offer is the next power of ten above twice the estimate.
        let enough = 10_u64.saturating_pow(total.saturating_mul(2).ilog10() + 1);
        if enough <= HIGHEST_OFFER {
            forecast.raise = Some(Edit::set("limit", enough));
        }
    }
    forecast
}

/// A run that is still going is never shown as complete.
fn share(spent: u64, whole: u64) -> f32 {
    (spent as f32 / whole.max(1) as f32).min(0.999)
}

impl Sizes {
    /// Looks for the sizes of the outermost level and of the longest one inside it, unless little
    /// has changed.
    fn update(&mut self, estimate: Estimate, files: &Files, has_arguments: bool) {
        let Estimate {
            outermost, tracks, ..
        } = estimate;
        let mut longest = outermost;
        let mut most_rounds = MANY_ROUNDS;
        let counted = tracks.iter().filter(|own| own.level.part != Part::Passage);
        for track in counted.skip(1) {
            if track.rounds_then > most_rounds {
                longest = &track.level;
                most_rounds = track.rounds_then;
            }
        }
        if outermost.pos == self.outermost && most_rounds / 2 <= self.most_rounds {
            return;
        }

        let callers: Vec<Pos> = tracks.iter().map(|track| track.level.pos).collect();
        let texts: Vec<&str> = files.all.iter().map(|file| file.text.as_str()).collect();
        let finder = Finder::new(&texts, &callers, has_arguments);
        let mut found = Vec::new();
        for level in [outermost, longest] {
            let size = match level.part {
                Part::Launch => finder.of_launch(level.pos),
                _ => finder.of_loop(level.pos),
            };
            if let Some(size) = size
                && files.is_in_editor(size.pos)
                && !found.contains(&size)
            {
                found.push(size);
            }
        }
        *self = Self {
            outermost: outermost.pos,
            most_rounds,
            found,
        };
    }

    fn explain(&self, forecast: &mut Forecast, files: &Files) {
        for Size { text, pos } in &self.found {
            let sentence = if forecast.links.is_empty() {
                msg!("forecast.size")
            } else {
                msg!("forecast.size-too")
            };
            let sentence = sentence
                .with("size", excerpt(text))
                .with("line", files.line(*pos));
            forecast.sentences.push(sentence);
            forecast.links.extend(link(*pos, files));
        }
    }
}

/// Returns the user's first loop or recursion that has no count, or else the outermost that has
/// one.
fn hardest_to_time(nests: &[Nest; 2]) -> Option<&Level> {
    let is_users = |level: &&Level| level.part != Part::Passage && !level.pos.in_library();
    let mut levels = nests.iter().flatten().filter(is_users);
    let outermost = levels.clone().next();
    levels.find(|level| level.rounds.is_none()).or(outermost)
}

fn part(level: &Level, files: &Files) -> Msg {
    let name = match level.part {
        Part::Loop | Part::Passage => "loop",
        Part::Launch => "launch",
        Part::Recursion => "recursion",
    };
    Msg::within("forecast.part", name).with("line", files.line(level.pos))
}

fn link(pos: Pos, files: &Files) -> Option<SourceLink> {
    if !files.is_in_editor(pos) {
        return None;
    }
    Some(SourceLink {
        label: msg!("forecast.go", line = files.line(pos)),
        file: files.other_file(pos).map(str::to_owned),
        line: pos.line,
    })
}
