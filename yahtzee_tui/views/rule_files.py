from yahtzee_tui.i18n.catalogue import say

rule_file_text = say
