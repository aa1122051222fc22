//! Where the lanes are.

use crate::panels::canvas::Point;
use crate::panels::stage::Stage;
use crate::panels::time_plot::TimePlot;
use lockstep_protocol::Mark;
use lockstep_protocol::timelines::Timelines;

/// A lower lane has no room for a name, or for labels, stripes and outlines on its spans.
pub const NAMED_LANE: f64 = 13.0;

pub struct Layout {
    pub plot: TimePlot,
    pub pitch: f64,
    /// The height of a span.
    pub bar: f64,
}

impl Layout {
    pub fn new(picture: &Timelines, names: &[String], stage: &Stage) -> Self {
        let count = names.len().max(1) as f64;
        let messages = picture
            .arrows
            .iter()
            .any(|arrow| arrow.mark == Mark::Moving);
        // A narrow picture shares its card, or its screen, with others.
        let (room, most) = match (stage.width < 700.0, messages) {
            (true, false) => (
                190.0,
                if picture.arrows.is_empty() {
                    28.0
                } else {
                    36.0
                },
            ),
            (true, true) => (230.0, 44.0),
            (false, _) => (stage.height - 80.0, 44.0),
        };
        let least = if count <= 24.0 {
            NAMED_LANE + 1.0
        } else {
            (320.0 / count).max(2.0)
        };
        let pitch = (room / count).clamp(least, most).floor();
        let share = if messages { 0.45 } else { 0.68 };
        let bar = if pitch < NAMED_LANE {
            pitch - (pitch / 4.0).floor()
        } else {
            (share * pitch).max(12.0)
        };
        let plot = TimePlot::new(names, picture.window, Point(stage.width, pitch * count));
        Self {
            plot,
            pitch,
            bar: bar.min(24.0).round(),
        }
    }

    pub fn y(&self, lane: u32) -> f64 {
        self.pitch * (f64::from(lane) + 0.5)
    }

    pub fn is_thin(&self) -> bool {
        self.pitch < NAMED_LANE
    }

    pub fn shows(&self, time: f64) -> bool {
        (self.plot.window.0..=self.plot.window.1).contains(&time)
    }
}
