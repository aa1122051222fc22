//! A job's serial and parallel parts, with a bar for each number of processors.

use super::canvas::{Canvas, Drawing, Hover, Legend, Path, Point, Rect, Stage, class_if, widest};
use lockstep_protocol::{Bar, Bars, Body, msg};

/// A processor's share that is narrower than this gets no line of its own.
const LEAST_SHARE: f64 = 4.0;

pub fn draw(picture: &Bars, stage: &Stage) -> Drawing {
    let bars = &picture.bars;
    let twins = match stage.twin {
        Some(Body::Bars(twin)) => &twin.bars[..],
        _ => &[],
    };
    let most = |measure: &dyn Fn(&Bar) -> f64| widest(bars, measure).max(widest(twins, measure));
    let left = most(&|bar| stage.measure(&bar.label)) + 16.0;
    let right = 1.1 * most(&|bar| stage.measure(&bar.caption)) + 16.0;
    let scale = (stage.width - left - right) / most(&|bar| bar.serial + bar.parallel);
    let pitch = ((stage.height - 24.0) / bars.len() as f64).clamp(24.0, 56.0);
    let pitch = pitch.min(stage.width / 10.0);

    let mut canvas = Canvas::default();
    let mut hover = None;
    for (index, bar) in (0..).zip(bars) {
        let row = Rect::new(0.0, pitch * f64::from(index), stage.width, pitch);
        let y = row.centre().y;
        let serial = Rect::new(left, y - 0.32 * pitch, scale * bar.serial, 0.64 * pitch);
        let parallel = serial.with_x(serial.right(), (scale * bar.parallel).max(0.5));
        let is_current = index == picture.current;
        let is_reached = index <= picture.current;

        canvas.rect(if is_current { "current" } else { "unseen" }, row, 6.0);
        let class = if is_reached { "end" } else { "end quiet" };
        canvas.text(
            class,
            Point::new(left - 10.0, y),
            stage.words.text(&bar.label),
        );
        canvas.rect(
            "pool",
            serial.with_width(serial.width + parallel.width),
            0.0,
        );
        let mut parts = Canvas::default();
        if is_reached {
            parts.rect("serial", serial, 0.0);
            parts.rect("block", parallel, 0.0);
            parts.path("gap", dividers(bar, parallel));
            let caption = stage.words.text(&bar.caption);
            parts.text("strong", Point::new(parallel.right() + 8.0, y), caption);
        }
        canvas.group(class_if(is_current, "arriving"), parts);

        if let Some(pointer) = stage.pointer_in(row) {
            let details = vec![
                msg!("bars.serial-is", value = bar.serial),
                msg!("bars.parallel-is", value = bar.parallel),
            ];
            hover = Some(Hover::new(pointer, details));
        }
    }
    let mut legend = Legend::new(pitch * bars.len() as f64 + 6.0, stage.width);
    legend.patch("serial", stage.words.get("bars.serial"));
    legend.patch("block", stage.words.get("bars.parallel"));
    let bottom = legend.finish(&mut canvas);
    stage.finish(canvas, bottom, hover)
}

/// Lines after the serial part, and between the processors' shares where there is room.
fn dividers(bar: &Bar, parallel: Rect) -> Path {
    let share = parallel.width / bar.shares;
    let count = if share >= LEAST_SHARE {
        bar.shares.ceil() as u32
    } else {
        u32::from(parallel.width > LEAST_SHARE)
    };
    let mut path = Path::default();
    for index in 0..count {
        let x = parallel.x + share * f64::from(index);
        path.vertical(x, parallel.y, parallel.bottom());
    }
    path
}
