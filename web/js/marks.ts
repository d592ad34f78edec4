// The gutter of verdicts, coverage and ranks. Marks move with their lines until newer ones come.

import { RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";

export interface LineMark {
  line: number;
  icon: string;
  rank?: number;
  alarming: boolean;
  title: string;
}

export const setMarks = StateEffect.define<LineMark[]>();

class Marker extends GutterMarker {
  constructor(readonly mark: LineMark) {
    super();
  }

  override toDOM(): HTMLElement {
    const { icon, rank, title } = this.mark;
    const element = span("mark");
    element.title = title;
    element.append(span(`icon ${icon}`));
    if (rank) element.append(span(rank === 1 ? "place-badge first" : "place-badge", `${rank}`));
    return element;
  }
}

function span(className: string, textContent = ""): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent });
}

function place(lines: LineMark[], text: Text) {
  const shown = lines.filter(({ line }) => line <= text.lines);
  const start = (mark: LineMark) => text.line(mark.line).from;
  const tint = (mark: LineMark) => Decoration.line({ class: mark.rank ? "suspect" : "failing" });
  const alarming = shown.filter((mark) => mark.alarming);
  return {
    markers: RangeSet.of(shown.map((mark) => new Marker(mark).range(start(mark)))),
    tints: Decoration.set(alarming.map((mark) => tint(mark).range(start(mark)))),
  };
}

export const marks = StateField.define<ReturnType<typeof place>>({
  create: (state) => place([], state.doc),
  update({ markers, tints }, { effects, changes, newDoc }) {
    for (const effect of effects) if (effect.is(setMarks)) return place(effect.value, newDoc);
    return { markers: markers.map(changes), tints: tints.map(changes) };
  },
  provide: (field) => [
    gutter({ class: "marks", markers: (view) => view.state.field(field).markers }),
    EditorView.decorations.from(field, (value) => value.tints),
  ],
});
