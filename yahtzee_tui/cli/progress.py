"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from yahtzee_tui.cli.output import is_terminal, writable


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share done. The bar leaves no trace behind."""
    with ExitStack() as stack:
        draw: Callable[[int], None] | None = None
        shown_percent = None

        def show(share: float) -> None:
            nonlocal draw, shown_percent
            percent = int(share * 100)
            if percent != shown_percent:
                draw = draw or stack.enter_context(_rich_bar(label))
                draw(percent)
                shown_percent = percent

        yield show if is_terminal(sys.stderr) else lambda share: None


@contextmanager
def _rich_bar(label: str) -> Iterator[Callable[[int], None]]:
    # Imported here: most runs have nothing to wait for, and never draw a bar.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
    from rich.table import Column

    # Cropped, because not every encoding has Rich's ellipsis.
    with Progress(
        TextColumn(
            "{task.description}", markup=False, table_column=Column(no_wrap=True, overflow="crop")
        ),
        BarColumn(),
        TaskProgressColumn(table_column=Column(no_wrap=True, overflow="crop")),
        console=Console(stderr=True, force_terminal=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        bar.console.show_cursor(True)  # a hidden one would stay hidden after Ctrl+Z or a kill
        task = bar.add_task(writable(label, sys.stderr), total=100)
        yield lambda percent: bar.update(task, completed=percent, refresh=True)
