//! Planted mistakes are reported under every seed, and their correct neighbours are not.

use super::{SEEDS, config, printed};
use lockstep_conformance::*;
use lockstep_core::Status;
use lockstep_protocol::Catalog;
use serde_json::json;

/// The code of the first diagnostic, some of its words, and a line that runs on two ranks.
#[rustfmt::skip]
const PLANTED: &[(&str, &str, &str)] = &[
    ("deadlock", "which is itself waiting", "MPI_Recv(&x, 1, MPI_INT, 1 - rank, 0, W, &s); MPI_Send(&y, 1, MPI_INT, 1 - rank, 0, W);"),
    ("deadlock", "is not buffered", "MPI_Ssend(&y, 1, MPI_INT, 1 - rank, 0, W); MPI_Recv(&x, 1, MPI_INT, 1 - rank, 0, W, &s);"),
    ("deadlock", "is not buffered", "static int a[20000]; MPI_Send(a, 20000, MPI_INT, 1 - rank, 0, W); MPI_Recv(a, 20000, MPI_INT, 1 - rank, 0, W, &s);"),
    ("deadlock", "2 ranks would wait", "MPI_Send(&y, 1, MPI_INT, 1 - rank, 0, W); MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, W, &s);"),
    ("deadlock", "Hidden", "MPI_Isend(&y, 1, MPI_INT, 1 - rank, 0, W, &r); MPI_Wait(&r, &s); MPI_Recv(&x, 1, MPI_INT, 1 - rank, 0, W, &s);"),
    ("deadlock", "Hidden", "for (; x < 2; x++) if (rank) MPI_Send(&y, 1, MPI_INT, 0, x, W); else MPI_Recv(&y, 1, MPI_INT, 1, 1 - x, W, &s);"),
    ("deadlock", "Hidden", "if (rank) MPI_Send(&y, 1, MPI_INT, 0, 0, W); MPI_Barrier(W); if (!rank) MPI_Recv(&y, 1, MPI_INT, 1, 0, W, &s);"),
    ("deadlock", "Hidden", "for (; x < 2; x++) if (rank) MPI_Send(&y, 1, MPI_INT, 0, x, W); else MPI_Recv(&y, 1, MPI_INT, MPI_ANY_SOURCE, 1 - x, W, &s);"),
    ("deadlock", "sends to itself", "MPI_Send(&y, 1, MPI_INT, rank, 0, W); MPI_Recv(&x, 1, MPI_INT, rank, 0, W, &s);"),
    ("deadlock", "for itself", "MPI_Recv(&x, 1, MPI_INT, rank, 0, W, &s);"),
    ("deadlock", "from any rank", "if (rank) MPI_Probe(MPI_ANY_SOURCE, 0, W, &s);"),
    ("deadlock", "has finished without", "if (rank) MPI_Barrier(W);"),
    ("deadlock", "with tag 5, and no receive", "if (rank) MPI_Send(&y, 1, MPI_INT, 0, 5, W); else MPI_Recv(&x, 1, MPI_INT, 1, 6, W, &s);"),
    ("unreceived-message", "rank 1 sends 1 × MPI_INT to rank 0", "if (rank) MPI_Send(&y, 1, MPI_INT, 0, 5, W);"),
    ("type-mismatch", "as MPI_INT what rank 1 sent as MPI_FLOAT", "float f = 1; if (rank) MPI_Send(&f, 1, MPI_FLOAT, 0, 0, W); else MPI_Recv(&x, 1, MPI_INT, 1, 0, W, &s);"),
    ("type-mismatch", "calls for MPI_DOUBLE", "double d[2] = {}; MPI_Bcast(d, 2, MPI_FLOAT, 0, W);"),
    ("count-mismatch", "at most 2 × MPI_INT", "int a[3] = {}; if (rank) MPI_Send(a, 3, MPI_INT, 0, 0, W); else MPI_Recv(a, 2, MPI_INT, 1, 0, W, &s);"),
    ("collective-mismatch", "collectives differ", "if (rank) MPI_Barrier(W); else MPI_Bcast(&x, 1, MPI_INT, 0, W);"),
    ("collective-mismatch", "roots differ", "MPI_Bcast(&x, 1, MPI_INT, rank, W);"),
    ("collective-mismatch", "MPI_MAX", "MPI_Allreduce(&x, &y, 1, MPI_INT, rank ? MPI_SUM : MPI_MAX, W);"),
    ("collective-mismatch", "2 × MPI_INT", "int a[2] = {}; MPI_Bcast(a, 1 + rank, MPI_INT, 0, W);"),
    ("collective-mismatch", "MPI_INT", "int a[4]; MPI_Gather(&x, 1, MPI_INT, a, 2, MPI_INT, 0, W);"),
    ("collective-mismatch", "one rank’s share", "int a[4]; MPI_Allgather(&x, 1, MPI_INT, a, 2, MPI_INT, W);"),
    ("collective-mismatch", "expects 2", "int a[3], n[] = {1, 2}, at[] = {0, 1}; MPI_Gatherv(&x, 1, MPI_INT, a, n, at, MPI_INT, 0, W);"),
    ("collective-mismatch", "1 other rank never does", "if (!rank) MPI_Bcast(&x, 1, MPI_INT, 0, W);"),
    ("bad-rank", "the rank 2, but the ranks are 0 to 1", "MPI_Isend(&x, 1, MPI_INT, rank + 1, 0, W, &r);"),
    ("bad-rank", "the rank 2", "MPI_Bcast(&x, 1, MPI_INT, size, W);"),
    ("bad-rank", "−1", "if (!rank) MPI_Send(&x, 1, MPI_INT, rank - 1, 0, W);"),
    ("bad-argument", "Bad tag", "MPI_Send(&x, 1, MPI_INT, 0, MPI_ANY_TAG, W);"),
    ("bad-argument", "Bad count", "MPI_Send(&x, -1, MPI_INT, 0, 0, W);"),
    ("bad-argument", "Bad datatype", "MPI_Send(&x, MPI_INT, 1, 0, 0, W);"),
    ("bad-argument", "Bad communicator", "MPI_Send(&x, 1, MPI_INT, 0, W, 0);"),
    ("bad-argument", "Bad request", "r = 0; MPI_Wait(&r, &s);"),
    ("bad-argument", "MPI_Type_commit", "MPI_Type_contiguous(1, MPI_INT, &y); MPI_Bcast(&x, 1, y, 0, W);"),
    ("bad-argument", "MPI_IN_PLACE", "MPI_Allreduce(&x, &x, 1, MPI_INT, MPI_SUM, W);"),
    ("bad-argument", "MPI_BOR is not defined", "float f = 0, g; MPI_Allreduce(&f, &g, 1, MPI_FLOAT, MPI_BOR, W);"),
    ("bad-argument", "has attached 0", "MPI_Bsend(&x, 1, MPI_INT, 0, 0, W);"),
    ("bad-call", "after MPI_Finalize", "MPI_Finalize(); MPI_Barrier(W);"),
    ("bad-call", "only once", "MPI_Init(0, 0);"),
    ("missing-finalize", "ends without", "return 0;"),
    ("abort", "code 3", "if (rank) MPI_Abort(W, 3);"),
    ("out-of-bounds", "reads 12 bytes from byte 0 of a, which has 8", "int a[2] = {}; MPI_Send(a, 3, MPI_INT, 0, 0, W);"),
    ("out-of-bounds", "writes 8 bytes from byte 0 of y", "MPI_Gather(&x, 1, MPI_INT, &y, 1, MPI_INT, 0, W);"),
    ("out-of-bounds", "room for 4", "int a[2] = {}; if (rank) MPI_Send(a, 2, MPI_INT, 0, 0, W); else MPI_Recv(&x, 2, MPI_INT, 1, 0, W, &s);"),
    ("out-of-bounds", "Null pointer: rank 0", "int* all; MPI_Gather(&x, 1, MPI_INT, all, 1, MPI_INT, 0, W);"),
    ("buffer-in-use", "reads the buffer of the MPI_Irecv", "MPI_Irecv(&x, 1, MPI_INT, 1 - rank, 0, W, &r); MPI_Send(&y, 1, MPI_INT, 1 - rank, 0, W); y = x; MPI_Wait(&r, &s);"),
    ("buffer-in-use", "buffer of the MPI_Irecv", "MPI_Irecv(&x, 1, MPI_INT, 1 - rank, 0, W, &r); x = 0; MPI_Send(&y, 1, MPI_INT, 1 - rank, 0, W); MPI_Wait(&r, &s);"),
    ("buffer-in-use", "buffer of the MPI_Isend", "MPI_Isend(&x, 1, MPI_INT, 1 - rank, 0, W, &r); x++; MPI_Recv(&y, 1, MPI_INT, 1 - rank, 0, W, &s); MPI_Wait(&r, &s);"),
    ("uninitialized-read", "reads part", "int part; MPI_Reduce(&part, &y, 1, MPI_INT, MPI_SUM, 0, W);"),
    ("uninitialized-read", "rank 1 reads a[1]", "int a[2]; a[0] = 1; MPI_Bcast(a, 2, MPI_INT, 0, W); if (rank) x = a[0] + a[1];"),
];

#[test]
fn each_planted_mistake_is_reported_under_every_seed() {
    for (code, words, body) in PLANTED {
        for seed in 0..=SEEDS {
            let report = run(&config(body, json!({"ranks": 2, "seed": seed})));
            let said = complaints(&report);
            assert!(
                said.starts_with(code) && said.contains(words),
                "{body} under seed {seed}: {said}"
            );
            assert_eq!(
                (report.status, report.diagnostics[0].place.unwrap().line),
                (Status::Fault, 3),
                "{body}"
            );
        }
    }
}

#[test]
fn each_report_is_worded_and_goes_to_a_step_at_its_line() {
    for (_, _, body) in PLANTED {
        let mut page = Page::at("#/mpi?ranks=2");
        page.edit(
            "program",
            config(body, json!({}))["program"].as_str().unwrap(),
        );
        assert_worded(&page);
        page.seek(0);
        let checks = page.panel("checks");
        page.send(checks.notes[0].actions[0].edits.clone());
        assert_eq!(page.frame.unwrap().cursor.ran, Some(3), "{body}");
    }
}

#[test]
fn every_message_that_the_runtime_names_is_in_the_catalogs() {
    let read = |folder: &str| {
        let files = std::fs::read_dir(repository().join(folder)).unwrap();
        files
            .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
            .collect::<String>()
    };
    let source = read("core/machines/mpi/src") + &read("core/machines/mpi/library");
    for (call, prefix) in [
        ("msg!(\"", ""),
        ("refusal(\"", "mpi.bad."),
        ("__runtime_refuse(\"", "mpi.bad."),
    ] {
        for key in source
            .split(call)
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap())
        {
            assert!(CATALOGS[0].0.contains_key(&[prefix, key].concat()), "{key}");
        }
    }
}

#[test]
fn a_program_that_needs_buffering_is_told_so_and_still_prints() {
    let ring = "for (int i = 0; i < 50; i++, x += y) MPI_Send(&rank, 1, MPI_INT, (rank + 1) % size, 0, W),
        MPI_Recv(&y, 1, MPI_INT, (rank + size - 1) % size, 0, W, &s); if (!rank) printf(\"%d\", x);";
    let report = run(&config(ring, json!({"ranks": 30})));
    assert_eq!(
        (report.status, &*report.stdout, report.diagnostics.len()),
        (Status::Fault, "1450", 1)
    );
    assert!(complaints(&report).contains("30 ranks would wait"));
    assert_eq!(
        printed(&config(ring, json!({"ranks": 30, "checks": 0}))),
        "1450"
    );
    assert!(complaints(&run(&config(ring, json!({"eager": 0})))).contains("is not buffered"));
}

#[test]
fn what_only_looks_unsafe_is_not_reported() {
    let bodies = [
        // A chain has an end, from which it unwinds.
        "if (rank + 1 < size) MPI_Send(&x, 1, MPI_INT, rank + 1, 0, W); if (rank) MPI_Recv(&y, 1, MPI_INT, rank - 1, 0, W, &s);",
        // With no buffering, rank 2's wildcards would match in the other order.
        "if (rank == 0) MPI_Send(&x, 1, MPI_INT, 1, 0, W), MPI_Send(&x, 1, MPI_INT, 2, 0, W);
         if (rank == 1) usleep(50), MPI_Send(&x, 1, MPI_INT, 2, 0, W), MPI_Recv(&x, 1, MPI_INT, 0, 0, W, &s);
         if (rank == 2) for (; y < 2; y++) MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, W, &s);",
        // Only the root need have the whole array.
        "int* all; if (!rank) all = calloc(size, 4); MPI_Scatter(all, 1, MPI_INT, &x, 1, MPI_INT, 0, W);
         MPI_Gather(&x, 1, MPI_INT, all, 1, MPI_INT, 0, W);",
        // A buffer that is being sent may be read, and bytes that were never set may travel.
        "char a[9], b[9]; a[0] = 1; MPI_Isend(a, 9, MPI_CHAR, rank, 0, W, &r); x = a[0];
         MPI_Recv(b, 9, MPI_BYTE, rank, 0, W, &s); MPI_Wait(&r, &s);",
    ];
    for body in bodies {
        for seed in 0..=SEEDS {
            assert_eq!(printed(&config(body, json!({"seed": seed}))), "");
        }
    }
}

#[test]
fn mistakes_outside_the_calls_are_named() {
    let said = |config| complaints(&run(&config));
    let early = json!({"lab": "mpi", "program": "int main() { int rank; MPI_Comm_rank(MPI_COMM_WORLD, &rank); }"});
    assert!(said(early).starts_with("missing-init: Line 1: Too early: rank 0 calls MPI_Comm_rank"));
    assert!(said(config("MPI_Comm_get_parent(&x);", json!({}))).starts_with("unsupported"));
    assert!(said(config("scanf(\"%d\", &x);", json!({"stdin": "1"}))).contains("only rank 0 has"));
    let forgotten = run(&config(
        "MPI_Isend(&x, 1, MPI_INT, rank, 0, W, &r); MPI_Recv(&y, 1, MPI_INT, rank, 0, W, &s);",
        json!({}),
    ));
    assert_eq!(
        (forgotten.status, &*forgotten.diagnostics[0].code),
        (Status::Finished, "unfinished-request")
    );
    for body in [
        "while (!x) MPI_Iprobe(0, 0, W, &x, &s);",
        "x = !malloc(300 << 20);",
        "MPI_Type_vector(1 << 30, 1, 2, MPI_INT, &x);",
    ] {
        let report = run(&config(
            body,
            json!({"limit": 100_000_000 * u64::from(body.contains("Type")) + 1_000_000}),
        ));
        assert!(
            report.status == Status::Limit && !complaints(&report).contains(Catalog::MISSING),
            "{body}"
        );
    }
}
