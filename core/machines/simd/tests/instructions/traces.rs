//! A trace shows the result that running gives, and its wires are true.

use crate::cases::Pools;
use crate::entry;
use lockstep_protocol::simd::SourceLane;
use lockstep_simd::Written::{self, *};
use lockstep_simd::{FAMILIES, Lane, Lanes, Trace, resolve};
use std::collections::BTreeSet;

fn lane(lanes: &Lanes, index: usize) -> &[u8] {
    assert!(index < lanes.count);
    &lanes.value[index * lanes.lane.bytes()..][..lanes.lane.bytes()]
}

#[test]
fn every_trace_agrees_with_the_run() {
    const COPYING: [&str; 9] = [
        "move",
        "byte-shift",
        "unpack",
        "shuffle",
        "broadcast",
        "blend",
        "insert",
        "extract",
        "extreme",
    ];
    let entries = entry::all();
    let pools = Pools::new(&entries, 2);
    let mut families = BTreeSet::new();
    for (number, entry) in entries.iter().enumerate() {
        for (case, immediate) in pools.of(number).step_by(13) {
            let trace = entry.trace(case, immediate);
            let outcome = entry.run(case, immediate);
            let text = entry.text(immediate);
            let bytes = entry.bytes(entry.form.target);
            families.insert(trace.family);
            assert_eq!(
                trace.result.count * trace.result.lane.bytes(),
                bytes,
                "{text}"
            );
            assert_eq!(
                trace.result.value[..bytes],
                outcome.target[..bytes],
                "{text}"
            );
            assert_eq!(
                trace.flags,
                entry.form.sets_flags.then_some(outcome.flags),
                "{text}"
            );
            assert_eq!(trace.origins.len(), trace.result.count, "{text}");
            for (at, place) in entry.form.sources.into_iter().enumerate() {
                let shown = trace
                    .sources
                    .get(at)
                    .map_or(0, |lanes| lanes.count * lanes.lane.bytes());
                assert_eq!(shown, entry.bytes(place), "{text}");
            }
            for (index, origin) in trace.origins.iter().enumerate() {
                let read = |from: &SourceLane| {
                    lane(&trace.sources[usize::from(from.source)], from.lane.into())
                };
                let from: Vec<_> = origin.from.iter().map(read).collect();
                let result = lane(&trace.result, index);
                if COPYING.contains(&trace.family) {
                    assert!(
                        from == [result] || from.is_empty() && result.iter().all(|&byte| byte == 0),
                        "{text}"
                    );
                }
            }
        }
    }
    assert_eq!(families, BTreeSet::from(FAMILIES));
}

fn trace(mnemonic: &str, operands: &[Written], a: &[u8], b: &[u8], immediate: u8) -> Trace {
    let mut sources = [[0; 32]; 4];
    sources[0][..a.len()].copy_from_slice(a);
    sources[1][..b.len()].copy_from_slice(b);
    resolve(mnemonic, operands)
        .unwrap()
        .operation
        .trace(&sources, immediate)
}

#[test]
fn lanes_that_wrap_or_saturate_are_marked() {
    let marks = |mnemonic, a: &[u8], b: &[u8]| {
        let origins = trace(mnemonic, &[Xmm, Xmm], a, b, 0).origins;
        [0, 1].map(|at| (origins[at].wrapped, origins[at].saturated))
    };
    let neither = (false, false);
    let wrapped = (true, false);
    let saturated = (false, true);
    assert_eq!(marks("paddb", &[200, 100], &[100, 100]), [wrapped, neither]);
    assert_eq!(
        marks("paddusb", &[200, 155], &[100, 100]),
        [saturated, neither]
    );
    assert_eq!(
        marks("paddsb", &[200, 100], &[100, 100]),
        [neither, saturated]
    );
    assert_eq!(marks("psubq", &[1], &[2]), [wrapped, neither]);
    assert_eq!(marks("paddq", &[255; 16], &[1]), [wrapped, neither]);
    assert_eq!(
        marks("packuswb", &[255, 0, 0, 1], &[]),
        [neither, saturated]
    );
}

#[test]
fn wires_lead_from_the_lanes_that_count() {
    let wire = |source, lane| SourceLane { source, lane };
    assert_eq!(
        trace("pshufb", &[Xmm, Xmm], &[], &[5], 0).origins[0].from,
        [wire(0, 5)]
    );
    let sums = trace("pmaddwd", &[Mm, Mm], &[], &[], 0);
    assert_eq!(
        (sums.sources[0].lane, sums.result.lane),
        (Lane::I16, Lane::I32)
    );
    assert_eq!(
        sums.origins[1].from,
        [wire(0, 2), wire(1, 2), wire(0, 3), wire(1, 3)]
    );
    let search = trace("pcmpistri", &[Xmm, Xmm, Immediate], b"aeiou", b"xyzo", 0);
    assert_eq!(search.origins[0].from, [wire(0, 3), wire(1, 3)]);
}
