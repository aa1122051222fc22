//! Where the racks, the switches and their wires go. One switch is above the racks, and the other below.

use crate::panels::canvas::{Point, Rect};
use crate::panels::stage::Stage;
use lockstep_protocol::schematics::cluster::Racks;

const SWITCH: f64 = 24.0;
/// Beside the switches, for the wires from the routers.
const MARGIN: f64 = 20.0;
const OUTSIDE: f64 = 48.0;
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
    /// From the floor to a switch.
    aisle: f64,
}

impl Room {
    pub fn new(picture: &Racks, stage: &Stage) -> Self {
        let (count, bars) = (picture.racks.len(), picture.switches.len() as f64);
        let (top, margin) = if picture.lines.is_empty() {
            (2.0, 2.0)
        } else {
            (OUTSIDE, MARGIN)
        };
        let width = stage.width - 2.0 * margin;
        let is_row = width / count as f64 >= NUMBERED;
        let aisle = if is_row { 52.0 } else { 12.0 };
        let room = stage.height - top - LEGEND - bars * (SWITCH + aisle);
        // Racks are taller than wide, and wide enough for their numbers unless there are very many.
        let shapely = 0.7 * (count as f64 * room / (1.2 * width)).sqrt();
        let fewest = count as f64
            * if count <= 256 {
                NUMBERED
            } else {
                NUMBERED / 2.0
            }
            / width;
        // A power of two fills every row of the usual sizes.
        let rows = if is_row {
            1
        } else {
            (shapely.max(fewest).ceil() as usize).next_power_of_two()
        };
        let columns = count.div_ceil(rows);
        let rows = count.div_ceil(columns);
        let least = if count <= 64 { 36.0 } else { 15.5 };
        let height = rows as f64 * (room / rows as f64).clamp(least, 170.0);
        let floor = Rect::new(margin, top + SWITCH + aisle, width, height);
        Self {
            width: stage.width,
            links: picture.links.into(),
            rows,
            columns,
            floor,
            aisle,
        }
    }

    pub fn switch(&self, switch: usize) -> Rect {
        let y = [
            self.floor.y - self.aisle - SWITCH,
            self.floor.y + self.floor.height + self.aisle,
        ][switch % 2];
        Rect {
            y,
            height: SWITCH,
            ..self.floor
        }
    }

    pub fn bottom(&self, switches: usize) -> f64 {
        self.floor.y
            + self.floor.height
            + if switches > 1 {
                self.aisle + SWITCH
            } else {
                0.0
            }
    }

    /// A rack, and the gutter at its right.
    fn cell(&self, slot: usize) -> Rect {
        let (width, height) = (
            self.floor.width / self.columns as f64,
            self.floor.height / self.rows as f64,
        );
        let (column, row) = ((slot % self.columns) as f64, (slot / self.columns) as f64);
        Rect::new(
            self.floor.x + width * column,
            self.floor.y + height * row,
            width,
            height,
        )
    }

    pub fn rack(&self, slot: usize) -> Rect {
        let cell = self.cell(slot);
        match self.rows {
            1 => Rect::around(cell.centre(), (0.76 * cell.width).min(76.0), cell.height),
            _ => Rect {
                x: cell.x + 1.0,
                width: 0.53 * cell.width,
                ..cell.inset((0.06 * cell.height).max(1.5))
            },
        }
    }

    /// From one wire to the next.
    pub fn pitch(&self) -> f64 {
        match self.rows {
            1 => self.rack(0).width / self.links,
            rows => 0.47 * self.cell(0).width / (rows as f64 * self.links + 2.0),
        }
    }

    /// From the rack to its port.
    pub fn wire(&self, slot: usize, switch: usize, link: usize) -> [Point; 3] {
        let (rack, bar, link) = (self.rack(slot), self.switch(switch), link as f64);
        let (edge, port, inwards) = if switch == 0 {
            (rack.y, bar.y + SWITCH, 1.0)
        } else {
            (rack.y + rack.height, bar.y, -1.0)
        };
        if self.rows == 1 {
            let x = rack.x + self.pitch() * (link + 0.5);
            return [
                Point(x, edge),
                Point(x, (edge + port) / 2.0),
                Point(x, port),
            ];
        }
        // The racks nearest a switch take the lanes nearest to them, so the wires to one switch never cross.
        let (row, side) = (slot / self.columns, rack.x + rack.width);
        let depth = if switch == 0 {
            row
        } else {
            self.rows - 1 - row
        };
        let lane = side + self.pitch() * (depth as f64 * self.links + link + 1.5);
        let y = edge + inwards * rack.height * (link + 1.0) / (2.0 * self.links + 1.0);
        [Point(side, y), Point(lane, y), Point(lane, port)]
    }

    /// The first line is at the left, and the second at the right.
    fn mirrored(&self, line: usize, x: f64, y: f64) -> Point {
        Point(if line == 0 { x } else { self.width - x }, y)
    }

    pub fn router(&self, line: usize) -> Point {
        self.mirrored(line, 9.0, 27.0)
    }

    pub fn feed(&self, line: usize, switch: usize) -> [Point; 3] {
        let (x, y) = (
            if switch == 0 { 12.0 } else { 6.0 },
            self.switch(switch).centre().1,
        );
        [(x, 27.0), (x, y), (MARGIN, y)].map(|(x, y)| self.mirrored(line, x, y))
    }

    /// What the line leads to, and the point where it gets there.
    pub fn far_end(&self, line: usize, lines: usize, width: f64) -> (Rect, Point) {
        let start = (self.width / lines as f64 - width - 4.0).clamp(36.0, 150.0);
        (
            Rect::around(self.mirrored(line, start + width / 2.0, 27.0), width, 22.0),
            self.mirrored(line, start, 27.0),
        )
    }

    /// The wires would run together.
    pub fn is_crowded(&self) -> bool {
        self.pitch() < 1.3
    }

    /// In a crowded room only the racks on the diagonal do, as in a textbook.
    pub fn shows_wires(&self, slot: usize) -> bool {
        !self.is_crowded() || slot / self.columns == slot % self.columns * self.rows / self.columns
    }
}
