//! The functions that the library declares and leaves to the machine, found by name.

use lockstep_cc::ir::Function;

#[derive(Clone, Copy)]
pub enum Native {
    Math(Math),
    Service(Service),
}

/// A function of numbers alone. As a rule it is computed in double precision, and then rounded to
/// the result's type.
#[derive(Clone, Copy)]
pub enum Math {
    Unary(&'static str, fn(f64) -> f64),
    Binary(&'static str, fn(f64, f64) -> f64),
    Fma,
    Nan,
    /// A function of a value's bits, and of how many bits its type has.
    Bits(fn(u64, u32) -> u64),
}

/// A programming model's library asks its own machine for a service by a name that starts with
/// this.
pub(super) const RUNTIME_PREFIX: &str = "__runtime_";

macro_rules! services {
    ($($variant:ident = $($name:literal)|+,)*) => {
        /// A function that needs more than its arguments: memory, the console, or other threads.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Service {
            /// A function that the library declares as a vector instruction.
            Intrinsic,
            /// A function whose name starts with `__runtime_`.
            Runtime,
            $($variant,)*
        }

        const SERVICES: &[(&str, Service)] = &[$($(($name, Service::$variant),)+)*];
    };
}

services! {
    // The C library.
    Printf = "printf",
    Fprintf = "fprintf",
    Sprintf = "sprintf",
    Snprintf = "snprintf",
    Write = "__write",
    Scanf = "scanf",
    Fscanf = "fscanf",
    Sscanf = "sscanf",
    Getchar = "getchar",
    Peek = "__peek",
    Strlen = "strlen" | "__builtin_strlen",
    Strtol = "strtol",
    Strtoul = "strtoul",
    Strtod = "strtod",
    Strtof = "strtof",
    Strtold = "__strtold",
    ExtendedBinary = "__extended_binary",
    ExtendedConvert = "__extended_convert",
    ExtendedFrom = "__extended_from",
    ExtendedTo = "__extended_to",
    Malloc = "malloc" | "__malloc_aligned",
    Calloc = "calloc",
    Free = "free",
    AllocationSize = "__allocation_size",
    Resize = "__resize",
    Memcpy = "memcpy" | "memmove" | "__builtin_memcpy",
    Memset = "memset" | "__builtin_memset",
    Rand = "rand",
    Srand = "srand",
    Exit = "__exit",
    Abort = "abort",
    AssertFail = "__assert_fail",
    Throw = "__throw",
    Unsupported = "__unsupported",
    Now = "__now",
    Wait = "__wait",
    Clock = "clock" | "clock64",
    Vfprintf = "vfprintf",
    Vsnprintf = "vsnprintf",
    Vfscanf = "vfscanf",
    Vsscanf = "vsscanf",
    Fopen = "fopen",
    Freopen = "freopen",
    Fdopen = "fdopen",
    Tmpfile = "tmpfile",
    Fclose = "fclose",
    Fflush = "fflush",
    Setvbuf = "setvbuf",
    Fread = "fread",
    Fwrite = "fwrite",
    Fgets = "fgets",
    Fgetc = "fgetc" | "getc",
    PeekStream = "__peek_stream",
    Ungetc = "ungetc",
    Getdelim = "getdelim",
    Fseek = "fseek" | "fseeko",
    Ftell = "ftell" | "ftello",
    Feof = "feof",
    Ferror = "ferror",
    Clearerr = "clearerr",
    Fileno = "fileno",
    Open = "open",
    Close = "close",
    ReadBytes = "read",
    WriteBytes = "write",
    Pread = "pread",
    Pwrite = "pwrite",
    Lseek = "lseek",
    Ftruncate = "ftruncate",
    Stat = "__stat",
    Fstat = "__fstat",
    DirectoryEntry = "__directory_entry",
    Unlink = "unlink",
    Rename = "rename",
    Mkdir = "mkdir",
    Rmdir = "rmdir",
    ErrnoLocation = "__errno_location",
    Alloca = "alloca" | "__builtin_alloca",
    AtExit = "atexit",
    NextExitHandler = "__next_exit_handler",
    ExitAtOnce = "_exit" | "_Exit",
    Entropy = "__entropy",
    ProcessNumber = "__process_number",
    Processors = "__processors",
    WallTime = "__wall_time",

    // The CUDA runtime, on the host.
    Allocate = "__allocate",
    Release = "__release",
    Transfer = "__transfer",
    Fill = "__fill",
    Fail = "__fail",
    CheckSymbol = "__check_symbol",
    AllowShared = "__allow_shared",
    BlocksPerSm = "__blocks_per_sm",
    Attribute = "__device_attribute",
    KernelFigure = "__kernel_figure",
    MemoryType = "__memory_type",
    DeviceName = "__device_name",
    QueueTime = "__queue_time",
    Synchronize = "cudaDeviceSynchronize",
    Reset = "cudaDeviceReset",
    GetLastError = "cudaGetLastError",
    PeekAtLastError = "cudaPeekAtLastError",

    // What a kernel calls. `is_barrier`, `is_collective` and `is_atomic` rely on this order.
    Barrier = "__syncthreads",
    BarrierCount = "__syncthreads_count",
    BarrierAnd = "__syncthreads_and",
    BarrierOr = "__syncthreads_or",
    SyncWarp = "__syncwarp",
    ActiveMask = "__activemask",
    Fence = "__threadfence" | "__threadfence_block" | "__threadfence_system",
    Ballot = "__ballot_sync",
    Any = "__any_sync",
    All = "__all_sync",
    Shuffle = "__shfl_sync",
    ShuffleUp = "__shfl_up_sync",
    ShuffleDown = "__shfl_down_sync",
    ShuffleXor = "__shfl_xor_sync",
    AtomicAdd = "atomicAdd",
    AtomicSub = "atomicSub",
    AtomicMin = "atomicMin",
    AtomicMax = "atomicMax",
    AtomicAnd = "atomicAnd",
    AtomicOr = "atomicOr",
    AtomicXor = "atomicXor",
    AtomicInc = "atomicInc",
    AtomicDec = "atomicDec",
    AtomicExch = "atomicExch",
    AtomicCas = "atomicCAS",
}

macro_rules! from_libm {
    ($variant:ident: $($name:ident)*) => { [$(Math::$variant(stringify!($name), libm::$name),)*] };
}

const UNARY: &[Math] = &from_libm!(Unary:
    sqrt cbrt fabs floor ceil round trunc rint exp exp2 exp10 expm1 log log2 log10 log1p
    sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma
);
const BINARY: &[Math] = &from_libm!(Binary: pow fmod atan2 hypot fmin fmax fdim copysign remainder);
const OTHERS: &[Math] = &[
    Math::Unary("abs", libm::fabs),
    Math::Unary("nearbyint", libm::rint),
    Math::Unary("logb", logb),
    Math::Unary("rsqrt", |x| 1.0 / libm::sqrt(x)),
    Math::Binary("ldexp", |x, exponent| libm::ldexp(x, exponent as i32)),
];

fn logb(x: f64) -> f64 {
    if x == 0.0 {
        f64::NEG_INFINITY
    } else if x.is_finite() {
        libm::ilogb(x).into()
    } else {
        x.abs()
    }
}

impl Math {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unary(name, _) | Self::Binary(name, _) => name,
            _ => "",
        }
    }

    fn named(name: &str) -> Option<Self> {
        Some(match name.trim_end_matches("ll") {
            "fma" => Self::Fma,
            "nan" => Self::Nan,
            "popc" => Self::Bits(|bits, _| bits.count_ones().into()),
            "clz" => Self::Bits(|bits, width| (bits.leading_zeros() + width - 64).into()),
            "ffs" => Self::Bits(|bits, _| ((bits.trailing_zeros() + 1) % 65).into()),
            "brev" => Self::Bits(|bits, width| bits.reverse_bits() >> (64 - width)),
            _ if name.contains("_as_") => Self::Bits(|bits, _| bits),
            _ => *[UNARY, BINARY, OTHERS]
                .into_iter()
                .flatten()
                .find(|math| math.name() == name)?,
        })
    }
}

impl Native {
    /// Returns what the machine does in place of a function that has no body.
    pub fn of(function: &Function) -> Option<Self> {
        if !function.blocks.is_empty() {
            return None;
        }
        if function.intrinsic.is_some() {
            return Some(Self::Service(Service::Intrinsic));
        }
        let name = &*function.name;
        if let Some((_, service)) = SERVICES.iter().find(|(known, _)| *known == name) {
            return Some(Self::Service(*service));
        }
        if function.pos.in_library() && name.starts_with(RUNTIME_PREFIX) {
            return Some(Self::Service(Service::Runtime));
        }
        // CUDA's fast `__expf` is computed as `expf` is, and that as `exp` is.
        let name = name.trim_start_matches("__builtin").trim_start_matches('_');
        let math = Math::named(name).or_else(|| Math::named(name.strip_suffix('f')?))?;
        Some(Self::Math(math))
    }
}

impl Service {
    pub fn is_barrier(self) -> bool {
        (Self::Barrier as u8..=Self::BarrierOr as u8).contains(&(self as u8))
    }

    /// Whether it waits for the lanes in its first argument.
    pub fn is_collective(self) -> bool {
        self == Self::SyncWarp
            || (Self::Ballot as u8..=Self::ShuffleXor as u8).contains(&(self as u8))
    }

    pub fn is_atomic(self) -> bool {
        self as u8 >= Self::AtomicAdd as u8
    }
}
