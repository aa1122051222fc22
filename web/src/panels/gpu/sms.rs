//! A few SMs slot by slot, the load of all the others, and how far the grid has got.

use crate::panels::canvas::{Canvas, LINE, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::gpu::{Multiprocessor, Sms, WarpState};
use lockstep_protocol::{Msg, msg};

const GAP: f64 = 6.0;
const TITLE: f64 = 16.0;
/// Above each row of slots, for the blocks' numbers.
const BRACKET: f64 = 11.0;
const STATES: [WarpState; 4] = [
    WarpState::Running,
    WarpState::Ready,
    WarpState::AtBarrier,
    WarpState::Finished,
];

fn name(state: WarpState) -> &'static str {
    ["running", "ready", "at-barrier", "finished"][state as usize]
}

/// The slots within an SM's box.
struct Slots {
    columns: u32,
    size: Point,
}

impl Slots {
    fn rect(&self, sm: Rect, slot: u32) -> Rect {
        let (column, row) = (
            f64::from(slot % self.columns),
            f64::from(slot / self.columns),
        );
        let y = sm.y + TITLE + BRACKET + (BRACKET + self.size.1) * row;
        Rect::new(
            sm.x + GAP + self.size.0 * column,
            y,
            self.size.0,
            self.size.1,
        )
    }
}

pub fn draw(picture: &Sms, stage: &Stage) -> Drawing {
    let shown = &picture.shown[..picture.shown.len().min(Sms::MOST_SHOWN)];
    let across = if stage.width < 480.0 {
        2
    } else {
        Sms::MOST_SHOWN
    };
    let width = (stage.width - 2.0 + GAP) / across as f64 - GAP;
    let columns = picture.slots.div_ceil(2).clamp(8, 16);
    let pitch = (width - 2.0 * GAP) / f64::from(columns);
    let slots = Slots {
        columns,
        size: Point(
            pitch,
            if picture.loads.is_empty() {
                17.0
            } else {
                pitch.clamp(8.0, 15.0)
            },
        ),
    };
    let height =
        TITLE + (BRACKET + slots.size.1) * f64::from(picture.slots.div_ceil(columns)) + 4.0;

    let (mut canvas, mut hover) = (Canvas::default(), None);
    for (index, sm) in shown.iter().enumerate() {
        let (column, row) = ((index % across) as f64, (index / across) as f64);
        let rect = Rect::new(
            1.0 + (width + GAP) * column,
            1.0 + (height + GAP) * row,
            width,
            height,
        );
        canvas.group(
            "",
            0,
            multiprocessor(sm, picture.slots, rect, &slots, &mut hover, stage),
        );
    }
    let top = (height + GAP) * shown.len().div_ceil(across) as f64 - 2.0;
    let labels = STATES
        .map(name)
        .into_iter()
        .chain(["empty"])
        .map(|name| stage.words.text(&Msg::within("sms", name)));
    let mut top = canvas.legend(
        top,
        stage.width,
        labels.collect(),
        &|canvas, index, rect| {
            warp(
                canvas,
                STATES.get(index).copied(),
                Rect::new(rect.x + 9.0, rect.y - 1.0, 13.0, 13.0),
            )
        },
    );
    if !picture.loads.is_empty() {
        canvas.group("", 0, loads(picture, top + 2.0, &mut hover, stage));
        top += LINE + 2.0;
    }
    let bottom = progress(&mut canvas, picture, top + 1.0, stage);
    finish(canvas, bottom, hover, stage)
}

/// Each state has a sign of its own as well as a colour.
fn warp(canvas: &mut Canvas, state: Option<WarpState>, slot: Rect) {
    let rect = slot.inset(if slot.width < 10.0 { 0.5 } else { 1.0 });
    canvas.rect(
        state.map_or("pool".into(), |state| format!("warp {}", name(state))),
        rect,
        2.0,
    );
    let points: &[(f64, f64)] = match state {
        Some(WarpState::Running) => &[(-0.6, -1.0), (0.8, 0.0), (-0.6, 1.0), (-0.6, -1.0)],
        Some(WarpState::AtBarrier) => &[(-1.1, 0.0), (1.1, 0.0)],
        Some(WarpState::Finished) => &[(-1.0, 0.0), (-0.3, 0.8), (1.0, -0.8)],
        Some(WarpState::Ready) | None => return,
    };
    let place =
        |&(x, y): &(f64, f64)| rect.centre() + Point(x, y) * (0.23 * rect.width.min(rect.height));
    let mut sign = Path::default();
    sign.command('M', &points.iter().map(place).collect::<Vec<_>>());
    canvas.path(
        if state == Some(WarpState::Finished) {
            "wire arrow"
        } else {
            "sign"
        },
        sign,
    );
}

fn multiprocessor(
    sm: &Multiprocessor,
    capacity: u32,
    rect: Rect,
    slots: &Slots,
    hover: &mut Option<Hover>,
    stage: &Stage,
) -> Canvas {
    let (mut canvas, mut brackets) = (Canvas::default(), Path::default());
    let running = sm
        .blocks
        .iter()
        .flat_map(|block| &block.warps)
        .any(|(state, _)| *state == WarpState::Running);
    canvas.rect(if running { "sm running" } else { "sm" }, rect, 7.0);
    let class = if running {
        "small strong"
    } else {
        "small quiet"
    };
    canvas.text(
        class,
        Point(rect.x + GAP + 1.0, rect.y + 10.0),
        format!("SM {}", sm.number),
    );
    let mut slot = 0;
    for block in &sm.blocks {
        let (label, count) = (block.number.to_string(), block.warps.len() as u32);
        let about = msg!("sms.block", block = block.number, sm = sm.number);
        for (index, (state, edits)) in (0..).zip(&block.warps) {
            let cell = slots.rect(rect, slot);
            warp(&mut canvas, Some(*state), cell);
            // A block that goes on in the next row is named again there.
            if index == 0 || slot % slots.columns == 0 {
                let length = f64::from((count - index).min(slots.columns - slot % slots.columns));
                let head = Rect::new(cell.x, cell.y - BRACKET, cell.width * length, BRACKET);
                let taken = Some(0.75 * text_width(&label) + 2.0)
                    .filter(|&taken| taken <= head.width + 1.0);
                if taken.is_some() {
                    canvas.text(
                        "tiny quiet",
                        Point(head.x + 1.0, head.centre().1),
                        label.clone(),
                    );
                }
                let (start, end) = (
                    head.x + 1.0 + taken.unwrap_or(0.0),
                    head.x + head.width - 2.0,
                );
                if start + 2.0 < end {
                    brackets.command(
                        'M',
                        &[
                            Point(start, cell.y - 4.5),
                            Point(end, cell.y - 4.5),
                            Point(end, cell.y - 1.0),
                        ],
                    );
                }
                if head.holds(stage.pointer) {
                    *hover = Some(Hover {
                        at: head.centre(),
                        details: vec![about.clone()],
                        edits: block.edits.clone(),
                    });
                }
            }
            if cell.holds(stage.pointer) {
                let detail = msg!(
                    "sms.warp",
                    warp = index,
                    state = Msg::within("sms", name(*state))
                );
                *hover = Some(Hover {
                    at: cell.centre(),
                    details: vec![about.clone(), detail],
                    edits: edits.clone(),
                });
                canvas.rect("spotlight", cell, 2.0);
            }
            slot += 1;
        }
    }
    (slot..capacity).for_each(|slot| warp(&mut canvas, None, slots.rect(rect, slot)));
    canvas.path("wire", brackets);
    canvas
}

fn loads(picture: &Sms, top: f64, hover: &mut Option<Hover>, stage: &Stage) -> Canvas {
    let (mut canvas, [mut pools, mut others, mut shown]) =
        (Canvas::default(), <[Path; 3]>::default());
    let label = stage
        .words
        .text(&msg!("sms.all", count = picture.loads.len()));
    let left = text_width(&label) + 4.0;
    canvas.text("quiet", Point(2.0, top + 7.0), label);
    let pitch = (stage.width - left - 1.0) / picture.loads.len() as f64;
    for (sm, load) in (0..).zip(&picture.loads) {
        let slot = Rect::new(left + pitch * f64::from(sm), top, pitch, 14.0);
        let bar = Rect {
            width: 0.78 * pitch,
            ..slot
        };
        let height = bar.height * f64::from(load.warps) / f64::from(picture.slots.max(1));
        let is_shown = picture.shown.iter().any(|shown| shown.number == sm);
        pools.rect(bar);
        if is_shown { &mut shown } else { &mut others }.rect(Rect {
            y: top + bar.height - height,
            height,
            ..bar
        });
        if is_shown {
            shown.rect(Rect {
                y: top + bar.height + 1.0,
                height: 2.0,
                ..slot
            });
        }
        if slot.holds(stage.pointer) {
            let detail = msg!("sms.load", sm, warps = load.warps, slots = picture.slots);
            *hover = Some(Hover {
                at: slot.centre(),
                details: vec![detail],
                edits: load.edits.clone(),
            });
        }
    }
    for (class, path) in [("pool", pools), ("band", others), ("block", shown)] {
        canvas.path(class, path);
    }
    canvas
}

/// The grid's blocks in the order of the sentence beside them. Returns where it ends.
fn progress(canvas: &mut Canvas, picture: &Sms, top: f64, stage: &Stage) -> f64 {
    let &Sms {
        finished,
        resident,
        waiting,
        ..
    } = picture;
    let narrow = stage.width < 480.0;
    let width = if narrow {
        stage.width - 3.0
    } else {
        0.25 * stage.width
    };
    let all = (finished + resident + waiting).max(1) as f64;
    let bar = Rect::new(2.0, top + 4.0, width, 9.0);
    // The resident blocks stay visible among millions.
    let busy = if resident > 0 {
        (width * resident as f64 / all).max(2.0)
    } else {
        0.0
    };
    let done = (width * finished as f64 / all).min(width - busy);
    canvas.rect("pool", bar, 2.0);
    canvas.rect("done", Rect { width: done, ..bar }, 2.0);
    canvas.rect(
        "block",
        Rect::new(bar.x + done, bar.y - 1.5, busy, bar.height + 3.0),
        1.0,
    );
    let at = if narrow {
        Point(2.0, top + 1.5 * LINE)
    } else {
        Point(width + 10.0, bar.centre().1)
    };
    canvas.text(
        "small quiet",
        at,
        stage
            .words
            .text(&msg!("sms.grid", finished, resident, waiting)),
    );
    at.1 + LINE / 2.0
}
