"""How a random table is refused."""


class BadTable(Exception):
    """A table cannot be used. The message, written for a player, says where and why."""

    def __init__(self, cause: str, *where: str) -> None:
        self.cause = cause
        self.where = tuple(filter(None, where))
        super().__init__(f"{', '.join(self.where)}: {cause}" if self.where else cause)

    def within(self, *where: str) -> "BadTable":
        """The same refusal, placed in the file or table that holds the fault."""
        return BadTable(self.cause, *where, *self.where)
