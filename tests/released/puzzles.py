"""Fixed puzzles, made by this project's generator."""

PUZZLE = "..1946.87349.85..2786.1..9.8..46357..73....4.4958712.6.6753.92893..276.4.5..98.1."
SOLUTION = "521946387349785162786312495812463579673259841495871236167534928938127654254698713"
# A digit in the first cell wins this one.
LAST_CELL = "." + SOLUTION[1:]

SEVERAL = PUZZLE[:27] + "." * 54
DUPLICATE = "5..5" + "." * 77
IMPOSSIBLE = "12345678." + "........9" + "." * 63

# Each third of a row is a cage.
CAGES = [[sum(map(int, SOLUTION[at : at + 3])), [at, at + 1, at + 2]] for at in range(0, 81, 3)]


def grid(text):
    return bytes(int(digit) for digit in text.replace(".", "0"))
