"""The `okf.*` commands of docs/protocol.md."""
