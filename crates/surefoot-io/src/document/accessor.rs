//! Numbers out of accessors, with every offset and count checked.

use std::array;

use gltf::json::accessor::{Accessor, ComponentType, sparse::Sparse};
use gltf::json::buffer::View;
use gltf::json::validation::Checked;

use super::Document;
use crate::error::{Result, refuse};
use crate::limits;

/// An accessor with no view is all zeros. It may have this many elements, or one for each byte of the buffers.
const FREE_ZEROS: usize = 1 << 16;

/// How numbers are stored.
#[derive(Clone, Copy)]
struct Storage {
    kind: ComponentType,
    normalized: bool,
}

impl Storage {
    /// The number at the start of `bytes`.
    fn decode(self, bytes: &[u8]) -> f64 {
        let (value, largest): (f64, f64) = match self.kind {
            ComponentType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes([bytes[0], bytes[1]]).into(), i16::MAX.into()),
            ComponentType::U16 => (u16::from_le_bytes([bytes[0], bytes[1]]).into(), u16::MAX.into()),
            ComponentType::U32 => (u32::from_le_bytes(array::from_fn(|i| bytes[i])).into(), u32::MAX.into()),
            ComponentType::F32 => return f32::from_le_bytes(array::from_fn(|i| bytes[i])).into(),
        };
        if self.normalized { (value / largest).max(-1.0) } else { value }
    }
}

/// The type of an accessor's numbers, and how many make an element.
pub fn layout(accessor: &Accessor) -> Result<(ComponentType, usize)> {
    let (Checked::Valid(kind), Checked::Valid(shape)) = (&accessor.component_type, accessor.type_) else {
        refuse!("its `type` or `componentType` is unknown");
    };
    Ok((kind.0, shape.multiplicity()))
}

impl Document {
    /// The elements that an accessor says it has, so that a sum over a limit is refused before any is read.
    pub fn claimed(&self, accessor: usize) -> usize {
        let count = self.list("accessors").get(accessor).and_then(|accessor| accessor["count"].as_u64());
        count.map_or(0, limits::saturated)
    }

    /// The elements of an accessor that has `N` finite numbers in each.
    pub fn floats<const N: usize>(&self, index: usize) -> Result<Vec<[f32; N]>> {
        let elements = self.elements(index, |value| value as f32)?;
        if let Some(element) = elements.iter().position(|element| !element.iter().all(|value| value.is_finite())) {
            refuse!("accessors[{index}]: element {element} is not finite");
        }
        Ok(elements)
    }

    /// The elements of an accessor that has `N` numbers in each, each number passed through `cast`.
    pub fn elements<T: Copy, const N: usize>(&self, index: usize, cast: fn(f64) -> T) -> Result<Vec<[T; N]>> {
        let accessor: Accessor = self.item("accessors", index)?;
        self.decode(&accessor, cast).map_err(|error| error.within(format_args!("accessors[{index}]")))
    }

    fn decode<T: Copy, const N: usize>(&self, accessor: &Accessor, cast: fn(f64) -> T) -> Result<Vec<[T; N]>> {
        let (kind, width) = layout(accessor)?;
        if width != N {
            refuse!("each element has {width} numbers where {N} are needed");
        }
        let storage = Storage { kind, normalized: accessor.normalized };
        let count = limits::saturated(accessor.count.0);
        // Three indices make a triangle, so a list of single numbers may be longer than a list of points.
        limits::check(count, limits::ELEMENTS * 3 / N.min(4), "elements")?;
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let mut elements = match accessor.buffer_view {
            Some(view) => self.rows(view.value(), offset, count, storage, cast)?,
            None if count > self.bin.len().max(FREE_ZEROS) => refuse!("it claims {count} elements, and has no data"),
            None => vec![[cast(0.0); N]; count],
        };
        if let Some(sparse) = &accessor.sparse {
            self.replace_sparse(&mut elements, sparse, storage, cast)?;
        }
        Ok(elements)
    }

    fn replace_sparse<T, const N: usize>(
        &self,
        elements: &mut [[T; N]],
        Sparse { count, indices, values, .. }: &Sparse,
        storage: Storage,
        cast: fn(f64) -> T,
    ) -> Result<()> {
        let Checked::Valid(kind) = &indices.component_type else {
            refuse!("its sparse indices are of an unknown type")
        };
        let (count, total) = (limits::saturated(count.0), elements.len());
        let whole = Storage { kind: kind.0, normalized: false };
        let places = self.rows(indices.buffer_view.value(), indices.byte_offset.0, count, whole, |at| at as usize)?;
        let values = self.rows(values.buffer_view.value(), values.byte_offset.0, count, storage, cast)?;
        for ([place], value) in places.into_iter().zip(values) {
            let Some(element) = elements.get_mut(place) else {
                refuse!("a sparse index is {place}, but there are only {total} elements");
            };
            *element = value;
        }
        Ok(())
    }

    fn rows<T, const N: usize>(
        &self,
        view_index: usize,
        offset: u64,
        count: usize,
        storage: Storage,
        cast: fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let view: View = self.item("bufferViews", view_index)?;
        let size = storage.kind.size();
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0).unwrap_or(size * N);
        if stride < size * N {
            refuse!("bufferViews[{view_index}] has a stride of {stride} bytes for elements of {}", size * N);
        }
        let Some(last) = count.checked_sub(1) else { return Ok(Vec::new()) };
        let end = (last as u64).saturating_mul(stride as u64).saturating_add(offset).saturating_add((size * N) as u64);
        if end > view.byte_length.0 {
            refuse!("{count} elements run past the {} bytes of bufferViews[{view_index}]", view.byte_length.0);
        }
        let bytes = &self.bin[(view.byte_offset.map_or(0, |start| start.0) + offset) as usize..];
        Ok((0..count).map(|row| array::from_fn(|i| cast(storage.decode(&bytes[row * stride + i * size..])))).collect())
    }
}
