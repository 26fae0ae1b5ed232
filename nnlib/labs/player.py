"""Play, pause, step and reset, for anything that advances one step at a time."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from math import inf
from time import monotonic
from typing import Any

from nnlib.labs.callback import Callback

WORK = 0.025  # seconds of stepping between two frames, at most
FRAME = 1 / 30
REST = 0.010  # the least sleep between frames, in which the kernel hears the controls
LONGEST_PLAY = 3600  # a lab that was left playing pauses after this many seconds


class Player:
    """A run that a lab can play.

    `start(...)` returns a new run, such as a `Trainer`, and `advance(run, ...)` moves it one
    step, returning False when it is over. Each names the controls that it wants: a change to one
    of `start`'s begins the run again, and one of `advance`'s takes effect in mid-run.

    pace     steps a second; by default, as many as the machine can make
    preview  steps taken for the still picture; the live lab begins at the start
    auto     run to the end after every change, with no buttons
    back     `back(run)` undoes a step, and adds a button for that
    """

    def __init__(
        self,
        start: Callable[..., Any],
        advance: Callable[..., bool | None],
        *,
        pace: float = inf,
        preview: int = 0,
        auto: bool = False,
        back: Callable[[Any], object] | None = None,
    ) -> None:
        self._functions = start, advance
        self.pace, self.preview, self.auto, self.back = pace, preview, auto, back
        self.run: Any = None
        self.finished = False
        self.steps = 0
        self._task: asyncio.Task[None] | None = None

    def connect(self, controls: Iterable[str]) -> None:
        """Learn which controls there are."""
        self.start = Callback(self._functions[0], 0, controls)
        self.advance = Callback(self._functions[1], 1, controls)

    @property
    def restarted_by(self) -> set[str]:
        """The controls whose change begins the run again."""
        return {*self.start.names, *self.advance.names} if self.auto else set(self.start.names)

    def reset(self, values: Mapping[str, Any]) -> None:
        """Begin a new run."""
        self.run = None  # stays so if `start` fails, lest an old run pass for the new one
        self.run, self.finished, self.steps = self.start(values), False, 0

    def step(self, values: Mapping[str, Any], steps: float = 1, seconds: float = inf) -> int:
        """Take steps until there are enough, the time is up or the run is over; count them."""
        deadline, taken = monotonic() + seconds, 0
        while taken < steps and not self.finished and (not taken or monotonic() < deadline):
            going = self.advance(values, self.run)
            self.finished = going is not None and not going
            taken += 1
        self.steps += taken
        return taken

    @property
    def playing(self) -> bool:
        return self._task is not None

    def play(self, frame: Callable[[float], object], paused: Callable[[], object]) -> None:
        """Call `frame(steps due)` again and again in the background; at the end, `paused()`."""
        if not self.playing:
            self._task = asyncio.get_running_loop().create_task(self._frames(frame, paused))

    def pause(self) -> None:
        if self._task is not None:
            self._task.cancel()
            self._task = None

    async def _frames(self, frame: Callable[[float], object], paused: Callable[[], object]) -> None:
        began = monotonic()
        interval = max(FRAME, 1 / self.pace)
        last = began - interval
        await asyncio.sleep(REST)
        while not self.finished and last - began < LONGEST_PLAY:
            now = monotonic()
            frame(inf if self.pace == inf else max(1, round(self.pace * (now - last))))
            last = now
            await asyncio.sleep(max(REST, now + interval - monotonic()))
        paused()
