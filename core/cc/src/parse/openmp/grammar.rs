//! Which directives there are, and which clauses each construct takes.

use crate::openmp::Construct;

/// The directives that are several constructs. One may stop short of its last words, though not
/// between `distribute parallel` and `for`.
pub const COMBINED: [&str; 20] = [
    "for simd",
    "parallel for simd",
    "parallel sections",
    "parallel loop",
    "parallel master taskloop simd",
    "parallel masked taskloop simd",
    "master taskloop simd",
    "masked taskloop simd",
    "taskloop simd",
    "distribute simd",
    "distribute parallel for simd",
    "teams loop",
    "teams distribute simd",
    "teams distribute parallel for simd",
    "target simd",
    "target parallel for simd",
    "target parallel loop",
    "target teams loop",
    "target teams distribute simd",
    "target teams distribute parallel for simd",
];

/// The directives and clauses that OpenMP has, and we do not.
pub const LEFT_OUT: &str = "depobj requires scope allocate detach affinity error nothing tile unroll \
    dispatch interop metadirective assume uses_allocators has_device_addr fail";

pub fn has_body(construct: Construct) -> bool {
    use Construct::*;
    !matches!(
        construct,
        Scan | Barrier
            | Flush
            | Taskwait
            | Taskyield
            | Cancel
            | CancellationPoint
            | TargetEnterData
            | TargetExitData
            | TargetUpdate
    )
}

pub fn clauses_of(construct: Construct) -> &'static str {
    use Construct::*;
    match construct {
        Parallel => "private firstprivate shared default reduction num_threads if copyin proc_bind",
        For => {
            "private firstprivate lastprivate linear reduction schedule collapse ordered nowait order"
        }
        Simd => {
            "private lastprivate linear reduction collapse safelen simdlen aligned nontemporal if order"
        }
        Loop => "private lastprivate reduction collapse bind order",
        Scan => "inclusive exclusive",
        Sections => "private firstprivate lastprivate reduction nowait",
        Single => "private firstprivate copyprivate nowait",
        Masked => "filter",
        Critical => "hint",
        Ordered => "threads simd depend",
        Atomic => {
            "read write update capture compare weak seq_cst acq_rel acquire release relaxed hint"
        }
        Flush => "acq_rel acquire release seq_cst",
        Task => {
            "private firstprivate shared default if final untied mergeable priority depend in_reduction"
        }
        Taskloop => {
            "private firstprivate lastprivate shared default reduction in_reduction if final untied \
             mergeable priority grainsize num_tasks collapse nogroup"
        }
        Taskwait => "depend",
        Taskgroup => "task_reduction",
        Cancel => "parallel for sections taskgroup if",
        CancellationPoint => "parallel for sections taskgroup",
        Target => {
            "private firstprivate map defaultmap is_device_ptr device if nowait depend thread_limit"
        }
        TargetData => "map use_device_ptr use_device_addr device if",
        TargetEnterData | TargetExitData => "map device if nowait depend",
        TargetUpdate => "to from device if nowait depend",
        Teams => "private firstprivate shared default reduction num_teams thread_limit",
        Distribute => "private firstprivate lastprivate collapse dist_schedule order",
        Section | Master | Barrier | Taskyield => "",
    }
}

/// The kinds of `map` that a construct takes.
pub fn map_kinds(construct: Construct) -> &'static [&'static str] {
    match construct {
        Construct::TargetEnterData => &["to", "alloc"],
        Construct::TargetExitData => &["from", "release", "delete"],
        _ => &["tofrom", "to", "from", "alloc"],
    }
}

/// The clauses of which a construct must have one.
pub fn required_by(construct: Construct) -> &'static str {
    use Construct::*;
    match construct {
        TargetData => "map use_device_ptr use_device_addr",
        TargetEnterData | TargetExitData => "map",
        TargetUpdate => "to from",
        Cancel | CancellationPoint => "parallel for sections taskgroup",
        Scan => "inclusive exclusive",
        _ => "",
    }
}

/// The clauses that a directive may have more than once.
pub const REPEATABLE: &str = "if map to from depend aligned nontemporal is_device_ptr use_device_ptr \
    use_device_addr defaultmap task_reduction";

/// A directive may have only one clause from each of these.
pub const EXCLUSIVE: [&str; 7] = [
    "read write update",
    "read write capture",
    "seq_cst acq_rel acquire release relaxed",
    "read release",
    "write acquire",
    "grainsize num_tasks",
    "parallel for sections taskgroup",
];
