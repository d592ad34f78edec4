# A toy simulator of data centres, to try metamorphic testing on. Its constants are invented.
name = datacentre
title = Data centre
extension = dc

ecore = datac.emf, workload.emf
ale = demand.ale, simulator.ale, checks.ale
grammar = datacentre.grammar
coverageRules = datacentre.cov
view = datacentre.view
mutationOperators = datacentre.mutator
