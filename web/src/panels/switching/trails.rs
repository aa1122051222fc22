//! The ways that words have taken through a wiring, and where they have got to.

use super::layout::{LABELLED_PITCH, Layout};
use crate::panels::canvas::{Canvas, Nearest, Path, Point, Stage, class_if, classes};
use lockstep_protocol::switching::{Hop, Trail, Wiring};
use std::ops::Range;

/// How far a finger may miss a trail's dot by.
const REACH: f64 = 40.0;

pub struct TrailClasses {
    pub chosen: &'static str,
    pub other: &'static str,
}

impl TrailClasses {
    /// Trails are thinner where the lines are close.
    pub fn for_pitch(pitch: f64) -> Self {
        if pitch < 14.0 {
            Self {
                chosen: "edge",
                other: "trail fine",
            }
        } else {
            Self {
                chosen: "route",
                other: "trail",
            }
        }
    }
}

/// The greatest width of a travelling word, where the lines are this far apart.
pub fn word_room(pitch: f64) -> f64 {
    pitch.max(7.0)
}

/// The number of columns that the data is through. After the last stage it goes on to the outputs.
fn columns_passed(picture: &Wiring) -> usize {
    let reached = picture.reached as usize;
    let is_through = picture.board.is_some() && reached + 1 == picture.columns.len();
    if is_through { reached + 1 } else { reached }
}

/// The part of a trail that is in these columns.
fn stretch(trail: &Trail, columns: Range<usize>, layout: &Layout) -> Path {
    let mut corners = Vec::new();
    let mut position = trail.from;
    for (column, &Hop { enters, leaves }) in trail.way.iter().enumerate() {
        if columns.contains(&column) {
            corners.extend_from_slice(&layout.wire(column, position, enters));
            if let Some(leaves) = leaves {
                corners.push(layout.exit(column, leaves));
            }
        }
        position = leaves.unwrap_or(trail.from);
    }
    Path::through(&corners)
}

pub fn draw(picture: &Wiring, layout: &Layout, chosen: u16, stage: &Stage) -> Canvas {
    let look = TrailClasses::for_pitch(layout.pitch);
    let passed = columns_passed(picture);

    let mut others = Path::default();
    let mut behind = Path::default();
    let mut ahead = Path::default();
    let mut latest_hops = Canvas::default();
    for trail in &picture.trails {
        if trail.from == chosen {
            ahead.append(&stretch(trail, passed..usize::MAX, layout));
            behind.append(&stretch(trail, 0..passed, layout));
        } else if picture.board.is_some() {
            others.append(&stretch(trail, 0..passed, layout));
        } else if picture.lines > Wiring::MOST_DRAWN {
            // A function's trails are its wires, which are drawn already unless there are too many.
            others.append(&stretch(trail, 0..usize::MAX, layout));
        }
        // A word that was blocked in an earlier column has no hop here.
        let reached = picture.reached as usize;
        if stage.animated && (1..=trail.way.len()).contains(&reached) {
            let hop = stretch(trail, reached - 1..passed, layout);
            latest_hops.carry(hop, &trail.from.to_string(), word_room(layout.pitch));
        }
    }
    let mut canvas = Canvas::default();
    canvas.path(look.other, others);
    canvas.layer(latest_hops);
    canvas.path("route ahead", ahead);
    canvas.path(look.chosen, behind);
    canvas
}

/// The dot that is nearest to the pointer, after the trail that goes through it.
pub fn nearest<'a>(
    picture: &'a Wiring,
    layout: &Layout,
    pointer: Point,
) -> Option<(&'a Trail, Point)> {
    let mut nearest = Nearest::within(REACH);
    for trail in &picture.trails {
        let mut offer = |at: Point| nearest.offer((trail, at), at.distance(pointer));
        offer(layout.input(trail.from));
        for (column, &Hop { enters, .. }) in trail.way.iter().enumerate() {
            offer(layout.entry(column, enters));
        }
    }
    nearest.found
}

/// Where each word has got to, and where any was stopped.
pub fn words(picture: &Wiring, layout: &Layout, chosen: u16) -> Canvas {
    let mut canvas = Canvas::default();
    let passed = columns_passed(picture);
    let has_switches = picture.board.is_some();
    let have_arrived = has_switches && passed == picture.columns.len();
    for trail in &picture.trails {
        let is_chosen = trail.from == chosen;
        if !has_switches && !is_chosen {
            continue;
        }
        let Some(position) = position_after(trail, passed) else {
            continue;
        };
        let at = layout.before(passed, position);
        if have_arrived && layout.pitch >= LABELLED_PITCH {
            let class = if is_chosen { "end strong" } else { "end quiet" };
            canvas.text(
                class,
                Point::new(layout.width - 2.0, at.y),
                format!("←{}", trail.from),
            );
        }
        if layout.is_roomy() {
            // Inside a network a word carries its input's number. On a dot it shows that dot's.
            let number = if has_switches && !have_arrived {
                trail.from
            } else {
                position
            };
            let shape = if is_chosen {
                "cell computed"
            } else {
                "cell spare"
            };
            canvas.circle(shape, at, layout.radius);
            let ink = classes(&[layout.number_class(), class_if(is_chosen, "inverse")]);
            canvas.text(ink, at, number.to_string());
        } else if is_chosen {
            canvas.circle("mark", at, 4.5);
        }
    }
    if picture.lines > Wiring::MOST_DRAWN {
        canvas.path("clashes", clashes(picture, layout));
    } else {
        canvas.path("cross", blockages(picture, layout));
    }
    canvas
}

/// Returns `None` if the word was blocked in these columns.
fn position_after(trail: &Trail, columns: usize) -> Option<u16> {
    match columns {
        0 => Some(trail.from),
        _ => trail.way.get(columns - 1)?.leaves,
    }
}

/// In a large network, a tick for each switch at which a request is blocked.
fn clashes(picture: &Wiring, layout: &Layout) -> Path {
    let mut ticks = Path::default();
    for (index, column) in picture.columns.iter().enumerate() {
        for switch in &column.clashes {
            ticks.line(
                layout.entry(index, 2 * switch),
                layout.exit(index, 2 * switch),
            );
        }
    }
    ticks
}

/// A cross at the end of each trail that has been blocked by now.
fn blockages(picture: &Wiring, layout: &Layout) -> Path {
    let mut crosses = Path::default();
    for trail in &picture.trails {
        if let Some(last) = trail.way.last()
            && last.leaves.is_none()
            && trail.way.len() <= columns_passed(picture)
        {
            let at = layout.entry(trail.way.len() - 1, last.enters);
            crosses.cross(at, (0.3 * layout.pitch).min(6.0));
        }
    }
    crosses
}
