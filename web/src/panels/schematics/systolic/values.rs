//! A small array, with each value on a chip that slides from where it was a step ago.

use super::layout::{ARROW, Layout, ZERO};
use super::parts::{Drawn, cell_at, stream_class};
use crate::panels::canvas::{Canvas, Path, Point, Rect};
use crate::panels::marks::clipped;
use crate::panels::stage::Stage;
use lockstep_protocol::schematics::systolic::{Detail, Flow, Index, Picture, Place, SUMS, Token};

const LOOKS: [&str; 3] = ["pe-busy", "pe-idle", "block"];
const EAST: Point = Point(1.0, 0.0);
const SOUTH: Point = Point(0.0, 1.0);

fn indices(picture: &Picture) -> impl Iterator<Item = Index> {
    let [rows, columns] = picture.shape;
    (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]))
}

pub fn draw(picture: &Picture, detail: &Detail, layout: &Layout, stage: &Stage) -> Drawn {
    let [mut canvas, mut cells, mut chips] = <[Canvas; 3]>::default();
    for index in indices(picture) {
        let busy = cell_at(picture, index).busy;
        cells.rect(LOOKS[usize::from(!busy)], layout.cell(index), 8.0);
        if busy {
            cells.text(
                "middle",
                layout.port(0, index).between(layout.port(1, index), 0.5),
                "×".to_owned(),
            );
        }
    }
    // What stays is drawn first, so that what moves passes over it.
    for moving in [false, true] {
        let tokens = detail
            .tokens
            .iter()
            .filter(|token| (picture.streams[token.stream].flow != Flow::Stays) == moving);
        tokens.for_each(|token| chip(&mut chips, picture, layout, token));
    }
    canvas.group(layout.text.1, 0, wires(picture, layout));
    canvas.group(layout.text.1, 0, cells);
    canvas.group(
        layout.text.1,
        if stage.animated { picture.step } else { 0 },
        chips,
    );
    let pointed = indices(picture)
        .map(|index| (index, layout.cell(index)))
        .find(|(_, rect)| rect.holds(stage.pointer));
    Drawn {
        canvas,
        height: layout.height,
        pointed,
        looks: LOOKS,
    }
}

fn arrow(path: &mut Path, tip: Point, direction: Point, length: f64) {
    let (back, across) = (tip - direction * 5.0, direction.turned() * 3.5);
    path.line(tip - direction * length, tip);
    path.command('M', &[back + across, tip, back - across]);
}

fn wires(picture: &Picture, layout: &Layout) -> Canvas {
    let (mut canvas, mut path, [rows, columns]) =
        (Canvas::default(), Path::default(), picture.shape);
    for (which, stream) in picture
        .streams
        .iter()
        .enumerate()
        .filter(|(_, stream)| stream.flow != Flow::Stays)
    {
        let is_south = stream.flow == Flow::South;
        for index @ [row, column] in indices(picture) {
            let (cell, port) = (layout.cell(index), layout.port(which, index));
            let (tip, direction, gap, lane, along) = match is_south {
                true => (Point(port.0, cell.y), SOUTH, layout.gap.1, column, row),
                false => (Point(cell.x, port.1), EAST, layout.gap.0, row, column),
            };
            arrow(
                &mut path,
                tip - direction,
                direction,
                if along == 0 { ARROW - 2.0 } else { gap - 1.0 },
            );
            let (shown, queue) = (
                layout.shown[usize::from(is_south)],
                &stream.queues[usize::from(lane)],
            );
            if along == 0 && which != SUMS {
                track(&mut canvas, layout, which, stream.flow, lane, shown);
            }
            if along > 0 && stream.flow == Flow::EastSlowly {
                let delay = layout.centre(which, stream.flow, Place::After([row, column - 1]));
                canvas.rect(
                    "pe-idle",
                    Rect::around(delay, layout.chip.0, layout.chip.1),
                    8.0,
                );
            } else if along == 0 && which == SUMS {
                canvas.text(
                    "middle quiet",
                    tip - direction * (ZERO - 10.0),
                    "0".to_owned(),
                );
            } else if along == 0 && !queue.is_empty() && queue.end > shown + 1 {
                let last = layout.centre(which, stream.flow, Place::Queued { lane, steps: shown });
                let half = if is_south {
                    layout.chip.1
                } else {
                    layout.chip.0
                } / 2.0;
                dots(
                    &mut canvas,
                    last - direction * (half + 5.0),
                    direction * -1.0,
                );
            }
        }
    }
    let exits = match picture.streams[SUMS].flow {
        _ if layout.shown[2] == 0 => 0..0,
        Flow::South => 0..columns,
        _ => columns - 1..columns,
    };
    for column in exits {
        let cell = layout.cell([rows - 1, column]);
        arrow(
            &mut path,
            Point(cell.centre().0, cell.y + cell.height + ARROW - 1.0),
            SOUTH,
            ARROW - 1.0,
        );
        if picture.trails[usize::from(column)].end > layout.shown[2] + 1 {
            let last = layout.centre(
                SUMS,
                Flow::South,
                Place::Left {
                    column,
                    steps: layout.shown[2],
                },
            );
            dots(
                &mut canvas,
                last + SOUTH * (layout.chip.1 / 2.0 + 5.0),
                SOUTH,
            );
        }
    }
    let mut layer = Canvas::default();
    layer.path("wire arrow", path);
    layer.group("", 0, canvas);
    layer
}

/// The places of a queue. The empty ones show the skew.
fn track(canvas: &mut Canvas, layout: &Layout, stream: usize, flow: Flow, lane: u16, shown: u16) {
    for steps in 1..=shown {
        let centre = layout.centre(stream, flow, Place::Queued { lane, steps });
        canvas.rect(
            "pool",
            Rect::around(centre, layout.chip.0, layout.chip.1).inset(1.0),
            8.0,
        );
    }
}

/// There is more this way.
fn dots(canvas: &mut Canvas, from: Point, direction: Point) {
    (0..3).for_each(|dot| canvas.circle("serial", from + direction * (4.0 * f64::from(dot)), 1.1));
}

/// Where a value was a step ago, unless it stays or has only just come to be.
fn earlier(picture: &Picture, token: &Token) -> Option<Place> {
    let entering = |lane| (token.stream != SUMS).then_some(Place::Queued { lane, steps: 1 });
    Some(match (picture.streams[token.stream].flow, token.place) {
        (Flow::Stays, _) => return None,
        (_, Place::Queued { lane, steps }) => Place::Queued {
            lane,
            steps: steps + 1,
        },
        (_, Place::Left { column, steps: 1 }) => Place::In([picture.shape[0] - 1, column]),
        (_, Place::Left { column, steps }) => Place::Left {
            column,
            steps: steps - 1,
        },
        (_, Place::After(index)) => Place::In(index),
        (Flow::South, Place::In([0, lane]))
        | (Flow::East | Flow::EastSlowly, Place::In([lane, 0])) => entering(lane)?,
        (Flow::South, Place::In([row, column])) => Place::In([row - 1, column]),
        (Flow::East, Place::In([row, column])) => Place::In([row, column - 1]),
        (Flow::EastSlowly, Place::In([row, column])) => Place::After([row, column - 1]),
    })
}

/// A chip's lines of text and its size, unless it is past the edge of the picture.
fn face(picture: &Picture, layout: &Layout, token: &Token) -> Option<(Vec<String>, Point)> {
    let (text, flow) = (layout.text, picture.streams[token.stream].flow);
    Some(match token.place {
        Place::Queued { steps, .. } if steps > layout.shown[usize::from(flow == Flow::South)] => {
            return None;
        }
        Place::Left { steps, .. } if steps > layout.shown[2] => return None,
        Place::Left { .. } => {
            let room = layout.cell.0 + layout.gap.0.min(16.0) - 10.0;
            let fitting = [token.terms.join(" = "), token.terms[1].clone()]
                .into_iter()
                .find(|line| text.width(line) <= room);
            let line = fitting.unwrap_or_else(|| token.terms[0].clone());
            let size = Point(layout.sum.0.max(text.width(&line) + 6.0), layout.chip.1);
            (vec![line], size)
        }
        _ if token.stream == SUMS => {
            let room = layout.sum.0 - layout.tag - 8.0;
            let mut lines = text.wrapped(&token.terms, room);
            if lines.len() > layout.sum_lines {
                let rest = lines.split_off(layout.sum_lines - 1).join(" ");
                lines.push(clipped(&rest, room * 12.0 / text.0));
            }
            (lines, layout.sum)
        }
        _ => (token.terms.clone(), layout.chip),
    })
}

fn chip(chips: &mut Canvas, picture: &Picture, layout: &Layout, token: &Token) {
    let Some((lines, size)) = face(picture, layout, token) else {
        return;
    };
    let (mut canvas, flow) = (Canvas::default(), picture.streams[token.stream].flow);
    let centre = layout.centre(token.stream, flow, token.place);
    let (is_result, is_new) = match token.place {
        Place::In(index) if token.stream == SUMS => (
            cell_at(picture, index).finished,
            cell_at(picture, index).busy,
        ),
        place => (matches!(place, Place::Left { .. }), false),
    };
    // The style sheet slides a chip by the size of its box, so an unseen rectangle makes the box as long as the way.
    let motion = match earlier(picture, token)
        .map(|place| centre - layout.centre(token.stream, flow, place))
    {
        Some(Point(across, down)) => {
            canvas.rect(
                "",
                Rect::around(centre, across.max(size.0), down.max(size.1)),
                0.0,
            );
            if down > across {
                "slides from-above"
            } else {
                "slides from-left"
            }
        }
        None if is_new => "landing",
        None => "",
    };
    let look = if is_result {
        LOOKS[2]
    } else {
        stream_class(picture, token.stream)
    };
    canvas.rect(
        look,
        Rect::around(centre, size.0, size.1),
        if flow == Flow::Stays { 2.0 } else { 8.0 },
    );
    let mut middle = centre;
    if let (Place::In(index), SUMS, true) = (token.place, token.stream, layout.tag > 0.0) {
        let name = cell_at(picture, index)
            .sum
            .iter()
            .map(|(entry, _)| picture.streams[SUMS].name.entry(*entry) + ":")
            .collect();
        canvas.text(
            if is_result {
                "middle on-result"
            } else {
                "middle quiet"
            },
            centre - EAST * ((size.0 - layout.tag) / 2.0 - 2.0),
            name,
        );
        middle.0 += layout.tag / 2.0;
    }
    let top = middle - SOUTH * (layout.text.line() * (lines.len() - 1) as f64 / 2.0);
    for (row, line) in lines.into_iter().enumerate() {
        let class = if is_result {
            "middle on-result"
        } else {
            "middle"
        };
        canvas.text(class, top + SOUTH * (layout.text.line() * row as f64), line);
    }
    chips.group(motion, 0, canvas);
}
