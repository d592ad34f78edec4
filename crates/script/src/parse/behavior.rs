//! ALE files: classes, features, operations and statements.

use model::Annotation;
use syntax::{Diagnostic, Name, Parsed, Parser, TokenKind};

use super::expression::{node, type_name};
use super::{Dialect, parse_expression};
use crate::Update;
use crate::ast::{AddedFeature, Behavior, ClassBody, Expression, Form, Operation, Statement, Tag};

pub(super) fn behavior(parser: &mut Parser<'_>) -> Parsed<Behavior> {
    parser
        .expect("behavior")
        .map_err(|e| e.hint("an ALE file starts with `behavior NAME;`"))?;
    let name = parser.qualified_name(".", "the behavior's name")?;
    parser.expect(";")?;
    let mut behavior = Behavior {
        name,
        imports: Vec::new(),
        services: Vec::new(),
        classes: Vec::new(),
    };
    while !parser.at_end() {
        let resumes = |parser: &Parser<'_>| parser.at("open") || parser.at("class");
        parser.recover(resumes, |parser| top_level(parser, &mut behavior));
    }
    Ok(behavior)
}

fn top_level(parser: &mut Parser<'_>, behavior: &mut Behavior) -> Parsed<()> {
    if parser.eat("import") {
        let name = parser.qualified_name(".", "a behavior's name")?;
        parser.expect("as")?;
        behavior.imports.push((name, parser.name("an alias")?));
    } else if parser.eat("use") {
        behavior
            .services
            .push(parser.qualified_name(".", "a Java class")?);
    } else {
        behavior.classes.push(class(parser)?);
        return Ok(());
    }
    parser.expect(";").map(drop)
}

fn class(parser: &mut Parser<'_>) -> Parsed<ClassBody> {
    let open = parser.eat("open");
    if !parser.eat("class") {
        return Err(parser.expected("`open class` or `class`"));
    }
    let separator = if parser.peek_ahead(1) == "::" {
        "::"
    } else {
        "."
    };
    let name = parser.qualified_name(separator, "a class name")?;
    let extends = if parser.eat("extends") {
        parser.list("{", |parser| parser.qualified_name(".", "a class name"))?
    } else {
        parser.expect("{")?;
        Vec::new()
    };
    let mut class = ClassBody {
        name,
        open,
        extends,
        features: Vec::new(),
        operations: Vec::new(),
    };
    while !parser.at("}") && !parser.at_end() {
        if at_operation(parser) {
            class
                .operations
                .extend(parser.recover(at_operation, operation));
        } else {
            class.features.extend(parser.recover(at_operation, feature));
        }
    }
    parser.expect("}")?;
    Ok(class)
}

fn at_operation(parser: &Parser<'_>) -> bool {
    matches!(parser.peek(), "@" | "def" | "override") && !at_internal(parser)
}

/// The one annotation that goes on a feature.
fn at_internal(parser: &Parser<'_>) -> bool {
    parser.at("@") && parser.peek_ahead(1) == Annotation::INTERNAL
}

fn feature(parser: &mut Parser<'_>) -> Parsed<AddedFeature> {
    let internal = parser.eat("@") && parser.eat(Annotation::INTERNAL);
    let (contains, unique) = (parser.eat("contains"), parser.eat("unique"));
    let mut many = false;
    if parser.kind() == TokenKind::Integer {
        parser.integer()?;
        parser.expect("..")?;
        many = parser.eat("*") || parser.integer()? != 1;
    }
    let opposite = parser
        .eat("opposite")
        .then(|| parser.name("a feature's name"))
        .transpose()?;
    let ty = type_name(parser)?;
    let name = parser.name("the feature's name")?;
    if parser.at("(") {
        return Err(parser
            .expected("`;`")
            .hint("an operation starts with `def`"));
    }
    let initial = initial_value(parser)?;
    parser.expect(";")?;
    Ok(AddedFeature {
        name,
        ty,
        internal,
        contains,
        unique,
        many,
        opposite,
        initial,
    })
}

fn initial_value(parser: &mut Parser<'_>) -> Parsed<Option<Expression>> {
    if parser.at("=") {
        return Err(parser
            .expected("`:=`")
            .hint("`=` compares, and `:=` assigns"));
    }
    parser.eat(":=").then(|| expression(parser)).transpose()
}

fn operation(parser: &mut Parser<'_>) -> Parsed<Operation> {
    let mut tags = Vec::new();
    while parser.eat("@") {
        let name = parser.name("an annotation")?;
        let argument = |parser: &mut Parser<'_>| parser.name("a name");
        let arguments = if parser.eat("(") {
            parser.list(")", argument)?
        } else {
            Vec::new()
        };
        tags.push(Tag { name, arguments });
    }
    if !parser.eat("def") && !parser.eat("override") {
        return Err(parser.expected("`def` or `override`"));
    }
    let result = type_name(parser)?;
    let name = parser.name("the operation's name, after its result type")?;
    parser.expect("(")?;
    let parameters = parser.list(")", |parser| {
        let ty = type_name(parser)?;
        Ok((parser.name("the parameter's name, after its type")?, ty))
    })?;
    Ok(Operation {
        tags,
        result,
        name,
        parameters,
        body: block(parser)?,
    })
}

fn block(parser: &mut Parser<'_>) -> Parsed<Vec<Statement>> {
    parser.expect("{")?;
    let mut statements = Vec::new();
    while !parser.at("}") && !parser.at_end() {
        statements.extend(parser.recover(|_| true, |parser| parser.nested(statement)));
    }
    parser.expect("}")?;
    Ok(statements)
}

fn statement(parser: &mut Parser<'_>) -> Parsed<Statement> {
    let start = parser.span();
    let statement = if parser.eat("if") {
        return branches(parser);
    } else if parser.eat("while") {
        return Ok(Statement::While(condition(parser)?, block(parser)?));
    } else if parser.eat("for") {
        let (name, items) = iteration(parser)?;
        return Ok(Statement::For(name, items, block(parser)?));
    } else if parser.eat("return") {
        Statement::Return(
            start,
            (!parser.at(";")).then(|| expression(parser)).transpose()?,
        )
    } else if parser.eat("break") {
        Statement::Break(start)
    } else if parser.eat("waitUntil") {
        Statement::WaitUntil(condition(parser)?)
    } else if parser.probe(at_declaration) {
        let ty = type_name(parser)?;
        Statement::Declare(parser.name("a name")?, ty, initial_value(parser)?)
    } else {
        assignment(parser)?
    };
    parser.expect(";")?;
    Ok(statement)
}

fn at_declaration(parser: &mut Parser<'_>) -> bool {
    !parser.at("not")
        && type_name(parser).is_ok()
        && parser.kind() == TokenKind::Name
        && matches!(parser.peek_ahead(1), ":=" | "=" | ";")
}

fn assignment(parser: &mut Parser<'_>) -> Parsed<Statement> {
    let target = expression(parser)?;
    let update = match parser.peek() {
        ":=" => Update::Set,
        "+=" => Update::Add,
        "-=" => Update::Remove,
        _ => return Ok(Statement::Evaluate(target)),
    };
    if !matches!(target.form, Form::Name(_) | Form::Feature(..)) {
        return Err(Diagnostic::error(
            target.span,
            "only a variable or a feature can be assigned",
        ));
    }
    parser.bump();
    Ok(Statement::Assign(target, update, expression(parser)?))
}

fn branches(parser: &mut Parser<'_>) -> Parsed<Statement> {
    let mut branches = Vec::new();
    loop {
        branches.push((condition(parser)?, block(parser)?));
        if !parser.eat("else") {
            return Ok(Statement::If(branches, Vec::new()));
        } else if !parser.eat("if") {
            return Ok(Statement::If(branches, block(parser)?));
        }
    }
}

/// `[a..b]` counts in either direction, so it becomes a call of the library's `through`.
fn iteration(parser: &mut Parser<'_>) -> Parsed<(Name, Expression)> {
    parser.expect("(")?;
    let name = parser.name("the name of a variable")?;
    parser.expect("in")?;
    let start = parser.span();
    let items = if parser.eat("[") {
        let first = expression(parser)?;
        let through = Name {
            text: "through".into(),
            span: parser.expect("..")?,
        };
        let call = crate::ast::Call {
            receiver: Some(first),
            arrow: false,
            name: through,
            iterators: Vec::new(),
            accumulator: None,
            arguments: vec![expression(parser)?],
        };
        parser.expect("]")?;
        node(parser, start, Form::Call(Box::new(call)))?
    } else {
        expression(parser)?
    };
    parser.expect(")")?;
    Ok((name, items))
}

fn condition(parser: &mut Parser<'_>) -> Parsed<Expression> {
    parser.expect("(")?;
    let condition = expression(parser)?;
    parser.expect(")")?;
    Ok(condition)
}

fn expression(parser: &mut Parser<'_>) -> Parsed<Expression> {
    parse_expression(parser, Dialect::Aql)
}
