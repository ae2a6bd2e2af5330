"""The sidecar file: its fixes, their anchors, and rules."""
