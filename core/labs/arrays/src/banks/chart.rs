//! Banks against time, up to the latest request.

use lockstep_parts::banks::Banks;
use lockstep_protocol::diagrams::{Gantt, Mark, Picture, Span};
use lockstep_protocol::{Msg, Panel, Width, msg};

const MOST_LANES: usize = 17;
const MOST_CYCLES: u64 = 72;

/// `name` labels a request by its element.
pub fn panel(now: &Banks, end: &Banks, width: Width, name: &dyn Fn(u32) -> String) -> Panel {
    let setting = &now.setting;
    let busy = u64::from(setting.busy);
    // With too many banks to show, those of the latest requests.
    let candidates = now
        .recent
        .iter()
        .rev()
        .map(|request| request.bank)
        .chain(0..setting.banks);
    let mut banks: Vec<u32> = Vec::new();
    for bank in candidates {
        if banks.len() == MOST_LANES {
            break;
        } else if let Err(place) = banks.binary_search(&bank) {
            banks.insert(place, bank);
        }
    }
    let length = (end.sending() - 1 + busy).clamp(4, MOST_CYCLES.max(4 * busy));
    let last = (now.sending() - 1 + busy).max(length);
    // Before the oldest request that the machine remembers, the banks would look idle.
    let known_from = now
        .recent
        .front()
        .filter(|oldest| oldest.element > 0)
        .map_or(0, |oldest| oldest.sent);
    let mut spans = Vec::new();
    for request in &now.recent {
        let Ok(lane) = banks.binary_search(&request.bank) else {
            continue;
        };
        let newest = request.element + 1 == now.sent;
        let span = |time, label: String, mark| Span {
            lane: lane as u32,
            time,
            label: label.into(),
            mark,
            job: request.element,
            newest,
        };
        spans.push(span(
            (request.sent, request.sent + busy),
            name(request.element),
            Mark::Busy,
        ));
        spans.extend(
            (request.ready < request.sent)
                .then(|| span((request.ready, request.sent), String::new(), Mark::Held)),
        );
    }
    let gantt = Gantt {
        lanes: banks.iter().map(|&bank| msg!("banks.bank", bank)).collect(),
        window: (known_from.max(last - length), last),
        axis: msg!("banks.axis"),
        spans,
        legend: vec![
            (Mark::Busy, msg!("mark.bank-busy")),
            (Mark::Held, msg!("mark.request-waits")),
        ],
        links: Vec::new(),
        now: None,
    };
    let headline = msg!("array.cycles", cycles = end.cycles());
    Panel {
        headline: Some(headline),
        ..Panel::new(
            "schedule",
            msg!("banks.picture"),
            width,
            Picture::Gantt(gantt).into(),
        )
    }
}

/// What became of the latest request.
pub fn narration(now: &Banks, name: &dyn Fn(u32) -> String) -> Option<Msg> {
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
