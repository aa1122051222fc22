//! Runs the program again with other numbers of ranks, for the charts of speedup.

use super::config::RANKS;
use super::wording::{in_unit, unit_for};
use lockstep_lab::{FUEL, rerun};
use lockstep_mpi::{MpiMachine, Settings};
use lockstep_parts::Machine;
use lockstep_protocol::{Axis, Body, Chart, Msg, Note, Panel, Series, Tone, Width, msg};

const RANK_COUNTS: [u32; 11] = [1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128];
/// Counts up to this are always tried, and larger ones if the user's own run has as many.
const USUAL_MOST_RANKS: u32 = 32;
/// The fuel for all the reruns together, which takes about a second.
const BUDGET: u64 = 150_000_000;

/// The times of one run.
#[derive(Clone, Copy)]
pub struct Sample {
    pub ranks: u32,
    /// The time of the last rank to end, which is at least 1.
    pub time: u64,
    pub mean_compute: u64,
    pub mean_communication: u64,
}

impl Sample {
    pub fn of(end: &MpiMachine) -> Self {
        let ranks = end.world.settings.ranks;
        let mut total = 0.0;
        let mut communication = 0.0;
        for rank in &end.ranks {
            total += rank.clock as f64;
            communication += rank.communication_time as f64;
        }
        let mean = |sum: f64| (sum / f64::from(ranks)).round() as u64;
        Self {
            ranks,
            time: end.time().max(1),
            mean_compute: mean(total - communication),
            mean_communication: mean(communication),
        }
    }

    pub fn speedup_over(&self, base: &Self) -> f64 {
        base.time as f64 / self.time as f64
    }
}

#[derive(Default)]
pub struct Survey {
    /// The reruns that went well, in order of their ranks. The user's own run is not among them.
    samples: Vec<Sample>,
    /// How many of [`RANK_COUNTS`] have been taken up.
    tried: usize,
    running: Option<MpiMachine>,
    fuel_spent: u64,
    has_failures: bool,
    has_overlong: bool,
}

impl Survey {
    /// Does a little more. Returns the share done, or `None` when there is no more.
    pub fn advance(&mut self, end: &MpiMachine) -> Option<f32> {
        if self.running.is_none() {
            let ranks = *RANK_COUNTS.get(self.tried)?;
            if ranks > end.world.settings.ranks.max(USUAL_MOST_RANKS) || !ended_well(end) {
                return None;
            }
            self.tried += 1;
            self.begin_rerun(ranks, end);
        } else if let Some(finished) = rerun(&mut self.running) {
            self.record(&finished, end);
        }
        Some(self.tried as f32 / (RANK_COUNTS.len() + 1) as f32)
    }

    fn begin_rerun(&mut self, ranks: u32, end: &MpiMachine) {
        let own = &*end.world.settings;
        if ranks == own.ranks {
            return;
        }
        let fuel_left = BUDGET.saturating_sub(self.fuel_spent);
        if fuel_left < end.world.fuel {
            self.has_overlong = true;
            return;
        }
        // A program may loop for ever on a number of ranks that it was not written for.
        let growth = u64::from(ranks.div_ceil(own.ranks));
        let generous = 4 * end.world.fuel * growth + 10 * FUEL;
        let settings = Settings {
            ranks,
            limit: generous.min(fuel_left).min(own.limit),
            checks: false,
            ..own.clone()
        };
        self.running = MpiMachine::new(&end.world.image.program, settings).ok();
    }

    fn record(&mut self, rerun: &MpiMachine, own: &MpiMachine) {
        self.fuel_spent += rerun.world.fuel;
        if rerun.world.fuel >= rerun.world.settings.limit {
            self.has_overlong = true;
        } else if gave_up(rerun, own) || !ended_well(rerun) {
            self.has_failures = true;
        } else {
            self.samples.push(Sample::of(rerun));
        }
    }

    /// The rerun with the fewest ranks, if that is fewer than the user's own run has.
    pub fn baseline(&self, own: &Sample) -> Option<&Sample> {
        self.samples.first().filter(|first| first.ranks < own.ranks)
    }

    pub fn panels(&self, end: &MpiMachine) -> Vec<Panel> {
        let own = Sample::of(end);
        let mut samples = self.samples.clone();
        let place = samples.partition_point(|sample| sample.ranks < own.ranks);
        samples.insert(place, own);
        let notes = self.notes(&samples);

        if samples.len() > 1 {
            let charts = Charts { samples, own };
            return vec![charts.speedup(notes), charts.times()];
        }
        if !ended_well(end) {
            return Vec::new();
        }
        let title = msg!("mpi.speedup");
        vec![Panel::of_notes("speedup", title, Width::Full, notes)]
    }

    /// Says which points are missing from the chart, and why.
    fn notes(&self, samples: &[Sample]) -> Vec<Note> {
        let mut notes = Vec::new();
        let fewest = samples[0].ranks;
        if fewest > 1 && samples.len() > 1 {
            notes.push(msg!("mpi.survey.base", ranks = fewest).into());
        }
        if self.has_failures {
            notes.push(msg!("mpi.survey.failed").into());
        }
        if self.has_overlong {
            notes.push(msg!("mpi.survey.too-long").into());
        }
        notes
    }
}

fn ended_well(end: &MpiMachine) -> bool {
    end.halted() && end.world.reports.fatal.is_none()
}

/// Whether a rerun seems to have stopped at once, because the program needs other ranks.
fn gave_up(rerun: &MpiMachine, own: &MpiMachine) -> bool {
    if rerun.exit_code() != own.exit_code() {
        return true;
    }
    if own.world.network.messages_sent == 0 || rerun.world.network.messages_sent > 0 {
        return false;
    }
    // One rank has nobody to send to, so it is judged by how much it computed.
    rerun.ranks.len() > 1 || 2 * rerun.time() < Sample::of(own).mean_compute
}

struct Charts {
    /// All the runs, in order of their ranks.
    samples: Vec<Sample>,
    own: Sample,
}

impl Charts {
    fn speedup(&self, notes: Vec<Note>) -> Panel {
        let base = &self.samples[0];
        let measured = |sample: &Sample| sample.speedup_over(base);
        let ideal = |sample: &Sample| f64::from(sample.ranks) / f64::from(base.ranks);
        let series = vec![
            self.series(msg!("mpi.speedup.measured"), Tone::Main, &measured),
            self.series(msg!("mpi.speedup.ideal"), Tone::Reference, &ideal),
        ];
        let body = against_ranks(Axis::new(msg!("mpi.speedup.axis"), true), series);
        let mut panel = Panel::new("speedup", msg!("mpi.speedup"), Width::Half, body);
        panel.notes = notes;
        panel
    }

    fn times(&self) -> Panel {
        let unit = unit_for(self.own.time);
        let total = |sample: &Sample| in_unit(sample.time, &unit);
        let computing = |sample: &Sample| in_unit(sample.mean_compute, &unit);
        let in_mpi = |sample: &Sample| in_unit(sample.mean_communication, &unit);
        let series = vec![
            self.series(msg!("mpi.total"), Tone::Main, &total),
            self.series(msg!("mpi.computing"), Tone::Other(0), &computing),
            self.series(msg!("mpi.in-mpi"), Tone::Beside, &in_mpi),
        ];
        let body = against_ranks(Axis::new(Msg::within("mpi.axis", unit.name), false), series);
        let mut panel = Panel::new("split", msg!("mpi.split"), Width::Half, body);
        panel.notes.push(msg!("mpi.split.note").into());
        panel
    }

    /// The main series has the user's own run marked on it.
    fn series(&self, name: Msg, tone: Tone, value: &dyn Fn(&Sample) -> f64) -> Series {
        let point = |sample: &Sample| (sample.ranks.into(), value(sample));
        let mut series = Series::new(name, tone, self.samples.iter().map(point).collect());
        if tone == Tone::Main {
            series.mark = Some(point(&self.own));
        }
        series
    }
}

fn against_ranks(y: Axis, series: Vec<Series>) -> Body {
    Body::Chart(Chart {
        x: Axis::new(msg!("mpi.field.ranks"), true),
        y,
        series,
        sets: Some(RANKS.to_owned()),
    })
}
