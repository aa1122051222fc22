//! The figures, the working and the charts of a reduction.

use super::{Sum, textbook_speedup};
use crate::speedup::shared::{self, Frame, MAX_COUNT, Measure, curve, mark};
use lockstep_protocol::{Arg, Figure, Msg, Panel, Tone, Width, msg};
use lockstep_speedup::reduction::{Operation, Plan, Reduction};

pub fn panels(sum: &Sum, end: &Reduction) -> Vec<Panel> {
    let mut figures = shared::performance(sum.speedup(end), sum.efficiency(end));
    figures.extend([
        Figure::new(end.steps, msg!("speedup.figure.steps")),
        Figure::new(sum.serial_steps(), msg!("speedup.figure.serial-steps")),
        Figure::new(end.work, msg!("speedup.figure.work")),
    ]);
    if follows_textbook(sum) {
        let speedup = textbook_speedup(sum.problem.plan.values.into());
        let times = msg!("speedup.times", speedup);
        figures.push(Figure::new(times, msg!("speedup.figure.textbook")));
    }
    let working = working(sum, end);
    let mut panels = shared::answer(figures, working);
    panels.push(chart_by_values(sum));
    add_charts_by_processors(sum, &mut panels);
    panels
}

/// The textbook's N / log₂N applies only with one value on each PE, and nothing to multiply.
fn follows_textbook(sum: &Sum) -> bool {
    sum.problem.plan.local_steps() == 0
}

fn working(sum: &Sum, end: &Reduction) -> Vec<Msg> {
    let plan = sum.problem.plan;
    let values = plan.values;
    let processors = sum.processors;
    let serial = sum.serial_steps();
    let steps = end.steps;
    let speedup = sum.speedup(end);
    let efficiency = Arg::Percent(sum.efficiency(end));
    let extra_work = end.work as f64 / f64::from(serial);

    let on_one = match plan.operation {
        Operation::Dot => msg!("speedup.work.serial-dot"),
        _ => msg!("speedup.work.serial"),
    };
    let on_many = match plan.operation {
        Operation::Dot => msg!("speedup.work.parallel-dot"),
        _ if follows_textbook(sum) => msg!("speedup.work.parallel"),
        _ => msg!("speedup.work.parallel-blocks"),
    };
    let mut lines = vec![
        on_one.with("values", values).with("serial", serial),
        on_many
            .with("values", values)
            .with("pes", plan.pes)
            .with("local", plan.local_steps())
            .with("rounds", plan.rounds())
            .with("steps", steps),
        msg!("speedup.work.speedup", serial, steps, speedup),
        msg!("speedup.work.efficiency", speedup, processors, efficiency),
        msg!("speedup.work.work", work = end.work, ratio = extra_work),
    ];
    if follows_textbook(sum) {
        let speedup = textbook_speedup(values.into());
        let log = f64::from(values) / speedup;
        lines.push(msg!("speedup.work.textbook", values, log, speedup));
    }
    lines
}

/// The speedup that the same operation would have at another size.
fn speedup_at(sum: &Sum, values: f64, processors: f64) -> f64 {
    let plan = Plan::new(sum.problem.plan.operation, values as u32, processors as u32);
    f64::from(plan.serial_steps(plan.values)) / f64::from(plan.steps())
}

fn chart_by_values(sum: &Sum) -> Panel {
    let values = f64::from(sum.problem.plan.values);
    let processors = f64::from(sum.processors);
    let last = if sum.log {
        MAX_COUNT.into()
    } else {
        (2.0 * values).clamp(64.0, MAX_COUNT.into())
    };
    let sizes = shared::samples(2.0, last, values, sum.log);

    let mut curves = Vec::new();
    let mut exact_tone = Tone::Main;
    if processors < values {
        let name = msg!("speedup.bar", processors);
        let with_these_processors = |x| speedup_at(sum, x, processors);
        curves.push(curve(name, Tone::Main, &sizes, &with_these_processors));
        exact_tone = Tone::Other(0);
    }
    let name = msg!("speedup.curve.exact");
    curves.push(curve(name, exact_tone, &sizes, &|x| speedup_at(sum, x, x)));
    let name = Msg::plain("N / log₂N");
    curves.push(curve(name, Tone::Beside, &sizes, &textbook_speedup));
    mark(&mut curves[0], values);

    let frame = Frame {
        x_label: msg!("speedup.field.n"),
        log: sum.log,
        width: Width::Third,
        sets: None,
    };
    frame.chart("values", Measure::Speedup, curves)
}

fn add_charts_by_processors(sum: &Sum, panels: &mut Vec<Panel>) {
    let values = f64::from(sum.problem.plan.values);
    let processors = f64::from(sum.processors);
    let counts = shared::samples(1.0, values.max(processors), processors, sum.log);
    let measured = |measure: Measure| {
        let name = msg!("speedup.curve.values", values);
        let y = |x| measure.of(speedup_at(sum, values, x), x);
        let mut series = curve(name, Tone::Main, &counts, &y);
        mark(&mut series, processors);
        series
    };
    let ideal_name = msg!("speedup.curve.ideal");
    let ideal = curve(ideal_name, Tone::Reference, &counts, &|x| x);
    let speedups = vec![measured(Measure::Speedup), ideal];
    let efficiencies = vec![measured(Measure::Efficiency)];

    let frame = Frame {
        x_label: msg!("speedup.field.processors"),
        log: sum.log,
        width: Width::Third,
        sets: Some("processors"),
    };
    panels.push(frame.chart("processors", Measure::Speedup, speedups));
    panels.push(frame.chart("efficiency", Measure::Efficiency, efficiencies));
}
