import { type AnimationClip, LoadingManager, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { find, reasonOf } from "./dom.js";

const MODEL = /\.(glb|gltf|vrm|fbx)$/i;
/** "glTF", as the first four bytes of a GLB. */
const GLB_MAGIC = 0x46546c67;
/** One white pixel, for a picture that was not dropped with its model. */
const BLANK = "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=";
const draco = new DRACOLoader();

export interface ModelFile {
  name: string;
  model: { scene: Object3D; animations: AnimationClip[]; name: string };
  /** Pictures that it names and that were not given. */
  missing: string[];
}

export function isModel(file: File): boolean {
  return MODEL.test(file.name);
}

/** Reads a model. What it refers to is looked for among `beside`, and never on the network. */
export async function readModel(file: File, beside: readonly File[] = []): Promise<ModelFile> {
  const isFbx = /\.fbx$/i.test(file.name);
  const made: string[] = [];
  const missing: string[] = [];
  const manager = new LoadingManager().setURLModifier((address) => {
    if (/^(blob|data):/.test(address)) return address;
    const name = decodeURIComponent(address).split(/[/\\]/).at(-1) ?? "";
    const given = beside.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (given) return made[made.push(URL.createObjectURL(given)) - 1];
    if (!isFbx && !/\.(png|jpe?g|webp|avif)$/i.test(name)) throw new Error(`it needs ${name}, so drop the two together`);
    missing.push(name);
    return BLANK;
  });
  try {
    const loaded = await (isFbx ? parseFbx : parseGltf)(await file.arrayBuffer(), manager);
    return { name: file.name, model: { ...loaded, name: file.name.replace(MODEL, "") }, missing };
  } catch (cause) {
    throw new Error(`${file.name} cannot be read: ${faultOf(cause, isFbx)}`, { cause });
  } finally {
    made.forEach((address) => URL.revokeObjectURL(address));
  }
}

function parseGltf(bytes: ArrayBuffer, manager: LoadingManager): Promise<Omit<ModelFile["model"], "name">> {
  const header = new DataView(bytes);
  const length = bytes.byteLength >= 12 && header.getUint32(0, true) === GLB_MAGIC ? header.getUint32(8, true) : 0;
  if (length > bytes.byteLength) throw new Error(`it is cut off after ${bytes.byteLength} of its ${length} bytes`);
  return new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder).parseAsync(bytes, "");
}

async function parseFbx(bytes: ArrayBuffer, manager: LoadingManager): Promise<Omit<ModelFile["model"], "name">> {
  const pictures = new Promise<void>((resolve) => (manager.onLoad = resolve));
  manager.itemStart("");
  const scene = new FBXLoader(manager).parse(bytes, "");
  manager.itemEnd("");
  await pictures;
  return { scene, animations: scene.animations };
}

/** The loaders' own words for a damaged file are those of whatever broke inside them. */
function faultOf(cause: unknown, isFbx: boolean): string {
  if (cause instanceof RangeError) return "it is cut off, or damaged";
  if (!(cause instanceof SyntaxError || cause instanceof TypeError)) return reasonOf(cause).replace(/^THREE\.\w+: /, "");
  return `it is not ${isFbx ? "an FBX" : "a GLB, a VRM or a glTF"}, or it is cut off or damaged`;
}

export async function fetchBuiltIn(name: string): Promise<ModelFile> {
  const response = await fetch(`bodies/${name}.glb`);
  if (!response.ok) throw new Error(`the built-in ${name} cannot be fetched: the server answered ${response.status}`);
  return { ...(await readModel(new File([await response.blob()], name))), name };
}

/** Hands over the files that are dropped anywhere on the page. */
export function onDrop(take: (files: File[]) => void): void {
  const landing = find("#landing");
  addEventListener("dragover", (event) => {
    event.preventDefault();
    landing.hidden = !event.dataTransfer?.types.includes("Files");
  });
  addEventListener("dragleave", (event) => (landing.hidden ||= event.relatedTarget === null));
  addEventListener("drop", (event) => {
    event.preventDefault();
    landing.hidden = true;
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
}

/** Has a button ask for files. */
export function onPick(button: string, input: string, take: (files: File[]) => void): void {
  const picker = find<HTMLInputElement>(input);
  find(button).onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) take([...picker.files]);
    picker.value = "";
  };
}

export function download(name: string, text: string): void {
  const href = `data:application/toml;charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
