"""The language server. It converts between LSP and the engine, and decides nothing itself."""

import argparse

from okf_core import __version__


def main() -> None:
    """Serve on standard input and output until the client says exit or goes away."""
    parser = argparse.ArgumentParser(
        prog="okf-lsp", description="The OKF language server, on standard input and output."
    )
    parser.add_argument("--stdio", action="store_true", help="accepted for clients that pass it")
    parser.add_argument("--version", action="version", version=f"okf-lsp {__version__}")
    parser.parse_args()

    # Worker processes import this module again, and must not pay for the protocol's types.
    from okf_server.launch import serve

    serve()
