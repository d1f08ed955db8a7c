"""What the package raises."""

from .answers import Mangled


class Error(Exception):
    """The base of the package's exceptions."""


class InputError(Error, ValueError):
    """A symbol, a source, a log or a file is bad.

    `input[start:end]` is at fault, where one place is. For `diff`, `side` is 0 for A and 1 for B.
    """

    def __init__(
        self, message: str, start: int | None = None, end: int | None = None, side: int | None = None
    ) -> None:
        super().__init__(message, start, end, side)
        self.message, self.start, self.end, self.side = message, start, end, side

    def __str__(self) -> str:
        side = "" if self.side is None else f" of {'AB'[self.side]}"
        return self.message if self.start is None else f"{self.message} (at index {self.start}{side})"


class SourceError(InputError):
    """A source has errors. `mangled` has them all, and the symbols of whatever was understood."""

    def __init__(self, mangled: Mangled) -> None:
        first = mangled.errors[0]
        super().__init__(first.message, first.place.start, first.place.end)
        # Pickling calls the class with `args`.
        self.args = (mangled,)
        self.mangled = mangled

    def __str__(self) -> str:
        place = self.mangled.errors[0].place
        return f"{place.file or '<source>'}:{place.line}:{place.column}: {self.message}"


class UsageError(Error, ValueError):
    """An option is not known, or has a value that is not."""


class InternalError(Error):
    """The engine met a fault of its own. Later calls still work."""
