"""Load a command for either program, and end with a one-line message whatever goes wrong."""

import errno
import gc
import io
import os
import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperArgument, TyperCommand

from guesstree import __version__
from guesstree.errors import GuesstreeError, as_flag
from guesstree.files import guarding_inputs

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as shells report those signals
_COMPLETION_OPTIONS = ("--install-completion", "--show-completion")
_JOIN_COLOURS = "Join colours that start with a dash to their word, as slate:-yg--."


class _Command(TyperCommand):
    """A command whose plain help has the usual options first, and the others under headings."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            usual = "Arguments" if isinstance(parameter, TyperArgument) else "Options"
            if record := parameter.get_help_record(ctx):
                heading = getattr(parameter, "rich_help_panel", None) or usual
                sections.setdefault(heading, []).append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)


def application(name: str, summary: str, commands: Mapping[str, str]) -> typer.Typer:
    app = typer.Typer(
        name=name,
        help=summary,
        epilog=f"`{name} COMMAND --help` gives a command's options and an example.",
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )

    @app.callback(invoke_without_command=True)
    def top(
        context: typer.Context,
        version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    ) -> None:
        if version or context.invoked_subcommand is None:
            print(f"{name} {__version__}" if version else context.get_help())
            raise typer.Exit

    for command, target in commands.items():
        module, function = target.split(":")
        callback = getattr(import_module(module), function)
        # Left to itself, typer cuts a summary short in the list of commands.
        first_line = (callback.__doc__ or "").partition("\n")[0]
        app.command(command, cls=_Command, short_help=first_line)(callback)
    return app


def run(name: str, summary: str, commands: Mapping[str, str]) -> NoReturn:
    asked = sys.argv[1] if len(sys.argv) > 1 else ""
    if asked in commands:
        commands = {asked: commands[asked]}
    if asked.partition("=")[0] in _COMPLETION_OPTIONS and (sys.argv[2:] or "=" in asked):
        # Typer's switch for taking the shell's name. Otherwise it guesses, whatever was named.
        os.environ["_TYPER_COMPLETE_TEST_DISABLE_SHELL_DETECTION"] = "1"
    if sys.stdout is None:
        _fail("standard output is closed. Send it to a file or to /dev/null instead.", 2)
    # Nothing here multiplies matrices, and starting those threads slows numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _speak_unicode((sys.stdout, sys.stderr))
    try:
        if any(argument.startswith("--install-completion") for argument in sys.argv):
            from guesstree.cli.completion import install_if_powershell

            install_if_powershell(name, sys.argv[1:])
        with guarding_inputs():
            status = application(name, summary, commands)(prog_name=name, standalone_mode=False)
        sys.stdout.flush()
    except GuesstreeError as error:
        _fail(error.worded(as_flag), error.exit_code)
    except (KeyboardInterrupt, typer.Abort):
        status = _INTERRUPTED
    except typer.TyperException as error:
        command = f"{name} {asked}" if asked in commands else name
        way_out = _JOIN_COLOURS if _has_loose_colours(sys.argv[1:]) else f"See `{command} --help`."
        _fail(f"{error.format_message().rstrip('.')}. {way_out}", 2)
    except MemoryError:
        _fail("there is not enough memory for this. Use shorter lists or fewer --jobs.", 2)
    except BrokenPipeError:
        _discard_output()
        status = _PIPE_CLOSED
    except SystemExit as stop:  # typer's way with a closed pipe, whose 1 would mean no result
        status = _PIPE_CLOSED if isinstance(stop.__context__, BrokenPipeError) else stop.code
    except OSError as error:
        _discard_output()
        if os.name == "nt" and error.errno == errno.EINVAL and not error.filename:
            sys.exit(_PIPE_CLOSED)  # which is how Windows reports one
        _fail(f"{error.filename or 'the output'}: {error.strerror}. Check it and try again.", 2)
    gc.freeze()  # spares the collection on the way out, which is a tenth of a lookup
    sys.exit(status if isinstance(status, int) else 0)


def _has_loose_colours(arguments: Iterable[str]) -> bool:
    """Whether an argument such as `-yg--` was taken for an option."""
    return any(
        len(text) > 2 and text[0] == "-" and not text.lower().strip("-byg012") for text in arguments
    )


def _speak_unicode(streams: Iterable[object]) -> None:
    """Write UTF-8 to pipes and files, and never fail on a letter that a terminal lacks."""
    for stream in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _discard_output() -> None:
    """Keep Python from failing once more, on its last flush."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> NoReturn:
    line = "".join(c if c.isprintable() else " " for c in message)
    print(f"error: {line}", file=sys.stderr)
    sys.exit(status)
