"""Drives an agent's terminal interface, for what a user can do only there."""

import os
import select
import signal
import subprocess
import termios
import time

import pyte
from workspace import PATIENCE_SECONDS, Workspace

ENTER, ESCAPE, UP, CLEAR_LINE = "\r", "\x1b", "\x1b[A", "\x15"
ROWS, COLUMNS = 60, 140
# Keys that follow each other more closely are taken for a paste, and a dialog is drawn before it listens.
QUIET_SECONDS = 1


class Screen(pyte.Screen):
    def select_graphic_rendition(self, *attributes: int, private: bool = False) -> None:
        """Colours do not matter here, and pyte fails on the private form."""


class Terminal:
    def __init__(self, workspace: Workspace, *command: str) -> None:
        self.screen = Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)
        self.pipe, tty = os.openpty()
        termios.tcsetwinsize(tty, (ROWS, COLUMNS))
        self.agent = subprocess.Popen(
            command,
            stdin=tty,
            stdout=tty,
            stderr=tty,
            cwd=workspace.project,
            env=workspace.environment,
            start_new_session=True,
        )
        os.close(tty)

    def close(self) -> None:
        os.killpg(self.agent.pid, signal.SIGKILL)
        self.agent.wait()
        os.close(self.pipe)

    def press(self, keys: str, until: str) -> None:
        """Returns once the screen shows `until`, and has stopped changing."""
        os.write(self.pipe, keys.encode())
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            if select.select([self.pipe], [], [], QUIET_SECONDS)[0]:
                self.stream.feed(os.read(self.pipe, 65536))
            elif any(until in line for line in self.screen.display):
                return
        raise AssertionError("\n".join([f"The screen never showed {until!r}:", *self.screen.display]))

    def send(self, message: str, until: str) -> None:
        self.press(message, until=f"> {message}")
        self.press(ENTER, until)
