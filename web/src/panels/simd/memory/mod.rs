//! A region of memory as rows of bytes, a grey image or a waveform, with the latest access marked.

mod bytes;
mod image;
mod waveform;

use crate::panels::canvas::{Canvas, Drawing, Hover, Legend, Point, Rect, Stage, classes};
use crate::panels::notes;
use lockstep_protocol::simd::{Access, AccessKind, Contents, Memory};
use lockstep_protocol::{Msg, msg};

/// The height of an image or a waveform.
const HEIGHT: f64 = 192.0;

/// What each way of showing memory yields.
struct View {
    canvas: Canvas,
    bottom: f64,
    /// What is under the pointer.
    detail: Option<Msg>,
}

pub fn draw(picture: &Memory, stage: &Stage) -> Drawing {
    let access = picture.access;
    let mut pointed = None;
    let view = match &picture.contents {
        Contents::Bytes { first, bytes } => {
            let (view, slot) = bytes::draw(*first, bytes, &picture.slots, access, stage);
            pointed = slot;
            view
        }
        Contents::Image { columns, greys } => image::draw(*columns as usize, greys, access, stage),
        Contents::Waveform {
            first,
            samples,
            range,
        } => waveform::draw(*first, samples, *range, access, stage),
    };
    let mut canvas = Canvas::default();
    canvas.layer(view.canvas);

    let mut legend = Legend::new(view.bottom + 5.0, stage.width);
    if matches!(picture.contents, Contents::Bytes { .. }) {
        let centre = legend
            .entry(stage.words.text(&msg!("simd.legend.boundary")))
            .centre();
        let half = Point::new(0.0, 6.0);
        legend.canvas.line("boundary", centre - half, centre + half);
    }
    if let Some(access) = access {
        let label = Msg::within("simd.access", access_name(access));
        let swatch = legend.entry(stage.words.text(&label));
        legend.canvas.rect(access_class(access), swatch, 2.0);
    }
    let bottom = legend.finish(&mut canvas);

    let hover = stage
        .pointer
        .zip(view.detail)
        .map(|(at, detail)| Hover::new(at, vec![detail]));
    let mut drawing = stage.finish(canvas, bottom, hover);
    drawing.open_on_click(pointed);
    drawing.caption = notes::caption(stage.words.text(&picture.caption).into());
    drawing
}

fn access_name(access: Access) -> &'static str {
    match access.kind {
        AccessKind::Read => "loaded",
        AccessKind::Written => "stored",
        AccessKind::Misaligned => "misaligned",
    }
}

fn access_class(access: Access) -> String {
    classes(&["vector-lane", access_name(access)])
}

/// The rectangle that an access covers in each row of a grid.
fn stretches(access: Access, columns: usize, cell: &dyn Fn(usize) -> Rect) -> Vec<Rect> {
    let start = access.start as usize;
    let end = access.end as usize;
    let mut stretches = Vec::new();
    for row in start / columns..end.div_ceil(columns) {
        let first = cell(start.max(row * columns));
        let last = cell(end.min((row + 1) * columns) - 1);
        stretches.push(first.with_width(last.right() - first.x));
    }
    stretches
}
