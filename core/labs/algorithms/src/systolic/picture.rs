//! The array at one step.

use super::Systolic;
use super::algebra::shortened;
use lockstep_protocol::schematics::systolic::{
    Amount, Cell, Detail, Flow, MOST_QUEUED, Picture, Place, SUMS, Stream, Token,
};
use lockstep_protocol::{Msg, Named, Panel, Width, msg, schematics};
use lockstep_systolic::{self as machine, Array, Channel, Finished, Sum};
use std::ops::Range;

const MOST_DETAILED_SIDE: usize = 10;

pub fn panel(model: &Systolic, now: &Array, end: &Array) -> Panel {
    let factors = |input: usize| {
        let longest = queues(&model.start.factors[input])
            .iter()
            .map(|queue| queue.end - 1)
            .max();
        stream(model, input, &now.factors[input], longest.unwrap_or(0))
    };
    let trail = if now.sums.flow == machine::Flow::Stays {
        0
    } else {
        end.step - end.finished[0].step
    };
    let picture = Picture {
        step: now.step,
        shape: model.shape(),
        streams: [
            factors(0),
            factors(1),
            stream(model, SUMS, &now.sums, trail as u16),
        ],
        cells: now.cells().map(|place| cell(model, now, place)).collect(),
        trails: trails(now),
        detail: model.blank_detail.clone().map(|blank| Detail {
            tokens: tokens(model, now),
            ..blank
        }),
    };
    let title = Msg::within("systolic.array", model.design.name());
    Panel {
        headline: Some(msg!("systolic.steps", steps = end.step)),
        ..Panel::new(
            "array",
            title,
            Width::TwoThirds,
            schematics::Picture::Systolic(picture).into(),
        )
    }
}

pub fn blank_detail(model: &Systolic) -> Option<Detail> {
    if model
        .start
        .shape
        .iter()
        .any(|&side| side > MOST_DETAILED_SIDE)
    {
        return None;
    }
    let length = |text: &String| text.chars().count();
    let size = |terms: &[String]| terms.iter().map(length).sum::<usize>();
    let mut longest_sum = Vec::new();
    model.replay(&mut |now| {
        for terms in now
            .cells()
            .filter_map(|cell| now.sums.at(cell))
            .map(|sum| written(model, sum))
        {
            if size(&terms) > size(&longest_sum) {
                longest_sum = terms;
            }
        }
    });
    Some(Detail {
        tokens: Vec::new(),
        longest_factor: model.algebra.factors().max_by_key(length)?,
        longest_name: model.names[SUMS]
            .entry([model.sizes[0] as u16 - 1, model.sizes[2] as u16 - 1]),
        longest_sum,
    })
}

fn written(model: &Systolic, sum: &Sum) -> Vec<String> {
    shortened(model.algebra.terms(sum), "+ …")
}

fn queues<T: Clone>(channel: &Channel<T>) -> Vec<Range<u16>> {
    channel
        .queues()
        .map(|(wait, values)| wait as u16..(wait + values.len()) as u16)
        .collect()
}

/// The results that are out of the array, oldest first, with how many steps ago they left.
fn departed(now: &Array) -> impl Iterator<Item = (&Finished, u16)> {
    let have_left =
        |result: &&Finished| now.sums.flow != machine::Flow::Stays && result.step < now.step;
    now.finished
        .iter()
        .take_while(have_left)
        .map(|result| (result, (now.step - result.step) as u16))
}

fn trails(now: &Array) -> Vec<Range<u16>> {
    let mut trails = vec![0..0; now.shape[1]];
    for (result, steps) in departed(now) {
        let trail = &mut trails[usize::from(result.cell[1])];
        *trail = steps..trail.end.max(steps + 1);
    }
    trails
}

fn stream<T: Clone>(model: &Systolic, which: usize, channel: &Channel<T>, longest: u16) -> Stream {
    let flow = match channel.flow {
        machine::Flow::Stays => Flow::Stays,
        machine::Flow::East => Flow::East,
        machine::Flow::EastSlowly => Flow::EastSlowly,
        machine::Flow::South => Flow::South,
    };
    Stream {
        name: model.names[which],
        flow,
        queues: queues(channel),
        longest,
    }
}

fn cell(model: &Systolic, now: &Array, place: [usize; 2]) -> Cell {
    let amount = |sum: &Sum| match sum.first_and_last() {
        _ if model.blank_detail.is_some() => Amount::Written(model.algebra.working(sum)),
        Some(ends) if model.algebra.has_symbols => Amount::Products(sum.terms, ends),
        _ => Amount::Number(sum.value),
    };
    let sum = now.sums.at(place).map(|sum| (sum.index, amount(sum)));
    Cell {
        busy: now.is_busy(place),
        finished: now.holds_result(place),
        sum,
    }
}

fn tokens(model: &Systolic, now: &Array) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (stream, channel) in now.factors.iter().enumerate() {
        let mut add = |place, index| {
            tokens.push(Token {
                stream,
                place,
                terms: vec![model.algebra.factor(stream, index)],
            })
        };
        for (lane, (wait, values)) in (0..).zip(channel.queues()) {
            for (steps, datum) in (wait as u16..=MOST_QUEUED).zip(values) {
                add(Place::Queued { lane, steps }, datum.index);
            }
        }
        for (lane, registers) in (0..).zip(&channel.lanes) {
            for (register, datum) in (0..)
                .zip(registers)
                .filter_map(|(at, held)| Some((at, held.as_ref()?)))
            {
                let place = match channel.flow {
                    machine::Flow::South => Place::In([register, lane]),
                    machine::Flow::EastSlowly if register % 2 == 1 => {
                        Place::After([lane, register / 2])
                    }
                    machine::Flow::EastSlowly => Place::In([lane, register / 2]),
                    _ => Place::In([lane, register]),
                };
                add(place, datum.index);
            }
        }
    }
    let mut add = |place, terms| {
        tokens.push(Token {
            stream: SUMS,
            place,
            terms,
        })
    };
    for (cell, sum) in now
        .cells()
        .filter_map(|cell| Some((cell, now.sums.at(cell)?)))
    {
        add(
            Place::In(cell.map(|along| along as u16)),
            written(model, sum),
        );
    }
    for (result, steps) in departed(now).filter(|(_, steps)| *steps <= MOST_QUEUED) {
        let terms = vec![
            model.sum_name(&result.sum),
            model.algebra.brief(&result.sum),
        ];
        add(
            Place::Left {
                column: result.cell[1],
                steps,
            },
            terms,
        );
    }
    tokens
}
