//! One axis type for both linear and logarithmic charts, so that plotters is compiled once, not
//! four times.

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

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Across,
    /// An upright axis keeps its highest value off the edge.
    Up,
}

impl Scale {
    pub fn covering(axis: &Axis, values: &[f64], direction: Direction) -> Self {
        let mut least = f64::MAX;
        let mut most = 0.0;
        for &value in values {
            least = value.min(least);
            most = value.max(most);
        }
        let headroom = if direction == Direction::Up {
            1.08
        } else {
            1.0
        };
        let (low, high) = if axis.percent {
            (0.0, 1.0)
        } else if axis.log {
            (
                log_start(least, direction),
                most.max(2.0 * least) * headroom * headroom,
            )
        } else {
            (0.0, most.max(1.0) * headroom)
        };
        let has_fractions = values.iter().any(|value| value.fract() != 0.0);
        let finest = if most <= 2.0 && has_fractions {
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

    /// Returns where a value lies, from 0 at the low end to 1 at the high end.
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
        let mut stride = if self.log { 2.0 } else { self.finest };
        loop {
            let ticks = self.first_ticks(stride, most + 1);
            if ticks.len() <= most {
                return ticks;
            }
            stride *= 2.0;
        }
    }

    /// Up to `count` ticks. On a log axis the stride is a factor, and otherwise a distance.
    fn first_ticks(&self, stride: f64, count: usize) -> Vec<f64> {
        let mut tick = if self.log { 1.0 } else { 0.0 };
        while self.log && self.low > 0.0 && tick > self.low {
            tick /= stride;
        }
        let mut ticks = Vec::new();
        while tick <= self.high && ticks.len() < count {
            if tick >= self.low {
                ticks.push(tick);
            }
            tick = if self.log {
                tick * stride
            } else {
                tick + stride
            };
        }
        ticks
    }
}

/// An upright log axis starts at 1, or clear of a value below that.
fn log_start(least: f64, direction: Direction) -> f64 {
    match direction {
        Direction::Across => least,
        Direction::Up if least < 1.0 => least / 1.5,
        Direction::Up => 1.0,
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
