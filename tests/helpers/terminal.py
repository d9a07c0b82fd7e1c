"""An interactive command on a real pseudo-terminal."""

import os
import signal

import pexpect

from support import GUESSTREE


def at_terminal(*arguments, columns=100, colour=False):
    """The running command, once it shows its first prompt."""
    environment = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
    environment |= {"TERM": "xterm-256color"} | ({} if colour else {"NO_COLOR": "1"})
    terminal = pexpect.spawn(
        GUESSTREE,
        list(map(str, arguments)),
        env=environment,
        encoding="utf-8",
        dimensions=(40, columns),
        timeout=60,
        # Tests that run as a background job would pass on that Ctrl-C is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    terminal.expect_exact("> ")
    return terminal


def reply_to(terminal, line):
    """What is shown from typing a line until the next prompt, or the end."""
    terminal.sendline(line)
    terminal.expect_exact(["> ", pexpect.EOF])
    return terminal.before


def status_of(terminal):
    terminal.expect(pexpect.EOF)
    assert "Traceback" not in terminal.before
    terminal.close()
    return terminal.exitstatus
