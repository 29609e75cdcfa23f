import pytest

from tests.ui.scenes import FOLDER, SCENES


@pytest.mark.parametrize("name", ["board", "board-small", "board-large-light", "results"])
async def test_the_screen_looks_like_its_picture(name, cached_solutions):
    cached_solutions("house")
    expected = (FOLDER / f"{name}.svg").read_text(encoding="utf-8")
    assert await SCENES[name]() == expected, "if that is meant: python -m tests.ui.scenes"
