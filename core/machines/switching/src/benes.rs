//! The looping algorithm, which chooses the first half of each way through a Beneš network.

use super::functions::inverse;
use super::routing::Request;

/// For each request, the line on which it enters the middle stage. No two may share an input or an output.
pub fn middles(requests: &[Request], bits: u32) -> Vec<u32> {
    let mut to = completed(requests, 1 << bits);
    let mut from: Vec<u32> = (0..1 << bits).collect();
    for bit in 0..bits - 1 {
        // Two that share a first switch, or a last one, must take different halves. That links them all into even loops.
        let (entering, leaving, mut done) = (inverse(&from), inverse(&to), vec![false; to.len()]);
        let mut halves = vec![0; to.len()];
        for mut upper in entering.iter().map(|&input| input as usize) {
            while !done[upper] {
                let lower = leaving[(to[upper] ^ 1 << bit) as usize] as usize;
                (done[upper], done[lower], halves[lower]) = (true, true, 1);
                upper = entering[(from[lower] ^ 1 << bit) as usize] as usize;
            }
        }
        for (input, half) in halves.into_iter().enumerate() {
            from[input] = from[input] & !(1 << bit) | half << bit;
            to[input] = to[input] & !(1 << bit) | half << bit;
        }
    }
    requests
        .iter()
        .map(|request| from[request.from as usize])
        .collect()
}

/// Idle inputs are given the idle outputs.
fn completed(requests: &[Request], lines: usize) -> Vec<u32> {
    let (mut to, mut taken) = (vec![None; lines], vec![false; lines]);
    for request in requests {
        (to[request.from as usize], taken[request.to as usize]) = (Some(request.to), true);
    }
    let mut idle = (0..lines as u32).filter(|&output| !taken[output as usize]);
    to.into_iter()
        .map(|output| output.or_else(|| idle.next()).unwrap_or(0))
        .collect()
}

/// Each request's pass, such that no two in a pass share an input or an output. By König's theorem it takes no more
/// passes than the busiest of those has requests.
pub fn passes(requests: &[Request], lines: usize) -> Vec<usize> {
    // Inputs and then outputs, each with its request in each pass.
    let mut booked: Vec<Vec<Option<usize>>> = vec![Vec::new(); 2 * lines];
    let ends = |index: usize| {
        [
            requests[index].from as usize,
            lines + requests[index].to as usize,
        ]
    };
    let book = |passes: &mut Vec<Option<usize>>, pass: usize, request| {
        passes.resize(passes.len().max(pass + 1), None);
        passes[pass] = request;
    };
    let mut passes = vec![0; requests.len()];
    for index in 0..requests.len() {
        let [wanted, spare] = ends(index).map(|end| {
            booked[end]
                .iter()
                .position(Option::is_none)
                .unwrap_or(booked[end].len())
        });
        // Frees the wanted pass at the output, by swapping the two passes along a chain of requests.
        let (mut chain, mut end) = (Vec::new(), ends(index)[1]);
        while let Some(&Some(other)) = booked[end].get([wanted, spare][chain.len() % 2]) {
            chain.push(other);
            end = ends(other)[0] + ends(other)[1] - end;
        }
        for &other in &chain {
            ends(other)
                .into_iter()
                .for_each(|end| book(&mut booked[end], passes[other], None));
            passes[other] = wanted + spare - passes[other];
        }
        passes[index] = wanted;
        for other in chain.into_iter().chain([index]) {
            ends(other)
                .into_iter()
                .for_each(|end| book(&mut booked[end], passes[other], Some(other)));
        }
    }
    passes
}
