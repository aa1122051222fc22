//! One axis type for both linear and logarithmic charts, so that plotters is compiled once, not four times.

use lockstep_protocol::{Axis, number};
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    log: bool,
    percent: bool,
    /// The least distance between the ticks of a linear axis.
    finest: f64,
}

impl Scale {
    /// `headroom` keeps the highest value off the edge.
    pub fn covering(axis: &Axis, values: &[f64], headroom: bool) -> Self {
        let (least, most) = values
            .iter()
            .fold((f64::MAX, 0.0), |(least, most): (f64, f64), &value| {
                (least.min(value), most.max(value))
            });
        let spare = if headroom { 1.08 } else { 1.0 };
        let (low, high) = match axis {
            Axis { percent: true, .. } => (0.0, 1.0),
            Axis { log: true, .. } => (
                low_end(least, headroom),
                most.max(2.0 * least) * spare * spare,
            ),
            _ => (0.0, most.max(1.0) * spare),
        };
        let finest = if most <= 2.0 && values.iter().any(|value| value.fract() != 0.0) {
            0.25
        } else {
            1.0
        };
        Self {
            low,
            high,
            log: axis.log,
            percent: axis.percent,
            finest,
        }
    }

    /// From 0 at the low end to 1 at the high end.
    pub fn share(&self, value: f64) -> f64 {
        let along = |value: f64| {
            if self.log {
                (value / self.low).log10()
            } else {
                value - self.low
            }
        };
        along(value) / along(self.high)
    }

    pub fn low(&self) -> f64 {
        self.low
    }

    pub fn label(&self, value: f64) -> String {
        if self.percent {
            number::percent(value)
        } else {
            number::readable(value)
        }
    }

    pub fn ticks(&self, most: usize) -> Vec<f64> {
        if self.percent {
            return vec![0.0, 0.25, 0.5, 0.75, 1.0];
        }
        // Sizes in this field are powers of two, and so are the ticks.
        let ticks = |stride: f64| -> Vec<f64> {
            let next = |tick: &f64| {
                Some(if self.log {
                    tick * stride
                } else {
                    tick + stride
                })
            };
            let mut first = if self.log { 1.0 } else { 0.0 };
            while self.log && self.low > 0.0 && first > self.low {
                first /= stride;
            }
            let all = std::iter::successors(Some(first), next);
            all.skip_while(|&tick| tick < self.low)
                .take_while(|&tick| tick <= self.high)
                .take(most + 1)
                .collect()
        };
        let strides =
            std::iter::successors(Some(if self.log { 2.0 } else { self.finest }), |stride| {
                Some(stride * 2.0)
            });
        strides
            .map(ticks)
            .find(|ticks| ticks.len() <= most)
            .unwrap_or_default()
    }
}

/// Of a log axis. With headroom it starts at 1, or clear of a value below that.
fn low_end(least: f64, headroom: bool) -> f64 {
    match headroom {
        false => least,
        true if least < 1.0 => least / 1.5,
        true => 1.0,
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (self.share(*value) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            Vec::new()
        } else {
            self.ticks(hint.max_num_points())
        }
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        self.label(*value)
    }
}
