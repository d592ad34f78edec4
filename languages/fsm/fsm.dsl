# A Mealy machine: it reads one string, and writes another as it goes.
name = fsm
title = State machine
aliases = k3fsm, org.eclipse.gemoc.example.k3fsm.K3fsm
extension = fsm

ecore = fsm.emf
ale = fsm.ale
grammar = fsm.grammar
coverageRules = fsm.cov
view = fsm.view
mutationOperators = fsm.mutator
