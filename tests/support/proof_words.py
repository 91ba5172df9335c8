"""Checks that a sentence's words fit the panel, and agree with its marks and claims."""

import re
from itertools import product
from textwrap import wrap

from lafortuna.game.sudoku.logic.claims import Candidate, NoneOf, OneOf

UNITS = (
    [tuple(range(9 * row, 9 * row + 9)) for row in range(9)]
    + [tuple(range(column, 81, 9)) for column in range(9)]
    + [tuple(c for c in range(81) if c // 27 * 3 + c % 9 // 3 == box) for box in range(9)]
)
FIRST_UNIT = {"row": 0, "column": 9, "box": 18}

CELL = r"r[1-9]c[1-9]"
CELLS = rf"{CELL}(?:(?:, {CELL})* (?:and|or) {CELL})?"
DIGIT = r"\b[1-9]\b(?! ?[-+=] ?\d)"
DIGITS = rf"{DIGIT}(?:(?:, {DIGIT})* (?:and|or) {DIGIT})?"
# "Either A is 1, or else B is 2" says the same as "if A is not 1, then B is 2".
EITHER = (
    rf"(?:either|if) ({CELLS}) (?:is not|are not|is(?= \d, or)) (\d), "
    rf"(?:or else|then) ({CELLS}) is (\d)"
)
UNIT = r"(row|column|box) ([1-9])"
# After one of these words, a cell's name is not the subject of the verb that follows it.
NOT_A_SUBJECT = {"at", "in", "of", "for", "+", "-", "less", "minus", "plus"}


class BadProof(AssertionError):
    pass


def require(condition, reason):
    if not condition:
        raise BadProof(reason)


def named_cells(text):
    return {9 * int(row) + int(column) - 10 for row, column in re.findall(r"r(\d)c(\d)", text)}


def check_words(sentence, replay):
    lines = [
        line
        for paragraph in sentence.text.split("\n")
        for line in wrap(paragraph, 12, break_long_words=False)
    ]
    require(0 < len(lines) <= 10, f"it takes {len(lines)} lines")
    require(sentence.text.isascii() and sentence.text[-1] in ".?:", "it is not a whole sentence")
    text = sentence.text.replace("\n", " ")
    _check_names(text, sentence.marks, replay)
    _check_statements(text, replay)
    _check_relations(text, sentence.marks, replay)
    _check_arithmetic(text)
    _check_claims_are_said(text, sentence, replay)


def _digits(text):
    return [int(digit) for digit in re.findall(r"(?<![\dcr])[1-9](?![\dc])", text)]


def _candidates(cells, digits):
    return tuple(Candidate(*pair) for pair in product(sorted(cells), digits))


def _check_names(text, marks, replay):
    require(named_cells(text) <= replay.shown, "it names a cell that is not marked")
    for kind, numbers in re.findall(rf"\b(row|column|box)(?:e?s)? ({DIGITS})", text.lower()):
        units = {FIRST_UNIT[kind] + number - 1 for number in _digits(numbers)}
        require(units <= set(marks.units), f"it names a {kind} that is not marked")
    for total in re.findall(r"\b(\d+) cage\b", text):
        require(int(total) in [cage.total for cage in marks.cages], "that cage is not marked")
    for name in re.findall(r"\b[Ss]et ([A-Z])\b", text):
        require(name in [each.name for each in marks.sets], f"set {name} is not outlined")
    for name, cells in re.findall(rf"\b[Ss]et ([A-Z]) is ({CELLS})", text):
        require(replay.sets[name] == named_cells(cells), f"set {name} has other cells")


def _check_statements(text, replay):
    """Whatever the words say of a cell or digit must be known by now."""
    said = []
    verbs = "is not|are not|cannot be|is|must be|must each be|can only be"
    pattern = rf"(?:(\S+) )??({CELLS})(?:, [a-z ]+,)? ({verbs}) ({DIGITS})"
    for a, x, b, y in re.findall(EITHER, text):
        both = _candidates(named_cells(a), [int(x)]) + _candidates(named_cells(b), [int(y)])
        said.append(OneOf(both))
    for before, cells, verb, digits in re.findall(pattern, re.sub(EITHER, "", text)):
        if before in NOT_A_SUBJECT or (" and " in digits and "not" not in verb):
            continue
        if "not" in verb:
            said.append(NoneOf(_candidates(named_cells(cells), _digits(digits))))
        elif " or " in cells:
            said.append(OneOf(_candidates(named_cells(cells), _digits(digits))))
        else:
            said += [OneOf(_candidates([cell], _digits(digits))) for cell in named_cells(cells)]
    for digits, cells in re.findall(rf"({DIGITS}) (?:can only go|is) in ({CELLS})", text):
        said += [OneOf(_candidates(named_cells(cells), [digit])) for digit in _digits(digits)]
    for name, verb, digits in re.findall(
        rf"[Ss]et ([A-Z]) (must hold|has no|loses its) ({DIGITS})", text
    ):
        kind = OneOf if verb == "must hold" else NoneOf
        said += [kind(_candidates(replay.sets[name], [digit])) for digit in _digits(digits)]
    for cell in re.findall(rf"({CELL}) has no digit left", text):
        said.append(NoneOf(_candidates(named_cells(cell), range(1, 10))))
    for kind, number, digit in re.findall(rf"{UNIT} has no place (?:left )?for (\d)", text.lower()):
        said.append(NoneOf(_candidates(UNITS[FIRST_UNIT[kind] + int(number) - 1], [int(digit)])))
    said += _shortened_statements(text)
    for claim in said:
        require(replay.follows(claim), f"the words say {claim}, which is not known")


def _shortened_statements(text):
    """The statements that leave out a cell or a digit, because it has just been named."""
    for digit, cells in re.findall(rf"is (\d), so ({CELLS}), [a-z ]+, (?:is|are) not\.", text):
        yield NoneOf(_candidates(named_cells(cells), [int(digit)]))
    for cells, digit in re.findall(rf"({CELLS}) sees? [a-z ]+, so \w+ cannot be (\d)", text):
        yield NoneOf(_candidates(named_cells(cells), [int(digit)]))
    for cell, digits in re.findall(rf"({CELL}) is \d(?:, so|\. Then) it is not ({DIGITS})", text):
        yield NoneOf(_candidates(named_cells(cell), _digits(digits)))
    for cell, digit in re.findall(
        rf"({CELL})(?:(?!{CELL}).)*(?:leaves it|(?<=leaves {CELL})) only (\d)", text
    ):
        yield OneOf(_candidates(named_cells(cell), [int(digit)]))
    for cells, digit in re.findall(
        rf"(?:leaves only|at least one of) ({CELLS}) (?:for|is) (\d)", text
    ):
        yield OneOf(_candidates(named_cells(cells), [int(digit)]))
    for digit, cells in re.findall(rf"must hold (\d), in ({CELLS})", text):
        yield OneOf(_candidates(named_cells(cells), [int(digit)]))


def _check_relations(text, marks, replay):
    for cells, others in re.findall(rf"({CELLS}) sees? (?:both )?({CELLS})", text):
        pairs = product(named_cells(cells), named_cells(others))
        require(all(replay.sees(*pair) for pair in pairs), f"{cells} cannot see {others}")
    for digit, cells in re.findall(rf"[Tt]he (\d)s? in ({CELLS})", text):
        for cell in named_cells(cells):
            held = replay.position.cells[cell] == int(digit)
            require(held or (cell, int(digit)) in marks.candidates, f"no {digit} is there")
    for digit, cell in re.findall(rf"(\d) \(({CELL})\)", text):
        require(
            replay.position.cells[named_cells(cell).pop()] == int(digit), f"no {digit} is there"
        )
    for holders, cells in re.findall(rf"in ({CELLS}) rules? (?:it )?out (?:of )?({CELLS})", text):
        for cell in named_cells(cells):
            require(any(replay.sees(cell, each) for each in named_cells(holders)), "out of reach")
    for kind in re.findall(r"the same (row|column|box|cage)", text):
        cages = [cage.cells for cage in replay.cages]
        groups = cages if kind == "cage" else UNITS[FIRST_UNIT[kind] :][:9]
        pairs = [{c for c, _ in link.starts + link.ends} for link in marks.links if not link.strong]
        shared = any(len(pair) > 1 and pair <= set(group) for pair in pairs for group in groups)
        require(shared or not pairs, f"no link lies within a {kind}")


def _check_arithmetic(text):
    for terms, result in re.findall(r"(?<![\w+-])(\d+(?: ?[-+] ?\d+)+) (?:=|makes?) (-?\d+)", text):
        total = sum(map(int, re.findall(r"-?\d+", terms.replace(" ", ""))))
        require(total == int(result), f"{terms} is not {result}")


def _check_claims_are_said(text, sentence, replay):
    require(not replay.opens or re.search(r"\b([Ss]uppose|[Ii]f)\b", text), "a hidden supposition")
    digits = set(_digits(text))
    # Saying what a cell can be also says what it cannot be.
    by_exclusion = re.search(r"other|only|must be|the rest|c\d is \d", text)
    for claim in sentence.claims:
        if isinstance(claim, OneOf) or (isinstance(claim, NoneOf) and not by_exclusion):
            require({digit for _, digit in claim.candidates} <= digits, f"{claim} is not said")
