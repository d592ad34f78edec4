//! Draws a model.

mod marks;

use std::sync::{Arc, OnceLock};

use language::{Engine, Language};
use model::{ClassId, ElementId, Model};
use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Sources, Span};
use view::{Mark, Moment, Source, Subject, View};

use crate::report::{Diagram, DiagramItem};
use crate::workspace::{Contents, LoadedModel};
use crate::{Error, Snapshot, Workspace, places};

/// A diagram that has been laid out. Colouring it or showing a moment of a run moves nothing.
pub struct Drawing {
    workspace: Workspace,
    title: String,
    drawing: view::Drawing,
    /// The file that was opened to get the drawn model.
    file: Option<FileId>,
    /// The place and class of each drawn element, which are the same in any model with its file.
    places: FxHashMap<ElementId, (Span, ClassId)>,
    /// For each figure: what it stands for, the branch that it is, and its mark.
    items: Vec<DiagramItem>,
    branches: Vec<Option<(String, Option<String>)>>,
    marks: Vec<Option<Mark>>,
}

/// A language's `.view` files. Nothing that is wrong with them stops any other job.
#[derive(Default)]
pub(crate) struct Views {
    files: Vec<FileId>,
    unread: Vec<Diagnostic>,
    view: OnceLock<View>,
}

impl Workspace {
    /// The titles of the diagrams: those of the language's `.view` files, `Objects` and `Classes`.
    pub fn diagrams(&self) -> Vec<String> {
        let titles = self.0.view().into_iter().flat_map(View::titles);
        titles.map(String::from).collect()
    }

    /// Lays out the diagram with a title, or else the first.
    pub fn draw(&self, title: Option<&str>) -> Result<Drawing, Error> {
        let (contents, titles) = (&*self.0, self.diagrams());
        let language = contents
            .language
            .as_ref()
            .map_or_else(|| contents.language(), Ok)?;
        // The first diagram may be the one that could not be read.
        if title.is_none() && !contents.view_errors().is_empty() {
            return Err(contents.error(contents.view_errors()));
        }
        let is_meant = |own: &&String| title.is_none_or(|title| own.eq_ignore_ascii_case(title));
        let (Some(view), Some(title)) = (contents.view(), titles.iter().find(is_meant)) else {
            let message = format!("there is no diagram `{}`", title.unwrap_or_default());
            let known = format!("the diagrams are `{}`", titles.join("`, `"));
            return Err(contents.error(Diagnostic::error(None, message).hint(known)));
        };
        if title == View::CLASSES {
            let drawing =
                View::draw_classes(&language.metamodel).map_err(|own| contents.error(own))?;
            let empty = Model::new(Arc::clone(&language.metamodel));
            return Ok(Drawing::new(self, title, drawing, &empty));
        }
        let engine = contents.drawn_model()?.engine();
        let (sources, model) = (&contents.sources, engine.model());
        let document = contents.subject.and_then(|file| model.document(file));
        let document = document.or(model.documents.first());
        let document = document.ok_or_else(|| contents.error(contents.no_model.clone()))?;
        let drawing = view.draw(
            title,
            Source {
                language,
                sources,
                model,
                document,
            },
        );
        Ok(Drawing::new(
            self,
            title,
            drawing.map_err(|own| contents.error(own))?,
            model,
        ))
    }
}

impl Drawing {
    fn new(workspace: &Workspace, title: &str, drawing: view::Drawing, model: &Model) -> Drawing {
        let (subjects, metamodel) = (drawing.subjects(), model.store.metamodel());
        let item = |element, class: ClassId, span: Option<Span>| DiagramItem {
            element,
            class: Some(metamodel[class].name.clone()),
            location: span.map(|span| places::location(&workspace.0.sources, span)),
            ..DiagramItem::default()
        };
        let items = subjects.iter().map(|subject| match *subject {
            Some(Subject::Element(own)) => {
                item(model.fragment(own), model.store.class(own), model.span(own))
            }
            Some(Subject::Class(class)) => item(None, class, metamodel[class].span),
            Some(Subject::Branch(..)) | None => DiagramItem::default(),
        });
        let branches = subjects.iter().map(|subject| match *subject {
            Some(Subject::Branch(point, target)) => Some((
                model.fragment(point)?,
                target.and_then(|own| model.fragment(own)),
            )),
            _ => None,
        });
        let places = subjects.iter().filter_map(|subject| match *subject {
            Some(Subject::Element(own)) => Some((own, place(model, own)?)),
            _ => None,
        });
        Drawing {
            workspace: workspace.clone(),
            title: title.into(),
            file: model.documents.first().map(|own| own.file),
            places: places.collect(),
            items: items.collect(),
            branches: branches.collect(),
            marks: Vec::new(),
            drawing,
        }
    }

    /// The diagram of the model at rest, or at a moment of a run in the same workspace.
    pub fn diagram(&self, moment: Option<&Snapshot>) -> Diagram {
        let moment = moment.filter(|own| Arc::ptr_eq(&own.workspace.0, &self.workspace.0));
        let (figures, problem) = match moment {
            None => self.drawing.figures(None, &self.marks),
            Some(snapshot) => {
                let (model, stack) = (snapshot.engine.model(), &snapshot.stack);
                let twin = &self.twins(model);
                self.drawing
                    .figures(Some(&Moment { model, stack, twin }), &self.marks)
            }
        };
        let problem = problem.or(self.workspace.0.view_errors().first().cloned());
        let items = self.items.iter().zip(figures);
        let (width, height) = self.drawing.size();
        Diagram {
            title: self.title.clone(),
            width,
            height,
            items: items
                .map(|(item, figure)| DiagramItem {
                    figure,
                    ..item.clone()
                })
                .collect(),
            remark: self.drawing.remark().map(String::from),
            problem: problem.map(|own| places::diagnostic(&self.workspace.0.sources, &own)),
        }
    }

    /// Finds drawn elements in the model of a test, which may be another that links to their file.
    fn twins(&self, model: &Model) -> impl Fn(ElementId) -> Option<ElementId> {
        let is_same = model.documents.first().map(|own| own.file) == self.file;
        let documents = model.documents.iter().filter(|_| !is_same);
        let elements = documents.flat_map(|own| model.elements(own));
        let twins: FxHashMap<_, _> = elements
            .filter_map(|own| Some((place(model, own)?, own)))
            .collect();
        move |element| match is_same {
            true => Some(element),
            false => twins.get(self.places.get(&element)?).copied(),
        }
    }
}

fn place(model: &Model, element: ElementId) -> Option<(Span, ClassId)> {
    Some((model.span(element)?, model.store.class(element)))
}

impl Views {
    /// `file` is the language's `.dsl` file.
    pub(crate) fn read(sources: &mut Sources, file: FileId, language: &Language) -> Views {
        let mut views = Views::default();
        for written in &language.descriptor.views {
            match sources.load(&model::resolve_path(sources, file, &written.text)) {
                Ok(file) => views.files.push(file),
                Err(error) => views.unread.push(error.or_at(written.span)),
            }
        }
        views
    }
}

impl Contents {
    pub(crate) fn view_errors(&self) -> &[Diagnostic] {
        self.view().map_or(&[], |view| &view.errors)
    }

    fn view(&self) -> Option<&View> {
        let (language, views) = (self.language.as_ref()?, &self.views);
        Some(views.view.get_or_init(|| {
            let mut view = View::load(&self.sources, &views.files, language);
            view.errors.extend(views.unread.iter().cloned());
            view
        }))
    }

    /// The open model, unless coverage is counted in a file that only another one has.
    fn drawn_model(&self) -> Result<&LoadedModel, Error> {
        self.language()?;
        let has_subject = |own: &&LoadedModel| {
            self.subject
                .is_some_and(|file| own.engine().model().document(file).is_some())
        };
        let mut candidates = self.model().into_iter().chain(&self.models);
        candidates
            .find(has_subject)
            .map_or_else(|| self.model(), Ok)
    }
}
