//! A block diagram, laid out from the outside in.
//!
//! The plan is a tree of parts, and one walk down it both places and paints them, as in a treemap.
//! A part is handed a rectangle, takes its frame and its heading from it, and shares out the rest.
//! A row or a column shares it in proportion to the sizes of its parts, and a tiling cuts it into
//! equal cells.
//!
//! The invariant is that room is only ever handed down: no part asks for more, so the diagram has
//! the width of the stage whatever it holds. Text gives way instead. A label is tried in smaller
//! type and on two lines, and is left out if it still does not fit. Only lines of code are always
//! written.

use super::canvas::{
    Canvas, Drawing, Hover, LINE, Legend, Path, Point, Rect, Stage, class_if, classes, text_width,
    wrapped,
};
use lockstep_protocol::floorplan::{Floorplan, Inside, Part, Role, Slot, Use};

/// The length of a wire between two parts.
const WIRE: f64 = 9.0;
const HEADING: f64 = 13.0;

/// The class of each [`Use`], in its order.
const SLOT_CLASSES: [&str; 6] = [
    "slot free",
    "slot queued",
    "slot ready",
    "slot running",
    "slot over",
    "slot masked",
];

/// A size of type, with its width against the ordinary one.
struct Type {
    class: &'static str,
    scale: f64,
}

/// The sizes to try, largest first.
const ALL_TYPES: &[Type] = &[
    Type {
        class: "",
        scale: 0.95,
    },
    Type {
        class: "small",
        scale: 0.83,
    },
    Type {
        class: "tiny",
        scale: 0.72,
    },
];
const SMALL_TYPES: &[Type] = ALL_TYPES.split_at(1).1;

fn role_class(role: Role) -> &'static str {
    match role {
        Role::Plain => "",
        Role::Die => "die",
        Role::Region => "region",
        Role::Cluster => "cluster",
        Role::Processor => "processor",
        Role::Arithmetic => "arithmetic",
        Role::Control => "control",
        Role::Storage => "storage",
        Role::Link => "link",
        Role::Button => "button",
        Role::Code => "listing",
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Across,
    Down,
}

impl Direction {
    /// Turns distances along and across this direction into x and y, or the other way about.
    fn orient(
        self,
        Point {
            x: along,
            y: across,
        }: Point,
    ) -> Point {
        match self {
            Self::Across => Point::new(along, across),
            Self::Down => Point::new(across, along),
        }
    }
}

/// Slots of one use are one path, and so are the wires.
struct Painter<'a> {
    stage: &'a Stage<'a>,
    boxes: Canvas,
    labels: Canvas,
    slots: Vec<Path>,
    idle_wires: Path,
    live_wires: Path,
    hover: Option<Hover>,
    spotlight: Option<Rect>,
}

pub fn draw(plan: &Floorplan, stage: &Stage) -> Drawing {
    let mut painter = Painter {
        stage,
        boxes: Canvas::default(),
        labels: Canvas::default(),
        slots: vec![Path::default(); SLOT_CLASSES.len()],
        idle_wires: Path::default(),
        live_wires: Path::default(),
        hover: None,
        spotlight: None,
    };
    let height = LINE * f64::from(plan.whole.size);
    painter.part(&plan.whole, Rect::new(1.0, 2.0, stage.width - 2.0, height));

    let mut figure = painter.boxes;
    let mut pulsing = Canvas::default();
    figure.path("bus", painter.idle_wires);
    pulsing.path("journey", painter.live_wires);
    for (index, path) in painter.slots.into_iter().enumerate() {
        let is_running = index == Use::Running as usize;
        let layer = if is_running {
            &mut pulsing
        } else {
            &mut figure
        };
        layer.path(SLOT_CLASSES[index], path);
    }
    figure.group("pulse", pulsing);
    figure.layer(painter.labels);

    let mut canvas = Canvas::default();
    canvas.keyed_group("zooming", plan.depth, figure);
    let mut legend = Legend::new(height + 7.0, stage.width);
    for (usage, name) in &plan.legend {
        let swatch = legend.entry(stage.words.text(name));
        let square = swatch.with_x(swatch.x + 9.0, swatch.height);
        legend
            .canvas
            .rect(SLOT_CLASSES[*usage as usize], square, 1.0);
    }
    let bottom = legend.finish(&mut canvas);
    if let Some(rect) = painter.spotlight {
        canvas.rect("spotlight", rect, 4.0);
    }
    stage.finish(canvas, bottom, painter.hover)
}

/// Equal cells that fill a rectangle, row by row.
struct Tiling {
    /// The first cell, with the gap to its right and below it.
    first: Rect,
    gap: f64,
    columns: usize,
}

impl Tiling {
    fn new(count: usize, columns: usize, room: Rect, widest_gap: f64) -> Self {
        let across = columns as f64;
        let down = count.div_ceil(columns) as f64;
        let gap = (0.16 * (room.width / across).min(room.height / down)).min(widest_gap);
        let first = Rect::new(
            room.x,
            room.y,
            (room.width + gap) / across,
            (room.height + gap) / down,
        );
        Self {
            first,
            gap,
            columns,
        }
    }

    fn cell(&self, index: usize) -> Rect {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.first.in_grid(index, self.columns);
        Rect::new(x, y, width - self.gap, height - self.gap)
    }
}

/// The number of columns that makes the cells largest, with few left over.
fn best_columns(count: usize, room: Rect) -> usize {
    let mut best = 1;
    let mut best_merit = 0.0;
    for columns in 1..=count {
        let rows = count.div_ceil(columns);
        let side = (room.width / columns as f64).min(1.2 * room.height / rows as f64);
        let mut merit = side * count as f64 / (columns * rows) as f64;
        if columns * rows != count {
            merit *= 0.85;
        }
        if merit >= best_merit {
            best = columns;
            best_merit = merit;
        }
    }
    best
}

impl Painter<'_> {
    fn part(&mut self, part: &Part, rect: Rect) {
        let mut room = self.frame(part, rect);
        self.point_at(part, rect);
        if let Some(label) = &part.label {
            let text = self.stage.words.text(label);
            if matches!(part.inside, Inside::Nothing) {
                self.name(part, text, rect);
            } else {
                room = self.heading(&text, room);
            }
        }
        match &part.inside {
            Inside::Nothing => {}
            Inside::Across(parts) => self.row(parts, room, Direction::Across),
            Inside::Down(parts) => self.row(parts, room, Direction::Down),
            Inside::Slots { columns, slots } => self.slots(slots, *columns, room),
            Inside::Tiled(parts) => {
                let tiling = Tiling::new(parts.len(), best_columns(parts.len(), room), room, 4.0);
                for (index, part) in parts.iter().enumerate() {
                    self.part(part, tiling.cell(index));
                }
            }
        }
    }

    /// Draws a part's box, if it has one, and returns the room inside.
    fn frame(&mut self, part: &Part, rect: Rect) -> Rect {
        if part.role == Role::Plain {
            return rect;
        }
        let active = class_if(part.active, "active");
        let chosen = class_if(part.chosen, "chosen");
        let class = classes(&["part", role_class(part.role), active, chosen]);
        self.boxes
            .rect(class, rect, (0.16 * rect.shorter_side()).clamp(1.5, 7.0));
        rect.inset((0.06 * rect.shorter_side()).clamp(1.5, 5.0))
    }

    /// Writes a heading if it fits, and returns the room that is left.
    fn heading(&mut self, text: &str, room: Rect) -> Rect {
        let is_roomy = room.height >= 2.2 * HEADING && room.width >= 3.0 * HEADING;
        let place = room.with_y(room.y - 1.0, HEADING);
        if is_roomy && self.fit(text, place, "middle quiet", SMALL_TYPES) {
            return room.with_y(room.y + HEADING, room.height - HEADING);
        }
        room
    }

    /// Inner parts come later, and so take the pointer from the parts around them.
    fn point_at(&mut self, part: &Part, rect: Rect) {
        if part.about.is_none() && part.edits.is_empty() {
            return;
        }
        let Some(at) = self.stage.pointer_in(rect) else {
            return;
        };
        self.spotlight = Some(rect);
        let hover = self.hover.get_or_insert(Hover::new(at, Vec::new()));
        if !part.edits.is_empty() {
            hover.edits = part.edits.clone();
        }
        hover.details.clear();
        if let Some(about) = &part.about {
            // A label with a number says which one this is, and may have had no room in its box.
            if let Some(label) = &part.label
                && label.arg("n").is_some()
            {
                hover.details.push(label.clone());
            }
            hover.details.push(about.clone());
        }
    }

    /// Lays parts out one after another, in proportion to their sizes.
    fn row(&mut self, parts: &[Part], room: Rect, direction: Direction) {
        let Point {
            x: length,
            y: breadth,
        } = direction.orient(Point::new(room.width, room.height));
        let place =
            |along: f64, across: f64| room.corner() + direction.orient(Point::new(along, across));
        let plain_gap = (0.1 * length / parts.len() as f64).min(3.0);
        let gap_before = |part: &Part| if part.wires > 0 { WIRE } else { plain_gap };
        let gaps: f64 = parts.iter().skip(1).map(gap_before).sum();
        let sizes: f64 = parts.iter().map(|part| f64::from(part.size)).sum();
        let unit = (length - gaps).max(0.0) / sizes;

        let mut along = 0.0;
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                let wires = if part.active {
                    &mut self.live_wires
                } else {
                    &mut self.idle_wires
                };
                for wire in 0..part.wires {
                    let across = breadth * (f64::from(wire) + 0.5) / f64::from(part.wires);
                    wires.line(place(along, across), place(along + WIRE, across));
                }
                along += gap_before(part);
            }
            let start = place(along, 0.0);
            along += unit * f64::from(part.size);
            let size = place(along, breadth) - start;
            self.part(part, Rect::new(start.x, start.y, size.x, size.y));
        }
    }

    fn slots(&mut self, slots: &[Slot], columns: Option<u32>, room: Rect) {
        let columns = match columns {
            Some(columns) => columns as usize,
            None => best_columns(slots.len(), room),
        };
        let tiling = Tiling::new(slots.len(), columns, room, 3.0);
        for (index, &Slot { usage, number }) in slots.iter().enumerate() {
            let cell = tiling.cell(index);
            self.slots[usage as usize].rect(cell);
            if let Some(number) = number
                && cell.shorter_side() >= 9.0
            {
                let class = if usage == Use::Running {
                    "middle inverse"
                } else {
                    "middle"
                };
                self.fit(&number.to_string(), cell, class, SMALL_TYPES);
            }
        }
    }

    /// Writes the label of a part that has nothing inside it.
    fn name(&mut self, part: &Part, text: String, rect: Rect) {
        let class = match part.role {
            Role::Code => {
                let class = classes(&["code small", class_if(part.active, "strong")]);
                return self
                    .labels
                    .text(class, rect.left_middle() + Point::new(5.0, 0.0), text);
            }
            Role::Plain => "middle quiet",
            Role::Arithmetic if part.active => "middle inverse",
            Role::Button if part.chosen => "middle inverse",
            _ => "middle",
        };
        let types = if rect.height < LINE {
            SMALL_TYPES
        } else {
            ALL_TYPES
        };
        let room = Rect::around(rect.centre(), rect.width - 2.0, rect.height);
        self.fit(&text, room, class, types);
    }

    /// Writes in the largest type that fits, on two lines if it must. Returns whether any did.
    fn fit(&mut self, text: &str, room: Rect, class: &str, types: &[Type]) -> bool {
        for size in types {
            let lines = wrapped(text, room.width / size.scale);
            let count = lines.len() as f64;
            let leading = 14.0 * size.scale;
            let is_short = |line: &String| size.scale * text_width(line.trim_end()) <= room.width;
            let is_low = lines.len() <= 2 && (count - 0.15) * leading <= room.height;
            if is_low && lines.iter().all(is_short) {
                for (row, line) in lines.into_iter().enumerate() {
                    let drop = leading * (row as f64 - (count - 1.0) / 2.0);
                    let at = room.centre() + Point::new(0.0, drop);
                    self.labels.text(classes(&[class, size.class]), at, line);
                }
                return true;
            }
        }
        false
    }
}
