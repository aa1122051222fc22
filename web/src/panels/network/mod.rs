//! A network shaded by distance, with a word on its route. Large ones lose their numbers and become dots.

mod clicks;
mod layout;

use super::canvas::{Canvas, Path, Point, Rect, text_width};
use super::stage::{Drawing, Stage};
use layout::{Layout, Wire};
use lockstep_protocol::{Network, Node, Shape, Tool, msg};
use yew::prelude::*;

const SHADES: usize = 8;
/// With more nodes than this, all those of one shade are a single path.
const MOST_CIRCLES: usize = 256;

fn backdrop(network: &Network, layout: &Layout, stage: &Stage) -> [Canvas; 2] {
    let mut kept = stage.backdrop.0.borrow_mut();
    kept.take_if(|(old, size, _)| {
        (old.shape, old.farthest, *size) != (network.shape, network.farthest, layout.size)
            || (&old.links, &old.distances) != (&network.links, &network.distances)
    });
    let draw = || {
        (
            network.clone(),
            layout.size,
            [wires(network, layout), dots(network, layout)],
        )
    };
    kept.get_or_insert_with(draw).2.clone()
}

pub fn draw(network: &Network, stage: &Stage) -> Drawing {
    let mut layout = Layout::new(
        network.shape,
        network.distances.len(),
        Point(stage.width, stage.height),
    );
    if stage.width > 420.0 {
        layout.centre_in(stage.height);
    }
    let cutting = network.tool == Tool::Cut;
    let node = stage
        .pointer
        .filter(|_| !cutting)
        .and_then(|pointer| layout.nearest(pointer));
    let link = stage
        .pointer
        .filter(|_| cutting)
        .and_then(|pointer| clicks::link_at(network, &layout, pointer));

    let mut canvas = Canvas::default();
    let layers = if layout.places.len() > MOST_CIRCLES {
        let [wires, dots] = backdrop(network, &layout, stage);
        [wires, dots, route(network, &layout)]
    } else {
        [
            wires(network, &layout),
            route(network, &layout),
            circles(network, &layout),
        ]
    };
    layers
        .into_iter()
        .for_each(|layer| canvas.group("", 0, layer));
    canvas.group("", 0, markers(network, &layout, stage, link));
    let click = link
        .map(|link| clicks::on_link(network, link))
        .or(node.map(|node| clicks::on_node(network, node, stage.pointing)));
    Drawing {
        click,
        node,
        caption: caption(network, stage),
        ..Drawing::new(canvas, layout.size.0, layout.size.1)
    }
}

fn shade(network: &Network, node: usize) -> String {
    match network.distances[node] {
        Some(distance) => format!("shade-{}", shade_index(network, distance)),
        None => "unreachable".to_owned(),
    }
}

fn shade_index(network: &Network, distance: u16) -> usize {
    usize::from(distance) * (SHADES - 1) / usize::from(network.farthest.max(1))
}

fn wires(network: &Network, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let [mut whole, mut distant, mut arrows, mut cut, mut crosses] = <[Path; 5]>::default();
    let labelled = layout.type_class().is_some() && layout.places.len() <= MOST_CIRCLES;
    for link in &network.links {
        let wire = layout.wire(link.ends.0, link.ends.1);
        // Fainter wires between cubes leave each cube's own edges clear.
        let between_cubes = layout.shape == Shape::Cube && matches!(wire, Wire::Bent(..));
        wire.outline(if link.cut {
            &mut cut
        } else if between_cubes {
            &mut distant
        } else {
            &mut whole
        });
        if link.one_way {
            let tip = wire.point(0.62);
            let back = tip.towards(wire.point(0.55), 6.0) - tip;
            arrows.command(
                'M',
                &[
                    tip + back + back.turned() * 0.55,
                    tip,
                    tip + back - back.turned() * 0.55,
                ],
            );
        }
        if link.cut {
            for at in [
                wire.point(0.5),
                wire.point(if wire.stubs().is_some() { 0.5001 } else { 0.5 }),
            ] {
                crosses.line(at - Point(4.5, 4.5), at + Point(4.5, 4.5));
                crosses.line(at - Point(4.5, -4.5), at + Point(4.5, -4.5));
            }
        } else if let Some(stubs) = wire
            .stubs()
            .filter(|_| labelled && !is_drawn_in_full(network, link.ends))
        {
            for ((node, tip), other) in stubs.into_iter().zip([link.ends.1, link.ends.0]) {
                canvas.text(
                    "middle small quiet",
                    tip.towards(node, -8.0),
                    other.to_string(),
                );
            }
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
    canvas.path("wire fine", distant);
    canvas.path("wire arrow", arrows);
    canvas.path("wire severed", cut);
    canvas.path("cross", crosses);
    canvas
}

fn is_drawn_in_full(network: &Network, (a, b): (Node, Node)) -> bool {
    let hops = network
        .route
        .windows(2)
        .chain(network.trace[..network.trace_joined as usize].windows(2));
    hops.into_iter().any(|hop| hop == [a, b] || hop == [b, a])
}

fn along(layout: &Layout, nodes: &[Node]) -> Path {
    let mut path = Path::default();
    nodes
        .windows(2)
        .for_each(|hop| layout.wire(hop[0], hop[1]).trace(&mut path));
    path
}

/// While users trace a route of their own, the picture does not give the answer away.
fn shown_route(network: &Network) -> &[Node] {
    let length = if network.tool == Tool::Trace {
        network.travelled as usize + 1
    } else {
        usize::MAX
    };
    &network.route[..length.min(network.route.len())]
}

fn route(network: &Network, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let joined = network.trace_joined as usize;
    canvas.path("trace", along(layout, &network.trace[..joined]));
    let mut gap = Path::default();
    if let Some(&[a, b]) = network.trace.get(joined.saturating_sub(1)..=joined) {
        Wire::Straight(layout.at(a), layout.at(b)).trace(&mut gap);
    }
    canvas.path("trace broken", gap);
    if network.route.is_empty() {
        return canvas;
    }
    let (at, last) = (
        network.travelled as usize,
        network.travelled as usize - usize::from(network.moving),
    );
    canvas.path("route ahead", along(layout, &shown_route(network)[last..]));
    canvas.path("route", along(layout, &network.route[..=last]));
    let mut hop = Canvas::default();
    if network.moving {
        let path = along(layout, &network.route[last..=at]);
        hop.path_with("route drawing".into(), path.clone(), &[("pathLength", 1.0)]);
        hop.path_with(
            "traveller".into(),
            path,
            &[
                ("pathLength", 1.0),
                ("stroke-width", layout.radius.max(8.0)),
            ],
        );
    }
    canvas.group("", network.travelled, hop);
    canvas
}

fn circles(network: &Network, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    for (node, &at) in (0..).zip(&layout.places) {
        let place = shown_route(network)
            .iter()
            .position(|&on_route| on_route == node);
        let visited =
            place.is_some_and(|place| place <= network.travelled as usize) || node == network.from;
        let state = match place {
            _ if visited => "visited",
            Some(_) => "awaited",
            None => "",
        };
        canvas.circle(
            format!("node {} {state}", shade(network, node.into())),
            at,
            layout.radius,
        );
        if let Some(class) = layout.type_class() {
            canvas.text(
                [class, if visited { " inverse" } else { "" }].concat(),
                at,
                node.to_string(),
            );
        }
    }
    canvas
}

fn dots(network: &Network, layout: &Layout) -> Canvas {
    let mut paths: [Path; SHADES + 1] = Default::default();
    for (distance, &at) in network.distances.iter().zip(&layout.places) {
        paths[distance.map_or(SHADES, |distance| shade_index(network, distance))].line(at, at);
    }
    let mut canvas = Canvas::default();
    for (index, path) in paths.into_iter().enumerate() {
        let class = if index == SHADES {
            "dots unreachable".to_owned()
        } else {
            format!("dots shade-{index}")
        };
        canvas.path_with(class.into(), path, &[("stroke-width", 2.2 * layout.radius)]);
    }
    canvas
}

/// What stands out over the network: the two ends, the word, and whatever the user is pointing at.
fn markers(
    network: &Network,
    layout: &Layout,
    stage: &Stage,
    link: Option<(Node, Node)>,
) -> Canvas {
    let mut canvas = Canvas::default();
    let radius = layout.radius.max(4.0);
    let word = network
        .route
        .get(network.travelled as usize)
        .copied()
        .unwrap_or(network.from);
    canvas.circle("goal", layout.at(network.to), radius + 3.0);
    let mut halo = Canvas::default();
    halo.circle("halo", layout.at(word), radius + 3.5);
    canvas.group(
        if network.moving { "landing" } else { "" },
        network.travelled,
        halo,
    );
    if layout.type_class().is_none() || layout.places.len() > MOST_CIRCLES {
        [network.from, network.to]
            .into_iter()
            .for_each(|node| flag(&mut canvas, layout, node));
    }
    if let Some((a, b)) = link {
        let mut path = Path::default();
        layout.wire(a, b).outline(&mut path);
        canvas.path("aimed", path);
    }
    let exists = |node: &Node| usize::from(*node) < layout.places.len();
    if let Some(source) = stage.pointing.source.filter(exists) {
        canvas.circle("spotlight chosen", layout.at(source), radius + 5.0);
    }
    if let Some(node) = stage.pointing.node.filter(exists) {
        canvas.circle("spotlight", layout.at(node), radius + 1.0);
        let distance = network.distances[usize::from(node)];
        let text = distance.map_or(msg!("network.unreachable"), |steps| {
            msg!("network.distance", steps)
        });
        let text = stage
            .words
            .text(&text.with("node", node).with("from", network.from));
        canvas.tooltip(layout.at(node), layout.size, vec![("", text)]);
    }
    canvas
}

/// A node's number beside it, where there is no room for it inside.
fn flag(canvas: &mut Canvas, layout: &Layout, node: Node) {
    let (text, at) = (format!("PU{node}"), layout.at(node));
    let width = text_width(&text) + 14.0;
    let centre = Point(
        at.0.clamp(width / 2.0, layout.size.0 - width / 2.0),
        at.1 + if at.1 > 30.0 { -19.0 } else { 19.0 },
    );
    canvas.circle("node visited", at, layout.radius.max(3.5));
    canvas.rect("block", Rect::around(centre, width, 18.0), 9.0);
    canvas.text("middle inverse", centre, text);
}

/// The route in words, shortened around the word; or what the next click will do.
fn caption(network: &Network, stage: &Stage) -> Html {
    if let Some(from) = stage.pointing.source {
        return html!(<p class="caption">{stage.words.rich(&msg!("network.choose-goal", from))}</p>);
    }
    let (at, length) = (network.travelled as usize, shown_route(network).len());
    let listed = if network.distances.len() > 100 { 5 } else { 9 };
    let first = at
        .saturating_sub(listed / 2)
        .min(length.saturating_sub(listed));
    let shown = |index: usize| {
        (first..first + listed).contains(&index) || index == 0 || index + 1 == length
    };
    let entries = (0..length)
        .filter(|&index| shown(index) || shown(index + 1))
        .map(|index| {
            let arrow = if index == 0 { "" } else { " → " };
            let text = if shown(index) {
                network.route[index].to_string()
            } else {
                "…".to_owned()
            };
            html!(<>{arrow}if index == at { <strong>{text}</strong> } else { {text} }</>)
        });
    html!(<p class="caption">{for entries}</p>)
}
