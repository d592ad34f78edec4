// A pane that zooms a diagram. The browser's own scrolling serves the wheel, touch and keys.

const STEP = 1.25;
const [SMALLEST, LARGEST] = [0.05, 4];
/** A diagram starts out whole, unless that is too small to read. It then starts at `CLEAR`. */
const [READABLE, CLEAR, AMPLE] = [0.5, 0.75, 1.6];
/** How far a mouse moves before a click becomes a drag. */
const SLACK = 4;
/** The space around what is brought into sight. */
const MARGIN = 32;

/**
 * Its attributes say what it shows: `data-name`, `data-size` as width and height, and two boxes
 * that are brought into sight when they change, `data-focus` and `data-selected`.
 */
class Viewport extends HTMLElement {
  static observedAttributes = ["data-name", "data-size", "data-focus", "data-selected"];

  #zoom = 1;
  /** The least zoom at which it fits itself to the pane. There is none once the user has zoomed. */
  #floor: number | undefined = READABLE;
  #changed = new Set<string>();
  #drag: { x: number; y: number } | undefined;
  #observer = new ResizeObserver(() => this.#refit());

  constructor() {
    super();
    this.addEventListener("keydown", this.#onKey);
    this.addEventListener("wheel", this.#onWheel, { passive: false });
    this.addEventListener("pointerdown", this.#onDown);
    this.addEventListener("pointermove", this.#onMove);
  }

  connectedCallback(): void {
    this.#observer.observe(this, { box: "border-box" });
  }

  disconnectedCallback(): void {
    this.#observer.disconnect();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (this.#changed.size === 0) requestAnimationFrame(() => this.#update());
    this.#changed.add(name);
  }

  fit(): void {
    this.#floor = 0;
    this.#refit();
  }

  /** The point at these offsets from the pane's corner stays where it is. */
  zoomBy(steps: number, x = this.clientWidth / 2, y = this.clientHeight / 2): void {
    const [before, zoom] = [this.#origin(), this.#zoom];
    this.#floor = undefined;
    this.#scale(zoom * STEP ** steps);
    const [after, factor] = [this.#origin(), this.#zoom / zoom];
    this.scrollBy(after.x + (x - before.x) * factor - x, after.y + (y - before.y) * factor - y);
  }

  #update(): void {
    const isNew = this.#changed.has("data-name");
    if (isNew) this.#floor = READABLE;
    if (isNew || this.#changed.has("data-size")) this.#refit();
    if (isNew) this.scrollTo(0, 0);
    for (const name of ["data-focus", "data-selected"]) {
      if (isNew || this.#changed.has(name)) this.#reveal(this.#numbers(name));
    }
    this.#changed.clear();
  }

  #refit(): void {
    const [width = 1, height = 1] = this.#numbers("data-size");
    this.style.setProperty("--width", `${width}px`);
    this.style.setProperty("--height", `${height}px`);
    if (this.#floor === undefined) return;
    const whole = Math.min((this.offsetWidth - 1) / width, (this.offsetHeight - 1) / height);
    this.#scale(whole < this.#floor ? CLEAR : Math.min(whole, AMPLE));
  }

  #scale(zoom: number): void {
    this.#zoom = Math.max(SMALLEST, Math.min(zoom, LARGEST));
    this.style.setProperty("--zoom", String(this.#zoom));
  }

  #reveal([x, y, width, height]: number[]): void {
    if (x === undefined || y === undefined) return;
    const way = (origin: number, start: number, length = 0, room: number) => {
      const from = origin + start * this.#zoom - MARGIN;
      const past = from + length * this.#zoom + 2 * MARGIN - room;
      // What already fills the pane is left alone.
      if (from < 0 === past > 0) return 0;
      return from < 0 ? Math.max(from, past) : Math.min(from, past);
    };
    const origin = this.#origin();
    this.scrollBy(
      way(origin.x, x, width, this.clientWidth),
      way(origin.y, y, height, this.clientHeight),
    );
  }

  /** Where the diagram's corner is, from that of the pane. */
  #origin(): { x: number; y: number } {
    const pane = this.getBoundingClientRect();
    const sheet = this.firstElementChild?.getBoundingClientRect() ?? pane;
    return { x: sheet.x - pane.x, y: sheet.y - pane.y };
  }

  #numbers(attribute: string): number[] {
    return this.getAttribute(attribute)?.split(" ").map(Number) ?? [];
  }

  #onKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "+" || event.key === "=") this.zoomBy(1);
    if (event.key === "-") this.zoomBy(-1);
    if (event.key === "0") this.fit();
  };

  /** Pinching a touchpad comes as this too. */
  #onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { x, y } = this.getBoundingClientRect();
    this.zoomBy(Math.max(-1, Math.min(-event.deltaY / 25, 1)), event.x - x, event.y - y);
  };

  #onDown = (event: PointerEvent): void => {
    const isControl = (event.target as Element).closest("button, input");
    const isOutside = event.offsetX >= this.clientWidth || event.offsetY >= this.clientHeight;
    const isScrollBar = event.target === this && isOutside;
    const drags = event.pointerType === "mouse" && !isControl && !isScrollBar;
    this.#drag = drags ? { x: event.x, y: event.y } : undefined;
  };

  #onMove = (event: PointerEvent): void => {
    if (event.buttons === 0) this.#drag = undefined;
    if (!this.#drag) return;
    const [x, y] = [this.#drag.x - event.x, this.#drag.y - event.y];
    if (Math.hypot(x, y) < SLACK && !this.hasPointerCapture(event.pointerId)) return;
    // This also keeps the click at the end of the drag from the figure under it.
    this.setPointerCapture(event.pointerId);
    this.scrollBy(x, y);
    this.#drag = { x: event.x, y: event.y };
  };
}

customElements.define("diagram-viewport", Viewport);
