//! A pipeline's space-time diagram, with the first stage at the bottom.

use super::canvas::{Canvas, Path, Point, Rect, text_width};
use super::stage::{Drawing, Stage};
use lockstep_protocol::{SpaceTime, msg};

pub fn draw(diagram: &SpaceTime, stage: &Stage) -> Drawing {
    let words = stage.words;
    let (rows, columns) = (diagram.tasks.len() as u32, diagram.tasks[0].len() as u32);
    let name = |row: u32| words.text(&msg!("space-time.stage", stage = diagram.first_stage + row));
    let left = text_width(&name(rows - 1)) + 12.0;
    let least = text_width(&(diagram.first_cycle + columns).to_string()) + 5.0;
    let across =
        ((stage.width - left - 1.0) / f64::from(columns)).clamp(least, 72.0_f64.max(least));
    let down = ((stage.height - 48.0) / f64::from(rows))
        .min(1.5 * across)
        .clamp(24.0, 72.0);
    let bottom = down * f64::from(rows) + 2.0;
    let cell = |row: u32, column: u32| {
        Rect::new(
            left + across * f64::from(column) + 1.5,
            bottom - down * f64::from(row + 1) + 1.5,
            across - 3.0,
            down - 3.0,
        )
    };
    let cells = || {
        (0..).zip(&diagram.tasks).flat_map(|(row, tasks)| {
            (0..)
                .zip(tasks)
                .map(move |(column, &task)| (row, column, task))
        })
    };
    let hovered = cells()
        .find(|&(row, column, _)| cell(row, column).holds(stage.pointer))
        .and_then(|(_, _, task)| task);

    let (mut canvas, mut newest) = (Canvas::default(), Canvas::default());
    for row in 0..rows {
        canvas.text("end", Point(left - 8.0, cell(row, 0).centre().1), name(row));
    }
    for column in 0..columns {
        let cycle = diagram.first_cycle + column;
        let class = if cycle == diagram.cycle {
            "middle strong"
        } else {
            "middle quiet"
        };
        canvas.text(
            class,
            Point(cell(0, column).centre().0, bottom + 11.0),
            cycle.to_string(),
        );
    }
    canvas.text(
        "middle quiet",
        Point(left + across * f64::from(columns) / 2.0, bottom + 31.0),
        words.get("space-time.cycle"),
    );
    // The settled cells are three paths, whose strokes round their corners.
    let (mut tiles, mut numbers) = (<[Path; 3]>::default(), Canvas::default());
    for (row, column, task) in cells() {
        let (rect, cycle) = (cell(row, column), diagram.first_cycle + column);
        let task = task.filter(|_| cycle <= diagram.cycle);
        let settled = task
            .filter(|_| cycle < diagram.cycle)
            .map_or(0, |task| 2 - task as usize % 2);
        tiles[settled].rect(Rect::around(
            rect.centre(),
            rect.width - 8.0,
            rect.height - 8.0,
        ));
        let Some(task) = task else { continue };
        if cycle == diagram.cycle {
            newest.rect(
                if task % 2 == 1 {
                    "block"
                } else {
                    "block alternate"
                },
                rect,
                4.0,
            );
        }
        let layer = if cycle == diagram.cycle {
            &mut newest
        } else {
            &mut numbers
        };
        layer.text("middle inverse", rect.centre(), task.to_string());
        if hovered == Some(task) {
            layer.rect("spotlight", rect, 4.0);
        }
    }
    for (class, path) in ["pool rounded", "block rounded", "block alternate rounded"]
        .into_iter()
        .zip(tiles)
    {
        canvas.path(class, path);
    }
    canvas.group("", 0, numbers);
    canvas.group("rising", diagram.cycle, newest);
    Drawing::new(
        canvas,
        stage.width.max(left + across * f64::from(columns) + 1.0),
        bottom + 42.0,
    )
}
