//! Merges a glTF's buffers into one, with nothing left compressed by meshopt.

use std::borrow::Cow;
use std::path::Path;

use gltf::json::buffer::Buffer;
use serde::Deserialize;

use super::{Document, links, meshopt};
use crate::error::{Error, Result, refuse};
use crate::source::Log;
use crate::{ReadOptions, limits};

/// Some bytes of one buffer.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Span {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
}

impl Span {
    fn within<'a>(&self, buffers: &'a [Cow<'_, [u8]>]) -> Result<&'a [u8]> {
        let Self { buffer, byte_offset, byte_length } = *self;
        let Some(bytes) = buffers.get(buffer) else {
            refuse!("names buffer {buffer}, but there are only {}", buffers.len());
        };
        let inside = bytes.get(byte_offset..).and_then(|rest| rest.get(..byte_length));
        inside.ok_or_else(|| Error::new(format!("runs past the {} bytes of buffer {buffer}", bytes.len())))
    }
}

impl Document {
    /// `chunk` is the binary part of a GLB.
    pub(super) fn merge_buffers(
        &mut self,
        path: &Path,
        chunk: Option<&[u8]>,
        options: &ReadOptions,
        log: &mut Log,
    ) -> Result<()> {
        let is_packed = self.list("bufferViews").iter().any(|view| meshopt::packing(view).is_some());
        let (mut buffers, mut total) = (Vec::new(), 0);
        for index in 0..self.list("buffers").len() {
            let buffer: Buffer = self.item("buffers", index)?;
            let bytes = match (&buffer.uri, chunk.filter(|_| index == 0)) {
                _ if meshopt::is_fallback(&self.list("buffers")[index]) => None,
                (Some(uri), _) => Some(Cow::Owned(
                    links::fetch(path, uri, links::Linked::Buffer, options, log)
                        .map_err(|error| error.within(format_args!("buffers[{index}]")))?,
                )),
                (None, Some(chunk)) => Some(Cow::Borrowed(chunk)),
                // A placeholder for what meshopt has compressed need not be marked as one.
                (None, None) if is_packed => None,
                (None, None) => refuse!("buffers[{index}] has no `uri`, and the file holds no data for it"),
            };
            let length = bytes.as_ref().map_or(0, |_| buffer.byte_length.0);
            let bytes = bytes.unwrap_or_default();
            if length > bytes.len() as u64 {
                refuse!("buffers[{index}] is cut short: it should have {length} bytes and has {}", bytes.len());
            }
            total += bytes.len();
            limits::check(total, limits::FILE_BYTES, "bytes of buffers")?;
            buffers.push(match bytes {
                Cow::Borrowed(bytes) => Cow::Borrowed(&bytes[..length as usize]),
                Cow::Owned(mut bytes) => {
                    bytes.truncate(length as usize);
                    Cow::Owned(bytes)
                }
            });
        }
        // Where views are compressed, the buffers are dropped and only each view's own data is kept.
        let mut starts = Vec::new();
        for bytes in buffers.iter().filter(|_| !is_packed) {
            self.make_room(bytes.len())?;
            starts.push(self.append(bytes));
        }
        for index in 0..self.list("bufferViews").len() {
            let span: Span = self.item("bufferViews", index)?;
            let start = if is_packed {
                self.copy_view(index, &span, &buffers)
            } else {
                span.within(&buffers).map(|_| starts[span.buffer] + span.byte_offset)
            };
            let start = start.map_err(|error| Error::new(format!("bufferViews[{index}] {error}")))?;
            let view = &mut self.list_mut("bufferViews")[index];
            view["buffer"] = 0.into();
            view["byteOffset"] = start.into();
        }
        meshopt::EXTENSIONS.iter().for_each(|extension| self.forget_extension(extension));
        Ok(())
    }

    /// Gives where the view's plain bytes start.
    fn copy_view(&mut self, index: usize, span: &Span, buffers: &[Cow<'_, [u8]>]) -> Result<usize> {
        let bytes = match meshopt::packing(&self.list("bufferViews")[index]) {
            Some(packing) => {
                let source = Span::deserialize(packing).map_err(Error::new)?.within(buffers)?;
                let plain = meshopt::decode(packing, source, span.byte_length);
                Cow::Owned(plain.map_err(|error| error.within("has broken meshopt data"))?)
            }
            None => Cow::Borrowed(span.within(buffers)?),
        };
        for extension in meshopt::EXTENSIONS {
            super::remove_extension(&mut self.list_mut("bufferViews")[index], extension);
        }
        self.make_room(bytes.len())?;
        Ok(self.append(&bytes))
    }

    /// Refuses to grow past the limit or the machine's memory: links and views may name the same bytes many times.
    pub fn make_room(&mut self, bytes: usize) -> Result<()> {
        let total = self.bin.len().saturating_add(bytes);
        limits::check(total, limits::FILE_BYTES, "bytes of buffers and images")?;
        let padded = bytes + size_of::<u32>();
        let room = self.bin.try_reserve(padded).or_else(|_| self.bin.try_reserve_exact(padded));
        room.map_err(|_| Error::new(format!("{total} bytes of buffers and images do not fit in memory")))
    }
}
