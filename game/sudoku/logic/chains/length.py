"""What a chain's length adds to its rating."""


def difficulty_of(length: int) -> int:
    """Sudoku Explainer adds 0.1 for each of 4, 6, 8, 12, 16, 24... that the length exceeds."""
    tenths = 0
    while length > (6 if tenths % 2 else 4) << tenths // 2:
        tenths += 1
    return tenths
