//! A network shaded by distance, with a word on its route. Large ones lose their numbers and become
//! dots.

mod clicks;
mod layout;
mod route;
mod wire;

use super::canvas::{Canvas, Drawing, Path, Point, Rect, Stage, class_if, classes, text_width};
use layout::Layout;
use lockstep_protocol::{Link, Network, Node, Shape, Tool, msg};
use std::cell::RefCell;
use wire::Wire;

const SHADES: usize = 8;
/// With more nodes than this, all those of one shade are a single path.
const MOST_CIRCLES: usize = 256;

/// A large network's wires and dots, kept from one step to the next: they are most of its drawing
/// time.
#[derive(Default)]
pub struct Backdrop(RefCell<Option<Kept>>);

/// A backdrop's shapes, and all that they depend on.
struct Kept {
    shape: Shape,
    farthest: u16,
    size: Point,
    links: Vec<Link>,
    distances: Vec<Option<u16>>,
    canvas: Canvas,
}

impl Backdrop {
    fn draw(&self, network: &Network, layout: &Layout) -> Canvas {
        if let Some(kept) = &*self.0.borrow()
            && kept.shape == network.shape
            && kept.farthest == network.farthest
            && kept.size == layout.size
            && kept.links == network.links
            && kept.distances == network.distances
        {
            return kept.canvas.clone();
        }
        let mut canvas = wires(network, layout);
        canvas.layer(dots(network, layout));
        self.0.replace(Some(Kept {
            shape: network.shape,
            farthest: network.farthest,
            size: layout.size,
            links: network.links.clone(),
            distances: network.distances.clone(),
            canvas: canvas.clone(),
        }));
        canvas
    }
}

pub fn draw(network: &Network, stage: &Stage) -> Drawing {
    let room = Point::new(stage.width, stage.height);
    let mut layout = Layout::new(network.shape, network.distances.len(), room);
    if stage.width > 420.0 {
        layout.centre_in(stage.height);
    }
    let mut canvas = Canvas::default();
    if layout.places.len() > MOST_CIRCLES {
        canvas.layer(stage.backdrop.draw(network, &layout));
        canvas.layer(route::draw(network, &layout));
    } else {
        canvas.layer(wires(network, &layout));
        canvas.layer(route::draw(network, &layout));
        canvas.layer(circles(network, &layout));
    }
    canvas.layer(ends(network, &layout));

    let mut drawing = Drawing::new(canvas, layout.size.x, layout.size.y);
    drawing.caption = route::caption(network, stage);
    if let Some(pointer) = stage.pointer {
        aim(&mut drawing, network, &layout, pointer, stage);
    }
    spotlights(&mut drawing, network, &layout, stage);
    drawing
}

/// Works out what a click would do: to a link if the tool cuts, and otherwise to a node.
fn aim(drawing: &mut Drawing, network: &Network, layout: &Layout, pointer: Point, stage: &Stage) {
    if network.tool != Tool::Cut {
        drawing.node = layout.nearest(pointer);
        drawing.click = drawing
            .node
            .map(|node| clicks::on_node(network, node, stage.pointing));
    } else if let Some(ends) = clicks::link_at(network, layout, pointer) {
        let mut path = Path::default();
        layout.wire(ends.0, ends.1).outline(&mut path);
        drawing.canvas.path("aimed", path);
        drawing.click = Some(clicks::on_link(network, ends));
    }
}

/// A node's shade grows with its distance. [`SHADES`] itself is for one that cannot be reached.
fn shade(network: &Network, distance: Option<u16>) -> usize {
    match distance {
        Some(distance) => {
            usize::from(distance) * (SHADES - 1) / usize::from(network.farthest.max(1))
        }
        None => SHADES,
    }
}

fn shade_class(shade: usize) -> String {
    match shade {
        SHADES => "unreachable".to_owned(),
        _ => format!("shade-{shade}"),
    }
}

/// Each node has room for its number inside it.
fn is_numbered(layout: &Layout) -> bool {
    layout.type_class().is_some() && layout.places.len() <= MOST_CIRCLES
}

fn wires(network: &Network, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let mut whole = Path::default();
    let mut faint = Path::default();
    let mut arrowheads = Path::default();
    let mut cut = Path::default();
    let mut crosses = Path::default();
    let has_labels = is_numbered(layout);
    for link in &network.links {
        let (from, to) = link.ends;
        let wire = layout.wire(from, to);
        if link.one_way {
            arrowheads.chevron(wire.point(0.55), wire.point(0.62), 6.0, 3.3);
        }
        if link.cut {
            wire.outline(&mut cut);
            wire.cross_out(&mut crosses);
            continue;
        }
        // Fainter wires between cubes leave each cube's own edges clear.
        let joins_cubes = layout.shape == Shape::Cube && matches!(wire, Wire::Bent { .. });
        wire.outline(if joins_cubes { &mut faint } else { &mut whole });
        if has_labels
            && let Some([near, far]) = wire.stubs()
            && !route::follows(network, link.ends)
        {
            canvas.text("middle small quiet", near.label_place(), to.to_string());
            canvas.text("middle small quiet", far.label_place(), from.to_string());
        }
    }
    canvas.path(
        if layout.radius < 5.0 {
            "wire fine"
        } else {
            "wire"
        },
        whole,
    );
    canvas.path("wire fine", faint);
    canvas.path("wire arrow", arrowheads);
    canvas.path("wire severed", cut);
    canvas.path("cross", crosses);
    canvas
}

fn circles(network: &Network, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let route = route::shown(network);
    for ((node, &at), &distance) in (0..).zip(&layout.places).zip(&network.distances) {
        let hops = route.iter().position(|&on_route| on_route == node);
        let is_visited =
            node == network.from || hops.is_some_and(|hops| hops <= network.travelled as usize);
        let state = if is_visited {
            "visited"
        } else {
            class_if(hops.is_some(), "awaited")
        };
        let class = classes(&["node", &shade_class(shade(network, distance)), state]);
        canvas.circle(class, at, layout.radius);
        if let Some(size) = layout.type_class() {
            canvas.text(
                classes(&[size, class_if(is_visited, "inverse")]),
                at,
                node.to_string(),
            );
        }
    }
    canvas
}

fn dots(network: &Network, layout: &Layout) -> Canvas {
    let mut paths = vec![Path::default(); SHADES + 1];
    for (&distance, &at) in network.distances.iter().zip(&layout.places) {
        paths[shade(network, distance)].dot(at);
    }
    let mut canvas = Canvas::default();
    for (shade, path) in paths.into_iter().enumerate() {
        canvas.stroke(
            classes(&["dots", &shade_class(shade)]),
            path,
            2.2 * layout.radius,
        );
    }
    canvas
}

/// Rings the word and its goal, and names the route's two ends if the nodes have no numbers.
fn ends(network: &Network, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let radius = layout.ring_radius();
    canvas.circle("goal", layout.at(network.to), radius + 3.0);
    let word = network
        .route
        .get(network.travelled as usize)
        .unwrap_or(&network.from);
    let mut halo = Canvas::default();
    halo.circle("halo", layout.at(*word), radius + 3.5);
    canvas.group(class_if(network.moving, "landing"), halo);
    if !is_numbered(layout) {
        flag(&mut canvas, layout, network.from);
        flag(&mut canvas, layout, network.to);
    }
    canvas
}

/// A node's number beside it, where there is no room for it inside.
fn flag(canvas: &mut Canvas, layout: &Layout, node: Node) {
    let text = format!("PU{node}");
    let width = text_width(&text) + 14.0;
    let at = layout.at(node);
    let x = at.x.min(layout.size.x - width / 2.0).max(width / 2.0);
    let y = if at.y > 30.0 {
        at.y - 19.0
    } else {
        at.y + 19.0
    };
    canvas.circle("node visited", at, layout.radius.max(3.5));
    canvas.rect("block", Rect::around(Point::new(x, y), width, 18.0), 9.0);
    canvas.text("middle inverse", Point::new(x, y), text);
}

/// Shows the node that was clicked and the one that is pointed at, here or in the network beside.
fn spotlights(drawing: &mut Drawing, network: &Network, layout: &Layout, stage: &Stage) {
    let exists = |node: &Node| usize::from(*node) < layout.places.len();
    let radius = layout.ring_radius();
    if let Some(source) = stage.pointing.source.filter(exists) {
        drawing
            .canvas
            .circle("spotlight chosen", layout.at(source), radius + 5.0);
    }
    if let Some(node) = stage.pointing.node.filter(exists) {
        drawing
            .canvas
            .circle("spotlight", layout.at(node), radius + 1.0);
        let distance = match network.distances[usize::from(node)] {
            _ if network.hides_distances => msg!("answer.hidden"),
            Some(steps) => msg!("network.distance", steps),
            None => msg!("network.unreachable"),
        };
        let detail = distance.with("node", node).with("from", network.from);
        drawing.tooltip(layout.at(node), vec![("", stage.words.text(&detail))]);
    }
}
