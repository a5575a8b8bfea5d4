"""What was read -> the mended or new puzzles that the options ask for, in the command and the routes alike."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from solver.errors import PuzzleError, counted
from solver.making.booklet import make_booklet
from solver.making.mending import mend
from solver.model import AsShown, Options, Puzzle
from solver.notes import Note
from solver.reading import Batch, Request, as_one, chosen_puzzles, given_title, list_in, lists_in_text, typed_list
from solver.recipe import OF_ONE_GRID, Recipe, recipe_in, value_text


def make(words: Sequence[str] | Puzzle, level: str = "medium", *, title: str = "", **options: object) -> Puzzle:
    """Return a new puzzle of these words, or of a puzzle's. The options are the command's, but for `versions`."""
    if unknown := options.keys() - OF_ONE_GRID:
        raise TypeError(f"make() got an unexpected keyword argument {min(unknown)!r}")
    recipe = recipe_in({name: value_text(name, value) for name, value in (options | {"make": level}).items()})
    if isinstance(words, Puzzle):
        listed = list_in(words)
    else:
        listed = as_one(lists_in_text(words)) if isinstance(words, str) else typed_list(map(str, words))
    return make_booklet([listed._replace(title=given_title(title) or listed.title)], recipe)[0]


def made_from(
    request: Request, batch: Batch, recipe: Recipe, options: Options, takes_all: bool, format: str | None
) -> dict[int, Puzzle]:
    """Return new puzzles by number, of the chosen list or puzzle, or of all. Of one, only a PDF has every version."""
    if options.exact:
        raise PuzzleError("a new grid is in one case, without punctuation, so it cannot be searched exactly.")
    if batch.lists:
        made = make_booklet(batch.lists, recipe)
        puzzles = made if takes_all else _of_chosen_list(made, request.chosen, len(batch.lists))
    else:
        puzzles = _of_puzzles(chosen_puzzles(request, batch, takes_all), recipe)
    puzzles = puzzles if takes_all or format == "pdf" else puzzles[:1]
    numbers = [puzzle.as_made.number or request.chosen or 1 for puzzle in puzzles]
    if len(set(numbers)) < len(puzzles):  # versions share their list's number
        return dict(enumerate(puzzles, 1))
    return dict(zip(numbers, puzzles, strict=True))


def mended(puzzle: Puzzle, options: Options, is_one_of_several: bool) -> Puzzle:
    """Return the puzzle mended. One of several that is refused stays as it is, with a note."""
    try:
        return mend(puzzle, options)
    except PuzzleError as error:
        if not is_one_of_several:
            raise
        return _left(puzzle, error)


def _of_chosen_list(made: list[Puzzle], chosen: int | None, count: int) -> list[Puzzle]:
    if chosen and chosen > count:
        raise PuzzleError(f"there is no puzzle {chosen}: the file holds {counted(count, 'list')}.")
    own = [puzzle for puzzle in made if puzzle.as_made.number in (0, chosen or 1)]
    if count == 1 or chosen:
        return own
    note = Note(f"The file holds {count:,} lists, and this is the first. Choose with --puzzle N, or take --puzzle all.")
    return [replace(puzzle, noted=(note, *puzzle.noted)) for puzzle in own]


def _of_puzzles(read: dict[int, Puzzle], recipe: Recipe) -> list[Puzzle]:
    """Return new grids for the puzzles' words. In a book, one that is refused stays as it is."""
    refused = dict[int, PuzzleError | None]()
    try:
        booklet = make_booklet(list(map(list_in, read.values())), recipe)
    except PuzzleError:
        refused = {number: _refusal(puzzle, recipe) for number, puzzle in read.items() if len(read) > 1}
        if all(refused.values()) or not any(refused.values()):
            raise
        booklet = make_booklet([list_in(puzzle) for number, puzzle in read.items() if not refused[number]], recipe)
    made, puzzles = iter(booklet), []
    for number, old in read.items():
        news = [_left(old, refused[number])] if refused.get(number) else islice(made, recipe.versions)
        as_shown = AsShown(default_format=old.as_shown.default_format)
        puzzles += [replace(new, as_shown=as_shown).made_with(number=number * (len(read) > 1)) for new in news]
    return puzzles


def _refusal(puzzle: Puzzle, recipe: Recipe) -> PuzzleError | None:
    try:
        make_booklet([list_in(puzzle)], recipe._replace(versions=1))
    except PuzzleError as error:
        return error
    return None


def _left(puzzle: Puzzle, cause: object) -> Puzzle:
    return puzzle.with_notes(Note(f"This grid was left as it is: {cause}"))
