//! An exercise's speed at other lengths, from timing its instructions again.
//!
//! This gives the usual three measures of a vector machine: the rate on an endless vector (R∞), the
//! length that reaches half of that (N½), and the length from which vectors beat scalars (Nᵥ).

use super::workload::Workload;
use lockstep_protocol::{Axis, Body, Chart, Panel, Series, Tone, Width, msg};
use lockstep_vector::VectorMachine;
use lockstep_vector::timing::{Demand, Rules};

/// N½ and Nᵥ are sought up to this length.
const LONGEST_SEARCH: u32 = 1024;
/// No length that is timed takes more strips than this, apart from the doubled one for R∞.
const MOST_STRIPS: u32 = 16;

pub struct Rates<'a> {
    workload: &'a Workload,
    demands: &'a [Demand],
    /// The operations for each element.
    flops: f64,
    /// The cycles that a scalar loop takes for each element.
    scalar_cycles: u32,
    /// R∞, in MFLOPS.
    pub peak: f64,
    /// N½.
    pub half: Option<u32>,
    /// Nᵥ.
    pub break_even: Option<u32>,
}

impl<'a> Rates<'a> {
    /// Returns `None` unless the run was an exercise with some arithmetic in it.
    pub fn new(workload: &'a Workload, end: &'a VectorMachine) -> Option<Self> {
        let demands = &end.demands[..];
        let arithmetic = demands.iter().filter(|demand| demand.unit.is_arithmetic());
        let flops = arithmetic.count() as f64;
        if flops == 0.0 || !end.repeats_demands() {
            return None;
        }
        // With no figure from the user, a scalar loop pays every unit's time for every element.
        let unit_time = |demand: &Demand| workload.rules.times[demand.unit as usize].max(1);
        let unpipelined = demands.iter().map(unit_time).sum();
        let scalar_cycles = workload.scalar_cycles.unwrap_or(unpipelined);
        let mut rates = Self {
            workload,
            demands,
            flops,
            scalar_cycles,
            peak: peak(workload, demands, flops),
            half: None,
            break_even: None,
        };
        let lengths = || 1..=LONGEST_SEARCH.min(longest_timed(&workload.rules));
        rates.half = lengths().find(|&n| rates.at(n) >= rates.peak / 2.0);
        rates.break_even =
            lengths().find(|&n| workload.rules.cycles(demands, n) < u64::from(n * scalar_cycles));
        Some(rates)
    }

    /// The MFLOPS on vectors of this length.
    fn at(&self, elements: u32) -> f64 {
        let cycles = self.workload.rules.cycles(self.demands, elements);
        let flops = self.flops * f64::from(elements);
        self.workload.mflops(flops, cycles as f64)
    }

    pub fn panel(&self) -> Panel {
        let chart = Body::Chart(Chart {
            x: Axis::new(msg!("vector.field.n"), false),
            y: Axis::new(msg!("bsp.figure.mflops"), false),
            series: self.curves(),
            sets: Some("n".to_owned()),
        });
        let mut notes = vec![msg!("vector.peak", peak = self.peak).into()];
        if let Some(half) = self.half {
            notes.push(msg!("vector.half", half).into());
        }
        if let Some(length) = self.break_even {
            notes.push(msg!("vector.break-even", length, cycles = self.scalar_cycles).into());
        }
        Panel {
            notes,
            ..Panel::new("rates", msg!("vector.rates"), Width::Half, chart)
        }
    }

    /// The rate against the length, with level lines for the peak and for a scalar loop.
    fn curves(&self) -> Vec<Series> {
        let n = self.workload.program.elements;
        let longest = self.workload.rules.longest;
        let wanted = (4 * self.half.unwrap_or(64)).max(256);
        let last = wanted
            .min(longest_timed(&self.workload.rules))
            .next_power_of_two();
        let is_worth_drawing = |&length: &u32| {
            let is_on_grid = length % (last / 32).max(1) == 0;
            // The curve drops just after each whole strip.
            let is_at_drop = longest >= 16 && length % longest <= 1;
            length <= 8 || is_on_grid || is_at_drop || length == n
        };
        let lengths: Vec<u32> = (1..=last).filter(is_worth_drawing).collect();
        let curve = |name, tone, rate: &dyn Fn(u32) -> f64| {
            let points = lengths.iter().map(|&length| (length.into(), rate(length)));
            Series::new(name, tone, points.collect())
        };

        let mut ours = curve(msg!("vector.curve.vector"), Tone::Main, &|n| self.at(n));
        if n <= last {
            ours.mark = Some((n.into(), self.at(n)));
        }
        let scalar = self.workload.mflops(self.flops, self.scalar_cycles.into());
        vec![
            ours,
            curve(msg!("vector.curve.peak"), Tone::Reference, &|_| self.peak),
            curve(msg!("vector.curve.scalar"), Tone::Beside, &|_| scalar),
        ]
    }
}

fn longest_timed(rules: &Rules) -> u32 {
    rules.longest.saturating_mul(MOST_STRIPS)
}

/// R∞, from the extra time that a long vector takes when it is doubled. Costs that are paid only
/// once cancel out.
fn peak(workload: &Workload, demands: &[Demand], flops: f64) -> f64 {
    let rules = workload.rules;
    let groups = longest_timed(&rules).min(1 << 20) / rules.lanes;
    let long = groups.max(1) * rules.lanes;
    let extra = rules.cycles(demands, 2 * long) - rules.cycles(demands, long);
    workload.mflops(flops * f64::from(long), extra as f64)
}
