# A small language to make your own: rooms, doors and keys. This file names its other files.
# Read them in this order. After a change to any of them, the tests show what it does.
name = adventure
title = Adventure
# How the names of its models end.
extension = adventure

# What a model is made of.
ecore = adventure.emf
# What it does.
ale = adventure.ale

# The rest is optional: how a model is written, how it is drawn, and what counts as a branch.
grammar = adventure.grammar
view = adventure.view
coverageRules = adventure.cov
