//! The checks and the timing of non-blocking collectives, persistent requests and windows.

use super::{config, printed};
use lockstep_conformance::*;
use serde_json::json;

const SEEDS: u32 = 1;

/// Every case has this window of four ints.
const WINDOW: &str = "int a[4] = {}; MPI_Win w; MPI_Win_create(a, 16, 4, MPI_INFO_NULL, W, &w);";

/// The code of the first diagnostic, some of its words, and a line that runs on two ranks.
#[rustfmt::skip]
const PLANTED: &[(&str, &str, &str)] = &[
    ("collective-mismatch", "collectives differ", "if (rank) MPI_Barrier(W); else MPI_Ibarrier(W, &r), MPI_Wait(&r, &s);"),
    ("collective-mismatch", "roots differ", "MPI_Ibcast(&x, 1, MPI_INT, rank, W, &r); MPI_Wait(&r, &s);"),
    ("deadlock", "has finished without", "if (rank) MPI_Ibarrier(W, &r), MPI_Wait(&r, &s);"),
    ("buffer-in-use", "reads the buffer of the MPI_Iallreduce", "MPI_Iallreduce(&x, &y, 1, MPI_INT, MPI_SUM, W, &r); size = y + 1; MPI_Wait(&r, &s);"),
    ("buffer-in-use", "buffer of the MPI_Iallreduce", "MPI_Iallreduce(&x, &y, 1, MPI_INT, MPI_SUM, W, &r); x++; MPI_Wait(&r, &s);"),
    ("buffer-in-use", "reads the buffer of the MPI_Ibcast", "MPI_Ibcast(&x, 1, MPI_INT, 0, W, &r); MPI_Barrier(W); y = x + 1; MPI_Wait(&r, &s);"),
    ("unfinished-request", "MPI_Ibcast", "MPI_Ibcast(&x, 1, MPI_INT, 0, W, &r);"),
    ("bad-argument", "request of a collective", "MPI_Ibarrier(W, &r); MPI_Request_free(&r);"),
    ("bad-argument", "Started twice", "MPI_Recv_init(&x, 1, MPI_INT, 0, 0, W, &r); MPI_Start(&r); MPI_Start(&r);"),
    ("bad-argument", "did not make", "MPI_Irecv(&x, 1, MPI_INT, 0, 0, W, &r); MPI_Start(&r);"),
    ("bad-argument", "has attached 0", "MPI_Bsend_init(&x, 1, MPI_INT, 0, 0, W, &r); MPI_Start(&r);"),
    ("buffer-in-use", "buffer of the MPI_Start", "MPI_Send_init(&x, 1, MPI_INT, 1 - rank, 0, W, &r); MPI_Start(&r); x++; MPI_Recv(&y, 1, MPI_INT, 1 - rank, 0, W, &s); MPI_Wait(&r, &s);"),
    ("count-mismatch", "at most 1", "if (rank) MPI_Send(a, 2, MPI_INT, 0, 0, W); else MPI_Recv_init(&x, 1, MPI_INT, 1, 0, W, &r), MPI_Start(&r), MPI_Wait(&r, &s);"),
    ("bad-argument", "Bad request", "MPI_Win_fence(0, w); MPI_Isend(&x, 1, MPI_INT, MPI_PROC_NULL, 0, W, &r); y = r; MPI_Wait(&r, &s); MPI_Put(&x, 1, MPI_INT, 0, rank, 1, MPI_INT, w); MPI_Request_free(&y);"),
    ("unsupported", "only for receives", "MPI_Isend(&x, 1, MPI_INT, 0, 0, W, &r); MPI_Cancel(&r);"),
    ("bad-epoch", "Outside an epoch", "MPI_Put(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w);"),
    ("bad-epoch", "Outside an epoch", "MPI_Win_fence(MPI_MODE_NOSUCCEED, w); MPI_Get(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w);"),
    ("bad-epoch", "Outside an epoch", "MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, w); MPI_Get(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w);"),
    ("bad-epoch", "has not locked", "MPI_Win_unlock(0, w);"),
    ("bad-epoch", "completed by a fence", "MPI_Win_fence(0, w); MPI_Get(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w); MPI_Win_free(&w);"),
    ("bad-epoch", "still open", "MPI_Win_lock_all(0, w); MPI_Win_fence(0, w);"),
    ("out-of-bounds", "bytes 16 to 19", "MPI_Win_fence(0, w); MPI_Put(&x, 1, MPI_INT, 0, 4, 1, MPI_INT, w);"),
    ("out-of-bounds", "No memory behind", "MPI_Win_create(&y, 64, 4, MPI_INFO_NULL, W, &w); MPI_Win_fence(0, w); MPI_Get(&x, 1, MPI_INT, 0, 4, 1, MPI_INT, w); MPI_Win_fence(0, w);"),
    ("count-mismatch", "two sides", "MPI_Win_fence(0, w); MPI_Put(&x, 1, MPI_INT, 0, 0, 2, MPI_INT, w);"),
    ("type-mismatch", "two sides", "MPI_Win_fence(0, w); MPI_Put(&x, 1, MPI_INT, 0, 0, 1, MPI_FLOAT, w);"),
    ("window-conflict", "same bytes of rank 0", "MPI_Win_fence(0, w); MPI_Put(&x, 1, MPI_INT, 0, 1, 1, MPI_INT, w); MPI_Win_fence(0, w);"),
    ("window-conflict", "same bytes of rank 0", "MPI_Win_lock_all(0, w); MPI_Accumulate(&x, 1, MPI_INT, 0, rank, 1, MPI_INT, MPI_SUM, w); MPI_Get(&y, 1, MPI_INT, 0, rank, 1, MPI_INT, w); MPI_Win_unlock_all(w);"),
    ("window-conflict", "its own window", "MPI_Win_fence(0, w); if (rank) MPI_Put(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w); else a[0] = 1; MPI_Win_fence(0, w);"),
    ("window-conflict", "its own window", "MPI_Win_fence(0, w); if (rank) MPI_Get(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w), usleep(50); MPI_Barrier(W); a[0] = 1; MPI_Win_fence(0, w);"),
    ("buffer-in-use", "buffer of the MPI_Put", "MPI_Win_fence(0, w); if (rank) MPI_Put(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w), usleep(50); MPI_Barrier(W); y = a[0] + 1; MPI_Win_fence(0, w);"),
    ("buffer-in-use", "reads the buffer of the MPI_Get", "MPI_Win_fence(0, w); MPI_Get(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w); y = x + 1; MPI_Win_fence(0, w);"),
    ("buffer-in-use", "buffer of the MPI_Put", "MPI_Win_fence(0, w); MPI_Put(&x, 1, MPI_INT, 0, rank, 1, MPI_INT, w); x++; MPI_Win_fence(0, w);"),
    ("unfinished-request", "never ends the epoch", "MPI_Win_fence(0, w); MPI_Put(&x, 1, MPI_INT, 0, rank, 1, MPI_INT, w);"),
    ("collective-mismatch", "collectives differ", "if (rank) MPI_Win_fence(0, w); else MPI_Win_free(&w);"),
    ("deadlock", "for a lock", "MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, w); MPI_Barrier(W); MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1 - rank, 0, w);"),
    ("deadlock", "MPI_Win_start", "MPI_Group g; MPI_Comm_group(W, &g); MPI_Win_start(g, 0, w); MPI_Win_post(g, 0, w);"),
];

#[test]
fn each_planted_mistake_is_reported_and_worded() {
    for (code, words, body) in PLANTED {
        let body = [WINDOW, body].concat();
        for seed in 0..=SEEDS {
            let said = complaints(&run(&config(&body, json!({"ranks": 2, "seed": seed}))));
            assert!(
                said.starts_with(code) && said.contains(words),
                "{body} under seed {seed}: {said}"
            );
        }
        let mut page = Page::at("#/mpi?ranks=2");
        let program = &config(&body, json!({}))["program"];
        page.edit("program", program.as_str().unwrap());
        assert_worded(&page);
    }
}

/// The microseconds that rank 1 takes over some calls, on a network with a latency of 100.
fn microseconds(calls: &str) -> u32 {
    let body = format!(
        "{WINDOW} MPI_Request q; MPI_Win_lock_all(0, w); double t = MPI_Wtime(); {calls}
        if (rank) printf(\"%.0f\", (MPI_Wtime() - t) * 1e6); MPI_Win_unlock_all(w);"
    );
    let text = printed(&config(&body, json!({"ranks": 2, "latency": 100})));
    text.parse().unwrap()
}

#[test]
fn a_collective_overlaps_with_computing_and_with_another() {
    let start = "MPI_Iallreduce(&x, &y, 1, MPI_INT, MPI_SUM, W, &r);";
    let overlapped = format!("{start} usleep(150); MPI_Wait(&r, &s);");
    assert_eq!(microseconds(&overlapped), 150);
    let opposite = "MPI_Ibcast(&x, 1, MPI_INT, 0, W, &r); MPI_Ibcast(&y, 1, MPI_INT, 1, W, &q);
        MPI_Wait(&r, &s); MPI_Wait(&q, &s);";
    assert_eq!(microseconds(opposite), 100);
}

#[test]
fn a_put_takes_one_message_and_a_get_two_while_the_target_computes() {
    for (call, time) in [("MPI_Put", 100), ("MPI_Get", 200)] {
        let calls = format!(
            "if (rank) {call}(&x, 1, MPI_INT, 0, 0, 1, MPI_INT, w), MPI_Win_flush(0, w);
            else usleep(900);"
        );
        assert_eq!(microseconds(&calls), time);
    }
}

#[test]
fn the_text_of_one_call_stays_together() {
    let config = config("printf(\"\\npresent\");", json!({"ranks": 3}));
    assert_eq!(printed(&config), "\npresent".repeat(3));
}
