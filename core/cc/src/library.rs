//! The standard library: which headers there are, and which well-known names there are not.

mod cpp;
mod parts;

pub use cpp::{header_of, is_unasked, parts_for};

/// The macros that are defined before every program.
pub const MACROS: &str = include_str!("../library/macros.h");

const C: &str = crate::c_headers::PRELUDE;
const LANGUAGE: &str = include_str!("../library/language.h");
const MATH: &str = concat!(
    include_str!("../library/math.h"),
    include_str!("../library/math/builtins.h")
);
const UTILITY: &str = include_str!("../library/std/basics.h");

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

    if let Some(header) = crate::c_headers::header(path) {
        return Some(header);
    }
    // C's `<stdio.h>` is `<cstdio>` in C++.
    let stem = path.strip_suffix(".h").or(path.strip_prefix('c'));
    if stem.is_some_and(|stem| among(C_STEMS, stem)) {
        return Some(Header::default());
    }
    Some(Header::of(match path {
        "windows.h" => include_str!("../library/windows.h"),
        "Windows.h" | "conio.h" => "#include <windows.h>",
        _ => return cpp::header(path),
    }))
}

/// Returns the last part of a path, which may have been written for Windows.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Whether this is the keyword of a feature that we leave out.
pub fn is_reserved(word: &str) -> bool {
    const WORDS: &str = "asm __asm __asm__ wchar_t co_await __declspec";
    // The parser asks this of every name, so a quick search rules most of them out first.
    word.len() > 2 && WORDS.contains(word) && among(WORDS, word)
}

/// Whether real compilers know this name, and we do not.
pub fn is_missing(name: &str) -> bool {
    const NAMES: &str = "setjmp longjmp jmp_buf \
        fork pipe dup dup2 alarm kill sigprocmask sigwait popen getcwd chdir getrlimit setrlimit strptime \
        socket sockaddr sockaddr_in hostent gethostbyname htons htonl poll pollfd select fd_set \
        ioctl winsize syscall key_t ftok shmget semget msgget uname utsname termios backtrace \
        flockfile fmemopen mkstemp CLOCK_THREAD_CPUTIME_ID \
        fmal erfl erfcl tgammal lgammal nexttoward j0 j1 y0 y1 erfinv erfinvf half half2 texture surface tex1D tex2D \
        tex3D tex1Dfetch";
    const PREFIXES: &str = "AF_INET SOCK_ SYS_ cublas curand cufft cusparse cudnn omp_ pthread_ MPI_ _mm _MM_ _m_ \
        __m512 __mmask __builtin __half sdk";

    // A name such as `cudaMalloc3D` would otherwise be taken for a slip for one that we have.
    let is_variant = is_cuda(name) && (name.contains("3D") || name.contains("_r"));
    is_reserved(name)
        || among(NAMES, name)
        || cpp::is_missing(name)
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
