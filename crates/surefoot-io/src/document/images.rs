//! Brings a glTF's linked images into its buffer.

use std::path::Path;

use super::{Document, links};
use crate::ReadOptions;
use crate::error::{Result, quoted, refuse};
use crate::source::Log;

impl Document {
    /// An image that cannot be had keeps its link, with a note: a character can walk without its texture.
    pub fn embed_images(&mut self, path: &Path, options: &ReadOptions, log: &mut Log) -> Result<()> {
        for index in 0..self.list("images").len() {
            let Some(uri) = self.list("images")[index]["uri"].as_str() else { continue };
            match links::fetch(path, uri, links::Linked::Image, options, log)
                .and_then(|bytes| Ok((media_type(&bytes, uri)?, bytes)))
            {
                Ok((media_type, bytes)) => {
                    self.make_room(bytes.len())?;
                    let view = self.push_view(&bytes);
                    let image = &mut self.list_mut("images")[index];
                    image.as_object_mut().map(|image| image.shift_remove("uri"));
                    image["bufferView"] = view.into();
                    image["mimeType"] = media_type.into();
                }
                Err(error) => log.notes.push(format!("images[{index}] stays a link: {error}")),
            }
        }
        Ok(())
    }
}

fn media_type(bytes: &[u8], uri: &str) -> Result<&'static str> {
    let signatures: [(usize, &[u8], &str); 6] = [
        (0, b"\x89PNG", "image/png"),
        (0, b"\xff\xd8\xff", "image/jpeg"),
        (8, b"WEBP", "image/webp"),
        (4, b"ftypavif", "image/avif"),
        (0, b"\xabKTX 20", "image/ktx2"),
        (0, b"DDS ", "image/vnd-ms.dds"),
    ];
    match signatures.iter().find(|(at, signature, _)| bytes.get(*at..).is_some_and(|rest| rest.starts_with(signature)))
    {
        Some((.., media_type)) => Ok(media_type),
        None => refuse!("{} is not an image of a kind that glTF holds", quoted(uri)),
    }
}
