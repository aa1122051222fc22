//! The values at chosen steps: as the levels of a recursion tree, or as small meshes side by side.

use super::values::{self, Swatches, jump};
use crate::panels::canvas::{Canvas, Drawing, Path, Point, Rect, Stage, classes, widest};
use lockstep_protocol::sorting::{Progress, Snapshot};

const LEVEL_PITCH: f64 = 52.0;
const NODE_HEIGHT: f64 = 24.0;
/// The room above a mesh, for its name.
const CAPTION: f64 = 20.0;

/// Draws a snapshot's values, each at its `place`. Those that the run has yet to reach are empty
/// boxes.
fn fill(canvas: &mut Canvas, snapshot: &Snapshot, number_width: f64, place: &dyn Fn(u32) -> Rect) {
    if !snapshot.reached {
        let mut boxes = Path::default();
        for index in 0..snapshot.values.len() as u32 {
            boxes.rect(place(index));
        }
        return canvas.path("cell ahead", boxes);
    }
    let cell = place(0);
    let type_class = values::type_for(number_width, cell.width, cell.height.min(20.0));
    let mut swatches = Swatches::default();
    for (index, &value) in (0..).zip(&snapshot.values) {
        match type_class {
            Some(_) => values::tile(canvas, value, place(index), type_class),
            None => swatches.add(value, place(index)),
        }
    }
    swatches.paint(canvas);
}

fn is_current(snapshot: &Snapshot) -> bool {
    snapshot.progress == Progress::Current
}

fn label_class(snapshot: &Snapshot) -> &'static str {
    if is_current(snapshot) {
        "strong"
    } else {
        "quiet"
    }
}

struct TreeLayout<'a> {
    levels: &'a [Snapshot],
    /// The room for the levels' names, or 0 if they are left out.
    margin: f64,
    left: f64,
    /// The room that each value has, and how much of that it takes inside a node.
    pitch: f64,
    cell_width: f64,
}

impl<'a> TreeLayout<'a> {
    fn new(levels: &'a [Snapshot], number_width: f64, stage: &Stage) -> Self {
        let count = levels[0].values.len() as f64;
        let mut margin = 14.0 + widest(levels, |level| stage.measure(&level.label));
        // On a narrow screen, numbers matter more than the levels' names.
        if (stage.width - margin) / count < number_width + 4.0 {
            margin = 0.0;
        }
        let pitch = ((stage.width - margin) / count).min((number_width + 16.0).max(72.0));
        let cell_width = (values::SMALL * number_width + 2.0)
            .max(0.84 * pitch)
            .min(0.95 * pitch)
            .min((number_width + 14.0).max(32.0));
        let left = margin.max((stage.width - pitch * count) / 2.0);
        Self {
            levels,
            margin,
            left,
            pitch,
            cell_width,
        }
    }

    /// The middle of the node that holds a value.
    fn node(&self, row: usize, index: u32) -> Point {
        let group = self.levels[row].group;
        let x = self.left + self.pitch * (f64::from(index / group) + 0.5) * f64::from(group);
        Point::new(x, 18.0 + LEVEL_PITCH * row as f64)
    }

    fn cell(&self, row: usize, index: u32) -> Rect {
        let group = self.levels[row].group;
        let offset = f64::from(index % group) + 0.5 - f64::from(group) / 2.0;
        let centre = self.node(row, index) + Point::new(self.cell_width * offset, 0.0);
        Rect::around(centre, self.cell_width - 1.0, NODE_HEIGHT)
    }

    /// The edges into a row from the one above.
    fn edges(&self, row: usize) -> Path {
        let level = &self.levels[row];
        let smaller_group = level.group.min(self.levels[row - 1].group);
        let half = Point::new(0.0, NODE_HEIGHT / 2.0);
        let mut edges = Path::default();
        for index in (0..level.values.len() as u32).step_by(smaller_group as usize) {
            edges.flow(
                self.node(row - 1, index) + half,
                self.node(row, index) - half,
            );
        }
        edges
    }
}

pub fn tree(levels: &[Snapshot], stage: &Stage) -> Drawing {
    let number_width = widest(&levels[0].values, values::width);
    let layout = TreeLayout::new(levels, number_width, stage);
    let mut canvas = Canvas::default();
    let mut hover = None;
    for (row, level) in levels.iter().enumerate() {
        let mut layer = Canvas::default();
        let y = layout.node(row, 0).y;
        let area = Rect::around(Point::new(stage.width / 2.0, y), stage.width, 34.0);
        if is_current(level) {
            layer.rect("current", area, 7.0);
        }
        if row > 0 {
            let is_ahead = level.progress == Progress::Ahead;
            layer.path(
                if is_ahead { "edge ahead" } else { "edge" },
                layout.edges(row),
            );
        }
        if layout.margin > 0.0 {
            let at = Point::new(layout.left - layout.margin + 6.0, y);
            layer.text(label_class(level), at, stage.words.text(&level.label));
        }
        fill(&mut layer, level, number_width, &|index| {
            layout.cell(row, index)
        });
        canvas.layer(layer);
        hover = hover.or(jump(area, level.step, &[], stage));
    }
    stage.finish(
        canvas,
        36.0 + LEVEL_PITCH * (levels.len() - 1) as f64,
        hover,
    )
}

/// How the frames of a storyboard fill a page.
struct Page {
    cell: Point,
    mesh_width: f64,
    frame_height: f64,
    across: usize,
    capacity: usize,
}

impl Page {
    /// The largest cells with which all the frames fit, or else the smallest.
    fn fitting(frames: &[Snapshot], number_width: f64, room: Point) -> Self {
        for &scale in &[1.5, 1.2, 1.0] {
            let page = Self::at_scale(scale, frames, number_width, room);
            if page.capacity >= frames.len() {
                return page;
            }
        }
        Self::at_scale(0.85, frames, number_width, room)
    }

    fn at_scale(scale: f64, frames: &[Snapshot], number_width: f64, room: Point) -> Self {
        let columns = f64::from(frames[0].group);
        let rows = f64::from(frames[0].values.len() as u32 / frames[0].group);
        let cell_width = (scale * 24.0)
            .max(number_width + 4.0 * scale)
            .min((room.x - 14.0) / columns);
        let cell_height = ((room.y - 30.0) / rows).min(21.0 * scale);
        let mesh_width = cell_width * columns;
        let frame_height = cell_height * rows + CAPTION + 10.0;
        let across = ((room.x / (mesh_width + 14.0).max(72.0)) as usize).clamp(1, frames.len());
        let down = ((room.y / frame_height) as usize).max(1);
        Self {
            cell: Point::new(cell_width, cell_height),
            mesh_width,
            frame_height,
            across,
            capacity: across * down,
        }
    }
}

/// Draws the page of frames that holds the current one.
pub fn storyboard(frames: &[Snapshot], stage: &Stage) -> Drawing {
    let number_width = widest(&frames[0].values, values::width);
    let page = Page::fitting(
        frames,
        number_width,
        Point::new(stage.width, stage.height - 20.0),
    );
    let count = frames.len().min(page.capacity);
    let current = frames.iter().position(is_current).unwrap_or(0);
    let first = (current - current % page.capacity).min(frames.len() - count);
    let first_area = Rect::new(
        0.0,
        0.0,
        stage.width / page.across as f64,
        page.frame_height,
    );

    let mut canvas = Canvas::default();
    let mut hover = None;
    for (place, frame) in frames[first..first + count].iter().enumerate() {
        let mut layer = Canvas::default();
        let area = first_area.in_grid(place, page.across);
        if is_current(frame) {
            layer.rect("current", area.inset(1.0), 8.0);
        }
        let middle = area.centre().x;
        let class = classes(&["middle", label_class(frame)]);
        layer.text(
            class,
            Point::new(middle, area.y + 12.0),
            stage.words.text(&frame.label),
        );
        let left = middle - page.mesh_width / 2.0;
        let first_cell = Rect::new(left, area.y + CAPTION + 3.0, page.cell.x, page.cell.y);
        let cell = |index: u32| {
            first_cell
                .in_grid(index as usize, frame.group as usize)
                .inset(0.75)
        };
        fill(&mut layer, frame, number_width, &cell);
        canvas.layer(layer);
        hover = hover.or(jump(area, frame.step, &[], stage));
    }
    stage.finish(
        canvas,
        page.frame_height * count.div_ceil(page.across) as f64,
        hover,
    )
}
