//! Racks, switches and every link between them. A click fails or repairs a part, or chooses a rack.

use super::room::Room;
use crate::panels::canvas::{
    Canvas, Drawing, Hover, LINE, Legend, Path, Point, Rect, Stage, class_if, classes, small_width,
    text_width,
};
use lockstep_protocol::cluster::{
    Line, Place, Rack, Racks, Reach, Stop, Stream, Wire, link_name, switch_name,
};
use lockstep_protocol::{Edit, Msg, msg};

/// The class of each [`Wire`], in its order, which is also the order of painting.
const WIRE_CLASSES: [&str; 6] = [
    "cable",
    "cable dead",
    "cable failed",
    "cable live",
    "cable live",
    "cable live full",
];
/// How far a finger may miss a wire by.
const AIM: f64 = 12.0;
const ROUTER_RADIUS: f64 = 8.0;

fn reach_class(reach: Reach) -> &'static str {
    match reach {
        Reach::Sender => "rack sender",
        Reach::Whole => "rack",
        Reach::Reduced => "rack reduced",
        Reach::Lost => "rack lost",
    }
}

/// The wire that is nearest to the pointer so far.
struct Aimed {
    distance: f64,
    path: Path,
    hover: Hover,
}

struct Painter<'a> {
    picture: &'a Racks,
    stage: &'a Stage<'a>,
    room: &'a Room,
    wires: Vec<Path>,
    crosses: Path,
    boxes: Canvas,
    aimed: Option<Aimed>,
    /// A box under the pointer comes before any wire.
    pointed: Option<(Rect, Hover)>,
}

pub fn draw(picture: &Racks, stage: &Stage) -> Drawing {
    let room = Room::new(picture, stage);
    let mut painter = Painter {
        picture,
        stage,
        room: &room,
        wires: vec![Path::default(); WIRE_CLASSES.len()],
        crosses: Path::default(),
        boxes: Canvas::default(),
        aimed: None,
        pointed: None,
    };
    for (slot, rack) in picture.racks.iter().enumerate() {
        painter.links(slot, rack);
        painter.rack(slot, rack);
    }
    for (index, line) in picture.lines.iter().enumerate() {
        painter.line(index, line);
    }
    for index in 0..picture.switches.len() {
        painter.switch(index);
    }

    let mut canvas = Canvas::default();
    let weight = if room.pitch() < 6.0 {
        "cables close"
    } else {
        "cables"
    };
    let mut cables = Canvas::default();
    for (class, path) in WIRE_CLASSES.into_iter().zip(painter.wires) {
        cables.path(class, path);
    }
    if let Some(stream) = &picture.found {
        let way = course(stream, picture, &room, stage);
        cables.carry(way, &stage.words.text(&stream.rate), stage.width);
    }
    canvas.group(weight, cables);
    canvas.layer(painter.boxes);
    canvas.path("cross", painter.crosses);
    let bottom = footer(&mut canvas, picture, &room, stage);
    let mut hover = None;
    if let Some((rect, pointed)) = painter.pointed {
        canvas.rect("spotlight", rect, 4.0);
        hover = Some(pointed);
    } else if let Some(aimed) = painter.aimed {
        canvas.path("aimed", aimed.path);
        hover = Some(aimed.hover);
    }
    stage.finish(canvas, bottom, hover)
}

/// The way of a stream. Between two wires it crosses the rack or the switch that they meet in.
fn course(stream: &Stream, picture: &Racks, room: &Room, stage: &Stage) -> Path {
    let mut corners = Vec::new();
    for hop in stream.stops.windows(2) {
        match *hop {
            [Stop::Rack(slot), Stop::Switch(switch)] => {
                corners.extend_from_slice(&latest_link(picture, room, slot, switch));
            }
            [Stop::Switch(switch), Stop::Rack(slot)] => {
                let [start, bend, port] = latest_link(picture, room, slot, switch);
                corners.extend_from_slice(&[port, bend, start]);
            }
            [Stop::Switch(switch), Stop::Line(line)] => {
                let [router, bend, port] = room.feed(line as usize, switch as usize);
                let (_, end) = far_end(picture, room, line as usize, stage);
                corners.extend_from_slice(&[port, bend, router, end]);
            }
            _ => {}
        }
    }
    Path::through(&corners)
}

/// The links between a rack and a switch fill in order, so the newest data is on the last in use.
fn latest_link(picture: &Racks, room: &Room, slot: u32, switch: u32) -> [Point; 3] {
    let links = picture.links as usize;
    let bundle = &picture.racks[slot as usize].wires[switch as usize * links..][..links];
    let is_used = |wire: &Wire| matches!(wire, Wire::Carrying | Wire::Fresh);
    let link = bundle.iter().rposition(is_used).unwrap_or(0);
    room.wire(slot as usize, switch as usize, link)
}

/// What a line leads to, and the point where it gets there.
fn far_end(picture: &Racks, room: &Room, line: usize, stage: &Stage) -> (Rect, Point) {
    let name = stage.words.text(&picture.lines[line].far_label);
    room.far_end(line, picture.lines.len(), small_width(&name) + 14.0)
}

/// Draws the legend, and a note if some wires are left out. Returns where they end.
fn footer(canvas: &mut Canvas, picture: &Racks, room: &Room, stage: &Stage) -> f64 {
    let mut bottom = room.bottom(picture.switches.len()) + 2.0;
    if picture.has_legend {
        let mut legend = Legend::new(bottom + 5.0, stage.width);
        for &(wire, key) in &[
            (Wire::Carrying, "cluster.legend.live"),
            (Wire::Full, "cluster.legend.full"),
        ] {
            let swatch = legend.entry(stage.words.get(key));
            legend.canvas.line(
                WIRE_CLASSES[wire as usize],
                swatch.left_middle(),
                swatch.right_middle(),
            );
        }
        legend.patch(
            reach_class(Reach::Reduced),
            stage.words.get("cluster.legend.reduced"),
        );
        legend.patch(
            reach_class(Reach::Lost),
            stage.words.get("cluster.legend.lost"),
        );
        bottom = legend.finish(canvas);
    }
    if room.is_crowded() {
        let note = stage.words.get("cluster.diagonal");
        canvas.text("small quiet", Point::new(2.0, bottom + LINE / 2.0), note);
        bottom += LINE;
    }
    bottom
}

/// The distance from a point to an upright or level stretch of wire.
fn distance(at: Point, from: Point, to: Point) -> f64 {
    let x = at.x.max(from.x.min(to.x)).min(from.x.max(to.x));
    let y = at.y.max(from.y.min(to.y)).min(from.y.max(to.y));
    at.distance(Point::new(x, y))
}

/// The PCs in a rack, as shelves under a heading of this height.
fn shelves(rack: Rect, heading: f64) -> Path {
    let pitch = (0.16 * rack.width).clamp(4.0, 9.0);
    let inset = 0.15 * rack.width;
    let mut path = Path::default();
    for shelf in 0..((rack.height - heading - 2.0) / pitch) as u32 {
        let y = rack.y + heading + 1.0 + pitch * f64::from(shelf);
        path.rect(Rect::new(
            rack.x + inset,
            y,
            rack.width - 2.0 * inset,
            0.6 * pitch,
        ));
    }
    path
}

impl Painter<'_> {
    /// A hover that says what a part is, and whose click fails or repairs it.
    fn toggle(&self, at: Point, name: &str, about: &Msg) -> Hover {
        let mut failed = self.picture.failed.clone();
        failed.retain(|known| known != name);
        let mut click = msg!("cluster.click.repair");
        if failed.len() == self.picture.failed.len() {
            failed.push(name.to_owned());
            click = msg!("cluster.click.fail");
        }
        let edit = Edit::set(Racks::FAILED, failed.join(" "));
        let mut hover = Hover::clickable(at, about, &[edit]);
        hover.details.push(click);
        hover
    }

    fn wire(&mut self, wire: Wire, points: &[Point; 3]) {
        self.wires[wire as usize].polyline(points);
        if wire == Wire::Failed {
            self.crosses
                .cross(points[1], self.room.pitch().clamp(3.0, 5.0));
        }
    }

    /// Offers a wire that can fail to the pointer. `describe` gives its name and a sentence on it.
    fn aim(&mut self, points: &[Point; 3], describe: &dyn Fn() -> (String, Msg)) {
        let Some(at) = self.stage.pointer else {
            return;
        };
        let &[start, bend, end] = points;
        let distance = distance(at, start, bend).min(distance(at, bend, end));
        if distance < self.aimed.as_ref().map_or(AIM, |aimed| aimed.distance) {
            let (name, about) = describe();
            self.aimed = Some(Aimed {
                distance,
                path: Path::through(points),
                hover: self.toggle(at, &name, &about),
            });
        }
    }

    fn place(&mut self, place: &Place, rect: Rect, radius: f64) {
        let class = classes(&[
            reach_class(place.reach),
            class_if(place.is_target, "target"),
        ]);
        self.boxes.rect(class, rect, radius);
        if self.stage.points_at(rect) {
            let hover = Hover {
                at: rect.centre(),
                details: place.details.clone(),
                edits: place.edits.clone(),
            };
            self.pointed = Some((rect, hover));
        }
    }

    /// Draws the links from one rack to the switches, with their names if there is room.
    fn links(&mut self, slot: usize, rack: &Rack) {
        let is_end = rack.place.is_target || rack.place.reach == Reach::Sender;
        let shows_all = is_end || self.room.shows_wires(slot);
        let pitch = self.room.pitch();
        let are_named = pitch >= 34.0 && small_width(&link_name(rack.index, 0, 0)) < pitch + 2.0;
        for (index, &wire) in (0..).zip(&rack.wires) {
            let switch = index / self.picture.links;
            let link = index % self.picture.links;
            let name = || link_name(rack.index, switch, link);
            let points = self.room.wire(slot, switch as usize, link as usize);
            if shows_all || !matches!(wire, Wire::Idle | Wire::Dead) {
                self.wire(wire, &points);
                self.aim(&points, &|| {
                    let switch = switch_name(switch);
                    let about = msg!("cluster.link", name = name(), rack = rack.index + 1, switch);
                    (name(), about)
                });
            }
            if are_named {
                let [start, _, port] = points;
                let at = port.towards(start, 10.0) + Point::new(5.0, 0.0);
                self.boxes.text("small quiet", at, name());
            }
        }
    }

    fn rack(&mut self, slot: usize, rack: &Rack) {
        let rect = self.room.rack(slot);
        self.place(&rack.place, rect, (0.12 * rect.width).min(5.0));
        let is_sender = rack.place.reach == Reach::Sender;
        let number = (rack.index + 1).to_string();
        let mut heading = 1.0;
        if 0.8 * text_width(&number) <= rect.width {
            let is_slim = rect.width < 36.0;
            heading = rect.height.min(if is_slim { 15.0 } else { 22.0 });
            let class = classes(&[
                "middle",
                class_if(is_slim, "small"),
                class_if(is_sender, "inverse"),
            ]);
            let at = Point::new(rect.centre().x, rect.y + heading / 2.0 + 0.5);
            self.boxes.text(class, at, number);
        }
        self.boxes.path(
            if is_sender { "pcs sender" } else { "pcs" },
            shelves(rect, heading),
        );
    }

    /// Draws a line to the outside, with its router and what it leads to.
    fn line(&mut self, index: usize, line: &Line) {
        for (switch, &wire) in line.feeds.iter().enumerate() {
            self.wire(wire, &self.room.feed(index, switch));
        }
        let router = self.room.router(index);
        let far_name = self.stage.words.text(&line.far_label);
        let (far, end) = far_end(self.picture, self.room, index, self.stage);
        let points = [
            router,
            router.towards(end, ROUTER_RADIUS).between(end, 0.5),
            end,
        ];
        self.wire(line.wire, &points);
        self.aim(&points, &|| (line.name.clone(), line.label.clone()));

        self.boxes.circle("router", router, ROUTER_RADIUS);
        self.boxes.text("middle small", router, "R".to_owned());
        let body = Rect::around(router, 2.0 * ROUTER_RADIUS, 2.0 * ROUTER_RADIUS);
        if self.stage.points_at(body) {
            self.pointed = Some((body, Hover::new(router, vec![msg!("cluster.router")])));
        }
        self.place(&line.far, far, 11.0);
        self.boxes.text("middle small", far.centre(), far_name);
        let (class, x) = match index {
            0 => ("small quiet", body.x),
            _ => ("end small quiet", body.right()),
        };
        self.boxes.text(
            class,
            Point::new(x, 7.0),
            self.stage.words.text(&line.label),
        );
    }

    fn switch(&mut self, index: usize) {
        let switch = &self.picture.switches[index];
        let rect = self.room.switch(index);
        let (frame, ink) = if switch.failed {
            ("trunk failed", "middle strong alarm")
        } else {
            ("trunk", "middle strong")
        };
        self.boxes.rect(frame, rect, 5.0);
        self.boxes
            .text(ink, rect.centre(), self.stage.words.text(&switch.label));
        if let Some(at) = self.stage.pointer_in(rect) {
            let hover = self.toggle(at, &switch_name(index as u32), &switch.label);
            self.pointed = Some((rect, hover));
        }
    }
}
