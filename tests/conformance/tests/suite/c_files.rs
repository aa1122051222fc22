//! The C library and its files: against glibc, and in each lab.

use lockstep_conformance::c::{assert_all_print_as_expected, assert_prints};
use lockstep_conformance::{complaints, run};
use lockstep_core::{Report, Status};
use serde_json::{Value, json};
use std::convert::identity;

fn run_main(lab: &str, body: &str, files: Value) -> Report {
    let program = format!("#include <unistd.h>\nint main() {{\n{body}\n}}");
    run(&json!({"lab": lab, "program": program, "files": files.to_string()}))
}

fn codes(report: &Report) -> Vec<&str> {
    report.diagnostics.iter().map(|own| &*own.code).collect()
}

#[test]
fn the_library_does_what_glibc_does() {
    assert_all_print_as_expected("libc", "c", identity);
}

#[test]
fn every_lab_reads_bytes_and_gives_back_what_was_written() {
    let copy = r#"FILE *in = fopen("in.bin", "rb"), *out = fopen("out/copy.bin", "wb");
        for (int c; (c = getc(in)) != EOF;) putc(c, out);
        char line[9]; fputs(fgets(line, 9, fopen("crlf.txt", "r")), fopen("line.txt", "w"));"#;
    let bytes = json!({"base64": "AP8NChqA"});
    let files = json!({"in.bin": bytes, "crlf.txt": "1\r\n2"});
    let written = json!({"out/copy.bin": bytes, "line.txt": "1\r\n"});
    for lab in ["gpu", "intrinsics", "threads", "mpi"] {
        let report = run_main(lab, copy, files.clone());
        assert_prints(&report, "", lab);
        assert_eq!(report.results["files"], written, "{lab}");
    }
    let program = format!(
        "void map(int number, char* text) {{ {copy} }}\nvoid reduce(char* key, long* values, int count) {{}}"
    );
    let files = files.to_string();
    let report = run(&json!({"lab": "mapreduce", "program": program, "files": files}));
    assert_eq!(report.results["files"], written, "{}", complaints(&report));
}

#[test]
fn a_path_finds_the_best_match_and_a_write_never_replaces_it() {
    let files = json!({"lab/small/in.txt": "s", "lab/large/in.txt": "l", "X.ppm": "x"});
    let body = r#"const char* paths[] = {"./small/in.txt", "C:\\data\\large\\in.txt", "../x.ppm"};
        fputc('o', fopen("out/X.ppm", "w"));
        for (int i = 0; i < 3; i++) putchar(fgetc(fopen(paths[i], "r")));
        printf(" %d", access("in.txt", F_OK));"#;
    let report = run_main("threads", body, files);
    assert_prints(&report, "slx -1", "paths");
    assert_eq!(report.results["files"], json!({"out/X.ppm": "o"}));
}

#[test]
fn a_missing_file_draws_a_warning_at_its_line() {
    let body = r#"if (!fopen("data.txt", "r")) puts(strerror(errno));"#;
    let report = run_main("threads", body, json!({}));
    assert_eq!(report.status, Status::Finished);
    assert_eq!(report.stdout, "No such file or directory\n");
    assert_eq!(codes(&report), ["missing-file"]);
    assert_eq!(report.diagnostics[0].place.map(|place| place.line), Some(3));
}

#[test]
fn misuses_of_files_stop_the_run() {
    for (body, code) in [
        (r#"fgetc(fopen("none", "r"));"#, "bad-file"),
        (
            "FILE* f = tmpfile(); fclose(f); tmpfile(); fclose(f);",
            "bad-file",
        ),
        (
            r#"char c[2]; fread(c, 1, 9, fopen("a", "r"));"#,
            "out-of-bounds",
        ),
        (
            "FILE* f = tmpfile(); fseek(f, 1L << 40, SEEK_SET); fputc(0, f); fclose(f);",
            "limit",
        ),
        (r#"printf("%m");"#, "unsupported"),
    ] {
        for lab in ["gpu", "intrinsics", "threads", "mpi"] {
            let report = run_main(lab, body, json!({"a": "abc"}));
            assert!(
                codes(&report).contains(&code),
                "{body}: {}",
                complaints(&report)
            );
        }
    }
}

#[test]
fn data_is_not_source_unless_it_is_included() {
    let program = "int a[] = {\n#include \"table.inc\"\n};\nint main() { printf(\"%d\", a[1]); }";
    let files = json!({"table.inc": "1,\n#include \"rest.txt\"", "rest.txt": "2", "notes.txt": "int main("});
    let config = json!({"lab": "threads", "program": program, "files": files.to_string()});
    assert_prints(&run(&config), "2", "included data");
}

#[test]
fn threads_share_a_stream_but_not_errno() {
    let body = r#"FILE* log = fopen("log", "w"); int wrong = 0; errno = 0;
        #pragma omp parallel reduction(+ : wrong)
        {
          errno = 0;
          if (omp_get_thread_num() % 2) strtol("99999999999999999999", NULL, 10);
          fputs("ab\n", log);
          #pragma omp barrier
          wrong += errno != omp_get_thread_num() % 2 * ERANGE;
        }
        printf("%d %ld", wrong, sysconf(_SC_NPROCESSORS_ONLN));"#;
    let report = run_main("threads", body, json!({}));
    assert_prints(&report, "0 4", "errno");
    assert_eq!(report.results["files"]["log"], "ab\n".repeat(4));
}

#[test]
fn ranks_share_the_folder_but_not_their_seeds() {
    let body = r#"MPI_Init(NULL, NULL); int me; MPI_Comm_rank(MPI_COMM_WORLD, &me);
        timeval now; gettimeofday(&now, NULL);
        long own[] = {now.tv_usec, __entropy(), getpid(), time(NULL)}, all[4][4];
        FILE* f = fopen("seeds", "ab"); fwrite(own, sizeof own, 1, f); fclose(f);
        MPI_Barrier(MPI_COMM_WORLD);
        if (me == 0) {
          printf("%zu", fread(all, sizeof own, 4, fopen("seeds", "rb")));
          for (int k = 0; k < 4; k++) printf(" %d", all[1][k] == all[2][k]);
        }
        MPI_Finalize();"#;
    assert_prints(&run_main("mpi", body, json!({})), "4 0 0 0 1", "seeds");
}

#[test]
fn a_blank_standard_input_is_still_input() {
    let program = "int main() { printf(\"%d\", getchar()); }";
    let config = json!({"lab": "threads", "program": program, "stdin": "\n"});
    assert_prints(&run(&config), "10", "a newline");
}
