import { LoadingManager } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { find, reasonOf } from "./dom.js";

const MODEL = /\.(glb|gltf|vrm)$/i;
/** One white pixel, for a picture that was not dropped with its model. */
const BLANK = "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=";
const draco = new DRACOLoader();

export interface ModelFile {
  name: string;
  gltf: GLTF;
  /** Pictures that it names and that were not given. */
  missing: string[];
}

export function isModel(file: File): boolean {
  return MODEL.test(file.name);
}

/** Reads a model. What it refers to is looked for among `beside`, and never on the network. */
export async function readModel(file: File, beside: readonly File[] = []): Promise<ModelFile> {
  const made: string[] = [];
  const missing: string[] = [];
  const manager = new LoadingManager().setURLModifier((address) => {
    if (/^(blob|data):/.test(address)) return address;
    const name = decodeURIComponent(address).split(/[/\\]/).at(-1) ?? "";
    const given = beside.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (given) return made[made.push(URL.createObjectURL(given)) - 1];
    if (!/\.(png|jpe?g|webp|avif)$/i.test(name)) throw new Error(`it needs ${name}, so drop the two together`);
    missing.push(name);
    return BLANK;
  });
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  try {
    return { name: file.name, gltf: await loader.parseAsync(await file.arrayBuffer(), ""), missing };
  } catch (cause) {
    const reason = cause instanceof SyntaxError ? "it is not a GLB, a VRM or a glTF, or it is damaged" : reasonOf(cause);
    throw new Error(`${file.name} cannot be read: ${reason}`, { cause });
  } finally {
    made.forEach((address) => URL.revokeObjectURL(address));
  }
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
