//! The control unit and the I/O processor, the broadcast bus, and the grid of PEs.

use super::unit::{self, Unit};
use crate::panels::canvas::{
    Canvas, Drawing, LINE, Legend, Looks, Path, Point, Rect, Stage, class_if, classes, clipped,
    heat_class, heat_of, heat_scale, mark_class, text_width,
};
use lockstep_protocol::processors::{Gathered, Move, Processors, Tile};
use lockstep_protocol::{Edit, Mark, msg, number};

const UNITS_HEIGHT: f64 = 58.0;
const BUS_Y: f64 = UNITS_HEIGHT + 24.0;
const GRID_TOP: f64 = BUS_Y + 12.0;
/// The room under the grid, for its caption and its legend.
const FOOT: f64 = 46.0;
/// What a PE shows where a routed word never arrived.
const NO_VALUE: &str = "–";
/// The greatest width of a word that goes to or from the control unit.
const WORD_ROOM: f64 = 56.0;

struct Grid {
    columns: u16,
    area: Rect,
    /// The distance from one tile to the next.
    pitch: Point,
    gap: f64,
}

impl Grid {
    fn new(picture: &Processors, stage: &Stage) -> Self {
        let columns = f64::from(picture.columns);
        let rows = f64::from((picture.tiles.len() as u32).div_ceil(picture.columns));
        let even_width = (stage.width - 2.0) / columns;
        let mut down = ((stage.height - GRID_TOP - FOOT) / rows)
            .min(56.0)
            .min(even_width);
        // Whole pixels leave no seams in a heat map.
        if down >= 4.0 {
            down = down.floor();
        }
        // Tiles that hold a number are wide; those of a heat map are square.
        let across = if picture.columns <= 16 {
            even_width.min(92.0)
        } else {
            down
        };
        let left = ((stage.width - across * columns) / 2.0).floor();
        Self {
            columns: picture.columns as u16,
            area: Rect::new(left, GRID_TOP, across * columns, down * rows),
            pitch: Point::new(across, down),
            gap: if down >= 14.0 {
                (0.2 * down).min(8.0)
            } else {
                0.0
            },
        }
    }

    fn centre(&self, tile: u16) -> Point {
        let x = self.pitch.x * (f64::from(tile % self.columns) + 0.5);
        let y = self.pitch.y * (f64::from(tile / self.columns) + 0.5);
        self.area.corner() + Point::new(x, y)
    }

    fn rect(&self, tile: u16) -> Rect {
        let size = self.pitch - Point::new(1.5 * self.gap, self.gap);
        Rect::around(self.centre(tile), size.x, size.y)
    }

    /// Words ride between the tiles' lower right corners, clear of the numbers.
    fn port(&self, tile: u16) -> Point {
        self.centre(tile) + (self.pitch * 0.5 - Point::new(1.2, 0.9) * self.gap)
    }

    fn pointed(&self, stage: &Stage) -> Option<u16> {
        let offset = stage.pointer_in(self.area)? - self.area.corner();
        let row = (offset.y / self.pitch.y) as u16;
        Some(row * self.columns + (offset.x / self.pitch.x) as u16)
    }
}

pub fn draw(picture: &Processors, stage: &Stage) -> Drawing {
    let grid = Grid::new(picture, stage);
    let mut canvas = Canvas::default();
    let control = units(&mut canvas, picture, stage);
    bus(&mut canvas, picture, control.x + 26.0, &grid, stage);
    canvas.layer(fills(picture, &grid, stage));
    let is_landing = !picture.moves.is_empty();
    canvas.group(class_if(is_landing, "landing"), values(picture, &grid));
    canvas.layer(traffic(picture, &grid, stage));
    let bottom = footer(&mut canvas, picture, grid.area.bottom(), stage);

    let mut drawing = Drawing::new(canvas, stage.width, bottom);
    if let Some(index) = grid.pointed(stage)
        && let Some(tile) = picture.tiles.get(usize::from(index))
    {
        drawing.canvas.rect("spotlight", grid.rect(index), 3.0);
        drawing.tooltip(
            grid.centre(index),
            vec![("", describe(picture, tile, stage))],
        );
        drawing.edit_on_click(&[Edit::set("pe", tile.pe)]);
    }
    drawing
}

fn describe(picture: &Processors, tile: &Tile, stage: &Stage) -> String {
    let value = match tile.value {
        Some(value) => number::typeset(&number::plain_data(value)),
        None => NO_VALUE.to_owned(),
    };
    let detail = if picture.block == 1 {
        msg!("tree.holds")
    } else {
        msg!("array.block-holds")
    };
    stage
        .words
        .text(&detail.with("pe", tile.pe.to_string()).with("value", value))
}

/// Says what the tiles hold, and what their colours mean. Returns where that ends.
fn footer(canvas: &mut Canvas, picture: &Processors, top: f64, stage: &Stage) -> f64 {
    let showing = clipped(&stage.words.text(&picture.showing), stage.width / 1.1);
    canvas.text("strong", Point::new(1.0, top + 15.0), showing);
    if let Some(range) = heat_range(picture, stage) {
        return heat_scale(canvas, top + 27.0, range);
    }
    let marks = [
        Mark::Written.means(msg!("mark.written")),
        Mark::Moving.means(msg!("mark.routed")),
        Mark::Masked.means(msg!("mark.masked")),
    ];
    Legend::of_marks(canvas, top + 25.0, &marks, stage)
}

/// Draws the I/O processor and the control unit, and returns the control unit's place.
fn units(canvas: &mut Canvas, picture: &Processors, stage: &Stage) -> Rect {
    let mut scalars = Vec::new();
    for (name, value) in &picture.scalars {
        scalars.push(format!("{name} = {}", number::data(*value)));
    }
    let io = Unit {
        name: stage.words.get("array.io"),
        is_active: picture.io.is_active,
        lines: &[("", &stage.words.text(&picture.io.caption))],
    };
    let control = Unit {
        name: stage.words.get("array.control-unit"),
        is_active: !picture.instruction.is_empty(),
        lines: &[
            ("code strong", &picture.instruction),
            ("quiet", &scalars.join(" · ")),
        ],
    };
    let size = Point::new((0.27 * stage.width).clamp(106.0, 160.0), UNITS_HEIGHT);
    unit::pair(canvas, &io, &control, size, stage.width)
}

/// The bus comes down from the control unit at `stem`, and branches into up to 16 columns.
fn bus(canvas: &mut Canvas, picture: &Processors, stem: f64, grid: &Grid, stage: &Stage) {
    let mut broadcast = Canvas::default();
    let mut path = Path::default();
    path.vertical(stem, UNITS_HEIGHT + 1.0, BUS_Y);
    let left = grid.centre(0).x.min(stem);
    let right = grid.centre(grid.columns - 1).x.max(stem);
    path.horizontal(BUS_Y, left, right);
    for column in (0..grid.columns).step_by(grid.columns.div_ceil(16).into()) {
        let last_row = (picture.tiles.len() as u16 - 1 - column) / grid.columns;
        let last = grid.centre(column + last_row * grid.columns);
        let bottom = if grid.gap > 0.0 { last.y } else { GRID_TOP };
        path.vertical(last.x, BUS_Y, bottom);
        if let Some(word) = picture.word
            && picture.gathered.is_none()
        {
            let way = Path::through(&[
                Point::new(stem, UNITS_HEIGHT),
                Point::new(stem, BUS_Y),
                Point::new(last.x, BUS_Y),
                last,
            ]);
            broadcast.carry(way, &number::data(word), grid.pitch.x.max(LINE));
        }
    }
    canvas.layer(broadcast);
    let (wire, ink, label) = match &picture.bus {
        Some(carried) => ("bus active", "tone-main", stage.words.text(carried)),
        None => ("bus", "quiet", stage.words.get("array.bus.idle")),
    };
    canvas.path(wire, path);
    let at = Point::new(stem + 9.0, BUS_Y - 11.0);
    canvas.text(ink, at, clipped(&label, stage.width - at.x));
}

/// The ends of a heat map's scale, which covers the twin's values too.
fn heat_range(picture: &Processors, stage: &Stage) -> Option<(f64, f64)> {
    let (low, high) = picture.heat?;
    if let Some(lockstep_protocol::Body::Processors(twin)) = stage.twin
        && let Some((twins_low, twins_high)) = twin.heat
    {
        return Some((low.min(twins_low), high.max(twins_high)));
    }
    picture.heat
}

fn heat(range: Option<(f64, f64)>, tile: &Tile) -> Option<u32> {
    Some(heat_of(tile.value?, range?))
}

fn fills(picture: &Processors, grid: &Grid, stage: &Stage) -> Canvas {
    let range = heat_range(picture, stage);
    let mut looks = Looks::default();
    for (index, tile) in (0..).zip(&picture.tiles) {
        let heat = heat(range, tile);
        // A heat map shows only the marks that say a value is not to be trusted.
        let is_marked = heat.is_none() || matches!(tile.mark, Mark::Masked | Mark::Conflict);
        let mark = if is_marked { tile.mark } else { Mark::Plain };
        looks.path(mark, heat).rect(grid.rect(index));
    }
    let mut canvas = Canvas::default();
    for (look, path) in looks.0 {
        let mark = mark_class(look.mark);
        let edge = if grid.gap == 0.0 { "seamless" } else { mark };
        match look.hue {
            Some(heat) => canvas.path(classes(&[edge, &heat_class(heat)]), path),
            None => canvas.path(mark, path),
        }
    }
    canvas
}

fn values(picture: &Processors, grid: &Grid) -> Canvas {
    let mut canvas = Canvas::default();
    let Rect { width, height, .. } = grid.rect(0);
    if height < 12.0 || width < 18.0 {
        return canvas;
    }
    for (index, tile) in (0..).zip(&picture.tiles) {
        let text = tile.value.map_or(NO_VALUE.to_owned(), number::data);
        let is_tight = text_width(&text) > width - 2.0 || height < 16.0;
        let is_quiet = tile.mark == Mark::Masked && heat(picture.heat, tile).is_none();
        let class = classes(&[
            "middle",
            class_if(is_tight, "small"),
            class_if(is_quiet, "quiet"),
        ]);
        canvas.text(class, grid.centre(index), clipped(&text, 1.14 * width));
    }
    canvas
}

/// Words on their way between PEs, or up to the control unit.
fn traffic(picture: &Processors, grid: &Grid, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    for Move { word, way } in &picture.moves {
        if stage.animated && way.first() != way.last() {
            let corners: Vec<Point> = way.iter().map(|&tile| grid.centre(tile)).collect();
            let room = grid.rect(0).width;
            canvas.carry(Path::through(&corners), &number::data(*word), room);
        }
    }
    canvas.path("journey", hops(&picture.journey, grid));
    if let Some(&start) = picture.journey.first() {
        canvas.circle("crosspoint", grid.port(start), 3.0);
    }
    if let Some(source) = picture.gathered {
        gathering(&mut canvas, source, picture.word, grid);
    }
    canvas
}

/// A bowed arrow for each hop of one word.
fn hops(journey: &[u16], grid: &Grid) -> Path {
    let mut path = Path::default();
    let depth = 0.3 * grid.pitch.y;
    for hop in journey.windows(2) {
        let from = grid.port(hop[0]);
        let to = grid.port(hop[1]);
        let bow = if from.x == to.x {
            Point::new(depth, 0.0)
        } else {
            Point::new(0.0, depth)
        };
        let control = from.between(to, 0.5) + bow;
        path.move_to(from);
        path.quadratic_to(control, to);
        path.chevron(control, to, 7.0, 3.5);
    }
    path
}

/// An arrow up to the control unit, from one tile or else from the whole grid.
fn gathering(canvas: &mut Canvas, source: Gathered, word: Option<f64>, grid: &Grid) {
    // The arrow arrives to the right of the bus's label.
    let tip = Point::new(grid.area.right() - 12.0, UNITS_HEIGHT + 1.0);
    let (outline, x) = match source {
        Gathered::Word(tile) => (grid.rect(tile), grid.centre(tile).x),
        Gathered::Tests => (grid.area, tip.x),
    };
    let mut path = Path::default();
    path.flow(Point::new(x, outline.y), tip);
    canvas.rect("journey", outline, 3.0);
    let word = word.map(number::data).unwrap_or_default();
    canvas.carry(path.clone(), &word, WORD_ROOM);
    path.chevron(tip + Point::new(0.0, 1.0), tip, 7.0, 4.0);
    canvas.path("journey", path);
}
