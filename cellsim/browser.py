"""Signals for the site's Python, which has neither a thread to send one nor a way to receive one.

Pyodide can be given a buffer, which it reads many times a millisecond while Python runs. A number
found there is taken for a signal. Ours is an object that works the number out when it is read.
"""

import pyodide_js
from pyodide.code import run_js

# The page cannot send a message to a busy worker. It can, though, revoke the address of a blob,
# and the worker can ask for that address without waiting its turn. So that is how ■ is pressed.
_BUFFER = run_js(
    """({
      tick: 0, nextTick: 0, stopAddress: "", nextAsk: 0,
      get 0() {
        const now = performance.now();
        if (this.stopAddress && now > this.nextAsk) {
          this.nextAsk = now + 400;
          try {
            const request = new XMLHttpRequest();
            request.open("GET", this.stopAddress, false);
            request.send();
          } catch {
            this.stopAddress = "";
            return 2; // SIGINT
          }
        }
        if (!this.tick || now < this.nextTick) return 0;
        this.nextTick = now + 3;
        return this.tick;
      },
      set 0(_cleared) {},
    })"""
)
pyodide_js.setInterruptBuffer(_BUFFER)


def tick(signal: int, on: bool) -> None:
    """Start or stop calling the signal's handler every few milliseconds."""
    _BUFFER.tick = int(signal) if on else 0


def memory() -> int:
    """The size of Python's heap, which grows when it is full and never shrinks."""
    return int(pyodide_js._module.HEAP8.length)


def interrupt_when_revoked(address: str) -> None:
    _BUFFER.stopAddress = address
