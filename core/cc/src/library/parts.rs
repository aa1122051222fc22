//! The parts of the C++ library, and the names in each.

pub struct Part {
    pub path: &'static str,
    pub source: &'static str,
    /// The words that bring this part in. A name stands for its forms with `_t` and `_v` too.
    pub words: &'static str,
}

macro_rules! parts {
    ($($path:literal, $file:literal: $words:literal;)*) => {
        &[$(Part {
            path: $path,
            source: include_str!(concat!("../../library/std/", $file, ".h")),
            words: $words,
        }),*]
    };
}

/// Each has the path by which it is included, the name of its file, and its words.
pub const PARTS: &[Part] = parts! {
    "bits/allocator.h", "allocator": "allocator allocator_traits";
    "any", "any": "bad_any_cast any make_any any_cast";
    "array", "array": "array";
    "bits/associative.h", "associative": "";
    "bits/bind.h", "bind":
        "is_placeholder is_bind_expression placeholders bind mem_fn not_fn";
    "bitset", "bitset": "bitset";
    "bits/buckets.h", "buckets": "";
    "bits/byte.h", "byte": "byte to_integer";
    "chrono", "chrono": "chrono chrono_literals";
    "bits/cin.h", "cin": "cin";
    "complex", "complex": "complex complex_literals";
    "bits/copying.h", "copying":
        "copy copy_backward move_backward fill fill_n iter_swap swap_ranges equal \
         lexicographical_compare move";
    "bits/counting.h", "counting":
        "geometric_distribution poisson_distribution binomial_distribution \
         discrete_distribution negative_binomial_distribution";
    "bits/cout.h", "cout": "cout cerr clog";
    "deque", "deque": "deque";
    "bits/distributions.h", "distributions":
        "generate_canonical uniform_int_distribution uniform_real_distribution \
         bernoulli_distribution exponential_distribution normal_distribution \
         lognormal_distribution gamma_distribution chi_squared_distribution \
         student_t_distribution cauchy_distribution extreme_value_distribution \
         weibull_distribution";
    "bits/engines.h", "engines":
        "random_device seed_seq linear_congruential_engine mersenne_twister_engine \
         subtract_with_carry_engine discard_block_engine shuffle_order_engine minstd_rand0 \
         minstd_rand default_random_engine mt19937 mt19937_64 ranlux24_base ranlux48_base \
         ranlux24 ranlux48 knuth_b";
    "forward_list", "forward_list": "forward_list";
    "fstream", "fstream":
        "filebuf ifstream basic_ifstream ofstream basic_ofstream fstream basic_fstream";
    "bits/function.h", "function": "bad_function_call function";
    "bits/hash.h", "hash": "hash";
    "bits/hash_table.h", "hash_table":
        "unordered_set unordered_multiset unordered_map unordered_multimap";
    "bits/heap.h", "heap": "push_heap pop_heap make_heap sort_heap is_heap_until is_heap";
    "bits/invoke.h", "invoke":
        "invoke invoke_result is_invocable is_invocable_r reference_wrapper ref cref result_of";
    "iomanip", "iomanip":
        "setw setprecision setfill setiosflags resetiosflags setbase quoted put_time";
    "ios", "ios":
        "ios_base streambuf ios basic_ios basic_streambuf fixed scientific hexfloat \
         defaultfloat left right internal dec hex oct boolalpha noboolalpha showbase noshowbase \
         showpoint noshowpoint showpos noshowpos skipws noskipws unitbuf nounitbuf uppercase \
         nouppercase";
    "bits/ios_base.h", "ios_base": "locale";
    "iosfwd", "iosfwd": "";
    "istream", "istream": "basic_istream iostream basic_iostream getline ws istream";
    "bits/iterator.h", "iterator":
        "iterator make_reverse_iterator move_iterator make_move_iterator back_insert_iterator \
         back_inserter front_insert_iterator front_inserter insert_iterator inserter rbegin \
         rend data empty cbegin cend crbegin crend";
    "bits/iterator_base.h", "iterator_base":
        "input_iterator_tag output_iterator_tag forward_iterator_tag bidirectional_iterator_tag \
         random_access_iterator_tag iterator_traits distance advance next prev reverse_iterator";
    "limits", "limits": "float_round_style numeric_limits";
    "list", "list": "list";
    "bits/merging.h", "merging":
        "merge set_union set_intersection set_difference set_symmetric_difference includes \
         inplace_merge stable_sort stable_partition";
    "bits/modifying.h", "modifying":
        "copy_n copy_if transform generate generate_n replace_if replace replace_copy_if \
         replace_copy remove_if remove remove_copy_if remove_copy unique unique_copy reverse \
         reverse_copy rotate rotate_copy partition partition_copy next_permutation \
         prev_permutation random_shuffle";
    "bits/nodes.h", "nodes": "";
    "numeric", "numeric":
        "iota accumulate inner_product partial_sum adjacent_difference reduce transform_reduce \
         transform_exclusive_scan transform_inclusive_scan exclusive_scan inclusive_scan gcd \
         lcm __gcd __lg";
    "bits/operators.h", "operators":
        "plus minus multiplies divides modulus bit_and bit_or bit_xor equal_to not_equal_to \
         less greater less_equal greater_equal logical_and logical_or negate bit_not \
         logical_not unary_function binary_function";
    "optional", "optional": "nullopt bad_optional_access optional make_optional";
    "ostream", "ostream": "basic_ostream flush endl ends ostream";
    "queue", "queue": "queue stack priority_queue";
    "ratio", "ratio":
        "ratio ratio_multiply ratio_divide ratio_add ratio_subtract ratio_equal ratio_not_equal \
         ratio_less ratio_less_equal ratio_greater ratio_greater_equal atto femto pico nano \
         micro milli centi deci deca hecto kilo mega giga tera peta exa";
    "bits/red_black.h", "red_black": "";
    "bits/searching.h", "searching":
        "for_each for_each_n find find_if find_if_not all_of any_of none_of count count_if \
         mismatch adjacent_find find_first_of search find_end search_n is_permutation \
         min_element max_element minmax_element minmax partition_point lower_bound upper_bound \
         equal_range binary_search is_partitioned is_sorted_until is_sorted";
    "bits/sequence.h", "sequence": "";
    "bits/shared_ptr.h", "shared_ptr":
        "bad_weak_ptr shared_ptr make_shared static_pointer_cast dynamic_pointer_cast \
         const_pointer_cast reinterpret_pointer_cast weak_ptr owner_less \
         enable_shared_from_this";
    "bits/shuffle.h", "shuffle": "shuffle sample";
    "thread", "sleep": "this_thread thread";
    "bits/sorting.h", "sorting": "partial_sort partial_sort_copy sort nth_element";
    "sstream", "sstream":
        "stringbuf istringstream basic_istringstream ostringstream basic_ostringstream \
         stringstream basic_stringstream";
    "stdexcept", "stdexcept":
        "logic_error domain_error invalid_argument length_error out_of_range runtime_error \
         range_error overflow_error underflow_error";
    "bits/stream_iterator.h", "stream_iterator":
        "ostream_iterator ostreambuf_iterator istream_iterator istreambuf_iterator";
    "streambuf", "streambuf": "";
    "bits/string.h", "string": "basic_string string_literals string literals";
    "bits/string_numbers.h", "string_numbers":
        "to_string stoi stol stoll stoul stoull stof stod stold";
    "string_view", "string_view":
        "streamoff streampos streamsize char_traits basic_string_view string_view_literals \
         string_view";
    "system_error", "system_error":
        "errc error_category generic_category system_category is_error_code_enum error_code \
         make_error_code system_error";
    "bits/traits.h", "traits":
        "integral_constant bool_constant true_type false_type void_t enable_if conditional \
         remove_const remove_volatile remove_extent remove_cv is_same is_const is_void \
         is_reference is_array is_pointer is_function is_integral is_floating_point \
         is_arithmetic add_lvalue_reference is_lvalue_reference decay is_convertible \
         common_type";
    "bits/tree.h", "tree": "set multiset map multimap";
    "tuple", "tuple":
        "tuple ignore make_tuple tie forward_as_tuple make_from_tuple tuple_cat apply";
    "type_traits", "type_traits":
        "add_const add_volatile add_cv add_rvalue_reference add_pointer remove_pointer \
         remove_all_extents alignment_of extent_v is_volatile is_null_pointer \
         is_rvalue_reference is_member_object_pointer is_member_function_pointer \
         is_member_pointer is_enum is_union is_class is_fundamental is_compound is_object \
         is_scalar is_signed is_unsigned is_empty is_polymorphic is_abstract is_final \
         is_aggregate is_trivial is_trivially_copyable is_standard_layout is_pod \
         has_virtual_destructor is_destructible is_nothrow_destructible \
         is_trivially_destructible is_base_of is_constructible is_default_constructible \
         is_copy_constructible is_move_constructible is_copy_assignable is_move_assignable \
         is_assignable is_nothrow_constructible is_nothrow_default_constructible \
         is_nothrow_copy_constructible is_nothrow_move_constructible is_nothrow_copy_assignable \
         is_nothrow_move_assignable is_nothrow_assignable underlying_type make_signed \
         make_unsigned aligned_storage conjunction disjunction negation";
    "bits/uninitialized.h", "uninitialized":
        "destroy_at destroy destroy_n uninitialized_copy uninitialized_copy_n \
         uninitialized_move uninitialized_move_n uninitialized_fill uninitialized_fill_n \
         uninitialized_default_construct uninitialized_default_construct_n \
         uninitialized_value_construct uninitialized_value_construct_n align launder";
    "bits/unique_ptr.h", "unique_ptr": "default_delete unique_ptr make_unique";
    "utility", "utility":
        "addressof as_const exchange move_if_noexcept integer_sequence index_sequence \
         make_integer_sequence make_index_sequence index_sequence_for piecewise_construct \
         in_place in_place_type in_place_index pair make_pair tuple_size tuple_element get";
    "valarray", "valarray": "valarray";
    "variant", "variant":
        "bad_variant_access monostate variant_npos variant get_if holds_alternative \
         variant_size variant_alternative visit";
    "vector", "vector": "vector";
    "bits/vector_bool.h", "vector_bool": "";
};
