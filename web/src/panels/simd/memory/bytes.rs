//! Memory as rows of 16 bytes, so that each row is one aligned vector.

use super::{View, access_class, stretches};
use crate::panels::canvas::{Canvas, Path, Point, Rect, Stage, text_width};
use crate::panels::slots;
use lockstep_protocol::cells::Slot;
use lockstep_protocol::msg;
use lockstep_protocol::simd::{Access, AccessKind, Contents};

const ROW_BYTES: usize = Contents::ROW_BYTES;
const ROW_PITCH: f64 = 22.0;
const CELL_HEIGHT: f64 = 18.0;

struct Layout {
    first_slot: Rect,
    /// Where the two ends of each row are marked.
    left_boundary: f64,
    right_boundary: f64,
}

impl Layout {
    fn cell(&self, index: usize) -> Rect {
        let slot = self.first_slot.in_grid(index, ROW_BYTES);
        slot.with_y(slot.y, CELL_HEIGHT)
    }
}

/// A phone has room only for the digits that change.
fn row_label(address: u64, stage: &Stage) -> String {
    if stage.is_narrow() && address > 0xffff {
        format!("…{:04x}", address & 0xffff)
    } else {
        format!("{address:#x}")
    }
}

/// Returns the view, and the slot that is under the pointer.
pub fn draw<'a>(
    first: u64,
    bytes: &[Option<u8>],
    editable: &'a [Option<Slot>],
    access: Option<Access>,
    stage: &Stage,
) -> (View, Option<&'a Slot>) {
    let left = text_width(&row_label(first + bytes.len() as u64, stage)) + 6.0;
    let width = (stage.width - left - 4.0) / ROW_BYTES as f64;
    let layout = Layout {
        first_slot: Rect::new(left, 16.0, width, ROW_PITCH),
        left_boundary: left - 2.0,
        right_boundary: stage.width - 2.0,
    };
    let mut ground = Path::default();
    let mut digits = Canvas::default();
    let mut detail = None;
    let mut pointed = None;
    let mut edited = Canvas::default();
    let class = if width < 22.0 {
        "middle small"
    } else {
        "middle"
    };
    for (index, byte) in bytes.iter().enumerate() {
        let Some(byte) = *byte else { continue };
        let cell = layout.cell(index);
        let hex = format!("{byte:02X}");
        let slot = editable.get(index).and_then(Option::as_ref);
        slots::mark_if_edited(&mut edited, slot, cell.inset(0.5));
        if stage.points_at(cell) {
            pointed = slot;
            let address = format!("{:#x}", first + index as u64);
            detail = Some(msg!(
                "simd.byte",
                address,
                value = u32::from(byte),
                hex = &*hex
            ));
        }
        ground.rect(cell.inset(0.5));
        digits.text(class, cell.centre(), hex);
    }

    let mut canvas = Canvas::default();
    canvas.path("pool", ground);
    canvas.layer(frame(first, bytes.len(), &layout, stage));
    canvas.layer(
        access
            .map(|access| marks(access, &layout))
            .unwrap_or_default(),
    );
    canvas.layer(digits);
    canvas.layer(edited);
    let bottom = layout.cell(bytes.len().saturating_sub(1)).bottom() + 2.0;
    let view = View {
        canvas,
        bottom,
        detail: slots::tooltip(pointed, detail),
    };
    (view, pointed)
}

/// The offsets over the columns, and each row's address and boundaries.
fn frame(first: u64, count: usize, layout: &Layout, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    for column in 0..ROW_BYTES {
        let at = layout.cell(column).centre() - Point::new(0.0, CELL_HEIGHT);
        canvas.text("middle tiny quiet", at, format!("+{column:X}"));
    }
    let mut boundaries = Path::default();
    for index in (0..count).step_by(ROW_BYTES) {
        let cell = layout.cell(index);
        let label = row_label(first + index as u64, stage);
        canvas.text(
            "end small quiet",
            cell.left_middle() - Point::new(8.0, 0.0),
            label,
        );
        boundaries.vertical(layout.left_boundary, cell.y, cell.bottom());
        boundaries.vertical(layout.right_boundary, cell.y, cell.bottom());
    }
    canvas.path("boundary", boundaries);
    canvas
}

fn marks(access: Access, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let touched = stretches(access, ROW_BYTES, &|index| layout.cell(index));
    for &rect in &touched {
        canvas.rect(access_class(access), rect, 3.0);
    }
    if access.kind != AccessKind::Misaligned {
        return canvas;
    }
    // The end of one row and the start of the next are the same boundary.
    for rows in touched.windows(2) {
        let between = rows[1].y - 2.0;
        let crossed = Path::through(&[
            Point::new(layout.right_boundary, rows[0].y),
            Point::new(layout.right_boundary, between),
            Point::new(layout.left_boundary, between),
            Point::new(layout.left_boundary, rows[1].bottom()),
        ]);
        canvas.path("boundary crossed", crossed);
    }
    canvas
}
