//! Diagrams: what a view draws, its errors, and the SVG.

use tracelight::report::{Diagram, DiagramItem, Rect};
use tracelight::{Form, MemoryFiles, Workspace};

use crate::fixture::{self, assert_contains};

/// Boxes in boxes, with links between any two.
const LANGUAGE: &str = r#"--- boxes.dsl
ecore = boxes.emf
ale = boxes.ale
view = boxes.view
--- boxes.emf
@namespace(uri="urn:boxes", prefix="boxes")
package boxes;
class Box { attr String name; val Box[*] boxes; ref Box[*] links; @dynamic attr int count; }
--- boxes.ale
behavior boxes;
open class Box { @main @step def void run() { self.count += 1; } }
--- suite.tdl
test "it counts" { run check count = 1 }
"#;

const NESTED: &str = "diagram 'Boxes' { node Box { inside: eContainer() } edge Box { to: links } }";

fn boxes(view: &str, contents: &str) -> MemoryFiles {
    let mut files = fixture::files(LANGUAGE);
    files.insert("boxes.view", view);
    let root = r#"<boxes:Box xmlns:boxes="urn:boxes" name="top">"#;
    files.insert("model.xmi", format!("{root}{contents}</boxes:Box>"));
    files
}

/// A number of boxes, each with links to those that a function names.
fn linked(count: usize, targets: impl Fn(usize) -> Vec<usize>) -> Workspace {
    let each = |index| {
        let links = targets(index)
            .into_iter()
            .map(|own| format!("//@boxes.{}", own % count));
        format!(
            r#"<boxes name="b{index}" links="{}"/>"#,
            links.collect::<Vec<_>>().join(" ")
        )
    };
    fixture::open(boxes(NESTED, &(0..count).map(each).collect::<String>()))
}

fn draw(workspace: &Workspace, title: &str) -> Diagram {
    let drawing = workspace.draw(Some(title));
    drawing
        .unwrap_or_else(|error| panic!("{title}: {error}"))
        .diagram(None)
}

fn refusal(workspace: &Workspace, title: &str) -> String {
    workspace.draw(Some(title)).err().unwrap().to_string()
}

fn descriptions(diagram: &Diagram) -> Vec<&str> {
    diagram
        .items
        .iter()
        .map(|item| item.figure.description.as_str())
        .collect()
}

#[track_caller]
fn item<'a>(diagram: &'a Diagram, description: &str) -> &'a DiagramItem {
    let found = diagram
        .items
        .iter()
        .find(|item| item.figure.description == description);
    found.unwrap_or_else(|| panic!("no `{description}` in {:#?}", descriptions(diagram)))
}

fn holds(outer: Rect, inner: Rect) -> bool {
    (outer.x <= inner.x && inner.x + inner.width <= outer.x + outer.width)
        && (outer.y <= inner.y && inner.y + inner.height <= outer.y + outer.height)
}

fn overlap(one: Rect, other: Rect) -> bool {
    (one.x < other.x + other.width && other.x < one.x + one.width)
        && (one.y < other.y + other.height && other.y < one.y + one.height)
}

/// No two boxes or labels overlap, unless one is a group around the other, and all are in sight.
fn assert_tidy(diagram: &Diagram, name: &str) {
    let figures = diagram.items.iter().map(|item| &item.figure);
    let figures: Vec<_> = figures.filter(|own| own.bounds.width > 0.0).collect();
    for (index, figure) in figures.iter().enumerate() {
        let Rect {
            x,
            y,
            width,
            height,
            ..
        } = figure.bounds;
        let is_seen = x.min(y) >= 0.0 && x + width <= diagram.width && y + height <= diagram.height;
        assert!(is_seen, "{name}: `{}` is out of sight", figure.description);
        for back in figures[..index]
            .iter()
            .filter(|own| overlap(own.bounds, figure.bounds))
        {
            let is_inside = back.class.contains("f-group") && holds(back.bounds, figure.bounds);
            assert!(
                is_inside,
                "{name}: `{}` lies on `{}`",
                figure.description, back.description
            );
        }
    }
}

#[test]
fn every_diagram_of_every_example_is_tidy_and_always_the_same() {
    let mut languages = Vec::new();
    for example in crate::fixture::examples() {
        let workspace = fixture::open(fixture::example(&example.id));
        let mut titles = workspace.diagrams();
        assert!(titles.len() > 2, "{} has no view", example.id);
        if languages.contains(&example.language) {
            titles.truncate(titles.len() - 2);
        }
        languages.push(example.language);
        for title in titles {
            let (diagram, name) = (draw(&workspace, &title), format!("{} {title}", example.id));
            assert!(diagram.items.len() > 2, "{name}");
            assert_tidy(&diagram, &name);
            assert!(
                diagram == draw(&workspace, &title),
                "{name} is laid out in two ways"
            );
        }
    }
}

#[test]
fn a_state_diagram_shows_ranks_and_coverage_in_words_too() {
    let workspace = fixture::open(fixture::example("fsm/turnstile"));
    assert_eq!(workspace.diagrams(), ["States", "Objects", "Classes"]);
    let (results, mut drawing) = (workspace.test().unwrap(), workspace.draw(None).unwrap());
    let ranking = results.ranking(None).unwrap();
    drawing.mark_suspects(&ranking);
    let diagram = drawing.diagram(None);
    let fault = item(&diagram, "p / turn; from Free to Free, rank 1");
    assert_eq!(
        fault.element.as_ref(),
        Some(&ranking.ranking[0].element.element)
    );
    assert_eq!(fault.location, ranking.ranking[0].element.location);
    drawing.mark_coverage(&results.coverage().total);
    item(&drawing.diagram(None), "Locked, covered");
}

#[test]
fn a_flow_chart_follows_branches_loops_and_jumps() {
    let workspace = fixture::open(fixture::files(
        "--- A.java
class A {
  static int f(int n) {
    while (n > 0) {
      if (n == 5) { break; }
      if (n == 7) { continue; } else { n--; }
    }
    do { n++; } while (n < 0);
    return n;
  }
}
--- a.tdl
test 'five' { call A.f(5) }",
    ));
    let mut drawing = workspace.draw(None).unwrap();
    let diagram = drawing.diagram(None);
    let mut arrows = descriptions(&diagram);
    arrows.retain(|own| own.contains("from "));
    arrows.sort_unstable();
    let expected = [
        "from A.f(n) to while n > 0",
        "from break to n++",
        "from continue to while n > 0",
        "from n++ to while n < 0",
        "from n-- to while n > 0",
        "no from n == 5 to n == 7",
        "no from n == 7 to n--",
        "no from while n < 0 to return n",
        "no from while n > 0 to n++",
        "yes from n == 5 to break",
        "yes from n == 7 to continue",
        "yes from while n < 0 to n++",
        "yes from while n > 0 to n == 5",
    ];
    assert_eq!(arrows, expected);
    drawing.mark_coverage(&workspace.test().unwrap().coverage().total);
    let diagram = drawing.diagram(None);
    item(&diagram, "yes from n == 5 to break, covered");
    item(&diagram, "no from n == 5 to n == 7, not covered");
}

/// The first diagram at each entry of the first test's trace.
fn frames(workspace: &Workspace) -> Vec<Diagram> {
    let (drawing, mut debugger) = (workspace.draw(None).unwrap(), workspace.debug(0).unwrap());
    while !debugger.advance(u64::MAX) {}
    let positions = 0..debugger.entries(0..1_000).len() as u64;
    positions
        .map(|position| drawing.diagram(Some(&debugger.snapshot(position))))
        .collect()
}

#[test]
fn a_run_lights_statements_and_changes_values_but_moves_nothing() {
    let frames = frames(&fixture::open(fixture::files(
        "--- A.java
class A { static int f() { int n = 9; n = n * 1000; return n; } }
--- a.tdl
test 't' { call A.f() }",
    )));
    let active = frames.iter().flat_map(descriptions);
    let mut active: Vec<&str> = active.filter(|own| own.ends_with(", active")).collect();
    active.dedup();
    assert!(
        active.ends_with(&["n = n * 1000, active", "return n, active"]),
        "{active:?}"
    );
    let shows = |wanted| {
        frames
            .iter()
            .flat_map(descriptions)
            .any(|own| own == wanted)
    };
    assert!(shows("int n = 9, 9") && shows("int n = 9, 9000"));
    let places = |frame: &Diagram| -> Vec<Rect> {
        frame.items.iter().map(|own| own.figure.bounds).collect()
    };
    assert!(
        frames
            .iter()
            .all(|frame| places(frame) == places(&frames[0]))
    );
}

#[test]
fn a_test_of_a_model_that_links_to_the_drawn_one_animates_it() {
    let files = fixture::with(
        boxes(
            "diagram 'Boxes' { node Box { value: count } }",
            r#"<boxes name="a"/>"#,
        ),
        r#"--- boxes.ale
behavior boxes;
open class Box { @main @step def void run() { for (box in self.links) { box.count += 7; } } }
--- user.xmi
<boxes:Box xmlns:boxes="urn:boxes" name="user"><links href="model.xmi#//@boxes.0"/></boxes:Box>
--- suite.tdl
test "it counts" on "user.xmi" { run }
test "it rests" on "model.xmi" { run }"#,
    );
    let workspace = fixture::open_with(files, |setup| {
        setup.subject = Some("model.xmi".into());
        setup.model = Some("model.xmi".into());
    });
    assert_eq!(
        descriptions(frames(&workspace).last().unwrap()),
        ["top, 0", "a, 7"]
    );
}

#[test]
fn a_model_in_xmi_is_labelled_in_the_notation() {
    let mut files = fixture::example("arduino/alarm");
    let text = fixture::open(files.clone());
    files.insert("alarm.xmi", text.convert(Form::Xmi, "alarm.xmi").unwrap());
    let xmi = fixture::open_with(files, |setup| setup.model = Some("alarm.xmi".into()));
    let diagram = draw(&xmi, "Sketch");
    assert_eq!(descriptions(&diagram), descriptions(&draw(&text, "Sketch")));
    assert_eq!(
        item(&diagram, "delay 1000").location.as_ref().unwrap().file,
        "alarm.xmi"
    );
}

#[test]
fn the_controls_of_a_board_give_statements_that_a_test_takes() {
    let mut files = fixture::example("arduino/night-light");
    let board = draw(&fixture::open(files.clone()), "Board");
    let statements = |description| {
        let control = item(&board, description).figure.control.as_ref();
        control.unwrap().statements(411).join("\n")
    };
    let (turn, press) = (statements("daylight, 0"), statements("alwaysOn, off"));
    let suite =
        format!("test 't' {{ {turn} check lampPin.level = 50 {press} check lampPin.level = 255 }}");
    files.insert("night-light.tdl", suite);
    assert_eq!(
        fixture::problems(&fixture::tests(&fixture::open(files))[0]),
        ""
    );
}

#[test]
fn edges_cross_outlines_in_every_direction() {
    let contents = r#"
        <boxes name="a" links="//@boxes.0 //@boxes.0/@boxes.0 //@boxes.1/@boxes.0/@boxes.0">
          <boxes name="a1" links="//@boxes.0 //@boxes.0/@boxes.1 //@boxes.0/@boxes.0 /"/>
          <boxes name="a2" links="//@boxes.1"/>
        </boxes>
        <boxes name="b">
          <boxes name="b1"><boxes name="b11" links="//@boxes.0/@boxes.0"/></boxes>
        </boxes>"#;
    for direction in ["down", "right"] {
        let view = NESTED.replacen('{', &format!("{{ direction: {direction}"), 1);
        let diagram = draw(&fixture::open(boxes(&view, contents)), "Boxes");
        assert_tidy(&diagram, direction);
        let bounds = |name| item(&diagram, name).figure.bounds;
        assert!(holds(bounds("b1"), bounds("b11")) && !overlap(bounds("a"), bounds("b")));
        let edges = diagram
            .items
            .iter()
            .filter(|own| own.figure.class.contains("f-edge"));
        let edges: Vec<_> = edges.map(|own| &own.figure).collect();
        assert_eq!(edges.len(), 9);
        for edge in edges {
            let words: Vec<&str> = edge.description.split(' ').collect();
            for (class, end) in [("f-route", words[1]), ("f-head", words[3])] {
                let path = &edge
                    .strokes
                    .iter()
                    .find(|own| own.class == class)
                    .unwrap()
                    .path;
                let mut numbers = path[1..].split([' ', 'C', 'L']).flat_map(str::parse::<f64>);
                let (x, y, at) = (
                    numbers.next().unwrap(),
                    numbers.next().unwrap(),
                    bounds(end),
                );
                let outside = [
                    at.x - x,
                    x - at.x - at.width,
                    at.y - y,
                    y - at.y - at.height,
                ];
                let distance = outside.into_iter().fold(f64::MIN, f64::max);
                assert!(
                    distance.abs() < 0.5,
                    "{}: {distance} from {end}",
                    edge.description
                );
            }
        }
    }
}

#[test]
fn nodes_that_are_inside_each_other_are_still_drawn() {
    let view = "diagram 'Boxes' { node Box { inside: links } }";
    let contents = r#"<boxes name="a" links="//@boxes.1"/><boxes name="b" links="//@boxes.0"/>"#;
    let diagram = draw(&fixture::open(boxes(view, contents)), "Boxes");
    assert!(holds(
        item(&diagram, "b").figure.bounds,
        item(&diagram, "a").figure.bounds
    ));
}

#[test]
fn errors_in_a_view_are_at_their_lines_and_stop_no_test() {
    let view = "diagram 'Boxes' {
      direction: up // error: choose from `down`, `right`
      node Bx { shape: box } // error: did you mean `Box`?
      node Box when nmae = 'a' { // error: did you mean `name`?
        shape: roundd // error: did you mean `rounded`?
        lable: name // error: did you mean `label`?
        label:
        detail: name, [' ', cuont] // error: expected an expression
        width: 5000 // error: between 0 and 200
        part: lamp // error: there is no part `lamp`
        part: led(innerHTML = name) // error: there is no `led` property `innerHTML`
      }
      edge Box { label: name } // error: this edge leads nowhere
    }
    diagram 'objects' {} // error: there is already a diagram";
    let workspace = fixture::open(boxes(view, ""));
    fixture::assert_none(&fixture::unmet_marks(
        "boxes.view",
        view,
        &workspace.diagnostics(),
    ));
    assert_eq!(workspace.test().unwrap().tests().passed, 1);
    assert_contains(
        &refusal(&workspace, "Boxes"),
        "boxes.view:2:18: there is no direction `up`",
    );
    item(&draw(&workspace, "Objects"), "Box top, count = 0");
    item(&draw(&workspace, "Classes"), "boxes[*] from Box to Box");
}

#[test]
fn a_missing_view_file_stops_no_test() {
    let files = fixture::with(
        boxes("", ""),
        "--- boxes.dsl\necore=boxes.emf\nale=boxes.ale\nview=x.view",
    );
    let workspace = fixture::open(files);
    assert_contains(&workspace.diagnostics()[0].to_string(), "boxes.dsl:3:6");
    assert_eq!(workspace.test().unwrap().tests().passed, 1);
    assert_eq!(workspace.diagrams(), ["Objects", "Classes"]);
    assert_contains(&workspace.draw(None).err().unwrap().to_string(), "x.view");
    assert_contains(
        &draw(&workspace, "Objects").problem.unwrap().message,
        "x.view",
    );
}

#[test]
fn a_query_that_gives_the_wrong_thing_or_never_ends_is_named() {
    for (property, message) in [
        (
            "active: name",
            "2:9: expected true or false, but for Box top this gives `\"top\"`",
        ),
        ("inside: 3", "2:9: expected elements"),
        (
            "part: led(color = 'url(//elsewhere)')",
            "or a word such as `red`",
        ),
        (
            "label: Sequence{1..900}->select(a | Sequence{1..900}->exists(b | b < 0))",
            "fuel",
        ),
    ] {
        let view = format!("diagram 'Boxes' {{ node Box {{\n{property} }} }}");
        assert_contains(&refusal(&fixture::open(boxes(&view, "")), "Boxes"), message);
    }
}

#[test]
fn a_huge_model_gets_a_message_and_the_top_of_its_tree() {
    let many = linked(2_000, |_| Vec::new());
    assert_contains(&refusal(&many, "Boxes"), "it has more than 300 nodes");
    let remark = draw(&many, "Objects").remark;
    assert_eq!(
        remark.unwrap(),
        "Only the top 150 of 2001 elements are drawn."
    );
    let tangled = linked(200, |index| vec![index + 1, index * 7]);
    assert_contains(&refusal(&tangled, "Boxes"), "too many of its edges");
}

#[test]
fn a_name_stays_text_in_the_svg() {
    let name = "&lt;img src=x onerror=f()&gt;&amp;]]&gt;";
    let workspace = fixture::open(boxes(NESTED, &format!(r#"<boxes name="{name}"/>"#)));
    let svg = draw(&workspace, "Boxes").svg();
    assert_contains(&svg, &format!("<title>{name}</title>"));
    assert_contains(&svg, ">&lt;img src=x");
    assert!(!svg.contains("<img") && !svg.contains("var(--"), "{svg}");
}
