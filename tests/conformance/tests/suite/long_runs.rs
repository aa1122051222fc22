//! What the page is told of a long run, against the work that the run then really takes.

use lockstep_conformance::CATALOGS;
use lockstep_conformance::c::{config_of, files_in};
use lockstep_core::{Session, write_link};
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Catalog, Outcome, Request};

/// Each forecast, until the run ends or has done `most` work.
fn forecasts(lab: &str, program: &str, others: &[(&str, &str)], most: u64) -> Vec<Forecast> {
    let link = write_link(
        lab,
        [("program", program)]
            .into_iter()
            .chain(others.iter().copied()),
    );
    let mut session = Session::default();
    let mut all = Vec::new();
    let mut request = Request::Open {
        link,
        edits: Vec::new(),
        settled: true,
        hides_answer: false,
    };
    loop {
        let reply = session.handle(
            std::mem::replace(&mut request, Request::Continue),
            &mut || false,
        );
        match reply.outcome {
            Outcome::Forecast(forecast) if forecast.spent <= most => all.push(*forecast),
            Outcome::Invalid => panic!("{:?}", reply.form.map(|form| form.diagnostics)),
            _ => return all,
        }
    }
}

fn words(forecast: &Forecast) -> String {
    let said = |catalog: &Catalog| {
        let sentences = forecast
            .sentences
            .iter()
            .map(|sentence| sentence.clone().with("time", "T"));
        let labels = forecast.links.iter().map(|link| link.label.clone());
        sentences
            .chain(labels)
            .map(|message| catalog.text(&message))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert!(
        !CATALOGS
            .iter()
            .any(|catalog| said(catalog).contains(Catalog::MISSING))
    );
    said(&CATALOGS[0])
}

fn early(lab: &str, program: &str, others: &[(&str, &str)]) -> Forecast {
    forecasts(lab, program, others, 2_000_000).pop().unwrap()
}

/// A quarter of the way in, the forecast is within a quarter of the whole.
#[track_caller]
fn assert_foreseen(lab: &str, program: &str, expected: &[&str]) {
    let all = forecasts(lab, program, &[], u64::MAX);
    let whole = all.last().unwrap().spent;
    let forecast = all
        .iter()
        .find(|forecast| forecast.spent >= whole / 4)
        .unwrap();
    let said = words(forecast);
    for part in expected {
        assert!(said.contains(part), "{said}\n{program}");
    }
    let ratio = (forecast.spent + forecast.left.unwrap()) as f64 / whole as f64;
    assert!(
        (0.75..1.25).contains(&ratio) && !forecast.passes_limit,
        "{ratio} of {whole}: {said}"
    );
}

const PRODUCT: &str = "#define TILE 16
#define N 192
__global__ void product(const float *a, float *c, int n) {
  int row = blockIdx.y * TILE + threadIdx.y, column = blockIdx.x * TILE + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * a[k * n + column];
  c[row * n + column] = sum;
}
int main() {
  float *a, *c;
  cudaMalloc(&a, N * N * 4), cudaMalloc(&c, N * N * 4), cudaMemset(a, 0, N * N * 4);
  dim3 block(TILE, TILE), grid((TILE - 1 + N) / TILE, (TILE - 1 + N) / TILE);
  product<<<grid, block>>>(a, c, N);
}";

#[test]
fn a_launch_is_foreseen_from_its_blocks_and_a_loop_of_launches_from_its_counter() {
    assert_foreseen(
        "gpu",
        PRODUCT,
        &[
            "the launch at line 13 needs",
            "N = 192 (line 2) sets the size. Go to line 2",
        ],
    );
    let stepped = "__global__ void bump(int *a) { a[threadIdx.x] += 1; }
        const int steps = 2 * 1000;
        int main() {
          int *a; cudaMalloc(&a, 256); cudaMemset(a, 0, 256);
          for (int t = 1; t <= steps; ++t) bump<<<1, 64>>>(a);
        }";
    assert_foreseen(
        "gpu",
        stepped,
        &["the loop at line 5 needs", "steps = 2 * 1000 (line 2)"],
    );
}

#[test]
fn one_block_is_foreseen_from_its_warps_and_their_loop() {
    let program = "__global__ void sum(long *out, size_t count) {
          long own = 0;
          for (size_t i = threadIdx.x; i < count; i += blockDim.x * gridDim.x) own += i;
          out[threadIdx.x] = own;
        }
        int main() {
          size_t count = 1 << 22;
          long *out; cudaMalloc(&out, 1024);
          sum<<<1, 128>>>(out, count);
        }";
    assert_foreseen("gpu", program, &["count = 1 << 22 (line 7)"]);
}

#[test]
fn host_loops_of_many_styles_are_counted_and_traced_to_their_constant() {
    for (start, header, size) in [
        (
            "int n = 600000;",
            "for (int i = n - 1; i >= 0; i--)",
            "n = 600000",
        ),
        (
            "int side = 800;",
            "for (long i = 0; i + 2 <= side * side; i += 2)",
            "side = 800",
        ),
        (
            "int i = 0, last = 600000;",
            "while (i++ != last)",
            "last = 600000",
        ),
        (
            "global = 600000;",
            "for (int i = 0; i < global; i++)",
            "global = 600000",
        ),
        (
            "Job job; job.rounds = 600000; Job *p = &job;",
            "for (int i = 0; i < p->rounds; i++)",
            "rounds = 600000",
        ),
        (
            "std::vector<char> v(30000);",
            "for (size_t i = 0; i < v.size(); i++) for (int j = 0; j < 50; j++)",
            "v = 30000",
        ),
    ] {
        let program = format!(
            "#include <vector>\nint global; struct Job {{ int rounds; }};\nint main() {{ double x = 1;\n{start}\n{header} x = x / 2 + 1;\n}}"
        );
        assert_foreseen(
            "gpu",
            &program,
            &["the loop at line 5", &format!("{size} (line 4)")],
        );
    }
}

#[test]
fn a_size_is_followed_through_the_call_that_is_running_into_a_header_and_to_the_input() {
    let program = |main: &str| {
        format!(
            "#include \"size.h\"\nlong work(double x, long n) {{ long s = 0;\nfor (long i = 0; i < n; i++) s += i;\nreturn s; }}\nint main(int argc, char **argv) {{ int few = 10; work(0, few);\n{main}\n}}"
        )
    };
    let given = [
        ("files", r##"{"size.h": "\n#define MANY 1e12"}"##),
        ("stdin", "900000000"),
    ];
    let said = |main: &str, arguments| {
        words(&early(
            "intrinsics",
            &program(main),
            &[given[0], given[1], ("args", arguments)],
        ))
    };
    assert!(said("work(1.5, MANY);", "").contains("MANY = 1e12 (line 2 of size.h)"));
    assert!(said("int n = 5; scanf(\"%d\", &n); work(0, n);", "").contains(" n (line 6) sets"));
    let optional = "int n = 1 << 30;\nif (argc > 1) n = atoi(argv[1]);\nwork(0, n);";
    assert!(said(optional, "").contains("n = 1 << 30 (line 6)"));
    assert!(said(optional, "900000000").contains("n = atoi(argv[1]) (line 7)"));
}

#[test]
fn threads_and_ranks_are_foreseen() {
    for schedule in ["static", "static, 3", "dynamic, 50", "guided"] {
        let program = format!(
            "#define STEPS 300000\nint main() {{ double sum = 0;\n#pragma omp parallel for reduction(+:sum) schedule({schedule})\nfor (int i = 0; i < STEPS; i++) sum += 4.0 / (1 + i);\n}}"
        );
        assert_foreseen("threads", &program, &["STEPS = 300000 (line 1)"]);
    }
    let pthreads = "#include <pthread.h>
        const long tosses = 800000;
        void *toss(void *) { long each = tosses / 4, hits = 0;
          for (long i = 0; i < each; i++) hits += i % 3;
          return 0; }
        int main() { pthread_t t[4];
          for (int i = 0; i < 4; i++) pthread_create(&t[i], 0, toss, 0);
          for (int i = 0; i < 4; i++) pthread_join(t[i], 0);
        }";
    assert_foreseen(
        "threads",
        pthreads,
        &["the loop at line 4", "tosses = 800000 (line 2)"],
    );
    let ranks = "#include <mpi.h>
        int main() { int rank, size, n = 800000; double own = 0, all;
          MPI_Init(0, 0); MPI_Comm_rank(MPI_COMM_WORLD, &rank); MPI_Comm_size(MPI_COMM_WORLD, &size);
          for (int i = rank; i < n; i += size) own += 1.0 / (i + 1);
          MPI_Reduce(&own, &all, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD); MPI_Finalize();
        }";
    assert_foreseen("mpi", ranks, &["the loop at line 4", "n = 800000 (line 2)"]);
}

#[test]
fn a_run_that_will_pass_its_limit_is_told_so_early_with_a_limit_that_is_enough() {
    let large = early("gpu", &PRODUCT.replace("N 192", "N 2048"), &[]);
    assert!(
        words(&large).contains("instructions comes before that. N = 2048 (line 2)"),
        "{}",
        words(&large)
    );
    // 2048³ multiplications, 32 to a warp's instruction, which counts as four.
    assert!(large.passes_limit && large.left.unwrap() > 1 << 30);

    let repeated = PRODUCT.replace("N 192", "N 2048").replace(
        "  product<<<",
        "int runs = 3; for (int r = 0; r < runs; r++) product<<<",
    );
    let said = words(&early("gpu", &repeated, &[]));
    assert!(
        said.contains("runs = 3 (line 13) sets the size. So does N = 2048 (line 2)."),
        "{said}"
    );

    let cut_short = forecasts("gpu", PRODUCT, &[("limit", "1000000")], 500_000)
        .pop()
        .unwrap();
    let enough = cut_short.raise.unwrap().value.unwrap();
    assert_eq!(
        lockstep_conformance::run(
            &serde_json::json!({"lab": "gpu", "program": PRODUCT, "limit": enough})
        )
        .diagnostics,
        []
    );
}

#[test]
fn nothing_is_guessed_where_the_program_does_not_count() {
    for (body, place) in [
        (
            "double x = 1; while (x > 0) for (int i = 0; i < 4096; i++) x += i;",
            "the loop at line 3",
        ),
        (
            "for (unsigned i = 1 << 30; i >= 0; i--) {}",
            "the loop at line 3",
        ),
        ("for (int i = 1; i < 100; i *= 1) {}", "the loop at line 3"),
        (
            "for (int i = 0; i < 100; i++) while (i == 7) {}",
            "the loop at line 3",
        ),
        ("fib(60);", "the recursive function at line 1"),
    ] {
        let program = format!(
            "long fib(int n) {{ return n < 2 ? n : fib(n - 1) + fib(n - 2); }}\nint main() {{\n{body}\n}}"
        );
        let forecast = early("gpu", &program, &[]);
        assert_eq!(
            (forecast.left, forecast.passes_limit),
            (None, false),
            "{body}"
        );
        assert!(
            words(&forecast).contains(&format!("its end is not known. It is in {place}.")),
            "{body}"
        );
    }
    let stuck =
        "int main() { int rank, x = 0; MPI_Init(0, 0); MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        while (rank == 3) x++;
        MPI_Barrier(MPI_COMM_WORLD); }";
    assert!(
        words(&early("mpi", stuck, &[("ranks", "4")])).contains("It is in the loop at line 2.")
    );
    let capped =
        "int main() { double x = 1; for (long i = 0; i < 1L << 40; i++) if ((x += 1) < 0) break; }";
    assert!(words(&early("gpu", capped, &[])).contains("unless it ends early"));
}

#[test]
fn the_reference_programs_can_be_watched_and_are_sent_only_to_their_own_lines() {
    let mut links = 0;
    let all = &["c", "cpp", "cu"][..];
    for (lab, folder, extensions) in [
        ("gpu", "cuda", all),
        ("gpu", "c", &["cpp", "cu"]),
        ("threads", "c", &["c"]),
        ("threads", "openmp", all),
        ("threads", "pthreads", all),
        ("mpi", "mpi", all),
    ] {
        for path in files_in(folder, extensions) {
            let config = config_of(lab, &path, |text| text);
            let text = |key: &'static str| Some((key, config.get(key)?.as_str()?));
            let program = text("program").unwrap().1;
            let others = ["files", "stdin", "args"].map(text);
            for forecast in forecasts(
                lab,
                program,
                &Vec::from_iter(others.into_iter().flatten()),
                1_000_000,
            ) {
                let said = words(&forecast);
                for link in forecast.links.iter().filter(|link| link.file.is_none()) {
                    assert!(
                        !program
                            .lines()
                            .nth(link.line as usize - 1)
                            .unwrap()
                            .is_empty(),
                        "{said}"
                    );
                    links += 1;
                }
            }
        }
    }
    assert!(links > 5, "{links}");
}
