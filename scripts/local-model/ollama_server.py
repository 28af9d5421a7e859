"""Runs Ollama with one model, on a loopback port that the system picks."""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NAME = "tiny"
START_SECONDS = 300


@contextmanager
def ollama_server(home: Path) -> Iterator[str]:
    """Yields the base URL once the model is there."""
    ollama, log = os.environ["OLLAMA"], home / "ollama.log"
    settings = {"HOME": str(home), "OLLAMA_HOST": "127.0.0.1:0", "OLLAMA_NO_CLOUD": "1"}
    with log.open("wb") as output:
        server = subprocess.Popen(
            [ollama, "serve"], stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=settings
        )
    try:
        address = wait_for_address(server, log)
        # On one thread: a busy machine slows spinning threads far more.
        (home / "Modelfile").write_text(f"FROM {os.environ['MODEL_FILE']}\nPARAMETER num_thread 1\n")
        subprocess.run(
            [ollama, "create", NAME], cwd=home, env=settings | {"OLLAMA_HOST": address}, capture_output=True, check=True
        )
        yield f"http://{address}/v1"
    finally:
        server.terminate()
        server.wait()


def wait_for_address(server: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if ready := re.search(r"Listening on (127\.0\.0\.1:\d+)\s", log.read_text(errors="replace")):
            return ready[1]
        time.sleep(0.2)
    raise RuntimeError(f"Ollama did not start:\n{log.read_text(errors='replace')}")
