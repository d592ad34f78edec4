// What a test can send to a board, and what it can expect back.
// hardware.ale ties each event to an operation.
BehavioralInterface Arduino
  accepted event run: parameters = [sketch: Sketch]
  accepted event button_pressed: parameters = [button: PushButton]
  accepted event button_released: parameters = [button: PushButton]
  accepted event IRSensor_detected: parameters = [sensor: InfraRedSensor]
  accepted event IRSensor_notDetected: parameters = [sensor: InfraRedSensor]
  accepted event soundSensor_detected: parameters = [sensor: SoundSensor]

  exposed event pin_level_changed: parameters = [pin: Pin]
