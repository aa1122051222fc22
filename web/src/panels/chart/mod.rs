//! Line charts, drawn by plotters, with the current setting marked and the values under the pointer.

mod backend;
mod scale;

use super::canvas::{Canvas, LINE, Point, Rect, text_width};
use super::marks::tone_class;
use super::stage::{Drawing, Stage, editing};
use backend::{Backend, UNITS};
use lockstep_protocol::{Axis, Chart, Edit, Series, msg, number};
use plotters::prelude::{ChartBuilder, IntoDrawingArea, LineSeries};
use scale::Scale;

const Y_TICKS: usize = 6;

struct Plot {
    x: Scale,
    y: Scale,
    area: Rect,
}

impl Plot {
    fn at(&self, (x, y): (f64, f64)) -> Point {
        Point(
            self.area.x + self.area.width * self.x.share(x),
            self.area.y + self.area.height * (1.0 - self.y.share(y)),
        )
    }
}

pub fn draw(chart: &Chart, stage: &Stage) -> Drawing {
    let (xs, ys): (Vec<f64>, Vec<f64>) = chart
        .series
        .iter()
        .flat_map(|series| series.points.iter().copied())
        .unzip();
    let (x, y) = (
        Scale::covering(&chart.x, &xs, false),
        Scale::covering(&chart.y, &ys, true),
    );
    let widest = |scale: &Scale| {
        scale
            .ticks(Y_TICKS)
            .iter()
            .map(|&tick| text_width(&scale.label(tick)))
            .fold(0.0, f64::max)
    };
    let (left, right) = (widest(&y).ceil() + 8.0, (widest(&x) / 2.0).ceil().max(8.0));
    let area = Rect::new(
        left,
        28.0,
        stage.width - left - right,
        (0.42 * stage.width).clamp(150.0, 220.0).round(),
    );
    let plot = Plot { x, y, area };
    let bottom = area.y + area.height;

    let mut canvas = Canvas::default();
    let x_ticks = (area.width / (widest(&x) + 12.0)) as usize + 1;
    canvas.group("", 0, curves(chart, &plot, x_ticks.min(9)));
    let title = |axis: &Axis| {
        stage.words.text(&if axis.log {
            msg!("chart.log", label = axis.label.clone())
        } else {
            axis.label.clone()
        })
    };
    canvas.text("quiet", Point(0.0, 8.0), title(&chart.y));
    canvas.text(
        "middle quiet",
        Point(area.centre().0, bottom + 32.0),
        title(&chart.x),
    );
    for series in chart.series.iter().rev() {
        let Some(mark) = series.mark.or(lone_point(series)).map(|mark| plot.at(mark)) else {
            continue;
        };
        canvas.line("guide", mark, Point(mark.0, bottom));
        canvas.circle(["mark ", tone_class(series.tone)].concat(), mark, 5.0);
    }
    let mut height = bottom + 32.0 + LINE / 2.0;
    if chart.series.len() > 1 {
        let names = chart
            .series
            .iter()
            .map(|series| stage.words.text(&series.name))
            .collect();
        height = canvas.legend(height + 4.0, stage.width, names, &|canvas, index, rect| {
            let (y, tone) = (rect.centre().1, tone_class(chart.series[index].tone));
            match lone_point(&chart.series[index]) {
                Some(_) => canvas.circle(["mark ", tone].concat(), rect.centre(), 5.0),
                None => canvas.line(
                    ["curve ", tone].concat(),
                    Point(rect.x, y),
                    Point(rect.x + rect.width, y),
                ),
            }
        });
    }
    let mut drawing = Drawing::new(canvas, stage.width, height);
    hover(chart, &plot, stage, &mut drawing);
    drawing
}

/// One point makes no line, so it is drawn as a mark.
fn lone_point(series: &Series) -> Option<(f64, f64)> {
    series
        .points
        .first()
        .copied()
        .filter(|_| series.points.len() == 1 && !series.stepped)
}

fn curves(chart: &Chart, plot: &Plot, x_ticks: usize) -> Canvas {
    let mut canvas = Canvas::default();
    let Rect {
        x,
        y,
        width,
        height,
    } = plot.area;
    let units = |pixels: f64| (pixels * UNITS) as u32;
    let root = Backend {
        canvas: &mut canvas,
        size: Point(x + width, y + height + 24.0),
    }
    .into_drawing_area();
    let mut builder = ChartBuilder::on(&root);
    builder
        .margin_top(units(y))
        .y_label_area_size(units(x))
        .x_label_area_size(units(24.0));
    // The backend cannot fail.
    if let Ok(mut context) = builder.build_cartesian_2d(plot.x, plot.y) {
        let mut mesh = context.configure_mesh();
        mesh.x_labels(x_ticks)
            .y_labels(Y_TICKS)
            .bold_line_style(backend::GRID)
            .axis_style(backend::AXIS);
        let _ = mesh.set_all_tick_mark_size(units(3.0)).draw();
        for series in chart.series.iter().rev() {
            let _ = context.draw_series(LineSeries::new(
                corners(series, plot.x.low()),
                backend::curve(series.tone),
            ));
        }
    }
    drop(root);
    canvas
}

fn corners(series: &Series, left: f64) -> Vec<(f64, f64)> {
    if !series.stepped {
        return series.points.clone();
    }
    let starts = [left]
        .into_iter()
        .chain(series.points.iter().map(|point| point.0));
    starts
        .zip(&series.points)
        .flat_map(|(start, &(x, y))| [(start, y), (x, y)])
        .collect()
}

/// The series' point for a place on the x axis: the end of the step that it is on, or else the nearest.
fn point_at(series: &Series, plot: &Plot, x: f64) -> Option<(f64, f64)> {
    let offset = |point: &(f64, f64)| plot.at(*point).0 - x;
    let mut points = series.points.iter().copied();
    if series.stepped {
        points.find(|point| offset(point) >= -1e-6)
    } else {
        points.min_by(|a, b| offset(a).abs().total_cmp(&offset(b).abs()))
    }
}

fn hover(chart: &Chart, plot: &Plot, stage: &Stage, drawing: &mut Drawing) {
    let area = plot.area;
    let within =
        Rect::around(area.centre(), area.width + 16.0, area.height + 16.0).holds(stage.pointer);
    let pointer = stage.pointer.filter(|_| within);
    let mut canvas = Canvas::default();
    if let Some((x, _)) = pointer
        .and_then(|pointer| point_at(&chart.series[0], plot, pointer.0.min(area.x + area.width)))
    {
        let top = Point(plot.at((x, 1.0)).0, area.y);
        canvas.line("guide", top, top + Point(0.0, area.height));
        let mut lines = vec![(
            "strong",
            format!("{} = {}", stage.words.text(&chart.x.label), plot.x.label(x)),
        )];
        for series in &chart.series {
            let Some((_, y)) =
                point_at(series, plot, top.0).filter(|point| series.stepped || point.0 == x)
            else {
                continue;
            };
            canvas.circle(
                ["mark ", tone_class(series.tone)].concat(),
                plot.at((x, y)),
                3.5,
            );
            let value = stage.words.text(&msg!(
                "chart.value",
                series = series.name.clone(),
                value = plot.y.label(y)
            ));
            lines.push((tone_class(series.tone), value));
        }
        canvas.tooltip(
            Point(top.0, pointer.map_or(top.1, |pointer| pointer.1)),
            drawing.size,
            lines,
        );
        drawing.click = chart
            .sets
            .as_ref()
            .and_then(|key| editing(vec![Edit::set(key, number::exact(x))]));
    }
    drawing.canvas.group("", 0, canvas);
}
