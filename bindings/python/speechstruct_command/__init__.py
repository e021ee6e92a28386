"""Starts the `speechstruct` program in this folder. It is apart so as not to wait for NumPy."""

import os
import signal
import sys


def main() -> int:
    program = os.path.join(os.path.dirname(__file__), "speechstruct")
    if sys.platform == "win32":
        import subprocess
        libraries = os.path.join(os.path.dirname(__file__), os.pardir, "speechstruct.libs")
        os.environ["PATH"] = libraries + os.pathsep + os.environ["PATH"]
        signal.signal(signal.SIGINT, lambda *_: None)  # the program gets its own Ctrl-C
        return subprocess.call([program, *sys.argv[1:]])
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that is inherited
    os.environ["LD_ORIGIN_PATH"] = os.path.dirname(program)  # finds its libraries without /proc
    os.execv(program, [program, *sys.argv[1:]])
