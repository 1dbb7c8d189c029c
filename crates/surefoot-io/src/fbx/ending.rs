//! Finds an FBX that is cut short between two of its records, which `ufbx` would read as a smaller file.

const BINARY: &[u8] = b"Kaydara FBX Binary";
/// Where a binary file gives its byte order and its version, and where its records start.
const BYTE_ORDER: usize = 22;
const VERSION: usize = 23;
const RECORDS: usize = 27;
/// From this version on, offsets have 64 bits.
const WIDE_VERSION: u64 = 7500;

pub fn is_whole(bytes: &[u8]) -> bool {
    if bytes.starts_with(BINARY) { reaches_last_record(bytes).is_some() } else { closes_its_braces(bytes) }
}

/// Each record starts with the offset of its end, and the last with zero.
fn reaches_last_record(bytes: &[u8]) -> Option<()> {
    let is_big_endian = *bytes.get(BYTE_ORDER)? != 0;
    let number = |at: usize, width: usize| {
        let (digits, push) = (bytes.get(at..)?.get(..width)?.iter(), |sum: u64, &byte: &u8| sum << 8 | u64::from(byte));
        Some(if is_big_endian { digits.fold(0, push) } else { digits.rev().fold(0, push) })
    };
    let (width, mut at) = (if number(VERSION, 4)? < WIDE_VERSION { 4 } else { 8 }, RECORDS);
    loop {
        match number(at, width)? {
            0 => return Some(()),
            end => at = usize::try_from(end).ok().filter(|&end| end > at)?,
        }
    }
}

/// It must also come as far as what links its objects: connections, or before version 6, its models.
fn closes_its_braces(text: &[u8]) -> bool {
    let (mut depth, mut is_linked, mut is_quoted) = (0_isize, false, false);
    for line in text.split(|&byte| byte == b'\n') {
        let starts = |name: &[u8]| line.trim_ascii_start().starts_with(name);
        is_linked |= depth == 0 && (starts(b"Connections") || starts(b"Model")) && line.contains(&b'{');
        for &byte in line {
            match byte {
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                b';' => break,
                b'{' => depth += 1,
                b'}' => depth -= 1,
                _ => {}
            }
        }
    }
    depth <= 0 && is_linked
}
