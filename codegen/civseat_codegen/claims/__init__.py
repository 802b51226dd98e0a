"""What the spec claims of behaviour: verbs' effects and touches, and agreements between reads."""
