//! The frame of every picture of lanes against time.

use super::canvas::{Canvas, Path, Point, Rect, text_width};
use lockstep_protocol::{Mark, number};

pub struct TimePlot {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub window: (f64, f64),
    tick_width: f64,
}

impl TimePlot {
    /// It leaves room for the lanes' names on the left, and for half of the last tick on the right.
    pub fn new(names: &[String], (first, last): (f64, f64), Point(width, bottom): Point) -> Self {
        let left = names
            .iter()
            .map(|name| text_width(name))
            .fold(0.0, f64::max)
            + 12.0;
        let last = if last > first { last } else { first + 1.0 };
        // The ticks of a long window are whole, even if its end is not.
        let tick_width = text_width(&number::readable(if last - first > 30.0 {
            last.ceil()
        } else {
            last
        }));
        Self {
            left,
            right: width - tick_width / 2.0 - 2.0,
            bottom,
            window: (first, last),
            tick_width,
        }
    }

    /// Pixels to a unit of time.
    fn scale(&self) -> f64 {
        (self.right - self.left) / (self.window.1 - self.window.0)
    }

    /// A time outside the window is at its edge.
    pub fn x(&self, time: f64) -> f64 {
        self.left + self.scale() * (time.max(self.window.0).min(self.window.1) - self.window.0)
    }

    /// At round times, which are whole if the window's ends are.
    pub fn ticks(&self, labels: &mut Canvas, grid: &mut Path) {
        let (first, last) = self.window;
        let finest = if first.fract() == 0.0 && last.fract() == 0.0 {
            0
        } else {
            -9
        };
        let mut strides =
            (finest..19).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let Some(stride) = strides.find(|stride| stride * self.scale() >= self.tick_width + 14.0)
        else {
            return;
        };
        for tick in (first / stride).ceil() as i64..=(last / stride + 1e-9) as i64 {
            let time = tick as f64 * stride;
            grid.line(
                Point(self.x(time), 0.0),
                Point(self.x(time), self.bottom + 3.0),
            );
            labels.text(
                "middle small quiet",
                Point(self.x(time), self.bottom + 12.0),
                number::readable(time),
            );
        }
    }

    /// Fades what is still to come, behind a line. Its `labels` go on top, where they can still be read.
    pub fn now(&self, canvas: &mut Canvas, now: Option<f64>, labels: Canvas) {
        if let Some(x) = now
            .filter(|&now| now < self.window.1)
            .map(|now| self.x(now))
        {
            canvas.rect(
                "future",
                Rect::new(x, 0.0, self.right - x, self.bottom),
                0.0,
            );
            canvas.line("spotlight", Point(x, 0.0), Point(x, self.bottom));
        }
        canvas.group("", 0, labels);
    }
}

/// The labels on bars, on either side of the present.
#[derive(Default)]
pub struct Labels {
    now: Option<f64>,
    pub past: Canvas,
    pub ahead: Canvas,
}

impl Labels {
    pub fn new(plot: &TimePlot, now: Option<f64>) -> Self {
        Self {
            now: now.map(|now| plot.x(now)),
            ..Self::default()
        }
    }

    pub fn write(&mut self, mark: Mark, at: Point, text: String) {
        if mark == Mark::Waiting {
            self.past.rect(
                "waste",
                Rect::around(at, 0.88 * text_width(&text), 12.0),
                3.0,
            );
        }
        match self.now {
            Some(now) if at.0 > now => self.ahead.text("middle small", at, text),
            _ if mark == Mark::Busy => self.past.text("middle small inverse", at, text),
            _ => self.past.text("middle small", at, text),
        }
    }
}
