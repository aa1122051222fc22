//! C and C++ programs, against what gcc and g++ make them print.

use lockstep_conformance::c::assert_all_print_as_expected;
use std::convert::identity;

#[test]
fn c_programs_print_what_gcc_makes_them_print() {
    assert_all_print_as_expected("c", "c", identity);
}

#[test]
fn cpp_programs_print_what_gcc_makes_them_print() {
    assert_all_print_as_expected("c", "cpp", identity);
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_change_nothing() {
    assert_all_print_as_expected("c", "c", |text| {
        let mark = if text.contains("main(") {
            "\u{feff}"
        } else {
            ""
        };
        [mark, &text.replace('\n', "\r\n")].concat()
    });
}
