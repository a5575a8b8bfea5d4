"""Where `wordsearch-web` starts."""

import sys

from solver.libraries import LibraryError, loading_libraries


def script() -> int:
    try:
        with loading_libraries("the server"):
            from webapp.serving.server import main
    except LibraryError as error:
        print(f"wordsearch-web: {error}", file=sys.stderr)
        return 2
    return main()


if __name__ == "__main__":
    sys.exit(script())
