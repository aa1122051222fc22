//! Lines from left to right, through wires and switches, with the data's trails on them.

use super::layout::{Layout, TAG_DIGIT};
use super::switches;
use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::marks::crosses;
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::Edit;
use lockstep_protocol::schematics::switching::{Trail, Wiring};
use std::ops::Range;

pub fn draw(picture: &Wiring, stage: &Stage) -> Drawing {
    let (layout, mut canvas, mut hover) = (Layout::new(picture, stage), Canvas::default(), None);
    let mut wires = Path::default();
    for (index, column) in picture.columns.iter().enumerate() {
        (0..).zip(&column.wires).for_each(|(from, &to)| {
            wire(
                &mut wires,
                'M',
                layout.before(index, from),
                layout.entry(index, to),
            )
        });
    }
    canvas.path(
        if layout.pitch < 12.0 {
            "wire fine"
        } else {
            "wire"
        },
        wires,
    );
    let boxes = picture
        .board
        .as_ref()
        .map(|board| switches::draw(picture, board, &layout, stage, &mut hover));
    canvas.group("", 0, boxes.unwrap_or_default());
    let pointed = stage
        .pointer
        .filter(|_| hover.is_none())
        .and_then(|pointer| nearest(picture, &layout, pointer));
    if let Some((trail, at)) = pointed {
        hover = Some(Hover {
            at,
            details: vec![trail.detail.clone()],
            edits: vec![Edit::set("input", trail.from)],
        });
    }
    let chosen = pointed.map_or(picture.chosen as u16, |(trail, _)| trail.from);
    canvas.group("", picture.key, trails(picture, &layout, chosen, stage));
    canvas.group("", 0, switches::names(picture, &layout));
    canvas.group("", 0, headings(picture, &layout, stage));
    canvas.group("", 0, ends(picture, &layout, chosen));
    canvas.group("landing", picture.key, fronts(picture, &layout, chosen));
    let drawing = finish(canvas, layout.bottom() + 4.0, hover, stage);
    Drawing {
        size: Point(layout.width.max(stage.width), drawing.size.1),
        ..drawing
    }
}

/// It leaves and arrives level.
fn wire(path: &mut Path, start: char, from: Point, to: Point) {
    let stub = Point(0.16 * (to.0 - from.0), 0.0);
    path.command(start, &[from, from + stub, to - stub, to]);
}

/// The columns that the data is through. After the last stage it goes on to the outputs.
fn passed(picture: &Wiring, reached: u32) -> usize {
    let at_end = picture.board.is_some() && reached as usize + 1 == picture.columns.len();
    reached as usize + usize::from(at_end)
}

fn add(path: &mut Path, trail: &Trail, columns: Range<usize>, layout: &Layout) {
    for (index, &(enters, leaves)) in trail
        .way
        .iter()
        .enumerate()
        .take(columns.end)
        .skip(columns.start)
    {
        let from = index
            .checked_sub(1)
            .and_then(|before| trail.way[before].1)
            .unwrap_or(trail.from);
        wire(
            path,
            if index == columns.start { 'M' } else { 'L' },
            layout.before(index, from),
            layout.entry(index, enters),
        );
        leaves
            .into_iter()
            .for_each(|leaves| path.command('L', &[layout.exit(index, leaves)]));
    }
}

fn trails(picture: &Wiring, layout: &Layout, chosen: u16, stage: &Stage) -> Canvas {
    let (mut canvas, [mut others, mut behind, mut ahead]) =
        (Canvas::default(), <[Path; 3]>::default());
    let (earlier, now) = (
        picture.reached.saturating_sub(1) as usize,
        passed(picture, picture.reached),
    );
    let (mut fresh, is_sparse) = (Vec::new(), picture.trails.len() <= 32 && stage.animated);
    // The wires of a function are its trails, so there only the chosen one stands out.
    let shows_all = picture.board.is_some() || picture.lines > Wiring::MOST_DRAWN;
    for trail in &picture.trails {
        let (is_chosen, mut latest) = (trail.from == chosen, Path::default());
        if is_chosen {
            add(&mut ahead, trail, now..usize::MAX, layout);
        } else if picture.board.is_none() {
            add(
                &mut others,
                trail,
                0..if shows_all { usize::MAX } else { 0 },
                layout,
            );
            continue;
        }
        let path = if is_chosen { &mut behind } else { &mut others };
        add(
            path,
            trail,
            0..if is_sparse { earlier } else { now },
            layout,
        );
        add(&mut latest, trail, earlier..now, layout);
        fresh.extend(is_sparse.then_some((is_chosen, latest)));
    }
    let [thin, thick] = if layout.pitch < 14.0 {
        ["trail fine", "edge"]
    } else {
        ["trail", "route"]
    };
    canvas.path(thin, others);
    fresh.sort_by_key(|(is_chosen, _)| *is_chosen);
    for (is_chosen, path) in fresh {
        canvas.path_with(
            [if is_chosen { thick } else { thin }, " drawing"]
                .concat()
                .into(),
            path,
            &[("pathLength", 1.0)],
        );
    }
    canvas.path("route ahead", ahead);
    canvas.path(thick, behind);
    canvas
}

/// The trail that is at the dot nearest the pointer.
fn nearest<'a>(picture: &'a Wiring, layout: &Layout, pointer: Point) -> Option<(&'a Trail, Point)> {
    let dots = picture.trails.iter().flat_map(|trail| {
        let later = trail
            .way
            .iter()
            .enumerate()
            .map(move |(index, (enters, _))| (trail, layout.entry(index, *enters)));
        [(trail, layout.input(trail.from))].into_iter().chain(later)
    });
    let distance = |(_, at): &(&Trail, Point)| (*at - pointer).length();
    dots.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .filter(|dot| distance(dot) < 40.0)
}

fn headings(picture: &Wiring, layout: &Layout, stage: &Stage) -> Canvas {
    let (mut canvas, mut free) = (Canvas::default(), 0.0);
    for (index, label) in picture
        .columns
        .iter()
        .enumerate()
        .filter_map(|(index, column)| Some((index, column.label.as_ref()?)))
    {
        let (start, end) = match picture.board {
            Some(_) => (layout.entry(index, 0), layout.exit(index, 0)),
            None => (layout.before(index, 0), layout.entry(index, 0)),
        };
        let (text, middle) = (stage.words.text(label), start.between(end, 0.5).0);
        if middle - text_width(&text) / 2.0 >= free {
            free = middle + text_width(&text) / 2.0 + 4.0;
            let class = if index + 1 == picture.reached as usize {
                "middle strong"
            } else {
                "middle quiet"
            };
            canvas.text(class, Point(middle, 9.0), text);
        }
    }
    canvas
}

/// The numbered dots, and the tags beside the inputs.
fn ends(picture: &Wiring, layout: &Layout, chosen: u16) -> Canvas {
    let (mut canvas, last) = (Canvas::default(), picture.columns.len().saturating_sub(1));
    let columns = (0..picture.columns.len())
        .filter(|&index| index == last || picture.board.is_none() && layout.is_roomy());
    let every = (12.0 / layout.pitch).ceil().max(1.0) as u32;
    for column in [None].into_iter().chain(columns.map(Some)) {
        for line in (0..picture.lines as u16).step_by(every.next_power_of_two() as usize) {
            let at = column.map_or(layout.input(line), |column| layout.entry(column, line));
            let beside = Point(layout.radius + 4.0, 0.0);
            match column {
                _ if layout.is_roomy() => {
                    canvas.circle("cell", at, layout.radius);
                    canvas.text(
                        if layout.radius < 10.0 {
                            "middle small"
                        } else {
                            "middle"
                        },
                        at,
                        line.to_string(),
                    );
                }
                None => canvas.text("end small quiet", at - beside, line.to_string()),
                Some(_) => canvas.text("small quiet", at + Point(4.0, 0.0), line.to_string()),
            }
        }
    }
    for (line, tag) in (0..).zip(&picture.tags) {
        for (index, digit) in (0..).zip(tag.chars()) {
            let (at, is_read) = (
                Point(
                    TAG_DIGIT * (f64::from(index) + 0.5) + 1.0,
                    layout.input(line).1,
                ),
                picture.reading == Some(index),
            );
            if is_read {
                canvas.rect(
                    if line == chosen { "band" } else { "current" },
                    Rect::around(at, TAG_DIGIT, 14.0),
                    2.0,
                );
            }
            canvas.text(
                if is_read {
                    "middle strong"
                } else {
                    "middle quiet"
                },
                at,
                digit.to_string(),
            );
        }
    }
    canvas
}

/// Where each word has got to, and where any was stopped.
fn fronts(picture: &Wiring, layout: &Layout, chosen: u16) -> Canvas {
    let (mut canvas, now) = (Canvas::default(), passed(picture, picture.reached));
    for trail in picture
        .trails
        .iter()
        .filter(|trail| picture.board.is_some() || trail.from == chosen)
    {
        let (position, at) = match now
            .checked_sub(1)
            .map(|column| (column, trail.way.get(column).and_then(|hop| hop.1)))
        {
            None => (trail.from, layout.input(trail.from)),
            Some((column, Some(leaves))) => (leaves, layout.exit(column, leaves)),
            Some((_, None)) => continue,
        };
        let (is_chosen, arrived) = (
            trail.from == chosen,
            picture.board.is_some() && now == picture.columns.len(),
        );
        if arrived && layout.pitch >= 14.0 {
            let class = if is_chosen { "end strong" } else { "end quiet" };
            canvas.text(
                class,
                Point(layout.width - 2.0, at.1),
                format!("←{}", trail.from),
            );
        }
        // Inside a network a word carries its input's number. On a numbered dot it shows that dot's.
        let number = if arrived || picture.board.is_none() {
            position
        } else {
            trail.from
        };
        if layout.is_roomy() {
            canvas.circle(
                if is_chosen {
                    "cell computed"
                } else {
                    "cell spare"
                },
                at,
                layout.radius,
            );
            let class = [
                "middle",
                if layout.radius < 10.0 { " small" } else { "" },
                if is_chosen { " inverse" } else { "" },
            ];
            canvas.text(class.concat(), at, number.to_string());
        } else if is_chosen {
            canvas.circle("mark", at, 4.5);
        }
    }
    let stopped = picture
        .columns
        .iter()
        .enumerate()
        .flat_map(|(index, column)| column.clashes.iter().map(move |&number| (index, number)));
    if picture.lines > Wiring::MOST_DRAWN {
        let mut ticks = Path::default();
        stopped.for_each(|(index, number)| {
            ticks.line(
                layout.entry(index, 2 * number),
                layout.exit(index, 2 * number),
            )
        });
        canvas.path("clashes", ticks);
    } else {
        let lost = picture
            .trails
            .iter()
            .filter(|trail| trail.way.len() <= now)
            .filter_map(|trail| match trail.way.last()? {
                (enters, None) => Some(layout.entry(trail.way.len() - 1, *enters)),
                _ => None,
            });
        crosses(&mut canvas, lost, (0.3 * layout.pitch).min(6.0));
    }
    canvas
}
