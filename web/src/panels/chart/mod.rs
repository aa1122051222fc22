//! Line charts, drawn by plotters, with the current setting marked and the values under the
//! pointer.

mod backend;
mod scale;

use super::canvas::{
    Canvas, Drawing, LINE, Legend, Point, Rect, Stage, classes, text_width, tone_class, widest,
};
use backend::{Backend, UNITS};
use lockstep_protocol::{Axis, Body, Chart, Edit, Series, msg, number};
use plotters::prelude::{ChartBuilder, IntoDrawingArea, LineSeries};
use scale::{Direction, Scale};

const Y_TICKS: usize = 6;
const MOST_X_TICKS: usize = 9;
/// The room for the numbers under the x axis.
const X_LABELS: f64 = 24.0;

struct Plot {
    x: Scale,
    y: Scale,
    area: Rect,
    x_ticks: usize,
}

impl Plot {
    fn new(chart: &Chart, stage: &Stage) -> Self {
        let twins_series = match stage.twin {
            Some(Body::Chart(twin)) if measures_alike(chart, twin) => &twin.series[..],
            _ => &[],
        };
        let mut xs = Vec::new();
        let mut ys = Vec::new();
        for series in chart.series.iter().chain(twins_series) {
            for &(x, y) in &series.points {
                xs.push(x);
                ys.push(y);
            }
        }
        let x = Scale::covering(&chart.x, &xs, Direction::Across);
        let y = Scale::covering(&chart.y, &ys, Direction::Up);
        let label_width = |scale: &Scale| {
            widest(&scale.ticks(Y_TICKS), |&tick| {
                text_width(&scale.label(tick))
            })
        };
        let left = label_width(&y).ceil() + 8.0;
        let right = (label_width(&x) / 2.0).ceil().max(8.0);
        let height = (0.42 * stage.width).clamp(150.0, 220.0).round();
        let area = Rect::new(left, 28.0, stage.width - left - right, height);
        let x_ticks = (area.width / (label_width(&x) + 12.0)) as usize + 1;
        Self {
            x,
            y,
            area,
            x_ticks: x_ticks.min(MOST_X_TICKS),
        }
    }

    fn at(&self, (x, y): (f64, f64)) -> Point {
        let across = self.area.width * self.x.share(x);
        let down = self.area.height * (1.0 - self.y.share(y));
        self.area.corner() + Point::new(across, down)
    }
}

/// Whether two charts plot the same quantities, and so can share their axes.
fn measures_alike(chart: &Chart, other: &Chart) -> bool {
    chart.x == other.x && chart.y == other.y
}

pub fn draw(chart: &Chart, stage: &Stage) -> Drawing {
    let plot = Plot::new(chart, stage);
    let mut canvas = Canvas::default();
    canvas.layer(curves(chart, &plot));

    let below = Point::new(plot.area.centre().x, plot.area.bottom() + 32.0);
    canvas.text("quiet", Point::new(0.0, 8.0), title(&chart.y, stage));
    canvas.text("middle quiet", below, title(&chart.x, stage));
    for series in chart.series.iter().rev() {
        if let Some(point) = series.mark.or(lone_point(series)) {
            let at = plot.at(point);
            canvas.line("guide", at, Point::new(at.x, plot.area.bottom()));
            dot(&mut canvas, series, at, 5.0);
        }
    }
    let mut bottom = below.y + LINE / 2.0;
    if chart.series.len() > 1 {
        bottom = legend(&mut canvas, chart, bottom + 4.0, stage);
    }
    let mut drawing = Drawing::new(canvas, stage.width, bottom);
    if let Some(pointer) = stage.pointer_in(plot.area.inset(-8.0)) {
        read_off(&mut drawing, chart, &plot, pointer, stage);
    }
    drawing
}

fn title(axis: &Axis, stage: &Stage) -> String {
    if axis.log {
        stage
            .words
            .text(&msg!("chart.log", label = axis.label.clone()))
    } else {
        stage.words.text(&axis.label)
    }
}

fn dot(canvas: &mut Canvas, series: &Series, at: Point, radius: f64) {
    canvas.circle(classes(&["mark", tone_class(series.tone)]), at, radius);
}

/// One point makes no line, so it is drawn as a mark.
fn lone_point(series: &Series) -> Option<(f64, f64)> {
    match series.points[..] {
        [point] if !series.stepped => Some(point),
        _ => None,
    }
}

fn legend(canvas: &mut Canvas, chart: &Chart, top: f64, stage: &Stage) -> f64 {
    let mut legend = Legend::new(top, stage.width);
    for series in &chart.series {
        let swatch = legend.entry(stage.words.text(&series.name));
        if lone_point(series).is_some() {
            dot(&mut legend.canvas, series, swatch.centre(), 5.0);
        } else {
            let class = classes(&["curve", tone_class(series.tone)]);
            legend
                .canvas
                .line(class, swatch.left_middle(), swatch.right_middle());
        }
    }
    legend.finish(canvas)
}

/// The part that plotters draws: the grid, the axes and the lines. The backend cannot fail.
fn curves(chart: &Chart, plot: &Plot) -> Canvas {
    let mut canvas = Canvas::default();
    let backend = Backend {
        canvas: &mut canvas,
        size: Point::new(plot.area.right(), plot.area.bottom() + X_LABELS),
    };
    let root = backend.into_drawing_area();
    let units = |pixels: f64| (pixels * UNITS) as u32;
    let mut builder = ChartBuilder::on(&root);
    builder
        .margin_top(units(plot.area.y))
        .y_label_area_size(units(plot.area.x))
        .x_label_area_size(units(X_LABELS));
    if let Ok(mut context) = builder.build_cartesian_2d(plot.x, plot.y) {
        let _ = context
            .configure_mesh()
            .x_labels(plot.x_ticks)
            .y_labels(Y_TICKS)
            .bold_line_style(backend::GRID)
            .axis_style(backend::AXIS)
            .set_all_tick_mark_size(units(3.0))
            .draw();
        for series in chart.series.iter().rev() {
            let line = LineSeries::new(corners(series, plot.x.low()), backend::curve(series.tone));
            let _ = context.draw_series(line);
        }
    }
    drop(root);
    canvas
}

/// The points that a series' line goes through. A stepped one starts at `left`.
fn corners(series: &Series, mut left: f64) -> Vec<(f64, f64)> {
    let mut corners = Vec::new();
    for &(x, y) in &series.points {
        if series.stepped {
            corners.push((left, y));
        }
        corners.push((x, y));
        left = x;
    }
    corners
}

/// A series' point for a place on the x axis: the end of the step that it is on, or else the
/// nearest.
fn point_at(series: &Series, plot: &Plot, x: f64) -> Option<(f64, f64)> {
    let offset = |point: &(f64, f64)| plot.at(*point).x - x;
    let mut points = series.points.iter().copied();
    if series.stepped {
        points.find(|point| offset(point) >= -1e-6)
    } else {
        points.min_by(|a, b| offset(a).abs().total_cmp(&offset(b).abs()))
    }
}

/// Shows every series' value at the pointer, and lets a click choose that x.
fn read_off(drawing: &mut Drawing, chart: &Chart, plot: &Plot, pointer: Point, stage: &Stage) {
    let Some((x, _)) = point_at(&chart.series[0], plot, pointer.x.min(plot.area.right())) else {
        return;
    };
    let top = Point::new(plot.at((x, 1.0)).x, plot.area.y);
    drawing
        .canvas
        .line("guide", top, Point::new(top.x, plot.area.bottom()));
    let heading = format!("{} = {}", stage.words.text(&chart.x.label), plot.x.label(x));
    let mut lines = vec![("strong", heading)];
    for series in &chart.series {
        if let Some((found, y)) = point_at(series, plot, top.x)
            && (series.stepped || found == x)
        {
            dot(&mut drawing.canvas, series, plot.at((x, y)), 3.5);
            let value = msg!(
                "chart.value",
                series = series.name.clone(),
                value = plot.y.label(y)
            );
            lines.push((tone_class(series.tone), stage.words.text(&value)));
        }
    }
    drawing.tooltip(Point::new(top.x, pointer.y), lines);
    if let Some(key) = &chart.sets {
        drawing.edit_on_click(&[Edit::set(key, number::exact(x))]);
    }
}
