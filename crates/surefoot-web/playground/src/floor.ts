import { CanvasTexture, Mesh, MeshLambertMaterial, PlaneGeometry, RepeatWrapping, SRGBColorSpace } from "three";

/** Metres from the middle of the floor to its edge. */
export const FLOOR_REACH = 80;
const TILE_PIXELS = 256;

/** Ruled in metres and quarters, against which a sliding foot shows. */
export function makeFloor(): Mesh {
  const tile = Object.assign(document.createElement("canvas"), { width: TILE_PIXELS, height: TILE_PIXELS });
  const pen = tile.getContext("2d");
  if (pen) {
    pen.fillStyle = "#e3e7e9";
    pen.fillRect(0, 0, TILE_PIXELS, TILE_PIXELS);
    for (const quarter of [1, 2, 3, 0]) {
      const [at, width] = [(quarter * TILE_PIXELS) / 4, quarter === 0 ? 3 : 2];
      pen.fillStyle = quarter === 0 ? "#c2cad0" : "#d8dde1";
      pen.fillRect(at, 0, width, TILE_PIXELS);
      pen.fillRect(0, at, TILE_PIXELS, width);
    }
  }
  const map = new CanvasTexture(tile);
  Object.assign(map, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, colorSpace: SRGBColorSpace, anisotropy: 8 });
  map.repeat.setScalar(2 * FLOOR_REACH);
  const plane = new PlaneGeometry(2 * FLOOR_REACH, 2 * FLOOR_REACH, 16, 16).rotateX(-Math.PI / 2);
  const floor = new Mesh(plane, new MeshLambertMaterial({ map }));
  floor.receiveShadow = true;
  return floor;
}
