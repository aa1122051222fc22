//! Rows of inputs across columns of outputs, with the crosspoints that are asked for.

use crate::panels::canvas::{Canvas, Path, Point, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::marks::crosses;
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::schematics::switching::{Crossbar, Wiring};
use lockstep_protocol::{Edit, Msg, msg};

pub fn draw(picture: &Crossbar, stage: &Stage) -> Drawing {
    let (lines, number) = (
        f64::from(picture.lines),
        text_width(&picture.lines.to_string()),
    );
    let (margin, room) = (number + 26.0, stage.height - 52.0);
    let pitch = Point(
        ((stage.width - 2.0 * margin) / lines).min(56.0),
        (room / lines).min(56.0),
    );
    let corner = Point((stage.width - pitch.0 * lines) / 2.0, 18.0);
    let at = |input: u16, output: u16| {
        corner
            + Point(
                pitch.0 * (f64::from(output) + 0.5),
                pitch.1 * (f64::from(input) + 0.5),
            )
    };
    let end = corner + pitch * lines;
    let (mut canvas, [mut wires, mut others, mut chosen, mut dots]) =
        (Canvas::default(), <[Path; 4]>::default());
    let every = |pitch: f64, needed: f64| ((needed / pitch).ceil() as usize).next_power_of_two();
    for line in (0..picture.lines as u16).step_by(every(pitch.1, 4.0)) {
        let Point(x, y) = at(line, line);
        wires.line(Point(corner.0, y), Point(end.0, y));
        wires.line(Point(x, corner.1), Point(x, end.1));
    }
    canvas.path(if pitch.1 < 12.0 { "wire fine" } else { "wire" }, wires);
    for &(input, output, _) in picture.points.iter().filter(|point| point.2 == Some(true)) {
        let (point, is_chosen) = (at(input, output), u32::from(input) == picture.chosen);
        if is_chosen || picture.lines <= Wiring::MOST_DRAWN {
            if is_chosen { &mut chosen } else { &mut others }.command(
                'M',
                &[Point(corner.0, point.1), point, Point(point.0, end.1)],
            );
        }
        dots.line(point, point);
    }
    let [thin, thick] = if pitch.1 < 14.0 {
        ["trail fine", "edge"]
    } else {
        ["trail", "route"]
    };
    canvas.path(thin, others);
    canvas.path(thick, chosen);
    let radius = (0.2 * pitch.1).clamp(1.5, 7.0);
    canvas.path_with(
        "crosspoints".into(),
        dots,
        &[("stroke-width", 2.0 * radius)],
    );
    let mut asked = Path::default();
    picture
        .points
        .iter()
        .filter(|point| point.2.is_none())
        .for_each(|point| asked.line(at(point.0, point.1), at(point.0, point.1)));
    canvas.path_with(
        "crosspoints asked".into(),
        asked,
        &[("stroke-width", 1.4 * radius)],
    );
    crosses(
        &mut canvas,
        picture
            .points
            .iter()
            .filter(|point| point.2 == Some(false))
            .map(|point| at(point.0, point.1)),
        radius,
    );
    for line in (0..picture.lines as u16).step_by(every(pitch.1, 14.0)) {
        canvas.text(
            "end",
            Point(corner.0 - 7.0, at(line, 0).1),
            line.to_string(),
        );
    }
    for line in (0..picture.lines as u16).step_by(every(pitch.0, number + 6.0)) {
        canvas.text(
            "middle",
            Point(at(0, line).0, end.1 + 11.0),
            line.to_string(),
        );
    }
    canvas.text(
        "quiet",
        Point(corner.0 - number - 7.0, 7.0),
        stage.words.text(&msg!("multistage.inputs")),
    );
    canvas.text(
        "end quiet",
        Point(end.0, end.1 + 27.0),
        stage.words.text(&msg!("multistage.outputs")),
    );
    let hover = stage.pointer.and_then(|pointer| {
        let distance = |point: &&(u16, u16, _)| (at(point.0, point.1) - pointer).length();
        let near = picture
            .points
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let &(input, output, _) = near.filter(|point| distance(point) < 24.0)?;
        Some(Hover {
            at: at(input, output),
            details: vec![Msg::plain(format!("{input}→{output}"))],
            edits: vec![Edit::set("input", input)],
        })
    });
    finish(canvas, end.1 + 36.0, hover, stage)
}
