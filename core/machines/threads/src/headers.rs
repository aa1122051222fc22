//! The headers of this machine's library.

use lockstep_cc::Header;

/// What every program gets.
pub const PRELUDE: &str = concat!(
    include_str!("../library/threads.h"),
    include_str!("../library/thread-exit.h"),
    include_str!("../library/atomics.h"),
    include_str!("../library/openmp.h")
);

/// Finds a header that is compiled only for the programs that include it.
pub fn optional_header(path: &str) -> Option<Header> {
    Some(match path {
        "omp.h" => Header::of(include_str!("../library/omp.h")),
        "pthread.h" => Header {
            macros: include_str!("../library/pthread-macros.h"),
            source: include_str!("../library/pthread.h"),
        },
        "sched.h" | "semaphore.h" => Header {
            macros: "#include <pthread.h>",
            source: "",
        },
        "threads.h" => Header {
            macros: include_str!("../library/c11-threads-macros.h"),
            source: include_str!("../library/c11-threads.h"),
        },
        "stdatomic.h" => Header {
            macros: include_str!("../library/stdatomic-macros.h"),
            source: concat!(
                include_str!("../library/stdatomic.h"),
                include_str!("../library/atomic-functions.h")
            ),
        },
        "atomic" => Header {
            macros: include_str!("../library/stdatomic-macros.h"),
            source: concat!(
                include_str!("../library/std/atomic.h"),
                include_str!("../library/atomic-functions.h"),
                include_str!("../library/std/atomic-classes.h")
            ),
        },
        "bits/waiting.h" => Header::of(include_str!("../library/std/waiting.h")),
        "thread" => Header::of(include_str!("../library/std/thread.h")),
        "mutex" => Header::of(include_str!("../library/std/mutex.h")),
        "shared_mutex" => Header::of(include_str!("../library/std/shared_mutex.h")),
        "condition_variable" => Header::of(include_str!("../library/std/condition_variable.h")),
        "future" => Header::of(include_str!("../library/std/future.h")),
        "stop_token" => Header::of(include_str!("../library/std/stop_token.h")),
        "barrier" => Header::of(include_str!("../library/std/barrier.h")),
        "latch" => Header::of("#include <barrier>"),
        "semaphore" => Header::of(include_str!("../library/std/semaphore.h")),
        _ => return None,
    })
}
