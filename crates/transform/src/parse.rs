//! From the text of a module or a library to its syntax tree.

mod rule;

use script::ast::{Expression, Variable};
use script::{Dialect, atl};
use syntax::{Diagnostic, FileId, Parsed, Parser, Span};

use crate::ast::{Helper, ModelName, Module};

/// The words that start a helper or a rule.
const STARTS: &[&str] = &[
    "helper",
    "rule",
    "abstract",
    "lazy",
    "unique",
    "entrypoint",
    "endpoint",
    "nodefault",
    "refining",
];

pub fn parse(file: FileId, text: &str) -> Result<Module, Vec<Diagnostic>> {
    let mut parser = Parser::new(file, text, &Dialect::Atl.lexicon());
    let module = module(&mut parser);
    parser.finish(module)
}

fn module(parser: &mut Parser<'_>) -> Parsed<Module> {
    if parser.at("query") {
        return Err(unsupported(parser.span(), "a `query`").hint("write a `module`"));
    }
    let is_library = parser.eat("library");
    if !is_library {
        parser.expect("module")?;
    }
    let mut module = Module {
        name: atl::name(parser, "a name")?,
        targets: Vec::new(),
        sources: Vec::new(),
        libraries: Vec::new(),
        helpers: Vec::new(),
        rules: Vec::new(),
    };
    parser.expect(";")?;
    if !is_library {
        parser.expect("create")?;
        module.targets = separated(parser, model_name)?;
        refuse_refining(parser)?;
        parser.expect("from")?;
        module.sources = separated(parser, model_name)?;
        parser.expect(";")?;
    }
    while parser.eat("uses") {
        let library = atl::name(parser, "the name of a library")?;
        module.libraries.push(library);
        parser.expect(";")?;
    }
    let resumes = |parser: &Parser<'_>| STARTS.contains(&parser.peek());
    while !parser.at_end() {
        if parser.at("helper") || is_library {
            module.helpers.extend(parser.recover(resumes, helper));
        } else {
            module.rules.extend(parser.recover(resumes, rule::rule));
        }
    }
    Ok(module)
}

fn model_name(parser: &mut Parser<'_>) -> Parsed<ModelName> {
    let name = atl::name(parser, "the name of a model")?;
    parser.expect(":")?;
    let metamodel = atl::name(parser, "the name of a metamodel")?;
    Ok(ModelName { name, metamodel })
}

fn helper(parser: &mut Parser<'_>) -> Parsed<Helper> {
    let start = parser.expect("helper")?;
    let context = optional(parser, "context", atl::type_name)?;
    parser.expect_all(&["def", ":"])?;
    let name = atl::name(parser, "the name of a helper")?;
    let parameters = optional(parser, "(", |parser| parser.list(")", typed_variable))?;
    parser.expect(":")?;
    let result = atl::type_name(parser)?;
    parser.expect("=")?;
    let body = expression(parser)?;
    parser.expect(";")?;
    Ok(Helper {
        span: parser.span_from(start),
        context,
        name,
        parameters,
        result,
        body,
    })
}

fn typed_variable(parser: &mut Parser<'_>) -> Parsed<Variable> {
    let variable = atl::variable(parser)?;
    match variable.ty {
        Some(_) => Ok(variable),
        None => Err(parser.expected("`:` and a type")),
    }
}

fn expression(parser: &mut Parser<'_>) -> Parsed<Expression> {
    script::parse_expression(parser, Dialect::Atl)
}

/// What follows a word, if that word stands next.
fn optional<'a, T>(
    parser: &mut Parser<'a>,
    word: &str,
    rest: impl FnOnce(&mut Parser<'a>) -> Parsed<T>,
) -> Parsed<Option<T>> {
    parser.eat(word).then(|| rest(parser)).transpose()
}

/// One or more items, with commas between them.
fn separated<'a, T>(
    parser: &mut Parser<'a>,
    item: impl Fn(&mut Parser<'a>) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let mut items = vec![item(parser)?];
    while parser.eat(",") {
        items.push(item(parser)?);
    }
    Ok(items)
}

fn refuse_refining(parser: &Parser<'_>) -> Parsed<()> {
    if parser.at("refining") || parser.at("drop") && parser.peek_ahead(1) != ":" {
        let hint = "write `from`, and rules that copy what stays the same";
        return Err(unsupported(parser.span(), "refining mode").hint(hint));
    }
    Ok(())
}

pub(crate) fn unsupported(span: Span, what: &str) -> Diagnostic {
    Diagnostic::error(span, format!("{what} is not supported"))
}
