// Verdicts, coverage, ranks and the selection, in the gutter and on the text. Each names a place in
// the text that was run, and moves with the edits until newer results come.

import {
  type ChangeDesc,
  type EditorState,
  RangeSet,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import { element } from "./dom.ts";

export interface Span {
  from: number;
  to: number;
}

export interface LineMark {
  line: number;
  icon: string;
  rank?: number;
  alarming: boolean;
  title: string;
  spans: (Span & { kind: string; title: string })[];
}

export const setMarks = StateEffect.define<LineMark[]>();
export const setLight = StateEffect.define<Span | undefined>();

/** A longer selection is lit by its first line alone. */
const LINES_LIT = 200;

class Marker extends GutterMarker {
  constructor(readonly mark: LineMark) {
    super();
  }

  override toDOM(): HTMLElement {
    const { icon, rank, title } = this.mark;
    const mark = element("span", "mark", element("span", `icon ${icon}`));
    mark.title = title;
    const badge = rank === 1 ? "place-badge first" : "place-badge";
    if (rank) mark.append(element("span", badge, `${rank}`));
    return mark;
  }
}

/** An element with parts on later lines is marked on its first, since they have their own marks. */
function onFirstLine(mark: Decoration, { from, to }: Span, text: Text) {
  const end = from < text.length ? Math.min(to, text.lineAt(from).to) : from;
  return from < end ? [mark.range(from, end)] : [];
}

function place(lines: LineMark[], text: Text) {
  const shown = lines.filter(({ line }) => line <= text.lines);
  const start = (mark: LineMark) => text.line(mark.line).from;
  const tint = (mark: LineMark) =>
    Decoration.line({ class: mark.rank || mark.icon === "covered" ? "suspect" : "failing" });
  const tints = shown.filter((it) => it.alarming).map((mark) => tint(mark).range(start(mark)));
  const spans = shown
    .flatMap((mark) => mark.spans)
    .flatMap(({ kind, title, ...span }) =>
      onFirstLine(Decoration.mark({ class: `span-${kind}`, title }), span, text),
    );
  return {
    markers: RangeSet.of(shown.map((mark) => new Marker(mark).range(start(mark)))),
    tints: Decoration.set([...tints, ...spans], true),
    /** The edits since the run. */
    since: undefined as ChangeDesc | undefined,
  };
}

const marked = StateField.define<ReturnType<typeof place>>({
  create: (state) => place([], state.doc),
  update(value, { effects, changes, newDoc }) {
    for (const effect of effects) if (effect.is(setMarks)) return place(effect.value, newDoc);
    if (changes.empty) return value;
    return {
      markers: value.markers.map(changes),
      tints: value.tints.map(changes),
      since: value.since?.composeDesc(changes.desc) ?? changes.desc,
    };
  },
  provide: (field) => [
    gutter({ class: "marks", markers: (view) => view.state.field(field).markers }),
    EditorView.decorations.from(field, (value) => value.tints),
  ],
});

function light(span: Span | undefined, state: EditorState) {
  const [{ since }, { doc }] = [state.field(marked), state];
  if (!span || span.to > (since?.length ?? doc.length)) return Decoration.none;
  const from = since?.mapPos(span.from, 1) ?? span.from;
  const to = Math.max(from, since?.mapPos(span.to, -1) ?? span.to);
  const ranges = onFirstLine(Decoration.mark({ class: "span-selected" }), { from, to }, doc);
  const [first, last] = [doc.lineAt(from).number, doc.lineAt(to).number];
  for (let line = first; line <= last && last - first < LINES_LIT; line++) {
    ranges.push(Decoration.line({ class: "selected" }).range(doc.line(line).from));
  }
  return Decoration.set(ranges, true);
}

const lit = StateField.define({
  create: () => Decoration.none,
  update(value, transaction) {
    const effect = transaction.effects.find((it) => it.is(setLight));
    return effect ? light(effect.value, transaction.state) : value.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const marks = [marked, lit];

/** What the results say of the innermost marked text at a position. */
export function verdictAt(state: EditorState, position: number): string | undefined {
  let [title, least] = [undefined as string | undefined, Number.POSITIVE_INFINITY];
  state.field(marked).tints.between(position, position, (from, to, { spec }) => {
    if (spec.title && to - from < least) [title, least] = [spec.title, to - from];
  });
  return title;
}
