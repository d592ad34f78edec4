# Boards with buttons, sensors and lamps, and the sketches that react to them.
name = arduino
title = Arduino
aliases = ArduinoDSL, org.imt.arduino.reactiveArduino
extension = arduino

ecore = arduino.emf
ale = hardware.ale, instructions.ale, expressions.ale, scopes.ale, checks.ale
grammar = arduino.grammar
behavioralInterface = arduino.bi
coverageRules = arduino.cov
view = arduino.view
mutationOperators = arduino.mutator
