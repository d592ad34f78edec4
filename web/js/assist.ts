// Completion, hover and go to definition. The engine answers each, and this only shows it.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hoverTooltip,
  keymap,
} from "@codemirror/view";
import { element, prose } from "./dom.ts";
import { fill } from "./gaps.ts";
import { verdictAt } from "./marks.ts";

/** As `Word` in the engine's reports. */
interface Word {
  label: string;
  insert?: string;
  kind: string;
  detail: string;
  about: string;
  comment?: string;
  definition?: unknown;
  rare: boolean;
}

/** Its questions are about the editor's present text, at a position in it. */
export interface Engine {
  complete(state: EditorState, at: number): Promise<{ start: number; words: Word[] } | undefined>;
  explain(
    state: EditorState,
    at: number,
  ): Promise<{ start: number; end: number; word: Word } | undefined>;
  goTo(definition: unknown): void;
}

const NAME = /^[\p{L}\p{N}_]*$/u;
/** What opens the list without being asked: the start of a name, or a sign that calls for one. */
const TRIGGER = /([\p{L}_][\p{L}\p{N}_]*|\D\.|-> ?|::|[@#<(]\/?|=")$/u;
const IS_MAC = navigator.platform.startsWith("Mac");

export function assist(engine: Engine): Extension {
  const hover = hoverTooltip((view, at, side) => explain(engine, view, at, side), {
    hideOnChange: true,
  });
  const showHover = (view: EditorView, at = view.state.selection.main.head) => {
    activateHover(view, at, 1, { tooltip: hover, until: (it) => it.docChanged || !!it.selection });
    return true;
  };
  const follow = (view: EditorView, at = view.state.selection.main.head) => {
    const { state } = view;
    engine.explain(state, at).then((answer) => {
      if (view.state.doc !== state.doc) return;
      // A word that is defined nowhere can still be explained.
      if (answer?.word.definition) engine.goTo(answer.word.definition);
      else showHover(view, at);
    });
    return true;
  };
  const closeHover = (view: EditorView) => {
    view.dispatch({ effects: closeHoverTooltips });
    return false;
  };
  let leadsOn = false;
  const source = (context: CompletionContext) => {
    const isWanted = leadsOn || context.explicit || context.matchBefore(TRIGGER);
    leadsOn = false;
    return isWanted && !context.state.readOnly ? complete(engine, context) : null;
  };
  return [
    hover,
    EditorView.focusChangeEffect.of((_, hasFocus) => (hasFocus ? null : closeHoverTooltips)),
    autocompletion({
      override: [source],
      activateOnCompletion(chosen) {
        leadsOn = chosen.type?.endsWith(" open") ?? false;
        return leadsOn;
      },
      icons: false,
      maxRenderedOptions: 50,
    }),
    keymap.of([
      { key: "F12", run: (view) => follow(view) },
      { key: "Mod-i", run: (view) => showHover(view) },
      { key: "Escape", run: closeHover },
      { key: "Tab", run: acceptCompletion },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const at = view.posAtCoords(event);
        const isLink = (IS_MAC ? event.metaKey : event.ctrlKey) && event.button === 0;
        return isLink && at !== null && follow(view, at);
      },
    }),
  ];
}

/** Enter after a word that is typed out in full starts a new line, even while the list is open. */
export const enterAfterWord = Prec.highest(
  keymap.of([
    {
      key: "Enter",
      run(view) {
        const label = selectedCompletion(view.state)?.label ?? "";
        const { head } = view.state.selection.main;
        if (view.state.sliceDoc(head - label.length, head) === label) closeCompletion(view);
        return false;
      },
    },
  ]),
);

async function complete(engine: Engine, context: CompletionContext) {
  const answer = await engine.complete(context.state, context.pos);
  if (!answer) return null;
  const option = (word: Word, index: number): Completion => ({
    label: word.label,
    detail: word.detail,
    // What ends in a space or a gap leads straight on to the next list.
    type: /( |‹›["\]/>]*)$/.test(word.insert ?? "") ? `${word.kind} open` : word.kind,
    boost: word.rare ? -50 : 0,
    sortText: String(index).padStart(5, "0"),
    ...(word.insert && { apply: fill(word.insert) }),
    ...(word.about && { info: () => element("div", "word", ...paragraphs(word)) }),
  });
  const from = Math.min(answer.start, context.pos);
  return { from, options: answer.words.map(option), validFor: NAME } satisfies CompletionResult;
}

async function explain(engine: Engine, view: EditorView, at: number, side: number) {
  const inside = side < 0 ? at - 1 : at;
  const [answer, verdict] = [await engine.explain(view.state, inside), verdictAt(view.state, at)];
  if (!answer && !verdict) return null;
  const dom = element("div", "word");
  dom.setAttribute("role", "tooltip");
  if (answer) {
    const { word } = answer;
    const title = [element("code", "", word.label), element("code", "detail", word.detail)];
    dom.append(element("p", "title", ...title), ...paragraphs(word));
  }
  if (verdict) dom.append(element("p", "verdict", ...prose(verdict)));
  const announcement = EditorView.announce.of(spoken(dom));
  const definition = answer?.word.definition;
  if (definition) {
    const button = element("button", "link", "Go to definition");
    // The editor keeps the focus, since losing it would close the tooltip before the click ends.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => {
      view.dispatch({ effects: closeHoverTooltips });
      engine.goTo(definition);
    });
    dom.append(element("p", "", button, " ", element("kbd", "", "F12")));
  }
  // Any update of the view cancels a tooltip that is not shown yet, so the announcement waits.
  const mount = () => setTimeout(() => view.dispatch({ effects: announcement }));
  return { pos: answer?.start ?? at, end: answer?.end ?? at, create: () => ({ dom, mount }) };
}

function paragraphs({ about, comment }: Word): HTMLElement[] {
  const own = comment ? [element("p", "comment", ...prose(comment))] : [];
  return [element("p", "", ...prose(about)), ...own];
}

function spoken(tooltip: HTMLElement): string {
  return Array.from(
    tooltip.querySelectorAll(".title > *, p:not(.title)"),
    (it) => it.textContent,
  ).join(" ");
}
