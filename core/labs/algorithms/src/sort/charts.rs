//! Time and speedup against N, for every algorithm that can do the same task.

use super::Sorting;
use lockstep_protocol::{Axis, Body, Chart, Msg, Named, Panel, Series, Tone, Width, msg};
use lockstep_sorting::{Algorithm, Plan, Sorter};

/// The charts go at least this far, however few values the user has.
const LEAST_REACH: usize = 4096;
const TONES: [Tone; 4] = [Tone::Main, Tone::Beside, Tone::Other(0), Tone::Other(1)];

pub fn panels(model: &Sorting, end: &Sorter) -> Vec<Panel> {
    if !model.config.algorithm.sorts() {
        return Vec::new();
    }
    let times = times(model, end);
    let speedups = times.iter().map(|series| speedups(model, series)).collect();
    let panel = |id, title, y_label, series| {
        let chart = Chart {
            x: Axis::new(msg!("sort.chart.n"), true),
            y: Axis::new(y_label, true),
            series,
            // A stray tap must not replace values that the user typed.
            sets: model.config.generated.then(|| "n".to_owned()),
        };
        Panel::new(id, title, Width::Half, Body::Chart(chart))
    };
    vec![
        panel(
            "steps",
            msg!("sort.chart.steps"),
            msg!("sort.chart.time"),
            times,
        ),
        panel(
            "speedup",
            msg!("sort.chart.speedups"),
            msg!("sort.chart.speedup"),
            speedups,
        ),
    ]
}

/// The chosen algorithm, and then its rivals.
fn contenders(model: &Sorting) -> Vec<Algorithm> {
    let chosen = model.config.algorithm;
    let mut contenders = vec![chosen];
    for &other in Algorithm::ALL {
        let can_do_task = if model.loaded.only_merge {
            other.can_merge()
        } else {
            other.sorts()
        };
        if other != chosen && can_do_task {
            contenders.push(other);
        }
    }
    contenders
}

/// A curve for each contender, and one for a single processor.
fn times(model: &Sorting, end: &Sorter) -> Vec<Series> {
    let count = model.config.values.len();
    let last_power = count.next_power_of_two().max(LEAST_REACH).ilog2();
    let curve = |name, tone, time: &dyn Fn(usize) -> f64| {
        let sizes = (2..=last_power).map(|power| 1usize << power);
        let points = sizes.map(|size| (size as f64, time(size))).collect();
        Series::new(name, tone, points)
    };
    let mut curves = Vec::new();
    for (algorithm, tone) in contenders(model).into_iter().zip(TONES) {
        let time = |size| {
            let shape = algorithm.shape(size, None);
            model.time(Plan::new(algorithm, shape, model.loaded.only_merge).cost())
        };
        let name = Msg::within("sort.algorithm", algorithm.name());
        curves.push(curve(name, tone, &time));
    }
    if count >= 4 {
        curves[0].mark = Some((count as f64, model.time(end.tally)));
    }
    let serial = |size| model.serial_time(size);
    curves.push(curve(msg!("sort.chart.serial"), Tone::Reference, &serial));
    curves
}

fn speedups(model: &Sorting, times: &Series) -> Series {
    let speedup = |(size, time): (f64, f64)| (size, model.serial_time(size as usize) / time);
    Series {
        points: times.points.iter().copied().map(speedup).collect(),
        mark: times.mark.map(speedup),
        ..times.clone()
    }
}
