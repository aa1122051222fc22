//! Where the racks, the switches and their wires go. One switch is above the racks, and the other
//! below.

use crate::panels::canvas::{Point, Rect, Stage};
use lockstep_protocol::cluster::Racks;

const SWITCH_HEIGHT: f64 = 24.0;
/// The room beside the switches, for the wires from the routers.
const MARGIN: f64 = 20.0;
/// The room at the top for the lines that lead outside, and how far down they run.
const OUTSIDE: f64 = 48.0;
const LINE_Y: f64 = 27.0;
const LEGEND: f64 = 26.0;
/// The least width of a rack and its gutter that leaves room for a number.
const NUMBERED: f64 = 36.0;

pub struct Room {
    width: f64,
    links: f64,
    rows: usize,
    columns: usize,
    /// What the racks share between them.
    floor: Rect,
    /// The distance from the floor to a switch.
    aisle: f64,
}

/// Racks are taller than wide, and wide enough for their numbers unless there are very many. A
/// power of two fills every row of the usual sizes.
fn rows_for(count: usize, width: f64, height: f64) -> usize {
    let shapely = 0.7 * (count as f64 * height / (1.2 * width)).sqrt();
    let least_width = if count <= 256 {
        NUMBERED
    } else {
        NUMBERED / 2.0
    };
    let fewest = count as f64 * least_width / width;
    (shapely.max(fewest).ceil() as usize).next_power_of_two()
}

impl Room {
    pub fn new(picture: &Racks, stage: &Stage) -> Self {
        let count = picture.racks.len();
        let (top, margin) = if picture.lines.is_empty() {
            (2.0, 2.0)
        } else {
            (OUTSIDE, MARGIN)
        };
        let width = stage.width - 2.0 * margin;
        let is_one_row = width / count as f64 >= NUMBERED;
        let aisle = if is_one_row { 52.0 } else { 12.0 };
        let switches = picture.switches.len() as f64 * (SWITCH_HEIGHT + aisle);
        let height = stage.height - top - LEGEND - switches;

        let most_rows = if is_one_row {
            1
        } else {
            rows_for(count, width, height)
        };
        let columns = count.div_ceil(most_rows);
        let rows = count.div_ceil(columns);
        let lowest_row = if count <= 64 { 36.0 } else { 15.5 };
        let row_height = (height / rows as f64).max(lowest_row).min(170.0);
        let floor_top = top + SWITCH_HEIGHT + aisle;
        Self {
            width: stage.width,
            links: picture.links.into(),
            rows,
            columns,
            floor: Rect::new(margin, floor_top, width, rows as f64 * row_height),
            aisle,
        }
    }

    pub fn switch(&self, switch: usize) -> Rect {
        let y = match switch {
            0 => self.floor.y - self.aisle - SWITCH_HEIGHT,
            _ => self.floor.bottom() + self.aisle,
        };
        self.floor.with_y(y, SWITCH_HEIGHT)
    }

    pub fn bottom(&self, switches: usize) -> f64 {
        let lowest = if switches > 1 {
            self.switch(1)
        } else {
            self.floor
        };
        lowest.bottom()
    }

    /// A rack, and the gutter at its right.
    fn cell(&self, slot: usize) -> Rect {
        let width = self.floor.width / self.columns as f64;
        let height = self.floor.height / self.rows as f64;
        Rect::new(self.floor.x, self.floor.y, width, height).in_grid(slot, self.columns)
    }

    pub fn rack(&self, slot: usize) -> Rect {
        let cell = self.cell(slot);
        if self.rows == 1 {
            return Rect::around(cell.centre(), (0.76 * cell.width).min(76.0), cell.height);
        }
        let margin = (0.06 * cell.height).max(1.5);
        cell.inset(margin).with_x(cell.x + 1.0, 0.53 * cell.width)
    }

    /// The distance from one wire to the next.
    pub fn pitch(&self) -> f64 {
        match self.rows {
            1 => self.rack(0).width / self.links,
            rows => 0.47 * self.cell(0).width / (rows as f64 * self.links + 2.0),
        }
    }

    /// Where a link leaves its rack, where it bends, and where it reaches its switch.
    pub fn wire(&self, slot: usize, switch: usize, link: usize) -> [Point; 3] {
        let rack = self.rack(slot);
        let link = link as f64;
        let row = slot / self.columns;
        let (edge, port, inwards, rows_between) = match switch {
            0 => (rack.y, self.switch(0).bottom(), 1.0, row),
            _ => (rack.bottom(), self.switch(1).y, -1.0, self.rows - 1 - row),
        };
        if self.rows == 1 {
            let x = rack.x + self.pitch() * (link + 0.5);
            return [
                Point::new(x, edge),
                Point::new(x, (edge + port) / 2.0),
                Point::new(x, port),
            ];
        }
        // The racks nearest to a switch take the innermost lanes of the gutter, so the wires to one
        // switch never cross.
        let lane = rack.right() + self.pitch() * (rows_between as f64 * self.links + link + 1.5);
        let y = edge + inwards * rack.height * (link + 1.0) / (2.0 * self.links + 1.0);
        [
            Point::new(rack.right(), y),
            Point::new(lane, y),
            Point::new(lane, port),
        ]
    }

    /// The first line is at the left, and the second at the right.
    fn mirrored(&self, line: usize, x: f64, y: f64) -> Point {
        Point::new(if line == 0 { x } else { self.width - x }, y)
    }

    pub fn router(&self, line: usize) -> Point {
        self.mirrored(line, 9.0, LINE_Y)
    }

    /// The wire from a line's router to a switch.
    pub fn feed(&self, line: usize, switch: usize) -> [Point; 3] {
        let x = if switch == 0 { 12.0 } else { 6.0 };
        let y = self.switch(switch).centre().y;
        [
            self.mirrored(line, x, LINE_Y),
            self.mirrored(line, x, y),
            self.mirrored(line, MARGIN, y),
        ]
    }

    /// What the line leads to, and the point where it gets there.
    pub fn far_end(&self, line: usize, lines: usize, width: f64) -> (Rect, Point) {
        let start = (self.width / lines as f64 - width - 4.0).clamp(36.0, 150.0);
        let centre = self.mirrored(line, start + width / 2.0, LINE_Y);
        (
            Rect::around(centre, width, 22.0),
            self.mirrored(line, start, LINE_Y),
        )
    }

    /// The wires would run together if all were drawn.
    pub fn is_crowded(&self) -> bool {
        self.pitch() < 1.3
    }

    /// In a crowded room only the racks on the diagonal show their wires, as in a textbook.
    pub fn shows_wires(&self, slot: usize) -> bool {
        let diagonal_row = slot % self.columns * self.rows / self.columns;
        !self.is_crowded() || slot / self.columns == diagonal_row
    }
}
