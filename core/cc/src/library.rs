//! The standard library: which headers there are, and which well-known names there are not.

/// The macros that are defined before every program.
pub const MACROS: &str = include_str!("../library/macros.h");

const C: &str = crate::c_headers::PRELUDE;
const LANGUAGE: &str = include_str!("../library/language.h");
const MATH: &str = concat!(
    include_str!("../library/math.h"),
    include_str!("../library/math/builtins.h")
);
const UTILITY: &str = include_str!("../library/utility.h");

/// A part of the library that is compiled only if the program includes it. Either text may include
/// other headers, and each header is read once.
#[derive(Clone, Copy, Default)]
pub struct Header {
    /// The directives that the program and the library both read.
    pub macros: &'static str,
    /// The declarations, which only the library reads.
    pub source: &'static str,
}

impl Header {
    pub const fn of(source: &'static str) -> Self {
        Self { macros: "", source }
    }
}

/// Returns the sources that every program gets, in the order in which they depend on each other.
pub fn prelude(platform: &str) -> [&str; 5] {
    [C, LANGUAGE, MATH, platform, UTILITY]
}

/// Whether `word` is in a list whose words are separated by spaces.
pub fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Finds a standard header.
///
/// Programs often include more than they use, so a well-known header is accepted on every platform,
/// even if we lack what is in it.
pub fn header(path: &str) -> Option<Header> {
    const C_STEMS: &str = "assert ctype errno fenv float inttypes limits locale malloc math memory \
        signal stdarg stdbool stddef stdint stdio stdlib string strings time unistd wchar sys/time \
        sys/types sys/stat sys/resource fcntl getopt omp tchar stdafx pch cuda cuda_runtime \
        cuda_runtime_api cuda_device_runtime_api cuda_profiler_api device_launch_parameters \
        device_functions device_atomic_functions sm_20_atomic_functions driver_types vector_types \
        vector_functions math_functions";
    const CPP_HEADERS: &str = "utility limits type_traits memory new stdexcept exception tuple map \
        set unordered_map unordered_set list deque queue stack bitset complex thread mutex atomic \
        typeinfo initializer_list";

    if let Some(header) = crate::c_headers::header(path) {
        return Some(header);
    }
    // C's `<stdio.h>` is `<cstdio>` in C++.
    let stem = path.strip_suffix(".h").or(path.strip_prefix('c'));
    if stem.is_some_and(|stem| among(C_STEMS, stem)) || among(CPP_HEADERS, path) {
        return Some(Header::default());
    }
    Some(Header::of(match path {
        "algorithm" => concat!(
            include_str!("../library/algorithm.h"),
            include_str!("../library/containers.h")
        ),
        "vector" | "array" | "string" | "numeric" | "functional" | "iterator" => {
            "#include <algorithm>"
        }
        "iostream" => concat!(
            "#include <algorithm>\n",
            include_str!("../library/streams.h")
        ),
        "ostream" | "istream" | "iomanip" | "sstream" | "fstream" | "ios" => "#include <iostream>",
        "chrono" => include_str!("../library/chrono.h"),
        "ratio" => "#include <chrono>",
        "random" => concat!(
            "#include <algorithm>\n",
            include_str!("../library/random.h")
        ),
        "bits/stdc++.h" => "#include <iostream>\n#include <chrono>\n#include <random>",
        "windows.h" => include_str!("../library/windows.h"),
        "Windows.h" | "conio.h" => "#include <windows.h>",
        _ => return None,
    }))
}

/// Returns the last part of a path, which may have been written for Windows.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The header that a program which uses this name has forgotten.
pub fn header_of(name: &str) -> Option<&'static str> {
    let headers = [
        ("iostream", "cout cerr cin endl"),
        ("iomanip", "setw setprecision setfill"),
        ("vector", "vector"),
        ("string", "string to_string"),
        ("algorithm", "sort fill generate max_element min_element"),
        ("numeric", "accumulate iota"),
        ("chrono", "chrono"),
        (
            "random",
            "mt19937 random_device uniform_real_distribution uniform_int_distribution",
        ),
    ];
    headers
        .into_iter()
        .find(|(_, names)| among(names, name))
        .map(|(header, _)| header)
}

/// Whether this is the keyword of a feature that we leave out.
pub fn is_reserved(word: &str) -> bool {
    const WORDS: &str = "try catch throw virtual asm __asm __asm__ dynamic_cast typeid _Complex \
        _Generic _Atomic thread_local wchar_t __int128 co_await __declspec xor bitand bitor compl \
        __VA_OPT__";
    // The parser asks this of every name, so a quick search rules most of them out first.
    word.len() > 2 && WORDS.contains(word) && among(WORDS, word)
}

/// Whether real compilers know this name, and we do not.
pub fn is_missing(name: &str) -> bool {
    const NAMES: &str = "setjmp longjmp jmp_buf \
        fork pipe dup dup2 alarm kill sigaction popen getcwd chdir getrlimit setrlimit strptime \
        flockfile fmemopen mkstemp CLOCK_THREAD_CPUTIME_ID \
        fmal erfl erfcl tgammal lgammal nexttoward j0 j1 y0 y1 erfinv erfinvf cudaFuncAttributes half half2 texture surface tex1D tex2D \
        tex3D tex1Dfetch map set unordered_map unordered_set list deque queue stack priority_queue \
        bitset complex tuple function unique_ptr shared_ptr make_unique make_shared ifstream \
        ofstream fstream thread mutex runtime_error exception";
    const PREFIXES: &str = "cublas curand cufft cusparse cudnn omp_ pthread_ MPI_ _mm _MM_ _m_ \
        __m512 __mmask __builtin __half sdk StopWatch";

    // A name such as `cudaMalloc3D` would otherwise be taken for a slip for one that we have.
    let is_variant = is_cuda(name) && (name.contains("3D") || name.contains("_r"));
    is_reserved(name)
        || among(NAMES, name)
        || is_variant
        || PREFIXES.split(' ').any(|prefix| name.starts_with(prefix))
}

/// Whether the name looks like part of CUDA. Unless it is a slip for something that we have, it is
/// then something that we lack.
pub fn is_cuda(name: &str) -> bool {
    let rest = name.strip_prefix("cuda").or(name.strip_prefix("atomic"));
    name.starts_with("__")
        || rest.is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_uppercase()))
}
