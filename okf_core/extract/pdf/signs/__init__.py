"""Signs that a font gives no character, or a wrong one."""
