"""Rows of a label and some figures."""

from textual.content import Content

Row = tuple[str | Content, ...]

_GAP = 2


def aligned(rows: list[Row]) -> list[Content]:
    """The first column to the left and the others to the right, each as wide as it needs."""
    cells = [[Content.assemble(cell) for cell in row] for row in rows]
    first, *others = (
        max(cell.cell_length for cell in column) for column in zip(*cells, strict=True)
    )
    return [
        Content.assemble(
            label.pad_right(first - label.cell_length),
            *(
                cell.pad_left(_GAP + width - cell.cell_length)
                for cell, width in zip(figures, others, strict=True)
            ),
        )
        for label, *figures in cells
    ]
