import { type Drive, type MeshGround, Settings, type SettingValue } from "surefoot/three";
import { travels } from "./animator.js";
import { Cast } from "./cast.js";
import { find, offer, reasonOf, tell } from "./dom.js";
import { download, fetchBuiltIn, isModel, type ModelFile, onDrop, onPick, readModel } from "./files.js";
import { showFindings } from "./findings.js";
import type { Lane } from "./lane.js";
import { SettingsPanel } from "./settings-panel.js";

const BUILT_IN = ["mannequin", "dog", "spider"];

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
  #queue = Promise.resolve();

  constructor(lanes: readonly Lane[], ground: MeshGround, onNewBody: () => void) {
    this.#onNewBody = onNewBody;
    this.#lanes = lanes;
    this.#ground = ground;
    const open = (files: File[]): void => this.#busily(() => this.#open(files));
    onDrop(open);
    onPick("#open", "#files", open);
    onPick("#add-clips", "#clip-files", (files) => this.#busily(() => this.#addClips(files)));
    find("#forget").onclick = () => this.#busily(async () => this.#retune(new Settings()));
    find("#download").onclick = () => {
      download(`${this.cast?.file.name.replace(/\.\w+$/, "") ?? "settings"}.surefoot.toml`, this.#settings.toToml());
    };
    this.#choose(BUILT_IN[0]);
  }

  #choose(body: string | ModelFile): void {
    this.#busily(async () => this.#wear(typeof body === "string" ? await fetchBuiltIn(body) : body, [], this.#general()));
  }

  async #open(files: readonly File[]): Promise<void> {
    const [model, ...others] = files.filter(isModel);
    const toml = files.find(({ name }) => /\.toml$/i.test(name));
    const text = await toml?.text();
    const settings = text === undefined ? undefined : naming(toml?.name, () => Settings.fromToml(text));
    if (model) {
      const [file, ...clipFiles] = await Promise.all([model, ...others].map((each) => readModel(each, files)));
      this.#wear(file, clipFiles, settings ?? this.#general());
      if (file.missing.length > 0) tell(`It is drawn without ${file.missing.join(", ")}. Drop them together to see them.`);
    } else if (settings) {
      this.#retune(settings);
    } else {
      throw new Error(`${files[0].name} is not a .glb, .vrm, .gltf or .toml file`);
    }
  }

  async #addClips(files: readonly File[]): Promise<void> {
    const added = await Promise.all(files.filter(isModel).map((each) => readModel(each, files)));
    if (!added.some(({ gltf }) => gltf.animations.length > 0)) throw new Error(`${files[0].name} is not a glTF with clips`);
    if (this.cast) this.#wear(this.cast.file, [...this.cast.clipFiles, ...added], this.#settings);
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
  }

  /** The settings without those that name one body's joints, or count its legs. */
  #general(): Settings {
    const particular = Settings.keys().filter(({ defaultValue }) => defaultValue === undefined);
    return particular.reduce((settings, { name }) => settings.unset(name), this.#settings.clone());
  }

  /** One job at a time, so that the last thing asked for is what stays. */
  #busily(job: () => Promise<void>): void {
    document.body.ariaBusy = "true";
    const queue: Promise<void> = this.#queue
      .then(() => tell("Loading…"))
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
