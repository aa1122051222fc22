//! The files here are written from the formats' specifications.

use super::decode;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const ABSENT: [u8; 4] = [0; 4];

fn pixels(file: &[u8]) -> Vec<[u8; 4]> {
    decode(file).unwrap().image().pixels.as_chunks().0.to_vec()
}

/// A bitmap one pixel wide. `table` is its palette or its masks.
fn bitmap(height: i32, bits: i32, compression: i32, table: &[u8], rows: &[u8]) -> Vec<u8> {
    let start = 54 + table.len() as i32;
    let mut file = b"BM".to_vec();
    for word in [0, 0, start, 40, 1, height, bits << 16 | 1, compression] {
        file.extend(word.to_le_bytes());
    }
    file.resize(54, 0);
    [&file, table, rows].concat()
}

#[test]
fn reads_every_netpbm_format() {
    for file in [
        &b"P1\n# two by two\n2 2\n10\n0 1"[..],
        b"P2 2 2 15\r\n0 15\r\n15 0\r\n",
        b"P4 2 2\n\x80\x40",
        b"P5 2 2 255\n\0\xff\xff\0",
        b"P5 2 2 1000\n\0\0\x03\xe8\x03\xe8\0\0",
    ] {
        assert_eq!(pixels(file), [BLACK, WHITE, WHITE, BLACK]);
    }
    assert_eq!(pixels(b"P3 2 1 7 7 0 0 0 0 7"), [RED, BLUE]);
    assert_eq!(pixels(b"P6 1 1 255\n\n #"), [[10, 32, 35, 255]]);
}

#[test]
fn reads_bitmaps_either_way_up() {
    let red_then_blue = [0, 0, 255, 0, 255, 0, 0, 0];
    for bits in [24, 32] {
        let file = |height| bitmap(height, bits, 0, &[], &red_then_blue);
        assert_eq!(pixels(&file(2)), [BLUE, RED]);
        assert_eq!(pixels(&file(-2)), [RED, BLUE]);
    }
    for (bits, second) in [(1, 0x80), (4, 0x10), (8, 1)] {
        let file = bitmap(-2, bits, 0, &red_then_blue, &[0, 0, 0, 0, second, 0, 0, 0]);
        assert_eq!(pixels(&file), [RED, BLUE]);
    }
    let red_first = [255, 0, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0];
    let file = bitmap(1, 32, 3, &red_first, &[255, 0, 0, 0]);
    assert_eq!(pixels(&file), [RED]);
}

#[test]
fn a_half_written_file_shows_what_there_is() {
    assert_eq!(pixels(b"P6 2 1 255\n\xff\0\0\xff"), [RED, ABSENT]);
    assert_eq!(pixels(&bitmap(2, 24, 0, &[], &[0, 0, 255])), [ABSENT, RED]);
}

#[test]
fn a_large_picture_is_averaged() {
    let file = [b"P5 1024 1024 255\n".to_vec(), [0, 200].repeat(1 << 19)].concat();
    assert_eq!(pixels(&file), vec![[100, 100, 100, 255]; 512 * 512]);
}

#[test]
fn no_cut_or_changed_byte_makes_a_decoder_panic() {
    let files = [
        bitmap(2, 8, 0, &[7; 8], &[1; 8]),
        bitmap(-2, 32, 3, &[255, 0, 0, 0].repeat(3), &[1; 8]),
        b"P3 65535 65535 65535 4294967295 1 2".to_vec(),
    ];
    for file in files {
        for at in 0..file.len() {
            decode(&file[..at]);
            for byte in [0, b'9', 0x80, 0xff] {
                let mut changed = file.clone();
                changed[at] = byte;
                decode(&changed);
            }
        }
    }
    assert!(decode(b"P2 0 1 255\n").is_none());
    assert!(decode(b"P1 is a process").is_none());
}
