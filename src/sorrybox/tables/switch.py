"""What the service knows of the switch that lets a home network in. Only a server has one."""

from typing import Protocol


class Switch(Protocol):
    @property
    def is_on(self) -> bool:
        """Whether it has been switched on, on the network where the machine is now."""

    async def turn(self, *, on: bool) -> None:
        """Raises ConflictError, and stays off, if no phone could join."""
