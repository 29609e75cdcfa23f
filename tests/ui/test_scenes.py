import pytest

from tests.ui.scenes import FOLDER, SCENES


@pytest.mark.parametrize("name", SCENES)
async def test_the_screen_looks_as_in_its_picture(name, cached_solutions):
    """After a change that is meant, run `python -m tests.ui.scenes`, and look at the pictures."""
    for rules in ("house", "yatzy"):
        cached_solutions(rules)
    drawn = await SCENES[name]()
    assert drawn.splitlines() == (FOLDER / f"{name}.svg").read_text(encoding="utf-8").splitlines()
