#![no_main]

const LABS: [&str; 5] = ["gpu", "intrinsics", "threads", "mpi", "mapreduce"];

// The first line names the lab.
libfuzzer_sys::fuzz_target!(|input: &str| {
    if let Some((lab, program)) = input.split_once('\n')
        && LABS.contains(&lab)
    {
        lockstep_fuzz::run_program(lab, program);
    }
});
