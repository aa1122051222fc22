//! A grid of blocks over its data. It is drawn from sizes, so a billion elements cost no more than
//! ten.

use crate::panels::canvas::{
    Canvas, Drawing, Hover, Legend, Path, Point, Rect, Stage, small_width,
};
use lockstep_protocol::indexing::{Area, Coverage};
use lockstep_protocol::{Edit, msg};
use std::ops::Range;

const TOP: f64 = 16.0;
/// The height of a grid of one dimension, and the least side of any other.
const STRIP: f64 = 40.0;
/// Lines that would be closer than this are thinned out.
const LEAST_PITCH: f64 = 4.0;
/// Smaller elements have no lines between them.
const LEAST_ELEMENT: f64 = 3.5;

/// A size along x, y and z.
type Extent = [u64; 3];

/// Turns positions along x or y into pixels.
struct Axis {
    window: Range<u64>,
    origin: f64,
    /// The pixels to a position.
    scale: f64,
}

impl Axis {
    fn new(window: &Range<u64>, origin: f64, length: f64) -> Self {
        Self {
            window: window.clone(),
            origin,
            scale: length / (window.end - window.start) as f64,
        }
    }

    fn pixel(&self, position: u64) -> f64 {
        let Range { start, end } = self.window;
        self.origin + self.scale * (position.clamp(start, end) - start) as f64
    }

    fn position(&self, pixel: f64) -> u64 {
        let offset = ((pixel - self.origin) / self.scale) as u64;
        (self.window.start + offset).min(self.window.end - 1)
    }

    /// The multiples of `pitch` up to `end`. If they are less than `apart` pixels apart, those of a
    /// power of two times it.
    fn ticks(&self, pitch: u64, end: u64, apart: f64) -> Vec<u64> {
        let stride = (apart / (self.scale * pitch as f64)).ceil() as u64;
        let pitch = pitch * stride.next_power_of_two();
        let indices = self.window.start.div_ceil(pitch)..self.window.end.min(end) / pitch + 1;
        indices.map(|index| index * pitch).collect()
    }

    fn is_crowded(&self, pitch: u64) -> bool {
        self.scale * (pitch as f64) < LEAST_PITCH
    }

    /// Where lines go that are `pitch` positions apart, or as nearly so as can be seen.
    fn lines(&self, pitch: u64, end: u64) -> Vec<u64> {
        let apart = if self.is_crowded(pitch) {
            12.0
        } else {
            LEAST_PITCH
        };
        self.ticks(pitch, end, apart)
    }
}

struct Map {
    frame: Rect,
    x: Axis,
    y: Axis,
}

impl Map {
    fn new(picture: &Coverage, stage: &Stage) -> Self {
        let frame = frame(picture, stage);
        let [columns, rows] = &picture.window;
        Self {
            frame,
            x: Axis::new(columns, frame.x, frame.width),
            y: Axis::new(rows, frame.y, frame.height),
        }
    }

    /// Whatever is in the window is at least `least` pixels thick, so that a thin edge can be seen.
    fn rect(&self, [columns, rows]: &Area, least: f64) -> Option<Rect> {
        let start = Point::new(self.x.pixel(columns.start), self.y.pixel(rows.start));
        let end = Point::new(self.x.pixel(columns.end), self.y.pixel(rows.end));
        let Point {
            x: width,
            y: height,
        } = end - start;
        if width <= 0.0 || height <= 0.0 {
            return None;
        }
        Some(Rect::around(
            (start + end) * 0.5,
            width.max(least),
            height.max(least),
        ))
    }

    /// Lines at these positions, which reach across an extent.
    fn mesh(&self, columns: &[u64], rows: &[u64], extent: Extent) -> Path {
        let mut path = Path::default();
        if let Some(bounds) = self.rect(&[0..extent[0], 0..extent[1]], 0.0) {
            for &column in columns {
                path.vertical(self.x.pixel(column), bounds.y, bounds.bottom());
            }
            for &row in rows {
                path.horizontal(self.y.pixel(row), bounds.x, bounds.right());
            }
        }
        path
    }
}

fn frame(picture: &Coverage, stage: &Stage) -> Rect {
    if picture.dimensions == 1 {
        return Rect::new(3.0, TOP, stage.width - 6.0, STRIP);
    }
    let [columns, rows] = &picture.window;
    let left = small_width(&rows.end.to_string()) + 8.0;
    let room = Point::new(stage.width - left - 3.0, stage.height - TOP - 70.0);
    let elements = Point::new(
        (columns.end - columns.start) as f64,
        (rows.end - rows.start) as f64,
    );
    // Elements are square, unless that would leave only a line.
    let size = elements * (room.x / elements.x).min(room.y / elements.y);
    Rect::new(left, TOP, size.x.max(STRIP), size.y.max(STRIP))
}

/// An extent is empty in a plane that it does not reach.
fn in_plane(picture: &Coverage, extent: Extent) -> Extent {
    if picture.plane < extent[2] {
        extent
    } else {
        [0; 3]
    }
}

pub fn draw(picture: &Coverage, stage: &Stage) -> Drawing {
    let map = Map::new(picture, stage);
    let data = in_plane(picture, picture.data);
    let span = in_plane(picture, picture.span);
    let [block_width, block_height, _] = picture.block;
    let is_strip = picture.dimensions == 1;

    let mut canvas = Canvas::default();
    canvas.layer(fills(&map, data, span));
    let element_lines = |axis: &Axis, end: u64| {
        if axis.scale >= LEAST_ELEMENT {
            axis.lines(1, end)
        } else {
            Vec::new()
        }
    };
    let columns = element_lines(&map.x, data[0]);
    let rows = if is_strip {
        Vec::new()
    } else {
        element_lines(&map.y, data[1])
    };
    canvas.path("element-lines", map.mesh(&columns, &rows, data));
    let columns = map.x.lines(block_width, span[0]);
    let rows = map.y.lines(block_height, span[1]);
    canvas.path("block-lines", map.mesh(&columns, &rows, span));
    canvas.layer(outlines(picture, &map));
    canvas.layer(positions(picture, &map, stage));
    if is_strip {
        canvas.layer(block_names(&map.x, block_width, span[0], stage));
    }

    let mut bottom = legend(&mut canvas, picture, map.frame.bottom() + 7.0, stage);
    if map.x.is_crowded(block_width) || (!is_strip && map.y.is_crowded(block_height)) {
        let note = stage.words.get("coverage.thinned");
        canvas.text("small quiet", Point::new(2.0, bottom + 8.0), note);
        bottom += 16.0;
    }
    stage.finish(canvas, bottom, hover(picture, &map, stage))
}

/// Threads that have an element, threads that have none, and elements that have no thread.
fn fills(map: &Map, data: Extent, span: Extent) -> Canvas {
    let width = data[0].min(span[0]);
    let height = data[1].min(span[1]);
    // What an extent has beyond the covered part lies to its right and below it.
    let beyond = |extent: Extent| {
        [
            [width..extent[0], 0..extent[1]],
            [0..width, height..extent[1]],
        ]
    };
    let mut canvas = Canvas::default();
    if let Some(covered) = map.rect(&[0..width, 0..height], 0.0) {
        canvas.rect("band", covered, 0.0);
    }
    for area in &beyond(span) {
        if let Some(idle) = map.rect(area, 2.0) {
            canvas.hatch(idle);
        }
    }
    for area in &beyond(data) {
        if let Some(uncovered) = map.rect(area, 2.0) {
            canvas.rect("is-conflict", uncovered, 0.0);
        }
    }
    canvas
}

fn outlines(picture: &Coverage, map: &Map) -> Canvas {
    let mut canvas = Canvas::default();
    for area in &picture.divergent {
        if let Some(rect) = map.rect(area, 8.0) {
            canvas.rect("diverging", rect.inset(2.0), 2.0);
        }
    }
    if let Some(rect) = map.rect(&picture.focus, 5.0) {
        canvas.rect("spotlight", rect, 1.0);
    }
    if let Some([x, y]) = picture.chosen
        && let Some(rect) = map.rect(&[x..x + 1, y..y + 1], 0.0)
    {
        canvas.circle("pin", rect.centre(), 4.0);
    }
    canvas
}

/// The numbers along the edges.
fn positions(picture: &Coverage, map: &Map, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    let widest = small_width(&map.x.window.end.to_string());
    for &column in &map.x.ticks(picture.block[0], u64::MAX, 1.5 * widest + 8.0) {
        let text = column.to_string();
        let half = small_width(&text) / 2.0;
        let x = map.x.pixel(column).max(half).min(stage.width - half);
        canvas.text("middle small quiet", Point::new(x, 6.0), text);
    }
    if picture.dimensions > 1 {
        for &row in &map.y.ticks(picture.block[1], u64::MAX, 18.0) {
            let at = Point::new(map.frame.x - 6.0, map.y.pixel(row));
            canvas.text("end small quiet", at, row.to_string());
        }
    }
    canvas
}

/// In a strip, the blocks are named if there is room.
fn block_names(axis: &Axis, block_width: u64, span: u64, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    let blocks = axis.window.start / block_width..axis.window.end.min(span) / block_width;
    let name = |block: u64| msg!("coverage.block", block);
    let room = axis.scale * block_width as f64;
    if stage.measure(&name(blocks.end)) + 6.0 <= room {
        for block in blocks {
            let at = Point::new(axis.pixel(block * block_width) + room / 2.0, TOP + 11.0);
            canvas.text("middle", at, stage.words.text(&name(block)));
        }
    }
    canvas
}

fn legend(canvas: &mut Canvas, picture: &Coverage, top: f64, stage: &Stage) -> f64 {
    let mut legend = Legend::new(top, stage.width);
    legend.patch("band", stage.words.get("coverage.working"));
    legend.hatched(stage.words.get("coverage.idle"));
    legend.patch("diverging", stage.words.get("coverage.divergent"));
    if (0..3).any(|axis| picture.span[axis] < picture.data[axis]) {
        legend.patch("is-conflict", stage.words.get("coverage.uncovered"));
    }
    legend.finish(canvas)
}

fn hover(picture: &Coverage, map: &Map, stage: &Stage) -> Option<Hover> {
    let at = stage.pointer_in(map.frame)?;
    let position = [map.x.position(at.x), map.y.position(at.y), picture.plane];
    let is_in = |extent: Extent| (0..3).all(|axis| position[axis] < extent[axis]);
    let detail = match (is_in(picture.data), is_in(picture.span)) {
        (true, true) => msg!("coverage.hover.working"),
        (false, true) => msg!("coverage.hover.idle"),
        (true, false) => msg!("coverage.hover.uncovered"),
        (false, false) => return None,
    };

    let mut elements = Vec::new();
    let mut blocks = Vec::new();
    let mut threads = Vec::new();
    for (position, size) in position
        .iter()
        .zip(&picture.block)
        .take(picture.dimensions.into())
    {
        elements.push(position.to_string());
        blocks.push((position / size).to_string());
        threads.push((position % size).to_string());
    }
    let detail = detail
        .with("position", tuple(&elements))
        .with("block", tuple(&blocks))
        .with("thread", tuple(&threads));
    let edit = Edit::set("element", elements.join(", "));
    Some(Hover::clickable(at, &detail, &[edit]))
}

/// `3`, or `(3, 1)`.
fn tuple(coordinates: &[String]) -> String {
    match coordinates {
        [only] => only.clone(),
        _ => format!("({})", coordinates.join(", ")),
    }
}
