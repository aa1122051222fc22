//! Racks, switches and every link between them. A click fails or repairs a part, or chooses a rack.

use super::room::Room;
use crate::panels::canvas::{Canvas, LINE, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::marks::crosses;
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::schematics::cluster::{
    Line, Place, Rack, Racks, Reach, Wire, link_name, switch_name,
};
use lockstep_protocol::{Edit, Msg, msg};

/// In the order of [`Wire`], which is also the order of painting.
const WIRES: [&str; 6] = [
    "cable",
    "cable dead",
    "cable failed",
    "cable live",
    "cable live",
    "cable live full",
];
/// In the order of [`Reach`].
const REACHES: [&str; 4] = ["rack sender", "rack", "rack reduced", "rack lost"];
/// How far a finger may miss a wire by.
const REACH: f64 = 12.0;

struct Painter<'a> {
    picture: &'a Racks,
    stage: &'a Stage<'a>,
    room: Room,
    wires: [Path; WIRES.len()],
    breaks: Vec<Point>,
    boxes: Canvas,
    /// The wire nearest the pointer, with its distance.
    aimed: Option<(f64, Path, Hover)>,
    /// A box under the pointer comes before any wire.
    pointed: Option<(Rect, Hover)>,
}

pub fn draw(picture: &Racks, stage: &Stage) -> Drawing {
    let (wires, breaks, boxes, aimed, pointed) = Default::default();
    let mut painter = Painter {
        picture,
        stage,
        room: Room::new(picture, stage),
        wires,
        breaks,
        boxes,
        aimed,
        pointed,
    };
    picture
        .racks
        .iter()
        .enumerate()
        .for_each(|(slot, rack)| painter.rack(slot, rack));
    picture
        .lines
        .iter()
        .enumerate()
        .for_each(|(index, line)| painter.line(index, line));
    (0..picture.switches.len()).for_each(|switch| painter.switch(switch));

    let Painter {
        room,
        wires,
        breaks,
        boxes,
        aimed,
        pointed,
        ..
    } = painter;
    let (mut canvas, mut cables) = (Canvas::default(), Canvas::default());
    for (index, path) in wires.into_iter().enumerate() {
        if index == Wire::Fresh as usize && stage.animated {
            cables.path_with("cable live drawing".into(), path, &[("pathLength", 1.0)]);
        } else {
            cables.path(WIRES[index], path);
        }
    }
    let weight = if room.pitch() < 6.0 {
        "cables close"
    } else {
        "cables"
    };
    canvas.group(weight, picture.key, cables);
    canvas.group("", 0, boxes);
    crosses(
        &mut canvas,
        breaks.into_iter(),
        room.pitch().clamp(3.0, 5.0),
    );
    let bottom = room.bottom(picture.switches.len()) + 2.0;
    let mut height = if picture.has_legend {
        legend(&mut canvas, bottom + 5.0, stage)
    } else {
        bottom
    };
    if room.is_crowded() {
        canvas.text(
            "small quiet",
            Point(2.0, height + LINE / 2.0),
            stage.words.get("cluster.diagonal"),
        );
        height += LINE;
    }
    let hover = match (pointed, aimed) {
        (Some((rect, hover)), _) => {
            canvas.rect("spotlight", rect, 4.0);
            Some(hover)
        }
        (None, Some((_, path, hover))) => {
            canvas.path("aimed", path);
            Some(hover)
        }
        _ => None,
    };
    finish(canvas, height, hover, stage)
}

fn legend(canvas: &mut Canvas, top: f64, stage: &Stage) -> f64 {
    let labels = ["live", "full", "reduced", "lost"]
        .map(|name| stage.words.text(&Msg::within("cluster.legend", name)));
    canvas.legend(top, stage.width, labels.into(), &|canvas, index, rect| {
        let half = Point(rect.width / 2.0, 0.0);
        match index {
            0 | 1 => canvas.line(
                WIRES[Wire::Fresh as usize + index],
                rect.centre() - half,
                rect.centre() + half,
            ),
            _ => canvas.rect(REACHES[index], rect, 2.0),
        }
    })
}

/// From a point to an upright or level stretch of wire.
fn distance(at: Point, from: Point, to: Point) -> f64 {
    let nearest = |at: f64, a: f64, b: f64| at.clamp(a.min(b), a.max(b));
    (Point(nearest(at.0, from.0, to.0), nearest(at.1, from.1, to.1)) - at).length()
}

impl Painter<'_> {
    /// Says what a part is, and fails or repairs it.
    fn toggle(&self, at: Point, name: String, about: Msg) -> Hover {
        let mut names: Vec<&str> = self
            .picture
            .failed
            .iter()
            .map(String::as_str)
            .filter(|known| *known != name)
            .collect();
        let is_sound = names.len() == self.picture.failed.len();
        names.extend(is_sound.then_some(name.as_str()));
        let click = if is_sound {
            msg!("cluster.click.fail")
        } else {
            msg!("cluster.click.repair")
        };
        Hover {
            at,
            details: vec![about, click],
            edits: vec![Edit::set(Racks::FAILED, names.join(" "))],
        }
    }

    /// `part` gives the name and the description of a wire that can fail.
    fn wire(&mut self, wire: Wire, points: [Point; 3], part: Option<&dyn Fn() -> (String, Msg)>) {
        self.wires[wire as usize].command('M', &points);
        self.breaks
            .extend((wire == Wire::Failed).then_some(points[1]));
        let Some((at, part)) = self.stage.pointer.zip(part) else {
            return;
        };
        let off = distance(at, points[0], points[1]).min(distance(at, points[1], points[2]));
        if off < self.aimed.as_ref().map_or(REACH, |aimed| aimed.0) {
            let ((name, about), mut path) = (part(), Path::default());
            path.command('M', &points);
            self.aimed = Some((off, path, self.toggle(at, name, about)));
        }
    }

    fn place(&mut self, place: &Place, rect: Rect, radius: f64) {
        self.boxes.rect(
            [
                REACHES[place.reach as usize],
                if place.is_target { " target" } else { "" },
            ]
            .concat(),
            rect,
            radius,
        );
        if rect.holds(self.stage.pointer) {
            let hover = Hover {
                at: rect.centre(),
                details: place.details.clone(),
                edits: place.edits.clone(),
            };
            self.pointed = Some((rect, hover));
        }
    }

    fn rack(&mut self, slot: usize, rack: &Rack) {
        let (links, rect) = (self.picture.links, self.room.rack(slot));
        let is_end = rack.place.is_target || rack.place.reach == Reach::Sender;
        for (index, &wire) in (0..).zip(&rack.wires) {
            let (switch, link) = (index / links, index % links);
            let part = || {
                let name = link_name(rack.index, switch, link);
                let about = msg!(
                    "cluster.link",
                    name = name.as_str(),
                    rack = rack.index + 1,
                    switch = switch_name(switch)
                );
                (name, about)
            };
            let points = self.room.wire(slot, switch as usize, link as usize);
            if is_end || self.room.shows_wires(slot) || !matches!(wire, Wire::Idle | Wire::Dead) {
                self.wire(wire, points, Some(&part));
            }
            if self.room.pitch() >= 34.0
                && 0.88 * text_width(&link_name(rack.index, 0, 0)) < self.room.pitch() + 2.0
            {
                let at = points[2].towards(points[0], 10.0) + Point(5.0, 0.0);
                self.boxes
                    .text("small quiet", at, link_name(rack.index, switch, link));
            }
        }
        self.place(&rack.place, rect, (0.12 * rect.width).min(5.0));
        let number = (rack.index + 1).to_string();
        let is_named = 0.8 * text_width(&number) <= rect.width;
        let head = if !is_named {
            1.0
        } else {
            rect.height.min(if rect.width < 36.0 { 15.0 } else { 22.0 })
        };
        if is_named {
            let size = if rect.width < 36.0 {
                "middle small"
            } else {
                "middle"
            };
            let class = [
                size,
                if rack.place.reach == Reach::Sender {
                    " inverse"
                } else {
                    ""
                },
            ]
            .concat();
            self.boxes.text(
                class,
                Point(rect.centre().0, rect.y + head / 2.0 + 0.5),
                number,
            );
        }
        let (mut pcs, pitch, inset) = (
            Path::default(),
            (0.16 * rect.width).clamp(4.0, 9.0),
            0.15 * rect.width,
        );
        for shelf in 0..((rect.height - head - 2.0) / pitch) as u32 {
            let y = rect.y + head + 1.0 + pitch * f64::from(shelf);
            pcs.rect(Rect::new(
                rect.x + inset,
                y,
                rect.width - 2.0 * inset,
                0.6 * pitch,
            ));
        }
        self.boxes.path(
            if rack.place.reach == Reach::Sender {
                "pcs sender"
            } else {
                "pcs"
            },
            pcs,
        );
    }

    fn line(&mut self, index: usize, line: &Line) {
        let (words, router) = (self.stage.words, self.room.router(index));
        for (switch, &wire) in line.feeds.iter().enumerate() {
            self.wire(wire, self.room.feed(index, switch), None);
        }
        let name = words.text(&line.far_label);
        let (far, end) = self.room.far_end(
            index,
            self.picture.lines.len(),
            0.88 * text_width(&name) + 14.0,
        );
        let part = || (line.name.clone(), line.label.clone());
        self.wire(
            line.wire,
            [router, router.towards(end, 8.0).between(end, 0.5), end],
            Some(&part),
        );
        self.boxes.circle("router", router, 8.0);
        self.boxes.text("middle small", router, "R".to_owned());
        let body = Rect::around(router, 16.0, 16.0);
        if body.holds(self.stage.pointer) {
            self.pointed = Some((
                body,
                Hover {
                    at: router,
                    details: vec![msg!("cluster.router")],
                    edits: Vec::new(),
                },
            ));
        }
        self.place(&line.far, far, 11.0);
        self.boxes.text("middle small", far.centre(), name);
        let (class, outwards) = if index == 0 {
            ("small quiet", -8.0)
        } else {
            ("end small quiet", 8.0)
        };
        self.boxes.text(
            class,
            Point(router.0 + outwards, 7.0),
            words.text(&line.label),
        );
    }

    fn switch(&mut self, index: usize) {
        let (switch, rect) = (&self.picture.switches[index], self.room.switch(index));
        let (frame, label) = if switch.failed {
            ("trunk failed", "middle strong alarm")
        } else {
            ("trunk", "middle strong")
        };
        self.boxes.rect(frame, rect, 5.0);
        self.boxes
            .text(label, rect.centre(), self.stage.words.text(&switch.label));
        if let Some(at) = self
            .stage
            .pointer
            .filter(|_| rect.holds(self.stage.pointer))
        {
            self.pointed = Some((
                rect,
                self.toggle(at, switch_name(index as u32), switch.label.clone()),
            ));
        }
    }
}
