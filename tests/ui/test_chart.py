from rich.cells import cell_len

from tests.ui.driving import NARROW, playing
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.widgets.chart import Chart, Curve, Mark, Plot


class ChartPage(Page):
    CSS = "Chart { height: 10; }"

    def __init__(self, plot):
        super().__init__()
        self.plot, self.clicks = plot, []

    def compose_body(self):
        chart = Chart()
        chart.plot = self.plot
        yield chart

    def on_chart_clicked(self, message):
        self.clicks.append(message.index)


def showing(plot):
    return playing(size=NARROW, screen=lambda app: ChartPage(plot))


async def test_values_stand_on_their_scale_and_a_click_finds_the_nearest():
    plot = Plot([Curve([100, 300, 200])], baseline=200, marks=[Mark(1, 300, "▲")])
    async with showing(plot) as hands:
        assert hands.find("▲") == (24, hands.find("300┤")[1])
        assert hands.line_with("100┤").startswith(" 100┤●")
        assert hands.line_with("200┤").endswith("●")
        for x in (0, 22, 43):
            await hands.click_at(x, 4)
        assert hands.app.screen.clicks == [0, 1, 2]


async def test_each_line_is_named_beside_itself_and_a_gap_stays_empty():
    curves = [Curve([90, 90, 90], label="太郎"), Curve([None, 10, 10], label="Bob")]
    async with showing(Plot(curves, scale=(0, 100), unit="%")) as hands:
        assert hands.find("太郎")[1] < 4 < 7 < hands.find("Bob")[1]
        assert not "".join(line[5:20] for line in hands.lines[5:11]).strip()
        assert {cell_len(line) for line in hands.lines} == {44}


async def test_one_value_or_none_can_be_drawn():
    async with showing(Plot([Curve([250])])) as hands:
        assert " 250┤●" in hands.text
        hands.app.screen.query_one(Chart).plot = Plot([Curve([])])
        await hands.settled()
        assert "●" not in hands.text


async def test_each_lane_has_its_label_its_bars_and_its_marks():
    curves = [Curve([0, 100], label="Ann"), *(Curve([None, 50], label=f"P{n}") for n in range(5))]
    plot = Plot(curves, marks=[Mark(1, 50, "7", curve=2)], scale=(0, 100), lanes=True)
    async with showing(plot) as hands:
        assert hands.line_with("Ann") == "Ann " + "▁" * 20 + "▇" * 20
        assert hands.line_with("P1") == "P1  " + " " * 20 + "▄" * 19 + "7"
        await hands.click_at(43, 3)
        assert hands.app.screen.clicks == [1]
