"""The parts that screens are drawn from, and the canvas that shows them."""
