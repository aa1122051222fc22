//! A block diagram, laid out from the outside in.

use crate::panels::canvas::{Canvas, LINE, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish, wrapped};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::schematics::floorplan::{Floorplan, Inside, Part, Role, Slot, Use};

const WIRE: f64 = 9.0;
const HEADING: f64 = 13.0;
/// In the order of [`Use`].
const SLOTS: [&str; 6] = [
    "slot free",
    "slot queued",
    "slot ready",
    "slot running",
    "slot over",
    "slot masked",
];
/// In the order of [`Role`].
const ROLES: [&str; 11] = [
    "",
    "die",
    "region",
    "cluster",
    "processor",
    "arithmetic",
    "control",
    "storage",
    "link",
    "button",
    "listing",
];
/// Sizes of type, largest first, with their widths against the ordinary one.
const TYPES: [(&str, f64); 3] = [("", 0.95), ("small", 0.83), ("tiny", 0.72)];

/// Slots of one use are one path, and so are the wires.
struct Painter<'a> {
    stage: &'a Stage<'a>,
    boxes: Canvas,
    labels: Canvas,
    slots: [Path; SLOTS.len()],
    wires: [Path; 2],
    hover: Option<(Hover, Rect)>,
}

pub fn draw(plan: &Floorplan, stage: &Stage) -> Drawing {
    let (boxes, labels, slots, wires, hover) = Default::default();
    let mut painter = Painter {
        stage,
        boxes,
        labels,
        slots,
        wires,
        hover,
    };
    let height = LINE * f64::from(plan.whole.size);
    painter.part(&plan.whole, Rect::new(1.0, 2.0, stage.width - 2.0, height));

    let Painter {
        boxes: mut figure,
        labels,
        slots,
        wires: [idle, live],
        hover,
        ..
    } = painter;
    let (mut canvas, mut still, mut moving) = <(Canvas, Canvas, Canvas)>::default();
    still.path("bus", idle);
    moving.path("journey", live);
    for (index, path) in slots.into_iter().enumerate() {
        if index == Use::Running as usize {
            &mut moving
        } else {
            &mut still
        }
        .path(SLOTS[index], path);
    }
    figure.group("", 0, still);
    figure.group("pulse", plan.beat, moving);
    figure.group("", 0, labels);
    canvas.group("zooming", plan.depth, figure);
    let names = plan
        .legend
        .iter()
        .map(|(_, name)| stage.words.text(name))
        .collect();
    let end = canvas.legend(height + 7.0, stage.width, names, &|canvas, index, rect| {
        canvas.rect(
            SLOTS[plan.legend[index].0 as usize],
            Rect {
                x: rect.x + 9.0,
                width: 11.0,
                ..rect
            },
            1.0,
        )
    });
    hover
        .iter()
        .for_each(|(_, rect)| canvas.rect("spotlight", *rect, 4.0));
    finish(canvas, end, hover.map(|(hover, _)| hover), stage)
}

/// The number of columns that makes the cells largest, with few left over.
fn best_columns(count: usize, room: Rect) -> usize {
    let merit = |columns: usize| {
        let rows = count.div_ceil(columns);
        let side = (room.width / columns as f64).min(1.2 * room.height / rows as f64);
        side * count as f64 / (columns * rows) as f64
            * if columns * rows == count { 1.0 } else { 0.85 }
    };
    (1..=count)
        .max_by(|&a, &b| merit(a).total_cmp(&merit(b)))
        .unwrap_or(1)
}

fn cells(count: usize, columns: usize, room: Rect, most_gap: f64) -> impl Iterator<Item = Rect> {
    let (across, down) = (columns as f64, count.div_ceil(columns) as f64);
    let gap = (0.16 * (room.width / across).min(room.height / down)).min(most_gap);
    let pitch = Point((room.width + gap) / across, (room.height + gap) / down);
    (0..count).map(move |index| {
        let (column, row) = ((index % columns) as f64, (index / columns) as f64);
        Rect::new(
            room.x + pitch.0 * column,
            room.y + pitch.1 * row,
            pitch.0 - gap,
            pitch.1 - gap,
        )
    })
}

impl Painter<'_> {
    fn part(&mut self, part: &Part, rect: Rect) {
        let least = rect.width.min(rect.height);
        let mut room = rect;
        if part.role != Role::Plain {
            let states = [(part.active, " active"), (part.chosen, " chosen")];
            let [active, chosen] = states.map(|(holds, class)| if holds { class } else { "" });
            let class = ["part ", ROLES[part.role as usize], active, chosen].concat();
            self.boxes.rect(class, rect, (0.16 * least).clamp(1.5, 7.0));
            room = rect.inset((0.06 * least).clamp(1.5, 5.0));
        }
        self.point_at(part, rect);
        if let Some(label) = &part.label {
            let text = self.stage.words.text(label);
            if part.inside == Inside::Nothing {
                self.name(part, &text, rect);
            } else if room.height >= 2.2 * HEADING && room.width >= 3.0 * HEADING {
                let head = Rect {
                    y: room.y - 1.0,
                    height: HEADING,
                    ..room
                };
                if self.fit(&text, head, "middle quiet", &TYPES[1..]) {
                    room = Rect::new(room.x, room.y + HEADING, room.width, room.height - HEADING);
                }
            }
        }
        match &part.inside {
            Inside::Nothing => {}
            Inside::Across(parts) => self.row(parts, room, false),
            Inside::Down(parts) => self.row(parts, room, true),
            Inside::Tiled(parts) => {
                let places = cells(parts.len(), best_columns(parts.len(), room), room, 4.0);
                parts
                    .iter()
                    .zip(places)
                    .for_each(|(part, place)| self.part(part, place));
            }
            Inside::Slots(columns, slots) => {
                let columns = columns.map_or_else(
                    || best_columns(slots.len(), room),
                    |columns| columns as usize,
                );
                for (&Slot(used, number), place) in
                    slots.iter().zip(cells(slots.len(), columns, room, 3.0))
                {
                    self.slots[used as usize].rect(place);
                    if let Some(number) = number.filter(|_| place.width.min(place.height) >= 9.0) {
                        let class = if used == Use::Running {
                            "middle inverse"
                        } else {
                            "middle"
                        };
                        self.fit(&number.to_string(), place, class, &TYPES[1..]);
                    }
                }
            }
        }
    }

    /// Inner parts come later, and so take the pointer from the parts around them.
    fn point_at(&mut self, part: &Part, rect: Rect) {
        let wanted = part.about.is_some() || !part.edits.is_empty();
        if let Some(at) = self
            .stage
            .pointer
            .filter(|_| wanted && rect.holds(self.stage.pointer))
        {
            let outer = self
                .hover
                .take()
                .map(|(hover, _)| hover.edits)
                .unwrap_or_default();
            let edits = if part.edits.is_empty() {
                outer
            } else {
                part.edits.clone()
            };
            // A label with a number in it says which one this is, and may have had no room in its box.
            let which = part
                .label
                .iter()
                .filter(|label| part.about.is_some() && label.arg("n").is_some());
            let details = which.chain(&part.about).cloned().collect();
            self.hover = Some((Hover { at, details, edits }, rect));
        }
    }

    fn row(&mut self, parts: &[Part], room: Rect, down: bool) {
        let (length, breadth) = if down {
            (room.height, room.width)
        } else {
            (room.width, room.height)
        };
        let place = |along: f64, across: f64| {
            Point(room.x, room.y)
                + if down {
                    Point(across, along)
                } else {
                    Point(along, across)
                }
        };
        let plain_gap = (0.1 * length / parts.len() as f64).min(3.0);
        let gap = |part: &Part| if part.wires > 0 { WIRE } else { plain_gap };
        let free = length - parts.iter().skip(1).map(gap).sum::<f64>();
        let unit = free.max(0.0) / parts.iter().map(|part| f64::from(part.size)).sum::<f64>();
        let mut along = 0.0;
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                for wire in 0..part.wires {
                    let across = breadth * (f64::from(wire) + 0.5) / f64::from(part.wires);
                    self.wires[usize::from(part.active)]
                        .line(place(along, across), place(along + WIRE, across));
                }
                along += gap(part);
            }
            let (start, end) = (
                place(along, 0.0),
                place(along + unit * f64::from(part.size), breadth),
            );
            self.part(
                part,
                Rect::new(start.0, start.1, end.0 - start.0, end.1 - start.1),
            );
            along += unit * f64::from(part.size);
        }
    }

    fn name(&mut self, part: &Part, text: &str, rect: Rect) {
        let class = match part.role {
            Role::Code => {
                let class = if part.active {
                    "code small strong"
                } else {
                    "code small"
                };
                return self.labels.text(
                    class,
                    Point(rect.x + 5.0, rect.centre().1),
                    text.to_owned(),
                );
            }
            Role::Plain => "middle quiet",
            Role::Arithmetic if part.active => "middle inverse",
            Role::Button if part.chosen => "middle inverse",
            _ => "middle",
        };
        let types = &TYPES[usize::from(rect.height < LINE)..];
        self.fit(
            text,
            Rect::around(rect.centre(), rect.width - 2.0, rect.height),
            class,
            types,
        );
    }

    /// In the largest type that fits, on two lines if it must. Returns whether any did.
    fn fit(&mut self, text: &str, room: Rect, class: &str, types: &[(&str, f64)]) -> bool {
        for &(size, scale) in types {
            let lines = wrapped(text, room.width / scale);
            let (count, leading) = (lines.len() as f64, 14.0 * scale);
            let is_narrow = |line: &String| scale * text_width(line.trim_end()) <= room.width;
            if (count - 0.15) * leading <= room.height
                && lines.len() <= 2
                && lines.iter().all(is_narrow)
            {
                for (row, line) in (0..).zip(lines) {
                    let at = room.centre()
                        + Point(0.0, leading * (f64::from(row) - (count - 1.0) / 2.0));
                    self.labels.text([class, " ", size].concat(), at, line);
                }
                return true;
            }
        }
        false
    }
}
