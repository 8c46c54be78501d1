"""The ``gridway`` command."""

import signal
import sys

from gridway import _engine


def main() -> int:
    # Python would only note Ctrl-C, and act on it after the command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
