//! An exercise's speed at other lengths, from timing its instructions again.

use super::job::Job;
use lockstep_protocol::{Axis, Body, Chart, Panel, Series, Tone, Width, msg};
use lockstep_vector::VectorMachine;
use lockstep_vector::timing::Demand;

const LONGEST_SEARCH: u32 = 1024;

pub struct Rates<'a> {
    job: &'a Job,
    demands: &'a [Demand],
    /// For each element.
    flops: f64,
    pub scalar_cycles: u32,
    pub peak: f64,
    pub half: Option<u32>,
    pub break_even: Option<u32>,
}

impl<'a> Rates<'a> {
    /// `None` unless the run was an exercise with some arithmetic in it.
    pub fn new(job: &'a Job, end: &'a VectorMachine) -> Option<Self> {
        let demands = &end.demands[..];
        let flops = demands
            .iter()
            .filter(|demand| demand.unit.is_arithmetic())
            .count() as f64;
        if flops == 0.0 || !end.repeats_demands() {
            return None;
        }
        // With no figure from the user, a scalar loop pays every unit's time for every element.
        let unpipelined = || {
            demands
                .iter()
                .map(|demand| job.rules.times[demand.unit as usize].max(1))
                .sum()
        };
        let scalar_cycles = job.scalar_cycles.unwrap_or_else(unpipelined);
        let long =
            job.rules.longest.saturating_mul(16).min(1 << 20) / job.rules.lanes * job.rules.lanes;
        let long = long.max(job.rules.lanes);
        let extra = job.rules.cycles(demands, 2 * long) - job.rules.cycles(demands, long);
        let mut rates = Self {
            job,
            demands,
            flops,
            scalar_cycles,
            peak: job.mflops(flops * f64::from(long), extra as f64),
            half: None,
            break_even: None,
        };
        let lengths = || 1..=LONGEST_SEARCH.min(job.rules.longest.saturating_mul(16));
        rates.half = lengths().find(|&n| rates.at(n) >= rates.peak / 2.0);
        rates.break_even =
            lengths().find(|&n| job.rules.cycles(demands, n) < u64::from(n * scalar_cycles));
        Some(rates)
    }

    fn at(&self, elements: u32) -> f64 {
        self.job.mflops(
            self.flops * f64::from(elements),
            self.job.rules.cycles(self.demands, elements) as f64,
        )
    }

    pub fn panel(&self) -> Panel {
        let (n, longest) = (self.job.program.elements, self.job.rules.longest);
        let last = (4 * self.half.unwrap_or(64))
            .max(256)
            .min(longest.saturating_mul(16))
            .next_power_of_two();
        // The curve drops just after each whole strip.
        let worth_drawing = |&length: &u32| {
            length <= 8
                || length % (last / 32).max(1) == 0
                || (longest >= 16 && length % longest <= 1)
                || length == n
        };
        let points: Vec<(f64, f64)> = (1..=last)
            .filter(worth_drawing)
            .map(|length| (length.into(), self.at(length)))
            .collect();
        let level = |name, tone, rate: f64| {
            Series::new(
                name,
                tone,
                points.iter().map(|point| (point.0, rate)).collect(),
            )
        };
        let others = [
            level(msg!("vector.curve.peak"), Tone::Reference, self.peak),
            level(
                msg!("vector.curve.scalar"),
                Tone::Beside,
                self.job.mflops(self.flops, self.scalar_cycles.into()),
            ),
        ];
        let ours = Series {
            mark: (n <= last).then(|| (n.into(), self.at(n))),
            ..Series::new(msg!("vector.curve.vector"), Tone::Main, points)
        };
        let chart = Chart {
            x: Axis::new(msg!("vector.field.n"), false),
            y: Axis::new(msg!("bsp.figure.mflops"), false),
            series: [ours].into_iter().chain(others).collect(),
            sets: Some("n".to_owned()),
        };
        let mut notes = vec![msg!("vector.peak", peak = self.peak).into()];
        notes.extend(self.half.map(|half| msg!("vector.half", half).into()));
        notes.extend(
            self.break_even.map(|length| {
                msg!("vector.break-even", length, cycles = self.scalar_cycles).into()
            }),
        );
        Panel {
            notes,
            ..Panel::new(
                "rates",
                msg!("vector.rates"),
                Width::Half,
                Body::Chart(chart),
            )
        }
    }
}
