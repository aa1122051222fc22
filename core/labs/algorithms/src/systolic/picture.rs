//! The array at one step.

use super::Systolic;
use lockstep_protocol::systolic::{
    Amount, Cell, Detail, MOST_QUEUED, PartialSum, Place, SUMS, Stream, SystolicArray, Token,
};
use lockstep_protocol::{Body, Msg, Named, Panel, Width, msg, systolic};
use lockstep_systolic::{Array, Channel, Finished, Flow, Queue, Sum};
use std::ops::Range;

const MOST_DETAILED_SIDE: usize = 10;

pub fn panel(model: &Systolic, now: &Array, end: &Array) -> Panel {
    let factors = |input: usize| {
        let at_start = queues(&model.start.factors[input]);
        let longest_queue = at_start.iter().map(|queue| queue.end - 1).max();
        let channel = &now.factors[input];
        stream(model, input, channel, longest_queue.unwrap_or(0))
    };
    let longest_trail = match now.sums.flow {
        Flow::Stays => 0,
        _ => end.step - end.finished[0].step,
    };
    let sums = stream(model, SUMS, &now.sums, longest_trail as u16);
    let mut detail = model.blank_detail.clone();
    if let Some(detail) = &mut detail {
        add_factor_tokens(model, now, &mut detail.tokens);
        add_sum_tokens(model, now, &mut detail.tokens);
    }
    let picture = Body::Systolic(SystolicArray {
        shape: model.shape(),
        streams: [factors(0), factors(1), sums],
        cells: now.cells().map(|place| cell(model, now, place)).collect(),
        trails: trails(now),
        detail,
    });
    let title = Msg::within("systolic.array", model.design.name());
    Panel {
        headline: Some(msg!("systolic.steps", steps = end.step)),
        ..Panel::new("array", title, Width::TwoThirds, picture)
    }
}

/// The longest texts of the whole run, so that the cells keep one size from step to step.
pub fn blank_detail(model: &Systolic) -> Option<Detail> {
    let [rows, columns] = model.start.shape;
    if rows.max(columns) > MOST_DETAILED_SIDE {
        return None;
    }
    let length = |text: &String| text.chars().count();
    let total_length = |terms: &[String]| terms.iter().map(length).sum::<usize>();
    let mut longest_sum = Vec::new();
    model.replay(&mut |now| {
        for sum in now.cells().filter_map(|cell| now.sums.at(cell)) {
            let terms = model.algebra.brief_terms(sum);
            if total_length(&terms) > total_length(&longest_sum) {
                longest_sum = terms;
            }
        }
    });
    let last_entry = [model.sizes.m as u16 - 1, model.sizes.n as u16 - 1];
    Some(Detail {
        tokens: Vec::new(),
        longest_factor: model.algebra.factors().max_by_key(length)?,
        longest_name: model.names[SUMS].entry(last_entry),
        longest_sum,
    })
}

/// For each lane, the distances from the array at which values are waiting.
fn queues<T: Clone>(channel: &Channel<T>) -> Vec<Range<u16>> {
    let distances = |Queue::<T> { wait, values }| wait as u16..(wait + values.len()) as u16;
    channel.queues().map(distances).collect()
}

/// The results that are out of the array, oldest first, with how many steps ago they left.
fn departed(now: &Array) -> impl Iterator<Item = (&Finished, u16)> {
    let have_left = |result: &&Finished| now.sums.flow != Flow::Stays && result.step < now.step;
    now.finished
        .iter()
        .take_while(have_left)
        .map(|result| (result, (now.step - result.step) as u16))
}

/// For each column, the distances from the array that its departed results have reached.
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
        Flow::Stays => systolic::Flow::Stays,
        Flow::East => systolic::Flow::East,
        Flow::EastSlowly => systolic::Flow::EastSlowly,
        Flow::South => systolic::Flow::South,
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
        Some([first, last]) if model.algebra.has_symbols => Amount::Products {
            count: sum.terms,
            first,
            last,
        },
        _ => Amount::Number(sum.value),
    };
    let sum = now.sums.at(place).map(|sum| PartialSum {
        entry: sum.index,
        amount: amount(sum),
    });
    Cell {
        busy: now.is_busy(place),
        finished: now.holds_result(place),
        sum,
    }
}

/// Where a register of a channel is drawn.
fn register_place(flow: Flow, lane: u16, register: u16) -> Place {
    match flow {
        Flow::South => Place::In([register, lane]),
        Flow::EastSlowly if register % 2 == 1 => Place::After([lane, register / 2]),
        Flow::EastSlowly => Place::In([lane, register / 2]),
        Flow::East | Flow::Stays => Place::In([lane, register]),
    }
}

fn add_factor_tokens(model: &Systolic, now: &Array, tokens: &mut Vec<Token>) {
    for (stream, channel) in now.factors.iter().enumerate() {
        let mut add = |place, index| {
            let terms = vec![model.algebra.factor(stream, index)];
            tokens.push(Token {
                stream,
                place,
                terms,
            });
        };
        for (lane, queue) in (0..).zip(channel.queues()) {
            for (steps, datum) in (queue.wait as u16..=MOST_QUEUED).zip(queue.values) {
                add(Place::Queued { lane, steps }, datum.index);
            }
        }
        for (lane, registers) in (0..).zip(&channel.lanes) {
            for (register, held) in (0..).zip(registers) {
                if let Some(datum) = held {
                    add(register_place(channel.flow, lane, register), datum.index);
                }
            }
        }
    }
}

fn add_sum_tokens(model: &Systolic, now: &Array, tokens: &mut Vec<Token>) {
    let mut add = |place, terms| {
        tokens.push(Token {
            stream: SUMS,
            place,
            terms,
        });
    };
    for cell in now.cells() {
        if let Some(sum) = now.sums.at(cell) {
            let place = Place::In(cell.map(|along| along as u16));
            add(place, model.algebra.brief_terms(sum));
        }
    }
    for (Finished { sum, cell, .. }, steps) in departed(now) {
        if steps <= MOST_QUEUED {
            let [_, column] = *cell;
            let terms = vec![model.sum_name(sum), model.algebra.brief(sum)];
            add(Place::Left { column, steps }, terms);
        }
    }
}
