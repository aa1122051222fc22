//! The timing model against published rankings, and against what can be worked out by hand.

use lockstep_conformance::*;
use serde_json::{Value, json};

const DEVICES: [&str; 8] = [
    "teaching", "g80", "gtx260", "gtx285", "v100", "a100", "h100", "rtx4090",
];

fn number(results: &Value, key: &str) -> f64 {
    results.pointer(key).and_then(Value::as_f64).unwrap()
}

fn example(name: &str, device: &str) -> Value {
    results(json!({"lab": "gpu", "example": name, "device": device, "checks": false}))
}

/// `g` has 2¹⁶ zeros.
fn kernel(settings: Value, launch: &str, body: &str) -> Value {
    let mut config = settings;
    config["lab"] = "gpu".into();
    config["program"] = format!(
        "__global__ void k(float *g) {{ int i = blockIdx.x * blockDim.x + threadIdx.x; {body} }}
        int main() {{ float *g; cudaMalloc(&g, 1 << 18); cudaMemset(g, 0, 1 << 18); k<<<{launch}>>>(g); }}"
    )
    .into();
    results(config)
}

/// Harris, Optimizing Parallel Reduction in CUDA: each is faster than the last, and the seventh is
/// 30 times the first.
#[test]
fn the_seven_reductions_come_in_the_published_order() {
    let times: Vec<f64> = (1..=7)
        .map(|n| number(&example(&format!("reduce-{n}"), "g80"), "/cycles"))
        .collect();
    assert!(
        times.is_sorted_by(|earlier, later| earlier > later),
        "{times:?}"
    );
    assert!((15.0..=60.0).contains(&(times[0] / times[6])), "{times:?}");
}

#[test]
fn the_naive_transpose_is_slowest_on_every_device() {
    for device in DEVICES {
        let [naive, coalesced, padded] = ["naive", "coalesced", "padded"]
            .map(|kind| number(&example(&format!("transpose-{kind}"), device), "/cycles"));
        assert!(
            naive > coalesced && naive > padded,
            "{device}: {naive} {coalesced} {padded}"
        );
    }
}

#[test]
fn a_copy_reaches_most_of_the_peak_bandwidth_and_no_more() {
    for (device, peak) in DEVICES
        .into_iter()
        .zip([64.0, 86.4, 111.9, 159.0, 898.0, 1555.2, 3352.3, 1008.0])
    {
        let share = f64::from(8 << 20) / number(&example("copy", device), "/seconds") / 1e9 / peak;
        assert!((0.6..=1.001).contains(&share), "{device}: {share}");
    }
}

/// What 100 more of a statement cost.
fn cycles_each(device: &str, launch: &str, start: &str, statement: &str) -> f64 {
    let [few, many] = [10, 110].map(|count| {
        let body = format!("{start} x = i + 1; {} g[i] = x;", statement.repeat(count));
        number(
            &kernel(
                json!({"device": device, "scheduler": "round-robin"}),
                launch,
                &body,
            ),
            "/cycles",
        )
    });
    (many - few) / 100.0
}

/// GT200 takes 24 cycles for a dependent operation, and issues a warp in 4, 16 or 32 cycles by its
/// unit.
#[test]
fn one_warp_waits_out_each_latency_and_many_are_bound_by_the_units() {
    for (launch, kind, statement, expected) in [
        ("1, 32", "float", "x = x * x + 1;", 24.0),
        ("1, 512", "float", "x = x * x + 1;", 16.0 * 4.0),
        ("1, 512", "float", "x = rsqrtf(x);", 16.0 * 16.0),
        ("1, 512", "double", "x = x * x + 1;", 16.0 * 32.0),
    ] {
        assert_near(
            &cycles_each("gtx285", launch, kind, statement).into(),
            expected,
            0.5,
        );
    }
}

#[test]
fn constants_are_folded_and_short_loops_unrolled() {
    let instructions = |body| number(&kernel(json!({}), "1, 32", body), "/longest/instructions");
    assert_eq!(
        instructions(
            "float x = g[i]; int n = 2 * 2; for (int k = 0; k < n - 1; k++) x *= x; g[i] = x;"
        ),
        instructions("float x = g[i]; x *= x; x *= x; x *= x; g[i] = x;")
    );
}

#[test]
fn more_registers_lower_occupancy_and_expose_latency() {
    let [few, many] = [16, 255].map(|registers| {
        let settings = json!({"device": "custom", "bandwidth": 2000, "registers": registers});
        kernel(settings, "256, 256", "g[i] += 1;")
    });
    assert_eq!(
        (
            number(&few, "/kernels/0/occupancy"),
            number(&many, "/kernels/0/occupancy")
        ),
        (1.0, 0.25)
    );
    assert!(number(&many, "/cycles") > 2.0 * number(&few, "/cycles"));
    assert!(number(&many, "/longest/stalls/memory") > 0.5);
}

#[test]
fn the_two_schedulers_do_the_same_work_in_different_orders() {
    let [greedy, fair] = ["greedy-then-oldest", "round-robin"].map(|scheduler| {
        results(json!({"lab": "gpu", "example": "matmul-tiled", "scheduler": scheduler}))
    });
    assert_eq!(
        greedy["longest"]["instructions"],
        fair["longest"]["instructions"]
    );
    assert_ne!(greedy["longest"]["stalls"], fair["longest"]["stalls"]);
}

#[test]
fn events_time_kernels_and_transfers() {
    let program = r#"__global__ void k(float *g) { g[blockIdx.x * 256 + threadIdx.x] += 1; }
        int main() {
          cudaEvent_t a, b, c; cudaEventCreate(&a); cudaEventCreate(&b); cudaEventCreate(&c);
          float *g, copy, kernel, *h = (float *)calloc(1 << 20, 4); cudaMalloc(&g, 4 << 20);
          cudaEventRecord(a); cudaMemcpy(g, h, 4 << 20, cudaMemcpyHostToDevice);
          cudaEventRecord(b); k<<<4096, 256>>>(g);
          cudaEventRecord(c); cudaEventSynchronize(c);
          cudaEventElapsedTime(&copy, a, b); cudaEventElapsedTime(&kernel, b, c);
          printf("[%f, %f]", copy, kernel);
        }"#;
    let report = run(&json!({"lab": "gpu", "device": "g80", "program": program}));
    let printed: Value = serde_json::from_str(&report.stdout).unwrap();
    // 4 MiB at PCI Express 1's 4 GB/s. Starting a copy or a kernel takes 0.005 ms.
    assert_near(&printed[0], 1.0486 + 0.005, 0.001);
    assert_near(
        &printed[1],
        1000.0 * number(&report.results, "/seconds") + 0.005,
        0.001,
    );
}
