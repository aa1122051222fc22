//! Memory as a waveform, with a float for each sample.

use super::{HEIGHT, View, access_class, stretches};
use crate::panels::canvas::{Canvas, Path, Point, Rect, Stage, text_width};
use lockstep_protocol::simd::Access;
use lockstep_protocol::{msg, number};

fn label(value: f64) -> String {
    if value.abs() < 1e10 {
        number::readable(value)
    } else {
        format!("{value:.1e}")
    }
}

pub fn draw(
    first: u64,
    samples: &[f32],
    (low, high): (f64, f64),
    access: Option<Access>,
    stage: &Stage,
) -> View {
    let left = text_width(&label(-high)) + 4.0;
    let plot = Rect::new(left, 8.0, stage.width - left - 1.0, HEIGHT - 26.0);
    let count = samples.len().max(1);
    let column = |index: usize| {
        plot.with_width(plot.width / count as f64)
            .in_grid(index, count)
    };
    let y = |value: f64| plot.y + plot.height * (high - value) / (high - low);

    let mut canvas = Canvas::default();
    for &value in &[low, (low + high) / 2.0, high] {
        let class = if value == 0.0 { "axis" } else { "guide" };
        canvas.line(
            class,
            Point::new(left, y(value)),
            Point::new(stage.width, y(value)),
        );
        canvas.text(
            "end small quiet",
            Point::new(left - 6.0, y(value)),
            label(value),
        );
    }
    let last = first + count as u64 - 1;
    let below = HEIGHT - 7.0;
    canvas.text("small quiet", Point::new(left, below), first.to_string());
    canvas.text(
        "end small quiet",
        Point::new(stage.width, below),
        last.to_string(),
    );
    if let Some(access) = access {
        for &rect in &stretches(access, count, &column) {
            canvas.rect(access_class(access), rect, 2.0);
        }
    }

    let mut points = Vec::new();
    let mut detail = None;
    for (index, &sample) in samples.iter().enumerate() {
        let value = f64::from(sample);
        points.push(Point::new(column(index).centre().x, y(value)));
        if stage.points_at(column(index)) {
            detail = Some(msg!("simd.sample", index = first + index as u64, value));
        }
    }
    canvas.path("curve", Path::through(&points));
    View {
        canvas,
        bottom: HEIGHT,
        detail,
    }
}
