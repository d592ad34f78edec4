// What a test can send to a state machine, and what it can expect back.
// machine.ale ties the accepted events to operations, and transitions.ale the exposed one.
BehavioralInterface StateMachines
  accepted event run: parameters = [state_machine: StateMachine]

  // The test makes an occurrence, which can carry values.
  accepted event signal_received:
    parameters = [state_machine: StateMachine, signal_occurrence: SignalEventOccurrence]
  accepted event callOperation_received:
    parameters = [state_machine: StateMachine, call_occurrence: CallEventOccurrence]

  // The test only names what occurs.
  accepted event signal_received:
    parameters = [state_machine: StateMachine, signal: Signal]
  accepted event callOperation_received:
    parameters = [state_machine: StateMachine, operation: Operation]

  exposed event behavior_executed: parameters = [behavior: Behavior]
