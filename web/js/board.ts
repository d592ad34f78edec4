// Shows parts of `@wokwi/elements`, which are loaded only once a diagram has one.

/** Where the bundle of the parts is, from this script. `web/build/bundle.js` fills it in. */
declare const PARTS_ADDRESS: string;

type Part = HTMLElement & { updateComplete: Promise<unknown> };

const SVG = "http://www.w3.org/2000/svg";

/** Fits the part `data-name` into its own box, with the JSON entries of `data-properties`. */
class BoardPart extends HTMLElement {
  static observedAttributes = ["data-name", "data-properties"];

  #part: Part | undefined;

  async attributeChangedCallback(): Promise<void> {
    try {
      await import(PARTS_ADDRESS);
    } catch {
      this.textContent = "The picture could not be loaded.";
      return;
    }
    const tag = `wokwi-${this.dataset.name}`;
    const part = this.#part?.localName === tag ? this.#part : (document.createElement(tag) as Part);
    Object.assign(part, Object.fromEntries(JSON.parse(this.dataset.properties ?? "[]")));
    if (part === this.#part) return;
    this.#part = part;
    // The page lays controls of its own on top, which a keyboard can work too.
    part.inert = true;
    this.replaceChildren(part);
    await part.updateComplete;
    const shares = [this.offsetWidth / part.offsetWidth, this.offsetHeight / part.offsetHeight];
    part.style.scale = String(Math.min(...shares));
  }

  /** What it shows now, as an image that keeps its styles and its ids to itself. */
  image(): Element | undefined {
    const root = this.#part?.shadowRoot;
    const picture = [...(root?.querySelectorAll("svg") ?? [])].at(-1)?.cloneNode(true);
    if (!root || !picture) return undefined;
    const rules = root.adoptedStyleSheets.flatMap((sheet) => [...sheet.cssRules]);
    const style = picture.appendChild(document.createElementNS(SVG, "style"));
    style.textContent = rules.map((rule) => rule.cssText).join("\n");
    const text = new XMLSerializer().serializeToString(picture);
    const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = this;
    const href = `data:image/svg+xml,${encodeURIComponent(text)}`;
    const image = document.createElementNS(SVG, "image");
    for (const [name, value] of Object.entries({ x, y, width, height, href })) {
      image.setAttribute(name, String(value));
    }
    return image;
  }
}

customElements.define("board-part", BoardPart);

/** Puts the pictures of the parts on screen in place of the boxes that an SVG file has for them. */
export function withParts(svg: string, viewport: Element): string {
  const parts = [...viewport.querySelectorAll<BoardPart>("board-part")];
  const images = parts.flatMap((part) => part.image() ?? []);
  if (images.length === 0) return svg;
  const file = new DOMParser().parseFromString(svg, "image/svg+xml");
  for (const box of file.querySelectorAll(".f-stand-in, .f-stand-in-name")) box.remove();
  file.documentElement.append(...images);
  return new XMLSerializer().serializeToString(file);
}
