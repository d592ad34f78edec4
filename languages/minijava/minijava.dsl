# A subset of Java: classes and interfaces, `int`, `boolean`, `String` and arrays.
name = minijava
title = MiniJava
aliases = MinijavaDSL, xminiJava, org.imt.xminijava.Xminijava
extension = java

ecore = minijava.emf
ale = program.ale, statements.ale, expressions.ale, objects.ale, memory.ale, \
  types.ale, scopes.ale, declaration-checks.ale, code-checks.ale
grammar = minijava.grammar
coverageRules = minijava.cov
view = minijava.view
mutationOperators = minijava.mutator
