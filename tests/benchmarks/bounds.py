"""The verdict that ends a benchmark."""


def report(bounds):
    """Print each figure with whether it met its bound, and give the exit code."""
    print()
    for bound, met in bounds.items():
        print(f"{'ok' if met else 'MISSED':8}{bound}")
    return 0 if all(bounds.values()) else 1
