//! The JSON and the binary chunk of a `.gltf` or a GLB.

use serde_json::{Map, Value};

use crate::error::{Error, Result, refuse};
use crate::source::Log;
use crate::{limits, source};

type Chunk<'a> = Option<&'a [u8]>;

pub fn open<'a>(bytes: &'a [u8], log: &mut Log) -> Result<(Map<String, Value>, Chunk<'a>)> {
    let (json, chunk) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let text = source::utf_8(json, log);
    if text.contains('\0') {
        refuse!("is not glTF: it is neither JSON nor GLB");
    }
    limits::check(count_values(&text), limits::JSON_VALUES, "JSON values")?;
    let mut json = serde_json::from_str(&text).map_err(|error| Error::new(error).within("is not valid glTF JSON"))?;
    make_whole(&mut json);
    Ok((json, chunk))
}

/// Chunks of other kinds are passed over, as glTF demands.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], Chunk<'_>)> {
    const HEADER: usize = 12;
    let word = |index: usize| bytes.as_chunks().0.get(index).map(|&word| u32::from_le_bytes(word) as usize);
    let mut rest = match (word(1), word(2)) {
        (Some(2), Some(length)) if length > bytes.len() => {
            refuse!("is cut short: it should have {length} bytes and has {}", bytes.len())
        }
        (Some(2), Some(length @ HEADER..)) => &bytes[HEADER..length],
        (Some(version), Some(_)) if version != 2 => refuse!("is GLB version {version}; only version 2 can be read"),
        _ => refuse!("is a GLB whose header is cut short or broken"),
    };
    let (mut json, mut bin) = (None, None);
    while let Some(([length, kind], after)) = rest.split_at_checked(8).map(|(head, after)| (head.as_chunks().0, after))
    {
        let Some((chunk, after)) = after.split_at_checked(u32::from_le_bytes(*length) as usize) else {
            refuse!("is a broken GLB: a chunk runs past its end");
        };
        match kind {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => bin = bin.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    let Some(mut json) = json else { refuse!("is a broken GLB: it has no JSON") };
    // Some exporters pad the JSON with zeros.
    while let [text @ .., 0] = json {
        json = text;
    }
    Ok((json, bin))
}

/// glTF lets an index or a count be written as `100.0` or `1e2`. What is under `extras` is not glTF's.
fn make_whole(object: &mut Map<String, Value>) {
    fn visit(value: &mut Value) {
        match value {
            Value::Object(object) => make_whole(object),
            Value::Array(items) => items.iter_mut().for_each(visit),
            Value::Number(number) => {
                if let Some(float) =
                    number.as_f64().filter(|&float| f64::from(float as u32).to_bits() == float.to_bits())
                {
                    *number = (float as u32).into();
                }
            }
            _ => {}
        }
    }
    object.iter_mut().filter(|(key, _)| *key != "extras").for_each(|(_, value)| visit(value));
}

/// About how many values some JSON holds, found without the memory to hold them.
fn count_values(json: &str) -> usize {
    let (mut count, mut is_quoted, mut bytes) = (0, false, json.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\\' => drop(bytes.next()),
            b',' | b'[' | b'{' if !is_quoted => count += 1,
            _ => {}
        }
    }
    count
}
