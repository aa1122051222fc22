//! Runs the program again with other numbers of ranks, for the charts of speedup.

use super::unit_for;
use lockstep_lab::{FUEL, rerun};
use lockstep_mpi::{MpiMachine, Settings};
use lockstep_parts::Machine;
use lockstep_protocol::{Axis, Body, Chart, Msg, Note, Panel, Series, Tone, Width, msg};

const RANKS: [u32; 11] = [1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128];
/// Fewer than this are always tried, and more if the user's own run has more.
const USUAL_RANKS: u32 = 32;
/// In instructions, for all the reruns: about a second.
const BUDGET: u64 = 150_000_000;

#[derive(Clone, Copy)]
pub struct Sample {
    pub ranks: u32,
    pub time: u64,
    /// The means over the ranks.
    pub compute: u64,
    pub communication: u64,
}

impl Sample {
    pub fn of(end: &MpiMachine) -> Self {
        let ranks = end.world.settings.ranks;
        let (clocks, communication) =
            end.ranks
                .iter()
                .fold((0.0, 0.0), |(clocks, communication), rank| {
                    (
                        clocks + rank.clock as f64,
                        communication + rank.communication as f64,
                    )
                });
        let mean = |sum: f64| (sum / f64::from(ranks)).round() as u64;
        Self {
            ranks,
            time: end.time().max(1),
            compute: mean(clocks - communication),
            communication: mean(communication),
        }
    }
}

#[derive(Default)]
pub struct Survey {
    /// In order of ranks, with the user's own run among them.
    samples: Vec<Sample>,
    tried: usize,
    running: Option<MpiMachine>,
    spent: u64,
    /// Some reruns went wrong, or were too long.
    failed: bool,
    too_long: bool,
}

fn is_sound(end: &MpiMachine) -> bool {
    end.halted() && end.world.reports.fatal.is_none()
}

impl Survey {
    /// Returns the share done, or `None` when there is no more.
    pub fn advance(&mut self, end: &MpiMachine) -> Option<f32> {
        let own = &end.world.settings;
        if self.running.is_none() {
            let ranks = *RANKS
                .get(self.tried)
                .filter(|&&ranks| ranks <= own.ranks.max(USUAL_RANKS) && is_sound(end))?;
            self.tried += 1;
            let left = BUDGET.saturating_sub(self.spent);
            if ranks != own.ranks && left < end.world.spent {
                self.too_long = true;
            } else if ranks != own.ranks {
                // A program may loop for ever on ranks that it was not written for.
                let limit = left
                    .min(own.limit)
                    .min(4 * end.world.spent * u64::from(ranks.div_ceil(own.ranks)) + 10 * FUEL);
                let settings = Settings {
                    ranks,
                    limit,
                    checks: false,
                    ..Settings::clone(own)
                };
                self.running = MpiMachine::new(&end.world.image.program, settings).ok();
            }
        } else if let Some(machine) = &rerun(&mut self.running) {
            let is_long = machine.world.spent >= machine.world.settings.limit;
            // One that gives up at once, because it needs other ranks, is no rerun.
            let (sent, sends) = (
                end.world.network.messages > 0,
                machine.world.network.messages > 0,
            );
            let gave_up = machine.exit_code() != end.exit_code()
                || sent
                    && !sends
                    && (machine.ranks.len() > 1 || 2 * machine.time() < Sample::of(end).compute);
            match () {
                _ if is_long => self.too_long = true,
                _ if gave_up || !is_sound(machine) => self.failed = true,
                _ => self.samples.push(Sample::of(machine)),
            }
            self.spent += machine.world.spent;
        }
        Some(self.tried as f32 / (RANKS.len() + 1) as f32)
    }

    /// The run with the fewest ranks, if that is not the user's own.
    pub fn baseline(&self, own: Sample) -> Option<Sample> {
        self.samples
            .first()
            .copied()
            .filter(|first| first.ranks < own.ranks)
    }

    pub fn charts(&self, end: &MpiMachine) -> Vec<Panel> {
        let (own, mut samples) = (Sample::of(end), self.samples.clone());
        samples.insert(
            samples.partition_point(|sample| sample.ranks < own.ranks),
            own,
        );
        let base = samples[0];
        let mut notes: Vec<Note> = Vec::new();
        notes.extend(
            (base.ranks > 1 && samples.len() > 1)
                .then(|| msg!("mpi.survey.base", ranks = base.ranks).into()),
        );
        notes.extend(self.failed.then(|| msg!("mpi.survey.failed").into()));
        notes.extend(self.too_long.then(|| msg!("mpi.survey.too-long").into()));
        if samples.len() < 2 {
            let panel = is_sound(end)
                .then(|| Panel::of_notes("speedup", msg!("mpi.speedup"), Width::Full, notes));
            return Vec::from_iter(panel);
        }
        let series = |name: Msg, tone, value: &dyn Fn(&Sample) -> f64| {
            let point = |sample: &Sample| (sample.ranks.into(), value(sample));
            let mark = (tone == Tone::Main).then(|| point(&own));
            Series {
                mark,
                ..Series::new(name, tone, samples.iter().map(point).collect())
            }
        };
        let chart = |id, title, y, series| {
            let chart = Chart {
                x: Axis::new(msg!("mpi.field.ranks"), true),
                y,
                series,
                sets: Some("ranks".to_owned()),
            };
            Panel::new(id, title, Width::Half, Body::Chart(chart))
        };
        let speedups = vec![
            series(msg!("mpi.speedup.measured"), Tone::Main, &|sample| {
                base.time as f64 / sample.time as f64
            }),
            series(msg!("mpi.speedup.ideal"), Tone::Reference, &|sample| {
                f64::from(sample.ranks) / f64::from(base.ranks)
            }),
        ];
        let (unit, unit_name) = unit_for(own.time);
        let times = vec![
            series(msg!("mpi.total"), Tone::Main, &|sample| {
                sample.time as f64 / unit
            }),
            series(msg!("mpi.computing"), Tone::Other(0), &|sample| {
                sample.compute as f64 / unit
            }),
            series(msg!("mpi.in-mpi"), Tone::Beside, &|sample| {
                sample.communication as f64 / unit
            }),
        ];
        let speedup = chart(
            "speedup",
            msg!("mpi.speedup"),
            Axis::new(msg!("mpi.speedup.axis"), true),
            speedups,
        );
        let split = chart(
            "split",
            msg!("mpi.split"),
            Axis::new(Msg::within("mpi.axis", unit_name), false),
            times,
        );
        vec![
            Panel { notes, ..speedup },
            Panel {
                notes: vec![msg!("mpi.split.note").into()],
                ..split
            },
        ]
    }
}
