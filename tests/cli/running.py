"""Running the command in this process, as a user would from a shell."""

import shlex

from typer.testing import CliRunner

from sorrybox.cli.app import app


def sorrybox(command, *lines, language="en"):
    """`lines` are typed at its prompts, and then the input ends."""
    typed = "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(
        app, shlex.split(command), input=typed, env={"LANGUAGE": language}, catch_exceptions=False
    )
