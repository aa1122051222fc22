//! The control unit and the I/O processor, the broadcast bus, and the grid of PEs.

use super::unit::unit;
use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::marks::{Looks, clipped, heat_of, legend, mark_class, scale};
use crate::panels::stage::{Drawing, Stage, editing};
use lockstep_protocol::diagrams::{Mark, Processors, Tile};
use lockstep_protocol::{Edit, msg, number};

const UNITS_HEIGHT: f64 = 58.0;
const BUS: f64 = UNITS_HEIGHT + 24.0;
const GRID_TOP: f64 = BUS + 12.0;
const FOOT: f64 = 46.0;

struct Grid {
    columns: u32,
    /// Of the whole, and from one tile to the next.
    area: Rect,
    pitch: Point,
    gap: f64,
}

impl Grid {
    fn new(picture: &Processors, stage: &Stage) -> Self {
        let (columns, rows) = (
            f64::from(picture.columns),
            f64::from((picture.tiles.len() as u32).div_ceil(picture.columns)),
        );
        let down = ((stage.height - GRID_TOP - FOOT) / rows)
            .min(56.0)
            .min((stage.width - 2.0) / columns);
        // Whole pixels leave no seams in a heat map.
        let down = if down >= 4.0 { down.floor() } else { down };
        // Tiles that hold a number are wide; those of a heat map are square.
        let across = if picture.columns <= 16 {
            ((stage.width - 2.0) / columns).min(92.0)
        } else {
            down
        };
        let area = Rect::new(
            ((stage.width - across * columns) / 2.0).floor(),
            GRID_TOP,
            across * columns,
            down * rows,
        );
        Self {
            columns: picture.columns,
            area,
            pitch: Point(across, down),
            gap: if down >= 14.0 {
                (0.2 * down).min(8.0)
            } else {
                0.0
            },
        }
    }

    fn centre(&self, tile: u16) -> Point {
        let (column, row) = (
            u32::from(tile) % self.columns,
            u32::from(tile) / self.columns,
        );
        Point(
            self.area.x + self.pitch.0 * (f64::from(column) + 0.5),
            self.area.y + self.pitch.1 * (f64::from(row) + 0.5),
        )
    }

    fn rect(&self, tile: u16) -> Rect {
        Rect::around(
            self.centre(tile),
            self.pitch.0 - 1.5 * self.gap,
            self.pitch.1 - self.gap,
        )
    }

    fn tile_at(&self, pointer: Option<Point>) -> Option<u16> {
        let Point(x, y) = pointer.filter(|_| self.area.holds(pointer))?;
        Some(
            ((y - self.area.y) / self.pitch.1) as u16 * self.columns as u16
                + ((x - self.area.x) / self.pitch.0) as u16,
        )
    }
}

pub fn draw(picture: &Processors, stage: &Stage) -> Drawing {
    let grid = Grid::new(picture, stage);
    let mut canvas = Canvas::default();
    canvas.group("", 0, head(picture, &grid, stage));
    canvas.group("", 0, tiles(picture, &grid, stage.animated));
    canvas.group("", picture.step, traffic(picture, &grid, stage.animated));
    let bottom = grid.area.y + grid.area.height;
    canvas.text(
        "strong",
        Point(1.0, bottom + 15.0),
        clipped(&stage.words.text(&picture.showing), stage.width / 1.1),
    );
    let height = match picture.heat {
        Some(range) => scale(&mut canvas, bottom + 27.0, range),
        None => {
            let marks = [
                (Mark::Written, msg!("mark.written")),
                (Mark::Moving, msg!("mark.routed")),
                (Mark::Masked, msg!("mark.masked")),
            ];
            legend(&mut canvas, bottom + 25.0, &marks, stage)
        }
    };
    let mut drawing = Drawing::new(canvas, stage.width, height);
    let mut overlay = Canvas::default();
    if let Some((index, tile)) = grid
        .tile_at(stage.pointer)
        .and_then(|index| Some((index, picture.tiles.get(usize::from(index))?)))
    {
        let value = tile.value.map_or("–".to_owned(), |value| {
            number::typeset(&number::plain_data(value))
        });
        let text = if picture.block == 1 {
            msg!("tree.holds")
        } else {
            msg!("array.block-holds")
        };
        overlay.rect("spotlight", grid.rect(index), 3.0);
        overlay.tooltip(
            grid.centre(index),
            drawing.size,
            vec![(
                "",
                stage
                    .words
                    .text(&text.with("pe", tile.pe.to_string()).with("value", value)),
            )],
        );
        drawing.click = editing(vec![Edit::set("pe", tile.pe)]);
    }
    drawing.canvas.group("", 0, overlay);
    drawing
}

fn head(picture: &Processors, grid: &Grid, stage: &Stage) -> Canvas {
    let (mut canvas, words) = (Canvas::default(), stage.words);
    let io = Rect::new(
        1.0,
        1.0,
        (0.27 * stage.width).clamp(106.0, 160.0),
        UNITS_HEIGHT,
    );
    let control = Rect::new(
        io.width + 17.0,
        1.0,
        stage.width - io.width - 18.0,
        UNITS_HEIGHT,
    );
    let scalars: Vec<String> = picture
        .scalars
        .iter()
        .map(|(name, value)| format!("{name} = {}", number::data(*value)))
        .collect();
    canvas.line(
        "wire",
        Point(io.x + io.width, io.centre().1),
        Point(control.x, io.centre().1),
    );
    unit(
        &mut canvas,
        io,
        picture.io.1,
        words.get("array.io"),
        &[("", &words.text(&picture.io.0))],
    );
    let running = !picture.instruction.is_empty();
    unit(
        &mut canvas,
        control,
        running,
        words.get("array.control-unit"),
        &[
            ("code strong", &picture.instruction),
            ("quiet", &scalars.join(" · ")),
        ],
    );

    let mut bus = Path::default();
    let stem = control.x + 26.0;
    bus.line(Point(stem, UNITS_HEIGHT + 1.0), Point(stem, BUS));
    bus.line(
        Point(grid.centre(0).0.min(stem), BUS),
        Point(grid.centre(grid.columns as u16 - 1).0.max(stem), BUS),
    );
    for column in (0..grid.columns as u16).step_by(grid.columns.div_ceil(16) as usize) {
        let last_row = (picture.tiles.len() as u16 - 1 - column) / grid.columns as u16;
        let foot = if grid.gap > 0.0 {
            grid.centre(column + last_row * grid.columns as u16).1
        } else {
            GRID_TOP
        };
        bus.line(
            Point(grid.centre(column).0, BUS),
            Point(grid.centre(column).0, foot),
        );
    }
    canvas.path(
        if picture.bus.is_some() {
            "bus active"
        } else {
            "bus"
        },
        bus,
    );
    let label = words.text(picture.bus.as_ref().unwrap_or(&msg!("array.bus.idle")));
    canvas.text(
        if picture.bus.is_some() {
            "tone-main"
        } else {
            "quiet"
        },
        Point(stem + 9.0, BUS - 11.0),
        clipped(&label, stage.width - stem - 9.0),
    );
    canvas
}

fn heat(picture: &Processors, tile: &Tile) -> Option<u32> {
    Some(heat_of(tile.value?, picture.heat?))
}

fn tiles(picture: &Processors, grid: &Grid, animated: bool) -> Canvas {
    let mut looks = Looks::default();
    let (mut numbers, landing) = (Canvas::default(), animated && !picture.moves.is_empty());
    for (index, tile) in (0..).zip(&picture.tiles) {
        let (heat, rect) = (heat(picture, tile), grid.rect(index));
        let look = (
            if heat.is_none() || matches!(tile.mark, Mark::Masked | Mark::Conflict) {
                tile.mark
            } else {
                Mark::Plain
            },
            heat,
        );
        looks.add(look, rect);
        if rect.height >= 12.0 && rect.width >= 18.0 {
            let text = tile.value.map_or("–".to_owned(), number::data);
            let class = if text_width(&text) <= rect.width - 2.0 && rect.height >= 16.0 {
                "middle"
            } else {
                "middle small"
            };
            let quiet = if tile.mark == Mark::Masked && heat.is_none() {
                " quiet"
            } else {
                ""
            };
            numbers.text(
                [class, quiet].concat(),
                rect.centre(),
                clipped(&text, 1.14 * rect.width),
            );
        }
    }
    let mut fills = Canvas::default();
    for ((mark, heat), path) in looks.0 {
        let edge = if grid.gap == 0.0 {
            "seamless"
        } else {
            mark_class(mark)
        };
        fills.path(
            heat.map_or(mark_class(mark).to_owned(), |heat| {
                format!("{edge} heat heat-{heat}")
            }),
            path,
        );
    }
    let mut canvas = Canvas::default();
    canvas.group("", 0, fills);
    canvas.group(
        if landing { "landing" } else { "" },
        picture.step * u32::from(landing),
        numbers,
    );
    canvas
}

/// Words on their way between PEs, or up to the control unit.
fn traffic(picture: &Processors, grid: &Grid, animated: bool) -> Canvas {
    let mut canvas = Canvas::default();
    // Words ride from corner to corner, clear of the numbers.
    let port = |tile: u16| {
        grid.centre(tile)
            + Point(
                grid.pitch.0 / 2.0 - 1.2 * grid.gap,
                grid.pitch.1 / 2.0 - 0.9 * grid.gap,
            )
    };
    for &(from, to) in picture
        .moves
        .iter()
        .filter(|(from, to)| animated && from != to)
    {
        let mut path = Path::default();
        path.line(port(from), port(to));
        canvas.path_with(
            "traveller tone-third".into(),
            path,
            &[
                ("pathLength", 1.0),
                ("stroke-width", (0.3 * grid.pitch.1).min(9.0)),
            ],
        );
    }
    let mut journey = Path::default();
    for hop in picture.journey.windows(2) {
        let (from, to) = (port(hop[0]), port(hop[1]));
        let bow = if from.0 == to.0 {
            Point(0.3 * grid.pitch.1, 0.0)
        } else {
            Point(0.0, 0.3 * grid.pitch.1)
        };
        let control = from.between(to, 0.5) + bow;
        let back = to.towards(control, 7.0) - to;
        journey.command('M', &[from]);
        journey.command('Q', &[control, to]);
        journey.command(
            'M',
            &[
                to + back + back.turned() * 0.5,
                to,
                to + back - back.turned() * 0.5,
            ],
        );
    }
    canvas.path("journey", journey);
    picture
        .journey
        .first()
        .into_iter()
        .for_each(|&start| canvas.circle("crosspoint", port(start), 3.0));
    if let Some(source) = picture.gathered {
        let from = source.map_or(grid.area, |tile| grid.rect(tile));
        // It arrives to the right of the bus's label.
        let end = Point(grid.area.x + grid.area.width - 12.0, UNITS_HEIGHT + 1.0);
        let start = Point(
            if source.is_some() {
                from.centre().0
            } else {
                end.0
            },
            from.y,
        );
        let mut path = Path::default();
        path.flow(start, end);
        canvas.rect("journey", from, 3.0);
        canvas.path_with(
            "traveller tone-third".into(),
            path.clone(),
            &[("pathLength", 1.0), ("stroke-width", 9.0)],
        );
        path.command('M', &[end + Point(-4.0, 7.0), end, end + Point(4.0, 7.0)]);
        canvas.path("journey", path);
    }
    canvas
}
