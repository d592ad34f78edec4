// CodeMirror as the page uses it. Positions are UTF-16 units; what to draw is decided in Rust.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { type LineMark, marks, setMarks } from "./marks.ts";
import { setTokens, type Token, tokens } from "./tokens.ts";

/** One replacement, in positions of the text that the earlier ones left. */
interface Edit {
  at: number;
  removed: number;
  inserted: number;
}

export class Editor {
  readonly #view = new EditorView();
  readonly #extensions: Extension;
  /** Whether the text is newly loaded, and has had no results yet. */
  #unmarked = true;
  path = "";

  constructor(
    name: string,
    edited: (text: string, edits: Edit[]) => void,
    moved: (position: number) => void,
    run: () => void,
  ) {
    const runKey = () => {
      run();
      return true;
    };
    this.#extensions = [
      lineNumbers(),
      marks,
      tokens,
      history(),
      search(),
      drawSelection(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      // Tab is left alone, so that the keyboard can always leave an editor.
      keymap.of([
        { key: "Mod-Enter", run: runKey },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) edited(update.state.doc.toString(), edits(update));
        if (update.docChanged || update.transactions.some((it) => it.isUserEvent("select"))) {
          moved(cursor(update.state));
        }
      }),
    ];
  }

  get dom(): HTMLElement {
    return this.#view.dom;
  }

  load(path: string, text: string): void {
    this.path = path;
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
    this.#unmarked = true;
  }

  replace(text: string): void {
    const { doc } = this.#view.state;
    if (doc.toString() === text) return;
    this.#view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      annotations: isolateHistory.of("full"),
    });
  }

  insert(text: string): void {
    this.#view.dispatch(this.#view.state.replaceSelection(text), { scrollIntoView: true });
    this.focus();
  }

  /** Adds text at the end, after an empty line. */
  append(text: string): void {
    const before = this.#view.state.doc.toString().trimEnd();
    const insert = `${before && "\n\n"}${text.trimEnd()}\n`;
    this.#view.dispatch({
      changes: { from: before.length, to: this.#view.state.doc.length, insert },
      selection: { anchor: before.length + insert.length - 1 },
      annotations: isolateHistory.of("full"),
      scrollIntoView: true,
    });
  }

  colour(colours: Token[]): void {
    this.#view.dispatch({ effects: setTokens.of(colours) });
  }

  underline(squiggles: Diagnostic[]): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, squiggles));
  }

  mark(lines: LineMark[]): void {
    this.#view.dispatch({ effects: setMarks.of(lines) });
    // A long example opens where it goes wrong, unless the user is already at work in it.
    const alarm = lines.find((mark) => mark.alarming);
    if (alarm && this.#unmarked && !this.#view.hasFocus) this.#scrollTo(alarm.line);
    this.#unmarked = false;
  }

  reveal(from: number, to: number): void {
    const { length } = this.#view.state.doc;
    const head = Math.min(from, length);
    this.#view.dispatch({
      selection: { anchor: Math.min(to, length), head },
      effects: EditorView.scrollIntoView(head, { yMargin: 48 }),
    });
  }

  focus(): void {
    this.#view.focus();
  }

  /** Unlike `reveal`, this never scrolls the page around the editor. */
  #scrollTo(line: number): void {
    const { scrollDOM, state, defaultLineHeight } = this.#view;
    const { bottom } = this.#view.lineBlockAt(state.doc.line(line).from);
    if (bottom + defaultLineHeight > scrollDOM.clientHeight) {
      scrollDOM.scrollTop = bottom - scrollDOM.clientHeight / 2;
    }
  }
}

function edits(update: ViewUpdate): Edit[] {
  const all: Edit[] = [];
  update.changes.iterChanges((oldFrom, oldTo, from, to) => {
    all.push({ at: from, removed: oldTo - oldFrom, inserted: to - from });
  });
  return all;
}

/** A cursor in the indentation counts as being at what the line holds. */
function cursor(state: EditorState): number {
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  return Math.max(head, line.from + line.text.search(/\S|$/));
}
