from yahtzee_tui.i18n.catalogue import say

bad_rules_text = say
