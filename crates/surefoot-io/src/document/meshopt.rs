//! Buffer views that meshopt has compressed.

use meshoptimizer_rs::{Workspace, codec};
use serde::Deserialize;
use serde_json::Value;

use crate::error::{Error, Result, quoted, refuse};
use crate::limits;

/// The second is the first with one more filter and a newer stream of attributes.
pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
/// No stream holds more plain bytes than this for each of its own: one byte can say that four columns of 256 are zero.
const BEST_RATIO: usize = 1024;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layout {
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// What a buffer or a view says under either extension.
pub fn packing(item: &Value) -> Option<&Value> {
    EXTENSIONS.iter().find_map(|extension| item["extensions"].get(extension))
}

/// Whether a buffer is only for readers that cannot decompress.
pub fn is_fallback(buffer: &Value) -> bool {
    packing(buffer).is_some_and(|packing| packing["fallback"] == true)
}

/// The `length` bytes that `source` holds.
pub fn decode(packing: &Value, source: &[u8], length: usize) -> Result<Vec<u8>> {
    let Layout { byte_stride: stride, count, mode, filter } = Layout::deserialize(packing).map_err(Error::new)?;
    if count.checked_mul(stride) != Some(length) {
        refuse!("{count} elements of {stride} bytes are not the view's {length} bytes");
    }
    limits::check(length, limits::FILE_BYTES, "bytes")?;
    if length / BEST_RATIO > source.len() {
        refuse!("{count} elements cannot be held in {} bytes", source.len());
    }
    let work = &mut Workspace::default();
    let plain = match mode.as_str() {
        "ATTRIBUTES" => codec::decode_vertex_buffer(count, stride, source, work),
        "TRIANGLES" => codec::decode_index_buffer(count, stride, source, work),
        "INDICES" => codec::decode_index_sequence(count, stride, source, work),
        other => refuse!("its mode {} is unknown", quoted(other)),
    };
    let mut plain = plain.map_err(Error::new)?;
    let filtered = match filter.as_deref() {
        None | Some("NONE") => Ok(()),
        Some("OCTAHEDRAL") => codec::decode_filter_oct(&mut plain, count, stride, work),
        Some("QUATERNION") => codec::decode_filter_quat(&mut plain, count, stride, work),
        Some("EXPONENTIAL") => codec::decode_filter_exp(&mut plain, count, stride, work),
        Some("COLOR") => codec::decode_filter_color(&mut plain, count, stride, work),
        Some(other) => refuse!("its filter {} is unknown", quoted(other)),
    };
    filtered.map(|()| plain).map_err(Error::new)
}
