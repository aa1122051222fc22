//! A warp's lanes against time, wired to the memory that the newest row touched.

use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::marks::{WARP, clipped, mark_class};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::gpu::{LaneRow, Lanes};
use lockstep_protocol::{Mark, msg};

const LEFT: f64 = 68.0;
const HEAD: f64 = 14.0;
const TARGET_HEIGHT: f64 = 19.0;

struct Layout {
    /// From one lane to the next, and from one row to the next.
    pitch: Point,
    targets: Vec<Rect>,
    targets_top: f64,
}

impl Layout {
    fn new(picture: &Lanes, stage: &Stage) -> Self {
        let (room, count) = (stage.width - LEFT - 1.0, picture.targets.len() as f64);
        let pitch = Point(
            room / f64::from(WARP),
            if stage.height < 500.0 { 15.0 } else { 19.0 },
        );
        let targets_top = HEAD + pitch.1 * (Lanes::MOST_ROWS as f64 + 2.5);
        let gap = (0.4 * room / count).min(14.0);
        let gaps = picture
            .targets
            .iter()
            .filter(|target| target.after_gap)
            .count() as f64;
        let (width, mut x) = ((room - gap * gaps) / count, LEFT);
        let targets = picture.targets.iter().map(|target| {
            x += width + if target.after_gap { gap } else { 0.0 };
            Rect::new(x - width, targets_top, width, TARGET_HEIGHT)
        });
        Self {
            pitch,
            targets: targets.collect(),
            targets_top,
        }
    }

    /// Rows count back from the newest, which is 0.
    fn slot(&self, age: usize, lane: u32) -> Rect {
        let y = HEAD + self.pitch.1 * (Lanes::MOST_ROWS - 1 - age) as f64;
        Rect::new(
            LEFT + self.pitch.0 * f64::from(lane),
            y,
            self.pitch.0,
            self.pitch.1,
        )
    }

    fn column(&self, lane: u32) -> Rect {
        Rect {
            y: HEAD,
            height: self.pitch.1 * Lanes::MOST_ROWS as f64,
            ..self.slot(0, lane)
        }
    }
}

fn lanes_of(mask: u32) -> impl Iterator<Item = u32> {
    (0..WARP).filter(move |lane| mask >> lane & 1 == 1)
}

pub fn draw(picture: &Lanes, stage: &Stage) -> Drawing {
    let layout = Layout::new(picture, stage);
    let rows: Vec<&LaneRow> = picture.rows.iter().rev().take(Lanes::MOST_ROWS).collect();
    let lane = (0..WARP.min(picture.lanes.len() as u32))
        .find(|&lane| layout.column(lane).holds(stage.pointer));
    let target = layout
        .targets
        .iter()
        .position(|rect| rect.holds(stage.pointer));
    let label_at = |age: usize| Rect {
        x: 0.0,
        width: LEFT,
        ..layout.slot(age, 0)
    };
    let age = (0..rows.len()).find(|&age| label_at(age).holds(stage.pointer));

    let mut canvas = Canvas::default();
    for lane in (0..WARP).step_by(4) {
        canvas.text(
            "middle small quiet",
            Point(layout.slot(0, lane).centre().0, 6.0),
            lane.to_string(),
        );
    }
    canvas.group("", 0, history(&rows, &layout, stage));
    let is_lit = |from: u32, to: usize| lane == Some(from) || target == Some(to);
    canvas.group("", 0, wires(picture, &layout, &is_lit));
    canvas.group("", 0, targets(picture, &layout, stage));
    let mut outlines = Canvas::default();
    if let Some(chosen) = picture.chosen.filter(|&lane| lane < WARP) {
        outlines.rect("followed", layout.column(chosen), 3.0);
    }
    let lit =
        lane.map_or(0, |lane| 1 << lane) | target.map_or(0, |target| picture.targets[target].lanes);
    lanes_of(lit).for_each(|lane| outlines.rect("spotlight", layout.slot(0, lane).inset(1.0), 2.0));
    for (index, rect) in layout.targets.iter().enumerate() {
        if target == Some(index)
            || lane.is_some_and(|lane| picture.targets[index].lanes >> lane & 1 == 1)
        {
            outlines.rect("spotlight", rect.inset(1.0), 2.0);
        }
    }
    canvas.group("", 0, outlines);

    // The tooltip stays above the wires that it explains.
    let hover = |rect: Rect, detail, edits| Hover {
        at: Point(rect.centre().0, layout.slot(0, 0).y),
        details: vec![detail],
        edits,
    };
    let hover = match (lane, target, age) {
        (Some(index), ..) => {
            let lane = &picture.lanes[index as usize];
            Some(hover(
                layout.column(index),
                lane.detail.clone(),
                lane.edits.clone(),
            ))
        }
        (_, Some(index), _) => Some(hover(
            layout.targets[index],
            picture.targets[index].detail.clone(),
            Vec::new(),
        )),
        (.., Some(age)) => {
            let LaneRow {
                label,
                active,
                present,
                diverged,
            } = rows[age];
            let detail = if *diverged {
                msg!("lanes.diverged")
            } else {
                msg!("lanes.active")
            };
            let detail = detail
                .with("row", label.clone())
                .with("active", active.count_ones());
            Some(hover(
                label_at(age),
                detail.with("present", present.count_ones()),
                Vec::new(),
            ))
        }
        _ => None,
    };
    let bottom = layout.targets_top + TARGET_HEIGHT + if is_narrow(stage) { 14.0 } else { 1.0 };
    finish(canvas, bottom, hover, stage)
}

/// 32 targets have no room for their labels, which then go underneath.
fn is_narrow(stage: &Stage) -> bool {
    stage.width < 500.0
}

fn history(rows: &[&LaneRow], layout: &Layout, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    let [mut unused, mut masked, mut past, mut newest, mut forks] = <[Path; 5]>::default();
    let margin = if is_narrow(stage) { 1.75 } else { 2.25 };
    for age in 0..Lanes::MOST_ROWS {
        let (active, present) = rows
            .get(age)
            .map_or((0, 0), |row| (row.active, row.present));
        let strong = if age == 0 { &mut newest } else { &mut past };
        for (path, mask) in [
            (strong, active),
            (&mut masked, present & !active),
            (&mut unused, !present),
        ] {
            lanes_of(mask).for_each(|lane| path.rect(layout.slot(age, lane).inset(margin)));
        }
    }
    for (class, path) in [
        ("no-lane", unused),
        ("is-plain", masked),
        ("lane", past),
        ("lane newest", newest),
    ] {
        canvas.path(class, path);
    }
    for (age, row) in rows.iter().enumerate() {
        let y = layout.slot(age, 0).centre().1;
        let class = if age == 0 {
            "small strong"
        } else {
            "small quiet"
        };
        canvas.text(
            class,
            Point(1.0, y),
            clipped(&stage.words.text(&row.label), LEFT - 4.0),
        );
        if row.diverged {
            let split = Point(LEFT - 7.0, y);
            forks.line(split - Point(0.0, 4.5), split);
            forks.command(
                'M',
                &[split + Point(-3.5, 4.5), split, split + Point(3.5, 4.5)],
            );
        }
    }
    canvas.path("fork", forks);
    canvas
}

fn wires(picture: &Lanes, layout: &Layout, is_lit: &dyn Fn(u32, usize) -> bool) -> Canvas {
    let [mut plain, mut clashing, mut lit] = <[Path; 3]>::default();
    for (index, (target, rect)) in picture.targets.iter().zip(&layout.targets).enumerate() {
        let count = f64::from(target.lanes.count_ones());
        for (nth, lane) in (0..).zip(lanes_of(target.lanes)) {
            let path = match target.mark {
                _ if is_lit(lane, index) => &mut lit,
                Mark::Conflict => &mut clashing,
                _ => &mut plain,
            };
            let slot = layout.slot(0, lane);
            let spread = 0.6 * rect.width * ((f64::from(nth) + 0.5) / count - 0.5);
            path.flow(
                Point(slot.centre().0, slot.y + slot.height),
                Point(rect.centre().0 + spread, rect.y),
            );
        }
    }
    let mut canvas = Canvas::default();
    for (class, path) in [
        ("lead", plain),
        ("lead clashing", clashing),
        ("lead lit", lit),
    ] {
        canvas.path(class, path);
    }
    canvas
}

fn targets(picture: &Lanes, layout: &Layout, stage: &Stage) -> Canvas {
    let (mut canvas, mut breaks) = (Canvas::default(), Path::default());
    let y = layout.targets_top + TARGET_HEIGHT / 2.0;
    if picture.targets.is_empty() {
        canvas.text(
            "middle small quiet",
            Point((LEFT + stage.width) / 2.0, y),
            stage.words.get("lanes.no-access"),
        );
        return canvas;
    }
    canvas.text(
        "small quiet",
        Point(1.0, y),
        clipped(&stage.words.text(&picture.target_name), LEFT),
    );
    let widest = picture
        .targets
        .iter()
        .map(|target| text_width(&target.label))
        .fold(0.0, f64::max);
    let mut end = LEFT;
    for (index, (target, rect)) in picture.targets.iter().zip(&layout.targets).enumerate() {
        let used = !matches!(target.mark, Mark::Plain | Mark::Unused);
        canvas.rect(
            format!("target {}", mark_class(target.mark)),
            rect.inset(if used { 0.6 } else { 1.0 }),
            2.5,
        );
        if 0.72 * widest + 2.0 <= rect.width {
            let size = if 0.88 * widest + 4.0 <= rect.width {
                "small"
            } else {
                "tiny"
            };
            canvas.text(
                format!("middle {size} {}", if used { "" } else { "quiet" }),
                rect.centre(),
                target.label.clone(),
            );
        } else if is_narrow(stage)
            && index % ((widest / rect.width).ceil() as usize).next_multiple_of(4) == 0
        {
            canvas.text(
                "middle tiny quiet",
                rect.centre() + Point(0.0, 17.0),
                target.label.clone(),
            );
        }
        if target.after_gap {
            let middle = Point((end + rect.x) / 2.0, y);
            let lean = Point(((rect.x - end) / 4.0).min(2.5), 0.0);
            let zigzag = [(-8.0, 1.0), (-3.0, -1.0), (3.0, 1.0), (8.0, -1.0)];
            breaks.command(
                'M',
                &zigzag.map(|(down, side)| middle + lean * side + Point(0.0, down)),
            );
        }
        end = rect.x + rect.width;
    }
    canvas.path("wire arrow", breaks);
    canvas
}
