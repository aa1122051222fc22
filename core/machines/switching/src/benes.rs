//! Routing through a Beneš network, which can carry any permutation in one pass.
//!
//! The network is a stage of switches, two networks of half the size, and another stage. Two
//! requests that share a first switch must go through different halves, and so must two that share
//! a last switch. Each request thus has two partners, which links the requests into loops of even
//! length. The looping algorithm walks round each loop, giving its requests the upper and the lower
//! half by turns, and then does the same inside the halves. That fixes each request's way as far as
//! the middle stage. From there on it steers by its destination, as in any banyan network.

use super::functions::inverse;
use super::routing::Request;
use super::with_bit;

/// The line on which each request enters the middle stage. No two requests may share an input or an
/// output.
pub fn middles(requests: &[Request], bits: u32) -> Vec<u32> {
    // For each input, these hold the lines on which its request enters and leaves the part that is
    // not yet routed.
    let mut from: Vec<u32> = (0..1 << bits).collect();
    let mut to = full_permutation(requests, 1 << bits);
    for bit in 0..bits - 1 {
        for (input, half) in choose_halves(&from, &to, bit).into_iter().enumerate() {
            from[input] = with_bit(from[input], bit, half);
            to[input] = with_bit(to[input], bit, half);
        }
    }
    requests
        .iter()
        .map(|request| from[request.from as usize])
        .collect()
}

/// One level of the looping algorithm, whose switches join the lines that differ in `bit`. Returns
/// 0 for each request that takes the upper half, and 1 for each that takes the lower.
fn choose_halves(from: &[u32], to: &[u32], bit: u32) -> Vec<u32> {
    let entering = inverse(from);
    let leaving = inverse(to);
    let mut halves = vec![0; to.len()];
    let mut done = vec![false; to.len()];
    for &start in &entering {
        let mut upper = start as usize;
        while !done[upper] {
            let lower = leaving[(to[upper] ^ 1 << bit) as usize] as usize;
            halves[lower] = 1;
            done[upper] = true;
            done[lower] = true;
            upper = entering[(from[lower] ^ 1 << bit) as usize] as usize;
        }
    }
    halves
}

/// Each input's output. Idle inputs are given the idle outputs, so that every loop closes.
fn full_permutation(requests: &[Request], lines: usize) -> Vec<u32> {
    let mut outputs = vec![None; lines];
    let mut taken = vec![false; lines];
    for request in requests {
        outputs[request.from as usize] = Some(request.to);
        taken[request.to as usize] = true;
    }
    let mut idle = (0..lines as u32).filter(|&output| !taken[output as usize]);
    outputs
        .into_iter()
        .map(|output| output.or_else(|| idle.next()).unwrap_or(0))
        .collect()
}

/// Gives each request a pass, such that no two in a pass share an input or an output.
///
/// This is colouring the edges of a bipartite graph. By König's theorem it takes no more passes
/// than the busiest port has requests, and the proof is the method. A request takes the first pass
/// that is free at its input. If its output has that pass taken, then the taken pass and a free one
/// are swapped along the chain of requests that alternates between the two.
pub fn passes(requests: &[Request], lines: usize) -> Vec<usize> {
    // The inputs are ports 0 to `lines - 1`, and the outputs follow them.
    let mut ports = vec![Port::default(); 2 * lines];
    let ends = |index: usize| {
        let Request { from, to } = requests[index];
        [from as usize, lines + to as usize]
    };
    let mut passes = vec![0; requests.len()];
    for index in 0..requests.len() {
        let [input, output] = ends(index);
        let wanted = ports[input].first_free_pass();
        let spare = ports[output].first_free_pass();
        let swapped = |pass: usize| if pass == wanted { spare } else { wanted };

        let mut chain = Vec::new();
        let mut port = output;
        let mut pass = wanted;
        while let Some(other) = ports[port].request_in(pass) {
            chain.push(other);
            let [its_input, its_output] = ends(other);
            port = if port == its_input {
                its_output
            } else {
                its_input
            };
            pass = swapped(pass);
        }

        for &other in &chain {
            for port in ends(other) {
                ports[port].book(passes[other], None);
            }
            passes[other] = swapped(passes[other]);
        }
        passes[index] = wanted;
        chain.push(index);
        for other in chain {
            for port in ends(other) {
                ports[port].book(passes[other], Some(other));
            }
        }
    }
    passes
}

/// An input or an output, with the request that uses it in each pass.
#[derive(Clone, Default)]
struct Port(Vec<Option<usize>>);

impl Port {
    fn first_free_pass(&self) -> usize {
        self.0
            .iter()
            .position(Option::is_none)
            .unwrap_or(self.0.len())
    }

    fn request_in(&self, pass: usize) -> Option<usize> {
        *self.0.get(pass)?
    }

    fn book(&mut self, pass: usize, request: Option<usize>) {
        if pass >= self.0.len() {
            self.0.resize(pass + 1, None);
        }
        self.0[pass] = request;
    }
}
