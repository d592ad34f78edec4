name = org.example.Ledger
ecore = platform:/resource/org.example.ledger/ledger.ecore
ale = ledger.ale
