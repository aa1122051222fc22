//! The headers of the C++ library.
//!
//! Real headers include each other freely, and programs rely on it. Reading as much would take too
//! long. So a program that includes any C++ header gets each part whose names it mentions, and a
//! header itself brings little.

use super::parts::PARTS;
use super::{Header, among};
use crate::lexer::{Kind, Token};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// These bring nothing by themselves. We lack what is in the last of them, which does no harm until
/// it is used.
const EMPTY_HEADERS: &str = "bits/stdc++.h algorithm random new exception typeinfo initializer_list \
    mutex shared_mutex atomic future condition_variable stop_token barrier latch semaphore \
    charconv codecvt execution filesystem locale memory_resource regex scoped_allocator strstream \
    typeindex cuchar cwctype csetjmp ctgmath ccomplex version";

/// The words of headers that a platform with threads provides.
const THREAD_WORDS: [(&str, &str); 6] = [
    (
        "mutex",
        "mutex recursive_mutex timed_mutex lock_guard unique_lock scoped_lock once_flag",
    ),
    ("stop_token", "jthread stop_token stop_source"),
    ("shared_mutex", "shared_mutex shared_lock"),
    ("atomic", "atomic atomic_int atomic_bool atomic_flag"),
    ("future", "future promise async packaged_task"),
    ("condition_variable", "condition_variable"),
];

pub fn header(path: &str) -> Option<Header> {
    if let Some(part) = PARTS.iter().find(|part| part.path == path) {
        return Some(Header::of(part.source));
    }
    Some(Header::of(match path {
        "iostream" => "#include <bits/cout.h>",
        "string" => "#include <bits/string.h>",
        "iterator" => "#include <bits/iterator.h>",
        "functional" => {
            "#include <bits/function.h>\n#include <bits/hash.h>\n#include <bits/operators.h>"
        }
        "memory" => "#include <bits/allocator.h>\n#include <bits/shared_ptr.h>",
        "stack" => "#include <queue>",
        "set" | "map" => "#include <bits/tree.h>",
        "unordered_set" | "unordered_map" => "#include <bits/hash_table.h>",
        _ if among(EMPTY_HEADERS, path) => "",
        _ => return None,
    }))
}

/// Lists the parts that a program's words ask for, given the headers that it includes.
pub fn parts_for(program: &[Token], included: &[String]) -> Vec<&'static str> {
    let has_cpp_header = included
        .iter()
        .any(|path| header(path).is_some() || path == "thread");
    let mut paths = Vec::new();
    for token in program.iter().filter(|token| token.kind == Kind::Word) {
        if (has_cpp_header || needs_no_header(&token.text))
            && let Some(path) = header_for_word(&token.text)
            && !paths.contains(&path)
        {
            paths.push(path);
        }
    }
    paths
}

/// Whether the part with this word is given even to a program that includes no C++ header.
fn needs_no_header(word: &str) -> bool {
    // `<cmath>`, `<cstddef>` and nvcc's own headers bring these.
    const PATHS: &str = "utility limits type_traits bits/traits.h bits/byte.h";
    header_for_word(word).is_some_and(|path| among(PATHS, path))
}

/// Returns the part of the library that a program may need if it has this word.
fn header_for_word(word: &str) -> Option<&'static str> {
    static PATHS: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
        let mut paths = BTreeMap::new();
        let parts = PARTS.iter().map(|part| (part.path, part.words));
        for (path, words) in parts.chain(THREAD_WORDS) {
            for word in words.split_whitespace() {
                paths.insert(word, path);
            }
        }
        paths
    });
    if let Some(path) = PATHS.get(word) {
        return Some(path);
    }
    let stem = word.strip_suffix("_t").or(word.strip_suffix("_v"))?;
    PATHS.get(stem).copied()
}

/// Whether none of these headers declares this function in gcc's library.
pub fn is_unasked(name: &str, headers: &[String]) -> bool {
    const ALGORITHMS: &str = "bits/searching.h bits/modifying.h bits/sorting.h bits/merging.h \
        bits/heap.h bits/shuffle.h";
    let part = header_for_word(name).unwrap_or_default();
    let providers = match name {
        "exchange" => "utility",
        "apply" => "tuple functional memory map unordered_map thread",
        "bind" | "invoke" => "functional future",
        _ if name == "clamp" || among(ALGORITHMS, part) => "algorithm functional regex valarray",
        _ if part == "numeric" => "numeric",
        _ => return false,
    };
    let provides = |path: &String| path == "bits/stdc++.h" || among(providers, path);
    !headers.iter().any(provides)
}

/// The header that a program which uses this name has forgotten. Names that a program may well have
/// meant for its own things, such as `count`, are not among these.
pub fn header_of(name: &str) -> Option<&'static str> {
    const OWN_HEADERS: &str = "vector array string string_view chrono deque list forward_list map \
        set unordered_map unordered_set queue stack bitset tuple optional variant fstream";
    const OTHERS: [(&str, &str); 11] = [
        ("iostream", "cout cerr cin endl"),
        ("iomanip", "setw setprecision setfill"),
        ("sstream", "stringstream istringstream ostringstream"),
        ("fstream", "ifstream ofstream"),
        ("string", "to_string stoi"),
        ("algorithm", "sort fill generate max_element min_element"),
        ("numeric", "accumulate iota"),
        ("memory", "unique_ptr shared_ptr make_unique make_shared"),
        ("queue", "priority_queue"),
        ("stdexcept", "runtime_error invalid_argument out_of_range"),
        (
            "random",
            "mt19937 random_device uniform_real_distribution uniform_int_distribution",
        ),
    ];
    if let Some(header) = OWN_HEADERS.split(' ').find(|header| *header == name) {
        return Some(header);
    }
    let (header, _) = OTHERS.iter().find(|(_, names)| among(names, name))?;
    Some(header)
}

/// Whether this is a name in `std` that we lack.
pub fn is_missing(name: &str) -> bool {
    const NAMES: &str = "thread jthread stop_callback mutex filesystem execution pmr numpunct use_facet ctype regex smatch cmatch \
        gslice type_index to_chars from_chars wstring wstring_view wcout wcin wcerr u16string \
        u32string get_time put_money get_money allocate_shared get_deleter pointer_traits auto_ptr \
        error_condition nested_exception throw_with_nested rethrow_if_nested is_swappable \
        is_swappable_v aligned_union bind1st bind2nd not1 not2 ptr_fun mem_fun rel_ops \
        independent_bits_engine fisher_f_distribution";
    const PREFIXES: &str = "regex_ sregex_ piecewise_ is_trivially_ is_nothrow_ boyer_moore_";
    among(NAMES, name) || PREFIXES.split(' ').any(|prefix| name.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_include_is_of_a_known_header() {
        for part in PARTS {
            for line in part.source.lines() {
                if let Some(path) = line.strip_prefix("#include <") {
                    let path = path.trim_end_matches('>');
                    assert!(crate::library::header(path).is_some(), "{path}");
                }
            }
        }
    }

    #[test]
    fn words_bring_their_parts() {
        assert_eq!(header_for_word("multimap"), Some("bits/tree.h"));
        assert_eq!(header_for_word("is_enum_v"), Some("type_traits"));
        assert_eq!(header_for_word("total"), None);
    }
}
