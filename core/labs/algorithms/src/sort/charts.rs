//! Time and speedup against N, for every algorithm that can do the same task.

use super::Sorting;
use lockstep_protocol::{Axis, Body, Chart, Msg, Named, Panel, Series, Tone, Width, msg};
use lockstep_sorting::{Algorithm, Plan, Sorter};

const LEAST_REACH: usize = 4096;

pub fn panels(model: &Sorting, end: &Sorter) -> Vec<Panel> {
    let (chosen, only_merge, count) = (
        model.config.algorithm,
        model.loaded.only_merge,
        model.config.values.len(),
    );
    if !chosen.sorts() {
        return Vec::new();
    }
    let sizes =
        (2..=count.next_power_of_two().max(LEAST_REACH).ilog2()).map(|power| 1usize << power);
    let is_rival =
        |other: &Algorithm| *other != chosen && other.sorts() && (other.can_merge() || !only_merge);
    let algorithms = [chosen]
        .into_iter()
        .chain(Algorithm::ALL.iter().copied().filter(is_rival));
    let tones = [Tone::Main, Tone::Beside, Tone::Other(0), Tone::Other(1)];
    let curve = |(algorithm, tone): (Algorithm, Tone)| {
        let time = |size| {
            model.time(Plan::new(algorithm, algorithm.shape(size, None), only_merge).rehearse())
        };
        let points = sizes
            .clone()
            .map(|size| (size as f64, time(size)))
            .collect();
        Series::new(
            Msg::within("sort.algorithm", algorithm.name()),
            tone,
            points,
        )
    };
    let mut times: Vec<Series> = algorithms.zip(tones).map(curve).collect();
    times[0].mark = (count >= 4).then(|| (count as f64, model.time(end.tally)));
    let serial = sizes
        .map(|size| (size as f64, model.serial_time(size)))
        .collect();
    times.push(Series::new(
        msg!("sort.chart.serial"),
        Tone::Reference,
        serial,
    ));

    let gain = |(size, time): (f64, f64)| (size, model.serial_time(size as usize) / time);
    let speedup = |series: &Series| Series {
        points: series.points.iter().copied().map(gain).collect(),
        mark: series.mark.map(gain),
        ..series.clone()
    };
    let speedups = times.iter().map(speedup).collect();
    let panel = |id, title, y, series| {
        // A stray tap must not replace values that the user typed.
        let sets = model.config.generated.then(|| "n".to_owned());
        let chart = Chart {
            x: Axis::new(msg!("sort.chart.n"), true),
            y: Axis::new(y, true),
            series,
            sets,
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
