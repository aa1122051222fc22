//! A pipeline's space-time diagram, with a numbered cell for each cycle and the first stage at the
//! bottom. It scrolls sideways rather than squeeze its numbers.

use super::plot::Plot;
use super::spans::{Spans, shade_class};
use crate::panels::canvas::{Canvas, Drawing, Path, Point, Rect, Stage, classes, text_width};
use lockstep_protocol::{Body, Interval, Mark, SpaceTime, msg};

const CORNER_RADIUS: f64 = 4.0;
/// The margin around each cell.
const GAP: f64 = 1.5;

/// One stage in one cycle.
struct Cell {
    rect: Rect,
    cycle: u32,
    task: Option<u32>,
}

fn stage_names(diagram: &SpaceTime, stage: &Stage) -> Vec<String> {
    let mut names = Vec::new();
    for row in (0..diagram.tasks.len() as u32).rev() {
        let name = msg!("space-time.stage", stage = diagram.first_stage + row);
        names.push(stage.words.text(&name));
    }
    names
}

pub fn draw(diagram: &SpaceTime, stage: &Stage) -> Drawing {
    let names = stage_names(diagram, stage);
    let plot = lay_out(diagram, &names, stage);

    let mut canvas = Canvas::default();
    for (lane, name) in (0..).zip(names) {
        plot.name(&mut canvas, "end", plot.y(lane), name);
    }
    for cycle in diagram.first_cycle..plot.last as u32 {
        let class = if cycle == diagram.cycle {
            "middle strong"
        } else {
            "middle quiet"
        };
        plot.tick(
            &mut canvas,
            class,
            f64::from(cycle) + 0.5,
            cycle.to_string(),
        );
    }
    let bottom = plot.title(&mut canvas, stage.words.get("space-time.cycle"), stage);
    tasks(&mut canvas, diagram, &plot, stage);
    Drawing::new(canvas, stage.width.max(plot.right + 1.0), bottom)
}

fn lay_out(diagram: &SpaceTime, names: &[String], stage: &Stage) -> Plot {
    let twin = match stage.twin {
        Some(Body::SpaceTime(twin)) => twin,
        _ => diagram,
    };
    let cycles = diagram.tasks[0].len().max(twin.tasks[0].len()) as u32;
    let end = diagram.first_cycle + cycles;
    let least = text_width(&end.max(twin.first_cycle + cycles).to_string()) + 5.0;
    let left = Plot::margin(names).max(Plot::margin(&stage_names(twin, stage)));
    let room = stage.width - left - 1.0;
    let cell_width = (room / f64::from(cycles)).min(72.0).max(least);
    let pitch = ((stage.height - 48.0) / names.len() as f64).min(1.5 * cell_width);
    let window = Interval::new(diagram.first_cycle.into(), end.into());
    let mut plot = Plot::new(
        names,
        names.len(),
        pitch.clamp(24.0, 72.0),
        window,
        stage.width,
    );
    plot.left = left;
    plot.right = left + cell_width * f64::from(cycles);
    plot
}

fn cells(diagram: &SpaceTime, plot: &Plot) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (row, tasks) in diagram.tasks.iter().enumerate() {
        let lane = (diagram.tasks.len() - 1 - row) as u32;
        for (cycle, &task) in (diagram.first_cycle..).zip(tasks) {
            let start = f64::from(cycle);
            if let Some(bar) = plot.bar(lane, Interval::new(start, start + 1.0), plot.pitch) {
                let rect = bar.inset(GAP);
                cells.push(Cell { rect, cycle, task });
            }
        }
    }
    cells
}

/// The tasks of the current cycle rise from the stages that they have left. A task that is pointed
/// at lights up in every stage.
fn tasks(canvas: &mut Canvas, diagram: &SpaceTime, plot: &Plot, stage: &Stage) {
    let cells = cells(diagram, plot);
    let pointed = cells.iter().find(|cell| stage.points_at(cell.rect));
    let pointed_task = pointed.and_then(|cell| cell.task);

    let mut empty = Path::default();
    let mut settled = Spans::new(plot, CORNER_RADIUS);
    let mut numbers = Canvas::default();
    let mut rising = Canvas::default();
    for &Cell { rect, cycle, task } in &cells {
        if task.is_none() || cycle >= diagram.cycle {
            empty.rounded_rect(rect, CORNER_RADIUS);
        }
        let Some(task) = task else { continue };
        let shade = 1 - task % 2;
        if cycle > diagram.cycle {
            continue;
        }
        let mut piece = Canvas::default();
        let layer = if cycle < diagram.cycle {
            settled.add(Mark::Busy, Some(shade), rect);
            &mut numbers
        } else {
            piece.rect(classes(&["block", shade_class(shade)]), rect, CORNER_RADIUS);
            &mut piece
        };
        layer.text("middle inverse", rect.centre(), task.to_string());
        if pointed_task == Some(task) {
            layer.rect("spotlight", rect, CORNER_RADIUS);
        }
        if cycle == diagram.cycle {
            let slot = rect.inset(-GAP);
            let before = rect.centre() + Point::new(-slot.width, slot.height);
            rising.slide(Path::through(&[before, rect.centre()]), piece);
        }
    }
    canvas.path("pool", empty);
    settled.paint(canvas, "", shade_class);
    canvas.layer(numbers);
    canvas.layer(rising);
}
