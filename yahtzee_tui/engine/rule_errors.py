from yahtzee_tui.engine.refusal import BadInput

BadRules = BadInput
