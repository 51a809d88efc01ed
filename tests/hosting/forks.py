"""Runs `rollbook` in a real process of its own, forked from one that has done the slow part of a start."""

import multiprocessing
import os
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from django.conf import Settings, settings
from django.db import connections

from rpg import cli

if os.name == "nt":
    processes = multiprocessing.get_context("spawn")
else:
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["tests.hosting.preloaded", __name__])


class Fork:
    """Has the methods of `subprocess.Popen` that the tests use. Its output is added to files."""

    def __init__(self, arguments, *, env, cwd, stdout, stderr):
        self.process = processes.Process(target=_run, args=(arguments, env, cwd, stdout, stderr))
        self.process.start()

    def poll(self):
        return self.process.exitcode

    def wait(self, timeout=None):
        self.process.join(timeout)
        return self.poll()

    def kill(self):
        self.process.kill()


def run_forked(arguments, *, env, cwd):
    """As `subprocess.run`, with the output as text."""
    with TemporaryDirectory() as scratch:
        out, err = Path(scratch, "out"), Path(scratch, "err")
        status = Fork(arguments, env=env, cwd=cwd, stdout=out, stderr=err).wait()
        return CompletedProcess(arguments, status, out.read_text("utf-8"), err.read_text("utf-8"))


def _run(arguments, env, cwd, stdout, stderr):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    if settings.configured:
        _read_settings_again()
    for file, stream in ((stdout, sys.stdout), (stderr, sys.stderr)):
        with file.open("ab") as output:
            os.dup2(output.fileno(), stream.fileno())
    sys.argv = ["rollbook", *map(str, arguments)]
    cli.main()


def _read_settings_again():
    """They depend on the environment, and this fork has its own."""
    del sys.modules["rpg.settings"]
    own = Settings(os.environ.get("DJANGO_SETTINGS_MODULE", "rpg.settings"))
    for name in filter(str.isupper, vars(own)):
        setattr(settings, name, getattr(own, name))
    del connections["default"]
    connections.settings = connections.configure_settings(own.DATABASES)
