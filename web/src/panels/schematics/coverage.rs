//! A grid of blocks over its data. It is drawn from sizes, so a billion elements cost no more than ten.

use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::schematics::indexing::{Area, Coverage};
use lockstep_protocol::{Edit, msg};
use std::array::from_fn;

const TOP: f64 = 16.0;
const STRIP: f64 = 40.0;
/// Lines that would be closer than this are thinned out.
const LEAST_PITCH: f64 = 4.0;

/// From positions to pixels.
struct Map<'a> {
    window: &'a Area,
    frame: Rect,
}

impl Map<'_> {
    fn scale(&self, axis: usize) -> f64 {
        [self.frame.width, self.frame.height][axis]
            / (self.window[axis].end - self.window[axis].start) as f64
    }

    fn pixel(&self, axis: usize, position: u64) -> f64 {
        let window = &self.window[axis];
        [self.frame.x, self.frame.y][axis]
            + self.scale(axis) * (position.clamp(window.start, window.end) - window.start) as f64
    }

    /// Whatever is in the window is at least `least` pixels thick, so that a thin edge can still be seen.
    fn rect(&self, area: &Area, least: f64) -> Option<Rect> {
        let [x, y] = from_fn(|axis| {
            (
                self.pixel(axis, area[axis].start),
                self.pixel(axis, area[axis].end),
            )
        });
        let centre = Point(x.0 + x.1, y.0 + y.1) * 0.5;
        (x.0 < x.1 && y.0 < y.1)
            .then(|| Rect::around(centre, (x.1 - x.0).max(least), (y.1 - y.0).max(least)))
    }

    /// The multiples of `pitch`, or of a power of two times it, that are at least `apart` pixels apart.
    fn ticks(
        &self,
        axis: usize,
        pitch: u64,
        end: u64,
        apart: f64,
    ) -> impl Iterator<Item = u64> + use<> {
        let pitch =
            pitch * ((apart / (self.scale(axis) * pitch as f64)).ceil() as u64).next_power_of_two();
        let window = &self.window[axis];
        (window.start.div_ceil(pitch)..=window.end.min(end) / pitch).map(move |index| index * pitch)
    }

    fn mesh(&self, axes: impl Iterator<Item = usize>, pitch: [u64; 3], end: [u64; 3]) -> Path {
        let mut path = Path::default();
        let Some(bounds) = self.rect(&[0..end[0], 0..end[1]], 0.0) else {
            return path;
        };
        for axis in axes {
            let apart = if self.scale(axis) * pitch[axis] as f64 >= LEAST_PITCH {
                LEAST_PITCH
            } else {
                12.0
            };
            for at in self
                .ticks(axis, pitch[axis], end[axis], apart)
                .map(|tick| self.pixel(axis, tick))
            {
                match axis {
                    0 => path.line(Point(at, bounds.y), Point(at, bounds.y + bounds.height)),
                    _ => path.line(Point(bounds.x, at), Point(bounds.x + bounds.width, at)),
                }
            }
        }
        path
    }
}

fn frame(picture: &Coverage, stage: &Stage) -> Rect {
    if picture.dimensions == 1 {
        return Rect::new(3.0, TOP, stage.width - 6.0, STRIP);
    }
    let left = 0.88 * text_width(&picture.window[1].end.to_string()) + 8.0;
    let room = Point(stage.width - left - 3.0, stage.height - TOP - 70.0);
    let [columns, rows] = picture
        .window
        .clone()
        .map(|range| (range.end - range.start) as f64);
    let scale = (room.0 / columns).min(room.1 / rows);
    // Elements are square, unless that would leave only a line.
    Rect::new(
        left,
        TOP,
        (scale * columns).max(STRIP),
        (scale * rows).max(STRIP),
    )
}

pub fn draw(picture: &Coverage, stage: &Stage) -> Drawing {
    let map = Map {
        window: &picture.window,
        frame: frame(picture, stage),
    };
    let in_plane = |size: [u64; 3]| {
        if picture.plane < size[2] {
            size
        } else {
            [0; 3]
        }
    };
    let (data, span) = (in_plane(picture.data), in_plane(picture.span));
    let covered: [u64; 3] = from_fn(|axis| data[axis].min(span[axis]));
    let beyond = |size: [u64; 3]| {
        [
            [covered[0]..size[0], 0..size[1]],
            [0..covered[0], covered[1]..size[1]],
        ]
    };

    let [mut canvas, mut fills, mut outlines] = <[Canvas; 3]>::default();
    map.rect(&[0..covered[0], 0..covered[1]], 0.0)
        .into_iter()
        .for_each(|rect| fills.rect("band", rect, 0.0));
    beyond(span)
        .iter()
        .filter_map(|area| map.rect(area, 2.0))
        .for_each(|rect| fills.hatch(rect));
    beyond(data)
        .iter()
        .filter_map(|area| map.rect(area, 2.0))
        .for_each(|rect| fills.rect("is-conflict", rect, 0.0));
    canvas.group("", 0, fills);
    let axes = || 0..usize::from(picture.dimensions.min(2));
    canvas.path(
        "element-lines",
        map.mesh(axes().filter(|&axis| map.scale(axis) >= 3.5), [1; 3], data),
    );
    canvas.path("block-lines", map.mesh(0..2, picture.block, span));
    let thinned = axes().any(|axis| map.scale(axis) * (picture.block[axis] as f64) < LEAST_PITCH);
    for rect in picture
        .divergent
        .iter()
        .filter_map(|area| map.rect(area, 8.0))
    {
        outlines.rect("diverging", rect.inset(2.0), 2.0);
    }
    map.rect(&picture.focus, 5.0)
        .into_iter()
        .for_each(|rect| outlines.rect("spotlight", rect, 1.0));
    let ringed = picture
        .chosen
        .and_then(|[x, y]| map.rect(&[x..x + 1, y..y + 1], 0.0));
    ringed
        .into_iter()
        .for_each(|rect| outlines.circle("pin", rect.centre(), 4.0));
    canvas.group("", 0, outlines);
    canvas.group("", 0, labels(picture, &map, span, stage));

    let mut keys = vec!["coverage.working", "coverage.idle", "coverage.divergent"];
    keys.extend(
        (0..3)
            .any(|axis| picture.span[axis] < picture.data[axis])
            .then_some("coverage.uncovered"),
    );
    let entries = keys.into_iter().map(|key| stage.words.get(key)).collect();
    let mut bottom = canvas.legend(
        TOP + map.frame.height + 7.0,
        stage.width,
        entries,
        &|canvas, index, rect| match index {
            1 => canvas.hatch(rect),
            _ => canvas.rect(["band", "", "diverging", "is-conflict"][index], rect, 2.0),
        },
    );
    if thinned {
        canvas.text(
            "small quiet",
            Point(2.0, bottom + 8.0),
            stage.words.get("coverage.thinned"),
        );
        bottom += 16.0;
    }
    finish(canvas, bottom, hover(picture, &map, stage), stage)
}

/// Positions along the edges, and in a strip the blocks' numbers.
fn labels(picture: &Coverage, map: &Map, span: [u64; 3], stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    let widest = 0.88 * text_width(&picture.window[0].end.to_string());
    for x in map.ticks(0, picture.block[0], u64::MAX, 1.5 * widest + 8.0) {
        let (text, at) = (x.to_string(), map.pixel(0, x));
        let half = 0.44 * text_width(&text);
        canvas.text(
            "middle small quiet",
            Point(at.max(half).min(stage.width - half), 6.0),
            text,
        );
    }
    if picture.dimensions > 1 {
        for y in map.ticks(1, picture.block[1], u64::MAX, 18.0) {
            canvas.text(
                "end small quiet",
                Point(map.frame.x - 6.0, map.pixel(1, y)),
                y.to_string(),
            );
        }
        return canvas;
    }
    let blocks = picture.window[0].start / picture.block[0]
        ..picture.window[0].end.min(span[0]) / picture.block[0];
    let name = |block: u64| stage.words.text(&msg!("coverage.block", block));
    let width = map.scale(0) * picture.block[0] as f64;
    if text_width(&name(blocks.end)) + 6.0 <= width {
        for block in blocks {
            let x = map.pixel(0, block * picture.block[0]) + width / 2.0;
            canvas.text("middle", Point(x, TOP + 11.0), name(block));
        }
    }
    canvas
}

fn hover(picture: &Coverage, map: &Map, stage: &Stage) -> Option<Hover> {
    let at = stage.pointer.filter(|_| map.frame.holds(stage.pointer))?;
    let along = |axis: usize, pixels: f64| {
        (map.window[axis].start + (pixels / map.scale(axis)) as u64).min(map.window[axis].end - 1)
    };
    let position = [
        along(0, at.0 - map.frame.x),
        along(1, at.1 - map.frame.y),
        picture.plane,
    ];
    let is_in = |size: [u64; 3]| (0..3).all(|axis| position[axis] < size[axis]);
    let value = |part: &dyn Fn(usize) -> u64| {
        (0..picture.dimensions.into())
            .map(|axis| part(axis).to_string())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let text = |part: &dyn Fn(usize) -> u64| {
        if picture.dimensions == 1 {
            value(part)
        } else {
            format!("({})", value(part))
        }
    };
    let detail = match (is_in(picture.data), is_in(picture.span)) {
        (true, true) => msg!("coverage.hover.working"),
        (false, true) => msg!("coverage.hover.idle"),
        (true, false) => msg!("coverage.hover.uncovered"),
        (false, false) => return None,
    };
    let detail = detail
        .with("position", text(&|axis| position[axis]))
        .with("block", text(&|axis| position[axis] / picture.block[axis]))
        .with("thread", text(&|axis| position[axis] % picture.block[axis]));
    Some(Hover {
        at,
        details: vec![detail],
        edits: vec![Edit::set("element", value(&|axis| position[axis]))],
    })
}
