//! The PEs, their links and the values in them. On a line, a bar above each value shows its rank.

use super::{tabs, values};
use crate::panels::canvas::{Canvas, Path, Point, Rect};
use crate::panels::hover::{self, Hover};
use crate::panels::marks;
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::schematics::sorting::{Array, Tile};
use lockstep_protocol::{Msg, msg};

/// With less room than this for each PE, only the values' colours are drawn.
const LEAST_PITCH: f64 = 15.0;
const PE_NUMBERS: f64 = 18.0;

struct Layout {
    columns: u32,
    /// Around all the PEs.
    area: Rect,
    pitch: Point,
    /// The size of a PE.
    pe: Point,
    /// The room for bars above a line.
    bars: f64,
    detailed: bool,
    type_class: Option<&'static str>,
    /// Some PEs hold two values, so every value takes half of one.
    halved: bool,
}

impl Layout {
    fn new(array: &Array, room: Point) -> Self {
        let (rows, columns) = (f64::from(array.rows), f64::from(array.columns));
        let (across, down) = ((room.0 - 8.0) / columns, (room.1 / rows).min(76.0));
        let detailed = across.min(down) >= LEAST_PITCH && array.tiles.len() <= 256;
        let widest = if detailed {
            values::widest(array.tiles.iter().map(|tile| &tile.value))
        } else {
            0.0
        };
        let pitch = match (array.rows, detailed) {
            (1, true) => Point(
                across.min((widest + 30.0).max(84.0)),
                across.clamp(46.0, 62.0),
            ),
            (1, false) => Point(across, 8.0),
            (_, true) => Point(
                across.min((1.5 * down).max(1.6 * widest + 12.0)),
                down.min(across),
            ),
            _ => Point(
                across.min((1.6 * down).max(160.0 / columns)),
                down.min(1.6 * across),
            ),
        };
        let gap = |pitch: f64| {
            if detailed {
                (0.34 * pitch - 4.0).min(22.0)
            } else {
                0.0
            }
        };
        // Long numbers take room from the links.
        let pe = Point(
            (pitch.0 - gap(pitch.0)).max((widest + 4.0).min(pitch.0 - 3.0)),
            pitch.1 - gap(pitch.1),
        );
        let bars = if array.rows == 1 {
            (room.1 - pitch.1 - PE_NUMBERS).min(0.45 * room.0)
        } else {
            0.0
        };
        let area = Rect::new(
            (room.0 - pitch.0 * columns) / 2.0,
            bars + 2.0,
            pitch.0 * columns,
            pitch.1 * rows,
        );
        let halved = array.tiles.iter().any(|tile| tile.guest);
        let height = if halved { pe.1 / 2.0 } else { pe.1 };
        let type_class = values::type_for(widest, pe.0, height);
        Self {
            columns: array.columns,
            area,
            pitch,
            pe,
            bars,
            detailed,
            type_class,
            halved,
        }
    }

    fn at(&self, row: u32, column: u32) -> Point {
        let offset = Point(
            self.pitch.0 * (f64::from(column) + 0.5),
            self.pitch.1 * (f64::from(row) + 0.5),
        );
        Point(self.area.x, self.area.y) + offset
    }

    fn centre(&self, pe: u16) -> Point {
        self.at(u32::from(pe) / self.columns, u32::from(pe) % self.columns)
    }

    fn pe(&self, pe: u16) -> Rect {
        Rect::around(self.centre(pe), self.pe.0, self.pe.1)
    }

    fn tile(&self, tile: &Tile) -> Rect {
        let whole = self.pe(tile.pe);
        let half = whole.height / 2.0;
        // In an even row of a mesh, the guest belongs to the row above.
        let is_lower = tile.guest == (u32::from(tile.pe) / self.columns).is_multiple_of(2);
        match self.halved {
            true => Rect {
                y: whole.y + if is_lower { half + 0.5 } else { 0.0 },
                height: half - 0.5,
                ..whole
            },
            false => whole,
        }
    }

    fn bar(&self, tile: &Tile) -> Rect {
        let height = (self.bars - 8.0) * (0.06 + 0.94 * f64::from(tile.value.level) / 255.0);
        let width = if self.detailed {
            (0.7 * self.pe.0).min(34.0)
        } else {
            self.pe.0
        };
        let left = self.centre(tile.pe).0 - width / 2.0;
        let (left, width) = match self.halved {
            true => (
                left + if tile.guest { width / 2.0 } else { 0.0 },
                width / 2.0,
            ),
            false => (left, width),
        };
        Rect::new(left, self.bars - height, width, height)
    }
}

pub fn draw(array: &Array, stage: &Stage) -> Drawing {
    let layout = Layout::new(
        array,
        Point(stage.width, stage.height - tabs::height(array) - 36.0),
    );
    let mut canvas = Canvas::default();
    let mut bottom = layout.area.y + layout.area.height;
    if layout.detailed {
        canvas.group("", 0, machine(array, &layout));
        canvas.group(
            "",
            array.step,
            sliding_values(array, &layout, stage.animated),
        );
        bottom += if array.rows == 1 { PE_NUMBERS } else { 0.0 };
    } else {
        let place = |tile| {
            if array.rows == 1 {
                layout.bar(tile)
            } else {
                layout.tile(tile).inset(-0.2)
            }
        };
        let mut layer = Canvas::default();
        values::swatches(
            &mut layer,
            array.tiles.iter().map(|tile| (tile.value, place(tile))),
        );
        canvas.group("", 0, layer);
    }
    bottom = key(&mut canvas, array, &layout, bottom + 6.0, stage) + 8.0;
    let hover =
        tabs::draw(&mut canvas, array, bottom, stage).or_else(|| hovered(array, &layout, stage));
    hover::finish(canvas, bottom + tabs::height(array), hover, stage)
}

/// Everything but the values.
fn machine(array: &Array, layout: &Layout) -> Canvas {
    let (mut canvas, mut links, mut borders) =
        (Canvas::default(), Path::default(), Path::default());
    let (last_row, last_column, area) = (array.rows - 1, array.columns - 1, layout.area);
    (0..array.rows).for_each(|row| links.line(layout.at(row, 0), layout.at(row, last_column)));
    (0..array.columns)
        .for_each(|column| links.line(layout.at(0, column), layout.at(last_row, column)));
    for column in (array.block..array.columns).step_by(array.block as usize) {
        let x = area.x + layout.pitch.0 * f64::from(column);
        borders.line(Point(x, 0.0), Point(x, area.y + area.height));
    }
    let margin = ((layout.pitch.0 - layout.pe.0).min(layout.pitch.1 - layout.pe.1) / 4.0).max(1.0);
    for &(one, other) in &array.pairs {
        let (one, other) = (layout.centre(one), layout.centre(other));
        let size = Point((one.0 - other.0).abs(), (one.1 - other.1).abs()) + layout.pe;
        let outline = Rect::around(one.between(other, 0.5), size.0, size.1).inset(-margin);
        canvas.rect(pair_class(array.compared), outline, 2.0 * margin);
    }
    canvas.path("guide", borders);
    canvas.path("wire", links);
    canvas.path("snake", snakes(array, layout));
    for pe in 0..array.tiles.len() as u16 {
        canvas.rect(
            "cell ahead",
            layout.pe(pe).inset(1.0),
            (layout.pe.1 / 6.0).min(6.0),
        );
        if array.rows == 1 && (layout.pitch.0 > 19.0 || pe % 4 == 0) {
            let label = if layout.pitch.0 > 40.0 {
                format!("PE{pe}")
            } else {
                pe.to_string()
            };
            canvas.text(
                "middle quiet small",
                Point(layout.centre(pe).0, area.y + area.height + 8.0),
                label,
            );
        }
    }
    canvas
}

fn pair_class(compared: bool) -> &'static str {
    if compared {
        "compared"
    } else {
        "compared interchanged"
    }
}

/// The order in which each block of a mesh is to be sorted, with an arrowhead on every link that has room.
fn snakes(array: &Array, layout: &Layout) -> Path {
    let mut path = Path::default();
    let gap = (layout.pitch.0 - layout.pe.0).min(layout.pitch.1 - layout.pe.1);
    for left in (0..array.columns)
        .step_by(array.block as usize)
        .filter(|_| array.rows > 1)
    {
        let at = |position: u32| {
            let (row, offset) = (position / array.block, position % array.block);
            layout.at(
                row,
                left + if row % 2 == 0 {
                    offset
                } else {
                    array.block - 1 - offset
                },
            )
        };
        for (from, to) in
            (1..array.rows * array.block).map(|position| (at(position - 1), at(position)))
        {
            path.line(from, to);
            if gap >= 8.0 {
                let length = (gap / 3.0).min(6.0);
                values::arrowhead(
                    &mut path,
                    from,
                    from.between(to, 0.5).towards(to, length / 2.0),
                    length,
                );
            }
        }
    }
    path
}

fn sliding_values(array: &Array, layout: &Layout, animated: bool) -> Canvas {
    let mut canvas = Canvas::default();
    for tile in &array.tiles {
        let mut piece = Canvas::default();
        // The style sheet slides a piece by its own size, which this unpainted box makes one PE's.
        piece.rect(
            "",
            Rect::around(layout.centre(tile.pe), layout.pitch.0, layout.pitch.1),
            0.0,
        );
        if array.rows == 1 {
            values::tile(&mut piece, tile.value, layout.bar(tile), None);
        }
        values::tile(&mut piece, tile.value, layout.tile(tile), layout.type_class);
        let class = match i32::from(tile.from) - i32::from(tile.pe) {
            _ if !animated => "",
            0 => "",
            -1 => "slides from-left",
            1 => "slides from-right",
            ..0 => "slides from-above",
            _ => "slides from-below",
        };
        canvas.group(class, 0, piece);
    }
    canvas
}

/// Returns where it ends.
fn key(canvas: &mut Canvas, array: &Array, layout: &Layout, top: f64, stage: &Stage) -> f64 {
    let (mut layer, words) = (Canvas::default(), stage.words);
    let mut end = top;
    if layout.detailed {
        let mut labels = vec![
            words.get("sort.key.compared"),
            words.get("sort.key.interchanged"),
        ];
        labels.extend((array.rows > 1).then(|| words.get("sort.key.snake")));
        end = layer.legend(top, stage.width, labels, &|canvas, index, rect| {
            if index < 2 {
                return canvas.rect(pair_class(index == 0), rect, 4.0);
            }
            let (mut arrow, half) = (Path::default(), Point(rect.width / 2.0, 0.0));
            arrow.line(rect.centre() - half, rect.centre() + half);
            values::arrowhead(&mut arrow, rect.centre(), rect.centre() + half, 6.0);
            canvas.path("snake", arrow);
        });
    } else {
        end = marks::scale(&mut layer, end, array.range);
        if array.sampled {
            layer.text(
                "quiet",
                Point(1.0, end + 9.0),
                words.get("sort.key.sampled"),
            );
            end += 16.0;
        }
    }
    canvas.group("", 0, layer);
    end
}

fn hovered(array: &Array, layout: &Layout, stage: &Stage) -> Option<Hover> {
    let at = stage.pointer?;
    let reach = |tile: &Tile| {
        let cell = Rect::around(layout.centre(tile.pe), layout.pitch.0, layout.pitch.1);
        Rect {
            y: cell.y - layout.bars,
            height: cell.height + layout.bars,
            ..cell
        }
    };
    let describe = |tile: &Tile| match array.sampled {
        true => Msg::plain(values::text(tile.value)),
        false => msg!("sort.holds", pe = tile.pe, value = values::text(tile.value)),
    };
    let details: Vec<_> = array
        .tiles
        .iter()
        .filter(|tile| reach(tile).holds(Some(at)))
        .map(describe)
        .collect();
    Some(Hover {
        at,
        details,
        edits: Vec::new(),
    })
}
