//! Each value of a small array, on a chip that slides from where it was a step ago.

use super::layout::{Layout, NORMAL};
use super::parts::{cell_at, stream_class};
use super::values::{CLASSES, CORNER_RADIUS};
use crate::panels::canvas::{Canvas, Path, Point, Rect, class_if, clipped};
use lockstep_protocol::systolic::{Flow, PartialSum, Place, SUMS, SystolicArray, Token};

pub fn draw(picture: &SystolicArray, tokens: &[Token], layout: &Layout) -> Canvas {
    let mut staying = Canvas::default();
    let mut moving = Canvas::default();
    for token in tokens {
        let flow = picture.streams[token.stream].flow;
        if let Some(face) = Face::new(token, flow, layout) {
            let layer = if flow == Flow::Stays {
                &mut staying
            } else {
                &mut moving
            };
            chip(layer, picture, token, face, layout);
        }
    }
    // What moves passes over what stays.
    staying.layer(moving);
    staying
}

/// Where a value was a step ago, unless it stays or has only just come to be.
fn earlier(picture: &SystolicArray, token: &Token) -> Option<Place> {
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
        | (Flow::East | Flow::EastSlowly, Place::In([lane, 0])) => {
            if token.stream == SUMS {
                return None;
            }
            Place::Queued { lane, steps: 1 }
        }
        (Flow::South, Place::In([row, column])) => Place::In([row - 1, column]),
        (Flow::East, Place::In([row, column])) => Place::In([row, column - 1]),
        (Flow::EastSlowly, Place::In([row, column])) => Place::After([row, column - 1]),
    })
}

/// What a chip says, and how large it is.
struct Face {
    lines: Vec<String>,
    size: Point,
}

impl Face {
    /// Returns `None` for a value that is past the edge of the picture.
    fn new(token: &Token, flow: Flow, layout: &Layout) -> Option<Self> {
        match token.place {
            Place::Queued { steps, .. } if steps > layout.shown.before(flow) => None,
            Place::Left { steps, .. } if steps > layout.shown.below => None,
            Place::Left { .. } => Some(Self::of_result(&token.terms[0], &token.terms[1], layout)),
            _ if token.stream == SUMS => Some(Self::of_sum(&token.terms, layout)),
            _ => Some(Self {
                lines: token.terms.clone(),
                size: layout.chip,
            }),
        }
    }

    /// A result shows its name and its value, or its value, or else its name.
    fn of_result(name: &str, value: &str, layout: &Layout) -> Self {
        let room = layout.cell.x + layout.gap.x.min(16.0) - 10.0;
        let both = [name, " = ", value].concat();
        let line = if layout.text.width(&both) <= room {
            both
        } else if layout.text.width(value) <= room {
            value.to_owned()
        } else {
            name.to_owned()
        };
        let width = layout.sum.x.max(layout.text.width(&line) + 6.0);
        Self {
            lines: vec![line],
            size: Point::new(width, layout.chip.y),
        }
    }

    fn of_sum(terms: &[String], layout: &Layout) -> Self {
        let room = layout.sum.x - layout.tag_width - 8.0;
        let mut lines = layout.text.wrapped(terms, room);
        if lines.len() > layout.sum_lines {
            let rest = lines.split_off(layout.sum_lines - 1).join(" ");
            lines.push(clipped(&rest, room * NORMAL.size / layout.text.size));
        }
        Self {
            lines,
            size: layout.sum,
        }
    }
}

fn chip(chips: &mut Canvas, picture: &SystolicArray, token: &Token, face: Face, layout: &Layout) {
    let stream = &picture.streams[token.stream];
    let mut centre = layout.centre(token.stream, stream.flow, token.place);
    let rect = Rect::around(centre, face.size.x, face.size.y);
    let summing_cell = match token.place {
        Place::In(index) if token.stream == SUMS => Some(cell_at(picture, index)),
        _ => None,
    };

    let mut canvas = Canvas::default();
    let way = earlier(picture, token)
        .map(|place| Path::through(&[layout.centre(token.stream, stream.flow, place), centre]));

    let has_left = matches!(token.place, Place::Left { .. });
    let (shape, name_ink, ink) = if has_left || summing_cell.is_some_and(|cell| cell.finished) {
        (CLASSES.result, "middle on-result", "middle on-result")
    } else {
        (
            stream_class(picture, token.stream),
            "middle quiet",
            "middle",
        )
    };
    canvas.rect(
        shape,
        rect,
        if stream.flow == Flow::Stays {
            2.0
        } else {
            CORNER_RADIUS
        },
    );
    if let Some(cell) = summing_cell
        && layout.tag_width > 0.0
    {
        if let Some(PartialSum { entry, .. }) = cell.sum {
            let at = Point::new(rect.x + layout.tag_width / 2.0 + 2.0, centre.y);
            canvas.text(name_ink, at, stream.name.entry(entry) + ":");
        }
        centre.x += layout.tag_width / 2.0;
    }
    let line_height = layout.text.line_height();
    let mut y = centre.y - line_height * (face.lines.len() - 1) as f64 / 2.0;
    for line in face.lines {
        canvas.text(ink, Point::new(centre.x, y), line);
        y += line_height;
    }
    let has_grown = summing_cell.is_some_and(|cell| cell.busy);
    match way {
        Some(way) => chips.slide(way, canvas),
        None => chips.group(class_if(has_grown, "landing"), canvas),
    }
}
