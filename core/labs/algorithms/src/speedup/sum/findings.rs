//! The figures, the working and the charts of a reduction.

use super::{Sum, textbook_speedup};
use crate::speedup::shared::{self, MAX_COUNT, curve, marked};
use lockstep_protocol::{Arg, Axis, Figure, Msg, Panel, Tone, Width, msg};
use lockstep_speedup::reduction::{Operation, Plan, Reduction};

pub fn panels(sum: &Sum, end: &Reduction) -> Vec<Panel> {
    let mut figures = vec![
        Figure::new(end.steps, msg!("speedup.figure.steps")),
        Figure::new(sum.serial_steps(), msg!("speedup.figure.serial-steps")),
        Figure::new(end.work, msg!("speedup.figure.work")),
    ];
    if follows_textbook(sum) {
        let speedup = textbook_speedup(sum.problem.plan.values.into());
        figures.push(Figure::new(
            msg!("speedup.times", speedup),
            msg!("speedup.figure.textbook"),
        ));
    }
    shared::answer(
        sum.speedup(end),
        sum.efficiency(end),
        figures,
        working(sum, end),
    )
    .into_iter()
    .chain(charts(sum))
    .collect()
}

/// N / log₂N is about one value on each PE, with nothing to multiply.
fn follows_textbook(sum: &Sum) -> bool {
    sum.problem.plan.local_steps() == 0
}

fn working(sum: &Sum, end: &Reduction) -> Vec<Msg> {
    let plan = sum.problem.plan;
    let (values, pes, processors) = (plan.values, plan.pes, sum.processors);
    let (serial, steps, speedup) = (sum.serial_steps(), end.steps, sum.speedup(end));
    let (one, many) = match plan.operation {
        Operation::Dot => (
            msg!("speedup.work.serial-dot"),
            msg!("speedup.work.parallel-dot"),
        ),
        _ if follows_textbook(sum) => (msg!("speedup.work.serial"), msg!("speedup.work.parallel")),
        _ => (
            msg!("speedup.work.serial"),
            msg!("speedup.work.parallel-blocks"),
        ),
    };
    let many = many
        .with("values", values)
        .with("pes", pes)
        .with("local", plan.local_steps())
        .with("rounds", plan.rounds());
    let mut lines = vec![
        one.with("values", values).with("serial", serial),
        many.with("steps", steps),
        msg!("speedup.work.speedup", serial, steps, speedup),
        msg!(
            "speedup.work.efficiency",
            speedup,
            processors,
            efficiency = Arg::Percent(sum.efficiency(end))
        ),
        msg!(
            "speedup.work.work",
            work = end.work,
            ratio = end.work as f64 / f64::from(serial)
        ),
    ];
    if follows_textbook(sum) {
        let speedup = textbook_speedup(values.into());
        lines.push(msg!(
            "speedup.work.textbook",
            values,
            log = f64::from(values) / speedup,
            speedup
        ));
    }
    lines
}

fn charts(sum: &Sum) -> [Panel; 3] {
    let (plan, log) = (sum.problem.plan, sum.log);
    let (values, processors) = (f64::from(plan.values), f64::from(sum.processors));
    let speedup = |values: f64, processors: f64| {
        let plan = Plan::new(plan.operation, values as u32, processors as u32);
        f64::from(plan.serial_steps(plan.values)) / f64::from(plan.steps())
    };
    let last = if log {
        MAX_COUNT.into()
    } else {
        (2.0 * values).clamp(64.0, MAX_COUNT.into())
    };
    let sizes = shared::samples(2.0, last, values, log);
    let mut by_size = vec![
        curve(msg!("speedup.curve.exact"), Tone::Main, &sizes, &|x| {
            speedup(x, x)
        }),
        curve(
            Msg::plain("N / log₂N"),
            Tone::Beside,
            &sizes,
            &textbook_speedup,
        ),
    ];
    if processors < values {
        by_size[0].tone = Tone::Other(0);
        by_size.insert(
            0,
            curve(msg!("speedup.bar", processors), Tone::Main, &sizes, &|x| {
                speedup(x, processors)
            }),
        );
    }
    by_size[0] = marked(by_size[0].clone(), values);

    let counts = shared::samples(1.0, values.max(processors), processors, log);
    let ours = |y: &dyn Fn(f64) -> f64| {
        marked(
            curve(msg!("speedup.curve.values", values), Tone::Main, &counts, y),
            processors,
        )
    };
    let by_count = vec![
        ours(&|x| speedup(values, x)),
        curve(
            msg!("speedup.curve.ideal"),
            Tone::Reference,
            &counts,
            &|x| x,
        ),
    ];
    let count_axis = || Axis::new(msg!("speedup.field.processors"), log);
    let size_axis = Axis::new(msg!("speedup.field.n"), log);
    let sets = Some("processors");
    [
        shared::chart(
            "values",
            Width::Third,
            (size_axis, shared::speedup_axis(log)),
            by_size,
            None,
        ),
        shared::chart(
            "processors",
            Width::Third,
            (count_axis(), shared::speedup_axis(log)),
            by_count,
            sets,
        ),
        shared::chart(
            "efficiency",
            Width::Third,
            (count_axis(), shared::efficiency_axis()),
            vec![ours(&|x| speedup(values, x) / x)],
            sets,
        ),
    ]
}
