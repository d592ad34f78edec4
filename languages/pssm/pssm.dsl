# UML state machines, after the Precise Semantics of UML State Machines (PSSM).
name = pssm
title = UML state machine
aliases = PSSMDSL, org.imt.pssm.reactive.ReactivePSSM, org.imt.pssm.InterpretedStatemachines
extension = pssm

ecore = pssm.emf
ale = machine.ale, states.ale, transitions.ale, pseudostates.ale, values.ale, verbs.ale, checks.ale
grammar = pssm.grammar
behavioralInterface = pssm.bi
coverageRules = pssm.cov
view = pssm.view
mutationOperators = pssm.mutator
