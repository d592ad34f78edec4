# Microflows: application logic as a flow chart in BPMN's notation, with one token.
name = bpmn
title = BPMN microflow
aliases = org.imt.bpmn.BPMN
extension = flow

ecore = bpmn.emf
ale = flow.ale, data.ale, expressions.ale, scopes.ale, checks.ale, types.ale
grammar = bpmn.grammar
coverageRules = bpmn.cov
view = bpmn.view
mutationOperators = bpmn.mutator
