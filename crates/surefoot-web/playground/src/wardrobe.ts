import { type Drive, type MeshGround, Settings, type SettingValue } from "surefoot/three";
import { travels } from "./animator.js";
import { Cast } from "./cast.js";
import { find, offer, reasonOf, tell } from "./dom.js";
import { download, fetchBuiltIn, isModel, type ModelFile, onDrop, onPick, readModel } from "./files.js";
import { fateOf, showClipFiles, showFindings } from "./findings.js";
import type { Lane } from "./lane.js";
import { SettingsPanel } from "./settings-panel.js";

const BUILT_IN = ["mannequin", "dog", "spider"];
/** Milliseconds in which the page can show that it is loading, before the work blocks it. */
const PAINT = 40;

/** What belongs to one character, and is kept while another is worn. */
interface Outfit {
  file: ModelFile;
  clipFiles: readonly ModelFile[];
  settings: Settings;
}

/** Which character is worn, with which drive and settings. Whatever is refused leaves all three as they were. */
export class Wardrobe {
  cast: Cast | undefined;
  drive: Drive = "procedural";
  readonly #lanes: readonly Lane[];
  readonly #ground: MeshGround;
  readonly #panel = new SettingsPanel((key, read) => this.#change(key, read));
  readonly #onNewBody: () => void;
  #settings = new Settings();
  #dropped: ModelFile | undefined;
  readonly #outfits = new Map<string, Outfit>();
  /** A settings file that was dropped alone, and may be meant for the next character. */
  #offered: { name: string; settings: Settings } | undefined;
  #queue = Promise.resolve();

  constructor(lanes: readonly Lane[], ground: MeshGround, onNewBody: () => void) {
    this.#onNewBody = onNewBody;
    this.#lanes = lanes;
    this.#ground = ground;
    const open = (files: File[]): void => this.#busily(() => this.#open(files));
    onDrop(open);
    onPick("#open", "#files", open);
    onPick("#add-clips", "#clip-files", (files) => this.#busily(() => this.#addClips(files)));
    find("#forget").onclick = () => this.#busily(async () => {
      this.#offered = undefined;
      this.#retune(new Settings());
    });
    find("#download").onclick = () => {
      download(`${this.cast?.file.name.replace(/\.\w+$/, "") ?? "settings"}.surefoot.toml`, this.#settings.toToml());
    };
    this.#choose(BUILT_IN[0]);
  }

  #choose(body: string | ModelFile): void {
    this.#busily(async () => {
      const kept = this.#outfits.get(typeof body === "string" ? body : body.name);
      if (kept && kept.file === this.cast?.file) return;
      this.#changeTo(kept?.file ?? (typeof body === "string" ? await fetchBuiltIn(body) : body), kept?.clipFiles ?? [], this.#suited(kept));
    });
  }

  async #open(files: readonly File[]): Promise<void> {
    const toml = files.find(({ name }) => /\.toml$/i.test(name));
    const text = await toml?.text();
    const given = toml && { name: toml.name, settings: naming(toml.name, () => Settings.fromToml(text ?? "")) };
    const read = await Promise.all(files.filter(isModel).map((each) => readModel(each, files)));
    // A file of clips from Mixamo has a skeleton and no mesh.
    const isClips = ({ model }: ModelFile): boolean => model.animations.length > 0 && !model.scene.getObjectByProperty("isMesh", true);
    const file = read.find((each) => !isClips(each));
    if (file) {
      this.#openBody(file, read.filter((each) => each !== file), given?.settings);
    } else if (given || read.length > 0) {
      if (read.length > 0) this.#addRead(read);
      if (given) this.#offer(given);
    } else {
      throw new Error(`${files[0].name} is not a .glb, .vrm, .gltf, .fbx or .toml file`);
    }
  }

  #openBody(file: ModelFile, clipFiles: readonly ModelFile[], given: Settings | undefined): void {
    const [kept, offered] = [this.#outfits.get(file.name), given ? undefined : this.#offered];
    const allClips = [...clipFiles, ...(kept?.clipFiles ?? []).filter(({ name }) => !clipFiles.some((each) => each.name === name))];
    try {
      this.#changeTo(file, allClips, given ?? offered?.settings ?? this.#suited(kept));
    } catch (error) {
      if (!offered) throw error;
      this.#changeTo(file, allClips, this.#suited(kept));
      tell(`It is worn without ${offered.name}. ${reasonOf(error)}`, true);
    }
    this.#offered = undefined;
    if (file.missing.length > 0) tell(`It is drawn without ${file.missing.join(", ")}. Drop them together to see them.`);
  }

  #offer(given: { name: string; settings: Settings }): void {
    this.#offered = given;
    try {
      this.#retune(given.settings);
    } catch (error) {
      tell(`${given.name} is kept for the next character that you open. It does not suit ${reasonOf(error)}`, true);
    }
  }

  async #addClips(files: readonly File[]): Promise<void> {
    const added = await Promise.all(files.filter(isModel).map((each) => readModel(each, files)));
    if (!added.some(({ model }) => model.animations.length > 0)) throw new Error(`${files[0].name} is not a glTF or an FBX with clips`);
    this.#addRead(added);
  }

  #addRead(added: readonly ModelFile[]): void {
    if (!this.cast) throw new Error("there is no character to give the clips to");
    const older = this.cast.clipFiles.filter(({ name }) => !added.some((each) => each.name === name));
    this.#wear(this.cast.file, [...added, ...older], this.#settings);
    const { cast } = this;
    tell(added.map((file) => `${file.name}: ${fateOf(cast, file)}.`).join(" "));
  }

  /** Wears another character, and says what stays behind with the last. */
  #changeTo(file: ModelFile, clipFiles: readonly ModelFile[], settings: Settings): void {
    const [before, own] = [this.cast, particularKeys().filter((key) => this.#settings.get(key) !== undefined && settings.get(key) === undefined)];
    this.#wear(file, clipFiles, settings);
    const left = [...own, ...(before?.clipFiles ?? []).map(({ name }) => name)];
    if (!before || before.file.name === file.name || left.length === 0) return;
    tell(`${left.join(", ")} ${left.length > 1 ? "stay" : "stays"} with ${before.file.name}, for when you go back to it.`);
  }

  #wear(file: ModelFile, clipFiles: readonly ModelFile[], settings: Settings): void {
    const before = this.cast;
    const cast = naming(file.name, () => new Cast(file, clipFiles, settings));
    for (const lane of this.#lanes) naming(file.name, () => lane.wear(cast, this.#ground, settings));
    before?.dispose();
    [this.cast, this.#settings] = [cast, settings];
    if (!BUILT_IN.includes(file.name)) this.#dropped = file;
    const bodies = [...BUILT_IN, ...(this.#dropped ? [this.#dropped] : [])].map((value) => {
      return { value, label: typeof value === "string" ? value[0].toUpperCase() + value.slice(1) : value.name };
    });
    offer(find("#bodies"), bodies, file === this.#dropped ? file : file.name, (body) => this.#choose(body));
    this.#outfits.set(file.name, { file, clipFiles, settings });
    showClipFiles(cast, (removed) => this.#busily(async () => this.#wear(file, clipFiles.filter((each) => each !== removed), this.#settings)));
    const isRetuned = file === before?.file && clipFiles === before.clipFiles;
    const prefersClips = cast.blueprint.clips.canTravel && (file === this.#dropped || clipFiles.length > 0);
    this.#offerDrives(cast, isRetuned ? this.drive : prefersClips ? "clips" : "procedural");
    if (file !== before?.file) this.#onNewBody();
    showFindings(cast, this.#lanes[0].walker?.feet.joints ?? []);
  }

  #offerDrives(cast: Cast, wanted: Drive): void {
    const drives = [
      { value: "procedural", label: "Procedural", about: "The gait, with no clips at all", disabled: false },
      { value: "clips", label: "Clips", about: "surefoot's graph. It needs a walk or a run.", disabled: !cast.blueprint.clips.canTravel },
      { value: "mixer", label: "Mixer", about: "three's mixer, corrected. It needs a walk in place.", disabled: !cast.playable.some(travels) },
    ] as const;
    this.drive = drives.find(({ value, disabled }) => value === wanted && !disabled)?.value ?? "procedural";
    offer<Drive>(find("#drives"), drives, this.drive, (drive) => this.#offerDrives(cast, drive));
  }

  #change(key: string, read: () => SettingValue | undefined): void {
    try {
      const [settings, value] = [this.#settings.clone(), read()];
      this.#retune(value === undefined ? settings.unset(key) : settings.set(key, value));
      this.#offered = undefined;
      tell();
    } catch (error) {
      tell(reasonOf(error), true);
    }
    this.#panel.show(this.#settings);
  }

  #retune(settings: Settings): void {
    const rigOf = (of: Settings): string => JSON.stringify(keysOf("rig.").map((key) => of.get(key)));
    if (this.cast && rigOf(settings) !== rigOf(this.#settings)) this.#wear(this.cast.file, this.cast.clipFiles, settings);
    for (const lane of this.#lanes) lane.tune(settings);
    this.#settings = settings;
    if (this.cast) this.#outfits.set(this.cast.file.name, { file: this.cast.file, clipFiles: this.cast.clipFiles, settings });
  }

  /** The present settings, with those that name one body's joints or count its legs taken from its `outfit`. */
  #suited(outfit: Outfit | undefined): Settings {
    return particularKeys().reduce((settings, key) => {
      const own = outfit?.settings.get(key);
      return own === undefined ? settings.unset(key) : settings.set(key, own);
    }, this.#settings.clone());
  }

  /** One job at a time, so that the last thing asked for is what stays. */
  #busily(job: () => Promise<void>): void {
    document.body.ariaBusy = "true";
    const queue: Promise<void> = this.#queue
      .then(() => tell("Loading…"))
      .then(() => new Promise((resolve) => setTimeout(resolve, PAINT)))
      .then(job)
      .then(() => find("#message").textContent === "Loading…" && tell())
      .catch((error: unknown) => tell(reasonOf(error), true))
      .then(() => {
        this.#panel.show(this.#settings);
        document.body.ariaBusy = String(queue !== this.#queue);
      });
    this.#queue = queue;
  }
}

function particularKeys(): string[] {
  return Settings.keys().flatMap(({ name, defaultValue }) => (defaultValue === undefined ? [name] : []));
}

function keysOf(section: string): string[] {
  return Settings.keys().flatMap(({ name }) => (name.startsWith(section) ? [name] : []));
}

function naming<T>(file: string | undefined, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${file}: ${reasonOf(cause)}`, { cause });
  }
}
