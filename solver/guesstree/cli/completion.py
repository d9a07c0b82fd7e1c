"""Install completion for PowerShell, where typer's own way would lift the execution policy."""

import os
import subprocess
import sys
from contextlib import suppress
from itertools import takewhile

import shellingham
from typer.completion import get_completion_script  # type: ignore[attr-defined]

from guesstree.errors import BadInput

_OPTION = "--install-completion"
#: PowerShell adds to its profile itself, since it knows where that is and in which encoding.
_ADD_TO_PROFILE = """
$ErrorActionPreference = 'Stop'
New-Item -ItemType Directory -Force (Split-Path $PROFILE) | Out-Null
Add-Content -LiteralPath $PROFILE -Value $env:COMPLETION_SCRIPT
"""


def install_if_powershell(program: str, arguments: list[str]) -> None:
    """Install the completion and exit, if the arguments ask for it and the shell is PowerShell."""
    shell = _shell_asked_for(arguments)
    if shell not in ("powershell", "pwsh"):
        return
    variable = f"_{program.replace('-', '_').upper()}_COMPLETE"
    script = get_completion_script(prog_name=program, complete_var=variable, shell=shell)
    try:
        subprocess.run(
            [shell, "-NoProfile", "-Command", _ADD_TO_PROFILE],
            env=os.environ | {"COMPLETION_SCRIPT": f"\n{script}"},
            capture_output=True,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError):
        raise BadInput(
            f"{shell} could not be run to add to its profile. "
            f"Add what `{program} --show-completion {shell}` prints to it yourself."
        ) from None
    print("The completion is now in your PowerShell profile, and works in each new terminal.")
    print("If PowerShell does not run that profile, see `Get-Help about_Execution_Policies`.")
    sys.exit(0)


def _shell_asked_for(arguments: list[str]) -> str | None:
    """Return the shell that is named after the option, or else the one that we were run from."""
    words = " ".join(arguments).replace("=", " ").split()
    if words[0] == _OPTION and words[1:]:
        return words[1]
    with suppress(shellingham.ShellDetectionFailure):
        if _OPTION in takewhile(lambda word: word.startswith("-"), words):
            return shellingham.detect_shell()[0]
    return None
