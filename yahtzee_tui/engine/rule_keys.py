from yahtzee_tui.engine.rule_description import MAX_RULES_NAME_LENGTH

__all__ = ["MAX_RULES_NAME_LENGTH"]
