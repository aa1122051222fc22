//! Which of a warp's lanes ran each of its latest instructions, with the newest at the bottom. That
//! one's lanes are wired to the memory that they touched.

use super::WARP;
use crate::panels::canvas::{
    Canvas, Drawing, Hover, Path, Point, Rect, Stage, class_if, classes, clipped, mark_class,
    text_width, widest,
};
use lockstep_protocol::gpu::{Lane, LaneRow, Lanes, Target};
use lockstep_protocol::{Mark, Msg, msg};

/// The room for the rows' labels, and for the lanes' numbers.
const LEFT: f64 = 68.0;
const HEAD: f64 = 14.0;
const TARGET_HEIGHT: f64 = 19.0;

struct Layout {
    /// The distance from one lane to the next, and from one row to the next.
    pitch: Point,
    targets: Vec<Rect>,
    targets_top: f64,
    /// There is no room in 32 targets for their labels, which then go underneath.
    is_narrow: bool,
}

impl Layout {
    fn new(picture: &Lanes, stage: &Stage) -> Self {
        let room = stage.width - LEFT - 1.0;
        let row_height = if stage.height < 500.0 { 15.0 } else { 19.0 };
        let targets_top = HEAD + row_height * (Lanes::MOST_ROWS as f64 + 2.5);

        let count = picture.targets.len() as f64;
        let gap = (0.4 * room / count).min(14.0);
        let gaps = picture.targets.iter().filter(|target| target.after_gap);
        let width = (room - gap * gaps.count() as f64) / count;
        let mut targets = Vec::new();
        let mut x = LEFT;
        for target in &picture.targets {
            if target.after_gap {
                x += gap;
            }
            targets.push(Rect::new(x, targets_top, width, TARGET_HEIGHT));
            x += width;
        }
        Self {
            pitch: Point::new(room / f64::from(WARP), row_height),
            targets,
            targets_top,
            is_narrow: stage.width < 500.0,
        }
    }

    /// A row's age counts back from the newest, which is 0.
    fn slot(&self, age: usize, lane: u32) -> Rect {
        let Point {
            x: width,
            y: height,
        } = self.pitch;
        let y = HEAD + height * (Lanes::MOST_ROWS - 1 - age) as f64;
        Rect::new(LEFT + width * f64::from(lane), y, width, height)
    }

    fn column(&self, lane: u32) -> Rect {
        self.slot(0, lane)
            .with_y(HEAD, self.pitch.y * Lanes::MOST_ROWS as f64)
    }

    fn label(&self, age: usize) -> Rect {
        self.slot(age, 0).with_x(0.0, LEFT)
    }
}

fn has_lane(mask: u32, lane: u32) -> bool {
    mask >> lane & 1 == 1
}

fn row_of_age(picture: &Lanes, age: usize) -> Option<&LaneRow> {
    picture.rows.iter().nth_back(age)
}

/// The part of the picture that the pointer is on.
#[derive(Clone, Copy, PartialEq)]
enum Pointed {
    Nothing,
    Lane(u32),
    Target(usize),
    Row { age: usize },
}

impl Pointed {
    fn find(picture: &Lanes, layout: &Layout, stage: &Stage) -> Self {
        for lane in 0..WARP.min(picture.lanes.len() as u32) {
            if stage.points_at(layout.column(lane)) {
                return Self::Lane(lane);
            }
        }
        for age in 0..Lanes::MOST_ROWS {
            if stage.points_at(layout.label(age)) {
                return Self::Row { age };
            }
        }
        let target = layout
            .targets
            .iter()
            .position(|&rect| stage.points_at(rect));
        target.map_or(Self::Nothing, Self::Target)
    }

    fn hover(self, picture: &Lanes, layout: &Layout) -> Option<Hover> {
        // The tooltip stays above the wires that it explains.
        let above = |rect: Rect| Point::new(rect.centre().x, layout.slot(0, 0).y);
        Some(match self {
            Self::Nothing => return None,
            Self::Lane(index) => {
                let lane = &picture.lanes[index as usize];
                Hover::clickable(above(layout.column(index)), &lane.detail, &lane.edits)
            }
            Self::Target(index) => {
                let detail = picture.targets[index].detail.clone();
                Hover::new(above(layout.targets[index]), vec![detail])
            }
            Self::Row { age } => {
                let detail = describe(row_of_age(picture, age)?);
                Hover::new(above(layout.label(age)), vec![detail])
            }
        })
    }
}

fn describe(row: &LaneRow) -> Msg {
    let detail = if row.diverged {
        msg!("lanes.diverged")
    } else {
        msg!("lanes.active")
    };
    detail
        .with("row", row.label.clone())
        .with("active", row.active.count_ones())
        .with("present", row.present.count_ones())
}

pub fn draw(picture: &Lanes, stage: &Stage) -> Drawing {
    let layout = Layout::new(picture, stage);
    let pointed = Pointed::find(picture, &layout, stage);
    let mut canvas = Canvas::default();
    for lane in (0..WARP).step_by(4) {
        let at = Point::new(layout.column(lane).centre().x, 6.0);
        canvas.text("middle small quiet", at, lane.to_string());
    }
    masks(&mut canvas, picture, &layout);
    canvas.layer(row_labels(picture, &layout, stage));
    wires(&mut canvas, picture, &layout, pointed);
    canvas.layer(targets(picture, &layout, stage));
    canvas.layer(outlines(picture, &layout, pointed));
    let below_targets = if layout.is_narrow { 14.0 } else { 1.0 };
    let bottom = layout.targets_top + TARGET_HEIGHT + below_targets;
    stage.finish(canvas, bottom, pointed.hover(picture, &layout))
}

fn masks(canvas: &mut Canvas, picture: &Lanes, layout: &Layout) {
    let mut absent = Path::default();
    let mut masked = Path::default();
    let mut earlier = Path::default();
    let mut newest = Path::default();
    let margin = if layout.is_narrow { 1.75 } else { 2.25 };
    for age in 0..Lanes::MOST_ROWS {
        let row = row_of_age(picture, age);
        for lane in 0..WARP {
            let path = match row {
                Some(row) if has_lane(row.active, lane) && age == 0 => &mut newest,
                Some(row) if has_lane(row.active, lane) => &mut earlier,
                Some(row) if has_lane(row.present, lane) => &mut masked,
                _ => &mut absent,
            };
            path.rect(layout.slot(age, lane).inset(margin));
        }
    }
    canvas.path("no-lane", absent);
    canvas.path("is-plain", masked);
    canvas.path("lane", earlier);
    canvas.path("lane newest", newest);
}

/// A branch on which the lanes disagreed has a fork beside its label.
fn row_labels(picture: &Lanes, layout: &Layout, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    let mut forks = Path::default();
    for (age, row) in picture.rows.iter().rev().take(Lanes::MOST_ROWS).enumerate() {
        let y = layout.label(age).centre().y;
        let class = if age == 0 {
            "small strong"
        } else {
            "small quiet"
        };
        let label = clipped(&stage.words.text(&row.label), LEFT - 4.0);
        canvas.text(class, Point::new(1.0, y), label);
        if row.diverged {
            let split = Point::new(LEFT - 7.0, y);
            forks.line(split - Point::new(0.0, 4.5), split);
            forks.polyline(&[
                split + Point::new(-3.5, 4.5),
                split,
                split + Point::new(3.5, 4.5),
            ]);
        }
    }
    canvas.path("fork", forks);
    canvas
}

fn wires(canvas: &mut Canvas, picture: &Lanes, layout: &Layout, pointed: Pointed) {
    let mut plain = Path::default();
    let mut clashing = Path::default();
    let mut lit = Path::default();
    let mut words = Canvas::default();
    // The fewer lanes take part, the more room each word has.
    let active = row_of_age(picture, 0).map_or(WARP, |row| row.active.count_ones());
    let word_room = layout.pitch.x * f64::from(WARP / active.max(8));
    for (index, (target, rect)) in picture.targets.iter().zip(&layout.targets).enumerate() {
        let count = f64::from(target.lanes.count_ones());
        let mut arrived = 0.0;
        for lane in (0..WARP).filter(|&lane| has_lane(target.lanes, lane)) {
            let path = if pointed == Pointed::Lane(lane) || pointed == Pointed::Target(index) {
                &mut lit
            } else if target.mark == Mark::Conflict {
                &mut clashing
            } else {
                &mut plain
            };
            // The wires of one target arrive side by side.
            let spread = 0.6 * rect.width * ((arrived + 0.5) / count - 0.5);
            let slot = layout.slot(0, lane);
            let at_lane = Point::new(slot.centre().x, slot.bottom());
            let at_target = Point::new(rect.centre().x + spread, rect.y);
            let mut wire = Path::default();
            if picture.is_write {
                wire.flow(at_lane, at_target);
            } else {
                wire.flow(at_target, at_lane);
            }
            path.append(&wire);
            if let Some(Lane { word, .. }) = picture.lanes.get(lane as usize) {
                words.carry(wire, word, word_room);
            }
            arrived += 1.0;
        }
    }
    canvas.path("lead", plain);
    canvas.path("lead clashing", clashing);
    canvas.path("lead lit", lit);
    canvas.layer(words);
}

fn targets(picture: &Lanes, layout: &Layout, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    let y = layout.targets_top + TARGET_HEIGHT / 2.0;
    if picture.targets.is_empty() {
        let at = Point::new((LEFT + stage.width) / 2.0, y);
        canvas.text("middle small quiet", at, stage.words.get("lanes.no-access"));
        return canvas;
    }
    let name = clipped(&stage.words.text(&picture.target_name), LEFT);
    canvas.text("small quiet", Point::new(1.0, y), name);

    let label_width = widest(&picture.targets, |target| text_width(&target.label));
    let mut breaks = Path::default();
    let mut previous_right = LEFT;
    for (index, (target, &rect)) in picture.targets.iter().zip(&layout.targets).enumerate() {
        let class = classes(&["target", mark_class(target.mark)]);
        canvas.rect(
            class,
            rect.inset(if is_used(target) { 0.6 } else { 1.0 }),
            2.5,
        );
        let stride = ((label_width / rect.width).ceil() as usize).next_multiple_of(4);
        if 0.72 * label_width + 2.0 <= rect.width {
            let size = if 0.88 * label_width + 4.0 <= rect.width {
                "small"
            } else {
                "tiny"
            };
            let class = classes(&["middle", size, class_if(!is_used(target), "quiet")]);
            canvas.text(class, rect.centre(), target.label.clone());
        } else if layout.is_narrow && index.is_multiple_of(stride) {
            let below = rect.centre() + Point::new(0.0, 17.0);
            canvas.text("middle tiny quiet", below, target.label.clone());
        }
        if target.after_gap {
            zigzag(&mut breaks, previous_right, rect.x, y);
        }
        previous_right = rect.right();
    }
    canvas.path("wire arrow", breaks);
    canvas
}

fn is_used(target: &Target) -> bool {
    !matches!(target.mark, Mark::Plain | Mark::Unused)
}

/// The sign that memory was left out between two targets.
fn zigzag(path: &mut Path, left: f64, right: f64, y: f64) {
    let x = (left + right) / 2.0;
    let lean = ((right - left) / 4.0).min(2.5);
    path.polyline(&[
        Point::new(x + lean, y - 8.0),
        Point::new(x - lean, y - 3.0),
        Point::new(x + lean, y + 3.0),
        Point::new(x - lean, y + 8.0),
    ]);
}

/// Outlines the lane that is followed, and both ends of the wires that are pointed at.
fn outlines(picture: &Lanes, layout: &Layout, pointed: Pointed) -> Canvas {
    let mut canvas = Canvas::default();
    if let Some(chosen @ ..WARP) = picture.chosen {
        canvas.rect("followed", layout.column(chosen), 3.0);
    }
    let mut light = |rect: Rect| canvas.rect("spotlight", rect.inset(1.0), 2.0);
    match pointed {
        Pointed::Lane(lane) => {
            light(layout.slot(0, lane));
            for (target, &rect) in picture.targets.iter().zip(&layout.targets) {
                if has_lane(target.lanes, lane) {
                    light(rect);
                }
            }
        }
        Pointed::Target(index) => {
            light(layout.targets[index]);
            for lane in 0..WARP {
                if has_lane(picture.targets[index].lanes, lane) {
                    light(layout.slot(0, lane));
                }
            }
        }
        Pointed::Nothing | Pointed::Row { .. } => {}
    }
    canvas
}
