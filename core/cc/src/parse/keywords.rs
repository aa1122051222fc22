//! The keywords and the punctuation of each language. Several spellings may share one symbol.

use crate::{Language, openmp};
use rustc_hash::FxHashMap;

/// The symbol of every keyword whose feature we leave out.
pub const UNSUPPORTED: &str = "wchar_t";
/// The symbol of every hint to an optimiser, which changes nothing that can be seen here.
pub const HINT: &str = "register";

const PUNCTUATION: &str = "( ) [ ] { } ; , . ... : :: ? ~ ! = == != < > <= >= << <<= + - * / % & \
    | ^ && || ++ -- += -= *= /= %= &= |= ^= ->";
/// A word before a colon is the symbol of the word after it.
const OF_BOTH: &str = "if else for while do switch case default break continue return goto sizeof \
    void char short int long float double signed unsigned const volatile struct union enum typedef \
    static extern inline register typeof asm _Atomic _Generic __attribute__ __declspec __null \
    __builtin_offsetof __underlying_type __launch_bounds__ __host__ __device__ __global__ \
    __shared__ __constant__ __managed__ bool:_Bool signed:__signed__ const:__const \
    volatile:__volatile__ typeof:__typeof__ typeof:__typeof \
    alignas:_Alignas alignas:__align__ alignof:_Alignof alignof:__alignof__ alignof:__alignof \
    static_assert:_Static_assert thread_local:_Thread_local thread_local:__thread inline:__inline \
    inline:__inline__ inline:__forceinline__ inline:__forceinline register:__noinline__ \
    register:__restrict register:__restrict__ register:_Noreturn register:__cdecl \
    register:__stdcall asm:__asm asm:__asm__ _Complex _Complex:__complex__ __int128";
const OF_C: &str = "register:auto register:restrict auto:__auto_type";
const OF_CPP: &str = "auto class decltype typename template namespace using operator this new \
    delete try catch throw noexcept typeid constexpr friend explicit mutable virtual public \
    protected private static_cast const_cast reinterpret_cast dynamic_cast decltype:__decltype \
    wchar_t wchar_t:char16_t wchar_t:char32_t";
/// In C these come from headers, so a program may declare them for itself.
const OPTIONAL_IN_C: &str = "bool true false nullptr alignas alignof static_assert thread_local";
const ALTERNATIVE_OPERATORS: [(&str, &str); 11] = [
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("xor", "^"),
    ("bitand", "&"),
    ("bitor", "|"),
    ("compl", "~"),
    ("and_eq", "&="),
    ("or_eq", "|="),
    ("xor_eq", "^="),
    ("not_eq", "!="),
];

/// The symbol of each spelling.
pub type Symbols = FxHashMap<&'static str, &'static str>;

pub fn punctuation() -> Symbols {
    let marks = PUNCTUATION.split(' ').chain([openmp::START, openmp::END]);
    marks.map(|mark| (mark, mark)).collect()
}

pub fn symbols(language: Language) -> Symbols {
    let own = match language {
        Language::C => OF_C,
        Language::Cpp => OF_CPP,
    };
    let mut symbols = punctuation();
    for list in [OF_BOTH, OPTIONAL_IN_C, own] {
        for word in list.split(' ') {
            let (symbol, spelling) = word.split_once(':').unwrap_or((word, word));
            symbols.insert(spelling, symbol);
        }
    }
    for (spelling, symbol) in ALTERNATIVE_OPERATORS {
        symbols.insert(spelling, symbol);
    }
    symbols
}

/// Returns the operator that a word such as `and` stands for.
pub fn alternative_operator(word: &str) -> Option<&'static str> {
    let mut operators = ALTERNATIVE_OPERATORS.into_iter();
    let (_, symbol) = operators.find(|(spelling, _)| *spelling == word)?;
    Some(symbol)
}

pub fn is_optional_in_c(word: &str) -> bool {
    crate::library::among(OPTIONAL_IN_C, word) || alternative_operator(word).is_some()
}

pub fn is_basic(symbol: &str) -> bool {
    matches!(
        symbol,
        "void"
            | "bool"
            | "char"
            | "short"
            | "int"
            | "long"
            | "float"
            | "double"
            | "signed"
            | "unsigned"
            | "__int128"
            | "_Complex"
    )
}

/// Whether the keyword can begin a declaration, and cannot begin an expression.
pub fn only_declares(symbol: &str) -> bool {
    !symbol.is_empty()
        && matches!(
            symbol,
            "const"
                | "volatile"
                | "struct"
                | "class"
                | "union"
                | "enum"
                | "auto"
                | "typedef"
                | "static"
                | "extern"
                | "inline"
                | "thread_local"
                | "constexpr"
                | "friend"
                | "explicit"
                | "mutable"
                | "virtual"
                | "alignas"
                | "_Atomic"
                | "__attribute__"
                | "__declspec"
                | "__launch_bounds__"
                | "__host__"
                | "__device__"
                | "__global__"
                | "__shared__"
                | "__constant__"
                | "__managed__"
                | HINT
                | UNSUPPORTED
        )
}
