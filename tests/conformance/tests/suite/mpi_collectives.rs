//! Each collective against its definition, on 1 to 17 ranks.

use super::{config, printed};
use lockstep_conformance::cases;
use proptest::prelude::*;
use serde_json::json;

/// Where a rank's result has not been written.
const BLANK: i64 = -1;

/// Each call, and what it leaves in a rank's `in`, given every rank's `out`.
fn model(out: &[Vec<i64>], rank: usize, root: usize, n: usize) -> Vec<(&'static str, Vec<i64>)> {
    let size = out.len();
    let at_root = |values: Vec<i64>| if rank == root { values } else { Vec::new() };
    let block = |from: usize, index: usize| out[from][index * n..][..n].to_vec();
    let sum = |ranks: usize, index: usize| {
        (0..n)
            .map(|i| out[..ranks].iter().map(|own| own[index * n + i]).sum())
            .collect()
    };
    let joined = |part: &dyn Fn(usize) -> Vec<i64>| (0..size).flat_map(part).collect::<Vec<_>>();
    // The uneven ones have `rank % 3` items, three apart.
    let uneven = joined(&|from| {
        (0..3)
            .map(|i| if i < from % 3 { out[from][i] } else { BLANK })
            .collect()
    });
    let digits = |ranks: usize| {
        vec![
            out[..ranks]
                .iter()
                .fold(0, |all, own| 10 * all + own[0] % 10),
            10_i64.pow(ranks as u32),
        ]
    };
    vec![
        (
            "if (rank == root) memcpy(in, out, 8 * n); MPI_Bcast(in, n, T, root, W)",
            block(root, 0),
        ),
        (
            "MPI_Scatter(out, n, T, in, n, T, root, W)",
            block(root, rank),
        ),
        (
            "MPI_Gather(out, n, T, in, n, T, root, W)",
            at_root(joined(&|from| block(from, 0))),
        ),
        (
            "MPI_Allgather(out, n, T, in, n, T, W)",
            joined(&|from| block(from, 0)),
        ),
        (
            "MPI_Alltoall(out, n, T, in, n, T, W)",
            joined(&|from| block(from, rank)),
        ),
        (
            "MPI_Scatterv(out, counts, places, T, in, rank % 3, T, root, W)",
            out[root][3 * rank..][..rank % 3].to_vec(),
        ),
        (
            "MPI_Gatherv(out, rank % 3, T, in, counts, places, T, root, W)",
            at_root(uneven.clone()),
        ),
        (
            "MPI_Allgatherv(out, rank % 3, T, in, counts, places, T, W)",
            uneven,
        ),
        (
            "MPI_Reduce(out, in, n, T, MPI_SUM, root, W)",
            at_root(sum(size, 0)),
        ),
        ("MPI_Allreduce(out, in, n, T, MPI_SUM, W)", sum(size, 0)),
        ("MPI_Scan(out, in, n, T, MPI_SUM, W)", sum(rank + 1, 0)),
        (
            "MPI_Exscan(out, in, n, T, MPI_SUM, W)",
            if rank == 0 { Vec::new() } else { sum(rank, 0) },
        ),
        (
            "MPI_Reduce_scatter_block(out, in, n, T, MPI_SUM, W)",
            sum(size, rank),
        ),
        (
            "MPI_Reduce(digit, in, 2, T, append, root, W)",
            at_root(digits(size)),
        ),
        ("MPI_Allreduce(digit, in, 2, T, append, W)", digits(size)),
        ("MPI_Scan(digit, in, 2, T, append, W)", digits(rank + 1)),
    ]
}

proptest! {
    #![proptest_config(cases(3))]

    #[test]
    fn each_collective_does_what_it_is_defined_to(root in 0..100_usize, n in 0..=3_usize, seed: u16, factor in 1..1000_i64, buffered: bool) {
        for size in 1..=17 {
            let root = root % size;
            let length = 3 * size;
            let values = |rank: usize| (0..length as i64).map(|i| (factor + 37 * rank as i64) * (i + 3) % 1009).collect();
            let out: Vec<Vec<i64>> = (0..size).map(values).collect();
            let mut body = format!(
                "int root = {root}, n = {n}, T = MPI_LONG, counts[17], places[17], append; long out[51], in[51];
                 for (int i = 0; i < size; i++) counts[i] = i % 3, places[i] = 3 * i;
                 for (int i = 0; i < {length}; i++) out[i] = ({factor} + 37 * rank) * (i + 3) % 1009;
                 long digit[2] = {{out[0] % 10, 10}};
                 MPI_Op_create(join, 0, &append);"
            );
            for (index, (call, _)) in model(&out, 0, root, n).iter().enumerate() {
                body += &format!(
                    "\nmemset(in, -1, sizeof in); {call}; printf(\"%d {index}:\", rank);
                     for (x = 0; x < {length}; x++) printf(\" %ld\", in[x]); puts(\"\");"
                );
            }
            let mut config = config(&body, json!({"ranks": size, "seed": seed, "eager": u32::from(buffered) << 16}));
            // Writes one number's digits before another's, which does not commute.
            let join = "void join(void* a, void* b, int*, int*) { long *l = a, *r = b; r[0] += l[0] * r[1], r[1] *= l[1]; }\n";
            config["program"] = [join, config["program"].as_str().unwrap()].concat().into();
            let printed = printed(&config);
            for rank in 0..size {
                for (index, (call, mut expected)) in model(&out, rank, root, n).into_iter().enumerate() {
                    expected.resize(length, BLANK);
                    let line = expected.iter().fold(format!("{rank} {index}:"), |line, value| format!("{line} {value}"));
                    prop_assert!(printed.lines().any(|own| own == line), "{call} on {size} ranks lacks {line}");
                }
            }
        }
    }
}
