"""What a sheet says around its grid: the instruction, the words or their clues, and the blanks for a message."""

from itertools import islice

from solver import limits
from solver.cells import each_cell, is_letter
from solver.errors import PuzzleError
from solver.levels import hardness
from solver.model import Direction, Puzzle
from solver.paper.choices import Printing
from solver.paper.labels import Labels
from solver.reading import is_instruction
from solver.search.alphabet import simplified
from solver.solution import Solution


def instruction(solution: Solution, printing: Printing, labels: Labels) -> str:
    """Return the one that was asked for, or the worksheet's own, or else which ways the words run."""
    puzzle = solution.puzzle
    if printing.instruction is not None:
        return printing.instruction
    if own := puzzle.as_made.instruction or _read_instruction(puzzle):
        return own
    return _ways(solution, labels) if puzzle.words and not solution.matches.bends else ""


def entries(solution: Solution, printing: Printing) -> list[str]:
    """Return what stands under the grid. Among clues, a word that has none stands for itself."""
    if not solution.puzzle.words or printing.list == "none":
        return []
    if printing.list == "words":
        return list(solution.words)
    clues = dict(solution.puzzle.as_made.clues)
    if not clues:
        raise PuzzleError("the list has no clues to print. Give them as in “cow: It gives milk”, or print the words.")
    cells = {hit.word: hit.length for hit in islice(solution.hits_by_list, limits.PRINTED_HITS.most)}
    texts = (
        f"{clues[word]} ({cells[word]})" if word in clues and word in cells else clues.get(word, word)
        for word in solution.words
    )
    return [f"{number}. {text}" for number, text in enumerate(texts, 1)]


def answered(solution: Solution, printing: Printing) -> list[str]:
    """Return the words that were found, each with its clue, and numbered if the sheet's clues are."""
    clues, texts = dict(solution.puzzle.as_made.clues), []
    for number in solution.found_numbers.tolist():
        word = solution.words[number]
        text = f"{word}: {clues[word]}" if word in clues else word
        texts.append(f"{number + 1}. {text}" if printing.list == "clues" else text)
    return texts


def hidden_message(solution: Solution) -> str:
    """Return the message that the puzzle was made with, unless a later change has spoiled it."""
    message = dict(solution.puzzle.as_made.recipe).get("message", "")
    return message if message and simplified(solution.leftover).startswith(simplified(message)) else ""


def blanks(solution: Solution, message: str) -> list[list[str]]:
    """Return the message's words, with an empty text for each letter."""
    letters = solution.matches.board.alphabet.letters
    return [
        [part for cell in each_cell(word) for part in ([""] * len(letters(cell)) if is_letter(cell) else [cell])]
        for word in message.split()
    ]


def _read_instruction(puzzle: Puzzle) -> str:
    """Return the instruction on the sheet that the puzzle was read from. That of an earlier grid may not hold."""
    pieces = () if puzzle.as_made.recipe else puzzle.as_read.left_out
    return next((" ".join(piece.text.split()) for piece in pieces if is_instruction(piece.text)), "")


def _ways(solution: Solution, labels: Labels) -> str:
    easiest: dict[str, Direction] = {}  # a chance copy may run any way
    for hit in sorted(
        islice(solution.hits_by_list, limits.PRINTED_HITS.most), key=lambda hit: hardness([hit.direction])
    ):
        easiest.setdefault(hit.word, hit.direction)
    ways = set(easiest.values())
    if ways in ({Direction.E}, {Direction.S}):
        return labels.across if Direction.E in ways else labels.down
    return (labels.straight, labels.diagonal, labels.any_way)[hardness(ways)] if ways else ""
