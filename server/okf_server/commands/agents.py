"""What an editor needs to offer `okf mcp` to its agent."""

import sys

from okf_core.model.extras import require_extra
from okf_server.arguments import Arguments
from okf_server.session import Session
from okf_server.wire import Json


async def mcp_command(session: Session, arguments: Arguments) -> Json:
    """How to start `okf mcp` on a project, in this server's own environment."""
    root = session.project(arguments).root
    require_extra("mcp", "okf mcp")
    # Without -P, Python would import the project's files in place of its own modules.
    args = ["-P", "-m", "okf_core.cli", "mcp"]
    return {"command": sys.executable, "args": args, "cwd": root.as_uri()}
