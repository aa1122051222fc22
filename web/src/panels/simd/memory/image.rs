//! Memory as a grey image, with a byte for each pixel.

use super::{HEIGHT, View, access_name, stretches};
use crate::panels::canvas::{Canvas, Path, Rect, Stage, classes};
use lockstep_protocol::msg;
use lockstep_protocol::simd::Access;

/// The pixels of one level are a single path.
const LEVELS: usize = 32;

fn level(grey: u8) -> usize {
    usize::from(grey) * LEVELS / 256
}

pub fn draw(columns: usize, greys: &[u8], access: Option<Access>, stage: &Stage) -> View {
    let rows = (greys.len() / columns) as f64;
    let side = (HEIGHT.min(stage.height) / rows)
        .min(stage.width / columns as f64)
        .floor()
        .max(1.0);
    let width = side * columns as f64;
    let left = ((stage.width - width) / 2.0).round();
    let pixel = |index: usize| Rect::new(left, 0.0, side, side).in_grid(index, columns);

    let mut paths = vec![Path::default(); LEVELS];
    let mut index = 0;
    for row in greys.chunks(columns) {
        for run in row.chunk_by(|&one, &next| level(one) == level(next)) {
            paths[level(run[0])].rect(pixel(index).with_width(side * run.len() as f64));
            index += run.len();
        }
    }
    let mut canvas = Canvas::default();
    canvas.rect("darkness", Rect::new(left, 0.0, width, side * rows), 0.0);
    // The style sheet adds up a level's brightness from two classes, so that it needs 12 and not
    // 32.
    for (level, path) in paths.into_iter().enumerate().skip(1) {
        let class = format!(
            "seamless light eighths-{} quarters-{}",
            level / 4,
            level % 4
        );
        canvas.path(class, path);
    }
    if let Some(access) = access {
        for rect in &stretches(access, columns, &pixel) {
            let class = classes(&["vector-lane hollow", access_name(access)]);
            canvas.rect(class, rect.inset(-1.0), 1.0);
        }
    }
    let pointed = (0..greys.len()).find(|&index| stage.points_at(pixel(index)));
    let detail = pointed.map(|index| msg!("simd.grey", value = u32::from(greys[index])));
    View {
        canvas,
        bottom: side * rows,
        detail,
    }
}
