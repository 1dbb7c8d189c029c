import type { BufferAttribute, InterleavedBufferAttribute, Mesh, Object3D, SkinnedMesh } from "three";

/** @internal */
export function isMesh(node: Object3D): node is Mesh {
  return "isMesh" in node && (node as Mesh).geometry.hasAttribute("position");
}

/** @internal */
export function isSkinned(mesh: Mesh): mesh is SkinnedMesh {
  return "skeleton" in mesh && mesh.skeleton !== undefined && mesh.geometry.hasAttribute("skinIndex");
}

/** @internal An attribute's values, whether it is packed, interleaved or quantised. */
export function numbersOf(attribute: BufferAttribute | InterleavedBufferAttribute, width: number): Float64Array {
  const isPlain = !("data" in attribute || "isFloat16BufferAttribute" in attribute) && !attribute.normalized;
  if (isPlain && attribute.itemSize === width) return new Float64Array(attribute.array.subarray(0, attribute.count * width));
  const numbers = new Float64Array(attribute.count * width);
  for (let item = 0; item < attribute.count; item++) {
    for (let part = 0; part < Math.min(width, attribute.itemSize); part++) {
      numbers[item * width + part] = attribute.getComponent(item, part);
    }
  }
  return numbers;
}

/** @internal */
export function pointsOf(mesh: Mesh): Float64Array {
  return numbersOf(mesh.geometry.attributes.position, 3);
}
