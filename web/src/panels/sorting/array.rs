//! The PEs, their links and the values in them. On a line, a bar above each value shows its rank.

use super::layout::{Layout, PE_NUMBERS};
use super::tabs;
use super::values::{self, Swatches, arrowhead};
use crate::panels::canvas::{Canvas, Drawing, Hover, Legend, Path, Point, Rect, Stage, heat_scale};
use lockstep_protocol::sorting::Array;
use lockstep_protocol::{Msg, msg};

const COMPARED: &str = "compared";
const INTERCHANGED: &str = "compared interchanged";

pub fn draw(array: &Array, stage: &Stage) -> Drawing {
    let room = Point::new(stage.width, stage.height - tabs::height(array) - 36.0);
    let layout = Layout::new(array, room);
    let mut canvas = Canvas::default();
    let mut bottom = layout.area.bottom() + 6.0;
    if layout.detailed {
        canvas.layer(pairs(array, &layout));
        canvas.layer(machine(array, &layout));
        canvas.layer(sliding_values(array, &layout));
        if array.rows == 1 {
            bottom += PE_NUMBERS;
        }
        bottom = legend(&mut canvas, array, bottom, stage);
    } else {
        canvas.layer(colours(array, &layout));
        bottom = heat_scale(&mut canvas, bottom, array.range);
        if array.sampled {
            let note = stage.words.get("sort.key.sampled");
            canvas.text("quiet", Point::new(1.0, bottom + 9.0), note);
            bottom += 16.0;
        }
    }
    bottom += 8.0;
    let pointed_tab = tabs::draw(&mut canvas, array, bottom, stage);
    let hover = pointed_tab.or_else(|| pointed_values(array, &layout, stage));
    stage.finish(canvas, bottom + tabs::height(array), hover)
}

fn colours(array: &Array, layout: &Layout) -> Canvas {
    let mut swatches = Swatches::default();
    for tile in &array.tiles {
        // The squares of a mesh overlap a little, so that no seams show.
        let rect = if array.rows == 1 {
            layout.bar(tile)
        } else {
            layout.tile(tile).inset(-0.2)
        };
        swatches.add(tile.value, rect);
    }
    let mut canvas = Canvas::default();
    swatches.paint(&mut canvas);
    canvas
}

/// An outline around each two PEs that worked together in this step.
fn pairs(array: &Array, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let class = if array.compared {
        COMPARED
    } else {
        INTERCHANGED
    };
    let margin = (layout.link_length() / 4.0).max(1.0);
    for &(one, other) in &array.pairs {
        let one = layout.centre(one);
        let other = layout.centre(other);
        let size = Point::new((one.x - other.x).abs(), (one.y - other.y).abs()) + layout.pe_size;
        let both = Rect::around(one.between(other, 0.5), size.x, size.y);
        canvas.rect(class, both.inset(-margin), 2.0 * margin);
    }
    canvas
}

/// The empty PEs, their links, and the borders between the blocks that work side by side.
fn machine(array: &Array, layout: &Layout) -> Canvas {
    let area = layout.area;
    let mut links = Path::default();
    let mut borders = Path::default();
    for row in 0..array.rows {
        links.line(layout.at(row, 0), layout.at(row, array.columns - 1));
    }
    for column in 0..array.columns {
        links.line(layout.at(0, column), layout.at(array.rows - 1, column));
        if column > 0 && column.is_multiple_of(array.block) {
            borders.vertical(
                area.x + layout.pitch.x * f64::from(column),
                0.0,
                area.bottom(),
            );
        }
    }
    let mut canvas = Canvas::default();
    canvas.path("guide", borders);
    canvas.path("wire", links);
    canvas.path("snake", snakes(array, layout));
    let radius = (layout.pe_size.y / 6.0).min(6.0);
    for pe in 0..array.tiles.len() as u16 {
        canvas.rect("cell ahead", layout.pe(pe).inset(1.0), radius);
        if array.rows == 1 && (layout.pitch.x > 19.0 || pe.is_multiple_of(4)) {
            let prefix = if layout.pitch.x > 40.0 { "PE" } else { "" };
            let at = Point::new(layout.centre(pe).x, area.bottom() + 8.0);
            canvas.text("middle quiet small", at, format!("{prefix}{pe}"));
        }
    }
    canvas
}

/// The order in which each block of a mesh is to be sorted, with an arrowhead on every link that
/// has room.
fn snakes(array: &Array, layout: &Layout) -> Path {
    let mut path = Path::default();
    if array.rows == 1 {
        return path;
    }
    let head_length = (layout.link_length() / 3.0).min(6.0);
    for block in 0..array.columns.div_ceil(array.block) {
        let at = |position: u32| {
            let row = position / array.block;
            let along = position % array.block;
            let column = if row.is_multiple_of(2) {
                along
            } else {
                array.block - 1 - along
            };
            layout.at(row, block * array.block + column)
        };
        for position in 1..array.rows * array.block {
            let from = at(position - 1);
            let to = at(position);
            path.line(from, to);
            if layout.link_length() >= 8.0 {
                let tip = from.between(to, 0.5).towards(to, head_length / 2.0);
                arrowhead(&mut path, from, tip, head_length);
            }
        }
    }
    path
}

fn sliding_values(array: &Array, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let mut moving = Canvas::default();
    for tile in &array.tiles {
        let mut piece = Canvas::default();
        if array.rows == 1 {
            values::tile(&mut piece, tile.value, layout.bar(tile), None);
        }
        values::tile(&mut piece, tile.value, layout.tile(tile), layout.type_class);
        if tile.from == tile.pe {
            canvas.layer(piece);
        } else {
            let way = Path::through(&[layout.centre(tile.from), layout.centre(tile.pe)]);
            moving.slide(way, piece);
        }
    }
    canvas.layer(moving);
    canvas
}

fn legend(canvas: &mut Canvas, array: &Array, top: f64, stage: &Stage) -> f64 {
    let mut legend = Legend::new(top, stage.width);
    for &(class, key) in &[
        (COMPARED, "sort.key.compared"),
        (INTERCHANGED, "sort.key.interchanged"),
    ] {
        let swatch = legend.entry(stage.words.get(key));
        legend.canvas.rect(class, swatch, 4.0);
    }
    if array.rows > 1 {
        let swatch = legend.entry(stage.words.get("sort.key.snake"));
        let mut arrow = Path::through(&[swatch.left_middle(), swatch.right_middle()]);
        arrowhead(&mut arrow, swatch.centre(), swatch.right_middle(), 6.0);
        legend.canvas.path("snake", arrow);
    }
    legend.finish(canvas)
}

/// The values of the PE under the pointer, or of the one whose bar is.
fn pointed_values(array: &Array, layout: &Layout, stage: &Stage) -> Option<Hover> {
    let at = stage.pointer?;
    let mut details = Vec::new();
    for tile in &array.tiles {
        let slot = layout.slot(tile.pe);
        let reach = slot.with_y(
            slot.y - layout.bars_height,
            slot.height + layout.bars_height,
        );
        if reach.contains(at) {
            let value = values::text(tile.value);
            details.push(if array.sampled {
                Msg::plain(value)
            } else {
                msg!("sort.holds", pe = tile.pe, value)
            });
        }
    }
    Some(Hover::new(at, details))
}
