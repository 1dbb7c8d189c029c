//! Finds an FBX's images, and embeds them in a form that glTF holds.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use gltf::json::texture::{CLAMP_TO_EDGE, REPEAT};
use image::{ImageFormat, ImageReader};
use serde_json::json;
use ufbx::{Texture, WrapMode};

use crate::ReadOptions;
use crate::document::{Document, Linked, read_linked};
use crate::error::{Error, Result, quoted, refuse};
use crate::source::Log;

/// The most that an image may take while it is converted: 8,192 pixels square.
const LARGEST_IMAGE: u64 = 256 << 20;

pub struct Textures<'a> {
    fbx: &'a Path,
    options: &'a ReadOptions,
    /// By the FBX's number for the file. One that cannot be had is `None`.
    images: HashMap<u32, Option<usize>>,
}

impl<'a> Textures<'a> {
    pub fn new(fbx: &'a Path, options: &'a ReadOptions) -> Self {
        Self { fbx, options, images: HashMap::new() }
    }

    /// Adds the texture. An image that cannot be had is noted: a character can walk without it.
    pub fn index(&mut self, document: &mut Document, texture: &Texture, log: &mut Log) -> Result<Option<usize>> {
        let image = match self.images.get(&texture.file_index).filter(|_| texture.has_file) {
            Some(&image) => image,
            None => self.add_image(document, texture, log)?,
        };
        self.images.insert(texture.file_index, image);
        Ok(image.map(|image| {
            let wrap = |mode| if mode == WrapMode::Clamp { CLAMP_TO_EDGE } else { REPEAT };
            let sampler = json!({ "wrapS": wrap(texture.wrap_u), "wrapT": wrap(texture.wrap_v) });
            let sampler = document.push("samplers", sampler);
            document.push("textures", json!({ "source": image, "sampler": sampler }))
        }))
    }

    fn add_image(&self, document: &mut Document, texture: &Texture, log: &mut Log) -> Result<Option<usize>> {
        let paths = [&*texture.relative_filename, &*texture.absolute_filename];
        let name = paths.iter().find_map(|path| path.rsplit(['/', '\\']).next().filter(|name| !name.is_empty()));
        let name = name.unwrap_or(&texture.element.name);
        let bytes = match &*texture.content {
            [] => self.find(paths, name, log).map(Cow::Owned),
            embedded => Ok(Cow::Borrowed(embedded)),
        };
        match bytes.and_then(|bytes| for_gltf(bytes, name)) {
            Ok((bytes, media_type)) => {
                document.make_room(bytes.len())?;
                let view = document.push_view(&bytes);
                Ok(Some(document.push("images", json!({ "name": name, "bufferView": view, "mimeType": media_type }))))
            }
            Err(error) => {
                log.notes.push(format!("texture {} is left out: {error}", quoted(name)));
                Ok(None)
            }
        }
    }

    /// The paths in an FBX are often those of its maker's machine, so the usual places beside it are tried too.
    fn find(&self, paths: [&str; 2], name: &str, log: &mut Log) -> Result<Vec<u8>> {
        let unpacked = format!("{}.fbm", self.fbx.file_stem().unwrap_or_default().to_string_lossy());
        let beside = [".", &unpacked, "textures", "Textures", "../Textures", "../textures"]
            .map(|folder| format!("{folder}/{name}"));
        let guesses = paths.into_iter().filter(|path| !path.is_empty()).chain(beside.iter().map(String::as_str));
        read_linked(self.fbx, &guesses.collect::<Vec<_>>(), Linked::Image, self.options, log)
    }
}

/// An image as PNG or JPEG, with its media type.
fn for_gltf<'a>(bytes: Cow<'a, [u8]>, name: &str) -> Result<(Cow<'a, [u8]>, &'static str)> {
    // TGA has no signature.
    let by_name = ImageFormat::from_path(name).ok().filter(|&format| format == ImageFormat::Tga);
    let by_content = image::guess_format(&bytes).ok();
    let format = match (by_content, by_name) {
        (Some(format @ (ImageFormat::Png | ImageFormat::Jpeg)), _) => return Ok((bytes, format.to_mime_type())),
        (Some(format @ ImageFormat::Bmp), _) | (_, Some(format)) => format,
        _ => refuse!("it is not PNG, JPEG, TGA or BMP"),
    };
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(&*bytes), format), image::Limits::default());
    limits.max_alloc = Some(LARGEST_IMAGE);
    reader.limits(limits);
    let mut png = Cursor::new(Vec::new());
    reader.decode().and_then(|image| image.write_to(&mut png, ImageFormat::Png)).map_err(Error::new)?;
    Ok((png.into_inner().into(), ImageFormat::Png.to_mime_type()))
}
