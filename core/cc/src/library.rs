//! Which headers there are, and which well-known names there are not.

/// Defined before every program.
pub const MACROS: &str = include_str!("../library/macros.h");

const CONTAINERS: u8 = 1;
const STREAMS: u8 = 2;
const CHRONO: u8 = 4;
const RANDOM: u8 = 8;
const WINDOWS: u8 = 16;
const HELPERS: u8 = 32;

const C_LIBRARY: [&str; 2] = [
    include_str!("../library/c.h"),
    include_str!("../library/math.h"),
];

/// All but the first are read only if a header asks for them.
const PARTS: [(u8, &str); 8] = [
    (0, include_str!("../library/utility.h")),
    (CONTAINERS, include_str!("../library/algorithm.h")),
    (CONTAINERS, include_str!("../library/containers.h")),
    (STREAMS, include_str!("../library/streams.h")),
    (CHRONO, include_str!("../library/chrono.h")),
    (RANDOM, include_str!("../library/random.h")),
    (WINDOWS, include_str!("../library/windows.h")),
    (HELPERS, include_str!("../library/helpers.h")),
];

pub fn parts(wanted: u8, platform: &str) -> impl Iterator<Item = &str> {
    let asked = PARTS
        .iter()
        .filter(move |(part, _)| part & wanted == *part)
        .map(|(_, source)| *source);
    [C_LIBRARY[0], C_LIBRARY[1], platform]
        .into_iter()
        .chain(asked.map(|source| -> &str { source }))
}

pub fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The parts that a header needs. Programs often include more than they use, so a standard header is accepted
/// even if we lack what is in it.
pub fn header(path: &str) -> Option<u8> {
    const C: &str = "assert ctype errno fenv float inttypes limits locale malloc math memory signal stdarg stdbool \
        stddef stdint stdio stdlib string strings time unistd wchar sys/time sys/types sys/stat sys/resource fcntl \
        getopt omp tchar stdafx pch cuda cuda_runtime cuda_runtime_api cuda_device_runtime_api cuda_profiler_api \
        device_launch_parameters device_functions device_atomic_functions sm_20_atomic_functions driver_types \
        vector_types vector_functions math_functions";
    const CPP: &str = "utility limits type_traits memory new stdexcept exception tuple map set unordered_map \
        unordered_set list deque queue stack bitset complex thread mutex atomic typeinfo initializer_list";
    let stem = path.strip_suffix(".h").or(path.strip_prefix('c'));
    Some(match path {
        _ if stem.is_some_and(|stem| among(C, stem)) || among(CPP, path) => 0,
        _ if among(
            "vector array string algorithm numeric functional iterator",
            path,
        ) =>
        {
            CONTAINERS
        }
        _ if among("iostream ostream istream iomanip sstream fstream ios", path) => {
            CONTAINERS | STREAMS
        }
        "chrono" | "ratio" => CHRONO,
        "random" => CONTAINERS | RANDOM,
        "bits/stdc++.h" => CONTAINERS | STREAMS | CHRONO | RANDOM,
        _ if among("windows.h Windows.h conio.h", path) => WINDOWS,
        _ if among("book.h helper_cuda.h helper_functions.h", file_name(path)) => HELPERS,
        _ => return None,
    })
}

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

/// Keywords of features that are left out.
pub fn is_reserved(word: &str) -> bool {
    const WORDS: &str = "try catch throw virtual asm __asm __asm__ dynamic_cast typeid _Complex _Generic _Atomic \
        thread_local wchar_t __int128 co_await __declspec xor bitand bitor compl __VA_OPT__";
    // It is asked of every name, so most are ruled out at once.
    word.len() > 2 && WORDS.contains(word) && among(WORDS, word)
}

/// Real compilers know this name, and we do not.
pub fn is_missing(name: &str) -> bool {
    const NAMES: &str = "fopen fclose fread fwrite fseek ftell rewind feof freopen open read write close getopt \
        va_list va_start va_arg va_end vprintf vfprintf setjmp longjmp jmp_buf signal atexit localtime strftime ctime \
        errno strerror strcasecmp rand_r lrand48 timespec_get timersub fdividef umin umax cudaFuncAttributes \
        half half2 texture surface tex1D tex2D tex3D tex1Dfetch \
        map set unordered_map unordered_set list deque queue stack priority_queue bitset complex tuple function \
        unique_ptr shared_ptr make_unique make_shared ifstream ofstream fstream thread mutex runtime_error exception";
    const STARTS: &str = "cublas curand cufft cusparse cudnn omp_ pthread_ MPI_ _mm _MM_ _m_ __m512 __mmask __builtin __half sdk StopWatch";
    // These are a slip away from names that we have.
    let variant = is_cuda(name) && (name.contains("3D") || name.contains("_r"));
    is_reserved(name)
        || among(NAMES, name)
        || variant
        || STARTS.split(' ').any(|start| name.starts_with(start))
}

/// It looks like part of CUDA: so if it is not a slip for something that we have, it is something that we lack.
pub fn is_cuda(name: &str) -> bool {
    let rest = name.strip_prefix("cuda").or(name.strip_prefix("atomic"));
    name.starts_with("__")
        || rest.is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_uppercase()))
}
