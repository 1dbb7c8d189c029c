import { Color, DataTexture, EquirectangularReflectionMapping, LinearFilter, type Texture } from "three";

const [WIDTH, HEIGHT] = [64, 32];

/** A bright sky over a dull floor. Metal is black without something to mirror. */
export const REFLECTIONS: Texture = (() => {
  const [floor, sky] = [new Color(0x77736e), new Color(0xf4f8ff)];
  const pixels = Array.from({ length: WIDTH * HEIGHT }, (_, pixel) => {
    const { r, g, b } = floor.clone().lerp(sky, Math.floor(pixel / WIDTH) / (HEIGHT - 1));
    return [r, g, b, 1].map((part) => 255 * part);
  });
  const texture = new DataTexture(new Uint8Array(pixels.flat()), WIDTH, HEIGHT);
  return Object.assign(texture, { mapping: EquirectangularReflectionMapping, magFilter: LinearFilter, needsUpdate: true });
})();
