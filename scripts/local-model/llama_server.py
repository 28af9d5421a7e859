"""Runs llama.cpp's server on a loopback port that the system picks."""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

ALIAS = "tiny"
START_SECONDS = 300


@contextmanager
def llama_server(log: Path) -> Iterator[str]:
    """Yields the base URL once the model is loaded."""
    command = [os.environ["LLAMA_SERVER"], "--model", os.environ["MODEL_FILE"], "--alias", ALIAS]
    command += ["--host", "127.0.0.1", "--port", "0", "--ctx-size", "2048", "--parallel", "1"]
    # Greedy, and on one thread: a busy machine slows spinning threads far more.
    command += ["--temp", "0", "--threads", "1", "--metrics"]
    with log.open("wb") as output:
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        yield wait_for_address(server, log) + "/v1"
    finally:
        server.kill()
        server.wait()


def wait_for_address(server: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if ready := re.search(r"listening on (http://127\.0\.0\.1:\d+)\s", log.read_text(errors="replace")):
            return ready[1]
        time.sleep(0.2)
    raise RuntimeError(f"llama-server did not start:\n{log.read_text(errors='replace')}")


def tokens_written(base_url: str) -> float:
    """How many tokens the model has generated so far."""
    connection = HTTPConnection(urlsplit(base_url).netloc, timeout=START_SECONDS)
    connection.request("GET", "/metrics")
    lines = connection.getresponse().read().decode().splitlines()
    connection.close()
    return next(float(line.split()[1]) for line in lines if line.startswith("llamacpp:tokens_predicted_total"))
