//! A few SMs slot by slot, the load of all the others, and how far the grid has got.

use crate::panels::canvas::{
    Canvas, Drawing, Hover, LINE, Legend, Path, Point, Rect, Stage, classes, text_width,
};
use lockstep_protocol::gpu::{Block, Multiprocessor, ResidentWarp, Sms, WarpState};
use lockstep_protocol::{Msg, msg};

const GAP: f64 = 6.0;
const TITLE: f64 = 16.0;
/// The room above each row of slots, for the blocks' numbers.
const BRACKET: f64 = 11.0;
const STATES: [WarpState; 4] = [
    WarpState::Running,
    WarpState::Ready,
    WarpState::AtBarrier,
    WarpState::Finished,
];

/// A state's class, and the end of its message's key.
fn name(state: WarpState) -> &'static str {
    match state {
        WarpState::Running => "running",
        WarpState::Ready => "ready",
        WarpState::AtBarrier => "at-barrier",
        WarpState::Finished => "finished",
    }
}

struct Layout {
    /// The SMs in a row of them.
    across: usize,
    sm_size: Point,
    /// The slots in a row of one SM.
    columns: u32,
    slot_size: Point,
}

impl Layout {
    fn new(picture: &Sms, stage: &Stage) -> Self {
        let across = if stage.is_narrow() {
            2
        } else {
            Sms::MOST_SHOWN
        };
        let width = (stage.width - 2.0 + GAP) / across as f64 - GAP;
        let columns = picture.slots.div_ceil(2).clamp(8, 16);
        let slot_width = (width - 2.0 * GAP) / f64::from(columns);
        let slot_height = if picture.loads.is_empty() {
            17.0
        } else {
            slot_width.clamp(8.0, 15.0)
        };
        let rows = f64::from(picture.slots.div_ceil(columns));
        Self {
            across,
            sm_size: Point::new(width, TITLE + (BRACKET + slot_height) * rows + 4.0),
            columns,
            slot_size: Point::new(slot_width, slot_height),
        }
    }

    fn sm(&self, index: usize) -> Rect {
        let Point {
            x: width,
            y: height,
        } = self.sm_size;
        let place = Rect::new(1.0, 1.0, width + GAP, height + GAP).in_grid(index, self.across);
        Rect::new(place.x, place.y, width, height)
    }

    fn slot(&self, sm: Rect, slot: u32) -> Rect {
        let Point {
            x: width,
            y: height,
        } = self.slot_size;
        let x = sm.x + GAP + width * f64::from(slot % self.columns);
        let y = sm.y + TITLE + BRACKET + (BRACKET + height) * f64::from(slot / self.columns);
        Rect::new(x, y, width, height)
    }
}

struct Painter<'a> {
    picture: &'a Sms,
    stage: &'a Stage<'a>,
    layout: Layout,
    hover: Option<Hover>,
}

pub fn draw(picture: &Sms, stage: &Stage) -> Drawing {
    let mut painter = Painter {
        picture,
        stage,
        layout: Layout::new(picture, stage),
        hover: None,
    };
    let shown = &picture.shown[..picture.shown.len().min(Sms::MOST_SHOWN)];
    let mut canvas = Canvas::default();
    for (index, sm) in shown.iter().enumerate() {
        canvas.layer(painter.multiprocessor(sm, painter.layout.sm(index)));
    }
    let rows = shown.len().div_ceil(painter.layout.across) as f64;
    let mut bottom = legend(
        &mut canvas,
        (painter.layout.sm_size.y + GAP) * rows - 2.0,
        stage,
    );
    if !picture.loads.is_empty() {
        canvas.layer(painter.loads(bottom + 2.0));
        bottom += LINE + 2.0;
    }
    bottom = progress(&mut canvas, picture, bottom + 1.0, stage);
    stage.finish(canvas, bottom, painter.hover)
}

fn legend(canvas: &mut Canvas, top: f64, stage: &Stage) -> f64 {
    let mut legend = Legend::new(top, stage.width);
    let mut add = |state: Option<WarpState>| {
        let label = Msg::within("sms", state.map_or("empty", name));
        let swatch = legend.entry(stage.words.text(&label));
        let slot = Rect::new(swatch.x + 9.0, swatch.y - 1.0, 13.0, 13.0);
        warp(&mut legend.canvas, state, slot);
    };
    for &state in &STATES {
        add(Some(state));
    }
    add(None);
    legend.finish(canvas)
}

/// Draws a slot with its warp, if it has one. Each state has a sign as well as a colour.
fn warp(canvas: &mut Canvas, state: Option<WarpState>, slot: Rect) {
    let rect = slot.inset(if slot.width < 10.0 { 0.5 } else { 1.0 });
    let Some(state) = state else {
        return canvas.rect("pool", rect, 2.0);
    };
    canvas.rect(classes(&["warp", name(state)]), rect, 2.0);
    let at = |x: f64, y: f64| rect.centre() + Point::new(x, y) * (0.23 * rect.shorter_side());
    match state {
        WarpState::Ready => {}
        WarpState::Running => {
            let play = [at(-0.6, -1.0), at(0.8, 0.0), at(-0.6, 1.0), at(-0.6, -1.0)];
            canvas.path("sign", Path::through(&play));
        }
        WarpState::AtBarrier => canvas.line("sign", at(-1.1, 0.0), at(1.1, 0.0)),
        WarpState::Finished => {
            let tick = [at(-1.0, 0.0), at(-0.3, 0.8), at(1.0, -0.8)];
            canvas.path("wire arrow", Path::through(&tick));
        }
    }
}

/// Writes a block's number over its warps if that fits, and a bracket as far as they go.
fn block_heading(canvas: &mut Canvas, brackets: &mut Path, block: &Block, rect: Rect) {
    let label = block.number.to_string();
    let label_width = 0.75 * text_width(&label) + 2.0;
    let mut start = rect.x + 1.0;
    if label_width <= rect.width + 1.0 {
        canvas.text("tiny quiet", Point::new(start, rect.centre().y), label);
        start += label_width;
    }
    let end = rect.right() - 2.0;
    let y = rect.bottom() - 4.5;
    if start + 2.0 < end {
        brackets.polyline(&[
            Point::new(start, y),
            Point::new(end, y),
            Point::new(end, y + 3.5),
        ]);
    }
}

impl Painter<'_> {
    fn multiprocessor(&mut self, sm: &Multiprocessor, rect: Rect) -> Canvas {
        let runs = |block: &Block| {
            block
                .warps
                .iter()
                .any(|warp| warp.state == WarpState::Running)
        };
        let (frame, ink) = if sm.blocks.iter().any(runs) {
            ("sm running", "small strong")
        } else {
            ("sm", "small quiet")
        };
        let mut canvas = Canvas::default();
        canvas.rect(frame, rect, 7.0);
        let title = rect.corner() + Point::new(GAP + 1.0, 10.0);
        canvas.text(ink, title, format!("SM {}", sm.number));

        let mut brackets = Path::default();
        let mut slot = 0;
        for block in &sm.blocks {
            let about = || msg!("sms.block", block = block.number, sm = sm.number);
            for (index, ResidentWarp { state, edits }) in (0..).zip(&block.warps) {
                let cell = self.layout.slot(rect, slot);
                warp(&mut canvas, Some(*state), cell);
                if self.stage.points_at(cell) {
                    let state = Msg::within("sms", name(*state));
                    let mut hover = Hover::clickable(cell.centre(), &about(), edits);
                    hover.details.push(msg!("sms.warp", warp = index, state));
                    self.hover = Some(hover);
                    canvas.rect("spotlight", cell, 2.0);
                }
                // A block that goes on in the next row is named again there.
                let column = slot % self.layout.columns;
                if index == 0 || column == 0 {
                    let warps =
                        (block.warps.len() as u32 - index).min(self.layout.columns - column);
                    let width = cell.width * f64::from(warps);
                    let heading = Rect::new(cell.x, cell.y - BRACKET, width, BRACKET);
                    block_heading(&mut canvas, &mut brackets, block, heading);
                    if self.stage.points_at(heading) {
                        self.hover =
                            Some(Hover::clickable(heading.centre(), &about(), &block.edits));
                    }
                }
                slot += 1;
            }
        }
        for empty in slot..self.picture.slots {
            warp(&mut canvas, None, self.layout.slot(rect, empty));
        }
        canvas.path("wire", brackets);
        canvas
    }

    /// A thin bar for every SM. Those that are shown in full are underlined.
    fn loads(&mut self, top: f64) -> Canvas {
        let Sms {
            loads,
            slots,
            shown,
            ..
        } = self.picture;
        let mut canvas = Canvas::default();
        let label = self.stage.words.text(&msg!("sms.all", count = loads.len()));
        let left = text_width(&label) + 4.0;
        canvas.text("quiet", Point::new(2.0, top + 7.0), label);

        let mut capacities = Path::default();
        let mut faint = Path::default();
        let mut strong = Path::default();
        let pitch = (self.stage.width - left - 1.0) / loads.len() as f64;
        for (sm, load) in (0..).zip(loads) {
            let place = Rect::new(left + pitch * f64::from(sm), top, pitch, 14.0);
            let capacity = place.with_width(0.78 * pitch);
            let height = place.height * f64::from(load.warps) / f64::from((*slots).max(1));
            let used = capacity.with_y(place.bottom() - height, height);
            capacities.rect(capacity);
            if shown.iter().any(|shown| shown.number == sm) {
                strong.rect(used);
                strong.rect(place.with_y(place.bottom() + 1.0, 2.0));
            } else {
                faint.rect(used);
            }
            if self.stage.points_at(place) {
                let detail = msg!("sms.load", sm, warps = load.warps, slots = *slots);
                self.hover = Some(Hover::clickable(place.centre(), &detail, &load.edits));
            }
        }
        canvas.path("pool", capacities);
        canvas.path("band", faint);
        canvas.path("block", strong);
        canvas
    }
}

/// A bar of the grid's blocks, in the order of the sentence beside it. Returns where it ends.
fn progress(canvas: &mut Canvas, picture: &Sms, top: f64, stage: &Stage) -> f64 {
    let &Sms {
        finished,
        resident,
        waiting,
        ..
    } = picture;
    let width = if stage.is_narrow() {
        stage.width - 3.0
    } else {
        0.25 * stage.width
    };
    let all = (finished + resident + waiting).max(1) as f64;
    // The resident blocks stay visible among millions.
    let busy = if resident > 0 {
        (width * resident as f64 / all).max(2.0)
    } else {
        0.0
    };
    let done = (width * finished as f64 / all).min(width - busy);

    let bar = Rect::new(2.0, top + 4.0, width, 9.0);
    canvas.rect("pool", bar, 2.0);
    canvas.rect("done", bar.with_width(done), 2.0);
    canvas.rect(
        "block",
        Rect::new(bar.x + done, bar.y - 1.5, busy, bar.height + 3.0),
        1.0,
    );
    let at = if stage.is_narrow() {
        Point::new(2.0, top + 1.5 * LINE)
    } else {
        Point::new(width + 10.0, bar.centre().y)
    };
    let sentence = msg!("sms.grid", finished, resident, waiting);
    canvas.text("small quiet", at, stage.words.text(&sentence));
    at.y + LINE / 2.0
}
