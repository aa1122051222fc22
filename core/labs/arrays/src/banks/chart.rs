//! Banks against time, up to the latest request.

use crate::first_distinct;
use lockstep_parts::banks::Banks;
use lockstep_protocol::gantt::{Gantt, Span, Transit};
use lockstep_protocol::timelines::LaneTime;
use lockstep_protocol::{Body, Interval, Mark, Msg, Panel, Width, msg};

const MOST_LANES: usize = 17;
const MOST_CYCLES: u64 = 72;

/// Gives the label of a request from the index of its element.
type Namer<'a> = &'a dyn Fn(u32) -> String;

pub fn panel(now: &Banks, end: &Banks, width: Width, name: Namer) -> Panel {
    // If there are too many banks to show, those of the latest requests come first.
    let latest = now.recent.iter().rev().map(|request| request.bank);
    let banks = first_distinct(latest.chain(0..now.setting.banks), MOST_LANES);
    let lanes = banks.iter().map(|&bank| msg!("banks.bank", bank)).collect();
    let spans = spans(now, &banks, name);
    let picture = Body::Gantt(Gantt {
        legend: vec![
            Mark::Busy.means(msg!("mark.bank-busy")),
            Mark::Held.means(msg!("mark.request-waits")),
        ],
        transits: latest_request(now, &banks, name).into_iter().collect(),
        ..Gantt::new(lanes, window(now, end), msg!("banks.axis"), spans)
    });
    Panel {
        headline: Some(msg!("array.cycles", cycles = end.cycles())),
        ..Panel::new("schedule", msg!("banks.picture"), width, picture)
    }
}

/// The cycles on show, which scroll to keep the latest request in view.
fn window(now: &Banks, end: &Banks) -> Interval<u64> {
    let busy = u64::from(now.setting.busy);
    let length = (end.sending() - 1 + busy).clamp(4, MOST_CYCLES.max(4 * busy));
    let last = (now.sending() - 1 + busy).max(length);
    // Before the oldest request that the machine remembers, the banks would look idle.
    let known_from = match now.recent.front() {
        Some(oldest) if oldest.element > 0 => oldest.sent,
        _ => 0,
    };
    Interval::new(known_from.max(last - length), last)
}

fn spans(now: &Banks, banks: &[u32], name: Namer) -> Vec<Span> {
    let mut spans = Vec::new();
    for request in &now.recent {
        let Ok(lane) = banks.binary_search(&request.bank) else {
            continue;
        };
        let span = |time, label: String, mark| Span {
            lane: lane as u32,
            time,
            label: label.into(),
            mark,
            job: request.element,
            newest: request.element + 1 == now.sent,
        };
        let free = request.sent + u64::from(now.setting.busy);
        spans.push(span(
            Interval::new(request.sent, free),
            name(request.element),
            Mark::Busy,
        ));
        if request.ready < request.sent {
            spans.push(span(
                Interval::new(request.ready, request.sent),
                String::new(),
                Mark::Held,
            ));
        }
    }
    spans
}

/// The latest request goes from the processor to its bank, and waits there until the bank is free.
fn latest_request(now: &Banks, banks: &[u32], name: Namer) -> Option<Transit> {
    let request = now.recent.back()?;
    let lane = banks.binary_search(&request.bank).ok()? as u32;
    let processor = banks.len() as u32;
    let ready = request.ready as f64;
    let served = request.sent as f64 + f64::from(now.setting.busy) / 2.0;
    let way = [(processor, ready), (lane, ready), (lane, served)];
    Some(Transit {
        label: name(request.element),
        way: way.map(|(lane, time)| LaneTime { lane, time }).into(),
    })
}

/// What became of the latest request, if one has been sent.
pub fn narration(now: &Banks, name: Namer) -> Option<Msg> {
    let request = now.recent.back()?;
    let message = match request.sent - request.ready {
        0 => msg!("banks.say.free"),
        wait => msg!("banks.say.busy", wait),
    };
    Some(
        message
            .with("element", name(request.element))
            .with("bank", request.bank)
            .with("cycle", request.sent),
    )
}
