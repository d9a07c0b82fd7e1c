"""Help, the version and shell completion, for both programs."""

import os
import shlex
import subprocess
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from guesstree import cli
from guesstree.cli.program import application
from guesstree_pipeline import cli as build_cli
from support import BUILD, GUESSTREE, error_of, guesstree, run

PROGRAMS = {"guesstree": GUESSTREE, "guesstree-build": BUILD}
COMMANDS = {"guesstree": cli.COMMANDS, "guesstree-build": build_cli.COMMANDS}

each_program = pytest.mark.parametrize("name", PROGRAMS)
each_command = pytest.mark.parametrize(
    ("name", "command"), [(name, command) for name in COMMANDS for command in COMMANDS[name]]
)


@each_program
def test_the_version_is_that_of_the_installed_package(name):
    assert run(PROGRAMS[name], "--version").stdout == f"{name} {version('guesstree')}\n"


@each_program
def test_a_program_alone_lists_every_command_with_a_whole_summary(name):
    result = run(PROGRAMS[name])
    assert (result.returncode, result.stdout) == (0, run(PROGRAMS[name], "-h").stdout)
    listing = result.stdout.partition("Commands:")[2]
    assert all(f"\n  {command} " in listing for command in COMMANDS[name])
    assert "..." not in listing


@each_command
def test_a_commands_help_has_an_example_that_the_command_accepts(name, command):
    app = application(name, "", COMMANDS[name])
    shown = CliRunner().invoke(app, [command, "--help"]).output
    example = shown.partition("Example:")[2].partition("\n\n")[0]
    program, called, *arguments = shlex.split(example)
    assert (program, called) == (name, command)
    get_command(app).commands[command].make_context(command, arguments)


@each_command
def test_every_option_and_argument_is_explained(name, command):
    parameters = get_command(application(name, "", COMMANDS[name])).commands[command].params
    assert [parameter.name for parameter in parameters if not parameter.help] == []


def test_the_usual_options_come_first_and_the_others_under_headings():
    usual, *others = guesstree("review", "--help").stdout.partition("Options:")[2].split("\n\n")
    assert all(f"  {option} " in usual for option in ("--answer", "--keep", "--mode", "--json"))
    assert usual.count("\n  -") <= 15
    assert all(section.partition("\n")[0].endswith(":") for section in others)
    assert any("--tiles" in section and "--ignore-accents" in section for section in others)


def test_a_mistyped_command_points_to_the_help():
    assert "guesstree --help" in error_of(guesstree("nxet"))


def bash(script, home):
    path = f"{Path(GUESSTREE).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"HOME": str(home), "PATH": path}
    return subprocess.check_output(["bash", "-c", script], env=environment, text=True)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("guesstree ex", {"explain", "export"}),
        ("guesstree next --max", {"--max-guesses"}),
        ("guesstree-build ma", {"matrix"}),
        ("guesstree-build tree --op", {"--opener"}),
    ],
)
def test_installed_completion_completes_commands_and_options_in_bash(tmp_path, line, offered):
    name, *typed = line.split()
    script = f"""set -e
        {name} --install-completion >/dev/null
        source ~/.bashrc
        read -r _ _ _ _ completer _ <<< "$(complete -p {name})"
        COMP_WORDS=({line}) COMP_CWORD={len(typed)}
        $completer {name}
        echo "${{COMPREPLY[@]}}"
    """
    assert set(bash(script, tmp_path).split()) == offered


@each_program
@pytest.mark.parametrize(
    ("shell", "start"), [("zsh", "#compdef {}"), ("fish", "complete --command {}")]
)
def test_completion_is_shown_for_the_shell_that_is_named(name, shell, start):
    assert run(PROGRAMS[name], "--show-completion", shell).stdout.startswith(start.format(name))


def test_an_unknown_shell_is_refused_with_the_known_ones():
    assert "zsh" in error_of(guesstree("--show-completion", "csh"))


@pytest.mark.parametrize("asked", ["--install-completion powershell", "--install-completion=pwsh"])
def test_completion_for_powershell_leaves_the_execution_policy_alone(tmp_path, asked):
    for shell in ("powershell", "pwsh"):
        (tmp_path / shell).write_text(
            f'#!/bin/sh\necho "$@" "$COMPLETION_SCRIPT" >> {tmp_path}/log'
        )
        (tmp_path / shell).chmod(0o755)
    assert guesstree(*asked.split(), env=os.environ | {"PATH": str(tmp_path)}).returncode == 0
    told = (tmp_path / "log").read_text()
    assert "Register-ArgumentCompleter" in told
    assert "ExecutionPolicy" not in told
