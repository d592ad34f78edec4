# Another toy. It shares the metamodels, the notation and the demands with the built-in simulator.
name = rival
title = Rival simulator
extension = dc

ecore = datac.emf, workload.emf
ale = demand.ale, rival.ale
grammar = datacentre.grammar
