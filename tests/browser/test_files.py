"""What can be told about the page without a browser."""

import re
from pathlib import Path

from yahtzee_tui.net import page_words

PAGE = Path(page_words.__file__).with_name("page")


def test_the_page_uses_exactly_the_labels_that_it_is_sent():
    source = "".join(path.read_text("utf-8") for path in PAGE.iterdir())
    used = re.findall(r'(?:data-label="|data-name="|\blabels\.)(\w+)', source)
    assert set(used) == set(page_words.page_labels()["labels"])
