/** The element that the page must have. */
export function find<T extends HTMLElement = HTMLElement>(selector: string): T {
  const found = document.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** A new element. Strings become text and never markup, so names from files are safe here. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<Omit<HTMLElementTagNameMap[K], "innerHTML" | "outerHTML">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export interface Choice<T> {
  value: T;
  label: string;
  about?: string;
  disabled?: boolean;
}

/** Fills `group` with a button for each choice. */
export function offer<T>(group: HTMLElement, choices: readonly Choice<T>[], chosen: T, choose: (value: T) => void): void {
  const focused = [...group.children].findIndex((button) => button === document.activeElement);
  const buttons = choices.map(({ value, label, about = label, disabled = false }) => {
    const ariaPressed = String(value === chosen);
    return make("button", { title: about, disabled, ariaPressed, onclick: () => choose(value) }, label);
  });
  group.replaceChildren(...buttons);
  buttons[focused]?.focus();
}

/** A button that is on or off. */
export class Switch {
  readonly #button: HTMLElement;

  constructor(selector: string) {
    this.#button = find(selector);
    this.#button.onclick = () => (this.isOn = !this.isOn);
  }

  get isOn(): boolean {
    return this.#button.ariaPressed === "true";
  }

  set isOn(isOn: boolean) {
    this.#button.ariaPressed = String(isOn);
  }
}

/** Shows a line over the stage until it is clicked or replaced. With no text it hides the line. */
export function tell(text = "", isFault = false): void {
  const message = find("#message");
  Object.assign(message, { textContent: text, hidden: !text, className: isFault ? "fault" : "" });
  message.onclick = () => tell();
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
