//! A job's serial and parallel parts, a bar for each number of processors.

use super::canvas::{Canvas, Path, Point, Rect, text_width};
use super::stage::{Drawing, Stage};
use lockstep_protocol::{Bar, Bars, Msg, msg};

pub fn draw(bars: &Bars, stage: &Stage) -> Drawing {
    let words = stage.words;
    let widest = |text: fn(&Bar) -> &Msg| {
        bars.bars
            .iter()
            .map(|bar| text_width(&words.text(text(bar))))
            .fold(0.0, f64::max)
    };
    let left = widest(|bar| &bar.label) + 16.0;
    let longest = bars
        .bars
        .iter()
        .map(|bar| bar.serial + bar.parallel)
        .fold(0.0, f64::max);
    let scale = (stage.width - left - 1.1 * widest(|bar| &bar.caption) - 16.0) / longest;
    let pitch = ((stage.height - 24.0) / bars.bars.len() as f64)
        .clamp(24.0, 56.0)
        .min(stage.width / 10.0);
    let size = Point(stage.width, pitch * bars.bars.len() as f64);
    let (mut canvas, mut overlay) = (Canvas::default(), Canvas::default());
    for (index, bar) in (0..).zip(&bars.bars) {
        let row = Rect::new(0.0, pitch * f64::from(index), stage.width, pitch);
        let y = row.centre().1;
        let serial = Rect::new(left, y - 0.32 * pitch, scale * bar.serial, 0.64 * pitch);
        let parallel = Rect {
            x: left + serial.width,
            width: (scale * bar.parallel).max(0.5),
            ..serial
        };
        let reached = index <= bars.current;
        canvas.rect(
            if index == bars.current {
                "current"
            } else {
                "unseen"
            },
            row,
            6.0,
        );
        canvas.text(
            if reached { "end" } else { "end quiet" },
            Point(left - 10.0, y),
            words.text(&bar.label),
        );
        canvas.rect(
            "pool",
            Rect {
                width: serial.width + parallel.width,
                ..serial
            },
            0.0,
        );
        let mut layer = Canvas::default();
        if reached {
            layer.rect("serial", serial, 0.0);
            layer.rect("block", parallel, 0.0);
            layer.path("gap", dividers(bar, parallel));
            layer.text(
                "strong",
                Point(parallel.x + parallel.width + 8.0, y),
                words.text(&bar.caption),
            );
        }
        canvas.group(
            if index == bars.current {
                "arriving"
            } else {
                ""
            },
            0,
            layer,
        );
        if let Some(pointer) = stage.pointer.filter(|_| row.holds(stage.pointer)) {
            let lines = [
                msg!("bars.serial-is", value = bar.serial),
                msg!("bars.parallel-is", value = bar.parallel),
            ];
            overlay.tooltip(
                pointer,
                size,
                lines.iter().map(|line| ("", words.text(line))).collect(),
            );
        }
    }
    let labels = vec![words.get("bars.serial"), words.get("bars.parallel")];
    let height = canvas.legend(size.1 + 6.0, stage.width, labels, &|canvas, index, rect| {
        canvas.rect(["serial", "block"][index], rect, 2.0)
    });
    canvas.group("", 0, overlay);
    Drawing::new(canvas, stage.width, height)
}

/// Lines between the processors' shares, where there is room, and after the serial part.
fn dividers(bar: &Bar, parallel: Rect) -> Path {
    let share = parallel.width / bar.shares;
    let count = if share >= 4.0 {
        bar.shares.ceil() as u32
    } else {
        u32::from(parallel.width > 4.0)
    };
    let mut path = Path::default();
    for x in (0..count).map(|index| parallel.x + share * f64::from(index)) {
        path.line(Point(x, parallel.y), Point(x, parallel.y + parallel.height));
    }
    path
}
